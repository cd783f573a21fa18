"""The game in the box's mind: the layout, the die, the mouse and the levels."""

"""Invisible Mice: the box hides the pieces in its mind, and plays the mouse. docs/invisible-mice.md."""

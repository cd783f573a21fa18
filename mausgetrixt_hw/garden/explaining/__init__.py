"""The explanations of a game, and all the ways in which they can go on."""

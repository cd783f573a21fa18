"""What a family can choose for Mouse Trap."""

from mausgetrixt_hw.protocol import Choice

CHOICES = (Choice("players", (2, 3, 4), flag="how many play, in a game without goats"),)

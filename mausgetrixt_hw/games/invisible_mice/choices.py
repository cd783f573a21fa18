"""What a family can choose for Invisible Mice."""

from mausgetrixt_hw.protocol import Choice
from mausgetrixt_hw.settings import Level

CHOICES = (Choice("level", tuple(Level), flag="how hard the box plays"),)

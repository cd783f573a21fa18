"""The roots, the mice and the die."""

from enum import StrEnum
from typing import NamedTuple


class Colour(StrEnum):
    """The colour of a root or a mouse."""

    BLUE = "blue"
    PINK = "pink"
    YELLOW = "yellow"


class Kind(StrEnum):
    """Whether a piece is a root or a mouse."""

    ROOT = "root"
    MOUSE = "mouse"


class Face(StrEnum):
    """A face of the die. The clover matches every colour, and the mouse none."""

    BLUE = "blue"
    PINK = "pink"
    YELLOW = "yellow"
    CLOVER = "clover"
    MOUSE = "mouse"

    def matches(self, colour: Colour) -> bool:
        return self is Face.CLOVER or self.value == colour.value


class Piece(NamedTuple):
    """What hangs under a tuft: a root or a mouse, in one colour."""

    colour: Colour
    kind: Kind

    def __str__(self) -> str:
        return f"{self.colour} {self.kind}"


MICE = tuple(Piece(colour, Kind.MOUSE) for colour in Colour)
ROOTS = tuple(Piece(colour, Kind.ROOT) for colour in Colour for _ in range(6))
PIECES = MICE + ROOTS  # in the order in which they are hung
PIECES_BY_NAME = {str(piece): piece for piece in PIECES}
DIE = (Face.BLUE, Face.PINK, Face.YELLOW, Face.CLOVER, Face.MOUSE, Face.MOUSE)

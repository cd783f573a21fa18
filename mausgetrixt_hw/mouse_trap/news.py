"""What a move brings about, for whoever has to move the pawns and the cheese."""

from enum import StrEnum
from typing import NamedTuple


class Why(StrEnum):
    """Why nothing happens on a space."""

    START = "start"
    DOG_BONE = "dog-bone"
    SAFE = "safe"
    TOO_MANY_PLAYERS = "too-many-players"
    TRAP_COMPLETE = "trap-complete"
    TRAP_UNFINISHED = "trap-unfinished"
    NO_CHEESE_TO_TAKE = "no-cheese-to-take"
    NO_CHEESE_TO_LOSE = "no-cheese-to-lose"


class Moved(NamedTuple):
    """A mouse has walked to another space."""

    player: int
    steps: int
    to: int
    lured: bool = False


class Jumped(NamedTuple):
    """A "go to" space has sent the mouse on, or back."""

    start: int
    to: int


class Built(NamedTuple):
    """A part of the trap is to be built."""

    part: int  # from 1


class Took(NamedTuple):
    """The player gets cheese."""

    cheese: int
    rival: int | None = None  # None for the pile


class Paid(NamedTuple):
    """The player gives cheese back."""

    cheese: int


class Rested(NamedTuple):
    """Nothing happens on this space, for this reason."""

    why: Why


class Caught(NamedTuple):
    """The trap has caught a mouse, which is out of the game."""

    player: int
    cheese: int


class Escaped(NamedTuple):
    """The trap has failed to catch a mouse."""

    player: int


News = Moved | Jumped | Built | Took | Paid | Rested | Caught | Escaped

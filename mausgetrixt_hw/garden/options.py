"""How a game is set up and timed. All of it goes into the recording's header."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from mausgetrixt_hw.garden.pieces import Piece
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit, Levels
from mausgetrixt_hw.tabletop.timings import Timings

MOST_GOATS = 3


class SetupMode(StrEnum):
    """In which order the pieces are hung, and so how much the referee knows of where they are."""

    ORDERED = "ordered"
    MICE_FIRST = "mice-first"
    FREE = "free"


class Roller(StrEnum):
    """Who rolls the die."""

    PLAYERS = "players"
    BOX = "box"


@dataclass(frozen=True)
class Options:
    """All that a referee of Mausgetrixt has to know before the game begins."""

    kit: Kit = Kit.DUAL
    setup: SetupMode = SetupMode.ORDERED
    goats: int = 2
    rules: HouseRules = field(default_factory=HouseRules)
    timings: Timings = field(default_factory=Timings)
    levels: Mapping[int, Levels] = field(default_factory=dict)  # the linear kit's
    teach: bool = False
    buttons: bool = True  # whether there is anything to answer a question with
    hidden: tuple[int, ...] = ()  # holes that were filled, in this order, before the recording began
    # Where mice still hang from the last round, if that is known. One of unknown colour is None.
    left: Mapping[int, Piece | None] | None = None
    roller: Roller = Roller.PLAYERS
    asked_otherwise: bool = False  # a recording whose answers were given to an earlier referee's questions
    seed: int = 0  # of the box's rolls

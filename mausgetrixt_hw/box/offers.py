"""What the box offers of its own accord."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple


class Offer(StrEnum):
    """What the box proposes of its own accord, as a question for yes or no."""

    GO_ON = "go-on"
    NEXT_ROUND = "next-round"
    HIDE_AGAIN = "hide-again"  # in its place, on a box without the tick
    CALIBRATE_AGAIN = "calibrate-again"
    PLANT_AGAIN = "plant-again"  # and the same for a game without real pieces
    PLAY_AGAIN = "play-again"
    CALIBRATE = "calibrate"


class Proposal(NamedTuple):
    """What to offer after a game, and the settings that a yes changes for the rest of the evening."""

    offer: str  # an `Offer`, or one that a game's `Choice` lists
    changes: Mapping[str, Any]
    goal: int | None = None  # what it would then take to win, as the page and the terminal show it

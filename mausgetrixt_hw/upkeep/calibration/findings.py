"""What can be wrong with a sensor, and what to do about it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from mausgetrixt_hw.sensing.kits import HOLES, Sensor

Hole = Annotated[int, Meta(ge=HOLES[0], le=HOLES[-1])]


class Fault(StrEnum):
    """How a sensor misbehaves."""

    DEAD = "dead"
    STUCK = "stuck"
    CHATTERING = "chattering"
    DOUBLED = "doubled"
    MARGINAL = "marginal"
    SHIFTED = "shifted"


class Fix(StrEnum):
    """Which advice the builder gets for a fault."""

    WIRES = "wires"  # no power or no signal
    SHORT = "short"  # alive, but it shows the same whatever the magnet does
    EITHER = "either"  # several holes are silent, and only some of them are stuck
    LATCH = "latch"  # it closed, and never opened again
    SOLDER = "solder"
    SEPARATE = "separate"  # from the `other` hole's
    SPARE = "spare"  # it also drives an input that no hole uses
    CLOSER = "closer"  # by `mm`
    AWAY = "away"
    LOWER = "lower"  # it feels too much of the tuft, and too little of the piece
    REFIT = "refit"
    CABLE = "cable"  # a ring that does not answer, or not always
    HUB = "hub"  # nor does any other ring on its hub
    REPLACE = "replace"  # one of its two sensors is dead, or it is noisy
    CENTRE = "centre"
    SPACER = "spacer"


@dataclass(frozen=True)
class Finding:
    """One faulty sensor, with the advice for it."""

    hole: Hole
    sensor: Sensor
    fault: Fault
    fix: Fix
    mm: Annotated[int, Meta(ge=1, le=3)] = 1  # how far to move a marginal sensor
    other: Hole | None = None  # a doubled sensor's partner
    inputs: tuple[str, ...] = ()  # where to put the multimeter

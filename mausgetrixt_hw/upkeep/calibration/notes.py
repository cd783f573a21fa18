"""What a run asks for, and what the inputs did each time. A run can be resumed from its notes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import dist, inf
from operator import add, sub
from typing import NamedTuple

from mausgetrixt_hw.sensing.kits import HOLES, Kit, State
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.upkeep.calibration.sensors import RAIL

MAX_MOVEMENTS = 65
REACH_MM = 60  # within this, even the least shift is the neighbour's and not noise


class Action(StrEnum):
    """A movement that the builder is asked to make."""

    FILL = "fill"  # plant a tuft with a piece on it; in the tuft kit, without
    RESEAT = "reseat"  # lift it out and put it straight back
    STRIP = "strip"  # take the piece off
    PULL = "pull"  # pull the tuft out


# Every switch is seen to close twice and to open, and every other sensor shows all three levels.
ROUNDS = {
    Kit.TUFT: (Action.FILL, Action.RESEAT, Action.PULL),
    Kit.PIECE: (Action.FILL, Action.RESEAT, Action.STRIP),
    Kit.DUAL: (Action.FILL, Action.RESEAT, Action.STRIP),
    Kit.LINEAR: (Action.FILL, Action.STRIP),
    Kit.RING: (Action.FILL, Action.STRIP),
}


class Scale(NamedTuple):
    """How big a change counts as a movement, for one kind of sensor."""

    answer: float  # the least change that a hole's own magnets make
    still: int  # the most that a resting input wavers
    levels: range = range(4096)  # all that an input can read


SWITCH_SCALE, FIELD_SCALE = Scale(answer=0.5, still=0), Scale(answer=60, still=36)
RING_SCALE = Scale(answer=600, still=300, levels=range(-266_000, 266_001))


def scale_of(kit: Kit) -> Scale:
    return {Kit.LINEAR: FIELD_SCALE, Kit.RING: RING_SCALE}.get(kit, SWITCH_SCALE)


class Step(NamedTuple):
    """One movement at one hole."""

    action: Action
    hole: int


@dataclass(frozen=True)
class Move:
    """A step that was made, with what every input read before and after it."""

    step: Step
    before: Mapping[str, float]
    after: Mapping[str, float]
    spreads: Mapping[str, int]  # how much each input wavered afterwards
    stirred: Sequence[str] = ()  # the inputs that wavered at any time during the step
    pressed: bool = False  # it took a press of `done` to go on

    def shift(self, name: str) -> float:
        return self.after[name] - self.before[name] if name in self.after and name in self.before else 0.0


@dataclass
class Notes:
    """All the moves of a calibration run so far. The calibration is worked out from these."""

    settings: Settings
    holes: Sequence[int] = HOLES
    moves: list[Move] = field(default_factory=list)

    @property
    def kit(self) -> Kit:
        return self.settings.kit

    @property
    def scale(self) -> Scale:
        return scale_of(self.kit)

    @property
    def plan(self) -> list[Step]:
        """The steps of a sound board. Doubtful holes get more afterwards."""
        return [Step(action, hole) for action in ROUNDS[self.kit] for hole in self.holes]

    @property
    def whole(self) -> bool:
        return len(self.holes) == len(HOLES)

    @property
    def starts_empty(self) -> bool:
        """Whether the whole garden has to be empty. An unknown ring's neighbours cannot be allowed for."""
        return self.whole or self.kit is Kit.RING

    @property
    def movements(self) -> int:
        """The moves so far and the presses of `done`, with the one that starts the run."""
        return 1 + len(self.moves) + sum(move.pressed for move in self.moves)

    def garden(self) -> dict[int, State]:
        """How the holes should be after these moves."""
        filled = State.BARE if self.kit is Kit.TUFT else State.LOADED
        after = {Action.STRIP: State.BARE, Action.PULL: State.OPEN}
        moved = {move.step.hole: after.get(move.step.action, filled) for move in self.moves}
        return dict.fromkeys(HOLES if self.starts_empty else self.holes, State.OPEN) | moved

    def at(self, action: Action, hole: int) -> list[Move]:
        return [move for move in self.moves if move.step == (action, hole)]

    def are_near(self, hole: int, other: int) -> bool:
        positions = self.settings.positions
        return dist(positions[hole], positions[other]) * self.settings.pitch_mm <= REACH_MM

    def empty(self, names: Sequence[str]) -> list[float]:
        """What these inputs read with all the run's holes open. One that was not shows it when pulled."""
        start = [next(move.before[name] for move in self.moves if name in move.before) for name in names]
        pulled = (self._levels(hole, names)[Action.PULL][-1] for hole in self.holes)
        return [sum(parts) for parts in zip(start, *pulled, strict=True)]

    def seatings(self, action: Action, hole: int, names: Sequence[str]) -> list[list[float]]:
        """What the hole added to these inputs, each time that it was filled or stripped."""
        levels = self._levels(hole, names)
        return [[*map(sub, level, levels[Action.PULL][-1])] for level in levels[action]]

    def _levels(self, hole: int, names: Sequence[str]) -> dict[Action, list[list[float]]]:
        """After each of the hole's moves, counted from the start of the run."""
        level = [0.0] * len(names)
        levels = {Action.PULL: [level]}
        for move in self.moves:
            if move.step.hole == hole:
                level = [*map(add, level, map(move.shift, names))]
                levels.setdefault(move.step.action, []).append(level)
        return levels

    def always_read(self) -> set[str]:
        """The inputs that could be read before and after every move."""
        dead = RAIL if self.kit is Kit.LINEAR else -inf  # a linear sensor without power gives 0 V
        looks = (levels for move in self.moves for levels in (move.before, move.after))
        return set.intersection(*({name for name in levels if levels[name] > dead} for levels in looks))

    def restless(self, spreads: Mapping[str, int]) -> list[str]:
        still = self.scale.still
        return [name for name, spread in spreads.items() if spread > still]

    def chatterers(self) -> set[str]:
        """The inputs that were restless in five steps, or in one that gave them time to settle."""
        unrest: Counter[str] = Counter()
        for move in self.moves:
            unrest.update(dict.fromkeys(self.restless(move.spreads), 5 if move.pressed else 1))
        return {name for name, score in unrest.items() if score >= 5}

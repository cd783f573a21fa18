"""The game as the table has heard it. It holds no secret."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mausgetrixt_hw.garden.explaining.explanation import KnownRoll, Turn, scored
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import Score


class Told(NamedTuple):
    """A turn that the table knows of. A pull counts as a miss until it is called."""

    turn: Turn
    called: bool = True
    in_doubt: bool = False  # it was kept, and may be a root or a mouse


@dataclass
class Heard:
    """The turns that have been told, what they add up to, and the roll that is being played."""

    turns: dict[int, Told] = field(default_factory=dict)  # by their times
    score: Score = field(default_factory=Score)
    said: Score = field(default_factory=Score)  # when it was last spoken
    rolls: int = 0  # how often the die has been passed on
    doubts: int = 0
    roll: KnownRoll | None = None
    face: Face | None = None  # of the latest turn
    colour: str | None = None  # of the piece that was pulled last, if that is sure
    named: tuple[int, int] = (0, 0)  # the last turn and the rolls when the next goat was named
    knows_whose_turn: bool = True

    @property
    def last(self) -> Told | None:
        return self.turns[max(self.turns)] if self.turns else None

    @property
    def is_mouses_turn(self) -> bool:
        return self.roll is not None and self.roll.face is Face.MOUSE

    def copy(self) -> "Heard":
        return replace(self, turns=dict(self.turns))

    def note(self, told: Told) -> None:
        self.strike(told.turn.t)
        self.turns[told.turn.t] = told
        self._count(told, 1)

    def strike(self, t: int) -> None:
        if told := self.turns.pop(t, None):
            self._count(told, -1)

    def _count(self, told: Told, times: int) -> None:
        self.score = scored(self.score, told.turn.result, times)
        self.rolls += times * told.turn.passes_the_die
        self.doubts += times * told.in_doubt

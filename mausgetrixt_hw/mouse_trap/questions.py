"""Every choice in Mouse Trap as a chain of questions that `yes` and `no` can answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Done, Json
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.board import AMOUNTS, Kind, Space
from mausgetrixt_hw.mouse_trap.calls import About, Counting
from mausgetrixt_hw.mouse_trap.events import Cage, CorrectCheese, CorrectPlace, CorrectSpace, Lure, Move, Take
from mausgetrixt_hw.mouse_trap.position import Position


@dataclass(frozen=True)
class YesNo:
    """A question, and what follows from each answer."""

    about: About
    yes: Callable[[], Next]
    no: Callable[[], Next]
    player: int = 0  # whom it is about, if anybody

    def answer(self, yes: bool) -> Next:
        return self.yes() if yes else self.no()

    def cues(self) -> list[Cue]:
        return [calls.QUESTION(about=self.about, player=self.player)]

    def view(self) -> Json:
        return {"about": str(self.about), "player": self.player or None, "number": None}


@dataclass(frozen=True)
class Dial:
    """Asks for a number: `roll` counts up, `no` counts down, and `yes` takes it."""

    about: Counting
    numbers: range
    number: int
    then: Callable[[int], Next]
    player: int = 0  # whose space or cheese, if anybody's

    def answer(self, yes: bool) -> Next:
        return self.then(self.number) if yes else self.turned(-1)

    def turned(self, by: int) -> Dial:
        return replace(self, number=self.numbers[(self.numbers.index(self.number) + by) % len(self.numbers)])

    def cues(self) -> list[Cue]:
        return [calls.COUNTING(about=self.about), calls.NUMBER(number=self.number)]

    def view(self) -> Json:
        return {"about": str(self.about), "player": self.player or None, "number": self.number}


Question = YesNo | Dial
Next = Question | Move | None  # None: there is nothing to correct after all
_Offer = tuple[About, int, Next]

CAUGHT = YesNo(About.CAUGHT, lambda: Cage(True), lambda: Cage(False))


def whom_to_lure(lures: Sequence[Lure]) -> YesNo:
    return _one_of([(About.LURE, lure.rival, lure) for lure in lures], otherwise=Done())


def who_gives(now: Position, givers: tuple[int, ...] = (), asked: int = 0) -> YesNo | Take:
    """Goes round the tied rivals for one piece at a time, until the rest is no choice."""
    left = {rival: now.cheese[rival] - givers.count(rival) for rival in now.richest_rivals}
    able, owed = [rival for rival in left if left[rival]], now.owed - len(givers)
    if not owed or len(able) == 1:
        return Take(tuple(sorted((*givers, *able[:1] * owed))))
    asked %= len(able)
    return YesNo(
        About.GIVER,
        yes=lambda: who_gives(now, (*givers, able[asked]), asked),
        no=lambda: who_gives(now, givers, asked + 1),
        player=able[asked],
    )


def what_is_wrong(now: Position, landed: int) -> YesNo:
    """The way to a correction. `landed` is the space that was last called."""
    spaces = range(now.board.wheel + 1)
    places = {player: _place_dial(now, player) for player in now.places}
    purses = {player: _cheese_dial(now, player) for player in now.places}
    which_space = Dial(Counting.SPACE, spaces, landed, lambda number: _what_is_printed(number, spaces))
    return _one_of(
        [
            (About.WRONG_PLACE, 0, _whose(places)),
            (About.WRONG_CHEESE, 0, _whose(purses)),
            (About.WRONG_SPACE, 0, which_space),
        ]
    )


def _one_of(offers: Sequence[_Offer], otherwise: Next = None) -> YesNo:
    (about, player, then), *others = offers
    return YesNo(about, lambda: then, lambda: _one_of(others, otherwise) if others else otherwise, player)


def _whose(dials: dict[int, Dial]) -> YesNo:
    return _one_of([(About.WHO, player, dial) for player, dial in dials.items()])


def _place_dial(now: Position, player: int) -> Dial:
    spaces = range(now.board.wheel + 1)
    return Dial(Counting.SPACE, spaces, now.places[player], lambda space: CorrectPlace(player, space), player)


def _cheese_dial(now: Position, player: int) -> Dial:
    has = now.cheese[player]
    return Dial(
        Counting.CHEESE, range(has + now.pile + 1), has, lambda count: CorrectCheese(player, count), player
    )


def _what_is_printed(number: int, spaces: range) -> YesNo:
    def printed(kind: Kind) -> Callable[[int], Move]:
        return lambda amount: CorrectSpace(number, Space(kind, amount))

    build = printed(Kind.BUILD)
    return _one_of(
        [
            (About.BUILD_4, 0, build(4)),
            (About.BUILD_3, 0, build(3)),
            (About.BUILD_2, 0, build(2)),
            (About.TAKE, 0, Dial(Counting.CHEESE, AMOUNTS, 1, printed(Kind.TAKE))),
            (About.LOSE, 0, Dial(Counting.CHEESE, AMOUNTS, 1, printed(Kind.LOSE))),
            (About.ROB, 0, Dial(Counting.CHEESE, AMOUNTS, 1, printed(Kind.ROB))),
            (About.JUMP, 0, Dial(Counting.DESTINATION, spaces, number, printed(Kind.JUMP))),
            (About.DOG_BONE, 0, CorrectSpace(number, Space(Kind.DOG_BONE))),
        ]
    )

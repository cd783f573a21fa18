"""One account of a game of Mausgetrixt: what hangs where, what is away, and the turns so far."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from mausgetrixt_hw.garden.calls import Mishap
from mausgetrixt_hw.garden.pieces import MICE, ROOTS, Face
from mausgetrixt_hw.garden.results import GOATS_RESULTS, Result
from mausgetrixt_hw.garden.rules import HouseRules, Outcome, Score
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import Layout, Load
from mausgetrixt_hw.tabletop.timings import Timings
from mausgetrixt_hw.tabletop.watching import Reading

ANY_ROOT, ANY_MOUSE = frozenset(ROOTS), frozenset(MICE)
ANY_PIECE = ANY_ROOT | ANY_MOUSE


@cache
def is_mouse(load: Load | None) -> bool:
    return bool(load and load <= ANY_MOUSE)


@cache
def may_be_root(load: Load | None) -> bool:
    return bool(load and load & ANY_ROOT)


@cache
def may_be_either(load: Load | None) -> bool:
    return bool(load and load & ANY_ROOT and load & ANY_MOUSE)


def scored(score: Score, result: Result, times: int = 1) -> Score:
    roots, mice, eaten = score
    if result is Result.ROOT:
        return Score(roots + times, mice, eaten)
    if result is Result.NIBBLE:
        return Score(roots, mice, eaten + times)
    return Score(roots, mice + times, eaten) if result in (Result.MOUSE, Result.BLUNDER) else score


@dataclass(frozen=True, slots=True)
class Moment:
    """What holds for all explanations when the next thing happens."""

    t: int
    rules: HouseRules
    timings: Timings
    kit: Kit
    box_rolls: bool
    blind_above: frozenset[int]  # holes where a pull would not show
    blind_below: frozenset[int]  # and where a nibble would not
    previous: Reading | None
    outage_until: int  # when a silent sensor last answered again


class Order(IntEnum):
    """How far the order of the hiding tells what hangs where."""

    ALL = auto()
    MICE = auto()
    BACKWARDS = auto()  # the mice came last
    SHUFFLED = auto()  # but for the holes of a mess
    NOTHING = auto()


class Turn(NamedTuple):
    """A pull, or what the mouse player took. It is known by the time at which its move began."""

    t: int
    face: Face | None  # if the roll is known
    result: Result
    hole: int | None = None  # if the move was seen
    mishap: Mishap | None = None
    given_back: Result | None = None  # what it counted as, until its tuft came back much later

    @property
    def is_a_pull(self) -> bool:
        return self.result in GOATS_RESULTS

    @property
    def passes_the_die(self) -> bool:
        return self.mishap is not Mishap.TWO_ROOTS


class Past(NamedTuple):
    """The turns as a chain, so that explanations share what they have in common."""

    turn: Turn
    earlier: Past | None
    rolls: int  # how often the die has been passed on


class KnownRoll(NamedTuple):
    """A roll that was entered or made by the box. A goat's ends with the pull, the mouse's only later."""

    t: int
    face: Face
    played: bool = False


class Explanation(NamedTuple):
    """One account of the game so far: where each piece is, and which turns were played.

    Each method returns a fact, or the next explanation. A piece that may be a root or a mouse stays so in the
    layout even when it is kept. Only the score and the turn say which it was, so explanations that count
    equally many mice merge.
    """

    layout: Layout
    order: Order
    missing: int = 0  # roots that are neither in the garden nor anybody's
    score: Score = Score()
    guessed: int = 0  # nibbles at holes that cannot be read
    roll: KnownRoll | None = None
    stirred: frozenset[int] = frozenset()  # the holes that the present mess has filled again
    stopped: bool = False  # what the players do now is no part of the game
    own_die: bool = False  # they ignore the box's rolls
    past: Past | None = None

    @property
    def gist(self) -> Hashable:
        """Which of the pieces that are gone went where is left out. The score says enough."""
        layout = self.layout
        return (
            layout.holes,
            layout.loose,
            layout.strays,
            layout.stuck,
            self[1:-1],
            self.past and self.past.turn,
        )

    @property
    def group(self) -> tuple[Hashable, ...]:
        awaits = "a tidy-up" if self.layout.strays else "a return" if self.layout.loose else "nothing"
        # If his moves could crowd out a count of the mice, what is said of it would give them away.
        mice = self.score.mice if self.order is Order.NOTHING else None
        return (self.order, mice), self.stopped, self.own_die, awaits

    @property
    def last(self) -> Turn | None:
        return self.past.turn if self.past else None

    @property
    def is_in_a_mess(self) -> bool:
        return bool(self.layout.strays)

    @property
    def is_mouses_turn(self) -> bool:
        return self.roll is not None and self.roll.face is Face.MOUSE

    @property
    def is_goats_turn(self) -> bool:
        return self.roll is not None and self.roll.face is not Face.MOUSE

    def overdue(self, t: int, timings: Timings) -> int:
        """What it costs that things are not back by now."""
        if self.stopped:
            return 0
        cost = self.layout.overdue(t, timings)
        return cost + self.cost_of_a_small_mess(t, timings) if self.layout.strays else cost

    def cost_of_a_small_mess(self, t: int, timings: Timings) -> int:
        """One or two things that stay out are no mess."""
        is_small = self.layout.is_a_small_mess and not self.stirred
        return costs.LEFT_OUT * (is_small and t - self.layout.strays[-1].t >= timings.long_look)

    def roots_left(self, rules: HouseRules) -> int:
        return rules.roots - self.missing - self.score.roots - self.score.eaten

    def outcome(self, rules: HouseRules) -> Outcome | None:
        return rules.outcome(self.score.roots, self.score.mice, self.roots_left(rules))

    def chance_of_a_mouse(self, load: Load, rules: HouseRules) -> tuple[int, int]:
        """So many mice hide among so many pieces like this one."""
        if not may_be_either(load):
            return is_mouse(load), 1
        loads = (*self.layout.holes, *(away.load for away in self.layout.expected))
        places = max(1, sum(map(may_be_either, loads)))
        unplaced = rules.mice - self.score.mice - sum(map(is_mouse, loads))
        return min(max(unplaced, 0), places), places

    def without_caught_mice(self, load: Load) -> Load:
        """A mouse whose colour the roll has told can be nowhere else."""
        if not (self.score.mice and may_be_either(load)):
            return load
        faces = {str(turn.face) for turn in self.turns() if turn.result is Result.MOUSE}
        return load - {mouse for mouse in MICE if mouse.colour in faces}

    def in_any_order(self) -> Explanation:
        """A piece was not what the order of the hiding said, so that tells nothing any more."""
        holes = tuple(load and ANY_PIECE for load in self.layout.holes)
        return self._replace(layout=self.layout._replace(holes=holes), order=Order.NOTHING)

    def roots(self) -> list[int]:
        return [hole for hole, load in enumerate(self.layout.holes, 1) if may_be_root(load)]

    def blind_roots(self, now: Moment) -> list[int]:
        """The holes at which a root may be nibbled unseen."""
        holes = self.layout.holes
        return [hole for hole in sorted(now.blind_below | self.layout.stuck) if may_be_root(holes[hole - 1])]

    # The turns

    def turns(self) -> Iterator[Turn]:
        """The latest first."""
        past = self.past
        while past:
            yield past.turn
            past = past.earlier

    @property
    def blunders(self) -> int:
        return self.score.mice and sum(turn.result is Result.BLUNDER for turn in self.turns())

    def turn_at(self, t: int) -> Turn | None:
        turn = next((turn for turn in self.turns() if turn.t <= t), None)
        return turn if turn and turn.t == t else None

    def result_at(self, t: int) -> Result | None:
        turn = self.turn_at(t)
        return turn.result if turn else None

    def until(self, t: int) -> Explanation:
        """With the turns that began before `t`, and their score. The layout stays as it is."""
        past, score = self.past, self.score
        while past and past.turn.t >= t:
            score, past = scored(score, past.turn.result, -1), past.earlier
        return self if past is self.past else self._replace(past=past, score=score)

    def playing(self, turn: Turn, layout: Layout, roll: KnownRoll | None = None) -> Explanation:
        rolls = (self.past.rolls if self.past else 0) + turn.passes_the_die
        score, past = scored(self.score, turn.result), Past(turn, self.past, rolls)
        return Explanation(
            layout,
            self.order,
            self.missing,
            score,
            self.guessed,
            roll,
            self.stirred,
            self.stopped,
            self.own_die,
            past,
        )

    def with_turn(self, t: int, turn: Turn | None) -> Explanation:
        """Another turn, or none, stands in place of the one at `t`."""
        later = list(takewhile(lambda each: each.t > t, self.turns()))
        explanation = self.until(t)
        for each in filter(None, (turn, *reversed(later))):
            explanation = explanation.playing(each, self.layout, self.roll)
        return explanation

    def with_mishap(self, mishap: Mishap) -> Explanation:
        last = self.last
        return self.with_turn(last.t, last._replace(mishap=mishap)) if last and not last.mishap else self

    def with_layout(self, layout: Layout) -> Explanation:
        return Explanation(layout, *self[1:])


Ways = Iterator[tuple[int, Explanation]]  # in which an explanation can go on, each after what it costs


def dearer(cost: int, ways: Ways) -> Ways:
    return ((cost + more, after) for more, after in ways) if cost else ways

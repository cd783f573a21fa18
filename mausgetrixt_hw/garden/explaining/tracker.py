"""Feeds the search, and keeps apart what the goats may be told from."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, NamedTuple, ParamSpec

from mausgetrixt_hw.garden.explaining.explanation import Explanation, Moment, Ways, is_mouse
from mausgetrixt_hw.garden.explaining.readings import after_reading
from mausgetrixt_hw.garden.options import Options, Roller
from mausgetrixt_hw.sensing.settling import AT_ONCE_MS
from mausgetrixt_hw.tabletop.layout import Role
from mausgetrixt_hw.tabletop.search import Opinion, Search
from mausgetrixt_hw.tabletop.timings import Timings
from mausgetrixt_hw.tabletop.watching import Reading, Watcher

P = ParamSpec("P")
Belief = Opinion[Explanation]

RECENT_STEPS = 3  # a bluff can overlap the one before it, and the one after
NEARLY_EMPTY = 3  # pieces in a garden


class _Step(NamedTuple):
    """One extension of the search, with all that it takes to make it again."""

    before: Search[Explanation]
    now: Moment
    ways: Callable[[Explanation, Moment], Ways]
    reading: Reading | None


class Tracker:
    """Feeds readings and presses to the search.

    `search` knows all. `public` is the search as it stood when the goats last did something. What is said in
    between comes from `public`, so it cannot depend on what the mouse player is doing.
    """

    def __init__(self, options: Options, watcher: Watcher, start: list[tuple[int, Explanation]]) -> None:
        self.options, self.watcher = options, watcher
        self.search = self.public = Search(start)
        self.previous: Reading | None = None
        self.box_rolls = options.roller is Roller.BOX  # but not while it takes the game to be over
        self._recent: deque[_Step] = deque(maxlen=RECENT_STEPS)

    def read(self, reading: Reading) -> None:
        now = self._moment(reading.t)
        if reading.had_piece is None:
            now = replace(now, blind_below=now.blind_below | {reading.hole})
        self._step(now, lambda before, now: after_reading(before, now, reading), reading)

    def extend(
        self,
        t: int,
        ways: Callable[Concatenate[Explanation, Moment, P], Ways],
        *args: P.args,
        **named: P.kwargs,
    ) -> None:
        self._step(self._moment(t), lambda before, now: ways(before, now, *args, **named), None)

    def forgets_a_bluff(self, arrival: Reading, longest: int) -> bool:
        """If the hole is soon as it was, its departure is taken out of the search. So it moves no margin."""
        steps = list(self._recent)
        starts = [n for n, step in enumerate(steps) if step.reading and step.reading.hole == arrival.hole]
        if not starts or arrival.t - steps[starts[-1]].now.t >= longest:
            return False
        first, *others = steps[starts[-1] :]
        readings = [step.reading for step in (first, *others) if step.reading]
        belief = first.before.opinion(self._overdue(first.now.t))
        if not is_a_bluff(belief, readings, arrival, self.options.timings):
            return False
        self.search, self.previous = first.before, first.now.previous
        self._recent = deque(steps[: starts[-1]], RECENT_STEPS)
        for step in others:
            self._step(replace(step.now, previous=self.previous), step.ways, step.reading)
        return True

    def publish(self, pull: int | None = None) -> None:
        """What has left the garden just after a `pull` may be the mouse player's doing, and stays secret."""
        *_, before, last = None, None, *(step.reading for step in self._recent)
        is_secret = before and last and before.t == pull and not last.arrives
        self.public = self._recent[-1].before if is_secret else self.search

    def belief(self, t: int) -> Belief:
        return self.search.opinion(self._overdue(t))

    def public_belief(self, t: int) -> Belief:
        return self.public.opinion(self._overdue(t))

    def _step(
        self, now: Moment, ways: Callable[[Explanation, Moment], Ways], reading: Reading | None
    ) -> None:
        self._recent.append(_Step(self.search, now, ways, reading))
        self.search = self.search.after(lambda before: ways(before, now), self._overdue(now.t))
        self.previous = reading or self.previous

    def _overdue(self, t: int) -> Callable[[Explanation], int]:
        timings = self.options.timings
        return lambda explanation: explanation.overdue(t, timings)

    def _moment(self, t: int) -> Moment:
        options, watcher = self.options, self.watcher
        return Moment(
            t=t,
            rules=options.rules,
            timings=options.timings,
            kit=options.kit,
            box_rolls=self.box_rolls,
            blind_above=watcher.blind_above,
            blind_below=watcher.blind_below,
            previous=self.previous,
            outage_until=watcher.settler.recovered_at,
        )


def is_a_bluff(
    belief: Opinion[Explanation], readings: list[Reading], back: Reading, timings: Timings
) -> bool:
    """`readings` begin with its departure, and `belief` is from just before that."""
    touch, best = readings[0], belief.best
    if touch.arrives or touch.unseen or back.unseen or back.piece is not touch.had_piece:
        return False
    is_being_cleared = best.is_in_a_mess and sum(map(bool, best.layout.holes)) <= NEARLY_EMPTY
    if is_being_cleared or best.layout.having(Role.UNDONE):
        return False
    return touch.tuft is False or not _may_be_a_swap(belief, readings, back.t, timings)


def _may_be_a_swap(belief: Opinion[Explanation], readings: list[Reading], t: int, timings: Timings) -> bool:
    """Another piece may hang there now: one that moved meanwhile, a mouse, or any before the first turn."""
    began, best = readings[0].t, belief.best
    holes = {each.hole for each in readings if each.tuft is not False and each.t < t - AT_ONCE_MS}
    if any(len({*map(each.layout.at, holes)}) > 1 for _, each in belief.ranked):
        return True
    layouts = [each.layout for each in belief.close_to_best()]
    pieces = [away for each in layouts for away in each.away if not away.with_tuft]
    in_hand = [piece.load for piece in pieces if began - piece.t < timings.long_look]
    is_early = not best.roll and not any(turn.is_a_pull or turn.face for turn in best.turns())
    is_slow = t - began >= timings.bluff + timings.settle
    matters = is_slow or any(is_mouse(best.layout.at(hole)) for hole in holes)
    return any(is_mouse(load) or (is_early and matters) for load in in_hand)

"""Feeds the search, and keeps apart what the goats may be told from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, NamedTuple, ParamSpec

from mausgetrixt_hw.garden.explaining.explanation import Explanation, Moment, Ways, is_mouse
from mausgetrixt_hw.garden.explaining.readings import after_reading
from mausgetrixt_hw.garden.options import Options, Roller
from mausgetrixt_hw.tabletop.search import Opinion, Search
from mausgetrixt_hw.tabletop.watching import Reading, Watcher

P = ParamSpec("P")
Belief = Opinion[Explanation]


class _BeforeATouch(NamedTuple):
    touch: Reading
    search: Search[Explanation]
    previous: Reading | None


class Tracker:
    """`search` knows all. `public` is the search as it stood when the goats last did something.

    What is said in between comes from `public`, so it cannot depend on what the mouse player is doing.
    """

    def __init__(self, options: Options, watcher: Watcher, start: list[tuple[int, Explanation]]) -> None:
        self.options, self.watcher = options, watcher
        self.search = self.public = Search(start)
        self.previous: Reading | None = None
        self._before: _BeforeATouch | None = None

    def forgets_a_bluff(self, arrival: Reading) -> bool:
        """A hole that is soon as it was, with nothing else in between, leaves no trace in any cost."""
        before, timings = self._before, self.options.timings
        if before is None or arrival.unseen or arrival.t - before.touch.t >= timings.look:
            return False
        touch = before.touch
        if (arrival.hole, arrival.piece) != (touch.hole, touch.had_piece) or self._may_be_a_swap(
            before, arrival
        ):
            return False
        self.search, self.previous, self._before = before.search, before.previous, None
        return True

    def _may_be_a_swap(self, before: _BeforeATouch, arrival: Reading) -> bool:
        """Another piece may hang there now: a mouse that is on its way, or any before the first turn."""
        timings, touch = self.options.timings, before.touch
        best = before.search.opinion(self._overdue(touch.t)).best
        pieces = [away for away in (*best.layout.loose, *best.layout.settled) if not away.with_tuft]
        in_hand = [piece.load for piece in pieces if touch.t - piece.t < timings.long_look]
        is_early = not any(turn.is_a_pull or turn.face for turn in best.turns()) and not best.roll
        is_slow = arrival.t - touch.t >= timings.bluff + timings.settle
        return touch.tuft is not False and any(is_mouse(load) or (is_early and is_slow) for load in in_hand)

    def read(self, reading: Reading) -> None:
        before = self._before if self._before and self._before.touch.hole == reading.hole else None
        if not (before or reading.arrives or reading.unseen):
            before = _BeforeATouch(reading, self.search, self.previous)
        now = self._moment(reading.t)
        if reading.had_piece is None:
            now = replace(now, blind_below=now.blind_below | {reading.hole})
        self._after(now, lambda before: after_reading(before, now, reading))
        self.previous, self._before = reading, None if reading.arrives else before

    def extend(
        self,
        t: int,
        ways: Callable[Concatenate[Explanation, Moment, P], Ways],
        *args: P.args,
        **named: P.kwargs,
    ) -> None:
        now = self._moment(t)
        self._after(now, lambda before: ways(before, now, *args, **named))
        self._before = None

    def _after(self, now: Moment, ways: Callable[[Explanation], Ways]) -> None:
        self.search = self.search.after(ways, self._overdue(now.t))

    def publish(self) -> None:
        self.public = self.search

    def belief(self, t: int) -> Belief:
        return self.search.opinion(self._overdue(t))

    def public_belief(self, t: int) -> Belief:
        return self.public.opinion(self._overdue(t))

    def _overdue(self, t: int) -> Callable[[Explanation], int]:
        timings = self.options.timings
        return lambda explanation: 0 if explanation.stopped else explanation.layout.overdue(t, timings)

    def _moment(self, t: int) -> Moment:
        options, watcher = self.options, self.watcher
        return Moment(
            t=t,
            rules=options.rules,
            timings=options.timings,
            kit=options.kit,
            box_rolls=options.roller is Roller.BOX,
            blind_above=watcher.blind_above,
            blind_below=watcher.blind_below,
            previous=self.previous,
            outage_until=watcher.settler.recovered_at,
        )

"""Feeds the search, and keeps apart what the goats may be told from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from mausgetrixt_hw.garden.explaining.explanation import Explanation, Moment, Ways
from mausgetrixt_hw.garden.explaining.readings import after_reading
from mausgetrixt_hw.garden.options import Options, Roller
from mausgetrixt_hw.tabletop.search import Opinion, Search
from mausgetrixt_hw.tabletop.watching import Reading, Watcher

P = ParamSpec("P")
Belief = Opinion[Explanation]


class Tracker:
    """`search` knows all. `public` is the search as it stood when the goats last did something.

    What is said in between comes from `public`, so it cannot depend on what the mouse player is doing.
    """

    def __init__(self, options: Options, watcher: Watcher, start: list[tuple[int, Explanation]]) -> None:
        self.options, self.watcher = options, watcher
        self.search = self.public = Search(start)
        self.previous: Reading | None = None

    def read(self, reading: Reading) -> None:
        now = self._moment(reading.t)
        if reading.had_piece is None:
            now = replace(now, blind_below=now.blind_below | {reading.hole})
        self._after(now, lambda before: after_reading(before, now, reading))
        self.previous = reading

    def extend(
        self,
        t: int,
        ways: Callable[Concatenate[Explanation, Moment, P], Ways],
        *args: P.args,
        **named: P.kwargs,
    ) -> None:
        now = self._moment(t)
        self._after(now, lambda before: ways(before, now, *args, **named))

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

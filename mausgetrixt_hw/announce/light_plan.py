"""What the lights will do until further notice: some patterns once each, then others round and round."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from mausgetrixt_hw.announce.light_patterns import GAP_MS, READY, Pattern, steps
from mausgetrixt_hw.base.board import Lamps, Rgb

DARK_MS = 2 * GAP_MS  # after a pattern that is cut short, so that no haste of the players makes a flicker


class Item(NamedTuple):
    """A pattern that is waiting for its turn, or being shown."""

    pattern: Pattern
    batch: int  # when its group of signals began to arrive


@dataclass(frozen=True)
class Plan:
    """The patterns to show from `start` on. It never changes: a new signal makes a new plan."""

    start: int | None = None  # None until there is something to show
    queue: tuple[Item, ...] = ()
    staying: tuple[Item, ...] = ()
    strip: tuple[Rgb, ...] = ()
    batch: int | None = None  # the latest

    def look(self, t: int) -> tuple[Lamps, int | None]:
        """The two lamps at `t`, and the time until which they are sure to stay so."""
        if self.start is None or t < self.start:
            return Lamps(), self.start
        once, loop = self._parts()
        loop_start = self.start + sum(pattern.ms for pattern in once)
        if t < loop_start:
            return _step(once, self.start, t)
        if _is_steady(loop):
            return steps(loop[0])[0][1], None
        return _step(loop, t - (t - loop_start) % sum(pattern.ms for pattern in loop), t)

    def _parts(self) -> tuple[list[Pattern], list[Pattern]]:
        once = [item.pattern for item in self.queue]
        loop = [item.pattern for item in self.staying] or [READY]
        return once[:-1] if _is_steady(loop) and once[-1:] == loop else once, loop

    def at(self, t: int) -> Plan:
        """The same plan, without the part of the queue that is over by `t`."""
        start, queue = self.start, self.queue[: len(self._parts()[0])]
        while start is not None and queue and start + queue[0].pattern.ms <= t:
            start, queue = start + queue[0].pattern.ms, queue[1:]
        return replace(self, start=start, queue=queue)

    def changed(self, t: int, queue: Iterable[Item], staying: Iterable[Item]) -> Plan:
        """Call it on `at(t)`. The pattern that is running goes on if it still heads the queue."""
        new = replace(self, queue=tuple(queue), staying=tuple(staying))
        if self.start is None:
            return replace(new, start=t)
        goes_on = self.queue[0] in new.queue[:1] if self.queue else self._parts() == new._parts()
        if goes_on or t < self.start:
            return new
        lit = any(self.look(t - ago)[0] != Lamps() for ago in range(0, DARK_MS + 1, GAP_MS))
        return replace(new, start=t + DARK_MS if lit else t)


def _is_steady(loop: list[Pattern]) -> bool:
    return len(loop) == 1 and loop[0].steady


def _step(patterns: list[Pattern], start: int, t: int) -> tuple[Lamps, int]:
    for pattern in patterns:
        if t < start + pattern.ms:
            break
        start += pattern.ms
    return next((lamps, start + end) for end, lamps in steps(pattern) if t < start + end)

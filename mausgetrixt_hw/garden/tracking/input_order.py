"""Puts hole changes and the players' inputs back into the order in which they happened.

A change is believed only some time after it began, so an input has to wait for those that began before it.
It always waits for the longest that one could take, or the delay would tell that the mouse player is busy.
"""

from collections import deque
from typing import NamedTuple

from mausgetrixt_hw.events import Event
from mausgetrixt_hw.sensing.settling import Change, Settler
from mausgetrixt_hw.tabletop.timings import Timings


class Input(NamedTuple):
    """A press, and when it was made."""

    t: int
    event: Event


class InputOrder:
    """Takes inputs, and hands them out together with the settler's changes."""

    def __init__(self, settler: Settler, timings: Timings) -> None:
        self._settler, self._timings = settler, timings
        self._inputs: deque[Input] = deque()
        self._changes: list[Change] = []

    @property
    def waiting(self) -> bool:
        return bool(self._inputs)

    def holds(self, kind: type[Event]) -> bool:
        return any(isinstance(given.event, kind) for given in self._inputs)

    def add(self, t: int, event: Event) -> None:
        self._inputs.append(Input(t, event))

    def flush(self) -> list[Input]:
        """The inputs that are waiting, as nothing more will settle."""
        inputs, self._inputs = list(self._inputs), deque()
        return inputs

    def deadlines(self) -> list[int | None]:
        return [self._settler.next_deadline(), self._release_at(self._inputs[0].t) if self._inputs else None]

    def pop(self, t: int) -> Change | Input | None:
        """The next thing that is ready at `t`."""
        self._changes += self._settler.advance(t)
        head = self._inputs[0] if self._inputs else None
        for change in self._changes:
            if head is None or change.since <= head.t:
                self._changes.remove(change)
                return change
        return self._inputs.popleft() if head and self._release_at(head.t) <= t else None

    def _release_at(self, pressed_at: int) -> int:
        longest = max(self._timings.settle, self._timings.open)
        patience = pressed_at + self._timings.dead + longest
        if self._settler.silent_since(pressed_at):
            return patience
        return min(patience, max(pressed_at, self._settler.recovered_at) + longest)

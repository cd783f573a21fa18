"""Plays the Pico's button changes back one a scan, so that lost reports lose no press."""

from collections import deque

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.hardware.bridge.lines import Report

BITS = {button: 1 << bit for bit, button in enumerate(Button)}
CAGE = BITS[Button.CAGE]


class ButtonPlayback:
    """A queue of the button states that the Pico has reported and the box has not yet seen."""

    def __init__(self) -> None:
        self._down: frozenset[Button] = frozenset()
        self._queue: deque[int] = deque(maxlen=32)
        self._session: bytes | None = None
        self._changes = 0
        self._latest = 0
        self._spent = 0  # down when the last session broke off: their press has been counted

    def feed(self, report: Report) -> None:
        if report.session != self._session:
            self.let_go()
            self._session, self._changes = report.session, -1  # the state at its start is news too
        if missed := (report.changes - self._changes) & 0xFFFF:
            self._changes = report.changes
            for state in report.history[-missed:]:
                self._spent &= state
                self._add(state & ~self._spent)

    def let_go(self) -> None:
        """Without news, a tap must not grow into a hold. The cage stays where it was."""
        self._spent |= self._latest & ~CAGE
        self._add(self._latest & CAGE)

    def next_down(self) -> frozenset[Button]:
        if self._queue:
            state = self._queue.popleft()
            self._down = frozenset(button for button, bit in BITS.items() if state & bit)
        return self._down

    def _add(self, state: int) -> None:
        if state != self._latest:
            self._latest = state
            self._queue.append(state)

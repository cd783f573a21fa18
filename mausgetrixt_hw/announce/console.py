"""Prints what the voice would say."""

import threading
from collections.abc import Callable

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.base.cues import Cue, Weight
from mausgetrixt_hw.settings import Settings, Talk


def _print(line: str) -> None:
    print(line, flush=True)


class Console:
    """A line for each cue with words. Like the voice, it holds a revealing cue back for the opening's length.

    A later cue's time ends the hold, and so does a timer: this serves real and simulated time alike.
    """

    def __init__(self, settings: Settings, write: Callable[[str], object] = _print) -> None:
        self._write = write
        self._lock = threading.RLock()
        self._held: list[str] = []
        self._timer: threading.Timer | None = None
        self._held_since = 0
        self.apply(settings)

    def apply(self, settings: Settings) -> None:
        self._narrator = Narrator(settings.language, terse=settings.talk in (Talk.TERSE, Talk.SOUNDS))
        self._opening = settings.timings.opening

    def announce(self, cue: Cue) -> None:
        with self._lock:
            if cue.kind.retracts:
                self._held.clear()
            if cue.kind.retracts or cue.kind.reveals or not 0 <= cue.t - self._held_since < self._opening:
                self.flush()
            if cue.kind.reveals and self._opening:
                self._hold(cue.t)
            self._say(cue)

    def flush(self) -> None:
        """Print what is held back, now."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            lines, self._held, self._timer = self._held, [], None
            for line in lines:
                self._write(line)

    close = flush

    def _hold(self, t: int) -> None:
        self._held_since = t
        self._timer = threading.Timer(self._opening / 1000, self._time_is_up)
        self._timer.start()

    def _time_is_up(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():  # else a newer hold has begun
                self.flush()

    def _say(self, cue: Cue) -> None:
        text = self._narrator.text(cue)
        if not text or (self._narrator.terse and cue.kind.weight is Weight.ASIDE):
            return
        if self._timer:
            self._held.append(text)
        else:
            self._write(text)

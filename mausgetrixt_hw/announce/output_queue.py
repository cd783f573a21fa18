"""Hands cues to the outputs, but not before the turn that they announce is safe on disk."""

from collections import deque
from collections.abc import Callable, Iterable

from mausgetrixt_hw.base.cues import Cue, Output

LONGEST_WAIT_MS = 1000  # a disk that hangs must not silence the game


class OutputQueue:
    """Cues on their way to the outputs, in order. It also remembers the last words, to repeat them."""

    def __init__(self, outputs: Iterable[Output]) -> None:
        self.outputs = list(outputs)
        self.last_words: list[Cue] = []  # for "say that again"
        self._before_last: list[Cue] = []
        self._waiting: deque[tuple[Cue, Callable[[], bool] | None]] = deque()

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    def say(self, t: int, cues: list[Cue], once: Callable[[], bool] | None = None) -> None:
        self._waiting.extend((cue, once) for cue in cues)
        self.flush(t)

    def remember(self, cues: list[Cue]) -> None:
        if any(cue.kind.retracts for cue in cues):
            self.last_words = self._before_last
        elif words := [cue for cue in cues if cue.kind.signal or not cue.kind.sound]:
            self._before_last, self.last_words = self.last_words, words

    def flush(self, t: int) -> None:
        while self._waiting:
            cue, once = self._waiting[0]
            if once and not once() and t < cue.t + LONGEST_WAIT_MS:
                return
            self._waiting.popleft()
            for output in self.outputs:
                output.announce(cue)

"""Hands cues to the outputs."""

from collections import deque
from collections.abc import Callable, Iterable

from mausgetrixt_hw.base.cues import Cue, Output, Sound


class OutputQueue:
    """Gives all outputs the same cues in the same order, and remembers the last words, to repeat them.

    If an output raises, the others still get the cue, and `on_error` hears of it.
    """

    def __init__(self, outputs: Iterable[Output], on_error: Callable[[Exception], None]) -> None:
        self.outputs = list(outputs)
        self.last_words: list[Cue] = []  # for "say that again"
        self._on_error = on_error
        self._before_last: list[Cue] = []
        self._waiting: deque[Cue] = deque()
        self._speaking = False

    def say(self, cues: list[Cue]) -> None:
        self._waiting.extend(cues)
        if self._speaking:  # an output has caused these, and the others have not had its cue yet
            return
        self._speaking = True
        try:
            while self._waiting:
                self._announce(self._waiting.popleft())
        finally:
            self._speaking = False

    def remember(self, cues: list[Cue]) -> None:
        if any(cue.kind.retracts for cue in cues):
            self.last_words = self._before_last
        elif words := [cue for cue in cues if _is_worth_repeating(cue)]:
            self._before_last, self.last_words = self.last_words, words

    def _announce(self, cue: Cue) -> None:
        for output in self.outputs:
            try:
                output.announce(cue)
            except Exception as error:
                self._on_error(error)


def _is_worth_repeating(cue: Cue) -> bool:
    """Neither the show nor a mere noise. The mouse's tune is, as the goats look away while it plays."""
    is_a_noise = cue.kind.signal is None and cue.sound not in (None, Sound.MOUSE_TUNE)
    return not (is_a_noise or cue.kind.yields)

"""Prints what the voice would say."""

from collections.abc import Callable

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.holdback import HoldBack
from mausgetrixt_hw.base.cues import Cue, Weight
from mausgetrixt_hw.settings import Settings, Talk


def _print(line: str) -> None:
    print(line, flush=True)


class Console:
    """An output with a line for each cue that has words. Like the voice, it holds a call back at first."""

    def __init__(self, settings: Settings, write: Callable[[str], object] = _print) -> None:
        self._write = write
        self._holdback = HoldBack(settings.timings.opening)
        self.apply(settings)

    def apply(self, settings: Settings) -> None:
        self._narrator = Narrator(settings.language, terse=settings.talk in (Talk.TERSE, Talk.SOUNDS))

    def announce(self, cue: Cue) -> None:
        self._say(self._holdback.feed(cue))

    def advance(self, t: int) -> None:
        self._say(self._holdback.advance(t))

    def flush(self) -> None:
        """Print what is held back, now."""
        self._say(self._holdback.release())

    close = flush

    def _say(self, cues: list[Cue]) -> None:
        for cue in cues:
            text = self._narrator.text(cue)
            if text and not (self._narrator.terse and cue.kind.weight is Weight.ASIDE):
                self._write(text)

"""Prints what the voice would say."""

import re
import shutil
import sys
import threading
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.holdback import HoldBack
from mausgetrixt_hw.base.cues import Cue, Weight
from mausgetrixt_hw.settings import Settings

BACKLOG = 1000  # lines; beyond this nobody is reading
_COLOUR_CODE = re.compile(r"\x1b\[\d+m")


def window_width() -> int:
    """A log or a pipe has no edge."""
    is_window = sys.stdout is not None and not sys.stdout.closed and sys.stdout.isatty()
    return shutil.get_terminal_size().columns if is_window else sys.maxsize


def width_of(text: str) -> int:
    """In columns, of which an emoji takes two."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in _COLOUR_CODE.sub("", text))


def wrapped(text: str) -> str:
    """Broken between words, so that it fits the window as it is now."""
    width = window_width()
    return "\n".join(row for line in text.split("\n") for row in _rows(line, width))


def _rows(line: str, width: int) -> list[str]:
    first, *words = line.split(" ")
    rows = [first]
    for word in words:
        if word and width_of(f"{rows[-1]} {word}") >= width:  # a full row makes some terminals skip one
            rows[-1:] = [rows[-1].rstrip(), word]
        else:
            rows[-1] += f" {word}"
    return rows


def print_if_possible(line: str) -> None:
    """A game goes on when its output is closed, broken or full."""
    with suppress(OSError, ValueError):
        print(line, flush=True)


class Console:
    """An output with a line for each cue that has words. Like the voice, it holds a call back at first."""

    def __init__(self, settings: Settings, write: Callable[[str], object] = print_if_possible) -> None:
        self._write = write
        self._holdback = HoldBack(settings.opening_ms)
        self.apply(settings)

    def apply(self, settings: Settings) -> None:
        self._narrator = Narrator(settings.language, terse=settings.talk.is_terse)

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
                self._write(wrapped(text))


class Printer:
    """Prints from a thread of its own, so that a stalled or closed terminal cannot hold up sensing."""

    def __init__(self) -> None:
        self._lines: Queue[str | None] = Queue(BACKLOG)
        self._thread = threading.Thread(target=self._work, name="printer", daemon=True)
        self._thread.start()

    def write(self, line: str | None) -> None:
        with suppress(Full):
            self._lines.put_nowait(line)

    def close(self) -> None:
        self.write(None)
        self._thread.join(1)

    def _work(self) -> None:
        while (line := self._lines.get()) is not None:
            print_if_possible(line)

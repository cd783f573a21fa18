"""Prints from a thread of its own, so that a stalled or closed terminal cannot hold up sensing."""

import threading
from contextlib import suppress
from queue import Full, Queue

BACKLOG = 1000  # lines; beyond this nobody is reading


class Printer:
    """Takes lines at once, and prints them when the terminal is ready."""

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


def print_if_possible(line: str) -> None:
    """A game goes on when its output is closed, broken or full."""
    with suppress(OSError, ValueError):
        print(line, flush=True)

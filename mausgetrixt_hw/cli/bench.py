"""What `calibrate`, `doctor` and `monitor` share: a board of any kind, a clock, and typed lines."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mausgetrixt_hw.base.board import SCAN_MS, Board
from mausgetrixt_hw.settings import BoardKind, Settings

if TYPE_CHECKING:
    from mausgetrixt_hw.sim.bed import Bed
    from mausgetrixt_hw.sim.rig import Rig

END_OF_INPUT = "\x04"
_SIM_SEED = 1  # always the same simulated box, so that its calibration fits it next time


class Simulation(NamedTuple):
    bed: Bed
    rig: Rig


class Bench:
    def __init__(self, board: Board, simulation: Simulation | None = None) -> None:
        self.board, self.simulation = board, simulation
        self._started = time.monotonic()
        self._t = 0

    def ticks(self, milliseconds: float = float("inf"), virtual: bool = False) -> Iterator[int]:
        """The times at which to scan. On a virtual clock they come without waiting."""
        end = self._t + milliseconds if virtual else self._now() + milliseconds
        while self._t < end:
            if not virtual:
                time.sleep(SCAN_MS / 1000)
            self._t = self._t + SCAN_MS if virtual else self._now()
            yield self._t

    def _now(self) -> int:
        return max(self._t, round((time.monotonic() - self._started) * 1000))


@contextmanager
def open_bench(settings: Settings) -> Iterator[Bench]:
    """A simulated garden starts empty."""
    if settings.board is BoardKind.SIM:
        from mausgetrixt_hw.sim.bed import OPEN, Bed
        from mausgetrixt_hw.sim.rigs import make_rig

        bed = Bed(OPEN)
        rig = make_rig(bed, settings, Random(_SIM_SEED))
        with closing(rig.board):
            yield Bench(rig.board, Simulation(bed, rig))
    else:
        from mausgetrixt_hw.hardware.boards import open_board
        from mausgetrixt_hw.hardware.lock import only_instance

        with only_instance(settings), closing(open_board(settings)) as board:
            yield Bench(board)


class Typing:
    """Lines from the keyboard, without ever waiting for one."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[str] = SimpleQueue()
        threading.Thread(target=self._listen, name="keyboard", daemon=True).start()

    def line(self) -> str | None:
        """The next line if there is one, in lower case. After the last, always `END_OF_INPUT`."""
        line = None if self._lines.empty() else self._lines.get()
        if line == END_OF_INPUT:
            self._lines.put(line)
        return line

    def _listen(self) -> None:
        # Unbuffered, because a thread that waits inside sys.stdin would upset the interpreter's exit.
        pending = b""
        with suppress(OSError, ValueError, AttributeError):  # there may be no standard input at all
            while data := os.read(sys.stdin.fileno(), 256):
                *lines, pending = (pending[:256] + data).split(b"\n")
                for line in lines:
                    self._lines.put(line.decode(errors="replace").strip().lower())
        self._lines.put(END_OF_INPUT)

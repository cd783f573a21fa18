"""Feeds a board to a mode, for programs that have no companion to do it."""

from mausgetrixt_hw.base.board import Board, Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.presses import Presses
from mausgetrixt_hw.games.protocol import Mode


class Driver:
    def __init__(self, board: Board, mode: Mode) -> None:
        self._board, self._mode = board, mode
        self._presses = Presses()
        self._inputs: Inputs | None = None

    def scan(self, t: int) -> list[Cue]:
        inputs, down, _ = self._board.scan(t)
        cues = [] if inputs is self._inputs else self._mode.sense(t, inputs)
        self._inputs = inputs
        for press in self._presses.feed(t, down):
            cues = cues + self._mode.press(t, press)
        return cues + self._mode.advance(t)

"""Where the companion saves games, and finds one to go on with."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from mausgetrixt_hw.games.protocol import Game
from mausgetrixt_hw.recording.reader import Recording
from mausgetrixt_hw.recording.replay import Replay, replay
from mausgetrixt_hw.recording.shelf import Shelf, mended, read_saved_game
from mausgetrixt_hw.recording.writer import Recorder
from mausgetrixt_hw.settings import BoardKind, Settings

LOOK_BACK = 10  # games; further back, the garden has long been taken apart


class SavedGame(NamedTuple):
    """A recorded game that has been replayed to its end, so that it can go on from there."""

    path: Path
    recording: Recording
    replay: Replay
    background: bool

    @property
    def game(self) -> Game:
        return self.recording.game

    def recorder(self) -> Recorder:
        return Recorder(partial(mended, self.path, self.recording), self.background)


class Archive:
    """With `only`, the first game goes into that file instead of onto the shelf."""

    def __init__(self, shelf: Shelf, background: bool = False, only: Path | None = None) -> None:
        self.shelf, self._background, self._only = shelf, background, only

    def recorder(self, game: str) -> Recorder:
        return Recorder(partial(self._place, game), self._background)

    def unfinished(self, settings: Settings, apart_from: Path | None = None) -> SavedGame | None:
        """The newest game if it was cut off. With `apart_from`, the newest such game of the last few."""
        if settings.board is BoardKind.SIM:
            return None  # a simulated garden does not outlive its process
        recent = [path for path in self.shelf.games() if path != apart_from][:LOOK_BACK]
        for path in recent:
            recording = read_saved_game(path)
            if recording is None or not _fits(recording, settings):
                continue
            played = replay(recording, run_on_ms=0)
            if played.referee.begun and not played.referee.finished:
                return SavedGame(path, recording, played, self._background)
            if apart_from is None:
                break
        return None

    def keep(self, path: Path | None) -> bool:
        """Mark this game, or else the newest, as one that is never cleared away."""
        path = path or next(iter(self.shelf.games()), None)
        if path is None:
            return False
        try:
            self.shelf.keep(path)
        except OSError:
            return False
        return True

    def _place(self, game: str) -> Path:
        only, self._only = self._only, None
        return only or self.shelf.new_place(game)


def _fits(recording: Recording, settings: Settings) -> bool:
    """Whether it was played on this box as it is built now."""
    header, sensors = recording.header, list(settings.kit.sensors)
    return header.get("source") == settings.board and header.get("sensors", sensors) == sensors

"""The simulated table on disk. A real garden stays as it is when the plug is pulled, and so does this one.

The referee is in the game's recording. That may go on past the moment at which the table was saved, as the
companion can be killed in the middle of a move. So it is cut back to that moment.
"""

import logging
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from mausgetrixt_hw.base import files, stored
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import parse_object
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.recording.archive import Archive, SavedGame
from mausgetrixt_hw.recording.reader import MAX_T, parse_recording, rows_of
from mausgetrixt_hw.recording.replay import replay
from mausgetrixt_hw.recording.writer import Recorder
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.hands import Pieces, pieces_from_json, pieces_to_json
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.web.sim.seats import Seats

log = logging.getLogger(__name__)

# Each game's scene picks its own part of the file apart, and may stumble over damage in any of these ways.
UNREADABLE = (UserError, OSError, ValueError, TypeError, LookupError, AttributeError)


class _File(Struct, tag_field="version", tag=1):
    recording: str  # its name, which is known once the recorder has saved it
    t: Annotated[int, Meta(ge=0, le=MAX_T)]
    score: Json
    seats: Json
    pieces: list[str | None]
    out: list[Annotated[int, Meta(ge=HOLES[0], le=HOLES[-1])]]
    scene: Json


class SavedTable(NamedTuple):
    """A game that can be gone on with."""

    game: SavedGame
    seats: Seats
    pieces: Pieces
    out: list[int]  # the holes without a tuft
    scene: Json


def table_path(settings: Settings) -> Path:
    """One for each kit, as a referee cannot change its sensors in mid-game."""
    return data_dir(settings) / "simulator" / f"{settings.kit}.json"


class TableFile:
    """Holds the table for as long as there is a game to go on with."""

    def __init__(self, settings: Settings, archive: Archive) -> None:
        self._path, self._archive, self._seats = table_path(settings), archive, Seats.first(settings)
        self._is_ours = True  # unless it can neither be read nor be put aside

    def save(self, table: Table, seats: Seats, scene: Json) -> None:
        session = table.companion.session
        if session is None or session.recorder is None:
            return
        pieces = pieces_to_json(table.hands.pieces)
        out = [hole for hole in HOLES if hole not in table.hands.planted]
        kept = _File("", table.game_time, session.referee.score(), seats.as_json(), pieces, out, scene)
        session.recorder.sync()  # first, so that the recording is never behind
        self._archive.disk.do(partial(self._write, session.recorder, kept))

    def forget(self) -> None:
        self._archive.disk.do(self._remove)

    def load(self) -> SavedTable | None:
        """Raises one of `UNREADABLE`."""
        kept = stored.load(self._path, _File)
        if kept is None:
            return None
        seats, pieces = self._seats.changed(kept.seats), pieces_from_json(kept.pieces)
        return SavedTable(self._game_of(kept, seats), seats, pieces, kept.out, kept.scene)

    def put_aside(self, error: Exception) -> None:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        log.warning("%s cannot be read, so a new game starts: %s", self._path, cause)
        try:
            files.keep_a_copy(self._path)
        except OSError:
            self._is_ours = False

    def _game_of(self, kept: _File, seats: Seats) -> SavedGame:
        name, t = kept.recording, kept.t
        path = next((path for path in self._archive.shelf.games() if path.name == name), None)
        if path is None:
            raise UserError(f"its recording {name!r:.60} is gone")
        source = rows_of(path, until_nul=True)
        rows = [f"{row}\n" for _, row in source]
        until_then = list(takewhile(lambda row: parse_object(row).get("t", 0) <= t, rows))
        recording = parse_recording("".join(until_then), str(path))
        played = replay(recording, run_on_ms=0, most_cues=0)
        played.referee.advance(t)
        played.t = t
        scores = played.referee.score(), played.saved_score  # they differ if another referee recorded it
        if recording.game.name != seats.game or kept.score not in scores:
            raise UserError(f"it does not fit its recording {name}")
        if source.cut_at or until_then != rows:
            files.save_atomically(path, map(str.encode, until_then))
        return SavedGame(path, recording, played)

    # On the disk's thread. The recorder already warns of a disk that refuses.

    def _write(self, recorder: Recorder, kept: _File) -> None:
        if self._is_ours and recorder.path and not recorder.failed:
            kept.recording = recorder.path.name
            with suppress(OSError):
                stored.write(self._path, kept)

    def _remove(self) -> None:
        if self._is_ours:
            with suppress(OSError):
                self._path.unlink()

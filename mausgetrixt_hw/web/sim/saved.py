"""The simulated table on disk. A real garden stays as it is when the plug is pulled, and so does this one.

The referee is in the game's recording. That may go on past the moment at which the table was saved, as the
companion can be killed in the middle of a move. So it is cut back to that moment.
"""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import DAMAGE, items, number, parse_object, typed, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.pieces import PIECES_BY_NAME, Piece
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.recording.archive import Archive, SavedGame
from mausgetrixt_hw.recording.reader import MAX_T, parse_recording, rows_of
from mausgetrixt_hw.recording.replay import replay
from mausgetrixt_hw.recording.writer import Recorder
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.web.sim.seats import Seats

log = logging.getLogger(__name__)

VERSION = 1
MAX_BYTES = 2_000_000  # a long game has 5 kB
UNREADABLE = (UserError, OSError, *DAMAGE)


class SavedTable(NamedTuple):
    """A game that can be gone on with."""

    game: SavedGame
    seats: Seats
    pieces: dict[int, Piece | None]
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
        kept = {"t": table.game_time, "score": session.referee.score(), "seats": seats.as_json()}
        kept |= {
            "pieces": pieces_to_json(table.hands.pieces),
            "out": sorted({*HOLES} - {*table.hands.planted}),
        }
        session.recorder.sync()  # first, so that the recording is never behind
        self._archive.disk.do(partial(self._write, session.recorder, kept | {"scene": scene}))

    def forget(self) -> None:
        self._archive.disk.do(self._remove)

    def load(self) -> SavedTable | None:
        """Raises one of `UNREADABLE`."""
        if not self._path.exists():
            return None
        kept = parse_object(files.read_text(self._path, MAX_BYTES))
        if kept["version"] != VERSION:
            raise UserError(f"its format is {kept['version']!r:.20}, and this release reads {VERSION}")
        seats, pieces = self._seats.changed(typed(kept["seats"], dict)), pieces_from_json(kept["pieces"])
        out, scene = [number(hole, HOLES) for hole in items(kept, "out")], typed(kept["scene"], dict)
        return SavedTable(self._game_of(kept, seats), seats, pieces, out, scene)

    def put_aside(self, error: Exception) -> None:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        log.warning("%s cannot be read, so a new game starts: %s", self._path, cause)
        try:
            files.keep_a_copy(self._path)
        except OSError:
            self._is_ours = False

    def _game_of(self, kept: Json, seats: Seats) -> SavedGame:
        name, t = kept["recording"], whole(kept, "t", 0, MAX_T)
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
        if recording.game.name != seats.game or kept["score"] not in scores:
            raise UserError(f"it does not fit its recording {name}")
        if source.cut_at or until_then != rows:
            files.save_atomically(path, map(str.encode, until_then))
        return SavedGame(path, recording, played)

    # On the disk's thread. One that refuses is not worth a word here, as the recorder has one for it.

    def _write(self, recorder: Recorder, kept: Json) -> None:
        if self._is_ours and recorder.path and not recorder.failed:
            text = json.dumps({"version": VERSION, "recording": recorder.path.name} | kept)
            with suppress(OSError):
                files.save_atomically(self._path, text.encode())

    def _remove(self) -> None:
        if self._is_ours:
            with suppress(OSError):
                self._path.unlink()


def pieces_to_json(pieces: Mapping[int, Piece | None]) -> list[str | None]:
    """In the order of the holes."""
    return [str(piece) if (piece := pieces.get(hole)) else None for hole in HOLES]


def pieces_from_json(names: list[str | None]) -> dict[int, Piece | None]:
    return {hole: PIECES_BY_NAME[name] if name else None for hole, name in zip(HOLES, names, strict=True)}

"""The folder of recorded games."""

import logging
import re
import time
from contextlib import suppress
from pathlib import Path

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.recording.reader import MAX_FILE_BYTES, Recording, parse_recording

log = logging.getLogger(__name__)

# A Pi has no clock that survives the plug, so the number gives the order and the date is only a hint.
_NAME = re.compile(r"(\d+)-.*\.jsonl")


class Shelf:
    """Names new recordings, and clears old ones away when the folder is full, but never a kept one."""

    def __init__(self, folder: Path, limit_mb: int = 100) -> None:
        self.folder, self._limit = folder, limit_mb * 10**6

    def games(self) -> list[Path]:
        """Newest first."""
        with suppress(OSError):
            return sorted(
                (path for path in self.folder.iterdir() if _number(path)), key=_number, reverse=True
            )
        return []

    def new_place(self, game: str) -> Path:
        """Raises OSError."""
        missing = [folder for folder in (self.folder, *self.folder.parents) if not folder.is_dir()]
        self.folder.mkdir(parents=True, exist_ok=True)
        for folder in missing:
            files.sync_folder(folder.parent)
        games = self.games()
        self._make_room(games)
        number = _number(games[0]) + 1 if games else 1
        return self.folder / f"{number:05}-{time.strftime('%Y-%m-%d')}-{game}.jsonl"

    def is_kept(self, path: Path) -> bool:
        return path.with_suffix(".keep").exists()

    def keep(self, path: Path, kept: bool = True) -> None:
        """A kept game is never cleared away. Raises OSError."""
        if kept:
            files.save_atomically(path.with_suffix(".keep"), b"")
        else:
            path.with_suffix(".keep").unlink(missing_ok=True)

    def _make_room(self, games: list[Path]) -> None:
        total = 0
        for path in games:
            with suppress(OSError):
                if not self.is_kept(path):
                    total += path.stat().st_size
                    if total > self._limit and path is not games[0]:
                        path.unlink()


def _number(path: Path) -> int:
    match = _NAME.fullmatch(path.name)
    return int(match[1]) if match else 0


def read_saved_game(path: Path) -> Recording | None:
    """None for a file that cannot be gone on with. Whatever follows a NUL had never been synced."""
    try:
        recording = parse_recording(files.read_text(path, MAX_FILE_BYTES).partition("\0")[0], str(path))
    except UserError as error:
        log.warning("%s", error)
        return None
    if recording.warning:
        log.warning("%s", recording.warning)
    return recording


def mended(path: Path, recording: Recording) -> Path:
    """The file, ready to be appended to: plain UTF-8 that ends with a whole line. Raises OSError."""
    if path.read_bytes() != (whole := recording.text.encode()):
        files.save_atomically(path, whole)
    return path

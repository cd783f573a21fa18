"""Appends to a recording. A failing disk costs the recording, never the game."""

import json
import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from mausgetrixt_hw.base import files
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.recording.reader import MAX_FILE_BYTES

log = logging.getLogger(__name__)


class Recorder:
    """Lines gather in memory until `sync`, so idle noise never wears the SD card.

    In the `background`, a thread does the writing, and `is_safe` tells when it has finished.
    """

    def __init__(self, place: Callable[[], Path], background: bool = False) -> None:
        self.path: Path | None = None  # chosen by `place` at the first sync
        self.failed = False
        self._place, self._background = place, background
        self._lines: list[str] = []
        self._file: BinaryIO | None = None
        self._asked = self._synced = 0
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    @property
    def unsaved_lines(self) -> int:
        return len(self._lines)

    def write(self, line: Json) -> None:
        if not self.failed:
            self._lines.append(json.dumps(line, separators=(",", ":")))

    def sync(self) -> int:
        """Start putting all lines on disk, and return a ticket for `is_safe`."""
        if self._lines:
            lines, self._lines = self._lines, []
            self._asked += 1
            self._do(partial(self._save, lines))
        return self._asked

    def is_safe(self, ticket: int) -> bool:
        """Also true once the disk has failed, as there is nothing left to wait for."""
        return self._synced >= ticket

    def close(self) -> None:
        if self._asked:
            self.sync()
        self._do(self._close_file)
        if self._thread:
            self._jobs.put(None)
            self._thread.join(5)
            self._thread = None

    def _do(self, job: Callable[[], None]) -> None:
        if not (self._background and self._asked):
            job()
            return
        self._jobs.put(job)
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="recorder", daemon=True)
            self._thread.start()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _save(self, lines: list[str]) -> None:
        try:
            if not self.failed:
                self._append("".join(f"{line}\n" for line in lines).encode())
        except OSError as error:
            self.failed = True
            log.warning("this game is not being saved: %s: %s", error.filename or self.path, error.strerror)
        self._synced += 1

    def _append(self, data: bytes) -> None:
        new = self._file is None
        if self._file is None:
            self.path = self._place()
            self._file = self.path.open("ab")
        if self._file.tell() + len(data) > MAX_FILE_BYTES:
            raise OSError(0, "the recording has reached its size limit; is a sensor chattering?")
        self._file.write(data)
        self._file.flush()
        os.fsync(self._file.fileno())
        if new and self.path:
            files.sync_folder(self.path.parent)

    def _close_file(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()

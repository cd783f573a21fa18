"""One companion to a box. The system holds the lock, so it ends with the process, however that ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.settings import Settings

LOCK_FILE = "instance.lock"
BUSY = """another companion is running, and only one can have the board.
If it is the service, calibrate with the box's buttons (from the spoken menu), or stop it for a moment:
    sudo systemctl stop mausgetrixt
    mausgetrixt calibrate
    sudo systemctl start mausgetrixt"""


class AlreadyRunning(UserError):
    """Another process has the board and the data folder."""


@contextmanager
def only_instance(settings: Settings) -> Iterator[None]:
    folder = data_dir(settings)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        with suppress(OSError, ImportError):  # a system that cannot lock is no reason not to play
            (_lock_file if sys.platform == "win32" else _lock_folder)(folder, held)
        yield


def _lock_folder(folder: Path, held: ExitStack) -> None:
    """Locking the folder itself needs no right to write, so it works on a read-only disk and across users."""
    import fcntl

    nearest = next((place for place in (folder, *folder.parents) if place.is_dir()), folder)
    descriptor = os.open(nearest, os.O_RDONLY)
    held.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise AlreadyRunning(BUSY) from None


def _lock_file(folder: Path, held: ExitStack) -> None:
    if sys.platform == "win32":
        import msvcrt

        descriptor = os.open(folder / LOCK_FILE, os.O_RDONLY | os.O_CREAT)
        held.callback(os.close, descriptor)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise AlreadyRunning(BUSY) from None
        held.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)

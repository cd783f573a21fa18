"""One companion to a data folder. The system holds the lock, so it never outlasts the process."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.settings import Settings

LOCK_FILE = "instance.lock"

# What to tell a second companion, by what it has come to do.
_BOARD_IS_BUSY = """another companion is running, and only one can have the board.
If it is the service, {instead}stop it for a moment:
    sudo systemctl stop mausgetrixt
    mausgetrixt {command}
    sudo systemctl start mausgetrixt"""
TO_CALIBRATE = _BOARD_IS_BUSY.format(
    instead="calibrate with the box's buttons (from the spoken menu), or ", command="calibrate"
)
TO_INSTALL_FIRMWARE = _BOARD_IS_BUSY.format(instead="", command="firmware install")
TO_SIMULATE = """another companion is keeping its games in {folder}.
Stop that one first, or give this one a configuration with another data_dir."""


class AlreadyRunning(UserError):
    """Another process has the board and the data folder."""


@contextmanager
def only_instance(settings: Settings, refusal: str = TO_CALIBRATE) -> Iterator[None]:
    folder = data_dir(settings)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        with suppress(OSError, ImportError):  # a system that cannot lock is no reason not to play
            lock = _lock_file if sys.platform == "win32" else _lock_folder
            if not lock(folder, held):
                raise AlreadyRunning(refusal.format(folder=folder))
        yield


def _lock_folder(folder: Path, held: ExitStack) -> bool:
    """Locking the folder itself needs no right to write, so it works on a read-only disk and across users."""
    import fcntl  # Windows has none

    nearest = next((place for place in (folder, *folder.parents) if place.is_dir()), folder)
    descriptor = os.open(nearest, os.O_RDONLY)
    held.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _lock_file(folder: Path, held: ExitStack) -> bool:
    if sys.platform == "win32":
        import msvcrt

        descriptor = os.open(folder / LOCK_FILE, os.O_RDONLY | os.O_CREAT)
        held.callback(os.close, descriptor)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        held.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)
    return True

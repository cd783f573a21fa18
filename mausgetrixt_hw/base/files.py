"""Reading files as people save them, and saving files so that a power cut leaves the old one or the new."""

import codecs
import os
from contextlib import suppress
from pathlib import Path

from mausgetrixt_hw.base.errors import UserError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    if len(data) > limit:
        raise UserError(f"{path}: the file is larger than the limit of {limit:,} bytes")
    return data


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8 or from whatever a Windows editor made of it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit))


def save_atomically(path: Path, data: bytes) -> None:
    """Raises OSError, with the old file untouched."""
    with suppress(FileExistsError):  # a file in the folder's place: writing gives the true reason
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new or renamed file's name survive a power cut."""
    if os.name == "posix":  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

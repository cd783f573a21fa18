"""Reading files as people save them, and saving files so that a power cut leaves the old one or the new."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from pathlib import Path

from mausgetrixt_hw.base.errors import UserError

_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CHUNK = 65_536


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    if len(data) > limit:
        raise _too_large(path, limit)
    return data


def _too_large(path: Path, limit: int) -> UserError:
    return UserError(f"{path}: the file is larger than the limit of {limit:,} bytes")


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8 or from whatever a Windows editor made of it."""
    if data.startswith(_UTF16):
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


def read_rows(path: Path, limit: int, longest: int) -> Iterator[str]:
    """Row by row, in little memory. Of a row that is longer than `longest`, only the start and end come."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise _too_large(path, limit)
            encoding = "utf-16" if file.peek(2).startswith(_UTF16) else "utf-8-sig"
            text, size, start = io.TextIOWrapper(file, encoding, errors="replace"), 0, ""
            for part in iter(partial(text.readline, longest + 1), ""):
                if (size := size + len(part)) > limit:  # a pipe does not tell its size
                    raise _too_large(path, limit)
                start = start[: longest + 1] + part
                if part.endswith("\n"):
                    yield start[:-1]
                    start = ""
            yield start
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error


def can_append_a_line(path: Path) -> bool:
    """Whether the file is UTF-8 and ends with a line end."""
    with path.open("rb") as file:
        start = file.read(2)
        file.seek(-len(start[:1]), os.SEEK_END)
        return not start.startswith(_UTF16) and file.read() == b"\n"


def copies_of(path: Path) -> list[Path]:
    return list(takewhile(Path.exists, (_copy_name(path, number) for number in count(1))))


def keep_a_copy(path: Path) -> None:
    """Before overwriting a file that could not be read. Raises OSError, and then it must stay as it is."""
    with path.open("rb") as file:
        save_atomically(_copy_name(path, len(copies_of(path)) + 1), iter(partial(file.read, _CHUNK), b""))


def _copy_name(path: Path, number: int) -> Path:
    return path.with_name(f"{path.name}.unread-{number}")


def save_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Raises OSError, with the old file untouched."""
    with suppress(FileExistsError):  # a file in the folder's place: writing gives the true reason
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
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

"""Reads a Mouse Trap board from its TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.files import read_text
from mausgetrixt_hw.mouse_trap.board import FaultyBoard, TrapBoard

STANDARD = Path(__file__).with_name("board.toml")
FORMAT = 1
_LIMIT = 100_000


def load_board(path: Path | None = None) -> TrapBoard:
    path = path or STANDARD
    text = read_text(path, _LIMIT)
    try:
        return TrapBoard.parse(_texts(tomllib.loads(text)))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: {error}{_quoted_line(text, error)}") from error
    except RecursionError as error:
        raise UserError(f"{path}: its brackets are nested too deeply") from error
    except ValueError as error:
        raise UserError(f"{path}: {error}") from error


def _texts(document: dict[str, Any]) -> list[object]:
    document = {key.lower(): value for key, value in document.items()}
    if document.get("format") != FORMAT:
        raise FaultyBoard(f"this release reads boards that begin with `format = {FORMAT}`")
    spaces = document.get("spaces")
    if not isinstance(spaces, dict):
        raise FaultyBoard("the table [spaces] is missing")
    if strays := [key for key in spaces if not (key.isdecimal() and key == str(int(key)))]:
        raise FaultyBoard(f"space {strays[0]!r:.40}: spaces are numbered 0, 1, 2 and so on")
    if gaps := [number for number in range(len(spaces)) if str(number) not in spaces]:
        raise FaultyBoard(f"space {gaps[0]} is missing")
    return [spaces[str(number)] for number in range(len(spaces))]


def _quoted_line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line shows which space is meant. Before Python 3.14, only the message has its number."""
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    lines = text.split("\n")
    return f": {lines[int(number) - 1 if number.isdecimal() else -1]!r:.60}"

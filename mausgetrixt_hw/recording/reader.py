"""Reads a recording, as the companion wrote it or as an editor saved it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import one_of, parse_object, whole
from mausgetrixt_hw.events import Event, Json
from mausgetrixt_hw.games import registry
from mausgetrixt_hw.games.protocol import Game
from mausgetrixt_hw.games.registry import GAMES

VERSION = 1
MAX_FILE_BYTES = 32 * 2**20  # a long game of the linear kit has 0.2 MB
MAX_LINE_CHARS = 65_536  # a header has up to 3,000
MAX_T = 10**12


class Line(NamedTuple):
    """One line of a recording: a time, and what happened at it."""

    t: int
    events: list[Event]
    score: Json | None  # as the release that wrote the line saw it


@dataclass(frozen=True)
class Recording:
    """A recording that has been read and checked. `warning` says if its last line was cut short."""

    game: Game
    header: Json
    lines: list[Line]
    text: str  # all of its whole lines
    warning: str | None = None


def read_recording(path: Path) -> Recording:
    return parse_recording(files.read_text(path, MAX_FILE_BYTES), str(path))


def parse_recording(text: str, name: str) -> Recording:
    rows, warning = _whole_rows(text, name)
    if not rows:
        raise UserError(f"{name}: line 1: there is no header, as the file is empty or cut short")
    number, row = rows[0]
    try:
        header = _json(row)
        game, lines = _game(header), list[Line]()
        for number, row in rows[1:]:  # noqa: B007 (the number names the line in an error)
            lines.append(_line(game, _json(row), lines[-1].t if lines else 0))
    except UserError as error:
        raise UserError(f"{name}: line {number}: {error}") from error
    return Recording(game, header, lines, "".join(f"{row}\n" for _, row in rows), warning)


def _whole_rows(text: str, name: str) -> tuple[list[tuple[int, str]], str | None]:
    """Without what a power cut leaves behind: half a line at the end, or NULs in its place."""
    rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    if len(rows) < 2 or not _is_cut(rows[-1][1]):
        return rows, None
    number, row = rows.pop()
    if not _is_cut(before_nuls := row.partition("\0")[0]):
        rows.append((number, before_nuls))
    return rows, f"{name}: line {number} is cut short, perhaps by a power cut, and was dropped"


def _is_cut(row: str) -> bool:
    if "\0" in row or not row:
        return True
    try:
        _json(row)
    except UserError:
        unclosed = row.count("{") > row.count("}")
        return unclosed and row.lstrip().startswith("{") and len(row) <= MAX_LINE_CHARS
    return False


def _json(row: str) -> Json:
    if len(row) > MAX_LINE_CHARS:
        raise UserError(f"the line is longer than the limit of {MAX_LINE_CHARS:,} characters")
    return parse_object(row, "each line")


def _game(header: Json) -> Game:
    if "recording" not in header:
        raise UserError('this is not a recording: its first line has no "recording" key')
    if (version := whole(header, "recording", 1, 10**6)) > VERSION:
        raise UserError(f"this recording has format {version}, and needs a newer release of the companion")
    game = registry.game_named(one_of(header, "game", GAMES))
    game.referee(header)  # checks the game's own keys
    return game


def _line(game: Game, values: Json, earliest: int) -> Line:
    events = game.events(values)
    if "t" not in values and not events:
        return Line(earliest, [], None)  # a kind of line that a later release may add
    if (t := whole(values, "t", 0, MAX_T)) < earliest:
        raise UserError(f'"t" goes back from {earliest} to {t}')
    score = values.get("score")
    return Line(t, events, score if isinstance(score, dict) else None)

"""The configuration file, with the spoken menu's choices laid over it."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config.choices import Choices
from mausgetrixt_hw.config.document import Problem, under_headings
from mausgetrixt_hw.config.reading import Reading, read_text
from mausgetrixt_hw.paths import config_path, data_dir
from mausgetrixt_hw.settings import Settings

log = logging.getLogger(__name__)

MAX_BYTES = 100_000
MAX_PROBLEMS = 12
# The sections that name no pin.
HARMLESS = ("table", "rules", "timings", "mouse_trap", "voice", "box", "invisible_mice")


class BrokenConfig(UserError):
    """The file has mistakes. `settings` has what could still be read, which is enough to say so aloud."""

    def __init__(self, reading: Reading) -> None:
        problems = sorted(reading.problems, key=lambda problem: problem.line or MAX_BYTES)
        lines = [f"{reading.path}{f', line {line}' if line else ''}: {cause}" for line, cause in problems]
        if len(lines) > MAX_PROBLEMS:
            lines[MAX_PROBLEMS:] = [f"and {len(lines) - MAX_PROBLEMS} more"]
        super().__init__("\n".join(lines))
        self.settings = Choices(reading).settings()
        self.line = problems[0].line  # of the first mistake; 0 if no line is to blame


def load_settings(path: Path | None = None) -> Settings:
    """Raises BrokenConfig. Only the file at the usual place may be missing."""
    choices = Choices(checked(read_file(path)))
    choices.forget_outdated()
    return choices.settings()


def save_choices(settings: Settings, changed: Mapping[str, Any]) -> bool:
    """Keep the menu's choices, named as in Settings, for the next start. False if the disk refuses."""
    choices = Choices(read_file(settings.config_file, optional=True), data_dir(settings))
    choices.change(changed)
    try:
        choices.save()
    except OSError as error:
        log.warning("the choice could not be saved: %s", error.strerror)
        return False
    return True


def read_file(path: Path | None, optional: bool = False) -> Reading:
    """Never raises: what is wrong is among the reading's problems."""
    file = (path or config_path()).absolute()
    if (optional or path is None) and not os.path.lexists(file):
        return read_text("", file)
    try:
        return read_bytes(files.read_bytes(file, MAX_BYTES), file)
    except UserError as error:
        return _unreadable(file, error)


def read_bytes(data: bytes, path: Path) -> Reading:
    try:
        return read_text(files.decode(data, path), path)
    except UserError as error:
        return _unreadable(path, error)


def _unreadable(path: Path, error: UserError) -> Reading:
    reading = read_text("", path)
    reading.problems.append(Problem(0, str(error).removeprefix(f"{path}: ")))
    return reading


def checked(reading: Reading) -> Reading:
    if reading.problems:
        raise BrokenConfig(reading)
    return reading


def without_faulty_lines(path: Path) -> Settings | None:
    """The settings with defaults in place of the mistakes. None if one of them may be about the wiring."""
    try:
        lines = files.read_text(path, MAX_BYTES).split("\n")
    except UserError:
        return None
    spare = {
        number
        for number, section, line in under_headings(lines)
        if section in HARMLESS and not line.lstrip().startswith("[")
    }
    while True:
        reading = read_text("\n".join(lines), path)
        faulty = {problem.line for problem in reading.problems}
        if not faulty:
            return Choices(reading).settings()
        if not faulty <= spare:
            return None
        spare -= faulty
        for number in faulty:
            lines[number - 1] = ""

"""Putting a backup back. All checks come first, and whatever gets replaced goes into a backup of its own."""

import json
import os
import re
import shutil
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from mausgetrixt_hw import config
from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config.keys import KEYS_BY_FIELD
from mausgetrixt_hw.config.reading import Reading, read_text
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.recording.shelf import PLAYED
from mausgetrixt_hw.upkeep.backup import archive
from mausgetrixt_hw.upkeep.backup.archive import CONFIG, DATA, OWN, Backup

_QUOTED = r"""("(\\.|[^"\\\n])*"|'[^'\n]*'|[\u201c-\u201e].*?[\u201c\u201d])"""


class Change(NamedTuple):
    """A file in the backup, and where it will be written."""

    name: str
    target: Path


class Restoration:
    """One backup on its way back: it tells what would change, and then changes it.

    Whatever the backup's configuration says, it writes only to places that this machine uses already.
    """

    def __init__(self, backup: Backup, here: Reading) -> None:
        self.notes: list[str] = []
        self.settings = here.settings  # those that will be in force afterwards
        self._backup, self._here = backup, here
        self._config_path, self._config_text = here.path, b""
        if CONFIG in backup:
            self._take_config()
        self.folder = data_dir(self.settings)
        self._places = {DATA: self.folder}  # by the first part of a name in the backup
        for part in sorted(OWN.keys() & {name.partition("/")[0] for name in backup}):
            self._places[part] = self._settle(part)
        self._places[CONFIG] = self._config_path

    def changes(self) -> list[Change]:
        """The files that differ. Raises UserError unless there is room, and the right to write."""
        wanted = [Change(name, self._target(name)) for name in sorted(self._backup)]
        changes = [change for change in wanted if not self._is_in_place(change) and not _stays(change)]
        for change in changes:
            _check_writable(change.target)
        needed = sum(self._backup[change.name].size for change in changes)
        if needed > shutil.disk_usage(_nearest_existing(self.folder)).free:
            raise UserError(f"{self.folder} has no room for {needed:,} bytes. Nothing was changed.")
        return changes

    def apply(self, changes: list[Change]) -> None:
        if replaced := [change for change in changes if change.target.exists()]:
            self._keep(replaced)
        for name, target in sorted(changes, key=lambda change: change.name == CONFIG):
            files.save_atomically(target, self._content(name))
            with suppress(OSError, OverflowError):
                os.utime(target, (self._backup[name].changed_at,) * 2)

    def _keep(self, replaced: list[Change]) -> None:
        places = (self.folder / f"mausgetrixt-before-restore-{number}.zip" for number in count(1))
        place = next(place for place in places if not place.exists())
        self.folder.mkdir(parents=True, exist_ok=True)
        archive.pack(place, [(self._name_until_now(change), change.target) for change in replaced])
        self.notes.append(f"What was replaced is kept in {place}; restore that to go back.")

    def _name_until_now(self, change: Change) -> str:
        """The configuration that is replaced may look for the family's own files in another place."""
        if change.name == CONFIG:
            return CONFIG
        return self._name_in_data(change.target) or change.name

    def _name_in_data(self, path: Path) -> str | None:
        if not path.is_relative_to(self.folder.absolute()):
            return None
        name = f"{DATA}/{path.relative_to(self.folder.absolute()).as_posix()}"
        return name if archive.is_restorable(name) else None

    def _take_config(self) -> None:
        """The backup's configuration, without a data folder of its own. A broken one goes to another name."""
        path, text = self._here.path, self._backup[CONFIG].read()
        allowed = (None, data_dir(self._here.settings))
        reading = config.read_bytes(text, path)
        if reading.settings.data_dir not in allowed:
            self.notes.append(f"The backup's data_dir, {reading.settings.data_dir}, is switched off.")
            lines = files.decode(text, path).split("\n")
            place = reading.entries["data_dir"].line - 1
            lines[place] = f"# {lines[place]}"
            text = "\n".join(lines).encode()
            reading = config.read_bytes(text, path)
        if reading.problems or len(text) > config.MAX_BYTES or reading.settings.data_dir not in allowed:
            self._config_path = path.with_suffix(".restored.toml")
            self.notes.append(f"The backup's configuration has mistakes, so it goes to {self._config_path}.")
        else:
            self.settings = reading.settings
        self._config_text = text

    def _settle(self, part: str) -> Path:
        """Where the family's clips or board go. If that is a new place, the configuration follows."""
        field = OWN[part]
        wished: Path | None = getattr(self.settings, field)
        if wished and (wished == getattr(self._here.settings, field) or self._name_in_data(wished)):
            return wished
        place, key = self._free_place(part), KEYS_BY_FIELD[field].name
        text = _pointing_at(place, key, files.decode(self._config_text, self._here.path))
        reading = read_text(text, self._here.path)
        if not reading.problems and getattr(reading.settings, field) == place:
            self._config_text, self.settings = text.encode(), reading.settings
            self.notes.append(f"{key} is now {place}, in place of {wished}.")
        else:
            self.notes.append(f"To use what is in {place}, set {key} to it.")
        return place

    def _free_place(self, part: str) -> Path:
        """In the data folder, where nothing else of the backup goes."""
        taken = {name.split("/")[1] for name in self._backup if name.startswith(f"{DATA}/")}
        names = chain([part], (f"{number}-{part}" for number in count(2)))
        return self.folder.absolute() / next(name for name in names if name not in taken)

    def _target(self, name: str) -> Path:
        part, _, rest = name.partition("/")
        return self._places[part] / rest

    def _content(self, name: str) -> bytes:
        return self._config_text if name == CONFIG else self._backup[name].read()

    def _is_in_place(self, change: Change) -> bool:
        return change.target.is_file() and change.target.read_bytes() == self._content(change.name)


def _pointing_at(place: Path, key: str, configuration: str) -> str:
    """Only that key's value changes, so the family's comments stay."""
    assignment = rf"""(?im)^([^#\n]*?\b{key.replace("_", "[ _-]+")}["']?\s*=\s*){_QUOTED}"""
    value = json.dumps(place.as_posix(), ensure_ascii=False)
    return re.sub(assignment, lambda found: found[1] + value, configuration)


def _stays(change: Change) -> bool:
    """The game that this box played last is the one in its garden, whatever the backup's box played."""
    return change.target.name == PLAYED and change.target.is_file()


def _nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if place.exists())


def _check_writable(target: Path) -> None:
    folder = _nearest_existing(target.parent)
    if target.is_dir() or not folder.is_dir():
        raise UserError(f"{target if target.is_dir() else folder} is in the way. Nothing was changed.")
    if not os.access(folder, os.W_OK):
        raise UserError(f"{folder} is read-only, or it needs sudo. Nothing was changed.")

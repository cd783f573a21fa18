"""Installing and removing the service. Everything is checked before the first change."""

import os
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mausgetrixt_hw import config
from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config.reading import amplifier_clashes, read_text
from mausgetrixt_hw.config.writing import starter
from mausgetrixt_hw.paths import SERVICE_CONFIG, SERVICE_DATA
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import REAL_BOARDS_QUOTED, BoardKind, Settings
from mausgetrixt_hw.upkeep.backup.archive import MAX_FILE_BYTES, data_files
from mausgetrixt_hw.upkeep.service import boot, system_files
from mausgetrixt_hw.upkeep.service.system_files import DEVICE_GROUPS, FIXED_FILES, NAME, UNIT, UNIT_LINK

HIDDEN = ("/home", "/root", "/tmp", "/var/tmp")  # from the service, by its unit


@dataclass(frozen=True)
class Machine:
    """Reads and changes a system's files and runs its programs, or only says that it would.

    It is this one, or a folder that stands for it. Each change is printed.
    """

    root: Path
    live: bool  # the system is running, so its programs are called
    dry_run: bool = False

    def place(self, path: Path) -> Path:
        return self.root / path.relative_to(path.anchor)

    def has(self, path: Path) -> bool:
        return os.path.lexists(self.place(path))

    def read(self, path: Path) -> bytes | None:
        with files.explained(self.place(path)):
            return self.place(path).read_bytes() if self.has(path) else None

    def write(self, path: Path, content: bytes) -> bool:
        """Tell whether that was a change."""
        if self.read(path) == content:
            return False
        if self._announce("write", self.place(path)):
            with files.explained(self.place(path)):
                files.save_atomically(self.place(path), content)
        return True

    def link(self, path: Path, target: Path) -> None:
        if not self.has(path) and self._announce("link", self.place(path)):
            with files.explained(self.place(path)):
                self.place(path).parent.mkdir(parents=True, exist_ok=True)
                self.place(path).symlink_to(target)

    def remove(self, path: Path) -> None:
        if self.has(path) and self._announce("remove", self.place(path)):
            with files.explained(self.place(path)):
                self.place(path).unlink()

    def run(self, *command: str) -> None:
        if not self.live:
            print(f"not run: {shlex.join(command)}")
        elif self._announce("run", shlex.join(command)):
            with files.explained(command[0]):
                status = subprocess.run(command).returncode
            if status:
                raise UserError(f"`{shlex.join(command)}` failed. Mend that, and run this command again.")

    def _announce(self, verb: str, what: object) -> bool:
        print(f"{'would ' if self.dry_run else ''}{verb} {what}", flush=True)
        return not self.dry_run


@dataclass(frozen=True)
class Wishes:
    """How the service is to be installed, as the command's flags say."""

    program: Sequence[str]  # the command that runs the companion
    web: bool = False
    amplifier: bool = True
    board: str | None = None  # these three go into a new configuration
    kit: str | None = None
    language: str | None = None
    user: str | None = None  # who is to share the service's files and devices
    home: Path | None = None  # that user's, which may hold a configuration and a calibration already


def install(machine: Machine, wishes: Wishes) -> bool:
    """Tell whether the Pi has to start again."""
    text, settings = _configuration(machine, wishes)
    _check(settings, wishes, machine)
    config_txt = _config_txt(machine, list(boot.boot_lines(settings, wishes.amplifier)))
    for path, content in FIXED_FILES.items():
        machine.write(path, content.encode())
    _activate(machine, wishes.user)
    if not machine.has(SERVICE_CONFIG):
        if wishes.home:
            _take_over_data(machine, wishes.home)
        machine.write(SERVICE_CONFIG, text)
    unit = system_files.unit(wishes.program, settings.data_dir or SERVICE_DATA, wishes.web, wishes.amplifier)
    if old_unit := machine.read(UNIT):
        _change_over(machine, old_unit, unit.encode())
    else:
        _load(machine, unit.encode())
    machine.link(UNIT_LINK, UNIT)
    needs_reboot = False
    if config_txt:
        place, lines = config_txt
        needs_reboot = machine.write(place, lines)
        for clash in boot.clashes(files.decode(lines, place), settings, wishes.amplifier):
            print(f"Warning: {place}, {clash}")
    if not old_unit and not needs_reboot:
        machine.run("systemctl", "restart", "--no-block", UNIT.name)
    return needs_reboot


def _load(machine: Machine, unit: bytes) -> None:
    machine.write(UNIT, unit)
    machine.run("systemctl", "daemon-reload")
    machine.run("systemctl", "reset-failed", f"{NAME}*")  # a pattern, as naming an unloaded unit is an error


def _change_over(machine: Machine, old_unit: bytes, unit: bytes) -> None:
    """The unit names the program, so the old unit brings the old version back."""
    try:
        _load(machine, unit)
        machine.run("systemctl", "restart", UNIT.name)  # which waits until the companion says that it is up
    except (UserError, KeyboardInterrupt) as error:
        _load(machine, old_unit)
        machine.run("systemctl", "restart", "--no-block", UNIT.name)
        raise UserError(
            f"the service did not start, so it is back as it was. `journalctl -u {NAME}` tells why."
        ) from error


def uninstall(machine: Machine) -> None:
    """The configuration and the data stay, and so does the user that owns them."""
    config_txt = _config_txt(machine, [])
    if machine.has(UNIT):
        machine.run("systemctl", "stop", UNIT.name)
    for path in (UNIT_LINK, UNIT, *FIXED_FILES):
        machine.remove(path)
    if config_txt:
        machine.write(*config_txt)
    machine.run("systemctl", "daemon-reload")


def _configuration(machine: Machine, wishes: Wishes) -> tuple[bytes, Settings]:
    """The service's own, else the user's, else a new one."""
    places = [SERVICE_CONFIG]
    if wishes.home:
        places.append(wishes.home / ".config" / NAME / SERVICE_CONFIG.name)
    for place in filter(machine.has, places):
        text = files.read_bytes(machine.place(place), config.MAX_BYTES)
        return text, config.checked(config.read_bytes(text, place)).settings
    card = system_files.AMPLIFIER if wishes.amplifier else None
    board = wishes.board or (BoardKind.RING if wishes.kit == Kit.RING else BoardKind.EXPANDER)
    new = starter(board, wishes.kit, wishes.language, card)
    return new.encode(), read_text(new, SERVICE_CONFIG).settings


def _check(settings: Settings, wishes: Wishes, machine: Machine) -> None:
    if objections := list(_objections(settings, wishes)):
        raise UserError(f"{settings.config_file}: {objections[0]}")
    if machine.live and not machine.dry_run and _is_hidden(Path(wishes.program[0])):
        raise UserError(f"the service could not run {wishes.program[0]}. Use `sudo sh install.sh` instead.")


def _objections(settings: Settings, wishes: Wishes) -> Iterator[str]:
    if settings.board is BoardKind.SIM:
        yield f"a box needs kind = {REAL_BOARDS_QUOTED} under [board]"
    for name in ("board", "kit", "language"):
        if (wish := getattr(wishes, name)) not in (None, getattr(settings, name)):
            yield f'its {name} is "{getattr(settings, name)}". It is never overwritten: set "{wish}" there.'
    for path in (settings.data_dir, settings.own_clips, settings.trap_board):
        if path and _is_hidden(path):
            yield f"the service may not look into {path}; move that into {SERVICE_DATA}"
    for clash in amplifier_clashes(settings) if wishes.amplifier else ():
        yield f"{clash}; with another speaker, add --speaker other"


def _is_hidden(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in HIDDEN)


def _config_txt(machine: Machine, lines: list[str]) -> tuple[Path, bytes] | None:
    for place in boot.PLACES:
        if (old := machine.read(place)) is not None:
            return place, boot.with_block(old, lines)
    if lines:
        print("There is no config.txt here. On a Raspberry Pi it would get:", *lines, sep="\n    ")
    return None


def _take_over_data(machine: Machine, home: Path) -> None:
    """From now on, the user's commands use the service's folder. A calibration must not stay behind."""
    for name, file in data_files(machine.place(home / ".local/share" / NAME)):
        if not machine.has(SERVICE_DATA / name):
            machine.write(SERVICE_DATA / name, files.read_bytes(file, MAX_FILE_BYTES))


def _activate(machine: Machine, user: str | None) -> None:
    machine.run("systemd-sysusers", system_files.USERS.as_posix())
    machine.run("systemd-tmpfiles", "--create", system_files.FOLDERS.as_posix())
    if user:
        machine.run("usermod", "--append", "--groups", ",".join((NAME, *DEVICE_GROUPS)), "--", user)
    machine.run("udevadm", "control", "--reload")
    subsystems = [f"--subsystem-match={kind}" for kind in ("gpio", "i2c-dev", "spidev", "tty")]
    machine.run("udevadm", "trigger", *subsystems)

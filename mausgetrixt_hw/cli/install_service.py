"""`mausgetrixt install-service`."""

import argparse
import os
import platform
import sys
from pathlib import Path

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli import options
from mausgetrixt_hw.paths import SERVICE_CONFIG, SERVICE_DATA
from mausgetrixt_hw.settings import REAL_BOARDS
from mausgetrixt_hw.upkeep.service.install import Machine, Wishes, install, uninstall
from mausgetrixt_hw.upkeep.service.system_files import UNIT, has_amplifier, has_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board", choices=REAL_BOARDS, help="the electronics (default: expander; for --kit ring, ring)"
    )
    options.add_kit(parser)
    options.add_language(parser)
    parser.add_argument(
        "--speaker",
        choices=("max98357a", "other"),
        help="the I2S amplifier, or any other sound card (default: as last time, at first the amplifier)",
    )
    parser.add_argument(
        "--web",
        action=argparse.BooleanOptionalAction,
        help="serve the page to the home network (default: as last time, at first not)",
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    parser.add_argument("--root", type=Path, metavar="DIR", help="write into this folder, and run no command")
    parser.add_argument("--uninstall", action="store_true", help="remove it; settings and games stay")


def run(args: argparse.Namespace) -> int:
    machine = Machine((args.root or Path("/")).absolute(), live=args.root is None, dry_run=args.dry_run)
    if machine.live and not machine.dry_run:
        _check_rights()
    umask = os.umask(0o022)  # the service has to read what is written here
    try:
        closing_words = _uninstall(machine) if args.uninstall else _install(machine, args)
    finally:
        os.umask(umask)
    print("\nNothing was changed." if args.dry_run else f"\n{closing_words}")
    return 0


def _check_rights() -> None:
    if sys.platform != "linux" or not Path("/run/systemd/system").is_dir():
        raise UserError("the service needs Linux with systemd. --dry-run shows what it would do there.")
    if os.geteuid() != 0:
        raise UserError("installing the service needs root: put sudo before the command, or try --dry-run.")


def _install(machine: Machine, args: argparse.Namespace) -> str:
    user, home = _sudo_user()
    installed = machine.read(UNIT)
    had_page = installed is not None and has_page(installed)
    had_amplifier = installed is None or has_amplifier(installed)
    web = had_page if args.web is None else args.web
    amplifier = had_amplifier if args.speaker is None else args.speaker == "max98357a"
    wishes = Wishes(_program(machine), web, amplifier, args.board, args.kit, args.language, user, home)
    needs_reboot = install(machine, wishes)
    host = platform.node().partition(".")[0]
    return "\n".join(
        [
            f"Installed. The settings are in {SERVICE_CONFIG}, calibration and games in {SERVICE_DATA}.",
            f"The page is on, under the name {host}.local." if web else "The page is off; --web adds it.",
            "Run `sudo reboot`, and listen." if needs_reboot else "The companion starts at every power-on.",
        ]
    )


def _uninstall(machine: Machine) -> str:
    uninstall(machine)
    return f"The service is gone. {SERVICE_CONFIG.parent} and {SERVICE_DATA} stay until you delete them."


def _program(machine: Machine) -> list[str]:
    """This very installation, by the path that it has on the machine."""
    program, arguments = Path(sys.executable).with_name("mausgetrixt"), []
    if not program.exists():
        program, arguments = Path(sys.executable), ["-m", "mausgetrixt_hw"]
    program = program.parent.resolve() / program.name  # past /opt/mausgetrixt, which an update points anew
    if program.is_relative_to(machine.root.resolve()):
        program = "/" / program.relative_to(machine.root.resolve())
    return [program.as_posix(), *arguments]


def _sudo_user() -> tuple[str | None, Path | None]:
    user = os.environ.get("SUDO_USER", "root")
    if user == "root":
        return None, None
    try:
        return user, Path(f"~{user}").expanduser()
    except RuntimeError:
        return user, None

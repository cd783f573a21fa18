"""`mausgetrixt backup`. It takes no lock, so the service can go on running."""

import argparse
import os
import time
from pathlib import Path

from mausgetrixt_hw import config
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli.options import add_config
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.upkeep.backup import archive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, default=Path(), metavar="FILE", help="or a folder (default: this one)"
    )
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    reading = config.read_file(args.config)  # one with mistakes is worth keeping too
    if args.config and not os.path.lexists(args.config):
        raise config.BrokenConfig(reading)
    folder = data_dir(reading.settings)
    try:
        target = _target(args.file)
        contents = archive.contents(reading)
        if not contents:
            raise UserError(f"there is nothing to back up: no {reading.path}, and nothing in {folder}")
        packed = archive.pack(target, contents)
    except OSError as error:
        raise UserError(f"no backup was written: {error.filename or args.file}: {error.strerror}") from error
    print(f"Packed {packed} {'file' if packed == 1 else 'files'} into {target}")
    for place in (reading.settings.own_clips, reading.settings.trap_board):
        if place and not os.path.exists(place):  # noqa: PTH110 (Path's would raise without the right to look)
            print(f"The configuration names {place}, which was not found and is not in the backup.")
    return 0


def _target(place: Path) -> Path:
    target = place / time.strftime("mausgetrixt-%Y-%m-%d-%H%M%S.zip") if place.is_dir() else place
    if target.exists():
        raise UserError(f"{target} exists already. Name another file.")
    if not target.parent.is_dir():
        raise UserError(f"there is no folder {target.parent}")
    return target

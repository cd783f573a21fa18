"""`mausgetrixt config init` and `mausgetrixt config check`."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from mausgetrixt_hw import config
from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli import options
from mausgetrixt_hw.config.choices import Choices
from mausgetrixt_hw.config.reading import amplifier_clashes
from mausgetrixt_hw.config.writing import resolved, starter
from mausgetrixt_hw.paths import config_path, data_dir
from mausgetrixt_hw.protocol import Start, working_games
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.upkeep.calibration.store import calibration_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    init = actions.add_parser("init", help="write a commented configuration")
    init.add_argument(
        "--board", choices=[str(kind) for kind in BoardKind], default="sim", help="the electronics"
    )
    options.add_kit(init)
    options.add_language(init)
    check = actions.add_parser(
        "check", help="print what a configuration resolves to, or what is wrong with it"
    )
    for action, act in ((init, _init), (check, _check)):
        action.add_argument(
            "file", nargs="?", type=Path, metavar="FILE", help="default: the one that play reads"
        )
        action.add_argument("--config", type=Path, metavar="FILE", help="the same, as other commands take it")
        action.set_defaults(act=act)


def run(args: argparse.Namespace) -> int:
    if args.file and args.config and args.file != args.config:
        raise UserError(f"name one file, not both {args.file} and {args.config}.")
    args.file = args.file or args.config
    args.act(args)
    return 0


def _init(args: argparse.Namespace) -> None:
    path = args.file or config_path()
    if os.path.lexists(path):
        raise UserError(f"{path} exists already. Edit it, or name another file.")
    text = starter(args.board, args.kit, args.language)
    with files.explained(path):
        files.save_atomically(path, text.encode())
    print(f"Wrote {path}")


def _check(args: argparse.Namespace) -> None:
    reading = config.checked(config.read_file(args.file))
    for game in working_games():
        if game.reads_files:
            game.header(Start(reading.settings))  # raises if one of its files has a mistake
    choices = Choices(reading)
    print(resolved(reading, choices), end="\n\n")
    print(f"# Configuration: {reading.path}{'' if os.path.lexists(reading.path) else ' (there is none)'}")
    print(f"# Data folder: {data_dir(reading.settings)}")
    for note in _notes(reading.settings, choices):
        print(f"# Note: {note}")


def _notes(settings: Settings, choices: Choices) -> Iterator[str]:
    if choices.damaged:
        yield f"{choices.path} is damaged or from a newer companion, and is ignored."
    if choices.values:
        yield f"to undo a choice from the spoken menu, change its key, or delete {choices.path}."
    if os.path.lexists(calibration_path(settings)):
        yield f"the calibration in {calibration_path(settings)} wins over the tables of sensors."
    if settings.own_clips and not os.path.lexists(settings.own_clips):
        yield f"{settings.own_clips} does not exist."
    for clash in amplifier_clashes(settings):
        yield f"{clash}."

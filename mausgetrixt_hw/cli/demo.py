"""`mausgetrixt demo`."""

import argparse
import logging
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

from mausgetrixt_hw.announce.console import Console
from mausgetrixt_hw.announce.voice import open_voice
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.cues import Output
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.cli.options import GAME_FLAGS, add_kit, add_language, add_table_arguments, with_flags
from mausgetrixt_hw.cli.replay import winner_line
from mausgetrixt_hw.protocol import game_named
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.commands import commands_of
from mausgetrixt_hw.sim.players.habits import HABITS
from mausgetrixt_hw.sim.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same game every time")
    parser.add_argument("--fast", action="store_true", help="on a virtual clock, without sound")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the recording to this file")
    parser.add_argument(
        "--habits", choices=HABITS, metavar="NAME", help=f"play as children do: {', '.join(HABITS)}"
    )
    add_kit(parser)
    add_language(parser)
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """It reads no configuration, so a seed gives the same game everywhere."""
    logging.basicConfig(format="mausgetrixt: %(message)s")
    settings, rng = with_flags(Settings(), args), Random(args.seed)
    game_named(settings.game).check_kit(settings.kit)
    _check_flags(settings.game, args)
    with ExitStack() as stack:
        console = stack.enter_context(closing(Console(settings)))
        voice = None if args.fast else stack.enter_context(closing(open_voice(settings)))
        outputs: list[Output] = [console, voice] if voice else [console]
        archive, clock = _archive(args.record), None if args.fast else Clock()
        table = Table(settings, rng.getrandbits(64), outputs=outputs, archive=archive, clock=clock, show=True)
        stack.enter_context(table)
        table.talking = lambda: voice is not None and voice.busy
        commands_of(settings.game).demo(table, rng, partial(_show, console), args.habits)
        winner, session = table.winner, table.companion.session
    print(winner_line(winner, settings.language))
    return 2 if session and session.recorder and session.recorder.failed else 0


def _check_flags(game: str, args: argparse.Namespace) -> None:
    """A demo plays one game, so a flag for another would do nothing."""
    for flag, choice in GAME_FLAGS.items():
        if getattr(args, flag) and choice not in game_named(game).choices:
            others = " or ".join(name for name in GAMES if choice in game_named(name).choices)
            raise UserError(f"--{flag} is not for {game}. It goes with --game {others}.")


def _archive(path: Path | None) -> Archive | None:
    if path is None:
        return None
    try:
        path.write_bytes(b"")
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    return Archive(Shelf(path.parent), only=path)


def _show(console: Console, line: str) -> None:
    console.flush()
    print(f"    {line}", flush=True)

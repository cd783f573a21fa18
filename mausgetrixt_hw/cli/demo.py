"""`mausgetrixt demo`."""

import argparse
import logging
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random

from mausgetrixt_hw.announce.console import Console
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli.drawing import Drawing
from mausgetrixt_hw.cli.options import add_kit, add_language, add_table_arguments, with_flags
from mausgetrixt_hw.cli.replay import winner_line
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.match import MESSY, Match
from mausgetrixt_hw.sim.players.children import Children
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
    if args.habits and settings.game != "mausgetrixt":
        raise UserError("--habits is only for Mausgetrixt")
    with ExitStack() as stack:
        console = stack.enter_context(closing(Console(settings)))
        archive, clock = _archive(args.record), None if args.fast else Clock()
        table = Table(settings, rng.getrandbits(64), outputs=[console], archive=archive, clock=clock)
        stack.enter_context(table)
        if not args.fast:
            _add_voice(table, stack)
        _play(table, rng, console, args.habits)
        winner, session = table.winner, table.companion.session
    print(winner_line(winner))
    return 2 if session and session.recorder and session.recorder.failed else 0


def _archive(path: Path | None) -> Archive | None:
    if path is None:
        return None
    try:
        path.write_bytes(b"")
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    return Archive(Shelf(path.parent), only=path)


def _add_voice(table: Table, stack: ExitStack) -> None:
    from mausgetrixt_hw.announce.voice import open_voice

    voice = stack.enter_context(closing(open_voice(table.host.settings)))
    table.companion.outlet.outputs.append(voice)
    table.talking = lambda: voice.busy


def _play(table: Table, rng: Random, console: Console, habits: str | None) -> None:
    if table.host.settings.game == "mouse-trap":
        from mausgetrixt_hw.sim.players.trap_match import play_trap

        play_trap(table, rng)
        return
    pen = Drawing(table.host.settings.language)

    def show(line: str) -> None:
        console.flush()
        print(f"    {line}", flush=True)

    seed, mess = rng.getrandbits(64), replace(MESSY, faults=0, blunders=0)
    players = Children(table, seed, HABITS[habits]) if habits else Match(table, seed, mess)
    players.on_pull = lambda hole, piece: show(pen.pulled(hole, piece))
    players.play()

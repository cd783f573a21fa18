"""`mausgetrixt play`."""

import argparse
import logging
from contextlib import closing, suppress
from functools import partial

from mausgetrixt_hw.announce.voice import open_voice
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box.calls import Trouble
from mausgetrixt_hw.cli.options import add_box_arguments, add_table_arguments, settings_from
from mausgetrixt_hw.cli.play_box import StartAgain, play_in_box, say_trouble, wait_for
from mausgetrixt_hw.config import BrokenConfig, without_faulty_lines
from mausgetrixt_hw.hardware.lock import TO_SIMULATE, AlreadyRunning, only_instance
from mausgetrixt_hw.protocol import game_named
from mausgetrixt_hw.settings import REAL_BOARDS_QUOTED, BoardKind, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_box_arguments(parser)
    add_table_arguments(parser)
    parser.add_argument("--seed", type=int, help="the same simulated game every time")
    parser.add_argument("--web", action="store_true", help="serve the page")
    parser.add_argument("--web-port", type=_port, metavar="N", help="the page's port (default: 8421; 0: any)")
    parser.add_argument("--web-lan", action="store_true", help="let paired phones reach the page")
    parser.add_argument(
        "--service", action="store_true", help="in the box: speak errors, shut down when left alone"
    )


def run(args: argparse.Namespace) -> int:
    args.web = args.web or args.web_lan or args.web_port is not None
    logging.basicConfig(format="mausgetrixt: %(message)s")
    while True:
        with suppress(StartAgain):
            return _start(args)


def _start(args: argparse.Namespace) -> int:
    settings = Settings()
    try:
        settings = _settings_of_a_service(args) if args.service else settings_from(args)
        return _play(settings, args)
    except UserError as error:
        if args.service and not isinstance(error, AlreadyRunning):  # nobody reads the log of a box
            say_trouble(
                error.settings if isinstance(error, BrokenConfig) else settings, Trouble.CONFIGURATION
            )
        raise


def _settings_of_a_service(args: argparse.Namespace) -> Settings:
    try:
        return settings_from(args)
    except BrokenConfig as error:
        salvaged = error.settings.config_file and without_faulty_lines(error.settings.config_file)
        if not salvaged or (settings := settings_from(args, salvaged)).board is BoardKind.SIM:
            if not args.web:
                raise
            with closing(open_voice(error.settings)) as voice:
                return wait_for(partial(settings_from, args), error.settings, voice, args)
        logging.getLogger(__name__).error("%s", error)
        say_trouble(settings, Trouble.CONFIGURATION)
        return settings


def _play(settings: Settings, args: argparse.Namespace) -> int:
    if not args.service:  # which says so aloud, and plays Mausgetrixt
        game_named(settings.game).check_kit(settings.kit)
    if settings.board is not BoardKind.SIM:
        return play_in_box(settings, args)
    if args.service:
        raise UserError(f"--service needs a real board: set kind = {REAL_BOARDS_QUOTED} under [board]")
    with only_instance(settings, TO_SIMULATE):
        return _play_on_sim(settings, args)


def _play_on_sim(settings: Settings, args: argparse.Namespace) -> int:
    if args.web:
        from mausgetrixt_hw.cli import play_web  # the page loads only when it is asked for

        return play_web.play_on_sim(settings, args)
    from mausgetrixt_hw.sim.commands import play_in_terminal  # and so does the simulator

    return play_in_terminal(settings, args.seed)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)

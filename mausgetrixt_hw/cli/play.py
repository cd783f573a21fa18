"""`mausgetrixt play`."""

import argparse
import logging
import signal
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from mausgetrixt_hw.announce.voice import Voice, open_voice
from mausgetrixt_hw.base.board import Board
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import Trouble
from mausgetrixt_hw.box.main_loop import Box, keep_trying
from mausgetrixt_hw.cli.options import add_box_arguments, add_table_arguments, settings_from
from mausgetrixt_hw.config import BrokenConfig, read_file, without_faulty_lines
from mausgetrixt_hw.hardware.boards import open_board
from mausgetrixt_hw.hardware.lock import TO_SIMULATE, AlreadyRunning, only_instance
from mausgetrixt_hw.protocol import game_named
from mausgetrixt_hw.settings import REAL_BOARDS_QUOTED, BoardKind, Settings
from mausgetrixt_hw.upkeep.backup import archive
from mausgetrixt_hw.upkeep.backup.restoring import Restoration

log = logging.getLogger(__name__)

LAST_WORDS_S = 10

T = TypeVar("T")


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
        with suppress(_StartAgain):
            return _start(args)


def _start(args: argparse.Namespace) -> int:
    settings = Settings()
    try:
        settings = _settings_of_a_service(args) if args.service else settings_from(args)
        return _play(settings, args)
    except UserError as error:
        if args.service and not isinstance(error, AlreadyRunning):  # nobody reads the log of a box
            known = error.settings if isinstance(error, BrokenConfig) else settings
            _say_trouble(known, Trouble.CONFIGURATION)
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
                return _wait_for(partial(settings_from, args), error.settings, voice, args)
        log.error("%s", error)
        _say_trouble(settings, Trouble.CONFIGURATION)
        return settings


def _play(settings: Settings, args: argparse.Namespace) -> int:
    if not args.service:  # which says so aloud, and plays the first game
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


class _StartAgain(Exception):
    """The box has stopped for a backup to be restored, and has to read its settings anew."""


def play_in_box(
    settings: Settings, args: argparse.Namespace, opener: Callable[[Settings], Board] = open_board
) -> int:
    with ExitStack() as stack:
        stack.enter_context(only_instance(settings))
        voice = stack.enter_context(closing(open_voice(settings)))
        board = (
            _wait_for(partial(opener, settings), settings, voice, args) if args.service else opener(settings)
        )
        stack.callback(board.close)
        box = Box(settings, board, voice, args.service)
        stack.callback(box.close)
        if args.web:
            _add_page(box, args, stack)
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, box.stop))
        box.run(Clock())
    if box.to_restore:
        _restore(box.to_restore, settings)
        raise _StartAgain
    return 0


def _wait_for(attempt: Callable[[], T], settings: Settings, voice: Voice, args: argparse.Namespace) -> T:
    """Until it works, the box says what is wrong, and so does its page."""
    if not args.web:
        return keep_trying(attempt, settings, voice, Clock())
    from mausgetrixt_hw.cli import play_web  # the page loads only when it is asked for

    with play_web.showing_trouble(settings, args) as show:
        return keep_trying(attempt, settings, voice, Clock(), show)


def _restore(upload: Path, settings: Settings) -> None:
    try:
        with archive.opened(upload) as backup:
            restoration = Restoration(backup, read_file(settings.config_file, optional=True))
            restoration.apply(restoration.changes())
    except (UserError, OSError) as error:
        log.error("the backup was not restored: %s", error)
        _say_trouble(settings, Trouble.DISK)
    upload.unlink(missing_ok=True)


def _add_page(box: Box, args: argparse.Namespace, stack: ExitStack) -> None:
    from mausgetrixt_hw.cli import play_web  # the page loads only when it is asked for

    try:
        stack.enter_context(play_web.attach_to_box(box, args))
    except UserError as error:
        if not args.service:
            raise
        log.error("%s", error)  # the children can play without it


def _say_trouble(settings: Settings, trouble: Trouble) -> None:
    with closing(open_voice(settings)) as voice:
        voice.announce(calls.TROUBLE(what=trouble))
        voice.wait(LAST_WORDS_S)

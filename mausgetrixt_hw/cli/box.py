"""`play` on a real board: the scan loop, and the chores of a box that has no screen."""

import argparse
import logging
import signal
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from typing import Any

from mausgetrixt_hw.announce.console import Console
from mausgetrixt_hw.announce.printer import Printer
from mausgetrixt_hw.announce.voice import Voice, open_voice
from mausgetrixt_hw.base.board import SCAN_MS, Board
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import Item, Offer, Reply, Trouble
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.menu import Asking
from mausgetrixt_hw.box.sensor_care import SensorCare, stored_sensors
from mausgetrixt_hw.calibration.store import calibration_path
from mausgetrixt_hw.config import save_choices
from mausgetrixt_hw.hardware.boards import open_board
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.paths import recordings_dir
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.service import power
from mausgetrixt_hw.service.watchdog import Watchdog
from mausgetrixt_hw.settings import Settings

log = logging.getLogger(__name__)

RESTING_SCAN_MS = 50  # between games; a tap of 70 ms is still seen, and brings back the full rate
RESTS_AFTER_MS = 5000
CHORES_MS = 500
RETRY_MS = 3000
LAST_WORDS_S = 10


class Box:
    """As a `service` it may switch the Pi off. Otherwise it runs until Ctrl-C."""

    def __init__(self, settings: Settings, board: Board, voice: Voice, service: bool = False) -> None:
        self._printer = Printer()
        console = Console(settings, self._printer.write)
        archive = Archive(Shelf(recordings_dir(settings), settings.recordings_mb), background=True)
        self.host = Host(settings, board, stored_sensors(settings), [voice, console], archive)
        self.host.on_settings += [
            _remember,
            lambda new, _: voice.apply(new),
            lambda new, _: console.apply(new),
        ]
        self.running = True
        self._companion, self._voice, self._service = self.host.companion, voice, service
        self._watchdog, self._supply = Watchdog(), power.Supply()
        self._leaving = False
        self._busy = True
        SensorCare(self.host)
        if service:
            self.host.commands[Item.SHUT_DOWN] = self._say_goodbye

    def run(self, clock: Clock) -> None:
        companion, chores_at = self._companion, 0
        companion.tick(t := clock.now())
        companion.say(calls.READY())
        if companion.sensors and self._is_newly_built():
            self.host.ask(Offer.CALIBRATE, self.host.commands[Item.CALIBRATE], self.host.open, likelier=False)
        else:
            self.host.open()
        companion.tick(t)
        self._watchdog.ready()
        while self.running:
            resting = not self._busy and t - companion.touched_at > RESTS_AFTER_MS
            clock.sleep_until(t := t + (RESTING_SCAN_MS if resting else SCAN_MS))
            t = max(t, clock.now() - SCAN_MS)  # after a stall, carry on instead of racing to catch up
            companion.tick(t)
            while companion.outlet.waiting and clock.now() < t + SCAN_MS - 1:
                clock.sleep_until(clock.now() + 1)  # the disk is usually done long before the next scan
                companion.outlet.flush(t)
            if t >= chores_at:
                chores_at = t + CHORES_MS
                self._chores(t)

    def stop(self, *_: object) -> None:
        self.running = False

    def close(self) -> None:
        self._companion.close()
        self._printer.close()

    def _is_newly_built(self) -> bool:
        """Switches may work as wired, so their calibration is offered only until a game is played."""
        settings, archive = self.host.settings, self.host.archive
        played = archive is not None and bool(archive.shelf.games())
        return self._service and not (played or settings.wiring or calibration_path(settings).exists())

    def _chores(self, t: int) -> None:
        self._busy = self.host.in_mid_game or not isinstance(self._companion.mode, Asking | None)
        self._watchdog.pat(t)
        if self._supply.needs_warning(t):
            self._companion.say(calls.TROUBLE(what=Trouble.POWER))
        if self._leaving and not self._voice.busy:
            self._leaving, self._companion.touched_at = False, t
            if not power.power_off():
                log.error("the system refused to power off")
        elif (
            self._service
            and not self._leaving
            and _left_alone(self.host.settings, t - self._companion.touched_at)
        ):
            self._say_goodbye()

    def _say_goodbye(self) -> None:
        self._leaving = True
        self._companion.say(calls.REPLY(what=Reply.GOODBYE))


def _remember(settings: Settings, changes: Mapping[str, Any]) -> None:
    if changes and not save_choices(settings, changes):
        log.warning("the choice could not be saved, and lasts until the box is switched off")


def _left_alone(settings: Settings, idle_ms: int) -> bool:
    return 0 < settings.idle_shutdown_minutes * 60_000 <= idle_ms and not power.terminal_is_open()


def play_in_box(
    settings: Settings, args: argparse.Namespace, opener: Callable[[Settings], Board] = open_board
) -> int:
    with ExitStack() as stack:
        stack.enter_context(only_instance(settings))
        voice = stack.enter_context(closing(open_voice(settings)))
        board = wait_for_board(settings, voice, opener, Clock()) if args.service else opener(settings)
        stack.callback(board.close)
        box = Box(settings, board, voice, args.service)
        stack.callback(box.close)
        if args.web:
            _add_page(box.host, args, stack)
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, box.stop))
        box.run(Clock())
    return 0


def _add_page(host: Host, args: argparse.Namespace, stack: ExitStack) -> None:
    from mausgetrixt_hw.cli import play_web

    try:
        stack.enter_context(play_web.attach(host, args))
    except UserError as error:
        if not args.service:
            raise
        log.error("%s", error)  # the children can play without it


def wait_for_board(
    settings: Settings, voice: Voice, opener: Callable[[Settings], Board], clock: Clock
) -> Board:
    """Says what is wrong, once, and keeps trying: the plug may only be loose."""
    watchdog, told, waiting_since = Watchdog(), None, clock.now()
    while True:
        try:
            return opener(settings)
        except UserError as error:
            if str(error) != told:
                log.error("%s", told := str(error))
                watchdog.ready(told)
                voice.announce(calls.TROUBLE(what=Trouble.FIRMWARE if "firmware" in told else Trouble.BOARD))
        watchdog.pat(clock.now())
        if _left_alone(settings, clock.now() - waiting_since):
            waiting_since = clock.now()
            power.power_off()
        clock.sleep_until(clock.now() + RETRY_MS)


def say_trouble(settings: Settings, trouble: Trouble) -> None:
    with closing(open_voice(settings)) as voice:
        voice.announce(calls.TROUBLE(what=trouble))
        voice.wait(LAST_WORDS_S)

"""The main loop on a real board, and the chores of a box that has no screen."""

import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from mausgetrixt_hw.announce.console import Console, Printer
from mausgetrixt_hw.announce.voice import Voice
from mausgetrixt_hw.base.board import SCAN_MS, Board
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.disk import BackgroundDisk, Disk
from mausgetrixt_hw.base.errors import FirmwareError, UserError
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import Item, Reply, Trouble
from mausgetrixt_hw.box.first_evening import FirstEvening
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.kept_choices import KeptChoices
from mausgetrixt_hw.box.menu import Asking
from mausgetrixt_hw.box.sensor_care import SensorCare, stored_sensors
from mausgetrixt_hw.box.showtime import Showtime
from mausgetrixt_hw.config import BrokenConfig
from mausgetrixt_hw.paths import data_dir, recordings_dir
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.upkeep.calibration.store import calibration_path
from mausgetrixt_hw.upkeep.service import power
from mausgetrixt_hw.upkeep.service.watchdog import Watchdog

log = logging.getLogger(__name__)

T = TypeVar("T")

_TROUBLES = {FirmwareError: Trouble.FIRMWARE, BrokenConfig: Trouble.CONFIGURATION}
RESTING_SCAN_MS = 50  # between games; a tap of 70 ms is still seen, and brings back the full rate
RESTS_AFTER_MS = 5000
CHORES_MS = 500
RETRY_MS = 3000
BLIND_MS = 10_000  # by then, freeing the bus or finding the Pico again has failed
GOODBYE_MS = 10_000  # a sound card that hangs does not keep the box on


class Box:
    """Scans the board in real time until it is stopped. As a `service` it may switch the Pi off."""

    def __init__(
        self, settings: Settings, board: Board, voice: Voice, service: bool = False, disk: Disk | None = None
    ) -> None:
        self._printer = Printer()
        console = Console(settings, self._printer.write)
        archive = Archive(Shelf(recordings_dir(settings), settings.recordings_mb), disk or BackgroundDisk())
        self.host = Host(settings, board, stored_sensors(settings), [voice, console], archive)
        KeptChoices(self.host)
        self._has_played = bool(archive.shelf.games())
        self.running = True
        self.to_restore: Path | None = None
        self._companion, self._voice, self._service = self.host.companion, voice, service
        self._watchdog, self._supply = Watchdog(), power.Supply()
        self._leaves_by: int | None = None
        self._busy = True
        self._blind_by: int | None = BLIND_MS
        self.sensor_care = SensorCare(self.host)
        self.showtime = Showtime(self.host, data_dir(settings))
        self._first_evening = FirstEvening(self.host, self.showtime)
        if service:
            self.host.commands[Item.SHUT_DOWN] = self._say_goodbye

    def run(self, clock: Clock) -> None:
        companion, chores_at = self._companion, 0
        companion.tick(t := clock.now())
        companion.say(calls.READY())
        companion.guarded(self._open)
        self.host.disk.wait(SCAN_MS / 1000)  # as a rule there is little to read, so no scan passes unused
        companion.guarded(self.host.disk.hand_over, t)
        companion.tick(t)
        self._watchdog.ready()
        while self.running:
            resting = not self._busy and t - max(companion.touched_at, companion.stirred_at) > RESTS_AFTER_MS
            clock.sleep_until(t := t + (RESTING_SCAN_MS if resting else SCAN_MS))
            t = max(t, clock.now() - SCAN_MS)  # after a stall, carry on instead of racing to catch up
            companion.tick(t)
            if t >= chores_at:
                chores_at = t + CHORES_MS
                self._watchdog.pat(t)
                companion.guarded(self._chores)

    def stop(self, *_: object) -> None:
        self.running = False

    def stop_to_restore(self, backup: Path) -> None:
        """From any thread. Whoever runs the box restores it, and starts a new one."""
        self.to_restore, self.running = backup, False

    def close(self) -> None:
        self._companion.close()
        self.host.disk.close()
        self._printer.close()

    def _open(self) -> None:
        self.showtime.speak_names()
        begin = partial(self._first_evening.open, self._has_played)
        if self._companion.sensors and not self._has_played and self._is_newly_built():
            self.host.offer_calibration(begin, likelier=False)
        else:
            begin()

    def _is_newly_built(self) -> bool:
        """Switches may work as wired, so their calibration is offered only until a game is played."""
        settings = self.host.settings
        return self._service and not settings.wiring and not os.path.lexists(calibration_path(settings))

    def _chores(self) -> None:
        t, touched_at = self._companion.t, self._companion.touched_at
        if self._supply.needs_warning(t):
            self._companion.say(calls.TROUBLE(what=Trouble.POWER))
        self._watch_for_blindness(t)
        if self._leaves_by is None:
            if self._service and _left_alone(self.host.settings, t - touched_at):
                self._say_goodbye()
        elif t >= self._leaves_by or not self._voice.busy:
            self._leaves_by, self._companion.touched_at = None, t
            if not power.power_off():
                log.error("the system refused to power off")
        self._busy = self.host.in_mid_game or not isinstance(self._companion.mode, Asking | None)

    def _watch_for_blindness(self, t: int) -> None:
        session, inputs = self._companion.session, self._companion.inputs
        is_answered = any(value is not None for value in inputs.values())
        if is_answered or not (session and session.game.needs_sensors):
            self._blind_by = t + BLIND_MS
        elif self._blind_by is not None and t >= self._blind_by:
            self._blind_by = None
            self._companion.say(calls.TROUBLE(what=Trouble.BLIND))

    def _say_goodbye(self) -> None:
        self._leaves_by = self._companion.t + GOODBYE_MS
        self._companion.say(calls.REPLY(what=Reply.GOODBYE))


def _left_alone(settings: Settings, idle_ms: int) -> bool:
    return 0 < settings.idle_shutdown_minutes * 60_000 <= idle_ms and not power.terminal_is_open()


def keep_trying(
    attempt: Callable[[], T],
    settings: Settings,
    voice: Voice,
    clock: Clock,
    show: Callable[[Exception], object] = lambda error: None,
) -> T:
    """Says what is wrong, once, and waits: a plug may only be loose, or somebody is mending the settings."""
    watchdog, told, waiting_since = Watchdog(), None, clock.now()
    while True:
        try:
            return attempt()
        except UserError as error:
            if str(error) != told:
                log.error("%s", told := str(error))
                watchdog.ready(told)
                show(error)
                voice.announce(calls.TROUBLE(what=_TROUBLES.get(type(error), Trouble.BOARD)))
        watchdog.pat(clock.now())
        if _left_alone(settings, clock.now() - waiting_since):
            waiting_since = clock.now()
            power.power_off()
        clock.sleep_until(clock.now() + RETRY_MS)

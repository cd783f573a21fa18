"""Looks after a host's sensors: calibrating from the menu, following drift, and leaving dead holes out."""

import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box.calls import OFFER, TROUBLE, Item, Trouble
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.sensing.kits import Kit, Levels, Readings, Sensor
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.upkeep.calibration.calls import finding_cue
from mausgetrixt_hw.upkeep.calibration.drift import Upkeep
from mausgetrixt_hw.upkeep.calibration.findings import Fault, Finding, Fix
from mausgetrixt_hw.upkeep.calibration.guiding.guide import Stage
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.upkeep.calibration.guiding.watch import Lookout
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration
from mausgetrixt_hw.upkeep.calibration.store import load_sensors, save_calibration

log = logging.getLogger(__name__)

MOST_NAMED = 3


class _Without(NamedTuple):
    """A `SensorMap` in which some holes never read."""

    sensors: SensorMap
    holes: Collection[int]

    @property
    def kit(self) -> Kit:
        return self.sensors.kit

    @property
    def levels(self) -> Mapping[int, Levels]:
        return self.sensors.levels

    def read(self, inputs: Inputs) -> Readings:
        dead = dict.fromkeys(self.holes)
        return {sensor: {**values, **dead} for sensor, values in self.sensors.read(inputs).items()}


def stored_sensors(
    settings: Settings, load: Callable[[Settings], SensorMap | None] = load_sensors
) -> SensorMap | None:
    """A damaged calibration is reported and counts as none, so that the box offers a new one."""
    try:
        return load(settings)
    except UserError as error:
        log.error("%s", error)
        return None


class SensorCare:
    """Adds calibrating to a host's menu, and listens to its games for sensors that have moved."""

    def __init__(self, host: Host) -> None:
        self._host, self._companion = host, host.companion
        self.sensors = host.companion.sensors  # in force, before drift and dead holes are allowed for
        self._upkeep: Upkeep | None = None
        self._inputs: Inputs | None = None
        self._lookout: Lookout | None = None  # while a move in the garden would start another run
        self._use(self.sensors)
        host.commands[Item.CALIBRATE] = self.calibrate
        host.on_game_start.append(self._game_starts)
        host.on_game_end.append(self._game_ends)
        host.companion.on_tick.append(self._tick)
        host.add_output(self)

    @property
    def calibration(self) -> Calibration | None:
        """The measured one that is in force. The simulator's ideal rings have no margins."""
        return self.sensors if isinstance(self.sensors, Calibration) and self.sensors.margins else None

    def calibrate(self, holes: Collection[int] = ()) -> None:
        """All holes, or some again. That needs a calibration for the others."""
        self._upkeep = self._lookout = None
        self._companion.play(None)  # the garden is taken apart for it
        prepare = partial(Run, self._host.settings, holes, disk=self._host.disk, old=self.calibration)
        self._host.fetch(prepare, lambda run: self._companion.run(run, lambda: self._calibrated(run)))

    def announce(self, cue: Cue) -> None:
        session = self._companion.session
        if session and cue.kind is session.game.hiding_ends and self._upkeep:
            shifted = self._upkeep.set_up_ended(len(self._host.settings.rules.lost))
            self._companion.submit(lambda: self._companion.say(*shifted))

    def _calibrated(self, run: Run) -> None:
        self.sensors = run.saved or self.sensors
        self._use(self.sensors)
        if self._must_try_again(run):
            self._lookout = Lookout(self._host.settings.kit)
            self._companion.say(TROUBLE(what=Trouble.UNCALIBRATED), OFFER(what=Offer.CALIBRATE_AGAIN))
        else:
            self._host.new_game()

    def _must_try_again(self, run: Run) -> bool:
        """Whether the garden cannot be played, and no button can ask for another run."""
        settings = self._host.settings
        if settings.has_buttons or self.calibration or settings.wiring or not self._host.game.needs_sensors:
            return False
        return self.sensors is None or run.guide.stage is Stage.FAILED

    def _use(self, sensors: SensorMap | None) -> None:
        dead = self._host.settings.dead_holes
        self._companion.sensors = _Without(sensors, dead) if sensors and dead else sensors

    def _game_starts(self) -> None:
        self._lookout = None
        if self.sensors:
            self._upkeep = Upkeep(self.sensors, self._companion.inputs)
            self._use(self._upkeep)

    def _tick(self, t: int) -> None:
        inputs = self._companion.inputs
        if self._lookout and not self._companion.session and self._lookout.sees_a_move(t, inputs):
            self.calibrate()
        if self._upkeep and inputs is not self._inputs:
            self._inputs = inputs
            self._upkeep.sense(t, inputs)

    def _game_ends(self) -> None:
        if self._upkeep and (refined := self._upkeep.game_ended(self._companion.t)):
            self.sensors = refined
            self._host.disk.do(partial(self._save, refined))
        self._upkeep = None
        for sensor, hole in sorted(self._companion.flicker.given_up)[:MOST_NAMED]:  # no secret any more
            fix = Fix.CABLE if sensor is Sensor.RING else Fix.SOLDER
            self._companion.say(finding_cue(Finding(hole, sensor, Fault.CHATTERING, fix)))

    def _save(self, calibration: Calibration) -> None:
        with suppress(OSError):  # the old levels are still good, and the recorder has warned of the disk
            save_calibration(self._host.settings, calibration)

"""A calibration at the kitchen table, one movement at a time."""

from dataclasses import replace
from functools import cache

from benchmarks.workshop import HandmadeBox
from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.disk import Disk
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.companion import run_alone
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, State, field_state
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from mausgetrixt_hw.sim.players.parent import Parent, calibrate
from mausgetrixt_hw.upkeep.calibration.guiding.guide import TICK_MS
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run

POSES = {State.OPEN: OPEN, State.BARE: BARE, State.LOADED: LOADED}


class UnhurriedDisk(Disk):
    """As the box's own does while it is busy, it saves only the latest notes of a run."""

    _waiting = None

    def do(self, work, then=lambda result: None, key=None):
        if key is None:
            then(work())
        else:
            self._waiting = work

    def catch_up(self):
        if self._waiting:
            self._waiting()
        self._waiting = None


class Kitchen:
    def __init__(self, kit=Kit.LINEAR, box=None, settings=None, **run):
        self.box = box or HandmadeBox(kit)
        self.settings = replace(self.box.settings, **settings or {})
        self._disk = UnhurriedDisk()
        self.run = Run(self.settings, disk=self._disk, **run)
        self.heard, self.t = [], 0
        self._companion = run_alone(self.box.rig.board, self.run, [self])
        self.wait(0.1)

    @property
    def asked(self):
        step = self.run.view()["step"]
        return step and (step["move"], step["hole"])

    @property
    def last_cue(self):
        return self.heard[-1].kind.name, *self.heard[-1].facts.values()

    @property
    def said(self):
        return [Narrator("en").text(cue) for cue in self.heard]

    def announce(self, cue):
        self.heard.append(cue)

    def wait(self, seconds):
        """In a long wait, the board is scanned only as often as the guide looks."""
        step = TICK_MS if seconds > 25 else 30
        for _ in range(round(seconds * 1000 / step)):
            self.t += step
            self._companion.tick(self.t)
        self._disk.catch_up()

    def press(self, button, held=False, seconds=1):
        self.heard += self.run.press(self.t, Press(Button(button), held))
        self.wait(seconds)

    def start(self):
        """Switches that are soldered the other way round look filled, so it may take a second press."""
        self.wait(1)
        for _ in range(2):
            if not self.asked:
                self.press("done")

    def put(self, hole, pose, seconds=1.5):
        self.box.bed.move(hole, pose)
        self.wait(seconds)

    def fill(self, *holes):
        for hole in holes:
            self.put(hole, LOADED)

    def finish(self, until=None):
        """Simulated hands do the rest, or go on `until` this stage."""
        parent = Parent(self.box.bed, self.box.rig, self.box.rng, (0, 0))
        self.t += calibrate(parent, self.box.rig, _Later(self.run, self.t, until), [self], scan_ms=30)
        self._disk.catch_up()
        return self.run.guide.result


class _Later:
    """A mode on a clock that is already running."""

    def __init__(self, mode, start, until):
        self._mode, self._start, self._until, self.view = mode, start, until, mode.view

    finished = property(lambda self: self._mode.finished or self._mode.guide.stage == self._until)

    def __getattr__(self, name):
        return lambda t, *args: getattr(self._mode, name)(self._start + t, *args)


@cache
def calibration_of(kit):
    return HandmadeBox(kit).calibrate(hurry=True).result


def garden(box, states):
    """Puts the holes in these states, or all in one, and returns the inputs."""
    for hole, state in (states if isinstance(states, dict) else dict.fromkeys(HOLES, states)).items():
        box.bed.move(hole, POSES[state])
    return [box.rig.board.scan(0).inputs for _ in range(3)][-1]


def states_read(sensors, inputs):
    counts = sensors.read(inputs)[Sensor.FIELD]
    return {hole: field_state(counts[hole], sensors.levels.get(hole)) for hole in HOLES}


def named(calibration):
    return [(finding.hole, finding.fault, finding.fix) for finding in calibration.findings]

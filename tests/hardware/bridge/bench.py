"""A bridge on the bench, with a clock and a notebook of presses."""

from random import Random

from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.base.presses import Presses
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, field_state, switch_state
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.bridge_rig import BridgeRig


class Bench:
    def __init__(self, kit=Kit.LINEAR, seed=1, **options):
        self.bed = Bed()
        self.rig = BridgeRig(self.bed, kit, Random(seed), **options)
        self.link = self.rig.board.link
        self.t = 0
        self.presses = []
        self._presses = Presses()
        self.wait(SCAN_MS)

    def wait(self, ms=30, mangle=None):
        """`mangle` gets the bytes of each scan on their way to the host."""
        cable = self.link.cable
        if mangle:
            read = cable.read
            cable.read = lambda: mangle(read())
        for _ in range(ms // SCAN_MS):
            self.t += SCAN_MS
            self.scan = self.rig.board.scan(self.t)
            self.presses += self._presses.feed(self.t, self.scan.down)
        vars(cable).pop("read", None)

    def tap(self, button, mangle=None):
        for down in (True, False):
            self.rig.set_button(button, down)
            self.wait(50, mangle)

    def move(self, hole, pose):
        self.bed.move(hole, pose)
        self.wait()

    def input_of(self, hole):
        return self.scan.inputs[self.rig.leads[self.rig.kit.sensors[0], hole].input]

    def states(self):
        readings, levels = self.rig.sensors.read(self.scan.inputs), self.rig.sensors.levels
        if levels:
            return {hole: field_state(readings[Sensor.FIELD][hole], levels[hole]) for hole in HOLES}
        tufts, pieces = readings.get(Sensor.TUFT, {}), readings.get(Sensor.PIECE, {})
        return {hole: switch_state(tufts.get(hole), pieces.get(hole)) for hole in HOLES}

    @property
    def blind(self):
        return set(self.scan.inputs.values()) == {None}


def lose(data):
    return b""

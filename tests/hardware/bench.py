"""An expander rig on the workbench, with a clock."""

from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.expander_rig import ExpanderRig


class Bench:
    def __init__(self, kit=Kit.DUAL, wiring=None, strip=False):
        self.bed = Bed()
        self.rig = ExpanderRig(self.bed, kit, wiring, strip=strip)
        self.board, self.wire, self.t = self.rig.board, self.rig.wire, 0

    def scan(self, times=1):
        for _ in range(times):
            self.t += SCAN_MS
            scan = self.board.scan(self.t)
        return scan

    def read(self, times=1):
        return self.rig.sensors.read(self.scan(times).inputs)

    def truth(self):
        sensors = self.rig.sensors.kit.sensors
        return {s: {hole: int(self.bed.poses[hole].near(s)) for hole in HOLES} for s in sensors}

    def silent_chips(self, times=1):
        return {int(name[:4], 16) for name, level in self.scan(times).inputs.items() if level is None}

    def false_readings(self):
        readings, truth = self.read(), self.truth()
        return [(s, hole) for s in truth for hole in HOLES if readings[s][hole] not in (None, truth[s][hole])]

"""Simulated boxes as a parent might solder them, each calibrated by simulated hands."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from mausgetrixt_hw import pins
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.sensing.wiring import Lead, Wiring
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.bed import OPEN, Bed
from mausgetrixt_hw.sim.bridge_rig import BridgeRig
from mausgetrixt_hw.sim.chips.faults import SensorFault
from mausgetrixt_hw.sim.chips.magnets import DISCS
from mausgetrixt_hw.sim.expander_rig import ExpanderRig
from mausgetrixt_hw.sim.players.parent import Parent, calibrate
from mausgetrixt_hw.sim.ring_rig import RingRig
from mausgetrixt_hw.upkeep.calibration.guiding.guide import Guide
from mausgetrixt_hw.upkeep.calibration.notes import Notes
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration

GAIN_SCATTER = 0.2


class HandmadeBox:
    """Any sensor on any input, either way round. `build` takes more fields of `Build` or `RingBuild`."""

    def __init__(self, kit: Kit, board: BoardKind = BoardKind.BRIDGE, seed: int = 0, **build: Any) -> None:
        self.rng, self.bed = Random(seed), Bed(OPEN)
        self.rig: BridgeRig | ExpanderRig | RingRig
        if kit is Kit.RING:
            build = {"shuffled": True} | build
            self.rig = RingRig(self.bed, self.rng, **build)
        elif board is BoardKind.EXPANDER:
            self.rig = ExpanderRig(self.bed, kit, _shuffled_wiring(kit, self.rng))
        else:
            build = {"shuffled": True, "mixed_polarity": True, "gain_scatter": GAIN_SCATTER} | build
            self.rig = BridgeRig(self.bed, kit, self.rng, **build)
        self.settings: Settings = replace(self.rig.settings, wiring=None, cage_switch=False)
        self.movements = self.milliseconds = 0  # of the last calibration

    def calibrate(
        self, holes: Sequence[int] = HOLES, old: Calibration | None = None, hurry: bool = False
    ) -> Guide:
        """In a hurry, the hands do not pause and the board is scanned less often."""
        guide = Guide(Notes(self.settings, holes), old)
        parent = (
            Parent(self.bed, self.rig, self.rng, (0, 0)) if hurry else Parent(self.bed, self.rig, self.rng)
        )
        self.milliseconds = calibrate(parent, self.rig, guide, scan_ms=30 if hurry else 10)
        self.movements = parent.movements
        return guide

    def plant(self, fault: SensorFault, sensor: Sensor, hole: int, other: int) -> None:
        if isinstance(self.rig, RingRig):
            raise ValueError("a ring's faults are planted through `rig.wire`")
        if isinstance(self.rig, BridgeRig):
            self.rig.plant(fault, hole, sensor, other)
        elif fault is SensorFault.CHATTERING:
            self.rig.chatter(sensor, hole)
        elif fault is SensorFault.DOUBLED:
            self.rig.double(sensor, hole, other)
            self.rig.double(sensor, other, hole)
        elif fault is SensorFault.MARGINAL:
            raise ValueError("only the bridge's rig has marginal sensors")
        else:  # a dead switch leaves its pin high, and a stuck one holds it low
            active_low = self.rig.wiring.leads[sensor, hole].active_low
            self.rig.stick(sensor, hole, near=(fault is SensorFault.STUCK) == active_low)

    def mend(self, sensor: Sensor, hole: int) -> None:
        if isinstance(self.rig, BridgeRig):
            self.rig.mend(hole, sensor)
        elif isinstance(self.rig, ExpanderRig):
            self.rig.mend(sensor, hole)


def any_ring_garden(seed: int) -> dict[str, Any]:
    """Magnets, sizes and mounting errors that are drawn by lot, as fields of `RingBuild`."""
    rng = Random(f"garden {seed}")
    bore = rng.choice((15, 15, 19, 23))
    return {
        "magnet": rng.choice(sorted(DISCS)),
        "piece_strength": rng.uniform(0.7, 1.25),
        "reversed_share": rng.choice((0, 0, 0.5, 1)),
        "askew": rng.uniform(0, 5),
        "bore_mm": bore,
        "pitch_mm": rng.uniform(bore + 15, 45),
        "height_mm": rng.uniform(4, 10),
        "mounting_mm": rng.uniform(0.3, 1),
        "gain_scatter": rng.uniform(0.05, GAIN_SCATTER),
    }


def _shuffled_wiring(kit: Kit, rng: Random) -> Wiring:
    places = pins.default_inputs(kit)
    names = rng.sample(pins.EXPANDER_INPUTS, len(places))
    return Wiring(
        kit, {place: Lead(name, rng.random() < 0.5) for place, name in zip(places, names, strict=True)}
    )

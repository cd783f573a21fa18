"""The ring board's real driver over emulated hubs and sensors, which feel the simulated bed."""

from functools import cached_property
from random import Random
from typing import Any

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sensing.rings import Scales
from mausgetrixt_hw.settings import THREE_ROWS, BoardKind, Settings
from mausgetrixt_hw.sim.bed import BARE, LOADED, Bed, Pose
from mausgetrixt_hw.sim.chips.faults import CHATTER
from mausgetrixt_hw.sim.chips.ring_bus import RingWire
from mausgetrixt_hw.sim.chips.ring_fields import RingBuild, RingFields
from mausgetrixt_hw.sim.chips.tmag5273 import Tmag5273
from mausgetrixt_hw.sim.rig import PiRig
from mausgetrixt_hw.upkeep.calibration.rings import Ring
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration


class RingRig(PiRig):
    """The ring kit's emulated electronics. `ports` names each hole's ring on the bus.

    `options` are the fields of `RingBuild`. Faults of cables, hubs and sensors are injected through `wire`.
    """

    def __init__(
        self,
        bed: Bed,
        rng: Random,
        *,
        strip: bool = False,
        hertz: int = 400_000,
        plan: pins.BusPlan = pins.STRIPS,
        **options: Any,
    ) -> None:
        build, self._rng = RingBuild(**options), Random(rng.getrandbits(64))
        layout: dict[str, Any] = {"pitch_mm": build.pitch_mm, "positions": build.positions or THREE_ROWS}
        settings = Settings(board=BoardKind.RING, kit=Kit.RING, cage_switch=True, strip=strip, **layout)
        self._has_reversed_tufts = build.reversed_share > 0
        self.wire = RingWire(hertz, plan)
        self.fields = RingFields(bed, build, Random(self._rng.random()))
        ports = self._rng.sample(list(plan.rings), len(HOLES)) if build.shuffled else plan.in_rows_of_seven()
        self.ports = dict(zip(HOLES, ports, strict=True))
        self.chips = {hole: self._fit(plan, port, build.gain_scatter) for hole, port in self.ports.items()}
        self._feel(set(HOLES))
        inputs = ((hole, name) for hole in HOLES for name in pins.ring_inputs(self.ports[hole]))
        super().__init__(bed, settings, self.wire, inputs)
        self._power_pin, self._t = self.pins.pin(pins.PI_RING_POWER), 0

    @cached_property
    def sensors(self) -> Calibration:  # type: ignore[override]
        """As if each tuft had sat perfectly."""
        return Calibration(Kit.RING, rings={hole: self._true_ring(hole) for hole in HOLES})

    def set_unplugged(self, unplugged: bool) -> None:
        self.wire.set_unplugged(unplugged)

    def brown_out(self) -> None:
        self.wire.brown_out()

    def shift(self, hole: int, sideways_mm: float, upward_mm: float = 0.0) -> None:
        """Knock a ring out of place."""
        self._feel(self.fields.shift(hole, sideways_mm, upward_mm))

    def chatter(self, hole: int, share: float = CHATTER) -> None:
        """A broken sensor: this share of its results is nonsense. 0 mends it."""
        self.chips[hole][0].nonsense = share

    def warm(self, kelvin: float) -> None:
        """Another day: each offset drifts, by up to the datasheet's 10 microtesla a kelvin."""
        for chips in self.chips.values():
            for chip in chips:
                chip.offsets = [old + 0.01 * kelvin * self._rng.uniform(-1, 1) for old in chip.offsets]

    def follow(self, t: int) -> None:
        if t > self._t and (t - self._t) // SCAN_MS % 2 == 0:
            self.board.bus.poll(t - SCAN_MS)  # or a leap of the clock would change whose turn it is
        self._t = t
        self.wire.now = max(self.wire.now, 1000 * t)
        self.wire.set_power(bool(self._power_pin.state))
        self._feel(self.fields.follow_bed())

    def _fit(self, plan: pins.BusPlan, port: str, gain_scatter: float) -> list[Tmag5273]:
        seats, version = plan.rings[port], 2 if plan is pins.STRIPS else 1
        a, b = (Tmag5273(seat.address, self._rng, gain_scatter, version) for seat in seats)
        if plan is pins.STRIPS:  # both face the hole, so one is turned round
            b.gains[:2] = -b.gains[0], -b.gains[1]
        for seat, chip in zip(seats, (a, b), strict=True):
            self.wire.hubs[seat.hub].sockets[seat.port].sensors[seat.address] = chip
        return [a, b]

    def _feel(self, holes: set[int]) -> None:
        for hole in holes:
            for chip, field in zip(self.chips[hole], self.fields.at[hole], strict=True):
                chip.field = field

    def _true_ring(self, hole: int) -> Ring:
        gains = [gain for chip in self.chips[hole] for gain in chip.gains]

        def adds(source: int, pose: Pose) -> tuple[int, ...]:
            ideal = self.fields.ideal(hole, source, pose)
            return tuple(round(1000 * gain * field) for gain, field in zip(gains, ideal, strict=True))

        offsets = tuple(round(1000 * offset) for chip in self.chips[hole] for offset in chip.offsets)
        shares = {source: (adds(source, BARE), adds(source, LOADED)) for source in self.fields.near(hole)}
        scales = Scales.learn(*shares.pop(hole))._replace(either_way=self._has_reversed_tufts)
        return Ring(self.ports[hole], offsets, scales, shares)

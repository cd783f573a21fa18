"""The bridge's real host code and real firmware, with emulated sensors under a simulated bed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Button, Inputs, Lamps
from mausgetrixt_hw.hardware.bridge.board import BridgeBoard
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Readings, Sensor
from mausgetrixt_hw.sensing.wiring import Lead, Wiring
from mausgetrixt_hw.settings import THREE_ROWS, BoardKind, Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.chips.faults import SensorFault
from mausgetrixt_hw.sim.chips.hall_sensors import Build, HallSensors
from mausgetrixt_hw.sim.chips.hall_switches import HallSwitches, Place
from mausgetrixt_hw.sim.chips.mcp23017 import Mcp23017
from mausgetrixt_hw.sim.chips.pico import EmulatedPico, Pico, new_circuit
from mausgetrixt_hw.sim.chips.pico_chips import Circuit
from mausgetrixt_hw.sim.rig import Rig

WARM_UP_SCANS = 4  # hello, start, and the expanders' set-up


@dataclass(frozen=True)
class TrueFields:
    """The true leads and levels of a linear kit. It corrects for neither neighbours nor drift."""

    leads: Mapping[Place, Lead]
    levels: Mapping[int, Levels]
    kit: Kit = Kit.LINEAR

    def read(self, inputs: Inputs) -> Readings:
        counts: dict[int, int | None] = dict.fromkeys(HOLES)
        for (_, hole), lead in self.leads.items():
            counts[hole] = inputs.get(lead.input)
        return {Sensor.FIELD: counts}


class BridgeRig(Rig):
    """An emulated Pico with its sensors, under the real firmware and driver.

    `options` are the fields of `Build`, as in `BridgeRig(bed, kit, rng, shuffled=True, magnet="5x2")`.
    `leads` is how the box is really soldered. Multiplexer inputs without a sensor are tied to ground.
    """

    def __init__(
        self, bed: Bed, kit: Kit, rng: Random, pico: Callable[[Circuit], Pico] = EmulatedPico, **options: Any
    ) -> None:
        build, rng = Build(**options), Random(rng.getrandbits(64))  # noise must not use up the caller's dice
        self.kit, self._rng = kit, rng
        settings = Settings(
            board=BoardKind.BRIDGE, kit=kit, pitch_mm=build.pitch_mm, positions=build.positions or THREE_ROWS
        )
        self.leads = _solder(kit, build, rng)
        self.circuit = new_circuit()
        self.sensors = Wiring(kit, self.leads)
        if kit is Kit.LINEAR:
            self.fields = HallSensors(bed, build, rng)
            self.sensors = TrueFields(self.leads, {hole: self.fields.levels(hole) for hole in HOLES})
            self._channels = [pins.MUX_INPUTS.index(lead.input) for lead in self.leads.values()]
        else:
            self.circuit.expanders = {address: Mcp23017(rng) for address in _expanders(kit)}
            self._switches = HallSwitches(bed, self.leads, self.circuit.expanders)
        self.pico = pico(self.circuit)
        inputs = ((hole, lead.input) for (_, hole), lead in self.leads.items())
        super().__init__(bed, settings, BridgeBoard(self.pico.cable, kit), inputs)
        for _ in range(WARM_UP_SCANS):
            self.board.scan(0)

    @property
    def lamps(self) -> Lamps:
        """The strip is given up to its last lit pixel."""
        red, green, blue, mouse = (
            self.circuit.outputs.get(gp, 0) for gp in (*pins.PICO_RGB, pins.PICO_MOUSE_LED)
        )
        strip = [(r / 255, g / 255, b / 255) for r, g, b in self.circuit.pixels]
        while strip and not any(strip[-1]):
            strip.pop()
        return Lamps((red, green, blue), bool(mouse), tuple(strip))

    def set_button(self, button: Button, down: bool) -> None:
        if down:
            self.circuit.grounded.add(pins.PICO_BUTTONS[button])
        else:
            self.circuit.grounded.discard(pins.PICO_BUTTONS[button])

    def set_unplugged(self, unplugged: bool) -> None:
        if unplugged:
            self._reset_expanders()
        self.pico.set_unplugged(unplugged)

    def brown_out(self) -> None:
        self._reset_expanders()
        self.pico.reset()

    def plant(
        self, fault: SensorFault | str, hole: int, sensor: Sensor | None = None, other: int = 0
    ) -> None:
        """By default, `sensor` is the kit's first, and a doubled sensor's `other` is the next hole."""
        sensor, other = sensor or self.kit.sensors[0], other or hole % len(HOLES) + 1
        if self.kit is Kit.LINEAR:
            self.fields.plant(SensorFault(fault), hole, other)
        else:
            self._switches.plant(SensorFault(fault), (sensor, hole), (sensor, other), self._rng)

    def mend(self, hole: int, sensor: Sensor | None = None) -> None:
        if self.kit is Kit.LINEAR:
            self.fields.mend(hole)
        else:
            self._switches.mend((sensor or self.kit.sensors[0], hole))

    def shift(self, hole: int, outward_mm: float, upward_mm: float = 0.0) -> None:
        """Knock a linear sensor out of place. `sensors` keeps the old levels."""
        self.fields.shift(hole, outward_mm, upward_mm)

    def warm(self, counts: float) -> None:
        """Another day: each linear sensor's zero moves by half of `counts` to all of it."""
        self.fields.warm(counts)

    def follow(self, t: int) -> None:
        """Let the sensors feel the bed, and the firmware scan them."""
        if self.kit is Kit.LINEAR:
            inputs = self.circuit.counts
            for channel, counts in zip(self._channels, self.fields.read(t), strict=True):
                inputs[channel] = counts
        else:
            self._switches.follow_bed()
        self.pico.step()

    def _reset_expanders(self) -> None:
        for chip in self.circuit.expanders.values():
            chip.reset()


def _expanders(kit: Kit) -> tuple[int, ...]:
    return pins.EXPANDERS if kit is Kit.DUAL else pins.EXPANDERS[:2]


def _solder(kit: Kit, build: Build, rng: Random) -> dict[Place, Lead]:
    inputs = pins.default_inputs(kit)
    if build.shuffled:
        on_chips = pins.EXPANDER_INPUTS[: len(pins.EXPANDER_PINS) * len(_expanders(kit))]
        picked = rng.sample(pins.MUX_INPUTS if kit is Kit.LINEAR else on_chips, len(inputs))
        inputs = dict(zip(inputs, picked, strict=True))
    mixed = build.mixed_polarity and kit is not Kit.LINEAR
    return {place: Lead(name, not mixed or rng.random() < 0.5) for place, name in inputs.items()}

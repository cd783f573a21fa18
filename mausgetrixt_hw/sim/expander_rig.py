"""The expanders' real drivers over emulated chips, with switches that feel the simulated bed."""

from random import Random

from mausgetrixt_hw.hardware.expander import needed_chips
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.sensing.kits import Kit, Sensor
from mausgetrixt_hw.sensing.wiring import Wiring
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.chips.faults import CHATTER
from mausgetrixt_hw.sim.chips.hall_switches import HallSwitches
from mausgetrixt_hw.sim.chips.i2c import EmulatedWire
from mausgetrixt_hw.sim.rig import PiRig


class ExpanderRig(PiRig):
    """`wiring` is how the box is really soldered. Faults of the bus are injected through `wire`."""

    def __init__(self, bed: Bed, kit: Kit, wiring: Wiring | None = None, *, strip: bool = False) -> None:
        settings = Settings(board=BoardKind.EXPANDER, kit=kit, wiring=wiring, cage_switch=True, strip=strip)
        self.wiring = wiring or default_wiring(kit)
        self.wire = EmulatedWire(needed_chips(settings))
        self.sensors = Wiring(kit, self.wiring.leads)
        self._switches = HallSwitches(bed, self.wiring.leads, self.wire.chips)
        inputs = ((hole, lead.input) for (_, hole), lead in self.wiring.leads.items())
        super().__init__(bed, settings, self.wire, inputs)

    def follow(self, t: int) -> None:
        self._switches.follow_bed()

    def set_unplugged(self, unplugged: bool, address: int | None = None) -> None:
        self.wire.set_unplugged(unplugged, address)

    def brown_out(self, address: int | None = None) -> None:
        self.wire.brown_out(address)

    def stick(self, sensor: Sensor, hole: int, near: bool) -> None:
        """The switch says the same, whatever the magnet does: it is welded, or its lead is cut."""
        self._switches.spoil((sensor, hole), lambda: near)

    def chatter(self, sensor: Sensor, hole: int, share: float = CHATTER) -> None:
        """A loose contact: this share of scans reads wrong."""
        rng, near = Random(f"{sensor} {hole}"), self._switches.near
        self._switches.spoil((sensor, hole), lambda: near((sensor, hole)) != (rng.random() < share))

    def double(self, sensor: Sensor, hole: int, other: int) -> None:
        """The switch also feels the magnet of the `other` hole. Call it both ways for a solder bridge."""
        near = self._switches.near
        self._switches.spoil((sensor, hole), lambda: near((sensor, hole)) or near((sensor, other)))

    def mend(self, sensor: Sensor, hole: int) -> None:
        self._switches.mend((sensor, hole))

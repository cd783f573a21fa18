"""The switches of a simulated bed, wired to emulated expanders."""

from collections.abc import Callable, Mapping
from random import Random

from mausgetrixt_hw.hardware.expander import pin_bit
from mausgetrixt_hw.sensing.kits import Sensor
from mausgetrixt_hw.sensing.wiring import Lead
from mausgetrixt_hw.sim.bed import Bed, Pose
from mausgetrixt_hw.sim.chips.faults import CHATTER, SensorFault
from mausgetrixt_hw.sim.chips.mcp23017 import Mcp23017

Place = tuple[Sensor, int]


class HallSwitches:
    """Pulls the pins of `chips` to ground as the magnets come and go, or as a planted fault has it."""

    def __init__(self, bed: Bed, leads: Mapping[Place, Lead], chips: Mapping[int, Mcp23017]) -> None:
        self._bed, self._leads = bed, leads
        self._pins = {
            place: (chips[int(lead.input[:4], 16)], 1 << pin_bit(lead.input[-2:]))
            for place, lead in leads.items()
        }
        self._faults: dict[Place, Callable[[], bool]] = {}  # asked at each scan: is a magnet felt?
        self._arrivals: dict[Place, tuple[bool, int]] = {}  # of a marginal switch's magnet: here, how often
        self._felt: dict[Place, Pose] = {}
        self._moves = -1

    def follow_bed(self) -> None:
        if self._bed.moves != self._moves:
            self._moves, poses = self._bed.moves, self._bed.poses
            for place in self._leads:
                if poses[place[1]] is not self._felt.get(place):
                    self._felt[place] = poses[place[1]]
                    self._feel(place, self.near(place))
        for place, fault in self._faults.items():
            self._feel(place, fault())

    def near(self, place: Place) -> bool:
        sensor, hole = place
        return self._bed.poses[hole].near(sensor)

    def spoil(self, place: Place, feels_a_magnet: Callable[[], bool]) -> None:
        self.mend(place)
        if place in self._leads:
            self._faults[place] = feels_a_magnet

    def plant(self, fault: SensorFault, place: Place, other: Place, rng: Random) -> None:
        """`other` is the far end of a solder bridge."""
        active_low = self._leads[place].active_low
        match fault:
            case SensorFault.DEAD:
                self.spoil(place, lambda: not active_low)
            case SensorFault.STUCK:
                self.spoil(place, lambda: active_low)
            case SensorFault.CHATTERING:
                self.spoil(place, lambda: self.near(place) != (rng.random() < CHATTER))
            case SensorFault.DOUBLED:
                self.spoil(place, lambda: self._feels_bridged(place, other))
            case SensorFault.MARGINAL:
                self.spoil(place, lambda: self._feels_weakly(place))

    def mend(self, place: Place) -> None:
        self._faults.pop(place, None)
        self._felt, self._moves = {}, -1

    def _feel(self, place: Place, near: bool) -> None:
        chip, mask = self._pins[place]
        if near == self._leads[place].active_low:
            chip.grounded |= mask
        else:
            chip.grounded &= ~mask

    def _feels_bridged(self, place: Place, other: Place) -> bool:
        """Either switch pulls both pins low."""
        low = any(self.near(each) == self._leads[each].active_low for each in (place, other))
        self._feel(other, low == self._leads[other].active_low)
        return low == self._leads[place].active_low

    def _feels_weakly(self, place: Place) -> bool:
        near = self.near(place)
        was_near, arrivals = self._arrivals.get(place, (False, 0))
        arrivals += near and not was_near
        self._arrivals[place] = (near, arrivals)
        return near and arrivals % 2 == 1

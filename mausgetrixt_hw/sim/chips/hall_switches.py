"""The switches of a simulated bed, wired to emulated expanders."""

from collections.abc import Mapping
from random import Random

from mausgetrixt_hw.hardware.bridge.board import EXPANDER_BITS
from mausgetrixt_hw.sensing.kits import Sensor
from mausgetrixt_hw.sensing.wiring import Lead
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.chips.faults import CHATTER, SensorFault

Place = tuple[Sensor, int]


class HallSwitches:
    """Works out which expander pins the switches pull to ground, with any faults that are planted."""

    def __init__(self, bed: Bed, leads: Mapping[Place, Lead], rng: Random) -> None:
        self._bed, self._leads, self._rng = bed, leads, rng
        self._faults: dict[Place, tuple[SensorFault, Place]] = {}
        self._arrivals: dict[Place, tuple[bool, int]] = {}  # of a marginal switch's magnet: here, how often
        self._grounded = [0, 0, 0]
        self._moves = -1

    def read(self) -> list[int]:
        """For each expander, a bit for each pin that a switch holds low."""
        if self._bed.moves != self._moves or self._faults:
            self._moves = self._bed.moves
            poses = self._bed.poses
            low = {at: poses[at[1]].near(at[0]) == lead.active_low for at, lead in self._leads.items()}
            for place, (fault, other) in self._faults.items():
                self._spoil(low, fault, place, other)
            self._grounded = [0, 0, 0]
            for place, lead in self._leads.items():
                chip, bit = EXPANDER_BITS[lead.input]
                self._grounded[chip] |= low[place] << bit
        return self._grounded

    def plant(self, fault: SensorFault, place: Place, other: Place) -> None:
        self._faults[place] = (fault, other)

    def mend(self, place: Place) -> None:
        self._faults.pop(place, None)
        self._moves = -1

    def _spoil(self, low: dict[Place, bool], fault: SensorFault, place: Place, other: Place) -> None:
        match fault:
            case SensorFault.DEAD | SensorFault.STUCK:
                low[place] = fault is SensorFault.STUCK
            case SensorFault.CHATTERING:
                low[place] ^= self._rng.random() < CHATTER
            case SensorFault.DOUBLED:
                low[place] = low[other] = low[place] or low[other]
            case SensorFault.MARGINAL:
                low[place] = self._feels_weakly(place) == self._leads[place].active_low

    def _feels_weakly(self, place: Place) -> bool:
        near = self._bed.poses[place[1]].near(place[0])
        was_near, arrivals = self._arrivals.get(place, (False, 0))
        arrivals += near and not was_near
        self._arrivals[place] = (near, arrivals)
        return near and arrivals % 2 == 1

"""Which input belongs to which hole."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Readings, Sensor


class SensorMap(Protocol):
    """Turns a board's inputs into readings: a configured `Wiring`, or a calibration."""

    @property
    def kit(self) -> Kit: ...

    @property
    def levels(self) -> Mapping[int, Levels]:
        """For the linear kit; empty for switches."""

    def read(self, inputs: Inputs) -> Readings:
        """A value for each of the kit's sensors at all 21 holes."""


class Lead(NamedTuple):
    """The input that one switch is soldered to."""

    input: str
    active_low: bool = True  # a switch pulls its pin to ground when a magnet is near


@dataclass(frozen=True)
class Wiring:
    """The leads of a switch kit. A sensor without a lead is dead."""

    kit: Kit
    leads: Mapping[tuple[Sensor, int], Lead]

    @property
    def levels(self) -> Mapping[int, Levels]:
        return {}

    def read(self, inputs: Inputs) -> Readings:
        return {
            sensor: {hole: _near(self.leads.get((sensor, hole)), inputs) for hole in HOLES}
            for sensor in self.kit.sensors
        }


def _near(lead: Lead | None, inputs: Inputs) -> int | None:
    if lead is None or (level := inputs.get(lead.input)) is None:
        return None
    return level ^ lead.active_low

"""A finished calibration: the sensor map that play reads the board through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Readings, Seen, Sensor, State, field_state
from mausgetrixt_hw.sensing.wiring import Lead, Wiring
from mausgetrixt_hw.upkeep.calibration.findings import Finding, Hole
from mausgetrixt_hw.upkeep.calibration.rings import Ring, RingReader

FULL_SCALE = 4095
RAIL = 100  # a working sensor's output stays further than this from either end of the scale
_ROUNDS = 3  # a hole's state changes its neighbours' correction, and so perhaps their state
_STATES: dict[int | None, State] = {Seen.OPEN: State.OPEN, Seen.BARE: State.BARE, Seen.LOADED: State.LOADED}

Counts = Annotated[int, Meta(ge=-FULL_SCALE, le=2 * FULL_SCALE)]  # a corrected level can lie off the scale


@dataclass(frozen=True)
class Probe:
    """A linear sensor, in ADC counts."""

    input: str
    levels: Levels  # with every other hole open
    neighbours: Mapping[Hole, tuple[Counts, Counts]]  # what another hole adds, bare and loaded
    seatings: Annotated[int, Meta(ge=1, le=99)] = 1  # how many the levels rest on
    noise: Annotated[int, Meta(ge=0, le=FULL_SCALE)] = 0  # either side of a resting level


@dataclass(frozen=True)
class Calibration:
    """What is known of each hole's sensor. One that cannot be trusted is left out, and never reads."""

    kit: Kit
    leads: Mapping[tuple[Sensor, int], Lead] = field(default_factory=dict)
    probes: Mapping[int, Probe] = field(default_factory=dict)
    margins: Mapping[int, int] = field(default_factory=dict)  # per cent
    findings: tuple[Finding, ...] = ()
    rings: Mapping[int, Ring] = field(default_factory=dict)

    @cached_property
    def levels(self) -> Mapping[int, Levels]:
        return {hole: probe.levels for hole, probe in self.probes.items()}

    def read(self, inputs: Inputs) -> Readings:
        return self._reader.read(inputs)

    def at_rest(self, inputs: Inputs) -> dict[int, tuple[State, Sequence[float]]]:
        """Each ring or linear sensor that reads as a state, with its value without the neighbours' share."""
        readings = self.read(inputs)
        if isinstance(self._reader, RingReader):
            seen = readings[Sensor.RING].items()
            return {hole: (_STATES[each], self._reader.field(hole)) for hole, each in seen if each in _STATES}
        counts = {hole: value for hole, value in readings[Sensor.FIELD].items() if value is not None}
        return {hole: (field_state(value, self.levels[hole]), [value]) for hole, value in counts.items()}

    def input_of(self, sensor: Sensor, hole: int) -> str | None:
        if sensor is Sensor.RING:
            return self.rings[hole].port if hole in self.rings else None
        found = self.probes.get(hole) if sensor is Sensor.FIELD else self.leads.get((sensor, hole))
        return found.input if found else None

    @property
    def unreadable(self) -> list[int]:
        """The holes that lack a sensor."""
        return [h for h in HOLES if not all(self.input_of(sensor, h) for sensor in self.kit.sensors)]

    @cached_property
    def _reader(self) -> "Wiring | _FieldReader | RingReader":
        if self.kit is Kit.RING:
            return RingReader(self.rings)
        return _FieldReader(self.probes) if self.kit is Kit.LINEAR else Wiring(self.kit, self.leads)


class _FieldReader:
    """Takes the neighbours' share out of each reading. That share changes only when a hole's state does."""

    def __init__(self, probes: Mapping[int, Probe]) -> None:
        self._probes = probes
        self._inputs = [probe.input for probe in probes.values()]
        self._bounds = [_bounds(probe.levels) for probe in probes.values()]
        self._nothing: dict[int, int | None] = dict.fromkeys(HOLES)
        self._assume([1] * len(probes))

    def read(self, inputs: Inputs) -> Readings:
        raw = [inputs.get(name) for name in self._inputs]
        for _ in range(_ROUNDS):
            counts = [
                value - share if value is not None and RAIL < value < FULL_SCALE - RAIL else None
                for value, share in zip(raw, self._shares, strict=True)
            ]
            magnets = [
                1 if value is None else (sign * value >= tuft) + (sign * value >= piece)
                for value, (sign, tuft, piece) in zip(counts, self._bounds, strict=True)
            ]
            if magnets == self._magnets:
                break
            self._assume(magnets)
        return {Sensor.FIELD: self._nothing | dict(zip(self._probes, counts, strict=True))}

    def _assume(self, magnets: list[int]) -> None:
        """Each hole holds 0, 1 or 2 magnets. One is the least wrong guess for a hole that cannot be read."""
        self._magnets = magnets
        at = dict.fromkeys(HOLES, 1) | dict(zip(self._probes, magnets, strict=True))
        self._shares = [
            sum(adds[at[other] - 1] for other, adds in probe.neighbours.items() if at[other])
            for probe in self._probes.values()
        ]


def _bounds(levels: Levels) -> tuple[int, float, float]:
    sign = 1 if levels.loaded > levels.open else -1
    return sign, sign * levels.tuft_threshold, sign * levels.piece_threshold

"""Keeps a calibration true from game to game. It is pure, and silent while a game is on.

A game's levels are in its recording's header, so whatever is learnt here takes effect at the next game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import dist, hypot
from statistics import median_high

from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.sensing.kits import Kit, Levels, Readings, Seen, Sensor, State, field_state
from mausgetrixt_hw.sensing.rings import Sight, difference, polarity
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.upkeep.calibration import rings
from mausgetrixt_hw.upkeep.calibration.calls import finding_cue
from mausgetrixt_hw.upkeep.calibration.findings import Fault, Finding, Fix
from mausgetrixt_hw.upkeep.calibration.fitting.margins import USABLE, margin
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration, Probe

MEMORY = 5  # seatings: older ones fade, so that the levels follow magnets that age
LOOK_MS = 500
LEAST_MS = 3000  # a wiggle reads as anything, but not for this long
_STILL = {Kit.LINEAR: 15, Kit.RING: 400}  # in counts and in microtesla
_MOST_DRIFT = 0.2  # of a bare tuft's field. More in an open hole comes from a magnet that lies about.
MAX_NAMED = 3  # more empty holes than this are a set-up cut short, not sensors
_SEATED = (0.62, 1.7)  # of the calibrated swing: the least and the most that a mere seating gives
_HUNG = 1.8  # a piece makes a bare tuft's field grow by more than this

Value = Sequence[float]  # a linear sensor's one, or a ring's six, without the neighbours' share


class Upkeep:
    """The `SensorMap` of one game. `inputs` are those at its start, and the drift is followed up to them."""

    def __init__(self, sensors: SensorMap, inputs: Inputs) -> None:
        self._sensors, self._rests = sensors, None
        if isinstance(sensors, Calibration) and sensors.margins and sensors.kit in _STILL:
            self._sensors = _follow_drift(sensors, inputs)
            self._rests = _Rests(self._sensors)
        self.kit, self.levels = self._sensors.kit, self._sensors.levels
        self._at_start, self._inputs = self._sensors.read(inputs), inputs
        self._shifted: list[Finding] | None = None  # known once the set-up has ended

    def read(self, inputs: Inputs) -> Readings:
        """A linear sensor that seems to have shifted gives no reading, so that the referee does not err."""
        readings = self._sensors.read(inputs)
        if self._shifted and self.kit is Kit.LINEAR:
            unread = {finding.hole: None for finding in self._shifted}
            return {Sensor.FIELD: {**readings[Sensor.FIELD], **unread}}
        return readings

    def sense(self, t: int, inputs: Inputs) -> None:
        """For each changed scan. It does real work twice a second at most."""
        if self._rests:
            self._rests.held_until(t, self._inputs)
        self._inputs = inputs

    def set_up_ended(self, lost_pieces: int = 0) -> list[Cue]:
        """Names the sensors that have shifted. Any earlier, that would give away the order of hanging."""
        if self._shifted is not None:
            return []
        self._shifted = _shifted(self.levels, self._at_start, self._sensors.read(self._inputs), lost_pieces)
        return [finding_cue(finding) for finding in self._shifted[:MAX_NAMED]]

    def game_ended(self, t: int) -> Calibration | None:
        """The calibration to store and to start the next game from. None if there is nothing to change."""
        if not self._rests:
            return None
        self._rests.held_until(t, self._inputs, last=True)
        old, longest = self._rests.calibration, self._rests.longest
        findings = old.findings
        if self._shifted is not None:
            findings = (*(f for f in findings if f.fault is not Fault.SHIFTED), *self._shifted)
        shifted = {finding.hole for finding in findings if finding.fault is Fault.SHIFTED}
        new_probes, new_rings, margins = dict(old.probes), dict(old.rings), dict(old.margins)
        for hole in old.probes.keys() - shifted:
            new_probes[hole] = _refined_probe(old.probes[hole], longest(hole))
            margins[hole] = margin(new_probes[hole])
        for hole in old.rings.keys() - shifted:
            new_rings[hole] = _refined_ring(old.rings[hole], longest(hole))
            margins[hole] = rings.margin(new_rings[hole].scales)
        return replace(old, probes=new_probes, rings=new_rings, margins=margins, findings=findings)


class _Rests:
    """Where each sensor rested longest in each state."""

    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self._look_at = 0
        self._changed_at: int | None = None
        self._resting: dict[int, tuple[Value, int]] = {}  # by hole: at what value, since when
        self._longest: dict[tuple[int, State], tuple[int, Value]] = {}  # for how long, at what value

    def held_until(self, t: int, inputs: Inputs, last: bool = False) -> None:
        since = t if self._changed_at is None else self._changed_at
        self._changed_at = t
        if t < self._look_at and not last:
            return
        self._look_at = t + LOOK_MS
        before, self._resting = self._resting, {}
        for hole, (state, value) in self.calibration.at_rest(inputs).items():
            is_still = hole in before and dist(value, before[hole][0]) <= _STILL[self.calibration.kit]
            self._resting[hole] = before[hole] if is_still else (value, since)
            length = t - self._resting[hole][1]
            if length >= self._longest.get((hole, state), (LEAST_MS,))[0]:
                self._longest[hole, state] = length, value

    def longest(self, hole: int) -> dict[State, Value]:
        return {state: value for (at, state), (_, value) in self._longest.items() if at == hole}


def _follow_drift(calibration: Calibration, inputs: Inputs) -> Calibration:
    """Moves the linear sensors' zeros: an open hole's to its own reading, and the others' with the median."""
    if calibration.kit is not Kit.LINEAR:
        return calibration
    for _ in range(2):  # a large drift misleads the first guess of some holes' states
        errors: dict[State, dict[int, int]] = {State.OPEN: {}, State.BARE: {}, State.LOADED: {}}
        for hole, (state, (counts,)) in calibration.at_rest(inputs).items():
            levels = dict(zip(errors, calibration.levels[hole], strict=True))
            errors[state][hole] = round(counts) - levels[state]
        common = _common_drift([*errors[State.OPEN].values()], [*errors[State.BARE].values()])
        probes = {h: _drifted(p, common, errors[State.OPEN].get(h)) for h, p in calibration.probes.items()}
        calibration = replace(calibration, probes=probes)
    return calibration


def _common_drift(when_open: list[int], when_bare: list[int]) -> int:
    """From the open holes, else from the bare ones too. A loaded hole's seating would drown it."""
    if len(when_open) >= 5:
        return median_high(when_open)
    return median_high(when_open + when_bare) if len(when_open + when_bare) >= 10 else 0


def _drifted(probe: Probe, common: int, own: int | None) -> Probe:
    tolerance = _MOST_DRIFT * abs(probe.levels.bare - probe.levels.open)
    drift = own if own is not None and abs(own - common) < tolerance else common
    return replace(probe, levels=Levels(*(level + drift for level in probe.levels)))


def _refined_probe(probe: Probe, rests: Mapping[State, Value]) -> Probe:
    """Each game adds one seating. A level that would leave too little margin was no seating."""
    old, weight = probe.levels, 1 / (probe.seatings + 1)
    counts = {state: round(value[0]) for state, value in rests.items()}
    empty = _drifted(probe, 0, counts.get(State.OPEN, old.open) - old.open).levels.open
    levels = [empty]
    for state, swing in ((State.BARE, old.bare - old.open), (State.LOADED, old.loaded - old.open)):
        seen = counts[state] - empty if state in counts else swing
        levels.append(empty + (round(swing + weight * (seen - swing)) if _is_seated(seen, swing) else swing))
    seatings = min(probe.seatings + (State.LOADED in rests), MEMORY)
    new = replace(probe, levels=Levels(*levels), seatings=seatings)
    return new if margin(new) >= min(USABLE, margin(probe)) else probe


def _refined_ring(ring: rings.Ring, rests: Mapping[State, Value]) -> rings.Ring:
    """Moves its zero halfway to where the open hole rested, and each state a little towards its seating."""
    scales, drift = ring.scales, rests.get(State.OPEN, [0] * 6)
    if hypot(*drift) > _MOST_DRIFT * hypot(*scales.bare_field):
        drift = [0] * 6
    if State.BARE in rests:
        field = difference(rests[State.BARE], drift)
        upright = [polarity(field, scales.bare_field) * axis for axis in field]
        bare_field = tuple(map(round, _towards(scales.bare_field, upright)))
        scales = scales._replace(bare=Sight(*_towards(scales.bare, scales.see(field))), bare_field=bare_field)
    if State.LOADED in rests:
        seen = scales.see(difference(rests[State.LOADED], drift))
        scales = scales._replace(loaded=Sight(*_towards(scales.loaded, seen)))
    if rings.margin(scales) < min(rings.USABLE, rings.margin(ring.scales)):
        scales = ring.scales
    empty = tuple(round(zero + more / 2) for zero, more in zip(ring.empty, drift, strict=True))
    return ring._replace(empty=empty, scales=scales)


def _towards(old: Value, seen: Value) -> list[float]:
    return [was + (now - was) / MEMORY for was, now in zip(old, seen, strict=True)]


def _shifted(
    levels: Mapping[int, Levels], before: Readings, now: Readings, lost_pieces: int
) -> list[Finding]:
    """After a set-up every hole should read as filled, but for lost pieces."""
    empty, odd = [], []
    for sensor, values in now.items():
        for hole, value in values.items():
            finding = Finding(hole, sensor, Fault.SHIFTED, Fix.REFIT)
            if value is None:
                continue
            if hole in levels and _is_odd(levels[hole], before[sensor][hole], value):
                odd.append(finding)
            elif not _is_filled(sensor, value, levels.get(hole)):
                empty.append(finding)
    are_suspect = lost_pieces < len({finding.hole for finding in empty}) <= MAX_NAMED
    return odd + empty if are_suspect else odd


def _is_filled(sensor: Sensor, value: int, levels: Levels | None) -> bool:
    if sensor is Sensor.FIELD:
        return field_state(value, levels) is State.LOADED
    return value == (Seen.LOADED if sensor is Sensor.RING else 1)


def _is_odd(levels: Levels, before: int | None, now: int) -> bool:
    """There is a piece, but the field is not that of a loaded hole."""
    if field_state(now, levels) is State.LOADED:
        return not _is_seated(now - levels.open, levels.loaded - levels.open)
    bare = levels.bare - levels.open
    was = 0 if before is None else (before - levels.open) / bare
    return was > 0.15 and (now - levels.open) / bare > _HUNG * was


def _is_seated(seen: float, swing: float) -> bool:
    return _SEATED[0] <= seen / swing <= _SEATED[1]

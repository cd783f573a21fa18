"""From a run's notes to the levels of linear sensors, and to what each hole adds to its neighbours."""

from collections.abc import Mapping
from statistics import fmean, median

from mausgetrixt_hw.sensing.kits import Kit, Levels, Sensor
from mausgetrixt_hw.upkeep.calibration.findings import Fault, Finding, Fix
from mausgetrixt_hw.upkeep.calibration.fitting.evidence import Evidence
from mausgetrixt_hw.upkeep.calibration.fitting.margins import GOOD, USABLE, advice, margin
from mausgetrixt_hw.upkeep.calibration.notes import MAX_MOVEMENTS, Action, Notes, Step
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration, Probe

PLAIN_SHIFT = 6  # counts; this much is believed from any hole, as the layout may not be the configured one
MAX_SEATINGS = 3
_REPEAT = (Action.PULL, Action.FILL, Action.STRIP)


def learn_fields(evidence: Evidence) -> Calibration:
    notes, probes = evidence.notes, measure(evidence)
    findings = [finding for hole, probe in probes.items() if (finding := advice(hole, probe))]
    for hole in probes:
        names = tuple(_loudest(evidence, hole))
        if len(names) > 1:
            findings.append(Finding(hole, Sensor.FIELD, Fault.DOUBLED, Fix.SPARE, inputs=names))
    findings += evidence.explain([(Sensor.FIELD, hole) for hole in notes.holes if hole not in probes])
    margins = {hole: margin(probes[hole]) if hole in probes else 0 for hole in notes.holes}
    usable = {hole: probe for hole, probe in probes.items() if margins[hole] >= USABLE}
    return Calibration(Kit.LINEAR, probes=usable, margins=margins, findings=tuple(findings))


def field_repeats(evidence: Evidence) -> list[Step]:
    margins = {hole: margin(probe) for hole, probe in measure(evidence).items()}
    return another_seating(evidence.notes, {hole: each for hole, each in margins.items() if each < GOOD})


def another_seating(notes: Notes, margins: Mapping[int, int]) -> list[Step]:
    """The steps that measure the most doubtful of these holes again, while there are movements to spare."""
    doubtful = [
        (len(notes.at(Action.FILL, hole)), its_margin, hole)
        for hole, its_margin in margins.items()
        if notes.movements + _cost(notes, hole) <= MAX_MOVEMENTS
    ]
    seatings, _, hole = min(doubtful, default=(MAX_SEATINGS, 0, 0))
    return [Step(action, hole) for action in _REPEAT] if seatings < MAX_SEATINGS else []


def _cost(notes: Notes, hole: int) -> int:
    """The movements of another seating. A sensor that is too faint to answer takes a press for each step."""
    return len(_REPEAT) * (1 + any(move.pressed for move in notes.moves if move.step.hole == hole))


def measure(evidence: Evidence) -> dict[int, Probe]:
    notes = evidence.notes
    found = {hole: names[0] for hole in notes.holes if (names := _loudest(evidence, hole))}
    return {hole: _probe(notes, hole, name) for hole, name in found.items()}


def neighbours(notes: Notes, hole: int, name: str) -> dict[int, tuple[int, int]]:
    adds = {other: _adds(notes, other, name) for other in notes.holes if other != hole}
    return {
        other: counts
        for other, counts in adds.items()
        if any(counts) and (notes.are_near(hole, other) or min(map(abs, counts)) >= PLAIN_SHIFT)
    }


def _loudest(evidence: Evidence, hole: int) -> list[str]:
    """The hole's inputs, strongest first, without the faint echo that a floating channel may give."""
    swings = {name: abs(_adds(evidence.notes, hole, name)[1]) for name in evidence.own_inputs(hole)}
    least = max(swings.values(), default=0) / 2
    return sorted((name for name in swings if swings[name] >= least), key=lambda name: -swings[name])


def _probe(notes: Notes, hole: int, name: str) -> Probe:
    empty = round(notes.empty([name])[0])
    bare, loaded = _adds(notes, hole, name)
    noise = round(median(move.spreads[name] for move in notes.moves if name in move.spreads) / 2)
    levels = Levels(empty, empty + bare, empty + loaded)
    seatings = len(notes.at(Action.FILL, hole))
    return Probe(name, levels, neighbours(notes, hole, name), seatings, noise)


def _adds(notes: Notes, hole: int, name: str) -> tuple[int, int]:
    """What the hole adds to this input when bare and when loaded, as the mean over its seatings."""
    bare, loaded = (notes.seatings(action, hole, [name]) for action in (Action.STRIP, Action.FILL))
    return round(fmean(counts for (counts,) in bare)), round(fmean(counts for (counts,) in loaded))

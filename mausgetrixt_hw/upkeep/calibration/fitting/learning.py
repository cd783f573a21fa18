"""From a run's notes to a calibration. A run of a few holes is fitted into the old one."""

from dataclasses import astuple, replace
from statistics import median

from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Sensor, State, field_state
from mausgetrixt_hw.upkeep.calibration.fitting.evidence import Evidence
from mausgetrixt_hw.upkeep.calibration.fitting.fields import field_repeats, learn_fields, neighbours
from mausgetrixt_hw.upkeep.calibration.fitting.rings import learn_rings, ring_repeats
from mausgetrixt_hw.upkeep.calibration.fitting.switches import learn_switches, switch_repeats
from mausgetrixt_hw.upkeep.calibration.notes import Notes, Step
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration, Probe

MAX_UNREADABLE = 3  # with more, the questions would get in the way of the game


def repeats(notes: Notes, old: Calibration | None) -> list[Step]:
    """What to ask for next, once the plan is through. Nothing, if no hole is in doubt."""
    old = None if notes.whole else old
    if notes.kit is Kit.RING:
        return ring_repeats(notes, old)
    evidence = _evidence(notes, old)
    return field_repeats(evidence) if notes.kit is Kit.LINEAR else switch_repeats(evidence)


def learn(notes: Notes, old: Calibration | None) -> Calibration:
    old = None if notes.whole else old
    if notes.kit is Kit.RING:
        new = learn_rings(notes, old)
    else:
        evidence = _evidence(notes, old)
        new = learn_fields(evidence) if notes.kit is Kit.LINEAR else learn_switches(evidence)
        new = _merged(notes, old, new) if old else new
    return replace(new, findings=tuple(sorted(new.findings, key=lambda finding: astuple(finding)[:4])))


def succeeded(notes: Notes, calibration: Calibration) -> bool:
    """Whether the calibration is good enough to play with."""
    if notes.whole:
        return len(calibration.unreadable) <= MAX_UNREADABLE
    return not set(notes.holes) & set(calibration.unreadable)


def is_worse(new: Calibration, old: Calibration) -> bool:
    """Whether it loses a hole, or finds a fault at one that had none."""
    was_faulty = {finding.hole for finding in old.findings} | set(old.unreadable)
    is_faulty = {finding.hole for finding in new.findings}
    return bool(set(new.unreadable) - set(old.unreadable) or is_faulty - was_faulty)


def _evidence(notes: Notes, old: Calibration | None) -> Evidence:
    places = [(sensor, hole) for sensor in notes.kit.sensors for hole in HOLES if hole not in notes.holes]
    return Evidence(notes, {name: place[1] for place in places if old and (name := old.input_of(*place))})


def _merged(notes: Notes, old: Calibration, new: Calibration) -> Calibration:
    leads = {place: lead for place, lead in old.leads.items() if place[1] not in notes.holes}
    probes = {
        hole: _with_new_neighbours(notes, hole, probe)
        for hole, probe in old.probes.items()
        if hole not in notes.holes
    }
    probes |= {hole: _among_old(notes, old, hole, probe) for hole, probe in new.probes.items()}
    findings = tuple(finding for finding in old.findings if finding.hole not in notes.holes) + new.findings
    margins = {**old.margins, **new.margins}
    return Calibration(old.kit, {**leads, **new.leads}, dict(sorted(probes.items())), margins, findings)


def _with_new_neighbours(notes: Notes, hole: int, probe: Probe) -> Probe:
    if probe.input not in notes.always_read():
        return probe
    kept = {other: adds for other, adds in probe.neighbours.items() if other not in notes.holes}
    return replace(probe, neighbours=kept | neighbours(notes, hole, probe.input))


def _among_old(notes: Notes, old: Calibration, hole: int, probe: Probe) -> Probe:
    """A probe that was measured again, less what the tufts in the other holes added meanwhile."""
    known = old.probes[hole].neighbours if hole in old.probes else _typical(notes, old, hole, probe)
    others = {other: adds for other, adds in known.items() if other not in notes.holes}
    counts = old.read({name: round(level) for name, level in notes.moves[0].before.items()})[Sensor.FIELD]
    states = {other: field_state(counts[other], old.levels.get(other)) for other in others}
    share = sum(adds[states[h] is State.LOADED] for h, adds in others.items() if states[h] is not State.OPEN)
    levels = Levels(*(level - share for level in probe.levels))
    return replace(probe, levels=levels, neighbours={**others, **probe.neighbours})


def _typical(notes: Notes, old: Calibration, hole: int, probe: Probe) -> dict[int, tuple[int, int]]:
    """For a mended sensor: what the other sensors feel from a hole in the same direction and distance."""
    felt: dict[tuple[float, float], list[tuple[float, float]]] = {}
    for at, other in old.probes.items():
        for source, (bare, loaded) in other.neighbours.items():
            scale = _swing(probe) / _swing(other)
            felt.setdefault(_offset(notes, at, source), []).append((bare * scale, loaded * scale))
    around = {
        source: felt.get(_offset(notes, hole, source)) for source in HOLES if notes.are_near(hole, source)
    }
    return {
        source: (round(median(bare for bare, _ in adds)), round(median(loaded for _, loaded in adds)))
        for source, adds in around.items()
        if adds
    }


def _offset(notes: Notes, hole: int, other: int) -> tuple[float, float]:
    (x, y), (to_x, to_y) = notes.settings.positions[hole], notes.settings.positions[other]
    return round(to_x - x, 1), round(to_y - y, 1)


def _swing(probe: Probe) -> int:
    return probe.levels.loaded - probe.levels.open

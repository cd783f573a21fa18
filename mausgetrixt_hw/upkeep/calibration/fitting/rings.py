"""From a run's notes to the calibration of a ring kit, with a finding for each ring that needs mending."""

from collections.abc import Iterator
from math import hypot
from operator import mul
from statistics import fmean, median
from typing import NamedTuple

from mausgetrixt_hw import pins
from mausgetrixt_hw.pins import port_of, ring_inputs
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.sensing.rings import Field, Scales, Sight, polarity
from mausgetrixt_hw.upkeep.calibration.findings import Fault, Finding, Fix
from mausgetrixt_hw.upkeep.calibration.fitting.fields import another_seating
from mausgetrixt_hw.upkeep.calibration.notes import Action, Move, Notes, Step
from mausgetrixt_hw.upkeep.calibration.rings import CENTRED, USABLE, Ring, is_good, margin, skew
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration

_RINGS_ON_A_HUB = 3  # at least, in a row of seven
PLAIN_SHIFT_UT = 200  # this much is believed from any hole, as the layout may not be the configured one
_MOST_WEIGHT, _MOST_DEPTH = 0.07, 0.04  # that a ring is moved towards the others
FOREIGN_MOVE = 0.3  # of a ring's swing from open to loaded; a close neighbour makes a fifth


class Owner(NamedTuple):
    """The hole that an input, or a ring, has turned out to belong to."""

    hole: int
    swing: float  # from open to filled


def shift(move: Move, port: str) -> list[float]:
    return [move.shift(name) for name in ring_inputs(port)]


def ports_in(move: Move) -> set[str]:
    return {port_of(name) for name in move.after}


def find_owners(notes: Notes, usual_swing: float = 0) -> dict[str, Owner]:
    """By port, each ring's hole. A hole has the ring that it moves most, unless another moves that more."""
    loudest: dict[str, Owner] = {}
    fills = [move for move in notes.moves if move.step.action is Action.FILL]
    for move in fills:
        for port in ports_in(move):
            swing = hypot(*shift(move, port))
            if swing > loudest.get(port, Owner(0, 0)).swing:
                loudest[port] = Owner(move.step.hole, swing)
    by_hole = {loudest[port].hole: port for port in sorted(loudest, key=lambda port: loudest[port].swing)}
    usual_swing = usual_swing or median([loudest[port].swing for port in by_hole.values()] or [0])
    least = max(notes.scale.answer, FOREIGN_MOVE * usual_swing)
    return {port: loudest[port] for port in by_hole.values() if loudest[port].swing >= least}


def ring_repeats(notes: Notes, old: Calibration | None) -> list[Step]:
    rings = _Fit(notes, old).new.items()
    return another_seating(notes, {h: margin(ring.scales) for h, ring in rings if not is_good(ring.scales)})


def learn_rings(notes: Notes, old: Calibration | None) -> Calibration:
    fit = _Fit(notes, old)
    rings = dict(sorted((fit.kept() | fit.new).items()))
    if any(ring.scales.either_way or _has_reversed_neighbours(ring) for ring in rings.values()):
        rings = {h: ring._replace(scales=ring.scales._replace(either_way=True)) for h, ring in rings.items()}
    margins = {hole: margin(rings[hole].scales) if hole in rings else 0 for hole in HOLES}
    usable = {hole: ring for hole, ring in rings.items() if margins[hole] >= USABLE}
    earlier = [finding for finding in old.findings if finding.hole not in notes.holes] if old else []
    return Calibration(Kit.RING, margins=margins, findings=(*earlier, *fit.findings()), rings=usable)


class _Fit:
    """Works out the `new` rings of the run's holes. The other holes keep those of the old calibration."""

    def __init__(self, notes: Notes, old: Calibration | None) -> None:
        self._notes, self._old = notes, old.rings if old else {}
        usual_swing = median([hypot(*ring.scales.bare_field) for ring in self._old.values()] or [0])
        self._ports = {owner.hole: port for port, owner in find_owners(notes, 1.6 * usual_swing).items()}
        self._flaws = {hole: flaw for hole, port in self._ports.items() if (flaw := _flaw(notes, port))}
        others = {hole: ring for hole, ring in self._old.items() if hole not in notes.holes}
        self._ousted = [hole for hole, ring in others.items() if ring.port in self._ports.values()]
        self._others = {hole: ring for hole, ring in others.items() if hole not in self._ousted}
        self._sound = {hole: port for hole, port in self._ports.items() if hole not in self._flaws}
        measured = {hole: self._measured(hole, port) for hole, port in self._sound.items()}
        garden = [ring.scales for ring in (*measured.values(), *self._others.values())]
        self.new = {}
        for hole, ring in measured.items():
            scales = _evened_out(ring.scales, garden, len(notes.at(Action.FILL, hole)))
            self.new[hole] = self._among_others(hole, ring._replace(scales=scales))

    def kept(self) -> dict[int, Ring]:
        return {hole: self._with_new_neighbours(hole, ring) for hole, ring in self._others.items()}

    def findings(self) -> Iterator[Finding]:
        for hole in (*self._notes.holes, *self._ousted):
            port = (self._ports.get(hole, ""),)
            if hole in self._flaws:
                yield Finding(hole, Sensor.RING, *self._flaws[hole], inputs=port)
            elif hole not in self.new:
                yield self._silence(hole)
            elif not is_good(scales := self.new[hole].scales):
                fix = Fix.CENTRE if skew(scales) > CENTRED else Fix.SPACER
                yield Finding(hole, Sensor.RING, Fault.MARGINAL, fix, inputs=port)

    def _measured(self, hole: int, port: str) -> Ring:
        empty = tuple(map(round, self._notes.empty(pins.ring_inputs(port))))
        return Ring(port, empty, Scales.learn(*self._adds(hole, port)), self._neighbours(hole, port))

    def _neighbours(self, hole: int, port: str) -> dict[int, tuple[Field, Field]]:
        shares = {source: self._adds(source, port) for source in self._notes.holes if source != hole}
        return {
            source: adds
            for source, adds in shares.items()
            if self._notes.are_near(hole, source) or hypot(*adds[1]) >= PLAIN_SHIFT_UT
        }

    def _adds(self, source: int, port: str) -> tuple[Field, Field]:
        """Bare and loaded, as the mean over its seatings, with all magnets turned like the first."""
        own = self._notes.seatings(Action.FILL, source, pins.ring_inputs(self._sound.get(source, port)))
        signs = [polarity(field, own[0]) for field in own]

        def mean(action: Action) -> Field:
            fields = self._notes.seatings(action, source, pins.ring_inputs(port))
            return tuple(round(fmean(map(mul, signs, axis))) for axis in zip(*fields, strict=True))

        return mean(Action.STRIP), mean(Action.FILL)

    def _with_new_neighbours(self, hole: int, ring: Ring) -> Ring:
        if _flaw(self._notes, ring.port):
            return ring
        kept = {other: adds for other, adds in ring.neighbours.items() if other not in self._notes.holes}
        return ring._replace(neighbours=kept | self._neighbours(hole, ring.port))

    def _among_others(self, hole: int, ring: Ring) -> Ring:
        """Adds what the holes outside the run give this ring, judging by what their rings felt of it."""
        shares = dict(ring.neighbours)
        for other, there in self._others.items():
            if felt := self._neighbours(other, there.port).get(hole):
                bare, loaded = (_returned_share(each, there.scales, ring.scales) for each in felt)
                shares[other] = bare, loaded
        return ring._replace(neighbours=shares)

    def _silence(self, hole: int) -> Finding:
        """Why no ring answered to this hole, and the ports where it can be."""
        heard = set().union(*map(ports_in, self._notes.moves))
        plan = pins.plan_of(heard)
        hubs = {hub: plan.on_hub(hub) for hub in plan.hubs}
        mute_hubs = tuple(f"{hub:#04x}" for hub, ports in hubs.items() if heard.isdisjoint(ports))
        if mute_hubs and len(HOLES) - len(heard) >= _RINGS_ON_A_HUB:
            return Finding(hole, Sensor.RING, Fault.DEAD, Fix.HUB, inputs=mute_hubs)
        idle = sorted(heard - {*self._ports.values(), *(ring.port for ring in self._others.values())})
        if idle and len(heard) >= len(HOLES) and not any(_flaw(self._notes, port) for port in idle):
            return Finding(hole, Sensor.RING, Fault.STUCK, Fix.CENTRE, inputs=tuple(idle))
        mute = [port for ports in hubs.values() for port in ports if port not in heard]
        known = [self._old[hole].port] if hole in self._old and self._old[hole].port in mute else []
        return Finding(hole, Sensor.RING, Fault.DEAD, Fix.CABLE, inputs=tuple(idle or known or mute))


def _flaw(notes: Notes, port: str) -> tuple[Fault, Fix] | None:
    names = set(pins.ring_inputs(port))
    read = [names & levels.keys() for move in notes.moves for levels in (move.before, move.after)]
    if not all(read):
        return Fault.CHATTERING, Fix.CABLE
    if any(each != names for each in read):
        return Fault.DEAD, Fix.REPLACE
    return (Fault.CHATTERING, Fix.REPLACE) if names & notes.chatterers() else None


def _evened_out(scales: Scales, garden: list[Scales], seatings: int) -> Scales:
    """Moves a ring a little towards the garden's median, as one tuft's strength and seat are chance."""

    def towards(own: Sight, others: list[Sight]) -> Sight:
        weight = (median(sight.weight for sight in others) - own.weight) / (1 + seatings)
        depth = (median(sight.depth for sight in others) - own.depth) / (1 + seatings)
        return own._replace(
            weight=own.weight + _within(weight, _MOST_WEIGHT), depth=own.depth + _within(depth, _MOST_DEPTH)
        )

    return scales._replace(
        bare=towards(scales.bare, [each.bare for each in garden]),
        loaded=towards(scales.loaded, [each.loaded for each in garden]),
    )


def _has_reversed_neighbours(ring: Ring) -> bool:
    """Whether the tufts around it have their magnets the other way up than its own."""
    return ring.scales.mounting.up * sum(loaded[2] + loaded[5] for _, loaded in ring.neighbours.values()) > 0


def _returned_share(felt: Field, there: Scales, here: Scales) -> Field:
    """What the hole `there` adds to the ring `here`, if ours adds `felt` there: as much, and upright."""
    upward = round((felt[2] + felt[5]) / 2 * there.mounting.up * here.mounting.up)
    return 0, 0, upward, 0, 0, upward


def _within(value: float, most: float) -> float:
    return max(-most, min(value, most))

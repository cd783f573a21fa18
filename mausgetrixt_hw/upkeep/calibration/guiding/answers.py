"""While a run is on: has the hole that was asked for answered, and has anything else been moved?"""

from math import hypot, inf
from operator import add, mul
from statistics import median

from mausgetrixt_hw.pins import port_of, ring_inputs
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.upkeep.calibration.fitting.rings import FOREIGN_MOVE, Owner, find_owners, ports_in, shift
from mausgetrixt_hw.upkeep.calibration.notes import Action, Move, Notes

# Shares of a hole's swing from open to filled.
_NEW_HOLE = 0.3  # of the other holes' swing
_OWN_MOVE = 0.15  # a bare tuft makes a third of the swing
_FOREIGN_MOVE = 0.5  # a close neighbour can add more than a third, and a piece makes nearly two thirds
# Shares of a ring's swing, of which a piece makes a good third.
_RING_MOVE, _LATE_MOVE = 0.08, 0.12


class Answers:
    """Judges one step's move on switches or linear sensors, by what the earlier moves have shown."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self.chatterers = notes.chatterers()
        self._owners: dict[str, Owner] = {}
        for move in notes.moves:
            if move.step.action is Action.FILL:
                self._claim(move)
        swings = [abs(owner.swing) for owner in self._owners.values()]
        self._least = max(notes.scale.answer, _NEW_HOLE * median(swings or [0]))

    def hole_of(self, name: str) -> int | None:
        return self._owners[name].hole if name in self._owners else None

    def _claim(self, fill: Move) -> None:
        changes = {name: fill.shift(name) for name in fill.after.keys() - self.chatterers}
        least = max([self._notes.scale.answer, *(abs(change) / 2 for change in changes.values())])
        for name, change in changes.items():
            earlier = self._owners[name].swing if name in self._owners else 0
            if abs(change) >= least and abs(change) > 2 * abs(earlier):
                self._owners[name] = Owner(fill.step.hole, change)

    def went_further(self, move: Move) -> list[str]:
        """The last hole's inputs, if a hand that paused half-way has finished its movement only now."""
        if self._notes.kit is not Kit.LINEAR or not self._notes.moves:
            return []
        last = self._notes.moves[-1]
        own = [name for name, owner in self._owners.items() if owner.hole == last.step.hole != move.step.hole]
        return [name for name in own if move.shift(name) / (last.shift(name) or inf) > _OWN_MOVE]

    def answered(self, move: Move) -> bool:
        holes = list(self._changed(move).values())
        if move.step.action is Action.FILL:
            return holes.count(None) + holes.count(move.step.hole) >= len(self._notes.kit.sensors)
        if move.step.action is Action.RESEAT:
            return self._came_back(move) and move.step.hole not in holes
        return move.step.hole in holes

    def _came_back(self, move: Move) -> bool:
        own = {name for name, owner in self._owners.items() if owner.hole == move.step.hole}
        return not own.isdisjoint(move.stirred) and own.isdisjoint(self._notes.restless(move.spreads))

    def disturbed(self, move: Move) -> dict[str, int]:
        """The inputs of other holes that have changed, with their holes."""
        return {name: hole for name, hole in self._changed(move).items() if hole and hole != move.step.hole}

    def filled_several(self, move: Move) -> bool:
        """It cannot be told: two inputs that change together may be one sensor with a solder bridge."""
        return False

    def tuft_came_too(self, move: Move) -> bool:
        if move.step.action is not Action.STRIP:
            return False
        own = {name: owner for name, owner in self._owners.items() if owner.hole == move.step.hole}
        gone = [name for name, owner in own.items() if move.shift(name) / owner.swing < -0.92]
        if self._notes.kit is Kit.LINEAR:  # a repeat seats the magnets anew, so only the first swing is known
            return bool(gone) and len(self._notes.at(Action.FILL, move.step.hole)) == 1
        return self._notes.kit is Kit.DUAL and len(gone) == len(own) > 1

    def _changed(self, move: Move) -> dict[str, int | None]:
        """The inputs that rest at a new level, each with its hole if that is known."""
        changed: dict[str, int | None] = {}
        for name in move.after.keys() - self.chatterers - set(self._notes.restless(move.spreads)):
            owner = self._owners.get(name)
            if abs(move.shift(name)) >= self._threshold(owner, move):
                changed[name] = owner.hole if owner else None
        return changed

    def _threshold(self, owner: Owner | None, move: Move) -> float:
        if owner is None:
            return self._least
        if owner.hole == move.step.hole:
            return max(self._notes.scale.answer / 2, _OWN_MOVE * abs(owner.swing))
        return max(self._notes.scale.answer, _FOREIGN_MOVE * abs(owner.swing))


class RingAnswers:
    """The same for rings, whose six inputs count as one."""

    def __init__(self, notes: Notes) -> None:
        self._notes, self._owners = notes, find_owners(notes)
        self._ports = {owner.hole: port for port, owner in self._owners.items()}
        self.chatterers = notes.chatterers()
        usual_swing = median([owner.swing for owner in self._owners.values()] or [0])
        self._least = max(notes.scale.answer, FOREIGN_MOVE * usual_swing)

    def hole_of(self, name: str) -> int | None:
        owner = self._owners.get(port_of(name))
        return owner.hole if owner else None

    def answered(self, move: Move) -> bool:
        holes = self._changed(move).values()
        return move.step.hole in holes or (move.step.action is Action.FILL and None in holes)

    def filled_several(self, move: Move) -> bool:
        new = [hypot(*shift(move, port)) for port, hole in self._changed(move).items() if hole is None]
        return move.step.action is Action.FILL and sum(size > 0.6 * max(new) for size in new) > 1

    def disturbed(self, move: Move) -> dict[str, int]:
        """An input of each other hole that has changed, with that hole."""
        others = {port: hole for port, hole in self._changed(move).items() if hole and hole != move.step.hole}
        return {ring_inputs(port)[0]: hole for port, hole in others.items()}

    def went_further(self, move: Move) -> list[str]:
        """The last hole's inputs, if a hand that paused half-way has finished its movement only now."""
        last = self._notes.moves[-1] if self._notes.moves else move
        if last.step.hole == move.step.hole or not (port := self._ports.get(last.step.hole)):
            return []
        then, now = shift(last, port), shift(move, port)
        if last.step.action is Action.FILL:  # on its way down, a tuft's field turns right round
            onwards = hypot(*map(add, then, now)) > hypot(*then) / 2
        else:
            onwards = sum(map(mul, then, now)) > 0
        moved = hypot(*now) > _LATE_MOVE * self._owners[port].swing
        return [name for name in ring_inputs(port) if name in move.after] if onwards and moved else []

    def tuft_came_too(self, move: Move) -> bool:
        if move.step.action is not Action.STRIP or not (port := self._ports.get(move.step.hole)):
            return False
        loaded = shift(self._notes.at(Action.FILL, move.step.hole)[-1], port)
        return hypot(*map(add, loaded, shift(move, port))) < _LATE_MOVE * hypot(*loaded)

    def _changed(self, move: Move) -> dict[str, int | None]:
        """The rings that rest in a new field, each with its hole if that is known."""
        astir = {port_of(name) for name in (*self._notes.restless(move.spreads), *self.chatterers)}
        sizes = {port: hypot(*shift(move, port)) for port in ports_in(move) - astir}
        changed: dict[str, int | None] = {}
        for port, size in sizes.items():
            owner = self._owners.get(port)
            if owner and owner.hole == move.step.hole:
                if size >= max(self._notes.scale.answer / 2, _RING_MOVE * owner.swing):
                    changed[port] = owner.hole
            elif owner and size <= 2 * owner.swing:  # with more, it had only felt a neighbour
                if size >= max(self._least, FOREIGN_MOVE * owner.swing):
                    changed[port] = owner.hole
            elif size >= self._least:
                changed[port] = None
        return changed

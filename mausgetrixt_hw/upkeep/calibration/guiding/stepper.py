"""One step of a run: waits until the hole has answered, and objects when something else is moved."""

from collections.abc import Collection
from dataclasses import replace
from math import hypot

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.sensing.kits import Kit, State
from mausgetrixt_hw.upkeep.calibration import calls
from mausgetrixt_hw.upkeep.calibration.calls import Skip
from mausgetrixt_hw.upkeep.calibration.guiding.answers import Answers, RingAnswers
from mausgetrixt_hw.upkeep.calibration.guiding.watch import Look
from mausgetrixt_hw.upkeep.calibration.notes import Move, Notes, Step

HINT_MS = 12000  # time to hear the instruction and follow it
_GRACE_MS = 500
# How often a sign is given, and how long the hand may pause in it. A hole that is filled may be the very one
# that was asked for: so that sign counts only twice over, and a tuft that stays is an answer after all.
_SIGNS = {Skip.TUFT: (1, 10_000), Skip.FILL: (2, 4000)}


class Sign:
    """Stands in for a press of `done`: one of the `spare` inputs changes for a moment, and changes back."""

    def __init__(self, t: int, notes: Notes, way: Skip, spare: Collection[str], move: Move) -> None:
        self.move = move  # as it was before the sign, which is no part of it
        self.is_under_way = False
        self._notes, self._spare = notes, set(spare)
        self._wanted, self._longest_ms = _SIGNS[way]
        self._given, self._furthest = 0, 0.0
        self._calm_at = self._moved_at = t

    @property
    def is_complete(self) -> bool:
        return self._given == self._wanted

    def follow(self, t: int, now: Move) -> None:
        moving = self._spare.intersection(self._notes.restless(now.spreads))
        if moving and t - self._calm_at < self._longest_ms:
            self.is_under_way, self._moved_at = True, t
            return
        self._spare -= moving  # that is no hand, but a loose contact
        self._calm_at = t
        shifts = self._shifts(now)
        distance = hypot(*shifts.values())
        loudest = max(shifts, key=lambda name: shifts[name], default=None)
        has_changed = loudest is not None and shifts[loudest] >= self._notes.scale.answer
        if t - self._moved_at > self._longest_ms or (has_changed and loudest not in self._spare):
            self._start_from(now)
        elif distance < self._furthest / 2:  # back, though a tuft never sits quite as it did
            self._given, self._furthest = self._given + 1, 0.0
        elif has_changed:
            self._furthest = max(self._furthest, distance)
        elif not self._given:
            self._start_from(now)

    def _start_from(self, now: Move) -> None:
        """What has stirred since the sign was offered is left out, as it would pass for a solder bridge."""
        self.move = replace(now, stirred=self.move.stirred)
        self.is_under_way, self._given, self._furthest = False, 0, 0.0

    def _shifts(self, now: Move) -> dict[str, float]:
        restless = {*self._notes.restless(now.spreads), *self._notes.restless(self.move.spreads)}
        names = now.after.keys() & self.move.after.keys() - restless
        return {name: abs(now.after[name] - self.move.after[name]) for name in names}


class Stepper:
    """Watches the inputs while the builder makes one movement at one hole."""

    def __init__(self, t: int, notes: Notes, step: Step, before: dict[str, float], buttons: bool) -> None:
        self.objection: Cue | None = None
        self.way_to_skip: Skip | None = None  # that has been offered, to get past the objection
        self._notes, self._step, self._before, self._buttons = notes, step, before, int(buttons)
        self._answers = RingAnswers(notes) if notes.kit is Kit.RING else Answers(notes)
        self._hint_at = t + HINT_MS
        self._answered_at: int | None = None
        self._stirred: set[str] = set()
        self._late: dict[str, float] = {}  # where the last step's input ended up, if its hand paused half-way
        self._sign: Sign | None = None

    @property
    def sees_a_sign(self) -> bool:
        return self._sign is not None and self._sign.is_under_way

    def keep_watching(self, look: Look) -> None:
        """While a lost input is waited for, the hand goes on, and a tuft may be lifted and put back."""
        self._stirred |= self._astir(look)

    def skip(self, look: Look) -> Move:
        """The move as it stands, whether or not the hole has answered."""
        return replace(self._move(look), after=dict(look.levels), pressed=True)

    def finished(self, t: int, look: Look) -> Move | None:
        move, astir = self._move(look), self._astir(look)
        has_answered = self._answers.answered(move)
        if has_answered and self.objection == calls.NO_ANSWER(hole=self._step.hole, skip=Skip.TUFT):
            self._sign = None
        if self._sign:
            self._sign.follow(t, self.skip(look))
            if self._sign.is_under_way:
                return self._sign.move if self._sign.is_complete else None
        if has_answered:
            self._answered_at = self._answered_at or t
        else:
            self._answered_at = None
            if not astir:
                self._late = {name: move.after[name] for name in self._answers.went_further(move)}
        if self._disturbed_hole and self._disturbed_hole in map(self._answers.hole_of, astir):
            return None  # while it moves, nobody can tell whether it is as it was
        self._object(t, look, self._objection_to(t, move))
        if self._answered_at is None or self.objection:
            return None
        if astir and t - self._answered_at < _GRACE_MS:
            return None  # what the same movement stirred is about to come to rest too
        return self._amend_last(move)

    def offer_a_sign(self, t: int, look: Look) -> Cue:
        """A sensor's fault can look like a wrong move, and only the builder knows which it is."""
        way = self._possible_sign({self._step.hole, self._disturbed_hole})
        if self._sign is None:
            self._offer(t, look, way)
        return calls.IF_WRONG(skip=way)

    def _object(self, t: int, look: Look, objection: Cue | None) -> None:
        if objection != self.objection:
            self.objection, self.way_to_skip, self._sign = objection, None, None
            if objection and objection.kind is calls.NO_ANSWER:
                self._offer(t, look, self._way_past_silence())

    def _offer(self, t: int, look: Look, way: Skip) -> None:
        self.way_to_skip = way
        if way in _SIGNS:
            spare = [name for name in look.levels if self._is_spare(self._answers.hole_of(name), way)]
            self._sign = Sign(t, self._notes, way, spare, self.skip(look))

    def _way_past_silence(self) -> Skip:
        if self._buttons:
            return Skip.FLAG
        if any(move.pressed and move.step.hole == self._step.hole for move in self._notes.moves):
            return Skip.WAIT
        return self._possible_sign({self._step.hole})

    def _possible_sign(self, apart_from: Collection[int | None]) -> Skip:
        """Another tuft, if there is one that a known sensor would miss."""
        felt = State.LOADED if self._notes.kit is Kit.PIECE else State.PLANTED
        known = set(map(self._answers.hole_of, self._before)).difference(apart_from)
        has_one = any(hole in known and state in felt for hole, state in self._notes.garden().items())
        return Skip.TUFT if has_one else Skip.FILL

    def _is_spare(self, hole: int | None, way: Skip) -> bool:
        return way is Skip.FILL if hole is None else hole not in (self._step.hole, self._disturbed_hole)

    @property
    def _disturbed_hole(self) -> int | None:
        if self.objection and self.objection.kind is calls.DISTURBED:
            return int(self.objection.facts["hole"])
        return None

    def _move(self, look: Look) -> Move:
        """The move so far. A restless input keeps its old level, as a quick hand may be at the next hole."""
        self.keep_watching(look)
        astir = self._astir(look)
        before = {name: level for name, level in self._before.items() if name in look.levels}
        rested = {name: level for name, level in look.levels.items() if name not in astir}
        return Move(self._step, before, before | self._late | rested, look.spreads, sorted(self._stirred))

    def _astir(self, look: Look) -> set[str]:
        return set(self._notes.restless(look.spreads)) - self._answers.chatterers

    def _objection_to(self, t: int, move: Move) -> Cue | None:
        disturbed = [hole for name, hole in self._answers.disturbed(move).items() if name not in self._late]
        if disturbed:
            return calls.DISTURBED(hole=min(disturbed), buttons=self._buttons)
        if self._answers.filled_several(move):
            return calls.ONLY_ONE(hole=self._step.hole)
        if self._answers.tuft_came_too(move):
            return calls.TUFT_TOO()
        if t >= self._hint_at and self._answered_at is None:
            return calls.NO_ANSWER(hole=self._step.hole, skip=self._way_past_silence())
        return None

    def _amend_last(self, move: Move) -> Move:
        if not self._late:
            return move
        last = self._notes.moves[-1]
        self._notes.moves[-1] = replace(last, after={**last.after, **self._late})
        return replace(move, before={**move.before, **self._late})

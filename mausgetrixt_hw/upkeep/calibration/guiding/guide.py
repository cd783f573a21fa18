"""The guided run, without clock or files. The terminal, the box's buttons and the page all drive this.

`done` says that the garden is ready, or skips a hole that does not answer. `no` goes back a step, holding it
stops the run, and `roll` has the instruction said again. Without buttons, the run begins once the garden is
empty, and a sign at another hole stands in for `done`.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from mausgetrixt_hw.base.board import Button, Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.upkeep.calibration import calls
from mausgetrixt_hw.upkeep.calibration.fitting.learning import (
    MAX_UNREADABLE,
    is_worse,
    learn,
    repeats,
    succeeded,
)
from mausgetrixt_hw.upkeep.calibration.guiding.stepper import Stepper
from mausgetrixt_hw.upkeep.calibration.guiding.watch import PATIENCE_MS, STILL_MS, Look, Watch, not_empty
from mausgetrixt_hw.upkeep.calibration.notes import Action, Move, Notes, Step
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration

TICK_MS = 150
QUIET_MS = 10_000  # without buttons, a garden that is left alone this long is as empty as it will get
GOES_ON_MS = 25_000  # and an objection that stands this long may come from a sensor's fault
REMIND_MS = 60_000
ANSWER_MS = 120_000  # for the question whether to save a worse result
ABANDONED_MS = 600_000
SPOKEN_FINDINGS = 5


class Stage(StrEnum):
    """Where a calibration run stands."""

    RESUME = "resume"  # waiting for yes or no
    ARRANGE = "arrange"  # waiting for the garden to be ready
    MOVE = "move"
    CONFIRM = "confirm"  # the result is worse than the old one, and waits for yes or no
    PASSED = "passed"
    FAILED = "failed"
    DECLINED = "declined"
    STOPPED = "stopped"


class Guide:
    """Leads a builder through the holes. `old` is the calibration in force.

    If the notes hold moves already, it offers to go on from there.
    """

    def __init__(self, notes: Notes, old: Calibration | None = None, buttons: bool = True) -> None:
        self.notes, self.buttons, self._old = notes, buttons, old
        self.stage = Stage.RESUME if notes.moves else Stage.ARRANGE
        self.result: Calibration | None = None
        self.ahead: list[Step] = notes.plan[len(notes.moves) :]
        self.objection: Cue | None = None
        self._watch = Watch()
        self._stepper: Stepper | None = None
        self._filled: set[str] = set()  # the sensors that felt a magnet at the last look before the start
        self._due: int | None = None
        self._pressed_at: int | None = None
        self._active_at = self._readable_at = self._quiet_since = 0

    @property
    def finished(self) -> bool:
        return self.stage in (Stage.PASSED, Stage.FAILED, Stage.DECLINED, Stage.STOPPED)

    def next_deadline(self) -> int | None:
        return None if self.finished else self._due

    def sense(self, t: int, inputs: Inputs) -> list[Cue]:
        if self.finished:
            return []
        self._watch.see(t, inputs)
        if self._due is not None:
            return []
        self._due = t + TICK_MS
        self._active_at = self._readable_at = self._quiet_since = t
        return _stamped(t, self.instruction())

    def press(self, t: int, press: Press) -> list[Cue]:
        self._active_at = self._quiet_since = t
        return [] if self.finished else _stamped(t, self._press(t, press))

    def advance(self, t: int) -> list[Cue]:
        if self.finished or self._due is None or t < self._due:
            return []
        self._due = t + TICK_MS
        return _stamped(t, self._tick(t))

    def stop(self) -> list[Cue]:
        return self._end(Stage.DECLINED if self.stage is Stage.CONFIRM else Stage.STOPPED)

    def instruction(self) -> list[Cue]:
        """What is being asked for now, in full."""
        if self.stage is Stage.RESUME:
            return [calls.RESUME()]
        if self.stage is Stage.ARRANGE:
            return [*self._arrangement(), *([calls.PRESS_DONE()] if self.buttons else [])]
        if self.stage is Stage.CONFIRM:
            return [calls.WORSE(buttons=int(self.buttons))]
        return [] if self.finished else [calls.ROUND(move=self._word(self.ahead[0]), hole=self.ahead[0].hole)]

    def view(self) -> Json:
        step = self.ahead[0] if self.stage is Stage.MOVE else None
        return {
            "stage": str(self.stage),
            "buttons": self.buttons,
            "step": step and {"move": self._word(step), "hole": step.hole},
            "garden": {str(hole): str(state.name).lower() for hole, state in self.notes.garden().items()},
            "done": len(self.notes.moves),
            "total": len(self.notes.moves) + len(self.ahead),
            "measuring": self._pressed_at is not None or bool(self._stepper and self._stepper.sees_a_sign),
            "skip": self._stepper.way_to_skip if self._stepper and self.objection else None,
            "objection": self.objection.kind.name if self.objection else None,
        }

    def _press(self, t: int, press: Press) -> list[Cue]:
        if self.stage is Stage.CONFIRM:
            return self._confirm(press)
        if press == Press(Button.NO, held=True):
            return self.stop()
        if press == Press(Button.NO):
            return self._arrange(0 if self.stage is Stage.RESUME else len(self.notes.moves) - 1)
        if press in (Press(Button.DONE), Press(Button.YES)):
            if self.stage is Stage.RESUME:
                return self._arrange(len(self.notes.moves))
            if self.objection == calls.LOST():  # or it would skip a sound hole as the readings come back
                return [calls.LOST()]
            self._pressed_at = self._pressed_at or t
        return self.instruction() if press == Press(Button.ROLL) else []

    def _confirm(self, press: Press) -> list[Cue]:
        """Only a yes saves it. `done` may have been meant for the last hole."""
        if press == Press(Button.YES):
            self.stage = Stage.PASSED
            return []
        return self.stop() if press.button is Button.NO else self.instruction()

    def _arrange(self, keep: int) -> list[Cue]:
        """Keep this many moves, and have the garden put as it was after them."""
        plan = self.notes.plan
        keep = min(max(keep, 0), len(plan) - 1) if self.notes.whole else 0
        del self.notes.moves[keep:]
        self.ahead = plan[len(self.notes.moves) :]
        self.stage, self._stepper, self._pressed_at, self.objection = Stage.ARRANGE, None, None, None
        return self.instruction()

    def _arrangement(self) -> list[Cue]:
        if not self.notes.starts_empty:
            return [calls.EMPTY_HOLE(hole=hole) for hole in self.notes.holes]
        if not self.notes.moves:
            return [calls.EMPTY_GARDEN()]
        return [calls.ARRANGE(move=self._word(self.ahead[0]), hole=self.ahead[0].hole)]

    def _tick(self, t: int) -> list[Cue]:
        look = self._watch.look(t)
        if t - self._active_at >= (ANSWER_MS if self.stage is Stage.CONFIRM else ABANDONED_MS):
            return self.stop()
        if self.stage is Stage.CONFIRM:
            return []
        if self._watch.is_waiting(t, look):
            return self._unreadable(t, look)
        self._readable_at = t
        if self.objection == calls.LOST():
            return self._object(t, None)
        if self._pressed_at is not None and not self._has_settled(t - self._pressed_at, look):
            return []
        pressed, self._pressed_at = self._pressed_at is not None, None
        if self._stepper:
            return self._step(t, look, self._stepper, pressed)
        return self._start(t, look, pressed) if self.stage is Stage.ARRANGE else []

    def _unreadable(self, t: int, look: Look) -> list[Cue]:
        if self._stepper:
            self._stepper.keep_watching(look)
        if t - self._readable_at < PATIENCE_MS:
            return []
        self._pressed_at = None
        return self._object(t, calls.LOST())

    def _has_settled(self, waited: int, look: Look) -> bool:
        calm = not self.notes.restless(look.spreads) and not look.arriving
        return waited >= (STILL_MS if calm else PATIENCE_MS)

    def _start(self, t: int, look: Look, pressed: bool) -> list[Cue]:
        """A stuck sensor looks filled too, so a second press goes on if nothing has changed."""
        filled = set() if self.notes.moves else not_empty(self.notes, look, self._old)
        if filled != self._filled:
            self._filled, self._quiet_since, self.objection = filled, t, None
        if not (pressed or self._may_start_unasked(t)):
            return []
        if filled and not self.objection:
            where = "garden" if self.notes.starts_empty else "hole"
            return self._object(t, calls.NOT_EMPTY(where=where, buttons=int(self.buttons)))
        if not pressed:
            self._pressed_at = t  # so that the inputs settle first
            return []
        return self._ask(t, dict(look.levels))

    def _may_start_unasked(self, t: int) -> bool:
        if self.buttons or self.notes.moves:
            return False
        if self.objection:
            return len(self._filled) <= MAX_UNREADABLE and t - self._quiet_since >= GOES_ON_MS
        return t - self._quiet_since >= QUIET_MS

    def _step(self, t: int, look: Look, stepper: Stepper, pressed: bool) -> list[Cue]:
        if self._began_too_soon(look):
            return self._arrange(0)
        move = stepper.skip(look) if pressed else stepper.finished(t, look)
        if move:
            return self._take(t, move, look.levels if move.pressed else move.after)
        cues = self._object(t, stepper.objection)
        if self.objection and not self.buttons:
            cues += self._insist(t, look, stepper, self.objection)
        return cues

    def _insist(self, t: int, look: Look, stepper: Stepper, objection: Cue) -> list[Cue]:
        """Without buttons. Waiting may only mean that nobody is there, so it never costs a sound hole."""
        waited = t - self._quiet_since
        if stepper.way_to_skip is calls.Skip.WAIT and waited >= GOES_ON_MS:
            self._pressed_at = t
        if waited < (REMIND_MS if stepper.way_to_skip else GOES_ON_MS):
            return []
        self._quiet_since = t
        if objection.kind is calls.NO_ANSWER:
            return [*self.instruction(), objection]
        return [objection, stepper.offer_a_sign(t, look)]

    def _began_too_soon(self, look: Look) -> bool:
        """Whether what was taken for a stuck sensor was a forgotten tuft, which has now been taken out."""
        if self.buttons or self.notes.moves or not 0 < len(self._filled) <= MAX_UNREADABLE:
            return False
        return not self._filled <= not_empty(self.notes, look, self._old)

    def _object(self, t: int, objection: Cue | None) -> list[Cue]:
        if objection == self.objection:
            return []
        self.objection, self._quiet_since = objection, t
        return [objection] if objection else self.instruction()

    def _take(self, t: int, move: Move, levels: Mapping[str, float]) -> list[Cue]:
        self.notes.moves.append(move)
        self.ahead = self.ahead[1:] or repeats(self.notes, self._old)
        if not self.ahead:
            return self._conclude(t)
        in_full = self._ask(t, dict(levels))
        is_routine = self.ahead[0].action is move.step.action and (self.buttons or not move.pressed)
        return [calls.NEXT(hole=self.ahead[0].hole)] if is_routine else in_full

    def _ask(self, t: int, levels: dict[str, float]) -> list[Cue]:
        self.stage, self.objection, self._active_at = Stage.MOVE, None, t
        self._stepper = Stepper(t, self.notes, self.ahead[0], levels, self.buttons)
        return self.instruction()

    def _conclude(self, t: int) -> list[Cue]:
        self.result = learn(self.notes, self._old)
        self.objection, self._active_at = None, t
        found = [calls.finding_cue(f) for f in self.result.findings if f.hole in self.notes.holes]
        cues = [calls.MEASURED(faults=int(bool(found))), *found[:SPOKEN_FINDINGS]]
        if len(found) > SPOKEN_FINDINGS:
            cues.append(calls.MORE_FINDINGS())
        if not succeeded(self.notes, self.result):
            return [*cues, *self._end(Stage.FAILED)]
        self.stage = Stage.CONFIRM if self._old and is_worse(self.result, self._old) else Stage.PASSED
        return [*cues, *self.instruction()]

    def _end(self, stage: Stage) -> list[Cue]:
        self.stage, self.objection = stage, None
        return [calls.ENDED(how=str(stage))]

    def _word(self, step: Step) -> str:
        return "plant" if step.action is Action.FILL and self.notes.kit is Kit.TUFT else str(step.action)


def _stamped(t: int, cues: Sequence[Cue]) -> list[Cue]:
    return [cue.at(t) for cue in cues]

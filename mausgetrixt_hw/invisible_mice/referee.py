"""The referee of Invisible Mice: raw readings go in, cues come out."""

from collections.abc import Sequence
from random import Random

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.deadlines import run_until
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Done, Event, GivenUp, Json, Resume, Undo
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.invisible_mice import calls, views
from mausgetrixt_hw.invisible_mice.calls import Waiting
from mausgetrixt_hw.invisible_mice.following.tufts import Tufts
from mausgetrixt_hw.invisible_mice.options import Options
from mausgetrixt_hw.invisible_mice.play import Play, Step
from mausgetrixt_hw.sensing.kits import Readings, Sensor
from mausgetrixt_hw.tabletop.watching import FIRST_SCANS_MS, Frame

FEWEST_TUFTS = 12  # with fewer, the garden is still being planted
LIKELY_LOST = 3  # more gaps are most likely those of the last game


class InvisibleReferee:
    """Waits for a planted garden, and then lets `Play` follow it. Its methods are those of `Referee`."""

    asking = False

    def __init__(self, options: Options) -> None:
        self.options, self._timings = options, options.box.timings
        self._tufts = Tufts(options.box)
        self._play: Play | None = None
        self._wake_at: int | None = None  # the sensors need a moment, at the start and after a power cut
        self._told_unreadable: set[int] = set()
        self._missing_at_start: set[int] = set()
        self._ended_at: int | None = None
        self._deadline: int | None = None

    def feed(self, t: int, event: Event) -> list[Cue]:
        cues, settler = self.advance(t), self._tufts.settler
        if isinstance(event, Resume) or (isinstance(event, Frame) and not settler.started):
            self._wake_at = t + max(self._timings.settle, self._timings.open) + FIRST_SCANS_MS
        if isinstance(event, Frame):
            settler.feed(t, event.readings)
        elif isinstance(event, GivenUp):
            settler.give_up(t, event.hole, {Sensor(event.sensor)} & {*self.options.box.kit.sensors})
        elif isinstance(event, Done | Undo) and self._wake_at is None:
            cues += [cue.at(t) for cue in self._obey(t, event)]
        return cues + self._step(t)

    def next_deadline(self) -> int | None:
        return self._deadline

    def advance(self, t: int) -> list[Cue]:
        return run_until(t, self.next_deadline, self._step)

    def sense(self, readings: Readings | None, cage_down: bool) -> Sequence[Event]:
        changed = self._tufts.settler.news_in(readings) if readings else None
        return [Frame(changed)] if changed else []

    def interpret(self, press: Press, die: Random) -> Event | Sequence[Cue]:
        """No button is needed. The die and the flag cut a wait short, and the others say what is next."""
        waiting = self._play.waiting if self._play else Waiting.SETUP
        if press.button in (Button.ROLL, Button.DONE) and waiting in (Waiting.SETUP, Waiting.ROLL):
            return Done()
        if self._play and waiting is Waiting.PULL and press.button is not Button.YES:
            return [calls.ROLL(face=str(self._play.face))]
        if waiting is Waiting.PUT_BACK and press.button is not Button.YES:
            return [garden_calls.REMINDER(waiting=waiting)]
        return []

    @property
    def begun(self) -> bool:
        return self._play is not None and any(turn.hole for turn in self._play.hidden.turns)

    @property
    def finished(self) -> bool:
        return self._play is not None and self._play.finished

    @property
    def overtaken(self) -> bool:
        """Planting all the tufts again asks for another game."""
        tufts = self._tufts
        is_full = tufts.out.keys() <= self._missing_at_start | tufts.unreadable
        is_replanted = self._ended_at is not None and is_full and tufts.stirred_at > self._ended_at
        return is_replanted or (self._play is not None and self._play.is_set_up_anew)

    def handover(self) -> Json:
        return {}

    def score(self) -> Json:
        return views.score(self._play)

    def view(self) -> Json:
        return views.public(self.options, self._play)

    def secrets(self) -> Json:
        return views.secrets(self._play)

    def verdict(self) -> Json:
        return views.verdict(self._play)

    def _obey(self, t: int, event: Done | Undo) -> list[Cue]:
        if isinstance(event, Undo):
            return self._play.undo(t) if self._play else [garden_calls.UNDONE(what="nothing")]
        if self._play is None:
            return self._begin(t) if len(self._tufts.planted) >= FEWEST_TUFTS else [calls.PLANT()]
        self._play.hurry(t)
        return []

    def _step(self, t: int) -> list[Cue]:
        """Do all that is due at `t`."""
        was_overtaken = self.overtaken
        self._tufts.advance(t)
        cues = self._notice(t)
        while (step := self._next_step()) and step.due <= t:
            cues += step.do(t) + self._notice(t)
        self._ended_at = (self._ended_at or t) if self.finished else None
        if self.overtaken and not was_overtaken:
            cues.append(garden_calls.CLICK())  # the host looks at a game only when it has said something
        deadlines = [self._tufts.settler.next_deadline(), step and step.due]
        self._deadline = min((due for due in deadlines if due is not None), default=None)
        return [cue.at(t) for cue in cues]

    def _notice(self, t: int) -> list[Cue]:
        if self._play is None or self._play.finished or self._wake_at is not None:
            return []
        lost = self._tufts.unreadable - self._told_unreadable - self._play.hidden.kept.keys()
        self._told_unreadable |= lost
        return self._play.speech.dead_holes(lost) + self._play.notice(t)

    def _next_step(self) -> Step | None:
        tufts = self._tufts
        if self._wake_at is not None:
            return Step(self._wake_at, self._wake)
        if self._play:
            return None if self._play.finished else self._play.next_step()
        if len(tufts.planted) < FEWEST_TUFTS:
            return None
        # Tufts get lost, so a garden with gaps is played too, once nobody plants any more.
        patience = self._timings.long_look if len(tufts.out) <= LIKELY_LOST else 2 * self._timings.reminder
        return Step(tufts.stirred_at + patience * bool(tufts.out), self._begin)

    def _wake(self, t: int) -> list[Cue]:
        self._wake_at = None
        if self._play:
            return [] if self._play.finished else self._play.wake(t)
        return [calls.WELCOME(), *[calls.PLANT()] * any(map(self._tufts.is_out_now, self._tufts.out))]

    def _begin(self, t: int) -> list[Cue]:
        self._play, self._missing_at_start = Play(self.options, self._tufts, t), set(self._tufts.out)
        return [*[calls.REAL_PIECES()] * self._tufts.have_real_pieces, *self._play.speech.start()]

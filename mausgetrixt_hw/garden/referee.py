"""The referee of Mausgetrixt: raw readings and inputs go in, cues come out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mausgetrixt_hw.base.board import DIE_BUTTONS, Button
from mausgetrixt_hw.base.cues import Cue, Signal
from mausgetrixt_hw.base.deadlines import run_until
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Answer, Done, Event, GivenUp, Json, Resume, Roll, Undo
from mausgetrixt_hw.garden import calls, views
from mausgetrixt_hw.garden.calls import Waiting
from mausgetrixt_hw.garden.events import Tell
from mausgetrixt_hw.garden.options import Options
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.setup import FIRST_SCANS_MS, Setup
from mausgetrixt_hw.garden.speech.sensor_news import SensorNews
from mausgetrixt_hw.garden.tracking.input_order import Input, InputOrder
from mausgetrixt_hw.sensing.kits import Readings, Sensor, State
from mausgetrixt_hw.sensing.settling import Change, Settler
from mausgetrixt_hw.tabletop.watching import Frame

if TYPE_CHECKING:
    from mausgetrixt_hw.garden.play import Play
    from mausgetrixt_hw.garden.tracking.log import Trip

MOST_REMINDERS = 6  # of a question that the win waits for, each after twice the pause before

_FACES = dict(zip(DIE_BUTTONS, (*Face, Face.MOUSE), strict=True))
_DIE_WAITS = {Waiting.PULL: "pull", Waiting.MOUSE: "mouse"}


class _Opening(NamedTuple):
    """A pull whose call has not been heard yet."""

    trip: Trip
    before: State
    until: int


_Due = tuple[int, Callable[[int], None]]


class GardenReferee:
    """Settles the readings, and hands them to the set-up or to play. Its methods are those of `Referee`."""

    def __init__(self, options: Options) -> None:
        self.options, timings = options, options.timings
        self._settler = Settler(options.kit, options.levels, timings.open, timings.settle, timings.dead)
        self._inputs = InputOrder(self._settler, timings)
        self._setup = Setup(options)
        self._play: Play | None = None
        self._next_setup: Setup | None = None  # followed once this game is over
        self._states = dict(self._settler.settled)  # as handed on so far
        self._opening: _Opening | None = None
        self._cues: list[Cue] = []
        self._now = 0
        self._remind_at: int | None = None
        self._reminded_at: int | None = None
        self._reminders = 0
        self._wake_at: int | None = None
        self._asked_at = 0
        self._unsure = False  # whether the last turn before a power cut was saved
        self._sensor_news = SensorNews(self._settler, timings)
        self._deadline: int | None = None

    def feed(self, t: int, event: Event) -> list[Cue]:
        cues = self.advance(t)
        self._now = t
        if isinstance(event, Frame):
            self._sense(t, event)
        elif isinstance(event, Resume):
            self._resume(t, event.unsure)
        elif isinstance(event, GivenUp):
            self._give_up(t, event.hole, [Sensor(event.sensor)], quiet_ms=self.options.timings.long_look)
        else:
            self._inputs.add(t, event)
        return cues + self._step(t)

    def next_deadline(self) -> int | None:
        return self._deadline

    def advance(self, t: int) -> list[Cue]:
        return run_until(t, self.next_deadline, self._step)

    def sense(self, readings: Readings | None, cage_down: bool) -> Sequence[Event]:
        if readings is None:
            return []
        changed = self._settler.news_in(readings)
        return [Frame(changed)] if changed else []

    def interpret(self, press: Press, die: Random) -> Event | Sequence[Cue]:
        if press.button in _FACES:
            return Roll(_FACES[press.button])
        if press.button is Button.ROLL:
            return self._electronic_die(press.held, die)
        return Done() if press.button is Button.DONE else self._yes_or_no(press.button is Button.YES)

    @property
    def begun(self) -> bool:
        return self._play is not None or self._setup.hung > 0

    @property
    def finished(self) -> bool:
        return self._play is not None and self._play.finished

    @property
    def asking(self) -> bool:
        return self._play is not None and self._play.voice.question is not None

    @property
    def overtaken(self) -> bool:
        abandoned = self._play is not None and self._play.ending.abandoned
        return abandoned or (self._next_setup is not None and self._next_setup.is_under_way)

    def handover(self) -> Json:
        setup = self._next_setup or (None if self._play else self._setup)
        return {"hidden": [str(hole) for hole in setup.hidden]} if setup and setup.hidden else {}

    def score(self) -> Json:
        return views.score(self._setup, self._play)

    def view(self) -> Json:
        return views.public(self.options, self._setup, self._play)

    def secrets(self) -> Json:
        return views.secrets(self._setup, self._play, self._settler.settled)

    def verdict(self) -> Json:
        return views.verdict(self._play)

    # Buttons

    def _electronic_die(self, held: bool, die: Random) -> Event | Sequence[Cue]:
        waiting = _DIE_WAITS.get(self._play.waiting) if self._play else None
        if self._inputs.holds(Roll):
            return [calls.CLICK()]
        if waiting and not held and not self._inputs.holds(Done):
            return [calls.DIE_WAITS(waiting=waiting)]
        return Roll(die.choice(self.options.rules.die))

    def _yes_or_no(self, yes: bool) -> Event | Sequence[Cue]:
        play = self._play
        question = play and play.voice.question
        if not question:
            return Answer(yes) if not yes or (play and play.ending.may_be_confirmed) else []
        # While a reading is settling, the question may be gone by the time that the answer counts.
        calm = (
            not self._inputs.waiting
            and not self._settler.settling
            and play
            and play.dialogue.is_a_tell(question)
        )
        then = question.after(yes) if calm else None
        return Tell(then) if isinstance(then, Result) else Answer(yes)

    # Readings

    def _sense(self, t: int, frame: Frame) -> None:
        first = not self._settler.started
        changed = self._settler.feed(t, frame.readings)
        if first:
            self._states = dict(self._settler.settled)
            self._cues += self._setup.greet(self._states, self.options.hidden, t)
            self._wait_for_readings(t)
        elif self._opening and self._opening.trip.hole in changed:
            self._check_opening(t, self._opening)

    def _check_opening(self, t: int, opening: _Opening) -> None:
        trip, before, until = opening
        undecided = t < until and trip.ended is None and not self._inputs.waiting
        if self._play and undecided and State.OPEN not in self._settler.raw[trip.hole]:
            self._play.drop_back(t, trip, before)
            self._settler.revoke(t, trip.hole, before)
            self._states[trip.hole], self._opening = before, None

    def _change(self, t: int, change: Change) -> None:
        play, before = self._play, self._states[change.hole]
        if change.state is State.OPEN and self._settler.contradicts_itself(change.hole):
            # A goat's pull that is expected is believed. Otherwise nothing tells which switch is right.
            expected = play is not None and play.waiting is Waiting.PULL
            self._give_up(t, change.hole, [Sensor.PIECE] if expected else self.options.kit.sensors)
            if not expected:
                return
        self._states[change.hole] = change.state
        if play is None:
            self._cues += self._setup.change(change)
            return
        if not play.has_had_a_turn:  # an undo may still return to it
            self._setup.change(change)
        if self._next_setup:
            self._next_setup.change(change)
            self._cues += [calls.HUNG()] * self.overtaken
        trip = play.change(t, change)
        has_just_begun = trip and trip.t == change.since and trip.ended is None
        if trip and has_just_begun and not play.finished and play.is_rolled_pull(trip):
            timings = self.options.timings
            self._opening = _Opening(trip, before, change.since + timings.open + timings.opening)

    def _give_up(self, t: int, hole: int, sensors: Sequence[Sensor], quiet_ms: int = 0) -> None:
        self._settler.give_up(t, hole, [sensor for sensor in sensors if sensor in self.options.kit.sensors])
        self._sensor_news.note_given_up(hole, t + quiet_ms)

    # Inputs

    def _input(self, t: int, given: Input) -> None:
        event, play, self._opening = given.event, self._play, None
        if play is None:
            self._input_in_set_up(t, given)
        elif isinstance(event, Undo) and not (play.has_had_a_turn or play.voice.roll):
            self._play, self._setup.stirred_at = None, None
            self._cues += [calls.UNDONE(what="start"), *self._setup.advice()]
        elif not (isinstance(event, Answer) and given.t < self._asked_at):  # else it was not yet heard
            self._asked_at = t if isinstance(event, Answer | Tell) else self._asked_at
            play.note_silence(until=self._settler.recovered_at)
            play.feed(t, given.t, event)

    def _input_in_set_up(self, t: int, given: Input) -> None:
        if not isinstance(given.event, Done | Roll):
            self._cues += self._setup.advice()
        elif objection := self._setup.objection(done=isinstance(given.event, Done)):
            self._cues.append(objection)
        else:
            self._begin(t, given)

    def _begin(self, t: int, given: Input | None = None) -> None:
        from mausgetrixt_hw.garden.play import Play  # only now, so that the box is ready sooner

        self._play = Play(self.options, self._setup, self._states, t, pressed=given is not None)
        self._settler.started = True  # from now on, even a first frame is a change
        if given and isinstance(given.event, Roll):
            self._play.feed(t, given.t, given.event)

    def _resume(self, t: int, unsure: bool) -> None:
        for given in self._inputs.flush():
            self._input(t, given)
        self._collect(t)
        self._cues = [cue for cue in self._cues if cue.kind.signal is not Signal.ROLL]  # it is said on waking
        self._opening, self._unsure = None, unsure
        self._wait_for_readings(t)
        if self._play:
            self._play.fall_asleep(t)

    def _wait_for_readings(self, t: int) -> None:
        self._wake_at = t + max(self.options.timings.settle, self.options.timings.open) + FIRST_SCANS_MS

    # Time

    def _step(self, t: int) -> list[Cue]:
        """Do all that is due at `t`."""
        self._now = t
        while self._do_next(t):
            self._collect(t)
        self._collect(t)
        if not self.finished:
            self._cues += self._sensor_news.about_liars(t) if self._has_other_news(t) else []
            self._cues += self._sensor_news.about_silence(t)
        cues, self._cues = [cue.at(t) for cue in self._cues], []
        if cues and t != self._reminded_at:  # a pause counts from the last public event, never from a reading
            self._remind_at, self._reminders = None if self.finished else t + self.options.timings.reminder, 0
        timer = self._next_timer()
        deadlines = [*self._inputs.deadlines(), timer and timer[0]]
        deadlines += [due for due in self._sensor_news.deadlines() if due > t]
        self._deadline = min((max(t, due) for due in deadlines if due is not None), default=None)
        return cues

    def _has_other_news(self, t: int) -> bool:
        """Not a reminder, which comes in mid-turn, nor a call that may yet be taken back unheard."""
        return bool(self._cues) and t != self._reminded_at and not (self._opening and t < self._opening.until)

    def _collect(self, t: int) -> None:
        play = self._play
        cues = play.voice.take_cues() if play else []
        if any(cue.kind is calls.QUESTION for cue in cues):
            self._asked_at = t
        self._cues += cues
        for hole in play.take_stuck_holes() if play else ():
            self._give_up(t, hole, self.options.kit.sensors)
        if not (play and (play.ending.outcome or play.ending.emptied)):
            self._next_setup = None
        elif not self._next_setup:
            self._next_setup = Setup(self.options)
            self._next_setup.greet(self._states)
            self._next_setup.wake(t)

    def _do_next(self, t: int) -> bool:
        if ready := self._inputs.pop(t):
            self._change(t, ready) if isinstance(ready, Change) else self._input(t, ready)
        elif (timer := self._next_timer()) and timer[0] <= t:
            timer[1](t)
        else:
            return False
        return True

    def _next_timer(self) -> _Due | None:
        """A press that is on its way stops the clock, and so does a reading that a timer is about."""
        if self._wake_at is not None:
            return self._wake_at, self._wake
        if self._inputs.waiting:
            return None
        timers: list[_Due] = [] if self._remind_at is None else [(self._remind_at, self._remind)]
        if self._play and (timer := self._play.next_timer(self._settler.settling)):
            timers.insert(0, (timer.t, partial(self._play.expire, timer=timer)))
        elif not self._play and not self._settler.settling and (due := self._setup.begins_at()) is not None:
            timers.insert(0, (due, self._begin))
        return min(timers, key=lambda timer: timer[0], default=None)

    def _wake(self, t: int) -> None:
        self._wake_at = None
        if self._play:
            self._play.wake(t, self._states, self._unsure)
        else:
            self._cues += self._setup.wake(t)

    def _remind(self, t: int) -> None:
        """Once for each pause. But a win that waits is asked for again."""
        play, self._remind_at, self._reminded_at = self._play, None, t
        if play is None:
            self._cues += self._setup.reminder()
        elif play.ending.waits_for_answer and not play.finished:
            play.remind()
            self._reminders += 1
            if self._reminders < MOST_REMINDERS:
                self._remind_at = t + self.options.timings.reminder * 2**self._reminders
        elif play.welcomes_a_reminder:
            play.remind()

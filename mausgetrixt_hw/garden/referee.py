"""The referee of Mausgetrixt: raw readings and inputs go in, cues come out."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from mausgetrixt_hw.base.board import DIE_BUTTONS, Button
from mausgetrixt_hw.base.cues import Cue, Signal
from mausgetrixt_hw.base.deadlines import run_until
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Answer, Done, Event, GivenUp, Json, Resume, Roll, Undo
from mausgetrixt_hw.garden import calls, views
from mausgetrixt_hw.garden.buttons import Buttons
from mausgetrixt_hw.garden.events import SavedWin, Tell
from mausgetrixt_hw.garden.options import Options
from mausgetrixt_hw.garden.pieces import Face, Kind
from mausgetrixt_hw.garden.play import Play, Timer
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.setup import Setup
from mausgetrixt_hw.garden.speech.sensor_news import SensorNews
from mausgetrixt_hw.sensing.kits import Readings, Sensor, State
from mausgetrixt_hw.sensing.settling import Change
from mausgetrixt_hw.tabletop.pacing import Waiting
from mausgetrixt_hw.tabletop.watching import Frame, Input, Watcher

_FACES = dict(zip(DIE_BUTTONS, (*Face, Face.MOUSE), strict=True))
_DIE_WAITS = {Waiting.PULL: "pull", Waiting.MOUSE: "mouse"}


class GardenReferee:
    """Settles the readings, and hands them to the set-up or to play. Its methods are those of `Referee`."""

    def __init__(self, options: Options) -> None:
        self.options = options = replace(options, timings=options.timings.for_kit(options.kit))
        self._watcher = Watcher(options.kit, options.levels, options.timings)
        self._settler = self._watcher.settler
        self._sensor_news = SensorNews(self._settler, options.timings)
        self._setup = Setup(options)
        self._play: Play | None = None
        self._buttons: Buttons  # of that play
        self._next_setup: Setup | None = None  # followed once this game may be over
        self._cues: list[Cue] = []
        self._remind_at: int | None = None
        self._reminded_at: int | None = None
        self._wake_at: int | None = None
        self._unsure = False  # whether the last turn before a power cut was saved
        self._deadline: int | None = None

    def feed(self, t: int, event: Event) -> list[Cue]:
        cues = self.advance(t)
        if isinstance(event, Frame):
            self._sense(t, event)
        elif isinstance(event, Resume):
            self._resume(t, event.unsure)
        elif isinstance(event, GivenUp):
            self._give_up(t, event.hole, [Sensor(event.sensor)], quiet_ms=self.options.timings.long_look)
        elif not isinstance(event, SavedWin) or (self._play and self._play.dialogue.asked_otherwise):
            self._watcher.press(t, event)
        return cues + self._step(t)

    def next_deadline(self) -> int | None:
        return self._deadline

    def advance(self, t: int) -> list[Cue]:
        return run_until(t, self.next_deadline, self._step)

    def sense(self, readings: Readings | None, cage_down: bool) -> Sequence[Event]:
        return self._watcher.news_in(readings)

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
        return self._play is not None and self._play.dialogue.question is not None

    @property
    def overtaken(self) -> bool:
        if self._play is None or not self.finished:
            return False
        return self._play.ending.is_abandoned or (self._is_hiding_again and self._play.ending.has_stopped)

    @property
    def _is_hiding_again(self) -> bool:
        return self._next_setup is not None and self._next_setup.is_under_way(self._setup.missing)

    def handover(self) -> Json:
        setup = self._next_setup or (None if self._play else self._setup)
        if setup is None or setup.shows_the_mice:
            return {}
        keys: Json = {"hidden": [str(hole) for hole in setup.hidden]} if setup.hidden else {}
        mice = self._play.ending.mice_left if self._play else self.options.left
        if setup.leftovers and mice is not None and self.overtaken:
            stayed = sorted(setup.leftovers & mice.keys())
            keys["left"] = {str(hole): str(mice[hole] or Kind.MOUSE) for hole in stayed}
        return keys

    def score(self) -> Json:
        return views.score(self._setup, self._play)

    def view(self) -> Json:
        return views.public(self._setup, self._play)

    def secrets(self) -> Json:
        return views.secrets(self._setup, self._play, self._settler.settled)

    def verdict(self) -> Json:
        return views.verdict(self._play)

    # Buttons

    def _electronic_die(self, held: bool, die: Random) -> Event | Sequence[Cue]:
        play, on_their_way = self._play, {type(given.event) for given in self._watcher.inputs}
        waiting = _DIE_WAITS.get(play.waiting) if play else None
        if Roll in on_their_way:
            return [calls.CLICK()]
        if waiting and not held and Done not in on_their_way:
            return [calls.DIE_WAITS(waiting=waiting)]
        return Roll(die.choice(self.options.rules.die))

    def _yes_or_no(self, yes: bool) -> Event | Sequence[Cue]:
        play = self._play
        question = play and play.dialogue.question
        if not play or not question:
            return Answer(yes) if not yes or (play and self._buttons.may_be_confirmed) else []
        # While a reading is settling, the question may be gone by the time that the answer counts.
        is_calm = not (self._watcher.inputs or self._settler.settling or play.in_view.lifts)
        then = question.after(yes)
        return Tell(then) if is_calm and question.is_a_tell and isinstance(then, Result) else Answer(yes)

    # Readings

    def _sense(self, t: int, frame: Frame) -> None:
        is_first, play = not self._settler.started, self._play
        self._watcher.sense(t, frame)
        if is_first:
            self._cues += self._setup.greet(self._settler.settled, self.options.hidden, t)
            self._wake_at = self._watcher.switch_on(t)
        elif play and not self._watcher.inputs:
            play.check_opening(t)

    def _change(self, t: int, change: Change) -> None:
        if change.state is State.OPEN and self._settler.contradicts_itself(change.hole):
            # A goat's pull that is expected is believed. Otherwise nothing tells which switch is right.
            expected = self._play is not None and self._play.waiting is Waiting.PULL
            self._give_up(t, change.hole, [Sensor.PIECE] if expected else self.options.kit.sensors)
            if not expected:
                return
        if self._play is None and self._wake_at is None and self._setup.is_a_first_move(change):
            self._begin(t)
        play = self._play
        if play is None or not play.has_had_a_turn:  # an undo may still return to it
            advice = self._setup.change(change)
            self._cues += [] if play else advice
        if self._next_setup:
            self._next_setup.change(change)
        if play and self._wake_at is not None:
            return
        if (reading := self._watcher.note(change)) and play:
            play.read(t, reading)
        if play and self._next_setup:
            play.ending.is_being_filled = self._is_hiding_again and len(self._next_setup.hidden) >= 3
            play.ending.judge(t)
        self._cues += [calls.HUNG()] * self.overtaken

    def _give_up(self, t: int, hole: int, sensors: Sequence[Sensor], quiet_ms: int = 0) -> None:
        self._watcher.give_up(t, hole, sensors)
        self._sensor_news.note_given_up(hole, t + quiet_ms)

    # Inputs

    def _input(self, t: int, given: Input) -> None:
        event, play = given.event, self._play
        if play is None:
            self._input_in_set_up(t, given)
        elif isinstance(event, Undo) and not (play.has_had_a_turn or play.finished or play.voice.heard.roll):
            self._play, self._setup.stirred_at = None, None
            self._cues += [calls.UNDONE(what="start"), *self._setup.advice()]
        else:
            self._buttons.press(t, given.t, event)

    def _input_in_set_up(self, t: int, given: Input) -> None:
        if not isinstance(given.event, Done | Roll):
            self._cues += self._setup.advice()
        elif objection := self._setup.objection(done=isinstance(given.event, Done)):
            self._cues.append(objection)
        else:
            self._begin(t, given)

    def _begin(self, t: int, given: Input | None = None) -> None:
        self._setup.finish()
        self._play = Play(self._setup, self._watcher, t)
        self._buttons = Buttons(self._play, began_by_itself=given is None)
        self._settler.started = True  # from now on, even a first frame is a change
        if given and isinstance(given.event, Roll):
            self._buttons.press(t, given.t, given.event)

    def _resume(self, t: int, unsure: bool) -> None:
        for given in self._watcher.flush():
            self._input(t, given)
        self._collect(t)
        self._cues = [cue for cue in self._cues if cue.kind.signal is not Signal.ROLL]  # it is said on waking
        self._wake_at, self._unsure = self._watcher.switch_on(t), unsure
        if self._play:
            self._play.opening = None

    # Time

    def _step(self, t: int) -> list[Cue]:
        """Do all that is due at `t`."""
        while self._do_next(t):
            self._collect(t)
        self._collect(t)
        if not self.finished:
            self._cues += self._sensor_news.about_liars(t) if self._has_other_news(t) else []
            self._cues += self._sensor_news.about_silence(t)
        cues, self._cues = [cue.at(t) for cue in self._cues], []
        if cues and t != self._reminded_at:  # a pause counts from the last public event, never from a reading
            self._remind_at = None if self.finished else t + self.options.timings.reminder
        timer = self._next_timer()
        deadlines = [self._watcher.next_deadline(), timer and timer[0]]
        deadlines += [due for due in self._sensor_news.deadlines() if due > t]
        self._deadline = min((max(t, due) for due in deadlines if due is not None), default=None)
        return cues

    def _has_other_news(self, t: int) -> bool:
        """Not a reminder, which comes in mid-turn, nor a call that may yet be taken back unheard."""
        opening = self._play and self._play.opening
        return bool(self._cues) and t != self._reminded_at and not (opening and t < opening.until)

    def _collect(self, t: int) -> None:
        play = self._play
        if play:
            self._cues += play.voice.cues
            play.voice.cues = []
            for hole in sorted(play.stuck - {hole for _, hole in self._settler.given_up}):
                self._give_up(t, hole, self.options.kit.sensors)
            play.stuck = set()
        if not (play and play.ending.may_be_over):
            self._next_setup = None
            if play:
                play.ending.is_being_filled = False
        elif not self._next_setup or play.ending.is_his_last_turn:  # the last mouse may still move
            self._next_setup = Setup(self.options)
            self._next_setup.greet(self._watcher.states)
            self._next_setup.wake(t)

    def _do_next(self, t: int) -> bool:
        if ready := self._watcher.pop(t):
            if isinstance(ready, Change):
                self._change(t, ready)
            else:
                self._input(t, ready)
        elif (timer := self._next_timer()) and timer[0] <= t:
            timer[1](t)
        else:
            return False
        return True

    def _next_timer(self) -> Timer | None:
        """A press that is on its way stops the clock."""
        if self._wake_at is not None:
            return self._wake_at, self._wake
        if self._watcher.inputs:
            return None
        timers: list[Timer] = []
        if self._play and (timer := self._play.next_timer()):
            timers.append(timer)
        elif not self._play and not self._settler.settling and (due := self._setup.begins_at()) is not None:
            warns_at = self._setup.warns_at()
            timers.append((warns_at, self._warn) if warns_at else (due, self._begin))
        if self._remind_at is not None and not self._cues:
            timers.append((self._remind_at, self._remind))
        return min(timers, key=lambda timer: timer[0], default=None)

    def _warn(self, t: int) -> None:
        self._cues += filter(None, [self._setup.objection(done=True)])

    def _wake(self, t: int) -> None:
        self._wake_at = None
        if self._play:
            self._play.wake(t, self._unsure)
        else:
            self._cues += self._setup.wake(t)

    def _remind(self, t: int) -> None:
        """Once for each pause."""
        self._remind_at, self._reminded_at = None, t
        if self._play:
            self._play.remind(unasked=True)
        else:
            self._cues += self._setup.reminder()

"""The game from the end of the hiding to the winner: hands each reading, press and pause to its part."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mausgetrixt_hw.events import Answer, Done, Event, Roll, Undo
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import About, Mishap, Rule, Waiting
from mausgetrixt_hw.garden.ending import Ending
from mausgetrixt_hw.garden.events import SavedWin, Tell
from mausgetrixt_hw.garden.explaining import presses
from mausgetrixt_hw.garden.explaining.opening import openings
from mausgetrixt_hw.garden.explaining.tracker import Tracker
from mausgetrixt_hw.garden.in_view import InView, Lift
from mausgetrixt_hw.garden.leader import Leader
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import GOATS_RESULTS, KEEPS, Result
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.garden.setup import Setup
from mausgetrixt_hw.garden.speech.commentary import Commentary
from mausgetrixt_hw.garden.speech.dialogue import Dialogue
from mausgetrixt_hw.garden.speech.heard import Heard, Told
from mausgetrixt_hw.garden.speech.questions import Question
from mausgetrixt_hw.garden.undoing import Undoing
from mausgetrixt_hw.sensing.kits import Kit, State
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.watching import Reading, Watcher

Timer = tuple[int, Callable[[int], None]]

_NEEDED_BUTTONS = {Kit.TUFT: "mouse", Kit.PIECE: "all"}


class _Opening(NamedTuple):
    """A pull whose call cannot have been heard yet, and what had been heard before it."""

    until: int
    lift: Lift
    heard: Heard
    horizon: int


class Play:
    """Everything goes into the search at once. The table hears of it only at public moments."""

    def __init__(self, setup: Setup, watcher: Watcher, t: int, pressed: bool) -> None:
        options = self.options = setup.options
        self._timings, self._watcher, self.now = options.timings, watcher, t
        self.tracker = Tracker(options, watcher, openings(setup, watcher.states))
        self.voice, self.in_view = Commentary(self.tracker), InView(options, watcher)
        self.dialogue, self._undoing = Dialogue(self.tracker, self.voice), Undoing(self.tracker, self.voice)
        self.ending = Ending(self.tracker, self.voice, self.dialogue, t)
        self._leader = Leader(self.tracker, self.voice, t)
        self.has_had_a_turn = False
        self.stuck: set[int] = set()
        self.opening: _Opening | None = None
        self._second_looks: list[Timer] = []
        self._public_at = t
        self._belated_until = 0 if pressed else t + 2 * self._timings.look  # for a `done` that is not needed
        self._greet()

    def _greet(self) -> None:
        voice, kit = self.voice, self.options.kit
        voice.say(calls.START())
        voice.teach(Rule.GOAL, Rule.BOX_ROLLS if voice.box_rolls else Rule.ROLL)
        if kit in _NEEDED_BUTTONS and not (self.options.teach or voice.box_rolls):
            voice.say(calls.BUTTONS(needed=_NEEDED_BUTTONS[kit]))
        voice.say(calls.SCORE(roots=0, mice=0, news="none"), *[voice.next_goat()] * (not voice.box_rolls))
        self._leader.pace.not_before(self.now, len(voice.cues))

    @property
    def finished(self) -> bool:
        return bool(self.ending.outcome or self.ending.is_put_away)

    @property
    def in_hand(self) -> Told | None:
        """The last turn, if it is a pull that has not gone back."""
        last = self.voice.heard.last
        return last if last and last.turn.is_a_pull and self.in_view.is_out(last.turn.hole) else None

    @property
    def waiting(self) -> Waiting:
        heard, side, pull = self.voice.heard, self._undoing.side, self.in_hand
        if side:
            return Waiting.MOUSE_RESTORES if side is Side.MOUSE else Waiting.PUT_BACK
        if heard.roll:
            return Waiting.MOUSE if heard.is_mouses_turn else Waiting.PULL
        is_a_miss = pull and pull.called and pull.turn.face and pull.turn.result is Result.MISS
        return Waiting.PUT_BACK if is_a_miss else Waiting.ROLL

    @property
    def may_be_confirmed(self) -> bool:
        """Whether a yes can only mean that the game is over."""
        rules, belief = self.options.rules, self.tracker.belief(self.now)
        if self.options.kit is Kit.TUFT and self.voice.heard.is_mouses_turn:
            return belief.best.roots_left(rules) <= 1
        return belief.margin(lambda each: each.outcome(rules)) > -costs.SURE

    def remind(self, unasked: bool = False) -> None:
        """Players who do without the buttons need no reminder, nor those who are tidying up."""
        voice, question = self.voice, self.dialogue.question
        if not unasked or (
            voice.heard.face and not (voice.is_decided or voice.is_in_a_mess or voice.box_rolls)
        ):
            voice.say(question.cue() if question else calls.REMINDER(waiting=self.waiting))

    # Public moments

    def _tell(self, t: int, pull: int | None = None, quietly: bool = False) -> None:
        self.tracker.publish(pull)
        self._public_at = t
        if self.ending.reopens(self.tracker.belief(t)):
            self.voice.horizon, self.tracker.box_rolls = t + 1, self.voice.box_rolls
            self._take_stock(t)
        else:
            self._speak(t, pull, quietly)

    def _speak(self, t: int, pull: int | None = None, quietly: bool = False) -> None:
        if self.finished:
            return
        voice, belief = self.voice, self.tracker.public_belief(t)
        voice.catch_up(t, belief, pull, quietly or self._undoing.side is not None)
        self._undoing.check(t)
        if not quietly:
            self.dialogue.ask_what_matters(t, belief)
        if voice.box_rolls:
            self._leader.follow(t, belief)
        self.has_had_a_turn |= bool(voice.heard.turns)
        self.stuck = set(belief.sure(lambda each: each.layout.stuck) or ())

    def _take_stock(self, t: int) -> None:
        """After a break in the game."""
        voice = self.voice
        self._speak(t, quietly=True)
        voice.whole_score()
        if self.dialogue.question or self.waiting in (Waiting.PUT_BACK, Waiting.MOUSE_RESTORES):
            self.remind()
        elif voice.heard.roll:
            voice.announce_roll(t if voice.box_rolls else voice.heard.roll.t, voice.heard.roll.face)
        elif not voice.is_decided:
            voice.say(voice.next_goat())
        if voice.box_rolls:
            self._leader.follow(t, self.tracker.public_belief(t))

    # Readings

    def read(self, t: int, reading: Reading) -> None:
        self.now, self.tracker.box_rolls = t, self.voice.box_rolls and not self.finished
        self.ending.stirred(t)
        is_public = self.in_view.sees(t, reading, self.voice.heard, self.voice.box_rolls)
        roll = self.voice.heard.roll
        is_stale = roll and t - roll.t >= self._timings.still  # so the goats may have gone on without a press
        longest = self._timings.bluff if is_stale and not self.in_view.lifts else self._timings.look
        if is_public or not (reading.arrives and self.tracker.forgets_a_bluff(reading, longest)):
            self.tracker.read(reading)
        if self.finished:
            self.ending.judge(t)
        if is_public or (reading.arrives and self.tracker.public_belief(t).best.is_in_a_mess):
            self._tell(t)
            self._second_looks += [
                (t + self._timings.mess, partial(self._check_seat, reading))
            ] * reading.askew
            self._second_looks += [(t + self._timings.still, self._speak)] * (reading.piece is False)
        self.ending.judge(t)

    def _show(self, lift: Lift, t: int) -> None:
        self.tracker.publish(lift.t)
        voice, timings, belief = self.voice, self._timings, self.tracker.public_belief(t)
        is_a_pull = belief.margin(lambda each: each.result_at(lift.t) in GOATS_RESULTS) > 0
        best = belief.where(lambda each: (each.result_at(lift.t) in GOATS_RESULTS) is is_a_pull).best
        self.in_view.show(lift)
        before, turn = (
            _Opening(t + timings.opening, lift, voice.heard.copy(), voice.horizon),
            best.turn_at(lift.t),
        )
        is_rolled = turn.face if turn else voice.heard.roll and voice.heard.roll.t < lift.t
        if self.options.kit is Kit.PIECE and not (is_rolled or best.is_in_a_mess):
            if not (self.finished or best.stopped):
                self.dialogue.ask_who_took(t, lift.t)
            return
        is_new = turn is not None and turn.is_a_pull and lift.t not in voice.heard.turns
        if is_new or best.stopped:
            voice.horizon, self._undoing.side = max(voice.horizon, lift.t + 1), None
            self.dialogue.drop()
        self._tell(t, pull=lift.t if is_new else None)
        is_held_back = any(cue.reveals for cue in voice.cues)
        self.opening = before if is_new and (is_held_back or not voice.cues) else None
        look = timings.long_look // 2 if voice.box_rolls else timings.look  # it has said what to keep
        waits = (look, timings.long_look, timings.still)
        self._second_looks += [(lift.t + wait, self._speak) for wait in waits if lift.t + wait > t]

    def check_opening(self, t: int) -> None:
        """A tuft that is back before its call could be heard was only touched."""
        opening = self.opening
        if (
            opening is None
            or t >= opening.until
            or State.OPEN in self._watcher.settler.raw[opening.lift.hole]
        ):
            return
        voice, told = self.voice, self.voice.heard.turns.get(opening.lift.t)
        if told and (told.called or voice.box_rolls or not told.turn.face):
            voice.say(calls.DROPPED_BACK())
        if told and not told.turn.face and self.options.kit is Kit.RING:  # it was a pull, if a hasty one
            self.opening = None
            voice.say(voice.next_goat())
            return
        voice.heard, voice.horizon, self.opening = opening.heard, opening.horizon, None
        self.dialogue.question = None
        self.in_view.hide(t, opening.lift)
        self._second_looks = [
            timer for timer in self._second_looks if timer[0] < opening.lift.t + self._timings.look
        ]
        if voice.box_rolls:  # if it was a very quick miss, the goats are waiting for the next roll
            self._leader.follow(t, self.tracker.public_belief(t))
            self._leader.pace.remind_at(t + 2 * self._timings.look)

    def _check_seat(self, plant: Reading, t: int) -> None:
        is_planted = self.tracker.public_belief(t).best.layout.at(plant.hole) is not None
        if is_planted and self._watcher.states[plant.hole] is State.PLANTED and not self.finished:
            self.voice.say(calls.PRESS_DOWN())

    def wake(self, t: int, unsure: bool) -> None:
        """After a power cut, which is read like any other time in which the sensors were silent."""
        self.now, self.opening, self._second_looks, voice = t, None, [], self.voice
        self.dialogue.asked_otherwise = False
        self.tracker.extend(t, presses.after_power_cut)
        for reading in self._watcher.look_again(t):
            self.tracker.read(reading)
            self.in_view.sees(t, reading, voice.heard, voice.box_rolls)
        self.tracker.publish()
        self.ending.stirred(t)
        best = self.tracker.belief(t).best
        if best.stopped and not (self.finished or best.outcome(self.options.rules)):
            self.ending.abandon()
        self.ending.judge(t)
        if self.finished:
            return
        for lift in list(self.in_view.lifts.values()) if self.options.kit is not Kit.PIECE else ():
            self.in_view.show(lift)
            self._second_looks += [
                (t + wait, self._speak) for wait in (self._timings.look, self._timings.still)
            ]
        if not voice.heard.is_mouses_turn:
            voice.horizon = max(t, self.tracker.previous.t if self.tracker.previous else 0) + 1
        self._take_stock(t)
        may_lack_a_nibble = unsure and self.options.kit is Kit.TUFT and not voice.box_rolls
        if may_lack_a_nibble and not (
            self.dialogue.question or voice.heard.is_mouses_turn or voice.is_decided
        ):
            voice.say(calls.NIBBLES_COUNTED(count=min(voice.heard.score.eaten, 18)))
            self.dialogue.ask(t, Question(About.MORE, for_mouse=True))

    # Time

    def next_timer(self) -> Timer | None:
        timers: list[Timer] = []
        if lift := self.in_view.next_lift():
            timers.append((lift.due, partial(self._show, lift)))
        if not self.in_view.is_going_back():
            if self._second_looks:
                timers.append((min(due for due, _ in self._second_looks), self._look_again))
            if (due := self.ending.next_look()) is not None:
                timers.append((due, lambda t: None))
        if self.dialogue.cheer_due:
            timers.append((self.dialogue.cheer_due, self._hear_the_cheer))
        if self.voice.box_rolls and not self.finished and (due := self._leader.next_beat(self._free_at())):
            timers.append((due, self._beat))
        timer = min(timers, key=lambda timer: timer[0], default=None)
        return timer and (timer[0], partial(self._expire, timer[1]))

    def _expire(self, do: Callable[[int], None], t: int) -> None:
        self.now = t
        do(t)
        self.ending.judge(t)
        if self.ending.is_put_back:
            self._tell(t)

    def _hear_the_cheer(self, t: int) -> None:
        self.dialogue.hear_the_cheer(t)
        self._tell(t)

    def _look_again(self, t: int) -> None:
        self._second_looks.sort(key=lambda timer: timer[0])
        self._second_looks.pop(0)[1](t)

    def _free_at(self) -> int:
        """The box does not roll over a child who is still looking, answering, tidying or cheering."""
        timings, voice, pull = self._timings, self.voice, self.in_hand
        if voice.is_decided or voice.is_in_a_mess or self._undoing.side:
            return self._public_at + timings.still + timings.look
        free_at = self.dialogue.asked_at + 2 * timings.look if self.dialogue.question else 0
        free_at = max(
            free_at, self.dialogue.cheer_due or 0, *(lift.due + 1 for lift in self.in_view.lifts.values())
        )
        if pull and pull.turn.result not in KEEPS:
            return max(free_at, pull.turn.t + (timings.still + 1 if pull.called else timings.long_look))
        return free_at

    def _beat(self, t: int) -> None:
        voice = self.voice
        if face := self._leader.beat(t):
            self.tracker.extend(t, presses.after_boxs_roll, face)
            self.dialogue.drop()
            self._undoing.side = None
            self.ending.stirred(t)  # they have been waiting for this, so the silence before it says nothing
            self._tell(t, quietly=True)
            if face is not Face.MOUSE and voice.goat:
                voice.say(calls.NEXT_GOAT(goat=voice.goat))
            voice.say(calls.THROW())
            voice.announce_roll(t, face)
            self._leader.follow(t, self.tracker.public_belief(t))
        elif voice.heard.roll is None:
            self.ending.stirred(t)
            self._tell(t)

    # Presses

    def press(self, t: int, pressed_at: int, event: Event) -> None:
        self.now, self.opening = t, None
        self.ending.stirred(t)
        if isinstance(event, Undo):
            self._undo(t)
        elif isinstance(event, Roll):
            self._roll(t, pressed_at, Face(str(event.face)))
        elif isinstance(event, SavedWin):
            self.tracker.extend(t, presses.after_saved_win, event.score)
            self.dialogue.question, self.ending.confirmed_at = None, t
        elif self.finished:
            return
        elif isinstance(event, Done):
            self._done(t, pressed_at)
        elif isinstance(event, Tell):
            question = None if self.in_view.latest else self.dialogue.question
            if question := question or self.dialogue.implied(t, self.in_view.latest):
                self._believe(t, question._replace(may_go_back=False), event.result)
        elif isinstance(event, Answer) and self.dialogue.takes(pressed_at, event.yes):
            self._answer(t, event.yes)
        self.ending.judge(t)

    def _roll(self, t: int, pressed_at: int, face: Face) -> None:
        voice, before, kept_a_miss = self.voice, self.voice.heard.roll, self.waiting is Waiting.PUT_BACK
        self.tracker.extend(self._after_the_readings(pressed_at), presses.after_entered_roll, face)
        if self.finished:
            self._tell(t)
            return
        belief = self.tracker.belief(t)
        is_late = (
            belief.best.roll is None
            and face is not Face.MOUSE
            and not belief.best.outcome(self.options.rules)
        )
        is_a_slip = before is not None and pressed_at - before.t < self._timings.slip
        if is_a_slip or (kept_a_miss and not is_late and self._undoing.side is None):
            voice.say(calls.MISHAP(what=Mishap.SLIP if is_a_slip else Mishap.WRONG_PIECE))
        if face is not Face.MOUSE or voice.heard.is_mouses_turn:  # else he may have begun this turn already
            voice.horizon = max(voice.horizon, self._after_the_readings(pressed_at))
        if voice.heard.is_mouses_turn:
            self._belated_until = t + self._timings.look
        self.dialogue.drop()
        self._undoing.side = voice.heard.roll = None
        if is_late:
            voice.say(calls.ROLL(face=face))
            voice.heard.face = face
        self._show_all()
        self._tell(t, quietly=not is_late)
        self.ending.judge(t)
        if not (is_late or self.finished or voice.is_decided):
            voice.announce_roll(pressed_at, face)
            if voice.box_rolls:
                self._leader.follow(t, belief)

    def _after_the_readings(self, pressed_at: int) -> int:
        return max(pressed_at, self.tracker.previous.t + 2 if self.tracker.previous else 0)

    def _show_all(self) -> None:
        """A press ends the wait for the tufts that are out."""
        for lift in list(self.in_view.lifts.values()):
            self.in_view.lifts[lift.hole] = lift._replace(due=min(lift.due, lift.t + self._timings.bluff))

    def _done(self, t: int, pressed_at: int) -> None:
        voice, heard, pull = self.voice, self.voice.heard, self.in_hand
        if self._undoing.side is Side.MOUSE:
            self._undoing.mouse_is_done(t)
            self._tell(t)
        elif not heard.is_mouses_turn and (voice.is_decided or (pull and self.may_be_confirmed)):
            self._confirm(t)
        elif heard.is_mouses_turn or pressed_at >= self._belated_until:
            told, was_his, at = set(heard.turns), heard.is_mouses_turn, self._after_the_readings(pressed_at)
            self.tracker.extend(at, presses.after_done)
            self.in_view.forget_pieces()
            voice.horizon, heard.roll = max(voice.horizon, at), None if was_his else heard.roll
            self._tell(t)
            if was_his or heard.turns.keys() - told:
                self._belated_until = 0
            elif voice.box_rolls:
                self._leader.pace.hurry(t)
            elif not self.dialogue.ask_about_done(t, pull and pull.turn.t):
                self.remind()

    def _confirm(self, t: int) -> None:
        self.ending.confirmed_at = t
        self.tracker.extend(t, presses.after_confirming)
        self._tell(t)

    def _answer(self, t: int, yes: bool) -> None:
        dialogue, voice = self.dialogue, self.voice
        if question := dialogue.question:
            if result := dialogue.answer(t, question, yes):
                self._believe(t, question, result)
        elif yes and self.may_be_confirmed:
            self._done(t, t) if voice.heard.is_mouses_turn else self._confirm(t)
        elif yes:
            self.remind()
        else:
            if not voice.heard.is_mouses_turn and not self._watcher.dead:
                voice.horizon = t
                self._tell(t, quietly=True)
            question = dialogue.implied(t, self.in_view.latest)
            dialogue.ask(t, question._replace(corrects=True)) if question else self.remind()

    def _believe(self, t: int, question: Question, result: Result) -> None:
        voice = self.voice
        self.dialogue.believe(t, question, result)
        is_about_a_pull = (
            question.turn is not None and not question.for_mouse and question.about is not About.KEPT
        )
        voice.horizon = max(voice.horizon, question.turn + 1 if question.turn and is_about_a_pull else t)
        if not question.may_go_back:
            self.ending.confirmed_at = t
        said = len(voice.cues)
        self._tell(t)
        if len(voice.cues) == said and not (voice.is_decided or voice.heard.doubts or question.may_go_back):
            voice.whole_score()

    def _undo(self, t: int) -> None:
        if self.ending.is_put_away or not self._undoing.undo(t):
            self.voice.say(calls.UNDONE(what="nothing"))
            return
        self.ending.outcome = self.dialogue.question = None
        self._tell(t, quietly=True)

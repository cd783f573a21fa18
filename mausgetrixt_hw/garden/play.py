"""The game from the end of the hiding to the winner: hands each reading and pause to its part."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import About, Rule
from mausgetrixt_hw.garden.ending import Ending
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
from mausgetrixt_hw.tabletop.pacing import Waiting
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
    """A game of Mausgetrixt from the end of the hiding on.

    Everything goes into the search at once. The table hears of it only at public moments.
    """

    def __init__(self, setup: Setup, watcher: Watcher, t: int) -> None:
        options = self.options = setup.options
        self._timings, self._watcher, self.now = options.timings, watcher, t
        self.tracker = Tracker(options, watcher, openings(setup, watcher.states))
        self.voice, self.in_view = Commentary(self.tracker), InView(options, watcher)
        self.dialogue, self.undoing = Dialogue(self.tracker, self.voice), Undoing(self.tracker, self.voice)
        self.ending = Ending(self.tracker, self.voice, self.dialogue, t)
        self.leader = Leader(self.tracker, self.voice, t)
        self.has_had_a_turn = False
        self.stuck: set[int] = set()
        self.opening: _Opening | None = None
        self._second_looks: list[Timer] = []
        self._public_at = t
        self._greet()

    def _greet(self) -> None:
        voice, kit = self.voice, self.options.kit
        voice.say(calls.START())
        voice.teach(Rule.GOAL, Rule.BOX_ROLLS if voice.box_rolls else Rule.ROLL)
        if kit in _NEEDED_BUTTONS and not (self.options.teach or voice.box_rolls):
            voice.say(calls.BUTTONS(needed=_NEEDED_BUTTONS[kit]))
        voice.say(calls.SCORE(roots=0, mice=0, news="none"))
        if not voice.box_rolls:
            voice.say(voice.next_goat())
        self.leader.pace.not_before(self.now, len(voice.cues))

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
        heard, side, pull = self.voice.heard, self.undoing.side, self.in_hand
        if side:
            return Waiting.MOUSE_RESTORES if side is Side.MOUSE else Waiting.PUT_BACK
        if heard.roll:
            return Waiting.MOUSE if heard.is_mouses_turn else Waiting.PULL
        is_a_miss = pull and pull.called and pull.turn.face and pull.turn.result is Result.MISS
        return Waiting.PUT_BACK if is_a_miss else Waiting.ROLL

    def remind(self, unasked: bool = False) -> None:
        """Players who do without the buttons need no reminder, nor those who are tidying up."""
        voice, question = self.voice, self.dialogue.question
        is_busy = voice.is_in_a_mess or voice.box_rolls or (voice.is_decided and not question)
        if not unasked or (voice.heard.face and not is_busy):
            voice.say(question.cue() if question else calls.REMINDER(waiting=self.waiting))

    # Public moments

    def tell(self, t: int, pull: int | None = None, quietly: bool = False) -> None:
        """Says what has become sure. `quietly` leaves out questions, and whose turn it is."""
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
        voice.catch_up(t, belief, pull, quietly or self.undoing.side is not None)
        self.undoing.check(t)
        if not quietly:
            self.dialogue.ask_what_matters(t, belief)
        if voice.box_rolls:
            self.leader.follow(t, belief)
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
            self.leader.follow(t, self.tracker.public_belief(t))

    # Readings

    def read(self, t: int, reading: Reading) -> None:
        self.now, self.tracker.box_rolls = t, self.voice.box_rolls and not self.finished
        self.ending.stirred(t)
        is_public = self.in_view.sees(t, reading, self.voice.heard, self.voice.box_rolls)
        may_be_a_bluff = reading.arrives and not is_public
        if not (may_be_a_bluff and self.tracker.forgets_a_bluff(reading, self._longest_bluff(t))):
            self.tracker.read(reading)
        if self.finished:
            self.ending.judge(t)
        if is_public or (reading.arrives and self.tracker.public_belief(t).best.is_in_a_mess):
            self.tell(t)
            if reading.askew:
                self._second_looks.append((t + self._timings.mess, partial(self._check_seat, reading)))
            if reading.piece is False:
                self._second_looks.append((t + self._timings.still, self._speak))
        self.ending.judge(t)

    def _longest_bluff(self, t: int) -> int:
        """Long after a roll, the goats may have gone on without a press, and their misses must count."""
        roll, timings = self.voice.heard.roll, self._timings
        is_stale = roll and t - roll.t >= timings.still and not self.in_view.lifts
        return timings.bluff if is_stale else timings.look

    def _show(self, lift: Lift, t: int) -> None:
        """It has been away for too long to be a bluff."""
        self.tracker.publish(lift.t)
        self.in_view.show(lift)
        belief, roll = self.tracker.public_belief(t), self.voice.heard.roll
        is_a_pull = belief.margin(lambda each: each.result_at(lift.t) in GOATS_RESULTS) > 0
        best = belief.where(lambda each: (each.result_at(lift.t) in GOATS_RESULTS) is is_a_pull).best
        turn = best.turn_at(lift.t)
        is_rolled = turn.face if turn and turn.is_a_pull else roll and roll.t < lift.t
        if self.options.kit is not Kit.PIECE or is_rolled or self.voice.is_in_a_mess:
            self._call(t, lift, is_a_pull and lift.t not in self.voice.heard.turns, best.stopped)
        elif not best.layout.away_since(lift.t) or best.layout.is_a_big_mess:  # no turn began
            self.tell(t)
        elif not (self.finished or best.stopped or len(self.in_view.lifts) > 1):
            self.dialogue.ask_who_took(t, lift.t)

    def _call(self, t: int, lift: Lift, is_a_new_turn: bool, has_stopped: bool) -> None:
        voice, timings = self.voice, self._timings
        opening = _Opening(t + timings.opening, lift, voice.heard.copy(), voice.horizon)
        if is_a_new_turn or has_stopped:
            voice.horizon, self.undoing.side = max(voice.horizon, lift.t + 1), None
            self.dialogue.drop()
        self.tell(t, pull=lift.t if is_a_new_turn else None)
        is_unheard = not voice.cues or any(cue.reveals for cue in voice.cues)
        self.opening = opening if is_a_new_turn and is_unheard else None
        look = timings.long_look // 2 if voice.box_rolls else timings.look  # it has said what to keep
        waits = (look, timings.long_look, timings.still)
        self._second_looks += [(lift.t + wait, self._speak) for wait in waits if lift.t + wait > t]

    def check_opening(self, t: int) -> None:
        """A tuft that is back before its call could be heard was only touched."""
        opening, voice = self.opening, self.voice
        if not opening or t >= opening.until or State.OPEN in self._watcher.settler.raw[opening.lift.hole]:
            return
        self.opening, told = None, voice.heard.turns.get(opening.lift.t)
        if told and (told.called or voice.box_rolls or not told.turn.face):
            voice.say(calls.DROPPED_BACK())
        if told and not told.turn.face and self.options.kit is Kit.RING:  # it was a pull, if a hasty one
            voice.say(voice.next_goat())
        else:
            self._take_back(t, opening)

    def _take_back(self, t: int, opening: _Opening) -> None:
        self.voice.heard, self.voice.horizon, self.dialogue.question = opening.heard, opening.horizon, None
        self.in_view.hide(t, opening.lift)
        own_looks = opening.lift.t + self._timings.look
        self._second_looks = [timer for timer in self._second_looks if timer[0] < own_looks]
        if self.voice.box_rolls:  # if it was a very quick miss, the goats are waiting for the next roll
            self.leader.follow(t, self.tracker.public_belief(t))
            self.leader.pace.remind_at(t + 2 * self._timings.look)

    def _check_seat(self, plant: Reading, t: int) -> None:
        may_be_planted = not self.tracker.public_belief(t).is_sure(
            lambda each: each.layout.at(plant.hole) is None
        )
        if may_be_planted and self._watcher.states[plant.hole] is State.PLANTED and not self.finished:
            self.voice.say(calls.PRESS_DOWN())
            self._second_looks.append((t + self._timings.long_look, partial(self._check_seat_again, plant)))

    def _check_seat_again(self, plant: Reading, t: int) -> None:
        if self._watcher.states[plant.hole] is State.PLANTED:
            self.tracker.extend(t, presses.after_leaving_it_askew, plant.hole)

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
        is_busy = self.dialogue.question or voice.heard.is_mouses_turn or voice.is_decided
        if may_lack_a_nibble and self.options.buttons and not is_busy:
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
        if self.voice.box_rolls and not self.finished and (due := self.leader.next_beat(self._free_at())):
            timers.append((due, self._beat))
        timer = min(timers, key=lambda timer: timer[0], default=None)
        return timer and (timer[0], partial(self._expire, timer[1]))

    def _expire(self, do: Callable[[int], None], t: int) -> None:
        self.now = t
        do(t)
        self.ending.judge(t)
        if self.ending.is_put_back:
            self.tell(t)

    def _hear_the_cheer(self, t: int) -> None:
        self.dialogue.hear_the_cheer(t)
        self.tell(t)

    def _look_again(self, t: int) -> None:
        self._second_looks.sort(key=lambda timer: timer[0])
        self._second_looks.pop(0)[1](t)

    def _free_at(self) -> int:
        """The box does not roll over a child who is still looking, answering, tidying or cheering."""
        timings, voice, pull = self._timings, self.voice, self.in_hand
        if voice.is_decided or voice.is_in_a_mess or self.undoing.side:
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
        if face := self.leader.beat(t):
            self.tracker.extend(t, presses.after_boxs_roll, face)
            self.dialogue.drop()
            self.undoing.side = None
            self.ending.stirred(t)  # they have been waiting for this, so the silence before it says nothing
            self.tell(t, quietly=True)
            if face is not Face.MOUSE and voice.goat:
                voice.say(calls.NEXT_GOAT(goat=voice.goat))
            voice.say(calls.THROW())
            voice.announce_roll(t, face)
            self.leader.follow(t, self.tracker.public_belief(t))
        elif voice.heard.roll is None:
            self.ending.stirred(t)
            self.tell(t)

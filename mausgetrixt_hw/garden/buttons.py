"""What each press means while the game is on."""

from mausgetrixt_hw.events import Answer, Done, Event, Roll, Undo
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import About, Mishap
from mausgetrixt_hw.garden.events import SavedWin, Tell
from mausgetrixt_hw.garden.explaining import presses
from mausgetrixt_hw.garden.explaining.saved_wins import after_saved_win
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.play import Play
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.garden.speech.questions import Question
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.pacing import Waiting


class Buttons:
    """Hands each press to the search as evidence, and has the table told what follows from it."""

    def __init__(self, play: Play, began_by_itself: bool) -> None:
        self._play, self._options, self._timings = play, play.options, play.options.timings
        self._tracker, self._voice, self._dialogue = play.tracker, play.voice, play.dialogue
        self._ending, self._in_view, self._undoing = play.ending, play.in_view, play.undoing
        self._owes_done = False  # the last face was the mouse's
        # A `done` before this time belongs to something that is over already.
        self._belated_until = play.now + 2 * self._timings.look if began_by_itself else 0

    @property
    def may_be_confirmed(self) -> bool:
        """Whether a yes can only mean that the game is over."""
        rules, belief = self._options.rules, self._tracker.belief(self._play.now)
        if self._options.kit is Kit.TUFT and self._voice.heard.is_mouses_turn:
            return belief.best.roots_left(rules) <= 1
        return belief.margin(lambda each: each.outcome(rules)) > -costs.SURE

    def press(self, t: int, pressed_at: int, event: Event) -> None:
        self._play.now, self._play.opening = t, None
        self._ending.stirred(t)
        if isinstance(event, Undo):
            self._undo(t)
        elif isinstance(event, Roll):
            self._roll(t, pressed_at, Face(str(event.face)))
        elif isinstance(event, SavedWin):
            self._tracker.extend(t, after_saved_win, event.score)
            self._dialogue.question, self._ending.confirmed_at = None, t
        elif self._play.finished:
            return
        elif isinstance(event, Done):
            self._done(t, pressed_at)
        elif isinstance(event, Tell):
            question = None if self._in_view.latest else self._dialogue.question
            if question := question or self._dialogue.implied(t, self._in_view.latest):
                self._believe(t, question._replace(may_go_back=False), event.result)
        elif isinstance(event, Answer) and self._dialogue.takes(pressed_at, event.yes):
            self._answer(t, event.yes)
        self._ending.judge(t)

    def _roll(self, t: int, pressed_at: int, face: Face) -> None:
        play, voice, at = self._play, self._voice, self._after_the_readings(pressed_at)
        self._tracker.extend(at, presses.after_entered_roll, face)
        self._owes_done = face is Face.MOUSE
        if play.finished:
            play.tell(t)
            return
        belief = self._tracker.belief(t)
        best = belief.best
        is_late = best.roll is None and face is not Face.MOUSE and not best.outcome(self._options.rules)
        self._object(pressed_at, is_late)
        if face is not Face.MOUSE or voice.heard.is_mouses_turn:  # else he may have begun this turn already
            voice.horizon = max(voice.horizon, at)
        self._close_the_turn(t)
        if is_late:  # so it is the roll of the tuft in the hand
            voice.say(calls.ROLL(face=face))
            voice.heard.face = face
        play.tell(t, quietly=not is_late)
        self._ending.judge(t)
        if not (is_late or play.finished or voice.is_decided):
            voice.announce_roll(pressed_at, face)
            self._dialogue.ask_after_a_roll(t, belief)
            if voice.box_rolls:
                play.leader.follow(t, belief)

    def _object(self, pressed_at: int, is_late: bool) -> None:
        """To a roll that comes on top of another, or before a miss has gone back."""
        earlier = self._voice.heard.roll
        if earlier and pressed_at - earlier.t < self._timings.slip:
            self._voice.say(calls.MISHAP(what=Mishap.SLIP))
        elif self._play.waiting is Waiting.PUT_BACK and not is_late and self._undoing.side is None:
            self._voice.say(calls.MISHAP(what=Mishap.WRONG_PIECE))

    def _close_the_turn(self, t: int) -> None:
        if self._voice.heard.is_mouses_turn:
            self._belated_until = t + self._timings.look
        self._dialogue.drop()
        self._undoing.side = self._voice.heard.roll = None
        self._in_view.hurry()

    def _after_the_readings(self, pressed_at: int) -> int:
        return max(pressed_at, self._tracker.previous.t + 2 if self._tracker.previous else 0)

    def _done(self, t: int, pressed_at: int) -> None:
        is_his = self._voice.heard.is_mouses_turn
        if self._undoing.side is Side.MOUSE:
            self._undoing.mouse_is_done(t)
            self._play.tell(t)
        elif not is_his and (self._voice.is_decided or (self._play.in_hand and self.may_be_confirmed)):
            self._confirm(t)
        elif is_his or pressed_at >= self._belated_until:
            self._end_his_turn(t, self._after_the_readings(pressed_at))

    def _end_his_turn(self, t: int, at: int) -> None:
        voice, heard, pull = self._voice, self._voice.heard, self._play.in_hand
        told, was_his = set(heard.turns), heard.is_mouses_turn
        self._tracker.extend(at, presses.after_done)
        self._in_view.forget_pieces()
        voice.horizon, heard.roll = max(voice.horizon, at), None if was_his else heard.roll
        self._play.tell(t)
        if was_his or self._owes_done or heard.turns.keys() - told:
            self._belated_until, self._owes_done = 0, False
        elif voice.box_rolls:
            self._play.leader.pace.hurry(t)
        elif not self._dialogue.ask_about_done(t, pull and pull.turn.t):
            self._play.remind()

    def _confirm(self, t: int) -> None:
        self._ending.confirmed_at = t
        self._tracker.extend(t, presses.after_confirming)
        self._play.tell(t)

    def _answer(self, t: int, yes: bool) -> None:
        dialogue, voice = self._dialogue, self._voice
        if question := dialogue.question:
            if result := dialogue.answer(t, question, yes):
                self._believe(t, question, result)
        elif yes and self.may_be_confirmed:
            if voice.heard.is_mouses_turn:
                self._done(t, t)
            else:
                self._confirm(t)
        elif yes:
            self._play.remind()
        else:
            if not voice.heard.is_mouses_turn and not self._tracker.watcher.dead:
                voice.horizon = t
                self._play.tell(t, quietly=True)
            question = dialogue.implied(t, self._in_view.latest)
            if question:
                dialogue.ask(t, question._replace(corrects=True))
            else:
                self._play.remind()

    def _believe(self, t: int, question: Question, result: Result) -> None:
        voice = self._voice
        self._dialogue.believe(t, question, result)
        is_about_a_pull = (
            question.turn is not None and not question.for_mouse and question.about is not About.KEPT
        )
        voice.horizon = max(voice.horizon, question.turn + 1 if question.turn and is_about_a_pull else t)
        if not question.may_go_back:
            self._ending.confirmed_at = t
        said = len(voice.cues)
        self._play.tell(t)
        if len(voice.cues) == said and not (voice.is_decided or voice.heard.doubts or question.may_go_back):
            voice.whole_score()

    def _undo(self, t: int) -> None:
        if self._ending.is_put_away or not self._undoing.undo(t):
            self._voice.say(calls.UNDONE(what="nothing"))
            return
        self._ending.outcome = self._dialogue.question = None
        self._play.tell(t, quietly=True)

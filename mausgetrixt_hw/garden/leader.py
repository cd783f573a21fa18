"""Leads the turns when the box rolls the die."""

from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.explaining import presses
from mausgetrixt_hw.garden.explaining.explanation import Explanation, is_mouse
from mausgetrixt_hw.garden.explaining.tracker import Belief, Tracker
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.speech.commentary import Commentary
from mausgetrixt_hw.sensing.kits import State
from mausgetrixt_hw.tabletop.layout import Role
from mausgetrixt_hw.tabletop.pacing import PAUSE_MS, Beat, Pace, Waiting, roll_of

MOST_TUNES = 6  # in one turn


def _has_no_roll(explanation: Explanation) -> bool:
    return explanation.roll is None


class Leader:
    """Leads the turns when the box rolls.

    It rolls when the last turn is over and its words have been said, and times the mouse's tune.
    """

    def __init__(self, tracker: Tracker, voice: Commentary, t: int) -> None:
        self._tracker, self._voice, self._options = tracker, voice, tracker.options
        timings = self._options.timings
        self.pace = Pace[Face](t, PAUSE_MS, timings.tune + timings.settle, timings.reminder)
        self._rolls = self._tunes = 0
        self._roll = voice.heard.roll

    def follow(self, t: int, belief: Belief) -> None:
        """After each public moment. A face that was pressed is led like one of its own."""
        voice, pace = self._voice, self.pace
        if voice.heard.roll == self._roll and not voice.heard.is_mouses_turn and belief.is_sure(_has_no_roll):
            voice.heard.roll = None  # whatever became of it, nobody must be left waiting
        roll = voice.heard.roll
        if belief.is_sure(lambda each: each.own_die):
            voice.box_rolls = False
            voice.say(calls.OWN_DIE(), voice.next_goat())
        elif roll is None:
            if pace.face:
                pace.played(t, 0)
            pace.not_before(t, 0.4 + 0.2 * len(voice.cues))
        elif roll != self._roll:
            self._tunes = 1
            pace.rolled(t, roll.face)
        self._roll = roll

    def next_beat(self, free_at: int) -> int | None:
        """No roll comes before `free_at`."""
        beat, watcher = self.pace.next_beat(), self._tracker.watcher
        if beat is None or beat[1] is not Beat.ROLL:
            return beat and beat[0]
        is_being_pulled = any(watcher.settler.raw[hole] is State.OPEN for hole in watcher.settler.settling)
        return None if is_being_pulled else max(beat[0], free_at)

    def beat(self, t: int) -> Face | None:
        """Returns the face, if it has rolled."""
        voice, face = self._voice, self.pace.face
        if face is None:
            self._rolls += 1
            return roll_of(self._options.seed, self._options.rules.die, self._rolls - 1)
        if face is not Face.MOUSE:
            self.pace.reminded()
            voice.say(calls.REMINDER(waiting=Waiting.PULL), calls.ROLL(face=face))
        elif self._tunes < MOST_TUNES and self._sees_no_nibble(t):
            self._tunes += 1
            self.pace.rolled(t, face)
            voice.say(calls.TUNE_AGAIN())
        else:
            self._tracker.extend(t, presses.after_the_tune)
            voice.heard.roll, voice.horizon = None, t
            voice.say(calls.LOOK_AGAIN())
        return None

    def _sees_no_nibble(self, t: int) -> bool:
        """A piece in his hand may be one, unless it is the last mouse on its way."""
        if self._tracker.watcher.blind_below:
            return False
        best = self._tracker.belief(t).best
        may_move = self._options.rules.mouse_may_move(best.score)
        has_a_piece = any(not (may_move and is_mouse(away.load)) for away in best.layout.having(Role.OFF))
        return best.is_mouses_turn and not (best.roll and best.roll.played) and not has_a_piece

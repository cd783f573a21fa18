"""How a game ends: with a winner who is sure enough, or with an empty garden. Both can be taken back."""

from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.explaining import presses
from mausgetrixt_hw.garden.explaining.explanation import Explanation, is_mouse
from mausgetrixt_hw.garden.explaining.tracker import Belief, Tracker
from mausgetrixt_hw.garden.pieces import Face, Piece
from mausgetrixt_hw.garden.rules import Outcome, Side
from mausgetrixt_hw.garden.speech import facts
from mausgetrixt_hw.garden.speech.commentary import Commentary
from mausgetrixt_hw.garden.speech.dialogue import Dialogue
from mausgetrixt_hw.sensing.kits import Kit, State
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.search import Opinion

MOST_TURNS = 5000  # this bounds the memory that faulty electronics can take


class Ending:
    """Decides when the game is over, and names the winner.

    It goes by all that is known, secrets too. So it says nothing but that the game is over, or may be.
    """

    def __init__(self, tracker: Tracker, voice: Commentary, dialogue: Dialogue, t: int) -> None:
        self._tracker, self._voice, self._dialogue = tracker, voice, dialogue
        self._rules, self._timings = tracker.options.rules, tracker.options.timings
        self.outcome: Outcome | None = None
        self.mice_left: dict[int, Piece | None] | None = None  # as `Options.left` has them
        self.is_put_away = self.is_abandoned = False
        self.may_be_over = False  # so what is hung from now on may be for the next round
        self.has_stopped = False  # and surely is
        self.is_being_filled = False  # as if for the next round
        self.is_his_last_turn = False
        self.confirmed_at = self._stirred_at = self._judged_at = t
        self._due: int | None = None  # when the winner may be named

    def stirred(self, t: int) -> None:
        self._stirred_at = t

    def next_look(self) -> int | None:
        """When it is next worth judging, if nothing happens."""
        timings = self._timings
        waits = (timings.mess, timings.look, timings.long_look, *self._silences())
        times = [self._stirred_at + wait for wait in waits] + ([] if self._due is None else [self._due])
        return min((t for t in times if t > self._judged_at), default=None)

    def judge(self, t: int) -> None:
        tracker, is_empty = self._tracker, self._tracker.watcher.is_empty
        silences = [
            n for n, wait in enumerate(self._silences()) if self._judged_at < self._stirred_at + wait <= t
        ]
        is_its_own_doing = self.outcome and self._voice.box_rolls  # as it has stopped rolling
        for earlier in () if is_empty or is_its_own_doing else silences:
            tracker.extend(t, presses.after_silence, earlier)
        self._judged_at, belief = t, tracker.belief(t)
        best = belief.best
        stopped = belief.margin(lambda each: each.stopped)
        is_settled = self.is_put_away and t - self._stirred_at >= self._timings.look  # the likelier will do
        needed = costs.SURE_OF_THE_END if best.outcome(self._rules) else costs.SURE
        self.has_stopped = stopped >= (1 if is_settled else needed)
        is_undecided = best.is_in_a_mess or stopped > (0 if is_settled else -costs.SURE)
        is_cleared = is_empty or (self.may_be_over and is_undecided)
        self.may_be_over = bool(self.outcome or is_cleared or best.stopped or best.outcome(self._rules))
        is_his = (
            best.last is not None and not best.last.is_a_pull and t - best.last.t < self._timings.long_look
        )
        self.is_his_last_turn = is_his and not self.outcome and best.outcome(self._rules) is not None
        if best.past and best.past.rolls > MOST_TURNS and not self.is_abandoned:
            self.abandon()
        if self.outcome or self.is_abandoned:
            return
        stays_empty = is_empty and t >= self._stirred_at + self._timings.mess
        is_left_empty = stays_empty or (self.is_being_filled and self.has_stopped)
        needed = 1 if is_left_empty else self._needed(t, belief)
        self._name_the_winner(t, belief, needed, at_once=is_left_empty)
        if is_left_empty and not (self.outcome or self.is_put_away):
            self.is_put_away, self._dialogue.question = True, None
            tracker.publish()
            self._voice.say(calls.PUT_AWAY())
        elif silences and not (self.outcome or self.is_put_away):
            self._dialogue.ask_in_the_silence(t, belief)

    def reopens(self, belief: Belief) -> bool:
        """Whether the players have shown that the game goes on."""
        if self.outcome and belief.is_sure(lambda each: self._winner(each) is not self.winner):
            self._voice.say(calls.WIN_TAKEN_BACK())
            self.outcome, self.is_put_away = None, False
            return True
        if self.is_put_back:
            self.is_put_away = False
            return True
        return False

    def abandon(self) -> None:
        self.is_put_away = self.is_abandoned = True
        self._dialogue.question = None
        self._voice.say(calls.PUT_AWAY())

    def likeliest(self, belief: Belief) -> Explanation:
        """The one with the likeliest score, of those that agree with what has been said of the winner."""
        if self.outcome or self.is_put_away or not belief.is_sure(self._winner):
            belief = belief.where(lambda each: self._winner(each) is self.winner)
        score, _ = belief.likeliest(lambda each: each.score)
        return belief.where(lambda each: each.score == score).best

    @property
    def is_put_back(self) -> bool:
        return self.is_put_away and not (self.outcome or self.is_abandoned or self.may_be_over)

    @property
    def winner(self) -> Side | None:
        return self.outcome.winner if self.outcome else None

    def _winner(self, explanation: Explanation) -> Side | None:
        outcome = explanation.outcome(self._rules)
        return outcome.winner if outcome else None

    def _silences(self) -> list[int]:
        return [self._timings.still * 2**n for n in range(len(costs.BREAK))]

    def _needed(self, t: int, belief: Belief) -> int:
        """Less, after a long silence or the players' word. The end of the mouse's turn counts as that."""
        last = belief.best.last
        if t - self._stirred_at >= 4 * self._timings.still:
            return 1 if belief.is_sure(self._winner) else costs.AT_LAST
        is_all_back = belief.margin(lambda each: not each.layout.expected) >= costs.SURE_OF_WINNER
        is_his = last and last.face is Face.MOUSE and is_all_back
        is_confirmed = last and last.t < (self._voice.horizon if is_his else self.confirmed_at)
        return costs.SURE if is_confirmed else costs.SURE_OF_WINNER

    def _name_the_winner(self, t: int, belief: Belief, needed: int, at_once: bool) -> None:
        winner, margin = belief.likeliest(self._winner)
        self._due = None
        if winner is None or margin < needed:
            return
        everything, belief = belief, belief.where(lambda each: self._winner(each) is winner)
        best = self.likeliest(belief)
        if t >= self._earliest(best) and not at_once:
            self._dialogue.ask_before_the_winner(t, everything)
        self._due = self._earliest(best)
        if t >= self._due or at_once:
            self.outcome = best.outcome(self._rules)
            self._announce(t, belief, best)
            self.is_his_last_turn = False
            self._tracker.extend(t, presses.after_naming)

    def _earliest(self, best: Explanation) -> int:
        """The players get time to object. A last nibble waits for the end of his turn."""
        last, timings, voice, question = best.last, self._timings, self._voice, self._dialogue.question
        if question:
            return self._dialogue.asked_at + (timings.still if question.corrects else 2 * timings.look)
        if last is None or last.t < self.confirmed_at:
            return 0
        if last.is_a_pull or last.hole is None:
            return last.t + timings.win
        if last.t >= voice.horizon:
            return last.t + (timings.still if voice.heard.is_mouses_turn else timings.long_look)
        options = self._tracker.options
        sees_blunders = options.kit is not Kit.TUFT and options.setup != "free"
        return voice.horizon + timings.win * (not sees_blunders)

    def _announce(self, t: int, belief: Belief, best: Explanation) -> None:
        voice = self._voice
        voice.horizon, voice.heard.roll, self._dialogue.question = max(t, voice.horizon) + 1, None, None
        voice.catch_up(t, Opinion([(0, best)]))
        if self.outcome and self.outcome.winner is Side.GOATS:
            voice.say(calls.GOATS_WIN(reason=self.outcome.reason))
        else:
            voice.say(calls.MOUSE_WINS())
        dens = self._dens(belief)
        known = {mouse: hole for hole, mouse in dens.items() if mouse}
        voice.say(*(calls.HIDING_PLACE(colour=mouse.colour, hole=known[mouse]) for mouse in sorted(known)))
        left = self._rules.mice - best.score.mice
        self.mice_left = dens if len(dens) >= left else None
        if len(known) < left:
            voice.say(calls.SHOW_GARDEN())

    def _dens(self, belief: Belief) -> dict[int, Piece | None]:
        """Where mice surely hang, and which, if that is sure too. The last may have moved at the very end."""
        bare = [hole for hole, state in self._tracker.watcher.states.items() if state is State.BARE]
        belief = belief.where(lambda each: not any(is_mouse(each.layout.at(hole)) for hole in bare))
        return {hole: facts.mouse_at(belief, hole) for hole in facts.dens(belief) if hole not in bare}

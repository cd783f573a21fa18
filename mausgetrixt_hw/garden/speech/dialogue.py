"""The players' own word: when it is worth asking for, and what it means to the search."""

from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import About, Rule
from mausgetrixt_hw.garden.explaining import presses
from mausgetrixt_hw.garden.explaining.explanation import Explanation, Turn
from mausgetrixt_hw.garden.explaining.tracker import Belief, Tracker
from mausgetrixt_hw.garden.results import GOATS_RESULTS, KEEPS, Result
from mausgetrixt_hw.garden.speech import facts
from mausgetrixt_hw.garden.speech.commentary import Commentary
from mausgetrixt_hw.garden.speech.questions import Question
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.tabletop import costs

MOST_IGNORED = 2  # questions in a row, after which it asks no more; twice that once they have answered

_FOR_THE_MOUSE = {Result.ROOT: Result.NIBBLE, Result.MOUSE: Result.BLUNDER, Result.MISS: Result.NONE}


class Dialogue:
    """Asks the players questions, and takes their answers.

    It asks only if the answer would change the score or the winner, and somebody is likely to give it.
    """

    def __init__(self, tracker: Tracker, voice: Commentary) -> None:
        self._tracker, self._voice, self._options = tracker, voice, tracker.options
        self.question: Question | None = None
        self.asked_at, self.asked_otherwise = 0, self._options.asked_otherwise
        self.cheer_due: int | None = None
        self._ignored, self._has_answered = 0, False
        self._is_unanswered = False  # the last question has had no answer
        self._has_moved_on = False  # and a turn has begun since
        self._asked: set[object] = set()

    # Asking

    def ask(self, t: int, question: Question) -> None:
        self.question, self.asked_at = question, t
        self._is_unanswered, self._has_moved_on = True, False
        self._voice.say(question.cue())
        self._voice.teach(Rule.ANSWER)

    def drop(self) -> None:
        self._ignored += self.question is not None
        self._has_moved_on, self.question = True, None

    def ask_what_matters(self, t: int, belief: Belief) -> None:
        """That the game may have ended some turns ago has no say in it, as his moves would tip that."""
        pieces_gone = sum(belief.best.score)
        belief = belief.where(lambda each: not each.stopped or sum(each.score) >= pieces_gone)
        last, question = self._voice.heard.last, self.question
        turn = question.turn if question and not question.corrects else None
        if turn and not belief.best.layout.away_since(turn):
            self.question = None  # it has gone back, and the question must not stay the last word
            if not self._voice.cues:
                self._voice.say(self._voice.next_goat())
        if last is None or self._voice.is_in_a_mess or self._voice.heard.roll:
            return
        has_been_looked_at = last.in_doubt or t - last.turn.t >= self._options.timings.look
        if last.turn.is_a_pull and has_been_looked_at and self._asks_for_a_cheer(t, belief):
            return
        may_have_ended = abs(belief.margin(self._has_ended)) < costs.SURE_OF_WINNER
        if may_have_ended and self._voice.heard.doubts > last.in_doubt:
            self.ask_about_the_mice(t, belief)
        if self._may_be_his(t, belief, last.turn):
            self.ask_who_took(t, last.turn.t)
        elif question := self._about_the_pull(t, belief, last.turn):
            self._offer(t, question, (question.about, last.turn.t))
        if may_have_ended and self._voice.heard.doubts:
            self.ask_about_the_mice(t, belief)

    def hear_the_cheer(self, t: int) -> None:
        """It is the answer of players who press nothing."""
        self.cheer_due, watcher = None, self._tracker.watcher
        has_cheered = watcher.is_empty or sum(since >= self.asked_at for since in watcher.out.values()) > 1
        self._tracker.extend(t, presses.after_count, self._options.rules.mice, has_cheered, costs.NO_CHEER)

    def _asks_for_a_cheer(self, t: int, belief: Belief) -> bool:
        """In place of a question about the last mouse, if the box leads and nobody has ever answered."""
        last, mice = self._voice.heard.last, self._options.rules.mice
        if last is None or not self._voice.box_rolls or self._has_answered:
            return False
        if abs(belief.margin(lambda each: each.score.mice == mice)) >= costs.SURE_OF_WINNER:
            return False
        if self._is_first((calls.CHEER_IF_WON, last.turn.t)):
            self.asked_at, self.cheer_due = t, t + 2 * self._options.timings.look
            self._voice.say(calls.CHEER_IF_WON())
        return True

    def ask_about_the_mice(self, t: int, belief: Belief) -> None:
        """Nobody remembers which keep was which, but the goats can see how many mice they have."""
        mice, margin = belief.likeliest(lambda each: each.score.mice)
        if margin < costs.CERTAIN:
            rival, _ = belief.where(lambda each: each.score.mice != mice).likeliest(
                lambda each: each.score.mice
            )
            question = Question(About.EARLIER, mice=min(3, mice + (rival > mice)))
            self._offer(t, question, (sum(belief.best.score), question.mice))

    def ask_before_the_winner(self, t: int, belief: Belief) -> None:
        """Players who answer can settle the keeps that are still in doubt."""
        if self._has_answered and self._voice.heard.doubts:
            self.ask_about_the_mice(t, belief)

    def ask_in_the_silence(self, t: int, belief: Belief) -> None:
        """The game may be over in a way that no sensor has shown."""
        if belief.margin(self._has_ended) <= -costs.SURE or self._voice.heard.is_mouses_turn:
            return
        if self._asks_for_a_cheer(t, belief):
            return
        if self.question and self.question.about is About.MOUSE:
            self.drop()
        # Where nibbles show, they are evidence of the order, so a question about it would give them away.
        if self._voice.heard.doubts or self._options.kit is Kit.TUFT:
            self.ask_about_the_mice(t, belief)
        seen = self._tracker.public_belief(t).best.guessed
        if not self._voice.heard.doubts and any(each.guessed > seen for each in belief.close_to_best()):
            self._offer(t, Question(About.EMPTY, for_mouse=True), sum(belief.best.score))

    def ask_who_took(self, t: int, turn: int) -> None:
        """On the piece kit, a piece that goes without a roll counts as a nibble until the goats claim it."""
        kind, in_doubt = facts.kind_if_kept(self._tracker.belief(t), turn)
        self.drop()
        self._offer(t, Question(About.KEPT, turn, if_yes=None if in_doubt else kind), turn)

    def ask_after_a_roll(self, t: int, belief: Belief) -> None:
        """On the piece kit, it is the last chance to learn who took a piece that went without one."""
        last = belief.best.last
        if self._options.kit is not Kit.PIECE or last is None or last.face:
            return
        margin = belief.margin(lambda each: each.result_at(last.t) in GOATS_RESULTS)
        if abs(margin) < costs.SURE and belief.best.layout.away_since(last.t):
            self.ask_who_took(t, last.t)

    def ask_about_done(self, t: int, pull: int | None) -> bool:
        """No nibble showed, but the kit may have missed it or taken it for a pull. False if not."""
        if not self._options.buttons:
            return False
        if pull and self._options.kit is Kit.PIECE:
            self.ask(t, Question(About.NIBBLED, pull, for_mouse=True, if_no=About.KEPT))
        elif self._tracker.watcher.blind_below:
            if_no = About.EMPTY if self._voice.heard.turns else None
            self.ask(t, Question(About.NIBBLED, for_mouse=True, if_no=if_no))
        return self.asked_at == t

    def _may_be_his(self, t: int, belief: Belief, turn: Turn) -> bool:
        """On the piece kit, the roll may have gone on a bare tuft, and the next not have been entered."""
        if self._options.kit is not Kit.PIECE or turn.t in self._asked:
            return False
        is_away = belief.best.layout.away_since(turn.t) and t - turn.t >= self._options.timings.look
        margin = belief.margin(lambda each: each.result_at(turn.t) in (Result.NIBBLE, Result.BLUNDER))
        return bool(turn.result is Result.MISS and is_away) and margin > -costs.SURE

    def _about_the_pull(self, t: int, belief: Belief, turn: Turn) -> Question | None:
        """Only while everyone knows which piece is meant."""
        if not turn.is_a_pull or not belief.best.layout.away_since(turn.t):
            return None
        margin = facts.keep_margin(belief, turn.t)
        may_ask_early = not self._voice.box_rolls or self._has_answered
        is_likely = may_ask_early and margin > -costs.SURE and t - turn.t >= self._options.timings.look
        if margin < costs.SURE and not is_likely:
            return None
        kind, in_doubt = facts.kind_if_kept(belief, turn.t)
        wins = belief.where(lambda each: each.result_at(turn.t) in KEEPS).margin(self._has_ended)
        may_go_back = margin < (costs.CERTAIN if wins > -costs.SURE else costs.SURE)
        if turn.face and wins >= costs.SURE and margin < costs.SURE_OF_WINNER:
            return Question(About.KEEPING, turn.t, if_yes=None if in_doubt else kind)
        return Question(About.MOUSE, turn.t, may_go_back=may_go_back) if in_doubt else None

    def _offer(self, t: int, question: Question, occasion: object) -> None:
        """What the winner depends on is asked even of players who have ignored the rest."""
        is_vital = question.about in (About.EARLIER, About.EMPTY)
        is_ignored = self._ignored >= MOST_IGNORED * (2 if self._has_answered else 1)
        is_welcome = self._options.buttons and (is_vital or not is_ignored) and self.question is None
        if is_welcome and self._is_first(occasion):
            self.ask(t, question)

    def _is_first(self, occasion: object) -> bool:
        is_first = occasion not in self._asked
        self._asked.add(occasion)
        return is_first

    def _has_ended(self, explanation: Explanation) -> bool:
        return explanation.outcome(self._options.rules) is not None

    # Listening

    def takes(self, pressed_at: int, yes: bool) -> bool:
        """Not before the question was heard. An earlier referee's questions on a pull ended in a tell."""
        if self.asked_otherwise:
            return (
                self.question.about not in (About.MOUSE, About.KEEPING, About.EARLIER)
                if self.question
                else yes
            )
        is_fresh = not self._has_moved_on or pressed_at - self.asked_at < 2 * self._options.timings.look
        if self.question is None and self._is_unanswered and is_fresh:
            self._is_unanswered = False  # it was meant for that question, and must not start a correction
            self._ignored = 0
            return False
        return pressed_at >= self.asked_at

    def implied(self, t: int, pull: int | None) -> Question | None:
        """What the players mean when they speak unasked. `pull` is a tuft that is out, and not yet named."""
        heard, last = self._voice.heard, self._voice.heard.last
        if pull or heard.is_mouses_turn:
            return Question(About.KEEPING, pull) if pull else Question(About.BLUNDER, t, for_mouse=True)
        is_recent = last and not heard.roll and t - self._voice.horizon < self._options.timings.long_look
        if self._tracker.watcher.dead and not is_recent:
            return Question(About.KEEPING)
        if last is None:
            return None
        his = not last.turn.is_a_pull
        return Question(About.BLUNDER if his else About.KEEPING, last.turn.t, for_mouse=his)

    def answer(self, t: int, question: Question, yes: bool) -> Result | None:
        """Returns the result, unless it takes another question."""
        then = question.after(yes)
        if isinstance(then, Result):
            return then
        if question.about is About.KEPT:  # so much is known, even if the next question gets no answer
            self._tracker.extend(t, presses.after_tell, question.turn, KEEPS)
        is_his = question.for_mouse and then is not About.KEPT
        self.ask(t, Question(then, question.turn, is_his, corrects=question.corrects))
        return None

    def believe(self, t: int, question: Question, result: Result) -> None:
        self.question, self._ignored, self._has_answered, self._is_unanswered = None, 0, True, False
        tracker, turn, told = (
            self._tracker,
            question.turn,
            _FOR_THE_MOUSE[result] if question.for_mouse else result,
        )
        if question.about is About.EARLIER:
            tracker.extend(t, presses.after_count, question.mice, result is Result.MOUSE, costs.WRONG_ANSWER)
        elif question.about is About.EMPTY:
            tracker.extend(t, presses.after_empty_garden, result is Result.ROOT)
        elif turn is None:
            if told is not Result.NONE:
                tracker.extend(t, presses.after_claim, told)
        elif question.about is About.KEPT and result is Result.MISS:
            tracker.extend(t, presses.after_tell, turn, {Result.NIBBLE, Result.BLUNDER, Result.MISS})
        elif question.for_mouse and self._voice.heard.is_mouses_turn:
            self._voice.heard.roll = None
            tracker.extend(t, presses.after_tell, None, {told})
        else:
            tracker.extend(
                t, presses.after_tell, turn, {told, Result.MISS} if question.may_go_back else {told}
            )

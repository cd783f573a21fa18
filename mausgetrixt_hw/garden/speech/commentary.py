"""Tells the table whatever the ledger holds that it has not heard yet, and may hear by now."""

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import Mishap, Rule
from mausgetrixt_hw.garden.judging.knowledge import GONE
from mausgetrixt_hw.garden.judging.order import Trust
from mausgetrixt_hw.garden.judging.standing import Ruling, Standing
from mausgetrixt_hw.garden.options import Options
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import KEEPS, Result
from mausgetrixt_hw.garden.rules import Outcome, Score, Side
from mausgetrixt_hw.garden.speech.questions import Question, about_the_mice, about_this_turn
from mausgetrixt_hw.garden.tracker import Tracker
from mausgetrixt_hw.garden.tracking.log import Entry, Moment, Trip
from mausgetrixt_hw.garden.tracking.turns import GoatTurn, MouseTurn, Step, Turn

_MOUSE_CALLS = {Result.NIBBLE: calls.NIBBLE, Result.BLUNDER: calls.BLUNDER, Result.NONE: calls.NO_NIBBLE}
_MESS = calls.MISHAP(what=Mishap.MESS)

_Gist = tuple[Result | Mishap | None, bool]  # the call, and whether it is asked about instead


class Commentary:
    """Its public fields are the game as the table has heard it, so they hold no secret."""

    def __init__(self, tracker: Tracker, options: Options) -> None:
        self._tracker, self._ledger, self._options = tracker, tracker.ledger, options
        self.question: Question | None = None
        self.roll: Moment | None = None  # announced, and not yet played
        self.face: Face | None = None  # of the latest turn, if it was entered
        self.turn: Turn | None = None  # the latest that has a result
        self.told_at: int | None = None  # when that was told
        self.score, self.turns = Score(), 0
        self._cues: list[Cue] = []
        self._heard: dict[Entry, _Gist] = {}
        self._asked: set[tuple[Entry, object]] = set()
        self._said_once: set[Rule | Mishap] = set()
        self._knows_whose_turn = True

    @property
    def goat(self) -> int | None:
        """Whose turn it is, or is next."""
        sure = self._knows_whose_turn or self._options.goats == 1
        return self.turns % self._options.goats + 1 if sure else None

    @property
    def standing(self) -> Standing:
        turn = self._last_public_turn()
        return self._ledger.ruling(turn).after if turn else self._ledger.start

    @property
    def is_decided(self) -> bool:
        return self.standing.is_over()

    def say(self, *cues: Cue) -> None:
        self._cues += cues

    def take_cues(self) -> list[Cue]:
        cues, self._cues = self._cues, []
        return cues

    def teach(self, *rules: Rule) -> None:
        if self._options.teach:
            self.say(*(calls.TEACH(rule=rule) for rule in rules if rule not in self._said_once))
            self._said_once.update(rules)

    def ask(self, question: Question) -> None:
        self.question = question
        self.say(question.cue())
        self.teach(Rule.ANSWER)

    def drop_question(self) -> None:
        self.question = None

    def announce_roll(self, roll: Moment) -> None:
        self.roll, self.face = roll, roll.face
        if roll.face is Face.MOUSE:
            self.say(calls.MOUSE_TURN(face=Face.MOUSE))
            self.teach(Rule.MOUSE)
        elif roll.face:
            self.say(calls.ROLL(face=roll.face))
            self.teach(Rule.CLOVER if roll.face is Face.CLOVER else Rule.COLOUR)

    def next_goat(self) -> None:
        self.say(calls.NEXT_GOAT(goat=self.goat) if self.goat else calls.GO_ON())

    def whole_score(self) -> None:
        self.score, self.turns = self.standing.score, self.standing.turns
        self._say_score("all")

    def take_back(self, keys: list[Entry], roll: Moment | None = None) -> None:
        """These are no turns any more, which needs no correction. `roll` is to be played after all."""
        self._tracker.read()
        for key in keys:
            self._heard.pop(key, None)
        self.question, self.roll, self.turn = None, roll, self._last_public_turn()
        self.score, self.turns = self.standing.score, self.standing.turns

    def catch_up(self, moment: bool = False, rolling_on: bool = False) -> None:
        """The mouse player's doings wait for a public `moment`, or for news of the goats' own.

        With `rolling_on`, the next roll has come already, so it is too late for questions.
        """
        self._tracker.read()
        if not self._tracker.messes.away:
            self._said_once.discard(Mishap.MESS)
        changed = self._ledger.changed
        for key in [key for key in changed if not self._is_news(key)]:
            del changed[key]
        if moment or not all(map(self._is_the_mouses, changed)):
            self._tell_the_news(rolling_on)

    def ask_again(self) -> None:
        """For a win that waits. By now nobody may know any more which piece was meant."""
        self.question = None
        if question := self._next_question(again=True):
            self.ask(question)

    def winner(self, turn: Turn, outcome: Outcome) -> None:
        ruling = self._ledger.ruling(turn)
        self.question = self.roll = None
        if self._heard.get(turn.key) != (ruling.result, False):
            self._call(turn, ruling)
        self._score_news(ruling.after)
        self.say(
            calls.GOATS_WIN(reason=outcome.reason) if outcome.winner is Side.GOATS else calls.MOUSE_WINS()
        )
        knowledge = ruling.after.knowledge
        at_large = {colour: knowledge.mice[colour] for colour in knowledge.mice_at_large}
        known = {colour: min(places) for colour, places in at_large.items() if len(places) == 1}
        self.say(*(calls.HIDING_PLACE(colour=colour, hole=at) for colour, at in known.items() if at != GONE))
        if ruling.after.mice_left > len(known):
            self.say(calls.SHOW_GARDEN())

    # What is news

    def _public_step(self, key: Entry) -> Step | None:
        """Whatever follows the deciding turn is no part of the game."""
        step, deciding = self._ledger.step(key), self._ledger.deciding
        beyond = (
            isinstance(step, Turn) and deciding and self._ledger.place(step) > self._ledger.place(deciding)
        )
        return step if step and step.public and not beyond else None

    def _last_public_turn(self) -> Turn | None:
        turns = (step for step in reversed(self._ledger.steps) if isinstance(step, Turn))
        return next((turn for turn in turns if self._public_step(turn.key) and self._gist(turn)[0]), None)

    def _gist(self, step: Step) -> _Gist:
        ruling = self._ledger.ruling(step)
        return ruling.result if isinstance(step, Turn) else ruling.mishap, ruling.in_doubt

    def _is_news(self, key: Entry) -> bool:
        step = self._public_step(key)
        return self._heard.get(key) != (step and self._gist(step))

    def _is_the_mouses(self, key: Entry) -> bool:
        """A goat's roll counts as his, since a nibble makes it stale."""
        step = self._public_step(key)
        if step is None:
            return self._heard[key][0] not in KEEPS
        return isinstance(step, MouseTurn) or (isinstance(step, GoatTurn) and not step.lift)

    # Telling it

    def _tell_the_news(self, rolling_on: bool) -> None:
        last, self.turn = self.turn, self._last_public_turn()
        keys = list(self._ledger.changed)
        self._ledger.changed.clear()
        for key in [key for key in keys if not self._public_step(key)]:
            if self._heard.pop(key)[0] in KEEPS and isinstance(key, Trip) and key.ended is not None:
                self.say(calls.CORRECTION(now=Result.MISS))
        steps = sorted(filter(None, map(self._public_step, keys)), key=self._ledger.place)
        called = [step for step in steps if self._tell(step)]
        if self.turn and not (last and last.key is self.turn.key):
            self.told_at = self._tracker.now
            self.question = self.question if self.question and self.question.key is self.turn.key else None
        self._conclude(rolling_on, turn_is_over=self.turn in called)

    def _tell(self, step: Step) -> bool:
        """Returns whether a turn was called."""
        ruling, (before, asked) = self._ledger.ruling(step), self._heard.get(step.key, (None, False))
        self._heard[step.key] = self._gist(step)
        if not isinstance(step, Turn):
            self._mishap(ruling.mishap)
            return False
        self._follow_the_rolls(step, ruling)
        if not ruling.result or ruling.in_doubt:
            return False
        if before and before is not ruling.result and not asked:
            self.say(calls.CORRECTION(now=ruling.result))
        self._call(step, ruling)
        return True

    def _follow_the_rolls(self, turn: Turn, ruling: Ruling) -> None:
        late = turn.late_roll if isinstance(turn, GoatTurn) else None
        played = ruling.result or (turn.trips and not late)
        if self.roll and played and (self.roll in (turn.roll, late) or turn.key.t > self.roll.t):
            self.roll = None
        if ruling.result:
            entered = (turn.face or late) and not turn.after_peek if isinstance(turn, GoatTurn) else turn.roll
            self._knows_whose_turn &= bool(entered)
            self.face = self.face if turn.roll or late or self.roll else None

    def _conclude(self, rolling_on: bool, turn_is_over: bool) -> None:
        key = self.question and self.question.key
        if isinstance(key, Trip) and (key.ended is not None or key.mess):
            self.question = None
        new_question = None if rolling_on else self._next_question(again=False)
        self.turns = self.standing.turns
        if not ((new_question or self.question) and self.turn and self._gist(self.turn)[1]):
            self._score_news(self.standing)
        if self._ledger.trust is not Trust.ALL:
            self._mishap(Mishap.MIXED_UP)
        if new_question:
            self.ask(new_question)
        elif turn_is_over and not (rolling_on or self.question or self.roll or self.is_decided):
            self.next_goat()

    def _next_question(self, again: bool) -> Question | None:
        """A keep is asked about once, and again at each new score that may be the last."""
        turn, latest = self._last_public_turn(), self._ledger.last_turn(public=True)
        busy = self.roll.face is not Face.MOUSE if self.roll else latest and not self._gist(latest)[0]
        if self.question or turn is None or (busy and not again and not self.is_decided):
            return None
        ruling = self._ledger.ruling(turn)
        standing, own = ruling.after, about_this_turn(turn, ruling)
        if own and not again and self._is_first_time(turn.key, None):
            return own
        matters = standing.may_be_over() and not standing.is_over(with_favoured=True)
        occasion = turn.key if standing.outcome() else standing.score  # which may never change again
        for question in about_the_mice(standing):
            skipped = [self._is_first_time(doubt.turn.key, None) for doubt in question.alike]
            if (matters and self._is_first_time(question.key, occasion)) or any(skipped) or again:
                return question
        return None

    def _is_first_time(self, key: Entry, occasion: object) -> bool:
        first = (key, occasion) not in self._asked
        self._asked.add((key, occasion))
        return first

    def _mishap(self, mishap: Mishap | None) -> None:
        if mishap and mishap not in self._said_once and calls.MISHAP(what=mishap) not in self._cues:
            self.say(calls.MISHAP(what=mishap))
            self._said_once |= {mishap} & {Mishap.MESS, Mishap.MIXED_UP}

    def _call(self, turn: Turn, ruling: Ruling) -> None:
        self._heard[turn.key] = ruling.result, False
        if ruling.result in _MOUSE_CALLS:
            if (cue := _MOUSE_CALLS[ruling.result]()) not in self._cues:  # once for several turns
                self.say(cue)
            self._mishap(ruling.mishap)
        elif ruling.result in KEEPS:
            self.say(
                calls.ROOT(when="now")
                if ruling.result is Result.ROOT
                else calls.MOUSE(colour=ruling.colour or "any", when="now")
            )
            self.teach(Rule.KEEP)
            if not ruling.after.outcome():
                self.say(calls.SOIL_TILE())
        else:
            # Never what it is: how exactly that is known depends on the mouse player's secrets.
            out = isinstance(turn, GoatTurn) and turn.lift and not turn.lift.back
            self.say(calls.MISS(tuft="out" if out else "back"))
            self.teach(Rule.BARE if self.score.eaten and Rule.REMEMBER in self._said_once else Rule.REMEMBER)

    def _score_news(self, standing: Standing) -> None:
        before, now = self.score, standing.score
        self.score, self.turns = now, standing.turns
        roots, mice = now.roots != before.roots, now.mice != before.mice
        if (roots or mice) and _MESS not in self._cues:
            self._say_score("all" if roots and mice else "roots" if roots else "mice")
        if now.eaten > before.eaten and standing.roots_left > 0:
            self.say(calls.ROOTS_LEFT(count=min(standing.roots_left, 18)))
        if now.mice > before.mice and now.mice == standing.rules.mice - 1 and not standing.outcome():
            self.say(calls.LAST_MOUSE())
            self.teach(Rule.LAST_MOUSE)

    def _say_score(self, news: str) -> None:
        self.say(calls.SCORE(roots=min(self.score.roots, 18), mice=min(self.score.mice, 3), news=news))

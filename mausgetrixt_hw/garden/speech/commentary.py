"""Tells the table what has become sure, as far as the goats may know it."""

from itertools import islice

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import Mishap, Rule
from mausgetrixt_hw.garden.explaining.explanation import KnownRoll, Order, Turn
from mausgetrixt_hw.garden.explaining.tracker import Belief, Tracker
from mausgetrixt_hw.garden.options import Roller
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import KEEPS, Result
from mausgetrixt_hw.garden.speech import facts
from mausgetrixt_hw.garden.speech.heard import Heard, Told
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import Role

RECENT = 100  # turns that are looked at again, which is more than a game has

_MOUSE_CALLS = {Result.NIBBLE: calls.NIBBLE, Result.BLUNDER: calls.BLUNDER, Result.NONE: calls.NO_NIBBLE}


class Commentary:
    """Says the difference between what is sure and what has been heard.

    Turns from the `horizon` on are not told yet. It moves only when the goats do something.
    """

    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._options, self._rules = tracker, tracker.options, tracker.options.rules
        self.heard, self.horizon = Heard(), 0
        self.box_rolls = self._options.roller is Roller.BOX
        self.is_decided = self.is_in_a_mess = False
        self.cues: list[Cue] = []
        start = tracker.search.paid[0][1]
        self._order, self._missing = start.order, start.missing
        self._said_once: set[object] = set()

    @property
    def goat(self) -> int | None:
        """Whose turn it is, or is next."""
        goats = self._options.goats
        return self.heard.rolls % goats + 1 if self.heard.knows_whose_turn or goats == 1 else None

    def say(self, *cues: Cue) -> None:
        self.cues += cues

    def teach(self, *rules: Rule) -> None:
        self.say(*self._lessons(*rules))

    def announce_roll(self, t: int, face: Face) -> None:
        self.heard.roll, self.heard.face = KnownRoll(t, face), face
        if face is Face.MOUSE:
            self.say(calls.MOUSE_TURN(face=face), *[calls.LOOK_AWAY()] * self.box_rolls)
            self.teach(Rule.TUNE if self.box_rolls else Rule.MOUSE)
        else:
            self.say(calls.ROLL(face=face))
            self.teach(Rule.CLOVER if face is Face.CLOVER else Rule.COLOUR)

    def next_goat(self) -> Cue:
        return calls.NEXT_GOAT(goat=self.goat) if self.goat and not self.box_rolls else calls.GO_ON()

    def whole_score(self) -> None:
        self.heard.said = self.heard.score
        self.say(self._score("all"))

    def catch_up(self, t: int, belief: Belief, pull: int | None = None, quietly: bool = False) -> None:
        """`pull` has just come up, and goes first. `quietly` leaves out whose turn it is."""
        heard = self.heard
        if pull:
            belief = facts.if_pulled(belief, pull)
        turns = list(islice(belief.best.until(self.horizon).turns(), RECENT))
        self.is_decided = belief.is_sure(lambda each: each.until(self.horizon).outcome(self._rules))
        news = self._mishaps(t, belief) + self._strike_out(t, belief, turns)
        first = []
        for turn in reversed(turns):
            if turn.t == pull:
                first = self._name(t, belief, turn)
            elif turn.is_a_pull:
                news += self._call(t, belief, turn, is_latest=turn is turns[0] and not heard.roll)
            else:
                news += [cue for cue in self._call_his(t, belief, turn) if cue not in news]
        news += self._score_news(belief)
        goat = self._pass_the_die(quietly)
        self.say(*first, *(goat + news if pull and not heard.face else news + goat))

    # The turns

    def _name(self, t: int, belief: Belief, turn: Turn) -> list[Cue]:
        self.heard.note(Told(turn._replace(result=Result.MISS), called=False))
        self._played(turn)
        piece = facts.piece_in_hand(belief, turn.t)
        may_be_bare = self._options.kit is Kit.TUFT and self.heard.score.eaten and piece["kind"] != "mouse"
        may_have_moved = self._rules.mouse_may_move(self.heard.score)  # and how sure that is, is a secret
        self.heard.colour = (
            None if piece["colour"] == "any" or may_be_bare or may_have_moved else piece["colour"]
        )
        if turn.face is None:  # on other kits it may be a bluff, whose piece is a secret
            return [calls.FOUND(**piece)] if self._options.kit is Kit.RING else []
        call = self._call(t, belief, turn, is_latest=True)
        return call or [calls.KEEP_IF(face=turn.face)] * self.box_rolls

    def _call(self, t: int, belief: Belief, turn: Turn, is_latest: bool) -> list[Cue]:
        told = self.heard.turns.get(turn.t)
        if told and told.called and told.turn.result is turn.result and not told.in_doubt:
            self.heard.turns[turn.t] = told._replace(turn=turn)
            return self._mishap(turn.mishap) if turn.mishap is not told.turn.mishap else []
        if told is None and facts.turn_margin(belief, turn.t) < costs.SURE:
            return []
        margin = facts.keep_margin(belief, turn.t)
        if abs(margin) < self._needed(t, turn) or (margin < 0 and facts.may_be_kept(belief, turn.t)):
            return []
        result, in_doubt = facts.kind_if_kept(belief, turn.t) if margin > 0 else (Result.MISS, False)
        was_kept = told is not None and told.turn.result in KEEPS
        if told and told.in_doubt and margin > 0 and not is_latest:  # only the count of the mice is reliable
            in_doubt |= belief.sure(lambda each: each.score.mice, costs.CERTAIN) is None
        if in_doubt and was_kept:
            return []
        now = Told(turn._replace(result=result), in_doubt=in_doubt)
        self.heard.note(now)
        if told is None:
            self._played(turn)
        return self._words_for(belief, told, now, is_latest) + self._mishap(turn.mishap)

    def _words_for(self, belief: Belief, before: Told | None, now: Told, is_latest: bool) -> list[Cue]:
        turn, cues = now.turn, list[Cue]()
        was_kept = before is not None and before.turn.result in KEEPS
        was_said = before and before.called and (was_kept or before.turn.face)
        if before and was_said and before.turn.result is not turn.result:
            is_a_recount = before.in_doubt and turn.result in KEEPS
            cues += [] if is_a_recount or now.in_doubt else [calls.CORRECTION(now=turn.result)]
        if turn.result is Result.MISS:
            return cues + (self._miss(belief, turn) if turn.face and is_latest else [])
        if not now.in_doubt and (is_latest or not was_kept):
            when = "now" if is_latest else "earlier"
            is_root = turn.result is Result.ROOT
            cues += [
                calls.ROOT(when=when)
                if is_root
                else calls.MOUSE(colour=facts.colour_of_mouse(belief, turn), when=when)
            ]
        is_open = turn.hole is None or belief.best.layout.at(turn.hole) is None
        needs_a_tile = is_latest and is_open and not (was_kept or self.is_decided)
        return cues + self._lessons(Rule.KEEP) + [calls.SOIL_TILE()] * needs_a_tile

    def _miss(self, belief: Belief, turn: Turn) -> list[Cue]:
        """Never what it is: how exactly that is known depends on the mouse player's secrets."""
        knows_the_game = self.heard.score.eaten and Rule.REMEMBER in self._said_once
        call = calls.MISS(tuft="out" if belief.best.layout.away_since(turn.t) else "back")
        return [call, *self._lessons(Rule.BARE if knows_the_game else Rule.REMEMBER)]

    def _call_his(self, t: int, belief: Belief, turn: Turn) -> list[Cue]:
        """A nibble needs no margin. A blunder that is not sure only passes the die."""
        told = self.heard.turns.get(turn.t)
        if told is None:
            self._played(turn)
        changed = told is None or told.turn.result is not turn.result
        if changed and turn.result is Result.BLUNDER:
            margin = belief.margin(lambda each: each.result_at(turn.t) is Result.BLUNDER)
            may_object = turn.face and not self.box_rolls  # he has the buttons at hand now, and not later
            if margin < (1 if may_object else self._needed(t, turn)):
                self.heard.note(told or Told(turn._replace(result=Result.NONE), called=False))
                return []
        self.heard.note(Told(turn))
        cues = [calls.CORRECTION(now=turn.result)] if told and told.called and changed else []
        cues += [_MOUSE_CALLS[turn.result]()] * changed
        return cues + self._mishap(None if told and told.turn.mishap else turn.mishap)

    def _strike_out(self, t: int, belief: Belief, turns: list[Turn]) -> list[Cue]:
        """What was told as a turn may have been none, or somebody else's."""
        since, cues = turns[-1].t if len(turns) == RECENT else 0, []
        still_there = {turn.t: turn.is_a_pull for turn in turns}
        for turn in [told.turn for told in self.heard.turns.values() if told.turn.t >= since]:
            if still_there.get(turn.t) is turn.is_a_pull:
                continue
            is_gone = turn.is_a_pull and turn.t not in still_there
            if not is_gone or -facts.turn_margin(belief, turn.t) >= self._needed(t, turn):
                self.heard.strike(turn.t)
                is_news = is_gone and turn.result in KEEPS and not self.is_in_a_mess
                cues += [calls.CORRECTION(now=Result.MISS)] if is_news else []
        return cues

    def _needed(self, t: int, turn: Turn) -> int:
        """After a stillness, it is enough to be likelier."""
        return 1 if t - turn.t >= self._options.timings.still else costs.SURE

    def _played(self, turn: Turn) -> None:
        heard, sees_all = self.heard, self._options.kit not in (Kit.TUFT, Kit.PIECE)
        if heard.roll and turn.t > heard.roll.t and (turn.is_a_pull or not heard.is_mouses_turn):
            heard.roll = None
        heard.face = heard.roll.face if heard.roll else turn.face
        heard.knows_whose_turn &= bool(turn.face) or (sees_all and not self._tracker.watcher.dead)

    def _pass_the_die(self, quietly: bool) -> list[Cue]:
        heard, last = self.heard, self.heard.last
        if last is None or self.is_in_a_mess or (last.turn.face and not last.called):
            return []
        before, heard.named = heard.named, (last.turn.t, heard.rolls)
        is_due = before[1] != heard.rolls or (before[0] < last.turn.t and last.turn.is_a_pull)
        return (
            [self.next_goat()]
            if is_due and not (quietly or heard.roll or self.is_decided or self.box_rolls)
            else []
        )

    # The rest

    def _score_news(self, belief: Belief) -> list[Cue]:
        """No numbers while it is not known how many of the keeps were mice."""
        heard, rules, cues = self.heard, self._rules, []
        if heard.doubts or self.is_in_a_mess:
            return []
        before, now, heard.said = heard.said, heard.score, heard.score
        roots, mice = now.roots != before.roots, now.mice != before.mice
        if roots or mice:
            cues += [self._score("all" if roots and mice else "roots" if roots else "mice")]
        left = rules.roots - belief.best.missing - now.roots - now.eaten
        if now.eaten > before.eaten and left > 0:
            cues += [calls.ROOTS_LEFT(count=min(left, 18))]
        if now.mice > before.mice and rules.mouse_may_move(now) and not self.is_decided:
            cues += [calls.LAST_MOUSE(), *self._lessons(Rule.LAST_MOUSE)]
        return cues

    def _score(self, news: str) -> Cue:
        return calls.SCORE(
            roots=min(self.heard.score.roots, 18), mice=min(self.heard.score.mice, 3), news=news
        )

    def _mishaps(self, t: int, belief: Belief) -> list[Cue]:
        """A mess that is over within a look was only a jolt."""
        layout, look, was_in_a_mess = belief.best.layout, self._options.timings.look, self.is_in_a_mess
        has_lasted = any(t - away.t >= look for away in layout.strays)
        is_sure = has_lasted and (was_in_a_mess or belief.is_sure(lambda each: each.is_in_a_mess))
        self.is_in_a_mess = is_sure and not belief.best.stopped
        cues = self._mishap(Mishap.MESS) if self.is_in_a_mess and not was_in_a_mess else []
        in_play = belief.where(lambda each: not each.is_in_a_mess)
        fallen = in_play.sure(lambda each: tuple(piece.t for piece in each.layout.having(Role.FALLEN)))
        if fallen and self._is_new((Mishap.DROPPED, fallen[-1])):
            cues += self._mishap(Mishap.DROPPED)
        if belief.best.missing < self._missing and self._is_new(Mishap.STRANGE_PIECE):
            cues += self._mishap(Mishap.STRANGE_PIECE)
        if belief.is_sure(lambda each: each.order > self._order and each.order is not Order.SHUFFLED):
            cues += self._mishap(Mishap.MIXED_UP) * self._is_new(Mishap.MIXED_UP)
        return cues

    def _mishap(self, mishap: Mishap | None) -> list[Cue]:
        return [calls.MISHAP(what=mishap)] if mishap else []

    def _lessons(self, *rules: Rule) -> list[Cue]:
        return [calls.TEACH(rule=rule) for rule in rules if self._is_new(rule) and self._options.teach]

    def _is_new(self, news: object) -> bool:
        is_new = news not in self._said_once
        self._said_once.add(news)
        return is_new

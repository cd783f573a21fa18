"""A game from the first roll on: it compares the tufts with the hidden garden, and does what is next."""

from collections.abc import Callable
from typing import NamedTuple

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import Outcome
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.calls import Waiting
from mausgetrixt_hw.invisible_mice.following.loose_tufts import LooseTufts
from mausgetrixt_hw.invisible_mice.following.mess import A_MESS, Mess
from mausgetrixt_hw.invisible_mice.following.tufts import Tufts
from mausgetrixt_hw.invisible_mice.mind.hidden_garden import HiddenGarden, Snapshot, Turn
from mausgetrixt_hw.invisible_mice.mind.mouse import Clue
from mausgetrixt_hw.invisible_mice.options import Options
from mausgetrixt_hw.invisible_mice.speech import Speech


class Step(NamedTuple):
    """What the box does next, unless a tuft moves before it is due."""

    due: int
    do: Callable[[int], list[Cue]]


class Play:
    """Rolls, calls each pull, plays the mouse, and sits out a mess."""

    def __init__(self, options: Options, tufts: Tufts, t: int) -> None:
        self.hidden = HiddenGarden(options.seed, options.strength, options.rows, tufts.planted)
        self.speech = Speech(self.hidden, options)
        self.face: Face | None = None  # the roll that has been said, and not played yet
        self.pulled: Turn | None = None  # from its call until the next roll
        self.clue: Clue | None = None  # until the next call
        self.outcome: Outcome | None = None  # once it has been announced
        self.is_put_away = self.is_set_up_anew = False
        self._tufts, self._loose = tufts, LooseTufts(tufts, self.hidden)
        self._options, self._timings, self._pause = options, options.box.timings, options.pause
        self._due = t + 2 * options.pause  # of the next roll, nibble or call
        self._before_pulls: list[Snapshot] = []
        self._lifted: int | None = None  # the hole whose opening sound is playing
        self._calm_since = 0  # when the last pull was called, or a mess or a power cut ended
        self._mess: Mess | None = None
        self._has_objected = self._has_reminded = False
        self._given_back = 0  # since the last pull

    @property
    def finished(self) -> bool:
        return self.outcome is not None or self.is_put_away

    @property
    def waiting(self) -> Waiting | None:
        states = {
            None: self.finished,
            Waiting.MESS: self._mess is not None,
            Waiting.PUT_BACK: self._loose.miss is not None,
            Waiting.MOUSE: self.face is Face.MOUSE,
            Waiting.PULL: self.face is not None,
        }
        return next((state for state, holds in states.items() if holds), Waiting.ROLL)

    # What the players do

    def notice(self, t: int) -> list[Cue]:
        """Follow whatever the tufts have done."""
        self._loose.follow(t)
        cues = self._drop_back()
        mess = Mess(self._options, self._tufts, self._loose, self._last_pull)
        if mess.is_big_enough and not self._mess:
            self._mess, self.face, self._lifted = mess, None, None
            cues.append(garden_calls.MISHAP(what=garden_calls.Mishap.MESS))
        if self._mess:
            self._loose.set_uncalled_aside()
            cues += self._put_away(t) if self._tufts.are_all_out else []
        return cues

    def hurry(self, t: int) -> None:
        if self.waiting is Waiting.ROLL:
            self._due = min(self._due, t)

    def undo(self, t: int) -> list[Cue]:
        """The last pull, with the mouse's turns that came after it."""
        if not self._before_pulls:
            return [garden_calls.UNDONE(what="nothing")]
        self._take_back()
        self.outcome, self._mess, self.is_put_away, self._due = None, None, False, t + 2 * self._pause
        return [calls.UNDONE(what="turn"), self.speech.score()]

    def wake(self, t: int) -> list[Cue]:
        """After a power cut. A garden that has been cleared or planted anew is another game's."""
        if self._tufts.are_all_out and not self.hidden.garden.outcome():
            return self._start_afresh(t)
        self.face, self._lifted, self._due, self._calm_since = None, None, t + self._pause, t
        cues = self.notice(t)
        return cues if self._loose.given_back else [*cues, self.speech.score()]

    def _drop_back(self) -> list[Cue]:
        """A tuft that is back within the opening sound was only touched."""
        hole = self._lifted
        if hole is None or (hole in self._loose.uncalled and self._tufts.is_out_now(hole)):
            return []
        self._lifted = None
        return [garden_calls.DROPPED_BACK()]

    @property
    def _last_pull(self) -> int | None:
        """Its hole, unless the mouse has had a turn since."""
        return self.hidden.turns[-1].hole if self.hidden.turns else None

    def _take_back(self) -> None:
        self.hidden.restore(self._before_pulls.pop())
        self.face = self.pulled = self.clue = self._lifted = self._loose.miss = None
        self._loose.set_uncalled_aside()
        self._loose.given_back = 0  # what is still given back after this is found anew

    # What the box does

    def next_step(self) -> Step | None:
        if self._mess:
            return Step(self._mess.ends_at, self._end_mess)
        if self._lifted is not None:
            return Step(self._due, self._call)
        if self._loose.given_back:
            return Step(self._tufts.stirred_at + self._pause // 2, self._tell_given_back)
        if self._loose.miss is not None:
            return self._about_the_miss(self._loose.miss)
        if self.hidden.garden.outcome():
            return self._towards_the_win()
        if self.face is None or self.face is Face.MOUSE:
            return Step(self._due, self._nibble if self.face else self._roll)
        return self._towards_a_pull()

    def _about_the_miss(self, hole: int) -> Step | None:
        """It is kept when the players go on without putting it back. Not so soon if that decides the game."""
        if hole in self._tufts.settler.settling:
            return None
        patience = self._calm_since + 2 * self._timings.look
        if self._loose.uncalled and not self.hidden.would_end_it(hole):
            return Step(patience, self._keep_the_miss)
        if not self._has_objected:
            return Step(patience, self._object)
        return Step(self._calm_since + self._timings.still, self._keep_the_miss)

    def _towards_the_win(self) -> Step | None:
        """The deciding pull may yet go back, or turn out to be the first of a mess."""
        if (hole := self._last_pull) is None:
            return Step(self._due, self._close)
        wait = self._timings.still if len(self._loose.uncalled) + 1 >= A_MESS else self._timings.win
        return None if hole in self._tufts.settler.settling else Step(self._calm_since + wait, self._close)

    def _towards_a_pull(self) -> Step | None:
        if self._tufts.is_losing_a_hole:
            return None  # that may be the hole which a child is waiting to hear about, so it is named first
        if any(map(self._tufts.is_out_now, self._loose.uncalled)):
            return Step(self._due, self._lift)
        if self._tufts.are_all_out:
            return Step(self._due + self._timings.still, self._close)
        return None if self._has_reminded else Step(self._due + self._timings.reminder, self._remind)

    def _roll(self, t: int) -> list[Cue]:
        self.face, self.pulled, self._has_reminded = self.hidden.face, None, False
        self._due = t + (self._pause if self.face is Face.MOUSE else self._pause // 2)
        return self.speech.roll(self.face)

    def _nibble(self, t: int) -> list[Cue]:
        in_hands = self._loose.uncalled  # the goats can reach these, though they are not planted
        self.clue = self.hidden.nibble({*self._tufts.planted, *in_hands})
        self.face, self._due = None, t + self._pause
        return self.speech.nibble(self.clue)

    def _lift(self, t: int) -> list[Cue]:
        self._lifted = next(filter(self._tufts.is_out_now, self._loose.uncalled))
        self._due = t + self._timings.opening
        return [calls.LIFT()]

    def _call(self, t: int) -> list[Cue]:
        hole = self._lifted
        assert hole is not None
        self._before_pulls.append(self.hidden.snapshot())
        self.pulled = self.hidden.pull(hole)
        self._loose.miss = None if hole in self.hidden.kept else hole
        self.face = self.clue = self._lifted = None
        self._calm_since, self._due, self._given_back = t, t + self._pause, 0
        return self.speech.call(self.pulled)

    def _remind(self, t: int) -> list[Cue]:
        self._has_reminded = True
        return [garden_calls.REMINDER(waiting="pull"), calls.ROLL(face=str(self.face))]

    def _object(self, t: int) -> list[Cue]:
        self._has_objected = True
        return [garden_calls.REMINDER(waiting="put-back")]

    def _keep_the_miss(self, t: int) -> list[Cue]:
        self._due = t + self._pause // 2
        is_kept = self._loose.keep_the_miss()
        return self.speech.kept_miss(self.hidden.turns[-1]) if is_kept else []

    def _tell_given_back(self, t: int) -> list[Cue]:
        self._given_back, self._loose.given_back = self._given_back + self._loose.given_back, 0
        if self._given_back >= A_MESS and not self.hidden.kept:
            return self._start_afresh(t)
        self._due = max(self._due, t + self._pause // 2)
        return [calls.GIVEN_BACK(), self.speech.score()]

    def _end_mess(self, t: int) -> list[Cue]:
        mess, self._mess, self._calm_since = self._mess, None, t
        if not (mess and mess.began_with_the_last_pull):
            return [garden_calls.GO_ON()]
        self._take_back()
        return [garden_calls.GO_ON(), self.speech.score()]

    def _put_away(self, t: int) -> list[Cue]:
        """The garden has been emptied. If the game had just been won, the winner is named."""
        self._end_mess(t)
        if self._loose.miss:
            self._keep_the_miss(t)
        return self._close(t)

    def _start_afresh(self, t: int) -> list[Cue]:
        self.is_put_away = self.is_set_up_anew = True
        return [garden_calls.PUT_AWAY()]

    def _close(self, t: int) -> list[Cue]:
        self.outcome = self.hidden.garden.outcome()
        self.is_put_away = self.outcome is None
        return self.speech.ending() if self.outcome else [garden_calls.PUT_AWAY()]

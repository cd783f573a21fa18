"""A game from the first roll on: it compares the tufts with the hidden garden, and does what is next."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import Outcome
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.calls import Waiting
from mausgetrixt_hw.invisible_mice.hidden_garden import HiddenGarden, Snapshot, Turn
from mausgetrixt_hw.invisible_mice.mouse import Clue
from mausgetrixt_hw.invisible_mice.options import Options
from mausgetrixt_hw.invisible_mice.speech import Speech
from mausgetrixt_hw.invisible_mice.tufts import Holes, Tufts
from mausgetrixt_hw.tabletop.layout import A_MESS, Role
from mausgetrixt_hw.tabletop.pacing import Beat, Pace


class Step(NamedTuple):
    """What the box does next, unless a tuft moves before it is due."""

    due: int
    do: Callable[[int], list[Cue]]


class Play:
    """Rolls, calls each pull, plays the mouse, and sits out a mess."""

    def __init__(self, options: Options, holes: Holes, t: int) -> None:
        self._timings = options.box.timings
        self.hidden = HiddenGarden(options.seed, options.strength, options.rows, holes.planted)
        self.speech = Speech(self.hidden, options)
        self.pace = Pace[Face](t, options.pause, mouse_turn=options.pause, reminder=self._timings.reminder)
        self.pulled: Turn | None = None  # from its call until the next roll
        self.clue: Clue | None = None  # until the next call
        self.outcome: Outcome | None = None  # once it has been announced
        self._holes, self._tufts, self._missing = holes, Tufts(holes, self.hidden), set(holes.out)
        self._before_pulls: list[Snapshot] = []
        self._lifted: int | None = None  # the hole whose opening sound is playing
        self._calm_since = 0  # when the last pull was called, or a mess or a power cut ended
        self._ended_at: int | None = None
        self._is_set_up_anew = self._has_objected = False
        self._given_back = 0  # since the last pull

    @property
    def finished(self) -> bool:
        return self._ended_at is not None

    @property
    def overtaken(self) -> bool:
        """Planting all the tufts again asks for another game."""
        has_stirred = self._ended_at is not None and self._holes.stirred_at > self._ended_at
        return self._is_set_up_anew or (has_stirred and not self._gaps)

    @property
    def waiting(self) -> Waiting | None:
        states = {
            None: self.finished,
            Waiting.MESS: self._tufts.is_a_mess,
            Waiting.PUT_BACK: self._tufts.miss is not None,
            Waiting.MOUSE: self.pace.face is Face.MOUSE,
            Waiting.PULL: self.pace.face is not None,
        }
        return next((state for state, holds in states.items() if holds), Waiting.ROLL)

    @property
    def _gaps(self) -> set[int]:
        """The holes that are seen to have lost their tuft since the start."""
        return self._holes.out.keys() - self._missing - self._holes.blind_above

    @property
    def _last_pull(self) -> int | None:
        """Its hole, unless the mouse has had a turn since."""
        return self.hidden.turns[-1].hole if self.hidden.turns else None

    # What the players do

    def notice(self, t: int) -> list[Cue]:
        """Follow whatever the tufts have done."""
        self._tufts.follow(t)
        cues = self._drop_back() + self._notice_a_mess()
        return cues + self._put_away(t) if self._tufts.is_a_mess and self._holes.are_all_out else cues

    def undo(self, t: int) -> list[Cue]:
        """The last pull, with the mouse's turns that came after it."""
        if not self._before_pulls:
            return [garden_calls.UNDONE(what="nothing")]
        self._take_back()
        self.outcome = self._ended_at = None
        self.pace.played(t, pauses=2)
        return [calls.UNDONE(what="turn"), self.speech.score()]

    def take_up_again(self) -> None:
        """If it was put away."""
        if self.finished and not self.outcome:
            self._ended_at, self._is_set_up_anew, self.pulled = None, False, None

    def wake(self, t: int) -> list[Cue]:
        """After a power cut. A garden that has been cleared or planted anew is another game's."""
        if self._holes.are_all_out and not self.hidden.garden.outcome():
            return self._start_afresh(t)
        self._lifted, self._calm_since = None, t
        self.pace.played(t)
        cues = self.notice(t)
        return cues if self._tufts.given_back else [*cues, self.speech.score()]

    def _drop_back(self) -> list[Cue]:
        """A tuft that is back within the opening sound was only touched."""
        hole = self._lifted
        if hole is None or (hole in self._tufts.uncalled and self._holes.is_out_now(hole)):
            return []
        self._lifted = None
        return [garden_calls.DROPPED_BACK()]

    def _notice_a_mess(self) -> list[Cue]:
        """The last pull may belong to it, if the next tuft came before its call could be heard."""
        uncalled, out, last = self._tufts.uncalled, self._holes.out, self._last_pull
        if not uncalled:
            return []
        gap = out[uncalled[0]] - out[last] if last in out else math.inf
        came_at_once = gap <= self._timings.mess
        if len(uncalled) + came_at_once < A_MESS:
            return []
        self._tufts.begin_mess(last if gap <= self.pace.pause else None, came_at_once)
        self.pace.face = self._lifted = None
        return [garden_calls.MISHAP(what=garden_calls.Mishap.MESS)]

    def _take_back(self) -> None:
        self.hidden.restore(self._before_pulls.pop())
        self.pulled = self.clue = self._lifted = None
        self._tufts.set_aside()

    # What the box does

    def next_step(self) -> Step | None:
        tufts, pace, stirred_at = self._tufts, self.pace, self._holes.stirred_at
        if self.finished:
            return Step(stirred_at + self._timings.long_look, self._go_on) if self._is_put_back else None
        if tufts.is_a_mess:
            patience = self._timings.still if tufts.is_a_big_mess else pace.pause
            return Step(stirred_at + patience, self._end_mess)
        if self._lifted is not None:
            return Step(pace.due, partial(self._call, self._lifted))
        if tufts.given_back:
            return Step(stirred_at + pace.pause // 2, self._tell_given_back)
        if tufts.miss is not None:
            return self._about_the_miss(tufts.miss)
        return self._towards_the_win() if self.hidden.garden.outcome() else self._next_beat()

    @property
    def _is_put_back(self) -> bool:
        """The game was put away, and now the garden is as it was before."""
        kept = self.hidden.kept.keys() - self._holes.blind_above
        return bool(kept) and self._gaps == kept and not (self.outcome or self._is_set_up_anew)

    def _about_the_miss(self, hole: int) -> Step | None:
        """It is kept when the players go on without putting it back. Not so soon if that decides the game."""
        if hole in self._holes.settler.settling:
            return None
        patience, keep = self._calm_since + 2 * self._timings.look, partial(self._keep_the_miss, hole)
        if self._tufts.uncalled and not self.hidden.would_end_it(hole):
            return Step(patience, keep)
        if not self._has_objected:
            return Step(patience, self._object)
        return Step(self._calm_since + self._timings.still, keep)

    def _towards_the_win(self) -> Step | None:
        """The deciding pull may yet go back, or turn out to be the first of a mess."""
        if (hole := self._last_pull) is None:
            return Step(self.pace.due, self._close)
        wait = self._timings.still if len(self._tufts.uncalled) + 1 >= A_MESS else self._timings.win
        return None if hole in self._holes.settler.settling else Step(self._calm_since + wait, self._close)

    def _next_beat(self) -> Step | None:
        holes, beat = self._holes, self.pace.next_beat()
        if self.waiting is Waiting.PULL:
            if any(hole in holes.settler.silent for hole in holes.settler.settling):
                return None  # a child may be waiting to hear about that hole, so it is named first
            if hole := next(filter(holes.is_out_now, self._tufts.uncalled), None):
                return Step(self.pace.due, partial(self._lift, hole))
            if holes.are_all_out:
                return Step(self.pace.due + self._timings.still, self._close)
        deeds = {Beat.ROLL: self._roll, Beat.END_MOUSE_TURN: self._nibble, Beat.REMIND: self._remind}
        return Step(beat[0], deeds[beat[1]]) if beat else None

    def _roll(self, t: int) -> list[Cue]:
        self.pace.rolled(t, self.hidden.face)
        self.pulled = None
        return self.speech.roll(self.hidden.face)

    def _nibble(self, t: int) -> list[Cue]:
        in_hands = self._tufts.uncalled  # the goats can reach these, though they are not planted
        self.clue = self.hidden.nibble({*self._holes.planted, *in_hands})
        self._tufts.agree()
        self.pace.played(t)
        return self.speech.nibble(self.clue)

    def _lift(self, hole: int, t: int) -> list[Cue]:
        self._lifted, self.pace.due = hole, t + self._timings.opening
        return [calls.LIFT()]

    def _call(self, hole: int, t: int) -> list[Cue]:
        self._before_pulls.append(self.hidden.snapshot())
        self.pulled = self.hidden.pull(hole)
        self._tufts.agree(hole, Role.HELD)
        self.clue = self._lifted = None
        self._calm_since, self._given_back = t, 0
        self.pace.played(t)
        return self.speech.call(self.pulled)

    def _remind(self, t: int) -> list[Cue]:
        self.pace.reminded()
        return [garden_calls.REMINDER(waiting="pull"), calls.ROLL(face=str(self.pace.face))]

    def _object(self, t: int) -> list[Cue]:
        self._has_objected = True
        return [garden_calls.REMINDER(waiting="put-back")]

    def _keep_the_miss(self, hole: int, t: int) -> list[Cue]:
        self.pace.played(t, pauses=0.5)
        if hole in self._holes.blind_above:  # it has most likely gone back unseen
            self._tufts.agree(hole, Role.LOST)
            return []
        self._tufts.keep_the_miss(hole)
        return self.speech.kept_miss(self.hidden.turns[-1])

    def _tell_given_back(self, t: int) -> list[Cue]:
        self._given_back, self._tufts.given_back = self._given_back + self._tufts.given_back, 0
        if self._given_back >= A_MESS and not self.hidden.kept:
            return self._start_afresh(t)
        self.pace.not_before(t, pauses=0.5)
        return [calls.GIVEN_BACK(), self.speech.score()]

    def _end_mess(self, t: int) -> list[Cue]:
        self._calm_since = t
        self._tufts.end_mess()
        if not self._tufts.best.void_pull:
            return [garden_calls.GO_ON()]
        self._take_back()
        return [garden_calls.GO_ON(), self.speech.score()]

    def _put_away(self, t: int) -> list[Cue]:
        """The garden has been emptied. If the game had just been won, the winner is named."""
        self._end_mess(t)
        if self._tufts.miss:
            self._keep_the_miss(self._tufts.miss, t)
        return self._close(t)

    def _go_on(self, t: int) -> list[Cue]:
        self.take_up_again()
        return [garden_calls.GO_ON(), *self.wake(t)]

    def _start_afresh(self, t: int) -> list[Cue]:
        self._ended_at, self._is_set_up_anew = t, True
        return [garden_calls.PUT_AWAY()]

    def _close(self, t: int) -> list[Cue]:
        self._ended_at, self.outcome = t, self.hidden.garden.outcome()
        return self.speech.ending() if self.outcome else [garden_calls.PUT_AWAY()]

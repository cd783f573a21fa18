"""The set-up: learning what hangs where from the order in which the holes fill."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.options import Options, SetupMode
from mausgetrixt_hw.garden.pieces import Kind
from mausgetrixt_hw.sensing.kits import HOLES, Kit, State
from mausgetrixt_hw.sensing.settling import Change
from mausgetrixt_hw.tabletop.pacing import Waiting
from mausgetrixt_hw.tabletop.watching import FIRST_SCANS_MS, MOST_DEAD

FEW_LOST, MOST_LOST = 2, 4  # pieces that a family may play without, and not say so


class Setup:
    """Follows the mouse player's hiding, and says what to hide next.

    The tuft kit cannot see a piece being hung. If the tufts are in, he shows it the mice by lifting theirs.
    """

    def __init__(self, options: Options) -> None:
        self.options, self._pieces = options, options.rules.pieces
        self.order: list[int | None] = []  # of the holes; None where a piece has been taken off again
        self.unsure: set[int] = set()  # holes that may have each other's places in the order
        self.filled_unseen = 0
        self.leftovers: set[int] = set()  # full, but with no place in the order
        self.hung = 0  # clicks that the table has heard
        self.stirred_at: int | None = None  # None while it waits for a hand
        self._how = "plant" if options.kit is Kit.TUFT else "hang"
        self._filled: dict[int, bool] = {}  # as last read
        self._changed_at = dict.fromkeys(HOLES, -1)
        self._silent = dict.fromkeys(HOLES, 0)  # holes that may be filled unseen, and since when
        self._old_places: dict[int, int] = {}
        self._replaced: dict[int, tuple[int, int]] = {}  # the place that a hole lost, and how many were hung
        self._advice: list[Cue] = []
        self._reported_missing: int | None = None
        self._waking_until: int | None = None  # changes that began before this are first readings

    @property
    def hidden(self) -> list[int]:
        return [hole for hole in self.order if hole]

    @property
    def missing(self) -> int:
        return max(0, len(self._pieces) - sum(self._filled.values()) - len(self._silent))

    @property
    def shows_the_mice(self) -> bool:
        return self.options.kit is Kit.TUFT and bool(self.leftovers)

    def is_under_way(self, missing_before: int) -> bool:
        """After a game: whether this is hiding for the next, and not just tidying up."""
        if not self.leftovers:
            return bool(self.hidden)
        return self.hung > 0 and self.missing <= missing_before and len(self._silent) <= MOST_DEAD

    def begins_at(self) -> int | None:
        """When play begins by itself. The more is missing or unseen, the longer he gets for it."""
        timings = self.options.timings
        if self.stirred_at is None or not self._may_begin or not (self.hidden or self._is_free):
            return None
        if self.missing > FEW_LOST:
            return self.stirred_at + timings.reminder
        return self.stirred_at + (timings.long_look if self.missing or self._silent else timings.begin)

    def warns_at(self) -> int | None:
        """When to say that it is about to begin with pieces missing."""
        due = self.begins_at() if self.missing and self.missing != self._reported_missing else None
        return due and due - self.options.timings.long_look // 2

    def is_a_first_move(self, change: Change) -> bool:
        """Children do not wait for the box. But a garden that it has not seen filled may be being cleared."""
        is_still = (
            self.stirred_at is not None and change.since - self.stirred_at >= 2 * self.options.timings.begin
        )
        leaves = self._filled.get(change.hole) and self._is_filled(change.state) is False
        return bool(is_still and leaves and self._may_begin and (self.hidden or change.state is State.OPEN))

    def greet(self, states: Mapping[int, State], hidden: Sequence[int] = (), t: int = 0) -> list[Cue]:
        """The `hidden` holes were filled in this order before it was watching. Advice waits for `wake`."""
        for hole, state in states.items():
            self._note(Change(hole, state, 0, 0))
        self.order += [hole for hole in dict.fromkeys(hidden) if hole in self.leftovers]
        self.leftovers.difference_update(self.order)
        self.hung, self._waking_until = len(self.order), t + FIRST_SCANS_MS
        return [calls.WELCOME(how=self._how), *([] if self._is_free else [calls.ORDER_MATTERS()])]

    def wake(self, t: int) -> list[Cue]:
        """The first readings have settled, at the start or after a power cut."""
        is_start, self._waking_until = self._waking_until is not None, None
        self.stirred_at, self._advice = t, self.advice()
        names = is_start and len(self._silent) <= MOST_DEAD and not (self._is_free or self.leftovers)
        return [*(calls.FILL_LAST(hole=hole) for hole in self._silent if names), *self._advice]

    def change(self, change: Change) -> list[Cue]:
        if (
            self._waking_until is not None
            and change.at < self._waking_until
            and change.hole not in self.order
        ):
            self._filled.pop(change.hole, None)
        is_news = self._is_filled(change.state) is not self._filled.get(change.hole)
        if is_news or self.stirred_at is None:  # a goat who pulls a bare tuft has begun to play
            self.stirred_at = change.at
        hung = self.hung
        self._note(change)
        if change.hole in self._silent:  # which does not mean that it has been filled
            return []
        before, self._advice = self._advice, self.advice() if self._waking_until is None else []
        return [calls.HUNG()] * (self.hung - hung) + [cue for cue in self._advice if cue not in before]

    def finish(self) -> None:
        """Holes that cannot be read are taken to be full. Those that never could be, he fills last."""
        self._put_back_what_fell()
        for hole, since in self._silent.items():
            if hole in self._filled:
                self._place_unseen(hole, since, self.stirred_at or since)
            else:
                self.order.append(hole)
        self._filled |= dict.fromkeys(self._silent, True)
        self._silent = {}

    def advice(self) -> list[Cue]:
        """What to do next."""
        place = [*self.order, None].index(None)
        if self.shows_the_mice and place < self.options.rules.mice:
            show_mouse = calls.SHOW_MOUSE(colour=self._pieces[place].colour)
            return [show_mouse] if place else [calls.HANG_BELOW(), show_mouse]
        if self.leftovers and not (self._is_free or self.shows_the_mice or self.options.left is not None):
            return [calls.CLEAR_GARDEN(how=self._how)]
        if not self.missing and self._filled:  # if no sensor answers, nothing has been seen to hang
            return [calls.ALL_HUNG(unreadable=int(bool(self._silent)))]
        if self._is_free or self.leftovers:
            return [calls.HANG(colour="any", kind="any")]
        piece = self._pieces[min(place, len(self._pieces) - 1)]
        by_colour = piece.kind is Kind.MOUSE or self.options.setup is SetupMode.ORDERED
        return [calls.HANG(colour=piece.colour if by_colour else "any", kind=piece.kind)]

    def objection(self, done: bool) -> Cue | None:
        """How many pieces are missing. A `done` overrules it once it is said, but a stray roll never does."""
        missing, reported = self.missing, self._reported_missing
        if done:
            self._reported_missing = missing
        if missing and (missing != reported or missing >= self.options.rules.roots):
            return calls.MISSING(count=missing) if done else self.advice()[0]
        return None

    def reminder(self) -> list[Cue]:
        is_full = not (self.missing or self.shows_the_mice)
        return [calls.REMINDER(waiting=Waiting.SETUP), *self.advice()] if is_full else self.advice()

    @property
    def _is_free(self) -> bool:
        return self.options.setup is SetupMode.FREE

    @property
    def _may_begin(self) -> bool:
        if self.shows_the_mice:
            return len(self.hidden) >= self.options.rules.mice and not self.missing
        return (
            self.missing <= min(MOST_LOST, self.options.rules.roots // 4) and len(self._silent) <= MOST_DEAD
        )

    def _is_filled(self, state: State) -> bool | None:
        full = State.PLANTED if self.options.kit is Kit.TUFT else State.LOADED
        return True if state in full else None if state & full else False

    def _note(self, change: Change) -> None:
        hole, filled, was_filled = change.hole, self._is_filled(change.state), self._filled.get(change.hole)
        if filled is None:
            if not was_filled:
                self._silent.setdefault(hole, change.since)
            return
        since, self._filled[hole] = self._silent.pop(hole, change.since), filled
        if filled and was_filled is None and not (self.hidden and self._waking_until is None):
            self.leftovers.add(hole)
        elif filled and not was_filled:
            self._place(hole, since, change.at)
        elif was_filled is not False and not filled:
            self._take_off(hole, since)

    def _take_off(self, hole: int, t: int) -> None:
        self.leftovers.discard(hole)
        self._changed_at[hole] = t
        if hole in self.order:
            self._old_places[hole] = place = self.order.index(hole)
            self.order[place] = None

    def _place(self, hole: int, since: int, at: int) -> None:
        """Who takes two pieces off and hangs them again has swapped them. A wiggled one keeps its place."""
        own, vacant = self._old_places.pop(hole, None), [n for n, other in enumerate(self.order) if not other]
        left_at, self._changed_at[hole] = self._changed_at[hole], since
        was_full = len(self.order) + len(self.leftovers) >= len(self._pieces) - FEW_LOST
        may_be_a_swap = was_full and len(vacant) > 1
        is_a_wiggle = since - left_at < self.options.timings.wiggle and not may_be_a_swap
        if own is not None and own in vacant and is_a_wiggle:
            self.order[own] = hole
            return
        self.hung += 1
        is_alone = left_at > 0 and all(t < left_at for other, t in self._changed_at.items() if other != hole)
        if self.shows_the_mice and (self.missing or not is_alone):
            self.leftovers.add(hole)
        elif vacant:
            place = min(vacant, key=lambda place: place == own)
            self.order[place] = hole
            is_a_second_thought = was_full or place == len(self.order) - 1
            for other, its_place in self._old_places.items():
                if its_place == place and not is_a_second_thought:
                    self._replaced[other] = place, len(self.order)
        elif since < at:
            self._place_unseen(hole, since, at)
        else:
            self.order.append(hole)

    def _put_back_what_fell(self) -> None:
        """A hole that lost its piece and was filled last of all was overlooked, and its piece never moved."""
        overlooked = set(takewhile(self._replaced.__contains__, reversed(self.hidden)))
        while self._replaced:
            hole, (place, hung) = self._replaced.popitem()
            if hole in overlooked and self.order.index(hole) > place:
                self.order.remove(hole)
                self.order.insert(hung, self.order[place])
                self.order[place] = hole

    def _place_unseen(self, hole: int, since: int, until: int) -> None:
        """It was most likely filled in the longest pause between the others."""
        first = sum(not other or self._changed_at[other] < since for other in self.order)
        times = [since, *(self._changed_at[other] if other else since for other in self.order[first:]), until]
        pauses = [later - earlier for earlier, later in pairwise(times)]
        longest = pauses.index(max(pauses))
        self.order.insert(first + longest, hole)
        self.filled_unseen += 1
        self._changed_at[hole] = times[longest] + pauses[longest] // 2
        if len(pauses) > 1:
            self.unsure.update(filter(None, self.order[first:]))

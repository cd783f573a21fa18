"""A game of Mausgetrixt on the simulated table: the moves that either side's hands can make."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from mausgetrixt_hw.base.cues import CueKind
from mausgetrixt_hw.base.json_values import flag, items, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.options import Options, Roller
from mausgetrixt_hw.garden.pieces import Face, Kind, Piece
from mausgetrixt_hw.garden.rules import Garden, Move, Nibble, Pull
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sim.bed import OPEN
from mausgetrixt_hw.tabletop.pacing import Waiting
from mausgetrixt_hw.web.sim.scene import Job, Stage

TOUCH_MS = 900  # a bluff and a nibble take just as long
MARGIN_MS = 100


class Phase(StrEnum):
    """What the simulated table is waiting for."""

    SETUP = "setup"
    ROLL = "roll"
    PULL = "pull"
    LOOK = "look"  # a goat holds a tuft
    MOUSE = "mouse"
    QUESTION = "question"  # for a person
    WAIT = "wait"  # for the referee
    OVER = "over"


class Held(NamedTuple):
    """The tuft in a goat's hand, and what hangs on it."""

    hole: int
    piece: Piece | None


class GardenHands:
    """The moves that the goats and the mouse player can make at the page's table.

    `garden` is the truth, and says what may be done. `enter` is told each new phase.
    """

    def __init__(
        self, stage: Stage, garden: Garden, options: Options, enter: Callable[[Phase], None]
    ) -> None:
        self.garden = garden
        self.held: Held | None = None
        self.is_returning_a_match = False
        self.nibble: Nibble | None = None  # in this turn of the mouse player
        self.touched: tuple[int, int] | None = None  # the count of all touches, and the hole of this one
        self._table, self._hands, self._timings = stage.table, stage.table.hands, options.timings
        self._stage, self._rng, self._enter = stage, stage.rng, enter
        self._touches = self._next_roll_at = 0
        lost = {hole for hole, piece in garden.tufts.items() if piece is None}
        self._never_planted = lost if options.kit is Kit.TUFT else set()

    @property
    def holes(self) -> list[int]:
        """Those that have a tuft."""
        return [hole for hole in self.garden.tufts if hole not in self._never_planted]

    @property
    def phase(self) -> Phase:
        """Where the turn stands while the hands rest."""
        if self.garden.face is None:
            return Phase.ROLL
        return Phase.MOUSE if self.garden.face is Face.MOUSE else Phase.LOOK if self.held else Phase.PULL

    @property
    def box_rolls(self) -> bool:
        return bool(self._table.view["roller"] == Roller.BOX)

    @property
    def turns(self) -> int:
        """Those that have been played, and a tuft in a goat's hand."""
        return sum(not isinstance(move, Face) for move in self.garden.moves) + bool(self.held)

    @property
    def just_kept(self) -> Piece | None:
        last = self.garden.moves[-1] if self.garden.moves else None
        return self.garden.taken[-1] if isinstance(last, Pull) and last.keep else None

    def keep(self) -> Json:
        moves, nibble = [_to_json(move) for move in self.garden.moves], self.nibble and _to_json(self.nibble)
        return {"moves": moves, "held": self.held and self.held.hole, "nibble": nibble}

    def go_on(self, kept: Json) -> None:
        for move in items(kept, "moves"):
            self.garden.apply(_move_from(move))
        self.held = Held(kept["held"], self.garden.tufts[kept["held"]]) if kept["held"] else None
        self.nibble = _nibble_from(kept["nibble"]) if kept["nibble"] else None
        if (self.held and not self.may(Pull(self.held.hole))) or (self.nibble and not self.may(self.nibble)):
            raise ValueError("its last move does not fit the roll")

    def may(self, move: Move) -> bool:
        return move in self.garden.legal_moves()

    def roll(self) -> None:
        self._enter(Phase.WAIT)
        self._wait(self._next_roll_at - self._table.game_time)  # any sooner would be a slip of the finger
        face = self._rng.choice(self.garden.rules.die)
        if not self._tap(face, calls.DIE):
            self._enter(Phase.ROLL)
            return
        self._next_roll_at = self._table.game_time + self._timings.slip
        self._table.wait_ms(self._timings.settle)  # until the roll has been called
        self.garden.apply(face)
        self._enter(self.phase)

    def follow_the_boxs_roll(self) -> None:
        view = self._table.view
        if view["waiting"] in (Waiting.PULL, Waiting.MOUSE):
            self.garden.apply(Face(view["face"]))
            self._enter(self.phase)

    # Goats

    def pull(self, hole: int) -> None:
        """The sensors feel a match only once the goat has decided, as the referee would count it at once."""
        self.held = Held(hole, self.garden.tufts[hole])
        self._enter(Phase.LOOK)
        if not self.may(Pull(hole, keep=True)):
            self._lift(hole)

    def _lift(self, hole: int) -> None:
        if hole in self._hands.planted:
            self._hands.lift(hole)
            self._table.wait_ms(self._timings.open + self._timings.opening + MARGIN_MS)

    def settle(self, held: Held, keep: bool) -> None:
        is_a_match = self.may(Pull(held.hole, keep=True))
        self.garden.apply(Pull(held.hole, keep))
        self.held = None
        self._enter(Phase.WAIT)
        if keep:
            self._lift(held.hole)
            self._see_that_it_counts(held.hole)
        elif is_a_match:
            self._return_a_match(held.hole)
        else:
            self._put_back(held.hole)
        self._end_turn()

    def _return_a_match(self, hole: int) -> None:
        """The referee counts it and takes that back, which nobody needs to hear."""
        self._stage.page.goats.add(calls.MISS(tuft="back"))
        self._stage.show()
        self.is_returning_a_match, back_at = True, self._table.t + self._timings.look + 2 * MARGIN_MS
        with self._stage.hurry():
            self._lift(hole)
            self._wait(back_at - self._table.t)  # any sooner, and he would take it for a touch
            self._put_back(hole)
            self._table.wait_ms(self._timings.opening)
        self.is_returning_a_match = False

    def _put_back(self, hole: int) -> None:
        self._hands.put_back(hole)
        self._table.wait_ms(self._timings.settle + MARGIN_MS)

    def _see_that_it_counts(self, hole: int) -> None:
        """Honest goats speak up where the referee has not seen their keep, or is not sure of it."""
        table, within_ms = self._table, self._timings.look + self._timings.dead
        if not self._wait_until(lambda: hole in table.view["covered"] or table.referee.asking, within_ms):
            table.press("no")

    # The mouse player

    def wiggle(self, hole: int) -> None:
        self._touch(hole, lambda: self._hands.wiggle(hole, TOUCH_MS // 2))

    def take_root(self, hole: int) -> None:
        self.nibble = Nibble(hole)
        self.take(hole)

    def take(self, hole: int) -> None:
        self._touch(hole, lambda: self._hands.take(hole))

    def move_mouse(self, nibble: Nibble) -> None:
        self.take(self.den)
        self.finish_nibble(Nibble(nibble.hole, move_mouse=True))

    def finish_nibble(self, nibble: Nibble) -> None:
        """Hanging a piece shakes no tuft, and takes as long as not hanging one."""
        end, self.nibble = self._table.t + TOUCH_MS * self.garden.last_mouse, nibble
        if nibble.move_mouse:
            self._hands.hang(nibble.hole, self.garden.tufts[self.den])
        self._wait(end - self._table.t)

    def done(self, nibble: Nibble) -> None:
        self._enter(Phase.WAIT)
        if not self._tap("done", calls.CLICK):
            self._enter(Phase.MOUSE)
            return
        self.garden.apply(nibble)
        self.nibble = None
        self._table.wait_ms(self._timings.settle + MARGIN_MS)
        self._end_turn()

    def hear_the_tune_out(self, nibble: Nibble) -> None:
        """In place of `done`, when the box rolls."""
        self._enter(Phase.WAIT)
        self.garden.apply(nibble)
        self.nibble, turns = None, self._table.view["turns"]
        with self._stage.hurry():
            while self._table.view["waiting"] == Waiting.MOUSE and self._table.view["turns"] == turns:
                self._table.wait_ms(MARGIN_MS)
        self._end_turn()

    @property
    def den(self) -> int:
        return self.garden.holes_with(Kind.MOUSE)[0]

    def _touch(self, hole: int, movement: Job) -> None:
        end, self._touches = self._table.t + TOUCH_MS, self._touches + 1
        self.touched = self._touches, hole
        self._stage.show()
        movement()
        self._wait(end - self._table.t)
        self.touched = None
        self._stage.show()

    # Either side

    def answer(self, button: str) -> bool:
        """Whether the companion has noticed."""
        before = len(self._table.heard)
        self._table.tap(button)
        self._table.wait_ms(self._timings.settle)
        self._wait_for_the_winner()
        return len(self._table.heard) > before

    def _end_turn(self) -> None:
        self._wait_for_the_winner()
        self._enter(Phase.ROLL)

    def _wait_for_the_winner(self) -> None:
        """After a deciding move, leave the referee his time to name one. Nobody sits through his doubts."""
        if self.garden.outcome() and not self._hear_from_the_referee(self._timings.win + self._timings.dead):
            with self._stage.hurry():
                self._hear_from_the_referee(self._timings.still)

    def _hear_from_the_referee(self, within_ms: int) -> bool:
        """Whether he has ended the game or asked something."""
        return self._wait_until(
            lambda: self._table.referee.finished or self._table.view["question"], within_ms
        )

    def undo(self) -> None:
        """Take the turn back, and put the garden back as it was before its roll."""
        if self.box_rolls and self.phase is Phase.PULL:
            self.garden.undo()  # nobody has asked for that roll, so the turn before it is meant
        while not isinstance(self.garden.undo(), Face):
            pass
        held, self.held, self.nibble = self.held, None, None
        self._enter(Phase.WAIT)
        is_out = held and held.hole not in self._hands.planted
        if held and is_out and self._table.outcomes[-1:] == [None]:  # it is no turn yet, to the referee
            self._put_back(held.hole)
        self._table.companion.undo()
        if self.box_rolls and self._table.view["turns"] > self.turns:
            self._table.companion.undo()
        self._table.wait_ms(self._timings.settle + MARGIN_MS)
        self._restore()
        self._enter(Phase.ROLL)

    def _restore(self) -> None:
        for hole in self.holes:
            piece = self.garden.tufts[hole]
            if self._table.bed.poses[hole] is OPEN:
                self._hands.put_back(hole)
            elif self._hands.pieces[hole] != piece:
                self._swap(hole, piece)
        self._table.wait_ms(self._timings.settle + MARGIN_MS)
        if self._table.view["waiting"] is Waiting.MOUSE_RESTORES:
            self._table.press("done")

    def _swap(self, hole: int, piece: Piece | None) -> None:
        if self._hands.pieces[hole]:
            self._table.nibble(hole)
        if piece:
            self._hands.hang(hole, piece)

    def _tap(self, button: str, answer: CueKind) -> bool:
        """Whether the companion has noticed. With the Pico's cable pulled, the buttons are gone too."""
        before = len(self._table.heard)
        self._table.tap(button)
        within_ms = self._timings.dead + self._timings.settle
        return self._wait_until(lambda: answer in (cue.kind for cue in self._table.heard[before:]), within_ms)

    def _wait_until(self, has_happened: Callable[[], object], within_ms: int) -> bool:
        end = self._table.t + within_ms
        while not has_happened():
            if self._table.t >= end:
                return False
            self._table.wait_ms(MARGIN_MS)
        return True

    def _wait(self, ms: int) -> None:
        if ms > 0:
            self._table.wait_ms(ms)


def _to_json(move: Move) -> Json:
    if isinstance(move, Face):
        return {"roll": move}
    if isinstance(move, Pull):
        return {"pull": move.hole, "keep": move.keep}
    return {"nibble": move.hole, "move_mouse": isinstance(move, Nibble) and move.move_mouse}


def _move_from(kept: Json) -> Move:
    if "roll" in kept:
        return Face(kept["roll"])
    if "pull" in kept:
        return Pull(whole(kept, "pull", 1, len(HOLES)), flag(kept, "keep"))
    return _nibble_from(kept)


def _nibble_from(kept: Json) -> Nibble:
    return Nibble(whole(kept, "nibble", 1, len(HOLES)), flag(kept, "move_mouse"))

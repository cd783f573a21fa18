"""Families with a pace of their own, or with their own ideas of the rules."""

from random import Random

from mausgetrixt_hw.garden.pieces import Kind
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.hands import HARD, SLIGHT
from mausgetrixt_hw.sim.players.children import KEEPS, NEXT_PIECE, Children
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, LOOK, REACTION, THINK
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table
from tests.sim.players.quirks import Quirk, Quirky

FLICK = Time(0.25, 0.5)


class Whimsical(Quirky):
    """A family like `Quirky`, whose two to four habits are those in `WHIMS` and `TEMPOS`."""

    def __init__(self, table: Table, seed: int | str, roller: str) -> None:
        super().__init__(table, seed, roller)
        self.has_a_piece_ready = False
        self.clings_until: dict[int, int] = {}  # by hole: the number of turns at which its tuft may go back

    def repertoire(self, rng: Random) -> tuple[Quirk, ...]:
        return (rng.choice(TEMPOS), *WHIMS)

    def ms(self, time: Time) -> int:
        if time is NEXT_PIECE and self.has_a_piece_ready:
            time, self.has_a_piece_ready = FLICK, False
        return super().ms(time)

    def lift(self, hole: int) -> None:
        self._indulge("pulling", hole)
        if hole in self.hands.planted:
            super().lift(hole)

    def between_turns(self) -> None:
        for hole in list(self.clings_until):
            self._return(hole)
        super().between_turns()

    def _return(self, hole: int) -> None:
        can_play_without = not self.outcome and self.holes_with(Kind.ROOT)
        if can_play_without and len(self.turns) < self.clings_until.get(hole, 0):
            return
        self.clings_until.pop(hole, None)
        super()._return(hole)


# Their tempo


def hurry(family: Whimsical, hole: int) -> None:
    """They know the game by heart, and race through it."""
    family.tempo = family.rng.uniform(0.35, 0.6)


def dawdle(family: Whimsical, hole: int) -> None:
    """It is their first game, and a parent explains every step."""
    family.tempo = family.rng.uniform(2, 4)


# The hiding


def hang_by_the_handful(family: Whimsical, hole: int) -> None:
    """The next piece is in his hand already."""
    family.has_a_piece_ready = True


def start_over(family: Whimsical, hole: int) -> None:
    """A goat has looked. He takes down all that he has hidden, and hides it anew, in the order asked for."""
    hands = family.hands
    hidden = {each: piece for each, piece in hands.pieces.items() if piece}
    if not 3 <= len(hidden) <= 12:
        return
    family.busy(FUSS)
    for each in family.shuffled(list(hidden)):
        if family.settings.kit is Kit.TUFT:  # where the pieces went in from above, with their tufts
            hands.lift(each)
            hands.pieces[each] = None
        else:
            hands.take(each)
        family.busy(GRAB)
    family.wait(THINK)
    pieces = sorted(hidden.values(), key=family.rules.pieces.index)
    for each, piece in zip(family.shuffled(list(hidden)), pieces, strict=True):
        family.wait(NEXT_PIECE)
        Children.hide(family, each, piece)


# A goat's turn


def yank(family: Whimsical, hole: int) -> None:
    """The piece catches on the rim and falls, so the tuft comes up bare. It is handed over and stuck on."""
    if piece := family.hands.pieces[hole]:
        family.on_pull(hole, piece)
        family.hands.take(hole)
        family.hands.lift(hole)
        family.hands.pieces[hole] = piece


def overlook_a_match(family: Whimsical, hole: int) -> None:
    """A goat puts a match back. A parent says that she may keep it, and she pulls it up again."""
    turn = family.turns[-1]
    if turn.result in KEEPS:
        family.busy(LOOK)
        family.hands.put_back(hole)
        family.busy(THINK)
        family.hands.lift(hole)
        turn.clear = family.table.t


def cling(family: Whimsical, hole: int) -> None:
    """The smallest goat will not give up a piece of the wrong colour, and the others play on for a while."""
    turn = family.turns[-1]
    if turn.result == "miss" and turn.piece:
        family.clings_until[hole] = len(family.turns) + family.rng.randint(1, 3)


def weed(family: Whimsical, hole: int) -> None:
    """A bare tuft is put aside and its hole is covered, so that nobody has to remember it."""
    if not family.turns[-1].piece:
        family._held.pop(hole).back = family.table.t  # the turn is over, as if it had gone back


# The mouse's turn


def rustle(family: Whimsical, hole: int) -> None:
    """He bluffs by running a finger along a whole row of tufts."""
    planted = family.hands.planted
    first = family.rng.randrange(len(planted))
    for each in planted[first : first + family.rng.randint(4, 10)]:
        family.hands.wiggle(each, family.ms(FLICK), family.rng.choice((SLIGHT, HARD)))
    family.busy(GRAB)


def move_a_mouse_early(family: Whimsical, hole: int) -> None:
    """He believes that any mouse may move to the tuft that he has emptied, and not only the last."""
    mice = family.holes_with(Kind.MOUSE)
    if mice and not family.last_mouse:
        family.move(family.rng.choice(mice), to=hole)


# Between turns, and at the end


def shift_the_box(family: Whimsical, hole: int) -> None:
    """It is dragged across the table, so that the next goat can reach it. The tufts rattle all the way."""
    for _ in range(family.rng.randint(3, 9)):
        family.hands.bump(family.ms(FLICK))
        family.busy(FLICK)
    family.busy(REACTION)


def strip_the_garden(family: Whimsical, hole: int) -> None:
    """When the game is over, the mouse player picks off what is left, mice first, to show where it was."""
    family.busy(REACTION)
    for kind in (Kind.MOUSE, Kind.ROOT):
        for each in family.shuffled(family.holes_with(kind)):
            family.hands.take(each)
            family.busy(GRAB)


TEMPOS = (Quirk(hurry, "sitting down", 1), Quirk(dawdle, "sitting down", 1))  # a family has one at most
WHIMS = (
    Quirk(hang_by_the_handful, "hung", 0.7),
    Quirk(start_over, "hung", 0.08),
    Quirk(yank, "pulling", 0.12, unknowable_on=(Kit.TUFT, Kit.PIECE)),
    Quirk(overlook_a_match, "pulled", 0.2),
    Quirk(cling, "pulled", 0.12),
    Quirk(weed, "pulled", 0.7, unknowable_on=(Kit.TUFT, Kit.PIECE)),
    Quirk(rustle, "nibbling", 0.4),
    Quirk(move_a_mouse_early, "nibbled", 0.25, unknowable_on=(Kit.TUFT,)),
    Quirk(shift_the_box, "between", 0.08),
    Quirk(strip_the_garden, "over", 1, unknowable_on=(Kit.TUFT,)),
)

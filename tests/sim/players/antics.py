"""Families who play with the garden as with a toy, or bend the rules to keep the peace."""

from random import Random

from mausgetrixt_hw.garden.pieces import Kind, Piece
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.players.children import KEEPS, PASS_THE_DIE, Children
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, LOOK, REACTION, THINK
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table
from tests.sim.players.quirks import Quirk, Quirky

BEAT, EXPLAINING = Time(0.4, 0.4), Time(6, 0.5)


class Playful(Quirky):
    """A family like `Quirky`, whose two to four habits are those in `ANTICS`."""

    def __init__(self, table: Table, seed: int | str, roller: str) -> None:
        super().__init__(table, seed, roller)
        self.turns_until_found = 0
        self.mislaid: tuple[int, Piece] | None = None  # a root, and the hole that is left for it
        self.held_fast: Piece | None = None  # what the mouse player has in his hand while a goat pulls
        self.goes_hungry = False
        self.plate: list[tuple[int, Piece]] = []  # what he has eaten in his turns, and where

    def repertoire(self, rng: Random) -> tuple[Quirk, ...]:
        return ANTICS

    def set_up(self) -> None:
        super().set_up()
        self._indulge("starting", 0)

    def hide(self, hole: int, piece: Piece) -> None:
        hidden = sum(each is not None for each in self.hands.pieces.values())
        if piece.kind is Kind.ROOT and hidden == len(self.rules.pieces) - 1:
            self._indulge("last root", hole)
        if self.turns_until_found:
            self.mislaid = hole, piece
        else:
            super().hide(hole, piece)

    def between_turns(self) -> None:
        if self.mislaid and len(self.turns) >= self.turns_until_found:
            self._catch_up()
            self.busy(FUSS)
            Children.hide(self, *self.mislaid)
            self.mislaid, self.turns_until_found = None, 0
            self.busy(GRAB)
        super().between_turns()

    def pull(self, hole: int, keep: bool) -> None:
        self._indulge("reaching", hole)
        super().pull(hole, keep)

    def settle(self, hole: int) -> None:
        super().settle(hole)
        self._indulge("settled", hole)
        if self.held_fast:
            self._catch_up()
            self.busy(REACTION)
            self.hands.hang(hole, self.held_fast)
            self.held_fast = None
            self.busy(GRAB)

    def put_back(self, hole: int) -> None:
        super().put_back(hole)
        self._indulge("put back", hole)

    def nibble(self, hole: int) -> None:
        self._indulge("choosing", hole)
        if self.goes_hungry:
            self.goes_hungry = False
            return
        piece = self.hands.pieces[hole]
        if piece and piece.kind is Kind.ROOT:
            self.plate.append((hole, piece))
        super().nibble(hole)


# The hiding


def click_the_magnets(family: Playful, hole: int) -> None:
    """He likes the snap, so he pulls the piece off and lets it jump back on, a few times over."""
    for _ in range(family.rng.randint(1, 4)):
        family.busy(BEAT)
        piece = family.hands.take(hole)
        family.busy(BEAT)
        family.hands.hang(hole, piece)


def mislay_a_root(family: Playful, hole: int) -> None:
    """They start without the last root. It turns up under the lid a few turns later, and is hung then."""
    family.turns_until_found = family.rng.randint(1, 4)


def show_how_it_goes(family: Playful, hole: int) -> None:
    """A parent shows a guest a harvest and a nibble. Neither counts, and both are undone."""
    pulled, nibbled = family.rng.sample(family.holes_with(Kind.ROOT), 2)
    family.busy(THINK)
    family.hands.lift(pulled)
    family.busy(EXPLAINING)
    root = family.hands.take(nibbled)
    family.busy(EXPLAINING)
    family.hands.hang(nibbled, root)
    family.busy(GRAB)
    family.hands.put_back(pulled)
    family.wait(THINK)


# A goat's turn


def hold_on_from_below(family: Playful, hole: int) -> None:
    """He holds on to the piece, so that the goat gets a bare tuft. He hangs it up when the tuft is back."""
    if family.hands.pieces[hole]:
        family.held_fast = family.hands.take(hole)


def reach_for_a_twin(family: Playful, hole: int) -> None:
    """With a match in one hand, she pulls with the other too, and keeps a second piece of that colour."""
    first = family.turns[-1]
    if first.piece and first.result in KEEPS and family.hands.planted:
        other = family.rng.choice(family.hands.planted)
        second = family.hands.pieces[other]
        family.busy(GRAB)
        Children.pull(family, other, keep=second is not None and second.colour is first.piece.colour)
        Children.settle(family, other)


def make_it_hop(family: Playful, hole: int) -> None:
    """The tuft hops in and out of its hole before she lets go of it."""
    for _ in range(family.rng.randint(1, 4)):
        family.busy(BEAT)
        family.hands.lift(hole)
        family.busy(BEAT)
        family.hands.put_back(hole)


def snatch_it(family: Playful, hole: int) -> None:
    """A root that the goats have seen is eaten as soon as it is back, out of turn. They let him have it."""
    piece = family.hands.pieces[hole]
    if piece and piece.kind is Kind.ROOT and hole not in family.covered:
        family._catch_up()
        family.busy(REACTION)
        Children.nibble(family, hole)


# The mouse's turn


def go_hungry(family: Playful, hole: int) -> None:
    """A parent plays the mouse. When the goats are behind, he only pretends to nibble."""
    if family.score.eaten > family.score.roots and not family.last_mouse:
        family.wiggle(hole, REACTION)
        family.goes_hungry = True


def knock_the_tuft_out(family: Playful, hole: int) -> None:
    """His hand jerks up when the root lets go, and the bare tuft jumps out. A goat sticks it in again."""
    family.hands.lift(hole)
    family.busy(Time(3, 0.6))
    family.hands.put_back(hole)
    family.busy(GRAB)


# Between turns, and at the end


def let_one_grow_again(family: Playful, hole: int) -> None:
    """A goat is close to tears, so a root that he has eaten is hung where it was."""
    bare = [each for each in family.hands.planted if not family.hands.pieces[each]]
    eaten = [(home, root) for home, root in family.plate if home in bare]
    if eaten and family.score.eaten > family.score.roots:
        home, root = family.rng.choice(eaten)
        family.plate.remove((home, root))
        family.busy(FUSS)
        family.hands.hang(home, root)
        family.score = family.score._replace(eaten=family.score.eaten - 1)
        family.wait(THINK)


def tip_the_box(family: Playful, hole: int) -> None:
    """The die has rolled under it. While it is held up at one side, many tufts hang askew."""
    family.hands.bump(family.ms(Time(2.5, 0.6)))
    family.busy(REACTION)


def play_on(family: Playful, hole: int) -> None:
    """The game is decided, but each goat wants another go or two. The result stands."""
    for _ in range(family.rng.randint(2, 6)):
        if not family.hands.planted:
            return
        family.busy(PASS_THE_DIE)
        pulled = family.rng.choice(family.hands.planted)
        family.hands.lift(pulled)
        family.busy(LOOK)
        if not family.goats.keeps(family.rng.choice(family.rules.die), family.hands.pieces[pulled]):
            family.hands.put_back(pulled)


ANTICS = (
    Quirk(click_the_magnets, "hung", 0.15, unknowable_on=(Kit.TUFT,)),
    Quirk(mislay_a_root, "last root", 0.7),
    Quirk(show_how_it_goes, "starting", 0.8),
    Quirk(hold_on_from_below, "reaching", 0.1),
    Quirk(reach_for_a_twin, "pulled", 0.3),
    Quirk(make_it_hop, "put back", 0.25),
    Quirk(snatch_it, "settled", 0.15, unknowable_on=(Kit.TUFT, Kit.PIECE)),
    Quirk(go_hungry, "choosing", 0.35, unknowable_on=(Kit.TUFT,)),
    Quirk(knock_the_tuft_out, "nibbled", 0.2, unknowable_on=(Kit.PIECE,)),
    Quirk(let_one_grow_again, "between", 0.08, unknowable_on=(Kit.TUFT,)),
    Quirk(tip_the_box, "between", 0.06),
    Quirk(play_on, "over", 1),
)

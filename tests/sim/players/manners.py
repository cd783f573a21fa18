"""More habits for a `Quirky` family: its pace, its house rules and its table manners."""

from random import Random

from mausgetrixt_hw.garden.pieces import Face, Kind, Piece
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.hands import CLEAR
from mausgetrixt_hw.sim.players.children import GOAT_FACES, PASS_THE_DIE
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, LOOK, REACTION, THINK
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table
from tests.sim.players.quirks import Quirk, Quirky

INSTANT, DEBATE, BROODING, UNNOTICED = Time(0.1, 0.5), Time(5, 0.6), Time(10, 0.6), Time(7, 0.7)
ROW = 7  # holes


class Unruly(Quirky):
    """A family like `Quirky`, whose two to four habits are those in `MANNERS`."""

    def __init__(self, table: Table, seed: int | str, roller: str) -> None:
        super().__init__(table, seed, roller)
        self.paces = [1.0]  # factors on the times of each player's turn, going round the table
        self.rolls = 0
        self.rolled = Face.CLOVER  # what the goat whose turn it is may keep
        self.hangs_from_above = self.starts_unasked = False

    def repertoire(self, rng: Random) -> tuple[Quirk, ...]:
        return MANNERS

    def hide(self, hole: int, piece: Piece) -> None:
        if self.hangs_from_above and hole in self.hands.planted:
            self.hands.lift(hole)
            self.busy(THINK)
            self.hands.plant(hole, piece)
        else:
            super().hide(hole, piece)

    def _wait_for_the_start(self) -> None:
        if self.starts_unasked:
            self.wait(GRAB)
        if not self.starts_unasked or "show-mouse" in self.told:
            super()._wait_for_the_start()

    def between_turns(self) -> None:
        self.tempo, self.rolls = self.paces[self.rolls % len(self.paces)], self.rolls + 1
        super().between_turns()

    def goat_turn(self, face: Face, late: bool = False) -> None:
        self.rolled = face
        self._indulge("choosing", 0)
        super().goat_turn(face, late)

    def lift(self, hole: int) -> None:
        self._indulge("pulling", hole)
        super().lift(hole)

    def settle(self, hole: int) -> None:
        super().settle(hole)
        self._indulge("settled", hole)

    def put_back(self, hole: int) -> None:
        super().put_back(hole)
        self._indulge("put back", hole)

    def mouse_turn(self) -> None:
        self._indulge("mouse rolled", 0)
        super().mouse_turn()


# Their pace, and the hiding


def wait_for_the_youngest(family: Unruly, hole: int) -> None:
    """She takes ages over her turns, and the big ones make up for it in theirs."""
    others = max(1, family.settings.goats - 1)
    family.paces = [family.rng.uniform(2.5, 4.5), *[family.rng.uniform(0.5, 0.8)] * others]


def hang_from_above(family: Unruly, hole: int) -> None:
    """His arm is too short for the garden. He takes each tuft out, sticks a piece on, and plants it again."""
    family.hangs_from_above = True


def shout_ready(family: Unruly, hole: int) -> None:
    """With the last piece he calls the goats, and they roll their die without waiting for the box."""
    family.starts_unasked = not family.box_rolls


# A goat's turn


def hold_a_council(family: Unruly, hole: int) -> None:
    """The goats argue about where that colour was. She takes hold of one tuft after another, and asks."""
    for each in family.shuffled(family.hands.planted)[: family.rng.randint(1, 3)]:
        family.wait(DEBATE)
        family.wiggle(each, REACTION)


def tease_it_out(family: Unruly, hole: int) -> None:
    """For the suspense, the tuft comes up by inches, and sinks back a little in between."""
    bed = family.hands.bed
    seated = bed.poses[hole]
    for lift in sorted(family.rng.uniform(1, CLEAR) for _ in range(family.rng.randint(2, 4))):
        for height in (lift, lift / 2):
            bed.move(hole, seated._replace(lift=height))
            family.busy(GRAB)


def snag_a_neighbour(family: Unruly, hole: int) -> None:
    """Her fist has caught the next tuft too. Everybody sees what is on it before it goes back."""
    row = [each for each in family.hands.planted if (each - 1) // ROW == (hole - 1) // ROW]
    if neighbours := [each for each in row if abs(each - hole) == 1]:
        other = family.rng.choice(neighbours)
        family.busy(INSTANT)
        family.hands.lift(other)
        family.goats.saw(other, family.hands.pieces[other], kept=False)
        family.busy(LOOK)
        family.hands.put_back(other)


def say_bare_does_not_count(family: Unruly, hole: int) -> None:
    """In this house, a goat who gets a bare tuft pulls another at once, for the same colour."""
    if not family.turns[-1].piece:
        family._catch_up()
        family.busy(REACTION)
        family.listen()
        next_roll = family.face  # the box may have called it already
        family.goat_turn(family.rolled)
        family.face = family.face or next_roll


def leave_it_leaning(family: Unruly, hole: int) -> None:
    """She drops the tuft into its hole and it sticks crookedly. A parent sets it straight in passing."""
    bed = family.hands.bed
    upright = bed.poses[hole]
    leaning = upright._replace(lift=family.rng.uniform(1, 7), tilt=family.rng.uniform(8, 30))

    def straighten() -> None:
        if bed.poses[hole] == leaning:  # or else it has been handled since
            family.hands.note(f"straighten: hole {hole}")
            bed.move(hole, upright)

    bed.move(hole, leaning)
    family.later(family.ms(UNNOTICED), straighten)


def flee(family: Unruly, hole: int) -> None:
    """The goats have seen a mouse and put it back. He cannot bear it, and moves it while they roll."""
    turn = family.turns[-1]
    bare = [each for each in family.hands.planted if not family.hands.pieces[each]]
    if bare and turn.result == "miss" and turn.piece and turn.piece.kind is Kind.MOUSE:
        family._catch_up()
        if hole in family.holes_with(Kind.MOUSE):
            family.busy(THINK)
            family.move(hole, to=family.rng.choice(bare))


# The mouse's turn


def brood(family: Unruly, hole: int) -> None:
    """He cannot decide. Goats with a die of their own do not wait, and he nibbles after their next pull."""
    near_the_end = (
        family.last_mouse
        or family.score.roots >= family.rules.roots_needed - 1
        or len(family.holes_with(Kind.ROOT)) < 3
    )
    if family.box_rolls or near_the_end:
        family.wait(BROODING)
    else:
        family.wait(PASS_THE_DIE)
        family.turn(family.rng.choice(GOAT_FACES))
        family.wait(THINK)


def nearly_eat_a_mouse(family: Unruly, hole: int) -> None:
    """He goes by feel and gets a mouse. Nobody has seen it, so he hangs it back and takes a root."""
    if dens := [each for each in family.holes_with(Kind.MOUSE) if each != hole]:
        den = family.rng.choice(dens)
        mouse = family.hands.take(den)
        family.busy(THINK)
        family.hands.hang(den, mouse)
        family.busy(REACTION)


# Between turns, and at the end


def fill_the_gaps(family: Unruly, hole: int) -> None:
    """The garden looks bald, so the goats pick their prizes off and plant all the kept tufts again."""
    if len(family.covered) >= 3:
        family.busy(FUSS)
        family.plant(dict.fromkeys(sorted(family.covered)))
        family.covered.clear()
        family.wait(THINK)


def replant_the_harvest(family: Unruly, hole: int) -> None:
    """They count their prizes, and tidy them away into the open holes, piece and all. The result stands."""
    family.wait(FUSS)
    holes = sorted(family.covered)
    prizes = [family.hands.pieces[each] for each in family.shuffled(holes)]
    family.plant(dict(zip(holes, prizes, strict=True)))
    family.covered.clear()


MANNERS = (
    Quirk(wait_for_the_youngest, "sitting down", 1),
    Quirk(hang_from_above, "sitting down", 1),
    Quirk(shout_ready, "sitting down", 1),
    Quirk(hold_a_council, "choosing", 0.25),
    Quirk(tease_it_out, "pulling", 0.3),
    Quirk(snag_a_neighbour, "pulled", 0.1),
    Quirk(say_bare_does_not_count, "settled", 0.9),
    Quirk(leave_it_leaning, "put back", 0.15),
    Quirk(flee, "settled", 0.5, unknowable_on=(Kit.TUFT,)),
    Quirk(brood, "mouse rolled", 0.3),
    Quirk(nearly_eat_a_mouse, "nibbling", 0.15, unknowable_on=(Kit.TUFT,)),
    Quirk(fill_the_gaps, "between", 0.06, unknowable_on=(Kit.TUFT, Kit.PIECE)),
    Quirk(replant_the_harvest, "over", 1),
)

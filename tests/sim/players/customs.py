"""Habits from the kitchen table: house rules, muddles, and what a family does for the sake of peace."""

from random import Random

from mausgetrixt_hw.garden.pieces import Kind, Piece
from mausgetrixt_hw.sim.bed import OPEN
from mausgetrixt_hw.sim.players.children import KEEPS
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, LOOK, REACTION, THINK
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table
from tests.sim.players.quirks import Quirk, Quirky

TUMBLE, PRYING, LOUNGING = Time(0.06, 0.9), Time(2.5, 0.5), Time(9, 0.7)


class Homely(Quirky):
    """A family like `Quirky`, whose two to four habits are those in `CUSTOMS`."""

    def __init__(self, table: Table, seed: int | str, roller: str) -> None:
        super().__init__(table, seed, roller)
        self.plants_as_he_goes = self.reaches_over = False
        self.mouse_in_hand: Piece | None = None
        self.last_pulled = 0

    def repertoire(self, rng: Random) -> tuple[Quirk, ...]:
        return CUSTOMS

    def plant(self, pieces: dict[int, Piece | None]) -> None:
        if not self.plants_as_he_goes:
            super().plant(pieces)

    def hide(self, hole: int, piece: Piece) -> None:
        if self.plants_as_he_goes and hole not in self.hands.planted:
            self.hands.plant(hole, None)
            self.busy(REACTION)
            self.hands.hang(hole, piece)
        else:
            super().hide(hole, piece)

    def settle(self, hole: int) -> None:
        self.last_pulled = hole
        super().settle(hole)
        self._indulge("settled", hole)

    def _return(self, hole: int) -> None:
        if hole in self._held:
            self._indulge("putting back", hole)
        super()._return(hole)

    def mouse_turn(self) -> None:
        self._indulge("mouse rolled", 0)
        super().mouse_turn()

    def nibble(self, hole: int) -> None:
        self._indulge("reaching", hole)
        if self.reaches_over:
            self._nibble_from_above(hole)
        else:
            super().nibble(hole)
        if self.mouse_in_hand:
            self.hands.hang(hole, self.mouse_in_hand)
            self.mouse_in_hand = None
            self.busy(GRAB)

    def _nibble_from_above(self, hole: int) -> None:
        root = self.hands.pieces[hole]
        assert root
        self._begin("nibble", root)
        self.hands.lift(hole)
        self.busy(PRYING)
        self.hands.plant(hole, None)
        self.count(root, eaten=True)
        self.reaches_over, self._nibble_is_untold = False, True
        self.busy(GRAB)

    def move(self, hole: int, to: int) -> None:
        if hole != to:  # or else the last mouse has moved already
            super().move(hole, to)


# The hiding


def plant_as_he_goes(family: Homely, hole: int) -> None:
    """He sticks one tuft in and hangs its piece on it, and only then takes the next tuft."""
    family.plants_as_he_goes = True


# A goat's turn


def earn_another_roll(family: Homely, hole: int) -> None:
    """As in a game of pairs, whoever finds a match goes again. The die is in her hand already."""
    if family.turns[-1].result in KEEPS and not family.box_rolls:
        family.wait(GRAB)
        family.turn(family.rng.choice(family.rules.die))


def try_the_wrong_hole(family: Homely, hole: int) -> None:
    """Nobody bothers with the tiles. Her tuft goes into the nearest other gap, until the others protest."""
    if family.covered:
        hands, gap = family.hands, min(sorted(family.covered), key=lambda each: abs(each - hole))
        prize = hands.pieces[gap]
        hands.plant(gap, hands.pieces[hole])
        family.busy(THINK)
        hands.lift(gap)
        hands.pieces[gap] = prize
        family.busy(GRAB)


# The mouse's turn


def pull_for_the_mouse_face(family: Homely, hole: int) -> None:
    """She thinks that the mouse on the die lets her hunt one. Whatever she has pulled must go back."""
    if family.hands.planted:
        hole = family.rng.choice(family.hands.planted)
        family.hands.lift(hole)
        family.goats.saw(hole, family.hands.pieces[hole], kept=False)
        family.busy(LOOK)
        family.busy(REACTION)
        family.hands.put_back(hole)
        family.busy(THINK)


def reach_over_the_top(family: Homely, hole: int) -> None:
    """The goats' eyes are shut, so he pulls the tuft up, pries the root off and plants the tuft again.

    Only while the box plays his tune: at any other time, no kit could tell this from a goat's harvest.
    """
    family.listen()
    is_a_root = hole in family.holes_with(Kind.ROOT)
    family.reaches_over = is_a_root and family.box_rolls and family._tune_is_on


def rescue_the_mouse_first(family: Homely, hole: int) -> None:
    """He takes the last mouse off before he nibbles, and holds it until its new tuft is free."""
    dens = family.holes_with(Kind.MOUSE)
    if family.last_mouse and dens:
        family.mouse_in_hand = family.hands.take(dens[0])
        family.busy(THINK)


# Between turns


def play_with_his_food(family: Homely, hole: int) -> None:
    """He is bored, and lets a root that he has eaten dangle from one bare tuft or another."""
    eaten = [turn.piece for turn in family.turns if turn.result == "nibble"]
    bare = [each for each in family.hands.planted if not family.hands.pieces[each]]
    if eaten and bare:
        for each in family.rng.choices(bare, k=family.rng.randint(1, 3)):
            family.hands.hang(each, eaten[-1])
            family.busy(THINK)
            family.hands.take(each)
            family.busy(GRAB)


def rest_an_arm(family: Homely, hole: int) -> None:
    """A forearm lies on the garden and bends a few tufts aside, while the game goes on."""
    bed = family.hands.bed
    bent = {
        each: bed.poses[each]._replace(tilt=family.rng.uniform(5, 25))
        for each in family.hands.planted
        if abs(each - hole) <= 1
    }

    def sit_up() -> None:
        family.hands.note("sit up")
        for each, pose in bent.items():
            if bed.poses[each] == pose:  # or else it has been handled since
                bed.move(each, pose._replace(tilt=0))

    for each, pose in bent.items():
        bed.move(each, pose)
    family.later(family.ms(LOUNGING), sit_up)


def let_a_mouse_go(family: Homely, hole: int) -> None:
    """The mouse player sulks over his second loss. The goats give one mouse back, into its old hole."""
    pieces = family.hands.pieces
    caught = [each for each in sorted(family.covered) if (piece := pieces[each]) and piece.kind is Kind.MOUSE]
    if family.last_mouse and caught:
        family.give_back(family.rng.choice(caught), "mice")


# At the end


def act_out_the_win(family: Homely, hole: int) -> None:
    """A parent has missed the last pull, so she puts the tuft back and shows how she did it."""
    if family.turns[-1].result in KEEPS and family.hands.planted:
        family.wait(FUSS)
        family.hands.put_back(family.last_pulled)
        family.busy(THINK)
        family.hands.lift(family.last_pulled)


def turn_the_garden_over(family: Homely, hole: int) -> None:
    """As the rulebook has a winning mouse do, but whoever has won. The tufts sag, and then tumble out."""
    bed, holes = family.hands.bed, family.shuffled(family.hands.planted)
    family.busy(THINK)
    for each in holes:
        sagging = bed.poses[each]._replace(lift=family.rng.uniform(0, 6), tilt=family.rng.uniform(5, 30))
        bed.move(each, sagging)
    family.busy(GRAB)
    for each in holes:
        bed.move(each, OPEN)
        family.busy(TUMBLE)


CUSTOMS = (
    Quirk(plant_as_he_goes, "sitting down", 1),
    Quirk(earn_another_roll, "settled", 0.9),
    Quirk(try_the_wrong_hole, "putting back", 0.15),
    Quirk(pull_for_the_mouse_face, "mouse rolled", 0.2),
    Quirk(reach_over_the_top, "reaching", 0.3),
    Quirk(rescue_the_mouse_first, "reaching", 0.7),
    Quirk(play_with_his_food, "between", 0.1),
    Quirk(rest_an_arm, "between", 0.08),
    Quirk(let_a_mouse_go, "between", 0.12),
    Quirk(act_out_the_win, "over", 0.8),
    Quirk(turn_the_garden_over, "over", 1),
)

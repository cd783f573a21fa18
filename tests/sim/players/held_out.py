"""Habits that are held out. Whoever sets the referee's costs should not read on.

They measure how the referee copes with families that it was not tuned for. The log of one of their games
names them too.
"""

from random import Random

from mausgetrixt_hw.garden.pieces import Kind, Piece
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.players.children import PASS_THE_DIE, Children
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, LOOK, PATIENCE, REACTION, THINK
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table
from tests.sim.players.quirks import Quirk, Quirky

NUDGE, GLANCE, SULK = Time(0.3, 0.6), Time(0.8, 0.5), Time(15, 0.6)
ROW = 7  # holes


class Strangers(Quirky):
    """A family like `Quirky`, whose two to four habits are those in `HELD_OUT`."""

    def __init__(self, table: Table, seed: int | str, roller: str) -> None:
        super().__init__(table, seed, roller)
        self.fallen: dict[int, Piece | None] = {}  # by hole: what has dropped into the box during the hiding
        self.handed_down: Piece | None = None
        self.tiled: set[int] = set()
        self.has_run = self.has_restarted = self.has_taken_stock = False

    def repertoire(self, rng: Random) -> tuple[Quirk, ...]:
        return HELD_OUT

    @property
    def bare(self) -> list[int]:
        return [hole for hole in self.hands.planted if not self.hands.pieces[hole]]

    def _hide(self) -> None:
        super()._hide()
        while self.fallen:
            self.busy(FUSS)
            self.hands.hang(*self.fallen.popitem())
        self._indulge("hidden", 0)

    def put_back(self, hole: int) -> None:
        self._indulge("putting back", hole)
        super().put_back(hole)
        if self.handed_down:
            self.busy(THINK)
            self.hands.hang(self.rng.choice(self.bare), self.handed_down)
            self.handed_down = None
            self.busy(GRAB)

    def nibble(self, hole: int) -> None:
        self.has_run = False
        self._indulge("reaching", hole)
        if not self.has_run:
            super().nibble(hole)

    def move(self, hole: int, to: int) -> None:
        if not self.hands.pieces[to]:  # or else he has left that root where it is
            super().move(hole, to)

    def beside(self, hole: int) -> list[int]:
        row = [each for each in self.hands.planted if (each - 1) // ROW == (hole - 1) // ROW]
        return [each for each in row if abs(each - hole) == 1]


# The hiding


def shed_a_neighbour(family: Strangers, hole: int) -> None:
    """His knuckles knock the next piece down. He only misses it when a tuft is left bare at the end."""
    loaded = [each for each in family.beside(hole) if family.hands.pieces[each]]
    if loaded and family.settings.kit is not Kit.TUFT:  # where his hand is not under the garden
        other = family.rng.choice(loaded)
        family.fallen[other] = family.hands.take(other)


def feel_for_gaps(family: Strangers, hole: int) -> None:
    """A parent asks whether every tuft has its piece. He goes along the rows and taps each one."""
    family.busy(THINK)
    for each in family.hands.planted:
        family.wiggle(each, NUDGE)


# A goat's turn


def pass_it_on(family: Strangers, hole: int) -> None:
    """The next goat rolls the colour of a miss that is still in the air, and is simply handed it."""
    piece = family.turns[-1].piece
    if piece and hole in family._held and not family.box_rolls:
        del family._held[hole]
        family.busy(PASS_THE_DIE)
        turn = family._begin(piece.kind, piece)
        turn.clear = family.table.t
        family.goats.saw(hole, piece, kept=True)
        family.count(piece)
        family._uncalled.append(turn)


def hand_it_down(family: Strangers, hole: int) -> None:
    """She picks a miss off its tuft and gives it to the mouse player, who hides it under any bare tuft."""
    family.busy(GRAB)
    family.handed_down, family.hands.pieces[hole] = family.hands.pieces[hole], None


# The mouse's turn


def run_instead_of_eating(family: Strangers, hole: int) -> None:
    """He believes that he may either nibble or move the last mouse, and moves it to any bare tuft."""
    dens = family.holes_with(Kind.MOUSE)
    if family.last_mouse and dens and family.bare:
        family.move(dens[0], to=family.rng.choice(family.bare))
        family.has_run = True


# Between turns


def roll_for_himself(family: Strangers, hole: int) -> None:
    """The mouse player wants to roll too. If he gets a colour, he eats a root of that colour."""
    family.busy(THINK)
    face, pieces = family.rng.choice(family.rules.die), family.hands.pieces
    roots = family.holes_with(Kind.ROOT)
    if matching := [each for each in roots if family.goats.keeps(face, pieces[each])]:
        family.busy(THINK)
        Children.nibble(family, family.rng.choice(matching))
        family.busy(REACTION)


def catch_up_on_the_tiles(family: Strangers, hole: int) -> None:
    """The soil tiles were forgotten. He lays them all in one go, and shoves the tufts beside each hole."""
    if len(gaps := sorted(family.covered - family.tiled)) >= 2:
        family.tiled.update(gaps)
        for gap in gaps:
            family.busy(REACTION)
            for each in family.beside(gap):
                family.wiggle(each, NUDGE)


def take_stock(family: Strangers, hole: int) -> None:
    """The goats doubt that any root is left. A parent lifts tuft after tuft, until she can show them one."""
    roots = family.holes_with(Kind.ROOT)
    if 1 <= len(roots) <= 5 and not family.has_taken_stock:
        family.has_taken_stock = True
        family.busy(FUSS)
        _search(family, roots[0])
        family.wait(THINK)


def demand_a_new_game(family: Strangers, hole: int) -> None:
    """He loses a mouse at once, and howls. The kept tufts go back bare, and he hides all pieces anew."""
    if not family.score.mice or len(family.turns) > 8 or family.has_restarted:
        return
    family.has_restarted = True
    family._catch_up()
    family.wait(SULK)
    family.plant(dict.fromkeys(sorted(family.covered)))
    for each in family.shuffled(family.holes_with(Kind.ROOT) + family.holes_with(Kind.MOUSE)):
        family.hands.take(each)
        family.busy(GRAB)
    family.tiled.clear()
    family.set_up()
    if family.box_rolls:
        family.wait(PATIENCE, until=family.box_has_rolled)


# At the end


def ask_where_it_was(family: Strangers, hole: int) -> None:
    """The goats have lost. They look under each tuft for the mice that got away, and keep what they find."""
    if family.outcome and family.outcome.winner.value == "mouse":
        family.busy(FUSS)
        while dens := family.holes_with(Kind.MOUSE):
            _search(family, dens[0])
            family.hands.lift(dens[0])
            family.busy(LOOK)


def _search(family: Strangers, last: int) -> None:
    """Lift the tufts in order and put each back, as far as this hole."""
    for each in family.hands.planted:
        family.hands.lift(each)
        family.goats.saw(each, family.hands.pieces[each], kept=False)
        family.busy(GLANCE)
        family.hands.put_back(each)
        family.busy(GRAB)
        if each == last:
            break


HELD_OUT = (
    Quirk(shed_a_neighbour, "hung", 0.12),
    Quirk(feel_for_gaps, "hidden", 0.9),
    Quirk(pass_it_on, "pulled", 0.2),
    Quirk(hand_it_down, "putting back", 0.2, unknowable_on=(Kit.TUFT,)),
    Quirk(run_instead_of_eating, "reaching", 0.4, unknowable_on=(Kit.TUFT,)),
    Quirk(roll_for_himself, "between", 0.12, unknowable_on=(Kit.TUFT, Kit.PIECE)),
    Quirk(catch_up_on_the_tiles, "between", 0.2),
    Quirk(take_stock, "between", 0.3),
    Quirk(demand_a_new_game, "between", 0.4, unknowable_on=(Kit.TUFT,)),
    Quirk(ask_where_it_was, "over", 1),
)

"""Families with quirks: things that children do now and then, and that no rule speaks of."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from mausgetrixt_hw.garden.pieces import Face, Kind, Piece
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, LOOK, PATIENCE, REACTION, THINK
from mausgetrixt_hw.sim.players.habits import Time, habits_for
from mausgetrixt_hw.sim.table import Table


class Quirky(Children):
    """A silent and mildly sloppy family, with two to four of the habits in `QUIRKS`."""

    def __init__(self, table: Table, seed: int | str, roller: str) -> None:
        rng, kit = Random(f"habits {seed}"), table.host.settings.kit
        habits = habits_for("fidgeting", kit, roller, rng)
        super().__init__(table, seed, replace(habits, touches=0.25, slips=0.05, long_looks=0.05))
        knowable = [quirk for quirk in self.repertoire(rng) if kit not in quirk.unknowable_on]
        self.tempo = 1.0  # a factor on all their times
        self.quirks = rng.sample(knowable, rng.randint(2, 4))

    def repertoire(self, rng: Random) -> tuple["Quirk", ...]:
        """What this family's habits are drawn from."""
        return QUIRKS

    def ms(self, time: Time) -> int:
        if time is PATIENCE or not time.spread:  # one without a spread has been drawn already, or is a limit
            return super().ms(time)
        return round(self.tempo * super().ms(time))

    def set_up(self) -> None:
        self._indulge("sitting down", 0)
        super().set_up()

    def give_back(self, hole: int, heap: str) -> None:
        """A kept tuft goes into its old hole, and no longer counts among the `roots` or `mice`."""
        self.busy(FUSS)
        self.hands.put_back(hole)
        self.covered.remove(hole)
        self.score = self.score._replace(**{heap: getattr(self.score, heap) - 1})
        self.wait(THINK)

    def hide(self, hole: int, piece: Piece) -> None:
        super().hide(hole, piece)
        self._indulge("hung", hole)

    def between_turns(self) -> None:
        super().between_turns()
        if self.hands.planted:
            self._indulge("between", self.rng.choice(self.hands.planted))

    def settle(self, hole: int) -> None:
        self._indulge("pulled", hole)
        super().settle(hole)

    def nibble(self, hole: int) -> None:
        self._indulge("nibbling", hole)
        super().nibble(hole)
        self._indulge("nibbled", hole)

    def finish(self) -> None:
        self._catch_up()
        for quirk in self.quirks:
            if quirk.moment == "over":
                self.act_out(quirk, 0)
        super().finish()

    def _indulge(self, moment: str, hole: int) -> None:
        for quirk in self.quirks:
            if quirk.moment == moment and not self.outcome:
                self.act_out(quirk, hole)

    def act_out(self, quirk: "Quirk", hole: int) -> None:
        if self.chance(quirk.chance):
            self.hands.note(quirk.act.__name__.replace("_", " "))
            quirk.act(self, hole)


def wander_off(family: Quirky, hole: int) -> None:
    """The mouse player looks for a piece under the table."""
    family.wait(Time(25, 0.7))


def check_the_hiding(family: Quirky, hole: int) -> None:
    """He has forgotten what he hid, and pulls one up to see."""
    peek(family, family.rng.choice([each for each in family.hands.planted if family.hands.pieces[each]]))


def peek(family: Quirky, hole: int) -> None:
    """Out of turn, or with the other hand."""
    if others := family.hands.planted:
        hole = hole if hole in others else family.rng.choice(others)
        family.busy(GRAB)
        family.hands.lift(hole)
        family.busy(REACTION)
        family.hands.put_back(hole)
        family.busy(GRAB)


def twiddle(family: Quirky, hole: int) -> None:
    """A bored goat plays with a tuft, without pulling it up."""
    for _ in range(family.rng.randint(2, 6)):
        family.wiggle(hole, Time(1.5, 0.7))


def plant_the_prize(family: Quirky, hole: int) -> None:
    """A kept tuft is stuck into an emptied hole for fun, piece and all, and taken out again."""
    if family.covered:
        hole = family.rng.choice(sorted(family.covered))
        family.hands.plant(hole, family.hands.pieces[hole])
        family.busy(Time(3, 0.7))
        family.hands.lift(hole)
        family.busy(GRAB)


def take_it_back(family: Quirky, hole: int) -> None:
    """After a quarrel, a root that was kept some turns ago goes back into its hole."""
    pieces = family.hands.pieces
    if kept := [
        each for each in sorted(family.covered) if (piece := pieces[each]) and piece.kind is Kind.ROOT
    ]:
        family.give_back(family.rng.choice(kept), "roots")


def knock_one_off(family: Quirky, hole: int) -> None:
    """A sleeve brushes a piece off its tuft. The mouse player hangs it up again."""
    if family.hands.pieces[hole]:
        piece = family.hands.take(hole)
        family.busy(FUSS)
        family.hands.hang(hole, piece)
        family.busy(GRAB)


def think_again(family: Quirky, hole: int) -> None:
    """The mouse player takes one root, hangs it back, and takes another."""
    other = family.rng.choice(family.holes_with(Kind.ROOT))
    piece = family.hands.take(other)
    family.busy(LOOK)
    family.hands.hang(other, piece)
    family.busy(GRAB)


def take_another(family: Quirky, hole: int) -> None:
    """He is greedy."""
    if roots := family.holes_with(Kind.ROOT):
        Children.nibble(family, family.rng.choice(roots))


def rearrange(family: Quirky, hole: int) -> None:
    """He moves a root to a tuft that he had emptied earlier, to fool the goats."""
    bare = [each for each in family.hands.planted if each != hole and not family.hands.pieces[each]]
    if bare and (roots := family.holes_with(Kind.ROOT)):
        family.move(family.rng.choice(roots), to=family.rng.choice(bare))


def try_again(family: Quirky, hole: int) -> None:
    """A goat who has missed has another go without a roll, and keeps whatever comes up."""
    if family.turns and family.turns[-1].result == "miss":
        family.goat_turn(Face.CLOVER)
        family.wait(THINK)


class Quirk(NamedTuple):
    """What the children do at a moment of the game, and the kits on which no sensor can show it."""

    act: Callable[[Quirky, int], None]
    moment: str
    chance: float
    unknowable_on: tuple[Kit, ...] = ()


QUIRKS = (
    Quirk(wander_off, "hung", 0.08),
    Quirk(check_the_hiding, "hung", 0.08),
    Quirk(peek, "between", 0.12),
    Quirk(peek, "pulled", 0.12),
    Quirk(twiddle, "between", 0.12),
    Quirk(plant_the_prize, "between", 0.12),
    Quirk(take_it_back, "between", 0.06),
    Quirk(knock_one_off, "between", 0.06),
    Quirk(try_again, "between", 0.15),
    Quirk(think_again, "nibbling", 0.25),
    Quirk(take_another, "nibbled", 0.15, unknowable_on=(Kit.TUFT,)),
    Quirk(rearrange, "nibbled", 0.2),
)

"""How hard the box plays: a ladder of steps, of which the three levels are three."""

from typing import NamedTuple

from mausgetrixt_hw.garden.pieces import DIE, Face


class Strength(NamedTuple):
    """One step of the ladder. Chances are in per cent."""

    roots_to_win: int
    bluffs: int  # a clue names the wrong row
    slyness: int  # the mouse eats a root that the goats have seen, and the last mouse moves
    die: tuple[Face, ...] = DIE


_HUNGRY_DIE = (*DIE, Face.MOUSE)

LADDER = (
    Strength(4, 10, 0),
    Strength(5, 10, 0),
    Strength(6, 10, 0),
    Strength(7, 15, 10),
    Strength(7, 25, 40),
    Strength(8, 25, 40),
    Strength(9, 25, 50),
    Strength(9, 40, 80),
    Strength(11, 50, 100),
    Strength(9, 40, 80, _HUNGRY_DIE),
    Strength(11, 50, 100, _HUNGRY_DIE),
)
STEPS = {"easy": 2, "medium": 5, "hard": 8}
FIRST_STEP = STEPS["easy"]


def step_after(step: int, goats_won: bool) -> int:
    """One up for a win and two down for a loss, so it comes to rest where the goats win two in three."""
    return min(step + 1, len(LADDER) - 1) if goats_won else max(step - 2, 0)

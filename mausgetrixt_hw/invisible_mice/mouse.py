"""The box as the mouse player: what it eats, whether the last mouse moves, and the clue that it gives."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from mausgetrixt_hw.garden.pieces import Colour, Kind
from mausgetrixt_hw.garden.rules import Garden, Nibble
from mausgetrixt_hw.invisible_mice.levels import Strength
from mausgetrixt_hw.tabletop.luck import Luck


class Row(StrEnum):
    """A row of the garden, as a clue names it. The front row is the one nearest to the goats."""

    FRONT = "front"
    MIDDLE = "middle"
    BACK = "back"


def rows_of(positions: Mapping[int, tuple[float, float]]) -> dict[int, Row]:
    """Any layout is cut into three strips of the same depth. The greatest y is at the front."""
    depths = [y for _, y in positions.values()]
    front, strip = max(depths), (max(depths) - min(depths)) / len(Row) or 1
    return {
        hole: list(Row)[min(int((front - y) / strip), len(Row) - 1)] for hole, (_, y) in positions.items()
    }


class Clue(NamedTuple):
    """This mouse rustles in this row, unless it is a bluff."""

    colour: Colour
    row: Row


def choose_nibble(
    garden: Garden, luck: Luck, strength: Strength, seen: Collection[int], planted: Collection[int]
) -> Nibble:
    """`planted` are the tufts that the goats can pull. A root that is out of their reach goes first."""
    roots = sorted(garden.holes_with(Kind.ROOT))
    if lost := [hole for hole in roots if hole not in planted]:
        return Nibble(luck.pick(lost))
    is_sly = luck.happens(strength.slyness)
    is_cut_off = garden.holes_with(Kind.MOUSE)[0] not in planted  # nobody could catch it there
    moves = garden.last_mouse and (is_sly or is_cut_off)
    # The last mouse moves to where it has eaten, and the goats come back for a root that they know.
    wants_a_seen_root = is_sly and not moves
    best = [hole for hole in roots if (hole in seen) is wants_a_seen_root]
    return Nibble(luck.pick(best or roots), moves)


def give_clue(garden: Garden, luck: Luck, strength: Strength, rows: Mapping[int, Row]) -> Clue:
    den = luck.pick(sorted(garden.holes_with(Kind.MOUSE)))
    mouse, in_play = garden.tufts[den], {rows[hole] for hole in garden.tufts}
    assert mouse
    elsewhere = [row for row in Row if row in in_play and row is not rows[den]]
    bluffs = elsewhere and luck.happens(strength.bluffs)
    return Clue(mouse.colour, luck.pick(elsewhere) if bluffs else rows[den])

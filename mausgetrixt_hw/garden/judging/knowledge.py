"""What may hang under each tuft."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from mausgetrixt_hw.garden.pieces import MICE, ROOTS, Colour, Kind, Piece

Contents = frozenset[Piece | None]  # None is a bare tuft

NOTHING: Contents = frozenset({None})
ANY_ROOT: Contents = frozenset(ROOTS)
ANY_PIECE: Contents = ANY_ROOT | frozenset(MICE)
GONE = 0  # a mouse's place once it has left the garden


@dataclass(frozen=True)
class Knowledge:
    """Each mouse has its possible places, and each hole what it holds if no mouse is there.

    Keeping the two apart preserves "here or there, but not both", which a set for each hole would lose.
    A hunch is the likeliest of a mouse's places. It decides only what nobody answers.
    """

    mice: Mapping[Colour, frozenset[int]]
    roots: Mapping[int, Contents]
    hunches: Mapping[Colour, int] = field(default_factory=dict)

    def under(self, hole: int) -> Contents:
        if colour := self.sure_mouse(hole):
            return frozenset({Piece(colour, Kind.MOUSE)})
        return self.roots[hole] | {Piece(colour, Kind.MOUSE) for colour in self.mice_at([hole])}

    def sure_mouse(self, hole: int) -> Colour | None:
        return next((colour for colour, places in self.mice.items() if places == {hole}), None)

    def likely_mouse(self, hole: int) -> Colour | None:
        hunches = (colour for colour, place in self.hunches.items() if place == hole)
        return self.sure_mouse(hole) or next(hunches, None)

    def mice_at(self, holes: Iterable[int]) -> list[Colour]:
        wanted = set(holes)
        return [colour for colour, places in self.mice.items() if places & wanted]

    def may_hold_root(self, hole: int) -> bool:
        return self.roots[hole] != NOTHING and not self.sure_mouse(hole)

    @property
    def mice_at_large(self) -> list[Colour]:
        return [colour for colour, places in self.mice.items() if places != {GONE}]

    def with_roots(self, changes: Mapping[int, Contents]) -> Knowledge:
        return replace(self, roots={**self.roots, **changes})

    def with_mice(self, changes: Mapping[Colour, Iterable[int]]) -> Knowledge:
        mice = {**self.mice, **{colour: frozenset(places) for colour, places in changes.items()}}
        hunches = {colour: place for colour, place in self.hunches.items() if place in mice[colour]}
        return Knowledge(mice, self.roots, hunches)

    def with_hunch(self, colour: Colour, place: int | None) -> Knowledge:
        others = {other: hole for other, hole in self.hunches.items() if other is not colour}
        return replace(self, hunches=others if place is None else others | {colour: place})

    def emptied(self, holes: Iterable[int]) -> Knowledge:
        """Nothing hangs at these holes now. A mouse that was believed to be there could be anywhere."""
        empty = set(holes)
        rest = self.with_roots(dict.fromkeys(empty, NOTHING))
        return rest.with_mice(
            {colour: places - empty or self._occupied() - empty for colour, places in self.mice.items()}
        )

    def one_emptied(self, holes: list[int]) -> Knowledge:
        """A root has gone from one of these holes."""
        if len(holes) == 1:
            return self.emptied(holes)
        return self.with_roots({hole: self.roots[hole] | NOTHING for hole in holes})

    def one_gone(self, colours: list[Colour]) -> Knowledge:
        """One of these mice has left the garden."""
        return self.with_mice({colours[0]: {GONE}}) if len(colours) == 1 else self.perhaps_gone(colours)

    def perhaps_gone(self, colours: Iterable[Colour]) -> Knowledge:
        return self.with_mice({colour: self.mice[colour] | {GONE} for colour in colours})

    def swapped(self, one: int, other: int) -> Knowledge:
        swap = {one: other, other: one}
        return Knowledge(
            {colour: frozenset(swap.get(at, at) for at in places) for colour, places in self.mice.items()},
            {swap.get(hole, hole): contents for hole, contents in self.roots.items()},
            {colour: swap.get(place, place) for colour, place in self.hunches.items()},
        )

    def shuffled(self, among: Iterable[int]) -> Knowledge:
        """What hung at any of these holes may now hang at any other. Where it was is a hunch."""
        holes = self._occupied().intersection(among)
        roots = frozenset().union(*(self.roots[hole] for hole in holes if self.may_hold_root(hole)))
        hunches = {colour: hole for hole in holes if (colour := self.likely_mouse(hole))}
        after = self.with_mice({colour: self.mice[colour] | holes for colour in self.mice_at(holes)})
        after = after.with_roots(dict.fromkeys(holes, roots) if roots else {})
        return replace(after, hunches={**self.hunches, **hunches})

    def without_colours(self) -> Knowledge:
        return self.with_roots({hole: ANY_ROOT | self.roots[hole] for hole in self._occupied()})

    def without_order(self) -> Knowledge:
        """Only what the sensors have shown, and nothing that the order of set-up suggested."""
        return replace(self.without_colours().shuffled(self.roots), hunches={})

    def _occupied(self) -> frozenset[int]:
        return frozenset(hole for hole in self.roots if self.under(hole) != NOTHING)

"""Accounts for every tuft that is out of its hole, and follows it when it goes back."""

from typing import NamedTuple

from mausgetrixt_hw.invisible_mice.following.tufts import Tufts
from mausgetrixt_hw.invisible_mice.mind.hidden_garden import HiddenGarden

STRAYS_FOR_MS = 60_000  # a tuft that has been out for longer is lost, and not on its way to another hole


class _Swap(NamedTuple):
    into: int
    t: int


class LooseTufts:
    """Such a tuft is kept, or the miss in a child's hand, or set aside, or else it waits for its call.

    So nobody can be too early: a tuft that is pulled before its roll is called when that roll has come.
    """

    def __init__(self, tufts: Tufts, hidden: HiddenGarden) -> None:
        self.miss: int | None = None
        self.aside = set(tufts.out)  # missing from the start, left by a mess, or taken back
        self.given_back = 0  # kept tufts that are planted again; whoever tells of them resets it
        self._tufts, self._hidden = tufts, hidden
        self._owed_until: dict[int, int] = {}  # a kept miss has been asked for, so it may yet go back
        self._swaps: dict[int, _Swap] = {}  # by the hole that was left open

    @property
    def uncalled(self) -> list[int]:
        """In the order in which they came out."""
        accounted_for = {*self._hidden.kept, *self.aside, self.miss, *self._tufts.unreadable}
        return [hole for hole in self._tufts.out if hole not in accounted_for]

    def follow(self, t: int) -> None:
        out, kept = self._tufts.out, self._hidden.kept
        for hole in [hole for hole in kept if hole not in out]:
            self._refill(t, hole)
        self.aside &= out.keys() - kept.keys()
        if self.miss not in out or self.miss in kept:
            self.miss = None

    def set_uncalled_aside(self) -> None:
        self.aside.update(self.uncalled)

    def keep_the_miss(self) -> bool:
        """False if its sensor has died, as it has then most likely gone back unseen."""
        hole, self.miss = self.miss, None
        assert hole is not None
        if hole in self._tufts.unreadable:
            self.aside.add(hole)
            return False
        self._hidden.keep_the_miss(hole)
        self._owed_until[hole] = self._tufts.out[hole] + STRAYS_FOR_MS
        return True

    def _refill(self, t: int, hole: int) -> None:
        """The tuft in a hole whose own was kept is a stray from a child's hand, or else that kept one."""
        out, hidden = self._tufts.out, self._hidden
        strays = [each for each in out if each in (self.miss, *self.aside) and t - out[each] < STRAYS_FOR_MS]
        strays = [each for each in strays if each not in hidden.kept]
        swap, is_owed = self._swaps.pop(hole, None), t < self._owed_until.pop(hole, 0)
        if swap and t - swap.t < STRAYS_FOR_MS and swap.into not in {*out, *hidden.kept}:
            hidden.replant(swap.into, into=hole)  # both tufts are in their own holes after all
            hole, strays = swap.into, []
        if strays and not is_owed:
            hidden.replant(strays[-1], into=hole)
            self._swaps[strays[-1]] = _Swap(hole, t)
        else:
            hidden.give_back(hole)
            self.given_back += 1

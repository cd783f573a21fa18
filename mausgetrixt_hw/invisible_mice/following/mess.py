"""Several tufts at once: a toddler or a tidy-up, and no play."""

import math

from mausgetrixt_hw.invisible_mice.following.loose_tufts import LooseTufts
from mausgetrixt_hw.invisible_mice.following.tufts import Tufts
from mausgetrixt_hw.invisible_mice.options import Options

A_MESS = 3  # tufts


class Mess:
    """The first of its tufts has often been called as a turn, before anybody could know better.

    `last_pull` is the hole of the latest turn. Whether that was play shows only when the mess is over.
    """

    def __init__(self, options: Options, tufts: Tufts, loose: LooseTufts, last_pull: int | None) -> None:
        self._timings, self._pause = options.box.timings, options.pause
        self._tufts, self._loose, self._last_pull = tufts, loose, last_pull
        self._lost_before = set(loose.aside)
        out, waiting = tufts.out, loose.uncalled
        self._gap = out[waiting[0]] - out[last_pull] if waiting and last_pull in out else math.inf

    @property
    def is_big_enough(self) -> bool:
        """Whether enough of its tufts are out to make it one."""
        loose = self._loose
        is_the_first_out = self._gap <= self._timings.mess and self._last_pull in self._tufts.out
        return len({*loose.uncalled, *loose.aside} - self._lost_before) + is_the_first_out >= A_MESS

    @property
    def ends_at(self) -> int:
        return self._tufts.stirred_at + (self._timings.still if self.is_big_enough else self._pause)

    @property
    def began_with_the_last_pull(self) -> bool:
        """It did if the next tuft came before the call could be heard, and this one has shared its fate."""
        if self._tufts.are_all_out or self._last_pull not in self._tufts.out:
            return self._gap <= self._pause
        return self._gap <= self._timings.mess and self.is_big_enough

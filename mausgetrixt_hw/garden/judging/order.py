"""The order of the set-up is a belief. This weighs what has contradicted it, by hand or by word."""

from enum import IntEnum
from typing import NamedTuple

from mausgetrixt_hw.garden.judging.knowledge import Knowledge

PULLS_A_WRONG_BUTTON = 4  # with fewer pulls to a contradiction, wrong buttons no longer explain them


class Trust(IntEnum):
    """How much of the order is still believed."""

    ALL = 3
    MICE = 2  # their places, but no root's colour
    HUNCH = 1  # the mice's places only where nobody answers
    NONE = 0

    def applied_to(self, knowledge: Knowledge) -> Knowledge:
        if self is Trust.NONE:
            return knowledge.without_order()
        weaker = knowledge if self is Trust.ALL else knowledge.without_colours()
        return weaker.shuffled(weaker.roots) if self is Trust.HUNCH else weaker


class Evidence(NamedTuple):
    """Counts of the pulls that could have contradicted the order, and of those that have."""

    pulls: int = 0
    colours: int = 0  # a root that was called a miss was kept
    dens: int = 0  # a mouse that was called a miss was kept, or one that was caught went back
    words: int = 0  # the players said root for a mouse, or mouse for a root
    slips: int = 0  # rolls that were put right, which shows that others may not have been

    def plus(self, **more: int) -> "Evidence":
        return self._replace(**{name: getattr(self, name) + count for name, count in more.items()})

    @property
    def trust(self) -> Trust:
        """One contradiction by hand may be a wrong button."""
        against_mice = self.dens + self.words
        against = self.colours + against_mice
        if against_mice >= 2 and (self.words or (against - self.slips) * PULLS_A_WRONG_BUTTON > self.pulls):
            return Trust.NONE
        if self.words or (against_mice and against >= 2):
            return Trust.HUNCH
        return Trust.MICE if against >= 2 else Trust.ALL

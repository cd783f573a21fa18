"""Keeps the cheapest explanations of all that has been seen, and says what they agree on."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import itemgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from mausgetrixt_hw.tabletop import costs

PLACES = (10, 4, 2)  # for the leading group, for one that differs in one assumption, and for the others
CROWD = 22  # once so many are kept, each further group gets only one place
DEAREST = 110  # above the cheapest
DEAREST_IN_RESERVE = 45  # above the cheapest of its group
NO_RIVAL = 1000

# Two ways to the same end are likelier than one: by this much, for each difference of their costs.
_BONUS = (7, 6, 6, 6, 5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)


class Explanation(Protocol):
    """One immutable account of the game so far."""

    @property
    def gist(self) -> Hashable:
        """All that matters from here on. Explanations with the same gist are merged."""

    @property
    def group(self) -> tuple[Hashable, ...]:
        """Its main assumptions. Each group keeps a few places, so that no other can crowd it out."""


E = TypeVar("E", bound=Explanation)
Fact = TypeVar("Fact", bound=Hashable)


def either(one: int, other: int) -> int:
    """The cost of one way or the other."""
    least, gap = (one, other - one) if one < other else (other, one - other)
    return least - _BONUS[gap] if gap < len(_BONUS) else least


class Opinion(NamedTuple, Generic[E]):
    """The explanations at one moment, each after its cost, the cheapest first."""

    ranked: list[tuple[int, E]]

    @property
    def best(self) -> E:
        return self.ranked[0][1]

    def likeliest(self, fact: Callable[[E], Fact]) -> tuple[Fact, int]:
        """The value with the most weight, and by how much it outweighs all the others."""
        totals: dict[Fact, int] = {}
        for cost, explanation in self.ranked:
            value = fact(explanation)
            totals[value] = either(totals[value], cost) if value in totals else cost
        value = min(totals, key=totals.__getitem__)
        own, rest = totals.pop(value), NO_RIVAL
        for cost in totals.values():
            rest = either(rest, cost)
        return value, rest - own

    def margin(self, claim: Callable[[E], object]) -> int:
        """By how much the explanations in which this holds outweigh the rest. Negative if they do not."""
        holds, margin = self.likeliest(lambda explanation: bool(claim(explanation)))
        return margin if holds else -margin

    def is_sure(self, claim: Callable[[E], object]) -> bool:
        return self.margin(claim) >= costs.SURE

    def sure(self, fact: Callable[[E], Fact], needed: int = costs.SURE) -> Fact | None:
        value, margin = self.likeliest(fact)
        return value if margin >= needed else None

    def where(self, claim: Callable[[E], object]) -> "Opinion[E]":
        """As if the claim were true, unless no explanation allows it."""
        return Opinion([entry for entry in self.ranked if claim(entry[1])] or self.ranked)

    def presuming(self, claim: Callable[[E], object]) -> "Opinion[E]":
        """As if the claim were true, if it is sure."""
        return self.where(claim) if self.is_sure(claim) else self

    def close_to_best(self) -> Iterator[E]:
        limit = self.ranked[0][0] + costs.SURE
        return (explanation for cost, explanation in self.ranked if cost < limit)


class Search(NamedTuple, Generic[E]):
    """The explanations with what each has cost so far. Ties keep their order, so every machine agrees.

    `overdue` is what an explanation costs on top while it waits for things to come back.
    """

    paid: list[tuple[int, E]]

    def after(
        self, extend: Callable[[E], Iterable[tuple[int, E]]], overdue: Callable[[E], int]
    ) -> "Search[E]":
        """Extends each explanation in every way that fits, merges the equal ones and drops the dearest."""
        merged: dict[Hashable, tuple[int, E]] = {}
        for cost, explanation in self.paid:
            for more, extended in extend(explanation):
                entry = cost + more, extended
                twin = merged.setdefault(gist := extended.gist, entry)
                if twin is not entry:
                    cheaper = extended if entry[0] < twin[0] else twin[1]
                    merged[gist] = either(twin[0], entry[0]), cheaper
        return Search(_cheapest(merged.values(), overdue)) if merged else self

    def opinion(self, overdue: Callable[[E], int]) -> Opinion[E]:
        ranked = [(cost + overdue(explanation), explanation) for cost, explanation in self.paid]
        return Opinion(sorted(ranked, key=itemgetter(0)))


def _cheapest(entries: Iterable[tuple[int, E]], overdue: Callable[[E], int]) -> list[tuple[int, E]]:
    ranked = sorted(((cost + overdue(each), cost, each) for cost, each in entries), key=itemgetter(0))
    least, leading = ranked[0][0], ranked[0][2].group
    kept: list[tuple[int, E]] = []
    places, limits = {leading: PLACES[0]}, {leading: least + DEAREST}
    for total, cost, explanation in ranked:
        if total > least + DEAREST:
            break
        if (group := explanation.group) not in places:
            places[group], limits[group] = _places(group, leading), total + DEAREST_IN_RESERVE
        elif len(kept) >= CROWD or not places[group] or total > limits[group]:
            continue
        places[group] -= 1
        kept.append((cost - least, explanation))
    return kept


def _places(group: tuple[Hashable, ...], leading: tuple[Hashable, ...]) -> int:
    differences = sum(own != other for own, other in zip(group, leading, strict=True))
    return PLACES[min(differences, len(PLACES) - 1)]

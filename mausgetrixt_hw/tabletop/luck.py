"""Chance that comes out the same in every release, so that a recording needs only its seed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Luck:
    """The draws for one occasion, such as the fifth roll. No occasion depends on another's.

    Python promises the same numbers for `random()` alone, and not for `choice` or `shuffle`.
    """

    def __init__(self, seed: int, occasion: str) -> None:
        self._draw = Random(f"{seed} {occasion}").random

    def happens(self, per_cent: int) -> bool:
        return 100 * self._draw() < per_cent

    def pick(self, things: Sequence[T]) -> T:
        return things[int(self._draw() * len(things))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._draw())

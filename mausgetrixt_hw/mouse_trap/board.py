"""The spaces of a Mouse Trap board, and what makes a board playable."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

FACES = range(1, 7)
AMOUNTS = range(1, 4)  # of cheese on one space
MOST_SPACES = 60  # the voice can count no further
CHEESE = 52
PARTS = (
    "Base A",
    "Gear Support",
    "Gear 3",
    "Crank",
    "Gear 5",
    "Stop Sign",
    "Lamppost",
    "Shoe",
    "Stairway",
    "Bucket",
    "Base B",
    "Rain Gutter",
    "Plumbing",
    "Helping Hand",
    "Thing-a-ma-jig",
    "Bathtub",
    "Metal Marble",
    "Diving Board",
    "Diver",
    "Cage Base C",
    "Washtub",
    "Cage Post",
    "Cage",
)


class Kind(StrEnum):
    """What happens to a mouse that lands on a space."""

    START = "start"
    BUILD = "build"
    JUMP = "go to"
    TAKE = "take"
    LOSE = "lose"
    ROB = "rob"
    DOG_BONE = "dog bone"
    SAFE = "safe"
    CRANK = "turn crank"
    WHEEL = "cheese wheel"


class Space(NamedTuple):
    """One space of the board."""

    kind: Kind
    number: int | None = None  # the most players that build here, the cheese, or where a jump leads

    def __str__(self) -> str:
        if self.number is None:
            return str(self.kind)
        first = 2 if self.kind is Kind.BUILD else self.number
        return f"{self.kind} {'-'.join(map(str, range(first, self.number + 1)))}"


_NUMBERS = {Kind.BUILD: range(2, 5), Kind.JUMP: range(MOST_SPACES)}
_NUMBERS |= dict.fromkeys((Kind.TAKE, Kind.LOSE, Kind.ROB), AMOUNTS)
_SPACES = [Space(kind, number) for kind in Kind for number in _NUMBERS.get(kind, [None])]
_SPACES_BY_TEXT = {str(space): space for space in _SPACES}


class FaultyBoard(ValueError):
    """The board cannot be played on. The message says why."""


def parse_space(number: int, text: object) -> Space:
    space = _SPACES_BY_TEXT.get(" ".join(text.lower().split())) if isinstance(text, str) else None
    if space is None:
        raise FaultyBoard(
            f"space {number}: {text!r:.40} is none of start, build 2, build 2-3, build 2-3-4, take 1 to 3, "
            f"lose 1 to 3, rob 1 to 3, go to 0 to {MOST_SPACES - 1}, dog bone, safe, turn crank, cheese wheel"
        )
    return space


@dataclass(frozen=True)
class TrapBoard:
    """A path from Start that ends in the Loop. A game on it can always be finished."""

    spaces: tuple[Space, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.spaces) <= MOST_SPACES:
            raise FaultyBoard(f"a board has 1 to {MOST_SPACES} spaces, not {len(self.spaces)}")
        self._check_landmarks()
        self._check_loop()
        self._check_jumps()

    @classmethod
    def parse(cls, texts: Iterable[object]) -> TrapBoard:
        return cls(tuple(parse_space(number, text) for number, text in enumerate(texts)))

    def texts(self) -> list[str]:
        return [str(space) for space in self.spaces]

    def with_space(self, number: int, space: Space) -> TrapBoard:
        if not 0 <= number <= self.wheel:
            raise FaultyBoard(f"space {number}: the board ends at space {self.wheel}")
        return TrapBoard((*self.spaces[:number], space, *self.spaces[number + 1 :]))

    @cached_property
    def safe(self) -> int:
        return self._numbers_of(Kind.SAFE)[0]

    @cached_property
    def wheel(self) -> int:
        return len(self.spaces) - 1

    def ahead(self, space: int, steps: int) -> int:
        """Where so many steps lead: after the Cheese Wheel comes Safe again."""
        space += steps
        return (
            space if space <= self.wheel else self.safe + (space - self.safe) % (self.wheel - self.safe + 1)
        )

    def _numbers_of(self, kind: Kind) -> list[int]:
        return [number for number, space in enumerate(self.spaces) if space.kind is kind]

    def _check_landmarks(self) -> None:
        for kind, place in ((Kind.START, 0), (Kind.WHEEL, self.wheel)):
            if self.spaces[place].kind is not kind:
                raise FaultyBoard(f"space {place}: the {'last' if place else 'first'} space must be '{kind}'")
            if strays := [number for number in self._numbers_of(kind) if number != place]:
                raise FaultyBoard(f"space {strays[0]}: only space {place} can be '{kind}'")
        safes = self._numbers_of(Kind.SAFE)
        if not safes:
            raise FaultyBoard(f"spaces 1 to {self.wheel - 1}: none is 'safe', where the Loop begins")
        if len(safes) > 1:
            raise FaultyBoard(f"space {safes[0]} and space {safes[1]}: only one can be 'safe'")

    def _check_loop(self) -> None:
        if outside := [number for number in self._numbers_of(Kind.CRANK) if number < self.safe]:
            raise FaultyBoard(f"space {outside[0]}: the crank belongs in the Loop, after space {self.safe}")
        for needed in (Space(Kind.CRANK), Space(Kind.BUILD, 4)):
            if needed not in self.spaces[self.safe :]:
                raise FaultyBoard(f"spaces {self.safe} to {self.wheel}: the Loop needs a '{needed}' space")

    def _check_jumps(self) -> None:
        backwards = 0
        for number, (kind, to) in enumerate(self.spaces):
            if kind is not Kind.JUMP or to is None:
                backwards = 0
                continue
            if number > self.safe:
                raise FaultyBoard(f"space {number}: no mouse can jump from inside the Loop")
            if to == number or to > self.wheel:
                raise FaultyBoard(f"space {number}: it must lead to another space, from 0 to {self.wheel}")
            backwards = backwards + 1 if to < number else 0
            if backwards == len(FACES):
                raise FaultyBoard(f"space {number}: no mouse gets past six spaces in a row that send it back")

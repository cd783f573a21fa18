"""The moves of Mouse Trap and its other events, to and from the lines of a recording."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import flag, one_of, table, whole
from mausgetrixt_hw.events import Answer, Done, Event, Json, Resume, Roll, Undo
from mausgetrixt_hw.mouse_trap.board import AMOUNTS, CHEESE, MOST_SPACES, FaultyBoard, Space, parse_space


@dataclass(frozen=True)
class Lure:
    """One cheese goes back to the pile, and the next roll moves this rival."""

    rival: int

    def line(self) -> Json:
        return {"lure": self.rival}


@dataclass(frozen=True)
class Take:
    """How tied rivals share the loss."""

    givers: tuple[int, ...]  # one for each piece of cheese, in rising order

    @classmethod
    def split(cls, shares: Mapping[int, int]) -> Take:
        return cls(tuple(rival for rival in sorted(shares) for _ in range(shares[rival])))

    def shares(self) -> dict[int, int]:
        return {rival: self.givers.count(rival) for rival in self.givers}

    def line(self) -> Json:
        return {"take": {str(rival): count for rival, count in self.shares().items()}}


@dataclass(frozen=True)
class Cage:
    """What the crank brought."""

    caught: bool

    def line(self) -> Json:
        return {"cage": self.caught}


@dataclass(frozen=True)
class CorrectPlace:
    """The players say where a mouse really stands."""

    player: int
    space: int

    def line(self) -> Json:
        return {"correct_place": {"player": self.player, "space": self.space}}


@dataclass(frozen=True)
class CorrectCheese:
    """The players say how much cheese a mouse really has. The pile makes up the difference."""

    player: int
    cheese: int

    def line(self) -> Json:
        return {"correct_cheese": {"player": self.player, "cheese": self.cheese}}


@dataclass(frozen=True)
class CorrectSpace:
    """The players say what is really printed on a space."""

    number: int
    space: Space

    def line(self) -> Json:
        return {"correct_space": {"space": self.number, "is": str(self.space)}}


Correction = CorrectPlace | CorrectCheese | CorrectSpace
Move = Roll | Lure | Take | Done | Cage | Correction  # `Done` ends the luring


@dataclass(frozen=True)
class ElectronicRoll:
    """A roll of the box's own die.

    It is told apart from the real die's, so that it can show the same face again after an undo.
    """

    face: int

    def line(self) -> Json:
        return {"roll": self.face, "electronic": True}


@dataclass(frozen=True)
class CageSwitch:
    """The cage has fallen, or has been raised again."""

    down: bool

    def line(self) -> Json:
        return {"cage_down": self.down}


@dataclass(frozen=True)
class CountUp:
    """One more, in a question that asks for a number."""

    def line(self) -> Json:
        return {"count_up": True}


def events_from(line: Json) -> list[Event]:
    """In the order in which they count, should one line hold several."""
    return [*_corrections(line), *_moves(line)]


def _moves(line: Json) -> Iterator[Event]:
    if "lure" in line:
        yield Lure(_player(line, "lure"))
    if "roll" in line:
        face = whole(line, "roll", 1, 6)
        yield ElectronicRoll(face) if flag(line, "electronic") else Roll(face)
    if "take" in line:
        yield _take(table(line, "take"))
    if flag(line, "done"):
        yield Done()
    if "cage_down" in line:
        yield CageSwitch(flag(line, "cage_down"))
    if "cage" in line:
        yield Cage(flag(line, "cage"))
    if "answer" in line:
        yield Answer(flag(line, "answer"))
    if flag(line, "count_up"):
        yield CountUp()


def _corrections(line: Json) -> Iterator[Event]:
    if flag(line, "resume"):
        yield Resume(flag(line, "unsure"))
    if flag(line, "undo"):
        yield Undo()
    if "correct_space" in line:
        yield _correct_space(table(line, "correct_space"))
    if "correct_place" in line:
        given = table(line, "correct_place")
        yield CorrectPlace(_player(given, "player"), whole(given, "space", 0, MOST_SPACES - 1))
    if "correct_cheese" in line:
        given = table(line, "correct_cheese")
        yield CorrectCheese(_player(given, "player"), whole(given, "cheese", 0, CHEESE))


def _player(values: Json, key: str) -> int:
    return whole(values, key, 1, 4)


def _take(shares: Json) -> Take:
    rivals = [one_of({"take": rival}, "take", "1234") for rival in shares]
    return Take.split(
        {int(rival): whole({"take": shares[rival]}, "take", 0, max(AMOUNTS)) for rival in rivals}
    )


def _correct_space(given: Json) -> CorrectSpace:
    number = whole(given, "space", 0, MOST_SPACES - 1)
    try:
        return CorrectSpace(number, parse_space(number, given.get("is")))
    except FaultyBoard as fault:
        raise UserError(f'"correct_space": {fault}') from fault

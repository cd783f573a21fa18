"""What goes into a game. Each event is a line of its recording."""

from dataclasses import dataclass
from typing import Any, Protocol

Json = dict[str, Any]


class Event(Protocol):
    """Anything that a referee can be fed: a press with its meaning, or new sensor values."""

    def line(self) -> Json:
        """The event as a line of a recording, without its time."""


@dataclass(frozen=True)
class Roll:
    """The die shows this face."""

    face: str | int

    def line(self) -> Json:
        return {"roll": self.face}


@dataclass(frozen=True)
class Done:
    """The players say that the set-up, or the mouse's turn, is over."""

    def line(self) -> Json:
        return {"done": True}


@dataclass(frozen=True)
class Undo:
    """The players take the last turn back."""

    def line(self) -> Json:
        return {"undo": True}


@dataclass(frozen=True)
class Answer:
    """A yes or no that leads on to another question. A no without a question starts a correction."""

    yes: bool

    def line(self) -> Json:
        return {"answer": self.yes}


@dataclass(frozen=True)
class Resume:
    """The game goes on after the companion was switched off or busy with something else."""

    unsure: bool = False  # the card was slow, so the last turn may not have been saved

    def line(self) -> Json:
        return {"resume": True, "unsure": True} if self.unsure else {"resume": True}


@dataclass(frozen=True)
class GivenUp:
    """This sensor flickers. It has no readings from now on, until it is sound again."""

    sensor: str
    hole: int

    def line(self) -> Json:
        return {"given_up": self.sensor, "hole": self.hole}

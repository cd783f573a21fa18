"""Cues: all that the voice, the lights and the console are given, so they cannot leak a secret."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Any, Literal, Protocol

Fact = str | int
# From a cue's facts to a rhythm and a colour, as announce/light_patterns.py writes them.
Blinks = Callable[[Mapping[str, Fact]], tuple[str, str]]


class Weight(Enum):
    """How a cue fares when there is more to say than time to say it."""

    ASIDE = auto()  # left out in terse mode
    NORMAL = auto()
    VITAL = auto()  # questions and winners: never dropped, and spoken even in sounds-only mode


class Sound(StrEnum):
    """A short sound that comes before the words."""

    CLICK = "click"
    DIE = "die"
    HARVEST = "harvest"
    CATCH = "catch"
    MISS = "miss"
    OOPS = "oops"
    NIBBLING = "nibbling"  # loops until a later cue has another sound
    GOATS_FANFARE = "goats-fanfare"
    MOUSE_FANFARE = "mouse-fanfare"
    SQUEAK = "squeak"  # the mouse is about to speak
    RUSTLE = "rustle"
    HEARTBEAT = "heartbeat"
    TUNE = "tune"  # loops while the pieces are hidden
    MOUSE_TUNE = "mouse-tune"  # loops like the nibbling, while the goats look away


class Signal(Enum):
    """What the lights show. The comments name the facts that they read."""

    READY = auto()  # waiting for a roll
    HANG = auto()  # set-up: `colour` (or "any") and `kind` of the next piece
    SHOW_MOUSE = auto()  # set-up: `colour` of the mouse whose tuft is to be lifted
    ROLL = auto()  # `face`: a colour, "clover", "mouse" (his turn starts), or a number
    PLAYER = auto()  # `player`, from 1
    GOAT = auto()  # `goat`, from 1
    HARVEST = auto()
    CATCH = auto()
    MISS = auto()
    NIBBLE = auto()  # the mouse's turn is over
    QUESTION = auto()  # `about`; stays until the next signal
    MISHAP = auto()
    SCORE = auto()  # `roots` and `mice`, for the strip alone
    GOATS_WIN = auto()
    MOUSE_WINS = auto()
    FAULT = auto()
    OWN = auto()  # shows once, as its kind's `blinks` say


@dataclass(frozen=True, eq=False)
class CueKind:
    """One thing that the companion can say. Calling it with its facts makes a `Cue`."""

    topic: str
    name: str
    facts: Mapping[str, Sequence[Fact]]  # every value that each fact can take, so that clips can be rendered
    weight: Weight = Weight.NORMAL
    sound: Sound | None = None
    signal: Signal | None = None
    fresh: bool = False  # earlier talk is stale now
    reveals: bool = False  # held back behind the opening sound, so that the child sees the piece first
    retracts: bool = False  # the last revealing cue, and all after it, must not be heard or seen
    of_a_game: bool = False  # any other cue, the menu's above all, is useless without its words
    yields: bool = False  # entertainment, which any later news cuts short
    fleeting: bool = False  # no longer true once the next of its kind has come
    blinks: Blinks | None = None
    news: Literal["turn", "call"] | None = None  # as what other programs get it, with its facts

    def __call__(self, **facts: Fact) -> Cue:
        return Cue(self, facts)

    def __deepcopy__(self, memo: object) -> CueKind:
        """Kinds are told apart with `is`, like the members of an enum."""
        return self


@dataclass(frozen=True)
class Cue:
    """One thing to announce, such as "a root was found". Each output puts it into words, sound or light."""

    kind: CueKind
    facts: Mapping[str, Fact] = field(default_factory=dict)
    t: int = 0  # milliseconds, on the clock of whoever decided to say it
    variant: int | None = None  # of its phrase; None lets each output count for itself
    names: Mapping[str, str] = field(default_factory=dict)  # children's, by the placeholder that they fill
    language: str | None = None  # whatever language is set
    lacking: frozenset[str] = field(default=frozenset(), compare=False)  # buttons that it must not speak of

    @property
    def is_belated(self) -> bool:
        """The call of an earlier turn. It has words alone, or a child would keep the tuft in the hand."""
        return self.facts.get("when") == "earlier"

    @property
    def reveals(self) -> bool:
        return self.kind.reveals and not self.is_belated

    @property
    def sound(self) -> Sound | None:
        return None if self.is_belated else self.kind.sound

    def at(self, t: int) -> Cue:
        return Cue(self.kind, self.facts, t, self.variant, self.names, self.language, self.lacking)

    def naming(self, **names: str | None) -> Cue:
        return replace(self, names={placeholder: name for placeholder, name in names.items() if name})


class Topic:
    """A family of cues, with its phrases in languages/LANGUAGE/phrases/NAME.toml."""

    def __init__(self, name: str, of_a_game: bool = False) -> None:
        self.name, self.of_a_game = name, of_a_game
        self.kinds: list[CueKind] = []

    def cue(self, name: str, facts: Mapping[str, Sequence[Fact]] | None = None, **manner: Any) -> CueKind:
        """Adds a kind of cue. `manner` takes the fields of `CueKind` from `weight` on."""
        if "blinks" in manner:
            manner["signal"] = Signal.OWN
        self.kinds.append(CueKind(self.name, name, facts or {}, of_a_game=self.of_a_game, **manner))
        return self.kinds[-1]


class Output(Protocol):
    """A voice, a console or a page."""

    def announce(self, cue: Cue) -> None:
        """Take a cue and return at once: sensing waits for this call."""

"""What each signal looks like. The rhythm alone tells them apart; colour only helps."""

from functools import cache
from typing import NamedTuple

from mausgetrixt_hw.base.board import Lamps, Rgb
from mausgetrixt_hw.base.cues import Cue, Fact, Signal

GAP_MS = 200  # after each blink; with a short blink that makes 2.5 flashes a second
PAUSE_MS = 800  # more, after a whole pattern, so that a child knows where to start counting
ROOTS, MICE = 9, 3  # pixels of the strip

DARK: Rgb = (0.0, 0.0, 0.0)
COLOURS: dict[str, Rgb] = {
    "blue": (0.0, 0.0, 1.0),
    "pink": (1.0, 0.0, 0.4),
    "yellow": (1.0, 0.6, 0.0),
    "green": (0.0, 1.0, 0.0),
    "red": (1.0, 0.0, 0.0),
    "turquoise": (0.0, 1.0, 1.0),
    "white": (1.0, 1.0, 1.0),
    "soft white": (0.15, 0.15, 0.15),
}


class Blink(NamedTuple):
    """A stretch of time, and which of the two LEDs are lit in it."""

    ms: int
    rgb: bool
    mouse: bool


# The letters of a rhythm: c for the colour lamp, m for the mouse's lamp, b for both; a capital is long.
BLINKS = {
    "c": Blink(200, rgb=True, mouse=False),
    "C": Blink(800, rgb=True, mouse=False),
    "m": Blink(200, rgb=False, mouse=True),
    "M": Blink(800, rgb=False, mouse=True),
    "b": Blink(200, rgb=True, mouse=True),
    "B": Blink(800, rgb=True, mouse=True),
}


class Pattern(NamedTuple):
    """The rhythm and colour in which the LEDs give one signal."""

    signal: Signal
    rhythm: str
    colour: str = "white"
    steady: bool = False  # its one blink lasts for as long as there is nothing else to show

    @property
    def ms(self) -> int:
        return steps(self)[-1][0]


@cache
def steps(pattern: Pattern) -> tuple[tuple[int, Lamps], ...]:
    """What the lamps show, and until how many milliseconds after the start."""
    found, end = [], 0
    for blink in (BLINKS[letter] for letter in pattern.rhythm):
        lit = Lamps(COLOURS[pattern.colour] if blink.rgb else DARK, blink.mouse)
        end += blink.ms + GAP_MS
        found += [(end - GAP_MS, lit), (end, Lamps())]
    return (*found, (end + PAUSE_MS, Lamps()))


READY = Pattern(Signal.READY, "C", "soft white", steady=True)
MOUSE_TURN = Pattern(Signal.ROLL, "M", steady=True)
_PLAIN = {
    pattern.signal: pattern
    for pattern in (
        READY,
        Pattern(Signal.OWN, "cC"),  # of a cue that brings no `blinks`
        Pattern(Signal.HARVEST, "ccC", "green"),
        Pattern(Signal.CATCH, "cmcmcm", "green"),
        Pattern(Signal.MISS, "CC", "red"),
        Pattern(Signal.NIBBLE, "mmm"),
        Pattern(Signal.MISHAP, "cCc", "red"),
        Pattern(Signal.FAULT, "CMCM", "red"),
        Pattern(Signal.GOATS_WIN, "ccCccC", "green"),
        Pattern(Signal.MOUSE_WINS, "mmMmmM"),
    )
}
# Colours count as the die buttons do.
_COUNTS: dict[Fact, tuple[int, str]] = {"blue": (1, "blue"), "pink": (2, "pink"), "yellow": (3, "yellow")}
_ANY_COLOUR = (4, "green")
_KINDS: dict[Fact, str] = {"root": "CC", "mouse": "BB"}
_ANY_KIND = "CB"
_SHOW_MOUSE = "BM"
_OTHER_QUESTION = "bB"  # opens those that are not in a game's main list


def patterns_for(cue: Cue) -> list[Pattern]:
    """None, or the signal's own. If it is about a player, he is named next."""
    if (pattern := _own_pattern(cue)) is None:
        return []
    if cue.facts.get("player") and pattern.signal not in (Signal.PLAYER, Signal.ROLL, Signal.READY):
        return [pattern, _player(pattern.signal, cue)]
    return [pattern]


def _own_pattern(cue: Cue) -> Pattern | None:
    signal, facts = cue.kind.signal, cue.facts
    match signal:
        case None | Signal.SCORE:
            return None
        case Signal.OWN if cue.kind.blinks:
            return Pattern(signal, *cue.kind.blinks(facts))
        case Signal.ROLL:
            return _roll(facts.get("face", "any"))
        case Signal.HANG:
            count, colour = _COUNTS.get(facts.get("colour", "any"), _ANY_COLOUR)
            return Pattern(signal, _KINDS.get(facts.get("kind", "any"), _ANY_KIND) + "c" * count, colour)
        case Signal.SHOW_MOUSE:
            count, colour = _COUNTS.get(facts.get("colour", "any"), _ANY_COLOUR)
            return Pattern(signal, _SHOW_MOUSE + "c" * count, colour)
        case Signal.GOAT:
            return Pattern(signal, "m" + "c" * int(facts.get("goat", 1)), "soft white")
        case Signal.PLAYER:
            return _player(signal, cue)
        case Signal.QUESTION:
            return Pattern(signal, _question_rhythm(cue), "turquoise")
        case _:
            return _PLAIN[signal]


def _player(signal: Signal, cue: Cue) -> Pattern:
    return Pattern(signal, "M" + "m" * int(cue.facts.get("player", 1)))


def _roll(face: Fact) -> Pattern:
    if isinstance(face, int):
        return Pattern(Signal.ROLL, "c" * face)
    if face == "mouse":
        return MOUSE_TURN
    count, colour = _COUNTS.get(face, _ANY_COLOUR)
    return Pattern(Signal.ROLL, "C" + "c" * count, colour)


def _question_rhythm(cue: Cue) -> str:
    """Questions are numbered in the order in which their cue lists them, and a long blink counts five."""
    questions, about = cue.kind.facts.get("about", ()), cue.facts.get("about")
    number = questions.index(about) + 1 if about in questions else 0
    if cue.kind.name != "question" or not number:
        return _OTHER_QUESTION + "b" * number
    return "B" * (number // 5) + "b" * (number % 5)


def score_strip(roots: int, mice: int) -> tuple[Rgb, ...]:
    """A pixel's place says what it counts."""
    return _bar(roots, ROOTS, COLOURS["green"]) + _bar(mice, MICE, COLOURS["white"])


def _bar(count: int, length: int, colour: Rgb) -> tuple[Rgb, ...]:
    return tuple(colour if index < count else DARK for index in range(length))

"""Lamps that need no code book: the LED of whoever's turn it is stays on, and the winners' LEDs blink."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from mausgetrixt_hw.announce.holdback import HoldBack
from mausgetrixt_hw.announce.light_patterns import Pattern, patterns_for, steps
from mausgetrixt_hw.base.board import Lamps
from mausgetrixt_hw.base.cues import Cue, Signal

MOUSE = 3  # the place of his LED, after those of three goats
_DARK = Lamps()


class Doing(Enum):
    """What the lamps say of somebody."""

    PLAYS = auto()
    PULLS = auto()  # and the colour is known
    WINS = auto()


class Scene(NamedTuple):
    """Who is doing what. `who` is the place of an LED, or None for all the goats."""

    doing: Doing
    who: int | None
    colour: str = ""  # the one to pull, as a rhythm
    is_named: bool = False  # by number, so the fourth of four players is not taken for the mouse


class PlainLamps:
    """Turns cues into what a few plain LEDs show. Like `LightShow`, it is pure, and gets only cues.

    `places` are those of the LEDs that the box has. Whoever has none is told by blinks of all of them.
    """

    def __init__(self, opening_ms: int, places: Collection[int]) -> None:
        self._places = frozenset(places)
        self._holdback = HoldBack(opening_ms)
        self._scene: Scene | None = None
        self._before_reveal: list[Scene | None] = []  # filled while a call that was shown can be taken back
        self._since, self._lit, self._rhythm = 0, _DARK, ""

    def announce(self, cue: Cue) -> None:
        self._take(cue.t, self._holdback.advance(cue.t))
        if cue.kind.retracts and self._holdback.next_deadline() is None and self._before_reveal:
            self._show(cue.t, self._before_reveal.pop())
        self._take(cue.t, self._holdback.feed(cue))

    def lamps(self, t: int) -> Lamps:
        """The very same object for as long as nothing changes."""
        self._take(t, self._holdback.advance(t))
        return self._lit if _is_on(self._rhythm, t - self._since) else _DARK

    def _take(self, t: int, cues: list[Cue]) -> None:
        for cue in cues:
            if cue.reveals:
                self._before_reveal = [self._scene]
            if cue.kind.of_a_game and not cue.is_belated:
                self._show(t, _after(self._scene, cue))

    def _show(self, t: int, scene: Scene | None) -> None:
        if scene != self._scene:
            places, self._rhythm = self._look(scene) if scene else ((), "")
            self._scene, self._since, self._lit = scene, t, Lamps.lit(*places)

    def _look(self, scene: Scene) -> tuple[Collection[int], str]:
        """Which LEDs, and in which rhythm. No rhythm is a steady light."""
        goats = self._places - {MOUSE}
        own = goats if scene.who is None else self._places & {scene.who}
        is_told_apart = len(self._places) > 1 and bool(own) and own != self._places
        places = own if is_told_apart else self._places
        number = 1 + (scene.who or 0)
        if scene.doing is Doing.PULLS:
            return places, scene.colour
        if scene.doing is Doing.WINS and (is_told_apart or scene.who is None):
            return places, "cccccc"
        if scene.doing is Doing.WINS:
            return places, "CC" + "c" * number if scene.is_named else "CC"
        is_the_mouse = scene.who == MOUSE and not scene.is_named
        return places, "" if is_told_apart or is_the_mouse else "c" * number


def _after(scene: Scene | None, cue: Cue) -> Scene | None:
    signal, facts = cue.kind.signal, cue.facts
    named = facts.get("goat", facts.get("player"))
    who = int(named) - 1 if named else None
    match signal:
        case Signal.GOAT | Signal.PLAYER:
            return Scene(Doing.PLAYS, who, is_named=True)
        case None if named and cue.kind.news == "turn":
            return Scene(Doing.PLAYS, who, is_named=True)
        case Signal.ROLL if "player" in facts:
            return scene
        case Signal.ROLL if facts.get("face") != "mouse":
            goat = scene.who if scene and scene.is_named else None
            return Scene(Doing.PULLS, goat, patterns_for(cue)[0].rhythm, is_named=goat is not None)
        case Signal.ROLL | Signal.HANG | Signal.SHOW_MOUSE:
            return Scene(Doing.PLAYS, MOUSE)
        case Signal.GOATS_WIN:
            return Scene(Doing.WINS, None)
        case Signal.MOUSE_WINS:
            return Scene(Doing.WINS, MOUSE if who is None else who, is_named=who is not None)
    return None if scene and _ends(scene, cue) else scene


def _ends(scene: Scene, cue: Cue) -> bool:
    """A goat who is named stays, as that comes before the result of the turn before."""
    signal = cue.kind.signal
    if scene.doing is Doing.WINS:
        return signal is Signal.MISHAP or cue.kind.fresh  # it is taken back, or a new game begins
    if scene.doing is Doing.PULLS:
        return cue.reveals or signal not in (None, Signal.SCORE, Signal.FAULT, Signal.MISHAP, Signal.QUESTION)
    return signal is Signal.READY or (signal is Signal.NIBBLE and scene.who == MOUSE)


def _is_on(rhythm: str, ms: int) -> bool:
    """At this time after its start."""
    if not rhythm:
        return True
    pattern = Pattern(Signal.OWN, rhythm)
    return next(lamps for end, lamps in steps(pattern) if ms % pattern.ms < end) != _DARK

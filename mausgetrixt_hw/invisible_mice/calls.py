"""What the box says in Invisible Mice. Where Mausgetrixt has the right words, it uses those."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import partial

from mausgetrixt_hw.base.cues import Fact, Signal, Sound, Topic, Weight
from mausgetrixt_hw.garden.pieces import Colour, Face, Kind
from mausgetrixt_hw.invisible_mice.levels import LADDER
from mausgetrixt_hw.invisible_mice.mouse import Row
from mausgetrixt_hw.sensing.kits import HOLES

TOPIC = Topic("invisible_mice", of_a_game=True)
_cue = TOPIC.cue
_call = partial(_cue, weight=Weight.VITAL, news="call")
_GOATS_FACES = [face for face in Face if face is not Face.MOUSE]
_COLOUR = {"colour": tuple(Colour)}
_PLACE = {"colour": tuple(Colour), "row": tuple(Row)}
NOTHING = "nothing"


class Rule(StrEnum):
    """What a first game explains, each when it first matters."""

    PULL = "pull"
    KEEP = "keep"
    REMEMBER = "remember"
    BARE = "bare"
    CLUE = "clue"


class Waiting(StrEnum):
    """What the game is waiting for."""

    SETUP = "setup"
    ROLL = "roll"  # the box's own
    PULL = "pull"
    PUT_BACK = "put-back"
    MOUSE = "mouse"
    MESS = "mess"


def _counted(blink: str, value: Fact, among: Iterable[str]) -> str:
    return blink * (list(among).index(str(value)) + 1)


def _piece_blinks(facts: Mapping[str, Fact]) -> tuple[str, str]:
    """Two long blinks give the kind, and the short ones count the colour as they do for a roll."""
    kind = "BC" if facts["kind"] == Kind.MOUSE else "CM"
    return kind + _counted("c", facts["colour"], Colour), str(facts["colour"])


def _clue_blinks(facts: Mapping[str, Fact]) -> tuple[str, str]:
    rhythm = "M" + _counted("c", facts["colour"], Colour) + _counted("m", facts["row"], Row)
    return rhythm, str(facts["colour"])


WELCOME = _cue("welcome", fresh=True)
PLANT = _cue("plant", weight=Weight.VITAL, signal=Signal.MISHAP)
REAL_PIECES = _cue("real-pieces")
START = _cue("start", {"roots": sorted({step.roots_to_win for step in LADDER})}, signal=Signal.READY)
HUNGRY = _cue("hungry")  # the die has a third mouse

# Nobody could play without hearing the roll, the call and the clue, so these are vital.
DIE = _cue("die", sound=Sound.DIE)
TURN = _cue("turn", {"goat": (1, 2, 3, 4)}, weight=Weight.ASIDE, news="turn")
ROLL = _cue("roll", {"face": _GOATS_FACES}, weight=Weight.VITAL, signal=Signal.ROLL, news="turn")
LIFT = _cue("lift", fresh=True, reveals=True)  # the opening sound. The call is made only when that is over.
ROOT = _call("root", _COLOUR, sound=Sound.HARVEST, signal=Signal.HARVEST)
MOUSE = _call("mouse", _COLOUR, sound=Sound.CATCH, signal=Signal.CATCH)
WRONG_ROOT = _call("miss", {"kind": (Kind.ROOT,), **_COLOUR}, sound=Sound.MISS, blinks=_piece_blinks)
WRONG_MOUSE = _call("miss", {"kind": (Kind.MOUSE,), **_COLOUR}, sound=Sound.SQUEAK, blinks=_piece_blinks)
BARE = _call("miss", {"kind": (NOTHING,)}, sound=Sound.OOPS, signal=Signal.MISS)
CLUE = _call("nibble", _PLACE, sound=Sound.RUSTLE, blinks=_clue_blinks)
TEACH = _cue("teach", {"rule": tuple(Rule)})

KEPT = _cue("kept", signal=Signal.HARVEST)
GIVEN_BACK = _cue("given-back", sound=Sound.OOPS, signal=Signal.MISHAP)
DEAD_HOLE = _cue("dead-hole", {"row": tuple(Row), "hole": HOLES}, weight=Weight.VITAL, signal=Signal.FAULT)
SENSORS_LOST = _cue("sensors-lost", weight=Weight.VITAL, signal=Signal.FAULT)
UNDONE = _cue("undone", {"what": ("turn",)}, sound=Sound.OOPS, signal=Signal.MISHAP, fresh=True)

MOUSE_WINS = _cue("mouse-wins", weight=Weight.VITAL, sound=Sound.MOUSE_FANFARE, signal=Signal.MOUSE_WINS)
CAUGHT_AT = _cue("caught-at", _PLACE, weight=Weight.ASIDE)
HIDING_PLACE = _cue("hiding-place", {**_PLACE, "hole": HOLES})

"""All that the referee of Mouse Trap says."""

from enum import StrEnum

from mausgetrixt_hw.base.cues import Signal, Sound, Topic, Weight
from mausgetrixt_hw.mouse_trap.board import AMOUNTS, CHEESE, FACES, MOST_SPACES, PARTS, Kind

TOPIC = Topic("mouse_trap", of_a_game=True)
_cue = TOPIC.cue
_PLAYER = range(1, 5)
_COUNT = range(MOST_SPACES)
RULES = ("goal", "crank", "lure", "buttons")
LANDMARKS = {Kind.START: "start", Kind.SAFE: "safe", Kind.CRANK: "crank", Kind.WHEEL: "wheel"}


class About(StrEnum):
    """The yes-or-no questions. The lights blink a question's place in this list."""

    LURE = "lure"
    GIVER = "giver"
    CAUGHT = "caught"
    WRONG_PLACE = "wrong-place"
    WRONG_CHEESE = "wrong-cheese"
    WRONG_SPACE = "wrong-space"
    WHO = "who"
    BUILD_2 = "build-2"
    BUILD_3 = "build-3"
    BUILD_4 = "build-4"
    TAKE = "take"
    LOSE = "lose"
    ROB = "rob"
    JUMP = "jump"
    DOG_BONE = "dog-bone"


class Counting(StrEnum):
    """The questions that are answered with a number."""

    SPACE = "space"
    CHEESE = "cheese"
    DESTINATION = "destination"


class Why(StrEnum):
    """Why nothing happens on a space."""

    START = "start"
    DOG_BONE = "dog-bone"
    SAFE = "safe"
    TOO_MANY_PLAYERS = "too-many-players"
    TRAP_COMPLETE = "trap-complete"
    TRAP_UNFINISHED = "trap-unfinished"
    NO_CHEESE_TO_TAKE = "no-cheese-to-take"
    NO_CHEESE_TO_LOSE = "no-cheese-to-lose"


# A turn
WELCOME = _cue("welcome", fresh=True)
TEACH = _cue("teach", {"rule": RULES})
TURN = _cue("turn", {"player": _PLAYER}, signal=Signal.PLAYER, news="turn")
DIE = _cue("die", sound=Sound.DIE, fresh=True)
CLICK = _cue("click", sound=Sound.CLICK, fresh=True)
DIE_WAITS = _cue("die-waits", sound=Sound.CLICK)
MOVE = _cue("move", {"player": _PLAYER, "face": FACES}, signal=Signal.ROLL, news="turn")
JUMP = _cue("jump", {"way": ("back", "ahead", "start", "wheel"), "steps": _COUNT[1:]})
BUILD = _cue("build", {"part": range(1, len(PARTS) + 1)})
TRAP_READY = _cue("trap-ready", sound=Sound.HARVEST)
TAKE = _cue("take", {"cheese": AMOUNTS, "giver": ("pile", *_PLAYER)}, signal=Signal.HARVEST)
PAY = _cue("pay", {"cheese": AMOUNTS}, signal=Signal.MISS)
REST = _cue("rest", {"why": tuple(Why)})
TIE = _cue("tie")
ARRIVED = _cue("arrived", {"player": _PLAYER, "at": ("safe", "crank", "wheel")})

# The trap
LURE_ROLL = _cue("lure-roll", {"player": _PLAYER}, weight=Weight.VITAL, signal=Signal.PLAYER)
NO_LURE = _cue("no-lure", {"then": ("crank", "nothing")}, weight=Weight.VITAL, signal=Signal.READY)
CRANK = _cue("crank", weight=Weight.VITAL, signal=Signal.READY)
RAISE_CAGE = _cue("raise-cage")
STRAY_FALL = _cue("stray-fall", sound=Sound.OOPS, signal=Signal.MISHAP)
CAUGHT = _cue(
    "caught",
    {"player": _PLAYER, "cheese": ("some", "none")},
    sound=Sound.CATCH,
    signal=Signal.CATCH,
    news="call",
)
ESCAPED = _cue("escaped", {"player": _PLAYER}, sound=Sound.MISS, signal=Signal.MISS, news="call")
WINNER = _cue(
    "winner", {"player": _PLAYER}, weight=Weight.VITAL, sound=Sound.MOUSE_FANFARE, signal=Signal.MOUSE_WINS
)
GAME_OVER = _cue("game-over", {"player": _PLAYER})

# Where is everyone?
PLACE = _cue("place", {"player": _PLAYER, "at": ("start", "safe", "crank", "wheel", "out", *_COUNT[1:])})
PURSE = _cue("purse", {"cheese": range(CHEESE + 1)})
PARTS_BUILT = _cue("parts-built", {"parts": range(len(PARTS) + 1)})

# Doubts and repairs
QUESTION = _cue(
    "question", {"about": tuple(About), "player": (0, *_PLAYER)}, weight=Weight.VITAL, signal=Signal.QUESTION
)
COUNTING = _cue("counting", {"about": tuple(Counting)}, weight=Weight.VITAL, signal=Signal.QUESTION)
NUMBER = _cue("number", {"number": _COUNT}, weight=Weight.VITAL)
CORRECTED = _cue("corrected")
REFUSED = _cue("refused", sound=Sound.OOPS, signal=Signal.MISHAP, fresh=True)
UNDONE = _cue("undone", {"what": ("turn", "nothing")}, sound=Sound.OOPS, signal=Signal.MISHAP, fresh=True)

"""What is said around Mausgetrixt for fun alone. Terse mode has none of it."""

from enum import StrEnum
from functools import partial

from mausgetrixt_hw.base.cues import Sound, Topic, Weight
from mausgetrixt_hw.garden.pieces import Colour
from mausgetrixt_hw.garden.rules import Side

TOPIC = Topic("show", of_a_game=True)
_line = partial(TOPIC.cue, weight=Weight.ASIDE, yields=True)

MOST_WINS = 9  # that the tally can say
LADDER = {5: "five-roots", 7: "seven-roots", 9: "nine-roots", 12: "twelve-roots"}  # offers, by their goal


class Story(StrEnum):
    """What stood out in a game."""

    COMEBACK = "comeback"
    CLOSE = "close"
    MEMORY = "memory"
    STREAK = "streak"
    ALL_MICE = "all-mice"
    FEAST = "feast"


class Where(StrEnum):
    """A part of the garden, in words that hold from every side of the table."""

    CORNER = "corner"
    EDGE = "edge"
    MIDDLE = "middle"


# While the pieces are hidden
TUNE = _line("tune", sound=Sound.TUNE)
RIDDLE = _line("riddle")
ANSWER = _line("answer")

# The mouse
DARE = _line("dare", sound=Sound.SQUEAK)
GRUMBLE = _line("grumble", sound=Sound.SQUEAK)
BOAST = _line("boast", sound=Sound.SQUEAK)
CAUGHT = _line("caught", sound=Sound.SQUEAK)
CAUGHT_AGAIN = _line("caught-again", sound=Sound.SQUEAK)
MOUSE_HAS_WON = _line("mouse-has-won", sound=Sound.SQUEAK)
MOUSE_HAS_LOST = _line("mouse-has-lost", sound=Sound.SQUEAK)

# The game
STREAK = _line("streak")
COMEBACK = _line("comeback")
COURAGE = _line("courage")
ONE_ROOT_TO_GO = _line("one-root-to-go", sound=Sound.HEARTBEAT)
ONE_MOUSE_TO_GO = _line("one-mouse-to-go", sound=Sound.HEARTBEAT)
LAST_ROOTS = _line("last-roots", sound=Sound.HEARTBEAT)
HEARTBEAT = _line("heartbeat", sound=Sound.HEARTBEAT)
HINT = _line("hint", {"colour": tuple(Colour), "where": tuple(Where)})

# The end
THE_END = _line("the-end")
STORY = _line("story", {"about": tuple(Story)})
HARVEST = _line("harvest", {"count": range(1, 19)})
CATCHER = _line("catcher", {"goat": (1, 2, 3)})
TALLY = _line("tally", {"side": tuple(Side), "wins": range(MOST_WINS + 1)})
NEXT_MOUSE = _line("next-mouse")

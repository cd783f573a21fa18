"""What the box says around the games: the menu, offers, and its own troubles."""

from enum import StrEnum

from mausgetrixt_hw.base.cues import Signal, Sound, Topic, Weight
from mausgetrixt_hw.box.choices import CHOICES
from mausgetrixt_hw.box.offers import Offer

TOPIC = Topic("box")
_cue = TOPIC.cue


class Item(StrEnum):
    """The menu, in the order in which it is read. A game's own choices come after `GAME`."""

    NEW_GAME = "new-game"
    PREVIOUS_GAME = "previous-game"
    VOLUME = "volume"
    RULES_ALOUD = "rules-aloud"
    GAME = "game"
    TALK = "talk"
    LANGUAGE = "language"
    HINTS = "hints"
    FIRST_EVENING = "first-evening"
    KEEP = "keep"
    PAIR = "pair"
    CALIBRATE = "calibrate"
    SHUT_DOWN = "shut-down"


class Trouble(StrEnum):
    """What can be wrong with the box itself. It has no screen, so it says these aloud."""

    DISK = "disk"
    POWER = "power"
    CONFIGURATION = "configuration"
    BOARD = "board"
    FIRMWARE = "firmware"
    UNCALIBRATED = "uncalibrated"
    SAVED_SCORE = "saved-score"
    UNREADABLE = "unreadable"  # the game that was played last
    GAME_FILE = "game-file"
    WRONG_KIT = "wrong-kit"  # for this game
    NEEDS_BUTTONS = "needs-buttons"  # this game does, and there is no page either
    LOOSE_BUTTON = "loose-button"
    UNSAVED = "unsaved"  # a choice
    BLIND = "blind"  # no sensor answers any more
    NAMES = "names"  # there is no clip for a child's name
    BUG = "bug"
    GAME_LOST = "game-lost"


class FirstQuestion(StrEnum):
    """What a new box asks after the language. A game may add its own."""

    TWO = "two"
    THREE = "three"
    EXPLAIN = "explain"


class Reply(StrEnum):
    """The menu's short answers."""

    CHOSEN = "chosen"
    NEXT_GAME = "next-game"  # the choice counts from the next game on
    KEPT = "kept"
    NO_GAME = "no-game"
    LEFT = "left"
    BY_PHONE = "by-phone"  # this game needs buttons that only the page has
    THANKS = "thanks"
    GOODBYE = "goodbye"


_ITEMS = list(dict.fromkeys([*Item, *CHOICES]))
_OFFERS = [*Offer, *(offer for choice in CHOICES.values() for offer in choice.offers)]
_QUESTIONS = [*FirstQuestion, *(each.first_question.name for each in CHOICES.values() if each.first_question)]
_CHOICE_NAMES = [f"{name}-{value}" for name, choice in CHOICES.items() for value in choice.values]
_CHOICE_NAMES.append("language-new")  # has no phrase of its own, so that the clip of `other` is shipped

CLICK = _cue("click", sound=Sound.CLICK)
READY = _cue("ready", signal=Signal.READY)
OFFER = _cue("offer", {"what": _OFFERS}, weight=Weight.VITAL, signal=Signal.QUESTION)
TROUBLE = _cue(
    "trouble", {"what": tuple(Trouble)}, weight=Weight.VITAL, sound=Sound.OOPS, signal=Signal.FAULT
)
MENU = _cue("menu", weight=Weight.VITAL, sound=Sound.CLICK, fresh=True)
ITEM = _cue("item", {"what": _ITEMS}, weight=Weight.VITAL, signal=Signal.QUESTION)
CHOICE = _cue("choice", {"what": _CHOICE_NAMES}, weight=Weight.VITAL, signal=Signal.QUESTION)
CONFIRM = _cue("confirm", weight=Weight.VITAL, signal=Signal.QUESTION)
REPLY = _cue("reply", {"what": tuple(Reply)}, signal=Signal.READY, fresh=True)
OWN_LANGUAGE = _cue("own-language", {"button": ("yes", "no")}, weight=Weight.VITAL, signal=Signal.QUESTION)
FIRST_QUESTION = _cue("first-question", {"what": _QUESTIONS}, weight=Weight.VITAL, signal=Signal.QUESTION)

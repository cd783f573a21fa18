"""What simulated families do at the table besides playing by the rules."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, NamedTuple

from mausgetrixt_hw.sensing.kits import Kit


class Time(NamedTuple):
    """A log-normal time in seconds. Its tail is long, so it crosses any threshold now and then."""

    median: float
    spread: float

    def draw(self, rng: Random, tails: bool = True) -> float:
        return self.median * math.exp(self.spread * (rng.gauss() if tails else rng.uniform(-1, 1)))


TOUCH, OUTAGE, STUCK = Time(0.15, 0.9), Time(0.3, 1.6), Time(20, 0.8)


@dataclass(frozen=True)
class Habits:
    """Each number is a chance, for each occasion. By default, children press and answer everything."""

    grown_up: bool = False  # their times have no tails, and they wait until each keep has been called
    fumbles: float = 0.2  # contacts bounce; more rarely a hand is slow, or a tuft goes back a roll late
    slips: float = 0.0  # a bump, a piece hung twice or carried under a tuft, a forgotten `done`
    # With the buttons
    forgets: tuple[float, float] = (0.0, 0.0)  # a press that the kit can do without; drawn anew for each game
    late: float = 0.0  # the roll is entered with the tuft in the hand
    wrong_button: float = 0.0  # and half the time, the right one after it
    rolls_again: float = 0.0  # after the roll was entered
    mashes: float = 0.0  # a stray press
    ignores: float = 0.0  # a question, until the game is over and the box has not noticed
    firm: float = 0.0  # an answer is a long press
    silent: bool = False  # no press and no answer, ever
    # In the hiding
    order: Literal["as-asked", "roots-anywhere", "all-anywhere", "roots-first"] = "as-asked"
    lost_root: bool = False
    swaps: bool = False  # two pieces, when all are hung
    tufts_in: bool = False  # from the start, as in the rulebook, even on the tuft kit
    drops_out: Literal["", "ring", "bus"] = ""  # for a few pieces; a ring is one hole's sensors
    real_pieces: float = 0.0  # some are left hanging in Invisible Mice
    # In a goat's turn
    own_die: bool = False  # from some turn on, though the box rolls
    too_early: float = 0.0  # a pull before its roll, in Invisible Mice
    two_at_once: float = 0.0  # tufts, in Invisible Mice
    touches: float = 0.15  # a tuft, before choosing one
    touch: Time = TOUCH
    long_looks: float = 0.0
    keeps_anything: float = 0.0  # a piece of the wrong colour
    gives_back: float = 0.0  # a match
    replants: float = 0.0  # a kept piece is picked off, and its tuft goes back bare
    lays_on_hole: float = 0.0  # a kept tuft, or a toy magnet, on a covered hole
    wrong_hole: float = 0.0  # for a tuft that goes back
    too_high: float = 0.0  # it goes back 4 mm too high
    drops: float = 0.0  # its piece, which is hung again a little later
    # In the mouse's turn
    blunders: float = 0.01
    # Between turns
    breaks: float = 0.0  # of minutes; as often again with a tuft in the hand
    toddler: float = 0.0  # grabs a few tufts
    muddles: float = 0.0  # and then nobody knows which came from where
    same_tuft: float = 0.0  # a small child starts to pull one again and again, while the others play on
    all_out: float = 0.0  # all tufts come out, and each goes back into its hole
    faults: float = 0.0  # the bus fails, or the chips brown out
    outage: Time = OUTAGE
    sticks: float = 0.0  # a switch, open or closed; other sensors fall silent
    stuck: Time = STUCK
    dying: float = 0.0  # a hole's sensors, for good
    dead_sensor: float = 0.0  # the same, but at most once: when the game starts
    # At the end
    tidies_up: bool = False  # before the game is over
    clears_at_once: bool = False  # when it is over, without waiting for a word
    cheers: bool = False  # within seconds, the winners pull up the rest or lift the card
    second_round: Literal["", "topped-up", "cleared"] = ""


_SOMETIMES = Habits(forgets=(0.05, 0.5))
_NEVER = Habits(forgets=(1.0, 1.0))
SILENT = replace(_NEVER, silent=True, blunders=0.0)

# Each of these is the silent family with one thing changed, so that they can be mixed.
_MIXABLE = {
    "cheering": replace(SILENT, cheers=True),
    "replanting": replace(SILENT, replants=0.6),
    "long-looks": replace(SILENT, long_looks=0.4),
    "breaks": replace(SILENT, breaks=0.04),
    "lost-root": replace(SILENT, lost_root=True),
    "roots-first": replace(SILENT, order="roots-first"),
    "swapped": replace(SILENT, swaps=True),
    "tufts-in": replace(SILENT, tufts_in=True),
    "ring-drops-out": replace(SILENT, drops_out="ring"),
    "bus-drops-out": replace(SILENT, drops_out="bus"),
    "laid-on-hole": replace(SILENT, lays_on_hole=0.3),
    "too-high": replace(SILENT, too_high=0.1),
    "same-tuft": replace(SILENT, same_tuft=0.05),
    "all-out": replace(SILENT, all_out=0.04),
    "topped-up": replace(SILENT, second_round="topped-up"),
    "cleared": replace(SILENT, second_round="cleared"),
    "sticky-switch": replace(SILENT, sticks=0.08),
    "stuck-switch": replace(SILENT, sticks=0.04, stuck=Time(1e6, 0)),
    "own-die": replace(SILENT, own_die=True),
    "blunders": replace(SILENT, blunders=0.1),
    "fidgeting": replace(SILENT, touches=0.5, slips=0.2),
    "careless": replace(SILENT, keeps_anything=0.2, gives_back=0.05, wrong_hole=0.05, drops=0.05),
    "grabbing": replace(SILENT, toddler=0.05),
    "giving-up": replace(SILENT, tidies_up=True),
}

HABITS = {
    "careful": Habits(),
    "one-in-ten": Habits(forgets=(0.1, 0.1)),
    "forgetful": _SOMETIMES,
    "hands-off": _NEVER,
    "late": Habits(late=0.5),
    "wrong-button": Habits(wrong_button=0.15),
    "tidy-up": replace(_SOMETIMES, tidies_up=True),
    "no-answers": replace(_SOMETIMES, ignores=1.0),
    "firm-press": replace(_SOMETIMES, firm=0.7),
    "long-touches": Habits(touches=0.6),
    "rolls-again": Habits(rolls_again=0.2),
    "mashing": replace(_SOMETIMES, mashes=0.2),
    "keeps-anything": replace(_SOMETIMES, keeps_anything=0.3),
    "clumsy": replace(_SOMETIMES, wrong_hole=0.1, drops=0.1),
    "toddler": replace(_SOMETIMES, toddler=0.05, muddles=0.5),
    "roots-anywhere": replace(_SOMETIMES, order="roots-anywhere"),
    "all-anywhere": replace(_SOMETIMES, order="all-anywhere"),
    "impatient": replace(_NEVER, clears_at_once=True),
    "silent": SILENT,
    **_MIXABLE,
    "mixed": SILENT,  # `habits_for` adds a few of the mixable ones
}

# What no sensor can show, so that only a press could give the true score: a habit, its kits, and why.
# No mix has these on those kits. `toddler` and `all-anywhere` are in no mix at all.
UNKNOWABLE: dict[str, tuple[set[Kit], str]] = {
    "silent": ({Kit.TUFT, Kit.PIECE}, "With the real die, a nibble is unseen, or looks like a keep."),
    "own-die": ({Kit.TUFT, Kit.PIECE}, "The same."),
    "replanting": ({Kit.TUFT}, "A tuft that goes back bare looks like a miss."),
    "blunders": ({Kit.TUFT}, "A mouse that is taken from below is unseen."),
    "swapped": ({Kit.TUFT}, "So is a swap from below."),
    "lost-root": ({Kit.TUFT}, "So is a missing root, if the pieces are hung from below."),
    "breaks": ({Kit.TUFT}, "A tune that nobody hears counts as a nibble."),
    "too-high": ({Kit.PIECE, Kit.DUAL, Kit.LINEAR}, "Until it is pressed down, it can read just as a keep."),
    "stuck-switch": (set(Kit), "What happens at that hole is unseen for the rest of the game."),
    "toddler": (set(Kit), "Tufts all look alike, so a mouse that changes holes in a heap is lost."),
    "all-anywhere": (set(Kit), "A mouse weighs what a root does. The `free` set-up is the same."),
}


def habits_for(name: str, kit: Kit, roller: str, rng: Random) -> Habits:
    """One game's habits. Where silence hides the score, only `silent` keeps it up; others are `hands-off`."""
    habits = HABITS[name]
    if name == "mixed":
        knowable = [each for each in _MIXABLE if each not in UNKNOWABLE or kit not in UNKNOWABLE[each][0]]
        for each in rng.sample(knowable, rng.randint(2, 5)):
            habits = replace(habits, **differences(HABITS[each], SILENT))
    needs_presses = roller != "box" and kit in UNKNOWABLE["silent"][0]
    return replace(habits, silent=False) if needs_presses and name != "silent" else habits


def differences(habits: Habits, usual: Habits) -> dict[str, Any]:
    return {name: value for name, value in vars(habits).items() if value != getattr(usual, name)}

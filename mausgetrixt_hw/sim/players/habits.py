"""What simulated children do at the table besides playing. Each number is a chance, for each occasion."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple


class Time(NamedTuple):
    """A log-normal time in seconds. Its tail is long, so it crosses any threshold now and then."""

    median: float
    spread: float

    def draw(self, rng: Random) -> float:
        return rng.lognormvariate(math.log(self.median), self.spread)


@dataclass(frozen=True)
class Habits:
    """With all at zero, children press every button, answer every question, and are merely slow at times."""

    forgets: tuple[float, float] = (0.0, 0.0)  # a press that the kit can do without; drawn anew for each game
    late: float = 0.0  # the roll is entered with the tuft in the hand
    wrong_button: float = 0.0  # and half the time, the right one after it
    rolls_again: float = 0.0  # after the roll was entered
    mashes: float = 0.0  # a stray press of a goat's face or `done`
    ignores: float = 0.0  # a question, until the game is over and the box has not noticed
    firm: float = 0.0  # an answer is a long press
    touches: float = 0.15  # a tuft, before choosing one
    keeps_anything: float = 0.0  # a piece of the wrong colour
    wrong_hole: float = 0.0  # for a tuft that goes back
    drops: float = 0.0  # a piece, which is hung again a little later
    blunders: float = 0.01
    toddler: float = 0.0  # in a turn, grabs a few tufts
    roots_in_any_order: bool = False
    mice_in_any_order: bool = False
    tidies_up: bool = False  # before the game is over
    clears_at_once: bool = False  # when it is over, without waiting for a word


_SOMETIMES = Habits(forgets=(0.05, 0.5))
_NEVER = Habits(forgets=(1.0, 1.0))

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
    "toddler": replace(_SOMETIMES, toddler=0.05),
    "roots-anywhere": replace(_SOMETIMES, roots_in_any_order=True),
    "all-anywhere": replace(_SOMETIMES, roots_in_any_order=True, mice_in_any_order=True),
    "impatient": replace(_NEVER, clears_at_once=True),
}

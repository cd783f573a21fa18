"""The yes-or-no questions, and where each answer leads."""

from typing import NamedTuple

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import About
from mausgetrixt_hw.garden.results import Result

_AFTER_YES_AND_NO: dict[About, tuple[Result | About, Result | About]] = {
    About.KEEPING: (About.MOUSE, Result.MISS),
    About.KEPT: (About.MOUSE, Result.MISS),
    About.MOUSE: (Result.MOUSE, Result.ROOT),
    About.EARLIER: (Result.MOUSE, Result.ROOT),
    About.BLUNDER: (Result.MOUSE, About.NIBBLED),
    About.NIBBLED: (Result.ROOT, Result.MISS),
    About.EMPTY: (Result.ROOT, Result.MISS),
    About.MORE: (Result.ROOT, Result.MISS),
}


class Question(NamedTuple):
    """Something that the companion has asked, or that the players tell it unasked."""

    about: About
    turn: int | None = None  # its time; None for one that no sensor has shown
    for_mouse: bool = False
    if_yes: Result | None = None  # spares the second question where a keep can only be one thing
    if_no: About | None = None
    mice: int = 0  # that the goats have if the answer is yes
    may_go_back: bool = False  # so the answer does not say that it is kept
    corrects: bool = False  # the players have asked for it, with `no`

    def cue(self) -> Cue:
        return calls.QUESTION(about=self.about, mice=self.mice)

    def after(self, yes: bool) -> Result | About:
        return (self.if_yes if yes else self.if_no) or _AFTER_YES_AND_NO[self.about][not yes]

    @property
    def is_a_tell(self) -> bool:
        """Whether its answer says just what a tell in a recording would."""
        return self.about not in (About.KEPT, About.EARLIER, About.EMPTY, About.MORE) and not self.may_go_back

"""The show of one game: a game's own presenter, and the variants that keep it fresh. Pure."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.offers import Proposal
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.settings import Settings


@dataclass
class Memory:
    """What the box remembers from game to game. Without it, the show merely starts from its first lines."""

    said: Counter[str] = field(default_factory=Counter)  # how often each kind of cue was
    winners: list[str] = field(default_factory=list)  # of this evening
    rounds: int = 0  # ever played to a winner, which tells whose turn it is at each role
    has_asked: bool = False  # the first evening's questions
    notes: dict[str, dict[str, int]] = field(default_factory=dict)  # by game, for its next header

    def copy(self) -> "Memory":
        return replace(self, said=self.said.copy(), winners=list(self.winners), notes=dict(self.notes))


class Presenter:
    """Adds names and comments to a game's cues. This one adds nothing, and each game derives its own.

    It sees only what everyone at the table may: the referee's cues, and its public view.
    """

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def present(self, cues: Sequence[Cue], view: Json, settings: Settings) -> list[Cue]:
        """The referee's cues of one moment, with names put in and the show's own added."""
        return list(cues)

    def proposal(self, view: Json, settings: Settings) -> Proposal | None:
        """What to offer after the game, in place of the usual."""
        return None


class Show:
    """Passes a game's cues through its presenter, and picks a fresh variant of each phrase.

    A call that is taken back leaves no trace here, or the next line would tell what was nearly pulled.
    """

    def __init__(self, presenter: Presenter, memory: Memory) -> None:
        self._memory = memory
        self.presenter = presenter
        self._before_reveal: tuple[Presenter, Memory] | None = None

    def present(self, cues: Sequence[Cue], view: Json, settings: Settings) -> list[Cue]:
        if self._before_reveal and any(cue.kind.retracts for cue in cues):
            (self.presenter, before), self._before_reveal = self._before_reveal, None
            vars(self._memory).update(vars(before))
        if any(cue.reveals for cue in cues):
            presenter = deepcopy(self.presenter, {id(self._memory): self._memory})
            self._before_reveal = presenter, self._memory.copy()
        shown = self.presenter.present(cues, view, settings)
        if settings.talk.is_terse:
            shown = [cue for cue in shown if not cue.kind.yields]
        return [self._with_variant(cue if cue.t else cue.at(cues[-1].t)) for cue in shown]

    def _with_variant(self, cue: Cue) -> Cue:
        if cue.variant is not None:
            return cue
        words = [fact for fact in cue.facts.values() if isinstance(fact, str)]
        key = "/".join([cue.kind.topic, cue.kind.name, *words])
        self._memory.said[key] += 1
        return replace(cue, variant=self._memory.said[key] - 1)


def seated(names: Sequence[str], seats: int) -> list[str | None]:
    """With None for each seat that is left over."""
    return [*names, *[None] * (seats - len(names))]

"""Puts what has happened in a game into cues."""

from collections.abc import Collection

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.pieces import DIE, Face, Kind
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.calls import NOTHING, Rule
from mausgetrixt_hw.invisible_mice.hidden_garden import HiddenGarden, Turn
from mausgetrixt_hw.invisible_mice.mouse import Clue
from mausgetrixt_hw.invisible_mice.options import Options

MOST_NAMED = 2  # dead holes


class Speech:
    """Chooses what the box says in Invisible Mice.

    It decides no timing, so words can change without changing a recorded game.
    """

    def __init__(self, hidden: HiddenGarden, options: Options) -> None:
        self._hidden, self._rows, self._strength = hidden, options.rows, options.strength
        self._lessons = set(Rule) if options.box.teach else set()

    def start(self) -> list[Cue]:
        is_hungry = self._strength.die.count(Face.MOUSE) > DIE.count(Face.MOUSE)
        return [
            calls.START(roots=self._strength.roots_to_win),
            *([calls.HUNGRY()] if is_hungry else []),
            *self._lesson(Rule.PULL),
            self.score("none"),
        ]

    def roll(self, face: Face) -> list[Cue]:
        if face is Face.MOUSE:
            return [calls.DIE(), garden_calls.MOUSE_TURN(face=face)]
        return [calls.DIE(), calls.ROLL(face=face)]

    def call(self, turn: Turn) -> list[Cue]:
        if turn.piece is None:
            return [calls.BARE(kind=NOTHING), *self._lesson(Rule.BARE)]
        colour, kind = turn.piece
        if turn.hole not in self._hidden.kept:
            miss = calls.WRONG_MOUSE if kind is Kind.MOUSE else calls.WRONG_ROOT
            return [miss(kind=kind, colour=colour), *self._lesson(Rule.REMEMBER)]
        found = (calls.MOUSE if kind is Kind.MOUSE else calls.ROOT)(colour=colour)
        return [found, *self._after_a_keep(kind), *(self._lesson(Rule.KEEP) or [garden_calls.SOIL_TILE()])]

    def kept_miss(self, turn: Turn) -> list[Cue]:
        return [calls.KEPT(), *(self._after_a_keep(turn.piece.kind) if turn.piece else ())]

    def nibble(self, clue: Clue) -> list[Cue]:
        garden = self._hidden.garden
        if garden.outcome():
            return [garden_calls.NIBBLE()]
        roots_left = garden_calls.ROOTS_LEFT(count=len(garden.holes_with(Kind.ROOT)))
        return [calls.CLUE(colour=clue.colour, row=clue.row), *self._lesson(Rule.CLUE), roots_left]

    def dead_holes(self, holes: Collection[int]) -> list[Cue]:
        """Where they are is no secret in this game."""
        if len(holes) > MOST_NAMED:
            return [calls.SENSORS_LOST()]
        return [calls.DEAD_HOLE(row=self._rows[hole], hole=hole) for hole in sorted(holes)]

    def score(self, news: str = "all") -> Cue:
        roots, mice, _ = self._hidden.garden.score
        return garden_calls.SCORE(roots=roots, mice=mice, news=news)

    def ending(self) -> list[Cue]:
        outcome = self._hidden.garden.outcome()
        assert outcome
        goats_won = outcome.winner is Side.GOATS
        fanfare = garden_calls.GOATS_WIN(reason=outcome.reason) if goats_won else calls.MOUSE_WINS()
        return [fanfare, *self._hiding_places()]

    def _hiding_places(self) -> list[Cue]:
        """The mice that are still free come first."""
        free, caught = [], []
        for hole, piece in sorted(self._hidden.pieces.items()):
            if piece and piece.kind is Kind.MOUSE and hole in self._hidden.kept:
                caught.append(calls.CAUGHT_AT(colour=piece.colour, row=self._rows[hole]))
            elif piece and piece.kind is Kind.MOUSE:
                free.append(calls.HIDING_PLACE(colour=piece.colour, row=self._rows[hole], hole=hole))
        return free + caught

    def _after_a_keep(self, kind: Kind) -> list[Cue]:
        garden = self._hidden.garden
        if kind is Kind.ROOT:
            return [self.score("roots")]
        return [self.score("mice"), *[garden_calls.LAST_MOUSE()] * garden.last_mouse]

    def _lesson(self, rule: Rule) -> list[Cue]:
        is_due, self._lessons = rule in self._lessons, self._lessons - {rule}
        return [calls.TEACH(rule=rule)] if is_due else []

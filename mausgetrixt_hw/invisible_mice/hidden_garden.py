"""The garden in the box's mind. It knows the rules and the dice, and nothing of sensors or time."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from mausgetrixt_hw.garden.pieces import PIECES, Face, Kind, Piece
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.rules import Garden, HouseRules, Nibble, Pull
from mausgetrixt_hw.invisible_mice.levels import Strength
from mausgetrixt_hw.invisible_mice.mouse import Clue, Row, choose_nibble, give_clue
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.tabletop.luck import Luck
from mausgetrixt_hw.tabletop.pacing import roll_of


class Turn(NamedTuple):
    """A roll, and what the goats pulled up for it. The mouse's turn has no hole, as that is secret."""

    face: Face
    hole: int | None = None
    piece: Piece | None = None


class Snapshot(NamedTuple):
    """All that it takes to go back to a moment of the game."""

    pieces: dict[int, Piece | None]
    turns: list[Turn]
    kept: dict[int, int]


class HiddenGarden:
    """The garden that the box imagines, with the turns played on it.

    The seed fixes the layout and every roll, so a turn that is taken back gets the same roll again.
    """

    def __init__(
        self, seed: int, strength: Strength, rows: Mapping[int, Row], planted: Collection[int] = HOLES
    ) -> None:
        self._seed, self._strength, self._rows = seed, strength, rows
        holes = Luck(seed, "layout").shuffled(HOLES)
        dens = sorted(holes, key=lambda hole: hole not in planted)[: HouseRules().mice]
        layout = dict(zip([*dens, *(hole for hole in holes if hole not in dens)], PIECES, strict=True))
        self.garden = Garden(layout, rules=HouseRules(strength.roots_to_win))
        self.turns: list[Turn] = []
        self._clues: dict[int, tuple[Clue, bool]] = {}  # by their turn's index, even if that was taken back
        self.kept: dict[int, int] = {}  # the holes whose tufts the goats have, each with its turn's index

    @property
    def face(self) -> Face:
        """Of the turn that is next."""
        return roll_of(self._seed, self._strength.die, len(self.turns))

    @property
    def pieces(self) -> dict[int, Piece | None]:
        """What hangs at each hole, or hung there when the goats kept it."""
        return {**self.garden.tufts, **{hole: self.turns[index].piece for hole, index in self.kept.items()}}

    @property
    def results(self) -> list[Result]:
        """How each turn stands now."""
        return [
            Result(piece.kind) if piece and index in self.kept.values() else _without_a_keep(face)
            for index, (face, _, piece) in enumerate(self.turns)
        ]

    @property
    def clues(self) -> list[tuple[Clue, bool]]:
        """Each clue of this game, and whether it was true."""
        return [self._clues[index] for index, turn in enumerate(self.turns) if turn.face is Face.MOUSE]

    def pull(self, hole: int) -> Turn:
        """A match is kept."""
        turn = Turn(self.face, hole, self.garden.tufts[hole])
        keep = turn.piece is not None and turn.face.matches(turn.piece.colour)
        self.garden.apply(turn.face)
        self.garden.apply(Pull(hole, keep))
        self.kept |= {hole: len(self.turns)} if keep else {}
        self.turns.append(turn)
        return turn

    def nibble(self, planted: Collection[int]) -> Clue:
        luck = Luck(self._seed, f"mouse {len(self.turns)}")
        seen = {turn.hole for turn in self.turns if turn.hole}
        self.garden.apply(Face.MOUSE)
        self.garden.apply(choose_nibble(self.garden, luck, self._strength, seen, planted))
        self.turns.append(Turn(Face.MOUSE))
        clue = give_clue(self.garden, luck, self._strength, self._rows)
        mouse = Piece(clue.colour, Kind.MOUSE)
        is_true = any(
            piece == mouse and self._rows[hole] is clue.row for hole, piece in self.garden.tufts.items()
        )
        self._clues[len(self.turns) - 1] = clue, is_true
        return clue

    # What the table does against the rules, and the box has to follow

    def keep_the_miss(self, hole: int) -> None:
        self.kept[hole] = len(self.turns) - 1
        self._lay(self.pieces)

    def would_end_it(self, hole: int) -> bool:
        """Whether keeping this tuft would decide the game."""
        piece, (roots, mice, eaten), rules = self.garden.tufts[hole], self.garden.score, self.garden.rules
        if piece is None:
            return False
        roots, mice = roots + (piece.kind is Kind.ROOT), mice + (piece.kind is Kind.MOUSE)
        return rules.outcome(roots, mice, rules.roots - roots - eaten) is not None

    def give_back(self, hole: int) -> None:
        pieces = self.pieces
        del self.kept[hole]
        self._lay(pieces)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.pieces, list(self.turns), dict(self.kept))

    def restore(self, snapshot: Snapshot) -> None:
        pieces, self.turns, self.kept = snapshot
        self._lay(pieces)

    def _lay(self, pieces: Mapping[int, Piece | None]) -> None:
        """The rules have no move for these things, so a new `Garden` is played up to where the table is."""
        there = {hole: piece for hole, piece in pieces.items() if piece}
        bare, eaten = [hole for hole in HOLES if hole not in there], Counter(PIECES) - Counter(there.values())
        self.garden = Garden(there | dict(zip(bare, eaten.elements(), strict=True)), rules=self.garden.rules)
        kept = [hole for hole in self.kept if hole in there]
        mice, roots = (
            [hole for hole in kept if there[hole].kind is kind] for kind in (Kind.MOUSE, Kind.ROOT)
        )
        for hole in (*mice[:2], *bare, *roots, *mice[2:]):  # in this order, only the last can end the game
            self.garden.apply(Face.CLOVER if hole in there else Face.MOUSE)
            self.garden.apply(Pull(hole, keep=True) if hole in there else Nibble(hole))


def _without_a_keep(face: Face) -> Result:
    return Result.NIBBLE if face is Face.MOUSE else Result.MISS

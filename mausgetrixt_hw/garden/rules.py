"""The rules of Mausgetrixt, for someone who sees both sides of the garden. No sensors here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import NamedTuple

from mausgetrixt_hw.base.errors import IllegalMove as IllegalMove  # public here
from mausgetrixt_hw.garden.pieces import DIE, PIECES, Face, Kind, Piece
from mausgetrixt_hw.sensing.kits import HOLES


class Side(StrEnum):
    """Who can win: the goats together, or the mouse player."""

    GOATS = "goats"
    MOUSE = "mouse"


class Reason(StrEnum):
    """How a game was won."""

    MICE_CAUGHT = "mice-caught"
    ROOTS_HARVESTED = "roots-harvested"
    NO_ROOT_LEFT = "no-root-left"


class Outcome(NamedTuple):
    """Who has won, and how."""

    winner: Side
    reason: Reason


class Score(NamedTuple):
    """The pieces that have left the garden."""

    roots: int = 0  # kept by the goats
    mice: int = 0  # caught, blunders included
    eaten: int = 0


@dataclass(frozen=True)
class HouseRules:
    """The rules that a family may change. The defaults are the rulebook's."""

    roots_to_win: int = 9
    die: tuple[Face, ...] = DIE
    lost: tuple[Piece, ...] = ()  # pieces that the family no longer has

    def __post_init__(self) -> None:
        if not 1 <= self.roots_to_win <= 18:
            raise ValueError(f"the goats need 1 to 18 roots to win, not {self.roots_to_win}")
        if not self.die:
            raise ValueError("the die has no face")
        if extra := Counter(self.lost) - Counter(PIECES):
            raise ValueError(f"more pieces are lost than the game has: {next(iter(extra))}")
        if not self.mice or not self.roots:
            raise ValueError("the game needs at least one mouse and one root that are not lost")

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """Those in play, in the order in which they are hung."""
        return tuple((Counter(PIECES) - Counter(self.lost)).elements())

    @cached_property
    def mice(self) -> int:
        return sum(piece.kind is Kind.MOUSE for piece in self.pieces)

    @cached_property
    def roots(self) -> int:
        return len(self.pieces) - self.mice

    @cached_property
    def roots_needed(self) -> int:
        return min(self.roots_to_win, self.roots)

    @property
    def can_end(self) -> bool:
        """Whether anybody can win with this die. One without a mouse face leaves it all to the goats."""
        reach = Counter(piece.kind for piece in self.pieces if any(f.matches(piece.colour) for f in self.die))
        return Face.MOUSE in self.die or self.outcome(reach[Kind.ROOT], reach[Kind.MOUSE], 1) is not None

    def mouse_may_move(self, score: Score) -> bool:
        """Only the last one may."""
        return score.mice == self.mice - 1

    def outcome(self, roots: int, mice: int, roots_left: int) -> Outcome | None:
        """Who has won, given the goats' roots and mice and the roots still in the garden."""
        if mice >= self.mice:
            return Outcome(Side.GOATS, Reason.MICE_CAUGHT)
        if roots >= self.roots_needed:
            return Outcome(Side.GOATS, Reason.ROOTS_HARVESTED)
        return Outcome(Side.MOUSE, Reason.NO_ROOT_LEFT) if roots_left <= 0 else None


@dataclass(frozen=True)
class Pull:
    """A goat lifts a tuft, and keeps it or puts it back."""

    hole: int
    keep: bool = False


@dataclass(frozen=True)
class Nibble:
    """The mouse player takes a root, and may hang the last mouse in its place."""

    hole: int
    move_mouse: bool = False


@dataclass(frozen=True)
class Blunder:
    """The mouse player takes a mouse by mistake."""

    hole: int


Move = Face | Pull | Nibble | Blunder  # a face is a roll of the die


class _Position(NamedTuple):
    tufts: Mapping[int, Piece | None]
    face: Face | None = None
    turns: int = 0
    score: Score = Score()
    taken: tuple[Piece, ...] = ()
    outcome: Outcome | None = None


class Garden:
    """A game from the finished set-up on. Each turn is two moves: a face, then what is done with it."""

    def __init__(self, layout: Mapping[int, Piece], goats: int = 2, rules: HouseRules | None = None) -> None:
        self.rules = rules or HouseRules()
        if not 1 <= goats <= 3:
            raise ValueError(f"one to three goats can play, not {goats}")
        if sorted(layout.values()) != sorted(self.rules.pieces) or not layout.keys() <= set(HOLES):
            raise ValueError("the layout must hang every piece once, at holes 1 to 21")
        self.goats = goats
        self.moves: list[Move] = []
        self._history = [_Position({hole: layout.get(hole) for hole in HOLES})]

    @classmethod
    def shuffled(cls, rng: Random, goats: int = 2, rules: HouseRules | None = None) -> Garden:
        rules = rules or HouseRules()
        return cls(dict(zip(rng.sample(HOLES, len(rules.pieces)), rules.pieces, strict=True)), goats, rules)

    @property
    def tufts(self) -> Mapping[int, Piece | None]:
        """What hangs under each tuft. A hole with a soil tile is left out."""
        return self._history[-1].tufts

    @property
    def face(self) -> Face | None:
        """The roll that is being played, or None if the die is next."""
        return self._history[-1].face

    @property
    def goat(self) -> int:
        """Who rolls or has just rolled, from 1."""
        return self._history[-1].turns % self.goats + 1

    @property
    def score(self) -> Score:
        return self._history[-1].score

    @property
    def taken(self) -> tuple[Piece, ...]:
        """The pieces that have left the garden, in order."""
        return self._history[-1].taken

    @property
    def last_mouse(self) -> bool:
        return self.rules.mouse_may_move(self.score)

    def holes_with(self, kind: Kind) -> list[int]:
        return [hole for hole, piece in self.tufts.items() if piece and piece.kind is kind]

    def outcome(self) -> Outcome | None:
        return self._history[-1].outcome

    def legal_moves(self) -> list[Move]:
        """Blunders are among them: they are forbidden, but the rules say what follows."""
        moves: list[Move] = list(dict.fromkeys(self.rules.die))
        for hole in self.tufts:
            moves += [Pull(hole), Pull(hole, True), Nibble(hole), Nibble(hole, True), Blunder(hole)]
        return [move for move in moves if self._objection(move) is None]

    def apply(self, move: Move) -> None:
        if objection := self._objection(move):
            raise IllegalMove(objection)
        self._history.append(self._after(move))
        self.moves.append(move)

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self.moves:
            raise IllegalMove("there is no move to take back")
        self._history.pop()
        return self.moves.pop()

    def _objection(self, move: Move) -> str | None:
        tufts, face, _, _, _, outcome = self._history[-1]
        if outcome:
            return "the game is over"
        if isinstance(move, Face):
            if face:
                return "the last roll has not been played"
            return None if move in self.rules.die else f"the die has no {move} face"
        if face is None:
            return "roll first"
        if move.hole not in tufts:
            return f"hole {move.hole} has no tuft"
        if isinstance(move, Pull):
            return _pull_objection(move, face, tufts[move.hole])
        return self._mouse_objection(move)

    def _mouse_objection(self, move: Nibble | Blunder) -> str | None:
        if self.face is not Face.MOUSE:
            return "it is a goat's turn"
        piece, is_nibble = self.tufts[move.hole], isinstance(move, Nibble)
        if piece is None or may_nibble(piece) is not is_nibble:
            return f"no {Kind.ROOT if is_nibble else Kind.MOUSE} hangs at hole {move.hole}"
        if isinstance(move, Nibble) and move.move_mouse and not self.last_mouse:
            return "only the last mouse may move"
        return None

    def _after(self, move: Move) -> _Position:
        tufts, _, turns, score, taken, _ = self._history[-1]
        if isinstance(move, Face):
            return _Position(tufts, move, turns, score, taken)
        piece = tufts[move.hole]
        if piece is None or (isinstance(move, Pull) and not move.keep):
            return _Position(tufts, None, turns + 1, score, taken)
        roots, mice, eaten = score = _scored(score, move, piece)
        outcome = self.rules.outcome(roots, mice, self.rules.roots - roots - eaten)
        return _Position(self._tufts_after(move), None, turns + 1, score, (*taken, piece), outcome)

    def _tufts_after(self, move: Pull | Nibble | Blunder) -> dict[int, Piece | None]:
        tufts = {**self.tufts, move.hole: None}
        if isinstance(move, Pull):
            del tufts[move.hole]
        elif isinstance(move, Nibble) and move.move_mouse:
            (den,) = self.holes_with(Kind.MOUSE)
            tufts[move.hole], tufts[den] = tufts[den], None
        return tufts


def may_keep(face: Face, piece: Piece | None) -> bool:
    return piece is not None and face.matches(piece.colour)


def may_nibble(piece: Piece) -> bool:
    return piece.kind is Kind.ROOT


def _pull_objection(pull: Pull, face: Face, piece: Piece | None) -> str | None:
    if face is Face.MOUSE:
        return "it is the mouse's turn"
    if pull.keep and not may_keep(face, piece):
        return f"{piece or 'a bare tuft'} does not match {face}, and goes back"
    return None


def _scored(score: Score, move: Move, piece: Piece) -> Score:
    roots, mice, eaten = score
    if piece.kind is Kind.MOUSE:
        return Score(roots, mice + 1, eaten)
    return Score(roots + 1, mice, eaten) if isinstance(move, Pull) else Score(roots, mice, eaten + 1)

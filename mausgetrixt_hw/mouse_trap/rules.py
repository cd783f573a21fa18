"""The rules of Mouse Trap: legal moves, apply, undo and the outcome. No buttons or questions here."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

from mausgetrixt_hw.base.errors import IllegalMove
from mausgetrixt_hw.events import Done, Roll
from mausgetrixt_hw.mouse_trap.board import FACES, FaultyBoard, TrapBoard
from mausgetrixt_hw.mouse_trap.events import (
    Cage,
    CorrectCheese,
    Correction,
    CorrectPlace,
    CorrectSpace,
    Lure,
    Move,
    Take,
)
from mausgetrixt_hw.mouse_trap.position import Phase, Position

PLAYERS = range(2, 5)
_ROLLS = tuple(Roll(face) for face in FACES)
_AWAITED = {
    Phase.ROLL: "a roll of 1 to 6",
    Phase.TAKE: "the cheese that the richest rivals owe",
    Phase.LURE: "the end of luring, or a cheese to lure a rival who is on neither Safe nor the Cheese Wheel",
    Phase.LURE_ROLL: "a roll of 1 to 6 for the lured mouse",
    Phase.CRANK: "the crank",
}


class Reason(StrEnum):
    """How a game was won."""

    LAST_MOUSE_FREE = "last-mouse-free"


class Outcome(NamedTuple):
    """Which player has won, and how."""

    winner: int
    reason: Reason


class MouseTrap:
    """A game from Start on. Players count from 1, and `position` says how it stands."""

    def __init__(self, board: TrapBoard, players: int = 2) -> None:
        if players not in PLAYERS:
            raise ValueError(f"two to four can play, not {players}")
        everyone = range(1, players + 1)
        self.moves: list[Move] = []
        self._history = [Position(board, dict.fromkeys(everyone, 0), dict.fromkeys(everyone, 0))]

    @property
    def position(self) -> Position:
        return self._history[-1]

    def outcome(self) -> Outcome | None:
        over = self.position.phase is Phase.OVER
        return Outcome(self.position.player, Reason.LAST_MOUSE_FREE) if over else None

    def legal_moves(self) -> list[Move]:
        """Corrections are left out: they mend the record, and are no part of play."""
        match self.position.phase:
            case Phase.ROLL | Phase.LURE_ROLL:
                return [*_ROLLS]
            case Phase.TAKE:
                return [*self._splits()]
            case Phase.LURE:
                return [*self._lures(), Done()]
            case Phase.CRANK:
                return [Cage(True), Cage(False)]
        return []

    def apply(self, move: Move) -> None:
        if objection := self.objection(move):
            raise IllegalMove(objection)
        self._history.append(_after(self.position, move))
        self.moves.append(move)

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self.moves:
            raise IllegalMove("there is no move to take back")
        self._history.pop()
        return self.moves.pop()

    def objection(self, move: Move) -> str | None:
        """Why this move cannot be made now, if it cannot."""
        phase = self.position.phase
        if phase is Phase.OVER:
            return "the game is over"
        if isinstance(move, Correction) and phase in (Phase.ROLL, Phase.LURE):
            return _correction_objection(self.position, move)
        return None if move in self.legal_moves() else f"the game waits for {_AWAITED[phase]}"

    def _splits(self) -> Iterator[Take]:
        now = self.position
        for givers in combinations_with_replacement(now.richest_rivals, now.owed):
            if all(givers.count(rival) <= now.cheese[rival] for rival in givers):
                yield Take(givers)

    def _lures(self) -> list[Lure]:
        now = self.position
        out_of_reach = (now.board.safe, now.board.wheel)
        rivals = now.rivals if now.cheese[now.player] else []
        return [Lure(rival) for rival in rivals if now.places[rival] not in out_of_reach]


def _correction_objection(now: Position, move: Correction) -> str | None:
    if isinstance(move, CorrectSpace):
        try:
            now.board.with_space(move.number, move.space)
        except FaultyBoard as fault:
            return str(fault)
        return None
    if move.player not in now.places:
        return f"player {move.player} is not in the game"
    if isinstance(move, CorrectCheese):
        most = now.cheese[move.player] + now.pile
        return None if 0 <= move.cheese <= most else f"player {move.player} can have 0 to {most} cheese"
    if now.phase is Phase.LURE and move.player == now.player:
        return "the player at the crank stays there until the turn is over"
    return None if 0 <= move.space <= now.board.wheel else f"the board has no space {move.space}"


def _after(before: Position, move: Move) -> Position:
    position = before.copy()
    match move:
        case Roll(face):
            position.roll(int(face))
        case Take():
            position.settle(move.shares())
        case Lure(rival):
            position.lure(rival)
        case Done():
            position.stop_luring()
        case Cage(caught):
            position.crank(caught)
        case CorrectPlace(player, space):
            position.places[player] = space
        case CorrectCheese(player, cheese):
            position.set_cheese(player, cheese)
        case CorrectSpace(number, space):
            position.board = position.board.with_space(number, space)
    return position

"""A game of Mouse Trap as JSON, for the page and for `replay`. Nothing in this game is secret."""

from mausgetrixt_hw.events import Json, Roll
from mausgetrixt_hw.mouse_trap.dialogue import Dialogue
from mausgetrixt_hw.mouse_trap.position import PARTS
from mausgetrixt_hw.mouse_trap.rules import MouseTrap


def verdict(game: MouseTrap) -> Json:
    now, outcome = game.position, game.outcome()
    return {
        "winner": outcome.winner if outcome else None,
        "parts": now.parts,
        "pile": now.pile,
        "players": [{"space": now.places.get(player), "cheese": has} for player, has in now.cheese.items()],
    }


def view(table: Dialogue) -> Json:
    now = table.now
    return verdict(table.game) | {
        "game": "mouse-trap",
        "spaces": [
            {"kind": str(space.kind), "number": space.number, "text": str(space)}
            for space in now.board.spaces
        ],
        "loop": now.board.safe,
        "part_names": list(PARTS),
        "turns": now.turns,
        "player": now.player,
        "phase": str(now.phase),
        "lured": now.lured,
        "owed": now.owed,
        "roll": next((move.face for move in reversed(table.game.moves) if isinstance(move, Roll)), None),
        "die_ready": table.die.rests_until is None,
        "question": table.question.view() if table.question else None,
        "choices": [move.line() for move in table.game.legal_moves()],
    }

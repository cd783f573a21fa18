"""From what happened on the board to what the table is told."""

from collections.abc import Iterable, Iterator

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.board import Kind
from mausgetrixt_hw.mouse_trap.news import Built, Caught, Escaped, Jumped, Moved, News, Paid, Rested, Took
from mausgetrixt_hw.mouse_trap.position import PARTS, Phase, Position

_LANDMARKS = {Kind.START: "start", Kind.SAFE: "safe", Kind.CRANK: "crank", Kind.WHEEL: "wheel"}


def what_happened(now: Position) -> list[Cue]:
    return [cue for news in now.news for cue in _tell(news, now)]


def where_is_everyone(now: Position) -> list[Cue]:
    return [*standing(now, now.cheese), calls.PARTS_BUILT(parts=now.parts)]


def how_to_go_back(was: Position, now: Position) -> list[Cue]:
    """After an undo: only what the table has to change."""
    changed = [
        player
        for player in now.cheese
        if (was.places.get(player), was.cheese[player]) != (now.places.get(player), now.cheese[player])
    ]
    return [
        *standing(now, changed),
        *([calls.PARTS_BUILT(parts=now.parts)] if was.parts != now.parts else []),
    ]


def standing(now: Position, players: Iterable[int]) -> Iterator[Cue]:
    for player in players:
        if (place := now.places.get(player)) is None:
            yield calls.PLACE(player=player, at="out")
        else:
            yield calls.PLACE(player=player, at=_LANDMARKS.get(now.board.spaces[place].kind, place))
            yield calls.PURSE(cheese=now.cheese[player])


def _tell(news: News, now: Position) -> list[Cue]:
    match news:
        case Moved():
            return [calls.MOVE(player=news.player, face=news.steps), *_arrival(news, now)]
        case Jumped():
            return [_jump(news, now)]
        case Built(part):
            return [calls.BUILD(part=part), *([calls.TRAP_READY()] if part == len(PARTS) else [])]
        case Took(cheese, rival):
            return [calls.TAKE(cheese=cheese, giver=rival or "pile")]
        case Paid(cheese):
            return [calls.PAY(cheese=cheese)]
        case Rested(why):
            return [calls.REST(why=why)]
        case Caught(player, cheese):
            return [calls.CAUGHT(player=player, cheese="some" if cheese else "none")]
        case Escaped(player):
            return [calls.ESCAPED(player=player)]


def _arrival(move: Moved, now: Position) -> list[Cue]:
    """Names the spaces that matter to the trap, unless the space's own call will."""
    kind = now.board.spaces[move.to].kind
    at_the_crank = kind is Kind.CRANK and now.phase is Phase.LURE and not move.lured
    if kind is Kind.WHEEL or at_the_crank or (kind is Kind.SAFE and move.lured):
        return [calls.ARRIVED(player=move.player, at=_LANDMARKS[kind])]
    return []


def _jump(jump: Jumped, now: Position) -> Cue:
    way = {0: "start", now.board.wheel: "wheel"}.get(jump.to, "ahead" if jump.to > jump.start else "back")
    return calls.JUMP(way=way, steps=abs(jump.to - jump.start))

"""What the explanations agree on about one pull."""

from collections.abc import Callable
from functools import partial

from mausgetrixt_hw.garden.explaining.explanation import (
    ANY_MOUSE,
    Explanation,
    Order,
    Turn,
    is_mouse,
    may_be_either,
)
from mausgetrixt_hw.garden.explaining.tracker import Belief
from mausgetrixt_hw.garden.pieces import Kind, Piece
from mausgetrixt_hw.garden.results import GOATS_RESULTS, KEEPS, Result
from mausgetrixt_hw.garden.rules import may_keep
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import Load, Role


def turn_margin(belief: Belief, t: int) -> int:
    """By how much it outweighs the rest that a turn began at `t`."""
    return belief.margin(lambda explanation: explanation.turn_at(t))


def if_pulled(belief: Belief, t: int) -> Belief:
    """The explanations in which a goat pulled a tuft at `t`."""
    return belief.where(lambda explanation: explanation.result_at(t) in GOATS_RESULTS)


def keep_margin(belief: Belief, t: int) -> int:
    """By how much a keep outweighs a miss."""
    return if_pulled(belief, t).margin(lambda explanation: explanation.result_at(t) in KEEPS)


def may_be_kept(belief: Belief, t: int) -> bool:
    """A piece in the hand may match its roll. However unlikely that is, the goats aim for just those."""
    pulled = if_pulled(belief, t)
    return not pulled.is_sure(lambda each: all(away.t != t for away in each.layout.having(Role.CHECKED)))


def kind_if_kept(belief: Belief, t: int) -> tuple[Result, bool]:
    """Root or mouse, and whether that is in doubt. A near tie is a root, or a secret could tip it."""
    kept = _in_order(belief).where(lambda explanation: explanation.result_at(t) in KEEPS)
    margin = kept.margin(lambda explanation: explanation.result_at(t) is Result.MOUSE)
    return Result.MOUSE if margin >= costs.SURE else Result.ROOT, abs(margin) < costs.CERTAIN


def piece_in_hand(belief: Belief, t: int) -> dict[str, str]:
    kind = _sure(_in_order(belief), t, _kind_of, costs.CERTAIN)
    return {"kind": kind, "colour": "any" if kind == "any" else _sure(belief, t, _colour_of, costs.SURE)}


def colour_of_mouse(belief: Belief, turn: Turn) -> str:
    def colour(load: Load) -> str:
        mice = load & ANY_MOUSE
        return _colour_of(
            frozenset(mouse for mouse in mice if turn.face and may_keep(turn.face, mouse)) or mice
        )

    return _sure(
        belief.where(lambda each: each.result_at(turn.t) is Result.MOUSE), turn.t, colour, costs.SURE
    )


def dens(belief: Belief) -> list[int]:
    """The holes at which a mouse surely hangs."""
    holes = [hole for hole, load in enumerate(belief.best.layout.holes, 1) if is_mouse(load)]
    return [hole for hole in holes if belief.is_sure(partial(_has_a_mouse_at, hole))]


def _has_a_mouse_at(hole: int, explanation: Explanation) -> bool:
    return is_mouse(explanation.layout.at(hole))


def mouse_at(belief: Belief, hole: int) -> Piece | None:
    load = belief.sure(lambda explanation: explanation.layout.at(hole))
    return min(load) if load and len(load) == 1 and is_mouse(load) else None


def may_hang_at(belief: Belief, hole: int, is_blind: bool) -> set[Piece | None]:
    pieces: set[Piece | None] = set()
    for explanation in belief.close_to_best():
        load = explanation.layout.at(hole)
        may_be_eaten = is_blind and explanation.guessed and not is_mouse(load)
        pieces.update(load or (), [None] if may_be_eaten or not load else [])
    return pieces


def _in_order(belief: Belief) -> Belief:
    """The roots may always have been hung first. Until the play hints at it, that raises no doubt."""
    return belief.presuming(lambda explanation: explanation.order is not Order.BACKWARDS)


def _sure(belief: Belief, t: int, describe: Callable[[Load], str], needed: int) -> str:
    def fact(explanation: Explanation) -> str:
        away = explanation.layout.away_since(t)
        return describe(away.load) if away else "any"

    return belief.sure(fact, needed) or "any"


def _kind_of(load: Load) -> str:
    if not load:
        return "nothing"
    return "any" if may_be_either(load) else Kind.MOUSE if is_mouse(load) else Kind.ROOT


def _colour_of(load: Load) -> str:
    colours = {piece.colour for piece in load}
    return str(colours.pop()) if len(colours) == 1 else "any"

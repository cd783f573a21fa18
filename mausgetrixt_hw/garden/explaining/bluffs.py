"""Whether something that has left its hole and come back can have changed nothing."""

from mausgetrixt_hw.garden.explaining.explanation import Explanation, is_mouse
from mausgetrixt_hw.tabletop.layout import Role
from mausgetrixt_hw.tabletop.search import Opinion
from mausgetrixt_hw.tabletop.timings import Timings
from mausgetrixt_hw.tabletop.watching import Reading

AT_ONCE_MS = 100  # no hand gets from one hole to the next in this time


def is_a_bluff(
    belief: Opinion[Explanation], readings: list[Reading], back: Reading, timings: Timings
) -> bool:
    """`readings` begin with its departure, and `belief` is from just before that."""
    touch, best = readings[0], belief.best
    if touch.arrives or touch.unseen or back.unseen or back.piece is not touch.had_piece:
        return False
    if best.is_in_a_mess or best.layout.having(Role.UNDONE):
        return False
    return touch.tuft is False or not _may_be_a_swap(belief, readings, back.t, timings)


def _may_be_a_swap(belief: Opinion[Explanation], readings: list[Reading], t: int, timings: Timings) -> bool:
    """Another piece may hang there now: one that moved meanwhile, a mouse, or any before the first turn."""
    began, best = readings[0].t, belief.best
    holes = {each.hole for each in readings if each.tuft is not False and each.t < t - AT_ONCE_MS}
    if any(len({*map(each.layout.at, holes)}) > 1 for _, each in belief.ranked):
        return True
    layouts = [each.layout for each in belief.close_to_best()]
    pieces = [away for each in layouts for away in (*each.loose, *each.settled) if not away.with_tuft]
    in_hand = [piece.load for piece in pieces if began - piece.t < timings.long_look]
    is_early = not best.roll and not any(turn.is_a_pull or turn.face for turn in best.turns())
    is_slow = t - began >= timings.bluff + timings.settle
    matters = is_slow or any(is_mouse(best.layout.at(hole)) for hole in holes)
    return any(is_mouse(load) or (is_early and matters) for load in in_hand)

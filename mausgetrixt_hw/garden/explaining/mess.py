"""Moves that are no play: a toddler, a tidy-up, and whatever follows the end."""

from math import comb

from mausgetrixt_hw.garden.explaining.explanation import (
    Explanation,
    Moment,
    Order,
    Turn,
    Ways,
    dearer,
    is_mouse,
    may_be_root,
)
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import NOTHING, Away, Role
from mausgetrixt_hw.tabletop.watching import Reading


def is_in_the_thick_of_it(before: Explanation, now: Moment) -> bool:
    """While a mess is being made, whatever leaves is part of it."""
    layout = before.layout
    return layout.is_a_big_mess and now.t - layout.strays[-1].t < now.timings.look


def grabbed(before: Explanation, now: Moment, hole: int, with_tuft: bool) -> tuple[int, Explanation]:
    last, strays, timings = before.last, before.layout.strays, now.timings
    if strays and (pause := now.t - max(stray.t for stray in strays)) < 2 * timings.look:
        cost = costs.SLOW_GRAB[timings.span(pause)]
        cost += costs.CHANGE_OF_HANDS * (strays[-1].with_tuft is not with_tuft and pause >= timings.mess // 4)
    else:
        follows_a_pull = last and last.is_a_pull and now.t - last.t < timings.mess
        cost = costs.MESS + costs.SHUFFLED * bool(follows_a_pull or before.layout.having(Role.UNDONE))
        cost += costs.LEFT_OUT * before.layout.is_a_small_mess
    layout = before.layout.leaving(now.t, hole, Role.STRAY, with_tuft)
    is_the_last = any(before.layout.holes) and not any(layout.holes)
    return cost + costs.EMPTIED * is_the_last, before.with_layout(layout)


def tidied(after: Explanation, now: Moment, stray: Away, hole: int) -> Ways:
    """One stray is back. A mere jolt cannot have moved it."""
    if now.t - stray.t >= now.timings.mess:
        order = after.order if hole == stray.hole else max(after.order, Order.SHUFFLED)
        after = after._replace(stirred=after.stirred | {hole}, order=order)
    if after.is_in_a_mess:
        yield 0, after
    else:
        yield from _ending_the_mess(after)


def _ending_the_mess(before: Explanation) -> Ways:
    """If the bare tufts are just where they were, it is unlikely that the others have been shuffled."""
    after = before._replace(stirred=frozenset())
    yield 0, after
    layout = after.layout
    loads = {hole: load for hole in sorted(before.stirred) if (load := layout.at(hole))}
    if len(set(loads.values())) > 1:
        anything = NOTHING.union(*loads.values())
        for hole in loads:
            layout = layout.with_load(hole, anything)
        cost = costs.SHUFFLED + costs.odds(1, comb(len(before.stirred), len(loads)))
        shuffled = after._replace(layout=layout, order=max(after.order, Order.SHUFFLED))
        yield cost * (before.order < Order.SHUFFLED), shuffled


def playing_on(before: Explanation, now: Moment) -> Ways:
    """What a mess has left out is lost, unless it went alone, as in a turn.

    Whatever else has not come back counts from now on: a turn that was undone, a long look, a bluff.
    """
    if is_in_the_thick_of_it(before, now):
        return
    after, strays = before, before.layout.strays
    cost = costs.LEFT_OUT * bool(strays) + costs.LOST * len(strays)
    for stray in strays:
        is_alone = all(other is stray or abs(other.t - stray.t) >= now.timings.look for other in strays)
        after = _counting_again(after, stray) if is_alone else _losing(after, stray)
    for away in before.layout.loose:
        if away.role is Role.UNDONE or away.is_gone(now.t, now.timings):
            cost += away.overdue(now.t, now.timings)
            after = _counting_again(after, away)
    cost += costs.BLUNDER * (after is not before and after.blunders > before.blunders)
    if after.stirred:
        yield from dearer(cost, _ending_the_mess(after))
    else:
        yield cost, after


def _losing(before: Explanation, away: Away) -> Explanation:
    layout = before.layout.recast(away, Role.LOST)
    return before._replace(layout=layout, missing=before.missing + may_be_root(away.load))


def _counting_again(before: Explanation, away: Away) -> Explanation:
    if not away.load or away.role is Role.FALLEN:
        return _losing(before, away)
    if away.with_tuft:
        role, result = Role.KEPT, Result.MOUSE if is_mouse(away.load) else Result.ROOT
    else:
        role, result = Role.TAKEN, Result.BLUNDER if is_mouse(away.load) else Result.NIBBLE
    counted = before.with_layout(before.layout.recast(away, role))
    return counted.with_turn(away.t, Turn(away.t, None, result, away.hole))


def after_the_end(before: Explanation, now: Moment, reading: Reading) -> tuple[int, Explanation]:
    """Cheering and tidying up cost little. What looks like a turn costs more, and may undo the end."""
    if reading.unseen:  # if the deciding move was unseen too, nothing tells it from the tidying
        was_unseen = not before.stopped and before.last and now.t - before.last.t < len(HOLES)
        return stopping(before, now, costs.NEW_GARDEN * bool(was_unseen))
    if not reading.arrives and not before.outcome(now.rules):  # a set-up takes little out
        return stopping(before, now, costs.GIVING_UP)
    if before.stopped or before.last is None:
        return stopping(before, now, _cost_of_tidying(before, now, reading))
    return stopping(before, now, _cost_of_the_first_deed(before.last, now, reading))


def miscounted(before: Explanation, now: Moment) -> Explanation | None:
    """The game is not over if one piece was of the other kind."""
    has_all_mice = before.score.mice >= now.rules.mice
    was, truly = (Result.MOUSE, Result.ROOT) if has_all_mice else (Result.ROOT, Result.MOUSE)
    turn = next((turn for turn in before.turns() if turn.result is was), None)
    if turn is None:
        return None
    after = before.in_any_order().with_turn(turn.t, turn._replace(result=truly))
    return None if after.outcome(now.rules) else after


def _cost_of_the_first_deed(last: Turn, now: Moment, reading: Reading) -> int:
    pause, is_its_hole = now.t - last.t, last.hole == reading.hole
    if reading.arrives:
        is_its_tuft = last.is_a_pull and reading.was_open and pause < now.timings.look
        return costs.WIN_RETURNED if is_its_hole or is_its_tuft else costs.FIDDLING
    if last.is_a_pull:
        is_too_soon = pause < now.timings.mess // 3
        return costs.CHEERING + costs.TOO_SOON * is_too_soon
    return costs.CHEERING + costs.SAME_TUFT[now.timings.span(pause)] * is_its_hole


def _cost_of_tidying(before: Explanation, now: Moment, reading: Reading) -> int:
    previous, last = now.previous, before.last
    if previous is None or not reading.arrives:
        return costs.SLOW_GRAB[now.timings.span(now.t - previous.t if previous else 0)]
    is_straight_back = previous.hole == reading.hole and previous.had_piece is reading.piece
    is_the_deciding_pull = last and last.is_a_pull and last.t == previous.t
    was_only_looked_at = is_straight_back and now.t - previous.t < now.timings.long_look
    if is_the_deciding_pull and was_only_looked_at and reading.piece is None:  # so it may have been bare
        return costs.WIN_RETURNED
    is_his_turn = last and not last.is_a_pull and (before.roll or not last.face)
    is_a_bluff = last and is_his_turn and now.t - last.t < now.timings.long_look
    if is_straight_back and not is_a_bluff:
        return costs.FIDDLING
    full = {hole for hole in HOLES if before.layout.at(hole)} | {last and last.hole}
    is_as_it_was = reading.piece is not False and reading.hole in full and before.outcome(now.rules)
    return costs.odds(min(len(full), len(HOLES)), len(HOLES)) if is_as_it_was else 0


def stopping(before: Explanation, now: Moment, cost: int) -> tuple[int, Explanation]:
    """Nothing is expected back any more, so what is overdue is paid for now."""
    if before.stopped:
        return cost, before
    return cost + before.layout.overdue(now.t, now.timings), before._replace(stopped=True)

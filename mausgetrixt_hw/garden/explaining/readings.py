"""The ways in which a reading can have come about."""

from itertools import islice, takewhile

from mausgetrixt_hw.garden.calls import Mishap
from mausgetrixt_hw.garden.explaining.explanation import (
    ANY_ROOT,
    Explanation,
    KnownRoll,
    Moment,
    Ways,
    dearer,
    is_mouse,
)
from mausgetrixt_hw.garden.explaining.mess import (
    after_the_end,
    grabbed,
    is_in_the_thick_of_it,
    miscounted,
    stopping,
    tidied,
)
from mausgetrixt_hw.garden.explaining.turns import (
    cost_of_full_hands,
    cost_of_loose_ends,
    cost_of_moving,
    ending_his_turn,
    fates,
    pulls,
    role_in_hand,
    takes,
)
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import IN_HAND, NOTHING, SETTLED, STILL_THERE, Away, Role
from mausgetrixt_hw.tabletop.watching import Reading


def after_reading(before: Explanation, now: Moment, reading: Reading) -> Ways:
    if not (before.stopped or before.outcome(now.rules)):
        yield from _in_play(before, now, reading)
        return
    yield after_the_end(before, now, reading)
    if before.stopped:
        return
    if reading.arrives:  # it may be the deciding piece
        yield from _in_play(before, now, reading)
        return
    if _is_his_last_turn(before, now):  # in which he may still bluff, or move the last mouse
        ways = _in_play(before, now, reading)
        yield from ((cost, after) for cost, after in ways if after.past is before.past)
    if unfinished := miscounted(before, now):
        yield from dearer(costs.MISCOUNTED, _in_play(unfinished, now, reading))


def _is_his_last_turn(before: Explanation, now: Moment) -> bool:
    last = before.last
    if last is None or last.is_a_pull or now.t - last.t >= now.timings.long_look:
        return False
    return before.is_mouses_turn or not last.face


def _in_play(before: Explanation, now: Moment, reading: Reading) -> Ways:
    hole = reading.hole
    if hole in before.layout.stuck:
        before = before.with_layout(before.layout.with_stuck(hole, False))
    load = before.layout.at(hole)
    if load is None and (reading.tuft or reading.piece):
        yield from _planted(before, now, reading)
    elif load is not None and not (reading.arrives or reading.unseen) and is_in_the_thick_of_it(before, now):
        yield grabbed(before, now, hole, with_tuft=reading.tuft is False)
    elif load is not None and reading.tuft is False:
        yield from _lifted(before, now, reading)
    elif load and reading.piece is False:
        yield from _piece_gone(before, now, reading)
    elif load == NOTHING and reading.piece:
        yield from _hung(before, now, hole)
    else:
        yield 0, before
        return
    if reading.arrives and not before.outcome(now.rules):
        yield from _filled_again(before, now, reading)
    if now.kit.has_switches or reading.arrives:
        yield costs.STUCK, before.with_layout(before.layout.with_stuck(hole, True))


def _filled_again(before: Explanation, now: Moment, reading: Reading) -> Ways:
    """The game is over or given up, if they refill an empty garden or put back what they have won."""
    if before.is_in_a_mess:
        if not any(before.layout.holes):
            yield stopping(before, now, costs.GIVING_UP)
        return
    own = before.layout.own(reading.hole, with_tuft=reading.was_open)
    if own and own.role in SETTLED and now.t - own.t >= now.timings.long_look:
        for cost, after in ending_his_turn(before, now):
            yield stopping(
                after, now, cost + (costs.FIDDLING if after.outcome(now.rules) else costs.STARTING_OVER)
            )


def _ring_misreads(now: Moment) -> int:
    return costs.RING_MISREADS * (now.kit is Kit.RING)


# Things leave


def _lifted(before: Explanation, now: Moment, reading: Reading) -> Ways:
    """A hand that pauses half-way up reads as a bare tuft, so a piece that seemed to be off may be on it."""
    piece = before.layout.piece_gone_from(reading.hole)
    if piece is None or piece.role not in (Role.OFF, Role.TAKEN, Role.FALLEN):
        yield from _tuft_gone(before, now, reading)
        return
    span = now.timings.span(now.t - piece.t)
    yield from dearer(
        costs.SAME_TUFT[span] * (piece.role is not Role.FALLEN), _tuft_gone(before, now, reading)
    )
    if piece.role in (Role.OFF, Role.FALLEN):
        was_pulled_off = now.previous is not None and now.previous.t == piece.t and now.previous.pulled_off
        cost = costs.SLOW_HAND[span] + costs.COINCIDENCE * was_pulled_off + 2 * _ring_misreads(now)
        yield from dearer(cost - costs.BLUFF, _tuft_gone(_whole_again(before, piece), now, reading))


def _whole_again(before: Explanation, piece: Away) -> Explanation:
    """If it seemed to have dropped off, its tuft had only sunk back half-way, and that was no turn yet."""
    after, last = before.with_layout(before.layout.returning(piece, piece.hole)), before.last
    if piece.role is Role.FALLEN and last and last.hole == piece.hole:
        roll = KnownRoll(last.t, last.face) if last.face else None
        return after.until(last.t)._replace(roll=before.roll or roll)
    return after


def _tuft_gone(before: Explanation, now: Moment, reading: Reading) -> Ways:
    yield from dearer(costs.SAME_AGAIN * (reading.again > 1), pulls(before, now, reading))
    if reading.again and (now.box_rolls or not before.roll):
        yield _for_fun(before, now, reading)
    yield from _kept_after_all(before, now, reading.hole)
    if reading.unseen:
        yield from _found(before, now, reading.hole, is_a_pull=True)
        return
    is_his = _is_he_at(before, now, reading.hole)
    role, cost = (Role.PUSHED, costs.BLUFF) if is_his else (Role.TOUCHED, costs.TOUCH)
    if before.is_goats_turn:  # touch or pull, the next turn has begun
        cost += cost_of_loose_ends(before, now, at_a_pull=True)
    else:
        cost += costs.TWO_AT_ONCE * any(away.role in STILL_THERE for away in before.layout.loose)
    touched = before.layout.leaving(now.t, reading.hole, role, with_tuft=True)
    yield cost + 2 * _ring_misreads(now), before.with_layout(touched)
    ends_his_turn = now.kit is Kit.TUFT and not now.box_rolls  # where nothing else has to
    for ending, ready in ending_his_turn(before, now) if ends_his_turn else [(0, before)]:
        cost, after = grabbed(ready, now, reading.hole, with_tuft=True)
        yield ending + cost, after


def _for_fun(before: Explanation, now: Moment, reading: Reading) -> tuple[int, Explanation]:
    """A small child is at this tuft again, so its last pulls were no turns either."""
    after = before.with_layout(before.layout.leaving(now.t, reading.hole, Role.TOYED, with_tuft=True))
    since = now.t - min(reading.again, 2) * now.timings.long_look
    for turn in takewhile(lambda turn: turn.t > since, before.turns()):
        if turn.hole == reading.hole and turn.result is Result.MISS and turn.face is None:
            after = after.with_turn(turn.t, None)
    return costs.FOR_FUN * (reading.again == 1), after


def _kept_after_all(before: Explanation, now: Moment, hole: int) -> Ways:
    """A kept tuft was only stuck into its hole for a moment, so its old turn counts again."""
    back = now.previous
    if not (back and back.hole == hole and back.arrives and now.t - back.t < now.timings.long_look):
        return
    turn = next((turn for turn in before.turns() if turn.hole == hole), None)
    if turn and turn.given_back:
        after = before.with_layout(before.layout.leaving(turn.t, hole, Role.KEPT, with_tuft=True))
        kept = turn._replace(result=turn.given_back, given_back=None)
        yield costs.TAKEN_AGAIN * before.is_goats_turn, after.with_turn(turn.t, kept)


def _is_he_at(before: Explanation, now: Moment, hole: int) -> bool:
    piece = before.layout.piece_gone_from(hole)
    has_just_nibbled = piece is not None and piece.role is Role.TAKEN and now.t - piece.t < now.timings.look
    return before.is_mouses_turn or (has_just_nibbled and not before.roll)


def _piece_gone(before: Explanation, now: Moment, reading: Reading) -> Ways:
    hole = reading.hole
    yield from takes(before, now, reading)
    role, cost = Role.OFF, costs.BLUFF + cost_of_full_hands(before, now)
    if reading.tuft is None and before.is_goats_turn:
        role, cost = Role.TOUCHED, costs.TOUCH + cost_of_loose_ends(before, now, at_a_pull=True)
    cost += costs.STILL_MOVING * reading.unseen
    yield cost, before.with_layout(before.layout.leaving(now.t, hole, role, with_tuft=False))
    if reading.unseen:
        yield from _found(before, now, hole, is_a_pull=False)
    else:
        yield grabbed(before, now, hole, with_tuft=False)
    if reading.tuft is None:  # it may have gone with its tuft
        yield from pulls(before, now, reading)
        yield from _kept_after_all(before, now, hole)
        yield from _found(before, now, hole, is_a_pull=True) if reading.unseen else ()


def _found(before: Explanation, now: Moment, hole: int, is_a_pull: bool) -> Ways:
    """A sensor is back, and shows the move of a turn that had none."""
    unseen = [t for t in islice(before.turns(), len(HOLES)) if t.hole is None and t.is_a_pull is is_a_pull]
    if not unseen or not (is_a_pull or before.guessed):
        return
    turn = next((turn for turn in unseen if turn.result is not Result.MISS), unseen[0])
    if is_a_pull:
        ways = [way for way in fates(before, now, hole, turn.face) if way[1] not in IN_HAND]
    else:
        before = before._replace(guessed=before.guessed - 1)
        blundered = is_mouse(before.layout.at(hole))
        ways = [(Result.BLUNDER, Role.TAKEN, costs.BLUNDER) if blundered else (Result.NIBBLE, Role.TAKEN, 0)]
    for result, role, cost in ways:
        after = before.with_layout(before.layout.leaving(turn.t, hole, role, with_tuft=is_a_pull))
        yield cost, after.with_turn(turn.t, turn._replace(result=result, hole=hole))


# Things come back


def _planted(before: Explanation, now: Moment, reading: Reading) -> Ways:
    hole, layout, timings = reading.hole, before.layout, now.timings
    own = layout.own(hole, with_tuft=True)
    if reading.askew:
        yield costs.LAID_ON * (2 if own and now.t - own.t < timings.long_look else 1), before
    if own is None:  # the hole has been open since the hiding
        bare = before.with_layout(layout.with_load(hole, NOTHING))
        is_loaded = before.missing > 0 if reading.piece is None else reading.piece
        yield from _hung(bare, now, hole) if is_loaded else [(0, bare)]
    for tuft in layout.arrivals(hole, True, reading.piece):
        cost = layout.cost_of_straying(tuft, hole) + costs.TOO_HIGH * reading.askew
        for more, after in _with_its_load(before, now, tuft, reading):
            is_a_mishap = tuft.hole != hole and tuft.role in IN_HAND
            yield cost + more, after.with_mishap(Mishap.OTHER_HOLE) if is_a_mishap else after


def _with_its_load(before: Explanation, now: Moment, tuft: Away, reading: Reading) -> Ways:
    """The tuft is back: as it left, or without its piece, or with one that it did not have."""
    hole = reading.hole
    if tuft.load and reading.piece is False and tuft.role not in STILL_THERE:
        cost, after = _without_its_piece(before, now, tuft, hole)
        yield cost + costs.TOO_SHORT * (now.t - tuft.t < now.timings.opening), after
        return
    for cost, after in _back(before, now, tuft, hole):
        cost += costs.TOO_SHORT * (not reading.unseen and _is_too_short(before, now, tuft))
        if tuft.fits(reading.piece):
            yield cost, after
        else:
            ways = _hung(after, now, hole) if reading.piece else _piece_gone(after, now, reading)
            yield from dearer(cost + costs.COINCIDENCE, ways)


def _is_too_short(before: Explanation, now: Moment, tuft: Away) -> bool:
    """Where a bluff can read as a pull, only a roll or time tells them apart."""
    turn, timings = before.turn_at(tuft.t), now.timings
    if turn is None or (now.kit is Kit.RING and not turn.face):
        return False
    return now.t - tuft.t < (timings.open + timings.opening if turn.face else timings.bluff)


def _without_its_piece(before: Explanation, now: Moment, tuft: Away, hole: int) -> tuple[int, Explanation]:
    piece = tuft._replace(hole=hole, with_tuft=False)
    if tuft.role in (*IN_HAND, Role.TOYED):
        cost = costs.DROPPED + tuft.overdue(now.t, now.timings)
        piece = piece._replace(t=now.t, role=Role.FALLEN)
    elif tuft.role is Role.KEPT:
        others = [away for away in before.layout.settled if away.role is Role.KEPT and away != tuft]
        is_their_habit = any(not away.with_tuft for away in others)
        cost = (
            costs.REPLANTED_AGAIN
            if is_their_habit
            else costs.REPLANTED + costs.UNLIKE_THEM * (len(others) > 1)
        )
    else:  # only a tidy-up takes the pieces off as it goes
        cost = costs.DROPPED * (tuft.role is Role.STRAY and before.layout.is_a_small_mess)
        cost += costs.STRIPPED * (now.t - tuft.t >= now.timings.long_look)
    layout = before.layout.returning(tuft, hole).with_load(hole, NOTHING).adding(piece)
    return cost, before.with_layout(layout)


def _hung(before: Explanation, now: Moment, hole: int) -> Ways:
    layout = before.layout
    if layout.own(hole, with_tuft=False) is None:
        found = before._replace(layout=layout.with_load(hole, ANY_ROOT), missing=before.missing - 1)
        yield costs.FOUND * bool(before.past), found
    for piece in layout.arrivals(hole, False, True):
        cost = _cost_of_hanging(before, now, piece, hole)
        is_early = piece.role is Role.OFF and piece.hole != hole and is_mouse(piece.load)
        is_early = is_early and not now.rules.mouse_may_move(before.score)
        for more, after in _back(before, now, piece, hole):
            yield cost + more, after.with_mishap(Mishap.EARLY_MOVE) if is_early else after


def _cost_of_hanging(before: Explanation, now: Moment, piece: Away, hole: int) -> int:
    layout, last = before.layout, before.last
    off = layout.having(Role.OFF)
    is_going_home = layout.having(Role.UNDONE) and any(a.hole == hole and is_mouse(a.load) for a in off)
    if is_going_home:  # the last mouse makes room for the root whose place it took
        return costs.NOT_RESTORED * (piece.role is not Role.UNDONE)
    if piece.role is not Role.OFF:
        return layout.cost_of_straying(piece, hole) + costs.TWO_AT_ONCE * bool(off)
    if piece.hole != hole:
        return cost_of_moving(before, now, piece, hole)
    taken_since = last is not None and not last.is_a_pull and last.t > piece.t
    return _ring_misreads(now) + costs.TWO_AT_ONCE * (taken_since or len(off) > 1)


def _back(before: Explanation, now: Moment, away: Away, hole: int) -> Ways:
    """What comes back no longer counts."""
    cost = away.cost_of_return(now.t, now.timings)
    after, turn = before.with_layout(before.layout.returning(away, hole)), before.turn_at(away.t)
    if away.role is Role.STRAY:
        yield from dearer(before.cost_of_a_small_mess(now.t, now.timings), tidied(after, now, away, hole))
    elif away.role is Role.LOST:
        yield cost, after._replace(missing=after.missing - bool(away.load & ANY_ROOT))
    elif turn and away.role is Role.KEPT:
        was_wrong = turn.face and role_in_hand(away.load, turn.face) is Role.HELD
        is_late = turn != before.last or now.t - turn.t >= now.timings.long_look
        miss = turn._replace(result=Result.MISS, given_back=turn.result if is_late else None)
        yield costs.PUT_RIGHT if was_wrong else cost, after.with_turn(turn.t, miss)
    elif turn and away.role is Role.TAKEN:
        roll = after.roll
        is_this_turn = roll and roll.played and turn == after.last and turn.passes_the_die
        was_entered = turn.face and turn.passes_the_die and not is_this_turn
        after = after.with_turn(turn.t, turn._replace(result=Result.NONE) if was_entered else None)
        yield cost, after._replace(roll=roll._replace(played=False)) if roll and is_this_turn else after
    else:
        yield cost, after

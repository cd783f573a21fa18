"""The ways in which a roll, a press, an answer or a long silence can be meant."""

from collections.abc import Collection

from mausgetrixt_hw.garden.explaining.explanation import (
    Explanation,
    KnownRoll,
    Moment,
    Order,
    Turn,
    Ways,
    dearer,
)
from mausgetrixt_hw.garden.explaining.mess import playing_on, stopping
from mausgetrixt_hw.garden.explaining.turns import (
    KINDS,
    cost_of_loose_ends,
    cost_of_result,
    cost_without_a_roll,
    ending_his_turn,
    role_in_hand,
    unseen_miss,
)
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import KEEPS, Result
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import IN_HAND, NOTHING, Away, Layout, Role


def _is_over(before: Explanation, now: Moment) -> bool:
    return before.stopped or before.outcome(now.rules) is not None


# Rolls


def after_entered_roll(before: Explanation, now: Moment, face: Face) -> Ways:
    cost = costs.FORGOTTEN * (now.box_rolls and not before.own_die)
    if cost:
        ways = after_entered_roll(before._replace(own_die=True), now, face)
        yield from dearer(costs.OWN_DIE, ways)
    cost += _cost_of_disobeying(before, now, face)
    if _is_over(before, now):
        yield costs.FORGOTTEN, before
    else:
        yield from dearer(cost, _next_turn(before, now, face))
    if not before.stopped:
        yield from dearer(cost, _late_roll(before, now, face))


def _cost_of_disobeying(before: Explanation, now: Moment, face: Face) -> int:
    """Players who enter a roll of their own accord have most likely done as they were told in the hiding."""
    says_nothing = (None, Face.MOUSE) if now.kit is Kit.TUFT else (None,)  # as that kit needs this face
    if face in says_nothing or before.roll or any(turn.face not in says_nothing for turn in before.turns()):
        return 0
    return {Order.BACKWARDS: costs.DISOBEDIENT, Order.NOTHING: costs.DISOBEDIENT // 2}.get(before.order, 0)


def after_boxs_roll(before: Explanation, now: Moment, face: Face) -> Ways:
    if before.own_die or _is_over(before, now):
        yield costs.IGNORED * before.own_die, before
        return
    if before.is_in_a_mess:  # the box's roll does not say that they play on
        yield 0, before._replace(roll=KnownRoll(now.t, face))
        return
    yield from _next_turn(before, now, face)
    if now.kit is not Kit.TUFT:  # which can follow their die only by its presses
        yield costs.OWN_DIE, before._replace(own_die=True, roll=None)


def _cost_of_rolling_soon(before: Explanation, now: Moment) -> int:
    last = before.last
    if last and now.kit is Kit.PIECE and not last.face:  # a roll is all that tells a pull there
        return costs.QUICK_ROLL * (now.t - last.t < now.timings.look)
    if last is None or not last.is_a_pull or now.t - last.t >= now.timings.slip:
        return 0
    if any(away.t == last.t and away.role in IN_HAND for away in before.layout.loose):
        return costs.QUICK_ROLL + costs.HELD_AT_ROLL
    return costs.QUICK_ROLL * (last.face is None)


def _next_turn(before: Explanation, now: Moment, face: Face) -> Ways:
    roll, haste = KnownRoll(now.t, face), _cost_of_rolling_soon(before, now)
    if before.roll and not before.roll.played and now.t - before.roll.t < now.timings.slip:
        before = before._replace(roll=None)  # it was a slip of the finger
    for resuming, resumed in playing_on(before, now):
        for ending, ready in (*ending_his_turn(resumed, now), *unseen_miss(resumed, now, now.timings.slip)):
            cost = resuming + ending + haste
            if ready.roll and not now.box_rolls:
                cost += costs.UNPLAYED
            if not now.box_rolls:  # else the goats have no say in when it comes
                cost += cost_of_loose_ends(ready, now, at_a_pull=False)
            yield cost, ready if ready.outcome(now.rules) else ready._replace(roll=roll)


def _late_roll(before: Explanation, now: Moment, face: Face) -> Ways:
    """It is the roll of the move that has just begun."""
    last = before.last
    if last is None or before.roll or last.is_a_pull is (face is Face.MOUSE):
        return
    after = before.with_turn(last.t, last._replace(face=face))
    refund = cost_without_a_roll(before.until(last.t), now)
    if not last.is_a_pull:
        if last.face is None:  # when he took it is his secret, so that must make no difference
            yield (
                costs.LATE_ROLL + costs.FORGOTTEN - refund,
                after._replace(roll=KnownRoll(now.t, face, True)),
            )
        return
    tuft, is_recent = before.layout.away_since(last.t), now.t - last.t < now.timings.look
    if tuft is None and (last.face or not is_recent):
        return
    cost = costs.WRONG_BUTTON if last.face else costs.LATE_ROLL - refund
    cost += 0 if is_recent else costs.WRONG_BUTTON
    if tuft and not (tuft.role in IN_HAND and before.guessed):  # else it may be bare
        cost += cost_of_result(tuft.load, last.result, face) - cost_of_result(
            tuft.load, last.result, last.face
        )
    if tuft and tuft.role in IN_HAND:
        after = after.with_layout(after.layout.recast(tuft, role_in_hand(tuft.load, face)))
    yield cost, after


def after_done(before: Explanation, now: Moment) -> Ways:
    """It ends the mouse's turn, or else says that the game is over."""
    if _is_over(before, now):
        yield 0 if before.outcome(now.rules) else costs.STRAY_PRESS, before._replace(roll=None)
        return
    roll, last = before.roll, before.last
    cost = 0 if before.is_mouses_turn else costs.FORGOTTEN
    if last and last.is_a_pull and not before.is_mouses_turn:
        cost = costs.STRAY_PRESS
    if roll and last and not last.passes_the_die and now.t - roll.t >= now.timings.still:
        cost += costs.TWO_ROOTS  # there was time for two turns
    cost += costs.LEFT_OUT * (len(before.layout.strays) == 1)
    for more, after in ending_his_turn(before, now, done=True):
        yield cost + more + cost_of_loose_ends(after, now, at_a_pull=False), after


def after_the_tune(before: Explanation, now: Moment) -> Ways:
    if before.own_die or _is_over(before, now):  # a table that is still says nothing about whose die it is
        is_still = before.last is None or now.t - before.last.t > now.timings.still
        yield costs.NO_NIBBLE * (is_still and not _is_over(before, now)), before
        return
    if before.layout.is_a_big_mess and now.t - before.layout.strays[0].t > now.timings.tune // 2:
        yield 0, before  # the mess came first, so he has had his turn only if they play on
        return
    for cost, after in ending_his_turn(before, now, done=True):
        yield cost + costs.STILL_MOVING * bool(after.layout.having(Role.OFF)), after


def after_undo(before: Explanation, now: Moment, since: int) -> Ways:
    """The turns from then on are struck out, and what they took is expected back."""
    layout = before.layout
    for away in sorted(layout.away, key=lambda away: (away.t, away.hole)):
        if away.t >= since and away.role in (Role.KEPT, Role.TAKEN, *IN_HAND):
            layout = layout.recast(away, Role.UNDONE)
    after = before.until(since)
    unseen = sum(t.t >= since and t.hole is None and t.result is Result.NIBBLE for t in before.turns())
    yield 0, after._replace(layout=layout, guessed=max(0, before.guessed - unseen), roll=None, stopped=False)


def after_restoring(before: Explanation, now: Moment) -> Ways:
    """The players say that the garden is as it was before the turn that was undone."""
    yield costs.NOT_RESTORED * len(before.layout.having(Role.OFF)), before


# Answers


def after_count(before: Explanation, now: Moment, mice: int, yes: bool, if_wrong: int) -> Ways:
    """Whether the goats have so many mice, by a button or by their cheering."""
    yield if_wrong * ((before.score.mice >= mice) is not yes), before


def after_confirming(before: Explanation, now: Moment) -> Ways:
    """The players say that the game is over. It may be a stray press."""
    yield 0 if before.outcome(now.rules) else costs.STRAY_PRESS, before


def after_tell(before: Explanation, now: Moment, t: int | None, results: Collection[Result]) -> Ways:
    """The turn at `t`, or else the mouse's latest, had one of these results."""
    for cost, ready in ending_his_turn(before, now, done=True) if t is None else [(0, before)]:
        his = (turn for turn in ready.turns() if not turn.is_a_pull)
        turn = next(his, None) if t is None else ready.turn_at(t)
        if (turn.result if turn else Result.MISS) in results:
            yield cost, _knowing(ready, turn, results) if turn else ready
            continue
        yield cost + costs.WRONG_ANSWER, ready
        if t and not turn and (away := ready.layout.away_since(t)):  # it was taken for a bluff
            turn = Turn(t, None, Result.MISS, away.hole)
        if turn and len(results) == 1:
            yield from ((cost + costs.MISJUDGED, after) for after in _as_told(ready, now, turn, *results))


def _knowing(before: Explanation, turn: Turn, results: Collection[Result]) -> Explanation:
    """A miss will go back."""
    tuft = before.layout.away_since(turn.t)
    if tuft and tuft.role is Role.CHECKED and results == {Result.MISS}:
        return before.with_layout(before.layout.recast(tuft, Role.HELD))
    return before


def _as_told(before: Explanation, now: Moment, turn: Turn, result: Result) -> list[Explanation]:
    told = turn._replace(result=result)
    layout = _layout_as_told(before.layout, now, told, before.layout.away_since(turn.t))
    if layout is None or told.is_a_pull is not turn.is_a_pull:
        return []
    if result in (Result.MOUSE, Result.BLUNDER) and before.score.mice >= now.rules.mice:
        return []
    guessed = before.guessed
    if turn.hole is None:
        guessed += (result is Result.NIBBLE) - (turn.result is Result.NIBBLE)
    after = before._replace(layout=layout, guessed=guessed, stopped=False).with_turn(turn.t, told)
    away = before.layout.away_since(turn.t)
    is_out_of_order = away and result in KEEPS and not away.load & KINDS[result]
    return [after.in_any_order() if is_out_of_order else after]


def _layout_as_told(layout: Layout, now: Moment, turn: Turn, away: Away | None) -> Layout | None:
    """None if the sensors leave no room for it."""
    if away and turn.result in (Result.MISS, Result.NONE):  # then it never left, and its sensor lies
        return layout.returning(away, away.hole).with_stuck(away.hole, True)
    if away:
        load = away.load & KINDS[turn.result] or KINDS[turn.result] if turn.result in KEEPS else away.load
        role = Role.KEPT if turn.is_a_pull else Role.TAKEN
        return layout.dropping(away).adding(away._replace(load=load, role=role))
    if turn.hole is None:
        return layout
    for piece in layout.having(Role.FALLEN):
        if piece.hole == turn.hole:
            return layout.dropping(piece).adding(piece._replace(t=turn.t, role=Role.KEPT))
    if turn.hole in now.blind_below and layout.at(turn.hole):  # only its tuft went back
        return layout.leaving(turn.t, turn.hole, Role.KEPT, with_tuft=False)
    return None


def after_claim(before: Explanation, now: Moment, result: Result) -> Ways:
    """The players tell of a turn that no sensor has shown."""
    if _is_over(before, now):
        yield costs.WRONG_ANSWER, before
    elif result is Result.NIBBLE:
        yield 0, _eaten_unseen(before, now, 1)
    else:
        face = before.roll.face if before.roll and not before.is_mouses_turn else None
        turn, layout = Turn(now.t - 1, face, result), before.layout
        holes = [hole for hole in now.blind_above & now.blind_below if layout.at(hole)]
        if len(holes) == 1 and result in KEEPS:
            is_expected = (layout.at(holes[0]) or NOTHING) & KINDS[result]
            turn, layout = turn._replace(hole=holes[0]), layout.leaving(turn.t, holes[0], Role.KEPT, True)
            yield 0 if is_expected else costs.MISJUDGED, before.playing(turn, layout)
        else:
            yield 0, before.playing(turn, layout)


def after_empty_garden(before: Explanation, now: Moment, yes: bool) -> Ways:
    """The mouse player says whether all the roots are gone."""
    left = before.roots_left(now.rules)
    if not yes:
        yield costs.WRONG_ANSWER * (left <= 0), before
        return
    has_room = left <= len(before.blind_roots(now)) - before.guessed
    yield 0 if has_room else costs.MISJUDGED * left, _eaten_unseen(before, now, left)


def _eaten_unseen(before: Explanation, now: Moment, count: int) -> Explanation:
    after = before
    for earlier in range(count, 0, -1):
        t = max(now.t - earlier, after.last.t + 1 if after.last else 0)
        after = after.playing(Turn(t, None, Result.NIBBLE), after.layout)
    return after._replace(guessed=after.guessed + max(count, 0))


# Silence


def after_silence(before: Explanation, now: Moment, earlier_silences: int) -> Ways:
    """Either the players are having a break, or the game is over, perhaps in a way that was not seen."""
    if before.outcome(now.rules):
        yield 0, before
        return
    is_half_done = len(before.layout.strays) > 1 and any(before.layout.holes) and not before.stopped
    is_dithering = before.is_mouses_turn and not now.box_rolls
    cost = costs.BREAK[earlier_silences]
    if not earlier_silences:
        yield cost + costs.LEFT_OUT * is_half_done + costs.DITHERING * is_dithering, before
    else:  # whoever leaves a mess has gone away
        yield cost * (not is_half_done), before
    for more, after in () if before.stopped else _unseen_ends(before, now):
        if after.outcome(now.rules):
            yield more, after


def _unseen_ends(before: Explanation, now: Moment) -> Ways:
    if before.is_mouses_turn:
        yield from ending_his_turn(before, now)
    left = before.roots_left(now.rules)
    if now.kit is not Kit.TUFT and left <= len(before.blind_roots(now)) - before.guessed:
        yield costs.UNSEEN_END * left, _eaten_unseen(before, now, left)


def after_leaving_it_askew(before: Explanation, now: Moment, hole: int) -> Ways:
    """Nobody has pressed a tuft down, so perhaps there is none, and something lies on the soil tile."""
    yield costs.LEFT_HIGH * (before.layout.at(hole) is not None), before


def after_naming(before: Explanation, now: Moment) -> Ways:
    """Once the winner is named, the deciding piece may go back in the tidying, or because it was a miss."""
    if before.outcome(now.rules):
        yield stopping(before, now, 0)
    yield costs.FIDDLING * bool(before.outcome(now.rules)), before._replace(roll=None)


def after_power_cut(before: Explanation, now: Moment) -> Ways:
    """It lasts longer than any touch."""
    yield costs.TOUCHED[1] * len(before.layout.having(Role.TOUCHED)), before
    if not _is_over(before, now):
        yield stopping(before, now, costs.NEW_GARDEN)

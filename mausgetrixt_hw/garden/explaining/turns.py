"""The ways in which a turn can be played. What `garden.rules` allows costs no more than its odds."""

from functools import lru_cache, reduce
from itertools import islice, pairwise

from mausgetrixt_hw.garden.calls import Mishap
from mausgetrixt_hw.garden.explaining.explanation import (
    ANY_MOUSE,
    ANY_ROOT,
    Explanation,
    KnownRoll,
    Moment,
    Turn,
    Ways,
    dearer,
    is_mouse,
    may_be_either,
)
from mausgetrixt_hw.garden.explaining.mess import playing_on, stopping
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.rules import may_keep, may_nibble
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.costs import odds
from mausgetrixt_hw.tabletop.layout import IN_HAND, NOTHING, STILL_THERE, Away, Load, Role
from mausgetrixt_hw.tabletop.search import either
from mausgetrixt_hw.tabletop.watching import MOST_DEAD, Reading

RECENT_TURNS = 8  # that show a family's pace
KINDS = {Result.ROOT: ANY_ROOT, Result.MOUSE: ANY_MOUSE}


def cost_without_a_roll(before: Explanation, now: Moment) -> int:
    if now.box_rolls and not before.own_die:
        return costs.OUT_OF_TURN
    if now.kit is Kit.PIECE:  # which asks for every roll
        faces = [turn.face for turn in islice(before.turns(), len(HOLES))]
        return costs.again(costs.FORGOTTEN, 0 if any(faces) else len(faces))
    last = before.last
    if last and now.kit is Kit.TUFT:  # where the mouse's face is pressed even by those who press nothing else
        last = next((turn for turn in islice(before.turns(), 6) if turn.is_a_pull), None)
    return costs.FORGOTTEN if last and last.face and not before.own_die else 0


# The goats


def pulls(before: Explanation, now: Moment, reading: Reading) -> Ways:
    """It is a goat's turn, unless the mouse player has just won."""
    for resuming, resumed in playing_on(before, now):
        cost = resuming + costs.NO_DONE * resumed.is_mouses_turn
        is_in_the_tune = resumed.is_mouses_turn and now.box_rolls and not resumed.own_die
        if is_in_the_tune:  # which goes on, and so does his turn
            for more, after in _pulled(resumed._replace(roll=None), now, reading):
                yield cost + more, after._replace(roll=resumed.roll)
        stale = unseen_miss(resumed, now, 2 * now.timings.look)
        for ending, ready in (*ending_his_turn(resumed, now), *stale):
            if ready is not resumed and ready.outcome(now.rules):
                yield stopping(ready, now, cost + ending + costs.CHEERING)
            elif not is_in_the_tune:
                yield from dearer(cost + ending, _pulled(ready, now, reading))


def _pulled(before: Explanation, now: Moment, reading: Reading) -> Ways:
    """The tuft is kept, with a root or a mouse, or it will go back."""
    hole, face = reading.hole, before.roll.face if before.roll else None
    cost = 0 if face else cost_without_a_roll(before, now)
    cost += 0 if reading.unseen else _cost_of_haste(before, now, is_a_pull=True)
    cost += cost_of_loose_ends(before, now, at_a_pull=True)
    for result, role, more in fates(before, now, hole, face):
        more += costs.STILL_HELD * (reading.unseen and role in IN_HAND)
        layout = before.layout.leaving(now.t, hole, role, with_tuft=True)
        yield cost + more, before.playing(Turn(now.t, face, result, hole), layout)


def unseen_miss(before: Explanation, now: Moment, takes: int) -> Ways:
    """The open roll was played where no sensor shows it, if there has been the time that this `takes`."""
    roll = before.roll
    if roll is None or roll.face is Face.MOUSE or now.t - roll.t < takes:
        return
    blind = [hole for hole in now.blind_above if before.layout.at(hole) is not None]
    is_hidden = any(hole in now.blind_below or not before.layout.at(hole) for hole in blind)
    if is_hidden or now.outage_until > roll.t:
        yield costs.UNSEEN, before.playing(Turn(now.t - 1, roll.face, Result.MISS), before.layout)


def fates(before: Explanation, now: Moment, hole: int, face: Face | None) -> list[tuple[Result, Role, int]]:
    load = before.layout.at(hole)
    if not load:
        weeded = sum(not away.load for away in before.layout.settled)
        return [(Result.MISS, Role.HELD, 0), (Result.MISS, Role.LOST, costs.again(costs.BARE_KEPT, weeded))]
    mice, places = before.chance_of_a_mouse(load, now.rules)
    blind = before.blind_roots(now) if before.guessed else []
    bare, tufts = (before.guessed, max(len(blind) - mice, before.guessed)) if hole in blind else (0, 1)
    return _fates(before.without_caught_mice(load) if face else load, face, mice, places, bare, tufts)


@lru_cache(maxsize=2048)
def _fates(
    load: Load, face: Face | None, mice: int, places: int, bare: int, tufts: int
) -> list[tuple[Result, Role, int]]:
    """`mice` of `places` such pieces are mice, and `bare` of `tufts` such roots have been eaten unseen."""
    roots = places - mice
    cases = {Result.ROOT: roots * (tufts - bare), Result.MOUSE: mice * tufts}
    kinds = {result: odds(count, places * tufts) for result, count in cases.items() if count}
    misses = [
        cost + cost_of_result(load & KINDS[result], Result.MISS, face) for result, cost in kinds.items()
    ]
    if roots * bare:
        misses.append(odds(roots * bare, places * tufts))
    keeps = [(result, Role.KEPT, cost + cost_of_result(load, result, face)) for result, cost in kinds.items()]
    return [*keeps, (Result.MISS, role_in_hand(load, face), reduce(either, misses))]


def cost_of_result(load: Load, result: Result, face: Face | None) -> int:
    """How well it goes with the roll that one of these pieces is kept, or put back."""
    pieces = load & KINDS.get(result, load)
    if face is None or not pieces:
        return costs.UNKNOWN_ROLL * bool(pieces)
    matching = sum(may_keep(face, piece) for piece in pieces)
    if result is Result.MISS:
        return odds(len(pieces) - matching, len(pieces)) if matching < len(pieces) else costs.MATCH_RETURNED
    return odds(matching, len(pieces)) if matching else costs.WRONG_KEEP


def role_in_hand(load: Load, face: Face | None) -> Role:
    return Role.CHECKED if face and any(may_keep(face, piece) for piece in load) else Role.HELD


def _cost_of_haste(before: Explanation, now: Moment, is_a_pull: bool) -> int:
    """With no roll to go by, a move that comes too soon is more likely a bluff or a mess."""
    last, previous = before.last, now.previous
    if before.roll or (previous and previous.unseen):
        return 0
    has_just_returned = previous and previous.arrives and now.t - previous.t < now.timings.mess
    if is_a_pull and has_just_returned and now.kit is not Kit.RING:
        return costs.CROWDED
    if last is None or last.hole is None or last.face is Face.MOUSE or before.layout.at(last.hole):
        return 0
    if last.is_a_pull or (is_a_pull and now.kit is Kit.PIECE):
        return _cost_of_the_pause(before, now, now.t - last.t)
    # When he nibbles is his secret, so it takes three in a row to be too quick. Then both pauses count.
    earlier = next(islice(before.turns(), 1, 2), None)
    soon = now.timings.mess if earlier and earlier.is_a_pull else 2 * now.timings.look
    is_the_third = not is_a_pull and earlier and last.t - earlier.t < soon
    return 2 * _cost_of_the_pause(before, now, now.t - last.t) if is_the_third else 0


def _cost_of_the_pause(before: Explanation, now: Moment, pause: int) -> int:
    """It is cheaper for a family that has been quick in its last few turns."""
    timings = now.timings
    if pause >= 2 * timings.look:
        return 0
    pairs = pairwise(islice(before.turns(), RECENT_TURNS))
    pauses = [following.t - turn.t for following, turn in pairs if turn.is_a_pull]
    quick = sum(timings.mess <= each < timings.look for each in pauses)
    return costs.again(costs.HURRIED[2 * pause // timings.look], quick * (pause >= timings.mess))


def cost_of_loose_ends(before: Explanation, now: Moment, at_a_pull: bool) -> int:
    """The next turn begins, with a pull or a press, so what is going back should be back by now."""
    cost, last = 0, before.last
    for away in before.layout.loose:
        if last and last.is_a_pull and away.t < last.t:  # it was paid for at that pull
            continue
        if away.role is Role.OFF:
            cost += costs.STILL_MOVING if _may_be_moving(before, now, away) else costs.STILL_OFF
        elif away.role in STILL_THERE:
            cost += costs.TWO_AT_ONCE
        elif away.role in IN_HAND and now.t - away.t >= now.timings.look:
            cost += _cost_of_holding_on(before, away, at_a_pull)
        elif last and away.role is Role.FALLEN and away.hole == last.hole:
            cost += costs.LEFT_OUT
    return cost


def _cost_of_holding_on(before: Explanation, miss: Away, at_a_pull: bool) -> int:
    """It makes a keep sure whatever he did in between, or the last mouse's move would show."""
    if miss.t != next((turn.t for turn in before.turns() if turn.is_a_pull), None):
        return 0
    last = before.last
    is_paid_for = last is not None and last.face is Face.MOUSE  # when his face was entered
    return costs.STILL_HELD if at_a_pull else costs.HELD_AT_ROLL * (not is_paid_for)


# The mouse player


def takes(before: Explanation, now: Moment, reading: Reading) -> Ways:
    """The piece is his nibble or his blunder, or the last mouse has gone to a hole that cannot be read."""
    hole = reading.hole
    load = before.layout.at(hole) or NOTHING
    for resuming, resumed in playing_on(before, now):
        layout = resumed.layout.leaving(now.t, hole, Role.TAKEN, with_tuft=False)
        resuming += cost_of_full_hands(resumed, now)
        for more, ready, turn, roll in _his_turns(resumed, now, hole):
            if turn.face is None and not reading.unseen:
                more += _cost_of_haste(ready._replace(roll=None), now, is_a_pull=False)
            for result, cost in _his_results(ready, now, load):
                yield resuming + more + cost, ready.playing(turn._replace(result=result), layout, roll)
            may_flee = is_mouse(load) and now.rules.mouse_may_move(ready.score)
            if may_flee and (dens := ready.roots() if reading.unseen else ready.blind_roots(now)):
                yield resuming + more + costs.UNSEEN, _fled(ready, turn, roll, hole, dens)


def cost_of_full_hands(before: Explanation, now: Moment) -> int:
    ages = [now.t - away.t for away in before.layout.having(Role.OFF)]
    stale = sum(now.timings.look <= age < now.timings.long_look for age in ages)
    return costs.TWO_AT_ONCE * (stale + max(0, len(ages) - 1))


def _his_turns(
    before: Explanation, now: Moment, hole: int
) -> list[tuple[int, Explanation, Turn, KnownRoll | None]]:
    """Which turn a piece can belong to, and which roll is open after it."""
    roll, last, turn = before.roll, before.last, Turn(now.t, None, Result.NIBBLE, hole)
    if roll and roll.face is Face.MOUSE:
        entered = turn._replace(face=Face.MOUSE)
        if not roll.played:
            return [(0, before, entered, roll._replace(played=True))]
        second = costs.TWO_ROOTS, before, entered._replace(mishap=Mishap.TWO_ROOTS), roll
        return [second, (costs.NO_DONE + cost_without_a_roll(before, now), before, turn, None)]
    if last and last.result is Result.NONE:  # he was only late
        return [(0, before.until(last.t), turn._replace(face=last.face), roll)]
    if now.box_rolls and not before.own_die:
        return [(costs.OUT_OF_TURN, before, turn, roll)]
    unplayed = (costs.UNPLAYED + costs.UNKNOWN_ROLL) * bool(roll), before
    ways = unplayed, *unseen_miss(before, now, 2 * now.timings.look)
    return [(cost + cost_without_a_roll(before, now), ready, turn, None) for cost, ready in ways]


def _his_results(before: Explanation, now: Moment, load: Load) -> list[tuple[Result, int]]:
    mice, places = before.chance_of_a_mouse(load, now.rules)
    if mice == places or not any(map(may_nibble, load)):
        cost = costs.again(costs.BLUNDER, min(before.blunders, 1))
        return [(Result.BLUNDER, cost + costs.LAST_BLUNDER * now.rules.mouse_may_move(before.score))]
    nibble = odds(places - mice, places)
    blunder = Result.BLUNDER, nibble + costs.BLIND_BLUNDER
    return [(Result.NIBBLE, nibble), blunder] if mice else [(Result.NIBBLE, nibble)]


def _may_be_moving(before: Explanation, now: Moment, piece: Away) -> bool:
    """Where mice cannot be told from roots, enough keeps will do, or a move would give their kinds away."""
    last, score = before.last, before.score
    if may_be_either(piece.load):
        may_move = score.roots + score.mice >= now.rules.mice - 1
    else:
        may_move = is_mouse(piece.load) and now.rules.mouse_may_move(score)
    if last is None or last.result not in (Result.NIBBLE, Result.NONE):
        return False
    return may_move and piece.t - last.t < now.timings.long_look


def cost_of_moving(before: Explanation, now: Moment, piece: Away, hole: int) -> int:
    """A piece that was taken off one tuft is hung on another."""
    if before.past is None:
        return costs.SWAPPED
    gone = before.layout.own(hole, with_tuft=False)
    if gone and gone.role is Role.UNDONE:
        return 0
    if _may_be_moving(before, now, piece) and gone and gone.t == before.past.turn.t:
        return 0
    if not piece.load & ANY_MOUSE:
        return costs.WRONG_HOLE
    return costs.again(costs.EARLY_MOVE, sum(turn.mishap is Mishap.EARLY_MOVE for turn in before.turns()))


def ending_his_turn(before: Explanation, now: Moment, done: bool = False) -> Ways:
    """If nothing has visibly gone, he took it unseen, or took nothing, or it was never his turn."""
    roll = before.roll
    if roll is None or roll.face is not Face.MOUSE:
        yield 0, before
        return
    ended = before._replace(roll=None)
    if roll.played:
        yield 0, ended
        return
    turn = Turn(now.t - 1, Face.MOUSE, Result.NIBBLE)
    yield from _unseen_nibbles(ended, now, turn)
    cost = costs.IDLE_UNSEEN if now.kit is Kit.TUFT else costs.NO_NIBBLE if done else costs.UNPLAYED
    yield cost, ended.playing(turn._replace(result=Result.NONE), ended.layout) if done else ended


def _unseen_nibbles(before: Explanation, now: Moment, turn: Turn) -> Ways:
    holes, blind = before.layout.holes, before.blind_roots(now)
    cost = costs.UNSEEN * (len(now.blind_below) <= MOST_DEAD)
    if now.rules.mouse_may_move(before.score):
        for den in (hole for hole in sorted(now.blind_below) if is_mouse(holes[hole - 1])):
            cost += costs.MOVED_UNSEEN
            yield cost, _fled(before, turn, None, den, before.roots())
    if len(blind) > before.guessed or now.kit is Kit.TUFT:
        yield cost, before.playing(turn, before.layout)._replace(guessed=before.guessed + 1)


def _fled(before: Explanation, turn: Turn, roll: KnownRoll | None, den: int, to: list[int]) -> Explanation:
    """The last mouse has left its den, and hangs in place of one of these roots."""
    mouse = before.layout.at(den) or NOTHING
    layout = before.layout.with_load(den, ANY_ROOT).leaving(turn.t, den, Role.TAKEN, with_tuft=False)
    for hole in to:
        layout = layout.with_load(hole, mouse if len(to) == 1 else mouse | (layout.at(hole) or NOTHING))
    return before.playing(turn._replace(hole=den), layout, roll)

"""The win that an earlier release saved in a recording, as evidence.

That release asked other questions, so its score may rest on answers that cannot be placed any more.
"""

from mausgetrixt_hw.garden.explaining.explanation import Explanation, Moment, Order, Turn, Ways, scored
from mausgetrixt_hw.garden.explaining.turns import ending_his_turn
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.rules import Score
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.tabletop import costs


def after_saved_win(before: Explanation, now: Moment, saved: Score) -> Ways:
    is_over = before.stopped or before.outcome(now.rules)
    needs_answers = now.kit in (Kit.TUFT, Kit.PIECE) or before.order is Order.NOTHING
    for cost, after in [(0, before)] if is_over else ending_his_turn(before, now, done=True):
        if after.score == saved:
            yield cost, after
        elif needs_answers:
            yield cost + costs.ANSWERED_OTHERWISE, _recounted(after, now, saved)
        else:
            yield cost + costs.SAVED_WRONGLY, after


def _recounted(before: Explanation, now: Moment, saved: Score) -> Explanation:
    """The latest turns give way, as nothing says which were misread."""
    after = before
    for turn in before.turns():
        without = scored(after.score, turn.result, -1)
        if any(own > fewer >= wanted for own, fewer, wanted in zip(after.score, without, saved, strict=True)):
            result, *_ = *_lacking(after.score, saved), Result.MISS
            after = after.with_turn(turn.t, turn._replace(result=result))
    for later, result in enumerate(_lacking(after.score, saved)):
        after = after.playing(Turn(now.t + later, None, result), after.layout)
    return after._replace(stopped=True)


def _lacking(score: Score, saved: Score) -> list[Result]:
    heaps = zip((Result.ROOT, Result.MOUSE, Result.NIBBLE), score, saved, strict=True)
    return [result for result, own, wanted in heaps for _ in range(wanted - own)]

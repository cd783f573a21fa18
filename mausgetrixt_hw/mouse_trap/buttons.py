"""What each button means in Mouse Trap. docs/mouse-trap.md has this as a table."""

from collections.abc import Sequence
from random import Random

from mausgetrixt_hw.base.board import DIE_BUTTONS, Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Answer, Done, Event, Roll
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.dialogue import Dialogue
from mausgetrixt_hw.mouse_trap.events import CountUp, ElectronicRoll, Move
from mausgetrixt_hw.mouse_trap.position import Phase
from mausgetrixt_hw.mouse_trap.questions import Dial

Meaning = Event | Sequence[Cue]
_ROLLING = (Phase.ROLL, Phase.LURE_ROLL)


def interpret(table: Dialogue, press: Press, die: Random) -> Meaning:
    if press.held:
        return _hold(table, press.button)
    if press.button in DIE_BUTTONS:
        return Roll(DIE_BUTTONS.index(press.button) + 1) if table.now.phase in _ROLLING else _again(table)
    match press.button:
        case Button.ROLL:
            return _roll(table, die)
        case Button.DONE:
            return _done(table)
        case Button.YES:
            return _answer(table, True) if table.question else ()
        case Button.NO:
            return _no(table)
    return ()


def _hold(table: Dialogue, button: Button) -> Meaning:
    """While luring, `done` is taken. A hold begins with a tap, so it must not roll a second time."""
    asking = button is Button.ROLL and table.now.phase is Phase.LURE and not table.die.rests_until
    return _where_is_everyone(table) if asking else ()


def _roll(table: Dialogue, die: Random) -> Meaning:
    if isinstance(table.question, Dial):
        return CountUp()
    if table.now.phase not in _ROLLING:
        return _again(table)
    return [calls.DIE_WAITS()] if table.die.rests_until else ElectronicRoll(table.die.roll(die))


def _done(table: Dialogue) -> Meaning:
    return Done() if table.correcting or table.now.phase is Phase.LURE else _where_is_everyone(table)


def _no(table: Dialogue) -> Meaning:
    if table.question:
        return _answer(table, False)
    if table.now.phase is Phase.LURE:
        return Done()
    return Answer(False) if table.now.phase in (Phase.ROLL, Phase.CRANK) else _again(table)


def _answer(table: Dialogue, yes: bool) -> Event:
    """The answer that settles a choice is recorded as that choice."""
    then = table.question.answer(yes) if table.question else None
    return then if isinstance(then, Move) else Answer(yes)


def _again(table: Dialogue) -> list[Cue]:
    return [calls.CLICK(), *table.prompt()]


def _where_is_everyone(table: Dialogue) -> list[Cue]:
    return [calls.CLICK(), *table.where_is_everyone(), *table.prompt()]

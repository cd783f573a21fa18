"""The referee of Mouse Trap. It keeps the pawns, the cheese and the trap, and says what to do next."""

from collections.abc import Sequence
from random import Random

from mausgetrixt_hw.base.board import DIE_BUTTONS, Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.deadlines import run_until
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Answer, Done, Event, Json, Resume, Roll, Undo
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.board import PARTS
from mausgetrixt_hw.mouse_trap.dialogue import Dialogue, Options
from mausgetrixt_hw.mouse_trap.events import Cage, CageSwitch, CountUp, ElectronicRoll, Move
from mausgetrixt_hw.mouse_trap.position import Phase
from mausgetrixt_hw.mouse_trap.questions import Dial
from mausgetrixt_hw.sensing.kits import Readings

Meaning = Event | Sequence[Cue]
_ROLLING = (Phase.ROLL, Phase.LURE_ROLL)


class TrapReferee:
    """Adds the buttons, the cage switch and time to the `Dialogue`. Its methods are those of `Referee`."""

    def __init__(self, options: Options) -> None:
        self.table = Dialogue(options)
        self.cage = self.table.cage
        self._options = options
        self._greets_at: int | None = 0
        self._asks_at: int | None = None  # about a cage switch that has stayed silent
        self._reminds_at: int | None = None

    def feed(self, t: int, event: Event) -> list[Cue]:
        due = self.advance(max(t - 1, 0))
        if isinstance(event, CageSwitch):
            cues = self._cage_switched(t, event.down)
        else:
            cues = self._take(t, event)
            self._wait(t)
        return due + [cue.at(t) for cue in cues]

    def next_deadline(self) -> int | None:
        times = (self._greets_at, self._asks_at, self._reminds_at, self.cage.settles_at)
        return min((t for t in (*times, self.table.die.rests_until) if t is not None), default=None)

    def advance(self, t: int) -> list[Cue]:
        return run_until(t, self.next_deadline, lambda due: [cue.at(due) for cue in self._expire(due)])

    def sense(self, readings: Readings | None, cage_down: bool) -> Sequence[Event]:
        if not self._options.cage_switch or cage_down == self.cage.down:
            return ()
        if self.cage.poised and self._phase is Phase.CRANK:
            return CageSwitch(True), Cage(True)
        return (CageSwitch(cage_down),)

    def interpret(self, press: Press, die: Random) -> Meaning:
        if press.held:
            return self._held(press.button)
        if press.button in DIE_BUTTONS:
            return Roll(DIE_BUTTONS.index(press.button) + 1) if self._phase in _ROLLING else self._again()
        match press.button:
            case Button.ROLL:
                return self._die_button(die)
            case Button.DONE:
                return Done() if self.table.correcting or self._phase is Phase.LURE else self._recap()
            case Button.YES | Button.NO:
                return self._yes_or_no(press.button is Button.YES)
        return ()

    @property
    def begun(self) -> bool:
        return bool(self.table.game.moves)

    @property
    def finished(self) -> bool:
        return self._phase is Phase.OVER

    @property
    def asking(self) -> bool:
        return self.table.question is not None

    @property
    def overtaken(self) -> bool:
        return False

    def handover(self) -> Json:
        return {}

    def score(self) -> Json:
        return {"turns": self.table.now.turns, **self.verdict()}

    def view(self) -> Json:
        table, now = self.table, self.table.now
        return self.score() | {
            "game": "mouse-trap",
            "spaces": [
                {"kind": str(space.kind), "number": space.number, "text": str(space)}
                for space in now.board.spaces
            ],
            "loop": now.board.safe,
            "part_names": list(PARTS),
            "player": now.player,
            "phase": now.phase,
            "lured": now.lured,
            "owed": now.owed,
            "roll": next((move.face for move in reversed(table.game.moves) if isinstance(move, Roll)), None),
            "die_ready": table.die.rests_until is None,
            "question": table.question.view() if table.question else None,
            "choices": [move.line() for move in table.game.legal_moves()],
            "cage_down": self.cage.down if self._options.cage_switch else None,
        }

    def secrets(self) -> Json:
        return {}

    def verdict(self) -> Json:
        now = self.table.now
        pawns = [{"space": now.places.get(player), "cheese": has} for player, has in now.cheese.items()]
        winner = now.player if self.finished else None
        return {"winner": winner, "parts": now.parts, "pile": now.pile, "players": pawns}

    @property
    def _phase(self) -> Phase:
        return self.table.now.phase

    # What a press means

    def _held(self, button: Button) -> Meaning:
        """While luring, `done` is taken. A hold begins with a tap, so it must not roll a second time."""
        asking = button is Button.ROLL and self._phase is Phase.LURE and not self.table.die.rests_until
        return self._recap() if asking else ()

    def _die_button(self, die: Random) -> Meaning:
        if isinstance(self.table.question, Dial):
            return CountUp()
        if self._phase not in _ROLLING:
            return self._again()
        return [calls.DIE_WAITS()] if self.table.die.rests_until else ElectronicRoll(self.table.die.roll(die))

    def _yes_or_no(self, yes: bool) -> Meaning:
        """The answer that settles a choice is recorded as that choice."""
        if question := self.table.question:
            then = question.answer(yes)
            return then if isinstance(then, Move) else Answer(yes)
        if yes:
            return ()
        if self._phase is Phase.LURE:
            return Done()
        return Answer(False) if self._phase in (Phase.ROLL, Phase.CRANK) else self._again()

    def _again(self) -> list[Cue]:
        return [calls.CLICK(), *self.table.prompt()]

    def _recap(self) -> list[Cue]:
        return [calls.CLICK(), *self.table.where_is_everyone(), *self.table.prompt()]

    # What an event does

    def _take(self, t: int, event: Event) -> list[Cue]:
        match event:
            case Roll() | ElectronicRoll():
                return self.table.roll(t, event)
            case Done():
                return self.table.leave_correction() if self.table.correcting else self.table.play(event)
            case Answer(yes):
                return self.table.answer(yes)
            case CountUp():
                return self.table.count_up()
            case Undo():
                return self.table.undo()
            case Resume(unsure):
                return self._resume(t, unsure)
        return self.table.play(event) if isinstance(event, Move) else []

    def _resume(self, t: int, unsure: bool) -> list[Cue]:
        self.cage.switched(t, self.cage.down)  # if it fell while nobody listened, that was no catch
        self.table.open_question(trust_the_switch=False)
        recap = self.table.where_is_everyone() if self.begun and not self.finished else []
        if unsure and recap and self._phase is Phase.ROLL and not self.table.question:
            return recap + self.table.answer(yes=False)  # which asks whether a mouse is elsewhere
        return recap + self.table.prompt()

    def _cage_switched(self, t: int, down: bool) -> list[Cue]:
        stray = down and self.cage.poised and self._phase not in (Phase.CRANK, Phase.OVER)
        self.cage.switched(t, down)
        return [calls.STRAY_FALL()] if stray and self.table.now.trap_complete else []

    # What time does

    def _wait(self, t: int) -> None:
        timings = self._options.timings
        listening = self._phase is Phase.CRANK and not self.table.question
        self._asks_at = t + timings.crank if listening else None
        self._reminds_at = None if self.finished else t + timings.reminder

    def _expire(self, t: int) -> list[Cue]:
        if self.cage.settles_at == t:
            self.cage.settles_at = None
        elif self.table.die.rests_until == t:
            self.table.die.rests_until = None
        elif self._greets_at == t:
            self._greets_at = None
            self._wait(t)
            return self.table.greeting()
        elif self._asks_at == t:
            self._asks_at = None
            self.table.open_question(trust_the_switch=False)
            return self.table.prompt()
        else:
            self._reminds_at = None
            return self.table.leave_correction() if self.table.correcting else self.table.prompt()
        return []

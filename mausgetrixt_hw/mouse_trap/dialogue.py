"""A game of Mouse Trap as the table hears it: moves go in, and cues and questions come out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Roll
from mausgetrixt_hw.mouse_trap import calls, questions
from mausgetrixt_hw.mouse_trap.board import FACES, TrapBoard
from mausgetrixt_hw.mouse_trap.events import Cage, Correction, CorrectSpace, ElectronicRoll, Lure, Move
from mausgetrixt_hw.mouse_trap.position import Phase, Position
from mausgetrixt_hw.mouse_trap.questions import Dial, Question, YesNo
from mausgetrixt_hw.mouse_trap.rules import MouseTrap


@dataclass(frozen=True)
class Timings:
    """How long the referee of Mouse Trap waits for things. All are in milliseconds."""

    die: int = 2000  # the electronic die rests this long, so that a double tap takes nobody's turn
    cage: int = 2000  # the cage must have been up this long for a fall to count: it rattles when it is raised
    crank: int = 25000  # a cage switch that is silent this long gets a question
    reminder: int = 60000  # a pause this long gets a gentle word; building a part takes a while


@dataclass(frozen=True)
class Options:
    """All that a referee of Mouse Trap has to know before the game begins."""

    board: TrapBoard
    players: int
    cage_switch: bool
    teach: bool
    timings: Timings


class ElectronicDie:
    """The box's own die. Undo gains nobody a better roll: the faces that were taken back come up again."""

    def __init__(self) -> None:
        self.rests_until: int | None = None
        self._faces: dict[int, int] = {}  # by the number of moves that came before
        self._owed: list[int] = []

    def roll(self, rng: Random) -> int:
        """Changes nothing: `rolled` does, once the roll is played."""
        return self._owed[-1] if self._owed else rng.choice(FACES)

    def rolled(self, face: int, moves_before: int) -> None:
        self._faces[moves_before] = face
        del self._owed[-1:]

    def taken_back(self, moves_before: int) -> None:
        if moves_before in self._faces:
            self._owed.append(self._faces.pop(moves_before))

    def postponed(self, moves_before: int) -> None:
        """A correction was slipped in before this roll."""
        if moves_before in self._faces:
            self._faces[moves_before + 1] = self._faces.pop(moves_before)

    def passed_over(self) -> None:
        """The real die was used instead."""
        del self._owed[-1:]


class CageWatch:
    """Tells a fall from the rattle of a cage that is being raised, and from one that was down all along."""

    def __init__(self, settle_ms: int) -> None:
        self.down = False
        self.settles_at: int | None = None
        self._settle_ms = settle_ms

    @property
    def poised(self) -> bool:
        return not self.down and self.settles_at is None

    def switched(self, t: int, down: bool) -> None:
        self.down, self.settles_at = down, None if down else t + self._settle_ms


class Dialogue:
    """Plays moves by the rules, says what came of them, and asks whenever a player has a choice."""

    def __init__(self, options: Options) -> None:
        self.game = MouseTrap(options.board, options.players)
        self.die = ElectronicDie()
        self.cage = CageWatch(options.timings.cage)
        self.question: Question | None = None
        self._options = options
        self._luring_needs_a_word = options.teach

    @property
    def now(self) -> Position:
        return self.game.position

    @property
    def correcting(self) -> bool:
        return self.question is not None and self.now.phase is Phase.ROLL

    def greeting(self) -> list[Cue]:
        lessons = [calls.TEACH(rule=rule) for rule in ("goal", "buttons") if self._options.teach]
        return [calls.WELCOME(), *lessons, *self.prompt()]

    def prompt(self) -> list[Cue]:
        """What the table has to do next."""
        if self.question:
            return self.question.cues()
        match self.now.phase:
            case Phase.LURE:
                return [calls.NO_LURE(then="crank" if self.now.on_the_wheel else "nothing")]
            case Phase.LURE_ROLL:
                return [calls.LURE_ROLL(player=self.now.lured or 0)]
            case Phase.CRANK:
                return self._crank_call()
            case Phase.OVER:
                return [calls.GAME_OVER(player=self.now.player)]
        return [calls.TURN(player=self.now.player)]

    def where_is_everyone(self) -> list[Cue]:
        return [*self._standing(self.now.cheese), calls.PARTS_BUILT(parts=self.now.parts)]

    def roll(self, t: int, roll: Roll | ElectronicRoll) -> list[Cue]:
        move, moves_before = Roll(roll.face), len(self.game.moves)
        if self.game.objection(move):
            return self._refuse()
        self.die.rests_until = t + self._options.timings.die
        if isinstance(roll, Roll):
            self.die.passed_over()
            return self.play(move)
        self.die.rolled(roll.face, moves_before)
        return [calls.DIE(), *self._make(move), *self._next()]

    def play(self, move: Move) -> list[Cue]:
        if self.game.objection(move):
            return self._refuse()
        return [calls.CLICK(), *self._make(move), *self._next()]

    def answer(self, yes: bool) -> list[Cue]:
        if self.question is None:
            return self.prompt() if yes else self._object()
        asked, then = self.question, self.question.answer(yes)
        if then is None:
            return self.leave_correction()
        if isinstance(then, Move):
            return self.play(then)
        if isinstance(asked, Dial) and not yes:
            return self._turn(asked, -1)
        self.question = then
        return [calls.CLICK(), *then.cues()]

    def count_up(self) -> list[Cue]:
        return self._turn(self.question, 1) if isinstance(self.question, Dial) else self._refuse()

    def leave_correction(self) -> list[Cue]:
        self.question = None
        return [calls.CLICK(), *self.prompt()]

    def undo(self) -> list[Cue]:
        """Takes back the turn that is being played, or else the last turn or correction."""
        if self.correcting:
            return self.leave_correction()
        if not self.game.moves:
            return [calls.UNDONE(what="nothing"), *self.prompt()]
        was = self.now
        self._take_back_a_move()
        while self.now.phase is not Phase.ROLL:
            self._take_back_a_move()
        self.die.rests_until = None
        return [calls.UNDONE(what="turn"), *self._how_to_go_back(was), *self._next()]

    def open_question(self, trust_the_switch: bool = True) -> None:
        """Ask whatever the game has to know now, from the beginning."""
        self.question = None
        if lures := [move for move in self.game.legal_moves() if isinstance(move, Lure)]:
            self.question = questions.whom_to_lure(lures)
        elif self.now.phase is Phase.TAKE:
            first = questions.who_gives(self.now)
            self.question = first if isinstance(first, YesNo) else None
        elif self.now.phase is Phase.CRANK and not (trust_the_switch and self._options.cage_switch):
            self.question = questions.CAUGHT

    def _make(self, move: Move) -> list[Cue]:
        if isinstance(move, CorrectSpace) and move.number == self.now.landed:
            return self._land_again(move)
        self.game.apply(move)
        if isinstance(move, Correction):
            players = [] if isinstance(move, CorrectSpace) else [move.player]
            return [calls.CORRECTED(), *self._standing(players)]
        cues = list(self.now.news)
        if move == Cage(True) and self.now.phase is not Phase.OVER:
            cues.append(calls.RAISE_CAGE())
        return cues

    def _next(self) -> list[Cue]:
        self.open_question()
        match self.now.phase:
            case Phase.OVER:
                return [calls.WINNER(player=self.now.player)]
            case Phase.TAKE:
                return [calls.TIE(), *self.prompt()]
            case Phase.CRANK if self.question:
                return [*self._crank_call(), *self.prompt()]
            case Phase.LURE if self.question and self._luring_needs_a_word:
                self._luring_needs_a_word = False
                return [calls.TEACH(rule="crank"), calls.TEACH(rule="lure"), *self.prompt()]
        return self.prompt()

    def _crank_call(self) -> list[Cue]:
        return [calls.RAISE_CAGE(), calls.CRANK()] if self.cage.down else [calls.CRANK()]

    def _refuse(self) -> list[Cue]:
        if self.correcting:
            self.question = None
        return [calls.REFUSED(), *self.prompt()]

    def _object(self) -> list[Cue]:
        """A `no` that nobody asked for."""
        if self.now.phase is Phase.ROLL:
            landed = self.now.landed or self.now.places[self.now.player]
            self.question = questions.what_is_wrong(self.now, landed)
        else:
            self.open_question(trust_the_switch=False)
        return [calls.CLICK(), *self.prompt()]

    def _turn(self, dial: Dial, by: int) -> list[Cue]:
        self.question = turned = dial.turned(by)
        return [calls.CLICK(), calls.NUMBER(number=turned.number)]

    def _how_to_go_back(self, was: Position) -> Iterator[Cue]:
        """After an undo: only what the table has to change."""
        now = self.now
        for player in now.cheese:
            if (was.places.get(player), was.cheese[player]) != (now.places.get(player), now.cheese[player]):
                yield from self._standing([player])
        if was.parts != now.parts:
            yield calls.PARTS_BUILT(parts=now.parts)

    def _standing(self, players: Iterable[int]) -> Iterator[Cue]:
        for player in players:
            if (place := self.now.places.get(player)) is None:
                yield calls.PLACE(player=player, at="out")
            else:
                kind = self.now.board.spaces[place].kind
                yield calls.PLACE(player=player, at=calls.LANDMARKS.get(kind, place))
                yield calls.PURSE(cheese=self.now.cheese[player])

    def _land_again(self, correction: CorrectSpace) -> list[Cue]:
        """The space was called wrongly just now: take that back, and play the same roll on the true one."""
        was, roll = self.now, self.game.undo()
        self.game.apply(correction)
        self.die.postponed(len(self.game.moves) - 1)
        cues = [calls.CORRECTED(), *self._how_to_go_back(was)]
        self.game.apply(roll)
        return cues + self.now.news

    def _take_back_a_move(self) -> None:
        self.game.undo()
        self.die.taken_back(len(self.game.moves))

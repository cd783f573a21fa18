"""The referee of Invisible Mice: raw readings go in, cues come out."""

from collections.abc import Sequence
from random import Random

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.deadlines import run_until
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Done, Event, GivenUp, Json, Resume, Undo
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.rules import HouseRules, Score
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.calls import Waiting
from mausgetrixt_hw.invisible_mice.hidden_garden import Turn
from mausgetrixt_hw.invisible_mice.options import Options
from mausgetrixt_hw.invisible_mice.play import Play, Step
from mausgetrixt_hw.invisible_mice.tufts import Holes
from mausgetrixt_hw.sensing.kits import Readings, Sensor, State
from mausgetrixt_hw.tabletop.watching import Frame

NAME = "invisible-mice"
PUBLIC_FIELDS = (
    *("game", "roots_needed", "mice_needed", "rows"),
    *("turns", "pulls", "roots", "mice", "eaten", "covered", "winner", "reason", "revealed", "clues"),
    *("waiting", "face", "pulled", "clue"),
)
FEWEST_TUFTS = 12  # with fewer, the garden is still being planted
LIKELY_LOST = 3  # more gaps are most likely those of the last game


class InvisibleReferee:
    """Waits for a planted garden, and then lets `Play` follow it. Its methods are those of `Referee`."""

    asking = False

    def __init__(self, options: Options) -> None:
        self.options, self._timings = options, options.box.timings
        self._holes = Holes(options.box.kit, options.box.levels, self._timings)
        self._play: Play | None = None
        self._wake_at: int | None = None  # the sensors need a moment, at the start and after a power cut
        self._told_unreadable: set[int] = set()
        self._deadline: int | None = None

    def feed(self, t: int, event: Event) -> list[Cue]:
        cues, holes = self.advance(t), self._holes
        if isinstance(event, Frame):
            if not holes.settler.started:
                self._wake_at, holes.stirred_at = holes.switch_on(t), t
            holes.sense(t, event)
        elif isinstance(event, Resume):
            self._wake_at = holes.switch_on(t)
            if self._play:
                self._play.take_up_again()
        elif isinstance(event, GivenUp):
            holes.give_up(t, event.hole, [Sensor(event.sensor)])
            self._told_unreadable.discard(event.hole)
        elif isinstance(event, Done | Undo) and self._wake_at is None:
            cues += [cue.at(t) for cue in self._obey(t, event)]
        return cues + self._step(t)

    def next_deadline(self) -> int | None:
        return self._deadline

    def advance(self, t: int) -> list[Cue]:
        return run_until(t, self.next_deadline, self._step)

    def sense(self, readings: Readings | None, cage_down: bool) -> Sequence[Event]:
        return self._holes.news_in(readings)

    def interpret(self, press: Press, die: Random) -> Event | Sequence[Cue]:
        """No button is needed. The die and the flag cut a wait short, and the others say what is next."""
        waiting = self._play.waiting if self._play else Waiting.SETUP
        if press.button in (Button.ROLL, Button.DONE) and waiting in (Waiting.SETUP, Waiting.ROLL):
            return Done()
        if self._play and waiting is Waiting.PULL and press.button is not Button.YES:
            return [calls.ROLL(face=str(self._play.pace.face))]
        if waiting is Waiting.PUT_BACK and press.button is not Button.YES:
            return [garden_calls.REMINDER(waiting=waiting)]
        return []

    @property
    def begun(self) -> bool:
        return self._play is not None and any(turn.hole for turn in self._play.hidden.turns)

    @property
    def finished(self) -> bool:
        return self._play is not None and self._play.finished

    @property
    def overtaken(self) -> bool:
        return self._play is not None and self._play.overtaken

    def handover(self) -> Json:
        return {}

    def score(self) -> Json:
        if (play := self._play) is None:
            return {"turns": None, "winner": None, **Score()._asdict()}
        winner = play.outcome and play.outcome.winner.value
        return {"turns": len(play.hidden.turns), "winner": winner, **play.hidden.garden.score._asdict()}

    def view(self) -> Json:
        """Only what has been said aloud, or what the goats have done themselves."""
        view = self.score() | {
            "game": NAME,
            "roots_needed": self.options.strength.roots_to_win,
            "mice_needed": HouseRules().mice,
            "rows": {str(hole): row for hole, row in self.options.rows.items()},
            "step": self.options.step,
        }
        if (play := self._play) is None:
            return view | {"waiting": Waiting.SETUP, "pulls": 0, "covered": []}
        return view | {
            "waiting": play.waiting,
            "pulls": sum(turn.hole is not None for turn in play.hidden.turns),
            "covered": sorted(play.hidden.kept),
            "face": play.pace.face or (play.pulled and play.pulled.face),
            "pulled": play.pulled and _pulled(play.pulled),
            "clue": play.clue._asdict() if play.clue and not play.hidden.garden.outcome() else None,
            "reason": play.outcome and play.outcome.reason,
            "clues": _clues(play) if play.outcome else None,
            "revealed": self.secrets()["pieces"] if play.outcome else None,
        }

    def secrets(self) -> Json:
        pieces = self._play.hidden.pieces if self._play else {}
        return {"pieces": {str(hole): piece and str(piece) for hole, piece in sorted(pieces.items())}}

    def verdict(self) -> Json:
        turns = zip(self._play.hidden.turns, self._play.hidden.results, strict=True) if self._play else ()
        return self.score() | {"turns": [{"roll": turn.face, "outcome": result} for turn, result in turns]}

    def _obey(self, t: int, event: Done | Undo) -> list[Cue]:
        if isinstance(event, Undo):
            return self._play.undo(t) if self._play else [garden_calls.UNDONE(what="nothing")]
        if self._play is None:
            return self._begin(t) if len(self._holes.planted) >= FEWEST_TUFTS else [calls.PLANT()]
        self._play.pace.hurry(t)
        return []

    def _step(self, t: int) -> list[Cue]:
        """Do all that is due at `t`."""
        was_overtaken = self.overtaken
        self._holes.advance(t)
        cues = self._notice(t)
        while (step := self._next_step()) and step.due <= t:
            cues += step.do(t) + self._notice(t)
        if self.overtaken and not was_overtaken:
            cues.append(garden_calls.CLICK())  # the host looks at a game only when it has said something
        deadlines = [self._holes.settler.next_deadline(), step and step.due]
        self._deadline = min((due for due in deadlines if due is not None), default=None)
        return [cue.at(t) for cue in cues]

    def _notice(self, t: int) -> list[Cue]:
        if self._play is None or self._play.finished or self._wake_at is not None:
            return []
        unreadable = self._holes.blind_above - self._play.hidden.kept.keys()
        lost, self._told_unreadable = unreadable - self._told_unreadable, set(unreadable)
        return self._play.speech.dead_holes(lost) + self._play.notice(t)

    def _next_step(self) -> Step | None:
        holes = self._holes
        if self._wake_at is not None:
            return Step(self._wake_at, self._wake)
        if self._play:
            return self._play.next_step()
        if len(holes.planted) < FEWEST_TUFTS:
            return None
        # Tufts get lost, so a garden with gaps is played too, once nobody plants any more.
        patience = self._timings.long_look if len(holes.out) <= LIKELY_LOST else 2 * self._timings.reminder
        return Step(holes.stirred_at + patience * bool(holes.out), self._begin)

    def _wake(self, t: int) -> list[Cue]:
        self._wake_at = None
        if self._play:
            return [] if self._play.finished else self._play.wake(t)
        has_gaps = any(self._holes.is_out_now(hole) for hole in self._holes.out)
        return [calls.WELCOME(), calls.PLANT()] if has_gaps else [calls.WELCOME()]

    def _begin(self, t: int) -> list[Cue]:
        self._play = Play(self.options, self._holes, t)
        has_real_pieces = State.LOADED in self._holes.states.values()
        start = self._play.speech.start()
        return [calls.REAL_PIECES(), *start] if has_real_pieces else start


def _clues(play: Play) -> list[Json]:
    """Without that of the last nibble, which ended the game and was never given."""
    clues = play.hidden.clues[:-1] if play.hidden.turns[-1].hole is None else play.hidden.clues
    return [clue._asdict() | {"trick": not is_true} for clue, is_true in clues]


def _pulled(turn: Turn) -> Json:
    piece = turn.piece
    return {"hole": turn.hole, "piece": piece and str(piece), "colour": piece and piece.colour}

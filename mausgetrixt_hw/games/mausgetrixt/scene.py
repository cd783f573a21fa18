"""Mausgetrixt at the page's table: who may do what, and what each side gets to see."""

from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.calls import OFFER
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mausgetrixt.calls import ANSWER, NEXT_MOUSE, RIDDLE
from mausgetrixt_hw.games.mausgetrixt.computer import Computer, true_answer
from mausgetrixt_hw.games.mausgetrixt.form import GARDEN_FORM
from mausgetrixt_hw.games.mausgetrixt.hands import GardenHands, Held, Phase
from mausgetrixt_hw.games.mausgetrixt.hiding import Hiding
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import Rule
from mausgetrixt_hw.garden.options import Roller
from mausgetrixt_hw.garden.pieces import Piece
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.garden.rules import Garden, Nibble, Pull
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.hands import pieces_from_json, pieces_to_json
from mausgetrixt_hw.tabletop.pacing import Waiting
from mausgetrixt_hw.web.captions import FIRST, LAST, UNSAID, WHOLE
from mausgetrixt_hw.web.sim.scene import Scene, Stage, is_one_of

THINK_MS = 900
_OF_THE_NEXT_TURN = (calls.NEXT_GOAT, calls.THROW, calls.ROLL, calls.MOUSE_TURN, calls.LOOK_AWAY)

# The page's table has no buttons and tidies itself, so not all of the box's words fit it.
_WITH_THEIR_BUTTONS = {  # the scene says these itself
    Roller.PLAYERS: (calls.NEXT_GOAT(), calls.GO_ON(), calls.QUESTION()),
    Roller.BOX: (calls.QUESTION(),),
}
_FOR_REAL_HANDS = (
    *(calls.BUTTONS(), calls.SOIL_TILE(), calls.TEACH(rule=Rule.KEEP), calls.SHOW_GARDEN()),
    *(calls.RESTORE(), calls.NOT_RESTORED(), calls.RESTORED(), calls.TUNE_AGAIN(), calls.CHEER_IF_WON()),
)
_ENDING_FOR_THE_MOUSE = (calls.LOOK_AWAY(), calls.TEACH(rule=Rule.TUNE))
_TO_THE_MOUSE = (calls.TEACH(rule=Rule.MOUSE), calls.TEACH(rule=Rule.LAST_MOUSE), NEXT_MOUSE())
_REMINDS_OF: dict[object, Phase] = {
    Waiting.SETUP: Phase.SETUP,
    Waiting.ROLL: Phase.ROLL,
    Waiting.PULL: Phase.PULL,
    Waiting.PUT_BACK: Phase.LOOK,
}


class GardenScene(Scene):
    """Turns clicks into moves of the simulated hands, and moves for the sides that the computer plays.

    The table knows the truth. So it names the next goat, and it lets no wrong answer through to the referee.
    """

    clicks = ("roll", "pull", "keep", "back", "yes", "no", "undo")
    secret_clicks = ("hang", "other", "shuffle", "wiggle", "nibble", "move", "done")
    toggles = ("hang",)

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        assert isinstance(self.table.referee, GardenReferee)
        self.phase = Phase.SETUP
        self.hands: GardenHands | None = None  # once the pieces are hidden
        self._options = self.table.referee.options
        self._hiding = Hiding(self.table, self._options, stage.rng)
        self._computer = Computer(stage.seats.fields, self._options.rules, stage.rng)
        self._layout: dict[int, Piece] = {}
        self._wiggled: list[int] = []  # in the mouse's turn that is on
        self._shaken: list[int] = []  # in his last, until the goats pull again
        self._goat = 1  # whose turn it is, until the next one may roll
        self._overruled: str | None = None  # the right answer, after a wrong one
        self._acts_at = 0

    @property
    def has_begun(self) -> bool:
        if self._computer.mouse and self.hands:
            return self._has_a_goat_played(self.hands)
        return bool(self._hiding.layout)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def waits_for_a_person(self) -> bool:
        return self.phase in (Phase.LOOK, Phase.MOUSE, Phase.QUESTION)

    def begin(self) -> None:
        if self._computer.mouse:
            self._hiding.shuffle()
            self._start()

    def keep(self) -> Json:
        if self.hands is None:
            return {}
        return {"layout": pieces_to_json(self._layout), "wiggled": self._wiggled, **self.hands.keep()}

    def go_on(self, kept: Json) -> None:
        if kept:
            pieces = pieces_from_json(kept["layout"])
            hands = self._lay({hole: piece for hole, piece in pieces.items() if piece})
            hands.go_on(kept)
            self._wiggled = [hole for hole in HOLES if hole in kept.get("wiggled", ())]
            self._computer.remember(self._layout, hands.garden)
            self._enter(hands.phase)

    def for_goats(self) -> Json:
        """The same whether the mouse player bluffs, nibbles or moves a mouse."""
        hands, shown = self.hands, {"phase": self.phase}
        if hands is None:
            return shown | {"covered": []}
        return shown | {
            "goat": self.table.view["goat"] if hands.box_rolls else self._goat,
            "covered": sorted(set(HOLES) - set(hands.holes)),
            "held": hands.held and self._held(hands, hands.held),
            "kept": _name(hands.just_kept) if self.phase is Phase.QUESTION else None,
            "taken": {"roots": hands.garden.score.roots, "mice": hands.garden.score.mice},
            "overruled": self._overruled,
            "touched": None if hands.box_rolls else hands.touched,  # then the goats look away
            "shaken": self._shaken,
            "may_undo": self._may_undo(hands),
            "result": self._result(hands.garden) if self.is_over else None,
            "revealed": self._pieces() if self.is_over else None,
        }

    def for_mouse(self) -> Json:
        hands = self.hands
        return {
            "pieces": self._pieces(),
            "next_piece": None if hands else _name(self._hiding.next_piece),
            "has_a_choice": not hands and len(self._hiding.choices) > 1,
            "touched": hands and hands.touched,
            "nibbled": hands and hands.nibble and hands.nibble.hole,
            "may_move": bool(hands and self._may_move(hands)),
        }

    def clips_of(self, cue: Cue) -> slice:
        if self.hands and self.hands.is_returning_a_match and cue.kind not in _OF_THE_NEXT_TURN:
            return UNSAID
        computer = self._computer
        unheeded = _TO_THE_MOUSE if computer.mouse else ()
        if is_one_of(cue, *_WITH_THEIR_BUTTONS[self._options.roller], *_FOR_REAL_HANDS, *unheeded):
            return UNSAID
        if cue.kind is calls.REMINDER:  # the referee may wait for a pull that its kit could not see
            return WHOLE if _REMINDS_OF.get(cue.facts["waiting"]) is self.phase else UNSAID
        if is_one_of(cue, OFFER(what=Offer.NEXT_ROUND)) and (computer.mouse or computer.goats):
            return LAST  # nobody is there to swap roles with
        is_cut = cue.kind is calls.SENSORS_LOST or (computer.mouse and is_one_of(cue, *_ENDING_FOR_THE_MOUSE))
        return FIRST if is_cut else WHOLE  # its end is about a button, or for the computer

    def after_a_hurry(self, cues: list[Cue]) -> list[Cue]:
        if any(cue.kind is RIDDLE for cue in cues):  # nobody has had the time to guess
            return [cue for cue in cues if cue.kind not in (RIDDLE, ANSWER)]
        return cues

    def obey(self, do: str, hole: int) -> None:
        if self.hands is None:
            self._obey_in_set_up(do, hole)
        elif do in ("yes", "no") and self.phase is Phase.QUESTION:
            self._answer(self.hands, do)
        elif do == "undo" and self._may_undo(self.hands):
            self._overruled, self._wiggled, self._shaken = None, [], []
            self.hands.undo()
        elif self.phase is Phase.MOUSE and not self._computer.mouse:
            self._obey_mouse(self.hands, do, hole)
        elif not self._computer.goats:
            self._obey_goats(self.hands, do, hole)

    def act(self) -> None:
        hands = self.hands
        if hands is None or self.is_over:
            return
        if self.table.referee.finished:
            self._enter(Phase.OVER)
        elif self.phase is Phase.ROLL and self.table.referee.asking:
            self._enter(Phase.WAIT)
            self._enter(Phase.ROLL)
        elif self.phase is Phase.QUESTION and not self.table.referee.asking:
            self._enter(Phase.ROLL)
        elif self.phase is Phase.ROLL and hands.box_rolls:
            hands.follow_the_boxs_roll()
        elif self.table.t < self._acts_at:
            return
        elif self.phase is Phase.MOUSE and self._computer.mouse:
            self._play_mouse(hands)
        elif self._computer.goats and not self.table.talking():
            self._play_goats(hands)

    # Clicks

    def _obey_in_set_up(self, do: str, hole: int) -> None:
        if do == "hang":
            self._hiding.toggle(hole)
        elif do == "other":
            self._hiding.choose_another()
        elif do == "shuffle":
            with self.stage.hurry():
                self._hiding.shuffle()
        elif do == "done" and not self._hiding.next_piece:
            self._start()

    def _obey_goats(self, hands: GardenHands, do: str, hole: int) -> None:
        if do == "roll" and self.phase is Phase.ROLL and not hands.box_rolls:
            self._roll(hands)
        elif do == "pull" and self.phase is Phase.PULL and hole in hands.holes:
            self._overruled, self._shaken = None, []
            hands.pull(hole)
        elif do in ("keep", "back") and hands.held and hands.may(Pull(hands.held.hole, do == "keep")):
            self._settle(hands, hands.held, keep=do == "keep")

    def _obey_mouse(self, hands: GardenHands, do: str, hole: int) -> None:
        if do == "wiggle" and hole in hands.holes:
            self._wiggled.append(hole)
            hands.wiggle(hole)
        elif do == "nibble" and not hands.nibble and hands.may(Nibble(hole)):
            self._wiggled.append(hole)
            hands.take_root(hole)
        elif do == "move" and hands.nibble and self._may_move(hands):
            self._wiggled.append(hands.den)
            hands.move_mouse(hands.nibble)
        elif do == "done" and hands.nibble:
            self._end_mouse_turn(hands, hands.nibble)

    def _answer(self, hands: GardenHands, answer: str) -> None:
        truth = true_answer(self.table.view["question"], hands.garden)
        self._overruled = truth if answer != truth else self._overruled
        self._enter(Phase.WAIT)
        hands.answer(truth)
        self._enter(Phase.ROLL)

    # The computer

    def _play_goats(self, hands: GardenHands) -> None:
        goats, face = self._computer.goats, hands.garden.face
        if self.phase is Phase.ROLL:
            self._roll(hands)
        elif goats and face and self.phase is Phase.PULL:
            hands.pull(goats.choose(face, hands.holes))
        elif goats and face and hands.held:
            self._settle(hands, hands.held, goats.keeps(face, hands.held.piece))

    def _play_mouse(self, hands: GardenHands) -> None:
        if not hands.nibble:
            self._wiggled = self._computer.play_mouse(hands)
        if hands.nibble:
            self._end_mouse_turn(hands, hands.nibble)

    # Either

    def _start(self) -> None:
        self.table.press("done")
        if self.table.view["waiting"] == "setup":  # he has missed a piece, and says so once
            self.table.press("done")
        if self.table.view["waiting"] != "setup":
            self._lay(self._hiding.layout)
            self._enter(Phase.ROLL)

    def _lay(self, layout: dict[int, Piece]) -> GardenHands:
        self._layout, garden = layout, Garden(layout, self._options.goats, self._options.rules)
        self.hands = GardenHands(self.stage, garden, self._options, self._enter)
        return self.hands

    def _roll(self, hands: GardenHands) -> None:
        self._overruled = None
        hands.roll()

    def _settle(self, hands: GardenHands, held: Held, keep: bool) -> None:
        self._computer.saw(held, keep)
        hands.settle(held, keep)

    def _end_mouse_turn(self, hands: GardenHands, nibble: Nibble) -> None:
        if hands.box_rolls:
            hands.hear_the_tune_out(nibble)
        else:
            hands.done(nibble)
        if not hands.nibble:
            if self._computer.goats:
                self._computer.goats.mouse_turn([] if hands.box_rolls else self._wiggled)
            # In the order of the holes, as the order of the touches would tell which was the nibble.
            self._shaken = [] if hands.box_rolls else sorted(set(self._wiggled))
            self._wiggled = []
            self.stage.show()

    def _enter(self, phase: Phase) -> None:
        if phase is Phase.ROLL and self.hands:
            phase = self._after_a_turn(self.hands)
        elif phase in (Phase.PULL, Phase.MOUSE):
            self._hear_the_referee_out()
        if self.hands and phase not in (Phase.WAIT, Phase.QUESTION):
            self._goat = self.hands.garden.goat
        self.phase, self.step, self._acts_at = phase, self.step + 1, self.table.t + THINK_MS
        self.stage.show()

    def _after_a_turn(self, hands: GardenHands) -> Phase:
        """What comes next is said together with its buttons."""
        self.outlast_a_double_click()
        while (question := self.table.view["question"]) and self._computer.answers(question):
            if not hands.answer(true_answer(question, hands.garden)):
                break
        self._hear_the_referee_out()
        if question := self.table.view["question"]:
            self.stage.page.goats.add(calls.QUESTION(**question))
            return Phase.QUESTION
        if self.table.referee.finished or hands.garden.outcome():
            return Phase.OVER
        if not hands.box_rolls:
            self.stage.page.goats.add(self._next_goat(hands.garden))
        return Phase.ROLL

    def _hear_the_referee_out(self) -> None:
        while self.stage.page.goats.is_behind:
            self.table.wait_ms(SCAN_MS)

    def _next_goat(self, garden: Garden) -> Cue:
        name = self.stage.page.showtime.cast(self.table.view)["goats"][garden.goat - 1]
        return calls.NEXT_GOAT(goat=garden.goat).naming(name=name)

    def _has_a_goat_played(self, hands: GardenHands) -> bool:
        """The box and the computer need nobody for their turns."""
        if hands.box_rolls:
            return hands.held is not None or any(isinstance(move, Pull) for move in hands.garden.moves)
        return bool(hands.garden.moves)

    def _may_undo(self, hands: GardenHands) -> bool:
        return bool(hands.turns if hands.box_rolls else hands.garden.moves) and not self._computer.goats

    def _may_move(self, hands: GardenHands) -> bool:
        return hands.nibble is not None and not hands.nibble.move_mouse and hands.garden.last_mouse

    def _result(self, garden: Garden) -> Json | None:
        """Also where a fault has hidden the deciding move from the referee."""
        outcome = garden.outcome()
        return outcome and {"winner": outcome.winner, **garden.score._asdict()}

    def _held(self, hands: GardenHands, held: Held) -> Json:
        return {"hole": held.hole, "piece": _name(held.piece), "may_keep": hands.may(Pull(held.hole, True))}

    def _pieces(self) -> Json:
        holes = self.hands.holes if self.hands else HOLES
        return {str(hole): _name(self.table.hands.pieces[hole]) for hole in holes}


def _name(piece: Piece | None) -> str | None:
    return piece and str(piece)


SCENE, FORM = GardenScene, GARDEN_FORM

"""Mouse Trap at the page's table. Clicks press the box's buttons, and the crank works its cage switch."""

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mouse_trap.choices import CHOICES
from mausgetrixt_hw.games.mouse_trap.onlooker import ONLOOKER
from mausgetrixt_hw.games.mouse_trap.players import TRAP_WORKS, next_press
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.calls import About
from mausgetrixt_hw.mouse_trap.position import Phase
from mausgetrixt_hw.web.captions import FIRST, UNSAID, WHOLE
from mausgetrixt_hw.web.sim.scene import Scene, Stage, is_one_of
from mausgetrixt_hw.web.sim.seats import HUMAN, Form, Role

CRANK_MS = 1500
CAGE_MS = 800
# The simulated hands see for themselves whether the cage has come down, and set the trap again.
_FOR_REAL_HANDS = (calls.QUESTION(about=About.CAUGHT), calls.RAISE_CAGE(), calls.TEACH(rule="buttons"))
_OF_THE_FLAG = (calls.NO_LURE(),)  # the page says it in its own words, and has a button for it
_TO_THE_PLAYER = (calls.QUESTION(), calls.TIE(), calls.LURE_ROLL(), calls.CRANK())


class TrapScene(Scene):
    """Turns clicks into presses, and moves for the computer's mice."""

    clicks = ("roll", "yes", "no", "undo", "crank", "enough")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._against_computer = stage.seats.fields["rivals"] != HUMAN
        self._doing: str | None = None

    @property
    def waits_for_a_person(self) -> bool:
        return self.table.referee.asking or self._at_the_crank

    def for_goats(self) -> Json:
        return {"doing": self._doing}

    def clips_of(self, cue: Cue) -> slice:
        unheeded = _TO_THE_PLAYER if self._computers_turn else ()
        if is_one_of(cue, *_FOR_REAL_HANDS, *_OF_THE_FLAG, *unheeded):
            return UNSAID
        ends_for_real_hands = cue.kind in (calls.COUNTING, calls.STRAY_FALL)
        return FIRST if ends_for_real_hands else WHOLE

    def obey(self, do: str, hole: int) -> None:
        if ONLOOKER.is_counting(self.table.view, do):
            self.table.tap(do)
        elif not self._computers_turn:
            self._do(Button.DONE if do == "enough" else do)

    def act(self) -> None:
        if self._computers_turn and not self.table.talking():
            if self._at_the_crank:
                self._do("crank")
            elif press := next_press(self.table.view, self.stage.rng, real_die=False):
                self._do(press.button)

    @property
    def _computers_turn(self) -> bool:
        return self._against_computer and not self.is_over and self.table.view["player"] != 1

    @property
    def _at_the_crank(self) -> bool:
        return bool(self.table.view["phase"] == Phase.CRANK)

    def _do(self, do: str) -> None:
        if self.table.referee.finished and do != "undo":
            return
        self._become("waiting")
        if do == "undo":
            self._undo()
        elif self._at_the_crank:  # no answer can bring the cage down
            self._crank()
        elif do in (Button.ROLL, Button.DONE, Button.YES, Button.NO):
            while do == Button.ROLL and not self.table.view["die_ready"]:
                self.table.wait(0.1)
            self.table.tap(do)
        self.outlast_a_double_click()
        self._become(None)

    def _undo(self) -> None:
        """Back to a person's turn, or the computer would only play its own again."""
        for _ in self.table.view["players"]:
            self.table.companion.undo()
            self.table.wait(0.1)
            if not self._computers_turn:
                return

    def _crank(self) -> None:
        self._become("cranking")
        self.table.wait_ms(CRANK_MS)
        if self.stage.rng.random() < TRAP_WORKS:
            self._become("falling")
            self.table.set_button(Button.CAGE, True)
            self.table.wait_ms(CAGE_MS)
            self.table.set_button(Button.CAGE, False)
            if self._at_the_crank and self.table.view["question"]:
                self.table.tap(Button.YES)
            return
        if not self.table.view["question"]:
            self.table.tap(Button.NO)  # which has the referee ask
        self.table.tap(Button.NO)

    def _become(self, doing: str | None) -> None:
        self._doing, self.step = doing, self.step + 1
        self.stage.show()


SCENE = TrapScene
FORM = Form(CHOICES, roles=[Role("rivals", "rivals", ["computer"])])  # of the first player

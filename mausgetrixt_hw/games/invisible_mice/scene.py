"""Invisible Mice at the page's table. A click pulls a bare tuft, and the box does the rest by itself."""

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.invisible_mice.choices import CHOICES
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.calls import Rule, Waiting
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.web.captions import FIRST, UNSAID, WHOLE
from mausgetrixt_hw.web.sim.scene import Scene, Stage, is_one_of
from mausgetrixt_hw.web.sim.seats import Form

CALL_WITHIN_MS = 5000  # or else the hole's sensor is dead
_FOR_REAL_HANDS = (garden_calls.SOIL_TILE(), calls.TEACH(rule=Rule.KEEP))


class InvisibleScene(Scene):
    """Invisible Mice at the page's table, where a click pulls a tuft.

    It knows no more than the goats do, so there is nothing for it to keep over a restart.
    """

    clicks = ("pull", "back", "undo")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._shown: tuple[str, int, bool] | None = None
        self._lifted: int | None = None  # and not called yet

    @property
    def waits_for_a_person(self) -> bool:
        return self._phase == "look"

    def begin(self) -> None:
        self.table.hands.clear(tufts_in=True)
        self.table.wait(1)

    def for_goats(self) -> Json:
        return {"phase": self._phase, "lifted": self._lifted, "explaining": self._is_explaining}

    def clips_of(self, cue: Cue) -> slice:
        if is_one_of(cue, *_FOR_REAL_HANDS):
            return UNSAID
        return FIRST if cue.kind is calls.UNDONE else WHOLE

    def obey(self, do: str, hole: int) -> None:
        if do == "pull" and self._phase == "pull" and hole in self.table.hands.planted:
            self._pull(hole)
        elif do == "back" and self._phase == "look":
            self._plant_what_is_not_kept()
        elif do == "undo" and self.table.referee.begun:
            self.table.companion.undo()
            self.act()
            self._plant_what_is_not_kept()
            self.outlast_a_double_click()
            self.step += 1

    def act(self) -> None:
        now = self._phase, self.table.view["turns"], self._is_explaining
        if now != self._shown:
            self.step += self._shown is None or now[:2] != self._shown[:2]
            self._shown = now
            self.stage.show()

    @property
    def _is_explaining(self) -> bool:
        """The voice is still telling the rules, before the first pull."""
        return not self.table.referee.begun and self.table.talking()

    @property
    def _phase(self) -> str:
        view = self.table.view
        if self._lifted or view["waiting"] not in (None, Waiting.PULL, Waiting.PUT_BACK):
            return "wait"
        if view["waiting"] == Waiting.PUT_BACK:
            return "wait" if view["pulled"]["hole"] in self.table.hands.planted else "look"
        return "pull" if view["waiting"] else "over"

    def _pull(self, hole: int) -> None:
        table, self._lifted = self.table, hole
        self.act()
        table.hands.lift(hole)
        gives_up_at = table.t + CALL_WITHIN_MS
        while table.view["waiting"] == Waiting.PULL and table.t < gives_up_at:
            table.wait(0.05)
        if table.view["waiting"] == Waiting.PULL:
            self._plant_what_is_not_kept()
        self._lifted = None

    def _plant_what_is_not_kept(self) -> None:
        for hole in set(HOLES) - {*self.table.hands.planted, *self.table.view["covered"]}:
            self.table.hands.put_back(hole)


SCENE, FORM = InvisibleScene, Form(CHOICES)

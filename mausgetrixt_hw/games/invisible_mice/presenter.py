"""The show around Invisible Mice. It is the same garden with the same mouse, so it borrows Mausgetrixt's."""

from collections.abc import Sequence
from dataclasses import replace

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.show import Memory, Presenter
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mausgetrixt import calls as show_calls
from mausgetrixt_hw.games.mausgetrixt.presenter import GardenPresenter
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.levels import FIRST_STEP, step_after
from mausgetrixt_hw.invisible_mice.referee import NAME
from mausgetrixt_hw.settings import Settings

_IN_MAUSGETRIXT = {
    calls.START: garden_calls.START,
    calls.TURN: garden_calls.NEXT_GOAT,
    calls.ROLL: garden_calls.ROLL,
    calls.ROOT: garden_calls.ROOT,
    calls.MOUSE: garden_calls.MOUSE,
    calls.WRONG_ROOT: garden_calls.MISS,
    calls.WRONG_MOUSE: garden_calls.MISS,
    calls.BARE: garden_calls.MISS,
    calls.CLUE: garden_calls.NIBBLE,
    calls.TEACH: garden_calls.TEACH,
    calls.KEPT: garden_calls.CORRECTION,
    calls.GIVEN_BACK: garden_calls.CORRECTION,
    calls.UNDONE: garden_calls.UNDONE,
    calls.MOUSE_WINS: garden_calls.MOUSE_WINS,
}


class InvisiblePresenter(Presenter):
    """Borrows Mausgetrixt's comments, and notes each game's result for the level that adapts."""

    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self._borrowed = GardenPresenter(Memory())  # so that Mausgetrixt's tally and roles stay as they are
        self._held: list[Cue] = []
        self._notes_before = dict(memory.notes)

    def present(self, cues: Sequence[Cue], view: Json, settings: Settings) -> list[Cue]:
        if view["turns"] is None:
            return list(cues)
        self._note_result(view)
        shown = self._with_comments(_with_whose_turn(cues, view, settings.names), view, settings)
        return shown if view["winner"] else self._between_turns(shown)

    def _note_result(self, view: Json) -> None:
        """A win that is taken back leaves the level as it was."""
        self._memory.notes = dict(self._notes_before)
        if not view["winner"]:
            return
        step = self._memory.notes.get(NAME, {}).get("step", FIRST_STEP)
        if view["step"] is not None:
            step = step_after(view["step"], view["winner"] == Side.GOATS)
        self._memory.notes[NAME] = {"step": step}

    def _with_comments(self, cues: list[Cue], view: Json, settings: Settings) -> list[Cue]:
        stand_ins = [replace(cue, kind=_IN_MAUSGETRIXT.get(cue.kind, cue.kind)) for cue in cues]
        originals = {_IN_MAUSGETRIXT[cue.kind]: cue for cue in cues if cue.kind in _IN_MAUSGETRIXT}
        all_are_goats = view | {"goats": len(settings.names) or 1}
        shown = self._borrowed.present(stand_ins, all_are_goats, settings)
        return [originals.get(cue.kind) or _for_any_child(cue) for cue in shown]

    def _between_turns(self, shown: list[Cue]) -> list[Cue]:
        """The next roll would cut a comment short, so the comment waits for it and goes first."""
        if any(cue.kind is calls.DIE for cue in shown):
            held, self._held = self._held, []
            return [*held, *shown]
        if all(cue.kind is not calls.ROLL for cue in shown):
            self._held = [cue for cue in shown if cue.kind.yields]
            return [cue for cue in shown if not cue.kind.yields]
        return shown


def _with_whose_turn(cues: Sequence[Cue], view: Json, names: Sequence[str]) -> list[Cue]:
    """The children take turns at pulling, so a mouse on the die costs nobody theirs."""
    if not names or not any(cue.kind is calls.DIE for cue in cues) or cues[-1].kind is not calls.ROLL:
        return list(cues)
    child = view["pulls"] % len(names)
    is_worth_saying = len(names) > 1 or view["pulls"] == 0
    turn = calls.TURN(goat=child + 1).naming(name=names[child])
    return [*cues[:-1], turn, cues[-1]] if is_worth_saying else list(cues)


def _for_any_child(cue: Cue) -> Cue:
    """Mausgetrixt has no fourth goat. The child's name is said in the goat's place, so any number will do."""
    return replace(cue, facts={"goat": 1}) if cue.kind is show_calls.CATCHER else cue

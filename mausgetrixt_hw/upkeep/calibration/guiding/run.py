"""A guided run with its files: the one `Mode` that the terminal, the box and the page need."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mausgetrixt_hw.base.board import Button, Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.disk import Disk
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import Text, cause_of
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.upkeep.calibration import calls
from mausgetrixt_hw.upkeep.calibration.guiding.guide import Guide, Stage
from mausgetrixt_hw.upkeep.calibration.notes import Notes
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration
from mausgetrixt_hw.upkeep.calibration.store import (
    calibration_path,
    load_calibration,
    load_progress,
    save_calibration,
    save_progress,
)


class Run:
    """Calibrates all holes, or only `holes`, and saves the result.

    `old` is the calibration in force, if that is not the stored one. Unless it is `fresh`, or has no buttons
    to answer with, it offers to go on with an unfinished run.
    """

    def __init__(
        self,
        settings: Settings,
        holes: Iterable[int] = (),
        fresh: bool = False,
        disk: Disk | None = None,
        old: Calibration | None = None,
    ) -> None:
        self._settings, self._disk = settings, disk or Disk()
        chosen = sorted(set(holes))
        has_buttons = settings.has_buttons and Button.DONE in settings.buttons
        if strange := set(chosen) - set(HOLES):
            raise UserError(Text("doctor", "no-such-hole", hole=min(strange), last=len(HOLES)))
        if 0 < len(chosen) < len(HOLES):
            notes, old = Notes(settings, chosen), old or _whole_calibration(settings)
        else:
            notes = load_progress(settings) if has_buttons and not fresh else Notes(settings)
            old = old or _in_force(settings)
        self.guide = Guide(notes, old, has_buttons)
        self.saved: Calibration | None = None
        self.save_error: str | None = None
        self._moves_kept = len(notes.moves)
        self._has_begun_saving = False
        self._last_word: list[Cue] = []  # once the disk has answered

    @property
    def finished(self) -> bool:
        if self.guide.stage is Stage.PASSED:
            return bool(self.saved or self.save_error) and not self._last_word
        return self.guide.finished

    @property
    def outcome(self) -> str:
        """How it has ended, in the word of `calls.ENDED`."""
        if self.saved or self.save_error:
            return "saved" if self.saved else "unsaved"
        return str(self.guide.stage if self.guide.stage in (Stage.FAILED, Stage.DECLINED) else Stage.STOPPED)

    def next_deadline(self) -> int | None:
        return self.guide.next_deadline()

    def sense(self, t: int, inputs: Inputs) -> list[Cue]:
        return self._keep(t, self.guide.sense(t, inputs))

    def press(self, t: int, press: Press) -> list[Cue]:
        return self._keep(t, self.guide.press(t, press))

    def advance(self, t: int) -> list[Cue]:
        return self._keep(t, self.guide.advance(t))

    def view(self) -> Json:
        return self.guide.view()

    def _keep(self, t: int, cues: list[Cue]) -> list[Cue]:
        if self.guide.result and self.guide.stage is Stage.PASSED and not self._has_begun_saving:
            self._has_begun_saving = True
            self._disk.do(partial(self._save, self.guide.result), self._end)
        elif cues:  # every step is announced, so without cues there is nothing new
            self._keep_progress()
        cues = [*cues, *(cue.at(t) for cue in self._last_word)]
        self._last_word = []
        return cues

    def _keep_progress(self) -> None:
        notes = self.guide.notes
        is_spent = self.saved or self.guide.stage in (Stage.FAILED, Stage.CONFIRM, Stage.DECLINED)
        moves = [] if is_spent else list(notes.moves)
        if notes.whole and len(moves) != self._moves_kept:
            self._moves_kept = len(moves)
            self._disk.do(partial(save_progress, replace(notes, moves=moves)), key=self)

    def _save(self, calibration: Calibration) -> str | None:
        try:
            save_calibration(self._settings, calibration)
        except OSError as error:
            return Text("faults", "bad-file", path=calibration_path(self._settings), cause=cause_of(error))
        return None

    def _end(self, error: str | None) -> None:
        self.saved = None if error else self.guide.result
        self.save_error = error
        self._last_word = [calls.ENDED(how="unsaved" if error else "saved")]
        self._keep_progress()


def _in_force(settings: Settings) -> Calibration | None:
    """The stored calibration if it can be read, else the wiring that the configuration gives."""
    with suppress(UserError):
        if stored := load_calibration(settings):
            return stored
    return Calibration(settings.kit, settings.wiring.leads) if settings.wiring else None


def _whole_calibration(settings: Settings) -> Calibration:
    if old := load_calibration(settings):
        return old
    raise UserError(Text("doctor", "nothing-to-redo", kit=settings.kit, board=settings.board))

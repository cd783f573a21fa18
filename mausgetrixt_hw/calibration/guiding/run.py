"""A guided run with its files: the one `Mode` that the terminal, the box and the page need."""

from collections.abc import Iterable

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.calibration import calls
from mausgetrixt_hw.calibration.fitting.fields import Layout
from mausgetrixt_hw.calibration.guiding.guide import Guide, Stage
from mausgetrixt_hw.calibration.guiding.progress import load_progress, save_progress
from mausgetrixt_hw.calibration.notes import Notes
from mausgetrixt_hw.calibration.sensors import Calibration
from mausgetrixt_hw.calibration.store import calibration_path, load_calibration, save_calibration
from mausgetrixt_hw.calibration.words import describe
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import Settings


class Run:
    """Without `holes` it calibrates them all, and offers to resume an unfinished run unless it is `fresh`."""

    def __init__(self, settings: Settings, holes: Iterable[int] = (), fresh: bool = False) -> None:
        self._settings = settings
        chosen = sorted(set(holes))
        if strange := set(chosen) - set(HOLES):
            raise UserError(f"There is no hole {min(strange)}: they run from 1 to {len(HOLES)}.")
        if 0 < len(chosen) < len(HOLES):
            notes, old = Notes(settings.kit, chosen), _whole_calibration(settings)
        else:
            notes, old = Notes(settings.kit) if fresh else load_progress(settings), None
        self.guide = Guide(notes, Layout(settings.positions, settings.pitch_mm), old)
        self.saved: Calibration | None = None
        self.save_error: str | None = None
        self._moves_kept = len(notes.moves)
        self._said: list[Cue] = []
        self._narrator = Narrator(settings.language)

    @property
    def finished(self) -> bool:
        return self.guide.finished

    def next_deadline(self) -> int | None:
        return self.guide.next_deadline()

    def sense(self, t: int, inputs: Inputs) -> list[Cue]:
        return self._keep(t, self.guide.sense(t, inputs))

    def press(self, t: int, press: Press) -> list[Cue]:
        return self._keep(t, self.guide.press(t, press))

    def advance(self, t: int) -> list[Cue]:
        return self._keep(t, self.guide.advance(t))

    def view(self) -> Json:
        """The guide's view, with the words in the settings' language."""
        view, result = self.guide.view(), self.guide.result
        for entry, finding in zip(view["findings"], result.findings if result else (), strict=True):
            entry["text"] = describe(finding, self._settings.language)
        instruction = " ".join(map(self._narrator.text, self.guide.instruction()))
        said = " ".join(map(self._narrator.text, self._said))
        return view | {"instruction": instruction, "said": said, "saved": self.saved is not None}

    def _keep(self, t: int, cues: list[Cue]) -> list[Cue]:
        if not cues:  # every step is announced, so there is nothing new
            return cues
        if self.guide.stage is Stage.PASSED and self.guide.result:
            cues = [*cues, self._save(self.guide.result).at(t)]
        self._keep_progress()
        self._said = cues
        return cues

    def _keep_progress(self) -> None:
        notes = self.guide.notes
        if self.saved or self.guide.stage is Stage.FAILED:
            notes = Notes(notes.kit, notes.holes)
        if notes.whole and len(notes.moves) != self._moves_kept:
            self._moves_kept = len(notes.moves)
            save_progress(self._settings, notes)

    def _save(self, calibration: Calibration) -> Cue:
        try:
            save_calibration(self._settings, calibration)
        except OSError as error:
            self.save_error = f"{calibration_path(self._settings)}: {error.strerror}"
            return calls.ENDED(how="unsaved")
        self.saved = calibration
        return calls.ENDED(how="saved")


def _whole_calibration(settings: Settings) -> Calibration:
    if old := load_calibration(settings):
        return old
    raise UserError(
        f"The {settings.kit} kit on the {settings.board} board has no calibration yet, so there is no hole "
        "to redo. Run `mausgetrixt calibrate` without --hole first."
    )

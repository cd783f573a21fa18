"""The spoken menu. Every entry is a question, so yes and no are all that it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.choices import CHOICES
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.protocol import Mode

PATIENCE_MS = 20_000


class Pick(NamedTuple):
    """What was chosen in the menu: an entry, and its value if it has one."""

    item: str  # an `Item`, or the name of a game's choice
    value: str | int | None = None


class Menu(Mode):
    """Reads the entries out one by one. The `guarded` ones end a game, so they need a long press."""

    finished = False

    def __init__(self, t: int, items: Sequence[str], guarded: Sequence[str] = ()) -> None:
        self.picked: Pick | None = None
        self._entries = [Pick(item) for item in items]
        self._guarded = guarded
        self._confirming = False
        self._leaves_at = t + PATIENCE_MS

    def opening(self) -> list[Cue]:
        return [calls.MENU(), self._question()]

    def next_deadline(self) -> int | None:
        return self._leaves_at

    def advance(self, t: int) -> list[Cue]:
        self.finished |= t >= self._leaves_at
        return []

    def press(self, t: int, press: Press) -> list[Cue]:
        self._leaves_at = t + PATIENCE_MS
        if self._confirming:
            self._finish(self._entries[0] if press == Press(Button.YES, held=True) else None)
        elif press.button is Button.YES:
            self._choose(self._entries[0])
        elif press.button is Button.NO and len(self._entries) > 1 and not press.held:
            del self._entries[0]
        else:
            self._finish(None)
        return [] if self.finished else [self._question().at(t)]

    def _choose(self, entry: Pick) -> None:
        if entry.item in CHOICES and entry.value is None:
            self._entries = [Pick(entry.item, value) for value in CHOICES[entry.item].values]
        elif entry.item in self._guarded:
            self._confirming = True
        else:
            self._finish(entry)

    def _finish(self, picked: Pick | None) -> None:
        self.picked, self.finished = picked, True

    def _question(self) -> Cue:
        item, value = self._entries[0]
        if self._confirming:
            return calls.CONFIRM()
        return calls.ITEM(what=item) if value is None else calls.CHOICE(what=f"{item}-{value}")


class Asking(Mode):
    """Waits for a yes or a no, and asks again at any other button.

    Children ignore questions, so it takes the `likelier` answer in the end, where there is one.
    """

    def __init__(self, t: int, offer: Offer, likelier: bool | None = None) -> None:
        self.question = calls.OFFER(what=offer)
        self.yes: bool | None = None
        self._likelier, self._gives_up_at = likelier, t + PATIENCE_MS

    @property
    def finished(self) -> bool:
        return self.yes is not None

    def next_deadline(self) -> int | None:
        return None if self._likelier is None else self._gives_up_at

    def advance(self, t: int) -> list[Cue]:
        if t >= self._gives_up_at:
            self.yes = self._likelier
        return []

    def press(self, t: int, press: Press) -> list[Cue]:
        if press.button not in (Button.YES, Button.NO):
            return [self.question.at(t)]
        self.yes = press.button is Button.YES
        return []


class Pause(Mode):
    """Keeps presses away while a file is read. If that takes too long, a press ends it."""

    finished = False

    def __init__(self, t: int) -> None:
        self._patient_until = t + PATIENCE_MS

    def press(self, t: int, press: Press) -> list[Cue]:
        self.finished = t >= self._patient_until
        return []

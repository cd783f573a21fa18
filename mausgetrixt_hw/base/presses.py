"""From debounced button levels to taps and holds."""

from typing import NamedTuple

from mausgetrixt_hw.base.board import Button

HOLD_MS = 1500

# Holding one of these means something else than tapping it, so the tap has to wait for the release.
TAP_ON_RELEASE = frozenset({Button.YES, Button.NO})
HOLDABLE = TAP_ON_RELEASE | {Button.ROLL}


class Press(NamedTuple):
    """A tap on a button, or a long press if `held`."""

    button: Button
    held: bool = False


class Presses:
    """Turns buttons that go down and up into taps and long presses.

    A hold counts only if no other button was touched meanwhile: a mashing hand undoes nothing.
    """

    def __init__(self) -> None:
        self.down: frozenset[Button] = frozenset()
        self._alone: tuple[Button, int] | None = None  # the one button that is down, and since when

    def next_deadline(self) -> int | None:
        return self._alone[1] + HOLD_MS if self._alone else None

    def feed(self, t: int, down: frozenset[Button]) -> list[Press]:
        presses = []
        if self._alone and self._alone[0] in down and t >= self._alone[1] + HOLD_MS:
            presses.append(Press(self._alone[0], held=True))
            self._alone = None
        return presses + self._change(t, down) if down != self.down else presses

    def _change(self, t: int, down: frozenset[Button]) -> list[Press]:
        pressed, was_alone = down - self.down, self._alone
        self.down, self._alone = down, None
        taps = []
        if was_alone and was_alone[0] in TAP_ON_RELEASE - down:
            taps.append(Press(was_alone[0]))
        if len(pressed) == 1:
            (button,) = pressed
            if button in HOLDABLE:
                self._alone = (button, t)
            if button not in TAP_ON_RELEASE:
                taps.append(Press(button))
        return taps

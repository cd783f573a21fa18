"""Debouncing by level: a glitch never passes, and no edge can be lost."""

from mausgetrixt_hw.base.board import Button

DEBOUNCE_MS = 15  # three scans in a row


class Debouncer:
    """Passes a button's new level on once it has stayed the same for long enough."""

    def __init__(self) -> None:
        self.down: frozenset[Button] = frozenset()
        self._differs_since: dict[Button, int] = {}

    @property
    def stirring(self) -> bool:
        return bool(self._differs_since)

    def feed(self, t: int, raw: frozenset[Button]) -> frozenset[Button]:
        if raw != self.down or self._differs_since:
            since = {button: self._differs_since.get(button, t) for button in raw ^ self.down}
            steady = {button for button in since if t - since[button] >= DEBOUNCE_MS}
            self._differs_since = {button: since[button] for button in since.keys() - steady}
            self.down ^= steady
        return self.down

"""Tells a button with a loose wire from a finger."""

from collections import defaultdict
from dataclasses import dataclass

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.presses import HOLD_MS

# Each press costs some credit, which comes back at a millisecond in each.
CREDIT_MS = 25_000
PRESS_MS = 5000  # no button is needed more often than this in a game
EVERY_TURN_MS = 3000  # but for the die and the flag
ASKED_PRESS_MS = 400  # for stepping through a menu, or counting
TWITCH_MS = 10_000
FINGER_MS = 45  # no finger presses for less, or again this soon
QUIET_MS = 8000  # and four times as long after each further time
LOOSE_AFTER_MS = 30_000


@dataclass
class _Contact:
    moved_at: int = -FINGER_MS
    has_twitched: bool = False
    was_held: bool = False
    is_due: bool = False  # something has moved on the table since its last press
    in_debt_until: int = 0
    times_out: int = 0
    out_since: int = 0


class LooseWires:
    """Leaves out a button that closes more often than a game can need, until it has been quiet for a while.

    A drumming child has it back within seconds. One that goes on, or comes back again and again, is `loose`.
    """

    def __init__(self) -> None:
        self.out: frozenset[Button] = frozenset()
        self.loose: set[Button] = set()
        self._down: frozenset[Button] = frozenset()
        self._contacts: defaultdict[Button, _Contact] = defaultdict(_Contact)

    def next_deadline(self) -> int | None:
        return min(map(self._back_at, self.out - self._down), default=None)

    def note_a_move(self) -> None:
        """A game may need one press of a button for each move, however quickly it is played."""
        for contact in self._contacts.values():
            contact.is_due = True

    def feed(self, t: int, down: frozenset[Button], is_asked: bool) -> frozenset[Button]:
        """Those that count as down. `is_asked` says that many presses in a row may be wanted."""
        self.out -= {button for button in self.out - self._down if t >= self._back_at(button)}
        for button in down ^ self._down:
            contact = self._contacts[button]
            contact.has_twitched |= t - contact.moved_at < FINGER_MS
            if button not in down:
                contact.was_held = t - contact.moved_at >= HOLD_MS // 2
            contact.moved_at = t
            if button in down:
                self._closed(t, button, contact.is_due or (is_asked and not contact.was_held))
                contact.is_due = False
        self._down = down
        return down - self.out

    def _closed(self, t: int, button: Button, is_asked: bool) -> None:
        contact = self._contacts[button]
        if button not in self.out:
            usual = EVERY_TURN_MS if button in (Button.ROLL, Button.DONE) else PRESS_MS
            cost = TWITCH_MS if contact.has_twitched else ASKED_PRESS_MS if is_asked else usual
            contact.in_debt_until, contact.has_twitched = max(contact.in_debt_until, t) + cost, False
            if contact.in_debt_until - t <= CREDIT_MS:
                return
            self.out |= {button}
            contact.out_since, contact.times_out = t, contact.times_out + 1
        if contact.times_out >= 3 or t - contact.out_since >= LOOSE_AFTER_MS:
            self.loose.add(button)

    def _back_at(self, button: Button) -> int:
        contact = self._contacts[button]
        times_out = max(contact.times_out, 3) if button in self.loose else contact.times_out
        return contact.moved_at + QUIET_MS * int(4 ** (times_out - 1))

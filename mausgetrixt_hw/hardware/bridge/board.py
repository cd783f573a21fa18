"""A board made of a Raspberry Pi Pico on USB, running firmware_bridge/."""

import time
from collections import deque
from operator import sub

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import SCAN_MS, Button, Inputs, Lamps, Scan
from mausgetrixt_hw.base.errors import FirmwareError, UserError
from mausgetrixt_hw.hardware.bridge import lines
from mausgetrixt_hw.hardware.bridge.cable import UsbCable
from mausgetrixt_hw.hardware.bridge.lines import Report
from mausgetrixt_hw.hardware.bridge.link import Cable, Link, LinkStatus
from mausgetrixt_hw.hardware.expander import pin_bit
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings

STALE_MS = 60  # well under any settling time, so that a frozen reading never becomes a move
HEARTBEAT_MS = 500
STRIP_MS = 40  # the Pico takes four scans to read the longest line
NOISE = 10  # counts: a smaller change is passed on only every REFRESH_MS, which keeps idle scans cheap
REFRESH_MS = 100
LONGEST_STEP_MS = 50
OPEN_MS = 3000

BUTTON_BITS = {button: 1 << bit for bit, button in enumerate(Button)}
CAGE = BUTTON_BITS[Button.CAGE]
UNREADABLE = 0xFFFF
_EXPANDER_BITS = {
    pins.expander_input(address, pin): (chip, pin_bit(pin))
    for chip, address in enumerate(pins.EXPANDERS)
    for pin in pins.EXPANDER_PINS
}


class ButtonPlayback:
    """Plays the Pico's button changes back, one at each scan, so that lost reports lose no press."""

    def __init__(self) -> None:
        self._down: frozenset[Button] = frozenset()
        self._queue: deque[int] = deque(maxlen=32)
        self._session: bytes | None = None
        self._changes = 0
        self._latest = 0
        self._counted = 0  # buttons that were down when the last session broke off, and still are

    def feed(self, report: Report) -> None:
        if report.session != self._session:
            self.let_go()
            self._session, self._changes = report.session, -1  # the state at its start is news too
        missed = (report.changes - self._changes) & 0xFFFF
        self._changes = report.changes
        if missed:
            for state in report.history[-missed:]:
                self._counted &= state
                self._add(state & ~self._counted)

    def let_go(self) -> None:
        """Release all but the cage switch, or a tap would grow into a hold while the Pico is silent."""
        self._counted |= self._latest & ~CAGE
        self._add(self._latest & CAGE)

    def next_down(self) -> frozenset[Button]:
        if self._queue:
            state = self._queue.popleft()
            self._down = frozenset(button for button, bit in BUTTON_BITS.items() if state & bit)
        return self._down

    def _add(self, state: int) -> None:
        if state != self._latest:
            self._latest = state
            self._queue.append(state)


class BridgeBoard:
    """The sensors, buttons and lamps behind a Pico. `link` tells how the connection is doing."""

    def __init__(self, cable: Cable, kit: Kit) -> None:
        self._linear = kit is Kit.LINEAR
        self.link = Link(cable, lines.MUX if self._linear else lines.I2C)
        self._buttons = ButtonPlayback()
        self._nothing: Inputs = dict.fromkeys(pins.MUX_INPUTS if self._linear else pins.EXPANDER_INPUTS)
        self._inputs: Inputs = self._nothing
        self._values: tuple[int, ...] = ()
        self._lamps = Lamps()
        self._sent: Lamps | None = None
        self._sent_in: bytes | None = None  # the session
        self._t = self._now = self._reported_at = self._refreshed_at = self._sent_at = 0

    def scan(self, t: int) -> Scan:
        t = self._own_time(t)
        if reports := self.link.poll(t):
            for report in reports:
                self._buttons.feed(report)
            self._take(t, reports[-1].values)
        elif t - self._reported_at > STALE_MS:
            self._inputs, self._values = self._nothing, ()
        if self.link.status is LinkStatus.ONLINE:
            self._send_lamps(t)
        else:
            self._buttons.let_go()
        return Scan(self._inputs, self._buttons.next_down())

    def show(self, lamps: Lamps) -> None:
        self._lamps = lamps

    def close(self) -> None:
        self.link.close()

    def _own_time(self, t: int) -> int:
        """A clock that never leaps, so that a pause of the host is not taken for a silent Pico."""
        self._now += min(LONGEST_STEP_MS, max(0, t - self._t))
        self._t = t
        return self._now

    def _take(self, t: int, values: tuple[int, ...]) -> None:
        self._reported_at = t
        if values == self._values or self._only_noise(t, values):
            return
        self._values, self._refreshed_at = values, t
        if self._linear:
            self._inputs = dict(zip(pins.MUX_INPUTS, values, strict=True))
        else:
            self._inputs = _levels(values)

    def _only_noise(self, t: int, values: tuple[int, ...]) -> bool:
        if not (self._linear and self._values and t - self._refreshed_at < REFRESH_MS):
            return False
        largest: int = max(map(abs, map(sub, values, self._values)))
        return largest <= NOISE

    def _send_lamps(self, t: int) -> None:
        lamps = self._lamps
        sent = self._sent if self._sent_in == self.link.session else None
        strip_is_new = sent is None or sent.strip != lamps.strip
        if lamps == sent:
            pause = HEARTBEAT_MS
        elif strip_is_new and lamps.strip:
            pause = STRIP_MS
        else:
            pause = 0
        if t - self._sent_at >= pause:
            self._sent, self._sent_in, self._sent_at = lamps, self.link.session, t
            self.link.cable.write(lines.lamps_line(lamps) if strip_is_new else lines.leds_line(lamps))


def _levels(words: tuple[int, ...]) -> Inputs:
    return {
        name: None if words[chip] == UNREADABLE else words[chip] >> bit & 1
        for name, (chip, bit) in _EXPANDER_BITS.items()
    }


def open_bridge_board(settings: Settings, patience_ms: int = OPEN_MS) -> BridgeBoard:
    """Waits `patience_ms` for each Pico to report. If none does, a UserError says why."""
    board = BridgeBoard(UsbCable(settings.port), settings.kit)
    link, t, gives_up_at = board.link, 0, patience_ms
    tried, wrong_version = set[str](), None
    while t < gives_up_at:
        board.scan(t)
        if link.status is LinkStatus.ONLINE:
            return board
        if link.status is LinkStatus.WRONG_VERSION:
            wrong_version = link.problem
        if link.status is not LinkStatus.NO_PORT and link.cable.name not in tried:
            tried.add(link.cable.name)
            gives_up_at = t + patience_ms
        time.sleep(SCAN_MS / 1000)
        t += SCAN_MS
    problem = wrong_version or link.problem
    found_a_pico = wrong_version or link.status is not LinkStatus.NO_PORT
    board.close()
    raise FirmwareError(problem) if found_a_pico else UserError(problem)

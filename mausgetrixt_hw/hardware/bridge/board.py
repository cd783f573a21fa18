"""A board made of a Raspberry Pi Pico on USB, running firmware_bridge/."""

import time
from operator import sub

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import SCAN_MS, Inputs, Lamps, Scan
from mausgetrixt_hw.base.errors import FirmwareError, UserError
from mausgetrixt_hw.hardware.bridge import lines
from mausgetrixt_hw.hardware.bridge.buttons import ButtonPlayback
from mausgetrixt_hw.hardware.bridge.link import Cable, Link, LinkStatus
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings

STALE_MS = 60  # well under any settling time, so that a frozen reading never becomes a move
HEARTBEAT_MS = 500
STRIP_MS = 40  # the Pico takes four scans to read the longest line
NOISE = 10  # counts: a smaller change is passed on only every REFRESH_MS, which keeps idle scans cheap
REFRESH_MS = 100
LONGEST_STEP_MS = 50
OPEN_MS = 3000

UNREADABLE = 0xFFFF
EXPANDER_BITS = {
    pins.expander_input(address, pin): (chip, int(pin[1]) + 8 * (pin[0] == "B"))
    for chip, address in enumerate(pins.EXPANDERS)
    for pin in pins.EXPANDER_PINS
}


class BridgeBoard:
    """`link` tells how the connection is doing."""

    def __init__(self, cable: Cable, kit: Kit) -> None:
        self._linear = kit is Kit.LINEAR
        self.link = Link(cable, lines.MUX if self._linear else lines.I2C)
        self._buttons = ButtonPlayback()
        self._nothing: Inputs = dict.fromkeys(pins.MUX_INPUTS if self._linear else pins.EXPANDER_INPUTS)
        self._inputs: Inputs = self._nothing
        self._values: tuple[int, ...] = ()
        self._lamps = Lamps()
        self._shown: tuple[bytes | None, Lamps] | None = None  # in which session, and what
        self._t = self._now = self._reported_at = self._refreshed_at = self._shown_at = 0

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
        """A clock without leaps: while the host was not listening, the Pico was not silent."""
        self._now += min(LONGEST_STEP_MS, max(0, t - self._t))
        self._t = t
        return self._now

    def _take(self, t: int, values: tuple[int, ...]) -> None:
        self._reported_at = t
        if values != self._values and not self._only_noise(t, values):
            self._values, self._refreshed_at = values, t
            self._inputs = (
                dict(zip(pins.MUX_INPUTS, values, strict=True)) if self._linear else _levels(values)
            )

    def _only_noise(self, t: int, values: tuple[int, ...]) -> bool:
        if not (self._linear and self._values and t - self._refreshed_at < REFRESH_MS):
            return False
        largest: int = max(map(abs, map(sub, values, self._values)))
        return largest <= NOISE

    def _send_lamps(self, t: int) -> None:
        session, lamps = wanted = self.link.session, self._lamps
        has_the_strip = self._shown and (self._shown[0], self._shown[1].strip) == (session, lamps.strip)
        leds_alone = has_the_strip and self.link.version != 1
        pause = HEARTBEAT_MS if wanted == self._shown else STRIP_MS if lamps.strip and not leds_alone else 0
        if t - self._shown_at >= pause:
            self._shown, self._shown_at = wanted, t
            self.link.cable.write(lines.leds_line(lamps) if leds_alone else lines.lamps_line(lamps))


def _levels(words: tuple[int, ...]) -> Inputs:
    return {
        name: None if words[chip] == UNREADABLE else words[chip] >> bit & 1
        for name, (chip, bit) in EXPANDER_BITS.items()
    }


def open_bridge_board(settings: Settings, patience_ms: int = OPEN_MS) -> BridgeBoard:
    """Waits until a Pico reports, or raises a UserError that says why none does. Each gets its own wait."""
    from mausgetrixt_hw.hardware.bridge.cable import UsbCable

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
    unplugged = link.status is LinkStatus.NO_PORT and not wrong_version
    error = (UserError if unplugged else FirmwareError)(wrong_version or link.problem)
    board.close()
    raise error

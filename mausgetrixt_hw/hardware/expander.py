"""The switch kits' MCP23017s, whose readings can be trusted whatever happens to their power or wires."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from adafruit_mcp230xx.mcp23017 import MCP23017

from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import Text
from mausgetrixt_hw.hardware.i2c import Bus, Wire
from mausgetrixt_hw.hardware.stuck_bus import is_stuck
from mausgetrixt_hw.pins import EXPANDER_ADDRESSES, EXPANDER_PINS, EXPANDERS, default_wiring, expander_input
from mausgetrixt_hw.settings import Settings

log = logging.getLogger(__name__)

INPUTS = 0x7F7F  # GPA7 and GPB7 are outputs: as inputs they can corrupt the bus
CHECK_MS = 30  # a floating pin can keep its old level, so no change is no proof that the pull-ups are on
REST_MS = 500  # between tries that are slow, or will most likely find nothing
LOOK_MS = 1000  # between two looks whether the bus is stuck

# Address 0x05 is IOCON while BANK is 1, and the harmless GPINTENB otherwise. The driver only knows BANK 0.
_LEAVE_BANK_1 = bytes([0x05, 0x00])
_ADDRESS_OF = {
    expander_input(address, pin): address for address in EXPANDER_ADDRESSES for pin in EXPANDER_PINS
}


def pin_bit(pin: str) -> int:
    """Where a pin such as "B3" is in the chip's 16-bit registers."""
    return 8 * "AB".index(pin[0]) + int(pin[1])


class Expander:
    """Reads one chip, and sets it up again after a fault. A `spare` one may be absent, so is seldom tried."""

    def __init__(self, bus: Bus, address: int, spare: bool = False) -> None:
        self.address = address
        self.spare = spare
        self.levels: int | None = None  # a bit for each pin; None while the chip cannot be believed
        self._bus = bus
        self._bits = [(expander_input(address, pin), pin_bit(pin)) for pin in EXPANDER_PINS]
        self._driver: MCP23017 | None = None
        self._trusted = self._resting = range(0)  # spans of time

    def inputs(self) -> dict[str, int | None]:
        if (levels := self.levels) is None:
            return {} if self.spare else {name: None for name, _ in self._bits}
        return {name: levels >> bit & 1 for name, bit in self._bits}

    def wake(self) -> None:
        """Set the chip up ahead of the first scan, if it is there."""
        with suppress(OSError, ValueError):
            self._set_up(self._connect())

    def is_due_for_a_check(self, t: int) -> bool:
        return self.levels is not None and t not in self._trusted

    def poll(self, t: int, check: bool) -> bool:
        """Read the chip, and tell whether `levels` changed. With `check`, also read its settings back."""
        before = self.levels
        if before is None and t in self._resting:
            return False
        try:
            self.levels = self._read(self._driver or self._connect(), t, check)
        except (OSError, ValueError) as error:  # the driver's ValueError means that nothing answered
            self.levels = None
            timed_out = isinstance(error.__context__ or error, TimeoutError)
            if self.spare or (timed_out and before is None):
                self._resting = range(t, t + REST_MS)
        return self.levels != before

    def _connect(self) -> MCP23017:
        self._driver = MCP23017(self._bus, self.address, reset=False)  # its reset makes GPA7 an input
        self.spare = False
        return self._driver

    def _read(self, driver: MCP23017, t: int, check: bool) -> int | None:
        levels: int = driver.gpio & INPUTS
        if levels != self.levels:
            return self._confirm(driver, levels)
        if check:
            self._trusted = range(t, t + CHECK_MS)
            if driver.gppu != INPUTS:
                self._set_up(driver)
                return None
        return levels

    def _confirm(self, driver: MCP23017, levels: int) -> int | None:
        """I2C has no checksum, so a pin must show its change twice, on a chip that is still set up."""
        unsure: int = (levels ^ driver.gpio) & INPUTS
        if not _is_set_up(driver):  # asked last, to catch a brown-out at any moment before
            self._set_up(driver)
            return None  # the pull-ups get until the next scan to charge the leads
        if self.levels is None:
            return None if unsure else levels
        return (levels & ~unsure) | (self.levels & unsure)  # an unsure pin keeps its old level

    def _set_up(self, driver: MCP23017) -> None:
        self._bus.writeto(self.address, _LEAVE_BANK_1)
        driver.io_control = 0
        driver.gpio = 0  # a low GPA7 or GPB7 is safe even with a switch soldered to it
        driver.iodir = INPUTS
        driver.ipol = 0
        driver.gppu = INPUTS


def _is_set_up(driver: MCP23017) -> bool:
    return bool(driver.ipol == 0 and driver.iodir == INPUTS and driver.gppu == INPUTS)


def needed_chips(settings: Settings) -> list[int]:
    """The addresses that the configured wiring uses, or else the kit's default one."""
    wiring = settings.wiring or default_wiring(settings.kit)
    names = {lead.input for lead in wiring.leads.values()}
    if strange := names - _ADDRESS_OF.keys():
        raise UserError(Text("faults", "strange-input", name=repr(min(strange))))
    return sorted({_ADDRESS_OF[name] for name in names})


class Expanders:
    """Reads the chips that the wiring needs, and any other that answers, as a calibration may use it.

    If a chip holds the bus low, `free_the_bus` runs in a thread of its own.
    """

    def __init__(self, wire: Wire, needed: list[int], free_the_bus: Callable[[], object] | None) -> None:
        self.stuck = False
        self.freeing = threading.Thread()
        self._wire, self._free_the_bus = wire, free_the_bus
        self._looks_at: int | None = None
        self._checked = 0  # the place of the chip that had its check last
        addresses = sorted({*needed, *EXPANDERS})
        self._chips = [Expander(Bus(wire), address, spare=address not in needed) for address in addresses]
        for chip in self._chips:
            chip.wake()
        self._inputs = self._gather()

    def poll(self, t: int) -> Inputs:
        """The very same object as last time, until a pin changes."""
        changed = answered = False
        checked = self._next_to_check(t)
        for chip in self._chips:
            changed |= chip.poll(t, chip is checked)
            answered |= chip.levels is not None
        if answered:
            self.stuck, self._looks_at = False, None
        else:
            self._look_at_the_bus(t)
        if changed:
            self._inputs = self._gather()
        return self._inputs

    def _next_to_check(self, t: int) -> Expander | None:
        """The chips take turns, as checking all would nearly fill a scan on the slow clock of an idle Pi."""
        for _ in self._chips:
            self._checked = (self._checked + 1) % len(self._chips)
            if self._chips[self._checked].is_due_for_a_check(t):
                return self._chips[self._checked]
        return None

    def _gather(self) -> Inputs:
        return {name: level for chip in self._chips for name, level in chip.inputs().items()}

    def _look_at_the_bus(self, t: int) -> None:
        if self._looks_at is None:
            self._looks_at = t + LOOK_MS // 5  # a brown-out or a loose plug is over sooner
        if t < self._looks_at or self.stuck:  # if nine pulses have not helped, it is a short circuit
            return
        self.stuck, self._looks_at = is_stuck(self._wire), t + LOOK_MS
        if self.stuck:
            log.warning("the I2C bus is held low")
            self.freeing = threading.Thread(target=self._free_the_bus, name="i2c", daemon=True)
            self.freeing.start()

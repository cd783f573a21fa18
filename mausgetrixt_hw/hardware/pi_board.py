"""A board that is wired to the Pi itself: rings or expanders on its I2C bus, and its own pins."""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from gpiozero import Factory

from mausgetrixt_hw.base.board import Lamps, Scan
from mausgetrixt_hw.base.languages import Text
from mausgetrixt_hw.hardware.expander import Expanders, needed_chips
from mausgetrixt_hw.hardware.gpio import open_pins
from mausgetrixt_hw.hardware.i2c import Wire, open_wire
from mausgetrixt_hw.hardware.panel import Panel
from mausgetrixt_hw.hardware.rings.hubs import Hubs
from mausgetrixt_hw.hardware.strip import SpiPort, Strip, open_spi_port
from mausgetrixt_hw.hardware.stuck_bus import clock_the_bus_free
from mausgetrixt_hw.pins import PI_RING_POWER
from mausgetrixt_hw.settings import BoardKind, Settings


class PiBoard:
    """Scans the sensors on its `bus` and the buttons, and shows the lamps.

    Its inputs are the expanders' pins, or the rings' fields in microtesla, named as in `pins.ring_inputs`.
    """

    def __init__(
        self,
        settings: Settings,
        wire: Wire,
        pins: Factory,
        spi: SpiPort | None = None,
        free_the_bus: Callable[[], object] | None = None,
    ) -> None:
        self.devices = ExitStack()  # those that are closed with the board
        self._panel = Panel(settings, pins)
        self._strip = Strip(spi) if spi else None
        self.bus: Hubs | Expanders
        if settings.board is BoardKind.RING:
            self.bus = Hubs(wire, self._panel.output(PI_RING_POWER, Text("faults", "for-rings")))
        else:
            self.bus = Expanders(wire, needed_chips(settings), free_the_bus)
        self._shown: Lamps | None = None
        self._closed = False
        self._scan = Scan({}, frozenset())

    def scan(self, t: int) -> Scan:
        last = self._scan
        inputs = last.inputs if self._closed else self.bus.poll(t)
        down = self._panel.buttons_down(t)
        stirring = self._panel.debouncer.stirring
        if inputs is not last.inputs or down is not last.down or stirring is not last.stirring:
            self._scan = Scan(inputs, down, stirring)
        return self._scan

    def show(self, lamps: Lamps) -> None:
        if lamps is not self._shown and not self._closed:
            leds_worked = self._panel.light(lamps)
            strip_worked = self._strip is None or self._strip.show(lamps.strip)
            self._shown = lamps if leds_worked and strip_worked else None

    def close(self) -> None:
        self.show(Lamps())
        self._closed = True
        self._panel.close()
        with suppress(Exception):  # lgpio's errors have no narrower base
            self.devices.close()


def open_pi_board(settings: Settings) -> PiBoard:
    """If anything fails, what was opened before it is closed again."""
    if settings.board is not BoardKind.RING:
        needed_chips(settings)  # a mistake in the settings is named before any missing device
    with ExitStack() as opened:
        wire = opened.enter_context(closing(open_wire(settings.i2c_bus)))
        pins = opened.enter_context(closing(open_pins()))
        spi = opened.enter_context(closing(open_spi_port())) if settings.strip else None
        board = PiBoard(settings, wire, pins, spi, clock_the_bus_free if settings.i2c_bus == 1 else None)
        board.devices = opened.pop_all()
        return board

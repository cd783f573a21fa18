"""The board for the switch kits: MCP23017 expanders, buttons and lights, all wired to the Pi itself."""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from gpiozero import Factory

from mausgetrixt_hw.base.board import Board, Lamps, Scan
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import Text
from mausgetrixt_hw.hardware.expander import Expander
from mausgetrixt_hw.hardware.gpio import open_pins
from mausgetrixt_hw.hardware.i2c import Bus, Wire, open_wire
from mausgetrixt_hw.hardware.panel import Panel
from mausgetrixt_hw.hardware.strip import SpiPort, Strip, open_spi_port
from mausgetrixt_hw.hardware.stuck_bus import BusWatch, clock_the_bus_free
from mausgetrixt_hw.pins import EXPANDER_PINS, EXPANDERS, default_wiring, expander_input
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings

ADDRESSES = range(0x20, 0x28)  # all that the chip's three address pins can choose
_ADDRESS_OF = {expander_input(address, pin): address for address in ADDRESSES for pin in EXPANDER_PINS}


def needed_chips(settings: Settings) -> list[int]:
    """The addresses that the configured wiring uses, or else the kit's default one."""
    if settings.kit is Kit.LINEAR:
        raise UserError(Text("faults", "linear-on-expanders"))
    names = {lead.input for lead in (settings.wiring or default_wiring(settings.kit)).leads.values()}
    if strange := names - _ADDRESS_OF.keys():
        raise UserError(Text("faults", "strange-input", name=repr(min(strange))))
    return sorted({_ADDRESS_OF[name] for name in names})


class ExpanderBoard:
    """Besides the needed chips it reads any spare one that answers, as a calibration may have used it."""

    def __init__(
        self,
        settings: Settings,
        wire: Wire,
        pins: Factory,
        spi: SpiPort | None = None,
        release: Callable[[], None] = lambda: None,
        free_the_bus: Callable[[], object] | None = None,
    ) -> None:
        self.bus = BusWatch(wire, free_the_bus)
        self._checked = 0  # the place of the chip that had its check last
        self._chips = _expanders(settings, wire)
        self._panel = Panel(settings, pins)
        self._strip = Strip(spi) if spi else None
        self._release = release
        self._shown: Lamps | None = None
        self._closed = False
        for chip in self._chips:
            chip.wake()
        self._scan = Scan(self._inputs(), frozenset())

    def scan(self, t: int) -> Scan:
        changed, answered, checked = False, False, self._next_to_check(t)
        for chip in self._chips:
            changed |= chip.poll(t, chip is checked)
            answered |= chip.levels is not None
        if answered:
            self.bus.all_is_well()
        elif self._chips:
            self.bus.nothing_answers(t)
        down = self._panel.buttons_down(t)
        stirring = self._panel.debouncer.stirring
        if changed or down is not self._scan.down or stirring is not self._scan.stirring:
            self._scan = Scan(self._inputs() if changed else self._scan.inputs, down, stirring)
        return self._scan

    def _next_to_check(self, t: int) -> Expander | None:
        """One a scan, in turn. All at once would nearly fill the scan on the slow clock of an idle Pi."""
        for _ in self._chips:
            self._checked = (self._checked + 1) % len(self._chips)
            if self._chips[self._checked].is_due_for_a_check(t):
                return self._chips[self._checked]
        return None

    def _inputs(self) -> dict[str, int | None]:
        inputs: dict[str, int | None] = {}
        for chip in self._chips:
            inputs |= chip.inputs()
        return inputs

    def show(self, lamps: Lamps) -> None:
        if lamps is not self._shown and not self._closed:
            leds_worked = self._panel.light(lamps.rgb, lamps.mouse)
            strip_worked = self._strip is None or self._strip.show(lamps.strip)
            self._shown = lamps if leds_worked and strip_worked else None

    def close(self) -> None:
        self.show(Lamps())
        self._closed, self._chips = True, []
        self._panel.close()
        with suppress(Exception):  # lgpio's errors have no narrower base
            self._release()


def _expanders(settings: Settings, wire: Wire) -> list[Expander]:
    bus, needed = Bus(wire), needed_chips(settings)
    return [Expander(bus, address, spare=address not in needed) for address in sorted({*needed, *EXPANDERS})]


def open_expander_board(settings: Settings) -> Board:
    needed_chips(settings)  # a mistake in the settings is named before any missing device
    with ExitStack() as opened:
        wire = opened.enter_context(closing(open_wire(settings.i2c_bus)))
        pins = opened.enter_context(closing(open_pins()))
        spi = opened.enter_context(closing(open_spi_port())) if settings.strip else None
        kept = ExitStack()
        board = ExpanderBoard(
            settings, wire, pins, spi, kept.close, clock_the_bus_free if settings.i2c_bus == 1 else None
        )
        kept.push(opened.pop_all())
        return board


def answering_chips(settings: Settings, wire: Wire | None = None) -> list[int]:
    """The addresses from 0x20 to 0x27 at which something answers. It only reads, and needs no GPIO."""
    if wire is None:
        with closing(open_wire(settings.i2c_bus)) as wire:
            return answering_chips(settings, wire)
    return [address for address in ADDRESSES if _answers(wire, address)]


def _answers(wire: Wire, address: int) -> bool:
    try:
        wire.transfer(address, b"", 1)
    except OSError:
        return False
    return True

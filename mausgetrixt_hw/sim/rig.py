"""Emulated electronics under a simulated bed, with the real drivers on top."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from mausgetrixt_hw.base.board import Board, Button, Inputs, Lamps, Scan
from mausgetrixt_hw.hardware.i2c import Wire
from mausgetrixt_hw.hardware.pi_board import PiBoard
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.chips.mock_pins import MockPins
from mausgetrixt_hw.sim.chips.ws2812 import EmulatedStrip


class Rig(ABC):
    """Emulated electronics that feel the simulated magnets, with a real driver on top.

    Each `board.scan(t)` sees the bed as it is at that moment. A change shows within three scans.
    """

    sensors: SensorMap  # what a good calibration of this rig would be

    def __init__(self, bed: Bed, settings: Settings, board: Board, inputs: Iterable[tuple[int, str]]) -> None:
        """`inputs` has each input's name, after its hole."""
        self.bed, self.settings, self.board = bed, settings, board
        self._inputs = list(inputs)
        self._dead_holes: set[int] = set()
        self._whole: Inputs | None = None
        self._cut: Inputs = {}
        # The board keeps its class, as the doctor has other checks for each.
        self._driver_scan = board.scan
        board.scan = self._scan  # type: ignore[method-assign]

    @abstractmethod
    def follow(self, t: int) -> None:
        """Let the chips feel the bed. `board` does so before each scan."""

    @property
    @abstractmethod
    def lamps(self) -> Lamps:
        """What the LEDs' pins show."""

    @abstractmethod
    def set_button(self, button: Button, down: bool) -> None: ...

    @abstractmethod
    def set_unplugged(self, unplugged: bool) -> None:
        """The bus or the USB cable."""

    @abstractmethod
    def brown_out(self) -> None:
        """The chips lose power for a moment, and wake with their power-on settings."""

    def set_dead(self, hole: int, dead: bool) -> None:
        """The hole's inputs read None: referee, calibration and doctor all miss it."""
        if dead:
            self._dead_holes.add(hole)
        else:
            self._dead_holes.discard(hole)
        self._whole = None

    def _scan(self, t: int) -> Scan:
        self.follow(t)
        scan = self._driver_scan(t)
        if not self._dead_holes:
            return scan
        if scan.inputs is not self._whole:  # idle scans have to stay the very same object
            dead = {name: None for hole, name in self._inputs if hole in self._dead_holes}
            self._whole, self._cut = scan.inputs, {**scan.inputs, **dead}
        return scan._replace(inputs=self._cut)


class PiRig(Rig):
    """A rig whose buttons and lamps are wired to the Pi's own pins, and whose sensors are on `wire`."""

    board: PiBoard

    def __init__(self, bed: Bed, settings: Settings, wire: Wire, inputs: Iterable[tuple[int, str]]) -> None:
        self.pins = MockPins()
        self.strip = EmulatedStrip() if settings.strip else None
        self._leds = {led.place: self.pins.pin(led.pin) for led in settings.leds.values()}
        self._buttons = {button: self.pins.pin(pin) for button, pin in settings.buttons.items()}
        super().__init__(bed, settings, PiBoard(settings, wire, self.pins, self.strip), inputs)

    @property
    def lamps(self) -> Lamps:
        levels = {place: float(pin.state) for place, pin in self._leds.items()}
        red, green, blue, mouse = (levels.get(place, 0.0) for place in range(4))
        return Lamps((red, green, blue), bool(mouse), self.strip.colours if self.strip else ())

    def set_button(self, button: Button, down: bool) -> None:
        pin = self._buttons[button]
        if down:
            pin.drive_low()
        else:
            pin.drive_high()

"""The buttons and LEDs on the Raspberry Pi's own pins."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from gpiozero import LED, PWMLED, Factory, InputDevice, OutputDevice

from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import Text, cause_of
from mausgetrixt_hw.settings import Settings

DEBOUNCE_MS = 15  # three scans in a row
_HOW_TO_FREE = {4: "free-sdmode", 7: "free-spi", 14: "free-serial", 15: "free-serial"}  # by pin


class Debouncer:
    """Passes a button's new level on once it has stayed for long enough, so that no glitch is a press."""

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


class Panel:
    """Reads the buttons and sets the LEDs.

    Buttons are polled: gpiozero's `Button` costs a thread each, and debouncing by edge loses presses.
    The except clauses are broad, as lgpio's errors and gpiozero's share no base class but Exception.
    """

    def __init__(self, settings: Settings, factory: Factory) -> None:
        self._factory = factory
        self._buttons = list(settings.buttons)
        if Button.CAGE in self._buttons and not settings.cage_switch:
            self._buttons.remove(Button.CAGE)
        with ExitStack() as self._devices:
            self._pins = [self._claim_button(button, settings.buttons[button]) for button in self._buttons]
            self._leds = {led.place: self._claim_led(name, led.pin) for name, led in settings.leds.items()}
            self._devices = self._devices.pop_all()
        self.debouncer = Debouncer()
        self._levels: list[bool] = []
        self._raw: frozenset[Button] = frozenset()
        self._shown = dict.fromkeys(self._leds, 0.0)

    def output(self, pin: int, purpose: str) -> Callable[[bool], None]:
        """Claims one more pin, which starts high, and returns its switch."""
        device = self._claim(OutputDevice, pin, purpose, initial_value=True)

        def switch(high: bool) -> None:
            with suppress(Exception):
                device.value = high

        return switch

    def _claim_button(self, button: Button, pin: int) -> Any:
        return self._claim(InputDevice, pin, Text("faults", "for-button", button=button), pull_up=True).pin

    def _claim_led(self, name: str, pin: int) -> Any:
        """Only the colour lamp is dimmed."""
        if name in ("red", "green", "blue"):
            return self._claim(PWMLED, pin, Text("faults", "for-rgb"))
        return self._claim(LED, pin, Text("faults", "for-mouse" if name == "mouse" else "for-goat"))

    def _claim(self, kind: Any, pin: int, purpose: str, **options: bool) -> Any:
        try:
            return self._devices.enter_context(kind(pin, pin_factory=self._factory, **options))
        except Exception as error:
            advice = Text("faults", _HOW_TO_FREE.get(pin, "free-other"))
            raise UserError(
                Text("faults", "pin-taken", pin=pin, purpose=purpose, cause=cause_of(error), advice=advice)
            ) from None

    def buttons_down(self, t: int) -> frozenset[Button]:
        try:
            levels = [pin.state for pin in self._pins]
        except Exception:
            return self.debouncer.down  # a failed read is neither a press nor a release
        if levels != self._levels:
            self._levels = levels
            self._raw = frozenset(b for b, high in zip(self._buttons, levels, strict=True) if not high)
        return self.debouncer.feed(t, self._raw)

    def light(self, lamps: Lamps) -> bool:
        """Set the LEDs that differ, and tell whether that worked."""
        try:
            for place, led in self._leds.items():
                level = lamps.levels[place]
                if level != self._shown[place]:
                    led.value = min(max(level, 0), 1)
                    self._shown[place] = level
        except Exception:
            return False
        return True

    def close(self) -> None:
        self.light(Lamps())
        with suppress(Exception):
            self._devices.close()

"""A board to look at outside a game, and the checks there that take a finger or an eye."""

import time
from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import SCAN_MS, Board, Button, Lamps
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.upkeep.diagnosis.findings import Check, Status, Wording

ESSENTIAL = (Button.ROLL, Button.DONE, Button.YES, Button.NO)
_STRIP = {"strip": Lamps(strip=((0.2, 0.2, 0.2),) * 3)}


class Bench:
    """What `calibrate`, `doctor` and `monitor` work at."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._started = time.monotonic()
        self._t = 0

    def fill_the_garden(self) -> None:
        """So that each switch can show that it works. At a real bench there are no hands to do it."""

    def ticks(self, milliseconds: float = float("inf"), virtual: bool = False) -> Iterator[int]:
        """The times at which to scan. On a virtual clock they come without waiting."""
        end = self._t + milliseconds if virtual else self._now() + milliseconds
        while self._t < end:
            if not virtual:
                time.sleep(SCAN_MS / 1000)
            self._t = self._t + SCAN_MS if virtual else self._now()
            yield self._t

    def _now(self) -> int:
        return max(self._t, round((time.monotonic() - self._started) * 1000))


@runtime_checkable
class Assistant(Protocol):
    """Whoever presses the buttons and looks at the lights for the doctor."""

    def press(self, button: Button) -> frozenset[Button]:
        """Have the button pressed, and return what the board saw."""

    def sees(self, name: str, lamps: Lamps) -> bool:
        """Show the lamps, and tell whether just that light is on."""


def check_presses(settings: Settings, assistant: Assistant) -> list[Check]:
    fitted = [button for button in settings.buttons if button is not Button.CAGE or settings.cage_switch]
    if not fitted:
        return []
    seen = {button: assistant.press(button) for button in fitted}
    faults = [_button_fault(settings, button, down) for button, down in seen.items() if down != {button}]
    return faults or [Wording(settings.language).check("buttons", Status.OK, "all-answer", count=len(fitted))]


def lights_of(settings: Settings) -> dict[str, Lamps]:
    """Each light that the box has, by name, with nothing else lit."""
    lights = {name: Lamps.lit(led.place) for name, led in settings.leds.items()}
    return lights | (_STRIP if settings.strip else {})


def check_lights(settings: Settings, assistant: Assistant) -> list[Check]:
    lights = lights_of(settings)
    if not lights:
        return []
    dark = [name for name, lamps in lights.items() if not assistant.sees(name, lamps)]
    word = Wording(settings.language)
    faults = [_light_fault(settings, name) for name in dark]
    return faults or [word.check("LEDs", Status.OK, "lights", lights=word.names(lights))]


def _button_fault(settings: Settings, button: Button, down: frozenset[Button]) -> Check:
    word, on_pico = Wording(settings.language), settings.board is BoardKind.BRIDGE
    pin = f"GP{pins.PICO_BUTTONS[button]}" if on_pico else f"BCM {settings.buttons[button]}"
    status = Status.FAILED if down or button in ESSENTIAL else Status.WARNING  # the die's are optional
    key, others = "crossed" if down else "no-answer", word.names(sorted(down), word("and"))
    return word.check(
        "buttons", status, key, fix="button", button=word.names([button]), others=others, pin=pin
    )


def _light_fault(settings: Settings, name: str) -> Check:
    word = Wording(settings.language)
    led, pin = settings.leds.get(name), None
    if led and settings.board is BoardKind.BRIDGE:
        pin = f"GP{(*pins.PICO_RGB, pins.PICO_MOUSE_LED)[led.place]}"
    elif led:
        pin = f"BCM {led.pin}"
    fix = "light" if pin else "strip"
    return word.check("LEDs", Status.WARNING, "wrong-light", fix=fix, light=word.names([name]), pin=pin)

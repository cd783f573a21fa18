"""The doctor's checks that take a finger, an eye or an ear."""

from typing import Protocol

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.diagnosis.checks import Check, Status
from mausgetrixt_hw.settings import BoardKind, Settings

ESSENTIAL = (Button.ROLL, Button.DONE, Button.YES, Button.NO)
LIGHTS = {
    "red": Lamps(rgb=(1, 0, 0)),
    "green": Lamps(rgb=(0, 1, 0)),
    "blue": Lamps(rgb=(0, 0, 1)),
    "mouse": Lamps(mouse=True),
}
_STRIP = {"strip": Lamps(strip=((0.2, 0.2, 0.2),) * 3)}


class Assistant(Protocol):
    def press(self, button: Button) -> frozenset[Button]:
        """Have the button pressed, and return what the board saw."""

    def sees(self, name: str, lamps: Lamps) -> bool:
        """Show the lamps, and tell whether just that light is on."""


def check_presses(settings: Settings, assistant: Assistant) -> list[Check]:
    fitted = [button for button in settings.buttons if button is not Button.CAGE or settings.cage_switch]
    seen = {button: assistant.press(button) for button in fitted}
    faults = [_button_fault(settings, button, down) for button, down in seen.items() if down != {button}]
    return faults or [Check("buttons", Status.OK, f"All {len(fitted)} answer when pressed.")]


def check_lights(settings: Settings, assistant: Assistant) -> list[Check]:
    lights = LIGHTS | (_STRIP if settings.strip else {})
    dark = [name for name, lamps in lights.items() if not assistant.sees(name, lamps)]
    faults = [
        Check("LEDs", Status.WARNING, f"The {name} light is wrong.", _light_fix(settings, name))
        for name in dark
    ]
    return faults or [Check("LEDs", Status.OK, f"These light up: {', '.join(lights)}.")]


def _button_fault(settings: Settings, button: Button, down: frozenset[Button]) -> Check:
    on_pico = settings.board is BoardKind.BRIDGE
    pin = f"GP{pins.PICO_BUTTONS[button]}" if on_pico else f"BCM {settings.buttons[button]}"
    found = f"acts as {' and '.join(sorted(down))}" if down else "does not answer"
    status = Status.FAILED if down or button in ESSENTIAL else Status.WARNING  # the die's are optional
    return Check("buttons", status, f"The {button} button {found}.", f"Wire it between {pin} and ground.")


def _light_fix(settings: Settings, name: str) -> str:
    if name not in LIGHTS:
        return "Check its 5 V, its level shifter, and that the data lead goes to the end marked DIN."
    index = list(LIGHTS).index(name)
    if settings.board is BoardKind.BRIDGE:
        pin = f"GP{(*pins.PICO_RGB, pins.PICO_MOUSE_LED)[index]}"
    else:
        pin = f"BCM {(*settings.rgb_led, settings.mouse_led)[index]}"
    return f"Its anode goes through a resistor to {pin}, and its cathode to ground."

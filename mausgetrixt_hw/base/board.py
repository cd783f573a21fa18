"""What the companion needs from a box's electronics, whichever they are."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol

SCAN_MS = 10

Rgb = tuple[float, float, float]  # each from 0 to 1
# By input name (see pins.py): a pin's level or ADC counts; None if unreadable.
Inputs = Mapping[str, int | None]


class Button(StrEnum):
    """The box's buttons. The first six are the faces of a die."""

    BLUE = "blue"
    PINK = "pink"
    YELLOW = "yellow"
    CLOVER = "clover"
    MOUSE = "mouse"
    SIX = "six"
    ROLL = "roll"
    DONE = "done"
    YES = "yes"
    NO = "no"
    CAGE = "cage"  # Mouse Trap's cage switch, which is wired like a button


# In Mouse Trap these stand for one to six.
DIE_BUTTONS = (Button.BLUE, Button.PINK, Button.YELLOW, Button.CLOVER, Button.MOUSE, Button.SIX)


class Scan(NamedTuple):
    """What all sensors and buttons showed at one moment."""

    inputs: Inputs  # the very same object for as long as nothing changes, which makes idle scans cheap
    down: frozenset[Button]  # debounced
    stirring: bool = False  # a button has moved and is not debounced yet, so the next scan should come soon


class Lamps(NamedTuple):
    """What the RGB LED, the mouse LED and the optional strip show. Brightness runs from 0 to 1.

    In a box with plain lamps, the three goats' LEDs stand in for red, green and blue.
    """

    rgb: Rgb = (0.0, 0.0, 0.0)
    mouse: bool = False
    strip: tuple[Rgb, ...] = ()

    @property
    def levels(self) -> tuple[float, ...]:
        """Of the four LEDs."""
        return (*self.rgb, float(self.mouse))

    @staticmethod
    def lit(*places: int) -> "Lamps":
        """With these of the four LEDs on."""
        return Lamps((float(0 in places), float(1 in places), float(2 in places)), 3 in places)


class Board(Protocol):
    """The electronics of a box: its sensors, buttons and lamps.

    It is used from one thread. Once it is open, no method raises or blocks, whatever the hardware does.
    """

    def scan(self, t: int) -> Scan:
        """Read everything once. `t` is in milliseconds, and may leap ahead on a virtual clock."""

    def show(self, lamps: Lamps) -> None: ...

    def close(self) -> None: ...

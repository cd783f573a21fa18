"""Emulated electronics under a simulated bed, with the real drivers on top."""

from typing import Protocol

from mausgetrixt_hw.base.board import Board, Button, Lamps
from mausgetrixt_hw.sensing.wiring import SensorMap


class Rig(Protocol):
    """Each `board.scan(t)` sees the bed as it is at that moment. A change shows within three scans."""

    @property
    def board(self) -> Board: ...

    @property
    def sensors(self) -> SensorMap:
        """What a good calibration of this rig would be."""

    @property
    def lamps(self) -> Lamps:
        """What the LEDs' pins show."""

    def set_button(self, button: Button, down: bool) -> None: ...

    def set_dead(self, hole: int, dead: bool) -> None:
        """The hole reads None through `sensors`."""

    def set_unplugged(self, unplugged: bool) -> None:
        """The bus or the USB cable."""

    def brown_out(self) -> None:
        """The chips lose power for a moment, and wake with their power-on settings."""

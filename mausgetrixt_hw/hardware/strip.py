"""The optional WS2812 strip. SPI makes its signal, because the Pi's PWM and PCM are taken by sound."""

import os
import struct
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol

from neopixel_spi import NeoPixel_SPI

from mausgetrixt_hw.base.board import Rgb
from mausgetrixt_hw.hardware.i2c import opening

PIXELS = 12
BRIGHTNESS = 0.25  # kind to eyes, and at most 180 mA
HERTZ = 6_400_000  # eight SPI bits make one of the strip's
LATCH_SECONDS = 300e-6  # newer WS2812B need 280 µs of quiet; the driver's default is 80
DEVICE = Path("/dev/spidev0.0")
_SET_SPEED = 0x40046B04  # SPI_IOC_WR_MAX_SPEED_HZ in linux/spi/spidev.h


class SpiPort(Protocol):
    """An open SPI device that sends at `HERTZ`."""

    def write(self, data: bytes, /) -> object: ...

    def close(self) -> None: ...


def open_spi_port() -> SpiPort:
    with opening(DEVICE, "spi"), ExitStack() as opened:
        import fcntl  # Windows has none

        port = opened.enter_context(os.fdopen(os.open(DEVICE, os.O_WRONLY), "wb", buffering=0))
        fcntl.ioctl(port, _SET_SPEED, struct.pack("I", HERTZ))
        opened.pop_all()
        return port


class _SpiBus:
    """The part of `busio.SPI` that the driver calls."""

    def __init__(self, port: SpiPort) -> None:
        self.write = port.write

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def configure(self, **_: int) -> None:
        """The port has its speed already, and the strip sees no clock."""


class Strip:
    """A row of WS2812 pixels on an SPI port."""

    def __init__(self, port: SpiPort) -> None:
        self._pixels = NeoPixel_SPI(
            _SpiBus(port), PIXELS, auto_write=False, frequency=HERTZ, reset_time=LATCH_SECONDS
        )
        self._shown: tuple[Rgb, ...] | None = None  # pixels keep their colours from before a restart

    def show(self, colours: tuple[Rgb, ...]) -> bool:
        """Send the colours if they are new, and tell whether that worked. Pixels without one go dark."""
        if colours != self._shown:
            self._pixels.fill(0)
            for index, colour in enumerate(colours[:PIXELS]):
                self._pixels[index] = [round(255 * BRIGHTNESS * min(max(part, 0), 1)) for part in colour]
            try:
                self._pixels.show()
            except OSError:
                self._shown = None
                return False
            self._shown = colours
        return True

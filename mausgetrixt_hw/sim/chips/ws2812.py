"""A WS2812 strip on an SPI port's data pin. Like the real one, it only measures pulses."""

import re

from mausgetrixt_hw.base.board import Rgb
from mausgetrixt_hw.hardware.strip import HERTZ, PIXELS

_BIT_NS = 1e9 / HERTZ
_LATCH = "0" * round(280_000 / _BIT_NS)


class EmulatedStrip:
    """Stands in for the SPI port, and decodes what is written to it into colours."""

    def __init__(self) -> None:
        self.pixels = [(0, 0, 0)] * PIXELS  # red, green and blue, from 0 to 255
        self.writes = 0

    @property
    def colours(self) -> tuple[Rgb, ...]:
        return tuple((red / 255, green / 255, blue / 255) for red, green, blue in self.pixels)

    def write(self, data: bytes) -> None:
        self.writes += 1
        line = f"{int.from_bytes(data):0{8 * len(data)}b}"
        for frame in line.split(_LATCH)[:-1]:  # what no pause follows is never shown
            self._latch("".join(_bit(len(pulse) * _BIT_NS) for pulse in re.findall("1+", frame)))

    def _latch(self, bits: str) -> None:
        for index in range(min(len(bits) // 24, PIXELS)):
            green, red, blue = int(bits[24 * index : 24 * index + 24], 2).to_bytes(3)
            self.pixels[index] = (red, green, blue)

    def close(self) -> None:
        pass


def _bit(high_ns: float) -> str:
    if 220 <= high_ns <= 380:
        return "0"
    if 580 <= high_ns <= 1000:
        return "1"
    raise ValueError(f"To a WS2812B, a pulse of {high_ns:.0f} ns is neither 0 nor 1")

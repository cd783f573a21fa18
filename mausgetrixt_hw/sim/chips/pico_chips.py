"""A Pico's pins and what is soldered to them, behind the classes of MicroPython's `machine` and `neopixel`.

The tests also load this file into the real MicroPython, so it imports nothing at run time.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from mausgetrixt_hw.sim.chips.mcp23017 import Mcp23017

EIO = 5


class Circuit:
    """The state of everything that is soldered to an emulated Pico."""

    def __init__(self, select: Sequence[int], adc: Sequence[int], i2c: Sequence[int], strip: int) -> None:
        self.select, self.adc, self.i2c, self.strip = select, adc, i2c, strip
        self.counts = [0] * 32  # at the multiplexers' inputs
        self.grounded: set[int] = set()  # pins that a button holds low
        self.expanders: dict[int, Mcp23017] = {}
        self.sda_held = 0  # a chip keeps SDA low for this many more clock pulses
        self.pixels: list[tuple[int, ...]] = []  # a strip keeps them through a reset
        self.reset()

    def reset(self) -> None:
        self.channel = 0
        self.bus_has_its_pins = False
        self.outputs: dict[int, float] = {}  # from 0 to 1


class Part:
    """A stand-in for one of MicroPython's hardware classes, which works on a `Circuit`."""

    circuit: Circuit


class Pin(Part):
    """`machine.Pin`: a button's input, or an output."""

    IN, OUT, OPEN_DRAIN, PULL_UP = 0, 1, 2, 1

    def __init__(self, gp: int, mode: int = IN, pull: int | None = None, value: int | None = None) -> None:
        self.gp, self.mode, self.pull = gp, mode, pull
        self.line = 1 << self.circuit.select.index(gp) if gp in self.circuit.select else 0
        self.level = 1
        if mode and gp in self.circuit.i2c:
            self.circuit.bus_has_its_pins = False
        if value is not None:
            self.value(value)

    def value(self, level: int | None = None) -> int | None:
        circuit = self.circuit
        if level is None:
            pulled_up = self.pull == 1 or (self.gp == circuit.i2c[0] and not circuit.sda_held)
            return pulled_up and self.gp not in circuit.grounded
        if self.mode and self.gp in circuit.i2c:
            if self.gp == circuit.i2c[1] and level > self.level:
                circuit.sda_held = max(0, circuit.sda_held - 1)
            self.level = level
        elif self.mode and self.line:
            circuit.channel = circuit.channel | self.line if level else circuit.channel & ~self.line
        elif self.mode:
            circuit.outputs[self.gp] = 1 if level else 0
        return None


class ADC(Part):
    """`machine.ADC`: reads whichever sensor the multiplexer has selected."""

    def __init__(self, pin: Pin) -> None:
        circuit, counts, first = self.circuit, self.circuit.counts, 16 * self.circuit.adc.index(pin.gp)
        self.read_u16 = lambda: counts[first + circuit.channel] << 4  # a closure: 160 calls a scan


class PWM(Part):
    """`machine.PWM`: a dimmed LED."""

    def __init__(self, pin: Pin) -> None:
        self.gp = pin.gp

    def freq(self, hertz: int) -> None:
        self.hertz = hertz

    def duty_u16(self, duty: int) -> None:
        self.circuit.outputs[self.gp] = duty / 65535


class I2C(Part):
    """`machine.I2C`: the bus to the emulated expanders."""

    def __init__(self, unit: int, *, sda: Pin, scl: Pin, freq: int, timeout: int) -> None:
        if (unit, sda.gp, scl.gp) != (sda.gp // 2 % 2, self.circuit.i2c[0], self.circuit.i2c[1]):
            raise ValueError("bad SDA or SCL pin")
        self.circuit.bus_has_its_pins = True

    def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
        return self._chip(address).transfer(bytes((register,)), count)

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self._chip(address).transfer(bytes((register,)) + data, 0)

    def _chip(self, address: int) -> Mcp23017:
        if (
            address not in self.circuit.expanders
            or self.circuit.sda_held
            or not self.circuit.bus_has_its_pins
        ):
            raise OSError(EIO)
        return self.circuit.expanders[address]


class NeoPixel(Part):
    """`neopixel.NeoPixel`: the LED strip."""

    def __init__(self, pin: Pin, count: int) -> None:
        self.gp, self.pixels = pin.gp, [(0, 0, 0)] * count

    def __setitem__(self, index: int, colour: Sequence[int]) -> None:
        self.pixels[index] = (colour[0], colour[1], colour[2])

    def fill(self, colour: Sequence[int]) -> None:
        self.pixels = [(colour[0], colour[1], colour[2])] * len(self.pixels)

    def write(self) -> None:
        if self.gp == self.circuit.strip:
            self.circuit.pixels = list(self.pixels)

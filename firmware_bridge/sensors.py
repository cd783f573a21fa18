"""The two ways to read a garden. Each `read()` gives a list of 16-bit numbers."""

import time

import pins
from machine import ADC, I2C, Pin

SETTLE_US = 20
# Channels in Gray code order, each with the one select line that leads to it from the channel before.
CHANNELS = (0, 1, 3, 2, 6, 7, 5, 4, 12, 13, 15, 14, 10, 11, 9, 8)
LINES = (3, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0)

# The MCP23017's registers
IODIR, IPOL, IOCON, GPPU, GPIO = 0x00, 0x02, 0x0A, 0x0C, 0x12
IOCON_IF_BANKED = 0x05
INPUTS = b"\x7f\x7f"  # GPA7 and GPB7 can corrupt the bus as inputs
UNREADABLE = 0xFFFF


class Multiplexers:
    """Two 74HC4067 on shared select lines: 32 inputs, in counts from 0 to 4095."""

    def __init__(self):
        select = [Pin(gp, Pin.OUT, value=0) for gp in pins.MUX_SELECT]
        self.steps = [(CHANNELS[n], select[line], CHANNELS[n] >> line & 1) for n, line in enumerate(LINES)]
        self.adcs = [ADC(Pin(gp)).read_u16 for gp in pins.MUX_ADC]
        self.counts = [0] * 32

    def read(self):
        first, second = self.adcs
        for channel, line, level in self.steps:
            line.value(level)
            time.sleep_us(SETTLE_US)
            self.counts[channel] = measure(first)
            self.counts[16 + channel] = measure(second)
        return self.counts


def measure(sample):
    sample()  # this one still carries charge from the input before
    return (sample() + sample() + sample() + sample()) >> 6


def open_bus():
    return I2C(0, sda=Pin(pins.SDA), scl=Pin(pins.SCL), freq=100_000, timeout=2000)


def clock_the_bus_free():
    """A chip that has missed a pulse keeps SDA low. Nine more make it let go, and then comes a stop."""
    sda, scl = Pin(pins.SDA, Pin.OPEN_DRAIN, value=1), Pin(pins.SCL, Pin.OPEN_DRAIN, value=1)
    for line, level in [(scl, 0), (scl, 1)] * 9 + [(scl, 0), (sda, 0), (scl, 1), (sda, 1)]:
        line.value(level)
        time.sleep_us(5)


class Expanders:
    """Three MCP23017: for each, port A in the low byte and port B in the high, or UNREADABLE."""

    def __init__(self):
        self.bus = open_bus()
        self.ready = set()

    def read(self):
        if not Pin(pins.SDA).value():  # between two transfers, nobody should be holding it
            clock_the_bus_free()
            self.bus = open_bus()
        return [self.read_chip(address) for address in pins.EXPANDERS]

    def read_chip(self, address):
        try:
            if address not in self.ready:
                self.set_up(address)
                return UNREADABLE  # give the pull-ups a scan to lift the leads
            ports = self.bus.readfrom_mem(address, GPIO, 2)
            # A brown-out switches the pull-ups off without a word, so ask after each reading.
            if self.bus.readfrom_mem(address, GPPU, 2) == INPUTS:
                return (ports[0] | ports[1] << 8) & 0x7F7F
        except OSError:
            pass
        self.ready.discard(address)
        return UNREADABLE

    def set_up(self, address):
        self.bus.writeto_mem(address, IOCON_IF_BANKED, b"\x00")  # harmless if the chip is not banked
        self.bus.writeto_mem(address, IOCON, b"\x00")
        self.bus.writeto_mem(address, IODIR, INPUTS)
        self.bus.writeto_mem(address, IPOL, b"\x00\x00")
        self.bus.writeto_mem(address, GPPU, INPUTS)
        self.ready.add(address)

"""Notices an I2C bus that a chip holds low, and frees it.

A chip that has missed a clock pulse waits for it with the data line down. Nine more pulses make it let go
(the I2C specification, section 3.1.16). The Pi's driver does not send them, so `pinctrl` does.
"""

import errno
import re
import subprocess

from mausgetrixt_hw.hardware.i2c import Wire

NOBODY = 0x03  # a reserved address. With the data line low, even that seems to answer.
SDA, SCL = "2", "3"  # of bus 1
_STUCK = (errno.ETIMEDOUT, errno.EAGAIN)  # the latter is lost arbitration, on a Pi 5


def is_stuck(wire: Wire) -> bool:
    try:
        wire.transfer(NOBODY, b"", 1)
    except OSError as error:
        return error.errno in _STUCK
    return True


def clock_the_bus_free() -> None:
    """Lines are only pulled low or let go, never driven high. Without `pinctrl`, nothing happens."""
    functions = {pin: re.search(r":\s+(a\d)\b", _pinctrl("get", pin)) for pin in (SDA, SCL)}
    restore = [(pin, found[1]) for pin, found in functions.items() if found]
    if len(restore) < len(functions):
        return
    low, released = ("op", "dl"), ("ip",)
    stop = [(SCL, *low), (SDA, *low), (SCL, *released), (SDA, *released)]
    for setting in [(SDA, *released), *[(SCL, *low), (SCL, *released)] * 9, *stop, *restore]:
        _pinctrl("set", *setting)


def _pinctrl(*words: str) -> str:
    try:
        return subprocess.run(["pinctrl", *words], capture_output=True, text=True, timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""

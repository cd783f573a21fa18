"""The ring kit's I2C bus: TCA9548A hubs, a socket on each of their ports, and all that can go wrong there."""

import errno
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import compress
from operator import and_

from mausgetrixt_hw.hardware.i2c import TIMEOUT_MS
from mausgetrixt_hw.pins import STRIPS, BusPlan
from mausgetrixt_hw.sim.chips.i2c import NoisyWire, clock_periods
from mausgetrixt_hw.sim.chips.tmag5273 import Tmag5273

HUB_PORTS = range(8)
NO_ANSWER = 121  # Linux's EREMOTEIO, which Windows and macOS have no name for
_BITS = [[byte >> port & 1 for port in HUB_PORTS] for byte in range(256)]


class Line(Enum):
    """One of the bus's two wires."""

    DATA = auto()
    CLOCK = auto()


@dataclass
class Socket:
    """A stretch of the bus, with the sensors on it by their addresses."""

    sensors: dict[int, Tmag5273] = field(default_factory=dict)
    plugged: bool = True
    held_low: Line | None = None

    def reset(self) -> None:
        for sensor in self.sensors.values():
            sensor.reset()


class Hub:
    """A TCA9548A. Its register has a bit for each port that is joined to the bus, and is 0 after power-on."""

    def __init__(self) -> None:
        self.sockets = [Socket() for _ in HUB_PORTS]
        self.plugged = True
        self.control = 0

    def transfer(self, out: bytes | bytearray, count: int) -> bytes:
        before, self.control = self.control, out[-1] if out else self.control
        return bytes([before]) * count  # a new selection takes effect only at the stop condition

    def reset(self) -> None:
        self.control = 0
        for socket in self.sockets:
            socket.reset()


class RingWire(NoisyWire):
    """Takes the place of /dev/i2c-1. Each transfer takes its time on the clock `now`, in microseconds."""

    def __init__(self, hertz: int = 400_000, plan: BusPlan = STRIPS) -> None:
        super().__init__()
        self.hubs = {address: Hub() for address in plan.hubs}
        self.trunk = Socket()  # the cable from the Pi
        self.sockets = {
            f"{address:#04x}.{number}": hub.sockets[number]
            for address, hub in self.hubs.items()
            for number in HUB_PORTS
        }
        self.powered = True
        self.stuck_errors: dict[Line, int] = {Line.CLOCK: errno.ETIMEDOUT}  # which differ from Pi to Pi
        self.now, self._period = 0.0, 1e6 / hertz
        self._joined = [self.trunk]

    def transfer(self, address: int, out: bytes | bytearray, count: int) -> bytes:
        self.transfers += 1
        live = self._joined if self.powered and self.trunk.plugged else []
        for socket in live:
            if socket.held_low and socket.plugged:
                return self._held(socket.held_low, out, count)
        flips = self._upset()
        answer = self._answer(live, address, out, count) if live and flips is not None else None
        if answer is None:
            self._spend(clock_periods(0, 0))
            raise OSError(NO_ANSWER, "Remote I/O error")
        self._spend(clock_periods(len(out), count))
        return bytes(byte ^ flips for byte in answer) if flips else answer

    def set_unplugged(self, unplugged: bool, what: int | str | None = None) -> None:
        """A hub by its address, a port by its name, or everything. Each cable carries the power too."""
        self._part(what).plugged = not unplugged
        self.brown_out(what)

    def set_power(self, on: bool) -> None:
        if on != self.powered:
            self.powered = on
            self.brown_out()

    def brown_out(self, what: int | str | None = None) -> None:
        for part in (self._part(what), *(self.hubs.values() if what is None else ())):
            part.reset()
        self._join()

    def _part(self, what: int | str | None) -> Socket | Hub:
        if what is None:
            return self.trunk
        return self.hubs[what] if isinstance(what, int) else self.sockets[what]

    def _answer(self, live: list[Socket], address: int, out: bytes | bytearray, count: int) -> bytes | None:
        if (hub := self.hubs.get(address)) and hub.plugged:
            selection = hub.transfer(out, count)
            self._join()
            return selection
        answer = None
        for socket in live:
            if address in socket.sensors and socket.plugged:
                own = socket.sensors[address].transfer(out, count, self.now)
                answer = own if answer is None else bytes(map(and_, answer, own))  # low wins
        return answer

    def _held(self, line: Line, out: bytes | bytearray, count: int) -> bytes:
        if line is Line.CLOCK:
            self.now += 1000 * TIMEOUT_MS
        self._spend(clock_periods(len(out), count))
        if line in self.stuck_errors:
            raise OSError(self.stuck_errors[line], "The bus is stuck")
        return bytes(count)  # the Pi takes the low line for acknowledgements, and for zeros

    def _join(self) -> None:
        self._joined = [self.trunk]
        for hub in self.hubs.values():
            if hub.control:
                self._joined += compress(hub.sockets, _BITS[hub.control])

    def _spend(self, bits: int) -> None:
        self.bits += bits
        self.now += bits * self._period

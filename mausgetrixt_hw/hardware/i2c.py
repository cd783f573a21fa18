"""Linux's /dev/i2c-N in the shape that Adafruit's drivers expect of a bus."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import Text, cause_of

DEVICES = Path("/dev")
ADAPTERS = Path("/sys/bus/i2c/devices")
_SET_TIMEOUT = 0x0702  # I2C_TIMEOUT in linux/i2c-dev.h, which counts in tens of milliseconds
TIMEOUT_MS = 30  # the kernel's own second would stall the buttons and lights whenever a wire shorts


class Wire(Protocol):
    """Two wires with chips on them: the kernel's, or emulated ones."""

    def transfer(self, address: int, out: bytes | bytearray, count: int) -> bytes:
        """Write `out`, then read `count` bytes, in one transaction. Any failure is an OSError."""

    def close(self) -> None: ...


class LinuxWire:
    """An open I2C device file, which makes one transfer at a time."""

    def __init__(self, device: Path) -> None:
        import fcntl

        from smbus2 import SMBus, i2c_msg

        self._message = i2c_msg
        self._bus = SMBus()
        try:
            self._bus.open(str(device))
            fcntl.ioctl(self._bus.fd or 0, _SET_TIMEOUT, TIMEOUT_MS // 10)
        except OSError:
            self._bus.close()
            raise

    def transfer(self, address: int, out: bytes | bytearray, count: int) -> bytes:
        messages = [self._message.write(address, bytes(out))] if out or not count else []
        if count:
            messages.append(self._message.read(address, count))
        self._bus.i2c_rdwr(*messages)
        return bytes(messages[-1]) if count else b""

    def close(self) -> None:
        self._bus.close()


@contextmanager
def opening(path: Path, kind: str) -> Iterator[None]:
    """Says what to do if a device file of this `kind`, "i2c" or "spi", does not open."""
    try:
        yield
    except ImportError:
        raise UserError(Text("faults", "needs-linux")) from None
    except FileNotFoundError:
        raise UserError(Text("faults", f"no-{kind}", path=path)) from None
    except PermissionError:
        raise UserError(Text("faults", "not-allowed", path=path, group=kind)) from None
    except OSError as error:
        raise UserError(Text("faults", f"broken-{kind}", path=path, cause=cause_of(error))) from None


def open_wire(number: int) -> Wire:
    path = DEVICES / f"i2c-{number}"
    with opening(path, "i2c"):
        return LinuxWire(path)


def bus_speed(number: int) -> int | None:
    """In hertz, as the device tree has it. None where that cannot be told."""
    try:
        return int.from_bytes((ADAPTERS / f"i2c-{number}/of_node/clock-frequency").read_bytes()) or None
    except OSError:
        return None


class Bus:
    """The part of `busio.I2C` that the drivers call. One thread owns it, so the lock is always free."""

    def __init__(self, wire: Wire) -> None:
        self._transfer = wire.transfer

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def writeto(self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        self._transfer(address, buffer[start:end], 0)

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        buffer[start:end] = self._transfer(address, b"", len(buffer[start:end]))

    def writeto_then_readfrom(
        self,
        address: int,
        buffer_out: bytearray,
        buffer_in: bytearray,
        *,
        out_start: int,
        out_end: int,
        in_start: int,
        in_end: int,
    ) -> None:
        # The driver passes one bytearray as both buffers; slicing copies what goes out.
        buffer_in[in_start:in_end] = self._transfer(address, buffer_out[out_start:out_end], in_end - in_start)


def answering(wire: Wire, addresses: Iterable[int]) -> list[int]:
    """The addresses at which something answers. It only reads."""
    return [address for address in addresses if answers(wire, address)]


def answers(wire: Wire, address: int) -> bool:
    try:
        wire.transfer(address, b"", 1)
    except OSError:
        return False
    return True

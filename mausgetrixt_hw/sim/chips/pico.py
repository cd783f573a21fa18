"""A Pico in this process: the firmware's own files, on emulated pins and an in-memory USB cable."""

import builtins
import operator
from collections import deque
from functools import cache
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, Protocol

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.languages import Text
from mausgetrixt_hw.hardware.bridge.firmware import firmware_files
from mausgetrixt_hw.hardware.bridge.link import Cable
from mausgetrixt_hw.sim.chips import pico_chips
from mausgetrixt_hw.sim.chips.pico_chips import Circuit


def new_circuit() -> Circuit:
    adc, i2c = tuple(pins.PICO_MUX_ADC.values()), (pins.PICO_SDA, pins.PICO_SCL)
    return Circuit(pins.PICO_MUX_SELECT, adc, i2c, pins.PICO_STRIP)


class Pico(Protocol):
    """What a rig needs of a Pico. The tests have a second kind, in a real MicroPython."""

    @property
    def cable(self) -> Cable: ...

    def step(self) -> None:
        """Let the firmware scan once."""

    def reset(self) -> None: ...

    def set_unplugged(self, unplugged: bool) -> None: ...


class MemoryCable:
    """The host's end of the USB cable to an emulated Pico."""

    name: str = Text("faults", "simulated-port")
    problem: str = Text("faults", "unplugged", name=name)

    def __init__(self) -> None:
        self.plugged = True
        self.to_host = bytearray()
        self.to_pico: deque[int] = deque()

    def read(self) -> bytes | None:
        data = bytes(self.to_host)
        self.to_host.clear()
        return data if self.plugged else None

    def write(self, data: bytes) -> None:
        self.to_pico.extend(data)

    def redial(self) -> None:
        self.to_host.clear()

    def close(self) -> None:
        self.plugged = False


class EmulatedPico:
    """Each has its own copy of the firmware's modules, but for main.py, which only keeps time."""

    def __init__(self, circuit: Circuit) -> None:
        self.cable = MemoryCable()
        self.hung = False
        self.ticks, self.scan_ms = 0, 10  # its clock goes on by a scan at each step
        self._circuit = circuit
        self._modules: dict[str, Any] = _micropython(circuit, self)
        self.firmware = self._import("bridge")
        self.reset()

    def step(self) -> None:
        if self.cable.plugged and not self.hung:
            self.ticks += self.scan_ms
            self.bridge.step()

    def reset(self) -> None:
        self._circuit.reset()
        self.cable.to_pico.clear()
        self.bridge = self.firmware.Bridge()

    def set_unplugged(self, unplugged: bool) -> None:
        if unplugged == self.cable.plugged:
            self.cable.plugged = not unplugged
            self.reset()  # the cable is its power, too

    def _import(self, name: str, *context: Any) -> Any:
        if name not in self._modules and name in _compiled():
            module = self._modules[name] = ModuleType(name)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            exec(_compiled()[name], vars(module))
        return self._modules.get(name) or builtins.__import__(name, *context)


@cache
def _compiled() -> dict[str, CodeType]:
    return {path.stem: compile(path.read_bytes(), path, "exec") for path in firmware_files()}


def _micropython(circuit: Circuit, pico: EmulatedPico) -> dict[str, Any]:
    """The modules that a Pico has, and that Python lacks or has otherwise."""
    cable = pico.cable
    parts = {
        part.__name__: type(part.__name__, (part,), {"circuit": circuit})
        for part in (pico_chips.Pin, pico_chips.ADC, pico_chips.PWM, pico_chips.I2C, pico_chips.NeoPixel)
    }
    stdin = SimpleNamespace(buffer=SimpleNamespace(read=lambda _: bytes((cable.to_pico.popleft(),))))
    stdout = SimpleNamespace(buffer=SimpleNamespace(write=cable.to_host.extend))
    poller = SimpleNamespace(register=lambda *_: None, poll=lambda _: bool(cable.to_pico))
    return {
        "neopixel": SimpleNamespace(NeoPixel=parts.pop("NeoPixel")),
        "machine": SimpleNamespace(**parts),
        "sys": SimpleNamespace(stdin=stdin, stdout=stdout),
        "select": SimpleNamespace(poll=lambda: poller, POLLIN=1),
        "time": SimpleNamespace(
            sleep_us=lambda _: None, ticks_ms=lambda: pico.ticks, ticks_diff=operator.sub
        ),
    }

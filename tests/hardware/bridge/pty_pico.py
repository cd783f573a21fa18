"""A Pico in a process of its own, on a pty that the host opens with pyserial."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mausgetrixt_hw.hardware.bridge.cable import UsbCable
from mausgetrixt_hw.hardware.bridge.firmware import firmware_files
from mausgetrixt_hw.sim.chips import pico_chips
from mausgetrixt_hw.sim.chips.pico import new_circuit

MICROPYTHON = os.environ.get("MICROPYTHON") or shutil.which("micropython")
INTERPRETER = [MICROPYTHON] if MICROPYTHON else [sys.executable, "-S", "-B", "-u"]

needs_pty = pytest.mark.skipif(not hasattr(os, "openpty"), reason="this system has no ptys")


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Socket:
    """A USB socket: `port` is there while something is plugged in."""

    def __init__(self, folder):
        self.port = folder / "ttyACM0"
        self.ends = ()

    def plug(self):
        import tty

        self.ends = device, host = os.openpty()
        tty.setraw(host)
        self.port.symlink_to(os.ttyname(host))
        return device

    def unplug(self):
        self.port.unlink(missing_ok=True)
        for end in self.ends:
            os.close(end)
        self.ends = ()


def start_interpreter(flash, usb, pipes=()):
    circuit = new_circuit()
    wiring = json.dumps([circuit.select, circuit.adc, circuit.i2c, circuit.strip])
    script, chips = Path(__file__).with_name("on_the_pico.py"), Path(pico_chips.__file__).parent
    command = [*INTERPRETER, script, chips, wiring, *map(str, pipes)]
    return subprocess.Popen(command, cwd=flash, stdin=usb, stdout=usb, pass_fds=pipes)


class PtyPico:
    """For a BridgeRig. The firmware's clock waits for the host's, so a game takes no real time."""

    def __init__(self, circuit, folder):
        self.circuit, self.socket, self.flash = circuit, Socket(folder), folder / "flash"
        self.flash.mkdir()
        for file in firmware_files():
            shutil.copy(file, self.flash)
        self.usb = self.socket.plug()
        self.cable = UsbCable(str(self.socket.port))
        self._power_on()

    def step(self):
        if self.process:
            circuit = self.circuit
            message = self._answer([circuit.counts, list(circuit.grounded), list(circuit.expanders)])
            while message[0] == "i2c":
                _, address, out, count = message
                message = self._answer(list(circuit.expanders[address].transfer(bytes(out), count)))
            _, self.ticks, outputs, circuit.pixels = message
            circuit.outputs = dict(outputs)

    def reset(self):
        self._power_off()
        self._power_on()

    def set_unplugged(self, unplugged):
        if unplugged:
            self._power_off()
            self.socket.unplug()
        else:
            self.usb = self.socket.plug()
            self._power_on()

    def _power_on(self):
        (theirs_in, ours_out), (ours_in, theirs_out) = os.pipe(), os.pipe()
        self.process = start_interpreter(self.flash, self.usb, (theirs_in, theirs_out))
        os.close(theirs_in)
        os.close(theirs_out)
        self._out, self._in = os.fdopen(ours_out, "wb", buffering=0), os.fdopen(ours_in, "rb")
        _, self.implementation = json.loads(self._in.readline())
        wait_for(lambda: self.cable.read() is not None)

    def _power_off(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self._out.close()
            self._in.close()
            self.process = None

    def _answer(self, answer):
        data = json.dumps(answer).encode()
        self._out.write(b"%04d%s" % (len(data), data))
        return json.loads(self._in.readline())

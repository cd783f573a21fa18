"""Runs in MicroPython (or else in CPython), with a pty for its USB port and the current folder for its flash.

Arguments: the folder of pico_chips.py, the circuit's pins as JSON, and for lockstep two pipes from and to
the test. In lockstep each `sleep_ms` waits for the test's next scan; otherwise this is a Pico with a REPL.
"""

import json
import sys
import time as real_time

MICROPYTHON = sys.implementation.name == "micropython"


class Module:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Reset(BaseException):
    pass


def reset():
    raise Reset


def ask(*message):
    to_test.write(json.dumps(message).encode() + b"\n")
    return json.loads(from_test.read(int(from_test.read(4) or sys.exit())))  # its length, then the answer


class RemoteExpander:
    def __init__(self, address):
        self.address = address

    def transfer(self, out, count):
        return bytes(ask("i2c", self.address, list(out), count))


class Clock:
    now = 2**30 - 500  # ticks wrap half a second after power-on

    def ticks_ms(self):
        return self.now % 2**30

    def ticks_diff(self, later, earlier):
        return (later - earlier + 2**29) % 2**30 - 2**29

    def sleep_us(self, us):
        self.now += circuit.channel & 1  # as if a scan of 16 channels took 8 ms

    def sleep_ms(self, ms):
        self.now += ms
        if lockstep:
            feel(*ask("scanned", self.now, list(circuit.outputs.items()), circuit.pixels))
        else:
            real_time.sleep(ms / 1000)


def feel(counts, grounded, expanders):
    circuit.counts[:] = counts
    circuit.grounded = set(grounded)
    circuit.expanders = {address: RemoteExpander(address) for address in expanders}


def raw_repl():
    """As much of MicroPython's raw REPL as mpremote needs, without the optional raw paste."""
    banner, code, names = b"raw REPL; CTRL-B to exit\r\n>", b"", {}
    write = sys.stdout.buffer.write
    while True:
        byte = sys.stdin.buffer.read(1)
        if byte == b"\x01":
            write(b"R\x00" if code == b"\x05A" else banner)
            code = b""
        elif byte != b"\x04":
            code += byte
        elif code:
            write(b"OK")
            write(b"\x04" + execute(code, names) + b"\x04>")
            code = b""
        else:
            write(b"OK\r\nMPY: soft reboot\r\n" + banner)


def execute(code, names):
    try:
        exec(code.decode(), names)
    except Exception as error:
        missing = isinstance(error, OSError) and error.errno == 2
        text = "OSError: [Errno 2] ENOENT" if missing else f"{type(error).__name__}: {error}"
        return f"Traceback (most recent call last):\r\n{text}\r\n".encode()
    return b""


def power_on():
    with open("main.py") as main:  # noqa: PTH123 (MicroPython has no pathlib)
        exec(main.read(), {"__name__": "__main__"})


if MICROPYTHON:
    sys.modules["__future__"] = Module(annotations=None)
else:
    sys.stdin = Module(buffer=sys.stdin.buffer.raw, fileno=sys.stdin.fileno)  # a Pico does not read ahead
    sys.implementation.version = (1, 29, 0)

sys.path.insert(0, sys.argv[1])
chips = __import__("pico_chips")
sys.path[0] = "."
circuit = chips.Part.circuit = chips.Circuit(*json.loads(sys.argv[2]))
sys.modules["machine"] = Module(Pin=chips.Pin, ADC=chips.ADC, PWM=chips.PWM, I2C=chips.I2C, reset=reset)
sys.modules["neopixel"] = Module(NeoPixel=chips.NeoPixel)
sys.modules["time"] = Clock()

lockstep = len(sys.argv) > 3
if lockstep:
    from_test, to_test = open(int(sys.argv[3]), "rb"), open(int(sys.argv[4]), "wb", 0)  # noqa: SIM115, PTH123
    feel(*ask("powered", sys.implementation.name))
    power_on()
try:
    raw_repl()
except Reset:
    power_on()

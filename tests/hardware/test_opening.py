"""`open_board` on a make-believe Pi: device files in a folder, and emulated chips behind ioctl."""

import ctypes
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path
from random import Random
from types import ModuleType, SimpleNamespace

import pytest

from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli.doctor import check_devices
from mausgetrixt_hw.hardware import gpio, i2c, strip
from mausgetrixt_hw.hardware.boards import open_board
from mausgetrixt_hw.sensing.kits import Kit, Seen, Sensor
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.chips.i2c import EmulatedWire
from mausgetrixt_hw.sim.chips.ring_bus import Line
from mausgetrixt_hw.sim.chips.ws2812 import EmulatedStrip
from mausgetrixt_hw.sim.ring_rig import RingRig

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="smbus2 is for Linux")

SETTINGS = Settings(board=BoardKind.EXPANDER, kit=Kit.TUFT, strip=True)
I2C_TIMEOUT, I2C_RDWR, SPI_SPEED = 0x0702, 0x0707, 0x40046B04


class Kernel:
    def __init__(self):
        self.wire, self.options = EmulatedWire([0x20, 0x21]), {}

    def ioctl(self, descriptor, request, argument):
        if request != I2C_RDWR:
            self.options[request] = argument
            return
        for message in argument.msgs[: argument.nmsgs]:
            if message.flags & 1:
                ctypes.memmove(message.buf, self.wire.transfer(message.addr, b"", message.len), message.len)
            else:
                self.wire.transfer(message.addr, bytes(message), 0)


@pytest.fixture
def pi(tmp_path, mocker, monkeypatch):
    dev, kernel = tmp_path / "dev", Kernel()
    dev.mkdir()
    for name in ("i2c-1", "spidev0.0", "gpiochip0", "gpiochip1", "gpiochip15"):
        (dev / name).touch()
    monkeypatch.setattr(i2c, "DEVICES", dev)
    monkeypatch.setattr(gpio, "DEVICES", dev)
    monkeypatch.setattr(strip, "DEVICE", dev / "spidev0.0")
    mocker.patch("smbus2.smbus2.ioctl", kernel.ioctl)
    mocker.patch("fcntl.ioctl", kernel.ioctl)
    mocker.patch("gpiozero.pins.local.get_pi_revision", return_value=0xC04170)  # a Pi 5
    shutil.copy(Path(__file__).with_name("fake_lgpio.py"), tmp_path / "lgpio.py")
    monkeypatch.syspath_prepend(tmp_path)
    mocker.patch.dict(sys.modules)
    lgpio = gpio._import_lgpio()
    lgpio.labels.update({0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    return SimpleNamespace(dev=dev, kernel=kernel, lgpio=lgpio)


def open_files(folder):
    return [link for link in Path("/proc/self/fd").iterdir() if link.resolve().parent == folder.resolve()]


def test_sensors_are_read_through_smbus2(pi):
    board = open_board(SETTINGS)
    pi.kernel.wire.chips[0x21].grounded = 1 << 9
    inputs = board.scan(0).inputs
    board.close()
    assert {name: level for name, level in inputs.items() if level != 1} == {"0x21.B1": 0}
    assert pi.kernel.options[I2C_TIMEOUT] == 3


def test_buttons_and_leds_are_on_the_gpiochip_with_the_headers_label(pi):
    board = open_board(SETTINGS)
    pi.lgpio.levels[15, 17] = 0
    board.show(Lamps((0.0, 0.5, 0.0), mouse=True))
    down = [board.scan(t).down for t in (0, 10, 20)][-1]
    lit = [pi.lgpio.levels[15, pin] for pin in (25, 26, 27, 4)]
    board.close()
    assert (down, lit) == ({Button.ROLL}, [0, 0.5, 0, 1])


def test_the_strips_bits_reach_spidev(pi):
    board = open_board(SETTINGS)
    board.show(Lamps(strip=((0.0, 0.0, 1.0),)))
    pixels = EmulatedStrip()
    pixels.write((pi.dev / "spidev0.0").read_bytes())
    board.close()
    assert pixels.pixels[0] == (0, 0, 64)
    assert pi.kernel.options[SPI_SPEED] == struct.pack("I", 6_400_000)


def test_closing_lets_go_of_everything(pi):
    board = open_board(SETTINGS)
    assert (pi.lgpio.opened, len(open_files(pi.dev))) == ([15], 2)
    board.close()
    assert (pi.lgpio.opened, open_files(pi.dev)) == ([], [])


def test_lgpios_fifo_is_not_made_in_the_working_directory(pi):
    assert Path.cwd() != pi.lgpio.IMPORTED_IN
    assert not pi.lgpio.IMPORTED_IN.exists()


def test_the_doctor_needs_no_gpio_to_find_chips(pi):
    pi.lgpio.labels.clear()
    assert next(check_devices(SETTINGS)).found == "I2C bus 1 opens; on it: 0x20, 0x21."


@pytest.mark.parametrize(
    ("device", "fix"), [("i2c-1", "do_i2c 0"), ("spidev0.0", "do_spi 0"), ("gpiochip15", "--board sim")]
)
def test_a_missing_device_names_its_fix_and_nothing_stays_open(pi, device, fix):
    (pi.dev / device).unlink()
    with pytest.raises(UserError, match=fix):
        open_board(SETTINGS)
    assert (pi.lgpio.opened, open_files(pi.dev)) == ([], [])


@pytest.mark.parametrize(
    ("device", "group"), [("i2c-1", "i2c"), ("spidev0.0", "spi"), ("gpiochip15", "gpio")]
)
def test_a_forbidden_device_names_its_group(pi, mocker, device, group):
    real_open = os.open

    def guarded(path, *args, **options):  # file modes would not stop a test that runs as root
        if Path(path).name == device:
            raise PermissionError
        return real_open(path, *args, **options)

    mocker.patch("os.open", guarded)
    mocker.patch("os.access", lambda path, _: Path(path).name != device)
    with pytest.raises(UserError, match=f"usermod -aG {group} "):
        open_board(SETTINGS)


@pytest.mark.parametrize("module", [None, ModuleType("lgpio")], ids=["missing", "placeholder"])
def test_without_a_working_lgpio_it_says_what_to_install(pi, module):
    sys.modules["lgpio"] = module
    with pytest.raises(UserError, match="pip install adafruit-lgpio"):
        open_board(SETTINGS)


def test_without_smbus2_it_points_to_the_simulator(pi):
    sys.modules["smbus2"] = None
    with pytest.raises(UserError, match=r"needs Linux.*--board sim"):
        open_board(SETTINGS)


def test_the_linear_kit_is_sent_to_the_bridge(pi):
    with pytest.raises(UserError, match="--board bridge"):
        open_board(Settings(board=BoardKind.EXPANDER, kit=Kit.LINEAR))


USE_THE_DRIVERS = """
import sys
sys.modules["gpiod"] = None

from mausgetrixt_hw.hardware.expander import Expander
from mausgetrixt_hw.hardware.i2c import Bus
from mausgetrixt_hw.hardware.strip import Strip
from mausgetrixt_hw.sim.chips.i2c import EmulatedWire
from mausgetrixt_hw.sim.chips.ws2812 import EmulatedStrip

wire, pixels = EmulatedWire([0x20]), EmulatedStrip()
wire.chips[0x20].grounded = 1
chip = Expander(Bus(wire), 0x20)
chip.wake()
chip.poll(0, check=True)
Strip(pixels).show(((0, 0, 1),))

from adafruit_blinka.agnostic import board_id
print(board_id, hex(chip.levels), pixels.pixels[0], "board" in sys.modules)
"""


@pytest.mark.parametrize("board", ["RASPBERRY_PI_5", "RASPBERRY_PI_4B", "RASPBERRY_PI_ZERO_2_W"])
def test_the_drivers_work_without_gpiod_when_blinka_believes_in_a_pi(board):
    """Blinka wants gpiod for its own pins, and its module `board` stops to ask whether to install it."""
    forced = os.environ | {"BLINKA_FORCEBOARD": board, "BLINKA_FORCECHIP": "BCM2XXX"}
    done = subprocess.run([sys.executable, "-c", USE_THE_DRIVERS], env=forced, capture_output=True, text=True)
    assert done.stdout == f"{board} 0x7f7e (0, 0, 64) False\n", done.stderr


def rings_on(pi):
    rig = RingRig(Bed(), Random(0))
    rig.brown_out()
    pi.kernel.wire = rig.wire
    return rig


def test_rings_are_read_through_smbus2_and_switched_through_lgpio(pi):
    rig = rings_on(pi)
    board = open_board(rig.settings)
    assert set(rig.sensors.read(board.scan(10).inputs)[Sensor.RING].values()) == {Seen.BARE}
    assert pi.lgpio.levels[15, 7] == 1
    rig.wire.sockets["0x70.0"].held_low = Line.DATA
    board.scan(20), board.scan(30)
    assert pi.lgpio.levels[15, 7] == 0
    board.close()
    assert (pi.lgpio.opened, open_files(pi.dev)) == ([], [])


@pytest.mark.parametrize(("hertz", "warned"), [(100_000, True), (400_000, False)])
def test_the_doctor_finds_the_hubs_and_a_slow_bus(pi, tmp_path, monkeypatch, hertz, warned):
    (node := tmp_path / "i2c-1/of_node").mkdir(parents=True)
    (node / "clock-frequency").write_bytes(hertz.to_bytes(4))
    monkeypatch.setattr(i2c, "ADAPTERS", tmp_path)
    found = [check.found for check in check_devices(rings_on(pi).settings)]
    assert found[0] == "I2C bus 1 opens; on it: 0x70, 0x71, 0x73, 0x74, 0x75, 0x77."
    assert ("The bus runs at 100 kHz, and rings need 400." in found) == warned

"""The firmware's files, unchanged: compiled for the Pico, and run behind a pty and pyserial."""

import os
import runpy
import subprocess
import sys

import pytest

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.hardware.bridge.firmware import firmware_files
from mausgetrixt_hw.hardware.bridge.link import LinkStatus
from mausgetrixt_hw.sensing.kits import HOLES, Kit, State
from mausgetrixt_hw.sim.bed import LOADED, OPEN
from tests.hardware.bridge.bench import Bench
from tests.hardware.bridge.pty_pico import MICROPYTHON, needs_pty

FILES = {file.name: file for file in firmware_files()}


def test_its_pins_are_those_of_the_wiring():
    found = {name: gp for name, gp in runpy.run_path(str(FILES["pins.py"])).items() if name.isupper()}
    assert found == {
        "SDA": pins.PICO_SDA,
        "SCL": pins.PICO_SCL,
        "MUX_SELECT": pins.PICO_MUX_SELECT,
        "MUX_ADC": tuple(pins.PICO_MUX_ADC.values()),
        "BUTTONS": tuple(pins.PICO_BUTTONS[button] for button in Button),
        "RGB": pins.PICO_RGB,
        "MOUSE_LED": pins.PICO_MOUSE_LED,
        "STRIP": pins.PICO_STRIP,
        "EXPANDERS": pins.EXPANDERS,
    }


@pytest.mark.parametrize("name", FILES)
def test_it_compiles_for_the_picos_processor(name, tmp_path):
    compiled = tmp_path / "out.mpy"
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, FILES[name]]
    subprocess.run(command, check=True)
    assert compiled.read_bytes().startswith(b"M")


@needs_pty
@pytest.mark.parametrize("kit", [Kit.LINEAR, Kit.DUAL])
def test_sensors_buttons_and_lamps_work_through_a_serial_port(kit, pty_pico):
    bench = Bench(kit, pico=pty_pico, shuffled=True, mixed_polarity=True)
    assert bench.rig.pico.implementation == ("micropython" if MICROPYTHON else "cpython")
    lamps = Lamps((1, 0, 0.2), True, ((0, 1, 0), (1, 0, 0)))
    bench.rig.board.show(lamps)
    bench.move(3, OPEN)
    bench.move(21, LOADED)
    for button in Button:
        bench.tap(button)
    assert bench.states() == dict.fromkeys(HOLES, State.BARE) | {3: State.OPEN, 21: State.LOADED}
    assert bench.presses == [Press(button) for button in Button]
    assert bench.rig.lamps == lamps._replace(strip=((0, 64 / 255, 0), (64 / 255, 0, 0)))
    assert (bench.link.lost_reports, bench.link.bad_lines) == (0, 0)


@needs_pty
def test_it_scans_a_hundred_times_a_second_while_its_clock_wraps(pty_pico):
    bench = Bench(pico=pty_pico)
    began, reports = bench.rig.pico.ticks, bench.link.reports
    bench.wait(1000)
    assert began < 2**30 < bench.rig.pico.ticks == began + 1000
    assert bench.link.reports == reports + 100


@needs_pty
def test_junk_either_way_a_reset_and_a_pulled_plug_stop_nothing(pty_pico):
    bench = Bench(pico=pty_pico)
    os.write(bench.rig.pico.usb, b"\x00\xff\r\nTraceback\n$R 12")
    bench.link.cable.write(b"AT+GCAP\r\xfe$L 00\n$")
    bench.tap(Button.BLUE)
    bench.rig.brown_out()
    bench.tap(Button.PINK)
    bench.rig.set_unplugged(True)
    bench.wait(100)
    assert (bench.blind, bench.link.status) == (True, LinkStatus.NO_PORT)
    bench.bed.move(9, OPEN)
    bench.rig.set_unplugged(False)
    bench.tap(Button.YELLOW)
    assert bench.presses == [Press(Button.BLUE), Press(Button.PINK), Press(Button.YELLOW)]
    assert bench.states()[9] is State.OPEN


@needs_pty
def test_it_starts_again_after_an_error_of_its_own(pty_pico):
    bench = Bench(pico=pty_pico)
    bench.rig.circuit.counts[31] = "not a number"
    bench.wait(100)
    assert bench.blind
    bench.rig.circuit.counts[31] = 0
    bench.wait(100)
    assert set(bench.states().values()) == {State.BARE}


@needs_pty
def test_closing_puts_the_lights_out(pty_pico):
    bench = Bench(pico=pty_pico)
    bench.rig.board.show(Lamps(mouse=True))
    bench.wait()
    assert bench.rig.lamps.mouse
    bench.rig.board.close()
    bench.rig.pico.step()
    assert bench.rig.lamps == Lamps()

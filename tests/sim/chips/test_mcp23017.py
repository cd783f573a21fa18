"""The emulation against the datasheet, byte by byte, and the driver's traps against the emulation."""

import pytest
from adafruit_mcp230xx.mcp23017 import MCP23017

from mausgetrixt_hw.hardware.i2c import Bus
from mausgetrixt_hw.sim.chips.i2c import EmulatedWire
from mausgetrixt_hw.sim.chips.mcp23017 import Mcp23017


@pytest.fixture
def chip():
    return Mcp23017()


def test_it_wakes_with_all_inputs_and_no_pull_ups(chip):
    assert chip.transfer(b"\x00", 18) == b"\xff\xff" + bytes(16)


def test_the_pointer_rolls_over_after_the_last_register(chip):
    chip.transfer(b"\x15\x12\x34", 0)
    assert chip.transfer(b"\x15", 3) == b"\x12\x34\xff"


def test_a_read_goes_on_where_the_last_one_ended(chip):
    chip.transfer(b"\x02\x12\x34", 0)
    chip.transfer(b"\x00", 2)
    assert chip.transfer(b"", 2) == b"\x12\x34"


def test_bank_1_sorts_the_registers_by_port(chip):
    chip.transfer(b"\x0c\x12\x34", 0)
    chip.transfer(b"\x0a\x80", 0)
    assert [chip.transfer(bytes([at]), 1)[0] for at in (0x06, 0x16, 0x05, 0x0C)] == [0x12, 0x34, 0x80, 0]


def test_byte_mode_toggles_between_the_ports_in_bank_0(chip):
    chip.transfer(b"\x0c\x12\x34", 0)
    chip.transfer(b"\x0a\x20", 0)
    assert chip.transfer(b"\x0d", 3) == b"\x34\x12\x34"


def test_byte_mode_stands_still_in_bank_1(chip):
    chip.transfer(b"\x0a\xa0", 0)
    assert chip.transfer(b"\x00", 3) == b"\xff\xff\xff"


def test_inputs_follow_switches_and_polarity_and_outputs_their_latch(chip):
    for write in (b"\x00\x7f\x7f", b"\x0c\x7f\x7f", b"\x02\x02\x00", b"\x12\x80\x00"):
        chip.transfer(write, 0)
    chip.grounded = 0x0401
    assert chip.transfer(b"\x12", 2) == bytes([0b1111_1100, 0b0111_1011])


def test_pins_without_pull_ups_float_unless_a_switch_holds_them(chip):
    chip.transfer(b"\x00\x7f\x7f", 0)
    chip.grounded = 0x01
    levels = {chip.transfer(b"\x12", 1)[0] for _ in range(20)}
    assert len(levels) > 5
    assert not any(level & 1 for level in levels)


def test_the_drivers_own_reset_falls_into_the_gpa7_trap():
    driver = MCP23017(Bus(EmulatedWire([0x20])))
    driver.gppu = 0xFFFF
    assert len({driver.gpio for _ in range(100)}) > 1
    driver.iodir = 0x7F7F
    assert {driver.gpio for _ in range(100)} == {0x7F7F}

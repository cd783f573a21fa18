import threading

import pytest
from gpiozero import LED, Device

from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.hardware.panel import Panel
from mausgetrixt_hw.pins import PI_BUTTONS
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.chips.mock_pins import MockPins
from tests.hardware.bench import Bench

RED, GREEN, BLUE = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


def felt(bench, contact):
    """The contact and what the board makes of it, a character to a scan."""
    seen = ""
    for level in contact:
        bench.rig.set_button(Button.ROLL, level == "#")
        seen += "#" if bench.scan().down else "."
    return seen


@pytest.mark.parametrize("button", Button)
def test_each_button_is_down_after_three_scans(button):
    bench = Bench()
    bench.rig.set_button(button, True)
    assert [bench.scan().down for _ in range(3)] == [set(), set(), {button}]


def test_a_glitch_is_no_press():
    assert "#" not in felt(Bench(), ".#..##.#.#...")


def test_bouncing_does_not_lose_the_next_press():
    assert felt(Bench(), "#.####.#...#.###...") == "....######.....###."


def test_buttons_work_without_the_bus_and_leave_the_inputs_alone():
    bench = Bench()
    bench.rig.set_unplugged(True)
    inputs = bench.scan().inputs
    assert felt(bench, "###") == "..#"
    assert bench.scan().inputs is inputs


def test_a_failed_read_is_no_release(mocker):
    bench = Bench()
    felt(bench, "###")
    mocker.patch.object(bench.rig.pins.pin(5), "_get_state", side_effect=Exception("gone"))
    assert bench.scan(5).down == {Button.ROLL}


def test_the_cage_pin_stays_free_without_a_cage_switch():
    pins = MockPins()
    with LED(PI_BUTTONS[Button.CAGE], pin_factory=pins):
        assert Panel(Settings(), pins).buttons_down(0) == set()
        with pytest.raises(UserError, match=r"BCM 15 for the cage button.*serial port"):
            Panel(Settings(cage_switch=True), pins)


def test_a_pin_that_does_not_exist_is_named_and_the_others_are_let_go():
    pins = MockPins()
    with pytest.raises(UserError, match="BCM 99 for the mouse's LED") as kept:
        Panel(Settings(mouse_led=99), pins)
    assert kept.value and Panel(Settings(), pins)


def test_the_leds_show_the_lamps_and_go_out_at_the_end():
    bench = Bench()
    bench.board.show(Lamps((1.0, 0.5, 0.0), mouse=True))
    assert bench.rig.lamps == Lamps((1.0, 0.5, 0.0), mouse=True)
    bench.board.close()
    bench.board.show(Lamps(RED))
    bench.board.close()
    assert bench.rig.lamps == Lamps()


def test_an_led_that_failed_is_tried_again(mocker):
    bench, lamps = Bench(), Lamps(RED)
    broken = mocker.patch.object(bench.rig.pins.pin(25), "_set_state", side_effect=Exception("busy"))
    bench.board.show(lamps)
    mocker.stop(broken)
    bench.board.show(lamps)
    assert bench.rig.lamps == lamps


def test_rigs_share_nothing_and_start_no_thread():
    threads = threading.active_count()
    one, other = Bench(), Bench()
    one.board.show(Lamps(RED))
    felt(one, "###")
    assert (other.rig.lamps, other.scan(3).down) == (Lamps(), set())
    assert Device.pin_factory is None
    assert threading.active_count() <= threads


def test_mock_pins_do_not_grow():
    bench = Bench()
    felt(bench, "#." * 50)
    assert {len(pin.states) for pin in bench.rig.pins.pins.values()} == {1}


def test_the_strip_decodes_to_the_colours_at_a_quarter_brightness():
    bench = Bench(strip=True)
    bench.board.show(Lamps(strip=(RED, GREEN, BLUE, (0.5, 2.0, -1.0))))
    assert bench.rig.strip.pixels == [(64, 0, 0), (0, 64, 0), (0, 0, 64), (32, 64, 0)] + [(0, 0, 0)] * 8


def test_the_strip_is_written_only_on_change_and_darkened_at_the_end():
    bench = Bench(strip=True)
    for rgb in (RED, GREEN, BLUE):
        bench.board.show(Lamps(rgb, strip=(GREEN,) * 13))
    assert (bench.rig.strip.writes, bench.rig.strip.pixels) == (1, [(0, 64, 0)] * 12)
    bench.board.close()
    assert bench.rig.strip.pixels == [(0, 0, 0)] * 12


def test_a_failed_write_to_the_strip_is_repeated(mocker):
    bench, lamps = Bench(strip=True), Lamps(strip=(RED,))
    broken = mocker.patch.object(bench.rig.strip, "_latch", side_effect=OSError)
    bench.board.show(lamps)
    mocker.stop(broken)
    bench.board.show(lamps)
    assert bench.rig.strip.pixels[0] == (64, 0, 0)

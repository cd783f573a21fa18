"""Whatever befalls the bus, a reading is true or missing, and the chip comes back by itself."""

from random import Random

import pytest

from mausgetrixt_hw.hardware.expander import Expanders
from mausgetrixt_hw.hardware.pi_board import PiBoard
from mausgetrixt_hw.hardware.stuck_bus import clock_the_bus_free
from mausgetrixt_hw.sensing.kits import HOLES, Sensor
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from mausgetrixt_hw.sim.chips.i2c import EmulatedWire
from mausgetrixt_hw.sim.chips.mock_pins import MockPins
from tests.hardware.bench import Bench


@pytest.fixture
def bench():
    bench = Bench()
    bench.scan()
    return bench


def test_one_bus_error_costs_one_chip_one_scan_and_updates_go_on(bench):
    bench.wire.fail()
    assert bench.silent_chips() == {0x20}
    bench.bed.move(1, OPEN)
    assert bench.read() == bench.truth()


def test_noise_on_the_bus_is_no_move(bench):
    before = bench.scan()
    bench.wire.garble(bits=0x05)
    assert bench.scan() is before


def test_an_unplugged_chip_takes_no_other_with_it(bench):
    bench.rig.set_unplugged(True, 0x21)
    bench.bed.move(1, OPEN)
    bench.bed.move(15, OPEN)
    assert bench.silent_chips(100) == {0x21}
    assert bench.read()[Sensor.TUFT][1] == 0
    bench.rig.set_unplugged(False)
    assert bench.read(2) == bench.truth()


def test_the_whole_bus_can_go_and_come_back(bench):
    bench.rig.set_unplugged(True)
    assert set(bench.scan().inputs.values()) == {None}
    bench.rig.set_unplugged(False)
    assert bench.read(2) == bench.truth()


def test_a_chip_that_is_absent_at_the_start_joins_later():
    wire = EmulatedWire([0x20, 0x21, 0x22])
    wire.set_unplugged(True, 0x21)
    board = PiBoard(Settings(), wire, MockPins())
    assert [board.scan(0).inputs[name] for name in ("0x20.A0", "0x21.A0")] == [1, None]
    wire.set_unplugged(False)
    assert [board.scan(t).inputs["0x21.A0"] for t in (10, 20)] == [None, 1]


@pytest.mark.parametrize("floating", [None, 0x0000, 0xFFFF])
def test_a_brown_out_invents_no_move(bench, floating):
    bench.wire.chips[0x22].floating = floating
    bench.rig.brown_out(0x22)
    assert not any(bench.false_readings() for _ in range(4))
    assert bench.read() == bench.truth()


def test_contacts_do_not_go_silent_when_pins_float_at_their_old_level(bench):
    chip = bench.wire.chips[0x20]
    chip.floating = 0  # all its switches are closed, so nothing changes when the pull-ups go
    chip.reset()
    bench.bed.move(1, OPEN)
    assert bench.read(4) == bench.truth()


def test_a_clock_that_starts_again_does_not_stop_the_checks(bench):
    bench.scan(100)
    bench.t = 0
    test_contacts_do_not_go_silent_when_pins_float_at_their_old_level(bench)


@pytest.mark.parametrize(
    "junk", [b"\x0a\x80", b"\x0a\xa0", b"\x02\xff\xff", b"\x00\x00\x00", b"\x00\xff\xff"], ids=bytes.hex
)
def test_a_chip_in_a_strange_mode_is_repaired(bench, junk):
    bench.wire.transfer(0x21, junk, 0)
    bench.bed.move(15, OPEN)
    assert not any(bench.false_readings() for _ in range(4))
    assert bench.read() == bench.truth()
    assert bench.wire.chips[0x21].registers == bench.wire.chips[0x20].registers


@pytest.mark.parametrize("after", range(30))
def test_a_second_brown_out_at_any_point_of_the_repair_invents_no_move(bench, after):
    chip = bench.wire.chips[0x21]
    transfer, count = chip.transfer, iter(range(1000))

    def flaky(out, length):
        if next(count) == after:
            chip.reset()
        return transfer(out, length)

    chip.transfer = flaky
    chip.reset()
    assert not any(bench.false_readings() for _ in range(25))
    assert bench.read() == bench.truth()


def test_a_jammed_bus_is_tried_only_twice_a_second(bench):
    bench.wire.jammed = True
    bench.scan(25)  # by which it has looked, once, whether the bus is stuck
    before = bench.wire.transfers
    assert bench.silent_chips(100) == {0x20, 0x21, 0x22}
    assert bench.wire.transfers - before == 2 * 3
    bench.wire.jammed = False
    assert bench.read(50) == bench.truth()


def test_a_storm_of_faults_never_gives_a_false_reading(bench):
    rng, wire = Random(7), bench.wire
    faults = [
        lambda chip: wire.fail(after=rng.randrange(12)),
        lambda chip: wire.brown_out(chip),
        lambda chip: wire.set_unplugged(rng.random() < 0.3, chip),
    ]
    readable = 0
    for _ in range(5000):
        bench.bed.move(rng.choice(HOLES), rng.choice((OPEN, BARE, LOADED)))
        if rng.random() < 0.2:
            rng.choice(faults)(rng.choice([None, *wire.chips]))
        assert not bench.false_readings()
        readable += not bench.silent_chips(1)
    assert 1000 < readable < 4000
    wire.set_unplugged(False)
    assert bench.read(10) == bench.truth()


def test_a_scan_fits_the_slow_bus_of_an_idle_pi(bench):
    def bus_ms():
        before = bench.wire.bits
        bench.scan()
        return (bench.wire.bits - before) / 40  # a Pi 4 runs 100 kHz at 40

    assert max(bus_ms() for _ in range(200)) < 5
    bench.bed.move(4, OPEN)
    assert 5 < max(bus_ms() for _ in range(5)) < 10


def test_a_bus_that_a_chip_holds_low_is_freed_with_pinctrl(bench, mocker):
    pins, wire = {"2": "a3", "3": "a3"}, bench.wire

    def pinctrl(command, **_):
        _, verb, pin, *setting = command
        if verb == "set":
            assert setting[-1] != "dh"
            wire.sda_held -= wire.sda_held > 0 and (pin, pins[pin], setting[0]) == ("3", "op", "ip")
            pins[pin] = setting[0]
        return mocker.Mock(stdout=f" {pin}: {pins[pin]}    pu | lo // GPIO{pin} = SDA1\n")

    mocker.patch("subprocess.run", pinctrl)
    bench.board.bus, wire.sda_held = Expanders(wire, list(wire.chips), clock_the_bus_free), 9
    assert all(bench.false_readings() == [] for _ in range(22))
    bench.board.bus.freeing.join()
    assert (bench.read(60), pins, bench.board.bus.stuck) == (bench.truth(), {"2": "a3", "3": "a3"}, False)


def test_an_unplugged_bus_is_not_taken_for_a_stuck_one(bench):
    bench.rig.set_unplugged(True)
    bench.scan(300)
    assert not bench.board.bus.stuck

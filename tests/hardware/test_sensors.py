from random import Random

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.hardware.expander import needed_chips
from mausgetrixt_hw.hardware.i2c import answering
from mausgetrixt_hw.hardware.pi_board import PiBoard
from mausgetrixt_hw.pins import EXPANDER_ADDRESSES, EXPANDER_INPUTS, default_wiring
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.sensing.wiring import Lead, Wiring
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from mausgetrixt_hw.sim.chips.i2c import EmulatedWire
from mausgetrixt_hw.sim.chips.mcp23017 import IODIR, OLAT
from mausgetrixt_hw.sim.chips.mock_pins import MockPins
from tests.hardware.bench import Bench


def shuffled(kit):
    rng = Random(1)
    names = rng.sample(EXPANDER_INPUTS, len(EXPANDER_INPUTS))
    return Wiring(kit, {place: Lead(names.pop(), rng.random() < 0.5) for place in default_wiring(kit).leads})


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.PIECE, Kit.DUAL])
@pytest.mark.parametrize("wired", [default_wiring, shuffled])
def test_every_move_shows_in_the_next_scan(kit, wired):
    bench = Bench(kit, wired(kit))
    for hole in HOLES:
        for pose in (OPEN, LOADED, BARE):
            bench.bed.move(hole, pose)
            assert bench.read() == bench.truth()


def test_all_fourteen_inputs_of_each_chip_are_there_for_calibration():
    assert tuple(Bench(Kit.TUFT).scan().inputs) == EXPANDER_INPUTS[:28]
    assert tuple(Bench(Kit.DUAL).scan().inputs) == EXPANDER_INPUTS


def test_an_input_is_named_after_its_pin():
    bench = Bench(Kit.TUFT, Wiring(Kit.TUFT, {(Sensor.TUFT, 1): Lead("0x27.B2")}))
    assert [name for name, level in bench.scan().inputs.items() if level == 0] == ["0x27.B2"]
    assert bench.wire.chips[0x27].grounded == 1 << 10


def test_gpa7_and_gpb7_are_low_outputs():
    for chip in Bench().wire.chips.values():
        assert (chip.word(IODIR), chip.word(OLAT)) == (0x7F7F, 0)


def test_idle_scans_are_one_object_and_four_transfers():
    bench = Bench()
    first, before = bench.scan(), bench.wire.transfers
    assert all(bench.scan() is first for _ in range(300))
    assert bench.wire.transfers - before == 4 * 300


def test_a_third_chip_is_read_though_the_kit_needs_two():
    wire = EmulatedWire([0x20, 0x21, 0x22])
    wire.set_unplugged(True, 0x22)
    board = PiBoard(Settings(kit=Kit.TUFT), wire, MockPins())
    assert "0x22.A0" not in board.scan(0).inputs
    wire.set_unplugged(False)
    assert [board.scan(t).inputs.get("0x22.A0") for t in (500, 510)] == [None, 1]


def test_the_doctor_learns_which_chips_are_needed_and_which_answer():
    settings, wire = Settings(kit=Kit.DUAL), EmulatedWire([0x20, 0x24])
    assert needed_chips(settings) == [0x20, 0x21, 0x22]
    assert answering(wire, EXPANDER_ADDRESSES) == [0x20, 0x24]
    assert wire.chips[0x24].word(IODIR) == 0xFFFF  # it may be somebody else's


@pytest.mark.parametrize("name", ["0x20.A7", "0x28.A0", "muxA.3"])
def test_a_wiring_with_an_impossible_input_is_refused(name):
    with pytest.raises(UserError, match=name):
        needed_chips(Settings(kit=Kit.TUFT, wiring=Wiring(Kit.TUFT, {(Sensor.TUFT, 1): Lead(name)})))


def test_a_dead_hole_reads_none_at_once_and_can_come_back():
    bench = Bench()
    before = bench.scan().inputs
    bench.rig.set_dead(4, True)
    assert bench.scan().inputs is not before
    assert [bench.read()[sensor][4] for sensor in Kit.DUAL.sensors] == [None, None]
    bench.rig.set_dead(4, False)
    assert bench.read() == bench.truth()


def test_a_stuck_switch_ignores_its_magnet_until_it_is_mended():
    bench = Bench()
    bench.rig.stick(Sensor.TUFT, 4, near=True)
    bench.bed.move(4, OPEN)
    assert bench.false_readings() == [(Sensor.TUFT, 4)]
    bench.rig.mend(Sensor.TUFT, 4)
    assert bench.read() == bench.truth()


def test_a_chattering_switch_troubles_no_other():
    bench = Bench()
    bench.rig.chatter(Sensor.PIECE, 9)
    assert {tuple(bench.false_readings()) for _ in range(50)} == {(), ((Sensor.PIECE, 9),)}
    assert not bench.silent_chips()


def test_a_doubled_switch_feels_its_neighbour():
    bench = Bench()
    bench.rig.double(Sensor.PIECE, 2, other=3)
    bench.bed.move(3, LOADED)
    assert [hole for hole, near in bench.read()[Sensor.PIECE].items() if near] == [2, 3]

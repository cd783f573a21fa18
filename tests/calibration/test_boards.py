import pytest

from benchmarks.calibration import trial
from benchmarks.workshop import HandmadeBox
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, State
from mausgetrixt_hw.settings import BoardKind
from mausgetrixt_hw.sim.chips.faults import SensorFault
from mausgetrixt_hw.upkeep.diagnosis.findings import describe
from tests.calibration.kitchen import POSES, calibration_of, garden, named, states_read

BRIDGE, EXPANDER = BoardKind.BRIDGE, BoardKind.EXPANDER


@pytest.mark.sampled(3)
@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.PIECE, Kit.DUAL])
@pytest.mark.parametrize("board", [BRIDGE, EXPANDER])
def test_any_wiring_and_polarity_of_switches_is_learnt_in_65_movements(kit, board):
    """One is a second press at the start, as the switches that go high at a magnet look filled."""
    box = HandmadeBox(kit, board)
    calibration = box.calibrate(hurry=True).result
    assert calibration.leads == box.rig.sensors.leads
    assert (box.movements, calibration.findings, set(calibration.margins.values())) == (65, (), {100})


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("kit", "board", "fault"),
    [
        (Kit.LINEAR, BRIDGE, None),
        (Kit.LINEAR, BRIDGE, SensorFault.DOUBLED),
        (Kit.DUAL, EXPANDER, SensorFault.CHATTERING),
    ],
)
def test_a_handmade_box_is_calibrated_mended_and_played_without_a_wrong_turn(kit, board, fault):
    result = trial(kit, board, seed=5, fault=fault, hurry=True)
    assert (result.misnamed, result.wrong_turn) == (None, None)
    assert result.turns > 10


@pytest.mark.sampled(8)
@pytest.mark.parametrize("fault", list(SensorFault))
@pytest.mark.parametrize(
    ("kit", "sensor"), [(Kit.LINEAR, Sensor.FIELD), (Kit.DUAL, Sensor.TUFT), (Kit.PIECE, Sensor.PIECE)]
)
def test_each_planted_fault_is_named_and_its_sensor_is_not_believed(kit, sensor, fault):
    box = HandmadeBox(kit, seed=2)
    box.plant(fault, sensor, 7, other=16)
    calibration = box.calibrate(hurry=True).result
    broken = [7, 16] if fault is SensorFault.DOUBLED else [7]
    assert [(f.hole, f.sensor, f.fault) for f in calibration.findings] == [(h, sensor, fault) for h in broken]
    assert calibration.unreadable == broken
    assert calibration.read(garden(box, State.LOADED))[sensor][7] is None


def test_a_dead_and_a_stuck_sensor_on_one_board_are_not_guessed_at():
    box = HandmadeBox(Kit.LINEAR)
    box.rig.plant("dead", 3)
    box.rig.plant("stuck", 9)
    assert named(box.calibrate(hurry=True).result) == [(3, "dead", "either"), (9, "dead", "either")]


def test_a_weak_sensor_alone_is_repeated_and_gets_advice_in_millimetres():
    box = HandmadeBox(Kit.LINEAR, magnet="5x2", gain_scatter=0, seating_scatter=0.3)
    box.rig.shift(7, outward_mm=7)
    guide = box.calibrate(hurry=True)
    assert {move.step.hole for move in guide.notes.moves[42:]} == {7}
    assert "number 7. It is marginal. Move it about 3 mm closer" in describe(guide.result.findings[0])


def test_a_sensor_that_sits_too_high_is_to_be_lowered():
    box = HandmadeBox(Kit.LINEAR)
    box.rig.shift(12, outward_mm=0, upward_mm=8)
    assert named(box.calibrate(hurry=True).result) == [(12, "marginal", "lower")]


def test_repeats_stop_at_65_movements():
    box = HandmadeBox(Kit.LINEAR, magnet="5x2", radius_mm=13)
    assert len(box.calibrate(hurry=True).result.findings) > 7
    assert 60 < box.movements <= 65


def test_close_neighbours_are_taken_out_of_each_reading():
    box = HandmadeBox(Kit.LINEAR, pitch_mm=30, seating_scatter=0, drift=0)
    calibration = box.calibrate(hurry=True).result
    for _ in range(20):
        states = {hole: box.rng.choice(list(POSES)) for hole in HOLES}
        inputs = garden(box, states)
        counts = calibration.read(inputs)[Sensor.FIELD]
        errors = [counts[h] - calibration.levels[h][list(POSES).index(states[h])] for h in HOLES]
        assert max(map(abs, errors)) < 25
    assert max(abs(counts[h] - inputs[calibration.probes[h].input]) for h in HOLES) > 100


@pytest.mark.parametrize("raw", [None, 0, 40, 4095])
def test_a_linear_sensor_that_dies_or_hits_a_rail_gives_no_reading(raw):
    calibration = calibration_of(Kit.LINEAR)
    inputs = {**garden(HandmadeBox(Kit.LINEAR), State.BARE), calibration.probes[4].input: raw}
    assert states_read(calibration, inputs) == dict.fromkeys(HOLES, State.BARE) | {4: State.UNKNOWN}


def test_a_faint_sensor_that_sits_nearer_to_the_next_hole_is_still_its_own_holes():
    box = HandmadeBox(Kit.LINEAR, seating_scatter=0)
    box.rig.shift(4, outward_mm=16)
    assert named(box.calibrate(hurry=True).result) == [(4, "marginal", "closer")]

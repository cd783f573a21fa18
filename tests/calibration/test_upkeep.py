from dataclasses import replace

import pytest

from benchmarks.workshop import HandmadeBox
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Sensor, State
from mausgetrixt_hw.sim.bed import Pose
from mausgetrixt_hw.upkeep.calibration.drift import Upkeep
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration, Probe
from tests.calibration.kitchen import calibration_of, garden, named, states_read

FULL = dict.fromkeys(HOLES, State.LOADED)


@pytest.fixture
def box():
    return HandmadeBox(Kit.LINEAR)


@pytest.fixture
def calibration():
    return calibration_of(Kit.LINEAR)


def set_up(box, calibration, states=FULL):
    upkeep = Upkeep(calibration, garden(box, State.BARE))
    upkeep.sense(10_000, garden(box, states))
    return upkeep


def holes_named(cues):
    return [cue.facts["hole"] for cue in cues]


def swing(levels):
    return levels.loaded - levels.open


@pytest.mark.parametrize("resting", [State.OPEN, State.BARE])
def test_a_warmer_day_is_followed_at_the_start_of_a_game(box, calibration, resting):
    box.rig.warm(110)
    upkeep = Upkeep(calibration, garden(box, resting))
    for state in (State.OPEN, State.BARE, State.LOADED):
        assert states_read(upkeep, garden(box, state)) == dict.fromkeys(HOLES, state)
    assert states_read(calibration, garden(box, State.OPEN)) != dict.fromkeys(HOLES, State.OPEN)


def test_a_magnet_lying_by_an_open_hole_is_not_drift(box, calibration):
    inputs, probe = dict(garden(box, State.OPEN)), calibration.probes[5]
    inputs[probe.input] += 70
    assert Upkeep(calibration, inputs).levels[5].open == pytest.approx(probe.levels.open, abs=10)


def test_play_refines_a_level_that_came_from_an_odd_seating_but_only_for_the_next_game(box, calibration):
    true = calibration.levels[5]
    odd = Levels(true.open, true.bare, true.open + round(1.35 * swing(true)))
    calibration = replace(
        calibration, probes={**calibration.probes, 5: replace(calibration.probes[5], levels=odd)}
    )
    for _ in range(4):
        garden(box, State.OPEN)
        upkeep = set_up(box, calibration)
        levels = dict(upkeep.levels)
        calibration = upkeep.game_ended(60_000)
        assert upkeep.levels == levels
    ideal = box.rig.sensors.levels[5]
    assert abs(swing(calibration.levels[5]) - swing(ideal)) < abs(swing(odd) - swing(ideal)) / 2
    assert calibration.probes[5].seatings == 5


def test_a_held_wiggle_teaches_nothing(box, calibration):
    calm, wiggled = set_up(box, calibration), set_up(box, calibration)
    rest = garden(box, FULL)
    box.bed.move(5, Pose(gap=0, tilt=14))
    wiggled.sense(30_000, garden(box, {}))
    wiggled.sense(35_000, rest)
    expected = calm.game_ended(60_000).levels[5]
    assert wiggled.game_ended(60_000).levels[5] == pytest.approx(expected, abs=10)


def test_a_sound_set_up_passes_in_silence(box, calibration):
    assert set_up(box, calibration).set_up_ended() == []


def test_a_shifted_sensor_is_named_once_distrusted_and_remembered(box, calibration):
    box.rig.shift(7, outward_mm=4)
    upkeep = set_up(box, calibration)
    assert holes_named(upkeep.set_up_ended(lost_pieces=2)) == [7]
    assert upkeep.set_up_ended() == []
    assert upkeep.read(garden(box, FULL))[Sensor.FIELD][7] is None
    stored = upkeep.game_ended(60_000)
    assert named(stored) == [(7, "shifted", "refit")]
    assert swing(stored.levels[7]) == swing(calibration.levels[7])

    box.rig.mend(7)
    upkeep = set_up(box, stored)
    assert (upkeep.set_up_ended(), upkeep.game_ended(60_000).findings) == ([], ())


@pytest.mark.parametrize("start", [State.OPEN, State.BARE, State.LOADED])
def test_a_knocked_sensor_is_not_believed_however_the_garden_was_at_the_start(box, calibration, start):
    box.rig.shift(7, outward_mm=4)
    upkeep = Upkeep(calibration, garden(box, start))
    upkeep.sense(10_000, full := garden(box, FULL))
    assert holes_named(upkeep.set_up_ended()) == [7]
    assert states_read(upkeep, full) == FULL | {7: State.UNKNOWN}


def test_a_piece_that_arrives_just_under_the_threshold_is_no_lost_piece():
    levels = Levels(2000, 2220, 2500)  # a piece counts from 2326 on
    upkeep = Upkeep(Calibration(Kit.LINEAR, probes={16: Probe("muxA.0", levels, {})}), {"muxA.0": 2140})
    upkeep.sense(10_000, full := {"muxA.0": 2320})
    assert holes_named(upkeep.set_up_ended(lost_pieces=1)) == [16]
    assert upkeep.read(full)[Sensor.FIELD][16] is None


@pytest.mark.parametrize("kit", [Kit.LINEAR, Kit.PIECE])
def test_a_hole_that_looks_empty_is_named_unless_a_piece_is_known_to_be_lost(kit):
    box, states = HandmadeBox(kit), FULL | {9: State.BARE}
    assert holes_named(set_up(box, calibration_of(kit), states).set_up_ended()) == [9]
    assert set_up(box, calibration_of(kit), states).set_up_ended(lost_pieces=1) == []

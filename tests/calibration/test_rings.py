"""Calibrating rings."""

import json
import shutil
from math import dist
from pathlib import Path

import pytest

from benchmarks.workshop import HandmadeBox, any_ring_garden
from mausgetrixt_hw import pins
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box.sensor_care import SensorCare
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Seen, Sensor, State
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Pose
from mausgetrixt_hw.sim.bench import SimulatedBench
from mausgetrixt_hw.sim.chips.ring_bus import Line
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import HABITS
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.upkeep.calibration.drift import Upkeep
from mausgetrixt_hw.upkeep.calibration.findings import Fault, Fix
from mausgetrixt_hw.upkeep.calibration.guiding.guide import Stage
from mausgetrixt_hw.upkeep.calibration.store import calibration_path, load_calibration, save_calibration
from tests.calibration.kitchen import Kitchen, calibration_of, garden, named

POSES = {Seen.OPEN: OPEN, Seen.BARE: BARE, Seen.LOADED: LOADED}


def misread(box, calibration, fillings=20):
    """The holes that read wrongly in any of so many random gardens."""
    wrong = set()
    for _ in range(fillings):
        for states in (dict.fromkeys(HOLES, 0), {hole: box.rng.choice(list(POSES)) for hole in HOLES}):
            for hole, seen in states.items():
                box.bed.move(hole, POSES[seen])
            inputs = [box.rig.board.scan(10**7).inputs for _ in range(3)][-1]
            wrong |= {
                hole for hole, seen in calibration.read(inputs)[Sensor.RING].items() if seen != states[hole]
            }
    return wrong


def socket(box, hole):
    return box.rig.wire.sockets[box.rig.ports[hole]]


def test_any_ring_on_any_port_and_turned_any_way():
    box = HandmadeBox(Kit.RING, reversed_share=0.5, pitch_mm=30)
    calibration = box.calibrate(hurry=True).result
    assert {hole: ring.port for hole, ring in calibration.rings.items()} == box.rig.ports
    assert (named(calibration), misread(box, calibration)) == ([], set())
    assert box.movements <= 65


@pytest.mark.parametrize("reversed_hole", [None, 1])
def test_a_single_reversed_tuft_is_noticed(reversed_hole):
    box = HandmadeBox(Kit.RING, magnet="5x2", pitch_mm=45)
    if tuft := box.rig.fields.tufts.get(reversed_hole):
        box.rig.fields.tufts[reversed_hole] = tuft._replace(polarity=-1)
    rings = box.calibrate(hurry=True).result.rings.values()
    assert {ring.scales.either_way for ring in rings} == {bool(reversed_hole)}


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("seed", "habit"), [(1, "hands-off"), (2, "clumsy"), (4, "long-touches")])
def test_gardens_of_all_kinds_calibrate_and_play(seed, habit):
    box = HandmadeBox(Kit.RING, seed=seed, **any_ring_garden(seed))
    calibration = box.calibrate(hurry=True).result
    box.rig.warm(10)
    with Table(box.settings, seed, bed=box.bed, rig=box.rig, sensors=calibration) as table:
        children = Children(table, seed, HABITS[habit]).play()
        assert (table.score, table.winner) == (children.score, children.outcome.winner)


def test_each_fault_is_named_with_its_fix_and_port_and_mended_hole_by_hole():
    box = HandmadeBox(Kit.RING, seed=3, plan=pins.SINGLE_RINGS)
    ports, wire = box.rig.ports, box.rig.wire
    wire.set_unplugged(True, ports[1])
    chip = socket(box, 9).sensors.pop(0x22)
    socket(box, 12).held_low = Line.DATA
    box.rig.shift(20, sideways_mm=2.2)
    old = box.calibrate(hurry=True).result
    assert named(old) == [
        (1, Fault.DEAD, Fix.CABLE),
        (9, Fault.DEAD, Fix.REPLACE),
        (12, Fault.DEAD, Fix.CABLE),
        (20, Fault.MARGINAL, Fix.CENTRE),
    ]
    assert all(ports[finding.hole] in finding.inputs for finding in old.findings)
    assert box.movements <= 65

    wire.set_unplugged(False, ports[1])
    socket(box, 9).sensors[0x22], socket(box, 12).held_low = chip, None
    box.rig.shift(20, sideways_mm=-2.2)
    for t in range(10**6, 10**6 + 200, 10):  # long enough for the jammed port to be tried again
        box.rig.board.scan(t)
    new = box.calibrate([1, 9, 12, 20], old, hurry=True).result
    assert (named(new), misread(box, new)) == ([], set())


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("plan", "holes"), [(pins.STRIPS, range(8, 12)), (pins.SINGLE_RINGS, range(8, 15))])
def test_a_missing_hub_is_named_and_nothing_is_saved(plan, holes):
    box = HandmadeBox(Kit.RING, shuffled=False, plan=plan)
    box.rig.wire.set_unplugged(True, 0x71)
    guide = box.calibrate(hurry=True)
    assert named(guide.result) == [(hole, Fault.DEAD, Fix.HUB) for hole in holes]
    assert (guide.stage, guide.result.findings[0].inputs) == (Stage.FAILED, ("0x71",))


def test_weak_pieces_are_sent_to_the_trial():
    box = HandmadeBox(Kit.RING, piece_strength=0.4)
    guide = box.calibrate(hurry=True)
    assert (guide.stage, {fix for *_, fix in named(guide.result)}) == (Stage.FAILED, {Fix.SPACER})
    assert box.movements <= 65


def test_a_ring_that_comes_loose_on_the_way_costs_one_hole():
    kitchen = started()
    kitchen.fill(1, 2, 3)
    for seat in pins.STRIPS.rings[kitchen.box.rig.ports[2]]:
        kitchen.box.rig.wire.set_unplugged(True, f"{seat.hub:#04x}.{seat.port}")
    assert named(kitchen.finish()) == [(2, Fault.CHATTERING, Fix.CABLE)]


def started(**run):
    kitchen = Kitchen(Kit.RING, **run)
    kitchen.wait(1)
    kitchen.press("done")
    return kitchen


def test_the_wrong_hole_and_a_tuft_that_came_too_are_objected_to():
    kitchen = started()
    kitchen.fill(1, 2)
    kitchen.put(1, BARE)
    assert kitchen.last_cue == ("disturbed", 1, 1)
    kitchen.put(1, LOADED)
    kitchen.fill(*range(3, 22))
    kitchen.put(1, OPEN)
    assert kitchen.last_cue == ("tuft-too",)


def test_a_hand_that_pauses_half_way_does_no_harm():
    kitchen = started()
    kitchen.put(1, Pose(lift=8, gap=0))
    kitchen.put(1, LOADED)
    calibration = kitchen.finish()
    assert (named(calibration), misread(kitchen.box, calibration)) == ([], set())


def test_a_run_is_resumed_from_its_notes():
    first = started()
    first.fill(1, 2, 3)
    second = Kitchen(box=first.box)
    second.press("yes")
    second.press("done")
    assert second.asked == ("fill", 4)


def test_a_calibration_survives_being_stored():
    box, calibration = HandmadeBox(Kit.RING), calibration_of(Kit.RING)
    save_calibration(box.settings, calibration)
    stored = load_calibration(box.settings)
    assert (stored.margins, misread(box, stored)) == (calibration.margins, set())


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("empty", [1, 2]),
        ("bare", "x"),
        ("upright", 3),
        ("outwards", None),
        ("neighbours", {"40": []}),
        ("bare_field", [float("nan")] * 6),
    ],
)
def test_a_damaged_ring_gets_a_clear_error(key, value):
    settings = HandmadeBox(Kit.RING).settings
    save_calibration(settings, calibration_of(Kit.RING))
    data = json.loads((path := calibration_path(settings)).read_text("utf-8"))
    data["holes"]["4"]["ring"][key] = value
    path.write_text(json.dumps(data), "utf-8")
    with pytest.raises(UserError, match="no usable calibration"):
        load_calibration(settings)


def test_the_first_format_is_read():
    settings = Settings(kit=Kit.RING)
    calibration_path(settings).parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples/calibration-ring-v1.json", calibration_path(settings))
    bench, calibration = SimulatedBench(settings), load_calibration(settings)
    for hole in HOLES:
        bench.bed.move(hole, POSES[hole % 3])
    inputs = [bench.board.scan(t).inputs for t in (10, 20, 30)][-1]
    assert calibration.read(inputs)[Sensor.RING] == {hole: hole % 3 for hole in HOLES}


def play_a_game(box, calibration):
    """Each hole rests bare, loaded and open for a while."""
    upkeep = Upkeep(calibration, garden(box, State.OPEN))
    for t, state in enumerate((State.BARE, State.LOADED, State.BARE, State.OPEN)):
        upkeep.sense(10_000 * t, garden(box, state))
    return upkeep.game_ended(60_000)


def test_rings_are_refined_as_their_zeros_drift_and_the_magnets_fade():
    box = HandmadeBox(Kit.RING)
    first = calibration = calibration_of(Kit.RING)
    for _ in range(20):
        for chip in (chip for chips in box.rig.chips.values() for chip in chips):
            chip.offsets = [offset + 0.07 for offset in chip.offsets]
            chip.gains = [0.98 * gain for gain in chip.gains]
        calibration = play_a_game(box, calibration)
    save_calibration(box.settings, calibration)
    assert len(misread(box, first, 3)) > 15
    assert misread(box, load_calibration(box.settings), 10) == set()


def test_a_whole_game_on_a_warm_day_leaves_better_zeros_on_the_disk():
    box, first = HandmadeBox(Kit.RING), calibration_of(Kit.RING)
    box.rig.warm(25)
    with Table(box.settings, 1, bed=box.bed, rig=box.rig, sensors=first) as table:
        SensorCare(table.host)
        table.host.new_game()
        Children(table, 1, HABITS["hands-off"]).play()
    true = box.rig.sensors.rings

    def error(calibration):
        return sum(dist(ring.empty, true[hole].empty) for hole, ring in calibration.rings.items())

    assert error(load_calibration(box.settings)) < error(first)


def test_a_ring_learns_nothing_from_a_held_tuft_or_a_magnet_that_lies_about():
    box, calibration = HandmadeBox(Kit.RING), calibration_of(Kit.RING)
    upkeep = Upkeep(calibration, garden(box, State.OPEN))
    box.bed.move(5, Pose(lift=6, gap=0))
    for chip in box.rig.chips[12]:
        chip.offsets = [offset + 0.6 for offset in chip.offsets]
    upkeep.sense(0, garden(box, {}))
    rings = upkeep.game_ended(60_000).rings
    assert (rings[5], rings[12]) == (calibration.rings[5], calibration.rings[12])


def test_the_simulator_s_ideal_rings_are_not_stored():
    box = HandmadeBox(Kit.RING)
    assert play_a_game(box, box.rig.sensors) is None

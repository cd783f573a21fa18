"""A calibration does not start on a full garden, survives a failing bus, and never gets worse unasked."""

import pytest

from benchmarks.workshop import HandmadeBox
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, State
from mausgetrixt_hw.settings import BoardKind
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from mausgetrixt_hw.upkeep.calibration.findings import Fault, Finding, Fix
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration
from mausgetrixt_hw.upkeep.calibration.store import load_calibration, save_calibration
from mausgetrixt_hw.upkeep.diagnosis.rows import input_names
from tests.calibration.kitchen import Kitchen, calibration_of, garden, named

NO_BUTTONS = {"buttons": {}}


def usual_box(kit):
    """Its switches go low at a magnet, as all common ones do."""
    return HandmadeBox(kit) if kit is Kit.RING else HandmadeBox(kit, mixed_polarity=False)


def names(kitchen):
    return [cue.kind.name for cue in kitchen.heard]


@pytest.mark.parametrize("state", [State.BARE, State.LOADED])
@pytest.mark.parametrize("kit", [Kit.RING, Kit.LINEAR, Kit.TUFT, Kit.DUAL])
def test_done_on_a_full_garden_is_refused_at_once(kit, state):
    kitchen = Kitchen(box=usual_box(kit))
    garden(kitchen.box, state)
    kitchen.wait(1)
    kitchen.press("done")
    assert (kitchen.asked, kitchen.said[-1][:24]) == (None, "The garden is not empty.")
    garden(kitchen.box, dict.fromkeys(HOLES[1:], State.OPEN))
    kitchen.wait(1)
    kitchen.press("done")
    assert (kitchen.asked, names(kitchen).count("not-empty")) == (None, 2)
    kitchen.put(1, OPEN)
    kitchen.press("done")
    assert kitchen.asked[1] == 1


def test_a_hole_that_is_done_again_has_to_be_empty_but_the_others_need_not():
    box = HandmadeBox(Kit.LINEAR)
    save_calibration(box.settings, calibration_of(Kit.LINEAR))
    garden(box, State.LOADED)
    kitchen = Kitchen(box=box, holes=[10])
    kitchen.press("done")
    assert kitchen.last_cue == ("not-empty", "hole", 1)
    kitchen.put(10, OPEN)
    kitchen.press("done")
    assert kitchen.asked == ("fill", 10)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("straggles_s", [8, 0.1])
def test_a_bus_failure_costs_no_ring_even_if_one_is_slow_to_come_back(straggles_s):
    kitchen = Kitchen(Kit.RING)
    rig = kitchen.box.rig
    kitchen.start()
    kitchen.fill(1, 2)
    rig.set_unplugged(True)
    rig.set_dead(9, True)
    kitchen.put(3, LOADED, seconds=5)
    rig.set_unplugged(False)
    kitchen.press("done")  # in despair
    kitchen.wait(straggles_s)
    rig.set_dead(9, False)
    kitchen.wait(2)
    assert kitchen.asked == ("fill", 4)
    result = kitchen.finish()
    assert (named(result), {hole: ring.port for hole, ring in result.rings.items()}) == ([], rig.ports)


def test_a_press_while_nothing_can_be_read_skips_no_hole():
    kitchen = Kitchen(Kit.RING)
    kitchen.start()
    kitchen.box.rig.set_unplugged(True)
    kitchen.wait(5)
    kitchen.box.rig.set_unplugged(False)
    while kitchen.run.guide.objection:
        kitchen.press("done", seconds=0.03)
    kitchen.wait(4)
    assert kitchen.asked == ("fill", 1)


def test_two_holes_that_were_filled_in_one_step_are_not_guessed_at():
    kitchen = Kitchen(Kit.RING)
    kitchen.start()
    kitchen.box.bed.move(2, LOADED)
    kitchen.fill(1)
    assert (kitchen.last_cue, kitchen.asked) == (("only-one", 1), ("fill", 1))
    kitchen.put(2, OPEN)
    assert kitchen.asked == ("fill", 2)


def test_a_port_that_two_silent_holes_may_have_is_shown_for_neither():
    findings = [Finding(hole, Sensor.RING, Fault.DEAD, Fix.CABLE, inputs=("0x70.2",)) for hole in (4, 5)]
    assert input_names(Kit.RING, Calibration(Kit.RING, findings=tuple(findings))) == {}
    assert input_names(Kit.RING, Calibration(Kit.RING, findings=(findings[0],))) == {
        (Sensor.RING, 4): "0x70.2"
    }


def with_a_worse_result(kit=Kit.TUFT, **settings):
    box = HandmadeBox(kit)
    save_calibration(box.settings, calibration_of(kit))
    before = load_calibration(box.settings)
    box.rig.set_dead(5, True)
    kitchen = Kitchen(box=box, settings=settings)
    kitchen.finish(until="confirm")
    return kitchen, before


@pytest.mark.sampled(1)
@pytest.mark.parametrize("kit", [Kit.LINEAR, Kit.RING, Kit.TUFT])
def test_a_worse_result_is_not_saved_by_done_or_by_waiting(kit):
    kitchen, before = with_a_worse_result(kit)
    assert names(kitchen)[-2:] == ["finding", "worse"]
    kitchen.press("done")
    assert not kitchen.run.finished
    assert kitchen.run.advance(kitchen.t + 120_000)[0].facts == {"how": "declined"}
    assert (kitchen.run.finished, load_calibration(kitchen.settings)) == (True, before)


@pytest.mark.parametrize(("answer", "how", "unreadable"), [("yes", "saved", [5]), ("no", "declined", [])])
def test_a_worse_result_is_saved_only_with_a_yes(answer, how, unreadable):
    kitchen, _ = with_a_worse_result()
    kitchen.press(answer)
    assert (kitchen.run.finished, kitchen.last_cue) == (True, ("ended", how))
    assert load_calibration(kitchen.settings).unreadable == unreadable
    assert Kitchen(box=kitchen.box).run.view()["stage"] == "arrange"  # and not "resume"


def test_a_wiring_in_the_configuration_is_in_force_too():
    box = HandmadeBox(Kit.TUFT, BoardKind.EXPANDER)
    box.rig.set_dead(5, True)
    kitchen = Kitchen(box=box, settings={"wiring": default_wiring(Kit.TUFT)})
    kitchen.finish()
    assert (kitchen.last_cue, load_calibration(kitchen.settings)) == (("ended", "declined"), None)


def test_a_fault_that_was_known_before_is_no_reason_to_ask():
    kitchen, _ = with_a_worse_result()
    kitchen.press("yes")
    again = Kitchen(box=kitchen.box)
    again.finish()
    assert again.last_cue == ("ended", "saved")


def test_without_buttons_it_waits_for_an_empty_garden():
    kitchen = Kitchen(box=usual_box(Kit.TUFT), settings=NO_BUTTONS)
    garden(kitchen.box, State.BARE)
    kitchen.wait(60)
    assert names(kitchen) == ["empty-garden", "not-empty"]
    for hole in HOLES:
        kitchen.put(hole, OPEN, seconds=2)
    assert kitchen.asked is None
    kitchen.wait(11)
    assert kitchen.asked == ("plant", 1)


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("fault", "finding"), [("dead", "dead"), ("stuck", "stuck")])
def test_without_buttons_a_faulty_switch_is_passed_over_and_named(fault, finding):
    box = usual_box(Kit.TUFT)
    box.rig.plant(fault, 5)
    kitchen = Kitchen(box=box, settings=NO_BUTTONS)
    assert [each[:2] for each in named(kitchen.finish())] == [(5, finding)]
    assert load_calibration(kitchen.settings).unreadable == [5]
    assert [said for said in kitchen.said if "press" in said.lower()] == []


def test_without_buttons_a_run_that_nobody_follows_ends():
    kitchen = Kitchen(box=usual_box(Kit.TUFT), settings=NO_BUTTONS)
    kitchen.wait(12)
    kitchen.put(1, BARE, seconds=610)
    assert (kitchen.last_cue, load_calibration(kitchen.settings)) == (("ended", "stopped"), None)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("kit", "filled"), [(Kit.TUFT, 0), (Kit.TUFT, 4), (Kit.RING, 4)])
def test_without_buttons_a_parent_who_walks_away_loses_no_hole(kit, filled):
    kitchen = Kitchen(box=usual_box(kit), settings=NO_BUTTONS)
    kitchen.wait(12)
    kitchen.fill(*HOLES[:filled])
    kitchen.wait(80)
    assert (kitchen.asked[1], names(kitchen)[-3:]) == (filled + 1, ["no-answer", "round", "no-answer"])
    assert named(kitchen.finish()) == []


def test_without_buttons_another_tuft_that_comes_out_and_goes_back_skips_a_dead_ring():
    box = usual_box(Kit.RING)
    box.rig.set_dead(5, True)
    result = Kitchen(box=box, settings=NO_BUTTONS).finish()
    assert [each[:2] for each in named(result)] == [(5, "dead")]


def test_the_tuft_that_gave_the_sign_is_not_taken_for_a_doubled_one():
    box = usual_box(Kit.TUFT)
    box.plant("doubled", Sensor.TUFT, 21, 9)
    result = Kitchen(box=box, settings=NO_BUTTONS).finish()
    assert [each[:2] for each in named(result)] == [(9, "doubled"), (21, "doubled")]


def test_a_tuft_that_stays_out_is_a_mistake_and_putting_it_back_skips_nothing():
    kitchen = Kitchen(box=usual_box(Kit.TUFT), settings=NO_BUTTONS)
    kitchen.wait(12)
    kitchen.put(1, BARE, seconds=15)
    kitchen.put(1, OPEN, seconds=50)  # a child's doing, while the parent is away
    assert (names(kitchen)[-2:], kitchen.heard[-2].facts["hole"]) == (["disturbed", "if-wrong"], 1)
    kitchen.put(1, BARE, seconds=40)
    assert kitchen.asked == ("plant", 2)


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.LINEAR])
def test_without_buttons_a_forgotten_tuft_is_not_taken_for_the_first_hole(kit):
    kitchen = Kitchen(box=usual_box(kit), settings=NO_BUTTONS)
    kitchen.put(9, LOADED, seconds=40)
    assert kitchen.asked[1] == 1
    kitchen.put(9, OPEN, seconds=3)
    assert kitchen.last_cue == ("empty-garden",)
    assert named(kitchen.finish()) == []


def begun_without_buttons(box):
    kitchen = Kitchen(box=box, settings=NO_BUTTONS)
    while not kitchen.asked:
        kitchen.wait(1)
    return kitchen


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("kit", "filled", "hole", "wrong", "right", "objection"),
    [
        (Kit.TUFT, 3, 1, OPEN, LOADED, "disturbed"),
        (Kit.LINEAR, 21, 1, OPEN, BARE, "tuft-too"),
        (Kit.LINEAR, 21, 9, BARE, LOADED, "disturbed"),
    ],
)
def test_without_buttons_a_wrong_move_that_is_left_costs_no_hole(kit, filled, hole, wrong, right, objection):
    kitchen = begun_without_buttons(usual_box(kit))
    kitchen.fill(*HOLES[:filled])
    asked = kitchen.asked
    kitchen.put(hole, wrong, seconds=90)
    assert (kitchen.asked, names(kitchen)[-2:]) == (asked, [objection, "if-wrong"])
    kitchen.put(hole, right)
    assert named(kitchen.finish()) == []


def test_without_buttons_two_holes_that_stay_filled_are_not_guessed_at():
    kitchen = begun_without_buttons(usual_box(Kit.RING))
    kitchen.box.bed.move(2, LOADED)
    kitchen.put(1, LOADED, seconds=30)
    assert (kitchen.asked, names(kitchen)[-2:]) == (("fill", 1), ["only-one", "if-wrong"])
    kitchen.put(2, OPEN, seconds=7)
    assert kitchen.asked == ("fill", 2)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("kit", "hole", "other"), [(Kit.LINEAR, 21, 9), (Kit.LINEAR, 2, 1), (Kit.PIECE, 21, 9)]
)
def test_without_buttons_a_sign_gets_past_an_objection_that_a_doubled_sensor_causes(kit, hole, other):
    box = usual_box(kit)
    box.plant("doubled", kit.sensors[0], hole, other)
    kitchen = Kitchen(box=box, settings=NO_BUTTONS)
    assert [each[:2] for each in named(kitchen.finish())] == [(other, "doubled"), (hole, "doubled")]
    assert "if-wrong" in names(kitchen)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("kit", "fault"), [(Kit.TUFT, "dead"), (Kit.TUFT, "chattering"), (Kit.LINEAR, "dead")]
)
def test_without_buttons_a_faulty_first_hole_is_skipped_by_filling_another_twice(kit, fault):
    box = usual_box(kit)
    box.rig.plant(fault, 1)
    kitchen = begun_without_buttons(box)
    kitchen.put(1, LOADED, seconds=20)
    assert "fill another hole" in kitchen.said[-1]
    for pose in (LOADED, OPEN, LOADED, OPEN):
        assert kitchen.asked[1] == 1
        kitchen.put(2, pose, seconds=3)
    assert kitchen.asked[1] == 2
    assert [each[:2] for each in named(kitchen.finish())] == [(1, fault)]


def test_a_late_hand_that_fumbles_at_the_first_hole_gives_no_sign():
    kitchen = begun_without_buttons(usual_box(Kit.TUFT))
    kitchen.wait(15)
    for pose, seconds in ((BARE, 2), (OPEN, 8), (BARE, 2), (OPEN, 2), (BARE, 7)):
        kitchen.put(1, pose, seconds)
    assert kitchen.asked == ("plant", 2)
    assert named(kitchen.finish()) == []


def test_a_sign_after_a_late_answer_does_no_harm():
    kitchen = begun_without_buttons(usual_box(Kit.TUFT))
    kitchen.wait(15)
    kitchen.put(1, BARE, seconds=2)
    for pose in (BARE, OPEN, BARE, OPEN):
        kitchen.put(9, pose, seconds=3)
    kitchen.wait(3)
    assert kitchen.asked == ("plant", 2)
    assert named(kitchen.finish()) == []

import json

import pytest

from benchmarks.workshop import HandmadeBox
from mausgetrixt_hw.announce.catalogue import Catalogue
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, State
from mausgetrixt_hw.settings import BoardKind
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Pose
from mausgetrixt_hw.upkeep.calibration.calls import TOPIC
from mausgetrixt_hw.upkeep.calibration.store import calibration_path, load_calibration, save_calibration
from tests.calibration.kitchen import Kitchen, calibration_of, garden, named, states_read


@pytest.fixture
def kitchen():
    kitchen = Kitchen()
    kitchen.press("done")
    return kitchen


@pytest.fixture
def calibrated():
    box = HandmadeBox(Kit.LINEAR)
    save_calibration(box.settings, calibration_of(Kit.LINEAR))
    return box


def test_each_filled_hole_leads_to_the_next(kitchen):
    kitchen.fill(1, 2)
    assert [cue.kind.name for cue in kitchen.heard] == ["empty-garden", "press-done", "round", "next", "next"]
    view = json.loads(json.dumps(kitchen.run.view()))
    assert (view["step"], view["done"], view["total"]) == ({"move": "fill", "hole": 3}, 2, 42)
    assert kitchen.said[-1] == "number 3."


def test_a_piece_carried_past_a_sensor_is_no_answer(kitchen):
    kitchen.put(5, LOADED, seconds=0.34)
    kitchen.put(5, OPEN)
    assert kitchen.asked == ("fill", 1)


def test_a_hand_that_pauses_half_way_does_not_spoil_the_level(kitchen):
    kitchen.put(1, Pose(lift=6, gap=0))
    assert kitchen.asked == ("fill", 2)
    kitchen.put(1, LOADED)
    assert kitchen.asked == ("fill", 2)
    levels, calm = kitchen.finish().levels[1], calibration_of(Kit.LINEAR).levels[1]
    assert levels.loaded - levels.open == pytest.approx(calm.loaded - calm.open, rel=0.25)


def test_a_quick_hand_that_is_at_the_next_hole_already_is_followed(kitchen):
    for hole in range(1, 6):
        kitchen.put(hole, LOADED, seconds=0.9)
    kitchen.wait(1)
    assert kitchen.asked == ("fill", 6)
    assert kitchen.finish().findings == ()


def test_a_tuft_that_was_left_in_at_the_start_does_not_pass_for_an_open_hole():
    kitchen = Kitchen()
    kitchen.put(4, BARE)
    kitchen.press("done")
    kitchen.press("done")  # insists that it is empty
    calibration, careful = kitchen.finish(), calibration_of(Kit.LINEAR)
    assert calibration.findings == ()
    assert [calibration.levels[h].open for h in (3, 4)] == pytest.approx(
        [careful.levels[h].open for h in (3, 4)], abs=12
    )


def test_a_silent_hole_is_skipped_with_done(kitchen):
    kitchen.box.rig.plant("stuck", 2)
    kitchen.fill(1, 2)
    kitchen.wait(12)
    assert kitchen.last_cue == ("no-answer", 2, "flag")
    kitchen.press("done")
    assert kitchen.asked == ("fill", 3)
    assert named(kitchen.finish()) == [(2, "stuck", "short")]
    assert "It is stuck" in kitchen.said[-2]
    assert load_calibration(kitchen.settings).unreadable == [2]


def test_a_knocked_out_tuft_has_to_go_back_first(kitchen):
    kitchen.fill(1, 2, 3)
    kitchen.put(1, OPEN)
    kitchen.fill(4)
    assert (kitchen.last_cue, kitchen.asked) == (("disturbed", 1, 1), ("fill", 4))
    kitchen.fill(1)
    assert kitchen.asked == ("fill", 5)
    assert kitchen.finish().findings == ()


def test_taking_the_tuft_with_the_piece_is_noticed(kitchen):
    kitchen.fill(*HOLES)
    kitchen.put(1, OPEN)
    assert kitchen.last_cue == ("tuft-too",)
    kitchen.put(1, BARE)
    assert kitchen.asked == ("strip", 2)


def test_no_goes_back_when_the_wrong_hole_was_filled(kitchen):
    kitchen.fill(1, 9)
    kitchen.press("no")
    assert kitchen.heard[-2].facts == {"move": "fill", "hole": 2}
    kitchen.put(9, OPEN)
    kitchen.press("done")
    assert kitchen.asked == ("fill", 2)
    assert kitchen.finish().probes[2].input == kitchen.box.rig.leads[Sensor.FIELD, 2].input


def test_a_pulled_cable_is_waited_for(kitchen):
    kitchen.box.rig.set_unplugged(True)
    kitchen.fill(1)
    kitchen.press("done")
    kitchen.wait(3)
    assert (kitchen.last_cue, kitchen.asked) == (("no-readings",), ("fill", 1))
    kitchen.box.rig.set_unplugged(False)
    kitchen.wait(4)
    assert kitchen.asked == ("fill", 2)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.DUAL, Kit.LINEAR])
def test_a_sensor_that_dies_during_the_run_is_named_and_the_run_goes_on(kit):
    kitchen = Kitchen(kit)
    kitchen.start()
    kitchen.fill(*HOLES)
    kitchen.box.rig.set_dead(5, True)
    if kit is not Kit.LINEAR:
        kitchen.put(1, OPEN, seconds=0.5)  # lifted and put back while the dead one is waited for
    kitchen.put(1, BARE if kit is Kit.LINEAR else LOADED, seconds=5)
    assert kitchen.asked[1] == 2
    assert set(named(kitchen.finish())) == {(5, "dead", "wires")}


def test_a_linear_sensor_that_loses_its_power_during_the_run_is_called_dead(kitchen):
    kitchen.fill(*range(1, 11))
    kitchen.box.rig.plant("dead", 5)
    assert named(kitchen.finish()) == [(5, "dead", "wires")]


def test_a_dead_neighbour_keeps_its_values_when_a_hole_is_done_again(calibrated):
    calibrated.rig.plant("dead", 6)
    assert Kitchen(box=calibrated, holes=[5]).finish().probes[6] == calibration_of(Kit.LINEAR).probes[6]


def test_a_run_that_was_cut_off_goes_on_where_it_was(kitchen):
    kitchen.fill(*range(1, 11))
    kitchen.box.rig.warm(15)
    again = Kitchen(box=kitchen.box)
    assert again.last_cue == ("resume",)
    again.press("yes")
    again.press("done")
    assert again.asked == ("fill", 11)
    assert states_read(again.finish(), garden(again.box, State.BARE)) == dict.fromkeys(HOLES, State.BARE)
    assert Kitchen(box=kitchen.box).heard[0].kind.name == "empty-garden"


def test_resuming_can_be_declined(kitchen):
    kitchen.fill(1)
    assert Kitchen(box=kitchen.box, fresh=True).run.view()["done"] == 0
    again = Kitchen(box=kitchen.box)
    again.press("no")
    assert (again.heard[-2].kind.name, again.run.view()["done"]) == ("empty-garden", 0)


@pytest.mark.parametrize(
    "junk", [b"", b"[]", b'{"calibration":1,"board":"bridge","kit":"linear","moves":[{}]}']
)
def test_damaged_notes_of_an_unfinished_run_only_mean_starting_again(kitchen, junk):
    kitchen.fill(1)
    calibration_path(kitchen.settings).with_suffix(".unfinished.json").write_bytes(junk)
    assert Kitchen().run.view()["stage"] == "arrange"


def test_a_stopped_run_keeps_the_old_calibration(calibrated):
    kitchen = Kitchen(box=calibrated)
    kitchen.press("done")
    kitchen.fill(1)
    kitchen.press("no", held=True)
    assert (kitchen.run.finished, kitchen.last_cue) == (True, ("ended", "stopped"))
    assert load_calibration(kitchen.settings) == calibration_of(Kit.LINEAR)


def test_an_abandoned_run_gives_the_box_back(kitchen):
    assert kitchen.run.advance(kitchen.t + 600_000)[0].facts == {"how": "stopped"}


def test_a_failed_run_keeps_the_old_calibration(calibrated):
    for hole in (1, 2, 3, 4):
        calibrated.rig.plant("dead", hole)
    kitchen = Kitchen(box=calibrated)
    kitchen.finish()
    assert kitchen.last_cue == ("ended", "failed")
    assert load_calibration(kitchen.settings) == calibration_of(Kit.LINEAR)


def test_a_full_disk_keeps_the_old_calibration_and_says_so(calibrated, mocker):
    mocker.patch("os.fsync", side_effect=OSError(28, "No space left on device"))
    kitchen = Kitchen(box=calibrated, holes=[3])
    kitchen.finish()
    assert kitchen.last_cue == ("ended", "unsaved")
    assert "No space left" in kitchen.run.save_error
    assert load_calibration(kitchen.settings) == calibration_of(Kit.LINEAR)


def test_one_hole_is_redone_while_the_others_stay_filled(calibrated):
    garden(calibrated, State.LOADED)
    calibrated.rig.shift(10, outward_mm=-2)
    new, old = Kitchen(box=calibrated, holes=[10]).finish(), calibration_of(Kit.LINEAR)
    assert [hole for hole in HOLES if new.levels[hole] != old.levels[hole]] == [10]
    assert new.levels[10].open == pytest.approx(old.levels[10].open, abs=25)
    assert load_calibration(calibrated.settings) == new


def test_a_mended_sensor_borrows_its_neighbours_from_the_layout():
    box = HandmadeBox(Kit.LINEAR)
    box.rig.plant("dead", 10)
    old = box.calibrate(hurry=True).result
    box.rig.mend(10)
    mended, sound = box.calibrate([10], old, hurry=True).result, calibration_of(Kit.LINEAR).probes[10]
    assert mended.findings == ()
    assert mended.probes[10].neighbours[11] == pytest.approx(sound.neighbours[11], rel=0.4)


def test_redoing_the_wrong_hole_changes_nothing(calibrated):
    kitchen = Kitchen(box=calibrated, holes=[3])
    kitchen.press("done")
    kitchen.put(17, LOADED)
    kitchen.put(17, BARE)
    assert kitchen.run.guide.result.findings[0].other == 17
    assert load_calibration(kitchen.settings) == calibration_of(Kit.LINEAR)


@pytest.mark.parametrize(("hole", "cause"), [(0, "no hole 0"), (22, "no hole 22"), (7, "no calibration yet")])
def test_a_hole_that_cannot_be_redone_is_refused(hole, cause):
    with pytest.raises(UserError, match=cause):
        Kitchen(holes=[hole])


@pytest.mark.parametrize(
    ("holds", "finding"), [("tuft", (6, "marginal", "lower")), ("for ever", (6, "stuck", "latch"))]
)
def test_a_piece_switch_that_does_not_let_go(holds, finding):
    box, closed = HandmadeBox(Kit.DUAL, BoardKind.EXPANDER), []

    def is_closed():
        closed[:] = closed * (holds != "tuft") or [True] * box.bed.poses[6].near(Sensor.TUFT)
        return bool(closed)

    box.rig._switches.spoil((Sensor.PIECE, 6), is_closed)
    assert named(box.calibrate(hurry=True).result) == [finding]


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_can_be_said_in_few_clips(language):
    clips = {text for kind in TOPIC.kinds for text in Catalogue(language).clip_texts(kind)}
    assert 50 < len(clips) <= 90  # one for each sentence, and not for each hole

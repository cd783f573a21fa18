"""Presses that are forgotten, late or wrong cost nothing: the table is right."""

import pytest

from mausgetrixt_hw.garden.options import Options, SetupMode
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Sensor
from mausgetrixt_hw.sim.hands import HARD
from mausgetrixt_hw.tabletop.watching import Frame
from tests.scenes import BLUE_MOUSE, FULL_KITS, SEEING_KITS, TUFT_KITS, YELLOW_MOUSE, Scene


@pytest.mark.parametrize("kit", TUFT_KITS)
class TestAPullWithoutARoll:
    def test_it_is_a_keep_after_a_look_and_shifts_no_later_turn(self, kit):
        table = Scene(kit).ready()
        table.pull(4)
        assert table.news() == []
        table.wait(4)
        for face, hole in (("pink", 10), ("yellow", 16), ("blue", 5)):
            table.keep(face, hole)
        assert table.turns == [(None, "root"), ("pink", "root"), ("yellow", "root"), ("blue", "root")]

    def test_it_is_a_miss_that_passes_the_die_if_it_comes_back(self, kit):
        table = Scene(kit).ready()
        table.pull(BLUE_MOUSE)
        table.wait(2)
        table.put_back(BLUE_MOUSE)
        table.wait(10)
        next_up = "go-on" if kit == "tuft" else "next-goat"  # that kit cannot count the mouse's turns
        assert (table.news(), table.turns) == ([next_up], [(None, "miss")])

    def test_it_is_a_miss_again_whenever_it_goes_back(self, kit):
        table = Scene(kit).ready()
        table.keep_unrolled(BLUE_MOUSE, 4, 5)
        table.wait(100)
        table.put_back(BLUE_MOUSE)
        assert (table.outcomes, table.view["mice"]) == (["miss", "root", "root"], 0)

    def test_it_ends_a_mouses_turn_that_nobody_ended(self, kit):
        table = Scene(kit).ready()
        table.roll("mouse")
        table.nibble(9)
        table.keep_unrolled(4)
        table.wait(7)
        assert (table.outcomes, table.view["eaten"]) == (["nibble", "root"], 1)

    def test_a_long_bluff_that_is_taken_for_one_leaves_his_turn_whole(self, kit):
        table = Scene(kit).ready()
        table.roll("mouse")
        table.wiggle(4, seconds=6, push=HARD)
        table.nibble(9)
        table.press("done")
        assert (table.turns[0], table.score, table.view["question"]) == (("mouse", "nibble"), (0, 0, 1), None)


@pytest.mark.parametrize("kit", Kit)
def test_a_hole_that_reads_open_for_a_second_spoils_no_later_turn(kit):
    table = Scene(kit).ready()
    table.roll("blue")
    table.pull(15)
    table.put_back(15)
    table.keep_unrolled(4)
    if kit is Kit.PIECE:
        table.press("yes")
    for face, hole in (("pink", 10), ("yellow", 16), ("blue", 5), ("pink", 11)):
        table.keep(face, hole)
    assert table.score == (5, 0, 0)


@pytest.mark.parametrize("kit", Kit)
class TestAWrongRoll:
    def test_a_miss_that_stays_out_is_a_keep_after_twenty_seconds(self, kit):
        table = Scene(kit).ready()
        table.keep("pink", 4)
        table.wait(14)
        assert table.outcomes == ["miss"]
        table.wait(2)
        assert (table.outcomes, table.view["roots"]) == (["root"], 1)

    def test_or_when_another_tuft_is_pulled(self, kit):
        table = Scene(kit).ready()
        table.keep("pink", BLUE_MOUSE)
        table.roll("yellow")
        table.pull(16)
        assert table.outcomes == ["mouse", "root"]

    def test_the_right_one_with_the_tuft_in_hand_makes_one_turn(self, kit):
        table = Scene(kit).ready()
        table.roll("pink")
        table.pull(4)
        table.roll("blue")
        table.wait(3)
        assert table.turns == [("blue", "root")]
        table.keep("pink", 10)
        assert table.turns == [("blue", "root"), ("pink", "root")]

    def test_it_is_the_next_turns_if_the_tuft_goes_back(self, kit):
        table = Scene(kit).ready()
        table.roll("pink")
        table.pull(4)
        table.roll("blue")
        table.put_back(4)
        table.pull(4)
        assert table.turns == [("pink", "miss"), ("blue", "root")]


@pytest.mark.parametrize("kit", TUFT_KITS)
@pytest.mark.parametrize("setup", [SetupMode.ORDERED, SetupMode.MICE_FIRST])
class TestALateRoll:
    def test_it_is_that_pulls(self, kit, setup):
        table = Scene(kit, setup).ready()
        table.pull(4)
        table.roll("blue")
        table.wait(2)
        table.pull(10)
        table.roll("yellow")
        table.put_back(10)
        table.keep("pink", 10)
        assert table.turns == [("blue", "root"), ("yellow", "miss"), ("pink", "root")]

    @pytest.mark.parametrize("face", ["blue", "pink"])
    def test_it_is_the_next_turns_if_a_pull_follows_and_never_turns_a_keep_into_a_miss(
        self, kit, setup, face
    ):
        table = Scene(kit, setup).ready()
        table.pull(4)
        table.roll(face)
        table.wait(2)
        table.keep_unrolled(5 if face == "blue" else 10)
        table.wait(15)
        assert table.turns == [(None, "root"), (face, "root")]
        assert "miss" not in table.news()


@pytest.mark.parametrize("kit", FULL_KITS)
class TestANibbleWithoutItsFace:
    @pytest.mark.parametrize("press", ["done", "pink"])
    def test_it_is_told_at_the_next_press_without_an_objection(self, kit, press):
        table = Scene(kit).ready()
        table.nibble(9)
        table.wait(15)
        assert (table.news(), table.view["eaten"], table.score.eaten) == ([], 0, 1)
        table.press(press)
        assert [name for name in table.sentences() if name != "roll"] == [
            "nibble",
            "roots-left",
            *["next-goat"] * (press == "done"),
        ]
        assert (table.turns[0], table.view["eaten"]) == ((None, "nibble"), 1)

    def test_several_are_told_at_the_next_pull(self, kit):
        table = Scene(kit).ready()
        table.nibble_unrolled(8, 21, BLUE_MOUSE)  # 21 shows that the mice were not hung last
        table.keep_unrolled(10)
        assert table.sentences()[:2] == ["next-goat", "nibble"]
        table.wait(15)
        assert (table.view["roots"], table.view["mice"], table.view["eaten"]) == (1, 1, 2)
        assert table.outcomes == ["nibble", "nibble", "blunder", "root"]

    def test_a_bluff_that_begins_during_a_keeps_look_is_not_told_with_it(self, kit):
        table = Scene(kit).ready()
        table.pull(4)
        table.wait(16)
        table.wiggle(BLUE_MOUSE, seconds=5)
        assert table.sentences() == ["next-goat", "root", "soil-tile", "score"]

    def test_it_makes_a_goats_roll_stale(self, kit):
        table = Scene(kit).ready()
        table.roll("blue")
        table.nibble(9)
        table.news()
        table.wiggle(BLUE_MOUSE, seconds=1.2, push=HARD)
        table.wait(20)
        assert (table.news(), table.turns) == ([], [(None, "nibble")])

    def test_the_last_mouse_is_followed_through_two_moves(self, kit):
        table = Scene(kit).ready()
        table.keep_unrolled(1, 2)
        for den, hole in ((YELLOW_MOUSE, 9), (9, 12)):
            table.nibble(hole)
            table.move_mouse(den, to=hole)
            table.wait(25)
        assert (table.score, table.winner, table.may_hold(12)) == ((0, 2, 2), None, ["yellow mouse"])

    def test_a_bluff_at_the_den_that_he_has_just_left_is_no_blunder(self, kit):
        table = Scene(kit).ready()
        table.catch_two()
        table.nibble(9)
        table.move_mouse(YELLOW_MOUSE, to=9)
        table.wiggle(YELLOW_MOUSE, seconds=2, push=HARD)
        table.press("done")
        assert table.outcomes[-1] == "nibble"

    def test_a_bare_tuft_that_is_pulled_straight_after_is_no_slow_hand(self, kit):
        table = Scene(kit).ready()
        table.nibble(9)
        table.keep_unrolled(9)
        table.put_back(9)
        assert table.score == (0, 0, 1)

    @pytest.mark.parametrize("pause", [2, 7])
    def test_a_slow_hand_is_no_nibble(self, kit, pause):
        table = Scene(kit).ready()
        table.hands.lift(4, pause_ms=1000 * pause)
        table.wait(21)
        assert table.turns == [(None, "root")]

    def test_a_keep_whose_bare_tuft_is_planted_again_stays_one(self, kit):
        table = Scene(kit).ready()
        table.keep_unrolled(4)
        table.hands.plant(4, None)
        table.wait(10)
        table.press("pink")
        assert table.score == (1, 0, 0)


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_forgotten_turn_before_an_entered_one_is_not_two_roots(kit):
    table = Scene(kit).ready()
    table.nibble_unrolled(8)
    table.mouse_turn(9)
    assert table.turns == [(None, "nibble"), ("mouse", "nibble")]
    assert "mishap:two-roots" not in table.news()


class TestTheTuftKit:
    @pytest.fixture
    def table(self):
        table = Scene("tuft").ready()
        table.keep_unrolled(4)
        table.news()
        return table

    def test_done_and_a_yes_is_the_mouses_turn(self, table):
        table.press("done")
        assert (table.news()[-1], table.score.eaten) == ("question:nibbled", 0)
        table.answer("yes", "done", "yes")
        assert table.outcomes == ["root", "nibble", "nibble"]

    def test_he_can_claim_an_empty_garden(self, table):
        table.answer("done", "no")
        assert table.news()[-1] == "question:empty"
        table.press("yes")
        assert (table.winner, table.score) == ("mouse", (1, 0, 17))

    def test_his_turn_counts_though_a_tidy_up_ends_it(self, table):
        table.roll("mouse")
        table.wait(8)
        for hole in table.hands.planted:
            table.pull(hole)
        table.wait(5)
        assert (table.winner, table.score) == (None, (1, 0, 1))

    def test_a_stray_done_costs_nothing(self, table):
        table.answer("done", "no", "no")
        assert table.outcomes == ["root"]

    def test_a_done_just_after_the_next_roll_is_not_another_turn(self, table):
        table.roll("mouse")
        table.answer("blue", "done")
        assert (table.view["question"], table.score.eaten) == (None, 1)


class TestThePieceKit:
    @pytest.mark.parametrize(
        ("answers", "score"), [(["yes"], (1, 0, 0)), (["no"], (0, 0, 1)), ([], (0, 0, 1))]
    )
    def test_without_a_roll_it_asks(self, answers, score):
        table = Scene("piece").ready()
        table.keep_unrolled(4)
        assert table.news() == ["question:kept"]
        table.answer(*answers)
        assert table.score == score

    def test_an_answer_that_comes_after_the_piece_is_back_corrects_nothing(self):
        table = Scene("piece").ready()
        table.keep("blue", 5)
        table.keep_unrolled(4)
        table.put_back(4)
        table.press("no")
        assert (table.view["question"], table.score) == (None, (1, 0, 0))

    def test_a_question_that_has_lapsed_is_not_said_again(self):
        table = Scene("piece").ready()
        table.keep_unrolled(4)
        table.referee._play.dialogue.drop()
        table.news()
        table.press("yes")
        assert "question:kept" not in table.news()

    def test_a_nibble_that_was_taken_for_a_pull_is_asked_about_at_done(self):
        table = Scene("piece").ready()
        table.roll("blue")
        table.nibble(4)
        table.answer("done", "yes")
        assert table.score == (0, 0, 1)

    def test_a_piece_that_is_off_at_his_face_and_a_later_touch(self):
        table = Scene("piece", "mice-first").ready()
        table.hands.take(9)
        table.roll("mouse")
        table.roll("clover")
        table.hands.lift(11)
        table.hang(9, table.hands.pieces[11])
        table.put_back(11)
        table.wait(5)
        assert (table.score.roots, table.winner) == (0, None)


class TestWhatItSays:
    def test_it_names_the_next_goat_only_while_it_sees_every_turn(self):
        table = Scene("tuft").ready()
        table.keep("blue", 4)
        assert ("next-goat" in table.news(), table.view["goat"]) == (True, 2)
        table.keep_unrolled(10)
        table.keep("blue", 5)
        assert ("next-goat" in table.news(), table.view["goat"]) == (False, None)

    def test_players_who_do_without_buttons_get_no_reminder(self, table):
        table.keep_unrolled(4)
        table.wait(15)
        table.news()
        table.wait(600)
        assert table.news() == []

    @pytest.mark.parametrize(("kit", "times"), [("tuft", 1), ("piece", 1), ("dual", 0), ("linear", 0)])
    def test_only_a_kit_that_needs_a_button_explains_it_and_only_once(self, kit, times):
        table = Scene(kit)
        table.set_up()
        table.keep_unrolled(4, 5, 6)
        assert table.news().count("buttons") == times


@pytest.mark.parametrize("kit", FULL_KITS)
@pytest.mark.parametrize("winner", ["goats", "mouse"])
def test_a_whole_game_needs_no_press_and_hears_no_objection(kit, winner):
    table = Scene(kit)
    table.hide()
    table.wait(3)
    table.nibble_unrolled(21, 20)
    table.keep_unrolled(BLUE_MOUSE, 4)
    table.pull(10)
    table.put_back(10)
    table.keep_unrolled(2, 3) if winner == "goats" else table.nibble_unrolled(*range(5, 20))
    table.wait(20)
    assert table.winner == winner
    assert not [name for name in table.news() if name.startswith(("mishap", "reminder", "correction"))]


@pytest.mark.parametrize(("counts", "eaten"), [(2105, 0), (2115, 1), (2295, 1), (2320, 0)])
def test_a_linear_sensor_reads_bare_only_near_its_bare_level(counts, eaten):
    referee = GardenReferee(
        Options(Kit.LINEAR, SetupMode.FREE, levels=dict.fromkeys(HOLES, Levels(2000, 2200, 2600)))
    )
    referee.feed(0, Frame({Sensor.FIELD: dict.fromkeys(HOLES, 2600)}))
    referee.feed(5000, Frame({Sensor.FIELD: {9: counts}}))
    referee.advance(60_000)
    assert referee.verdict()["eaten"] == eaten

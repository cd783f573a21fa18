"""Families with a pace or rules of their own. The score is still what lies on their table."""

from itertools import pairwise

import pytest

from mausgetrixt_hw.garden.pieces import PIECES
from tests.garden.test_box_rolls import led, until_the_roll
from tests.garden.test_habits import begun, keep, miss
from tests.scenes import BLUE_MOUSE, PINK_MOUSE, Scene


def test_a_family_that_races_makes_no_mess():
    table = begun("dual")
    for hole in range(4, 16):
        table.hands.take(hole) if hole % 3 == 0 else table.hands.lift(hole)
        table.wait(2.5)
    table.wait(30)
    assert table.score == (8, 0, 4)
    assert "mishap:mess" not in table.news()


def test_a_box_that_is_dragged_across_the_table_loses_no_keep():
    table = begun("dual")
    keep(table, 4)
    for _ in range(8):
        table.hands.bump(600)
        table.wait(0.5)
    table.wait(5)
    keep(table, 5)
    assert table.turns == [(None, "root"), (None, "root")]
    assert not [name for name in table.news() if name.startswith("mishap")]


def test_a_mouse_that_moves_too_early_again_and_again_is_no_blunder():
    table = begun("dual")
    keep(table, BLUE_MOUSE)
    for den, hole in pairwise((PINK_MOUSE, 21, 20, 19, 18)):
        table.nibble(hole)
        table.move_mouse(den, to=hole)
        table.wait(5)
        miss(table, 4)
    assert table.score == (0, 1, 4)


def test_goats_may_put_every_bare_tuft_aside():
    table = begun("dual")
    for hole in range(16, 22):
        table.nibble(hole)
        table.wait(4)
        keep(table, hole)
    assert table.score == (0, 0, 6)


def test_a_prize_that_is_stuck_into_its_hole_for_fun_is_still_the_goats():
    table = Scene("piece").ready()
    table.harvest(2)
    table.put_back(4)
    table.wait(2)
    table.news()
    keep(table, 4)
    assert table.score == (2, 0, 0)
    assert "question:kept" not in table.news()


def test_a_pull_during_the_tune_does_not_cost_the_mouse_player_his_turn():
    table = led("tuft", "mouse")
    table.pull(4)
    table.wait(10.5)
    until_the_roll(table)
    table.wait(1)
    assert table.score == (1, 0, 1)


def test_the_mouse_player_may_cheer_before_his_tune_is_over():
    table = led("tuft", "mouse")
    while table.score.eaten < 17 or table.view["waiting"] != "mouse":
        if table.view["waiting"] == "pull":
            table.pull(BLUE_MOUSE)
            table.wait(1)
            table.put_back(BLUE_MOUSE)
        table.wait(1)
    table.wait(3)
    table.hands.clear(tufts_in=False)
    table.wait(5)
    assert (table.winner, table.score) == ("mouse", (0, 0, 18))


def test_a_bluff_straight_after_the_mouses_face_does_not_cancel_it():
    table = Scene("tuft").ready()
    table.tap("mouse")
    table.wait(0.5)
    miss(table, 9, look=4)
    keep(table, 4)
    assert table.score.eaten == 1


def test_silence_after_roots_were_hung_first_gets_a_question_on_the_tuft_kit():
    table = begun("tuft", PIECES[3:] + PIECES[:3])
    keep(table, 19, 20, 21)
    table.wait(45)
    assert table.news()[-1] == "question:earlier"
    table.press("yes")
    table.wait(5)
    assert (table.winner, table.score) == ("goats", (0, 3, 0))


def test_a_bus_that_fails_in_the_hiding_has_hidden_nothing():
    table = Scene()
    table.hide(PIECES[:2])
    table.unplug(5)
    assert "all-hung" not in table.news()


def test_goats_who_begin_with_the_bare_tuft_of_a_lost_root_have_begun():
    table = Scene()
    table.hide(PIECES[:-1])
    table.wait(8)
    table.pull(21)
    table.wait(2)
    table.put_back(21)
    table.wait(1)
    table.nibble_unrolled(20)
    keep(table, 4)
    assert table.score == (1, 0, 1)


def test_a_keep_that_was_given_back_can_be_pulled_for_the_next_roll():
    table = Scene(setup="mice-first").ready()
    table.harvest(2)
    table.put_back(4)
    table.keep("blue", 4)
    assert table.turns == [("clover", "miss"), ("clover", "root"), ("blue", "root")]


def test_a_question_that_decides_the_game_is_asked_once_more():
    table = Scene(setup="free").ready()
    for hole in (BLUE_MOUSE, PINK_MOUSE, *range(4, 10)):
        table.keep("clover", hole)
        table.press("yes" if hole < 4 else "no")
    for hole in range(10, 21):
        table.mouse_turn(hole)
    table.keep("clover", 21)  # the last root or the last mouse
    assert table.news()[-1] == "question:mouse"
    table.wait(300)
    assert table.news() == ["question:earlier"] * 2


class TestThePieceKit:
    @pytest.fixture
    def table(self):
        return Scene("piece").ready()

    def test_players_who_have_answered_may_miss_two_questions(self, table):
        table.keep_unrolled(4)
        table.press("yes")
        table.nibble_unrolled(21, 20)
        table.keep_unrolled(6)
        table.press("yes")
        assert table.score == (2, 0, 2)

    def test_a_late_answer_starts_no_correction(self, table):
        table.keep("blue", 4)
        table.keep_unrolled(5)
        table.put_back(5)
        table.wait(10)
        table.news()
        table.press("no")
        assert table.news() == ["click"]

    def test_a_roll_that_went_on_a_bare_tuft_is_not_the_next_moves(self, table):
        table.mouse_turn(21)
        table.roll("blue")
        miss(table, 21, look=3)
        table.nibble(20)
        table.wait(12)
        assert table.news()[-1] == "question:kept"
        table.press("no")
        table.wait(8)
        assert table.score == (0, 0, 2)

    def test_two_keeps_in_quick_succession_both_count(self, table):
        table.nibble_unrolled(21)
        table.press("no")
        table.hands.lift(4)
        table.wait(3.8)
        table.hands.lift(5)
        table.wait(1)
        table.press("yes")
        table.wait(3.5)
        table.press("yes")
        table.wait(10)
        assert table.score == (2, 0, 1)

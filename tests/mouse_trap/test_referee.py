"""Scenes at the table, played on the buttons."""

import pytest

from mausgetrixt_hw.events import Resume
from mausgetrixt_hw.mouse_trap.events import CorrectCheese, CorrectPlace
from mausgetrixt_hw.settings import Talk
from tests.mouse_trap.scenes import CRANK, SAFE, WHEEL, Box

DID_IT_CATCH = "Did the cage catch a mouse?"


def at_the_crank(rivals=(WHEEL,), cheese=None, **settings):
    box = Box([CRANK - 1, *rivals], cheese, parts=23, **settings)
    box.press(1)
    return box


def cranking(**settings):
    box = at_the_crank(**settings)
    box.press("done")
    return box


def test_a_turn_is_told_from_the_move_to_the_next_player():
    box = Box()
    assert box.greeting.endswith("All mice go on Start. Mouse one is next.")
    assert box.press(3) == (
        "Mouse one runs three spaces. Add base A. Take one piece of cheese from the pile. Mouse two is next."
    )
    assert "Then go back 2 spaces." in box.press(5)


def test_the_last_part_makes_the_trap_ready():
    assert "Add the cage post. Add the cage. The trap is ready!" in Box([SAFE, 0], parts=21).press(1)


def test_it_says_from_whom_the_cheese_comes():
    said = Box([1, 0], [0, 51]).press(1)
    assert "one piece of cheese from the pile. Take one piece of cheese from Mouse two." in said


def test_a_first_game_explains_luring_once():
    box = Box([CRANK - 1, 20], [5, 0], parts=23, talk=Talk.TEACH)
    assert "The last free mouse wins." in box.greeting
    assert "For one cheese" in box.press(1)
    assert "For one cheese" not in box.press("yes", 1)


def test_yes_without_a_question_has_the_last_words_repeated():
    box = Box()
    assert (box.press("yes"), box.lines) == ("", [])


def test_done_asks_where_everyone_is():
    box = Box([12, WHEEL], [3, 0], parts=7)
    assert box.press("done") == (
        "Mouse one is on space 12 Cheese: 3 Mouse two is on the Cheese Wheel. No cheese. "
        "Parts on the trap: 7 Mouse one is next."
    )
    assert box.lines == []


def test_while_luring_a_held_roll_asks_where_everyone_is():
    box = at_the_crank([20], [1, 0])
    box.wait(3)
    assert "Mouse two is on space 20" in box.press("roll", held=True)


def test_tied_rivals_give_piece_by_piece():
    box = Box([36, 0, 0], [0, 5, 5])
    assert box.press(1).endswith("You choose. One piece from Mouse two?")
    assert box.press("yes", "no") == "One piece from Mouse three?"
    assert "Take one piece of cheese from Mouse two. Take two pieces" in box.press("yes", "yes")
    assert box.lines[-1] == {"t": 0, "take": {"2": 1, "3": 2}}


def test_it_stops_asking_once_only_one_tied_rival_has_cheese():
    box = Box([36, 0, 0], [0, 2, 2])
    box.press(1, "yes", "yes")
    assert box.cheese == [3, 0, 1]


def test_luring_goes_from_rival_to_rival():
    box = at_the_crank([47, SAFE, 43], [2, 0, 0, 0])
    assert box.press("no") == "Will you pay one cheese to lure Mouse four?"
    assert box.press("yes").endswith("back on the pile. Now roll for Mouse four.")
    assert "Mouse four is on the Cheese Wheel." in box.press(6)
    assert box.press("no") == f"Turn the crank! {DID_IT_CATCH}"
    assert box.press("yes").startswith("Mouse four is caught! Put the cage back up")


@pytest.mark.parametrize("button", [3, "roll"])
def test_rolling_on_never_answers_a_question(button):
    box = cranking()
    assert box.press(button) == DID_IT_CATCH
    assert box.view["phase"] == "crank"


def test_a_mouse_that_gets_away_runs_to_safe():
    box = cranking()
    assert "Mouse two got away" in box.press("no")
    assert box.places == [CRANK, SAFE]


def test_the_switch_sees_the_catch():
    box = at_the_crank(cage_switch=True)
    assert box.press("done") == "Turn the crank!"
    box.wait(8)
    assert box.cage(down=True) == "Mouse two is caught! Mouse one is the last one free, and wins!"
    assert box.referee.finished


def test_a_silent_switch_gets_a_question_and_may_still_answer_it():
    box = cranking(cage_switch=True)
    assert box.wait(24) == ""
    assert box.wait(1) == DID_IT_CATCH
    assert "is caught" in box.cage(down=True)


def test_nobody_has_to_wait_for_a_trap_that_has_failed():
    box = cranking(cage_switch=True)
    assert box.press("no") == DID_IT_CATCH
    assert "got away" in box.press("no")


def test_a_cage_that_falls_at_another_time_catches_nobody():
    box = at_the_crank(cage_switch=True)
    assert "That caught nobody." in box.cage(down=True)
    assert box.press("done").startswith("Put the cage back up")
    assert box.cage(down=True) == ""
    assert box.places == [CRANK, WHEEL]


def test_the_rattle_of_raising_the_cage_catches_nobody():
    box = at_the_crank(cage_switch=True)
    box.cage(down=True)
    box.press("done")
    for down in (False, True, False):
        assert box.cage(down) == ""
        box.wait(0.5)
    box.wait(5)
    assert "is caught" in box.cage(down=True)


def test_the_switch_is_ignored_during_building_and_where_none_is_configured():
    assert Box(cage_switch=True).cage(down=True) == ""
    assert cranking().referee.sense(None, True) == ()


def test_a_cage_found_down_after_a_power_cut_gets_a_question():
    box = cranking(cage_switch=True)
    said = box.feed(Resume())
    assert said.startswith("Mouse one is at the crank.")
    assert said.endswith(DID_IT_CATCH)
    assert (box.cage(down=True), box.view["phase"]) == ("", "crank")


def test_a_long_pause_gets_one_reminder():
    box = Box()
    box.press(1)
    assert [box.wait(59), box.wait(1), box.wait(600)] == ["", "Mouse two is next.", ""]
    assert box.referee.next_deadline() is None


def test_a_double_tap_of_the_electronic_die_takes_nobodys_turn():
    box = Box()
    box.press("roll", "roll")
    box.wait(1.5)
    box.press("roll", held=True)
    assert box.view["player"] == 2


@pytest.mark.parametrize("seed", range(5))
def test_undo_brings_the_same_electronic_rolls_again(seed):
    box = Box(seed=seed)
    for _ in range(2):
        for _ in range(3):
            box.wait(2)
            box.press("roll")
        for _ in range(3):
            box.undo()
    faces = [line["roll"] for line in box.lines if "roll" in line]
    assert faces[:3] == faces[3:] != []


def test_undo_says_what_to_put_back():
    box = Box()
    box.press(3, 4)
    assert box.undo() == (
        "I have taken that back. Mouse two is on Start. No cheese. Parts on the trap: 1 Mouse two is next."
    )


def test_undo_reopens_a_finished_game_at_the_start_of_its_last_turn():
    box = at_the_crank([47], [3, 4])
    box.press("yes", 2, "done", "yes")
    assert (box.view["winner"], box.referee.next_deadline()) == (1, 2000)
    box.undo()
    assert (box.referee.finished, box.places, box.cheese) == (False, [CRANK - 1, 47], [3, 4])


def test_undo_at_the_start_changes_nothing():
    box = Box()
    assert box.undo() == "That does not work here. Mouse one is next."
    assert not box.referee.begun


def test_a_pawn_is_put_right():
    box = Box([5, 12])
    assert box.press("no") == "Is a mouse on another space?"
    assert box.press("yes", "no") == "Mouse two?"
    assert box.press("yes").endswith("12")
    assert box.press("roll", "roll", "roll", "no") == "14"
    assert "Mouse two is on space 14" in box.press("yes")
    assert (box.places, box.view["parts"], box.view["player"]) == ([5, 14], 0, 1)


def test_a_cheese_count_is_put_right_and_undone():
    box = Box(cheese=[4, 0])
    box.press("no", "no", "yes", "yes", "no", "yes")
    assert (box.cheese, box.view["pile"]) == ([3, 0], 49)
    box.undo()
    assert (box.cheese, box.view["pile"]) == ([4, 0], 48)


def test_a_space_that_was_just_called_wrongly_is_played_again():
    box = Box()
    box.press(3)
    assert box.press("no", "no", "no", "yes").endswith("3")
    assert box.press("yes", "no", "no", "no") == "Take cheese from the pile?"
    said = box.press("yes", "roll", "yes")
    assert "Parts on the trap: 0 Mouse one runs three spaces. Take two pieces" in said
    assert (box.cheese, box.view["parts"], box.view["player"]) == ([2, 0], 0, 2)
    box.press(3)
    assert box.cheese == [2, 2]


def test_a_correction_that_would_break_the_board_is_refused():
    box = Box([SAFE, 0])
    said = box.press("no", "no", "no", "yes", "yes", "yes")
    assert (said, box.view["spaces"][SAFE]["kind"]) == ("That does not work here. Mouse one is next.", "safe")


@pytest.mark.parametrize(
    "way_out",
    [
        lambda box: box.press("done"),
        lambda box: box.press("no", "no", "no"),
        lambda box: box.wait(60),
        lambda box: box.undo(),
    ],
)
def test_a_stray_no_is_easily_left(way_out):
    box = Box()
    box.press(3, "no")
    assert way_out(box) == "Mouse two is next."
    assert (box.view["question"], box.places) == (None, [3, 0])


def test_the_players_may_roll_on_after_a_stray_no():
    box = Box()
    box.press("no", "yes", 2)
    assert (box.view["question"], box.places) == (None, [2, 0])


def test_a_page_can_correct_while_luring():
    box = at_the_crank([SAFE], [0, 0])
    box.feed(CorrectCheese(1, 2))
    assert box.feed(CorrectPlace(2, 45)).endswith("to lure Mouse two?")
    assert box.view["choices"] == [{"lure": 2}, {"done": True}]

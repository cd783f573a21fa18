import pytest

from mausgetrixt_hw.sensing.kits import Kit
from tests.scenes import SEEING_KITS, TUFT_KITS, YELLOW_MOUSE, Scene


def undo(table):
    table.news()
    table.press("no", hold=True)


@pytest.mark.parametrize("kit", Kit)
def test_undo_waits_until_the_piece_is_back(kit):
    table = Scene(kit).ready()
    table.keep("blue", 4)
    undo(table)
    assert table.news()[-1] == "restore:goats"
    assert (table.outcomes, table.score.roots) == ([], 0)
    table.put_back(4)
    assert table.news() == ["restored", "next-goat"]
    table.keep("blue", 4)
    assert table.outcomes == ["root"]


def test_undo_mends_a_wrong_die_button_with_the_piece_still_in_hand(table):
    table.keep("pink", 4)
    undo(table)
    table.roll("blue")
    assert table.score == (1, 0, 0)


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_undoing_a_nibble_is_checked_only_at_done(kit):
    table = Scene(kit).ready()
    root = table.hands.pieces[9]
    table.mouse_turn(9)
    undo(table)
    table.press("done")
    assert table.news()[-1] == "not-restored"
    table.hang(9, root)
    table.wait(5)
    assert table.news() == []
    table.press("done")
    assert "restored" in table.news()
    table.keep("blue", 9)
    assert (table.outcomes, table.score) == (["root"], (1, 0, 0))


def test_undo_in_his_turn_does_not_show_whether_he_has_nibbled():
    heard = []
    for holes in ([], [9]):
        table = Scene().ready()
        table.roll("mouse")
        for hole in holes:
            table.nibble(hole)
        undo(table)
        heard.append(table.news())
    assert heard[0] == heard[1]


def test_a_garden_that_is_never_restored_is_no_dead_end(table):
    table.mouse_turn(9)
    undo(table)
    table.press("done")
    table.press("done")
    table.mouse_turn()
    assert table.score.eaten == 1


def test_undo_brings_a_moved_mouse_home(table):
    root = table.hands.pieces[9]
    table.catch_two()
    table.roll("mouse")
    table.nibble(9)
    table.move_mouse(YELLOW_MOUSE, to=9)
    table.press("done")
    undo(table)
    table.move_mouse(9, to=YELLOW_MOUSE)
    table.hang(9, root)
    table.press("done")
    table.keep("clover", 9)
    table.keep("clover", YELLOW_MOUSE)
    assert table.outcomes[-2:] == ["root", "mouse"]


def test_undo_reopens_a_finished_game(table):
    table.harvest(9)
    table.wait(1)
    undo(table)
    table.put_back(12)
    assert (table.winner, table.score.roots) == (None, 8)
    table.keep("clover", 13)
    table.wait(1)
    assert table.winner == "goats"


def test_several_turns_can_be_undone(table):
    table.harvest(3)
    undo(table)
    undo(table)
    table.put_back(5)
    table.put_back(6)
    assert (table.outcomes, table.view["goat"], table.news()[-2]) == (["root"], 2, "restored")


def test_there_is_nothing_to_undo_when_all_turns_have_been(table):
    table.keep("blue", 4)
    undo(table)
    table.put_back(4)
    undo(table)
    assert table.news()[-1] == "undone:nothing"


@pytest.mark.parametrize("kit", TUFT_KITS)
def test_a_keep_without_a_roll_can_be_undone(kit):
    table = Scene(kit).ready()
    table.keep_unrolled(4, 5)
    undo(table)
    table.wait(60)
    assert table.score.roots == 1
    table.put_back(5)
    assert "restored" in table.news()


def test_what_is_undone_but_never_put_back_counts_when_play_goes_on(table):
    table.keep("blue", 4)
    undo(table)
    table.keep_unrolled(10)
    table.wait(5)
    assert table.score.roots == 2


@pytest.mark.parametrize(("button", "outcome"), [("yes", "mouse"), ("no", "root")])
def test_a_long_press_answers_an_open_question(button, outcome):
    table = Scene(setup="free").ready()
    table.keep("blue", 4)
    table.press(button, hold=True)
    assert (table.outcomes, table.companion.mode) == ([outcome], None)


@pytest.mark.parametrize("first", ["yes", "pink"])
def test_after_an_answer_or_a_die_face_a_long_press_is_the_menu_again(first):
    table = Scene(setup="free").ready()
    table.keep("blue", 4)
    table.press(first)
    table.press("yes", hold=True)
    assert "menu" in table.news()


def test_a_turn_with_an_open_question_is_undone_by_a_second_long_press():
    table = Scene(setup="free").ready()
    table.keep("blue", 4)
    undo(table)
    undo(table)
    assert table.outcomes == []

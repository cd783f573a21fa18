import pytest

from mausgetrixt_hw.sensing.kits import Kit
from tests.scenes import BLUE_MOUSE, SEEING_KITS, TUFT_KITS, YELLOW_MOUSE, Scene


@pytest.mark.parametrize("kit", Kit)
def test_a_wrong_piece_that_is_kept_gets_one_objection_and_then_counts(kit):
    table = Scene(kit).ready()
    table.keep("blue", 16)
    table.mouse_turn(4)
    assert (table.news().count("mishap:wrong-piece"), table.outcomes[0]) == (1, "miss")
    for hole in [*range(5, 16), *range(17, 22)]:
        table.mouse_turn(hole)
    table.wait(5)
    assert "mishap:wrong-piece" not in table.news()
    assert (table.winner, table.score) == ("mouse", (1, 0, 17))


def test_a_wrong_piece_that_goes_back_turns_later_is_not_taken_for_the_one_in_hand(table):
    table.keep("blue", 21)
    table.mouse_turn(4)
    table.keep("pink", BLUE_MOUSE)
    table.put_back(21)
    table.put_back(BLUE_MOUSE)
    assert (table.may_hold(21), table.may_hold(BLUE_MOUSE)) == (["yellow root"], ["blue mouse"])


def test_a_tell_makes_a_wrong_piece_a_keep(table):
    table.keep("blue", 21)
    for button in ("no", "yes", "no"):
        table.press(button)
    assert table.outcomes == ["root"]


def test_the_last_root_on_a_wrong_roll_ends_nothing_while_it_may_go_back(table):
    for hole in range(4, 21):
        table.mouse_turn(hole)
    table.keep("blue", 21)
    table.wait(12)
    table.roll("pink")
    table.put_back(21)
    table.wait(30)
    assert table.winner is None


@pytest.mark.parametrize("kit", ["dual", "linear"])
def test_a_piece_that_drops_off_is_expected_back_and_keeps_its_identity(kit):
    table = Scene(kit).ready()
    table.roll("pink")
    mouse = table.pull(BLUE_MOUSE)
    table.wait(1)  # more than a touch
    table.hands.plant(BLUE_MOUSE, None)
    table.wait(4)
    table.mouse_turn(9)
    assert "mishap:dropped" in table.news()
    table.hang(BLUE_MOUSE, mouse)
    table.keep("blue", BLUE_MOUSE)
    assert table.outcomes == ["miss", "nibble", "mouse"]


def test_a_tuft_that_went_back_without_its_piece_is_a_miss_when_it_is_pulled_again(table):
    table.roll("blue")
    table.pull(4)
    table.hands.plant(4, None)
    table.wait(1)
    table.keep("blue", 4)
    assert table.outcomes == ["root", "miss"]


def test_a_dropped_piece_is_followed_to_another_tuft(table):
    table.mouse_turn(9)
    table.roll("pink")
    mouse = table.pull(BLUE_MOUSE)
    table.hands.plant(BLUE_MOUSE, None)
    table.wait(1)
    table.hang(9, mouse)
    table.keep("blue", 9)
    assert (table.outcomes, table.may_hold(BLUE_MOUSE)) == (["nibble", "miss", "mouse"], [None])


@pytest.mark.parametrize("kit", Kit)
@pytest.mark.parametrize("turns_between", [0, 2])
def test_what_is_known_moves_with_a_tuft_into_another_hole(kit, turns_between):
    table = Scene(kit).ready()
    table.keep("blue", 4)
    for hole in (20, 21)[:turns_between]:
        table.keep("yellow", hole)
    table.roll("pink")
    table.pull(BLUE_MOUSE)
    table.put_back(BLUE_MOUSE, into=4)
    assert "mishap:other-hole" in table.news()
    table.keep("blue", 4)
    assert (table.outcomes[0], *table.outcomes[-2:]) == ("root", "miss", "mouse")


@pytest.mark.parametrize("kit", ["piece", *TUFT_KITS])
def test_a_second_tuft_that_may_be_a_bluff_counts_for_nothing_and_is_not_named(kit):
    table = Scene(kit).ready()
    table.roll("blue")
    table.pull(10)
    table.put_back(10)
    table.news()
    table.pull(BLUE_MOUSE)
    table.put_back(BLUE_MOUSE)
    assert table.news() == []
    assert table.outcomes == ["miss"]


@pytest.mark.parametrize("kit", Kit)
def test_a_second_tuft_that_is_still_out_is_the_next_goats_pull(kit):
    table = Scene(kit).ready()
    table.keep("blue", 4)
    table.pull(10)
    table.roll("pink")
    assert table.outcomes == ["root", "root"]


@pytest.mark.parametrize("kit", TUFT_KITS)
def test_a_second_tuft_that_stays_out_is_a_turn_of_its_own(kit):
    table = Scene(kit).ready()
    table.keep("blue", 4)
    table.pull(BLUE_MOUSE)
    table.mouse_turn(9)
    assert table.turns == [("blue", "root"), (None, "mouse"), ("mouse", "nibble")]


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_two_roots_are_two_eaten(kit):
    table = Scene(kit).ready()
    table.mouse_turn(8, 9)
    assert "mishap:two-roots" in table.news()
    assert (table.outcomes, table.score.eaten) == (["nibble"], 2)


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_no_root_is_none(kit):
    table = Scene(kit).ready()
    table.mouse_turn()
    assert "no-nibble" in table.news()
    assert (table.outcomes, table.score.eaten) == (["none"], 0)


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_mouse_that_is_moved_too_early_is_followed(kit):
    table = Scene(kit).ready()
    table.roll("mouse")
    table.nibble(9)
    table.move_mouse(BLUE_MOUSE, to=9)
    assert table.news() == ["die", "mouse-turn"]
    table.press("done")
    assert "mishap:early-move" in table.news()
    table.keep("blue", 9)
    assert (table.outcomes, table.score) == (["nibble", "mouse"], (0, 1, 1))


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_mouse_that_is_moved_to_an_old_bare_tuft_is_followed(kit):
    table = Scene(kit).ready()
    table.mouse_turn(8)
    table.roll("mouse")
    table.nibble(9)
    table.move_mouse(BLUE_MOUSE, to=8)
    table.press("done")
    assert (table.score, table.may_hold(8)) == ((0, 0, 2), ["blue mouse"])


@pytest.mark.parametrize(("slip", "meant"), [("pink", "blue"), ("mouse", "blue"), ("blue", "mouse")])
def test_a_slip_of_the_finger_replaces_the_roll(table, slip, meant):
    table.press(slip)
    table.roll(meant)
    assert [turn["roll"] for turn in table.referee.verdict()["turns"]] == [meant]
    assert table.view["goat"] == 1


def test_a_pull_during_a_slip_belongs_to_the_new_roll(table):
    table.tap("pink")
    table.pull(4)
    table.roll("blue")
    assert table.outcomes == ["root"]


@pytest.mark.parametrize("kit", Kit)
@pytest.mark.parametrize("face", ["blue", "mouse"])
def test_bumps_bus_errors_and_brown_outs_are_nothing(kit, face):
    table = Scene(kit).ready()
    table.roll(face)
    table.news()
    table.hands.bump()
    table.unplug(1.0)
    table.brown_out()
    table.wait(3)
    assert (table.news(), table.outcomes) == ([], [None])


def _drop_the_last_mouse(table):
    table.catch_two()
    table.roll("blue")
    mouse = table.pull(YELLOW_MOUSE)
    table.hands.plant(YELLOW_MOUSE, None)
    table.wait(4)
    return mouse


def test_a_mouse_that_has_dropped_off_is_no_blunder(table):
    _drop_the_last_mouse(table)
    table.mouse_turn()
    table.wait(6)
    assert (table.outcomes[-1], table.winner) == ("none", None)


def test_the_last_mouse_may_move_while_it_is_off(table):
    mouse = _drop_the_last_mouse(table)
    table.roll("mouse")
    table.nibble(9)
    table.hang(9, mouse)
    table.press("done")
    assert (table.outcomes[-1], table.may_hold(9)) == ("nibble", ["yellow mouse"])


def test_a_slip_of_the_finger_does_not_take_back_the_last_nibble(table):
    for hole in range(4, 21):
        table.mouse_turn(hole)
    table.roll("mouse")
    table.nibble(21)
    table.tap("blue")
    table.press("pink")
    assert (table.winner, table.score.eaten) == ("mouse", 18)


def test_a_question_that_holds_up_the_win_waits_for_its_answer():
    table = Scene("dual", "free").ready()
    table.keep("clover", 4)
    for hole in range(5, 22):
        table.mouse_turn(hole)
    table.wait(10)
    assert (table.winner, table.news().count("question:earlier")) == (None, 1)
    table.press("no")
    assert table.winner == "mouse"


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_sensor_that_dies_while_the_last_root_is_looked_at_ends_nothing(kit):
    table = Scene(kit).ready()
    for hole in range(4, 21):
        table.mouse_turn(hole)
    table.roll("blue")
    table.pull(21)
    table.set_dead(21)
    table.put_back(21)
    table.wait(3)
    table.roll("pink")
    table.wait(10)
    assert table.winner is None
    assert "mishap:wrong-piece" not in table.news()

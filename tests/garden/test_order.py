"""Hands contradict the order of the set-up as answers do."""

import pytest

from mausgetrixt_hw.garden.pieces import MICE, ROOTS
from mausgetrixt_hw.sensing.kits import Kit
from tests.scenes import BLUE_MOUSE, PINK_MOUSE, YELLOW_MOUSE, Scene


def hidden(kit, pieces):
    table = Scene(kit)
    table.hide(pieces)
    table.press("done")
    table.news()
    return table


@pytest.mark.parametrize("kit", Kit)
def test_roots_in_any_order_end_the_claims_of_colour_but_not_of_the_mices_places(kit):
    table = hidden(kit, [*MICE, *reversed(ROOTS)])
    for hole in (4, 5):
        table.keep("yellow", hole)
    table.wait(20)
    assert table.news().count("mishap:mixed-up") == 1
    table.keep("yellow", 6)
    table.roll("pink")
    table.pull(PINK_MOUSE)
    said = table.news()
    assert not {"miss", "mishap:mixed-up"} & set(said)
    assert ("mouse" in said, table.score) == (True, (3, 1, 0))


@pytest.mark.parametrize("kit", Kit)
def test_three_blue_roots_in_the_mices_places_do_not_win(kit):
    table = hidden(kit, [*ROOTS, *MICE])
    for hole in (1, 2, 3):
        table.keep("blue", hole)
    table.wait(120)
    assert (table.winner, table.score, table.news().count("mouse")) == (None, (3, 0, 0), 1)


def test_putting_back_what_was_called_a_mouse_is_a_contradiction():
    table = hidden("dual", [*ROOTS, *MICE])
    for face, hole in (("pink", PINK_MOUSE), ("yellow", YELLOW_MOUSE)):
        table.roll(face)
        table.pull(hole)
        table.wait(1)  # more than a touch
        table.put_back(hole)
    assert table.news().count("mishap:mixed-up") == 1
    table.keep("blue", BLUE_MOUSE)
    assert "mouse" not in table.news()


def test_two_wrong_buttons_in_a_long_game_do_not_cost_the_goats_their_mice(table):
    for hole in range(4, 22):
        table.roll("pink" if hole < 10 else "blue")
        table.pull(hole)
        table.put_back(hole)
    for face, hole in (("pink", BLUE_MOUSE), ("blue", PINK_MOUSE), ("yellow", YELLOW_MOUSE)):
        table.keep(face, hole)
    table.wait(30)
    assert (table.winner, table.score) == ("goats", (0, 3, 0))


def test_a_miss_that_goes_back_late_is_no_contradiction(table):
    for hole in (4, 5):
        table.keep("pink", hole)
        table.wait(20)
        table.put_back(hole)
    table.roll("pink")
    table.pull(6)
    assert table.outcomes == ["miss"] * 3
    assert "mishap:mixed-up" not in table.news()


@pytest.mark.parametrize(("setup", "times"), [("ordered", 1), ("mice-first", 1), ("free", 0)])
def test_the_set_up_says_that_the_order_matters(setup, times):
    table = Scene(setup=setup)
    table.set_up()
    assert table.news().count("order-matters") == times

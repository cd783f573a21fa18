import pytest

from mausgetrixt_hw.garden.pieces import PIECES, PIECES_BY_NAME
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sim.bed import Pose
from tests.scenes import Scene


def hang(table, holes):
    for hole in holes:
        table.hang(hole, PIECES[hole - 1])


@pytest.mark.parametrize("kit", Kit)
def test_the_order_tells_what_hangs_where(kit):
    table = Scene(kit)
    layout = dict(zip(reversed(HOLES), PIECES, strict=True))
    table.set_up(layout)
    assert {hole: table.may_hold(hole) for hole in HOLES} == {hole: [str(layout[hole])] for hole in HOLES}


def test_the_voice_names_each_new_piece_once():
    table = Scene().ready()
    advice = [" ".join(cue.facts.values()) for cue in table.heard if cue.kind.name == "hang"]
    assert advice == [str(piece) for piece in dict.fromkeys(PIECES)]


def test_mice_first_knows_only_the_mice():
    table = Scene(setup="mice-first").ready()
    assert table.may_hold(2) == ["pink mouse"]
    assert table.may_hold(4) == ["blue root", "pink root", "yellow root"]


def test_free_knows_nothing():
    assert len(Scene(setup="free").ready().may_hold(1)) == 6


def test_pieces_taken_off_give_their_places_earliest_first():
    table = Scene()
    hang(table, [1, 2, 3])
    table.nibble(3)
    table.nibble(1)
    table.wait(1)
    hang(table, [9, 1])
    assert (table.may_hold(9), table.may_hold(1)) == (["blue mouse"], ["yellow mouse"])


def test_a_wiggle_does_not_take_a_vacant_place():
    table = Scene()
    hang(table, [1, 2])
    table.nibble(1)
    table.wiggle(2, seconds=0.9)
    hang(table, [9])
    assert (table.may_hold(9), table.may_hold(2)) == (["blue mouse"], ["pink mouse"])


def test_pieces_hung_during_a_bus_failure_share_their_places():
    table = Scene()
    table.wait(1)
    table.set_unplugged(True)
    hang(table, [5, 8])
    table.set_unplugged(False)
    table.wait(2)
    hang(table, [9])
    assert {"blue mouse", "pink mouse"} <= {*table.may_hold(5)} & {*table.may_hold(8)}
    assert table.may_hold(9) == ["yellow mouse"]


def test_an_unreadable_hole_is_filled_last():
    table = Scene()
    table.set_dead(1)
    table.set_up(dict(zip([*HOLES[1:], 1], PIECES, strict=True)))
    assert {"fill-last", "start"} <= set(table.news())
    assert (table.may_hold(1), table.may_hold(2)) == (["yellow root"], ["blue mouse"])


def test_missing_pieces_are_counted_and_then_taken_for_roots():
    table = Scene()
    hang(table, range(1, 6))
    table.press("done")
    assert table.heard[-1].facts == {"count": 16}
    table.press("done")
    table.mouse_turn(4)
    assert table.winner is None
    table.mouse_turn(5)
    assert table.winner == "mouse"


def test_an_empty_garden_is_no_game():
    table = Scene()
    table.press("done")
    table.press("done")
    assert table.news().count("missing") == 2
    assert table.view["waiting"] == "setup"


def test_a_roll_ends_a_complete_set_up():
    table = Scene()
    hang(table, HOLES)
    table.keep("blue", 4)
    assert table.outcomes == ["root"]


def test_a_piece_that_turns_up_later_joins_the_game():
    table = Scene()
    hang(table, range(1, 5))
    table.press("done")
    table.press("done")
    hang(table, [5])
    table.mouse_turn(4)
    assert ("mishap:strange-piece" in table.news(), table.winner) == (True, None)


def test_leftovers_of_the_last_round_must_come_off_first(table):
    table.host.new_game()
    table.wait(1)
    assert "clear-garden" in [cue.kind.name for cue in table.heard]
    table.clear_garden()
    table.set_up()
    assert table.may_hold(1) == ["blue mouse"]


def test_leftovers_that_stay_void_the_order(table):
    table.host.new_game()
    table.press("done")
    assert len(table.may_hold(1)) == 6


@pytest.mark.parametrize("kit", Kit)
def test_lost_pieces_leave_the_order_and_the_win(kit):
    lost = (PIECES_BY_NAME["pink mouse"], PIECES_BY_NAME["blue root"])
    table = Scene(kit, rules=HouseRules(lost=lost)).ready()
    assert (table.may_hold(2), table.may_hold(8), table.may_hold(21)) == (
        ["yellow mouse"],
        ["pink root"],
        [None],
    )
    table.keep("blue", 1)
    table.keep("yellow", 2)
    table.wait(1)
    assert table.winner == "goats"


def test_after_two_contradictions_it_asks_as_in_free():
    table = Scene()
    table.set_up(dict(zip(HOLES, reversed(PIECES), strict=True)))  # the child starts at the wrong end
    for hole in (1, 2):
        table.keep("yellow", hole)
        for button in ("no", "yes", "no"):
            table.press(button)
    assert "mishap:mixed-up" in table.news()
    table.keep("clover", 10)
    assert "question:mouse" in table.news()
    table.press("no")
    assert table.outcomes == ["root"] * 3


def test_one_contradiction_leaves_the_rest_of_the_order(table):
    table.keep("blue", 10)
    for button in ("no", "yes", "no"):
        table.press(button)
    table.news()
    table.keep("yellow", 16)
    assert "root" in table.news()


@pytest.mark.parametrize("kit", Kit)
def test_play_begins_when_the_full_garden_has_been_still_for_three_seconds(kit):
    table = Scene(kit)
    table.hide()
    table.wait(1.5)
    table.wiggle(5, 0.6, Pose(lift=50))
    table.wait(1.5)
    assert table.view["waiting"] == "setup"
    table.wait(1)
    table.news()
    table.press("done")  # it is the set-up's own
    assert (table.view["waiting"], table.news(), table.outcomes) == ("roll", ["click"], [])


def test_a_dead_hole_gets_more_time_to_be_filled():
    table = Scene()
    table.set_dead(21)
    table.hide(PIECES[:20])
    table.wait(8)
    assert table.view["waiting"] == "setup"
    table.wait(4)
    assert table.view["waiting"] == "roll"


def test_a_box_that_reads_nothing_does_not_begin():
    table = Scene()
    table.set_unplugged(True)
    table.wait(100)
    assert table.view["waiting"] == "setup"


@pytest.mark.parametrize("kit", Kit)
@pytest.mark.parametrize("button", ["blue", "mouse", "roll"])
def test_stray_die_presses_never_cut_the_hiding_short(kit, button):
    table = Scene(kit)
    table.hide(PIECES[:7])
    for _ in range(3):
        table.roll(button)
    assert table.view["waiting"] == "setup"


def test_a_piece_that_is_lost_is_named_after_a_pause_and_then_play_begins_without_it():
    table = Scene()
    table.hide(PIECES[:20])
    table.wait(7)
    assert (table.news()[-1], table.view["waiting"]) == ("missing", "setup")
    table.wait(6)
    assert table.view["waiting"] == "roll"


def test_until_a_turn_has_been_played_undo_returns_to_the_set_up(table):
    table.nibble(1)
    table.press("no", hold=True)
    table.wait(10)
    assert table.view["waiting"] == "setup"
    table.nibble(4)
    table.wait(1)
    hang(table, [4, 1])
    table.wait(3)
    assert (table.view["waiting"], table.may_hold(4), table.may_hold(1)) == (
        "roll",
        ["blue mouse"],
        ["blue root"],
    )


def test_after_that_undo_it_waits_for_a_hand(table):
    table.press("no", hold=True)
    table.wait(20)
    assert table.view["waiting"] == "setup"

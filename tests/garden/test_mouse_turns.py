import pytest

from mausgetrixt_hw.garden.pieces import PIECES
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sim.bed import BARE, LOADED
from mausgetrixt_hw.sim.hands import HARD
from tests.scenes import BLUE_MOUSE, PINK_MOUSE, SEEING_KITS, YELLOW_MOUSE, Scene


@pytest.mark.parametrize("kit", Kit)
def test_a_bluff_is_not_a_nibble(kit):
    table = Scene(kit).ready()
    table.roll("mouse")
    table.wiggle(hole=4, seconds=5)
    table.wiggle(hole=BLUE_MOUSE, seconds=2, push=HARD)
    table.nibble(hole=9)
    assert table.news() == ["die", "mouse-turn"]
    table.press("done")
    assert (table.outcomes, table.score.eaten) == (["nibble"], 1)


def test_the_next_roll_ends_his_turn_too(table):
    table.roll("mouse")
    table.hands.take(9)
    table.roll("blue")
    assert table.outcomes == ["nibble", None]


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_blunder_among_bluffs_counts_as_caught(kit):
    table = Scene(kit).ready()
    table.roll("mouse")
    table.wiggle(4, seconds=2)
    table.nibble(BLUE_MOUSE)
    table.wiggle(5, seconds=2)
    table.press("done")
    assert (table.outcomes, table.score) == (["blunder"], (0, 1, 0))


def test_he_can_own_up_to_an_unseen_blunder():
    table = Scene("tuft").ready()
    table.mouse_turn(BLUE_MOUSE)
    table.press("no")
    table.press("yes")
    assert (table.outcomes, table.score) == (["blunder"], (0, 1, 0))


@pytest.mark.parametrize(("kit", "setup"), [("tuft", "ordered"), ("dual", "free")])
def test_he_has_time_to_own_up_before_an_unseen_blunder_wins(kit, setup):
    table = Scene(kit, setup).ready()
    for hole in [*range(4, 21), BLUE_MOUSE]:
        table.mouse_turn(hole)
    table.press("no")
    table.press("yes")
    table.wait(10)
    assert (table.winner, table.score) == (None, (0, 1, 17))


def test_a_root_that_was_taken_for_a_mouse_can_be_corrected(table):
    table.mouse_turn(BLUE_MOUSE)
    for button in ("no", "no", "yes"):
        table.press(button)
    assert (table.outcomes, table.score) == (["nibble"], (0, 0, 1))


@pytest.mark.parametrize("kit", SEEING_KITS)
class TestTheLastMouse:
    @pytest.fixture
    def table(self, kit):
        table = Scene(kit).ready()
        table.catch_two()
        return table

    def test_its_move_is_followed(self, table):
        table.roll("mouse")
        table.wiggle(10)  # over before the mouse leaves, so no place for it
        table.nibble(9)
        table.move_mouse(YELLOW_MOUSE, to=9)
        table.press("done")
        assert table.outcomes[-1] == "nibble"
        assert [table.may_hold(hole) for hole in (3, 9, 10)] == [[None], ["yellow mouse"], ["pink root"]]

    def test_a_bluff_leaves_it_several_places(self, table):
        table.roll("mouse")
        table.nibble(9)
        table.move_mouse(YELLOW_MOUSE, to=9)
        table.wiggle(16)
        table.press("done")
        table.keep("yellow", 16)
        assert table.news()[-1] == "question:mouse"
        table.press("no")
        assert table.may_hold(9) == ["yellow mouse"]

    def test_taking_it_without_a_move_is_a_blunder(self, table):
        table.mouse_turn(YELLOW_MOUSE)
        table.wait(5)
        assert (table.outcomes[-1], table.winner) == ("blunder", "goats")

    def test_a_dead_hole_makes_a_move_possible(self, table):
        table.set_dead(9)
        table.wait(3)
        table.mouse_turn(YELLOW_MOUSE)
        table.wait(4)
        assert (table.outcomes[-1], table.may_hold(9)) == ("nibble", ["yellow mouse"])

    @pytest.mark.parametrize("taken_before_done", [[9], [9, YELLOW_MOUSE], [YELLOW_MOUSE]])
    def test_a_move_that_is_finished_after_done_is_still_a_move(self, table, taken_before_done):
        mouse = table.hands.pieces[YELLOW_MOUSE]
        table.mouse_turn(*taken_before_done)
        for hole in {9, YELLOW_MOUSE} - set(taken_before_done):
            table.nibble(hole)
        table.hang(9, mouse)
        table.wait(10)
        assert (table.outcomes[-1], table.winner, table.score.eaten) == ("nibble", None, 1)
        table.keep("yellow", 9)
        assert table.outcomes[-1] == "mouse"


def test_the_tuft_kit_asks_once_the_last_mouse_may_have_moved():
    table = Scene("tuft").ready()
    table.catch_two()
    table.mouse_turn(9)
    table.keep("pink", 10)
    assert "root" in table.news()
    table.keep("yellow", 16)
    assert table.news()[-1] == "question:mouse"


@pytest.mark.parametrize(("hole", "outcome"), [(9, "nibble"), (BLUE_MOUSE, "blunder")])
def test_a_turn_that_ended_in_an_outage_is_judged_again_afterwards(table, hole, outcome):
    table.set_unplugged(True)
    table.wait(3)
    table.mouse_turn(hole)
    assert table.outcomes == ["nibble"]
    table.set_unplugged(False)
    table.wait(13)  # until the piece cannot be in his hand any more
    assert (table.outcomes, table.may_hold(hole), table.may_hold(8)) == ([outcome], [None], ["blue root"])


def test_a_dead_hole_can_be_nibbled_only_once(table):
    table.set_dead(9)
    table.wait(3)
    table.mouse_turn(9)
    table.mouse_turn()
    assert table.outcomes == ["nibble", "none"]


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_nibble_during_an_outage_is_found(kit):
    table = Scene(kit).ready()
    table.roll("mouse")
    table.set_unplugged(True)
    table.nibble(9)
    table.wait(3)
    table.set_unplugged(False)
    table.wait(2)
    table.press("done")
    assert (table.outcomes, table.may_hold(9)) == (["nibble"], [None])


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_nibble_just_after_done_counts(kit):
    table = Scene(kit).ready()
    table.mouse_turn()
    table.nibble(9)
    table.wait(3)
    assert table.outcomes == ["nibble"]


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_nibble_before_the_roll_is_entered_counts(kit):
    table = Scene(kit).ready()
    table.nibble(9)
    table.mouse_turn()
    assert (table.outcomes, table.may_hold(9)) == (["nibble"], [None])


@pytest.mark.parametrize("kit", SEEING_KITS)
@pytest.mark.parametrize("roll_entered", ["after the root", "after the mouse"])
def test_a_move_that_begins_before_the_roll_is_entered_is_no_blunder(kit, roll_entered):
    table = Scene(kit).ready()
    table.catch_two()
    table.nibble(9)
    if roll_entered == "after the root":
        table.roll("mouse")
    mouse = table.nibble(YELLOW_MOUSE)
    if roll_entered == "after the mouse":
        table.roll("mouse")
    table.hang(9, mouse)
    table.press("done")
    table.wait(6)
    assert (table.outcomes[-1], table.winner, table.may_hold(9)) == ("nibble", None, ["yellow mouse"])


def test_a_last_mouse_that_moves_to_an_old_bare_tuft_is_followed_in_silence(table):
    table.catch_two()
    table.mouse_turn(4)
    table.roll("mouse")
    table.nibble(9)
    table.move_mouse(YELLOW_MOUSE, 4)
    table.news()
    table.press("done")
    assert table.news() == ["click", "nibble", "roots-left", "next-goat"]
    assert table.may_hold(4) == ["yellow mouse"]


@pytest.mark.parametrize("kit", ["piece", "dual"])  # the linear kit's buttons fail with its sensors
def test_a_nibble_is_seen_after_an_outage_that_lasted_into_his_next_turn(kit):
    table = Scene(kit).ready()
    table.roll("mouse")
    table.nibble(4)
    table.set_unplugged(True)
    table.wait(3)
    table.roll("mouse")
    table.set_unplugged(False)
    table.wait(2)
    table.nibble(9)
    table.press("done")
    assert (table.outcomes, table.may_hold(9)) == (["nibble", "nibble"], [None])


@pytest.mark.parametrize("kit", SEEING_KITS)
@pytest.mark.parametrize(("den", "root"), [(3, 9), (21, 9)])
def test_a_move_that_a_short_outage_hides_is_no_blunder(kit, den, root):
    holes = [BLUE_MOUSE, PINK_MOUSE, den, *(hole for hole in HOLES[2:] if hole != den)]
    table = Scene(kit)
    table.set_up(dict(zip(holes, PIECES, strict=True)))
    table.catch_two()
    table.roll("mouse")
    table.nibble(root)
    table.set_unplugged(True)
    table.hands.pieces[root], table.hands.pieces[den] = table.hands.pieces[den], None
    table.bed.move(root, LOADED)
    table.bed.move(den, BARE)
    table.wait(1)
    table.set_unplugged(False)
    table.wait(2)
    table.press("done")
    assert (table.outcomes[-1], table.may_hold(root)) == ("nibble", ["yellow mouse"])


@pytest.mark.parametrize("kit", Kit)
def test_done_ends_a_quick_second_turn_though_the_first_had_none(kit):
    table = Scene(kit, rules=HouseRules(lost=PIECES[5:])).ready()
    table.roll("mouse")
    table.nibble(4)
    table.roll("mouse")
    table.nibble(5)
    table.press("done")
    table.wait(6)
    assert table.winner == "mouse"

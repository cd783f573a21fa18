"""What children do besides playing. They press nothing, and the box still follows their table."""

import pytest

from mausgetrixt_hw.garden.pieces import MICE, PIECES, ROOTS
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.sim.bed import LOADED
from mausgetrixt_hw.sim.hands import HARD
from mausgetrixt_hw.sim.players.family import ON_THE_TILE
from tests.scenes import BLUE_MOUSE, Scene

KITS = ["ring", "dual"]


def begun(kit, pieces=PIECES, **settings):
    table = Scene(kit, **settings)
    table.hide(pieces)
    table.wait(13)
    table.news()
    return table


def keep(table, *holes):
    for hole in holes:
        table.pull(hole)
        table.wait(9)


def miss(table, hole, look=2):
    table.pull(hole)
    table.wait(look)
    table.put_back(hole)
    table.wait(5)


@pytest.fixture(params=KITS)
def table(request):
    return begun(request.param)


def test_each_pull_names_the_next_goat_and_a_nibble_counts_in_silence():
    table = begun("ring", goats=3)
    miss(table, 4)
    assert table.news() == ["found", "next-goat"]
    table.nibble_unrolled(21)
    assert table.news() == []
    table.pull(5)
    assert [cue.facts["goat"] for cue in table.heard if cue.kind.name == "next-goat"] == [1, 2, 1]
    assert table.news() == ["found", "next-goat", "nibble", "roots-left"]


@pytest.mark.parametrize("by_the_card", [False, True])
def test_winners_who_cheer_at_once_are_named(table, by_the_card):
    keep(table, *range(4, 12))
    table.pull(12)
    table.wait(1)
    for hole in [] if by_the_card else table.hands.planted:
        table.pull(hole)
    table.hands.clear(tufts_in=False)
    table.wait(5)
    assert (table.winner, table.score) == ("goats", (9, 0, 0))


@pytest.mark.parametrize("seconds", [1.5, 4, 15])
def test_a_root_that_is_picked_off_a_replanted_tuft_is_a_keep(table, seconds):
    table.pull(4)
    table.wait(seconds)
    table.hands.plant(4, None)
    table.wait(8)
    keep(table, 5)
    table.wait(12)
    assert table.score == (2, 0, 0)


@pytest.mark.parametrize("seconds", [5, 10])
def test_a_look_is_no_keep(table, seconds):
    miss(table, 4, seconds)
    assert (table.score, {"root", "correction"} & set(table.news())) == ((0, 0, 0), set())


def test_a_winner_is_taken_back_at_once_if_the_deciding_tuft_goes_straight_back():
    table = Scene(Kit.TUFT)
    table.set_up()
    for hole in range(4, 13):
        table.roll("clover")
        table.pull(hole)
        table.wait(6)
    assert table.winner == "goats"
    table.put_back(12)
    assert (table.winner, table.score, table.news().count("win-taken-back")) == (None, (8, 0, 0), 1)


def test_a_winner_is_taken_back_if_the_deciding_piece_goes_back_and_play_goes_on(table):
    keep(table, *range(4, 13))
    table.wait(60)
    assert table.winner == "goats"
    table.put_back(12)
    for hole in (13, 14, 15):
        table.wait(3)
        miss(table, hole)
    assert (table.winner, table.score, table.news().count("win-taken-back")) == (None, (8, 0, 0), 1)


def test_a_bare_tuft_that_is_held_is_no_root(table):
    table.nibble_unrolled(4)
    miss(table, 4, look=9)
    assert (table.score, "root" in table.news()) == ((0, 0, 1), False)


def test_with_twenty_pieces_the_game_starts_and_the_mouse_can_win():
    table = begun("dual", PIECES[:20])
    keep(table, 4)
    for hole in range(5, 21):
        table.nibble_unrolled(hole)
        miss(table, BLUE_MOUSE)
    table.wait(30)
    assert (table.winner, table.score) == ("mouse", (1, 0, 16))


@pytest.mark.parametrize("kit", KITS)
def test_three_roots_that_were_hung_first_do_not_win_if_play_goes_on(kit):
    table = begun(kit, [*ROOTS, *MICE])
    keep(table, 1, 2, 3)
    for hole in (4, 5, 6):
        miss(table, hole)
    assert (table.winner, table.score) == (None, (3, 0, 0))


@pytest.mark.parametrize("first_filled", [BLUE_MOUSE, 9])
def test_two_pieces_that_are_swapped_after_the_hiding_are_followed(table, first_filled):
    swapped = {BLUE_MOUSE: table.nibble(9), 9: table.nibble(BLUE_MOUSE)}
    table.hang(first_filled, swapped.pop(first_filled))
    table.hang(*swapped.popitem())
    table.wait(8)
    keep(table, 9)
    table.wait(12)
    assert table.score == (0, 1, 0)


@pytest.mark.parametrize("kit", KITS)
def test_a_sensor_that_drops_out_in_the_hiding_loses_no_mouse(kit):
    table = Scene(kit)
    for hole, piece in zip(HOLES, PIECES, strict=True):
        if hole in (2, 5):
            table.set_dead(2, dead=hole == 2)
        table.hang(hole, piece)
    table.wait(13)
    keep(table, 2)
    table.wait(12)
    assert table.score == (0, 1, 0)


def test_a_tuft_that_is_laid_on_its_emptied_hole_stays_kept():
    table = begun("ring")
    keep(table, 4)
    table.hands.lay_on(4, LOADED._replace(tilt=90, lift=ON_THE_TILE))
    table.wait(8)
    keep(table, *range(5, 13))
    table.wait(20)
    assert (table.winner, table.score) == ("goats", (9, 0, 0))


def test_a_tuft_that_goes_back_too_high_is_to_be_pressed_down():
    table = begun("ring")
    table.pull(4)
    table.hands.plant(4, table.hands.pieces[4], too_high=4)
    table.wait(5)
    assert (table.news()[-1], table.score) == ("press-down", (0, 0, 0))


def test_a_tuft_that_is_pulled_again_and_again_is_no_broken_sensor(table):
    for _ in range(15):
        table.pull(4)
        table.wait(1)
        table.put_back(4)
        table.wait(3)
    keep(table, 4)
    table.wait(12)
    assert (table.score, "sensors-lost" in table.news()) == ((1, 0, 0), False)


def test_a_garden_that_is_emptied_and_put_back_is_the_same_game(table):
    keep(table, 4, BLUE_MOUSE)
    table.nibble_unrolled(21)
    holes = table.hands.planted
    for hole in holes:
        table.pull(hole)
    table.wait(10)
    for hole in holes:
        table.put_back(hole)
    table.wait(5)
    keep(table, 5)
    table.wait(12)
    assert table.score == (2, 1, 1)


def test_a_switch_that_sticks_is_noticed_without_a_word_from_the_players():
    table = begun("dual")
    table.rig.stick(Sensor.TUFT, BLUE_MOUSE, near=False)
    keep(table, 4, 5)
    table.wait(12)
    assert (table.score, table.news().count("sensors-lost")) == ((2, 0, 0), 1)


@pytest.mark.parametrize("kit", ["tuft", "dual", "ring"])
def test_a_long_touch_is_not_heard_as_a_call(kit):
    table = begun(kit)
    table.roll("blue")
    table.news()
    table.wiggle(BLUE_MOUSE, seconds=0.8, push=HARD)
    assert table.news()[-1:] in ([], ["dropped-back"])
    assert (table.score, table.view["waiting"]) == ((0, 0, 0), "pull")


@pytest.mark.parametrize("kit", ["dual", "linear"])
@pytest.mark.parametrize("seated_ms", [80, 300])
def test_a_nibble_straight_after_a_hard_bluff_is_no_replanted_keep(kit, seated_ms):
    table = begun(kit)
    table.hands.wiggle(4, 2200, HARD)
    table.wait_ms(seated_ms)
    table.nibble(4)
    table.wait(8)
    miss(table, 5)
    assert table.score == (0, 0, 1)


def test_goats_who_replant_may_pause_half_way_up():
    table = begun("dual")
    for hole, pause_ms in ((4, 0), (5, 0), (6, 700)):
        table.hands.lift(hole, pause_ms)
        table.wait(3)
        table.hands.plant(hole, None)
        table.wait(8)
    miss(table, 7)
    table.wait(20)
    assert table.score == (3, 0, 0)


@pytest.mark.parametrize(("kit", "replanted"), [("dual", ()), ("linear", (4, 5, 6))])
def test_a_bluff_at_the_tuft_just_nibbled_is_no_replanted_keep(kit, replanted):
    """A linear sensor feels the piece go down. On the dual kit, it takes goats who never replant."""
    table = begun(kit)
    for hole in (4, 5, 6):
        keep(table, hole)
        if hole in replanted:
            table.hands.plant(hole, None)
            table.wait(8)
    table.hands.take(9)
    table.wait(0.6)
    table.wiggle(9, 2.5, HARD)
    table.wait(8)
    miss(table, 10)
    table.wait(30)
    assert table.score == (3, 0, 1)


def test_a_swap_is_followed_however_quick_the_second_hand_is():
    table = Scene()
    table.hide()
    table.nibble(BLUE_MOUSE)
    table.hands.take(9)
    table.wait(0.6)
    table.hang(9, MICE[0])
    table.hang(BLUE_MOUSE, ROOTS[0])
    table.wait(5)
    assert (table.may_hold(9), table.may_hold(BLUE_MOUSE)) == (["blue mouse"], ["blue root"])


@pytest.mark.parametrize("pulls", [4, 5])
def test_a_small_child_at_one_tuft_takes_no_goats_turn(pulls):
    table = begun("ring", goats=3)
    for _ in range(pulls):
        miss(table, 4, look=0.5)
    assert table.news().count("found") == 2
    miss(table, 5)
    assert (table.view["turns"], table.view["goat"]) == (1, 2)


def test_what_nobody_presses_down_lies_on_the_soil_tile():
    table = begun("ring")
    table.pull(4)
    table.wait(2)
    table.hands.lay_on(4, LOADED._replace(tilt=90, lift=ON_THE_TILE))
    table.wait(20)
    miss(table, 5)
    assert (table.score, table.news().count("press-down")) == ((1, 0, 0), 1)


def test_play_goes_on_after_a_win_that_no_order_of_hiding_explains():
    table = begun("dual", [*MICE[:2], ROOTS[0], MICE[2], *ROOTS[1:]])
    for hole in range(4, 13):
        table.keep("clover", hole)
        table.wait(4)
    table.wait(30)
    assert table.winner == "goats"
    for hole in (13, 14, 15, 16):
        miss(table, hole)
    assert (table.winner, table.score) == (None, (8, 1, 0))


def test_a_mess_that_begins_with_the_deciding_tuft_is_no_new_round_if_all_goes_back(table):
    keep(table, *range(4, 12))
    holes = [12, *(hole for hole in table.hands.planted if hole != 12)]
    for hole in holes:
        table.pull(hole)
    table.wait(6)
    for hole in holes:
        table.put_back(hole)
    for hole in (13, 14):
        table.wait(4)
        miss(table, hole)
    assert (table.winner, table.score, "welcome" in table.news()) == (None, (8, 0, 0), False)


def test_a_new_hiding_after_a_game_without_a_keep_is_a_new_round():
    table = begun("dual")
    table.nibble_unrolled(4)
    miss(table, 5)
    for hole in HOLES:
        table.pull(hole)
    table.wait(60)
    for hole in HOLES:
        table.hands.plant(hole, None)
        table.wait(0.7)
    for hole, piece in zip(reversed(HOLES), PIECES, strict=True):
        table.hang(hole, piece)
    table.wait(13)
    assert (table.score, table.may_hold(21)) == ((0, 0, 0), ["blue mouse"])


def test_a_quick_miss_just_after_a_keep_is_a_turn():
    table = begun("ring", goats=3)
    table.pull(4)
    table.wait(2.6)
    miss(table, 5, look=0)
    keep(table, 6)
    assert table.view["turns"] == 3

"""Tables that can be read in two ways. The likelier reading must win."""

import pytest

from mausgetrixt_hw.garden.pieces import MICE, PIECES, ROOTS
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.hands import HARD, SLIGHT
from tests.garden.test_box_rolls import led, until_the_roll
from tests.garden.test_habits import begun, keep, miss
from tests.scenes import BLUE_MOUSE, FULL_KITS, PINK_MOUSE, YELLOW_MOUSE, Scene


def make_a_mess(table, holes):
    for hole in holes:
        table.hands.lift(hole)
        table.wait(0.7)
    table.wait(6)


def tidy(table, holes):
    for hole in holes:
        table.hands.put_back(hole)
        table.wait(0.7)
    table.wait(6)


class TestWhereTheMiceAre:
    def test_a_nibble_at_the_first_hole_that_was_filled_says_that_the_roots_came_first(self):
        table = begun("ring", [*ROOTS, *MICE])
        table.nibble_unrolled(1)
        keep(table, 2, 21)
        table.wait(20)
        assert table.score == (1, 1, 1)

    def test_it_was_a_blunder_after_all_if_he_nibbles_at_the_last_holes_too(self):
        table = begun("ring")
        table.nibble_unrolled(BLUE_MOUSE)
        miss(table, 10)
        table.nibble_unrolled(21)
        keep(table, PINK_MOUSE)
        table.wait(20)
        assert table.score == (0, 2, 1)

    def test_the_roots_may_come_first_in_a_garden_that_is_topped_up(self):
        table = begun("dual")
        table.nibble_unrolled(21, 20, 19)
        keep(table, 1, 2, 3)
        table.wait(20)
        for hole in (1, 2, 3):
            table.hands.plant(hole, None)
            table.wait(1)
        for hole, piece in zip((1, 2, 3, 19, 20, 21), (*ROOTS[-3:], *MICE), strict=True):
            table.hang(hole, piece)
        table.wait(13)
        table.nibble_unrolled(1)
        keep(table, 19, 20, 21)
        table.wait(60)
        assert (table.winner, table.score) == ("goats", (0, 3, 1))

    def test_holes_that_were_filled_while_the_bus_was_down_have_no_order(self):
        table = Scene("dual")
        table.wait(2)
        table.set_unplugged(True)
        for hole, piece in zip((6, 5, 4, 3, 2, 1), PIECES, strict=False):
            table.hang(hole, piece)
        table.set_unplugged(False)
        for hole, piece in zip(HOLES[6:], PIECES[6:], strict=True):
            table.hang(hole, piece)
        table.wait(13)
        keep(table, 1, 2, 3)
        table.wait(30)
        assert table.winner is None

    def test_a_mess_that_ends_with_each_bare_tuft_in_its_place_was_not_shuffled(self):
        table = begun("dual")
        table.nibble_unrolled(19, 20, 21)
        make_a_mess(table, HOLES)
        tidy(table, HOLES)
        keep(table, BLUE_MOUSE, 4)
        assert "question:mouse" not in table.news()
        assert table.view["mice"] == 1

    def test_a_mouse_in_a_roots_place_ends_all_trust_in_the_order(self):
        table = Scene("dual", "mice-first").ready()
        table.keep("blue", 4)
        table.answer("no", "yes", "yes")
        table.news()
        table.keep("pink", 5)
        assert "question:mouse" in table.news()

    def test_a_mouse_that_goes_back_after_all_rules_out_no_colour(self):
        table = Scene("dual", "free").ready()
        table.keep("blue", PINK_MOUSE)
        table.press("yes")
        table.put_back(PINK_MOUSE)
        table.news()
        table.keep("blue", BLUE_MOUSE)
        assert "question:mouse" in table.news()


class TestTheEnd:
    def test_a_deciding_tuft_that_goes_into_another_hole_has_not_won(self):
        table = begun("dual")
        keep(table, *range(4, 12))
        table.pull(12)
        table.wait(1)
        table.hands.put_back(12, into=4)
        table.wait(60)
        assert (table.winner, table.score) == (None, (8, 0, 0))

    def test_a_tune_that_plays_while_the_garden_is_cleared_is_no_nibble(self):
        table = led("tuft", "mouse")
        table.wait(1)
        make_a_mess(table, HOLES)
        assert table.score == (0, 0, 0)


class TestWhoTookItOnThePieceKit:
    def test_a_roll_soon_after_done_is_the_next_turns(self):
        table = Scene("piece").ready()
        table.keep("blue", 4)
        table.nibble(21)
        table.press("done")
        table.roll("yellow")
        table.pull(5)
        table.put_back(5)
        table.wait(20)
        assert table.score == (1, 0, 1)

    def test_it_asks_about_a_piece_that_went_after_a_turn_without_done(self):
        table = Scene("piece").ready()
        table.roll("mouse")
        table.nibble(21)
        table.wait(3)
        table.pull(4)
        table.wait(5)
        table.roll("pink")
        assert table.news()[-1] == "question:kept"
        table.press("yes")
        assert table.score == (1, 0, 1)


class TestPrizesThatGoBack:
    def test_they_do_not_undo_a_game_that_has_ended_unseen(self):
        table = Scene("tuft").ready()
        keep(table, 4, 5, 6)
        for hole in range(7, 21):
            table.mouse_turn(hole)
        table.roll("mouse")
        table.nibble(21)
        table.wait(4)
        tidy(table, (4, 5, 6))
        table.wait(20)
        assert "mouse-wins" in table.news()

    def test_they_begin_a_new_round_after_a_game_that_was_given_up(self):
        table = begun("dual")
        keep(table, 4, 5, BLUE_MOUSE, 6)
        given_up = table.referee
        table.wait(10)
        tidy(table, (BLUE_MOUSE, 4, 5, 6))
        assert given_up.verdict()["roots"] == 3


class TestASlowHand:
    def test_a_tuft_that_sinks_back_half_way_is_one_pull(self):
        table = begun("dual")
        for pose in (SLIGHT, HARD, SLIGHT):
            table.hands.bed.move(4, pose._replace(gap=0))
            table.wait(1.5)
        keep(table, 4)
        miss(table, 5)
        table.wait(20)
        assert table.turns == [(None, "root"), (None, "miss")]


class TestTwoMovesInOneBreath:
    @pytest.mark.parametrize("kit", FULL_KITS)
    def test_a_nibble_and_a_long_bluff_at_its_tuft(self, kit):
        table = begun(kit)
        table.hands.take(21)
        table.wait(0.25)
        table.hands.wiggle(21, 2000, HARD)
        table.wait(5)
        miss(table, 4)
        table.wait(30)
        assert table.score == (0, 0, 1)

    def test_the_last_mouse_is_hung_and_pushed_up(self):
        table = begun("dual")
        keep(table, BLUE_MOUSE, PINK_MOUSE)
        table.nibble(21)
        table.hands.hang(21, table.hands.take(YELLOW_MOUSE))
        table.wait(0.25)
        table.hands.wiggle(21, 700, HARD)
        table.wait(60)
        assert (table.winner, table.may_hold(21)) == (None, ["yellow mouse"])


def test_a_tuft_that_goes_back_too_high_after_a_long_look_is_to_be_pressed_down():
    table = led("ring", "blue", setup="mice-first")
    table.pull(10)
    table.wait(4)
    table.hands.plant(10, table.hands.pieces[10], too_high=4)
    table.wait(3)
    assert "press-down" in table.news()


class TestAGardenThatIsToppedUp:
    def won_by_the_mouse(self, pieces, dens):
        """The last mouse moves in the very last turn, and is all that is left."""
        table = begun("dual", pieces)
        *roots, last = (hole for hole in HOLES if hole not in dens)
        table.nibble_unrolled(*roots[:6])
        keep(table, *dens[:2])
        table.nibble_unrolled(*roots[6:])
        table.nibble(last)
        table.move_mouse(dens[2], to=last)
        table.wait(30)
        assert table.winner == "mouse"
        return table, last

    def top_up(self, table, den):
        for hole in HOLES:
            if hole not in table.hands.planted:
                table.hands.plant(hole, None)
        for hole, piece in zip((hole for hole in HOLES if hole != den), (*MICE[:2], *ROOTS), strict=True):
            table.hang(hole, piece)

    @pytest.mark.parametrize(("pieces", "dens"), [(PIECES, (1, 2, 3)), ((*ROOTS, *MICE), (19, 20, 21))])
    def test_the_mouse_that_is_left_is_known(self, pieces, dens):
        table, den = self.won_by_the_mouse(pieces, dens)
        self.top_up(table, den)
        table.wait(13)
        keep(table, den, 4)
        table.wait(20)
        assert table.score == (1, 1, 0)
        assert "question:mouse" not in table.news()

    def test_a_quick_swap_is_followed(self):
        table, den = self.won_by_the_mouse(PIECES, (1, 2, 3))
        self.top_up(table, den)
        mouse, root = table.hands.take(1), table.hands.take(9)
        table.wait(0.5)
        table.hands.hang(9, mouse)
        table.hands.hang(1, root)
        table.wait(13)
        keep(table, 9)
        table.wait(20)
        assert table.score == (0, 1, 0)


def test_a_yes_on_the_piece_kit_counts_though_the_next_question_is_ignored():
    table = begun("piece", setup="free")
    table.pull(4)
    table.wait(4)
    table.press("yes")
    assert table.news()[-1] == "question:mouse"
    table.nibble_unrolled(21)
    table.press("no")
    assert table.score == (1, 0, 1)


def test_the_tune_plays_again_while_he_holds_the_last_mouse_and_has_taken_no_root():
    table = led("ring", "mouse")
    for hole in (BLUE_MOUSE, PINK_MOUSE):
        table.keep("clover", hole)
        until_the_roll(table)
    table.roll("mouse")
    table.wait(3)
    table.hands.take(YELLOW_MOUSE)
    table.wait(9)
    assert table.news()[-1] == "tune-again"


@pytest.mark.parametrize("fallen", [(2,), (1, 9)])
def test_pieces_that_fall_in_the_hiding_and_are_hung_last_keep_their_places(fallen):
    table = Scene("dual")
    for hole, piece in zip(HOLES, PIECES, strict=True):
        table.hang(hole, piece)
        if hole - 3 in fallen:
            table.nibble(hole - 3)
    for hole in fallen:
        table.hang(hole, PIECES[hole - 1])
    table.wait(4)
    assert [table.may_hold(hole) for hole in HOLES] == [[str(piece)] for piece in PIECES]


def test_a_piece_that_he_hangs_elsewhere_at_once_has_moved_though_its_first_hole_is_filled_last():
    table = Scene("dual")
    table.hang(21, PIECES[0])
    table.nibble(21)
    table.hide()
    table.wait(4)
    assert [table.may_hold(hole) for hole in HOLES] == [[str(piece)] for piece in PIECES]


def test_saying_what_a_deciding_piece_is_does_not_say_that_it_is_kept():
    table = Scene("dual", "free", rules=HouseRules(roots_to_win=1)).ready()
    table.roll("clover")
    table.pull(21)
    table.wait(3.5)
    assert table.news()[-1] == "question:mouse"
    table.press("no")
    table.roll("yellow")
    table.put_back(21)
    miss(table, 4)
    assert (table.winner, table.score) == (None, (0, 0, 0))

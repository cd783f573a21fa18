"""The box rolls the die and leads the turns, and nobody presses anything."""

import pytest

from mausgetrixt_hw.garden.pieces import PIECES, Face, Kind
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import HABITS
from tests.scenes import Scene

KITS = ["tuft", "ring", "linear", "dual"]


def led(kit, face, **settings):
    """Up to the first roll, of a die that is all but sure to show this face."""
    for seed in range(20):
        table = Scene(
            kit, roller="box", seed=seed, rules=HouseRules(die=(Face(face),) * 5 + (Face.CLOVER,)), **settings
        )
        table.hide()
        until_the_roll(table)
        if table.view["face"] == face:
            return table
    raise AssertionError(f"it never rolled {face}")


def until_the_roll(table):
    for _ in range(300):
        if table.view["waiting"] in ("pull", "mouse"):
            return
        table.wait(0.1)
    raise AssertionError("it does not roll")


@pytest.mark.parametrize("kit", KITS)
class TestAGoatsTurn:
    def test_it_names_goat_and_colour_and_calls_the_pull_at_once(self, kit):
        table = led(kit, "blue")
        assert table.news()[-3:] == ["next-goat", "throw", "roll"]
        table.pull(4)
        assert table.news() == ["root", "soil-tile", "score"]

    def test_it_does_not_roll_over_a_child_who_is_looking(self, kit):
        table = led(kit, "blue")
        table.pull(10)
        table.news()
        table.wait(15)
        assert "throw" not in table.news()
        table.put_back(10)
        table.wait(2)
        assert ("throw" in table.news(), table.view["goat"]) == (True, 2)

    def test_a_pressed_face_counts(self, kit):
        table = led(kit, "blue")
        table.keep("pink", 10)
        assert table.turns[0] == ("pink", "root")


@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize("after", [0.5, 8])
def test_the_tune_lasts_as_long_whenever_he_nibbles(kit, after):
    table = led(kit, "mouse")
    began = table.time_of("look-away")
    table.wait(after)
    table.nibble(9)
    table.wait(10.5 - after - 1)
    assert (table.time_of("look-again") - began, table.view["eaten"]) == (10_400, 1)


@pytest.mark.parametrize(
    ("kit", "word"), [("tuft", "look-again"), ("ring", "tune-again"), ("dual", "tune-again")]
)
def test_a_kit_that_sees_no_nibble_plays_the_tune_again(kit, word):
    table = led(kit, "mouse")
    table.news()
    table.wait(10.5)
    assert table.news()[0] == word


@pytest.mark.parametrize("kit", ["ring", "dual"])
def test_goats_who_keep_to_their_own_die_are_followed_after_one_word(kit):
    table = led(kit, "blue")
    for hole in (4, 5, 6, 7, 8):
        table.nibble_unrolled(hole + 10)
        table.keep_unrolled(hole)
        table.wait(8)
    table.wait(20)
    assert (table.news().count("own-die"), table.view["roller"], table.score) == (1, "players", (5, 0, 5))


def test_on_the_tuft_kit_he_hangs_the_pieces_from_below_and_shows_the_mice():
    table = Scene("tuft", roller="box")
    table.hands.clear(tufts_in=True)
    table.host.new_game()
    table.wait(2)
    assert table.news()[-2:] == ["hang-below", "show-mouse"]
    pieces = dict(zip(reversed(HOLES), PIECES, strict=True))
    table.hands.lay(pieces, out=())
    for hole in (hole for hole, piece in pieces.items() if piece.kind is Kind.MOUSE):
        table.pull(hole)
        table.wait(1)
        table.put_back(hole)
    until_the_roll(table)
    assert [table.may_hold(hole) for hole in (21, 19)] == [["blue mouse"], ["yellow mouse"]]


@pytest.mark.parametrize("kit", KITS)
def test_two_rounds_need_no_press(kit):
    with Scene(kit, roller="box") as table:
        family = Children(table, kit, HABITS["cleared"]).play()
        last = family.rounds[-1]
        assert (len(family.rounds), family.presses) == (2, 0)
        assert (table.score, table.winner) == (last.score, last.outcome.winner)

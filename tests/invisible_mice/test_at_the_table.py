"""Invisible Mice follows the table, with no button."""

import pytest

from mausgetrixt_hw.garden.pieces import PIECES, Kind
from mausgetrixt_hw.invisible_mice.options import KITS
from mausgetrixt_hw.sensing.kits import HOLES, Sensor
from mausgetrixt_hw.sim.hands import HARD
from tests.invisible_mice.careless import careless_game
from tests.invisible_mice.scenes import BareGarden


@pytest.fixture
def table():
    with BareGarden() as scene:
        yield scene.ready()


@pytest.mark.parametrize("kit", KITS)
def test_a_match_stays_out_and_a_miss_goes_back(kit):
    table = BareGarden(kit)
    match = table.a_match()
    colour = table.hidden[match].colour
    table.pull(match)
    assert table.news()[:2] == ["lift", "root"]
    assert (table.heard[-3].facts, table.view["covered"]) == ({"colour": colour}, [match])
    miss = table.a_miss(Kind.MOUSE)
    table.pull(miss)
    assert table.view["pulled"]["piece"] == str(table.hidden[miss])
    table.wait(6)
    assert "die" not in table.news()
    table.put_back(miss)
    assert "die" in table.news()
    assert table.kept == (1, 0)


def test_it_waits_for_the_tufts_and_does_without_a_lost_one():
    table = BareGarden()
    table.hands.clear(tufts_in=False)
    table.wait(60)
    assert table.sentences() == ["welcome", "plant"]
    table.replant(range(1, 15))
    table.wait(40)  # for taking the last game's soil tiles off
    table.replant(range(15, 21))
    assert table.sentences() == []
    table.ready().win()
    assert table.winner == "goats"


@pytest.mark.parametrize("kit", ["dual", "linear", "ring"])
def test_real_pieces_get_one_sentence_and_count_for_nothing(kit):
    table = BareGarden(kit, level="easy")
    for hole, piece in zip(HOLES, PIECES, strict=True):
        table.hands.plant(hole, piece)
    table.host.new_game()
    table.ready().nibble(7)
    assert table.news() == []
    table.win()
    assert (table.winner, [cue.kind.name for cue in table.heard].count("real-pieces")) == ("goats", 1)


def test_a_touch_tells_nothing(table):
    table.wiggle(5, 0.5, HARD)
    assert table.news() == ["lift", "dropped-back"]
    assert (table.view["pulls"], table.view["pulled"]) == (0, None)


def test_a_miss_that_is_kept_counts_after_one_objection(table):
    for roots, objections in ((1, ["reminder:put-back"]), (2, [])):
        table.pull(table.a_miss())
        table.news()
        table.wait(19)
        assert (table.sentences(), table.kept) == (objections, (roots - 1, 0))
        table.wait(1)
        assert (table.sentences(), table.kept) == (["kept", "score"], (roots, 0))


def test_a_miss_is_kept_sooner_when_the_next_child_has_pulled(table):
    miss = table.a_miss(Kind.MOUSE)
    table.grab([miss, table.others(miss)[0]], gap=4.5)
    assert table.kept == (0, 1)


def test_a_kept_tuft_that_goes_back_hangs_there_again(table):
    first, _ = table.find(2)
    piece = table.hidden[first]
    table.ready().put_back(first)
    table.wait(2)
    assert (table.sentences(), table.kept, table.hidden[first]) == (["given-back", "score"], (1, 0), piece)
    assert table.outcomes.count("root") == 1


def test_of_two_tufts_at_once_the_second_waits_for_the_next_roll(table):
    first = table.a_match()
    pulls, second = table.view["pulls"], table.others(first)[0]
    table.grab([first, second])
    table.wait(2)
    assert table.view["pulls"] == pulls + 1
    while table.view["pulls"] == pulls + 1:
        table.wait(0.5)
    assert table.view["pulled"]["hole"] == second


def test_a_second_tuft_that_goes_back_in_time_was_no_pull(table):
    first = table.a_match()
    pulls, second = table.view["pulls"], table.others(first)[0]
    table.grab([first, second])
    table.put_back(second)
    assert table.ready().view["pulls"] == pulls + 1


def test_a_miss_takes_its_piece_along_into_another_hole(table):
    (covered,) = table.find(1)
    miss = table.a_miss(Kind.MOUSE)
    mouse = table.hidden[miss]
    table.pull(miss)
    table.put_back(miss, into=covered)
    assert (table.ready().hidden[covered], table.view["covered"], table.kept) == (mouse, [miss], (1, 0))


def test_a_keep_and_a_miss_that_both_go_back_trade_no_places(table):
    (covered,) = table.find(1)
    miss = table.a_miss(Kind.MOUSE)
    before = table.hidden
    table.pull(miss)
    table.replant([covered, miss], gap=1)
    assert (table.hidden, table.view["covered"]) == (before, [])


def test_a_miss_that_goes_back_very_late_is_not_taken_for_the_next_one(table):
    late = table.a_miss(Kind.MOUSE)
    table.pull(late)
    table.wait(25)
    table.pull(table.a_miss())
    table.put_back(late)
    assert (table.kept, table.view["waiting"]) == ((0, 0), "put-back")


def test_a_toddler_scores_nothing_and_costs_no_turn(table):
    match = table.a_match(Kind.MOUSE)
    before, holes = table.view, [match, *table.others(match)[:3]]
    table.grab(holes)
    table.wait(10)
    assert table.news().count("mishap:mess") == 1
    table.replant(holes)
    assert {key: table.ready().view[key] for key in ("turns", "face", "mice")} == {
        key: before[key] for key in ("turns", "face", "mice")
    }


def test_play_goes_on_without_the_tufts_that_a_toddler_has_carried_off(table):
    match = table.a_match()
    table.grab([match, *table.others(match)[:2]])
    assert table.ready().kept == (0, 0)
    table.find(1)
    assert table.kept == (1, 0)


def test_a_keep_just_before_a_toddler_stands(table):
    (match,) = table.find(1)
    table.grab(holes := table.others(match)[:3])
    table.replant(holes)
    assert table.ready().kept == (1, 0)


def test_a_keep_stands_though_a_toddler_comes_before_the_next_roll_and_nobody_tidies_up(table):
    match = table.a_match()
    table.grab([match], gap=2.5)
    table.grab(table.others(match)[:3])
    assert table.ready().kept == (1, 0)


def test_a_tidy_up_names_no_winner_even_if_its_first_tuft_would_win():
    table = BareGarden(level="easy")
    table.find(5)
    deciding = table.a_match()
    table.grab([deciding, *table.others(deciding)])
    table.wait(60)
    assert (table.referee.finished, table.winner, table.kept) == (True, None, (5, 0))
    assert table.sentences()[-1] == "mishap:mess"


def test_the_game_goes_on_when_an_emptied_garden_is_put_back(table):
    found, game = table.find(2), table.referee
    table.ready().grab(holes := table.others(*found))
    table.wait(30)
    assert game.finished
    table.replant(holes)
    assert (table.ready().referee, table.kept) == (game, (2, 0))


def test_a_win_is_named_although_the_garden_is_cleared_at_once():
    table = BareGarden(level="easy")
    table.find(6)
    table.wait(3)
    table.grab(table.others(), gap=0.1)
    table.wait(1)
    assert table.winner == "goats"


def test_a_deciding_pull_can_go_back_for_five_seconds():
    table = BareGarden(level="easy")
    *_, deciding = table.find(6)
    table.wait(3)
    table.put_back(deciding)
    assert (table.ready().winner, table.kept) == (None, (5, 0))


def test_at_the_end_it_tells_where_each_mouse_was_and_planting_starts_the_next_game():
    table = BareGarden(level="easy")
    (caught,) = table.find(1, Kind.MOUSE)
    table.win()
    dens = {piece.colour: hole for hole, piece in table.hidden.items() if piece and piece.kind is Kind.MOUSE}
    told = [cue.facts for cue in table.heard if cue.kind.name in ("hiding-place", "caught-at")]
    assert {facts["colour"]: facts.get("hole", caught) for facts in told} == dens
    assert all(facts["row"] == table.view["rows"][str(dens[facts["colour"]])] for facts in told)
    *first, last = table.view["covered"]
    table.replant(first)
    assert table.winner == "goats"
    table.replant([last])
    assert (table.ready().winner, table.kept) == (None, (0, 0))


def test_planting_all_tufts_again_in_mid_game_starts_afresh(table):
    found, game = table.find(3), table.referee
    table.replant(found)
    assert table.ready().referee is not game


@pytest.mark.parametrize("kit", KITS)
def test_a_dead_hole_is_named_once_and_play_goes_on(kit):
    table = BareGarden(kit, level="easy")
    dead = table.a_miss()
    table.set_dead(dead)
    table.wait(3)
    assert (table.news(), table.heard[-1].facts["hole"]) == (["dead-hole"], dead)
    table.pull(dead)
    table.win()
    assert (table.winner, dead in table.view["covered"]) == ("goats", False)


def test_a_flickering_switch_is_given_up(table):
    table.rig.chatter(Sensor.TUFT, 4, 0.5)
    table.every_scan = True
    table.wait(20)
    assert ("dead-hole" in table.news(), table.view["pulls"]) == (True, 0)


def test_a_hole_is_named_each_time_that_it_is_given_up(table):
    table.every_scan = True
    for _ in range(2):
        table.rig.chatter(Sensor.TUFT, 4, 0.5)
        table.wait(15)
        table.rig.mend(Sensor.TUFT, 4)
        table.wait(25)
        assert table.news().count("dead-hole") == 1


def test_a_small_child_may_pull_the_same_tuft_all_day(table):
    hole, heard = table.a_miss(), []
    for _ in range(25):
        table.grab([hole], gap=3)
        table.replant([hole], gap=3)
        heard += table.news()
    assert ("dead-hole" in heard, table.view["pulls"] > 11) == (False, True)


def test_a_pull_while_the_bus_is_down_is_called_afterwards(table):
    match = table.a_match()
    table.set_unplugged(True)
    table.pull(match)
    table.wait(60)
    assert (table.sentences()[0], table.referee.finished) == ("sensors-lost", False)
    table.set_unplugged(False)
    table.wait(3)
    assert table.kept == (1, 0)


def test_undo_takes_back_the_pull_and_the_nibbles_since_and_the_roll_stays_the_same(table):
    while True:
        match = table.a_match()
        before, hidden = table.view, table.hidden
        table.pull(match)
        if table.ready().score.eaten > before["eaten"]:
            break
    table.press("no", hold=True)
    table.put_back(match)
    assert table.news()[:3] == ["click", "undone:turn", "score"]
    assert (table.ready().view | {"clue": None}, table.hidden) == (before | {"clue": None}, hidden)


def test_undo_is_the_way_out_of_a_switch_that_sticks_open(table):
    table.rig.stick(Sensor.TUFT, table.a_match(), near=False)
    table.every_scan = True
    table.wait(2)
    table.press("no", hold=True)
    assert table.ready().kept == (0, 0)


def test_the_die_button_cuts_a_pause_short_and_rolls_nothing_new(table):
    table.find(1)
    table.news()
    table.tap("roll")
    assert "die" in table.news()
    face = table.ready().view["face"]
    table.answer("roll", "pink", "done", "no")
    assert ([name for name in table.news() if name != "click"], table.view["face"]) == (["roll"] * 4, face)


@pytest.mark.parametrize("kit", KITS)
def test_careless_children_end_with_the_right_score_and_winner(kit):
    """benchmarks/invisible_mice.py plays a thousand."""
    assert [mistake for seed in range(4) if (mistake := careless_game(kit, seed)[0])] == []

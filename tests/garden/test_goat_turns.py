import pytest

from mausgetrixt_hw.garden.calls import Rule
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Talk
from mausgetrixt_hw.sim.hands import HARD
from tests.scenes import BLUE_MOUSE, TUFT_KITS, YELLOW_MOUSE, Scene


@pytest.mark.parametrize("kit", Kit)
@pytest.mark.parametrize(
    ("face", "hole", "call"),
    [
        ("blue", 4, "root"),
        ("blue", 1, "mouse"),
        ("blue", 10, "miss"),
        ("blue", 2, "miss"),
        ("clover", 3, "mouse"),
    ],
)
def test_a_known_piece_is_called_at_once(kit, face, hole, call):
    table = Scene(kit).ready()
    table.roll(face)
    table.hands.lift(hole)
    clear = table.t
    table.wait(1)
    assert table.time_of(call) - clear <= (400 if kit is Kit.PIECE else 350)  # only "open" settles in 300 ms
    assert table.outcomes == [call]


def test_a_keep_brings_soil_tile_score_and_next_goat(table):
    table.keep("blue", 4)
    assert table.news() == ["die", "roll", "root", "soil-tile", "score", "next-goat"]
    assert table.heard[-1].facts == {"goat": 2}


def test_an_unknown_piece_that_stays_out_is_a_keep():
    table = Scene(setup="mice-first").ready()
    table.roll("blue")
    table.pull(4)
    assert table.outcomes == [None]
    table.wait(3.5)
    assert "root" in table.news()


def test_an_unknown_piece_that_comes_back_is_a_miss():
    table = Scene(setup="mice-first").ready()
    table.roll("blue")
    table.pull(10)
    table.put_back(10)
    assert "root" not in table.news()
    assert table.outcomes == ["miss"]


def test_a_second_roll_before_any_move_replaces_the_first(table):
    table.roll("blue")
    table.roll("pink")
    assert (table.turns, table.view["goat"]) == ([("pink", None)], 1)


@pytest.mark.parametrize("hidden_by", ["a dead sensor", "the piece kit", "a bus error"])
def test_a_turn_whose_pull_may_have_gone_unseen_is_a_miss(hidden_by):
    table = Scene("piece" if hidden_by == "the piece kit" else "dual").ready()
    table.mouse_turn(9)
    if hidden_by == "a dead sensor":
        table.set_dead(8)
        table.wait(3)
    table.roll("blue")
    if hidden_by == "a bus error":
        table.unplug(1)
    table.roll("pink")
    assert table.outcomes == ["nibble", "miss", None]


@pytest.mark.parametrize("kit", Kit)
@pytest.mark.parametrize("next_face", ["pink", "mouse"])
def test_a_piece_that_comes_back_after_the_next_roll_is_corrected_aloud(kit, next_face):
    table = Scene(kit).ready()
    table.keep("blue", 4)
    table.roll(next_face)
    table.put_back(4)
    assert "correction" in table.news()
    assert (table.outcomes[0], table.score.roots) == ("miss", 0)


def test_a_roll_waits_for_a_pull_that_is_still_settling(table):
    table.roll("blue")
    table.hands.lift(4)
    table.roll("pink")
    assert table.outcomes == ["root", None]


def test_a_slow_hand_is_not_committed_half_way(table):
    table.roll("blue")
    table.hands.lift(4, pause_ms=2000)
    table.wait(1)
    assert table.news() == ["die", "roll", "root", "soil-tile", "score", "next-goat"]


def test_a_tuft_that_drops_back_during_the_opening_was_never_pulled(table):
    table.roll("blue")
    table.wiggle(BLUE_MOUSE, seconds=0.55, push=HARD)
    assert table.news()[-1] == "dropped-back"
    assert (table.outcomes, table.view["mice"]) == ([None], 0)
    table.pull(4)
    assert table.outcomes == ["root"]


def test_a_flaky_bus_cannot_keep_a_pull_from_settling(table):
    table.roll("blue")
    table.hands.lift(4)
    for _ in range(6):
        table.rig.wire.fail()
        table.every_scan = True
        table.wait(0.15)
    assert table.outcomes == ["root"]


def test_tapping_no_corrects_a_call(table):
    table.keep("blue", 4)
    table.news()
    table.press("no")
    table.press("yes")
    table.press("yes")
    assert [name for name in table.news() if name != "click"][:5] == [
        "question:keeping",
        "question:mouse",
        "mishap:mixed-up",
        "correction",
        "mouse",
    ]
    assert table.score[:2] == (0, 1)


def test_a_keep_from_a_dead_hole_is_told(table):
    table.set_dead(BLUE_MOUSE)
    table.wait(3)
    assert table.news() == ["sensors-lost"]
    table.keep("blue", BLUE_MOUSE)
    for button in ("no", "yes", "yes"):
        table.press(button)
    assert (table.outcomes, table.may_hold(BLUE_MOUSE)) == (["mouse"], [None])


@pytest.mark.parametrize("kit", ["tuft", "piece", "dual"])  # an unplugged Pico takes the buttons with it
def test_a_keep_during_a_long_outage_is_found_afterwards(kit):
    table = Scene(kit).ready()
    table.roll("blue")
    table.set_unplugged(True)
    table.pull(4)
    table.wait(3)
    table.roll("pink")
    table.set_unplugged(False)
    table.wait(2)
    assert table.outcomes == ["root", None]


def test_free_asks_at_a_keep_and_counts_a_root_for_now():
    table = Scene(setup="free").ready()
    table.keep("blue", BLUE_MOUSE)
    assert table.news()[-1] == "question:mouse"
    table.roll("pink")
    assert (table.outcomes[0], table.view["question"]) == ("root", None)


def test_an_answer_that_is_overtaken_by_the_tuft_going_back_keeps_nothing():
    table = Scene(setup="free").ready()
    table.keep("blue", 10)
    table.hands.put_back(10)
    table.press("no")
    assert table.outcomes == ["miss"]


def test_a_second_press_does_not_answer_a_question_that_was_not_yet_heard():
    table = Scene().ready()
    table.keep("blue", 4)
    table.press("no")
    table.set_unplugged(True)
    table.tap("yes")
    table.tap("yes")
    table.set_unplugged(False)
    table.wait(2)
    assert (table.view["question"]["about"], table.outcomes) == ("mouse", ["root"])


def test_a_touch_that_got_no_call_retracts_nothing():
    table = Scene(setup="mice-first").ready()
    table.roll("blue")
    table.wiggle(4, seconds=0.55, push=HARD)
    assert table.news() == ["die", "roll"]


def test_no_question_where_the_answer_follows():
    table = Scene(setup="free").ready()
    table.keep("blue", BLUE_MOUSE)
    table.press("yes")
    table.news()
    table.keep("blue", 4)
    assert "root" in table.news()


class TestWinning:
    def test_a_known_deciding_pull_wins_after_five_seconds(self, table):
        table.catch_two()
        table.roll("yellow")
        table.pull(YELLOW_MOUSE)
        table.wait(5)
        assert table.time_of("goats-win") - table.time_of("mouse") == pytest.approx(4700, abs=50)

    def test_putting_it_back_in_time_stops_the_win(self, table):
        table.catch_two()
        table.roll("yellow")
        table.pull(YELLOW_MOUSE)
        table.wait(3.7)
        table.put_back(YELLOW_MOUSE)
        table.wait(10)
        assert (table.winner, table.score.mice) == (None, 2)

    def test_an_objection_stops_the_clock_and_a_tell_ends_the_wait(self, table):
        table.catch_two()
        table.roll("yellow")
        table.pull(YELLOW_MOUSE)
        table.press("no")
        table.wait(10)
        assert table.winner is None
        table.press("yes")
        table.press("yes")
        assert table.winner == "goats"

    def test_a_roll_does_not_count_but_makes_the_winner_wait_for_a_stillness(self, table):
        table.catch_two()
        table.roll("yellow")
        table.pull(YELLOW_MOUSE)
        table.press("blue")
        assert table.winner is None
        table.wait(20)
        assert (table.winner, table.outcomes) == ("goats", ["mouse"] * 3)

    @pytest.mark.parametrize("kit", TUFT_KITS)
    def test_an_uncertain_deciding_pull_gets_a_question(self, kit):
        table = Scene(kit, "mice-first", rules=HouseRules(roots_to_win=1)).ready()
        table.keep("blue", 4)
        assert table.news()[-1] == "question:keeping"
        table.wait(6)
        assert table.winner is None
        table.wait(14)
        assert (table.winner, table.outcomes) == ("goats", ["root"])

    def test_an_unanswered_question_returns_before_a_win_that_depends_on_it(self):
        table = Scene(setup="free", rules=HouseRules(roots_to_win=2)).ready()
        table.keep("blue", BLUE_MOUSE)
        table.keep("clover", 4)
        table.wait(10)
        assert (table.winner, table.news()[-1]) == (None, "question:earlier")
        table.press("yes")
        assert (table.winner, table.score) == (None, (1, 1, 0))

    def test_the_ninth_root_wins_even_if_it_is_the_last(self, table):
        for hole in range(13, 22):
            table.mouse_turn(hole)
        table.harvest(9)
        table.wait(1)
        assert table.winner == "goats"

    def test_a_goat_who_takes_the_last_root_lets_the_mouse_win(self, table):
        for hole in range(5, 22):
            table.mouse_turn(hole)
        table.harvest(1)
        table.wait(1)
        assert table.winner == "mouse"
        places = [dict(cue.facts) for cue in table.heard if cue.kind.name == "hiding-place"]
        assert [place["hole"] for place in places] == [1, 2, 3]

    def test_tidying_up_does_not_reopen_the_game(self, table):
        table.harvest(9)
        table.wait(1)
        table.put_back(12)
        assert (table.winner, table.score.roots) == ("goats", 9)


def test_a_long_pause_gets_one_reminder(table):
    table.roll("blue")
    table.news()
    table.wait(200)
    assert table.news() == ["reminder:pull"]


def test_a_first_game_explains_each_rule_once():
    table = Scene(talk=Talk.TEACH)
    table.set_up()
    table.mouse_turn(21)
    for _ in range(2):
        table.roll("clover")
        table.pull(21)
        table.put_back(21)
    table.catch_two()
    table.press("no")
    assert sorted(name for name in table.news() if "teach" in name) == sorted(
        f"teach:{rule}" for rule in set(Rule) - {Rule.BOX_ROLLS, Rule.TUNE}
    )


def test_quick_turns_with_one_face_are_no_loose_wire(table):
    for _ in range(30):
        table.roll("pink")
        table.pull(4)
        table.put_back(4)
    assert table.news().count("roll") == 30

from random import Random

import pytest

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.garden.calls import Rule
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.reader import read_recording
from mausgetrixt_hw.recording.shelf import Shelf
from tests.scenes import Scene


def choose(table, *path):
    """Open the menu, and say no until each wanted entry is read."""
    table.press("yes", hold=True)
    for wanted in path:
        while table.heard[-1].facts["what"] != wanted:
            assert table.companion.mode
            table.press("no")
        table.press("yes")


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        (("goats", "goats-3"), "goats", 3),
        (("setup", "setup-free"), "setup", "free"),
        (("roller", "roller-box"), "roller", "box"),
        (("language", "language-de"), "language", "de"),
        (("talk", "talk-terse"), "talk", "terse"),
        (("volume", "volume-quieter"), "volume", 5),
    ],
)
def test_a_choice_changes_its_setting(table, path, field, value):
    told = []
    table.host.on_settings.append(lambda settings, changes: told.append(changes))
    table.keep("blue", 4)
    choose(table, *path)
    assert told == [{field: value}]
    assert (getattr(table.host.settings, field), table.score.roots) == (value, 1)


def test_house_rules_count_at_once_before_a_game_and_from_the_next_during_one():
    table = Scene()
    choose(table, "rules", "rules-easy-goats")
    assert table.view["roots_needed"] == 7
    table.set_up()
    choose(table, "rules", "rules-standard")
    assert (table.view["roots_needed"], "reply:next-game" in table.news()) == (7, True)


def test_the_other_game_has_its_own_entries():
    table = Scene()
    choose(table, "game", "game-mouse-trap")
    choose(table, "players", "players-4")
    assert len(table.view["players"]) == 4


@pytest.mark.parametrize(
    ("roller", "left_out"), [("players", {Rule.BOX_ROLLS, Rule.TUNE}), ("box", {Rule.ROLL, Rule.MOUSE})]
)
def test_the_rules_are_read_aloud_for_whoever_rolls(roller, left_out):
    table = Scene(roller=roller)
    choose(table, "rules-aloud")
    read = [cue.facts["rule"] for cue in table.heard if cue.kind.name == "teach"]
    assert read == [rule for rule in Rule if rule not in left_out]


def test_the_piece_kit_is_not_offered_the_boxs_die():
    table = Scene("piece")
    table.press("yes", hold=True)
    while table.companion.mode:
        table.press("no")
    assert {"item:setup", "item:roller"} & set(table.news()) == {"item:setup"}


def test_a_new_game_in_mid_game_needs_a_hold(table):
    table.keep("blue", 4)
    choose(table, "new-game")
    table.press("yes")
    assert table.score.roots == 1
    choose(table, "new-game")
    table.press("yes", hold=True)
    assert table.view["waiting"] == "setup"


def test_a_pull_during_the_menu_is_not_lost(table):
    table.roll("blue")
    table.press("yes", hold=True)
    table.pull(4)
    table.wait(20)
    assert (table.companion.mode, table.outcomes) == (None, ["root"])


def test_the_next_round_is_offered_and_takes_one_press(table):
    table.harvest(9)
    table.wait(1)
    assert table.news()[-1] == "offer:next-round"
    table.press("blue")
    assert (table.news(), table.winner) == (["offer:next-round"], "goats")
    table.clear_garden()
    table.press("yes")
    table.set_up()
    assert (table.winner, table.may_hold(1)) == (None, ["blue mouse"])


def test_a_game_can_be_marked_to_be_kept(tmp_path):
    shelf = Shelf(tmp_path)
    choose(Scene(archive=Archive(shelf)).ready(), "keep")
    assert shelf.is_kept(shelf.games()[0])


@pytest.mark.parametrize("seed", range(5))
def test_no_mashing_erases_a_game(tmp_path, seed):
    shelf, rng = Shelf(tmp_path), Random(seed)
    table = Scene(archive=Archive(shelf)).ready()
    table.harvest(2)
    session = table.companion.session
    table.press("yes", hold=True)
    for _ in range(300):
        table.set_button(rng.choice(list(Button)), down=rng.random() < 0.5)
        table.wait(rng.choice([0.03, 0.1, 0.3]))
    assert table.companion.session is session
    assert list(read_recording(shelf.games()[-1]).lines())

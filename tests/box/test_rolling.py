"""The box around a game in which it rolls, also without any button."""

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.reader import read_recording
from mausgetrixt_hw.recording.replay import replay
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import BoardKind, Settings
from tests.scenes import Scene

SHORT = HouseRules(roots_to_win=2, die=(Face.CLOVER,))


def keep_after_the_roll(table, hole):
    for _ in range(300):
        if table.view["waiting"] == "pull":
            break
        table.wait(0.1)
    table.pull(hole)
    table.wait(1)


@pytest.mark.parametrize(("kit", "roller"), [(Kit.PIECE, "box"), (Kit.RING, "goats")])
def test_a_roller_that_cannot_be_is_refused(kit, roller):
    with pytest.raises(UserError, match="roller"):
        Settings(kit=kit, roller=roller)


def test_the_box_does_not_roll_over_its_menu():
    table = Scene(roller="box", rules=SHORT).ready()
    keep_after_the_roll(table, 4)
    table.press("yes", hold=True)
    table.news()
    table.wait(15)
    assert table.news() == []
    table.wait(15)
    assert "roll" in table.news()


def test_saying_it_again_brings_the_tune_back():
    table = Scene(roller="box", rules=HouseRules(die=(Face.MOUSE,))).ready()
    while table.view["waiting"] != "mouse":
        table.wait(0.5)
    table.news()
    table.press("yes")
    assert "look-away" in table.news()


def test_without_buttons_the_box_rolls_goes_on_after_a_power_cut_and_asks_for_no_tick(tmp_path):
    box = {"board": BoardKind.EXPANDER, "buttons": {}, "rules": SHORT}
    table = Scene("tuft", archive=Archive(Shelf(tmp_path)), show=True, **box)
    table.hide()
    keep_after_the_roll(table, 4)
    table.wait(10)
    table.switch_on()
    keep_after_the_roll(table, 5)
    table.wait(25)
    assert table.winner == "goats"
    assert [name for name in table.news() if name.startswith("offer")] == ["offer:hide-again"]


@pytest.mark.parametrize(("box", "has_buttons"), [({}, True), ({"buttons": {}}, False)])
def test_a_replay_knows_whether_there_was_anything_to_answer_with(tmp_path, box, has_buttons):
    shelf = Shelf(tmp_path)
    with Scene(board=BoardKind.EXPANDER, archive=Archive(shelf), **box) as table:
        table.hide()
        table.keep_unrolled(4, 5)
        live = table.referee.options
    replayed = replay(read_recording(shelf.games()[0])).referee.options
    assert (live.buttons, replayed) == (has_buttons, live)

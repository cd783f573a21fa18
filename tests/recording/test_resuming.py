import pytest

from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.reader import read_recording
from mausgetrixt_hw.recording.replay import replay
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from tests.recording.power_cuts import box_settings
from tests.scenes import BLUE_MOUSE, SEEING_KITS, TUFT_KITS, YELLOW_MOUSE, Scene


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "games")


def box(shelf, kit="dual", **settings):
    return Scene(kit, board=box_settings(kit).board, archive=Archive(shelf), **settings)


def power_cut(table, changes=None, go_on="yes"):
    table.t += 3_600_000
    for hole, pose in (changes or {}).items():
        table.bed.move(hole, pose)
    table.news()
    table.switch_on()
    table.wait(1)
    assert table.news() == ["offer:go-on"]
    table.press(go_on)


@pytest.mark.parametrize("kit", Kit)
def test_a_game_goes_on_after_a_power_cut_and_replays_whole(shelf, kit):
    table = box(shelf, kit).ready()
    table.catch_two()
    table.roll("yellow")
    with shelf.games()[0].open("ab") as file:
        file.write(b'{"t":99\0\0\0')
    power_cut(table)
    assert table.news() == ["click", "score", "roll"]
    table.pull(YELLOW_MOUSE)
    table.wait(5)
    assert table.winner == "goats"
    (path,) = shelf.games()
    result = replay(recording := read_recording(path))
    assert (result.verdict()["winner"], result.score_differs_at, recording.warning) == ("goats", None, None)


def test_the_clock_does_not_run_on_while_the_power_is_off(shelf):
    table = box(shelf).ready()
    table.catch_two()
    table.roll("yellow")
    table.pull(YELLOW_MOUSE)
    power_cut(table)
    assert table.winner is None
    table.put_back(YELLOW_MOUSE)
    table.wait(10)
    assert table.winner is None


@pytest.mark.parametrize("kit", TUFT_KITS)
def test_tufts_that_went_meanwhile_are_keeps_and_no_mess(shelf, kit):
    table = box(shelf, kit).ready()
    table.keep("blue", 4)
    power_cut(table, {BLUE_MOUSE: OPEN, 5: OPEN, 6: OPEN})
    table.wait(4)
    assert (table.score, table.turns[-1][0]) == ((3, 1, 0), None)


@pytest.mark.parametrize("kit", SEEING_KITS)
def test_a_root_that_went_meanwhile_is_told_in_the_same_words_wherever_it_was(tmp_path, kit):
    heard = []
    for hole in (9, 21):
        table = box(Shelf(tmp_path / str(hole)), kit).ready()
        power_cut(table, {hole: BARE})
        table.wait(4)
        table.press("no" if kit == "piece" else "pink")  # the piece kit asks whether it was kept
        assert (table.score.eaten, table.view["eaten"], table.may_hold(hole)) == (1, 1, [None])
        heard.append([(cue.t, cue.kind.name, cue.facts) for cue in table.heard])
    assert heard[0] == heard[1]


def test_two_power_cuts_around_a_question(shelf):
    table = box(shelf).ready()
    table.tap("clover")
    power_cut(table, {10: OPEN, 11: OPEN})
    table.press("done")
    power_cut(table)
    table.answer("done", "yes")
    table.wait(4)
    assert table.score == (2, 0, 0)


@pytest.mark.parametrize("pose", [OPEN, BARE, LOADED])
def test_a_garden_that_was_cleared_or_set_up_anew_meanwhile_starts_a_new_game(shelf, pose):
    table = box(shelf).ready()
    table.harvest(3)
    power_cut(table, dict.fromkeys(range(1, 22), pose))
    table.wait(30)
    old = replay(read_recording(shelf.games()[-1])).verdict()
    assert (table.view["waiting"], old["winner"], old["roots"], old["eaten"]) == ("setup", None, 3, 0)


def test_children_who_ignore_the_offer_and_play_on_are_followed(shelf):
    table = box(shelf).ready()
    table.keep("blue", 4)
    table.switch_on()
    table.keep_unrolled(5, 6, 7, 8, 9)
    assert table.score.roots == 6


def test_the_next_round_keeps_its_order_in_the_recording(shelf):
    table = box(shelf).ready()
    table.harvest(9)
    table.wait(1)
    table.clear_garden()
    for hole, piece in zip(range(21, 0, -1), table.host.settings.rules.pieces, strict=True):
        table.hang(hole, piece)
    table.wait(3)
    table.keep("blue", 21)
    assert replay(read_recording(shelf.games()[0])).verdict()["turns"] == [
        {"roll": "blue", "outcome": "mouse"}
    ]


def test_a_keep_that_has_come_back_is_corrected(shelf):
    table = box(shelf).ready()
    table.keep("blue", 4)
    power_cut(table, {4: LOADED})
    assert table.outcomes == ["miss"]


def test_the_last_mouse_may_have_moved_in_the_dark(shelf):
    table = box(shelf).ready()
    table.catch_two()
    table.roll("mouse")
    power_cut(table, {YELLOW_MOUSE: BARE})
    assert table.news() == ["click", "score", "mouse-turn"]
    table.press("done")
    assert (table.outcomes[-1], "yellow mouse" in table.may_hold(9)) == ("nibble", True)


def test_a_set_up_goes_on_where_it_was(shelf):
    table = box(shelf)
    pieces = table.host.settings.rules.pieces
    table.hang(7, pieces[0])
    power_cut(table)
    table.hang(8, pieces[1])
    assert (table.may_hold(7), table.may_hold(8)) == (["blue mouse"], ["pink mouse"])


def test_saying_no_starts_afresh_and_erases_nothing(shelf):
    table = box(shelf).ready()
    table.keep("blue", 4)
    power_cut(table, go_on="no")
    assert table.view["waiting"] == "setup"
    for button, hold in (("yes", True), ("no", False), ("yes", False)):  # the menu's second entry
        table.press(button, hold)
    assert table.score.roots == 1


def test_a_saved_score_that_differs_is_said(shelf):
    table = box(shelf).ready()
    table.keep("blue", 4)
    path = shelf.games()[0]
    path.write_bytes(path.read_bytes().replace(b'"roots":1', b'"roots":5'))
    power_cut(table)
    assert "trouble:saved-score" in table.news()


@pytest.mark.parametrize("last", ["finished", "another kit", "damaged"])
def test_only_an_unfinished_game_of_this_box_is_offered(shelf, last):
    with box(shelf, "tuft" if last == "another kit" else "dual") as table:
        table.ready().harvest(9 if last == "finished" else 1)
        table.wait(2)
    if last == "damaged":
        shelf.games()[0].write_bytes(b"what?\n")
    table = box(shelf)
    table.wait(1)
    assert table.news()[0] == "welcome"

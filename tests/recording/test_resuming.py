import shutil

import pytest

from mausgetrixt_hw.base import files
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.paths import recordings_dir
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.reader import read_recording, rows_of
from mausgetrixt_hw.recording.replay import replay
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from tests.box.monkey import Ears
from tests.recording.power_cuts import box_settings
from tests.recording.slow_card import SlowCard, close_what_was_cut_off, cut_on_a_slow_card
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
    close_what_was_cut_off()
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


@pytest.mark.parametrize(("roots", "is_found"), [(2, True), (9, False)], ids=["put away", "won"])
def test_the_game_before_is_one_that_nobody_has_won(shelf, roots, is_found):
    with box(shelf) as table:
        table.ready().harvest(roots)
        table.wait(10)
        game = table.referee
        for hole in table.hands.planted:
            table.hands.lift(hole)
            table.wait(0.5)
        table.wait(60)
        assert game.finished
        table.set_dead(21)  # so that the recording goes on after the end
        table.wait(1)
    archive, settings = Archive(shelf), table.host.settings
    assert archive.unfinished(settings).saved is None
    assert bool(archive.unfinished(settings, look_back=True).saved) is is_found


def test_a_saved_score_that_differs_is_said(shelf):
    table = box(shelf).ready()
    table.keep("blue", 4)
    path = shelf.games()[0]
    path.write_bytes(path.read_bytes().replace(b'"roots":1', b'"roots":5'))
    power_cut(table)
    assert "trouble:saved-score" in table.news()


@pytest.mark.parametrize("last", ["finished", "another kit"])
def test_only_an_unfinished_game_of_this_box_is_offered(shelf, last):
    with box(shelf, "tuft" if last == "another kit" else "dual") as table:
        table.ready().harvest(9 if last == "finished" else 1)
        table.wait(2)
    table = box(shelf)
    table.wait(1)
    assert table.news()[0] == "welcome"


@pytest.mark.parametrize("data", [b"what?\n", b"", b'{"recording":2}\n'])
def test_an_unreadable_last_game_is_said_aloud_and_left_as_it_is(shelf, data):
    box(shelf).ready().close()
    (path := shelf.games()[0]).write_bytes(data)
    table, ears = box(shelf), Ears()
    table._outputs.append(ears)  # `heard` begins anew with each game
    table.switch_on()
    table.wait(1)
    assert list(ears.heard)[:2] == ["trouble:unreadable", "welcome"]
    table.set_up()
    assert path.read_bytes() == data


def test_what_follows_a_nul_is_kept_in_a_copy(shelf):
    table = box(shelf).ready()
    table.harvest(2)
    path = shelf.games()[0]
    path.write_bytes(damaged := path.read_bytes().replace(b'"roots":2', b'"ro\0ts":2') + b'{"t":9999999}\n')
    power_cut(table)
    assert (table.score.roots, [copy.read_bytes() for copy in files.copies_of(path)]) == (2, [damaged])


def test_after_the_game_before_a_power_cut_brings_that_game_back(shelf):
    table = box(shelf).ready()
    table.harvest(2)
    first, garden = shelf.games()[0], dict(table.bed.poses)
    table.host.new_game()
    table.clear_garden()
    table.set_up()
    for hole, pose in garden.items():
        table.bed.move(hole, pose)
    table.host.commands["previous-game"]()
    power_cut(table)
    assert (table.companion.session.recorder.path, table.score.roots) == (first, 2)


@pytest.mark.parametrize("number", [1, 7])
def test_a_restored_game_does_not_take_the_place_of_the_one_in_the_garden(home, tmp_path, number):
    shelf = Shelf(recordings_dir(box_settings("dual")))
    with box(shelf) as table:
        table.ready().harvest(1)
    shelf.reopen(shelf.games()[0].rename(shelf.folder / f"{number:05}-2099-01-01-mausgetrixt.jsonl"), False)
    assert main(["backup", str(tmp_path / "other-box.zip")]) == 0
    shutil.rmtree(shelf.folder)
    table = box(shelf).ready()
    table.harvest(3)
    assert main(["restore", str(tmp_path / "other-box.zip")]) == 0
    power_cut(table)
    assert (len(shelf.games()), table.score.roots) == (2, 3)


@pytest.mark.parametrize("kit", ["tuft", "linear"])
def test_a_button_that_is_down_at_the_start_counts_only_after_it_has_been_up(shelf, kit):
    table = box(shelf, kit).ready()
    table.keep("blue", 4)
    table.set_button("no", True)
    table.switch_on()
    table.wait(5)
    table.set_button("no", False)
    table.wait(1)
    assert table.companion.session is None
    table.press("no")
    assert table.view["waiting"] == "setup"


@pytest.mark.sampled(6)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("sync_ms", [3000, 300, 0])
@pytest.mark.parametrize("kit", Kit)
def test_on_a_slow_card_no_call_is_late_and_a_cut_leaves_the_score_right(kit, sync_ms, seed):
    cut = cut_on_a_slow_card(kit, seed, sync_ms)
    assert (cut.right, cut.latest_call_ms) == (True, 0)


@pytest.mark.parametrize(("answer", "eaten"), [("yes", 2), ("no", 1)])
def test_the_tuft_kit_asks_about_a_nibble_that_a_slow_card_may_have_lost(tmp_path, answer, eaten):
    card = SlowCard(tmp_path, 3000)
    table = Scene("tuft", board=box_settings("tuft").board, archive=Archive(Shelf(tmp_path), card)).ready()
    table.mouse_turn(9)
    table.wait(20)
    power_cut(table)
    assert table.news()[-2:] == ["nibbles-counted", "question:more"]
    table.press(answer)
    assert (table.score.eaten, table.view["eaten"], table.view["question"]) == (eaten, eaten, None)


def test_mouse_trap_asks_where_the_mice_are_after_a_cut_on_a_slow_card(tmp_path):
    archive = Archive(Shelf(tmp_path), SlowCard(tmp_path, 3000))
    table = Scene(game="mouse-trap", board=box_settings("dual").board, archive=archive)
    for face in ("blue", "pink", "blue"):
        table.roll(face)
        table.wait(15)
    power_cut(table)
    assert table.news()[-1] == "question:wrong-place"


def test_a_file_that_was_read_up_to_a_cut_is_closed_so_that_windows_can_replace_it(tmp_path, mocker):
    (tmp_path / "game.jsonl").write_bytes(b'{"t":1}\n{"t":2\0\0\n{"t":3}\n')
    opening = mocker.spy(type(tmp_path), "open")
    rows = rows_of(tmp_path / "game.jsonl", until_nul=True)
    assert (list(rows), opening.spy_return.closed) == ([(1, '{"t":1}')], True)

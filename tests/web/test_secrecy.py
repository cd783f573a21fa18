"""Games that differ only in secrets must look the same to the goats, to the byte and the millisecond."""

import json
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from mausgetrixt_hw.garden.pieces import PIECES
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.hands import HARD
from tests.web.clients import Phone
from tests.web.serving import real_box

NAMES = ("Anna", "Ben", "Cem")
IN_ORDER = dict(zip(HOLES, PIECES, strict=True))
BACK_TO_FRONT = dict(zip([1, 2, 21, 4, *range(20, 4, -1), 3], PIECES, strict=True))


@contextmanager
def lasting(table, seconds):
    """The goats' own timing is public, so it is the same in every game."""
    end = table.t + seconds * 1000
    table.hands._rng = Random(0)
    yield
    assert table.t < end
    table.wait_ms(end - table.t)


def plain(table, turn):
    table.nibble((5, 6)[turn])


def late_after_bluffs(table, turn):
    table.wiggle(9, 2.5, HARD)
    table.wiggle(3, 0.3)
    table.nibble((12, 13)[turn])


def at_the_last_moment(table, turn):
    table.wait(11.6)
    table.hands.take((7, 8)[turn])


def moving_the_last_mouse(table, turn):
    table.nibble((10, 11)[turn])
    if turn:
        table.move_mouse(next(h for h, piece in table.hands.pieces.items() if piece == PIECES[2]), to=11)


def play(table, mouse_player, layout):
    table.set_up(layout)
    table.every_scan = True  # as a real box does
    for turn, (face, hole) in enumerate([("blue", 1), ("pink", 2)]):
        with lasting(table, 10):
            table.roll(face)
            table.pull(hole)
        table.roll("mouse")
        with lasting(table, 12):
            mouse_player(table, turn)
        table.press("done")
        table.wait(2)
    table.every_scan = False
    with lasting(table, 40):  # long enough for a reminder
        table.roll("yellow")
        table.pull(4)
        table.put_back(4)


def all_that_the_goats_get(kit, mouse_player, layout=IN_ORDER):
    with (
        TemporaryDirectory() as home,
        real_box(Settings(kit=kit, data_dir=Path(home), names=NAMES, hints=True), lan=True) as box,
    ):
        phone, times = Phone(box.url), []
        assert phone.pair(box.goats)
        with (
            phone.open("goats") as line,
            box.page.goats.channel.listening(lambda _: times.append(box.table.t)),
        ):
            line.next()
            play(box.table, mouse_player, layout)
            line.catch_up()
        with phone.open("goats") as reloaded:
            reloaded.catch_up()
        (recording,) = box.page.past.shelf.games()[:1]
        paths = [
            "/",
            "/mouse",
            "/api/games",
            f"/api/games/{recording.name}",
            "/ws/mouse",
            "/ws/workbench",
            "/ws/names",
        ]
        replies = [phone.get(path) for path in [*paths, f"/api/games/{recording.name}/steps"]]
        assert box.table.score == (0, 2, 2)
        http = [(status, headers | {"Date": ""}, body) for status, headers, body in replies]
        return line.headers, line.received, times, reloaded.received, http


@pytest.mark.parametrize("kit", Kit)
def test_no_byte_for_the_goats_depends_on_what_the_mouse_player_did(kit):
    usual = all_that_the_goats_get(kit, plain)
    assert all(word in usual[1] for word in (b"mouse-turn", b'"riddle"', b'"dare"', b"Cem"))
    for mouse_player in (late_after_bluffs, at_the_last_moment, moving_the_last_mouse):
        assert all_that_the_goats_get(kit, mouse_player) == usual


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.PIECE, Kit.DUAL])
def test_no_byte_for_the_goats_depends_on_where_the_pieces_hang(kit):
    assert all_that_the_goats_get(kit, plain, BACK_TO_FRONT) == all_that_the_goats_get(kit, plain)


@contextmanager
def watching(settings=None):
    with real_box(settings) as box:
        box.table.set_up()
        box.table.every_scan = True
        box.table.roll("blue")
        sent = []
        with box.page.goats.channel.listening(lambda text: sent.append((box.table.t, json.loads(text)))):
            sent.clear()
            yield box.table, sent


def test_a_call_and_its_score_wait_for_the_opening_sound():
    with watching() as (table, sent):
        table.pull(1)
        called_at = next(cue.t for cue in table.heard if cue.kind.reveals)
    ((shown_at, message),) = sent
    assert shown_at == called_at + 600
    assert message["state"]["view"]["mice"] == 1
    assert message["cues"][0]["name"] == "mouse"


def test_a_tuft_that_drops_back_before_its_call_shows_nothing():
    with watching() as (table, sent):
        table.hands.lift(1)
        table.wait(0.4)
        table.put_back(1)
        assert any(cue.kind.retracts for cue in table.heard)
    assert sent == []


def test_the_next_roll_clears_the_captions_so_they_are_no_memory_aid():
    with watching() as (table, sent):
        table.pull(2)
        table.put_back(2)
        table.roll("yellow")
    state = sent[-1][1]["state"]
    assert len(state["lines"]) == 1
    assert "yellow" in state["lines"][0]["en"]
    assert state["view"]["covered"] == []


def test_a_new_field_of_the_view_is_secret_until_it_is_declared(mocker):
    view = GardenReferee.view
    mocker.patch.object(GardenReferee, "view", lambda referee: view(referee) | {"hint": "under 7"})
    with real_box() as box, Phone(box.url).open("goats") as line:
        box.table.set_up()
        line.catch_up()
    assert (b'"roots_needed"' in line.received, b"under 7" in line.received) == (True, False)

import errno
import json
import os
import threading
from functools import cache

import pytest

from mausgetrixt_hw.base.disk import BackgroundDisk
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.reader import WholeRows, parse_recording, read_recording, rows_of
from mausgetrixt_hw.recording.replay import replay, said
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.match import MESSY, Match
from tests.recording.power_cuts import ForgetfulDisk, cuts_in_a_game
from tests.scenes import Scene


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "games").mkdir()
    return Shelf(tmp_path / "games")


@pytest.fixture
def disk(shelf, mocker):
    disk = ForgetfulDisk(shelf.folder)
    mocker.patch("os.fsync", disk.fsync)
    return disk


@cache
def replayed(rows):
    """Most cuts leave the same whole rows as another, so each such game is played only once."""
    return replay(parse_recording("\n".join(row for _, row in rows), "cut"), run_on_ms=0)


def lost_turns(disk, tmp_path):
    moments = [moment for seed, kit in enumerate(Kit) for moment in cuts_in_a_game(disk, kit, seed)]
    assert len(moments) >= 200
    lost = 0
    for announced, files in moments:
        (path := tmp_path / "left.jsonl").write_bytes(files[max(files)] if files else b"")
        lost += replayed(tuple(rows_of(path, until_nul=True))).referee.score() != announced
    return lost


def test_200_power_cuts_lose_no_announced_turn(disk, tmp_path):
    assert lost_turns(disk, tmp_path) == 0


def test_the_forgetful_disk_would_show_a_missing_sync(disk, shelf, mocker):
    mocker.patch("os.fsync")
    moments = cuts_in_a_game(disk, "dual", seed=1)
    assert moments
    assert not any(data.strip(b"\0") for _, files in moments for data in files.values())


def test_a_recording_cut_at_every_byte_loses_only_the_line_being_written(shelf):
    with Scene("tuft", archive=Archive(shelf)) as table:
        table.ready().catch_two()
        table.mouse_turn(9)
    text = shelf.games()[0].read_text("utf-8")
    for size in range(text.index("\n"), len(text) + 1):
        whole = text[: size + 1].rpartition("\n")[0].split("\n")
        scores = [json.loads(line)["score"] for line in whole if '"score"' in line]
        result = replayed(tuple(WholeRows(text[:size].split("\n"))))
        assert result.score_differs_at is None
        assert (result.referee.score()["turns"] or 0) >= (scores[-1]["turns"] or 0 if scores else 0)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("kit", [Kit.RING, Kit.TUFT, Kit.PIECE, Kit.DUAL, Kit.LINEAR])
def test_a_replay_says_exactly_what_the_table_heard(shelf, kit):
    with Scene(kit, "mice-first", archive=Archive(shelf)) as table:
        Match(table, 5, MESSY).play()
        heard = said([cue for cue in table.heard if cue.kind.topic == "garden"], "en")
        live = table.referee.verdict() | {"said": heard}
    assert replay(read_recording(shelf.games()[0])).verdict() == live


def test_a_few_syncs_a_turn_and_none_for_noise(shelf, disk):
    table = Scene("linear", archive=Archive(shelf)).ready()
    before = disk.syncs
    table.keep("blue", 4)
    table.mouse_turn(9)
    assert 2 <= disk.syncs - before <= 6
    before, table.every_scan = disk.syncs, True
    table.hands.bump()
    table.wait(40)
    assert disk.syncs == before


def test_switching_on_leaves_no_file_until_a_game_begins(shelf):
    with Scene(archive=Archive(shelf)) as table:
        table.wait(100)
    assert shelf.games() == []


def test_a_disk_that_hangs_holds_back_no_call_and_gets_one_sync_for_all_that_waited(shelf, mocker):
    written, syncs = threading.Event(), []
    table = Scene(archive=Archive(shelf, BackgroundDisk()))
    mocker.patch("os.fsync", lambda descriptor: syncs.append(written.wait()))
    table.ready().harvest(5)
    table.roll("pink")
    table.hands.lift(10)
    table.wait(0.35)
    assert table.news().count("root") == 6
    written.set()
    table.close()
    assert replay(read_recording(shelf.games()[0])).verdict()["roots"] == 6
    assert len(syncs) <= 5  # two for the list of played games, the folder's, and two for the recording


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_gets_one_warning_and_play_goes_on(shelf, mocker, code):
    mocker.patch("os.fsync", side_effect=OSError(code, os.strerror(code)))
    table = Scene(archive=Archive(shelf))
    assert Match(table).play().mistake() is None
    assert table.news().count("trouble:disk") == 1


def test_old_games_make_room_but_marked_ones_stay(shelf):
    shelf, paths = Shelf(shelf.folder, limit_mb=1), []
    for number in range(6):
        paths.append(shelf.new_place("mausgetrixt"))
        paths[-1].write_bytes(bytes(400_000))
        if number == 0:
            shelf.keep(paths[0])
    (stranger := shelf.folder / "mine.jsonl").write_bytes(bytes(2_000_000))
    shelf.new_place("mausgetrixt")
    assert shelf.games() == [paths[5], paths[4], paths[0]]
    assert stranger.exists()

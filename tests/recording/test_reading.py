import json
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from mausgetrixt_hw.cli import main
from mausgetrixt_hw.recording.reader import MAX_FILE_BYTES, MAX_LINE_CHARS, MAX_PRESSES

SAMPLE = Path(__file__).parents[1] / "samples" / "mausgetrixt-game-1.jsonl"
HEADER = '{"recording":1,"game":"mausgetrixt","sensors":["tuft"]}\n'


@pytest.fixture
def replay(tmp_path, capsys):
    def replay(data):
        path = tmp_path / "game.jsonl"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["replay", "--json", str(path)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else None, err

    return replay


@pytest.fixture(scope="module")
def untouched():
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main(["replay", "--json", str(SAMPLE)])
    return status, json.loads(out.getvalue()), err.getvalue()


def test_the_sample_of_format_1_replays_to_the_score_that_it_saved(untouched):
    status, verdict, err = untouched
    saved = json.loads(SAMPLE.read_text("utf-8").splitlines()[-1])["score"]
    assert (status, err) == (0, "")
    assert saved["winner"] is not None
    assert saved == {key: verdict[key] for key in saved} | {"turns": len(verdict["turns"])}


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", " \n\n").encode(),
        lambda text: text.replace('{"t":', '{"new":[1],"t":').replace("\n", '\n{"note":"a"}\n', 1).encode(),
        lambda text: text.replace('"blue"', '"Blue"').replace('"mausgetrixt"', '"MAUSGETRIXT"').encode(),
    ],
    ids=[
        "BOM and CRLF",
        "UTF-16",
        "no last line end",
        "blank lines",
        "unknown keys and lines",
        "letter case",
    ],
)
def test_an_edited_file_replays_alike(replay, untouched, saved_as):
    assert replay(saved_as(SAMPLE.read_text("utf-8"))) == untouched


@pytest.mark.parametrize("tail", ['{"t":999999,"ro', "\0" * 4096, '{"t":999999,"tuft":{"1":0}\0\0\0'])
def test_what_a_power_cut_leaves_is_dropped_with_a_warning(replay, untouched, tail):
    status, verdict, err = replay(SAMPLE.read_text("utf-8") + tail)
    assert (status, verdict) == untouched[:2]
    assert "cut short" in err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: there is no header"),
        ("[1]\n", "line 1: each line must be a JSON object"),
        ('{"t":0}\n', "line 1: this is not a recording"),
        ('{"recording":2,"game":"mausgetrixt"}\n', "line 1: this recording has format 2"),
        ('{"recording":1,"game":"chess"}\n', 'line 1: "game" must be one of mausgetrixt, mouse-trap'),
        (HEADER.replace('"tuft"', '"field"'), 'line 1: "levels" is missing'),
        (HEADER.replace('"tuft"]', '"field"],"levels":{"1":[5,9,7]}'), 'line 1: "levels" of hole "1"'),
        (HEADER.replace('"tuft"', '"tuft","field"'), 'line 1: "sensors" must be'),
        (HEADER.replace("}", ',"goats":4}'), 'line 1: "goats" must be a whole number from 1 to 3'),
        (HEADER.replace("}", ',"die":[]}'), "line 1: the die has no face"),
        (HEADER + '{"t":1,"ro\n{"t":2}\n', "line 2: this is not JSON"),
        (HEADER + "hello\n", "line 2: this is not JSON"),
        (HEADER + '{"t":5}\n\n{"t":4}\n', 'line 4: "t" goes back from 5 to 4'),
        (HEADER + '{"roll":"blue"}\n', 'line 2: "t" is missing'),
        (HEADER + '{"t":NaN}\n', 'line 2: "t" must be a whole number'),
        (HEADER + '{"t":1,"roll":"green"}\n', 'line 2: "roll" must be one of blue'),
        (HEADER + '{"t":1,"tell":["root"]}\n', 'line 2: "tell" must be one of root, mouse, miss'),
        (HEADER + '{"t":1,"done":"yes"}\n', 'line 2: "done" must be true or false'),
        (HEADER + '{"t":1,"tuft":{"22":1}}\n', 'line 2: there is no hole "22"'),
        (HEADER + '{"t":1,"tuft":{"2":7}}\n', 'line 2: "tuft" of hole "2" must be 0 to 1 or null'),
        (HEADER + '{"t":1,"tuft":3}\n', 'line 2: "tuft" must map holes to values'),
        pytest.param(HEADER + "[" * 50_000, "line 2: this JSON is nested too deeply", id="deep"),
        pytest.param(HEADER + "{" + " " * MAX_LINE_CHARS + "}", "line 2: the line is longer", id="long"),
    ],
)
def test_a_broken_file_gets_its_name_line_and_cause(replay, text, cause):
    status, verdict, err = replay(text)
    assert (status, verdict) == (2, None)
    assert f"game.jsonl: {cause}" in err


def test_stray_bytes_after_a_power_cut_do_not_cost_the_game(replay, untouched):
    status, verdict, _ = replay(SAMPLE.read_bytes() + b"\0\x81\xff\x9d" * 500)
    assert (status, verdict) == untouched[:2]


def test_a_huge_file_is_refused(replay):
    status, _, err = replay(b" " * (MAX_FILE_BYTES + 1))
    assert (status, "larger than the limit" in err) == (2, True)


def test_a_missing_file_does_not_stop_the_others(capsys, tmp_path):
    assert main(["replay", str(tmp_path / "none.jsonl"), str(SAMPLE)]) == 2
    out, err = capsys.readouterr()
    assert ("Winner: the" in out, "none.jsonl" in err) == (True, True)


def test_a_saved_score_that_differs_is_noticed(replay):
    text = SAMPLE.with_name("invisible-mice-game-1.jsonl").read_text("utf-8")
    status, _, err = replay(text.replace('"eaten":1}', '"eaten":7}', 1))
    assert (status, "the score saved at" in err) == (0, True)


def test_a_header_alone_is_a_game_that_has_not_begun(replay):
    assert replay(HEADER)[1] == {"winner": None, "roots": 0, "mice": 0, "eaten": 0, "turns": [], "said": []}


def test_a_bug_in_the_referee_costs_one_line_and_not_the_other_files(containing, mocker, capsys, caplog):
    mocker.patch("mausgetrixt_hw.garden.referee.GardenReferee.feed", side_effect=KeyError("lost\nkey"))
    assert main(["replay", str(SAMPLE), str(next(SAMPLE.parent.glob("mouse-trap*.jsonl")))]) == 2
    out, err = capsys.readouterr()
    assert ("Winner" in out, err.count("\n"), f"{SAMPLE}: the referee has a bug" in err) == (True, 1, True)
    assert caplog.text == ""


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(flips):
        rows = (f'{{"t":{10 * n},"tuft":{{"2":{n % 2}}}}}\n' for n in range(flips))
        (path := tmp_path / "chatter.jsonl").write_text(HEADER + "".join(rows), "utf-8")
        tracemalloc.start()
        try:
            assert main(["replay", "--json", str(path)]) == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)  # the imports
    assert peak(8000) < peak(1000) + 50_000  # less than one pointer a line


def test_more_presses_than_any_game_has_are_refused(replay):
    status, _, err = replay(HEADER + '{"t":1,"done":true}\n' * (MAX_PRESSES + 1))
    assert (status, "more presses than the limit" in err) == (2, True)

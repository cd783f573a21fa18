"""A recording whose header names no roller was made by another referee, which counted in its own way."""

import json
from pathlib import Path

import pytest

from mausgetrixt_hw.recording.reader import parse_recording
from mausgetrixt_hw.recording.replay import replay

SAMPLES = Path(__file__).parents[1] / "samples"


def complains(sample, change, **header_keys):
    header, *lines = map(json.loads, (SAMPLES / f"{sample}-game-1.jsonl").read_text("utf-8").splitlines())
    lines = [line | {"score": change(line["score"])} if "score" in line else line for line in lines]
    text = "".join(f"{json.dumps(line)}\n" for line in (header | header_keys, *lines))
    return replay(parse_recording(text, sample)).score_differs_at is not None


def with_other_turns(score):
    return score | {"turns": 99}


def test_its_count_of_turns_is_no_reason_to_complain():
    assert not complains("mausgetrixt", with_other_turns)


def test_another_winner_is():
    other = {"goats": "mouse", "mouse": "goats", None: None}
    assert complains("mausgetrixt", lambda score: score | {"winner": other[score["winner"]]})


@pytest.mark.parametrize(("sample", "keys"), [("mausgetrixt", {"roller": "players"}), ("invisible-mice", {})])
def test_any_other_recording_is_held_to_each_saved_score(sample, keys):
    assert complains(sample, with_other_turns, **keys)

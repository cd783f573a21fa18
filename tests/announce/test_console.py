import pytest

from mausgetrixt_hw.announce.console import Console, wrapped
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.settings import Settings, Talk
from mausgetrixt_hw.tabletop.timings import Timings

PATIENT = Timings(opening=60_000)


def printed(*cues, **settings):
    lines = []
    console = Console(Settings(timings=PATIENT, **settings), lines.append)
    for cue in cues:
        console.announce(cue)
    console.close()
    return lines


def test_it_prints_a_line_for_each_cue_with_words():
    assert printed(calls.DIE(), calls.ROLL(face="blue"), calls.ROOT(), language="de") == [
        "Such Blau.",
        "Eine Wurzel!",
    ]


def test_terse_mode_leaves_out_the_asides():
    assert printed(calls.ROOT(), calls.SOIL_TILE(), talk=Talk.TERSE) == ["Keep it!"]


def test_a_tuft_that_drops_back_is_not_printed():
    touch = calls.MOUSE(colour="pink"), calls.SOIL_TILE(), calls.DROPPED_BACK().at(300)
    assert printed(calls.ROLL(face="pink"), *touch) == ["Look for pink."]


def test_a_later_cue_ends_the_hold():
    cues = calls.ROOT(), calls.SOIL_TILE().at(60_000), calls.DROPPED_BACK().at(60_001)
    assert printed(*cues) == ["You can keep it!", "Cover the hole."]


def test_a_held_call_is_printed_though_no_cue_follows():
    lines = []
    console = Console(Settings(timings=Timings(opening=500)), lines.append)
    console.announce(calls.ROOT())
    console.advance(499)
    assert lines == []
    console.advance(500)
    assert lines == ["You can keep it!"]


@pytest.fixture
def narrow_window(mocker, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    mocker.patch("mausgetrixt_hw.announce.console.sys", stdout=mocker.Mock(closed=False))


def test_lines_are_wrapped_to_the_window(narrow_window):
    (text,) = printed(calls.START())
    assert text.startswith("Goats, open your\neyes!")
    assert max(map(len, text.split("\n"))) < 20


def test_an_emoji_takes_two_columns_and_a_colour_none(narrow_window):
    assert wrapped("🐐🐐🐐🐐🐐🐐🐐🐐 Anna") == "🐐🐐🐐🐐🐐🐐🐐🐐\nAnna"
    assert "\n" not in wrapped("Hole 1: \x1b[94ma blue root\x1b[0m")


def test_a_log_gets_whole_lines(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert "\n" not in printed(calls.START())[0]

"""The game in a terminal."""

import io
import json
import re
from itertools import cycle

import pytest

from mausgetrixt_hw.announce.console import width_of
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.recording.reader import read_recording
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.commands import play_a_round
from mausgetrixt_hw.sim.terminal import Terminal


@pytest.fixture(autouse=True)
def no_speaker(mocker):
    mocker.patch("mausgetrixt_hw.sim.commands.open_voice")
    mocker.patch("mausgetrixt_hw.box.showtime.render_names", return_value=None)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("kit", [Kit.RING, Kit.TUFT, Kit.PIECE, Kit.DUAL, Kit.LINEAR])
def test_a_person_plays_a_whole_game_in_the_terminal(kit, mocker, capsys, home):
    holes = cycle([*map(str, range(1, 22)), "tuft?"])
    mocker.patch("builtins.input", lambda prompt: next(holes) if "Which" in prompt else "")
    assert main(["play", "--seed", "1", "--kit", kit]) == 0
    out = capsys.readouterr().out
    assert r"\|/" in out
    (path,) = (home / "recordings").glob("*.jsonl")
    main(["replay", "--json", str(path)])
    said = json.loads(capsys.readouterr().out)["said"]
    assert next(words["text"] for words in said if words["cue"] in ("goats-win", "mouse-wins")) in out


@pytest.mark.sampled(1)
@pytest.mark.parametrize("kit", ["tuft", "ring"])
def test_when_the_box_rolls_a_person_is_asked_only_about_tufts(kit, mocker, capsys):
    holes = cycle(map(str, range(1, 22)))
    asked = mocker.patch("builtins.input", side_effect=lambda text: next(holes) if "Which" in text else "")
    assert main(["play", "--seed", "1", "--kit", kit, "--roller", "box"]) == 0
    out = capsys.readouterr().out
    assert "Goats, look again!" in out
    assert "Well done!" in out.partition("Press the tick")[0].rpartition("Roots ")[2]
    assert not any("roll" in call.args[0] for call in asked.call_args_list)


def test_the_piece_kit_refuses_to_roll(capsys):
    assert main(["play", "--kit", "piece", "--roller", "box"]) == 2
    assert 'the roller must be "players"' in capsys.readouterr().err


def test_a_person_plays_mouse_trap_in_the_terminal(mocker, capsys):
    keys = cycle(["", "", "y", "", "d", "y", "?"])
    mocker.patch("builtins.input", lambda prompt: "n" if "[y/N]" in prompt else next(keys))
    assert main(["play", "--game", "mouse-trap", "--seed", "1"]) == 0
    assert "wins" in capsys.readouterr().out


def test_the_end_of_input_ends_the_game_quietly(mocker, capsys):
    mocker.patch("sys.stdin", io.StringIO(""))
    assert main(["play"]) == 0
    assert "Recorded in" in capsys.readouterr().out


@pytest.mark.parametrize(("game", "first"), [("mausgetrixt", "Lucy"), ("mouse-trap", "Mouse one")])
def test_a_game_without_any_input_ends_quietly(game, first, mocker, capsys):
    mocker.patch("sys.stdin", None)
    assert main(["play", "--game", game]) == 0
    assert first in capsys.readouterr().out


def test_ctrl_c_says_where_the_game_is(mocker, capsys):
    mocker.patch("builtins.input", side_effect=KeyboardInterrupt)
    assert main(["play"]) == 130
    assert capsys.readouterr().out.splitlines()[-1].startswith("Recorded in")


def test_a_hole_may_have_a_leading_zero(mocker, capsys):
    holes = iter(["0", "07"])
    mocker.patch("builtins.input", lambda prompt: next(holes, "q") if "Which" in prompt else "")
    main(["play", "--seed", "2"])
    assert "Hole 7: " in capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "de"])
def test_four_pawns_fit_a_terminal(language, mocker, capsys):
    mocker.patch("builtins.input", return_value="q")
    main(["play", "--game", "mouse-trap", "--players", "4", "--lang", language])
    own = [line for line in capsys.readouterr().out.splitlines() if re.search(r"1-6|\d: |/23", line)]
    assert (len(own), max(map(len, own)) <= 80) == (4, True)


@pytest.fixture
def evening(mocker, capsys):
    """Plays until the answers to the box's offers run out, and returns the screen."""

    def play(answers, **settings):
        answers, holes = iter(answers), cycle(map(str, range(1, 22)))
        keys = cycle(["", "", "y", "j", "", "d", "y"])

        def type_in(prompt):
            print(prompt)
            if "/N]" in prompt:
                return next(answers, "q")
            return next(keys) if prompt == "> " else next(holes) if "?" in prompt[-2:] else ""

        mocker.patch("builtins.input", type_in)
        Terminal(Settings(**settings), mocker.Mock(), seed=1).play(play_a_round)
        return capsys.readouterr().out

    return play


def headers(home):
    return [read_recording(path).header for path in sorted((home / "recordings").glob("*.jsonl"))]


ONLY_CLOVER = HouseRules(die=(Face.CLOVER,))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("settings", [{"game": "mouse-trap"}, *({"kit": kit} for kit in Kit)], ids=str)
def test_the_tick_starts_another_round_and_the_cross_ends_the_evening(settings, evening, home):
    screen = evening(["what?", "y", "n"], **settings)
    assert (len(headers(home)), screen.count("Recorded in"), screen.count("[y/N]")) == (2, 2, 3)
    assert "Thank you for playing." in screen
    assert not re.search("riddle|can be the mouse", screen)


@pytest.mark.parametrize(("answers", "roots"), [(["y"], 12), (["n", "y"], 9), (["", "y"], 9)])
def test_a_house_rule_needs_a_yes_of_its_own(answers, roots, evening, home):
    assert "12 roots to find?" in evening(["y", "y", *answers], rules=ONLY_CLOVER)
    assert [header["roots_to_win"] for header in headers(home)] == [9, 9, 9, roots]


def test_the_next_start_brings_other_lines(evening):
    assert "You will never find me!" in evening([], rules=ONLY_CLOVER)
    assert "You will never find me!" not in evening([], rules=ONLY_CLOVER)


def test_against_the_computer_each_child_is_a_goat(evening):
    screen = evening([], names=("Jörg", "{x}|<b>"), goats=1, rules=ONLY_CLOVER)
    assert [name in screen for name in ("Jörg", "{x}|<b>", "Lucy", "next mouse")] == [
        True,
        True,
        False,
        False,
    ]


def test_four_children_take_turns_at_watching(evening):
    screen = evening(["y"], names=("Anna", "{x}", "Cem", "Dora"), rules=ONLY_CLOVER)
    assert re.findall(r"Watching this round: (.*)", screen) == ["Dora", "Anna"]
    assert "next mouse" not in screen


def test_pawns_have_their_childrens_names(evening):
    screen = evening([], game="mouse-trap", players=3, names=("Zoë 🐐", "{space}"))
    assert all(f"{name}: space 0" in screen for name in ("Zoë 🐐", "{space}", "Mouse 3"))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("game", ["mausgetrixt", "mouse-trap"])
def test_every_line_fits_a_narrow_window(game, language, evening, mocker, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    mocker.patch("sys.stdout.isatty", return_value=True)
    *rows, path = evening([], game=game, language=language, names=("Anna-Magdalena 🐐", "Ben")).splitlines()
    assert 30 < max(map(width_of, rows)) <= 40
    assert path.endswith(".jsonl")

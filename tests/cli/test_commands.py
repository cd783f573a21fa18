import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.cli import COMMANDS, main
from mausgetrixt_hw.cli.options import settings_from
from mausgetrixt_hw.games.garden_drawing import GardenDrawing
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    assert (stop.value.code, f"usage: mausgetrixt {command}" in capsys.readouterr().out) == (0, True)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    "flags", ["--game mouse-trap --players 3", *(f"--kit {kit} --setup free" for kit in Kit)]
)
def test_a_demo_ends_with_the_winner_of_its_recording(flags, tmp_path, capsys):
    path = tmp_path / "ein Spiel für später.jsonl"
    assert main(["demo", "--fast", "--seed", "4", "--record", str(path), *flags.split()]) == 0
    last = capsys.readouterr().out.splitlines()[-1]
    main(["replay", "--json", str(path)])
    assert re.fullmatch(f"Winner: (the|player) {json.loads(capsys.readouterr().out)['winner']}", last)


def test_a_seed_gives_the_same_demo_in_either_language(capsys):
    def demo(*flags):
        main(["demo", "--fast", "--seed", "1", *flags])
        return capsys.readouterr().out

    assert demo() == demo()
    assert "Wurzel" in demo("--lang", "de")


def test_a_demo_that_cannot_record_says_so_first(tmp_path, capsys):
    assert main(["demo", "--fast", "--record", str(tmp_path / "no" / "game.jsonl")]) == 2
    out, err = capsys.readouterr()
    assert (out, "game.jsonl" in err) == ("", True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other words for it")
def test_a_file_in_a_folders_place_is_not_called_a_configuration_that_exists(tmp_path, capsys):
    (tmp_path / "notes").touch()
    assert main(["config", "init", str(tmp_path / "notes" / "config.toml")]) == 2
    assert "Not a directory" in capsys.readouterr().err


def test_a_folder_without_recordings_fails_the_voice_check(tmp_path, capsys):
    (tmp_path / "our-voice").mkdir()
    assert main(["voice", "check", str(tmp_path / "our-voice")]) == 1
    assert "holds no recordings" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "kit"), [("--board expander", "tuft"), ("--board bridge", "linear"), ("", "dual")]
)
def test_a_board_brings_its_usual_kit(flags, kit, mocker):
    run = mocker.patch("mausgetrixt_hw.cli.play.run", return_value=0)
    main(["play", *flags.split()])
    assert settings_from(run.call_args[0][0]).kit == kit


def test_a_closed_output_is_no_error(mocker):
    mocker.patch("sys.stdout", None)
    assert main(["config", "check"]) == 0
    sys.stdout.close()


def test_a_full_disk_under_the_output_is_named(mocker, capsys):
    mocker.patch("mausgetrixt_hw.cli.config.run", side_effect=OSError(28, "No space left on device"))
    assert main(["config", "check"]) == 2
    assert "No space left" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        "demo --fast --seed 1 --kit tuft --lang de --setup mice-first --talk terse --habits hands-off",
        "simulate --games 20 --seed 1 --goat-player perfect --house-rules easy-goats --die blue,mouse",
        "simulate --games 5 --seed 1 --game mouse-trap --seats random cunning",
    ],
)
def test_letter_case_makes_no_difference_to_a_choice(command, capsys):
    def output(words):
        assert main(words) == 0
        return [line for line in capsys.readouterr().out.splitlines() if "second" not in line]

    words = command.split()
    assert output([word if word.startswith("-") else word.title() for word in words]) == output(words)


def test_config_takes_its_file_as_other_commands_do(tmp_path, capsys):
    path = str(tmp_path / "other.toml")
    assert main(["config", "init", "--config", path, "--lang", "de"]) == 0
    assert main(["config", "check", "--config", path]) == 0
    assert 'language = "de"' in capsys.readouterr().out
    assert main(["config", "check", "one.toml", "--config", path]) == 2


def test_ctrl_c_while_run_py_installs_gives_no_traceback(tmp_path):
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[2] / name, tmp_path)
    code = (
        "import runpy, signal, subprocess; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "subprocess.call = lambda *_, **__: signal.raise_signal(signal.SIGINT)\n"
        "runpy.run_path('run.py', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)


def test_the_box_starts_without_the_page_the_simulator_and_the_other_games():
    script = (
        "import sys; sys.modules['numpy'] = None;"  # a box has none, though miniaudio uses it if it can
        "import mausgetrixt_hw.cli.play, mausgetrixt_hw.games.mausgetrixt.entry; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    later = {"aiohttp", "mausgetrixt_hw.mouse_trap", "mausgetrixt_hw.web", "mausgetrixt_hw.sim"}
    assert all(map(find_spec, later))  # a name that is out of date would pass unnoticed
    assert later.isdisjoint(loaded.split())


@pytest.mark.sampled(3)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("command", [["play"], ["demo", "--fast"]])
def test_a_closed_pipe_ends_the_command_and_is_no_bug(command, game, containing):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "mausgetrixt_hw", *command, "--game", game]
    ended = subprocess.run(line, input="3\n" * 9, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (ended.returncode, "Traceback" in ended.stderr) == (141, False)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--players 3", "--game mouse-trap"),
        ("--game mouse-trap --goats 2", "--game mausgetrixt"),
        ("--game invisible-mice --roller box", "--game mausgetrixt"),
        ("--level hard", "--game invisible-mice"),
    ],
)
def test_a_demo_refuses_the_flag_of_another_game(flags, advice, capsys):
    assert main(["demo", "--fast", *flags.split()]) == 2
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize("game", ["mausgetrixt", "invisible-mice", "mouse-trap"])
def test_a_german_demo_and_its_replay_end_in_german(game, tmp_path, capsys):
    path = str(tmp_path / "game.jsonl")
    main(["demo", "--fast", "--seed", "1", "--lang", "de", "--game", game, "--record", path])
    last = capsys.readouterr().out.splitlines()[-1]
    assert re.fullmatch(r"Gewonnen: (die Ziegen|die Mäuse|Maus \d)", last)
    main(["replay", "--lang", "de", path])
    *_, counts, winner = capsys.readouterr().out.splitlines()
    assert winner == last
    assert set(re.findall(r"\w+", counts)) - set(re.findall(r"\d+", counts)) <= {
        *("Am", "Ende", "Wurzeln", "Mäuse", "geknabbert", "Bauteile", "Vorrat", "Züge")
    }


@pytest.mark.parametrize("flags", [[], ["--web-port", "0"]])
def test_a_second_simulator_keeps_out_of_the_data_folder(flags, capsys):
    with only_instance(Settings()):
        assert main(["play", *flags]) == 2
    assert f"keeping its games in {data_dir(Settings())}" in capsys.readouterr().err


@pytest.mark.parametrize(("depth", "stray"), [(1, 0), (0.87, 0), (0.5, 0), (0.87, 0.15)])
def test_the_terminal_draws_five_rows_as_five(depth, stray):
    rows = [range(1, 5), range(5, 9), range(9, 14), range(14, 18), range(18, 22)]
    positions = {
        hole: (x, y * depth + stray * (-1) ** hole)
        for y, row in enumerate(rows)
        for x, hole in enumerate(row)
    }
    drawn = [re.findall(r"\d+", line) for line in GardenDrawing("en").underground(positions, {}).splitlines()]
    assert [list(map(int, line)) for line in drawn if line] == list(map(list, rows))

import json
import re
import subprocess
import sys
from functools import partial

import pytest

from mausgetrixt_hw.cli import main
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.players.parent import Parent, calibrate
from mausgetrixt_hw.sim.rig import Rig
from mausgetrixt_hw.upkeep.calibration.store import load_calibration

ENGLISH = re.compile(
    r"\b(the|is|no|not|hole|margin|dead|open|hand|to|again|skip|sound|directory)\b(?<!--hole)", re.I
)


def spoil_inputs(mocker, wrong):
    """In every simulated box."""
    sound_scan = Rig._scan

    def spoilt_scan(rig, t):
        scan = sound_scan(rig, t)
        return scan._replace(inputs={**scan.inputs, **wrong})

    mocker.patch.object(Rig, "_scan", spoilt_scan)


@pytest.fixture(autouse=True)
def hurried_hands(mocker):
    mocker.patch("mausgetrixt_hw.cli.calibrate.Parent", partial(Parent, pause_ms=(0, 0)))
    mocker.patch("mausgetrixt_hw.cli.calibrate.calibrate", partial(calibrate, scan_ms=30))


def test_simulated_hands_calibrate_and_the_doctor_agrees(capsys):
    assert main(["calibrate", "--board", "sim", "--kit", "tuft", "--auto", "--lang", "de"]) == 0
    out = capsys.readouterr().out
    assert "  21   100 %  0x21.A6" in out
    assert "Die Kalibrierung ist gespeichert." in out
    assert main(["doctor", "--board", "sim", "--kit", "tuft", "--json"]) == 0
    checks = json.loads(capsys.readouterr().out)["checks"]
    assert {"chips", "sensors", "buttons", "LEDs", "permissions", "calibration"} <= {
        check["part"] for check in checks if check["status"] == "ok"
    }


def test_a_run_that_could_not_be_saved_is_refused_before_the_first_move(tmp_path, monkeypatch, capsys):
    (tmp_path / "in the way").touch()
    monkeypatch.setenv("MAUSGETRIXT_HOME", str(tmp_path / "in the way"))
    assert main(["calibrate", "--board", "sim", "--auto"]) == 2
    out, err = capsys.readouterr()
    assert (out, "cannot be saved in" in err) == ("", True)


def test_a_word_about_missing_sound_comes_first_and_through_the_log(home):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text('[voice]\nsound_card = "not plugged in"\n', "utf-8")
    command = [sys.executable, "-u", "-m", "mausgetrixt_hw", "calibrate"]
    done = subprocess.run(command, input=b"q\n", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert 0 < done.stdout.find(b"\nmausgetrixt: No sound") < done.stdout.find(b"\nKeys")


def test_auto_is_refused_on_a_real_board(capsys):
    assert main(["calibrate", "--board", "bridge", "--auto"]) == 2
    assert "--auto needs --board sim" in capsys.readouterr().err


def test_keys_skip_a_hole_and_stop_the_run(at_the_keyboard, capsys):
    assert at_the_keyboard(["calibrate"], ["", "s", "what?", "q"]) == 1
    out = capsys.readouterr().out
    assert "  number 2." in out
    assert "Run `mausgetrixt calibrate` again to go on" in out


def test_a_worse_result_is_printed_with_its_findings_and_not_saved_unasked(capsys, mocker):
    command = ["calibrate", "--board", "sim", "--kit", "tuft", "--auto"]
    assert main(command) == 0
    before = load_calibration(Settings(kit=Kit.TUFT))
    spoil_inputs(mocker, {"0x20.A4": None})
    assert main(command) == 1
    out = " ".join(capsys.readouterr().out.split())
    assert out.index("number 5. It is dead") < out.index("save it anyway?") < out.index("I keep the old")
    assert load_calibration(Settings(kit=Kit.TUFT)) == before


def test_a_simulated_run_ends_with_its_input():
    command = [sys.executable, "-m", "mausgetrixt_hw", "calibrate", "--board", "sim", "--kit", "linear"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=100)
    assert (done.returncode, b"Calibration stopped." in done.stdout, b"Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize(
    "command",
    [
        "calibrate --board sim --kit linear --auto",
        "calibrate --board sim --hole 30",
        "calibrate --board sim --hole 3",
        "calibrate --board bridge --auto",
        "monitor --board bridge --port unplugged",
        "monitor --board sim --kit ring --once",
    ],
)
def test_in_german_nothing_is_english(command, capsys, mocker, tmp_path):
    spoil_inputs(mocker, {"muxA.4": 0})
    main([*command.split(), "--lang", "de"])
    printed = "".join(capsys.readouterr()).replace(str(tmp_path), "")
    assert printed and not ENGLISH.findall(printed)


def test_nor_is_the_help_for_the_keys_or_the_word_about_a_busy_board(at_the_keyboard, capsys, tmp_path):
    with only_instance(Settings()):
        assert main(["calibrate", "--board", "bridge", "--lang", "de"]) == 2
    assert at_the_keyboard(["calibrate", "--lang", "de"], ["", "s", "was?", "q"]) == 1
    assert not ENGLISH.findall("".join(capsys.readouterr()).replace(str(tmp_path), ""))

import json
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.calibration.store import calibration_path, save_calibration
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.cli.bench import END_OF_INPUT, Bench
from mausgetrixt_hw.diagnosis.checks import can_play, examine
from mausgetrixt_hw.diagnosis.hands_on import check_lights, check_presses
from mausgetrixt_hw.diagnosis.rows import Monitor
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, State
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.workshop import HandmadeBox
from tests.calibration.kitchen import calibration_of, garden


def troubles(box):
    scans = [box.rig.board.scan(t) for t in range(0, 1000, 10)]
    checks = examine(box.settings, box.rig.board, scans, sound_problem=None)
    assert all(check.fix for check in checks if check.status != "ok")
    return {check.part: check for check in checks if check.status != "ok"}, can_play(checks)


@pytest.fixture
def box():
    box = HandmadeBox(Kit.LINEAR)
    save_calibration(box.settings, calibration_of(Kit.LINEAR))
    return box


@pytest.fixture
def at_the_keyboard(mocker, box):
    """Runs a command on a box that it takes for real, and types a line every two seconds."""

    def run(command, lines):
        bench, lines = Bench(box.rig.board), iter(lines)
        bench.ticks = lambda milliseconds=1e6, virtual=True: Bench.ticks(bench, milliseconds, virtual=True)
        polls = (next(lines, END_OF_INPUT) if poll % 200 == 199 else None for poll in range(10**6))
        mocker.patch(f"mausgetrixt_hw.cli.{command[0]}.open_bench", contextmanager(lambda _: iter([bench])))
        mocker.patch(f"mausgetrixt_hw.cli.{command[0]}.Typing").return_value.line = polls.__next__
        return main([*command, "--board", "bridge", "--kit", "linear"])

    return run


def test_simulated_hands_calibrate_and_the_doctor_agrees(capsys):
    assert main(["calibrate", "--board", "sim", "--kit", "tuft", "--auto", "--lang", "de"]) == 0
    out = capsys.readouterr().out
    assert "  21   100 %  0x21.A6" in out
    assert "Die Messung ist gespeichert." in out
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
    assert 0 < done.stdout.find(b"\nmausgetrixt: no sound") < done.stdout.find(b"\nKeys")


def test_auto_is_refused_on_a_real_board(capsys):
    assert main(["calibrate", "--board", "bridge", "--auto"]) == 2
    assert "--auto needs --board sim" in capsys.readouterr().err


def test_keys_skip_a_hole_and_stop_the_run(at_the_keyboard, capsys):
    assert at_the_keyboard(["calibrate"], ["", "s", "what?", "q"]) == 1
    out = capsys.readouterr().out
    assert "  number 2." in out
    assert "Run `mausgetrixt calibrate` again to go on" in out


def test_a_simulated_run_ends_with_its_input():
    command = [sys.executable, "-m", "mausgetrixt_hw", "calibrate", "--board", "sim", "--kit", "linear"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=100)
    assert (done.returncode, b"Calibration stopped." in done.stdout, b"Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


def test_a_sound_box_has_no_troubles(box):
    assert troubles(box) == ({}, True)


def test_linear_sensors_cannot_play_uncalibrated_but_switches_can():
    found, playable = troubles(HandmadeBox(Kit.LINEAR))
    assert (found["calibration"].status, playable) == ("failed", False)
    found, playable = troubles(HandmadeBox(Kit.TUFT))
    assert (found["calibration"].status, playable) == ("warning", True)


def test_the_doctor_names_a_missing_chip():
    box = HandmadeBox(Kit.DUAL, BoardKind.EXPANDER)
    box.rig.set_unplugged(True, 0x21)
    found, playable = troubles(box)
    assert (found["chips"].found, playable) == ("No expander answers at 0x21.", False)


def test_the_doctor_names_an_unplugged_pico(box):
    box.rig.set_unplugged(True)
    found = examine(box.settings, box.rig.board, [box.rig.board.scan(10)], None)
    assert (found[0].part, found[0].status) == ("bridge", "failed")


@pytest.mark.parametrize(("fault", "words"), [("dead", "cannot be read: 7."), ("chattering", "chatter: 7.")])
def test_one_sensor_that_has_broken_since_is_a_warning(box, fault, words):
    box.rig.plant(fault, 7)
    found, playable = troubles(box)
    assert (found["sensors"].found.endswith(words), playable) == (True, True)


def test_the_doctor_names_a_stuck_button_but_not_a_closed_cage(box):
    box.rig.set_button(Button.CAGE, True)
    box.rig.set_button(Button.YES, True)
    found, playable = troubles(box)
    assert (found["buttons"].found, playable) == ("Pressed all the time: yes.", False)


def test_the_doctor_names_a_data_folder_that_cannot_be_written(box, tmp_path):
    (tmp_path / "file").touch()
    box.settings = replace(box.settings, data_dir=tmp_path / "file" / "data")
    assert "cannot be saved" in troubles(box)[0]["permissions"].found


def test_the_doctor_reports_a_damaged_calibration_and_the_monitor_goes_on(capsys):
    path = calibration_path(Settings(board=BoardKind.SIM, kit=Kit.DUAL))
    path.parent.mkdir(parents=True)
    path.write_bytes(b"{")
    assert main(["doctor", "--board", "sim", "--kit", "dual"]) == 1
    assert "-> Run `mausgetrixt calibrate` to make a new one." in capsys.readouterr().out
    assert main(["monitor", "--board", "sim", "--kit", "dual", "--once"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[21].split() == ["21", "0x21.A6", "1", ".", "0x22.B6", "1", ".", "open"]


def test_the_doctor_says_when_another_companion_has_the_board(capsys, tmp_path):
    with only_instance(Settings()):
        assert main(["doctor", "--board", "bridge", "--port", str(tmp_path / "pico")]) == 1
    assert "Another companion has the board." in capsys.readouterr().out


def test_crossed_and_missing_buttons_and_a_dark_led_get_their_pins(mocker):
    wires = {Button.YES: {Button.NO}, Button.SIX: set()}
    assistant = mocker.Mock(press=lambda b: wires.get(b, {b}), sees=lambda name, _: name != "green")
    settings = Settings(board=BoardKind.EXPANDER)
    assert [check[1:] for check in check_presses(settings, assistant)] == [
        ("warning", "The six button does not answer.", "Wire it between BCM 14 and ground."),
        ("failed", "The yes button acts as no.", "Wire it between BCM 23 and ground."),
    ]
    assert "BCM 26" in check_lights(settings, assistant)[0].fix


def test_hands_on_asks_for_each_button_and_light(at_the_keyboard, capsys, mocker):
    mocker.patch("mausgetrixt_hw.cli.doctor.open_voice").return_value.ready.return_value = False
    assert at_the_keyboard(["doctor", "--hands-on"], [""] * 10 + ["y", "n", "y", "y"]) == 1
    out = capsys.readouterr().out
    assert "The roll button does not answer." in out
    assert ("The green light is wrong." in out, "The red light" in out) == (True, False)


def test_the_monitor_shows_value_thresholds_and_state(box):
    calibration = calibration_of(Kit.LINEAR)
    rows = Monitor(Kit.LINEAR, calibration).rows(garden(box, {2: State.BARE, 3: State.LOADED}))
    assert [row.state for row in rows] == ["open", "bare", "loaded"] + ["open"] * 18
    assert min(rows[1].thresholds) < rows[1].value < max(rows[1].thresholds)
    assert json.loads(json.dumps(rows[1]._asdict()))["input"] == calibration.probes[2].input


def test_the_monitor_works_with_a_single_sensor_on_any_input():
    box = HandmadeBox(Kit.LINEAR, seed=3)
    hole, name = next((h, lead.input) for (_, h), lead in box.rig.leads.items() if lead.input > "muxB.5")
    for other in set(HOLES) - {hole}:
        box.rig.plant("dead", other)
    monitor = Monitor(Kit.LINEAR, None)
    monitor.rows(garden(box, State.OPEN))
    bare, loaded = (monitor.rows(garden(box, {hole: state}))[-1] for state in (State.BARE, State.LOADED))
    assert (bare.hole, bare.input, loaded.change / bare.change > 2) == (None, name, True)


def test_the_monitor_works_with_a_single_expander():
    box = HandmadeBox(Kit.DUAL, BoardKind.EXPANDER)
    for address in (0x21, 0x22):
        box.rig.set_unplugged(True, address)
    rows = Monitor(Kit.DUAL, box.rig.wiring).rows(garden(box, State.BARE))
    assert {row.value for row in rows if row.input < "0x21" and row.sensor is Sensor.TUFT} == {1}
    assert {row.raw for row in rows if row.input > "0x21"} == {None}

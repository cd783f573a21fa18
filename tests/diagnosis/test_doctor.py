import json
import re
from dataclasses import replace

import pytest

from benchmarks.workshop import HandmadeBox
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.languages import LANGUAGES, words
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.sensing.kits import Kit, State
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.upkeep.calibration.store import calibration_path, save_calibration
from mausgetrixt_hw.upkeep.diagnosis.bench import check_lights, check_presses
from mausgetrixt_hw.upkeep.diagnosis.checks import examine
from mausgetrixt_hw.upkeep.diagnosis.findings import Wording, can_play
from tests.calibration.kitchen import calibration_of, garden

PAGE_LABELS = ("sensors", "calibrate", "hole again", "test")


def troubles(box):
    scans = [box.rig.board.scan(t) for t in range(0, 1000, 10)]
    checks = examine(box.settings, box.rig.board, scans, sound_problem=None)
    assert all(check.fix for check in checks if check.status != "ok")
    return {check.part: check for check in checks if check.status != "ok"}, can_play(checks)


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


def wired_as_usual(kit):
    return HandmadeBox(kit, shuffled=False, **({} if kit is Kit.RING else {"mixed_polarity": False}))


@pytest.mark.parametrize("calibrated", [False, True])
@pytest.mark.parametrize("kit", Kit)
def test_a_dead_sensor_and_a_bus_failure_are_named_on_every_kit(kit, calibrated):
    box = HandmadeBox(kit) if calibrated else wired_as_usual(kit)
    if calibrated:
        save_calibration(box.settings, calibration_of(kit))
    box.rig.set_dead(5, True)
    scans = [box.rig.board.scan(t) for t in range(0, 500, 10)]
    checks = [each for each in examine(box.settings, box.rig.board, scans, None) if each.part == "sensors"]
    assert re.search(r"read: 5\.|signal at \S+ \(hole 5\)\.", checks[0].found)
    assert (checks[0].status, "ok" in [check.status for check in checks]) == ("warning", False)
    box.rig.set_unplugged(True)
    found, playable = troubles(box)
    assert found["chips" if kit is Kit.RING else "bridge"].status == found["sensors"].status == "failed"
    assert not playable


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.PIECE, Kit.DUAL])
def test_a_switch_with_a_cut_wire_is_the_one_that_a_full_garden_leaves_in_doubt(kit):
    box = wired_as_usual(kit)
    box.rig.plant("dead", 5)
    doubt = troubles(box)[0]["sensors"]
    assert (doubt.status, doubt.found.endswith("19, 20, 21.")) == ("untested", True)
    garden(box, State.LOADED)
    assert troubles(box)[0]["sensors"].found.endswith(f"{kit.sensors[0]} switches of these holes: 5.")
    box.rig.mend(5)
    garden(box, State.LOADED)
    assert "sensors" not in troubles(box)[0]


@pytest.mark.parametrize(
    ("make", "fault", "words"),
    [
        (wired_as_usual, "dead", "no signal at muxA.4 (hole 5)."),
        (wired_as_usual, "chattering", "chatter: muxA.4 (hole 5)."),
        (HandmadeBox, "dead", "Only 20 of the 21 sensors"),
        (HandmadeBox, "stuck", "Either the wiring is not the default one, or a sensor is dead."),
    ],
)
def test_uncalibrated_linear_sensors_are_looked_at_too(make, fault, words):
    box = make(Kit.LINEAR)
    box.rig.plant(fault, 5)
    assert words in troubles(box)[0]["sensors"].found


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


def test_the_doctor_speaks_only_of_the_buttons_and_lamps_that_there_are(home, capsys):
    home.mkdir(exist_ok=True)
    none = "[buttons]\n" + "".join(f'{button} = "none"\n' for button in Button)
    for lights, expected in [
        ('rgb_led = "none"', None),
        ("goat_leds = [25, 26]", "first goat's, second goat's."),
    ]:
        (home / "config.toml").write_text(f'{none}[lights]\nmouse_led = "none"\n{lights}', "utf-8")
        main(["doctor"])
        out = capsys.readouterr().out.replace(str(home), "")
        assert "button" not in out
        assert expected in out if expected else "LEDs" not in out


def test_hands_on_asks_for_each_button_and_light(at_the_keyboard, capsys, mocker):
    mocker.patch("mausgetrixt_hw.cli.doctor.open_voice").return_value.ready.return_value = False
    assert at_the_keyboard(["doctor", "--hands-on"], [""] * 10 + ["y", "n", "y", "y"]) == 1
    out = capsys.readouterr().out
    assert "The roll button does not answer." in out
    assert ("The green light is wrong." in out, "The red light" in out) == (True, False)


def test_the_doctor_speaks_german_and_so_do_the_drivers_that_it_quotes(capsys, tmp_path):
    assert main(["doctor", "--board", "bridge", "--port", str(tmp_path / "pico"), "--lang", "de"]) == 1
    out = capsys.readouterr().out.replace(str(tmp_path), "")
    assert out.endswith("Ihr könnt noch nicht spielen.\n")
    assert not {"the", "is", "not", "no", "and"} & set(out.lower().split())


def test_its_json_names_parts_and_states_alike_in_every_language(capsys):
    def checks(language):
        main(["doctor", "--board", "sim", "--json", "--lang", language])
        return json.loads(capsys.readouterr().out)["checks"]

    for english, german in zip(checks("en"), checks("de"), strict=True):
        assert [key for key in english if english[key] == german[key] != ""] == ["part", "status"]


def test_the_doctor_tells_a_stuck_bus_from_missing_chips():
    box = HandmadeBox(Kit.DUAL, BoardKind.EXPANDER)
    box.rig.wire.sda_held = 10**6
    found, playable = troubles(box)
    assert (found["chips"].found, playable) == ("Something holds the I2C bus low.", False)


@pytest.mark.parametrize(("kit", "status", "code"), [("tuft", "warning", 0), ("ring", "failed", 1)])
def test_an_uncalibrated_simulator_is_told_what_a_box_would_be(kit, status, code, capsys):
    assert main(["doctor", "--board", "sim", "--kit", kit, "--json"]) == code
    last = json.loads(capsys.readouterr().out)["checks"][-1]
    assert (last["part"], last["status"], last["fix"]) == (
        "calibration",
        status,
        "Run `mausgetrixt calibrate`.",
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_the_page_no_fix_is_a_command_that_the_page_has_a_button_for(language):
    keys = [key.removesuffix("-fix") for key in words(language, "doctor") if key.endswith("-fix")]
    fixes = " ".join(Wording(language, on_page=True).fix(key, hole=5, pin=4) for key in keys)
    assert not re.findall(r"`mausgetrixt (calibrate|monitor)", fixes)
    labels = {label.format(hole=5) for key, label in words(language, "page").items() if key in PAGE_LABELS}
    assert set(re.findall(r"[“„](.*?)[”“]", fixes)) == labels


@pytest.mark.parametrize("damage", ["not JSON", "a folder", "no data folder", "configuration"])
def test_in_german_it_quotes_no_english_error(damage, home, capsys):
    path = calibration_path(Settings(board=BoardKind.SIM, kit=Kit.DUAL))
    path.parent.mkdir(parents=True)
    if damage == "not JSON":
        path.write_bytes(b"{")
    elif damage == "a folder":
        path.mkdir()
    else:
        config = (
            "[box]\ndata_dir = 'config.toml/data'" if damage == "no data folder" else "[table]\ngoats = 9"
        )
        (home / "config.toml").write_text(config, "utf-8")
    english = {"the", "is", "not", "a", "must", "be", "directory"}
    for language in LANGUAGES:
        main(["doctor", "--board", "sim", "--kit", "dual", "--json", "--lang", language])
        checks = json.loads(capsys.readouterr().out)["checks"]
        found = " ".join(check["found"] for check in checks if check["part"] != "sound" and check["fix"])
        assert bool(english & set(found.lower().split())) == (language == "en")

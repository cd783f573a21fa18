import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.sensing.kits import Kit, Sensor
from mausgetrixt_hw.sensing.wiring import Lead, Wiring
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.upkeep.calibration.store import calibration_path, load_sensors, save_calibration
from tests.calibration.kitchen import calibration_of

SAMPLES = Path(__file__).parents[1] / "samples"
LINEAR = Settings(board=BoardKind.BRIDGE, kit=Kit.LINEAR)
DUAL = Settings(board=BoardKind.BRIDGE, kit=Kit.DUAL)


def with_sample(settings):
    path = calibration_path(settings)
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(SAMPLES / f"calibration-{settings.kit}-v1.json", path)


def test_without_a_calibration_switches_follow_their_wiring_and_linear_sensors_have_none():
    wiring = Wiring(Kit.DUAL, {(Sensor.TUFT, 1): Lead("0x22.A1")})
    assert load_sensors(DUAL) == default_wiring(Kit.DUAL)
    assert load_sensors(replace(DUAL, wiring=wiring)) == wiring
    assert load_sensors(LINEAR) is None


@pytest.mark.parametrize("settings", [LINEAR, DUAL])
def test_a_calibration_comes_back_as_it_was_saved(settings):
    save_calibration(settings, calibration_of(settings.kit))
    assert load_sensors(settings) == calibration_of(settings.kit)


@pytest.mark.parametrize("settings", [LINEAR, DUAL])
def test_files_of_the_first_format_still_load_even_from_a_windows_editor(settings):
    path = with_sample(settings)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    calibration = load_sensors(settings)
    assert (calibration.unreadable, calibration.findings[0].fault) == ([7], "chattering")


def test_the_simulators_calibration_never_reaches_a_real_box():
    simulated, real = replace(LINEAR, board=BoardKind.SIM), with_sample(LINEAR).read_bytes()
    save_calibration(simulated, calibration_of(Kit.LINEAR))
    assert calibration_path(LINEAR).read_bytes() == real
    shutil.copy(calibration_path(simulated), calibration_path(LINEAR))
    with pytest.raises(UserError, match="made for the linear kit on the sim board"):
        load_sensors(LINEAR)


@pytest.mark.parametrize(
    "data", [b"", b"\0" * 99, b"[]", b"7", b'{"calibration": 1', b"[" * 99999, b" " * 2**20], ids=len
)
def test_a_damaged_file_is_named(data):
    with_sample(LINEAR).write_bytes(data)
    with pytest.raises(UserError, match=r"bridge-linear\.json"):
        load_sensors(LINEAR)


def test_a_newer_format_is_refused():
    with_sample(LINEAR).write_text('{"calibration": 2}', "utf-8")
    with pytest.raises(UserError, match="format is 2"):
        load_sensors(LINEAR)


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("levels", [2000, 2000, 2500], "neither rise nor fall"),
        ("levels", [2000, 2200], 'levels" must be a list of length 3'),
        ("levels", [2000, "2200", 2500], 'levels" must be a whole number, not a text'),
        ("levels", [2000, 2200, float("nan")], 'levels" must be a whole number'),
        (
            "neighbours",
            {"22": [1, 2]},
            'a key of "holes.field.neighbours" must be a whole number of at most 21',
        ),
        ("input", None, 'input" must be a text, not null'),
    ],
)
def test_a_wrong_value_is_named(key, value, cause):
    path = with_sample(LINEAR)
    data = json.loads(path.read_bytes())
    data["holes"]["1"]["field"][key] = value
    path.write_text(json.dumps(data), "utf-8")
    with pytest.raises(UserError, match=cause):
        load_sensors(LINEAR)

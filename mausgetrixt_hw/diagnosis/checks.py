"""The doctor's checks that need no hand and touch no device, so they suit a board that is in use."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from mausgetrixt_hw.base.board import Board, Button, Inputs, Scan
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.calibration import configured_sensors
from mausgetrixt_hw.calibration.fitting.learning import MAX_UNREADABLE
from mausgetrixt_hw.calibration.sensors import Calibration
from mausgetrixt_hw.calibration.store import load_calibration
from mausgetrixt_hw.calibration.words import describe
from mausgetrixt_hw.diagnosis.rows import input_names
from mausgetrixt_hw.hardware.bridge_board import BridgeBoard
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.service.power import Supply
from mausgetrixt_hw.settings import BoardKind, Settings

_JUMP = 60  # counts from one scan to the next
_JUMPS = 6  # more than a hand makes in a second


class Status(StrEnum):
    OK = "ok"
    UNTESTED = "untested"  # only a person can tell
    WARNING = "warning"  # one can play
    FAILED = "failed"


class Check(NamedTuple):
    part: str
    status: Status
    found: str
    fix: str = ""


def can_play(checks: Iterable[Check]) -> bool:
    return all(check.status is not Status.FAILED for check in checks)


def refusal(part: str, error: UserError) -> Check:
    """A driver's message is what it found, and then what to do."""
    found, stop, fix = str(error).replace(".\n", ". ", 1).partition(". ")
    return Check(part, Status.FAILED, found + stop.strip(), fix)


def examine(
    settings: Settings, board: Board, scans: Sequence[Scan], sound_problem: str | None
) -> list[Check]:
    """`scans` are those of the last second or so, and at least one. `sound_problem` is the voice's."""
    return [
        *check_board(settings, board, scans),
        check_sound(sound_problem),
        *check_power(Supply()),
        check_folder(settings),
        *check_calibration(settings),
    ]


def check_board(settings: Settings, board: Board, scans: Sequence[Scan]) -> Iterator[Check]:
    if isinstance(board, BridgeBoard):
        yield _check_link(board)
    sensors = _usable_sensors(settings)
    if settings.kit is not Kit.LINEAR:
        yield _check_chips(settings, sensors, scans[-1].inputs)
    if sensors:
        yield from _check_sensors(sensors, scans)
    yield _check_buttons(scans)


def check_sound(problem: str | None) -> Check:
    if problem is None:
        return Check("sound", Status.OK, "The sound card opens.")
    fix = "Connect a speaker, and name its card in the configuration. Until then the box is mute."
    return Check("sound", Status.WARNING, f"No sound: {problem}.", fix)


def check_power(supply: Supply) -> Iterator[Check]:
    """Only a Raspberry Pi can tell, so there is nothing to say unless it complains."""
    if supply.is_low():
        fix = "Use the Pi's own power supply, or a stronger power bank and a short cable."
        yield Check("power", Status.WARNING, "The supply's voltage is too low.", fix)


def check_folder(settings: Settings) -> Check:
    folder = data_dir(settings)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
    except OSError as error:
        found = f"Games and calibrations cannot be saved in {folder}: {error.strerror}."
        fix = "Free some space or get the right to write there, or configure another data folder."
        return Check("permissions", Status.WARNING, found, fix)
    return Check("permissions", Status.OK, f"{folder} can be written to.")


def check_calibration(settings: Settings) -> list[Check]:
    try:
        calibration = load_calibration(settings)
    except UserError as error:
        return [refusal("calibration", error)]
    if calibration is None:
        return [_uncalibrated(settings)]
    margins = [margin for hole, margin in calibration.margins.items() if hole not in calibration.unreadable]
    found = f"{len(margins)} holes are calibrated; the smallest margin is {min(margins, default=0)} %."
    return [Check("calibration", Status.OK, found)] + [
        Check(
            "calibration", Status.WARNING, describe(f), f"Then run `mausgetrixt calibrate --hole {f.hole}`."
        )
        for f in calibration.findings
    ]


def _uncalibrated(settings: Settings) -> Check:
    if settings.board is BoardKind.SIM:
        return Check("calibration", Status.OK, "There is none, and the simulator plays without one.")
    if settings.kit is Kit.LINEAR:
        found = "There is none, and linear sensors need one."
        return Check("calibration", Status.FAILED, found, "Run `mausgetrixt calibrate`.")
    found = (
        f"There is none, so the {'configured' if settings.wiring else 'default'} wiring is taken on trust."
    )
    return Check("calibration", Status.WARNING, found, "Run `mausgetrixt calibrate`.")


def _usable_sensors(settings: Settings) -> SensorMap | None:
    try:
        return load_calibration(settings) or configured_sensors(settings)
    except UserError:  # which the calibration's own check reports
        return configured_sensors(settings)


def _check_link(board: BridgeBoard) -> Check:
    link = board.link
    if link.problem:
        return refusal("bridge", UserError(link.problem))
    if link.lost_reports > link.reports / 20:
        found = f"{link.lost_reports} of {link.reports + link.lost_reports} reports from the Pico were lost."
        return Check("bridge", Status.WARNING, found, "Try a shorter USB cable, without a hub.")
    return Check("bridge", Status.OK, f"The Pico on {link.cable.name} answers, with firmware {link.version}.")


def _check_chips(settings: Settings, sensors: SensorMap | None, inputs: Inputs) -> Check:
    needed = {_chip(name) for name in input_names(settings.kit, sensors).values()}
    answering = {_chip(name) for name, level in inputs.items() if level is not None}
    if missing := needed - answering:
        fix = "Check SDA, SCL, 3.3 V and ground, that RESET is tied to 3.3 V, and the address pins A0 to A2."
        return Check("chips", Status.FAILED, f"No expander answers at {_listed(missing)}.", fix)
    return Check("chips", Status.OK, f"Expanders answer at {_listed(answering)}.")


def _check_sensors(sensors: SensorMap, scans: Sequence[Scan]) -> Iterator[Check]:
    readings = [sensors.read(scan.inputs) for scan in scans]
    series = {(s, h): [reading[s][h] for reading in readings] for s in readings[0] for h in readings[0][s]}
    silent = {hole for (_, hole), values in series.items() if values[-1] is None}
    restless = {hole for (_, hole), values in series.items() if _jumps(values, sensors.kit) >= _JUMPS}
    if silent:
        status = Status.FAILED if len(silent) > MAX_UNREADABLE else Status.WARNING
        known = isinstance(sensors, Calibration) and silent <= set(sensors.unreadable)
        fix = "Mend what the calibration found." if known else "Check their wires with `mausgetrixt monitor`."
        yield Check("sensors", status, f"These holes cannot be read: {_listed(silent)}.", fix)
    if restless:
        fix = "If nobody is touching the garden, solder their wires again."
        yield Check("sensors", Status.WARNING, f"These holes chatter: {_listed(restless)}.", fix)
    if not silent and not restless:
        yield Check("sensors", Status.OK, "Every hole gives a steady reading.")


def _jumps(values: Sequence[int | None], kit: Kit) -> int:
    least = _JUMP if kit is Kit.LINEAR else 1
    return sum(a != b if a is None or b is None else abs(a - b) >= least for a, b in pairwise(values))


def _check_buttons(scans: Sequence[Scan]) -> Check:
    # The first scans come before debouncing, and the cage switch may well be closed.
    stuck = frozenset.intersection(*(scan.down for scan in scans[len(scans) // 2 :])) - {Button.CAGE}
    if stuck:
        fix = "Let go, or look for a short to ground. On a four-legged button, use diagonally opposite legs."
        return Check("buttons", Status.FAILED, f"Pressed all the time: {_listed(stuck)}.", fix)
    return Check("buttons", Status.OK, "None is stuck.")


def _chip(name: str) -> str:
    return name.partition(".")[0]


def _listed(things: Iterable[int] | Iterable[str]) -> str:
    return ", ".join(map(str, sorted(things)))

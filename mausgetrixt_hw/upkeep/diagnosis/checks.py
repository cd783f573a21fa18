"""The doctor's checks that need no hand and touch no device, so they suit a board that is in use."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Board, Button, Inputs, Scan
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import cause_of
from mausgetrixt_hw.hardware.bridge.board import BridgeBoard
from mausgetrixt_hw.hardware.rings.hubs import Hubs
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.pins import default_inputs
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sensing.wiring import SensorMap, Wiring
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.upkeep.calibration.fitting.learning import MAX_UNREADABLE
from mausgetrixt_hw.upkeep.calibration.sensors import FULL_SCALE, RAIL, Calibration
from mausgetrixt_hw.upkeep.calibration.store import configured_sensors, load_calibration, load_sensors
from mausgetrixt_hw.upkeep.diagnosis.findings import Check, Status, Wording, describe, listed
from mausgetrixt_hw.upkeep.diagnosis.rows import input_names, ring_strengths
from mausgetrixt_hw.upkeep.service.power import Supply

_JUMP = 60  # counts from one scan to the next
_JUMPS = 6  # more than a hand makes in a second


def examine(
    settings: Settings, board: Board, scans: Sequence[Scan], sound_problem: str | None
) -> list[Check]:
    """The page's round. `scans` are those of the last second or so, and `sound_problem` is the voice's."""
    return [
        *check_board(settings, board, scans, on_page=True),
        check_sound(settings, sound_problem, on_page=True),
        *check_power(settings, Supply()),
        check_folder(settings),
        *check_calibration(settings, on_page=True),
    ]


def check_board(
    settings: Settings, board: Board, scans: Sequence[Scan], on_page: bool = False
) -> Iterator[Check]:
    word, sensors = Wording(settings.language, on_page), _usable_sensors(settings)
    if isinstance(board, BridgeBoard):
        yield _check_link(word, board)
    bus = getattr(board, "bus", None)
    if bus and bus.stuck:
        yield word.check("chips", Status.FAILED, "stuck-bus")
    elif isinstance(bus, Hubs):
        ports = input_names(settings.kit, sensors) if sensors else {}
        yield from _check_rings(word, bus, {port: hole for (_, hole), port in ports.items()}, scans)
    elif settings.kit.has_switches:
        yield _check_chips(word, settings.kit, sensors, scans[-1].inputs)
    yield from _check_sensors(word, settings.kit, sensors, scans)
    if settings.buttons.keys() - {Button.CAGE}:
        yield _check_buttons(word, scans)


def check_sound(settings: Settings, problem: str | None, on_page: bool = False) -> Check:
    status, key = (Status.WARNING, "no-sound") if problem else (Status.OK, "sound")
    return Wording(settings.language, on_page).check("sound", status, key, cause=problem)


def check_power(settings: Settings, supply: Supply) -> Iterator[Check]:
    """Only a Raspberry Pi can tell, so there is nothing to say unless it complains."""
    if supply.is_low():
        yield Wording(settings.language).check("power", Status.WARNING, "low-voltage")


def check_folder(settings: Settings) -> Check:
    word, folder = Wording(settings.language), data_dir(settings)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
    except OSError as error:
        return word.check("permissions", Status.WARNING, "unwritable", folder=folder, cause=cause_of(error))
    return word.check("permissions", Status.OK, "writable", folder=folder)


def check_calibration(settings: Settings, on_page: bool = False) -> list[Check]:
    word = Wording(settings.language, on_page)
    try:
        calibration = load_calibration(settings)
    except UserError as error:
        return [word.refusal("calibration", cause_of(error))._replace(fix=word.fix("damaged-calibration"))]
    if calibration is None:
        return [_uncalibrated(word, settings)]
    margins = [margin for hole, margin in calibration.margins.items() if hole not in calibration.unreadable]
    found = word.check(
        "calibration", Status.OK, "calibrated", holes=len(margins), margin=min(margins, default=0)
    )
    return [found] + [
        Check("calibration", Status.WARNING, describe(f, word.language), word.fix("finding", hole=f.hole))
        for f in calibration.findings
    ]


def _uncalibrated(word: Wording, settings: Settings) -> Check:
    if not settings.kit.has_switches:
        return word.check("calibration", Status.FAILED, "uncalibrated", fix="calibrate")
    key = "configured-wiring" if settings.wiring else "default-wiring"
    return word.check("calibration", Status.WARNING, key, fix="calibrate")


def _usable_sensors(settings: Settings) -> SensorMap | None:
    try:
        return load_sensors(settings)
    except UserError:  # which the calibration's own check reports
        return configured_sensors(settings)


def _check_link(word: Wording, board: BridgeBoard) -> Check:
    link = board.link
    if link.problem:
        return word.refusal("bridge", link.problem)
    if (lost := link.lost_reports) > link.reports / 20:
        return word.check("bridge", Status.WARNING, "lost-reports", lost=lost, all=link.reports + lost)
    return word.check("bridge", Status.OK, "bridge", name=link.cable.name, version=link.version)


def _check_chips(word: Wording, kit: Kit, sensors: SensorMap | None, inputs: Inputs) -> Check:
    needed = {_chip(name) for name in input_names(kit, sensors).values()}
    answering = {_chip(name) for name, level in inputs.items() if level is not None}
    if missing := needed - answering:
        return word.check("chips", Status.FAILED, "missing-chips", chips=listed(missing))
    return word.check("chips", Status.OK, "chips", chips=listed(answering))


def _check_buttons(word: Wording, scans: Sequence[Scan]) -> Check:
    # The first scans come before debouncing, and the cage switch may well be closed.
    stuck = frozenset.intersection(*(scan.down for scan in scans[len(scans) // 2 :])) - {Button.CAGE}
    if stuck:
        return word.check("buttons", Status.FAILED, "stuck", buttons=word.names(sorted(stuck)))
    return word.check("buttons", Status.OK, "none-stuck")


def _chip(name: str) -> str:
    return name.partition(".")[0]


def _check_sensors(word: Wording, kit: Kit, sensors: SensorMap | None, scans: Sequence[Scan]) -> list[Check]:
    if sensors is None:
        doubts = [*_missing_inputs(word, kit, scans[-1].inputs), *_restless_inputs(word, kit, scans)]
    else:
        doubts = [*_faulty_holes(word, sensors, scans), *_unproven_switches(word, sensors, scans)]
    return doubts or [word.check("sensors", Status.OK, "sensors")]


def _faulty_holes(word: Wording, sensors: SensorMap, scans: Sequence[Scan]) -> Iterator[Check]:
    readings = [sensors.read(scan.inputs) for scan in scans]
    series = {(s, h): [reading[s][h] for reading in readings] for s in readings[0] for h in readings[0][s]}
    if silent := {hole for (_, hole), values in series.items() if values[-1] is None}:
        known = isinstance(sensors, Calibration) and silent <= set(sensors.unreadable)
        fix = "known-silent" if known else None
        yield word.check("sensors", _how_bad(len(silent)), "silent", fix=fix, holes=listed(silent))
    if restless := {hole for (_, hole), values in series.items() if _chatters(values, sensors.kit)}:
        yield word.check("sensors", Status.WARNING, "restless", holes=listed(restless))


def _unproven_switches(word: Wording, sensors: SensorMap, scans: Sequence[Scan]) -> Iterator[Check]:
    """The switches that were never low. They may be open, or their wire may be cut."""
    leads = sensors.leads if isinstance(sensors, Calibration | Wiring) else {}
    idle = [at for at, lead in leads.items() if all(scan.inputs.get(lead.input) == 1 for scan in scans)]
    for kind in sensors.kit.sensors:
        if holes := [hole for sensor, hole in idle if sensor is kind]:
            yield word.check("sensors", Status.UNTESTED, f"idle-{kind}", fix="idle", holes=listed(holes))


def _missing_inputs(word: Wording, kit: Kit, inputs: Inputs) -> Iterator[Check]:
    """The dead inputs of an uncalibrated box, with the holes that they have in the default wiring."""
    usual = _usual_holes(kit)
    alive = _alive(kit, inputs)
    missing = [name for name in usual if name not in alive]
    if not missing:
        return
    if alive <= usual.keys():
        places = _with_holes(word, missing, usual) if alive else word("every-input")
        yield word.check("sensors", _how_bad(len(missing)), "no-signal", inputs=places)
    elif len(alive) < len(HOLES):
        yield word.check("sensors", _how_bad(len(HOLES) - len(alive)), "few-signals", count=len(alive))
    elif kit is Kit.LINEAR:  # a spare input that is not tied to ground can pass for a sensor
        yield word.check("sensors", Status.UNTESTED, "other-inputs", inputs=_with_holes(word, missing, usual))


def _restless_inputs(word: Wording, kit: Kit, scans: Sequence[Scan]) -> Iterator[Check]:
    """The chattering linear inputs of an uncalibrated box. Loose rings are named by `_check_rings`."""
    names = default_inputs(kit).values() if kit is Kit.LINEAR else ()
    if restless := [name for name in names if _chatters([scan.inputs.get(name) for scan in scans], kit)]:
        places = _with_holes(word, restless, _usual_holes(kit))
        yield word.check("sensors", Status.WARNING, "restless-inputs", fix="restless", inputs=places)


def _alive(kit: Kit, inputs: Inputs) -> set[str]:
    if kit is Kit.RING:
        return {port for port, strength in ring_strengths(inputs).items() if strength is not None}
    return {name for name, counts in inputs.items() if counts and RAIL < counts < FULL_SCALE - RAIL}


def _usual_holes(kit: Kit) -> dict[str, int]:
    return {name: hole for (_, hole), name in default_inputs(kit).items()}


def _how_bad(dead_holes: int) -> Status:
    return Status.FAILED if dead_holes > MAX_UNREADABLE else Status.WARNING


def _chatters(values: Iterable[int | None], kit: Kit) -> bool:
    least = _JUMP if kit is Kit.LINEAR else 1
    jumps = (a != b if a is None or b is None else abs(a - b) >= least for a, b in pairwise(values))
    return sum(jumps) >= _JUMPS


def _check_rings(
    word: Wording, bus: Hubs, holes: Mapping[str, int], scans: Sequence[Scan]
) -> Iterator[Check]:
    """Names each fault of a hub or ring with its port. `holes` has each port's hole, if that is known."""
    missing = [f"{hub:#04x}" for hub in sorted(bus.missing)]
    if missing:
        yield word.check("chips", Status.FAILED, "missing-hubs", hubs=", ".join(missing))
    ports = [port for hub in bus.plan.hubs if hub not in bus.missing for port in bus.plan.on_hub(hub)]
    faults = {port: "jammed-ring" if port in bus.jammed else _ring_fault(port, scans) for port in ports}
    sound = [port for port, fault in faults.items() if not fault]
    status = _how_bad(len(HOLES) - len(sound))
    empty = [port for port, fault in faults.items() if fault == "no-ring" and port not in holes]
    named = {port: fault for port, fault in faults.items() if fault and port not in empty}
    for fault in dict.fromkeys(named.values()):
        at_fault = (port for port in named if named[port] == fault)
        yield word.check("chips", status, fault, ports=_with_holes(word, at_fault, holes))
    if not missing and len(sound) + len(named) < len(HOLES):
        yield word.check("chips", status, "few-rings", count=len(sound), ports=", ".join(empty))
    elif not missing and not named:
        yield word.check("chips", Status.OK, "rings", count=len(sound))


def _ring_fault(port: str, scans: Sequence[Scan]) -> str | None:
    later = scans[len(scans) // 4 :]  # the first come before the sensors are set up
    read = {tuple(scan.inputs.get(name) is not None for name in pins.ring_inputs(port)) for scan in later}
    if len(read) > 1:
        return "loose-ring"
    (axes,) = read
    return None if all(axes) else "half-ring" if any(axes) else "no-ring"


def _with_holes(word: Wording, ports: Iterable[str], holes: Mapping[str, int]) -> str:
    return ", ".join(
        word("port-of", port=port, hole=holes[port]) if port in holes else port for port in ports
    )

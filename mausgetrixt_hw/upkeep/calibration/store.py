"""Calibrations on disk. Each board and kit has its own file, so the simulator's never meets a real box."""

import json
from cmath import phase, rect
from contextlib import suppress
from math import degrees, radians
from pathlib import Path
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import astuple

from mausgetrixt_hw.base import files, stored
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import BadValue, shown
from mausgetrixt_hw.base.languages import Text, cause_of
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.sensing.kits import HOLES, Sensor
from mausgetrixt_hw.sensing.rings import Mounting, Scales, Sight
from mausgetrixt_hw.sensing.wiring import Lead, SensorMap
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.upkeep.calibration.findings import Finding, Hole
from mausgetrixt_hw.upkeep.calibration.notes import Move, Notes
from mausgetrixt_hw.upkeep.calibration.rings import Ring
from mausgetrixt_hw.upkeep.calibration.sensors import FULL_SCALE, Calibration, Probe

Number = Annotated[int, Meta(ge=-(10**6), le=10**6)] | Annotated[float, Meta(ge=-1e6, le=1e6)]
Axes = Annotated[tuple[Number, ...], Meta(min_length=6, max_length=6)]


class _Lead(Struct):
    input: str
    active_low: bool


class _Ring(Struct):
    """A field is x, y and z of its two sensors, in microtesla."""

    input: str  # its port
    empty: Axes  # with all holes open
    outwards: tuple[Number, Number]  # in degrees, the way from the hole's axis to each sensor
    upright: bool
    bare: tuple[Number, Number, Number]  # the weight's logarithm, depth in radii, the sensors' disagreement
    loaded: tuple[Number, Number, Number]
    bare_field: Axes  # what its own bare tuft adds
    either_way: bool  # whether some tufts have their magnet reversed
    neighbours: dict[Hole, tuple[Axes, Axes]]  # what each adds when bare, and when loaded

    @classmethod
    def of(cls, ring: Ring) -> Self:
        mounting, bare, loaded, bare_field, either_way = ring.scales
        return cls(
            input=ring.port,
            empty=tuple(ring.empty),
            outwards=(round(degrees(phase(mounting.a)), 1), round(degrees(phase(mounting.b)), 1)),
            upright=mounting.up > 0,
            bare=Sight(*(round(value, 3) for value in bare)),
            loaded=Sight(*(round(value, 3) for value in loaded)),
            bare_field=tuple(bare_field),
            either_way=either_way,
            neighbours={hole: (tuple(adds[0]), tuple(adds[1])) for hole, adds in ring.neighbours.items()},
        )

    def ring(self) -> Ring:
        a, b = (rect(1, radians(angle)) for angle in self.outwards)
        mounting = Mounting(a, b, 1 if self.upright else -1)
        scales = Scales(mounting, Sight(*self.bare), Sight(*self.loaded), self.bare_field, self.either_way)
        return Ring(self.input, self.empty, scales, self.neighbours)


class _Hole(Struct, omit_defaults=True):
    """A sensor that is left out is not used."""

    margin: Annotated[int, Meta(ge=0, le=100)]
    tuft: _Lead | None = None
    piece: _Lead | None = None
    field: Probe | None = None
    ring: _Ring | None = None


class _BoardFile(Struct, tag_field="calibration", tag=1):
    """How the file of a calibration, or of an unfinished run, begins. The tag is the format's version."""

    board: str
    kit: str

    def check_is_for(self, settings: Settings) -> None:
        if (self.board, self.kit) != (settings.board, settings.kit):
            raise BadValue(f"it was made for the {self.kit:.20} kit on the {self.board:.20} board")


class _CalibrationFile(_BoardFile):
    holes: Annotated[dict[Hole, _Hole], Meta(min_length=len(HOLES))]
    findings: tuple[Finding, ...]


def calibration_path(settings: Settings) -> Path:
    return data_dir(settings) / "calibration" / f"{settings.board}-{settings.kit}.json"


def load_calibration(settings: Settings) -> Calibration | None:
    path = calibration_path(settings)
    try:
        file = stored.load(path, _CalibrationFile)
        return None if file is None else _calibration(file, settings)
    except BadValue as error:
        raise UserError(Text("doctor", "damaged-calibration", path=path, cause=cause_of(error))) from None


def load_sensors(settings: Settings) -> SensorMap | None:
    """The stored calibration, else a switch kit's wiring."""
    return load_calibration(settings) or configured_sensors(settings)


def configured_sensors(settings: Settings) -> SensorMap | None:
    return (settings.wiring or default_wiring(settings.kit)) if settings.kit.has_switches else None


def save_calibration(settings: Settings, calibration: Calibration) -> None:
    """Raises OSError, with the old file untouched."""
    path = calibration_path(settings)
    try:
        load_calibration(settings)
    except UserError:
        files.keep_a_copy(path)
    holes = {hole: _hole(calibration, hole) for hole in HOLES}
    stored.write(
        path, _CalibrationFile(settings.board, settings.kit, holes, calibration.findings), _entry_a_line
    )


def _entry_a_line(data: Json) -> str:
    """JSON with a line for each hole, finding or move, so that a builder can read it."""
    return "{\n" + ",\n".join(f"{json.dumps(key)}: {_lines(value)}" for key, value in data.items()) + "\n}\n"


def _lines(value: object) -> str:
    if isinstance(value, dict):
        return "{\n" + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in value.items()) + "\n}"
    if isinstance(value, list | tuple) and value:
        return "[\n" + ",\n".join(f"  {json.dumps(entry)}" for entry in value) + "\n]"
    return json.dumps(value)


def _hole(calibration: Calibration, hole: int) -> _Hole:
    tuft, piece = (calibration.leads.get((sensor, hole)) for sensor in (Sensor.TUFT, Sensor.PIECE))
    return _Hole(
        margin=calibration.margins.get(hole, 0),
        tuft=_Lead(*tuft) if tuft else None,
        piece=_Lead(*piece) if piece else None,
        field=calibration.probes.get(hole),
        ring=_Ring.of(calibration.rings[hole]) if hole in calibration.rings else None,
    )


def _calibration(file: _CalibrationFile, settings: Settings) -> Calibration:
    file.check_is_for(settings)
    sensors = {
        (sensor, hole): getattr(file.holes[hole], sensor)
        for hole in HOLES
        for sensor in settings.kit.sensors
        if getattr(file.holes[hole], sensor)
    }
    if not sensors:
        raise BadValue("it has no sensors")
    if len({each.input for each in sensors.values()}) < len(sensors):
        raise BadValue("two sensors share an input")
    return Calibration(
        settings.kit,
        leads={place: Lead(*astuple(each)) for place, each in sensors.items() if isinstance(each, _Lead)},
        probes={hole: _checked(each) for (_, hole), each in sensors.items() if isinstance(each, Probe)},
        rings={hole: each.ring() for (_, hole), each in sensors.items() if isinstance(each, _Ring)},
        margins={hole: file.holes[hole].margin for hole in HOLES},
        findings=file.findings,
    )


def _checked(probe: Probe) -> Probe:
    levels = probe.levels
    if (levels.bare - levels.open) * (levels.loaded - levels.bare) <= 0:
        raise BadValue(f"the levels {list(levels)} neither rise nor fall")
    if min(levels) < -FULL_SCALE or max(levels) > 2 * FULL_SCALE:
        raise BadValue(f"the levels {shown(levels)} are far off the scale")
    return probe


class _ProgressFile(_BoardFile):
    moves: list[Move]


def progress_path(settings: Settings) -> Path:
    return calibration_path(settings).with_suffix(".unfinished.json")


def load_progress(settings: Settings) -> Notes:
    """The notes of an unfinished run. They only save time, so without a readable file they are empty."""
    return _read_progress(settings) or Notes(settings)


def save_progress(notes: Notes) -> None:
    settings = notes.settings
    path = progress_path(settings)
    with suppress(OSError):
        if _read_progress(settings) is None:
            files.keep_a_copy(path)
        if notes.moves:
            stored.write(path, _ProgressFile(settings.board, settings.kit, notes.moves), _entry_a_line)
        else:
            path.unlink()


def _read_progress(settings: Settings) -> Notes | None:
    """None if there is a file that cannot be used."""
    notes = Notes(settings)
    try:
        file = stored.load(progress_path(settings), _ProgressFile)
        if file is None:
            return notes
        file.check_is_for(settings)
    except UserError:
        return None
    for step, move in zip(notes.plan, file.moves, strict=False):
        if move.step != step or not _is_on_the_scale(move, notes.scale.levels):
            return None
        notes.moves.append(move)
    return notes


def _is_on_the_scale(move: Move, scale: range) -> bool:
    levels = [*move.before.values(), *move.after.values()]
    spreads_fit = all(0 <= spread < len(scale) for spread in move.spreads.values())
    return spreads_fit and all(scale[0] <= level <= scale[-1] for level in levels)

"""The monitor: each sensor's value, thresholds and state. It needs no calibration, and no full set."""

from typing import NamedTuple

from mausgetrixt_hw.base.board import Inputs
from mausgetrixt_hw.calibration.notes import FIELD_SCALE, SWITCH_SCALE
from mausgetrixt_hw.calibration.sensors import Calibration
from mausgetrixt_hw.pins import default_inputs
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Readings, Sensor, State, field_state, switch_state
from mausgetrixt_hw.sensing.wiring import SensorMap, Wiring

_STATES = {State.PLANTED: "planted", State.UNLOADED: "no piece"}


class Row(NamedTuple):
    """One sensor's line in the monitor."""

    hole: int | None  # None for an input that belongs to no hole
    sensor: Sensor | None
    input: str | None
    raw: int | None
    change: int | None  # since the first reading
    value: int | None = None  # what the referee gets: 1 for a magnet near, or counts without the neighbours'
    thresholds: tuple[int, ...] = ()  # for a tuft, and for a piece
    levels: Levels | None = None
    state: str = "unknown"  # of the whole hole


class Monitor:
    """Turns a scan's inputs into rows, and remembers the first reading to show changes against it."""

    def __init__(self, kit: Kit, sensors: SensorMap | None) -> None:
        self._kit, self._sensors = kit, sensors
        self._names = input_names(kit, sensors)
        self._first: dict[str, int] = {}
        self._strays: set[str] = set()

    def rows(self, inputs: Inputs) -> list[Row]:
        """A row for each sensor, then one for each other input that has ever moved."""
        self._first = {name: raw for name, raw in inputs.items() if raw is not None} | self._first
        least = (FIELD_SCALE if self._kit is Kit.LINEAR else SWITCH_SCALE).answer
        spare = inputs.keys() - self._names.values()
        self._strays |= {name for name in spare if abs(self._change(name, inputs) or 0) >= least}
        readings = self._sensors.read(inputs) if self._sensors else {}
        rows = [self._row(hole, sensor, inputs, readings) for hole in HOLES for sensor in self._kit.sensors]
        strays = sorted(self._strays)
        return rows + [Row(None, None, name, inputs.get(name), self._change(name, inputs)) for name in strays]

    def zero(self) -> None:
        """Count each change from the next reading on."""
        self._first, self._strays = {}, set()

    def _change(self, name: str, inputs: Inputs) -> int | None:
        return None if (raw := inputs.get(name)) is None else raw - self._first[name]

    def _row(self, hole: int, sensor: Sensor, inputs: Inputs, readings: Readings) -> Row:
        name = self._names.get((sensor, hole))
        row = Row(hole, sensor, name, inputs.get(name or ""), self._change(name or "", inputs))
        if not self._sensors:
            return row
        values = {each: readings[each][hole] for each in readings}
        if levels := self._sensors.levels.get(hole):
            state = field_state(values[sensor], levels)
            row = row._replace(thresholds=(round(levels.tuft_threshold), round(levels.piece_threshold)))
        else:
            state = switch_state(values.get(Sensor.TUFT), values.get(Sensor.PIECE))
        return row._replace(
            value=values[sensor], levels=levels, state=_STATES.get(state, str(state.name).lower())
        )


def input_names(kit: Kit, sensors: SensorMap | None) -> dict[tuple[Sensor, int], str]:
    """Without a calibration, the inputs of the default wiring. A faulty sensor keeps its input if known."""
    if isinstance(sensors, Calibration):
        names = {(f.sensor, f.hole): f.inputs[0] for f in sensors.findings if len(f.inputs) == 1}
        names |= {(Sensor.FIELD, hole): probe.input for hole, probe in sensors.probes.items()}
        return names | {place: lead.input for place, lead in sensors.leads.items()}
    if isinstance(sensors, Wiring):
        return {place: lead.input for place, lead in sensors.leads.items()}
    return default_inputs(kit)

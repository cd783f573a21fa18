"""The events that only Mausgetrixt has, and how a recording's line becomes events."""

from dataclasses import dataclass
from typing import Any

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import flag, is_count, one_of, shown, whole
from mausgetrixt_hw.events import Answer, Done, Event, GivenUp, Json, Resume, Roll, Undo
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import Result
from mausgetrixt_hw.garden.rules import Score
from mausgetrixt_hw.sensing.kits import HOLES, Seen, Sensor
from mausgetrixt_hw.tabletop.watching import Frame

TELLS = (Result.ROOT, Result.MOUSE, Result.MISS)
HOLES_BY_NAME = {str(hole): hole for hole in HOLES}


@dataclass(frozen=True)
class Tell:
    """The players say how a pull came out, where the sensors could not."""

    result: Result

    def line(self) -> Json:
        return {"tell": self.result.value}


@dataclass(frozen=True)
class SavedWin:
    """The score at which a winner was named. It is heard if an earlier referee asked the questions."""

    score: Score

    def line(self) -> Json:
        return {}


def events_in(line: Json) -> list[Event]:
    events: list[Event] = [Resume(flag(line, "unsure"))] if "resume" in line and flag(line, "resume") else []
    if "given_up" in line:
        events.append(GivenUp(one_of(line, "given_up", _SENSORS), whole(line, "hole", 1, len(HOLES))))
    if readings := {sensor: _values(sensor, line[sensor]) for sensor in _SENSORS if sensor in line}:
        events.append(Frame(readings))
    if isinstance(saved := line.get("score"), dict) and saved.get("winner"):
        events.append(SavedWin(Score(*(whole(saved, key, 0, len(HOLES), 0) for key in Score._fields))))
    for key in _INPUT_KEYS:
        if key in line and (event := _input(line, key)):
            events.append(event)
    return events


_SENSORS = tuple(Sensor)
_INPUT_KEYS = ("done", "roll", "tell", "answer", "undo")


def _input(line: Json, key: str) -> Event | None:
    if key == "roll":
        return Roll(one_of(line, key, tuple(Face)))
    if key == "tell":
        return Tell(one_of(line, key, TELLS))
    if key == "answer":
        return Answer(flag(line, key))
    return {"done": Done(), "undo": Undo()}[key] if flag(line, key) else None  # type: ignore[return-value]


def hole_named(name: str) -> int:
    if name not in HOLES_BY_NAME:
        raise UserError(f"there is no hole {shown(name)}: they run from 1 to 21")
    return HOLES_BY_NAME[name]


def _values(sensor: Sensor, values: Any) -> dict[int, int | None]:
    if not isinstance(values, dict):
        raise UserError(f'"{sensor}" must map holes to values, not be {shown(values)}')
    top = {Sensor.FIELD: 4095, Sensor.RING: int(max(Seen))}.get(sensor, 1)
    for hole, value in values.items():
        if value is not None and not is_count(value, top):
            raise UserError(
                f'"{sensor}" of hole {shown(hole)} must be 0 to {top} or null, not {shown(value)}'
            )
    return {hole_named(hole): value for hole, value in values.items()}

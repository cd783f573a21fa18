"""From raw readings to hole states that have held still for long enough to be believed."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from mausgetrixt_hw.sensing.kits import (
    HOLES,
    Kit,
    Levels,
    Readings,
    Sensor,
    State,
    is_a_change,
    resting_state,
    ring_state,
    switch_state,
)

GLIMPSE_MS = 40  # a reading that lasts this long is more than contact bounce
AT_ONCE_MS = 100  # no hand gets from one hole to the next in this time
SWING_MS = 200  # a piece that is pulled down makes a linear sensor swing through open for this long

_OTHER_LOAD = {State.BARE: State.LOADED, State.LOADED: State.BARE}


class Change(NamedTuple):
    """A hole has come to rest in a new state."""

    hole: int
    state: State
    since: int  # when it began; after an outage, the earliest that it can have begun
    at: int  # when it was first read
    pulled_off: bool = False  # it has gone bare by way of open, as a slow lift never does


@dataclass
class _Candidate:
    state: State
    since: int
    at: int
    due: int
    silent: bool  # a sensor has stopped answering
    interrupted: "_Candidate | None" = None  # what was settling when it stopped


def _is_a_loss(before: State, after: State) -> bool:
    return State.OPEN not in before and State.LOADED not in after


class Settler:
    """Filters out touches and wiggles: it reports a hole's state only once that has lasted."""

    def __init__(
        self, kit: Kit, levels: Mapping[int, Levels], open_ms: int, settle_ms: int, dead_ms: int
    ) -> None:
        self._kit, self._levels = kit, levels
        self._open_ms, self._settle_ms, self._dead_ms = open_ms, settle_ms, dead_ms
        self.values: dict[Sensor, dict[int, int | None]] = {
            sensor: dict.fromkeys(HOLES) for sensor in kit.sensors
        }
        self.raw = dict.fromkeys(HOLES, State.UNKNOWN)
        self.settled = dict.fromkeys(HOLES, State.UNKNOWN)
        self.silent: dict[int, int] = {}  # holes with a sensor that does not answer right now, and since when
        self.given_up: dict[tuple[Sensor, int], int | None] = {}  # each with the value that it is stuck on
        self.recovered_at = 0  # when a silent sensor last answered again
        self.started = False
        self._pending: dict[int, _Candidate] = {}
        self._glimpses: dict[tuple[int, State], range] = {}  # when each hole last read so, without settling

    def feed(self, t: int, readings: Readings) -> list[int]:
        """Take changed values, and return the holes whose raw state they change."""
        holes: set[int] = set()
        for sensor, values in readings.items():
            if sensor in self.values:
                self.values[sensor].update(values)
                holes.update(values)
        self.given_up = {
            place: stuck for place, stuck in self.given_up.items() if self._is_still(place, stuck)
        }
        changed = [hole for hole in sorted(holes if self.started else HOLES) if self._read(t, hole)]
        if not self.started:  # there is nothing yet to compare the first frame with
            self.started, self.settled, self._pending = True, dict(self.raw), {}
        return changed

    def news_in(self, readings: Readings) -> Readings:
        """The values that are worth feeding, and so recording."""
        news = {
            sensor: {hole: value for hole, value in values.items() if self._is_news(sensor, hole, value)}
            for sensor, values in readings.items()
        }
        return {sensor: values for sensor, values in news.items() if values} if self.started else readings

    def give_up(self, t: int, hole: int, sensors: Iterable[Sensor]) -> None:
        """Do without these sensors, from now until they show another value."""
        self.given_up |= {(sensor, hole): self.values[sensor][hole] for sensor in sensors}
        self._read(t, hole)
        self._pending[hole] = _Candidate(self.raw[hole], t, t, t, False)

    def wait_out_a_jolt(self, t: int, wait_ms: int) -> None:
        """If three holes lose something at once, and not all, the box was bumped, unless they stay so."""
        shaken = [
            candidate
            for hole, candidate in self._pending.items()
            if t - candidate.since <= AT_ONCE_MS and _is_a_loss(self.settled[hole], candidate.state)
        ]
        if len(shaken) >= 3 and {State.LOADED, State.PLANTED} & set(self.raw.values()):
            for candidate in shaken:
                candidate.due = max(candidate.due, candidate.at + wait_ms)

    def contradicts_itself(self, hole: int) -> bool:
        """A piece hangs where there is no tuft, so one of the two switches is stuck."""
        return self._kit is Kit.DUAL and (
            self._value(Sensor.TUFT, hole),
            self._value(Sensor.PIECE, hole),
        ) == (0, 1)

    def next_deadline(self) -> int | None:
        return min((candidate.due for candidate in self._pending.values()), default=None)

    def advance(self, t: int) -> list[Change]:
        due = [(hole, candidate) for hole, candidate in self._pending.items() if candidate.due <= t]
        if not due:
            return []
        ends = [Change(hole, candidate.state, candidate.since, candidate.at) for hole, candidate in due]
        changes = [change for end in ends for change in self._changes_to(end)]
        # What an outage hid comes all at once. A piece has to leave one hole before it can arrive at another.
        changes.sort(key=lambda change: (change.since, change.state.value, change.hole))
        for hole, _ in due:
            del self._pending[hole]
        self.settled.update((change.hole, change.state) for change in changes)
        return changes

    @property
    def settling(self) -> Collection[int]:
        return self._pending.keys()

    def silent_since(self, t: int) -> bool:
        """Whether a sensor fell silent at or before `t`, and may yet come back."""
        return any(candidate.silent and candidate.since <= t for candidate in self._pending.values())

    def _changes_to(self, change: Change) -> Iterator[Change]:
        """What a hole read just before may show that a second move began before the first had settled."""
        hole, before = change.hole, self.settled[change.hole]
        if change.state is State.OPEN and before in _OTHER_LOAD:
            glimpse = self._glimpse_before(change, _OTHER_LOAD[before])
            if len(glimpse) >= SWING_MS:  # longer than a tuft takes to pass through it
                yield from self._changes_to(Change(hole, _OTHER_LOAD[before], glimpse.start, glimpse.start))
        elif change.state is State.BARE and before is State.OPEN:
            if glimpse := self._glimpse_before(change, State.LOADED):
                yield Change(hole, State.LOADED, glimpse.start, glimpse.start)
        elif change.state is State.BARE and self._glimpse_before(change, State.OPEN):
            change = change._replace(pulled_off=True)
        yield change

    def _glimpse_before(self, change: Change, state: State) -> range:
        glimpse = self._glimpses.get((change.hole, state), range(0))
        return glimpse if 0 <= change.since - glimpse.stop <= SWING_MS else range(0)

    def _is_news(self, sensor: Sensor, hole: int, value: int | None) -> bool:
        return is_a_change(sensor, self.values[sensor][hole], value, self._levels.get(hole))

    def _is_still(self, place: tuple[Sensor, int], stuck: int | None) -> bool:
        return self.values[place[0]][place[1]] in (None, stuck)

    def _value(self, sensor: Sensor, hole: int) -> int | None:
        return (
            self.values[sensor][hole]
            if sensor in self.values and (sensor, hole) not in self.given_up
            else None
        )

    def _read(self, t: int, hole: int) -> bool:
        state = self._state(hole)
        silent = any(
            values[hole] is None and (kind, hole) not in self.given_up for kind, values in self.values.items()
        )
        if silent:
            self.silent.setdefault(hole, t)
        elif hole in self.silent:
            del self.silent[hole]
            self.recovered_at = t
        if state is self.raw[hole]:
            return False
        self.raw[hole] = state
        self._propose(hole, t, self._pending.get(hole))
        return True

    def _propose(self, hole: int, t: int, before: _Candidate | None) -> None:
        state = self.raw[hole]
        if before and t - before.at >= GLIMPSE_MS:
            self._glimpses[hole, before.state] = range(before.at, t)
        if state is self.settled[hole] or (hole not in self.silent and self._is_handled(hole)):
            self._pending.pop(hole, None)
        elif self._fading(hole, before):
            interrupted = before.interrupted if before and before.silent else before
            since = before.since if before else t
            self._pending[hole] = _Candidate(state, since, t, t + self._dead_ms, True, interrupted)
        else:
            self._pending[hole] = self._candidate(state, t, before)

    def _candidate(self, state: State, t: int, before: _Candidate | None) -> _Candidate:
        wait = self._open_ms if state is State.OPEN else self._settle_ms
        if before is None or not before.silent:
            return _Candidate(state, t, t, t + wait, False)
        if before.interrupted and before.interrupted.state is state:
            # Going on where it stopped, as a flaky bus would otherwise keep it from ever settling.
            return replace(before.interrupted, due=before.interrupted.due + t - before.at)
        return _Candidate(state, before.since, t, t + wait, False)  # it may have begun at any time meanwhile

    def _is_handled(self, hole: int) -> bool:
        """A sound sensor that says less than before has a hand at its tuft, which changes nothing."""
        return self.settled[hole] in self.raw[hole]

    def _fading(self, hole: int, before: _Candidate | None) -> bool:
        """The reading only says less than the last one did, because a sensor is silent."""
        last = before.state if before else self.settled[hole]
        return hole in self.silent and last in self.raw[hole]

    def _state(self, hole: int) -> State:
        if self._kit is Kit.RING:
            return ring_state(self._value(Sensor.RING, hole))
        if self._kit is Kit.LINEAR:
            return resting_state(self._value(Sensor.FIELD, hole), self._levels.get(hole))
        return switch_state(self._value(Sensor.TUFT, hole), self._value(Sensor.PIECE, hole))

"""Notices a sensor that flips more than hands can explain, and keeps its readings out of the game.

At first the sensor is only *held* at its last steady value, as a hand may be shaking the tuft. If it goes on
flipping, it is given up. This comes before the recording, so a replay sees just what the referee saw.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from mausgetrixt_hw.sensing.kits import Levels, Readings, Seen, Sensor, is_a_change

FAST_FLIPS = 10  # within a second
STEADY_MS = 1000  # a value that lasts for this long is a rest. A hand rests between its moves.
ONE_MOVE_MS = 2000  # the longest that a hand takes over a pull without any rest
RESTLESS_MS = 12_000  # so much more flipping than rest is a slow flicker
HELD_MS = 8000  # the longest that a hand goes on shaking one tuft
CALM_MS = 10_000  # until it is trusted again. This doubles each time that it is given up.
LONGEST_CALM_MS = 160_000

Place = tuple[Sensor, int]


@dataclass
class _Watched:
    """One sensor. How often it flips says nothing, as a child may pull the same tuft all day."""

    value: int
    flips: deque[int] = field(default_factory=lambda: deque(maxlen=FAST_FLIPS))  # their times
    moved_at: int = -STEADY_MS  # the last flip that was not mild
    restless_ms: int = 0  # the time that it has spent flipping, less the time at rest
    steady: int = 0  # the last value that lasted
    held_since: int | None = None
    calm_since: int = 0
    calm_ms: int = STEADY_MS
    given_up: bool = False
    times_given_up: int = 0

    def flip(self, t: int, mild: bool) -> None:
        """A `mild` flip moves nothing in the game, so it does harm only if many come at once."""
        has_rested = not self.flips or t - self.flips[-1] >= STEADY_MS
        self.flips.append(t)
        if not mild:
            self._count_restlessness(t)
        is_fast = len(self.flips) == FAST_FLIPS and t - self.flips[0] <= 1000
        is_restless = not mild and self.restless_ms > ONE_MOVE_MS
        if is_fast or is_restless or not self.given_up:  # pulls alone do not keep it given up
            self.calm_since = t
        if self.held_since is not None:
            return
        if has_rested and not is_restless:
            self.steady = self.value
        if is_restless and self.restless_ms == RESTLESS_MS:
            self.held_since, self.calm_ms = t, 2 * STEADY_MS
        elif is_fast:
            self.held_since, self.calm_ms = t, STEADY_MS

    def _count_restlessness(self, t: int) -> None:
        pause, self.moved_at = t - self.moved_at, t
        if pause < STEADY_MS:
            self.restless_ms = min(self.restless_ms + pause, RESTLESS_MS)
        else:
            self.restless_ms = max(self.restless_ms - pause, 0)

    @property
    def due(self) -> int:
        """When one that is held is next to be trusted or given up."""
        trusted_at = self.calm_since + self.calm_ms
        return trusted_at if self.given_up else min(trusted_at, (self.held_since or 0) + HELD_MS)

    def judge(self, t: int) -> None:
        if t >= self.calm_since + self.calm_ms:
            self.held_since, self.given_up, self.restless_ms = None, False, 0
        elif t >= self.due:
            self.calm_ms = min(CALM_MS << self.times_given_up, LONGEST_CALM_MS)
            self.given_up, self.times_given_up = True, min(self.times_given_up + 1, 10)


class FlickerFilter:
    """Passes readings on, but for those of sensors that flicker. It lasts from game to game."""

    def __init__(self) -> None:
        self._sensors: dict[Place, _Watched] = {}
        self._held: dict[Place, _Watched] = {}

    @property
    def given_up(self) -> set[Place]:
        return {place for place, sensor in self._held.items() if sensor.given_up}

    def next_deadline(self) -> int | None:
        """When to call `read` again, even if nothing has changed."""
        return min(sensor.due for sensor in self._held.values()) if self._held else None

    def read(self, t: int, readings: Readings, levels: Mapping[int, Levels]) -> Readings:
        for kind, values in readings.items():
            for hole, value in values.items():
                if value is not None:
                    self._watch(t, (kind, hole), value, levels.get(hole))
        if not self._held:
            return readings
        passed = {kind: dict(values) for kind, values in readings.items()}
        for (kind, hole), sensor in list(self._held.items()):
            sensor.judge(t)
            if sensor.held_since is None:
                del self._held[kind, hole]
            else:
                passed[kind][hole] = None if sensor.given_up else sensor.steady
        return passed

    def _watch(self, t: int, place: Place, value: int, levels: Levels | None) -> None:
        sensor = self._sensors.get(place) or self._sensors.setdefault(place, _Watched(value))
        if not is_a_change(place[0], sensor.value, value, levels):
            return
        sensor.flip(t, mild=place[0] is Sensor.RING and Seen.HANDLED in (value, sensor.value))
        sensor.value = value
        if sensor.held_since is not None:
            self._held[place] = sensor

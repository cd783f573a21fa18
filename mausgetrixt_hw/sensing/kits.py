"""The sensor kits, and what one reading says about a hole."""

from collections.abc import Mapping
from enum import Flag, IntEnum, StrEnum, auto
from typing import NamedTuple

HOLES = range(1, 22)
DEAD_BAND = 12  # ADC counts; less than this is noise
NEAR_BARE = (0.55, 1.5)  # as shares of a bare tuft's field


class Sensor(StrEnum):
    """A switch for the tuft, a switch for the piece, a sensor for the field's strength, or a ring of two."""

    TUFT = "tuft"
    PIECE = "piece"
    FIELD = "field"
    RING = "ring"


class Kit(StrEnum):
    """Which sensors each hole has. The dual kit has both switches, and the linear kit a field sensor."""

    TUFT = "tuft"
    PIECE = "piece"
    DUAL = "dual"
    LINEAR = "linear"
    RING = "ring"

    @property
    def sensors(self) -> tuple[Sensor, ...]:
        return _SENSORS[self]

    @property
    def has_switches(self) -> bool:
        """Switches can work as they are wired. The other sensors mean nothing until they are calibrated."""
        return self not in (Kit.LINEAR, Kit.RING)


_SENSORS = {
    Kit.TUFT: (Sensor.TUFT,),
    Kit.PIECE: (Sensor.PIECE,),
    Kit.DUAL: (Sensor.TUFT, Sensor.PIECE),
    Kit.LINEAR: (Sensor.FIELD,),
    Kit.RING: (Sensor.RING,),
}

# By sensor and hole: 1 for a magnet near and 0 for none, ADC counts, or a ring's `Seen`; None for no reading.
Readings = Mapping[Sensor, Mapping[int, int | None]]


class State(Flag):
    """The states that a hole can be in. A reading is the union of those that it leaves possible."""

    OPEN = auto()  # no tuft
    BARE = auto()  # a tuft with nothing under it
    LOADED = auto()  # a tuft with a root or mouse
    PLANTED = BARE | LOADED
    UNLOADED = OPEN | BARE
    UNKNOWN = OPEN | BARE | LOADED


class Seen(IntEnum):
    """A ring's reading."""

    OPEN = 0
    BARE = 1
    LOADED = 2
    HANDLED = 3  # a tuft is there, but not at rest in its seat


class Levels(NamedTuple):
    """A linear sensor's ADC counts. They rise or fall, by the magnet's polarity."""

    open: int
    bare: int
    loaded: int

    @property
    def tuft_threshold(self) -> float:
        return self.open + 0.5 * (self.bare - self.open)

    @property
    def piece_threshold(self) -> float:
        # Under halfway, because the loaded level scatters more from seating to seating.
        return self.bare + 0.38 * (self.loaded - self.bare)


def switch_state(tuft: int | None, piece: int | None) -> State:
    if tuft == 0:
        return State.OPEN  # the tuft switch is the sound one, so it wins a disagreement
    if piece is None:
        return State.UNKNOWN if tuft is None else State.PLANTED
    if piece:
        return State.LOADED
    return State.UNLOADED if tuft is None else State.BARE


def ring_state(seen: int | None) -> State:
    return State.UNKNOWN if seen is None else (State.OPEN, State.BARE, State.LOADED, State.PLANTED)[seen]


def field_state(counts: int | None, levels: Levels | None) -> State:
    if counts is None or levels is None:
        return State.UNKNOWN
    sign = 1 if levels.loaded > levels.open else -1
    if sign * counts < sign * levels.tuft_threshold:
        return State.OPEN
    return State.BARE if sign * counts < sign * levels.piece_threshold else State.LOADED


def resting_state(counts: int | None, levels: Levels | None) -> State:
    """As `field_state`, but bare only near the bare level: a loaded tuft in a hand passes through there."""
    state = field_state(counts, levels)
    if state is not State.BARE or counts is None or levels is None:
        return state
    strength = (counts - levels.open) / (levels.bare - levels.open)
    return State.BARE if NEAR_BARE[0] <= strength <= NEAR_BARE[1] else State.PLANTED


def is_a_change(sensor: Sensor, old: int | None, new: int | None, levels: Levels | None) -> bool:
    """A linear sensor's counts never stand still, so it takes more than noise, and another state."""
    if sensor is not Sensor.FIELD or old is None or new is None:
        return new != old
    return abs(new - old) >= DEAD_BAND and resting_state(new, levels) is not resting_state(old, levels)

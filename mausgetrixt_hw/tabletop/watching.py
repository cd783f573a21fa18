"""From raw sensor values to the readings that are news, with the players' presses in their right order."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mausgetrixt_hw.events import Event, Json
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Levels, Readings, Sensor, State
from mausgetrixt_hw.sensing.settling import Change, Settler
from mausgetrixt_hw.tabletop.timings import Timings

FIRST_SCANS_MS = 100  # readings may be missing or wrong for this long after a start
MOST_DEAD = 4  # more dead holes than this are a lost chip or bus

_HAS_TUFT = {State.OPEN: False, State.BARE: True, State.LOADED: True, State.PLANTED: True}
_HAS_PIECE = {State.OPEN: False, State.BARE: False, State.LOADED: True, State.UNLOADED: False}


@dataclass(frozen=True)
class Frame:
    """Raw sensor values that have changed."""

    readings: Readings

    def line(self) -> Json:
        return {
            sensor.value: {str(hole): value for hole, value in values.items()}
            for sensor, values in self.readings.items()
        }


class Reading(NamedTuple):
    """A hole is no longer as it was last seen. None stands for what its sensors cannot tell."""

    t: int
    hole: int
    arrives: bool  # a tuft or a piece has come, and not gone
    tuft: bool | None
    piece: bool | None
    unseen: bool = False  # it changed while its sensor was silent, at any time up to `t`
    askew: bool = False  # sound sensors feel a magnet that is not in its seat
    had_piece: bool | None = None  # until now
    was_open: bool = False
    pulled_off: bool = False  # its piece has gone downwards
    again: int = 0  # how many times in a row this tuft has just been out and back


class Input(NamedTuple):
    """A press, and when it was made."""

    t: int
    event: Event


class Watcher:
    """Settles the sensors' values, and remembers each hole as it was last seen.

    A change is believed only some time after it began, so a press has to wait for those that began before it.
    It always waits for the longest that one could take, or the delay would show the mouse player at work.
    """

    def __init__(self, kit: Kit, levels: Mapping[int, Levels], timings: Timings) -> None:
        self.settler = Settler(kit, levels, timings.open, timings.settle, timings.dead)
        self.states = dict(self.settler.settled)  # as handed on so far
        self.out: dict[int, int] = {}  # the open holes, and since when, in that order
        self.blind_above: frozenset[int] = frozenset(HOLES)  # where a pull would not show
        self.blind_below: frozenset[int] = frozenset(HOLES)  # and where a nibble would not
        self._kit, self._timings, self._awake_at = kit, timings, 0
        self._loaded: dict[int, bool | None] = dict.fromkeys(HOLES)
        self._outings = dict.fromkeys(HOLES, (0, 0))  # how many in a row, and when the last one ended
        self._read_at = -len(HOLES)
        self._inputs: deque[Input] = deque()
        self._changes: list[Change] = []

    @property
    def dead(self) -> frozenset[int]:
        return self.blind_above & self.blind_below

    @property
    def inputs(self) -> Sequence[Input]:
        """Those that are still waiting."""
        return self._inputs

    @property
    def is_empty(self) -> bool:
        """No tuft is left, or no piece as far as the kit sees them. Never while the whole bus is down."""
        readable = [state for state in self.states.values() if state is not State.UNKNOWN]
        return len(self.dead) <= MOST_DEAD and all(State.LOADED not in state for state in readable)

    def is_out_now(self, hole: int) -> bool:
        """By its latest reading, which need not have settled."""
        return self.settler.raw[hole] in (State.OPEN, State.UNLOADED)

    def switch_on(self, t: int) -> int:
        """After a start or a power cut. Returns when the sensors can be believed."""
        self._awake_at = t + max(self._timings.settle, self._timings.open) + FIRST_SCANS_MS
        return self._awake_at

    def news_in(self, readings: Readings | None) -> list[Event]:
        changed = self.settler.news_in(readings) if readings else None
        return [Frame(changed)] if changed else []

    def sense(self, t: int, frame: Frame) -> None:
        is_first = not self.settler.started
        self.settler.feed(t, frame.readings)
        if t >= self._awake_at:
            self.settler.wait_out_a_jolt(t, self._timings.wiggle)
        for hole in HOLES if is_first else ():
            self.note(Change(hole, self.settler.settled[hole], t, t))

    def look_again(self, t: int) -> Iterator[Reading]:
        """What has changed during a power cut. Things must leave before they can arrive elsewhere."""
        settled = self.settler.settled
        for hole in sorted(HOLES, key=lambda hole: settled[hole].value):
            self.states[hole] = State.UNKNOWN
            if reading := self.note(Change(hole, settled[hole], t, t)):
                yield reading

    def give_up(self, t: int, hole: int, sensors: Sequence[Sensor]) -> None:
        self.settler.give_up(t, hole, [sensor for sensor in sensors if sensor in self._kit.sensors])

    def press(self, t: int, event: Event) -> None:
        self._inputs.append(Input(t, event))

    def flush(self) -> list[Input]:
        """The presses that are waiting, as nothing more will settle."""
        inputs, self._inputs = list(self._inputs), deque()
        return inputs

    def next_deadline(self) -> int | None:
        deadlines = [self.settler.next_deadline(), self._release_at()]
        return min((due for due in deadlines if due is not None), default=None)

    def pop(self, t: int) -> Change | Input | None:
        """The next thing that is ready at `t`. A change goes on to `note`."""
        self._changes += self.settler.advance(t)
        for change in self._changes:
            if not self._inputs or change.since <= self._inputs[0].t:
                self._changes.remove(change)
                return change
        due = self._release_at()
        return self._inputs.popleft() if due is not None and due <= t else None

    def note(self, change: Change) -> Reading | None:
        """None if the hole only says less than before, or the same again."""
        hole, state = change.hole, change.state
        tuft, piece = _HAS_TUFT.get(state), _HAS_PIECE.get(state)
        unseen, had_piece = self.states[hole] is State.UNKNOWN, _HAS_PIECE.get(self.states[hole])
        was_open = hole in self.out
        is_news = tuft is was_open or (piece is not None and piece is not self._loaded[hole])
        self._set_state(hole, state)
        if not is_news:
            return None
        arrives = bool(piece or (tuft and was_open))
        # A reading is known by its time, so no two share one.
        t = self._read_at = max(change.at if arrives else change.since, self._read_at + 1)
        self._loaded[hole] = piece
        if tuft is False:
            self.out.setdefault(hole, t)
        elif tuft and was_open:
            self._count_the_outing(hole, self.out.pop(hole), t)
        askew = piece is None and self._kit in (Kit.RING, Kit.LINEAR)
        pulled_off, again = change.pulled_off, self._again(hole, t)
        return Reading(t, hole, arrives, tuft, piece, unseen, askew, had_piece, was_open, pulled_off, again)

    def _again(self, hole: int, t: int) -> int:
        count, back_at = self._outings[hole]
        return count if t - back_at < 2 * self._timings.look else 0

    def _count_the_outing(self, hole: int, since: int, until: int) -> None:
        """What may have been a bluff must leave no trace."""
        if self._kit is Kit.RING or until - since >= self._timings.bluff:
            self._outings[hole] = self._again(hole, since) + 1, until

    def _set_state(self, hole: int, state: State) -> None:
        self.states[hole] = state
        self.blind_above = self.blind_above - {hole} if state in _HAS_TUFT else self.blind_above | {hole}
        self.blind_below = self.blind_below - {hole} if state in _HAS_PIECE else self.blind_below | {hole}

    def _release_at(self) -> int | None:
        if not self._inputs:
            return None
        pressed_at, longest = self._inputs[0].t, max(self._timings.settle, self._timings.open)
        patience = pressed_at + self._timings.dead + longest
        if self.settler.silent_since(pressed_at):
            return patience
        return min(patience, max(pressed_at, self.settler.recovered_at) + longest)

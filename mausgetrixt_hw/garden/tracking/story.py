"""Reads the log as turns, with hindsight: each trip is read as what it has turned out to be so far.

A tuft that stayed out was a keep, and one that came back was a miss or a bluff. A piece that stayed off was
the mouse's turn. Presses only say sooner which it is, so being late or forgotten needs no rule of its own.
"""

from copy import copy
from dataclasses import dataclass, field, replace

from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import KEEPS, Result
from mausgetrixt_hw.garden.tracking.log import Arrival, Blind, Entry, Log, Moment, Stay, Trip, Way
from mausgetrixt_hw.garden.tracking.mess import MOST_DEAD
from mausgetrixt_hw.garden.tracking.turns import (
    Drop,
    GoatTurn,
    Lift,
    Mess,
    MouseTurn,
    Newcomer,
    Step,
    Swap,
    Taken,
)
from mausgetrixt_hw.tabletop.timings import Timings

SHORTEST_LOOK_MS = 1000  # nobody has seen what hangs on a tuft that was back sooner


class Story:
    """The log's steps. A bookmark at each entry lets it read on from the first one that has changed."""

    def __init__(self, log: Log, timings: Timings) -> None:
        self._log = log
        self._steps: list[Step] = []
        self._bookmarks = [(_Reader(timings, self._steps), 0)]

    def read(self) -> tuple[int, list[Step]]:
        """How many steps still stand, and those that follow them now."""
        del self._bookmarks[self._log.unchanged + 1 :]
        reader, standing = self._bookmarks[-1]
        del self._steps[standing:]
        for entry in self._log.entries[self._log.unchanged :]:
            reader = copy(reader)
            reader.read(entry)
            self._bookmarks.append((reader, len(self._steps)))
        self._log.unchanged = len(self._log.entries)
        copy(reader).finish()
        return standing, self._steps[standing:]


@dataclass
class _Reader:
    """What is open after an entry. But for `steps`, a field is replaced and never changed in place."""

    timings: Timings
    steps: list[Step]
    roll: Moment | None = None  # entered, and not yet used
    spent: Moment | None = None  # a roll that a tuft in the hand has used; the next pull may still have it
    called: Trip | None = None  # the last pull that had its roll
    peeked: bool = False
    untold: tuple[Trip | Step, ...] = ()  # pieces gone from below since the last public moment, and mishaps
    stirred: frozenset[int] = frozenset()
    idle: MouseTurn | None = None  # ended with nothing taken, so a nibble may still follow
    fallen: tuple[Trip, ...] = ()
    blind: dict[tuple[int, Way], Blind] = field(default_factory=dict)

    def read(self, entry: Entry) -> None:
        if isinstance(entry, Blind):
            self.blind = self.blind | {(entry.hole, entry.way): entry}
        elif isinstance(entry, Moment):
            self._moment(entry)
        elif isinstance(entry, Arrival) and entry.source is None:
            self._aside(Newcomer(entry, not self._mouses_turn, entry.hole))
        elif isinstance(entry, Arrival) and entry.source:
            self._aside(Swap(entry, entry.trip is self.called, entry.source, entry.hole))
        elif isinstance(entry, Trip) and not entry.void:
            self._trip(entry)

    def finish(self) -> None:
        """Add what is still open, as it stands."""
        self._end_mouse_turns(None)
        if self.roll and self.roll is not self.spent:
            self.steps.append(self._unseen_pull(self.roll, over=False))

    @property
    def _mouses_turn(self) -> bool:
        return self.roll is not None and self.roll.face is Face.MOUSE

    def _aside(self, step: Step) -> None:
        if self.untold or (isinstance(step, Mess) and not step.public):
            self.untold += (step,)
        else:
            self.steps.append(step)

    def _blind_at(self, way: Way, since: int | None = None) -> frozenset[int]:
        """The holes that stay blind, and those that were at some time `since`."""
        return frozenset(
            blind.hole
            for blind in self.blind.values()
            if blind.way is way and (blind.ended is None or (since is not None and blind.ended >= since))
        )

    # Presses

    def _moment(self, moment: Moment) -> None:
        if moment.face and self.roll and moment.t - self.roll.t < self.timings.slip and not self.untold:
            self.roll = None
        if moment.face is not Face.MOUSE or self._mouses_turn or moment.undone:
            self._end_mouse_turns(moment)  # but at his own face, what is gone may be this very turn's
        if moment.face:
            self._end_goats_turn()
            self.roll = None if moment.undone else moment
        elif moment.told in KEEPS and not moment.undone:
            self.steps.append(self._unseen_pull(moment, over=True))

    def _end_goats_turn(self) -> None:
        """A roll that had no pull is forgotten, unless the pull may have gone unseen."""
        self._end_idle_turn()
        if self.roll and self.roll is not self.spent:
            turn = self._unseen_pull(self.roll, over=True)
            if turn.blind or turn.lift or turn.told or self.roll.unwatched:
                self.steps.append(turn)

    def _unseen_pull(self, roll: Moment, over: bool) -> GoatTurn:
        blind, entered = self._blind_at(Way.UP, since=roll.t), roll if roll.face else None
        turn = GoatTurn(roll, True, entered, (), roll.told, blind, roll.face, over=over)
        if trip := roll.found:
            lift = Lift(trip.hole, trip.loaded, trip.ended is not None, looked=True, lingered=True)
            return replace(turn, trips=(trip,), lift=lift, face=None)
        return replace(turn, after_peek=self.peeked)

    # Trips

    def _trip(self, trip: Trip) -> None:
        if trip.undone:
            if trip.way is Way.UP:
                self._end_mouse_turns(trip)
        elif trip.mess is not None:
            holes, back = frozenset(trip.mess), trip.ended is not None
            self._aside(Mess(trip, trip.way is not Way.DOWN, holes, back))
        elif self._is_pull(trip):
            self._pull(trip)
        elif trip.ended is not None:
            self.stirred |= {trip.hole}
            looked_at = trip.way is not Way.DOWN and trip.ended - trip.t >= SHORTEST_LOOK_MS
            self.peeked |= looked_at and not self._mouses_turn
        elif trip.fell_from and trip.fell_from is self.called:
            self.fallen += (trip,)
            self._aside(Drop(trip, trip.stay >= Stay.LOOKED))
        elif trip.way is not Way.UP:
            self._gone(trip)

    def _is_pull(self, trip: Trip) -> bool:
        if trip.way is Way.DOWN or trip.told is Result.NIBBLE:
            return False
        if self._own_roll() or trip.told in KEEPS or self._late_roll(trip):
            return True
        if trip.stay < Stay.LOOKED or trip.loaded is False:
            return False
        if trip.way is Way.EITHER:
            return self._spare_roll(trip) is not None and trip.told is None
        return not (
            self._mouses_turn and trip.ended is not None and trip.stay < Stay.LINGERED
        )  # a long bluff

    def _own_roll(self) -> Moment | None:
        return None if self._mouses_turn or self.roll is self.spent else self.roll

    def _spare_roll(self, trip: Trip) -> Moment | None:
        spare = self.roll if self.roll is self.spent else None
        return spare if spare and trip.t - spare.t < self.timings.still else None

    def _late_roll(self, trip: Trip) -> Moment | None:
        """A roll with the tuft in the hand is this pull's, unless what followed makes it the next turn's."""
        roll, had_none = trip.late_roll, not self._own_roll()
        if roll is None or roll.undone or (trip.way is Way.EITHER and trip.told is Result.MISS):
            return None
        if trip.ended is not None:
            return roll if had_none else None
        return roll if roll.fits or (had_none and trip.stay is Stay.IN_HAND) else None

    def _pull(self, trip: Trip) -> None:
        own, late = self._own_roll(), self._late_roll(trip)
        roll, after_peek = own or (None if late else self._spare_roll(trip)), self.peeked
        self._end_mouse_turns(trip)
        back, stay = trip.ended is not None, trip.stay
        lift = Lift(trip.hole, trip.loaded, back, stay >= Stay.LOOKED, stay >= Stay.LINGERED)
        turn = GoatTurn(
            trip, True, roll, (trip,), trip.told, frozenset(), own.face if own else None, late, lift
        )
        self.steps.append(replace(turn, after_peek=after_peek))
        self.roll, self.spent, self.called, self.peeked = None, late, trip if own or late else None, False

    def _gone(self, trip: Trip) -> None:
        if self.idle:
            self.steps.append(replace(self.idle, trips=(trip,), taken=(self._taken(trip),), ended_by=None))
            self.idle = None
            return
        self.untold += (trip,)
        if not self._mouses_turn:
            self.roll = None  # it was wrong or stale

    # The mouse's turns

    def _end_idle_turn(self) -> None:
        if self.idle:
            self.steps.append(self.idle)
            self.idle = None

    def _end_mouse_turns(self, end: Entry | None) -> None:
        """Each piece that is gone was a turn. One of them, or none, was the turn that was pressed for."""
        self._end_idle_turn()
        roll = self.roll if self._mouses_turn else None
        done = end if isinstance(end, Moment) and end.done and not end.undone else None
        own = self._own_pieces(roll, done)
        for entry in self.untold:
            if isinstance(entry, Step):
                self.steps.append(replace(entry, public=True) if isinstance(entry, Mess) and end else entry)
            elif entry not in own:
                self.steps.append(self._mouse_turn(entry, None, (entry,), end))
            elif entry is own[-1]:
                self.steps.append(self._mouse_turn(roll or entry, roll, own, end))
        if not own and (key := roll or done):
            self._nothing_gone(key, roll, end)
        if roll or self.untold or (done and done.told):
            self.roll, self.peeked = None, False
        self.untold, self.stirred = (), frozenset()

    def _own_pieces(self, roll: Moment | None, done: Moment | None) -> tuple[Trip, ...]:
        gone = tuple(entry for entry in self.untold if isinstance(entry, Trip))
        if roll is None or roll.found:
            return gone[-1:] if done and not roll else ()
        since = tuple(trip for trip in gone if trip.place > roll.place)
        # Two roots in one turn, or two turns? When he took them is secret, so the presses must decide.
        one_turn = done and done.t - roll.t < self.timings.still
        return (since if one_turn else since[:1]) or gone[-1:]

    def _nothing_gone(self, key: Moment, roll: Moment | None, end: Entry | None) -> None:
        turn = self._mouse_turn(key, roll, (key.found,) if key.found and not key.found.ended else (), end)
        at_a_dead_hole = 0 < len(turn.blind) <= MOST_DEAD  # to ask would tell the goats where it was
        if turn.trips or turn.told or at_a_dead_hole or (roll and (turn.blind or not end)):
            self.steps.append(turn)
        elif self.fallen and end and not turn.blind:
            trip, self.fallen = self.fallen[0], self.fallen[1:]
            self.steps.append(replace(turn, taken=(self._taken(trip),), fallen=True))
        elif roll and turn.ended_by and turn.ended_by.done and not self.untold:
            self.idle = turn

    def _mouse_turn(
        self, key: Entry, roll: Moment | None, trips: tuple[Trip, ...], end: Entry | None
    ) -> MouseTurn:
        blind, taken = self._blind_at(Way.DOWN), tuple(map(self._taken, trips))
        unwatched = self._blind_at(Way.DOWN, since=key.t - self.timings.settle) - blind
        told = key.told if key.told not in (Result.MISS, *KEEPS) else None
        pressed = end if isinstance(end, Moment) and (end.done or (roll and end.face)) else None
        turn = MouseTurn(key, end is not None, roll, trips, told, blind, taken, ended_by=pressed)
        stirred = unwatched if trips else unwatched | self.stirred
        return replace(turn, stirred=stirred, cleared=isinstance(key, Moment) and key.cleared)

    def _taken(self, trip: Trip) -> Taken:
        return Taken(trip.hole, trip.t, trip.refills)

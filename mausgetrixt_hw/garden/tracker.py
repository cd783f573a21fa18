"""Writes readings and rolls into the log, and keeps the story and the ledger up to date with it."""

from collections.abc import Mapping

from mausgetrixt_hw.garden.judging.judge_pull import in_hand, results
from mausgetrixt_hw.garden.judging.ledger import Ledger
from mausgetrixt_hw.garden.judging.standing import Standing
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.results import KEEPS, Result
from mausgetrixt_hw.garden.tracking.log import Entry, Log, Moment, Stay, Trip, Way
from mausgetrixt_hw.garden.tracking.mess import Messes
from mausgetrixt_hw.garden.tracking.story import Story
from mausgetrixt_hw.garden.tracking.trips import Trips
from mausgetrixt_hw.garden.tracking.turns import GoatTurn, MouseTurn, Turn
from mausgetrixt_hw.sensing.kits import HOLES, State
from mausgetrixt_hw.sensing.settling import Change
from mausgetrixt_hw.tabletop.timings import Timings


class Tracker:
    """What has happened in the garden, secrets included. It says nothing."""

    def __init__(self, start: Standing, states: Mapping[int, State], timings: Timings, t: int) -> None:
        self.timings, self.now = timings, t
        self.log, self.ledger = Log(), Ledger(start)
        self.trips = Trips(self.log, states, timings)
        self.messes = Messes(self.log, self.trips, timings)
        self.stuck: list[int] = []  # holes whose sensors the referee has yet to give up
        self._story = Story(self.log, timings)

    def read(self) -> None:
        ledger = self.ledger
        for turn in ledger.rewrite(*self._story.read()):
            for trip in turn.trips:
                trip.settled = turn.public and (isinstance(turn, MouseTurn) or ledger.ruling(turn).sure)

    def see(self, change: Change) -> Trip | None:
        """Returns the trip that this has begun or ended, if any."""
        trip = self.trips.see(change)
        if trip and trip.ended is None:
            self._find_turn_of(trip) if trip.unseen else self.messes.join(trip)
        return trip

    def disbelieve(self, trip: Trip) -> None:
        """The players deny this keep, and it has not come back. So nothing left, and its sensor is stuck."""
        self.log.amend(trip).void = True
        for away in (self.trips.tufts, self.trips.pieces):
            if away.get(trip.hole) is trip:
                del away[trip.hole]
        self.stuck.append(trip.hole)

    def add_moment(self) -> Moment:
        """From here on, what the mouse player has done so far may be told."""
        return self.log.add(Moment(self.now))

    def add_roll(self, roll: Moment, slip: bool) -> None:
        self.read()
        if roll.face is not Face.MOUSE and (trip := self.last_pulled()) and self._may_be_for(trip, roll):
            self._note_late_roll(trip, roll, slip)
        self.log.add(roll)

    def last_pulled(self) -> Trip | None:
        """The latest tuft that is out. On the piece kit, not what an entered mouse's turn accounts for."""
        pulled = (trip for trip in reversed(self.trips.away) if trip.way is not Way.DOWN and not trip.mess)
        trip = next(pulled, None)
        return trip if trip and (trip.way is Way.UP or self.ledger.turn(trip)) else None

    def is_miss_in_hand(self, key: Entry) -> bool:
        out = isinstance(key, Trip) and key.ended is None and key.hole not in self.trips.dead
        return out and self.ledger.result(key) is Result.MISS

    def options(self, trip: Trip, face: Face | None) -> set[Result]:
        """What this trip would bring a goat who has rolled `face`."""
        turn = self.ledger.turn(trip)
        before = self.ledger.before(turn) if turn else self.ledger.standing
        return results(in_hand(before.knowledge, trip.hole, trip.loaded), face)

    def _had_its_roll(self, trip: Trip) -> bool:
        turn = self.ledger.turn(trip)
        return isinstance(turn, GoatTurn) and turn.face is not None

    def _may_be_for(self, trip: Trip, roll: Moment) -> bool:
        """Whether this may be the roll for a pull that had none, or the right one for a miss."""
        if trip.told or (trip.late_roll and trip.late_roll.fits):
            return False
        if self._had_its_roll(trip):
            return self.is_miss_in_hand(trip)
        # On the piece kit it may as well be a nibble, unless nobody can have rolled anew since.
        return trip.stay is Stay.IN_HAND and (trip.way is Way.UP or roll.t - trip.t <= self.timings.mess)

    def _note_late_roll(self, trip: Trip, roll: Moment, slip: bool) -> None:
        options, corrects = self.options(trip, roll.face), self._had_its_roll(trip)
        self.log.amend(trip).late_roll, roll.fits = roll, bool(options & KEEPS)
        if roll.fits and (corrects or Result.MISS not in options):
            trip.lingers_at = roll.t + (self.timings.look if corrects and not slip else self.timings.slip)

    def _find_turn_of(self, trip: Trip) -> None:
        """A sensor is back, and shows a move. It belongs to a turn that seemed to have none."""
        recent = [step for step in self.ledger.steps[-len(HOLES) :] if isinstance(step, Turn)]
        turn = max(reversed(recent), key=lambda turn: _claim(turn, trip), default=None)
        if turn and _claim(turn, trip) and isinstance(turn.key, Moment) and not turn.key.found:
            self.log.amend(turn.key).found = trip
            trip.void, trip.place = True, turn.key.place


def _claim(turn: Turn, trip: Trip) -> int:
    """How likely it is that the trip was this turn's move."""
    if turn.trips or not turn.public or trip.hole not in turn.blind:
        return 0
    if not isinstance(turn, GoatTurn):
        return 0 if trip.way is Way.UP else 2
    return 0 if trip.way is Way.DOWN else 3 if turn.told in KEEPS else int(turn.over)

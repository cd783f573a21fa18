"""Follows tufts and pieces out of the garden and back, and writes their trips into the log."""

from collections.abc import Mapping

from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.tracking.log import Arrival, Blind, Log, Stay, Trip, Way
from mausgetrixt_hw.garden.tracking.turns import Absence
from mausgetrixt_hw.sensing.kits import State
from mausgetrixt_hw.sensing.settling import Change
from mausgetrixt_hw.tabletop.timings import Timings

_HAS_PIECE = {State.LOADED: True, State.BARE: False, State.UNLOADED: False}  # the other readings do not say
MOST_BACK, MOST_GONE = 2, 9  # by playing on without the companion


class Trips:
    """Knows what is away from each hole, but neither whose turn it is nor what the pieces are."""

    def __init__(self, log: Log, states: Mapping[int, State], timings: Timings) -> None:
        self._log, self._timings = log, timings
        self.tufts: dict[int, Trip] = {}  # those that are out, by their empty hole
        self.pieces: dict[int, Trip] = {}  # those that are off, by their bare tuft
        self.blind: dict[tuple[int, Way], Blind] = {}
        for hole, state in states.items():
            if state is State.OPEN:  # left so for want of pieces
                self.tufts[hole] = log.add(Trip(0, hole, Way.UP, False, void=True, settled=True))
            if State.LOADED not in state:
                self.pieces[hole] = log.add(Trip(0, hole, Way.DOWN, False, void=True, settled=True))
            self._note_blindness(hole, state, 0)

    @property
    def away(self) -> list[Trip]:
        """The trips that may be moves and have not ended, oldest first."""
        trips = [*self.tufts.values(), *self.pieces.values()]
        return sorted((trip for trip in trips if not trip.void and not trip.undone), key=lambda trip: trip.t)

    @property
    def dead(self) -> list[int]:
        return [hole for hole, way in self.blind if way is Way.UP and (hole, Way.DOWN) in self.blind]

    def is_another_garden(self, states: Mapping[int, State]) -> bool:
        """After a power cut: whether it has been cleared or set up anew, and not just played on."""
        away = {*self.tufts, *self.pieces}
        back = [
            hole
            for hole in away
            if states[hole] is State.LOADED or (states[hole] is State.PLANTED and hole in self.tufts)
        ]
        gone = [hole for hole, state in states.items() if hole not in away and State.LOADED not in state]
        return len(back) > MOST_BACK or len(gone) > MOST_GONE

    def see(self, change: Change) -> Trip | None:
        """Returns the trip that this has begun or ended, if any."""
        hole, state, t = change.hole, change.state, change.since
        has_piece, trip = _HAS_PIECE.get(state), None
        if state is State.OPEN and hole not in self.tufts:
            trip = self._lift(hole, t)
        elif State.OPEN not in state and hole in self.tufts:
            trip = self._plant(hole, change.at, has_piece)
        if hole not in self.tufts and has_piece is False and hole not in self.pieces:
            trip = self._take(hole, t, Way.EITHER if State.OPEN in state else Way.DOWN, trip)
        elif hole not in self.tufts and has_piece and hole in self.pieces:
            trip = self._hang(hole, change.at)
        self._note_blindness(hole, state, t)
        return trip

    def keep_without_tuft(self, pull: Trip) -> bool:
        """The goats say that they have the piece, though its tuft is back. False if that cannot be."""
        fallen = self.pieces.get(pull.hole)
        if fallen and fallen.fell_from is pull:
            self._log.amend(fallen).void = True
        elif fallen or (pull.hole, Way.DOWN) not in self.blind:
            return False
        self._log.amend(pull).ended, self.pieces[pull.hole] = None, pull
        return True

    def was_nibbled(self, piece: Trip, tuft: Trip, hole: int | None = None) -> Trip:
        """What was taken for a hand that paused on the way up was a nibble, and the tuft came up bare."""
        self._log.amend(piece).void, tuft.loaded, tuft.paused = False, False, None
        self.pieces[hole or piece.hole] = piece
        return piece

    def renew_undone(self, t: int) -> None:
        """Play goes on though an undone move was not put back, so it counts after all."""
        for away in (self.tufts, self.pieces):
            for hole, old in away.items():
                if old.undone:
                    away[hole] = self._log.add(Trip(t, hole, old.way, old.loaded, refills=old.refills))
                    away[hole].unseen = True

    def _lift(self, hole: int, t: int) -> Trip:
        trip = self.tufts[hole] = Trip(t, hole, Way.UP, unseen=(hole, Way.UP) in self.blind)
        if hole in self.pieces and self._was_on_its_way_up(self.pieces[hole], t):
            trip.paused = self._log.amend(self.pieces.pop(hole))
            trip.paused.void = True
        trip.loaded = False if hole in self.pieces else None if (hole, Way.DOWN) in self.blind else True
        return self._log.add(trip)

    def _was_on_its_way_up(self, piece: Trip, t: int) -> bool:
        """A hand that pauses half-way reads as bare. If the tuft comes back bare, it was a nibble."""
        if piece.way is not Way.DOWN or piece.void or piece.undone or piece.mess or piece.fell_from:
            return False
        if any(trip.t > piece.t for trip in self.away if trip.way is Way.UP and trip.hole != piece.hole):
            return False
        pressed_since = self._log.moment.t > piece.t
        return t - piece.t < (self._timings.mess if pressed_since else self._timings.long_look)

    def _take(self, hole: int, t: int, way: Way, planted: Trip | None) -> Trip:
        """With `planted`, the tuft has just come back bare."""
        if planted and planted.paused:
            return self.was_nibbled(planted.paused, planted, hole)
        a_look = Stay.LINGERED if self._log.moment.face is Face.MOUSE else Stay.LOOKED  # or a long bluff
        if planted and planted.loaded and planted.stay >= a_look:
            trip, planted.ended = planted, None  # the goats have kept the piece and planted its tuft again
        else:
            trip = self._log.add(Trip(t, hole, way, unseen=(hole, Way.DOWN) in self.blind))
            trip.fell_from = planted if planted and planted.loaded else None
        self.pieces[hole] = trip
        return trip

    def _plant(self, hole: int, t: int, has_piece: bool | None) -> Trip:
        source = self._source(hole, t, self.tufts, has_piece)
        if source != hole:
            for away in (self.tufts, self.pieces):
                _swap(away, source, hole)
            self._log.add(Arrival(t, hole, source, self.tufts[hole]))
        trip = self._end(self.tufts.pop(hole), t)
        if trip.paused and has_piece:
            self._note_refill(hole, Absence(trip.paused.t, t))
        return trip

    def _hang(self, hole: int, t: int) -> Trip:
        source = self._source(hole, t, self.pieces, None)
        _swap(self.pieces, source, hole)
        trip = self._end(self.pieces.pop(hole), t)
        if source != hole or trip.loaded is False:
            self._log.add(Arrival(t, hole, None if trip.loaded is False else source, trip))
        else:
            self._note_refill(hole, Absence(trip.t, t))
        return trip

    def _source(self, hole: int, t: int, away: Mapping[int, Trip], has_piece: bool | None) -> int:
        """Where that came from which is now at `hole`. Sensors cannot tell, so this goes by likelihood."""

        def is_expected(trip: Trip) -> bool:
            recent = t - trip.t < self._timings.still and not trip.settled
            return bool(recent or trip.mess or trip.undone or trip.fell_from)

        def fits(trip: Trip) -> bool:
            return has_piece is None or trip.loaded in (None, has_piece)

        own = away[hole]
        if is_expected(own) and (fits(own) or not own.mess):
            return hole
        others = [source for source, trip in away.items() if is_expected(trip) and fits(trip)]
        latest = max(others, key=lambda source: away[source].t, default=hole)
        return latest if is_expected(own) or away[latest].t > own.t else hole

    def _end(self, trip: Trip, t: int) -> Trip:
        self._log.amend(trip).ended = t
        return trip

    def _note_refill(self, hole: int, absence: Absence) -> None:
        """Any piece that is off may be the last mouse, and may hang here now in place of a root."""
        for trip in self.pieces.values():
            same_turn = not trip.refills or self._log.moment.t < trip.t
            if absence.left < trip.t or (same_turn and absence.left - trip.t < self._timings.still):
                self._log.amend(trip).refills = {hole: absence} | trip.refills

    def _note_blindness(self, hole: int, state: State, t: int) -> None:
        blind_now = {Way.UP: State.OPEN in state and state is not State.OPEN}
        if state is not State.OPEN:
            blind_now[Way.DOWN] = state not in _HAS_PIECE
        for way, is_blind in blind_now.items():
            if is_blind and (hole, way) not in self.blind:
                self.blind[hole, way] = self._log.add(Blind(t, hole, way))
            elif not is_blind and (hole, way) in self.blind:
                self._log.amend(self.blind.pop((hole, way))).ended = t


def _swap(away: dict[int, Trip], one: int, other: int) -> None:
    moved = {to: away.pop(hole) for hole, to in {one: other, other: one}.items() if hole in away}
    away.update(moved)

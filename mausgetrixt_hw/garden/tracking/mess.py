"""Tells a toddler or a tidy-up from play: things leave the garden faster than anyone takes turns."""

from collections.abc import Iterable, Iterator

from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.tracking.log import Log, Trip, Way
from mausgetrixt_hw.garden.tracking.trips import Trips
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.tabletop.timings import Timings

QUICK, STEADY = 3, 5  # so many trips in a row are a mess, at a quick pace and at a steady one
MOST_DEAD = 4  # with more dead holes than this, a garden that seems empty may not be


class Messes:
    """Marks the trips that are no play. While some of a mess is away, what follows soon joins it."""

    def __init__(self, log: Log, trips: Trips, timings: Timings) -> None:
        self._log, self._trips, self._timings = log, trips, timings
        self._pause = 2 * timings.look  # no mess has a longer one

    @property
    def away(self) -> list[Trip]:
        return [trip for trip in self._trips.away if trip.mess is not None]

    def rush(self) -> tuple[int, list[Trip]] | None:
        """Trips that will be a mess if they stay away, and when that will be so."""
        timings, moment = self._timings, self._log.moment
        fresh = [
            trip for trip in self._trips.away if trip.t >= moment.t and not trip.mess and not trip.unseen
        ]
        if len(fresh) < QUICK:
            return None
        for way in Way:
            steady = self._pause if moment.face is Face.MOUSE else 0 if way is Way.DOWN else timings.look
            for count, pace in ((QUICK, timings.mess), (STEADY, steady)):
                for run in _runs((trip for trip in fresh if trip.way is way), pace):
                    if len(run) >= count:
                        return run[count - 1].t + (timings.look if way is Way.DOWN else timings.mess), run
        return None

    def mark(self, trips: Iterable[Trip]) -> None:
        holes = next((trip.mess for trip in self.away if trip.mess), set())
        for trip in trips:
            holes.add(trip.hole)
            self._log.amend(trip).mess = holes
            if trip.paused and trip.t - trip.paused.t > self._timings.mess:  # nobody grabs so slowly
                self._trips.was_nibbled(trip.paused, trip)

    def join(self, trip: Trip) -> None:
        last = self.away[-1].t if self.away else None
        soon = last is not None and trip.t - last < self._pause and self._log.moment.t <= last
        if trip.ended is None and (soon or (trip.fell_from and trip.fell_from.mess)):
            self.mark([trip])

    def clearance(self) -> list[Trip]:
        """If the garden has been emptied, all the trips that did it."""
        trips = self._trips
        if len(trips.dead) > MOST_DEAD or len({*trips.tufts, *trips.pieces, *trips.dead}) < len(HOLES):
            return []
        since = self._log.moment.t
        loose = [trip for trip in trips.away if trip.mess or (trip.t >= since and not trip.told)]
        runs = list(_runs(loose, self._timings.look if self.away else self._pause))
        if self.away:
            first = next(place for place, run in enumerate(runs) if self.away[0] in run)
            return [trip for run in runs[first:] for trip in run if trip.mess or self._is_like_a_mess(trip)]
        run = [trip for trip in runs[-1] if not trip.settled] if runs else []
        return run if len(run) >= STEADY else []

    def _is_like_a_mess(self, trip: Trip) -> bool:
        """It went shortly before the mess was one, or after."""
        first = self.away[0]
        return not trip.settled and (trip.t > first.t or trip.way is first.way)


def _runs(trips: Iterable[Trip], pace: int) -> Iterator[list[Trip]]:
    run: list[Trip] = []
    for trip in trips:
        if run and trip.t - run[-1].t > pace:
            yield run
            run = []
        run.append(trip)
    if run:
        yield run

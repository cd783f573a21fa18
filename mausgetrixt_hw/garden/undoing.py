"""Takes a turn back, and guides until the garden is as it was."""

from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.garden.speech.commentary import Commentary
from mausgetrixt_hw.garden.tracker import Tracker
from mausgetrixt_hw.garden.tracking.log import Entry, Way
from mausgetrixt_hw.garden.tracking.turns import GoatTurn, MouseTurn, Turn


class Undoing:
    """An undone turn stays in the log, struck out. What is not put back counts again once play goes on."""

    def __init__(self, tracker: Tracker, voice: Commentary) -> None:
        self._tracker, self._voice = tracker, voice
        self.side: Side | None = None  # who has something to put back
        self._has_objected = False

    def undo(self, won_in: Turn | None) -> bool:
        """The last turn that the table knows of. After a win, all from the deciding one. False if none."""
        ledger, voice, roll = self._tracker.ledger, self._voice, self._voice.roll
        turn = won_in or (ledger.turn(roll) if roll else ledger.last_turn(public=True))
        if not (turn or roll):
            return False
        steps = ledger.steps[ledger.place(won_in) :] if won_in else [turn]
        struck: list[Entry] = [roll] if roll else []
        struck += [entry for step in steps if isinstance(step, Turn) for entry in _entries_of(step)]
        for entry in struck:
            self._tracker.log.amend(entry).undone = True
        voice.take_back(struck)
        voice.say(calls.UNDONE(what="turn"))
        voice.whole_score()
        his = isinstance(turn, MouseTurn) or (roll and roll.face is Face.MOUSE) or self.side is Side.MOUSE
        self._has_objected = False
        self._wait_for(Side.MOUSE if his else Side.GOATS)
        return True

    def mouse_is_done(self) -> None:
        """His side is checked only at `done`, and a second `done` is believed."""
        if self._owes(Side.MOUSE) and not self._has_objected:
            self._has_objected = True
            self._voice.say(calls.NOT_RESTORED())
        else:
            self._wait_for(Side.GOATS)

    def check(self) -> None:
        if self.side is Side.GOATS and not self._owes(Side.GOATS):
            self.side = None
            self._voice.say(calls.RESTORED())
            self._voice.next_goat()

    def play_on(self) -> None:
        self.side = None
        self._tracker.trips.renew_undone(self._tracker.now)

    def _wait_for(self, side: Side) -> None:
        self.side = side
        if side is Side.MOUSE or self._owes(side):  # the same words whether or not he has nibbled yet
            self._voice.say(calls.RESTORE(side=side))

    def _owes(self, side: Side) -> bool:
        away = [*self._tracker.trips.tufts.values(), *self._tracker.trips.pieces.values()]
        return any(trip.undone and (trip.way is Way.DOWN) == (side is Side.MOUSE) for trip in away)


def _entries_of(turn: Turn) -> list[Entry]:
    for trip in turn.trips if isinstance(turn, MouseTurn) else ():
        trip.way = Way.DOWN  # on the piece kit, too, it is his to put back
    late = turn.late_roll if isinstance(turn, GoatTurn) else None
    return [entry for entry in (turn.key, turn.roll, late, *turn.trips) if entry]

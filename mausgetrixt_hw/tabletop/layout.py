"""What is in each hole and what is away from it, as one explanation has it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.timings import Timings

Load = frozenset[Any]  # all that may hang on one tuft; each game has its own kind of piece
NOTHING: Load = frozenset()
A_MESS = 3  # things that are out at once; fewer may as well be turns


class Role(StrEnum):
    """Why something is away from its hole."""

    KEPT = "kept"  # by the goats
    TAKEN = "taken"  # by the mouse player
    LOST = "lost"  # it counts for nobody, and is not expected back
    HELD = "held"  # a goat is looking at it, and will put it back
    CHECKED = "checked"  # the same, though it may match the roll
    TOUCHED = "touched"  # the tuft only reads as out
    PUSHED = "pushed"  # the same, by the mouse player's bluff
    TOYED = "toyed"  # a small child has pulled it for fun
    OFF = "off"  # the piece is being wiggled, or carried to another tuft
    FALLEN = "fallen"  # the piece has dropped off
    STRAY = "stray"  # part of a mess
    UNDONE = "undone"  # its turn was taken back


SETTLED = frozenset({Role.KEPT, Role.TAKEN, Role.LOST})
IN_HAND = frozenset({Role.HELD, Role.CHECKED})
STILL_THERE = frozenset({Role.TOUCHED, Role.PUSHED})
_OVERDUE = {
    Role.HELD: costs.HELD,
    Role.TOYED: costs.HELD,
    Role.CHECKED: costs.CHECKED,
    Role.TOUCHED: costs.TOUCHED,
    Role.PUSHED: costs.PUSHED,
    Role.OFF: costs.OFF,
    Role.FALLEN: costs.FALLEN,
}


class Away(NamedTuple):
    """A tuft with whatever hangs on it, or a piece alone, that has left a hole."""

    t: int
    hole: int
    load: Load
    role: Role
    with_tuft: bool

    def overdue(self, t: int, timings: Timings) -> int:
        """What it costs that it is not back by now."""
        steps, age = _OVERDUE.get(self.role), t - self.t
        if steps is None or age < timings.bluff:
            return 0
        return steps[(age >= timings.look) + (age >= timings.long_look) + (age >= timings.still)]

    def is_gone(self, t: int, timings: Timings) -> bool:
        """It was expected back, but has stayed away for too long."""
        return self.role in _OVERDUE and t - self.t >= timings.still

    def cost_of_return(self, t: int, timings: Timings) -> int:
        return costs.GIVEN_BACK if self.role in (Role.KEPT, Role.TAKEN) else self.overdue(t, timings)

    def fits(self, loaded: bool | None) -> bool:
        return loaded is None or loaded == bool(self.load)


class Layout(NamedTuple):
    """The garden and all that has left it. Each method returns the next layout."""

    holes: tuple[Load | None, ...]  # from hole 1 on; None where there is no tuft
    loose: tuple[Away, ...] = ()  # expected back, the oldest first
    strays: tuple[Away, ...] = ()  # and so are these, which a mess has taken
    settled: frozenset[Away] = frozenset()
    stuck: frozenset[int] = frozenset()  # holes whose last reading was not true

    @property
    def expected(self) -> tuple[Away, ...]:
        return *self.loose, *self.strays

    @property
    def away(self) -> tuple[Away, ...]:
        return *self.loose, *self.strays, *self.settled

    @property
    def is_a_big_mess(self) -> bool:
        return len(self.strays) >= A_MESS

    @property
    def is_a_small_mess(self) -> bool:
        return 0 < len(self.strays) < A_MESS

    def at(self, hole: int) -> Load | None:
        return self.holes[hole - 1]

    def own(self, hole: int, with_tuft: bool) -> Away | None:
        """The tuft that this open hole lacks, or the piece that its tuft lacks."""
        found = [a for a in self.away if a.hole == hole and a.with_tuft is with_tuft]
        return max(found, key=lambda away: (away.t, away.role), default=None)

    def piece_gone_from(self, hole: int) -> Away | None:
        return None if self.at(hole) else self.own(hole, with_tuft=False)

    def away_since(self, t: int) -> Away | None:
        return next((away for away in self.away if away.t == t), None)

    def having(self, role: Role) -> list[Away]:
        return [away for away in self.loose if away.role is role]

    def overdue(self, t: int, timings: Timings) -> int:
        cost = 0
        for away in self.loose:  # the search's innermost loop, where `sum` is markedly slower
            cost += away.overdue(t, timings)
        return cost

    def with_load(self, hole: int, load: Load | None) -> "Layout":
        holes, loose, strays, settled, stuck = self
        return Layout((*holes[: hole - 1], load, *holes[hole:]), loose, strays, settled, stuck)

    def adding(self, away: Away) -> "Layout":
        holes, loose, strays, settled, stuck = self
        if away.role in SETTLED:
            return Layout(holes, loose, strays, settled | {away}, stuck)
        if away.role is Role.STRAY:
            return Layout(holes, loose, (*strays, away), settled, stuck)
        return Layout(holes, (*loose, away), strays, settled, stuck)

    def dropping(self, away: Away) -> "Layout":
        holes, loose, strays, settled, stuck = self
        if away.role in SETTLED:
            return Layout(holes, loose, strays, settled - {away}, stuck)
        return Layout(holes, _without(away, loose), _without(away, strays), settled, stuck)

    def recast(self, away: Away, role: Role) -> "Layout":
        return self.dropping(away).adding(away._replace(role=role))

    def leaving(self, t: int, hole: int, role: Role, with_tuft: bool) -> "Layout":
        away = Away(t, hole, self.at(hole) or NOTHING, role, with_tuft)
        return self.with_load(hole, None if with_tuft else NOTHING).adding(away)

    def returning(self, away: Away, hole: int) -> "Layout":
        """If that is another's hole, the other now belongs where this one came from."""
        layout = self.dropping(away).with_load(hole, away.load)
        if hole == away.hole:
            return layout
        if other := layout.own(hole, away.with_tuft):
            layout = layout.dropping(other).adding(other._replace(hole=away.hole))
        if away.with_tuft and (piece := layout.own(away.hole, with_tuft=False)):
            layout = layout.dropping(piece).adding(piece._replace(hole=hole))
        return layout

    def arrivals(self, hole: int, with_tuft: bool, loaded: bool | None) -> Iterator[Away]:
        """What may have come to this hole: its own, or anything that is expected back.

        Nobody can tell one stray from another, so a single one stands for all of them.
        """
        own = self.own(hole, with_tuft)
        if own:
            yield own
        needs_a_stray = not (own and own.role is Role.STRAY and own.fits(loaded))
        for away in self.expected:
            is_stray = away.role is Role.STRAY
            can_come = away.with_tuft is with_tuft and away.role not in STILL_THERE and away.fits(loaded)
            if can_come and away.hole != hole and (needs_a_stray or not is_stray):
                needs_a_stray = needs_a_stray and not is_stray
                yield away

    def cost_of_straying(self, away: Away, hole: int) -> int:
        """In a mess nobody knows what came from where."""
        if away.hole == hole:
            return 0
        own = self.own(hole, away.with_tuft)
        if away.role is Role.STRAY:
            return 0 if own and own.role is Role.STRAY else costs.SHUFFLED
        return costs.WRONG_HOLE

    def with_stuck(self, hole: int, stuck: bool) -> "Layout":
        holes = self.stuck | {hole} if stuck else self.stuck - {hole}
        return self._replace(stuck=holes)


def _without(away: Away, others: tuple[Away, ...]) -> tuple[Away, ...]:
    return tuple([other for other in others if other != away])

"""Follows the tufts. They all look alike to a sensor, so a search says which one has gone into which hole."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from mausgetrixt_hw.garden.pieces import Piece
from mausgetrixt_hw.invisible_mice.hidden_garden import HiddenGarden, Snapshot
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sensing.settling import Change
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import Away, Layout, Role
from mausgetrixt_hw.tabletop.search import Search
from mausgetrixt_hw.tabletop.watching import Watcher

IN_A_HAND_MS = 60_000  # a tuft that has been out for longer has been laid down


class Holes(Watcher):
    """Watches which holes have a tuft.

    It sees only the tufts. Whether a real piece hangs under one makes no difference to this game.
    """

    stirred_at = 0  # when a tuft last came or went

    @property
    def planted(self) -> set[int]:
        return set(HOLES) - self.out.keys() - self.blind_above

    @property
    def are_all_out(self) -> bool:
        """Never while the whole bus is down."""
        return not self.planted and len(self.blind_above) < len(HOLES) / 2

    def advance(self, t: int) -> None:
        before = set(self.out)
        while isinstance(change := self.pop(t), Change):
            self.note(change)
        if self.out.keys() != before:
            self.stirred_at = t


class Tuft(NamedTuple):
    """What the box has hung on a tuft, and the turn that it counts for if it is kept."""

    piece: Piece | None
    turn: int


class Explanation(NamedTuple):
    """Where each tuft is. It is `TOUCHED` until it is called, and `UNDONE` if it is set aside."""

    layout: Layout
    void_pull: int | None = None  # the hole of the last pull, if that was the first tuft of a mess

    @property
    def gist(self) -> "Explanation":
        return self

    @property
    def group(self) -> tuple[int | None]:
        return (self.void_pull,)

    @property
    def away(self) -> dict[int, Away]:
        return {away.hole: away for away in self.layout.away}

    def recast(self, tufts: Iterable[Away], role: Role) -> "Explanation":
        layout = self.layout
        for tuft in tufts:
            layout = layout.recast(tuft, role)
        return self._replace(layout=layout)


Ways = Iterator[tuple[int, Explanation]]


class Tufts:
    """Keeps the hidden garden as the cheapest explanation has it.

    What the box says of a tuft is true, so the search begins anew at each call and each nibble.
    """

    def __init__(self, holes: Holes, hidden: HiddenGarden) -> None:
        self.given_back = 0  # kept tufts that are planted again; whoever tells of them resets it
        self.is_a_mess = self._came_at_once = False
        self._holes, self._hidden = holes, hidden
        self._owed_until: dict[int, int] = {}  # a kept miss has been asked for, so it may yet go back
        self._search: Search[Explanation]
        self._begin_anew(dict.fromkeys(holes.out, Role.LOST))

    @property
    def best(self) -> Explanation:
        return self._search.paid[0][1]

    @property
    def uncalled(self) -> list[int]:
        """In the order in which they came out. Each waits for its roll, so nobody can be too early."""
        waiting = self.best.layout.having(Role.TOUCHED)
        return [tuft.hole for tuft in waiting if tuft.hole not in self._holes.blind_above]

    @property
    def miss(self) -> int | None:
        return next((tuft.hole for tuft in self.best.layout.having(Role.HELD)), None)

    @property
    def is_a_big_mess(self) -> bool:
        return self.best.layout.is_a_big_mess

    def follow(self, t: int) -> None:
        out, away = self._holes.out, self.best.away
        role = Role.STRAY if self.is_a_mess else Role.TOUCHED
        for hole in [hole for hole in out if hole not in away]:
            self._extend(partial(_lifted, out[hole], hole, role))
        for hole in sorted(away.keys() - out.keys()):
            self._extend(partial(_planted, t, hole, t < self._owed_until.pop(hole, 0)))
            self._update_hidden()

    def agree(self, hole: int | None = None, role: Role = Role.HELD) -> None:
        """With the hidden garden, after the box has moved. `hole` is the one that it has spoken of."""
        roles = {each: tuft.role for each, tuft in self.best.away.items()}
        self._begin_anew(roles | ({hole: role} if hole else {}))

    def keep_the_miss(self, hole: int) -> None:
        self._hidden.keep_the_miss(hole)
        self._owed_until[hole] = self._holes.out[hole] + IN_A_HAND_MS
        self.agree()

    def set_aside(self) -> None:
        """Every tuft that is out and not kept, as after an undo."""
        self.given_back, self.is_a_mess = 0, False
        self._begin_anew(dict.fromkeys(self._holes.out, Role.UNDONE))
        self._update_hidden()

    def begin_mess(self, suspect: int | None, came_at_once: bool) -> None:
        """The `suspect` has been called as a turn, before anybody could know better."""
        self.is_a_mess, self._came_at_once = True, came_at_once
        self._extend(partial(_in_a_mess, suspect))

    def end_mess(self) -> None:
        self.is_a_mess = False
        is_carried_off = self._holes.are_all_out or (self._came_at_once and self.is_a_big_mess)
        self._extend(partial(_after_a_mess, is_carried_off))
        if not self.best.void_pull:
            self._update_hidden()
            self.agree()

    def _extend(self, ways: Callable[[Explanation], Ways]) -> None:
        self._search = self._search.after(ways, overdue=lambda _: 0)  # the box says when a wait is over

    def _begin_anew(self, roles: dict[int, Role]) -> None:
        pieces, kept, last_turn = self._hidden.pieces, self._hidden.kept, len(self._hidden.turns) - 1
        layout = Layout(tuple(frozenset({Tuft(pieces[hole], kept.get(hole, last_turn))}) for hole in HOLES))
        for hole, since in self._holes.out.items():
            layout = layout.leaving(since, hole, Role.KEPT if hole in kept else roles[hole], with_tuft=True)
        self._search = Search([(0, Explanation(layout))])

    def _update_hidden(self) -> None:
        if self.is_a_mess:
            return
        hidden, layout, away = self._hidden, self.best.layout, self.best.away
        tufts: dict[int, Tuft] = {hole: next(iter(layout.at(hole) or away[hole].load)) for hole in HOLES}
        pieces = {hole: tuft.piece for hole, tuft in tufts.items()}
        kept = {hole: tufts[hole].turn for hole in sorted(away) if away[hole].role is Role.KEPT}
        if (pieces, kept) != (hidden.pieces, hidden.kept):
            self.given_back += max(0, len(hidden.kept) - len(kept))
            hidden.restore(Snapshot(pieces, hidden.turns, kept))


def _lifted(t: int, hole: int, role: Role, before: Explanation) -> Ways:
    yield 0, before._replace(layout=before.layout.leaving(t, hole, role, with_tuft=True))


def _planted(t: int, hole: int, is_owed: bool, before: Explanation) -> Ways:
    """It is the hole's own tuft, or one from a child's hand."""
    layout = before.layout
    for tuft in layout.arrivals(hole, with_tuft=True, loaded=None):
        if tuft.hole == hole or t - tuft.t < IN_A_HAND_MS:
            cost = layout.cost_of_straying(tuft, hole)
            if tuft.role is Role.KEPT and not is_owed:
                cost += costs.GIVEN_BACK
            yield cost, before._replace(layout=layout.returning(tuft, hole))


def _in_a_mess(suspect: int | None, before: Explanation) -> Ways:
    after = before.recast(before.layout.having(Role.TOUCHED), Role.STRAY)
    yield costs.TRUE_PULL, after
    if suspect:
        yield 0, after.recast([after.away[suspect]], Role.STRAY)._replace(void_pull=suspect)


def _after_a_mess(is_carried_off: bool, before: Explanation) -> Ways:
    """A called tuft that stays out was a turn, unless it has been carried off with the others."""
    strays = before.layout.strays
    stands_out = before.void_pull in before.away and not is_carried_off
    yield costs.LEFT_OUT * stands_out, before.recast(strays, Role.UNDONE)

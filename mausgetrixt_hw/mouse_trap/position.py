"""Where a game of Mouse Trap stands, and what each space and move does to that."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.board import CHEESE, PARTS, Kind, TrapBoard
from mausgetrixt_hw.mouse_trap.calls import LANDMARKS, Why

WHEEL_CHEESE = 2
_QUIET_SPACES = {Kind.START: Why.START, Kind.DOG_BONE: Why.DOG_BONE, Kind.SAFE: Why.SAFE}


class Phase(StrEnum):
    """What the game waits for."""

    ROLL = "roll"
    TAKE = "take"  # the split between tied rivals
    LURE = "lure"  # a rival to lure, or the end of luring
    LURE_ROLL = "lure-roll"
    CRANK = "crank"
    OVER = "over"


@dataclass
class Position:
    """Where every mouse stands, who has how much cheese, and how far the trap is built.

    `MouseTrap` checks each move, and then makes it on a copy of this.
    """

    board: TrapBoard
    places: dict[int, int]  # by player; a caught mouse is left out
    cheese: dict[int, int]
    pile: int = CHEESE
    parts: int = 0
    player: int = 1
    phase: Phase = Phase.ROLL
    turns: int = 0
    owed: int = 0  # by tied rivals
    lured: int | None = None
    news: list[Cue] = field(default_factory=list)  # what the move that led here has brought about
    landed: int | None = None  # where that move took the player, before any jump, if it was his roll

    def copy(self) -> Position:
        return replace(self, places=dict(self.places), cheese=dict(self.cheese), news=[], landed=None)

    @property
    def rivals(self) -> list[int]:
        return [player for player in self.places if player != self.player]

    @property
    def richest_rivals(self) -> list[int]:
        most = max(self.cheese[rival] for rival in self.rivals)
        return [rival for rival in self.rivals if self.cheese[rival] == most]

    @property
    def on_the_wheel(self) -> list[int]:
        return [rival for rival in self.rivals if self.places[rival] == self.board.wheel]

    @property
    def trap_complete(self) -> bool:
        return self.parts == len(PARTS)

    def roll(self, steps: int) -> None:
        mover = self.lured or self.player
        place = self.places[mover] = self.board.ahead(self.places[mover], steps)
        self.news.append(calls.MOVE(player=mover, face=steps))
        self._name_the_landmark(mover, self.board.spaces[place].kind)
        if self.lured:
            self.lured, self.phase = None, Phase.LURE
            return
        self.landed = place
        self._land(place)
        if self.phase is Phase.ROLL:
            self._end_turn()

    def settle(self, shares: dict[int, int]) -> None:
        self._take_from(shares)
        self._end_turn()

    def lure(self, rival: int) -> None:
        self._pay(1)
        self.lured, self.phase = rival, Phase.LURE_ROLL

    def stop_luring(self) -> None:
        if self.on_the_wheel:
            self.phase = Phase.CRANK
        else:
            self._end_turn()

    def crank(self, caught: bool) -> None:
        for rival in self.on_the_wheel:
            if caught:
                self._catch(rival)
            else:
                self.places[rival] = self.board.safe
                self.news.append(calls.ESCAPED(player=rival))
        self._end_turn()

    def set_cheese(self, player: int, cheese: int) -> None:
        self.pile -= cheese - self.cheese[player]
        self.cheese[player] = cheese

    def _name_the_landmark(self, mover: int, kind: Kind) -> None:
        """Those that matter to the trap, unless the space's own call will name it."""
        may_crank = kind is Kind.CRANK and self.trap_complete and not self.lured
        if kind is Kind.WHEEL or may_crank or (kind is Kind.SAFE and self.lured):
            self.news.append(calls.ARRIVED(player=mover, at=LANDMARKS[kind]))

    def _land(self, place: int) -> None:
        kind, number = self.board.spaces[place]
        match kind, number:
            case Kind.BUILD, int(most_players):
                self._build(most_players, 2 if place >= self.board.safe else 1)
            case Kind.JUMP, int(to):
                self._jump(place, to)
            case ((Kind.TAKE | Kind.WHEEL), _):
                wanted = number or WHEEL_CHEESE
                self._rob(wanted - self._draw(wanted))
            case Kind.ROB, int(wanted):
                self._rob(wanted)
            case Kind.LOSE, int(lost):
                self._pay(lost)
            case Kind.CRANK, _ if self.trap_complete:
                self.phase = Phase.LURE
            case _:
                self.news.append(calls.REST(why=_QUIET_SPACES.get(kind, Why.TRAP_UNFINISHED)))

    def _jump(self, place: int, to: int) -> None:
        self.places[self.player] = to
        way = {0: "start", self.board.wheel: "wheel"}.get(to, "ahead" if to > place else "back")
        self.news.append(calls.JUMP(way=way, steps=abs(to - place)))

    def _build(self, most_players: int, parts: int) -> None:
        if self.trap_complete or len(self.cheese) > most_players:
            why = Why.TRAP_COMPLETE if self.trap_complete else Why.TOO_MANY_PLAYERS
            self.news.append(calls.REST(why=why))
            return
        parts = min(parts, len(PARTS) - self.parts)
        self.news += [calls.BUILD(part=self.parts + count + 1) for count in range(parts)]
        self.parts += parts
        if self.trap_complete:
            self.news.append(calls.TRAP_READY())
        if not self._draw(parts):
            self.news.append(calls.REST(why=Why.NO_CHEESE_TO_TAKE))

    def _draw(self, wanted: int) -> int:
        """Take from the pile, and return how much it had."""
        if drawn := min(wanted, self.pile):
            self.set_cheese(self.player, self.cheese[self.player] + drawn)
            self.news.append(calls.TAKE(cheese=drawn, giver="pile"))
        return drawn

    def _rob(self, wanted: int) -> None:
        if not wanted:
            return
        purse = {rival: self.cheese[rival] for rival in self.richest_rivals}
        if not any(purse.values()):
            self.news.append(calls.REST(why=Why.NO_CHEESE_TO_TAKE))
        elif len(purse) > 1 and wanted < sum(purse.values()):
            self.owed, self.phase = wanted, Phase.TAKE
        else:
            self._take_from({rival: min(wanted, has) for rival, has in purse.items()})

    def _take_from(self, shares: dict[int, int]) -> None:
        for rival, share in shares.items():
            self.cheese[rival] -= share
            self.cheese[self.player] += share
            self.news.append(calls.TAKE(cheese=share, giver=rival))

    def _pay(self, cheese: int) -> None:
        paid = min(cheese, self.cheese[self.player])
        self.set_cheese(self.player, self.cheese[self.player] - paid)
        self.news.append(calls.PAY(cheese=paid) if paid else calls.REST(why=Why.NO_CHEESE_TO_LOSE))

    def _catch(self, rival: int) -> None:
        self.news.append(calls.CAUGHT(player=rival, cheese="some" if self.cheese[rival] else "none"))
        self.cheese[self.player] += self.cheese[rival]
        self.cheese[rival] = 0
        del self.places[rival]

    def _end_turn(self) -> None:
        self.turns, self.owed = self.turns + 1, 0
        self.phase = Phase.ROLL if self.rivals else Phase.OVER
        self.player = min((rival for rival in self.rivals if rival > self.player), default=min(self.places))

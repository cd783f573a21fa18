"""Computer goats that listen to the clues: on the bare rules for `simulate`, and at a table for `demo`."""

from collections import deque
from collections.abc import Collection, Mapping
from random import Random
from typing import Self

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden.header import SEED_BITS
from mausgetrixt_hw.garden.pieces import PIECES, PIECES_BY_NAME, Colour, Face, Kind, Piece
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.invisible_mice.hidden_garden import HiddenGarden
from mausgetrixt_hw.invisible_mice.levels import Strength
from mausgetrixt_hw.invisible_mice.mouse import Clue, Row, rows_of
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import THREE_ROWS
from mausgetrixt_hw.sim.players.family import GRAB, PATIENCE, THINK, Family
from mausgetrixt_hw.sim.players.habits import Habits
from mausgetrixt_hw.sim.players.strategies import GOAT_PLAYERS, Goats
from mausgetrixt_hw.sim.table import Table

_ROWS = rows_of(THREE_ROWS)


class ListeningGoats:
    """Computer goats who use the clues.

    Where Mausgetrixt's goats would try any tuft, these try the row in which a matching mouse rustled.
    """

    def __init__(self, team: Goats, rows: Mapping[int, Row]) -> None:
        self.team, self._rows = team, rows
        self._clues: dict[Colour, Row] = {}

    def choose(self, face: Face, holes: Collection[int]) -> int:
        team = self.team
        hole = team.choose(face, holes)
        rows = {row for colour, row in self._clues.items() if face.matches(colour)}
        likely = [each for each in holes if self._rows[each] in rows and each not in team.memory]
        if self._clues and team.rng.random() < team.forgets:
            del self._clues[next(iter(self._clues))]
        return team.rng.choice(likely) if likely and hole not in team.memory else hole

    def saw(self, hole: int, piece: Piece | None, kept: bool) -> None:
        self.team.saw(hole, piece, kept)
        if piece and piece.kind is Kind.MOUSE:
            self._clues.pop(piece.colour, None)

    def heard(self, clue: Clue) -> None:
        self._clues.pop(clue.colour, None)
        self._clues[clue.colour] = clue.row
        self.team.mouse_turn(hole for hole in HOLES if self._rows[hole] is clue.row)


def play_quick_game(rng: Random, player: str, strength: Strength) -> HiddenGarden:
    hidden = HiddenGarden(rng.getrandbits(SEED_BITS), strength, _ROWS)
    goats = ListeningGoats(GOAT_PLAYERS[player](rng, HouseRules(strength.roots_to_win, strength.die)), _ROWS)
    while not hidden.garden.outcome():
        if (face := hidden.face) is Face.MOUSE:
            goats.heard(hidden.nibble(HOLES))
            continue
        hole = goats.choose(face, hidden.garden.tufts.keys())
        piece = hidden.pull(hole).piece
        if hole in hidden.kept and not goats.team.keeps(face, piece):
            hidden.give_back(hole)
        goats.saw(hole, piece, hole in hidden.kept)
    return hidden


class Children(Family):
    """Simulated children who play Invisible Mice at a table.

    They are all goats. Their score is the tufts that they keep, each as the box has called it.
    """

    stray_buttons = tuple(button for button in Button if button is not Button.CAGE)

    def __init__(self, table: Table, seed: int | str, habits: Habits) -> None:
        super().__init__(table, seed, habits)
        self._goats = ListeningGoats(GOAT_PLAYERS["ordinary"](self.rng), rows_of(self.settings.positions))
        self._calls: deque[Cue] = deque()
        self._dead: set[int] = set()  # the holes that the box says it cannot see
        self._is_a_mess = False

    @property
    def _is_over(self) -> bool:
        return bool(self.outcome) or self.heard_a_winner or "put-away" in self.told

    def play(self) -> Self:
        if self.chance(self.habits.real_pieces):
            self.plant(dict(zip(self.shuffled(HOLES), PIECES[: self.rng.randint(1, 21)], strict=False)))
        self.plant(dict.fromkeys(set(HOLES) - set(self.hands.planted)))
        self._wait_for_a_roll()
        for _ in range(self.rng.randint(2, 12) if self.habits.tidies_up else 1000):
            if not self._is_over:
                self._turn()
        self.finish()
        return self

    def _wait_for_a_roll(self) -> None:
        self.wait(PATIENCE, until=lambda: self.face or self._is_over)

    def _turn(self) -> None:
        self.between_turns()
        if self._is_a_mess or not self.chance(self.habits.too_early):
            self._wait_for_a_roll()
        self.table.listen()
        self.wait(THINK)
        self.fidget()
        self.listen()
        if not self._is_over:
            self._calls.clear()
            for hole in [self._pull() for _ in range(1 + self.chance(self.habits.two_at_once))]:
                self._settle(hole)

    def _pull(self) -> int:
        planted = self.hands.planted
        hole = self._goats.choose(self.face or Face.CLOVER, set(planted) - self._dead or planted)
        self.lift(hole)
        self.busy(GRAB)
        return hole

    def _settle(self, hole: int) -> None:
        """Keep the tuft or put it back, by what the box says of it."""
        self.wait(
            PATIENCE, until=lambda: self._calls or hole in self._dead or self._is_a_mess or self._is_over
        )
        if hole in self._dead or not self._calls:
            self.hands.put_back(hole)
            return
        call, habits = self._calls.popleft(), self.habits
        piece = PIECES_BY_NAME.get(f"{call.facts.get('colour')} {call.facts.get('kind', call.kind.name)}")
        is_match = call.kind.name != "miss"
        keeps = not self.chance(habits.gives_back) if is_match else self.chance(habits.keeps_anything)
        self._goats.saw(hole, piece, keeps)
        self.wait(self.look())
        if keeps or (is_match and self.heard_a_winner):  # nobody gives back the piece that has won
            self.cover(hole)
            if piece:
                self.count(piece)
        else:
            self.put_back(hole)

    def hear(self, cue: Cue) -> None:
        super().hear(cue)
        name, facts = cue.kind.name, cue.facts
        if name == "start":
            self.rules = HouseRules(int(facts["roots"]))
        elif name in ("root", "mouse", "miss"):
            self._calls.append(cue)
            self.face = None
        elif name == "nibble" and self.was_told("mouse-turn"):  # and not if it is only said again
            self.score = self.score._replace(eaten=self.score.eaten + 1)
            if facts:
                self._goats.heard(Clue(Colour(str(facts["colour"])), Row(str(facts["row"]))))
        elif name == "dead-hole":
            self._dead.add(int(facts["hole"]))
        elif name in ("mishap", "go-on"):
            self._is_a_mess, self.face = name == "mishap", None

"""Simulated children. They go by what they hear and what lies on the table, never by the referee's state."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.pieces import PIECES, Colour, Face, Kind, Piece
from mausgetrixt_hw.garden.rules import HouseRules, Outcome, Score
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.mind.mouse import Clue
from mausgetrixt_hw.invisible_mice.mind.rows import Row, rows_of
from mausgetrixt_hw.invisible_mice.players.goats import ListeningGoats
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.hands import HARD, SLIGHT
from mausgetrixt_hw.sim.players.children import FUSS, GRAB, LOOK, THINK, TOUCH
from mausgetrixt_hw.sim.players.garden import GOAT_PLAYERS
from mausgetrixt_hw.sim.players.habits import Habits, Time
from mausgetrixt_hw.sim.table import Table

PATIENCE = 60  # seconds that they wait for the box to say something
_KINDS = {
    calls.ROOT: Kind.ROOT,
    calls.WRONG_ROOT: Kind.ROOT,
    calls.MOUSE: Kind.MOUSE,
    calls.WRONG_MOUSE: Kind.MOUSE,
}
_ENDS = (garden_calls.GOATS_WIN, calls.MOUSE_WINS, garden_calls.PUT_AWAY)
_BUTTONS = [button for button in Button if button is not Button.CAGE]


@dataclass(frozen=True)
class MoreHabits(Habits):
    """Adds this game's own. Mausgetrixt's habits with the die and with questions do nothing here."""

    too_early: float = 0.0  # a tuft is pulled before its roll
    two_at_once: float = 0.0
    gives_back: float = 0.0  # a match
    dead_sensor: float = 0.0  # in a turn, one dies
    real_pieces: float = 0.0  # in a game, some are left hanging


class Children:
    """A whole game. `score` and `outcome` follow from the tufts that they have, and what each was called."""

    def __init__(self, table: Table, seed: int | str, habits: MoreHabits) -> None:
        self.table, self.habits, self.rng = table, habits, Random(seed)
        self.on_pull: Callable[[int], object] = lambda hole: None
        self.pile: list[Piece | None] = []
        self.eaten = 0
        self.is_over = self._is_nibbling = self._is_a_mess = False
        self._hands, self._rules = table.hands, HouseRules()
        self._goats = ListeningGoats(
            GOAT_PLAYERS["ordinary"](self.rng), rows_of(table.host.settings.positions)
        )
        self._face: Face | None = None
        self._calls: deque[Cue] = deque()
        self._read = 0
        self._silent: set[int] = set()  # holes that the box cannot see
        self._hands.bounce = 0.2

    @property
    def score(self) -> Score:
        kinds = [piece.kind for piece in self.pile if piece]
        return Score(kinds.count(Kind.ROOT), kinds.count(Kind.MOUSE), self.eaten)

    @property
    def outcome(self) -> Outcome | None:
        roots, mice, eaten = self.score
        return self._rules.outcome(roots, mice, self._rules.roots - roots - eaten)

    def play(self) -> "Children":
        self._plant()
        for _ in range(self.rng.randint(2, 12) if self.habits.tidies_up else 1000):
            if not self._chance(self.habits.too_early):
                self._wait_for(lambda: self._face or self.outcome)
            if self.is_over or self.outcome:
                break
            self._turn()
        if self.habits.clears_at_once or not self.outcome:
            self._pause(FUSS)
            self._grab(self._hands.planted)
        self._wait_for(lambda: False)
        self.table.listen()
        return self

    def _plant(self) -> None:
        if self._chance(self.habits.real_pieces):
            for hole, piece in zip(self.rng.sample(HOLES, self.rng.randint(1, 21)), PIECES, strict=False):
                self._hands.plant(hole, piece)
        for hole in sorted(set(HOLES) - set(self._hands.planted)):
            self._pause(GRAB)
            self._hands.plant(hole, None)
        self._wait_for(lambda: self._face)

    def _turn(self) -> None:
        self.table.listen()
        self._pause(THINK)
        self._fidget()
        self._hear()
        if self.is_over or self.outcome:
            return
        self._calls.clear()
        holes = [self._lift() for _ in range(1 + self._chance(self.habits.two_at_once))]
        for hole in holes:
            self._settle(hole)

    def _fidget(self) -> None:
        habits = self.habits
        if self._chance(habits.dead_sensor):
            self.table.set_dead(self.rng.choice(HOLES))
        if self._chance(habits.mashes):
            self.table.tap(self.rng.choice(_BUTTONS))
        while self._chance(habits.touches):
            hole, push = self.rng.choice(self._hands.planted), self.rng.choice((SLIGHT, HARD))
            self._hands.wiggle(hole, round(1000 * TOUCH.draw(self.rng)), push)
            self._pause(GRAB)
        if self._chance(habits.toddler):
            self._toddler()

    def _lift(self) -> int:
        planted = self._hands.planted
        hole = self._goats.choose(self._face or Face.CLOVER, set(planted) - self._silent or planted)
        self.on_pull(hole)
        self._hands.lift(hole)
        self._pause(GRAB)
        return hole

    def _settle(self, hole: int) -> None:
        """Keep the tuft or put it back, by what the box says of it."""
        self._wait_for(lambda: self._calls or hole in self._silent or self._is_a_mess, PATIENCE // 2)
        if hole in self._silent or not self._calls:
            if not self.is_over:
                self._hands.put_back(hole)
            return
        call = self._calls.popleft()
        piece = Piece(Colour(str(call.facts["colour"])), _KINDS[call.kind]) if call.kind in _KINDS else None
        is_match, habits = call.kind in (calls.ROOT, calls.MOUSE), self.habits
        keeps = not self._chance(habits.gives_back) if is_match else self._chance(habits.keeps_anything)
        self._goats.saw(hole, piece, keeps)
        self._pause(LOOK)
        self._hear()
        if keeps or (is_match and self.is_over):  # nobody gives back the piece that has just won
            self.pile.append(piece)
        else:
            self._put_back(hole)

    def _put_back(self, hole: int) -> None:
        others = sorted(set(HOLES) - {hole, *self._hands.planted})
        astray = others and self._chance(self.habits.wrong_hole)
        self._hands.put_back(hole, into=self.rng.choice(others) if astray else hole)

    def _toddler(self) -> None:
        holes = self.rng.sample(self._hands.planted, min(self.rng.randint(3, 6), len(self._hands.planted)))
        self._grab(holes)
        self._pause(FUSS)
        for hole in self.rng.sample(holes, len(holes)):
            self._hands.put_back(hole)
            self._pause(GRAB)
        self._face = None
        self._wait_for(lambda: self._face)

    def _grab(self, holes: list[int]) -> None:
        for hole in self.rng.sample(holes, len(holes)):
            self.on_pull(hole)
            self._hands.lift(hole)
            self._pause(GRAB)

    def _chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def _pause(self, time: Time) -> None:
        self.table.wait(time.draw(self.rng))

    def _wait_for(self, news: Callable[[], object], seconds: int = PATIENCE) -> bool:
        for _ in range(2 * seconds):
            self._hear()
            if news() or self.is_over:
                break
            self.table.wait(0.5)
        return bool(news())

    def _hear(self) -> None:
        for cue in self.table.heard[self._read :]:
            if cue.kind is calls.START:
                self._rules = HouseRules(int(cue.facts["roots"]))
            elif cue.kind is calls.ROLL:
                self._face = Face(str(cue.facts["face"]))
            elif cue.kind in (*_KINDS, calls.BARE):
                self._calls.append(cue)
                self._face = None
            elif cue.kind is calls.CLUE:
                self._goats.heard(Clue(Colour(str(cue.facts["colour"])), Row(str(cue.facts["row"]))))
            elif cue.kind is calls.DEAD_HOLE:
                self._silent.add(int(cue.facts["hole"]))
            if cue.kind in (garden_calls.MOUSE_TURN, calls.CLUE, garden_calls.NIBBLE):  # or said again
                self.eaten += self._is_nibbling and cue.kind is not garden_calls.MOUSE_TURN
                self._is_nibbling = cue.kind is garden_calls.MOUSE_TURN
            if cue.kind in (garden_calls.MISHAP, garden_calls.GO_ON):
                self._is_a_mess = cue.kind is garden_calls.MISHAP
            self.is_over |= cue.kind in _ENDS
        self._read = len(self.table.heard)

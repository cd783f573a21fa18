"""A simulated family at the garden: its ears, its sense of time, and its mischief in any game.

They go by the table and by what they hear, never by the referee's state. They know cues only by name, so
they can play against any release.
"""

from bisect import insort
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden.pieces import Face, Kind, Piece
from mausgetrixt_hw.garden.rules import Outcome, Score
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.bed import LOADED, Pose
from mausgetrixt_hw.sim.expander_rig import ExpanderRig
from mausgetrixt_hw.sim.hands import HARD, ON_THE_TILE, SLIGHT
from mausgetrixt_hw.sim.players.habits import Habits, Time
from mausgetrixt_hw.sim.table import Table

GRAB, SLOW_HAND, REACTION, THINK = Time(0.7, 0.5), Time(0.6, 0.9), Time(1.2, 0.5), Time(2, 0.6)
LOOK, LONG_LOOK, BREAK = Time(2, 0.75), Time(8, 0.5), Time(150, 0.7)
FUSS = Time(6, 0.5)  # over a piece on the floor, a toddler, or a game that is over
PATIENCE = Time(45, 0.35)  # until they go on without the box
LAST_WORD = Time(150, 0)  # they wait this long to hear who has won
OBEYS = 0.8  # the chance that a tuft is pressed down when the box asks for it

Chore = Callable[[], object]


class Family:
    """What the players of both garden games share. `score` and `outcome` are what lies on their table."""

    stray_buttons: Sequence[str] = ("blue", "pink", "yellow", "clover", "done")

    def __init__(self, table: Table, seed: int | str | None, habits: Habits) -> None:
        self.table, self.hands, self.habits, self.rng = table, table.hands, habits, Random(seed)
        self.settings = table.host.settings
        self.rules, self.score, self.presses = self.settings.rules, Score(), 0
        self.on_pull: Callable[[int, Piece | None], object] = lambda hole, piece: None
        self.told: dict[str, Cue] = {}  # the latest cue of each name, until they have acted on it
        self.face: Face | None = None  # a goat's roll that the box has called, until it is played
        self.heard_a_winner = False
        self.covered: set[int] = set()  # the holes whose tufts were kept
        self._unheard = deque(table.heard)
        self._chores: list[tuple[float, Chore]] = []  # by when they are due
        table.on_cue, self.hands.bounce = self._unheard.append, habits.fumbles

    @property
    def outcome(self) -> Outcome | None:
        roots, mice, eaten = self.score
        return self.rules.outcome(roots, mice, self.rules.roots - roots - eaten)

    def count(self, piece: Piece, eaten: bool = False) -> None:
        """A piece has left the garden. A mouse is the goats', whoever took it."""
        heap = "mice" if piece.kind is Kind.MOUSE else "eaten" if eaten else "roots"
        self.score = self.score._replace(**{heap: getattr(self.score, heap) + 1})

    # Time

    def chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def ms(self, time: Time) -> int:
        return round(1000 * time.draw(self.rng, tails=not self.habits.grown_up))

    def busy(self, time: Time) -> None:
        """Time passes, and nobody reacts to anything."""
        self.table.wait_ms(self.ms(time))

    def wait(self, time: Time, until: Callable[[], object] = lambda: False) -> None:
        """Time passes, while they react to what they hear and do the chores that fall due."""
        end = self.table.t + self.ms(time)
        self.react()
        while self.table.t < end and not until():
            due = min(end, self._chores[0][0]) if self._chores else end
            if due > self.table.t:
                self.table.wait_ms(round(due - self.table.t), until=lambda: self._unheard)
            else:
                self._chores.pop(0)[1]()
                self.table.wait(0.05)  # so that the sensors are read
            self.react()

    def later(self, ms: int, chore: Chore) -> None:
        """One child does this while the others play on."""
        insort(self._chores, (self.table.t + ms, chore), key=lambda each: each[0])

    # Ears and fingers

    def listen(self) -> None:
        while self._unheard:
            self.hear(self._unheard.popleft())

    def hear(self, cue: Cue) -> None:
        self.told[cue.kind.name] = cue
        if cue.kind.name == "roll":
            self.face = Face(str(cue.facts["face"]))
        elif cue.kind.name in ("start", "mouse-turn"):
            self.face = None
        elif cue.kind.name in ("goats-win", "mouse-wins", "win-taken-back"):
            self.heard_a_winner = cue.kind.name != "win-taken-back"

    def was_told(self, name: str) -> bool:
        """Whether they have heard this cue since they last acted on it."""
        return self.told.pop(name, None) is not None

    def react(self) -> None:
        self.listen()
        if self.was_told("press-down") and self.chance(OBEYS):
            self.busy(THINK)
            self.hands.press_down()

    def press(self, button: str, hold: bool = False) -> None:
        if not self.habits.silent:
            self.presses += 1
            self.hands.note(f"{'hold' if hold else 'press'} {button}")
            self.table.tap(button, hold)

    # Tufts

    def lift(self, hole: int) -> None:
        self.on_pull(hole, self.hands.pieces[hole])
        self.hands.lift(hole, self._hesitation())

    def look(self) -> Time:
        """How long a goat will look at the tuft in its hand."""
        self._maybe_take_a_break()
        return LONG_LOOK if self.chance(self.habits.long_looks) else LOOK

    def put_back(self, hole: int) -> None:
        piece, habits = self.hands.pieces[hole], self.habits
        if self.covered and self.chance(habits.wrong_hole):
            other = self.rng.choice(sorted(self.covered))
            self.covered ^= {hole, other}
            self.hands.put_back(hole, into=other)
        elif piece and self.chance(habits.drops):
            self.hands.plant(hole, None)
            self.busy(FUSS)
            self.hands.hang(hole, piece)
        else:
            self.hands.plant(hole, piece, self._hesitation(), too_high=4 * self.chance(habits.too_high))

    def cover(self, hole: int) -> None:
        """The tuft was kept, and its hole gets a soil tile."""
        self.covered.add(hole)
        if self.chance(self.habits.lays_on_hole):
            self.later(self.ms(FUSS), self._lay_something_down)

    def wiggle(self, hole: int, time: Time) -> None:
        self.hands.wiggle(hole, self.ms(time), self.rng.choice((SLIGHT, HARD)))
        self.busy(GRAB)

    def pull_up(self, holes: list[int]) -> None:
        for hole in self.shuffled(holes):
            self.hands.lift(hole)
            self.busy(GRAB)

    def plant(self, pieces: dict[int, Piece | None]) -> None:
        for hole in self.shuffled(list(pieces)):
            self.hands.plant(hole, pieces[hole])
            self.busy(GRAB)

    def shuffled(self, holes: Sequence[int]) -> list[int]:
        return self.rng.sample(holes, len(holes))

    def _hesitation(self) -> int:
        return self.ms(SLOW_HAND) if self.chance(0.75 * self.habits.fumbles) else 0

    def _lay_something_down(self) -> None:
        tuft, toy = LOADED._replace(tilt=90), Pose(tilt=self.rng.choice((0, 180)))
        if self.covered:
            lying = self.rng.choice((tuft, toy))._replace(lift=ON_THE_TILE)
            self.hands.lay_on(self.rng.choice(sorted(self.covered)), lying)

    # Mischief

    def between_turns(self) -> None:
        habits, planted = self.habits, self.hands.planted
        self._maybe_take_a_break()
        if self.chance(habits.toddler):
            self._make_a_mess(self.shuffled(planted)[: self.rng.randint(3, 6)], self.chance(habits.muddles))
        if self.chance(habits.all_out):
            self._make_a_mess(planted, muddled=False)
        if planted and self.chance(habits.same_tuft):
            self.later(0, partial(self._pull_again, self.rng.choice(planted), self.rng.randint(5, 15)))
        if self.chance(habits.sticks):
            self._stick(self.rng.choice(HOLES))
        if self.chance(habits.dying):
            self.set_dead(self.rng.choice(HOLES))
        if self.chance(habits.mashes):
            self.press(self.rng.choice(self.stray_buttons))
            self.wait(THINK)

    def fidget(self) -> None:
        """What happens to the garden and the box while a player makes up his mind."""
        habits = self.habits
        while self.hands.planted and self.chance(habits.touches):
            self.wiggle(self.rng.choice(self.hands.planted), habits.touch)
        if self.chance(habits.slips / 2):
            self.hands.bump(self.rng.randint(10, 120))
            self.busy(GRAB)
        if self.chance(habits.faults):
            self.hands.note("the bus fails")
            self.table.unplug(self.ms(habits.outage) / 1000)
        if self.chance(habits.faults):
            self.hands.note("the chips brown out")
            self.table.brown_out()

    def set_dead(self, hole: int, dead: bool = True) -> None:
        self.hands.note(f"the sensors of hole {hole} {'die' if dead else 'are back'}")
        self.table.set_dead(hole, dead)

    def take_a_break(self) -> None:
        self.hands.note("take a break")
        self.busy(BREAK)

    def _maybe_take_a_break(self) -> None:
        if self.chance(self.habits.breaks):
            self.take_a_break()

    def _make_a_mess(self, holes: list[int], muddled: bool) -> None:
        self.pull_up(holes)
        self.busy(FUSS)
        homes = self.shuffled(holes) if muddled else holes
        self.plant({home: self.hands.pieces[hole] for home, hole in zip(homes, holes, strict=True)})
        self.wait(THINK)

    def _pull_again(self, hole: int, times: int) -> None:
        if times and hole in self.hands.planted and not self.outcome:
            self.hands.lift(hole)
            self.busy(REACTION)
            self.hands.put_back(hole)
            self.later(self.ms(Time(4.5, 0.3)), partial(self._pull_again, hole, times - 1))

    def _stick(self, hole: int) -> None:
        rig, sensor = self.table.rig, self.rng.choice(self.settings.kit.sensors)
        ms, near = self.ms(self.habits.stuck), self.chance(0.5)
        if isinstance(rig, ExpanderRig):
            self.hands.note(f"the {sensor} switch of hole {hole} sticks at {near=} for {ms} ms")
            self.table.tamper(partial(rig.stick, sensor, hole, near))
            self.later(ms, partial(self.table.tamper, partial(rig.mend, sensor, hole)))
        else:
            self.set_dead(hole)
            self.later(ms, partial(self.set_dead, hole, False))

    # The end

    def finish(self) -> None:
        """The game is over on their table, or they have had enough of it."""
        if self.outcome and self.habits.cheers:
            self.busy(REACTION)
            self.clear_away(by_the_card=self.chance(0.5))
        elif self.habits.clears_at_once or not self.outcome:
            self.wait(FUSS)
            self.clear_away()
        self.wait(LAST_WORD, until=lambda: self.heard_a_winner)
        self.table.listen()

    def clear_away(self, by_the_card: bool = False) -> None:
        """Lifting the card takes all tufts out of the sensors' sight at once."""
        self.hands.note("lift the card" if by_the_card else "clear the garden")
        self.pull_up([] if by_the_card else self.hands.planted)
        self.covered.clear()
        self.hands.clear(tufts_in=False)

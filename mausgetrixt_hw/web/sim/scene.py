"""What every scene on the simulated table has, and the three scenes that belong to no one game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import part_of
from mausgetrixt_hw.sim.players.parent import Parent
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.web.captions import WHOLE
from mausgetrixt_hw.web.channel import DOUBLE_CLICK_MS
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.sim.seats import Seats

Job = Callable[[], object]


class Stage(NamedTuple):
    """All that a scene is played with."""

    table: Table
    page: Page
    seats: Seats
    rng: Random  # the luck of the simulated table
    show: Job  # has the page told how the scene stands now

    @contextmanager
    def hurry(self) -> Iterator[None]:
        """Let virtual time pass, for what nobody wants to wait for."""
        table = self.table
        clock, table.clock, table.every_scan = table.clock, None, False
        with self.page.goats.paused():
            yield
        table.clock, table.every_scan = clock, clock is not None
        if clock:
            clock.set(table.t)


class Scene:
    """What is going on at the page's simulated table: a game, an offer or a calibration.

    Its actions take their time, during which the table keeps the companion ticking. After one that has shown
    any news, the playground saves the seats, the referee, the pieces and `keep()`.
    """

    clicks: Sequence[str] = ()  # what `obey` takes from the public view
    secret_clicks: Sequence[str] = ()  # and from the view of the secrets
    toggles: Sequence[str] = ()  # those that a double click would take back at once

    def __init__(self, stage: Stage) -> None:
        self.stage, self.table = stage, stage.table
        self.step = 0  # counts up whenever a click that is still on its way has lost its meaning
        self.clicked_at = -DOUBLE_CLICK_MS

    @property
    def has_begun(self) -> bool:
        """Whether starting again would throw away something that a person did."""
        companion = self.table.companion
        return companion.session.referee.begun if companion.session else companion.mode is not None

    @property
    def is_over(self) -> bool:
        session = self.table.companion.session
        return session is not None and session.referee.finished

    @property
    def waits_for_a_person(self) -> bool:
        """If so the referee's clock stands still, as it would take a long pause for a decision."""
        return False

    def begin(self) -> None:
        """Called once, for a new game."""

    def keep(self) -> Json:
        """What `go_on` needs, and only this scene knows."""
        return {}

    def go_on(self, kept: Json) -> None:
        """Instead of `begin`, with the pieces laid and the referee awake. May raise for a damaged `kept`."""

    def for_goats(self) -> Json:
        return {}

    def for_mouse(self) -> Json:
        return {}

    def clips_of(self, cue: Cue) -> slice:
        """Those that the page says: none that ask for what cannot be done there, or talk to the computer."""
        return WHOLE

    def after_a_hurry(self, cues: list[Cue]) -> list[Cue]:
        """Those that are still worth hearing, of the cues that came while the table's clock raced."""
        return cues

    def obey(self, do: str, hole: int) -> None:
        """A click. One that does not fit the moment does nothing."""

    def act(self) -> None:
        """Called whenever no click is waiting."""

    def outlast_a_double_click(self) -> None:
        """Before the next buttons are offered, which may be just where the last ones were."""
        if (left := self.clicked_at + DOUBLE_CLICK_MS - self.table.t) > 0:
            self.table.wait_ms(left)


class TuftScene(Scene):
    """For a game without a scene.py of its own: a click pulls a tuft, or puts it back."""

    clicks = ("pull", "back")

    def begin(self) -> None:
        self.table.hands.clear(tufts_in=True)
        self.table.wait(1)

    def for_goats(self) -> Json:
        return {"planted": self.table.hands.planted, "over": self.is_over}

    def obey(self, do: str, hole: int) -> None:
        if do == "pull" and hole in self.table.hands.planted:
            self.table.pull(hole)
        elif do == "back" and hole not in self.table.hands.planted and not self.is_over:
            self.table.put_back(hole)


class OfferScene(Scene):
    """Asks whether to go on with the game that was cut off, for as long as it takes."""

    clicks = ("yes", "no")

    def __init__(self, stage: Stage, game: str, yes: Job, no: Job) -> None:
        super().__init__(stage)
        self._game, self._answers = game, {"yes": yes, "no": no}

    @property
    def has_begun(self) -> bool:
        return True

    def for_goats(self) -> Json:
        return {"phase": "go-on", "game": self._game}

    def obey(self, do: str, hole: int) -> None:
        if do in self._answers:
            self.outlast_a_double_click()
            self._answers[do]()


class BenchScene(Scene):
    """Takes the game's place at the simulated table while its sensors are being calibrated."""

    def __init__(self, stage: Stage, run: Run) -> None:
        super().__init__(stage)
        self.following = False
        self._run, self._parent = (
            run,
            Parent(stage.table.bed, stage.table.rig, stage.rng, pause_ms=(100, 200)),
        )

    def for_goats(self) -> Json:
        return {"phase": "calibrating"}

    def obey(self, do: str, hole: int) -> None:
        if do == "step" and not self._parent.busy:
            self._parent.obey(self.table.t, self._run.guide.view())
        elif do == "follow":
            self.following = not self.following

    def act(self) -> None:
        if self.following:
            self._parent.follow(self.table.t, self._run.guide.view())
        while self._parent.busy:
            self._parent.act(self.table.t)
            self.table.wait_ms(SCAN_MS)


def scene_of(game: str) -> type[Scene]:
    """Raises UserError."""
    own = part_of(game, "scene")
    return own.SCENE if own else TuftScene


def is_one_of(cue: Cue, *patterns: Cue) -> bool:
    """A pattern may leave facts out."""
    return any(cue.kind is each.kind and each.facts.items() <= cue.facts.items() for each in patterns)

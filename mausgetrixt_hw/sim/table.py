"""A whole simulated box at a table: hands, emulated chips, the real drivers and the companion."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any

from mausgetrixt_hw.base.board import SCAN_MS, Button
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.cues import Cue, Output
from mausgetrixt_hw.base.presses import HOLD_MS
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.menu import Pause
from mausgetrixt_hw.box.showtime import Showtime
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.pieces import Piece
from mausgetrixt_hw.garden.rules import Score
from mausgetrixt_hw.protocol import Referee
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import OPEN, Bed, Pose
from mausgetrixt_hw.sim.hands import SLIGHT, Hands
from mausgetrixt_hw.sim.rig import Rig
from mausgetrixt_hw.sim.rigs import make_rig

TAP_MS = 60
SHOWS_WITHIN_MS = 4 * SCAN_MS  # after which a virtual clock may leap to the next deadline
WAKES_WITHIN_MS = 120
RECONNECTS_WITHIN_MS = 800
PAUSE = 1.0  # seconds after each action of a scene, so that its readings have settled


class Table:
    """A whole simulated box, with hands to play on it.

    Each action returns when it is over. Time is virtual, unless there is a `clock`. Give a `rig` with its
    `bed`, and `sensors`, to play on a box of your own making. With `show`, the box is as entertaining as a
    real one. It remembers its lines in that folder, if `show` is one.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        seed: int | None = 0,
        *,
        outputs: Iterable[Output] = (),
        archive: Archive | None = None,
        clock: Clock | None = None,
        bed: Bed | None = None,
        rig: Rig | None = None,
        sensors: SensorMap | None = None,
        show: bool | Path = False,
    ) -> None:
        settings, self.rng = settings or Settings(), Random(seed)
        self.bed = bed or Bed()
        self.hands = Hands(self.bed, self.wait_ms, Random(self.rng.random()))
        self.hands.clear(tufts_in=settings.kit is not Kit.TUFT)
        self.rig = rig or make_rig(self.bed, settings, Random(self.rng.random()))
        self.t, self.clock = 0, clock
        self.heard: list[Cue] = []  # in the current game
        self.on_cue: Callable[[Cue], object] = lambda cue: None  # the players' ears, which outlast a game
        self.talking: Callable[[], bool] = lambda: False  # `listen` waits while this is true
        self.every_scan = clock is not None  # if not, idle stretches are leapt over
        self._outputs, self._archive, self._sensors = [self, *outputs], archive, sensors or self.rig.sensors
        self._show = show
        self.showtime: Showtime | None = None
        self._die = Random(self.rng.random())
        self._scan_until, self._moves = 0, -1
        self.switch_on(settings)

    def switch_on(self, settings: Settings | None = None) -> None:
        """Start a fresh companion. Called again, it is a restart without any farewell."""
        settings = settings or self.host.settings
        self.host: Host = Host(
            settings, self.rig.board, self._sensors, self._outputs, self._archive, self._die
        )
        self.companion = self.host.companion
        if self._show:
            self.showtime = Showtime(self.host, None if self._show is True else self._show)
        self.host.on_game_start.append(self.heard.clear)
        self.companion.t, self._awake_at = self.t, self.t + WAKES_WITHIN_MS
        self.host.open()
        self.wait_for_files()
        self._stir()

    def announce(self, cue: Cue) -> None:
        self.heard.append(cue)
        self.on_cue(cue)

    def close(self) -> None:
        self.companion.close()
        self.host.disk.close()
        self.rig.board.close()

    def __enter__(self) -> Table:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # What the companion makes of it

    @property
    def _session(self) -> Session:
        if self.companion.session is None:
            raise LookupError("no game is on")
        return self.companion.session

    @property
    def referee(self) -> Referee:
        return self._session.referee

    @property
    def view(self) -> Json:
        return self.referee.view()

    @property
    def score(self) -> Score:
        verdict = self.referee.verdict()
        return Score(verdict["roots"], verdict["mice"], verdict["eaten"])

    @property
    def winner(self) -> Any:
        return self.referee.verdict()["winner"]

    @property
    def outcomes(self) -> list[str | None]:
        return [turn["outcome"] for turn in self.referee.verdict()["turns"]]

    # Time

    def wait(self, seconds: float) -> None:
        self.wait_ms(round(seconds * 1000))

    def wait_ms(self, ms: int, until: Callable[[], object] = lambda: False) -> None:
        end = self.t + max(1, round(ms / SCAN_MS)) * SCAN_MS
        while self.t < end and not until():
            self.t = self._next_scan(end)
            if self.clock:
                self.clock.sleep_until(self.t)
            self.companion.tick(self.t)

    def hold_game(self, ms: int) -> None:
        """Let time pass for the box, but not for its referee."""
        for _ in range(ms // SCAN_MS):
            if session := self.companion.session:
                session.hold(SCAN_MS)
            self.wait_ms(SCAN_MS)

    @property
    def game_time(self) -> int:
        """On the referee's clock."""
        return self._session.game_time(self.t)

    def wait_for_files(self) -> None:
        """While the box is reading some, without letting its time pass."""
        while isinstance(self.companion.mode, Pause):
            self.host.disk.wait(SCAN_MS / 1000)
            self.host.disk.hand_over(self.t)

    def listen(self) -> None:
        """Let the voice finish."""
        while self.talking():
            self.wait(0.1)

    def _next_scan(self, end: int) -> int:
        if self.bed.moves != self._moves:
            self._moves = self.bed.moves
            self._stir()
        if self.every_scan or self.t < self._scan_until:
            return self.t + SCAN_MS
        due = self.companion.next_deadline()
        return end if due is None else min(end, max(self.t + SCAN_MS, due + -due % SCAN_MS))

    def _let_it_wake(self) -> None:
        """No hand is so quick that the box would take its move for how things were at the start."""
        if self.t < self._awake_at:
            self.wait_ms(self._awake_at - self.t)

    def _stir(self, ms: int = SHOWS_WITHIN_MS) -> None:
        self._scan_until = max(self._scan_until, self.t + ms)

    # Buttons and faults

    def set_button(self, button: str, down: bool) -> None:
        self._let_it_wake()
        self.rig.set_button(Button(button), down)
        self._stir(2 * SHOWS_WITHIN_MS)

    def tap(self, button: str, hold: bool = False) -> None:
        self.set_button(button, True)
        self.wait_ms(TAP_MS + HOLD_MS * hold)
        self.set_button(button, False)
        self.wait_ms(TAP_MS)

    def press(self, button: str, hold: bool = False) -> None:
        self.tap(button, hold)
        self.wait(PAUSE)

    def roll(self, face: str) -> None:
        """Enter the real die, and wait until another roll would not be a slip of the finger."""
        self.press(face)
        self.wait(PAUSE)

    def tamper(self, change: Callable[[], object]) -> None:
        """Do something to the rig. The table skips scans while nothing moves, so it has to be told."""
        change()
        self._stir()

    def set_dead(self, hole: int, dead: bool = True) -> None:
        self.rig.set_dead(hole, dead)
        self._stir()

    def set_unplugged(self, unplugged: bool) -> None:
        self.rig.set_unplugged(unplugged)
        self._stir(RECONNECTS_WITHIN_MS)

    def unplug(self, seconds: float) -> None:
        self.set_unplugged(True)
        self.wait(seconds)
        self.set_unplugged(False)
        self.wait_ms(RECONNECTS_WITHIN_MS)

    def brown_out(self) -> None:
        self.rig.brown_out()
        self._stir(RECONNECTS_WITHIN_MS)
        self.wait_ms(RECONNECTS_WITHIN_MS)

    # Scenes

    def set_up(self, layout: Mapping[int, Piece] | None = None) -> None:
        """Hang the pieces in the order of `layout`, by default at hole 1, 2 and so on, and press done."""
        for hole, piece in (
            layout or dict(zip(HOLES, self.host.settings.rules.pieces, strict=False))
        ).items():
            self.hang(hole, piece)
        self.press("done")

    def hang(self, hole: int, piece: Piece | None) -> None:
        """From below, or with its tuft from above if the hole is open."""
        self._let_it_wake()
        self.wait_ms(SHOWS_WITHIN_MS)
        if self.bed.poses[hole] is OPEN:
            self.hands.plant(hole, piece)
        else:
            self.hands.hang(hole, piece)
        self.wait(PAUSE)

    def pull(self, hole: int) -> Piece | None:
        self.hands.lift(hole)
        self.wait(PAUSE)
        return self.hands.pieces[hole]

    def put_back(self, hole: int, into: int | None = None) -> None:
        self.hands.put_back(hole, into)
        self.wait(PAUSE)

    def nibble(self, hole: int) -> Piece | None:
        piece = self.hands.take(hole)
        self.wait(PAUSE)
        return piece

    def wiggle(self, hole: int, seconds: float = 1, push: Pose = SLIGHT) -> None:
        self.hands.wiggle(hole, round(seconds * 1000), push)
        self.wait(PAUSE)

    def move_mouse(self, den: int, to: int) -> None:
        self.hang(to, self.nibble(den))

    def clear_garden(self) -> None:
        self.hands.clear(tufts_in=self.host.settings.kit is not Kit.TUFT)
        self.wait(PAUSE)

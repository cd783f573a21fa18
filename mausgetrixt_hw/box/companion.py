"""The loop that joins the parts: a board's scans go in, cues and lamps come out."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from mausgetrixt_hw.announce.lights import LightShow
from mausgetrixt_hw.announce.output_queue import OutputQueue
from mausgetrixt_hw.base.board import SCAN_MS, Board, Button, Inputs, Lamps
from mausgetrixt_hw.base.cues import Cue, Output
from mausgetrixt_hw.base.presses import TAP_ON_RELEASE, Press, Presses
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.events import Event, Resume, Undo
from mausgetrixt_hw.games.protocol import Mode
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.sensing.wiring import SensorMap

_CAGE = frozenset({Button.CAGE})


class _Running(NamedTuple):
    mode: Mode
    then: Callable[[], object]


class Companion:
    """Knows neither the games nor the menu: it routes to the session, or to a mode that has taken over.

    Everything but `submit` belongs to the one thread that calls `tick`.
    """

    def __init__(self, board: Board, sensors: SensorMap | None, opening_ms: int, die: Random) -> None:
        self.board, self.sensors = board, sensors
        self.t = 0
        self.touched_at = 0  # when a button was last pressed or the game last had something to say
        self.inputs: Inputs = {}
        self.session: Session | None = None
        self.lights = LightShow(opening_ms)
        self.speech = OutputQueue([self.lights])
        self.on_press: Callable[[Press], bool] = lambda press: False  # true if it has dealt with the press
        self.on_cues: Callable[[], None] = lambda: None  # after the game has said something
        self.on_tick: list[Callable[[int], None]] = []
        self._die = die
        self._running: _Running | None = None
        self._presses = Presses()
        self.down: frozenset[Button] = frozenset()
        self._sensed = False
        self._rolled_on_tap = False
        self._lamps: Lamps | None = None
        self._jobs: deque[Callable[[], object]] = deque()

    @property
    def mode(self) -> Mode | None:
        return self._running.mode if self._running else None

    @property
    def sound_problem(self) -> str | None:
        """Why the voice is mute, if there is one and it is."""
        return next(filter(None, (getattr(output, "problem", None) for output in self.speech.outputs)), None)

    def add_output(self, output: Output) -> None:
        """One that has an `advance` method is also told the time at each tick."""
        self.speech.outputs.append(output)
        if advance := getattr(output, "advance", None):
            self.on_tick.append(advance)

    def submit(self, job: Callable[[], object]) -> None:
        """From any thread: have the next tick do this."""
        self._jobs.append(job)

    def tick(self, t: int) -> None:
        self.t = t
        inputs, down, stirring = self.board.scan(t)
        if stirring:
            self.touched_at = t
        self._advance(t)
        if (
            inputs is not self.inputs
            or not self._sensed
            or (down is not self.down and _CAGE & (down ^ self.down))
        ):
            self._sense(inputs, Button.CAGE in down)
        if down or self.down:
            self._buttons(down)
        while self._jobs:
            self._jobs.popleft()()
        if self.speech.waiting:
            self.speech.flush(t)
        if (lamps := self.lights.lamps(t)) is not self._lamps:
            self._lamps = lamps
            self.board.show(lamps)
        for listener in self.on_tick:
            listener(t)

    def next_deadline(self) -> int | None:
        """When a tick is next needed if no sensor and no button changes. Lights are left out."""
        if self._jobs or self.speech.waiting or not self._sensed:
            return self.t + SCAN_MS
        deadlines = [part.next_deadline() for part in (self.session, self.mode, self._presses) if part]
        return min((due for due in deadlines if due is not None), default=None)

    def play(self, session: Session | None) -> None:
        """Put away the game that is on, and go on with this one."""
        if self.session:
            self.session.close()
        self.session, self._sensed, self._running = session, False, None

    def run(self, mode: Mode, then: Callable[[], object]) -> None:
        """Let a mode have the buttons until it is finished. A game that is on still sees its sensors."""
        self._running, self._sensed = _Running(mode, then), False

    def resume(self) -> None:
        if self.session:
            self._game_says(self.session, self.session.feed(self.t, [Resume()]))

    def say(self, *cues: Cue) -> None:
        self.speech.say(self.t, [cue.at(self.t) for cue in cues])

    def say_again(self) -> None:
        self.say(*self.speech.last_words)

    def feed(self, event: Event) -> None:
        """An input from the players, as a button or the page gives it."""
        if session := self.session:
            self.touched_at = self.t
            if sound := session.game.press_sounds.get(type(event)):
                self.say(sound)
            self._game_says(session, session.feed(self.t, [event], from_players=True))

    def undo(self) -> None:
        """For a page or a keyboard. Unlike holding `no`, it is never taken for an answer."""
        if not self._running:
            self.feed(Undo())

    def press(self, press: Press) -> None:
        self.touched_at = self.t
        if self._running:
            self._mode_says(self._running.mode.press(self.t, press))
            return
        if self.session and self.session.referee.asking and press.button in TAP_ON_RELEASE:
            press = Press(press.button)  # a child answers with a firm hand
        if not self.on_press(press) and self.session:
            self._press_in_game(self.session, press)

    def close(self) -> None:
        self.play(None)
        self.speech.flush(self.t)

    def _advance(self, t: int) -> None:
        if (session := self.session) and (due := session.next_deadline()) is not None and due <= t:
            self._game_says(session, session.advance(t))
        if self._running:
            self._mode_says(self._running.mode.advance(t))

    def _sense(self, inputs: Inputs, cage_down: bool) -> None:
        self.inputs, self._sensed = inputs, True
        if session := self.session:
            readings = self.sensors.read(inputs) if self.sensors else None
            if events := session.referee.sense(readings, cage_down):
                self._game_says(session, session.feed(self.t, events))
        if self._running:
            self._mode_says(self._running.mode.sense(self.t, inputs))

    def _buttons(self, down: frozenset[Button]) -> None:
        if TAP_ON_RELEASE & (down - self.down):
            self.say(calls.CLICK())  # what it means shows only at the release
        self.down = down
        for press in self._presses.feed(self.t, down - _CAGE):
            self.press(press)

    def _press_in_game(self, session: Session, press: Press) -> None:
        if press == Press(Button.ROLL, held=True) and self._rolled_on_tap:
            return  # a finger that rests on the button is not asking for a second roll
        meaning = (
            Undo() if press == Press(Button.NO, held=True) else session.referee.interpret(press, self._die)
        )
        self._rolled_on_tap = not isinstance(meaning, Sequence)
        if not isinstance(meaning, Sequence):
            self.feed(meaning)
        elif meaning:
            self.say(*meaning)
        elif press.button is Button.YES:
            self.say_again()

    def _game_says(self, session: Session, cues: list[Cue]) -> None:
        if cues:
            self.touched_at, recorder = self.t, session.recorder
            self.speech.remember(cues)
            self.speech.say(self.t, cues, partial(recorder.is_safe, session.ticket) if recorder else None)
            self.on_cues()

    def _mode_says(self, cues: list[Cue]) -> None:
        if cues:
            self.touched_at = self.t
            self.say(*cues)
        if (running := self._running) and running.mode.finished:
            self._running = None
            running.then()

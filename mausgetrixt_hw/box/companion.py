"""The loop that joins the parts: a board's scans go in, cues and lamps come out."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from mausgetrixt_hw.announce.lights import Lights
from mausgetrixt_hw.announce.output_queue import OutputQueue
from mausgetrixt_hw.base.board import SCAN_MS, Board, Button, Inputs, Lamps, Scan
from mausgetrixt_hw.base.cues import Cue, Output, Signal
from mausgetrixt_hw.base.errors import reraise
from mausgetrixt_hw.base.presses import TAP_ON_RELEASE, Press, Presses
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.loose_wires import LooseWires
from mausgetrixt_hw.events import Event, GivenUp, Undo
from mausgetrixt_hw.protocol import Mode
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.sensing.flicker import FlickerFilter
from mausgetrixt_hw.sensing.kits import Readings
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import Settings

log = logging.getLogger(__name__)

WAKING_MS = 50  # a button that goes down this soon was down already, and has only just been debounced
_CAGE = frozenset({Button.CAGE})


class _Running(NamedTuple):
    mode: Mode
    then: Callable[[], object]
    stops_the_clock: bool


class Companion:
    """Scans the board, and passes what has changed to the game or to a mode.

    Everything but `submit` belongs to the one thread that calls `tick`.
    """

    def __init__(self, board: Board, sensors: SensorMap | None, settings: Settings, die: Random) -> None:
        self.board, self.sensors = board, sensors
        self.t = 0
        self.touched_at = 0  # when a button was last pressed or the game last had something to say
        self.stirred_at = 0  # when a button last began to move
        self.fitted = frozenset(settings.buttons)
        self.inputs: Inputs = {}
        self.session: Session | None = None
        self.lights = Lights(settings.opening_ms, settings.leds)
        self.speech = OutputQueue([self.lights], lambda error: self.on_error(error))
        self.flicker = FlickerFilter()
        self.on_error: Callable[[Exception], None] = reraise
        self.on_press: Callable[[Press], bool] = lambda press: False  # true if it has dealt with the press
        self.on_cues: Callable[[], None] = lambda: None  # after the game has said something
        self.present: Callable[[Session, list[Cue]], list[Cue]] = lambda session, cues: cues  # the show
        self.on_tick: list[Callable[[int], None]] = [self._show_lamps]
        self.die = die
        self._running: _Running | None = None
        self._presses, self.loose_wires = Presses(), LooseWires()
        self.down: frozenset[Button] = frozenset()
        self._awake_at: int | None = None
        self._jammed: frozenset[Button] = frozenset()  # down since the start, so not pressed
        self._sensed = False
        self._rolled_on_tap = False
        self.test_lamps: Lamps | None = None  # shown in place of the game's lights
        self._lamps: Lamps | None = None
        self._jobs: deque[Callable[[], object]] = deque()

    @property
    def mode(self) -> Mode | None:
        return self._running.mode if self._running else None

    @property
    def buttons(self) -> frozenset[Button]:
        """Those that work. A game that needs more than the box has is played with the page's."""
        if self.session and not self.session.game.can_do_with(self.fitted):
            return frozenset(Button)
        return self.fitted - self.loose_wires.out

    @property
    def can_ask(self) -> bool:
        return {Button.YES, Button.NO} <= self.buttons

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

    def guarded(self, job: Callable[..., object], *arguments: object) -> None:
        try:
            job(*arguments)
        except Exception as error:
            self.on_error(error)

    def tick(self, t: int) -> None:
        """Only the board can make it raise, and then a restart that opens it anew is the best cure."""
        if self._running and self._running.stops_the_clock and self.session:
            self.session.hold(t - self.t)
        self.t = t
        self.guarded(self._follow, t, self.board.scan(t))
        while self._jobs:
            self.guarded(self._jobs.popleft())
        for listener in self.on_tick:
            self.guarded(listener, t)

    def next_deadline(self) -> int | None:
        """When a tick is next needed if no sensor and no button changes. Lights are left out."""
        if self._jobs or not self._sensed:
            return self.t + SCAN_MS
        flicker = self.flicker if self.session else None
        parts = self.session, self.mode, self._presses, self.loose_wires, flicker
        deadlines = [part.next_deadline() for part in parts if part]
        return min((due for due in deadlines if due is not None), default=None)

    def play(self, session: Session | None) -> None:
        """Put away the game that is on, and go on with this one."""
        if self.session:
            self.session.close()
        self.session, self._sensed, self._running = session, False, None

    def run(self, mode: Mode, then: Callable[[], object]) -> None:
        """Let a mode have the buttons until it is finished. A game that is on still sees its sensors."""
        session = self.session
        stops_the_clock = session is not None and session.game.is_led_by_the_box(session.referee)
        self._running, self._sensed = _Running(mode, then, stops_the_clock), False

    def leave_mode(self) -> None:
        """Without its `then`."""
        self._running = None

    def say(self, *cues: Cue) -> None:
        self._tell([cue.at(self.t) for cue in cues])

    def say_again(self) -> None:
        self.say(*self.speech.last_words)

    def feed(self, event: Event) -> None:
        """An input from the players, as a button or the page gives it."""
        if session := self.session:
            self.touched_at = self.t
            if sound := session.game.press_sounds.get(type(event)):
                self.say(sound)
            with session.at_fault():
                self._game_says(session.feed(self.t, [event], from_players=True))

    def undo(self) -> None:
        """For a page or a keyboard. Unlike holding `no`, it is never taken for an answer."""
        if not self._running:
            self.feed(Undo())

    def press(self, press: Press) -> None:
        self.touched_at = self.t
        if self._running:
            self._ask_mode(lambda mode: mode.press(self.t, press))
            return
        if press.held and press.button in TAP_ON_RELEASE and self._is_asking():
            press = Press(press.button)  # a child answers with a firm hand
        elif press.button is Button.YES and not self.can_ask:
            press = Press(Button.YES)  # there is no menu without the cross
        if not self.on_press(press) and self.session:
            with self.session.at_fault():
                self._press_in_game(self.session, press)

    def close(self) -> None:
        self.play(None)

    def _follow(self, t: int, scan: Scan) -> None:
        inputs, down, stirring = scan
        if self._awake_at is None:
            self._awake_at = t + WAKING_MS
        if stirring:
            self.stirred_at = t
        self._advance(t)
        cage_moved = down is not self.down and _CAGE & (down ^ self.down)
        if inputs is not self.inputs or not self._sensed or cage_moved:
            self._sense(inputs, Button.CAGE in down)
        if down or self.down or self.loose_wires.out:
            self._buttons(down, awake=t >= self._awake_at)

    def _show_lamps(self, t: int) -> None:
        if (lamps := self.test_lamps or self.lights.lamps(t)) is not self._lamps:
            self._lamps = lamps
            self.board.show(lamps)

    def _advance(self, t: int) -> None:
        if (session := self.session) and (due := session.next_deadline()) is not None and due <= t:
            with session.at_fault():
                self._game_says(session.advance(t))
        if session and (due := self.flicker.next_deadline()) is not None and due <= t:
            self._sensed = False
        if self._running:
            self._ask_mode(lambda mode: mode.advance(t))

    def _sense(self, inputs: Inputs, cage_down: bool) -> None:
        self.inputs, self._sensed = inputs, True
        if session := self.session:
            readings, given_up = self._read(inputs)
            with session.at_fault():
                sensed = session.referee.sense(readings, cage_down)
                if sensed:
                    self.loose_wires.note_a_move()
                if events := [*given_up, *sensed] if session.game.needs_sensors else sensed:
                    self._game_says(session.feed(self.t, events))
        if self._running:
            self._ask_mode(lambda mode: mode.sense(self.t, inputs))

    def _read(self, inputs: Inputs) -> tuple[Readings | None, list[Event]]:
        if self.sensors is None:
            return None, []
        before = self.flicker.given_up
        readings = self.flicker.read(self.t, self.sensors.read(inputs), self.sensors.levels)
        return readings, [GivenUp(*place) for place in sorted(self.flicker.given_up - before)]

    def _buttons(self, down: frozenset[Button], awake: bool) -> None:
        self._jammed = self._jammed & down if awake else down
        was_any_loose = bool(self.loose_wires.loose)
        trusted = self.loose_wires.feed(self.t, down - _CAGE - self._jammed, self._wants_many_presses())
        pressed, self.down = trusted - self.down, down
        if self.loose_wires.loose and not was_any_loose:
            log.warning("this button has a loose wire, and is ignored: %s", ", ".join(self.loose_wires.loose))
            self.say(calls.TROUBLE(what=calls.Trouble.LOOSE_BUTTON))
        if TAP_ON_RELEASE & pressed:
            self.say(calls.CLICK())  # what it means shows only at the release
        for press in self._presses.feed(self.t, trusted):
            is_an_objection = press == Press(Button.NO) and self._running is None
            if self.can_ask or not is_an_objection:  # which would only lead to a question
                self.press(press)

    def _wants_many_presses(self) -> bool:
        is_played_on_buttons = self.session is not None and self.session.game.needs_buttons
        return self._running is not None or (is_played_on_buttons and self._is_asking())

    def _is_asking(self) -> bool:
        if self.session is None:
            return False
        with self.session.at_fault():
            return self.session.referee.asking

    def _press_in_game(self, session: Session, press: Press) -> None:
        if press == Press(Button.ROLL, held=True) and self._rolled_on_tap:
            return  # a finger that rests on the button is not asking for a second roll
        is_undo = press == Press(Button.NO, held=True)
        meaning = Undo() if is_undo else session.referee.interpret(press, self.die)
        self._rolled_on_tap = not isinstance(meaning, Sequence)
        if not isinstance(meaning, Sequence):
            self.feed(meaning)
        elif meaning:
            self.say(*meaning)
        elif press.button is Button.YES:  # with no question open, so an old one is not asked again
            self.say(*(cue for cue in self.speech.last_words if cue.kind.signal is not Signal.QUESTION))

    def _game_says(self, cues: list[Cue]) -> None:
        if cues:
            self.touched_at = self.t
            cues = self._presented(cues)
            self.speech.remember(cues)
            self._tell(cues)
            self.on_cues()

    def _tell(self, cues: list[Cue]) -> None:
        """A game may not know of a button that has come loose, so its questions are left out here."""
        if not self.can_ask:
            cues = [cue for cue in cues if not (cue.kind.of_a_game and cue.kind.signal is Signal.QUESTION)]
        if lacking := frozenset(Button) - self.buttons:
            cues = [replace(cue, lacking=lacking) for cue in cues]
        self.speech.say(cues)

    def _presented(self, cues: list[Cue]) -> list[Cue]:
        try:
            return self.present(self.session, cues) if self.session else cues
        except Exception as error:  # the game is worth more than its show
            self.on_error(error)
            return cues

    def _ask_mode(self, call: Callable[[Mode], list[Cue]]) -> None:
        if (running := self._running) is None:
            return
        try:
            cues, finished = call(running.mode), running.mode.finished
        except Exception:
            self._running = None
            raise
        if cues:
            self.touched_at = self.t
            self.say(*cues)
        if finished and self._running is running:
            self._running = None
            running.then()


def run_alone(board: Board, mode: Mode, outputs: Iterable[Output]) -> Companion:
    """A companion with no game around its one mode, as `calibrate` needs."""
    companion = Companion(board, None, Settings(), die=Random())
    for output in outputs:
        companion.add_output(output)
    companion.run(mode, then=lambda: None)
    return companion

"""`play` on the simulated board, in a terminal. The table's clock stands still while it waits for a key."""

import sys
from contextlib import closing, suppress
from random import Random

from mausgetrixt_hw.announce.console import Console
from mausgetrixt_hw.announce.voice import Voice, open_voice
from mausgetrixt_hw.base.board import DIE_BUTTONS, Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.cli.drawing import Drawing
from mausgetrixt_hw.garden.calls import START
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.paths import recordings_dir
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.match import Match
from mausgetrixt_hw.sim.table import Table

_KEYS = {"": Button.ROLL, "y": Button.YES, "j": Button.YES, "n": Button.NO, "d": Button.DONE}
_KEYS |= {str(number): button for number, button in enumerate(DIE_BUTTONS, 1)}


class _Quit(Exception):
    pass


class _Terminal:
    def __init__(self, settings: Settings, voice: Voice, seed: int | None) -> None:
        self._settings, self._voice, self._rng = settings, voice, Random(seed)
        self._pen, self._console = Drawing(settings.language), Console(settings)
        # Nobody needs to hear the computer being told what to hang.
        self._hushed = settings.game == "mausgetrixt"
        archive = Archive(Shelf(recordings_dir(settings), settings.recordings_mb))
        self.table = Table(settings, self._rng.getrandbits(64), outputs=[self], archive=archive)
        self.table.host.on_settings += [
            lambda new, _: voice.apply(new),
            lambda new, _: self._console.apply(new),
        ]

    def announce(self, cue: Cue) -> None:
        self._hushed &= cue.kind is not START
        if not self._hushed:
            self._voice.announce(cue)
            self._console.announce(cue)

    def play(self) -> None:
        try:
            with suppress(_Quit):
                self._play_garden() if self._settings.game == "mausgetrixt" else self._play_by_buttons()
        except KeyboardInterrupt:
            print()
            self._put_away()
            raise
        self._put_away()

    def _put_away(self) -> None:
        session = self.table.companion.session
        self.table.close()
        if session and session.recorder and session.recorder.path and not session.recorder.failed:
            self._show(self._pen.words["saved"].format(path=session.recorder.path))

    def _play_garden(self) -> None:
        match, pen, positions = (
            Match(self.table, self._rng.getrandbits(64)),
            self._pen,
            self._settings.positions,
        )
        match.on_wiggles = lambda holes: self._show(
            pen.words["wiggled"].format(holes=", ".join(map(str, holes)))
        )
        self._show(pen.words["intro"], pen.words["hiding"])
        match.set_up()
        while not match.garden.outcome():
            self._ask("roll")
            # Held, as some kits cannot see that a bare tuft was pulled.
            self.table.press(Button.ROLL, hold=True)
            match.rolled(face := Face(self.table.view["face"]))
            match.mouse_turn() if face is Face.MOUSE else self._goat_turn(match, face)
        match.finish()
        self._show(pen.underground(positions, match.garden.tufts))
        self._voice.wait(20)

    def _goat_turn(self, match: Match, face: Face) -> None:
        tufts = match.garden.tufts
        self._show(self._pen.garden(self._settings.positions, tufts.keys(), self.table.view))
        while (hole := self._ask("hole").lstrip("0")) not in map(str, tufts):
            self._show(self._pen.words["no-hole"])
        piece = tufts[int(hole)]
        self._show(self._pen.pulled(int(hole), piece))
        keep = piece is not None and face.matches(piece.colour) and not self._ask("keep").startswith("n")
        match.pull(int(hole))
        match.settle_pull(int(hole), keep)

    def _play_by_buttons(self) -> None:
        self._show(self._pen.words["buttons"])
        self.table.wait(1)
        commands = {"u": self.table.companion.undo, "m": self.table.host.open_menu}
        while self.table.view["game"] == self._settings.game and not self.table.referee.finished:
            if not self.table.companion.mode:
                self._show(self._pen.pawns(self.table.view))
            key = self._ask(None)
            if key in _KEYS:
                self.table.press(_KEYS[key])
            elif key in commands:
                commands[key]()
            else:
                self._show(self._pen.words["buttons"])
                continue
            self.table.wait(5)
        self._voice.wait(20)

    def _show(self, *lines: str) -> None:
        self._console.flush()
        print(*lines, sep="\n", flush=True)

    def _ask(self, prompt: str | None) -> str:
        self._console.flush()
        if sys.stdin is None:  # started without any input
            raise _Quit
        try:
            answer = input(self._pen.words[prompt] if prompt else "> ").strip().lower()
        except UnicodeDecodeError:
            return "?"
        except EOFError:
            print()
            raise _Quit from None
        if answer in ("q", "quit"):
            raise _Quit
        return answer


def play_in_terminal(settings: Settings, seed: int | None) -> int:
    with closing(open_voice(settings)) as voice:
        voice.ready(timeout=2)  # so that a word about missing sound comes first
        _Terminal(settings, voice, seed).play()
    return 0

"""`play` on the simulated board, in a terminal. The table's clock stands still while it waits for a key."""

import sys
from contextlib import closing, suppress
from random import Random

from mausgetrixt_hw.announce.console import Console
from mausgetrixt_hw.announce.voice import Voice, open_voice
from mausgetrixt_hw.base.cues import Cue, CueKind
from mausgetrixt_hw.cli.drawing import Drawing
from mausgetrixt_hw.cli.games import commands_of
from mausgetrixt_hw.paths import recordings_dir
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.table import Table


class _Quit(Exception):
    pass


class Terminal:
    """A simulated table with a keyboard and a screen. Each game has its own `play` for it in cli/games/."""

    def __init__(self, settings: Settings, voice: Voice, seed: int | None) -> None:
        self.rng, self.drawing = Random(seed), Drawing(settings.language)
        self._voice, self._console = voice, Console(settings)
        self._hushed_until: CueKind | None = None
        archive = Archive(Shelf(recordings_dir(settings), settings.recordings_mb))
        self.table = Table(settings, self.rng.getrandbits(64), outputs=[self], archive=archive)

    def hush_until(self, kind: CueKind) -> None:
        self._hushed_until = kind

    def announce(self, cue: Cue) -> None:
        if self._hushed_until in (None, cue.kind):
            self._hushed_until = None
            self._voice.announce(cue)
            self._console.announce(cue)

    def apply(self, settings: Settings) -> None:
        self._voice.apply(settings)
        self._console.apply(settings)

    def play(self) -> None:
        try:
            with suppress(_Quit):
                commands_of(self.table.host.settings.game).play(self)
                self._console.flush()
                self._voice.wait(20)
        except KeyboardInterrupt:
            print()
            self._put_away()
            raise
        self._put_away()

    def _put_away(self) -> None:
        session = self.table.companion.session
        self.table.close()
        if session and session.recorder and session.recorder.path and not session.recorder.failed:
            self.show(self.drawing.words["saved"].format(path=session.recorder.path))

    def show(self, *lines: str) -> None:
        self._console.flush()
        print(*lines, sep="\n", flush=True)

    def ask(self, prompt: str | None) -> str:
        self._console.flush()
        if sys.stdin is None:  # started without any input
            raise _Quit
        try:
            answer = input(self.drawing.words[prompt] if prompt else "> ").strip().lower()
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
        Terminal(settings, voice, seed).play()
    return 0

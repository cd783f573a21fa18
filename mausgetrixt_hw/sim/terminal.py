"""`play` on the simulated board, in a terminal. The table's clock stands still while it waits for a key."""

import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random

from mausgetrixt_hw.announce.console import Console, wrapped
from mausgetrixt_hw.announce.voice import Voice
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue, CueKind
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.offers import Offer, Proposal
from mausgetrixt_hw.paths import data_dir, recordings_dir
from mausgetrixt_hw.protocol import working_games
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.drawing import Drawing
from mausgetrixt_hw.sim.table import Table

_YES, _NO = ("y", "yes", "j", "ja"), ("", "n", "no", "nein")


class _Quit(Exception):
    pass


class Terminal:
    """A simulated table with a keyboard and a screen. Each game's commands.py has a `play` for it."""

    def __init__(self, settings: Settings, voice: Voice, seed: int | None) -> None:
        for game in working_games():  # all of them, as the menu can choose another
            settings = game.in_a_terminal(settings)
        self.language = settings.language
        self.rng, self.drawing = Random(seed), Drawing(settings.language)
        self._voice, self._console = voice, Console(settings)
        self._hushed_until: CueKind | None = None
        archive = Archive(Shelf(recordings_dir(settings), settings.recordings_mb))
        self.table = Table(
            settings,
            self.rng.getrandbits(64),
            outputs=[self],
            archive=archive,
            show=data_dir(settings),
        )
        self.is_first_round = True
        assert self.table.showtime
        self.showtime = self.table.showtime
        self.showtime.speak_names()
        self.table.host.on_game_end.append(self._keep_the_roles)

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

    def play(self, play_a_round: Callable[["Terminal"], None]) -> None:
        """Round after round, until the person quits."""
        try:
            with suppress(_Quit):
                self._play_rounds(play_a_round)
                self._console.flush()
                self._voice.wait(20)
        except KeyboardInterrupt:
            print()
            self._put_away()
            raise
        self._put_away()

    def _play_rounds(self, play_a_round: Callable[["Terminal"], None]) -> None:
        companion = self.table.companion
        while True:
            play_a_round(self)
            session, self.is_first_round = companion.session, False
            if not (session and session.referee.finished and self._wants_another_round()):
                return
            companion.press(Press(Button.YES))  # without a scan, so that the game can lay its table first
            self._say_where(session)

    def _wants_another_round(self) -> bool:
        """The box has made its offer. After a no to a house rule, it offers a round without one."""
        while True:
            proposal = self.table.host.proposal
            goal = proposal.goal if proposal else None
            answer = self.ask("house-rule", goal=goal) if goal else self.ask("again")
            if answer in _YES:
                return True
            if answer in _NO:
                self.table.press(Button.NO)
                if not goal:
                    return False

    def _keep_the_roles(self) -> None:
        """The usual offer may pass the roles on, but here the computer keeps its own."""
        host = self.table.host
        host.proposal = host.proposal or Proposal(Offer.PLAY_AGAIN, {})

    def _put_away(self) -> None:
        session = self.table.companion.session
        self.showtime.save()
        self.table.close()
        self._say_where(session)

    def _say_where(self, session: Session | None) -> None:
        if session and session.recorder and session.recorder.path and not session.recorder.failed:
            self._console.flush()
            saved = self.drawing.words["saved"].format(path=session.recorder.path)
            print(saved, flush=True)  # unwrapped, so that the path can be copied

    def show(self, *lines: str) -> None:
        self._console.flush()
        print(*map(wrapped, lines), sep="\n", flush=True)

    def ask(self, prompt: str | None, **facts: object) -> str:
        self._console.flush()
        if sys.stdin is None:  # started without any input
            raise _Quit
        question = self.drawing.words[prompt].format(**facts) if prompt else "> "
        try:
            answer = input(wrapped(question)).strip().lower()
        except UnicodeDecodeError:
            return "?"
        except EOFError:
            print()
            raise _Quit from None
        if answer in ("q", "quit"):
            raise _Quit
        return answer

"""Joins the show to a host: its memory on disk, the names' clips, and what it offers after a game."""

import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from mausgetrixt_hw.announce.studio.names import render_names
from mausgetrixt_hw.base import stored
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import Trouble
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.show import Memory, Presenter, Show
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import onlooker_of
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.recording.shelf import Players
from mausgetrixt_hw.settings import Settings

log = logging.getLogger(__name__)

_FILE = "show.json"
_Count = Annotated[int, Meta(ge=0, lt=2**53)]


class _ShowFile(Struct, tag_field="version", tag=1):
    said: dict[str, _Count]
    winners: list[str]
    rounds: _Count
    has_asked: bool
    notes: dict[str, dict[str, _Count]] = {}


def load_memory(folder: Path) -> Memory | None:
    """None if there is none yet. One that cannot be read counts as an empty one."""
    try:
        file = stored.load(folder / _FILE, _ShowFile)
    except UserError as error:
        log.warning("%s cannot be read, so the show starts afresh: %s", folder / _FILE, error)
        return Memory(has_asked=True)
    if file is None:
        return None
    return Memory(Counter(file.said), file.winners, file.rounds, file.has_asked, file.notes)


def save_memory(folder: Path, memory: Memory) -> None:
    with suppress(OSError):  # the recorder already warns of a disk that refuses
        stored.save(folder / _FILE, _ShowFile(**vars(memory)))


class Showtime:
    """Runs the show on a box: it keeps the show's memory, and has the children's names spoken.

    Without a `folder` it remembers nothing from one start to the next.
    """

    def __init__(self, host: Host, folder: Path | None = None) -> None:
        memory = load_memory(folder) if folder else None
        self.memory, self.is_new = memory or Memory(), memory is None
        self.names_problem: str | None = None  # why the voice cannot say the names
        self._host, self._folder = host, folder
        self._session: Session | None = None
        self._show: Show | None = None
        self._round = self.memory.rounds
        self._noted: tuple[Path, Players] | None = None
        self._render: Callable[[Settings], str | None] | None = None
        host.companion.present, host.memory = self._present, self.memory
        host.on_game_end.append(self._game_ends)
        host.on_settings.append(self._settings_change)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that are in use."""
        return self._settings.names

    def cast(self, view: Json) -> Json:
        """Who sits where in the game that is on, which has this view."""
        return onlooker_of(view).cast(view, self._settings, self._round)

    def speak_names(self, render: Callable[[Settings], str | None] | None = None) -> None:
        """Have the names' clips made, now and whenever the names or the language change."""
        self._render = render or render_names
        if self._host.settings.names:
            self._host.disk.read(partial(self._render, self._host.settings), self._rendered)

    def save(self) -> None:
        if self._folder:
            self._host.disk.do(partial(save_memory, self._folder, self.memory.copy()), key=save_memory)

    @property
    def _settings(self) -> Settings:
        """Without the names, if the voice cannot say them."""
        return replace(self._host.settings, names=()) if self.names_problem else self._host.settings

    def _present(self, session: Session, cues: list[Cue]) -> list[Cue]:
        if self._show is None or session is not self._session:
            if self._session is None and not session.referee.begun:
                self.memory.winners.clear()  # another evening, as no game was cut off
            presenter = (session.game.presenter or Presenter)(self.memory)
            self._show = Show(presenter, self.memory)
            self._session, self._round = session, self.memory.rounds
        notes = dict(self.memory.notes)
        shown = self._show.present(cues, session.referee.view(), self._settings)
        if self.memory.notes != notes or any(cue.kind.yields for cue in shown):
            self.save()  # so that a game that is cut off does not repeat its lines
        self._note_the_players(session)
        return shown

    def _note_the_players(self, session: Session) -> None:
        """For the page's past games. A recording has no path before its first turn."""
        archive, path = self._host.archive, session.recorder and session.recorder.path
        players = Players(self.names, self._host.settings.computer, self._round)
        if archive and path and self.names and (path, players) != self._noted:
            self._noted = path, players
            archive.disk.do(partial(archive.shelf.note_players, path, players))

    def _game_ends(self) -> None:
        self.save()
        companion, settings = self._host.companion, self._settings
        if self._show and companion.session and companion.can_ask and not settings.talk.is_terse:
            self._host.proposal = self._show.presenter.proposal(companion.session.referee.view(), settings)

    def _settings_change(self, settings: Settings, changes: dict[str, Any]) -> None:
        if changes.keys() & {"names", "language"}:
            self.names_problem = None
            if self._render:
                self.speak_names(self._render)

    def _rendered(self, problem: str | None) -> None:
        self.names_problem = problem
        if problem:
            log.warning("%s", problem)
            self._host.companion.say(calls.TROUBLE(what=Trouble.NAMES))

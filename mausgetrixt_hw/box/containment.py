"""Keeps the box going when something raises: one sentence, a bug report, and on with the game if possible."""

import logging
from collections.abc import Callable, Hashable
from functools import partial

from mausgetrixt_hw.base import bugs
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import Trouble
from mausgetrixt_hw.box.companion import Companion
from mausgetrixt_hw.recording.archive import Archive

log = logging.getLogger(__name__)

MOST_FRESH_STARTS = 3  # or a game that fails as it begins would never stop


class Containment:
    """Deals with an exception on the scan thread, so that the box keeps going.

    Only a referee that has raised ends its game, as its state is unknown. The tick then starts a new one, and
    a box without the tick starts one by itself.
    """

    def __init__(self, companion: Companion, archive: Archive | None, new_game: Callable[[], object]) -> None:
        self._companion, self._archive, self._new_game = companion, archive, new_game
        self._fresh_starts = 0
        self._known: set[Hashable] = set()  # a part that fails at every scan is spoken of once

    def __call__(self, error: Exception) -> None:
        companion, session = self._companion, self._companion.session
        if isinstance(error, UserError) and session is None:  # such as a mistake in a file of the game's
            log.error("%s", error)
            companion.say(calls.TROUBLE(what=Trouble.GAME_FILE))
            return
        is_new, ends_game = (bug := bugs.identity(error)) not in self._known, session and session.broken
        summary = bugs.contained(error, traceback=is_new)
        self._known.add(bug)
        if session and (is_new or ends_game):
            session.note_bug(companion.t, summary)
            if self._archive:
                self._archive.disk.do(partial(self._archive.keep, session.recorder))
        if ends_game:
            companion.play(None)
        if is_new or ends_game:
            goes_on = companion.session or companion.mode
            companion.say(calls.TROUBLE(what=Trouble.BUG if goes_on else Trouble.GAME_LOST))
        if ends_game and Button.YES not in companion.buttons and self._fresh_starts < MOST_FRESH_STARTS:
            self._fresh_starts += 1
            companion.submit(self._new_game)

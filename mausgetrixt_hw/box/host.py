"""Starts, resumes and ends games, and opens the menu."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Output
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import CHOICES, Item, Offer, Reply, Trouble
from mausgetrixt_hw.box.companion import Companion
from mausgetrixt_hw.box.menu import Asking, Menu, Pick
from mausgetrixt_hw.games.registry import game_named
from mausgetrixt_hw.recording.archive import Archive, SavedGame
from mausgetrixt_hw.recording.reader import VERSION
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.settings import Settings

log = logging.getLogger(__name__)

_AT_ONCE = frozenset({"volume", "language", "talk"})  # the other settings shape a game, so wait for a new one
_ENDS_A_GAME = (Item.NEW_GAME, Item.PREVIOUS_GAME, Item.GAME, Item.CALIBRATE)
_OF_ONE_GAME = {Item.GOATS, Item.PLAYERS, Item.SETUP, Item.RULES}


class Host:
    """Starts, resumes and ends games, and opens the menu.

    `commands` holds the menu's entries that are no setting. Whatever can shut down or pair adds its own.
    """

    def __init__(self, settings: Settings, companion: Companion, archive: Archive | None) -> None:
        self.settings, self.companion, self.archive = settings, companion, archive
        self.companion.on_press, self.companion.on_cues = self._press, self._after_cues
        self.on_settings: list[Callable[[Settings, dict[str, Any]], object]] = []
        self.on_game_start: list[Callable[[], object]] = []  # before its header is written
        self.on_game_end: list[Callable[[], object]] = []
        self.commands: dict[Item, Callable[[], object]] = {
            Item.NEW_GAME: self.new_game,
            Item.RULES_ALOUD: self._read_rules,
        }
        if archive:
            self.commands |= {Item.PREVIOUS_GAME: self._previous_game, Item.KEEP: self._keep_game}
        self._over = self._warned_of_disk = False

    @property
    def in_mid_game(self) -> bool:
        session = self.companion.session
        return session is not None and session.referee.begun and not session.referee.finished

    def add_output(self, output: Output) -> None:
        """One that has an `apply` method is also given each change of the settings."""
        self.companion.add_output(output)
        if apply := getattr(output, "apply", None):
            self.on_settings.append(lambda settings, _: apply(settings))

    def open(self) -> None:
        """Offer to go on with a game that was cut off, or else start one."""
        saved = self.archive.unfinished(self.settings) if self.archive else None
        if saved is None or (saved.game.needs_sensors and self.companion.sensors is None):
            self.new_game()
        else:
            self.ask(Offer.GO_ON, partial(self._go_on, saved), self.new_game, likelier=True)

    def new_game(self) -> None:
        game, companion = game_named(self.settings.game), self.companion
        before = companion.session
        companion.play(None)
        if game.needs_sensors and companion.sensors is None:
            self._offer_calibration()
            return
        for listener in self.on_game_start:
            listener()
        header = {"recording": VERSION, "game": game.name, "source": self.settings.board.value}
        header |= game.header(self.settings, companion.sensors)
        if before and before.game is game:
            header |= before.referee.handover()
        recorder = self.archive.recorder(game.name) if self.archive else None
        self._over = False
        companion.play(Session.start(game, header, recorder, companion.t))

    def ask(
        self,
        offer: Offer,
        if_yes: Callable[[], object],
        if_no: Callable[[], object],
        likelier: bool | None = None,
    ) -> None:
        asking = Asking(self.companion.t, offer, likelier)
        self.companion.run(asking, lambda: if_yes() if asking.yes else if_no())
        self.companion.say(asking.question)

    def change(self, **changes: Any) -> None:
        """Take new settings. A game that has not begun starts again with them."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        for listener in self.on_settings:
            listener(self.settings, changes)
        waits = self.in_mid_game and self.settings.game == before.game
        self._reply(Reply.NEXT_GAME if waits and changes.keys() - _AT_ONCE - {"game"} else Reply.CHOSEN)
        if waits or changes.keys() == {"volume"}:
            self.companion.say_again()
            return
        try:
            self.new_game()
        except UserError as error:  # such as a faulty Mouse Trap board
            log.error("%s", error)
            self.companion.say(calls.TROUBLE(what=Trouble.CONFIGURATION))

    def _offer_calibration(self) -> None:
        declined = partial(self.companion.say, calls.TROUBLE(what=Trouble.UNCALIBRATED))
        self.ask(Offer.CALIBRATE, self.commands.get(Item.CALIBRATE, declined), declined)

    def _go_on(self, saved: SavedGame) -> None:
        companion = self.companion
        companion.play(Session.restored(saved.game, saved.replay, saved.recorder(), companion.t))
        self.settings, self._over = replace(self.settings, game=saved.game.name), False
        if saved.replay.score_differs_at is not None:
            companion.say(calls.TROUBLE(what=Trouble.SAVED_SCORE))
        companion.resume()

    def _after_cues(self) -> None:
        session = self.companion.session
        if session is None:
            return
        if session.recorder and session.recorder.failed and not self._warned_of_disk:
            self._warned_of_disk = True
            self.companion.say(calls.TROUBLE(what=Trouble.DISK))
        was_over, self._over = self._over, session.referee.finished
        if self._over and not was_over:
            for listener in self.on_game_end:
                listener()
            if session.referee.score()["winner"]:  # a game that was tidied away has had its sentence
                self._offer_next_round(session)
        if session.referee.overtaken and not self.companion.mode:
            self.new_game()

    def _offer_next_round(self, session: Session) -> None:
        self.companion.say(calls.OFFER(what=Offer.NEXT_ROUND if session.game.has_roles else Offer.PLAY_AGAIN))

    def _press(self, press: Press) -> bool:
        session = self.companion.session
        if press == Press(Button.YES, held=True):
            self.open_menu()
        elif session is None:
            self.change()
        elif not self._over or press.held:
            return False
        elif press.button is Button.YES:
            self.new_game()
        elif press.button is Button.NO:
            self._reply(Reply.THANKS)
        else:
            self._offer_next_round(session)
        return True

    def open_menu(self) -> None:
        others = _OF_ONE_GAME - set(game_named(self.settings.game).settings)
        items = [item for item in Item if (item in CHOICES or item in self.commands) and item not in others]
        menu = Menu(self.companion.t, items, [Item.SHUT_DOWN, *(_ENDS_A_GAME if self.in_mid_game else ())])
        self.companion.run(menu, lambda: self._picked(menu.picked))
        self.companion.say(*menu.opening())

    def _picked(self, pick: Pick | None) -> None:
        if pick is None:
            self._reply(Reply.LEFT)
            self.companion.say_again()
        elif pick.item in CHOICES:
            self.change(**pick.changes(self.settings))
        else:
            self.commands[pick.item]()

    def _read_rules(self) -> None:
        self._reply(Reply.CHOSEN)
        self.companion.say(*game_named(self.settings.game).rules_aloud)

    def _previous_game(self) -> None:
        saved = self.archive.unfinished(self.settings, apart_from=self._recording) if self.archive else None
        self._reply(Reply.CHOSEN if saved else Reply.NO_GAME)
        if saved:
            self._go_on(saved)

    def _keep_game(self) -> None:
        self._reply(Reply.KEPT if self.archive and self.archive.keep(self._recording) else Reply.NO_GAME)

    @property
    def _recording(self) -> Path | None:
        session = self.companion.session
        return session.recorder.path if session and session.recorder else None

    def _reply(self, reply: Reply) -> None:
        self.companion.say(calls.REPLY(what=reply))

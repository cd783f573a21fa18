"""Starts, resumes and ends games, and opens the menu."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from mausgetrixt_hw.base.board import Board, Button
from mausgetrixt_hw.base.cues import Output
from mausgetrixt_hw.base.disk import Disk
from mausgetrixt_hw.base.errors import UserError, reraise
from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import Item, Reply, Trouble
from mausgetrixt_hw.box.choices import CHOICES
from mausgetrixt_hw.box.companion import Companion
from mausgetrixt_hw.box.containment import Containment
from mausgetrixt_hw.box.menu import Asking, Menu, Pause, Pick
from mausgetrixt_hw.box.offers import Offer, Proposal
from mausgetrixt_hw.box.show import Memory
from mausgetrixt_hw.events import Json, Resume
from mausgetrixt_hw.protocol import Game, Start, game_named
from mausgetrixt_hw.recording.archive import Archive, Found, SavedGame
from mausgetrixt_hw.recording.reader import VERSION
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.recording.writer import Recorder
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import BoardKind, Settings

log = logging.getLogger(__name__)

T = TypeVar("T")

_AT_ONCE = {"volume", "language", "talk", "hints", "names"}  # the others shape a game, so they wait
_ENDS_A_GAME = (Item.NEW_GAME, Item.PREVIOUS_GAME, Item.GAME, Item.CALIBRATE)


class Host:
    """A whole box. Call `open()`, and then `companion.tick()` for each scan.

    Without an `archive`, nothing is saved.
    `commands` holds the menu's entries that are no setting. Whatever can shut down or pair adds its own.
    """

    def __init__(
        self,
        settings: Settings,
        board: Board,
        sensors: SensorMap | None,
        outputs: Iterable[Output],
        archive: Archive | None,
        die: Random | None = None,
    ) -> None:
        self.settings, self.archive = settings, archive
        self.companion = companion = Companion(board, sensors, settings, die or Random())
        companion.on_press, companion.on_cues = self._press, self._after_cues
        self.disk = archive.disk if archive else Disk()
        companion.on_error = Containment(companion, archive, self.new_game)
        companion.on_tick.append(self.disk.hand_over)
        self.has_page = False  # whose buttons can stand in for the box's
        self.on_settings: list[Callable[[Settings, dict[str, Any]], object]] = []
        self.on_game_start: list[Callable[[], object]] = []  # before its header is written
        self.on_game_end: list[Callable[[], object]] = []
        self.commands: dict[str, Callable[[], object]] = {
            Item.NEW_GAME: self.new_game,
            Item.RULES_ALOUD: self._read_rules,
        }
        if archive:
            self.commands |= {Item.PREVIOUS_GAME: self._previous_game, Item.KEEP: self._keep_game}
        self.memory: Memory | None = None  # the show's, if there is one
        self.proposal: Proposal | None = None  # whatever listens for a game's end may make one
        self._over = self._warned_of_disk = self._calibrated_unasked = False
        for output in outputs:
            self.add_output(output)

    @property
    def game(self) -> Game:
        """The one that is set, or the first if that cannot be loaded."""
        try:
            return game_named(self.settings.game)
        except UserError:
            return game_named(GAMES[0])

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
        if self.archive:
            self.fetch(partial(self.archive.unfinished, self.settings), self._offer_to_go_on)
        else:
            self.new_game()

    def new_game(self, hidden: Sequence[int] = ()) -> None:
        """The `hidden` holes have been filled for it already."""
        if not self._is_playable(self.settings.game):  # as configured; the box must still play something
            self.adopt({"game": GAMES[0]}, remember=False)
        game, companion = self.game, self.companion
        before = companion.session
        handover = before.referee.handover() if before and before.game is game else {}
        handover |= {"hidden": [str(hole) for hole in hidden]} if hidden else {}
        companion.play(None)
        if game.needs_sensors and companion.sensors is None:
            self.offer_calibration(partial(companion.say, calls.TROUBLE(what=Trouble.UNCALIBRATED)))
            return
        for listener in self.on_game_start:
            listener()
        notes = self.memory.notes.get(game.name, {}) if self.memory else {}
        header = partial(game.header, Start(self._as_it_works(), companion.sensors, companion.die, notes))
        if game.reads_files:
            self.fetch(header, lambda keys: self._start(game, keys | handover), after_writes=False)
        else:
            self._start(game, header() | handover)

    def check(self, settings: Settings) -> None:
        """Raises UserError if no game could start with these."""
        game = game_named(settings.game)
        game.check_kit(settings.kit)
        game.header(Start(settings, self.companion.sensors))

    def fetch(self, read: Callable[[], T], then: Callable[[T], object], after_writes: bool = True) -> None:
        """Has files read off the scan thread. Meanwhile the buttons wait, and a game sees its sensors."""
        companion, pause = self.companion, Pause(self.companion.t)

        def attempt() -> Callable[[], object]:
            try:
                return partial(then, read())
            except Exception as error:
                return partial(reraise, error)

        def go_on(outcome: Callable[[], object]) -> None:
            if companion.mode is pause:
                companion.leave_mode()
                outcome()

        companion.run(pause, self._gave_up_waiting)
        if after_writes:
            self.disk.do(attempt, go_on)
        else:
            self.disk.read(attempt, go_on)

    def ask(
        self,
        offer: Offer,
        if_yes: Callable[[], object],
        if_no: Callable[[], object],
        likelier: bool | None = None,
    ) -> None:
        """A box that cannot be answered asks nothing, and takes the `likelier` answer, or else yes."""
        if not self.companion.can_ask:
            (if_no if likelier is False else if_yes)()
            return
        asking = Asking(self.companion.t, offer, likelier)
        self.companion.run(asking, lambda: if_yes() if asking.yes else if_no())
        self.companion.say(asking.question)

    def change(self, **changes: Any) -> None:
        """Take new settings. A game that has not begun starts again with them."""
        before = self.settings
        if "game" in changes and not self._is_playable(changes["game"]):
            return
        self.adopt(changes)
        waits = self.in_mid_game and self.settings.game == before.game
        self._reply(Reply.NEXT_GAME if waits and changes.keys() - _AT_ONCE - {"game"} else Reply.CHOSEN)
        if waits or changes.keys() == {"volume"}:
            self.companion.say_again()
            return
        self.new_game()

    def adopt(self, changes: Mapping[str, Any], remember: bool = True) -> None:
        """Take new settings without a word, and without a new game."""
        self.settings = replace(self.settings, chosen=self.settings.chosen.union(changes), **changes)
        for listener in self.on_settings:
            listener(self.settings, dict(changes) if remember else {})

    def _is_playable(self, game: str) -> bool:
        """If it cannot be played, the box says why."""
        try:
            trouble = self._what_it_lacks(game_named(game))
        except UserError as error:
            log.error("%s", error)
            trouble = Trouble.GAME_FILE
        if trouble:
            self.companion.say(calls.TROUBLE(what=trouble))
        return trouble is None

    def _what_it_lacks(self, game: Game) -> Trouble | None:
        if self.settings.kit not in game.kits:
            return Trouble.WRONG_KIT
        return None if self._has_buttons_for(game) else Trouble.NEEDS_BUTTONS

    def _has_buttons_for(self, game: Game) -> bool:
        has_others = self.has_page or self.settings.board is BoardKind.SIM
        return has_others or game.can_do_with(self.settings.buttons)

    def _as_it_works(self) -> Settings:
        """The settings without any button that has come loose."""
        working = self.companion.buttons
        buttons = {button: pin for button, pin in self.settings.buttons.items() if button in working}
        return replace(self.settings, buttons=buttons)

    def _point_to_the_phone(self, game: Game) -> None:
        if self.has_page and not game.can_do_with(self.settings.buttons):
            self._reply(Reply.BY_PHONE)

    def _start(self, game: Game, keys: Json) -> None:
        header = {"recording": VERSION, "game": game.name, "source": self.settings.board.value} | keys
        recorder = self.archive.recorder(game.name) if self.archive else None
        self._over = False
        self.companion.play(Session.start(game, header, recorder, self.companion.t))
        self._point_to_the_phone(game)

    def _gave_up_waiting(self) -> None:
        if self.companion.session is None:
            self.new_game()

    def _offer_to_go_on(self, found: Found) -> None:
        if found.unreadable:
            self.companion.say(calls.TROUBLE(what=Trouble.UNREADABLE))
        if found.saved and self._can_play(found.saved):
            self.ask(Offer.GO_ON, partial(self.go_on, found.saved), self.new_game, likelier=True)
        else:
            self.new_game()

    def _can_play(self, saved: SavedGame) -> bool:
        has_sensors = self.companion.sensors is not None or not saved.game.needs_sensors
        return has_sensors and self._has_buttons_for(saved.game)

    def offer_calibration(self, declined: Callable[[], object], likelier: bool | None = None) -> None:
        """Without buttons to answer with, it starts at once. But only once, or a failed one would repeat."""
        calibrate = self.commands.get(Item.CALIBRATE, declined)
        if self.settings.has_buttons:
            self.ask(Offer.CALIBRATE, calibrate, declined, likelier)
        elif self._calibrated_unasked:
            declined()
        else:
            self._calibrated_unasked = True
            calibrate()

    def go_on(self, saved: SavedGame) -> None:
        companion, recorder = self.companion, self.archive.recorder_for(saved) if self.archive else None
        companion.play(Session.restored(saved.game, saved.replay, recorder, companion.t))
        self.settings, self._over = replace(self.settings, game=saved.game.name), False
        if saved.replay.score_differs_at is not None:
            companion.say(calls.TROUBLE(what=Trouble.SAVED_SCORE))
        self._point_to_the_phone(saved.game)
        companion.feed(Resume(unsure=saved.recording.slow_card))

    def _after_cues(self) -> None:
        session = self.companion.session
        if session is None:
            return
        if session.recorder and session.recorder.failed and not self._warned_of_disk:
            self._warned_of_disk = True
            self.companion.say(calls.TROUBLE(what=Trouble.DISK))
        was_over, self._over = self._over, session.referee.finished
        if self._over and not was_over:
            self.proposal = None
            for listener in self.on_game_end:
                listener()
            if session.referee.score()["winner"]:  # a game that was tidied away has had its sentence
                self._offer_next_round(session)
        if session.referee.overtaken and not self.companion.mode:
            self.new_game()

    def _offer_next_round(self, session: Session) -> None:
        usual = Offer.NEXT_ROUND if session.game.has_roles else Offer.PLAY_AGAIN
        if Button.YES in self.companion.buttons:
            self.companion.say(calls.OFFER(what=self.proposal.offer if self.proposal else usual))
        elif session.game.has_roles:
            self.companion.say(calls.OFFER(what=Offer.HIDE_AGAIN))
        elif session.game.plays_by_itself:
            self.companion.say(calls.OFFER(what=Offer.PLANT_AGAIN))

    def _answer_the_offer(self, session: Session, yes: bool) -> None:
        changes = self.proposal.changes if self.proposal else {}
        if yes:
            self.adopt(changes, remember=False)
            self.new_game()
        elif changes:
            self.proposal = Proposal(Offer.PLAY_AGAIN, {})
            self._offer_next_round(session)
        else:
            self._reply(Reply.THANKS)

    def _press(self, press: Press) -> bool:
        session = self.companion.session
        if press == Press(Button.YES, held=True):
            self.open_menu()
        elif session is None:
            self.change()
        elif not self._over or press.held:
            return False
        elif press.button in (Button.YES, Button.NO):
            self._answer_the_offer(session, yes=press.button is Button.YES)
        else:
            self._offer_next_round(session)
        return True

    def menu_items(self) -> list[str]:
        """Those that make sense for this box and its game."""
        items: list[str] = [item for item in Item if item in CHOICES or item in self.commands]
        if not (self.memory and self.game.has_hints):
            items.remove(Item.HINTS)
        of_the_game = [choice.name for choice in self.game.choices if choice.is_open(self.settings)]
        place = items.index(Item.GAME) + 1
        return [*items[:place], *of_the_game, *items[place:]]

    def open_menu(self) -> None:
        guarded = [Item.SHUT_DOWN, *(_ENDS_A_GAME if self.in_mid_game else ())]
        menu = Menu(self.companion.t, self.menu_items(), guarded)
        self.companion.run(menu, lambda: self._picked(menu.picked))
        self.companion.say(*menu.opening())

    def _picked(self, pick: Pick | None) -> None:
        if pick is None:
            self._reply(Reply.LEFT)
            self.companion.say_again()
        elif pick.item in CHOICES:
            self.change(**CHOICES[pick.item].changes(pick.value, self.settings))
        else:
            self.commands[pick.item]()

    def _read_rules(self) -> None:
        self._reply(Reply.CHOSEN)
        game, session = self.game, self.companion.session
        self.companion.say(*game.rules_for(session.referee if session else None))

    def _previous_game(self) -> None:
        if self.archive:
            search = partial(
                self.archive.unfinished, self.settings, look_back=True, apart_from=self._recorder
            )
            self.fetch(search, self._go_back)

    def _go_back(self, found: Found) -> None:
        saved = found.saved if found.saved and self._can_play(found.saved) else None
        self._reply(Reply.CHOSEN if saved else Reply.NO_GAME)
        if saved:
            self.go_on(saved)

    def _keep_game(self) -> None:
        if self.archive:
            keep = partial(self.archive.keep, self._recorder)
            self.disk.do(keep, lambda kept: self._reply(Reply.KEPT if kept else Reply.NO_GAME))

    @property
    def _recorder(self) -> Recorder | None:
        return self.companion.session.recorder if self.companion.session else None

    def _reply(self, reply: Reply) -> None:
        self.companion.say(calls.REPLY(what=reply))

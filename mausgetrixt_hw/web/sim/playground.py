"""The simulated table's loop: it takes the next click, or lets the computer move, or lets time pass."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.installed_games import OWN_PACKAGES
from mausgetrixt_hw.base.json_values import flag, whole
from mausgetrixt_hw.base.languages import in_every_language
from mausgetrixt_hw.box.calls import OFFER, TROUBLE, Item, Trouble
from mausgetrixt_hw.box.kept_choices import KeptChoices
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.box.sensor_care import stored_sensors
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import HEAD_COUNTS, Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.rigs import the_same_rig
from mausgetrixt_hw.sim.table import PAUSE, WAKES_WITHIN_MS, Table
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.upkeep.calibration.store import load_calibration
from mausgetrixt_hw.web.channel import DOUBLE_CLICK_MS, DoubleClicks
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.sim.saved import UNREADABLE, SavedTable, TableFile
from mausgetrixt_hw.web.sim.scene import BenchScene, Job, OfferScene, Scene, Stage, scene_of
from mausgetrixt_hw.web.sim.seats import Seats, forms

IDLE_MS = 20
STALL_MS = 1000
NEVER_MS = 24 * 3600 * 1000
NAMES_S = 3  # for their clips, before a game starts without them
MOST_WAITING = 50  # clicks


class Faults:
    """Breaks the simulated table on request, and remembers what is broken, so that the page can show it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._dead: frozenset[int] = frozenset()
        self._unplugged = False

    def view(self) -> Json:
        return {"dead": sorted(self._dead), "unplugged": self._unplugged}

    def set_dead(self, hole: int, dead: bool) -> None:
        self._dead = self._dead | {hole} if dead else self._dead - {hole}
        self._table.set_dead(hole, dead)

    def set_unplugged(self, unplugged: bool) -> None:
        self._unplugged = unplugged
        self._table.set_unplugged(unplugged)


class Playground:
    """Runs the simulated table behind the page, starts the scene of each game, and keeps it on disk."""

    def __init__(self, table: Table, file: TableFile, rng: Random) -> None:
        self.running = True
        page = Page(table.host, table.showtime)
        self.table, self.page, self._file, self._rng = table, page, file, rng
        self._configured, self._seats = table.host.settings, Seats.first(table.host.settings)
        self.scene = Scene(self._stage)
        self._faults = Faults(table)
        self._waiting: deque[Job] = deque()  # from the server's thread, to be done between two moves
        self._double_clicks = DoubleClicks()
        self._problem: Json | None = None
        self._in_mid_game = False
        self._shown = self._saved = dict[str, Json]()  # what both sides saw, last and at the last save
        table.talking = lambda: table.t < page.goats.quiet_at
        table.host.on_settings.append(self._remember)
        self._choices = KeptChoices(table.host)
        page.goats.clips_of = lambda cue: self.scene.clips_of(cue)
        page.goats.after_a_hurry = lambda cues: self.scene.after_a_hurry(cues)
        page.workbench.simulation = self._for_workbench
        page.workbench.in_mid_game = self._would_lose_a_game
        self._take_orders()
        self._open()

    def run(self) -> None:
        while self.running:
            self.go_on()

    def go_on(self, idle_ms: int = IDLE_MS) -> None:
        if self._waiting:
            self._waiting.popleft()()
            self._show()
        elif isinstance(self.scene, BenchScene) and not self.table.companion.mode:
            self._in_mid_game = False
            self._open()
        else:
            self.scene.act()
        self._save()
        if self.scene.waits_for_a_person:
            self.table.hold_game(idle_ms)
        else:
            self.table.wait_ms(idle_ms)
        if (clock := self.table.clock) and clock.now() > self.table.t + STALL_MS:
            clock.set(self.table.t)  # the laptop has slept, and the game need not catch up

    # On the server's thread

    def _take_orders(self) -> None:
        page, queue = self.page, self._queue
        for game in OWN_PACKAGES:  # all of them, as a page may still show the game before
            self._take_clicks(scene_of(game))
        page.workbench.channel.orders |= {do: partial(self._click, do) for do in ("step", "follow")}
        self.table.host.commands[Item.CALIBRATE] = partial(queue, self._calibrate)
        page.workbench.calibrate = lambda holes: queue(partial(self._calibrate, holes))
        page.names.on_new_names = partial(queue, self._seat_the_children)
        page.goats.channel.orders["new"] = self._order_a_new_game
        faults, submit = self._faults, self.table.companion.submit
        page.workbench.channel.orders |= {
            "dead": lambda m: submit(partial(faults.set_dead, _hole_in(m), flag(m, "on"))),
            "unplug": lambda m: submit(partial(faults.set_unplugged, flag(m, "on"))),
            "bump": lambda _: queue(self.table.hands.bump),
        }

    def _take_clicks(self, scene: type[Scene]) -> None:
        self.page.goats.channel.orders |= {do: partial(self._click, do) for do in scene.clicks}
        self.page.mouse.orders |= {do: partial(self._click, do) for do in scene.secret_clicks}

    def _queue(self, job: Job) -> None:
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(job)

    def _click(self, do: str, message: Json) -> None:
        hole = _hole_in(message, default=1)
        step = whole(message, "step", 0, 2**53, self.scene.step)
        would_take_it_back = do in self.scene.toggles and self._double_clicks.is_second(hole, self.table.t)
        if not would_take_it_back:
            self._queue(partial(self._obey, step, do, hole))

    def _order_a_new_game(self, message: Json) -> None:
        seats, sure = self._seats.changed(message, self.table.host.settings.names), flag(message, "sure")
        if isinstance(self.scene, BenchScene):
            raise UserError("the sensors are being calibrated: stop that on the workbench first")
        if self._in_mid_game and not sure:
            raise UserError('a game is being played: a new one needs "sure": true')
        self._queue(partial(self._start_anew, seats, sure))

    # On the table's

    def _obey(self, step: int, do: str, hole: int) -> None:
        """A click counts only at the step that its page showed, so a double click plays no second move."""
        if step != self.scene.step:
            return
        self.table.wait_ms(SCAN_MS)  # so that what it does comes after the moment that was saved
        self.scene.clicked_at = self.table.t
        if do in ("yes", "no") and self.page.goats.has_an_offer:
            self._answer_the_offer(do)
        else:
            self.scene.obey(do, hole)

    def _start_anew(self, seats: Seats, sure: bool) -> None:
        if self.scene.is_over:  # a double click on "play again" must not roll the first die
            self.table.wait_ms(DOUBLE_CLICK_MS)
            self._waiting.clear()
        if isinstance(self.scene, BenchScene) or (self._in_mid_game and not sure):
            return  # another device has been quicker
        before = self.table.host.settings
        self._start(seats)
        now = self.table.host.settings
        chosen = [choice.name for form in forms().values() for choice in form.choices]
        lasting = ["game", *(name for name in chosen if name not in HEAD_COUNTS)]  # over a restart
        changed = [name for name in lasting if getattr(now, name) != getattr(before, name)]
        self._choices.add(now, {name: getattr(now, name) for name in changed})

    def _answer_the_offer(self, button: str) -> None:
        """The host would start the next game by itself, but this table has to be laid for it."""
        self.scene.outlast_a_double_click()
        self.scene.step += 1
        if button == "no":
            self.table.tap(button)
        elif proposal := self.table.host.proposal:
            seats = self._seats.following(proposal.changes, self.table.host.settings)
            settings = seats.settings(self._configured)
            if settings != replace(settings, **proposal.changes):  # the form has no name for them
                self._configured = replace(self._configured, **proposal.changes)
            self._start(seats)

    def _remember(self, settings: Settings, changes: Mapping[str, Any]) -> None:
        self._configured = replace(self._configured, names=settings.names, hints=settings.hints)

    def _seat_the_children(self) -> None:
        self._seats = self._seats.taken_by(self.table.host.settings.names)
        if not self.scene.has_begun:
            self.table.host.disk.wait(NAMES_S)
            self._start(self._seats)

    def _calibrate(self, holes: Collection[int] = ()) -> None:
        """Between two moves, as it puts away the game that the hands are playing."""
        self.page.care.calibrate(holes)
        self.table.wait_for_files()
        if isinstance(run := self.table.companion.mode, Run):
            self._enter(BenchScene(self._stage, run))

    # Starting, and going on

    def _open(self) -> None:
        """Offer to go on with a game that was cut off, or else start one."""
        try:
            if saved := self._file.load():
                saved.seats.settings(self._configured)  # which refuses a roller that this kit lacks
        except UNREADABLE as error:
            self._start_instead(error)
            return
        if saved is None:
            self._start(self._seats)
            return
        is_overruled = "game" in self._configured.configured and self._seats.game != saved.seats.game
        yes = partial(self._go_on_with, saved)
        no = partial(self._start, self._seats if is_overruled else saved.seats)
        self.table.companion.play(None)
        self._enter(OfferScene(self._stage, saved.seats.game, yes, no))
        self.table.companion.say(OFFER(what=Offer.GO_ON))
        self._show()

    def _start(self, seats: Seats) -> None:
        table = self.table
        try:
            table.host.check(seats.settings(self._configured))
        except UserError as error:  # such as a faulty board file, which need not end the game that is on
            self._problem = in_every_language(error)
            self._show()
            return
        with self._stage.hurry():
            self._take_seats(seats)
            table.clear_garden()
            table.host.new_game()
            table.wait_for_files()
            table.wait_ms(WAKES_WITHIN_MS)
            self._enter_the_game().begin()
            self._show()

    def _go_on_with(self, saved: SavedTable) -> None:
        table = self.table
        with self._stage.hurry():
            self._take_seats(saved.seats)
            table.hands.lay(saved.pieces, saved.out)
            table.wait(PAUSE)
            self.page.goats.start_afresh()
            table.host.go_on(saved.game)
            table.wait(PAUSE)
            try:
                self._enter_the_game().go_on(saved.scene)
            except UNREADABLE as error:
                self._start_instead(error)
            self._show()

    def _start_instead(self, error: Exception) -> None:
        self._file.put_aside(error)
        self._start(self._seats)
        self.page.goats.add(TROUBLE(what=Trouble.UNREADABLE))

    def _take_seats(self, seats: Seats) -> None:
        self._faults.set_unplugged(False)
        self._seats, self._problem, self.table.host.settings = seats, None, seats.settings(self._configured)
        self.table.companion.play(None)

    @property
    def _stage(self) -> Stage:
        return Stage(self.table, self.page, self._seats, self._rng, self._show)

    def _enter_the_game(self) -> Scene:
        self._enter(scene_of(self._seats.game)(self._stage))
        return self.scene

    def _enter(self, scene: Scene) -> None:
        self._take_clicks(type(scene))
        scene.step, self.scene = self.scene.step + 1, scene

    # Showing and saving

    def _show(self) -> None:
        scene, goats = self.scene, self.page.goats
        self.table.companion.loose_wires.note_a_move()  # also one that no sensor sees
        self._in_mid_game = scene.has_begun and not scene.is_over
        self._shown = {"goats": scene.for_goats() | {"step": scene.step}, "mouse": scene.for_mouse()}
        state = {"begun": self._in_mid_game, "problem": self._problem, "seats": self._seats.as_json()}
        for form in forms().values():
            state |= form.notes(self._configured)
        goats.show_table(self._shown["goats"] | state)
        self.page.mouse.publish(self._shown["mouse"] | {"chapter": goats.chapter})

    def _save(self) -> None:
        if self._shown == self._saved or isinstance(self.scene, OfferScene | BenchScene):
            return
        self._saved = self._shown
        if self._in_mid_game:
            self._file.save(self.table, self._seats, self.scene.keep())
        else:
            self._file.forget()

    def _would_lose_a_game(self) -> bool:
        """Neither the computer's hiding counts, nor a calibration that has just ended."""
        return self._in_mid_game and not isinstance(self.scene, BenchScene)

    def _for_workbench(self) -> Json:
        is_following = isinstance(self.scene, BenchScene) and self.scene.following
        return self._faults.view() | {"following": is_following}


def _hole_in(message: Json, default: int | None = None) -> int:
    return whole(message, "hole", 1, len(HOLES), default)


@contextmanager
def open_playground(
    settings: Settings, archive: Archive, clock: Clock | None, seed: int | None = None
) -> Iterator[Playground]:
    """With a game that is ready to be played, or the offer to go on with the last."""
    timings = replace(settings.timings, begin=NEVER_MS)  # the page has its own Done
    settings, bed = replace(settings, cage_switch=True, dead_holes=(), timings=timings), Bed()
    rig = the_same_rig(bed, settings)
    sensors = stored_sensors(settings, load_calibration)  # without one, the simulated box has ideal values
    show = data_dir(settings)
    with Table(
        settings, seed, archive=archive, clock=clock, bed=bed, rig=rig, sensors=sensors, show=show
    ) as table:
        assert table.showtime
        table.showtime.speak_names()
        table.host.disk.wait(NAMES_S)
        try:
            yield Playground(table, TableFile(settings, archive), Random(seed))
        finally:
            table.showtime.save()

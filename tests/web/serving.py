"""Boxes with a page, on loopback: the simulator's, and a real board's drivers over emulated chips."""

import argparse
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from types import SimpleNamespace

from mausgetrixt_hw import paths
from mausgetrixt_hw.box.calls import Item
from mausgetrixt_hw.box.sensor_care import SensorCare
from mausgetrixt_hw.cli import play_web
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.pairing import Permission
from mausgetrixt_hw.web.server import LOOPBACK, Server
from mausgetrixt_hw.web.sim.playground import IDLE_MS, open_playground

IDLE_REAL_MS, LONGEST_LEAP_MS = 10, 500


class FastClock:
    def __init__(self, speed):
        self._run = time.monotonic(), 0, speed  # replaced as one, as another thread reads it

    def now(self):
        since, t, speed = self._run
        return t + int((time.monotonic() - since) * 1000 * speed)

    def sleep_until(self, t):
        if (ahead := t - self.now()) > 2 * (speed := self._run[2]):
            time.sleep(ahead / 1000 / speed)

    def set(self, t):
        self._run = time.monotonic(), t, self._run[2]

    @property
    def speed(self):
        return self._run[2]

    def speed_up(self, speed):
        self._run = time.monotonic(), self.now(), speed


def win_twice(table):
    """As if the goats had, so that their next win brings the offer of a house rule."""
    table.showtime.memory.winners += [Side.GOATS] * 2


def archive_of(settings):
    return Archive(Shelf(paths.recordings_dir(settings)))


def links(page, server):
    url = f"http://{LOOPBACK}:{server.port}"
    keys = page.pairing.keys
    return {
        "url": url,
        "goats": f"{url}/#{keys[Permission.GOATS]}",
        "secrets": f"{url}/#{keys[Permission.SECRETS]}",
    }


def at_most_every(seconds, job):
    """For what the box repeats by its own clock, and a fast one would flood the page with."""
    due = 0

    def now_and_then():
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + seconds
            job()

    return now_and_then


class Simulator:
    """`play --board sim --web` on a fast clock. A restart keeps the port and the data, but not the links."""

    def __init__(self, settings, seed, speed, lan):
        self._settings, self._seed, self._speed, self._lan = settings, seed, speed, lan
        self._running, self.port = ExitStack(), 0

    def start(self):
        settings, enter = self._settings, self._running.enter_context
        self.playground = enter(
            open_playground(settings, archive_of(settings), FastClock(self._speed), self._seed)
        )
        server = enter(Server(self.playground.page, self.port, self._lan, LOOPBACK))
        self.page, self.port = server.page, server.port
        vars(self).update(links(self.page, server))
        self.page.workbench._refresh = at_most_every(0.1, self.page.workbench._refresh)
        thread = threading.Thread(target=self._run)
        thread.start()
        self._running.callback(thread.join)
        self._running.callback(setattr, self.playground, "running", False)

    def _run(self):
        """It leaps over idle stretches, or a fast clock would keep a core busy while the browser needs it."""
        playground = self.playground
        playground.table.every_scan = False
        while playground.running:
            leap = IDLE_REAL_MS * int(playground.table.clock.speed)
            playground.go_on(min(max(leap, IDLE_MS), LONGEST_LEAP_MS))

    def stop(self):
        self._running.close()

    def restart(self):
        self.stop()
        self._seed += 1  # or the die would repeat itself
        self.start()


@contextmanager
def simulator(settings=None, seed=1, speed=25, lan=False):
    box = Simulator(settings or Settings(), seed, speed, lan)
    try:
        box.start()
        yield box
    finally:
        box.stop()


@contextmanager
def real_box(settings=None, seed=0, lan=False, service=False):
    """The test plays at its `table`, on a virtual clock."""
    settings = settings or Settings()
    settings = replace(settings, board=BoardKind.EXPANDER) if settings.board is BoardKind.SIM else settings
    args = argparse.Namespace(web_port=0, web_lan=lan, service=service)
    with Table(settings, seed, archive=archive_of(settings), show=paths.data_dir(settings)) as table:
        page = Page(table.host, table.showtime, SensorCare(table.host))
        with play_web.attach(page, args, LOOPBACK) as server:
            yield SimpleNamespace(
                table=table, page=server.page, port=server.port, **links(server.page, server)
            )


def spoken_code(table, answer):
    """Goes through the menu on the box's buttons, and listens."""
    table.press("yes", hold=True)
    while table.heard[-1].facts.get("what") != Item.PAIR:
        table.press("no")
    table.press("yes")
    table.press(answer)
    return "".join(str(cue.facts["digit"]) for cue in table.heard[-4:])

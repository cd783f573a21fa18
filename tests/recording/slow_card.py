"""An SD card on a virtual clock. Its work takes time, and a power cut undoes what had not finished."""

import gc
import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from mausgetrixt_hw.base.disk import BackgroundDisk
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.recording.writer import Recorder
from mausgetrixt_hw.sim.match import Match
from mausgetrixt_hw.sim.table import Table
from tests.recording.power_cuts import box_settings


class SlowCard(BackgroundDisk):
    def __init__(self, folder: Path, sync_ms: int):
        super().__init__()
        self._working = True  # so no thread starts, and `hand_over` does the work in virtual time
        self.folder, self.sync_ms, self.syncs = folder, sync_ms, 0
        self._safe, self._busy_until = self._files(), None

    def hand_over(self, t):
        while True:
            if self._busy_until is not None and t < self._busy_until:
                self.now = t
                return
            if self._busy_until is not None:
                self._safe, self._busy_until = self._files(), None
            super().hand_over(t)
            if not self._waiting:
                return
            self._begin(t)

    def read(self, work, then):
        self._run((work, then))

    def wait(self, seconds):
        self.hand_over(self.now)

    def close(self):
        while self._waiting or self._busy_until is not None:
            self.hand_over(self.now + 1000)

    def cut_power(self, rng):
        """Of unfinished work, a replaced file is old or new, and an appended one has any part, or NULs."""
        self._waiting.clear()
        self._finished.clear()
        for path, data in self._files().items():
            old = self._safe.get(path)
            if data == old:
                continue
            if path.suffix == ".jsonl" and data.startswith(old or b""):
                part = data[len(old or b"") : rng.randint(len(old or b""), len(data))]
                path.write_bytes((old or b"") + rng.choice([b"", part, bytes(len(part))]))
            elif rng.random() < 0.5:
                path.unlink() if old is None else path.write_bytes(old)

    def _begin(self, t):
        with patch.object(os, "fsync") as fsync:
            self._run(self._next())
        self.syncs += fsync.call_count
        self._busy_until = t + fsync.call_count * self.sync_ms

    def _files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


class Cut(NamedTuple):
    unsaved: bool  # a turn that had been announced was not on the card
    right: bool  # the game's score and winner in the end
    latest_call_ms: int  # from the referee's word until the outputs had it


def close_what_was_cut_off():
    """A real power cut closes the recording. Windows would not replace or delete it while it is open."""
    if sys.platform == "win32":
        for thing in gc.get_objects():
            if type(thing) is Recorder:
                thing._close_file()


def cut_on_a_slow_card(kit, seed, sync_ms):
    """The plug is pulled within a second of a turn's end. Then the game is played to its end."""
    rng, settings, delays = Random(seed), box_settings(kit), [0]
    with TemporaryDirectory() as folder:
        shelf, card = Shelf(Path(folder)), SlowCard(Path(folder), sync_ms)
        table = Table(settings, seed, archive=Archive(shelf, card))
        table.host.add_output(SimpleNamespace(announce=lambda cue: delays.append(table.t - cue.t)))
        table.every_scan, match = True, Match(table, seed)
        match.set_up()
        for _ in range(rng.randint(1, 6)):
            match.turn(rng.choice(settings.rules.die))
        table.wait(rng.random())
        announced, table.every_scan = table.referee.score(), False
        card.cut_power(rng)
        saved = Archive(shelf).unfinished(settings).saved
        unsaved = not match.outcome and saved.replay.referee.score() != announced
        if saved:
            table._archive = Archive(shelf, SlowCard(Path(folder), sync_ms))
            _play_on(table, match, rng)
        right = (table.score, table.winner) == (match.score, match.outcome.winner)
        table.close()
        close_what_was_cut_off()
    return Cut(unsaved, right, max(delays))


def _play_on(table, match, rng):
    table.switch_on()
    table.press("yes")
    table.wait(5)
    match.react()
    while not match.outcome:
        match.turn(rng.choice(match.rules.die))
    match.finish()
    table.wait(20)

"""A disk that keeps only what was synced, and a game in which the plug is pulled."""

import os
import stat
from dataclasses import replace
from pathlib import Path
from random import Random

from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.match import MESSY, Match
from mausgetrixt_hw.sim.table import Table


class ForgetfulDisk:
    """Stands in for `os.fsync`. A file's bytes and its name in the folder each need a sync of their own."""

    def __init__(self, folder: Path):
        self.folder, self.syncs = folder, 0
        self._sizes, self._names = {}, set()

    def fsync(self, descriptor):
        status = os.fstat(descriptor)
        self.syncs += 1
        if not stat.S_ISDIR(status.st_mode):
            self._sizes[status.st_ino] = status.st_size
        elif status.st_ino == self.folder.stat().st_ino:
            self._names = set(self.folder.iterdir())

    def after_a_cut(self, rng):
        """Each file's bytes. What was not synced is gone, or has turned to NULs."""
        files = {}
        for path in self.folder.glob("*.jsonl"):
            if path in self._names or os.name != "posix":
                data, size = path.read_bytes(), self._sizes.get(path.stat().st_ino, 0)
                files[path.name] = data[:size] + bytes(rng.randint(0, len(data) - size))
        return files


def box_settings(kit):
    return Settings(kit=Kit(kit), board=BoardKind.BRIDGE if kit == "linear" else BoardKind.EXPANDER)


class Cuts:
    """An output that notes, as a cue is announced, what the table has heard and what a cut would leave."""

    def __init__(self, disk, rng, chance):
        self.disk, self.rng, self.chance = disk, rng, chance
        self.table, self.moments = None, []

    def announce(self, cue):
        self.consider(chance=self.chance)

    def consider(self, chance):
        if self.table and self.rng.random() < chance and self.table.referee.begun:
            self.moments.append((self.table.referee.score(), self.disk.after_a_cut(self.rng)))


def cuts_in_a_game(disk, kit, seed):
    """Pairs of the score as announced and the files that are left: at cues, and at any moment between."""
    cuts = Cuts(disk, Random(seed), chance=0.2)
    with Table(box_settings(kit), seed, outputs=[cuts], archive=Archive(Shelf(disk.folder))) as table:
        cuts.table = table
        table.companion.on_tick.append(lambda t: cuts.consider(chance=0.005))
        Match(table, seed, replace(MESSY, faults=0)).play()
    return cuts.moments

"""How soon the voice says what comes next, to children who press nothing. Exits with 1 below 95 % in time.

The games are simulated on the ring kit, with the show, and the shipped clips go through the real mixer.
With the real die, the wait is from a tuft's leaving the sensors to the start of the next goat's name.
When the box rolls, it is from the box's roll to the start of its colour.
"""

import sys
from bisect import bisect_left
from functools import cache
from itertools import pairwise
from math import inf
from statistics import median
from types import SimpleNamespace

from mausgetrixt_hw.announce.catalogue import Catalogue
from mausgetrixt_hw.announce.library import ClipLibrary
from mausgetrixt_hw.announce.mixer import BLOCK_MS
from mausgetrixt_hw.announce.offline import blocks
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import SILENT
from mausgetrixt_hw.sim.table import Table

GAMES, IN_TIME_MS, SHARE = 20, 3000, 0.95


class Stopwatch(ClipLibrary):
    """Notes when the voice begins each sentence."""

    def __init__(self):
        super().__init__()
        self.t, self.begun = 0, []

    def words(self, language, text):
        self.begun.append((self.t, text))
        return super().words(language, text)


def times_of(kind, cues, settings):
    watch = Stopwatch()
    for _ in blocks(cues, settings, watch):
        watch.t += BLOCK_MS
    texts = set(Catalogue(settings.language).clip_texts(kind))
    return [t for t, text in watch.begun if text in texts]


@cache
def game(roller, seed):
    cues = []
    ears = SimpleNamespace(announce=cues.append)
    with Table(Settings(kit=Kit.RING, roller=roller), seed, outputs=[ears], show=True) as table:
        return cues, Children(table, seed, SILENT).play().turns


def waits(roller, language, seed):
    cues, turns = game(roller, seed)
    if roller == "box":
        kind = calls.ROLL  # after a throw, as a reminder repeats the colour
        starts = [a.t for a, b in pairwise(cues) if (a.kind, b.kind) == (calls.THROW, calls.ROLL)]
    else:  # nobody is next after the last turn
        kind, starts = calls.NEXT_GOAT, [turn.clear for turn in turns[:-1] if turn.clear]
    heard = [*times_of(kind, cues, Settings(kit=Kit.RING, language=language)), inf]
    return [heard[bisect_left(heard, start)] - start for start in starts]


def main():
    shares = []
    for roller in ("players", "box"):
        for language in LANGUAGES:
            found = [wait for seed in range(GAMES) for wait in waits(roller, language, seed)]
            shares.append(sum(wait <= IN_TIME_MS for wait in found) / len(found))
            print(f"{roller} {language}: median {median(found):.0f} ms,", end=" ")
            print(f"{shares[-1]:.1%} of {len(found)} within 3 s")
    return int(min(shares) < SHARE)


if __name__ == "__main__":
    sys.exit(main())

"""Seconds of speech in an ordinary turn, over simulated games. Exits with 1 if a mean is above 4 s.

A turn is all that is said from one roll to the next, were nothing cut off. A game's last turn, with the
winner and the hiding places, is not an ordinary one.
"""

import sys
from functools import cache
from statistics import mean

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.library import ClipLibrary
from mausgetrixt_hw.announce.mixer import BREATH, RATE
from mausgetrixt_hw.announce.playlist import is_spoken
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.settings import Settings, Talk
from mausgetrixt_hw.sim.match import Match
from mausgetrixt_hw.sim.table import Table

GAMES = 20
LIMIT = 4.0


@cache
def seconds(language, text):
    samples = ClipLibrary().words(language, text)
    if not samples:
        sys.exit(f"no clip for {text}")
    return (len(samples) + BREATH) / RATE


def cues_of_game(seed):
    with Table(Settings(), seed) as table:
        Match(table, seed).play()
        return list(table.heard)


def turns(cues, language, talk):
    narrator, spoken = Narrator(language, terse=talk is Talk.TERSE), [0.0]
    for cue in cues:
        texts = narrator.clips(cue)
        if cue.kind in (calls.ROLL, calls.MOUSE_TURN):
            spoken.append(0.0)
        if is_spoken(cue.kind, talk):
            spoken[-1] += sum(seconds(language, text) for text in texts)
    return spoken[1:-1]


def main():
    games, means = [cues_of_game(seed) for seed in range(GAMES)], []
    for language in LANGUAGES:
        for talk in (Talk.NORMAL, Talk.TERSE):
            spoken = [turn for cues in games for turn in turns(cues, language, talk)]
            means.append(mean(spoken))
            print(
                f"{language} {talk}: mean {means[-1]:.2f} s, longest {max(spoken):.1f} s, {len(spoken)} turns"
            )
    return int(max(means) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())

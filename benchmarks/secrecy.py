"""How often two games that differ only in the mouse player's secrets can be told apart by the goats."""

import argparse
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.garden.twins import WAYS_TO_PLAY, noticed, play_pair


def compare(job):
    kit, presses, seed = job
    one, other = play_pair(kit, presses, seed)
    return f"{kit} {presses}", one.table.host.settings.setup, noticed(one) != noticed(other)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=15, help="for each kit and way of playing")
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    args = parser.parse_args()
    jobs = [(*way, args.first + number) for way in WAYS_TO_PLAY for number in range(args.pairs)]
    pairs, differing = Counter(), Counter()
    with Pool() as pool:
        for way, setup, differs in pool.imap(compare, jobs):
            pairs.update([way, setup])
            differing.update([way, setup] * differs)
    for name in sorted(pairs):
        print(f"{name:12} {differing[name]} of {pairs[name]} pairs differ")


if __name__ == "__main__":
    main()

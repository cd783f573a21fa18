"""Whole messy games through emulated chips, held against the truth. Any wrong turn or winner fails.

The three set-up modes take turns, and one game in five has a dead sensor. With --faults there are bus errors,
brown-outs and unplugging at any moment instead.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from multiprocessing import Pool
from random import Random

from tqdm import tqdm

from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.match import MESSY, Match
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table

LONG_OUTAGE = Time(0.55, 2.4)  # 50 ms to 6 s


class Gremlin:
    """Strikes about every ten seconds, in the middle of whatever the hands are doing."""

    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.strikes_at, self.plugs_in_at, self.strikes = 0, None, 0

    def __call__(self, t):
        if self.plugs_in_at is not None and t >= self.plugs_in_at:
            self.plugs_in_at = None
            self.table.set_unplugged(False)
        elif self.plugs_in_at is None and t >= self.strikes_at:
            self.strikes_at = t + self.rng.randint(3000, 17_000)
            self.strikes += 1
            self.rng.choice([self.bus_error, self.table.rig.brown_out, self.unplug])()

    def bus_error(self):
        self.rng.choice([self.table.rig.wire.fail, self.table.rig.wire.garble])(self.rng.randrange(3))

    def unplug(self):
        self.plugs_in_at = self.table.t + self.rng.randint(10, 1500)
        self.table.set_unplugged(True)


def play(job):
    kit, seed, faults = job
    settings = Settings(kit=kit, setup=list(SetupMode)[seed % 3], goats=1 + seed // 3 % 3)
    mess = replace(MESSY, faults=0.2, outage=LONG_OUTAGE) if faults else replace(MESSY, dead_sensor=0.2)
    with Table(settings, seed) as table:
        match, gremlin = Match(table, f"{kit} {seed}", mess), Gremlin(table, Random(seed))
        if (
            faults and kit is not Kit.LINEAR
        ):  # the Pico's faults take its buttons along, so they come between presses
            table.every_scan = True
            table.companion.on_tick.append(gremlin)
        match.play()
        tally = Counter(games=1, turns=len(match.turns), strikes=gremlin.strikes)
        tally.update(wrong_games=bool(match.mistake()), wrong_winners=table.winner != match.outcome.winner)
        return kit, seed, match.mistake(), tally


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, help="for each kit (default: 1000, or 250 with --faults)")
    parser.add_argument("--kit", type=Kit, choices=Kit)
    parser.add_argument("--faults", action="store_true")
    args = parser.parse_args()
    kits, games = [args.kit] if args.kit else list(Kit), args.games or (250 if args.faults else 1000)
    jobs, totals = (
        [(kit, seed, args.faults) for kit in kits for seed in range(games)],
        {kit: Counter() for kit in kits},
    )
    with Pool() as pool:
        for kit, seed, mistake, tally in tqdm(
            pool.imap_unordered(play, jobs, 5), total=len(jobs), disable=None
        ):
            totals[kit].update(tally)
            if mistake:
                tqdm.write(f"{kit}, seed {seed}: {mistake}")
    for kit, tally in totals.items():
        print(f"{kit:7}", ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in tally.items()))
    return any(tally["wrong_games"] for tally in totals.values())


if __name__ == "__main__":
    sys.exit(main())

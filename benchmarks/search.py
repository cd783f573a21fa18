"""How long one step of the search takes, in mixed families' games and over a game that never ends."""

import argparse
import tracemalloc
from random import Random
from statistics import quantiles
from time import process_time

from children import Game, play

from mausgetrixt_hw.garden.options import Options
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.tabletop.search import Search
from mausgetrixt_hw.tabletop.watching import Frame

steps = []


def timed(after):
    def step(*args):
        start = process_time()
        result = after(*args)
        steps.append(1000 * (process_time() - start))
        return result

    return step


def summary():
    cuts, count = quantiles(steps, n=100), len(steps)
    steps.clear()
    return f"{count:6} steps, median {cuts[49]:.2f} ms, 99th percentile {cuts[98]:.2f} ms"


def endless_game(turns):
    """Goats who miss for ever. Yields after each hundred turns."""

    def frame(holes, tuft, piece):
        return Frame({Sensor.TUFT: dict.fromkeys(holes, tuft), Sensor.PIECE: dict.fromkeys(holes, piece)})

    referee, rng = GardenReferee(Options()), Random(0)
    referee.feed(0, frame(HOLES, 1, 0))
    for hole in HOLES:
        referee.feed(1000 * hole, frame([hole], 1, 1))
    for turn in range(1, turns + 1):
        hole, t = rng.choice(HOLES), 30_000 + 10_000 * turn
        referee.feed(t, frame([hole], 0, 0))
        referee.feed(t + rng.randint(1500, 5000), frame([hole], 1, 1))
        if turn % 100 == 0:
            yield turn


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12, help="for each kit and roller")
    games = parser.parse_args().games
    Search.after = timed(Search.after)
    for kit, roller in ((Kit.RING, "players"), (Kit.DUAL, "players"), (Kit.DUAL, "box"), (Kit.TUFT, "box")):
        for seed in range(games):
            play(Game("mixed", kit, roller, seed))
        print(f"{kit:5} {roller:8}", summary())
    for turn in endless_game(400):
        print(f"to turn {turn}   ", summary())
    tracemalloc.start()
    for turn in endless_game(400):
        steps.clear()
        print(f"at turn {turn}    {tracemalloc.get_traced_memory()[0] / 1024:.0f} KiB")


if __name__ == "__main__":
    main()

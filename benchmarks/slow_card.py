"""Power cuts on cards of three speeds, as tests/recording/slow_card.py makes them. The kits take turns."""

import argparse
import logging
import sys
from multiprocessing import Pool
from pathlib import Path

from mausgetrixt_hw.sensing.kits import Kit

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.recording.slow_card import cut_on_a_slow_card

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each speed")
    seeds = range(parser.parse_args().games)
    with Pool(initializer=logging.disable) as pool:  # or each cut line would get its warning
        for sync_ms in (0, 300, 3000):
            cuts = pool.starmap(cut_on_a_slow_card, [(list(Kit)[seed % 4], seed, sync_ms) for seed in seeds])
            wrong = [seed for seed, cut in zip(seeds, cuts, strict=True) if not cut.right]
            print(
                f"{sync_ms:4} ms a sync: calls at most {max(cut.latest_call_ms for cut in cuts)} ms late, "
                f"{sum(cut.unsaved for cut in cuts)} cuts with an unsaved turn, wrong in the end: {wrong}"
            )

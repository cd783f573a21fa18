"""How fast and how right the calls are with `ordered` set-up, and how that depends on the settling time."""

import argparse
import math
from dataclasses import replace
from multiprocessing import Pool

from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.match import MESSY, Match
from mausgetrixt_hw.sim.players.children import NIBBLES
from mausgetrixt_hw.sim.players.habits import Time
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.tabletop.timings import Timings

CALLS = (calls.ROOT, calls.MOUSE, calls.MISS)
MESS = replace(MESSY, blunders=0)  # owning up to an unseen blunder asks questions of its own
LONG_TOUCH = Time(0.4, 0.69)  # 200 to 800 ms


class TimedMatch(Match):
    """Notes for each turn when the die was rolled, and whether the last mouse may have moved by then."""

    def __init__(self, table, seed, mess):
        super().__init__(table, seed, mess)
        self.rolled, self.may_have_moved, self._has_fled = [], [], False

    def turn(self, face):
        self.rolled.append(self.table.t)
        self.may_have_moved.append(self._has_fled)
        self._has_fled |= face is Face.MOUSE and self.last_mouse
        super().turn(face)


def heard_calls(cues):
    """Without those that were taken back before they could be heard."""
    heard = []
    for cue in cues:
        if cue.kind.retracts and heard and cue.t - heard[-1].t < Timings().opening:
            heard.pop()
        elif cue.kind in CALLS:
            heard.append(cue)
    return heard


def play(job):
    kit, seed, timings, mess = job
    with Table(Settings(kit=kit, timings=timings), seed) as table:
        match = TimedMatch(table, f"{kit} {seed}", mess).play()
    heard, pulls = heard_calls(table.heard), []
    ends = [*match.rolled[1:], math.inf]
    for turn, start, end, moved in zip(match.turns, match.rolled, ends, match.may_have_moved, strict=True):
        if turn.result not in NIBBLES:
            own = [cue for cue in heard if start < cue.t <= end]
            asked = any(cue.kind is calls.QUESTION and start < cue.t <= end for cue in table.heard)
            right = [cue for cue in own if cue.kind.name == turn.result and cue.t > turn.began]
            wrong = [cue for cue in own if cue not in right and cue.facts.get("tuft") != "back"]
            pulls.append((turn, right[0].t - turn.clear if right else math.inf, bool(wrong), asked, moved))
    return pulls, sum(cue.kind is calls.QUESTION for cue in table.heard)


def run(pool, kit, games, timings=None, mess=MESS):
    results = pool.map(play, [(kit, seed, timings or Timings(), mess) for seed in range(games)])
    return [pull for pulls, _ in results for pull in pulls], sum(
        questions for _, questions in results
    ) / games


def p95(delays):
    return sorted(delays)[int(len(delays) * 0.95)]


def by_kit(pool, games):
    print("kit      pulls  p95 all  p95 catch (unmoved)  p95 keep (unasked)  wrong calls  questions a game")
    for kit in Kit:
        pulls, questions = run(pool, kit, games)
        catches = [ms for turn, ms, _, _, moved in pulls if turn.result == "mouse" and not moved]
        keeps = [ms for turn, ms, _, asked, _ in pulls if turn.result == "root" and not asked]
        print(
            f"{kit:7} {len(pulls):6} {p95([pull[1] for pull in pulls]):8} {p95(catches):20} {p95(keeps):19} "
            f"{sum(pull[2] for pull in pulls):12} {questions:17.2f}"
        )


def by_settling_time(pool, games):
    print("\nDual kit, touches of up to 800 ms\nopen ms  p95 ms  pulls  wrong calls")
    for ms in (100, 200, 300, 400, 500, 800):
        timings = Timings(open=ms, settle=max(ms, 400))
        pulls, _ = run(pool, Kit.DUAL, games, timings, replace(MESS, touch=LONG_TOUCH))
        delays = [delay for _, delay, *_ in pulls if delay < math.inf]
        print(f"{ms:7} {p95(delays):7} {len(pulls):6} {sum(pull[2] for pull in pulls) / len(pulls):11.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    with Pool() as pool:
        by_kit(pool, games)
        by_settling_time(pool, games // 2)

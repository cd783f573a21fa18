"""Simulated families play whole games through the emulated chips, and the box is held against their table.

A game is right if the referee ends with the table's score and winner, and has named that winner once, not
counting wins that it took back. Set-ups and numbers of goats take turns. It prints one table for each
measure, with a column for each kit: with the real die, and marked + with the box rolling.

To measure another release, copy mausgetrixt_hw/sim/, tests/sim/players/ and this file into a clone of it, and
run it there with PYTHONPATH=. and --roller players.
"""

import argparse
import math
import sys
from collections import Counter, defaultdict
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.players.children import NIBBLES, Children
from mausgetrixt_hw.sim.players.habits import HABITS, SILENT, differences, habits_for
from mausgetrixt_hw.sim.table import Table

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.sim.players.antics import Playful
from tests.sim.players.customs import Homely
from tests.sim.players.held_out import Strangers
from tests.sim.players.manners import Unruly
from tests.sim.players.quirks import Quirky
from tests.sim.players.whims import Whimsical

FAMILIES = {
    "quirky": Quirky,
    "whimsical": Whimsical,
    "playful": Playful,
    "unruly": Unruly,
    "homely": Homely,
    "held-out": Strangers,
}
NAMES = [*HABITS, *FAMILIES]
GAMES = {Kit.RING: 2, Kit.LINEAR: 3, Kit.DUAL: 6, Kit.TUFT: 6, Kit.PIECE: 6}  # by what its chips cost
# Times as many games
WEIGHTS = {"mixed": 15, "quirky": 3, "whimsical": 3, "playful": 3, "unruly": 3, "homely": 3, "held-out": 15}
WINS = {"goats-win": "goats", "mouse-wins": "mouse"}
IN_TIME_MS = 3000


class Game(NamedTuple):
    habit: str
    kit: Kit
    roller: str
    seed: int

    def __str__(self):
        return f"{self.habit} --kit {self.kit} --roller {self.roller} --first {self.seed}"

    @property
    def is_silent(self):
        return HABITS.get(self.habit, SILENT).silent

    def settings(self):
        """Only answers can tell mice from roots after a free set-up, so silent families never choose it."""
        setups = [setup for setup in SetupMode if not (self.is_silent and setup is SetupMode.FREE)]
        roller = {"roller": "box"} if self.roller == "box" else {}
        setup, goats = setups[self.seed % len(setups)], 1 + (self.seed + self.seed // 6) % 3
        return Settings(kit=self.kit, setup=setup, goats=goats, **roller)

    def family(self, table):
        if self.habit in FAMILIES:
            return FAMILIES[self.habit](table, str(self), self.roller)
        habits = habits_for(self.habit, self.kit, self.roller, Random(f"habits {self}"))
        return Children(table, str(self), habits)


class Minutes:
    """All that the box has said, over any number of rounds, and which referee was in charge each time."""

    def __init__(self, table):
        self.table, self.cues, self.referees = table, [], []
        table.host.add_output(self)

    def announce(self, cue):
        self.cues.append((self.table.t, cue.kind.name, cue.facts))
        if session := self.table.companion.session:
            self.referees.append((self.table.t, session.referee))

    def said(self, names, start=0, end=math.inf):
        return [(t, name, facts) for t, name, facts in self.cues if name in names and start <= t < end]

    def verdict(self, t):
        return [referee for since, referee in self.referees if since <= t][-1].verdict()


def judge(game_round, minutes, end):
    """What is wrong with a round that lasts until `end`, and whether a false winner was named."""
    turns, score, outcome = game_round
    winner, decided = outcome and outcome.winner.value, turns[-1].began
    verdict, named, false_winner = minutes.verdict(decided), [], False
    for t, name, _ in minutes.said([*WINS, "win-taken-back"], turns[0].began, end):
        named = [*named, WINS[name]] if name in WINS else named[:-1]
        false_winner |= name in WINS and (WINS[name] != winner or t < decided)
    got = (verdict["roots"], verdict["mice"], verdict["eaten"], verdict["winner"] and str(verdict["winner"]))
    is_right = got == (*score, winner) and named == [winner] * bool(winner)
    return None if is_right else f"{got}, naming {named}, for {(*score, winner)}", false_winner


def count_next_goats(turns, goats, minutes, tally):
    """Any name until the next pull counts against a pull, unless that goat's turn has truly come.

    These children keep their own order, so one slip makes all later names wrong. Others would follow the box.
    """
    ahead = 0
    pulls = [number for number, turn in enumerate(turns) if turn.result not in NIBBLES]
    for number, following in zip(pulls, [*pulls[1:], len(turns) - 1], strict=False):
        if number == following:  # the last turn of the game
            continue
        pull, in_time, wrong, was_ahead = turns[number], False, False, ahead
        for t, _, facts in minutes.said(["next-goat"], pull.began, turns[following].began):
            ahead = (facts["goat"] - 1 - sum(turn.began <= t for turn in turns)) % goats
            in_time |= not ahead and t <= pull.clear + IN_TIME_MS
            wrong |= ahead != 0
        tally.update(pulls=1, next_goat=in_time, wrong_goat=wrong, slips=ahead != was_ahead)


def count_the_pace(turns, minutes, tally):
    """A goat's turn is over when the tuft is back, or when it has come up if it is kept."""
    rolls = [t for t, _, _ in minutes.said(["roll", "mouse-turn"])]
    for turn in turns[:-1]:
        roll = next((t for t in rolls if t > turn.began), None)
        if turn.result not in NIBBLES and roll is not None:
            kind, over = ("miss", turn.back) if turn.result == "miss" else ("keep", turn.clear)
            tally.update({kind: 1, f"{kind}_silence": max(0, roll - over) / 1000})
            tally["rolled_over"] += kind == "miss" and roll < over


def play(game, folder=None):
    """With a folder, the recordings go there, and a log of what the children did and heard."""
    settings, log = game.settings(), []
    with Table(settings, game.seed, archive=folder and Archive(Shelf(folder))) as table:
        minutes, children = Minutes(table), game.family(table)
        table.hands.note = lambda words: log.append((table.t, words))
        children.play()
        starts = [each.turns[0].began for each in children.rounds[1:]]
        judged = [
            judge(*each) for each in zip(children.rounds, [minutes] * 2, [*starts, math.inf], strict=False)
        ]
    mistake = "; then ".join(wrong for wrong, _ in judged if wrong)
    said = Counter(name for _, name, _ in minutes.cues)
    tally = Counter(games=1, right=int(not mistake), false_winner=int(any(false for _, false in judged)))
    tally.update(presses=children.presses, questions=said["question"], corrections=said["correction"])
    for turns, _, _ in children.rounds:
        if game.roller == "box":
            count_the_pace(turns, minutes, tally)
        elif settings.goats > 1 and not children.presses:
            count_next_goats(turns, settings.goats, minutes, tally)
    habits = differences(children.habits, SILENT) if game.habit == "mixed" else ""
    summary = f"{game}: {mistake or 'right'} ({settings.setup}, {settings.goats} goats) {habits}"
    if folder:
        log += [(t, f"{'':44}box: {name} {dict(facts) or ''}") for t, name, facts in minutes.cues]
        lines = [f"{t / 1000:8.2f}  {words}" for t, words in sorted(log, key=lambda line: line[0])]
        (folder / "log.txt").write_text("\n".join([summary, *lines, ""]), encoding="utf-8")
    return game, tally, summary


def share(part, whole, form):
    return lambda tally: format(tally[part] / tally[whole], form) if tally[whole] else ""


MEASURES = {
    "Games that are right": lambda tally: f"{tally['right']}/{tally['games']}" if tally["games"] else "",
    "Games in which a false winner was named": lambda tally: str(tally["false_winner"] or ""),
    "Presses a game": share("presses", "games", ".1f"),
    "Questions a game": share("questions", "games", ".1f"),
    "Corrections a game": share("corrections", "games", ".2f"),
    "No press: pulls after which the right goat is named within 3 s": share("next_goat", "pulls", ".1%"),
    "No press: pulls after which a wrong goat is named": share("wrong_goat", "pulls", ".1%"),
    "No press: pulls after which a goat is skipped or named twice": share("slips", "pulls", ".1%"),
    "Mean seconds from a tuft going back until the next roll": share("miss_silence", "miss", ".1f"),
    "Mean seconds from a kept tuft coming up until the next roll": share("keep_silence", "keep", ".1f"),
    "Misses that were still in a hand at the next roll": share("rolled_over", "miss", ".1%"),
}


def show(title, measure, totals, columns):
    rows = [[habit, *(measure(totals[habit][column]) for column in columns)] for habit in totals]
    if rows := [row for row in rows if any(row[1:])]:
        head = ["Habit", *(f"{kit}{'+' * (roller == 'box')}" for kit, roller in columns)]
        print(f"\n{title}\n")
        for first, *cells in [head, ["-" * 14, *["-" * 7] * len(columns)], *rows]:
            print(f"| {first:14} |", *(f"{cell:>7} |" for cell in cells))


def arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("habits", nargs="*", metavar="HABIT", help=", ".join(NAMES))
    parser.add_argument("--kit", type=Kit, nargs="+", choices=Kit, default=list(Kit))
    parser.add_argument("--roller", nargs="+", choices=("players", "box"), default=["players", "box"])
    parser.add_argument("--games", type=int, help="for each cell (default: 2 to 6; 30 to 90 of a mix)")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument("--wrong", action="store_true", help="name each wrong game, as flags that repeat it")
    parser.add_argument("--record", type=Path, metavar="FOLDER", help="play only the first game, into this")
    args = parser.parse_args()
    if unknown := set(args.habits) - set(NAMES):
        parser.error(f"there is no habit {min(unknown)}")
    return args


def main():
    args = arguments()
    columns = [
        (kit, roller) for roller in args.roller for kit in args.kit if (kit, roller) != ("piece", "box")
    ]
    games = [
        Game(habit, kit, roller, args.first + number)
        for habit in args.habits or NAMES
        for kit, roller in columns
        for number in range(args.games or GAMES[kit] * WEIGHTS.get(habit, 1))
    ]
    if args.record:
        args.record.mkdir(parents=True, exist_ok=True)
        print(play(games[0], args.record)[2])
        return
    totals = defaultdict(lambda: defaultdict(Counter))
    with Pool(args.workers) as pool:
        for game, tally, summary in tqdm(pool.imap(play, games, 4), total=len(games), disable=None):
            totals[game.habit][game.kit, game.roller].update(tally)
            if args.wrong and not tally["right"]:
                tqdm.write(summary)
    totals["all"] = {column: sum((row[column] for row in totals.values()), Counter()) for column in columns}
    for title, measure in MEASURES.items():
        show(title, measure, totals, columns)


if __name__ == "__main__":
    main()

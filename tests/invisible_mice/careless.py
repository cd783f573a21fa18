"""Whole games of Invisible Mice with careless children, for the tests and for the benchmark."""

from collections import Counter
from dataclasses import replace

from mausgetrixt_hw.games.invisible_mice.players import Children
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Level, Settings
from mausgetrixt_hw.sim.players.habits import Habits
from mausgetrixt_hw.sim.table import Table
from tests.scenes import name_of

CARELESS = Habits(
    touches=0.25,
    mashes=0.1,
    keeps_anything=0.1,
    toddler=0.04,
    too_early=0.15,
    two_at_once=0.1,
    gives_back=0.05,
    dying=0.03,
    real_pieces=0.3,
)
MIXES = {"careless": CARELESS, "wrong-hole": replace(CARELESS, wrong_hole=0.05)}
COUNTED = ("kept", "given-back", "mishap:mess", "dead-hole", "real-pieces", "dropped-back", "put-away")


def careless_game(kit, seed, mix="careless"):
    """What the box got wrong, if anything, and how often it had to follow the table."""
    habits = replace(MIXES[mix], tidies_up=seed % 10 == 0, clears_at_once=seed % 10 == 1)
    settings = Settings(game="invisible-mice", kit=Kit(kit), level=list(Level)[1 + seed % 3])
    with Table(settings, seed) as table:
        heard, referee = [], table.referee  # both outlast the game, should another one start
        table.host.on_game_start.append(lambda: heard.extend(table.heard))
        children = Children(table, f"{kit} {seed}", habits).play()
        said, verdict = Counter(map(name_of, heard + table.heard)), referee.verdict()
        winner = children.outcome and children.outcome.winner
        got = (
            *(verdict[key] for key in ("roots", "mice", "eaten", "winner")),
            said["goats-win"] + said["mouse-wins"],
        )
        wanted = (*children.score, winner, int(bool(winner)))
        mistake = f"{got} for {wanted}" if got != wanted or not referee.finished else None
        return mistake, Counter({name: said[name] for name in COUNTED}, minutes=table.t / 60_000)

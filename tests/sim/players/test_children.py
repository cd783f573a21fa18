"""A small seeded run of what benchmarks/children.py does."""

from random import Random

import pytest

from mausgetrixt_hw.cli import main
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.players import children, family
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import HABITS, Habits, habits_for
from mausgetrixt_hw.tabletop.timings import Timings
from tests.scenes import FULL_KITS, TUFT_KITS, Scene
from tests.sim.players.antics import Playful
from tests.sim.players.customs import Homely
from tests.sim.players.held_out import Strangers
from tests.sim.players.manners import Unruly
from tests.sim.players.quirks import Quirky
from tests.sim.players.whims import Whimsical

WITH_BUTTONS = [name for name, habits in HABITS.items() if not habits.silent]


@pytest.mark.sampled(15)
@pytest.mark.parametrize(
    "habit", [each for each in WITH_BUTTONS if each not in ("all-anywhere", "no-answers")]
)
@pytest.mark.parametrize(("kit", "setup"), list(zip(TUFT_KITS, reversed(SetupMode), strict=True)))
def test_the_score_is_what_lies_on_the_table(habit, kit, setup):
    with Scene(kit, setup) as table:
        players = Children(table, f"{habit} {kit}", HABITS[habit]).play()
        assert (table.score, table.winner) == (players.score, players.outcome and players.outcome.winner)


@pytest.mark.parametrize("habit", [habit for habit in HABITS if habit not in WITH_BUTTONS])
def test_silent_families_finish_their_games_without_a_press(habit):
    with Scene(Kit.DUAL) as table:
        players = Children(table, habit, habits_for(habit, Kit.DUAL, "players", Random(0))).play()
    assert players.presses == 0
    assert len(players.rounds) == 1 + bool(players.habits.second_round)
    assert players.outcome or players.habits.tidies_up


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("players", [Quirky, Whimsical, Playful, Unruly, Homely, Strangers])
def test_families_with_quirks_finish_their_games(players, seed):
    with Scene(Kit.DUAL) as table:
        assert players(table, seed, "players").play().outcome


@pytest.mark.parametrize("kit", FULL_KITS)
def test_children_never_look_at_the_referee(kit, monkeypatch):
    with Scene(kit) as table:
        for name in ("referee", "view", "score", "winner", "outcomes"):
            monkeypatch.setattr(Scene, name, property(lambda _: pytest.fail("they looked")))
        assert Children(table, 1, HABITS["forgetful"]).play().outcome


@pytest.mark.parametrize(
    ("time", "threshold"),
    [
        (Habits().touch, Timings().open + Timings().opening),
        (family.SLOW_HAND, Timings().look),
        (children.BLUFF, Timings().look),
        (family.LOOK, Timings().still),
        (family.GRAB, Timings().mess),
    ],
)
def test_their_times_cross_the_referees_thresholds(time, threshold):
    rng = Random(0)
    assert max(time.draw(rng) for _ in range(10_000)) > threshold / 1000 > time.median


def test_the_demo_plays_a_habit(capsys):
    assert main(["demo", "--fast", "--seed", "3", "--habits", "hands-off"]) == 0
    said = capsys.readouterr().out
    assert "Look for" not in said
    assert said.splitlines()[-1].startswith("Winner")


def test_habits_are_only_for_mausgetrixt(capsys):
    assert main(["demo", "--fast", "--habits", "late", "--game", "mouse-trap"]) == 2
    assert "only for Mausgetrixt" in capsys.readouterr().err

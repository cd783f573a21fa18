"""A small seeded run of what benchmarks/children.py does a thousand times a habit."""

from random import Random

import pytest

from mausgetrixt_hw.cli import main
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.sim.players import children
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import HABITS
from mausgetrixt_hw.tabletop.timings import Timings
from tests.scenes import FULL_KITS, TUFT_KITS, Scene


@pytest.mark.parametrize("habit", [habit for habit in HABITS if habit not in ("all-anywhere", "no-answers")])
@pytest.mark.parametrize(("kit", "setup"), list(zip(TUFT_KITS, reversed(SetupMode), strict=True)))
def test_the_score_is_what_lies_on_the_table(habit, kit, setup):
    with Scene(kit, setup) as table:
        family = Children(table, f"{habit} {kit}", HABITS[habit]).play()
        assert (table.score, table.winner) == (family.score, family.outcome and family.outcome.winner)


@pytest.mark.parametrize("kit", FULL_KITS)
def test_children_never_look_at_the_referee(kit, monkeypatch):
    with Scene(kit) as table:
        for name in ("referee", "view", "score", "winner", "outcomes"):
            monkeypatch.setattr(Scene, name, property(lambda _: pytest.fail("they looked")))
        assert Children(table, 1, HABITS["forgetful"]).play().outcome


@pytest.mark.parametrize(
    ("time", "threshold"),
    [
        (children.TOUCH, Timings().open + Timings().opening),
        (children.SLOW_HAND, Timings().look),
        (children.BLUFF, Timings().look),
        (children.LOOK, Timings().still),
        (children.GRAB, Timings().mess),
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

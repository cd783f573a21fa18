"""The game in the box's mind: fair, by the rules, and the same for a seed."""

from collections import Counter
from random import Random

import pytest

from mausgetrixt_hw.games.invisible_mice.players import play_quick_game
from mausgetrixt_hw.garden.pieces import Face, Kind
from mausgetrixt_hw.garden.rules import Garden, HouseRules, Nibble, Pull, Side
from mausgetrixt_hw.invisible_mice.hidden_garden import HiddenGarden
from mausgetrixt_hw.invisible_mice.levels import (
    FIRST_STEP,
    LADDER,
    STEPS,
    Strength,
    step_after,
)
from mausgetrixt_hw.invisible_mice.mouse import Row, rows_of
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import THREE_ROWS, Level

ROWS = rows_of(THREE_ROWS)
PLAIN = Strength(roots_to_win=9, bluffs=30, slyness=50)


def mice_in(hidden):
    return {piece.colour: hole for hole, piece in hidden.pieces.items() if piece and piece.kind is Kind.MOUSE}


def test_every_level_of_the_registry_has_its_step():
    assert [Level.ADAPTIVE, *STEPS] == list(Level)


def test_the_last_row_is_the_front():
    assert [ROWS[hole] for hole in (1, 7, 8, 14, 15, 21)] == ["back"] * 2 + ["middle"] * 2 + ["front"] * 2
    assert set(rows_of({hole: (hole, 3) for hole in HOLES}).values()) == {Row.FRONT}
    four_rows = rows_of({hole: (hole % 6, hole // 6 + hole % 2 / 10) for hole in HOLES})
    assert [four_rows[hole] for hole in (1, 9, 21)] == ["back", "middle", "front"]


def test_the_die_is_fair_and_the_mice_are_anywhere():
    games = [HiddenGarden(seed, PLAIN, ROWS) for seed in range(2100)]
    faces, dens = Counter(g.face for g in games), Counter(den for g in games for den in mice_in(g).values())
    assert all(290 < faces[face] / (2 if face is Face.MOUSE else 1) < 410 for face in Face)
    assert all(240 < dens[hole] < 360 for hole in HOLES)


def test_no_mouse_hides_where_nobody_could_catch_it_and_roots_there_are_eaten_first():
    planted = set(HOLES) - {3, 4, 5}
    for seed in range(30):
        hidden = HiddenGarden(seed, PLAIN, ROWS, planted)
        assert set(mice_in(hidden).values()) <= planted
        for _ in range(3):
            hidden.nibble(planted)
        assert [hole for hole, piece in hidden.pieces.items() if piece is None] == [3, 4, 5]


@pytest.mark.parametrize("step", [0, len(LADDER) - 1])
def test_it_never_cheats(step):
    """Its moves, played again on the first layout by the bare rules, give every piece that it called."""
    moved = 0
    for seed in range(60):
        hidden, rng = HiddenGarden(seed, LADDER[step], ROWS), Random(seed)
        real, called = Garden(hidden.pieces, rules=HouseRules(LADDER[step].roots_to_win)), []
        while not hidden.garden.outcome():
            if hidden.face is Face.MOUSE:
                hidden.nibble(HOLES)
            else:
                called.append(hidden.pull(rng.choice(list(hidden.garden.tufts))).piece)
        for move in hidden.garden.moves:
            assert not isinstance(move, Pull) or real.tufts[move.hole] == called.pop(0)
            moved += isinstance(move, Nibble) and move.move_mouse
            real.apply(move)
        assert real.outcome() == hidden.garden.outcome()
    assert bool(moved) == bool(LADDER[step].slyness)


@pytest.mark.parametrize("bluffs", [0, 30, 100])
def test_so_many_clues_are_bluffs(bluffs):
    wrong = 0
    for seed in range(500):
        hidden = HiddenGarden(seed, PLAIN._replace(bluffs=bluffs), ROWS)
        colour, row = hidden.nibble(HOLES)
        wrong += ROWS[mice_in(hidden)[colour]] is not row
    assert wrong / 5 == pytest.approx(bluffs, abs=5 if 0 < bluffs < 100 else 0)


def test_a_mouse_that_is_given_back_after_the_last_one_has_moved_leaves_that_where_it_is():
    hidden = HiddenGarden(1, PLAIN._replace(slyness=100), ROWS)
    first, second, last = mice_in(hidden).values()
    for den in (first, second):
        while hidden.face is Face.MOUSE:
            hidden.nibble(HOLES)
        hidden.pull(den)
        if den not in hidden.kept:
            hidden.keep_the_miss(den)
    hidden.nibble(HOLES)
    before = hidden.pieces
    hidden.give_back(first)
    assert (hidden.pieces, before[last]) == (before, None)
    assert hidden.garden.score == (0, 1, hidden.results.count("nibble"))


def win_rate(player, steps):
    rng, step, wins = Random(1), steps(None, None), 0
    for _ in range(200):
        won = play_quick_game(rng, player, LADDER[step]).garden.outcome().winner is Side.GOATS
        step, wins = steps(step, won), wins + won
    return wins / 200


def test_each_level_is_clearly_harder_than_the_last():
    easy, medium, hard = (win_rate("ordinary", lambda *_, step=step: step) for step in STEPS.values())
    assert easy - 0.1 > medium > hard + 0.1


@pytest.mark.parametrize("player", ["forgetful", "ordinary"])
def test_the_level_that_adapts_lets_the_goats_win_two_in_three(player):
    rate = win_rate(player, lambda step, won: FIRST_STEP if step is None else step_after(step, won))
    assert rate == pytest.approx(2 / 3, abs=0.05)

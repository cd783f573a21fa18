from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mausgetrixt_hw.events import Done, Roll
from mausgetrixt_hw.mouse_trap.board import Kind, Space
from mausgetrixt_hw.mouse_trap.events import Cage, CorrectCheese, CorrectPlace, CorrectSpace, Lure, Take
from mausgetrixt_hw.mouse_trap.position import Phase
from mausgetrixt_hw.mouse_trap.rules import IllegalMove, MouseTrap, Reason
from tests.mouse_trap.scenes import BOARD, CRANK, SAFE, WHEEL, game_at


def play(game, *moves):
    for move in moves:
        game.apply(Roll(move) if isinstance(move, int) else move)
    return game.position


def land_on(space, cheese=(0, 0), parts=0):
    return play(game_at([space - 1] + [0] * (len(cheese) - 1), cheese, parts), 1)


def at_the_crank(rivals, cheese):
    game = game_at([CRANK - 1, *rivals], cheese, parts=23)
    play(game, 1)
    return game


def purses(now):
    return list(now.cheese.values())


@pytest.mark.parametrize(("space", "builders"), [(1, [2]), (9, [2, 3]), (3, [2, 3, 4])])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_build_space_counts_only_for_its_numbers_of_players(space, builders, players):
    now = land_on(space, [0] * players)
    assert now.parts == now.cheese[1] == (players in builders)


@pytest.mark.parametrize(("before", "built"), [(0, 2), (21, 2), (22, 1), (23, 0)])
def test_the_loop_builds_two_parts_while_there_are_two(before, built):
    now = land_on(45, parts=before)
    assert (now.parts, now.cheese[1]) == (before + built, built)


def test_a_builder_takes_what_a_short_pile_has_and_robs_nobody():
    now = land_on(45, [0, 51])
    assert (now.parts, purses(now)) == (2, [1, 51])


@pytest.mark.parametrize(("space", "to"), [(5, 3), (10, 14), (13, 0), (30, WHEEL)])
def test_nothing_happens_where_a_jump_ends(space, to):
    now = land_on(space)
    assert (now.places[1], now.parts, now.pile, now.player) == (to, 0, 52, 2)


@pytest.mark.parametrize(
    ("space", "before", "after"),
    [
        (2, [0, 0], [2, 0]),
        (7, [0, 0], [1, 0]),
        (WHEEL, [0, 0], [2, 0]),
        (21, [4, 4], [4, 4]),
        (24, [5, 0], [3, 0]),
        (39, [2, 0], [0, 0]),
        (2, [0, 20, 31], [2, 20, 30]),  # a short pile, and the rest from the richest
        (WHEEL, [51, 1, 0], [52, 0, 0]),
        (37, [9, 2, 5], [12, 2, 2]),  # from the rival, though the pile is full
        (37, [0, 2, 1], [2, 0, 1]),  # the richest is judged once
        (37, [0, 1, 1], [2, 0, 0]),  # tied, but there is no choice
        (37, [0, 1, 1, 1], [3, 0, 0, 0]),
        (37, [4, 0, 0], [4, 0, 0]),
    ],
)
def test_cheese_changes_hands(space, before, after):
    now = land_on(space, before)
    assert (purses(now), now.phase, now.player) == (after, Phase.ROLL, 2)


def test_tied_rivals_are_one_purse_to_split():
    game = game_at([36, 0, 0, 0], [0, 2, 1, 2])
    play(game, 1)
    assert game.legal_moves() == [Take.split({2: 2, 4: 1}), Take.split({2: 1, 4: 2})]
    assert purses(play(game, Take.split({4: 2, 3: 0, 2: 1}))) == [3, 1, 1, 0]


def test_the_loop_goes_round_and_a_six_is_a_fresh_landing():
    now = play(game_at([48, WHEEL]), 6, 1)
    assert (now.places, now.cheese[1]) == ({1: 48, 2: SAFE}, 2)


def test_the_crank_does_nothing_until_the_trap_is_complete():
    now = play(game_at([45, WHEEL], [5, 0], parts=22), 1)
    assert (now.phase, now.player) == (Phase.ROLL, 2)


def test_a_turn_at_the_crank_ends_with_done_even_with_nothing_to_do():
    game = at_the_crank([47], [0, 0])
    assert game.legal_moves() == [Done()]
    assert play(game, Done()).player == 2


def test_only_rivals_off_safe_and_the_wheel_can_be_lured():
    assert at_the_crank([SAFE, WHEEL, 7], [1, 0, 0, 0]).legal_moves() == [Lure(4), Done()]


@pytest.mark.parametrize("space", [29, 36, 47, 48])
def test_a_lure_costs_a_cheese_and_the_new_space_does_nothing(space):
    now = play(at_the_crank([space], [5, 0]), Lure(2), 1)
    assert (now.places[2], purses(now), now.pile, now.phase) == (space + 1, [4, 0], 48, Phase.LURE)


def test_all_on_the_wheel_are_caught_together_and_skipped_from_then_on():
    game = at_the_crank([WHEEL, 47, 5], [1, 4, 6, 2])
    now = play(game, Lure(3), 2, Done(), Cage(True))
    assert (now.places, purses(now), now.player) == ({1: CRANK, 4: 5}, [10, 0, 0, 2], 4)
    assert game.outcome() is None


def test_if_the_trap_fails_all_on_the_wheel_go_to_safe():
    now = play(at_the_crank([WHEEL, WHEEL], [0, 4, 6]), Done(), Cage(False))
    assert (now.places, purses(now), now.player) == ({1: CRANK, 2: SAFE, 3: SAFE}, [0, 4, 6], 2)


def test_the_last_free_mouse_wins():
    game = at_the_crank([WHEEL], [0, 0])
    play(game, Done(), Cage(True))
    assert (game.outcome(), game.legal_moves()) == ((1, Reason.LAST_MOUSE_FREE), [])


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Roll(7), "a roll of 1 to 6"),
        (Roll("blue"), "a roll of 1 to 6"),
        (Cage(True), "a roll of 1 to 6"),
        (CorrectPlace(3, 5), "player 3 is not in the game"),
        (CorrectPlace(1, 50), "no space 50"),
        (CorrectCheese(1, 43), "0 to 42 cheese"),
        (CorrectSpace(CRANK, Space(Kind.DOG_BONE)), "needs a 'turn crank'"),
        (CorrectSpace(50, Space(Kind.DOG_BONE)), "ends at space 49"),
    ],
)
def test_an_illegal_move_is_told_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        game_at([0, 0], [0, 10]).apply(move)


any_game = given(seed=st.integers(0, 10**6), players=st.integers(2, 4))


def positions(seed, players):
    """The game after each of its random legal moves, up to its end."""
    rng, game = Random(seed), MouseTrap(BOARD, players)
    yield game
    while moves := game.legal_moves():
        game.apply(rng.choice(moves))
        yield game


@any_game
def test_the_cheese_stays_at_52(seed, players):
    for game in positions(seed, players):
        heaps = [game.position.pile, *purses(game.position)]
        assert sum(heaps) == 52
        assert min(heaps) >= 0


@any_game
def test_nobody_is_ever_lured_from_safe_or_the_wheel(seed, players):
    for game in positions(seed, players):
        for player, place in game.position.places.items():
            if place in (SAFE, WHEEL):
                assert game.objection(Lure(player))


@any_game
def test_the_game_ends_exactly_when_one_mouse_is_left(seed, players):
    for game in positions(seed, players):
        now = game.position
        assert bool(game.outcome()) == (len(now.places) == 1)
        assert now.parts == 23 or len(now.places) == players
    assert [game.outcome().winner] == list(now.places)


@any_game
@settings(max_examples=5)
def test_undo_retraces_the_whole_game(seed, players):
    seen = []
    for game in positions(seed, players):
        seen.append(deepcopy(game.position, {id(BOARD): BOARD}))
    for earlier in reversed(seen[:-1]):
        game.undo()
        assert game.position == earlier
    with pytest.raises(IllegalMove):
        game.undo()

"""`mausgetrixt simulate`: many games between computer players. It reads no configuration."""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import trange

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.house_rules import PRESETS
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules, Side
from mausgetrixt_hw.mouse_trap.board_file import load_board
from mausgetrixt_hw.mouse_trap.rules import PLAYERS
from mausgetrixt_hw.settings import GAMES
from mausgetrixt_hw.sim.players.garden import GOAT_PLAYERS, MOUSE_PLAYERS
from mausgetrixt_hw.sim.players.mouse_trap import TRAP_PLAYERS, play_trap_match
from mausgetrixt_hw.sim.players.quick_game import play_quick_game
from mausgetrixt_hw.sim.players.tally import Result, tally

_OWN_FLAGS = {
    "mausgetrixt": ("goat_player", "mouse_player", "house_rules", "roots_to_win", "die"),
    "mouse-trap": ("players", "seats", "board_file"),
}


class _Contest(NamedTuple):
    title: str
    settings: Json
    sides: list[str]
    play: Callable[[Random], Result]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=10_000, metavar="N", help="how many (default: 10000)")
    parser.add_argument("--game", choices=GAMES, default=GAMES[0], help="which (default: %(default)s)")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same games")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    garden = parser.add_argument_group("Mausgetrixt")
    garden.add_argument("--goat-player", choices=GOAT_PLAYERS, help="default: ordinary")
    garden.add_argument("--mouse-player", choices=MOUSE_PLAYERS, help="default: random")
    garden.add_argument("--house-rules", choices=PRESETS, help="default: standard")
    garden.add_argument("--roots-to-win", type=int, metavar="N", help="the roots that the goats need")
    garden.add_argument("--die", metavar="FACES", help="such as blue,pink,yellow,clover,clover,mouse")
    trap = parser.add_argument_group("Mouse Trap")
    who = trap.add_mutually_exclusive_group()
    who.add_argument("--players", type=int, choices=PLAYERS, help="so many cunning players (default: 2)")
    who.add_argument("--seats", nargs="+", choices=TRAP_PLAYERS, help="the players, in the order of play")
    trap.add_argument("--board-file", type=Path, metavar="FILE", help="a corrected board")


def run(args: argparse.Namespace) -> int:
    _check(args)
    contest = _trap_contest(args) if args.game == "mouse-trap" else _garden_contest(args)
    seed = Random().randrange(1_000_000) if args.seed is None else args.seed
    rng = Random(seed)
    progress = trange(args.games, unit=" games", leave=False, disable=None)  # only on a terminal
    counts = tally((contest.play(rng) for _ in progress), contest.sides)
    report = {"game": args.game, "seed": seed, **contest.settings, **counts}
    print(json.dumps(report) if args.json else _as_text(contest.title, report))
    return 0


def _check(args: argparse.Namespace) -> None:
    if not 1 <= args.games <= 10**9:
        raise UserError(f"--games must be from 1 to 1000000000, not {args.games}")
    for game, flags in _OWN_FLAGS.items():
        for flag in flags:
            if game != args.game and getattr(args, flag) is not None:
                raise UserError(f"--{flag.replace('_', '-')} belongs to --game {game}")


def _garden_contest(args: argparse.Namespace) -> _Contest:
    goats, mouse, rules = args.goat_player or "ordinary", args.mouse_player or "random", _house_rules(args)

    def play(rng: Random) -> Result:
        garden = play_quick_game(rng, goats, mouse, rules)
        outcome = garden.outcome()
        assert outcome
        return Result(*outcome, turns=len(garden.moves) // 2)

    title = f"Mausgetrixt: {goats} goats against a {mouse} mouse player\n"
    title += f"Roots to win: {rules.roots_to_win}. Die: {', '.join(rules.die)}."
    settings = {"goat_player": goats, "mouse_player": mouse, "roots_to_win": rules.roots_to_win}
    return _Contest(title, settings | {"die": rules.die}, list(Side), play)


def _house_rules(args: argparse.Namespace) -> HouseRules:
    rules = PRESETS[args.house_rules or "standard"]
    roots = rules.roots_to_win if args.roots_to_win is None else args.roots_to_win
    try:
        rules = replace(rules, roots_to_win=roots, die=rules.die if args.die is None else _die(args.die))
    except ValueError as error:
        raise UserError(str(error)) from error
    if not rules.can_end:
        raise UserError("with this die, nobody could ever win: it needs a mouse, a clover or more colours")
    return rules


def _die(text: str) -> tuple[Face, ...]:
    names = text.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in list(Face)]:
        raise UserError(f"--die: {unknown[0]!r} is none of {', '.join(Face)}")
    return tuple(map(Face, names))


def _trap_contest(args: argparse.Namespace) -> _Contest:
    seats, board = args.seats or ["cunning"] * (args.players or 2), load_board(args.board_file)
    if len(seats) not in PLAYERS:
        raise UserError(f"--seats: two to four can play, not {len(seats)}")
    sides = [f"player {number}" for number in range(1, len(seats) + 1)]

    def play(rng: Random) -> Result:
        game = play_trap_match(rng, seats, board)
        outcome = game.outcome()
        assert outcome
        return Result(sides[outcome.winner - 1], outcome.reason, game.position.turns)

    return _Contest(f"Mouse Trap: {', '.join(seats)}", {"seats": seats}, sides, play)


def _as_text(title: str, report: Json) -> str:
    lines = [title, f"Games: {report['games']:,}. Seed: {report['seed']}.", ""]
    lines.append(f"{'Winner':<10}{'Games':>10}{'Rate':>9}   95% interval")
    for side, share in report["wins"].items():
        low, high = share["interval_95"]
        lines.append(f"{side:<10}{share['games']:>10,}{share['rate']:>9.1%}   {low:.1%} to {high:.1%}")
    endings = ", ".join(
        f"{reason.replace('-', ' ')} {games:,}" for reason, games in report["reasons"].items()
    )
    length = "Turns: mean {mean:.1f}, median {median}, from {min} to {max}".format(**report["turns"])
    return "\n".join([*lines, "", f"Endings: {endings}", length])

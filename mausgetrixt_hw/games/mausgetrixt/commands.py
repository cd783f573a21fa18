"""Mausgetrixt in `demo`, in the terminal and in `simulate`."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from random import Random

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.games.garden_drawing import GardenDrawing
from mausgetrixt_hw.games.mausgetrixt.players import play_quick_game
from mausgetrixt_hw.garden.calls import START
from mausgetrixt_hw.garden.house_rules import PRESETS
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules, Side
from mausgetrixt_hw.sim.commands import Contest
from mausgetrixt_hw.sim.match import MESSY, Match
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.family import PATIENCE, THINK
from mausgetrixt_hw.sim.players.habits import habits_for
from mausgetrixt_hw.sim.players.strategies import GOAT_PLAYERS, MOUSE_PLAYERS
from mausgetrixt_hw.sim.table import WAKES_WITHIN_MS, Table
from mausgetrixt_hw.sim.tally import Result
from mausgetrixt_hw.sim.terminal import Terminal


def demo(table: Table, rng: Random, show: Callable[[str], None], habits: str | None) -> None:
    drawing, seed = GardenDrawing(table.host.settings.language), rng.getrandbits(64)
    settings, grown_ups = table.host.settings, replace(MESSY, faults=0, blunders=0)
    manner = habits_for(habits, settings.kit, settings.who_rolls, rng) if habits else grown_ups
    players = Children(table, seed, manner)
    players.on_pull = lambda hole, piece: show(drawing.pulled(hole, piece))
    players.play()


def play(terminal: Terminal) -> None:
    """The person is the goats, and the computer the mouse player."""
    table, drawing = terminal.table, GardenDrawing(terminal.language)
    match = Match(table, terminal.rng.getrandbits(64))
    match.on_wiggles = lambda holes: terminal.show(
        drawing.words["wiggled"].format(holes=", ".join(map(str, holes)))
    )
    _set_up(terminal, match)
    while not match.outcome:
        _roll(terminal, match)
        match.wait(THINK)
        if match.face:
            _goat_turn(terminal, drawing, match, match.face)
        else:
            match.mouse_turn()
    match.finish()
    hanging = {hole: table.hands.pieces[hole] for hole in table.hands.planted}
    terminal.show(drawing.underground(table.host.settings.positions, hanging))


def _set_up(terminal: Terminal, match: Match) -> None:
    table, words = terminal.table, terminal.drawing.words
    terminal.hush_until(START)  # nobody needs to hear the computer being told what to hang
    if terminal.is_first_round:
        terminal.show(words["intro"])
    else:
        table.clear_garden()
    table.wait_ms(WAKES_WITHIN_MS)  # until the box has greeted this round's mouse
    if watching := terminal.showtime.cast(table.view)["watching"]:
        terminal.show(words["watching"].format(names=", ".join(watching)))
    terminal.show(words["hiding"])
    match.set_up()


def _roll(terminal: Terminal, match: Match) -> None:
    if match.box_rolls:
        match.wait(PATIENCE, until=match.box_has_rolled)
    if not match.box_has_rolled():
        terminal.ask("roll")
        terminal.table.press(Button.ROLL, hold=True)  # some kits cannot see that a bare tuft was pulled


def _goat_turn(terminal: Terminal, drawing: GardenDrawing, match: Match, face: Face) -> None:
    table, tufts = terminal.table, terminal.table.hands.planted
    terminal.show(drawing.garden(table.host.settings.positions, tufts, table.view))
    while (hole := terminal.ask("hole").lstrip("0")) not in map(str, tufts):
        terminal.show(drawing.words["no-hole"])
    piece = table.hands.pieces[int(hole)]
    terminal.show(drawing.pulled(int(hole), piece))
    keep = piece is not None and face.matches(piece.colour) and not terminal.ask("keep").startswith("n")
    match.pull(int(hole), keep)
    match.settle(int(hole))


def add_simulate_arguments(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    add = parser.add_argument_group("Mausgetrixt").add_argument
    return [
        add("--goat-player", type=str.lower, choices=GOAT_PLAYERS, help="default: ordinary"),
        add("--mouse-player", type=str.lower, choices=MOUSE_PLAYERS, help="default: random"),
        add("--house-rules", type=str.lower, choices=PRESETS, help="default: standard"),
        add("--roots-to-win", type=int, metavar="N", help="the roots that the goats need"),
        add("--die", metavar="FACES", help="such as blue,pink,yellow,clover,clover,mouse"),
    ]


def contest(args: argparse.Namespace) -> Contest:
    goats, mouse, rules = args.goat_player or "ordinary", args.mouse_player or "random", _house_rules(args)

    def play(rng: Random) -> Result:
        garden = play_quick_game(rng, goats, mouse, rules)
        outcome = garden.outcome()
        assert outcome
        return Result(*outcome, turns=len(garden.moves) // 2)

    title = f"Mausgetrixt: {goats} goats against a {mouse} mouse player\n"
    title += f"Roots to win: {rules.roots_to_win}. Die: {', '.join(rules.die)}."
    settings = {"goat_player": goats, "mouse_player": mouse, "roots_to_win": rules.roots_to_win}
    return Contest(title, settings | {"die": rules.die}, list(Side), play)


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

"""Invisible Mice in `demo`, in the terminal and in `simulate`."""

import argparse
from collections.abc import Callable
from random import Random

from mausgetrixt_hw.base.languages import say
from mausgetrixt_hw.games.garden_drawing import GardenDrawing
from mausgetrixt_hw.games.invisible_mice.players import Children, play_quick_game
from mausgetrixt_hw.garden.pieces import PIECES_BY_NAME
from mausgetrixt_hw.garden.rules import Side
from mausgetrixt_hw.invisible_mice.calls import Waiting
from mausgetrixt_hw.invisible_mice.levels import FIRST_STEP, LADDER, STEPS, step_after
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import Level
from mausgetrixt_hw.sim.commands import Contest
from mausgetrixt_hw.sim.players.habits import habits_for
from mausgetrixt_hw.sim.players.strategies import GOAT_PLAYERS
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.sim.tally import Result
from mausgetrixt_hw.sim.terminal import Terminal


def demo(table: Table, rng: Random, show: Callable[[str], None], habits: str | None) -> None:
    settings = table.host.settings
    children = Children(table, rng.getrandbits(64), habits_for(habits or "careful", settings.kit, "box", rng))
    children.on_pull = lambda hole, _: show(say(settings.language, "terminal", "pulling", hole=hole))
    children.play()


def play(terminal: Terminal) -> None:
    """The person chooses the tufts. A miss goes back by itself."""
    table, drawing = terminal.table, GardenDrawing(terminal.language)
    positions = table.host.settings.positions
    if terminal.is_first_round:
        terminal.show(drawing.words["invisible-intro"])
    table.hands.clear(tufts_in=True)
    while _wait_for_a_pull(table):
        terminal.show(drawing.garden(positions, table.hands.planted, table.view))
        while (key := terminal.ask("hole").lstrip("0")) not in ("u", *map(str, table.hands.planted)):
            terminal.show(drawing.words["no-hole"])
        if key == "u":
            _undo(table)
        else:
            _pull(table, int(key))
    revealed = table.view["revealed"] or {}
    hanging = {hole: PIECES_BY_NAME.get(revealed.get(str(hole), "")) for hole in table.hands.planted}
    terminal.show(drawing.underground(positions, hanging))


def _wait_for_a_pull(table: Table) -> bool:
    while table.view["waiting"] not in (Waiting.PULL, None):
        table.wait(0.5)
        table.listen()
    return not table.referee.finished


def _pull(table: Table, hole: int) -> None:
    table.pull(hole)
    table.wait(2)
    if hole not in table.view["covered"]:
        table.put_back(hole)


def _undo(table: Table) -> None:
    table.companion.undo()
    for hole in set(HOLES) - {*table.hands.planted, *table.view["covered"]}:
        table.put_back(hole)


def add_simulate_arguments(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    add = parser.add_argument_group("Invisible Mice").add_argument
    return [
        add("--level", type=str.lower, choices=list(map(str, Level)), help="default: adaptive"),
        add(
            "--goat-player",
            type=str.lower,
            choices=GOAT_PLAYERS,
            help="in Mausgetrixt too; default: ordinary",
        ),
    ]


def contest(args: argparse.Namespace) -> Contest:
    level, goats = Level(args.level or Level.ADAPTIVE), args.goat_player or "ordinary"
    step = STEPS.get(level, FIRST_STEP)

    def play(rng: Random) -> Result:
        nonlocal step
        hidden = play_quick_game(rng, goats, LADDER[step])
        outcome = hidden.garden.outcome()
        assert outcome
        step = step_after(step, outcome.winner is Side.GOATS) if level is Level.ADAPTIVE else step
        return Result(*outcome, turns=len(hidden.turns))

    title = f"Invisible Mice: {goats} goats at the {level} level"
    return Contest(title, {"level": level, "goat_player": goats}, list(Side), play)

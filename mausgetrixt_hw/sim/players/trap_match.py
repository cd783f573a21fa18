"""Computer players at a simulated table of Mouse Trap, pressing the emulated buttons."""

from random import Random

from mausgetrixt_hw.sim.players.mouse_trap import next_press
from mausgetrixt_hw.sim.table import Table


def play_trap(table: Table, rng: Random) -> None:
    while not table.referee.finished:
        table.wait(1)
        table.listen()
        if press := next_press(table.view, rng):
            table.press(press.button, press.held)
    table.listen()

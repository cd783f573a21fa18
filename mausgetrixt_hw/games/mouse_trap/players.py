"""Computer players of Mouse Trap: on the bare rules for `simulate`, and on the buttons for `demo`."""

from collections.abc import Callable, Sequence
from random import Random

from mausgetrixt_hw.base.board import DIE_BUTTONS, Button
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Done, Json
from mausgetrixt_hw.mouse_trap.board import FACES, TrapBoard
from mausgetrixt_hw.mouse_trap.events import Cage, Lure, Move
from mausgetrixt_hw.mouse_trap.position import Phase
from mausgetrixt_hw.mouse_trap.rules import MouseTrap
from mausgetrixt_hw.sim.table import Table

TRAP_WORKS = 0.8  # how often the crank brings the cage down; a guess, as no real trap was tried

TrapPlayer = Callable[[MouseTrap, Random], Move]


def random_player(game: MouseTrap, rng: Random) -> Move:
    return rng.choice(game.legal_moves())


def cunning_player(game: MouseTrap, rng: Random) -> Move:
    """Pays to lure only those whom one roll can bring to the Cheese Wheel."""
    now, moves = game.position, game.legal_moves()
    if now.phase is not Phase.LURE:
        return rng.choice(moves)
    lures = [move for move in moves if isinstance(move, Lure)]
    return next((lure for lure in lures if _in_reach(now.places[lure.rival], now.board.wheel)), Done())


TRAP_PLAYERS: dict[str, TrapPlayer] = {"random": random_player, "cunning": cunning_player}


def play_trap_match(rng: Random, seats: Sequence[str], board: TrapBoard) -> MouseTrap:
    """One whole game between the players of these names, in the order of play."""
    game = MouseTrap(board, len(seats))
    while not game.outcome():
        if game.position.phase is Phase.CRANK:
            game.apply(Cage(rng.random() < TRAP_WORKS))
        else:
            game.apply(TRAP_PLAYERS[seats[game.position.player - 1]](game, rng))
    return game


def play_trap(table: Table, rng: Random) -> None:
    """A whole game at the simulated table, on its buttons."""
    while not table.referee.finished:
        table.wait(1)
        table.listen()
        if press := next_press(table.view, rng):
            table.press(press.button, press.held)
    table.listen()


def next_press(view: Json, rng: Random, real_die: bool = True) -> Press | None:
    """What a cunning table does next, given the referee's view. None: wait, or the game is over.

    A press of `Button.CAGE` is the cage coming down on its switch, and being raised again.
    """
    if view["question"]:
        return Press(Button.YES if _says_yes(view, rng) else Button.NO)
    match view["phase"]:
        case Phase.ROLL | Phase.LURE_ROLL if real_die:
            return Press(rng.choice(DIE_BUTTONS))
        case Phase.ROLL | Phase.LURE_ROLL if view["die_ready"]:
            return Press(Button.ROLL)
        case Phase.LURE:
            return Press(Button.DONE)
        case Phase.CRANK:
            return Press(Button.CAGE if rng.random() < TRAP_WORKS else Button.NO)
    return None


def _says_yes(view: Json, rng: Random) -> bool:
    question = view["question"]
    match question["about"]:
        case "lure":
            return _in_reach(view["players"][question["player"] - 1]["space"], len(view["spaces"]) - 1)
        case "caught":  # with a switch, it only asks if the cage has stayed up
            return view["cage_down"] is None and rng.random() < TRAP_WORKS
    return rng.random() < 0.5


def _in_reach(place: int, wheel: int) -> bool:
    return wheel - place in FACES

"""Each game's part in the commands. Its entry in the registry names the module here that fits `Commands`."""

import argparse
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.registry import game_named
from mausgetrixt_hw.sim.players.tally import Result
from mausgetrixt_hw.sim.table import Table

if TYPE_CHECKING:
    from mausgetrixt_hw.cli.terminal import Terminal


class Contest(NamedTuple):
    """What `simulate` plays over and over."""

    title: str
    settings: Json
    sides: list[str]
    play: Callable[[Random], Result]


class Commands(Protocol):
    """A game's computer players, and how it is played in a terminal."""

    def demo(self, table: Table, rng: Random, show: Callable[[str], None], habits: str | None) -> None:
        """Computer players play a whole game. `show` prints what only their eyes see."""

    def play(self, terminal: "Terminal") -> None: ...

    def add_simulate_arguments(self, parser: argparse.ArgumentParser) -> list[argparse.Action]:
        """Returns them. Each is None unless it is given."""

    def contest(self, args: argparse.Namespace) -> Contest: ...


def commands_of(game: str) -> Commands:
    return cast(Commands, import_module(game_named(game).commands))

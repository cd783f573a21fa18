"""The games that the companion can referee. Each is imported only when it is played."""

from importlib import import_module

from mausgetrixt_hw.games.protocol import Game

_PACKAGES = {"mausgetrixt": "mausgetrixt", "mouse-trap": "mouse_trap"}


def game_named(name: str) -> Game:
    game: Game = import_module(f"mausgetrixt_hw.games.{_PACKAGES[name]}").GAME
    return game

"""The one list of the games. Each is imported only when it is needed."""

from importlib import import_module

from mausgetrixt_hw.games.protocol import Game

GAMES = ("mausgetrixt", "mouse-trap")  # in the menu's order


def game_named(name: str) -> Game:
    """Its entry is `GAME` in the module of this package that has its name."""
    game: Game = import_module(f"{__package__}.{name.replace('-', '_')}").GAME
    return game

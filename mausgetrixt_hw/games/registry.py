"""The one list of the games. Each is imported only when it is needed."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from mausgetrixt_hw.games.protocol import Game


class OwnSetting(NamedTuple):
    """A setting of one game alone. It becomes a key of the configuration, a flag, and a menu entry."""

    name: str
    values: tuple[str, ...]  # the first is the default
    purpose: str

    def value_in(self, own: Mapping[str, str]) -> str:
        return own.get(self.name, self.values[0])


class Listing(NamedTuple):
    """What has to be known of a game before it is imported."""

    module: str  # its entry is `GAME` in there
    own_settings: tuple[OwnSetting, ...] = ()


LISTINGS = {  # in the menu's order
    "mausgetrixt": Listing("mausgetrixt_hw.games.mausgetrixt"),
    "mouse-trap": Listing("mausgetrixt_hw.games.mouse_trap"),
    "invisible-mice": Listing(
        "mausgetrixt_hw.invisible_mice.game",
        (OwnSetting("level", ("adaptive", "easy", "medium", "hard"), "how hard Invisible Mice is"),),
    ),
}
GAMES = tuple(LISTINGS)
OWN_SETTINGS = {own.name: own for listing in LISTINGS.values() for own in listing.own_settings}


def game_named(name: str) -> Game:
    game: Game = import_module(LISTINGS[name].module).GAME
    return game

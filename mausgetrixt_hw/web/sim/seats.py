"""The page's form for a new game: which game, who plays which side, and each game's own choices."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from mausgetrixt_hw.base.installed_games import GAMES, OWN_PACKAGES
from mausgetrixt_hw.base.json_values import one_of, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import Choice, game_named, part_of
from mausgetrixt_hw.settings import Settings, head_count

HUMAN = "human"


class Role(NamedTuple):
    """A side that people or the computer can play."""

    field: str  # of the form
    side: str  # as `Settings.computer` names it
    computers: Collection[str]
    first: str = HUMAN


@dataclass(frozen=True)
class Form:
    """One game's fields of the form. It is `FORM` in the game's scene.py."""

    choices: Sequence[Choice]
    roles: Sequence[Role] = ()

    def first(self, settings: Settings) -> Json:
        chosen = {choice.name: choice.value_in(settings) for choice in self.choices}
        return chosen | {role.field: role.first for role in self.roles}

    def read(self, message: Json, before: Json, names: Sequence[str]) -> Json:
        """A field that the message lacks stays as it was. Raises UserError."""
        options: dict[str, Sequence[Any]] = {choice.name: choice.values for choice in self.choices}
        options |= {role.field: (HUMAN, *role.computers) for role in self.roles}
        return {name: _value(message, name, values, before[name]) for name, values in options.items()}

    def computer(self, fields: Json) -> frozenset[str]:
        return frozenset(role.side for role in self.roles if fields[role.field] != HUMAN)

    def notes(self, configured: Settings) -> Json:
        """What the game's page needs in order to draw these fields."""
        return {}


def _value(message: Json, name: str, values: Sequence[Any], before: Any) -> Any:
    if isinstance(values[0], int):
        return whole(message, name, values[0], values[-1], before)
    return one_of(message, name, values, before)


@cache
def forms() -> dict[str, Form]:
    """By game. One from another package has no settings, and so no form."""
    return {game: part_of(game, "scene").FORM for game in OWN_PACKAGES}


@dataclass(frozen=True)
class Seats:
    """The form as it was filled in. It holds the fields of every game, so that they outlast another game."""

    game: str
    fields: Json

    @classmethod
    def first(cls, settings: Settings) -> "Seats":
        fields: Json = {}
        for form in forms().values():
            fields |= form.first(settings)
        return cls(settings.game, fields)

    def as_json(self) -> Json:
        """As the page has them, and as `changed` takes them."""
        return {"game": self.game} | self.fields

    def changed(self, message: Json, names: Sequence[str] = ()) -> "Seats":
        """Raises UserError."""
        game, fields = one_of(message, "game", GAMES, self.game), Json()
        for form in forms().values():
            fields |= form.read(message, self.fields, names)
        return Seats(game, fields)

    def taken_by(self, names: Sequence[str]) -> "Seats":
        computer = [side for form in forms().values() for side in form.computer(self.fields)]
        return Seats(self.game, self.fields | head_count(len(names), computer))

    def following(self, changes: Mapping[str, Any], settings: Settings) -> "Seats":
        """As they would have to be filled in to ask for these changes of the settings."""
        wanted = Seats.first(replace(settings, **changes)).fields
        return Seats(self.game, self.fields | {name: wanted[name] for name in changes})

    def settings(self, configured: Settings) -> Settings:
        """Raises UserError."""
        changes: dict[str, Any] = {"game": game_named(self.game).name, "computer": frozenset()}
        for game, form in forms().items():
            for choice in form.choices:
                changes |= choice.changes(self.fields[choice.name], configured)
            if game == self.game:
                changes["computer"] = form.computer(self.fields)
        return replace(configured, **changes)

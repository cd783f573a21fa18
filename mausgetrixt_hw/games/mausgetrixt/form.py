"""Mausgetrixt's fields in the page's form for a new game."""

from collections.abc import Sequence
from dataclasses import replace

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mausgetrixt.choices import GOATS, ROLLER, RULES, against_the_computer
from mausgetrixt_hw.garden.house_rules import CONFIGURED, PRESETS
from mausgetrixt_hw.settings import Settings, head_count, rollers_for
from mausgetrixt_hw.sim.players.strategies import GOAT_PLAYERS, MOUSE_PLAYERS
from mausgetrixt_hw.web.sim.seats import Form, Role


class _GardenForm(Form):
    def first(self, settings: Settings) -> Json:
        """A newcomer is a goat, against the computer, so that there is nothing to set up."""
        return super().first(against_the_computer(settings))

    def read(self, message: Json, before: Json, names: Sequence[str]) -> Json:
        """Another mouse player leaves one child more or fewer to be goats."""
        fields = super().read(message, before, names)
        counts = head_count(len(names), self.computer(fields))
        if counts and "goats" not in message and fields["mouse_side"] != before["mouse_side"]:
            fields["goats"] = counts["goats"]
        return fields

    def notes(self, configured: Settings) -> Json:
        house_rules = {
            name: {"roots": rules.roots_to_win, "die": list(rules.die)}
            for name, rules in (PRESETS | {CONFIGURED: configured.rules}).items()
        }
        return {"house_rules": house_rules, "rollers": rollers_for(configured.kit)}


GARDEN_FORM = _GardenForm(
    choices=(GOATS, replace(RULES, values=(*PRESETS, CONFIGURED)), ROLLER),
    roles=(Role("goat_side", "goats", GOAT_PLAYERS), Role("mouse_side", "mouse", MOUSE_PLAYERS, "random")),
)

"""What a family can choose for Mausgetrixt."""

from dataclasses import replace
from typing import Any

from mausgetrixt_hw.games.mausgetrixt.calls import LADDER
from mausgetrixt_hw.garden.house_rules import PRESETS, name_of
from mausgetrixt_hw.garden.options import MOST_GOATS, Roller, SetupMode
from mausgetrixt_hw.protocol import Choice, Question
from mausgetrixt_hw.settings import Settings, head_count, rollers_for


class _Roller(Choice):
    def is_open(self, settings: Settings) -> bool:
        return len(rollers_for(settings.kit)) > 1

    def value_in(self, settings: Settings) -> Roller:
        return settings.who_rolls


class _Rules(Choice):
    def value_in(self, settings: Settings) -> str:
        return name_of(settings.rules)

    def changes(self, value: str, settings: Settings) -> dict[str, Any]:
        """Pieces that are lost stay lost."""
        return {"rules": replace(PRESETS.get(value, settings.rules), lost=settings.rules.lost)}


GOATS = Choice("goats", range(1, MOST_GOATS + 1), flag="how many play the goats")
SETUP = Choice(
    "setup",
    tuple(SetupMode),
    flag="the order of hanging the pieces",
    first_question=Question("small-child", yes=SetupMode.MICE_FIRST, no=SetupMode.ORDERED),
)
ROLLER = _Roller("roller", tuple(Roller), flag="who rolls the die")
RULES = _Rules("rules", tuple(PRESETS), offers=LADDER.values())
CHOICES = (GOATS, SETUP, ROLLER, RULES)


def against_the_computer(settings: Settings) -> Settings:
    """It is the mouse player, so that child is a goat too, if there is room."""
    settings = replace(settings, computer=frozenset({"mouse"}))
    counts = head_count(len(settings.names), settings.computer)
    if not counts or "goats" in settings.configured:
        return settings
    return replace(settings, goats=counts["goats"])

"""The settings in the menu: the box's own, and those of its games."""

from typing import Any

from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.protocol import Choice, choices_of_the_games
from mausgetrixt_hw.settings import Settings, Talk

VOLUME_STEP = 2


class _Volume(Choice):
    def changes(self, value: str, settings: Settings) -> dict[str, Any]:
        step = VOLUME_STEP if value == "louder" else -VOLUME_STEP
        return {"volume": max(1, min(settings.loudest, settings.volume_in_force + step))}


class _Hints(Choice):
    def value_in(self, settings: Settings) -> str:
        return "on" if settings.hints else "off"

    def changes(self, value: str, settings: Settings) -> dict[str, Any]:
        return {"hints": value == "on"}


_OWN = (
    _Volume("volume", ("louder", "quieter")),
    Choice("game", GAMES),
    Choice("talk", tuple(Talk)),
    Choice("language", LANGUAGES),
    _Hints("hints", ("on", "off")),
)
CHOICES = {choice.name: choice for choice in (*_OWN, *choices_of_the_games())}

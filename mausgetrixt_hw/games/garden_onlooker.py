"""How the page follows the garden's two games, which both have a set-up and a turn of the mouse's."""

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import Onlooker
from mausgetrixt_hw.tabletop.pacing import Waiting

_UNDERGROUND = (Waiting.MOUSE, Waiting.MOUSE_RESTORES)


class GardenOnlooker(Onlooker):
    """Tells from the views when the mouse is at work, also where nobody presses a button."""

    def shown(self, view: Json, before: Json) -> Json:
        is_still_underground = view["waiting"] in _UNDERGROUND and before.get("waiting") in _UNDERGROUND
        return view | {"covered": before["covered"]} if is_still_underground else view

    def is_setting_up(self, view: Json) -> bool:
        return view.get("waiting") == Waiting.SETUP

    def has_gone_on(self, before: Json, view: Json) -> bool:
        is_playing = view.get("waiting") in (Waiting.PULL, Waiting.MOUSE)
        has_rolled = is_playing and before.get("waiting") == Waiting.ROLL
        return has_rolled or super().has_gone_on(before, view)

    def ends_a_chapter(self, before: Json, view: Json) -> bool:
        """The mouse's turn is one. Without buttons, only the count of nibbled roots tells its end."""
        was_his, is_his = (each.get("waiting") in (Waiting.SETUP, *_UNDERGROUND) for each in (before, view))
        has_nibbled = view.get("eaten", 0) > before.get("eaten", 0)
        return (not is_his and (was_his or has_nibbled)) or super().ends_a_chapter(before, view)

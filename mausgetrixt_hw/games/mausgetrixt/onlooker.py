"""How the page follows Mausgetrixt."""

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.garden_onlooker import GardenOnlooker
from mausgetrixt_hw.games.mausgetrixt.presenter import cast_of
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.settings import Settings


class GoatsOnlooker(GardenOnlooker):
    """Knows the roles too, and the turns that begin without a press."""

    def cast(self, view: Json, settings: Settings, rounds_played: int) -> Json:
        return cast_of(view, settings, rounds_played)._asdict()

    def begins_a_turn(self, cue: Cue, view: Json) -> bool:
        """The box rolls, or names a goat whose roll it will not hear of."""
        return cue.kind is calls.THROW or (cue.kind is calls.NEXT_GOAT and view.get("face") is None)

"""How the page follows Mouse Trap."""

from collections.abc import Collection, Sequence

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.box.show import seated
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mouse_trap.presenter import playing
from mausgetrixt_hw.protocol import Onlooker
from mausgetrixt_hw.settings import Settings


class TrapOnlooker(Onlooker):
    """The children keep their seats from round to round."""

    def cast(self, view: Json, settings: Settings, rounds_played: int) -> Json:
        seats = len(view["players"])
        names = playing(settings.names[:seats], settings.computer)
        return {"players": seated(names, seats), "watching": list(settings.names[len(names) :])}

    def who_played(self, names: Sequence[str], computer: Collection[str]) -> Sequence[str]:
        return playing(names, computer)

    def is_counting(self, view: Json, button: str) -> bool:
        question = view["question"] or {}
        return question.get("number") is not None and button in (Button.ROLL, Button.NO)


ONLOOKER = TrapOnlooker()

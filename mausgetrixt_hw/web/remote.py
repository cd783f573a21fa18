"""A real box from the page: its buttons, and the mouse player's view of what it believes."""

from functools import partial

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.json_values import one_of
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.companion import Companion
from mausgetrixt_hw.box.menu import Asking
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.web.channel import Channel

REFRESH_MS = 200
BUTTONS = tuple(button for button in Button if button is not Button.CAGE)


class Remote:
    """The menu, with its shut-down and its pairing, stays with whoever can touch the box."""

    def __init__(self, companion: Companion, goats: Channel, mouse: Channel) -> None:
        self._companion, self._mouse = companion, mouse
        self._due = 0
        goats.orders["press"] = lambda message: self._submit(Press(one_of(message, "button", BUTTONS)))
        goats.orders["undo"] = lambda _: companion.submit(companion.undo)
        companion.on_tick.append(self._tick)

    def _submit(self, press: Press) -> None:
        self._companion.submit(partial(self._press, press))

    def _press(self, press: Press) -> None:
        if self._companion.mode is None or isinstance(self._companion.mode, Asking):
            self._companion.press(press)

    def _tick(self, t: int) -> None:
        if t >= self._due and self._mouse.watched:
            self._due, session = t + REFRESH_MS, self._companion.session
            secrets: Json = session.referee.secrets() if session else {}
            self._mouse.publish({"holes": secrets.get("holes")})

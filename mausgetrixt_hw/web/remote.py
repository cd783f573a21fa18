"""A real box from the page: its buttons, and the mouse player's view of what it believes."""

from functools import partial

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.json_values import one_of
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import onlooker_of
from mausgetrixt_hw.web.channel import DoubleClicks
from mausgetrixt_hw.web.page import Page

REFRESH_MS = 200
BUTTONS = tuple(button for button in Button if button is not Button.CAGE)


class Remote:
    """Lets the page press a real box's buttons, and shows the mouse player what the box believes.

    The menu is left out, as any goat may send these presses.
    """

    def __init__(self, page: Page) -> None:
        self._companion, self._goats, self._mouse = page.host.companion, page.goats, page.mouse
        self._double_clicks = DoubleClicks()
        self._due = 0
        page.host.has_page = True
        submit = self._companion.submit
        self._goats.channel.orders |= {
            "press": lambda message: submit(partial(self._press, one_of(message, "button", BUTTONS))),
            "undo": lambda _: submit(self._undo),
        }
        self._companion.on_tick.append(self._tick)

    def _press(self, button: Button) -> None:
        companion, view = self._companion, self._goats.view or {}
        is_double_click = self._double_clicks.is_second(button, companion.t)
        if is_double_click and not onlooker_of(view).is_counting(view, button):
            return
        if companion.mode is None or self._goats.box_is_asking:
            companion.press(Press(button))

    def _undo(self) -> None:
        if not self._double_clicks.is_second("undo", self._companion.t):
            self._companion.undo()

    def _tick(self, t: int) -> None:
        if t >= self._due and self._mouse.watched:
            self._due, session = t + REFRESH_MS, self._companion.session
            secrets: Json = session.referee.secrets() if session else {}
            self._mouse.publish({"holes": secrets.get("holes"), "chapter": self._goats.chapter})

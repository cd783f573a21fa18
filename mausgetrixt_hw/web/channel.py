"""Where the companion's thread and the server's meet: one channel for each view."""

import json
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from mausgetrixt_hw.base.json_values import one_of
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.web.pairing import Permission

Listener = Callable[[str], object]  # must return at once
Order = Callable[[Json], object]  # runs on the server's thread: it checks a message, and queues the work

DOUBLE_CLICK_MS = 500


class Broadcast:
    """Passes messages from the companion's thread to its listeners. A new one hears how things stand."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []
        self._lock = threading.Lock()

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        with self._lock:
            self._listeners.append(listener)
            for message in self._greeting():
                listener(message)
        try:
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)

    def _greeting(self) -> Iterable[str]:
        raise NotImplementedError

    def _send(self, message: str) -> None:
        """With the lock held."""
        for listener in self._listeners:
            listener(message)


class Channel(Broadcast):
    """Carries one view's state to the pages that show it, and their orders back.

    Each message holds the view's whole state, so a page that comes late or reloads needs nothing else.
    """

    def __init__(self, needs: Permission) -> None:
        super().__init__()
        self.needs = needs
        self.orders: dict[str, Order] = {}
        self._state: Json = {}

    @property
    def watched(self) -> bool:
        return bool(self._listeners)

    def publish(self, state: Json, cues: Sequence[Json] = ()) -> None:
        """`state` must not be changed afterwards. Nothing is sent if there is no news."""
        with self._lock:
            news, self._state = cues or state != self._state, state
            if news and self.watched:
                self._send(_message(state, cues))

    def obey(self, message: Json) -> None:
        """Raises UserError."""
        self.orders[one_of(message, "do", tuple(self.orders))](message)

    def _greeting(self) -> Iterable[str]:
        return [_message(self._state, ())]


class Allowance:
    """So many a second, with a reserve for bursts."""

    def __init__(self, rate: float, burst: int, now: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._now = rate, burst, now
        self._left, self._at = float(burst), now()

    def take(self) -> bool:
        before, self._at = self._at, self._now()
        self._left = min(self._burst, self._left + (self._at - before) * self._rate)
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class DoubleClicks:
    """Tells the second half of a double click from an order that is meant."""

    def __init__(self) -> None:
        self._order: Hashable = None
        self._until = 0

    def is_second(self, order: Hashable, t: int) -> bool:
        if order == self._order and t < self._until:
            return True
        self._order, self._until = order, t + DOUBLE_CLICK_MS
        return False


def _message(state: Json, cues: Sequence[Json]) -> str:
    return json.dumps({"state": state, "cues": cues}, separators=(",", ":"))

"""The goats' view. It changes when a cue may be heard, and at no other time, so it knows no secret."""

from collections.abc import Iterator
from contextlib import contextmanager

from mausgetrixt_hw.announce.holdback import HoldBack
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.calls import OFFER
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.calls import Waiting
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.web import calls
from mausgetrixt_hw.web.captions import Captions, text_of
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.pairing import Permission

MOST_LINES = 5  # of captions. A roll clears them, so they are no memory aid.
LETTER_MS = 70  # about the voice's pace
_UNDERGROUND = (Waiting.MOUSE, Waiting.MOUSE_RESTORES)


class GoatsView:
    """An `Output`. The referee's view runs ahead of its calls, so it is held back with them."""

    def __init__(self, host: Host) -> None:
        self.channel = Channel(Permission.GOATS)
        self.quiet_at = 0  # when a page should have finished talking, for the computer players
        self._host, self._companion = host, host.companion
        self._holdback, self._captions = HoldBack(host.settings.timings.opening), Captions()
        self._due: list[Cue] = []
        self._view: Json | None = None  # as of the last cue
        self._stale = self._paused = False
        places = {hole: list(place) for hole, place in host.settings.positions.items()}
        self._state: Json = {"places": places, "view": None, "lines": [], "asking": False, "table": None}
        self._publish()
        host.add_output(self)
        self._companion.on_tick.append(self._tick)

    @property
    def view(self) -> Json | None:
        view: Json | None = self._state["view"]
        return view

    def announce(self, cue: Cue) -> None:
        if cue.kind.topic != calls.TOPIC.name:
            self._due += self._holdback.feed(cue)
            self._stale = True

    def show_table(self, table: Json) -> None:
        """What goats would see of a simulated table with their own eyes."""
        self._state = self._state | {"table": table}
        if not self._paused:
            self._publish()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For what the simulator hurries through. Only its last words are heard."""
        self._paused = True
        yield
        self._paused = False
        del self._due[: max((at for at, cue in enumerate(self._due) if cue.kind.fresh), default=0)]
        self._tick(self._companion.t)
        self._publish()

    def _tick(self, t: int) -> None:
        if self._paused:
            return
        if self._stale:
            session = self._companion.session
            self._view = _for_goats(session, self.view) if session else None
            self._stale = False
        cues, self._due = self._due + self._holdback.advance(t), []
        unveiled = self._holdback.next_deadline() is None and self._view is not self.view
        if unveiled:
            self._state = self._state | {"view": self._view}
        if cues or unveiled:
            self._publish([self._caption(cue) for cue in cues])

    def _caption(self, cue: Cue) -> Json:
        caption = self._captions.of(cue, self._host.settings.talk)
        lines, asking = [] if cue.kind.fresh else self._state["lines"], self._state["asking"]
        if text := text_of(caption):
            lines = [*(line for line in lines if line != text), text][-MOST_LINES:]
            asking = cue.kind is OFFER
            talk_ms = len(text[self._host.settings.language]) * LETTER_MS * caption["spoken"]
            self.quiet_at = max(self._companion.t, 0 if cue.kind.fresh else self.quiet_at) + talk_ms
        elif cue.kind.fresh:
            self.quiet_at = 0
        self._state = self._state | {"lines": lines, "asking": asking}
        return caption

    def _publish(self, cues: list[Json] | None = None) -> None:
        self.channel.publish(self._state | {"language": self._host.settings.language}, cues or ())


def _for_goats(session: Session, before: Json | None) -> Json:
    """Only the fields that the game declares public, so that a new one is secret until it is declared."""
    view = {key: value for key, value in session.referee.view().items() if key in session.game.public_fields}
    if before and view.get("waiting") in _UNDERGROUND and before.get("waiting") in _UNDERGROUND:
        view["covered"] = before["covered"]
    return view

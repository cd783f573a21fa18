"""The goats' view. It changes when a cue may be heard, and at no other time, so it knows no secret."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mausgetrixt_hw.announce.holdback import HoldBack
from mausgetrixt_hw.announce.playlist import is_boxs_question
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.calls import TROUBLE, Trouble
from mausgetrixt_hw.box.first_evening import FirstQuestions
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.menu import Asking
from mausgetrixt_hw.box.showtime import Showtime
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import onlooker_of
from mausgetrixt_hw.recording.session import Session
from mausgetrixt_hw.web import calls
from mausgetrixt_hw.web.captions import UNSAID, WHOLE, Captions, Playback, Transcript, text_of
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.news import News
from mausgetrixt_hw.web.pairing import Permission

LETTER_MS = 70  # about the voice's pace


class GoatsView:
    """An `Output`. The referee's view runs ahead of its calls, so it is held back with them."""

    def __init__(self, host: Host, showtime: Showtime) -> None:
        self.channel = Channel(Permission.GOATS)
        self.news = News()
        self.view: Json | None = None  # the referee's, as the page has it
        self.chapter = 0  # counts up whenever the mouse player's view has to close
        self.quiet_at = 0  # when a page should have finished talking, for the computer players
        self.on_cue: Callable[[Cue], object] = lambda cue: None  # when it is sent
        self.clips_of: Callable[[Cue], slice] = lambda cue: WHOLE  # not all fit a simulated table
        self.after_a_hurry: Callable[[list[Cue]], list[Cue]] = list  # those still worth hearing
        self._host, self._companion, self._showtime = host, host.companion, showtime
        self._holdback, self._captions = HoldBack(host.settings.opening_ms), Captions()
        self._transcript, self._playback = Transcript(), Playback()
        self._due: list[Cue] = []
        self._added: list[Cue] = []
        self._session = self._companion.session
        self._score: Json = {}  # that goes with `view`
        self._next_view: Json | None = None  # these three as of the last cue
        self._next_score: Json = {}
        self._next_offer: int | None = None
        self._moment, self._moment_t = 0, -1  # cues that were decided together share a number
        self._stale = self._paused = self._undone = self._unplugged = False
        self._answered_at = 0  # when a sensor last did
        self._box: Json = {}
        self._question: list[Json] = []  # the box's latest, which may come in several languages
        places = {hole: list(place) for hole, place in host.settings.positions.items()}
        self._state: Json = {"places": places, "table": None, "offer": None, "before_undo": None}
        self._publish()
        host.add_output(self)
        self._companion.on_tick.append(self._tick)

    @property
    def has_an_offer(self) -> bool:
        """Whether the page is asking whether to change the game's rules."""
        return self._state["offer"] is not None

    @property
    def box_is_asking(self) -> bool:
        """A question that a page may answer. The menu's are not among them."""
        return isinstance(self._companion.mode, Asking | FirstQuestions)

    @property
    def is_behind(self) -> bool:
        """Whether a call is waiting for its opening sound to end."""
        return self._holdback.next_deadline() is not None

    def announce(self, cue: Cue) -> None:
        if cue.kind.topic != calls.TOPIC.name:
            self._due += self._holdback.feed(cue)
            self._stale = True

    def add(self, cue: Cue) -> None:
        """For the page alone. It joins what was said last, so it cuts nothing short."""
        self._added.append(cue)

    def start_afresh(self) -> None:
        """What has been said so far is stale."""
        self._transcript, self.quiet_at = Transcript(), 0
        self._state = self._state | {"before_undo": None}

    def show_table(self, table: Json) -> None:
        """What goats would see of a simulated table with their own eyes."""
        self._state = self._state | {"table": table}
        if not self._paused:
            self._catch_up(self._companion.t, table_changed=True)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For what the simulator hurries through. Only its last words are heard."""
        self._paused = True
        yield
        self._paused = False
        del self._due[: max((at for at, cue in enumerate(self._due) if cue.kind.fresh), default=0)]
        self._due = self.after_a_hurry(self._due)
        self._catch_up(self._companion.t, table_changed=True)

    def _tick(self, t: int) -> None:
        if self._companion.session is not self._session:
            self._session, self.chapter = self._companion.session, self.chapter + 1
        self._watch_the_bus(t)
        if not self._paused:
            self._catch_up(t)

    def _watch_the_bus(self, t: int) -> None:
        """A game that reads the garden has its own words for it."""
        inputs, session = self._companion.inputs, self._companion.session
        if not inputs or any(value is not None for value in inputs.values()):
            self._answered_at = t
        before, self._unplugged = self._unplugged, t - self._answered_at > self._host.settings.timings.dead
        if self._unplugged and not before and session and not session.game.needs_sensors:
            self.add(TROUBLE(what=Trouble.BOARD))

    def _catch_up(self, t: int, table_changed: bool = False) -> None:
        if self._stale:
            session = self._companion.session
            self._next_view = _for_goats(session, self.view) if session else None
            self._next_score = session.referee.score() if session else {}
            self._next_offer, self._stale = _goal_on_offer(self._host), False
        cues, self._due = self._due + self._holdback.advance(t), []
        captions = [self._caption(cue, clips) for cue in cues if (clips := self.clips_of(cue)) != UNSAID]
        unveiled = not self.is_behind and self._next_view is not self.view
        if unveiled:
            self._unveil(self._next_view)
        if self.view and (cues or unveiled):
            self.news.tell(self.view["game"], cues, self._score)
        while self._added and not self.is_behind:
            captions.append(self._caption(self._added.pop(0).at(self._moment_t), WHOLE))
        if captions or unveiled or table_changed or self._box != self._of_the_box():
            self._publish(captions)

    def _unveil(self, view: Json | None) -> None:
        before, self.view, self._score = self.view, view, self._next_score
        onlooker = onlooker_of(before or {})
        self.chapter += bool(before and view and onlooker.ends_a_chapter(before, view))
        self._state = self._state | {"offer": self._next_offer}
        if self._undone:
            self._state, self._undone = self._state | {"before_undo": before}, False
        elif before and view and onlooker.has_gone_on(before, view):
            self._state = self._state | {"before_undo": None}

    def _caption(self, cue: Cue, clips: slice) -> Json:
        self.on_cue(cue)
        caption = self._captions.of(cue, self._host.settings.talk, clips)
        self._moment, self._moment_t = self._moment + (cue.t != self._moment_t), cue.t
        if cue.kind.fresh:
            self.start_afresh()
            self._undone = cue.kind.name == "undone" and cue.facts.get("what") == "turn"
        if self._session and self._session.game.onlooker.begins_a_turn(cue, self._next_view or {}):
            self._transcript.begin_turn(self._moment)
        text = text_of(caption)
        if text:
            self._transcript.add(text, self._moment, cue.kind)
            if is_boxs_question(cue.kind):
                with_it = (line for line in self._question if line["moment"] == self._moment)
                self._question = [*with_it, text | {"moment": self._moment}]
            talk_ms = len(text[self._host.settings.language]) * LETTER_MS * caption["spoken"]
            self.quiet_at = max(self._companion.t, self.quiet_at) + talk_ms
        return caption | self._playback.orders(cue, has_words=bool(text and caption["spoken"]))

    def _of_the_box(self) -> Json:
        """What may change without a cue. None of it has to do with the game's secrets."""
        asking = self._question if self.box_is_asking else None
        return {"names": self._showtime.names, "asking": asking, "unplugged": self._unplugged}

    def _publish(self, cues: list[Json] | None = None) -> None:
        self._box = box = self._of_the_box()
        state = self._state | self._transcript.view() | {"view": self.view, "chapter": self.chapter}
        state |= {"asking": box["asking"], "unplugged": box["unplugged"]}
        cast = self._showtime.cast(self.view or {})
        state |= {"cast": cast, "children": len(box["names"])}
        self.channel.publish(state | {"language": self._host.settings.language}, cues or ())


def _goal_on_offer(host: Host) -> int | None:
    """That of the proposal which a yes would accept now."""
    session = host.companion.session
    return host.proposal.goal if host.proposal and session and session.referee.finished else None


def _for_goats(session: Session, before: Json | None) -> Json:
    """Only the fields that the game declares public, so that a new one is secret until it is declared."""
    view, public = session.referee.view(), session.game.public_fields
    view = {key: value for key, value in view.items() if public is None or key in public}
    return session.game.onlooker.shown(view, before or {})

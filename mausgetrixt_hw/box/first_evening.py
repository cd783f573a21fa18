"""The questions of a new box: the language, how many play, whether to explain, and the game's own."""

from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import pairwise

from mausgetrixt_hw.base.board import Button, Inputs
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box import calls
from mausgetrixt_hw.box.calls import FirstQuestion, Item
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.showtime import Showtime
from mausgetrixt_hw.sensing.kits import Kit, State
from mausgetrixt_hw.sensing.settling import Settler
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import HEAD_COUNTS, Settings, Talk, head_count

PATIENCE_MS = 15_000

# It gives each question, and is sent the answer.
Script = Generator[list[Cue], bool, None]


class FirstEvening:
    """Has a new box ask for its most important settings.

    It asks once in a box's life, and again from the menu. What the configuration says is never asked.
    A box that cannot be answered just explains its first game.
    """

    def __init__(self, host: Host, showtime: Showtime) -> None:
        self._host, self._showtime = host, showtime
        self._talk_before: Talk | None = None  # explaining lasts for one game
        host.on_game_end.append(self._stop_explaining)
        if host.settings.has_buttons and next(self._script(), None):
            host.commands[Item.FIRST_EVENING] = lambda: self._ask(then=host.change)

    def open(self, has_played: bool) -> None:
        """A box that has played before there was a show is not new either."""
        memory, host = self._showtime.memory, self._host
        is_blind = host.game.needs_sensors and host.companion.sensors is None
        memory.has_asked |= self._showtime.is_new and has_played
        if not (memory.has_asked or host.settings.has_buttons):
            self._explain_unasked()
        if memory.has_asked or is_blind or Item.FIRST_EVENING not in host.commands:
            host.open()
        else:
            self._ask(then=host.open)

    def _ask(self, then: Callable[[], object]) -> None:
        host = self._host
        self._showtime.memory.has_asked = True
        self._showtime.save()
        hiding = host.companion.sensors if host.companion.session is None else None
        dialogue = FirstQuestions(host.companion.t, self._script(), host.settings, hiding)
        host.companion.run(dialogue, lambda: host.new_game(dialogue.hidden) if dialogue.hidden else then())
        host.companion.say(*dialogue.question)

    def _script(self) -> Script:
        settings, adopt = self._host.settings, self._host.adopt
        choices, configured = self._host.game.choices, settings.configured
        if "language" not in configured:
            adopt({"language": (yield from _language())})
        counted = {choice.name for choice in choices if choice.name in HEAD_COUNTS}
        if counted and len(settings.names) < 2 and configured.isdisjoint(counted):
            counts = head_count((yield from _children()))
            adopt({name: count for name, count in counts.items() if name not in configured})
        if "talk" not in configured and (yield _ask(FirstQuestion.EXPLAIN)):
            self._explain()
        for choice in choices:
            if (question := choice.first_question) and choice.name not in configured:
                is_yes = yield _ask(question.name)
                adopt(choice.changes(question.yes if is_yes else question.no, settings))

    def _explain_unasked(self) -> None:
        settings = self._host.settings
        if "talk" not in settings.configured | settings.chosen:
            self._explain()

    def _explain(self) -> None:
        self._talk_before = self._talk_before or self._host.settings.talk
        self._host.adopt({"talk": Talk.TEACH}, remember=False)

    def _stop_explaining(self) -> None:
        if not self._showtime.memory.has_asked:  # then its first evening lasts until a game is over
            self._showtime.memory.has_asked = True
            self._showtime.save()
        if self._talk_before and self._host.settings.talk is Talk.TEACH:
            self._host.adopt({"talk": self._talk_before}, remember=False)
        self._talk_before = None


def _ask(what: str) -> list[Cue]:
    return [calls.FIRST_QUESTION(what=what)]


def _children() -> Generator[list[Cue], bool, int]:
    if (yield _ask(FirstQuestion.TWO)):
        return 2
    return 3 if (yield _ask(FirstQuestion.THREE)) else 4


def _language() -> Generator[list[Cue], bool, str]:
    """Two at a time, each in its own words."""
    for one, other in pairwise(LANGUAGES):
        offers = ((one, "yes"), (other, "no"))
        if (yield [replace(calls.OWN_LANGUAGE(button=button), language=code) for code, button in offers]):
            return one
    return LANGUAGES[-1]


class FirstQuestions:
    """Asks a script's questions one by one, for yes or no.

    Silence ends it, and so does a child who starts to hide the pieces.
    """

    def __init__(self, t: int, script: Script, settings: Settings, sensors: SensorMap | None) -> None:
        self.question = next(script, [])
        self.hidden: list[int] = []
        self._script, self._ends_at = script, t + PATIENCE_MS
        self._sensors, timings = sensors, settings.timings
        kit, levels = (sensors.kit, sensors.levels) if sensors else (settings.kit, {})
        self._settler = Settler(kit, levels, timings.open, timings.settle, timings.dead)
        self._full = State.PLANTED if kit is Kit.TUFT else State.LOADED

    @property
    def finished(self) -> bool:
        return not self.question

    def next_deadline(self) -> int | None:
        return min(self._ends_at, self._settler.next_deadline() or self._ends_at)

    def sense(self, t: int, inputs: Inputs) -> list[Cue]:
        if self._sensors:
            self._settler.feed(t, self._sensors.read(inputs))
        return []

    def advance(self, t: int) -> list[Cue]:
        before = dict(self._settler.settled)
        filled = (change.hole for change in self._settler.advance(t) if change.state in self._full)
        self.hidden += [hole for hole in filled if not before[hole] & self._full]
        if self.hidden or t >= self._ends_at:
            self.question = []
        return []

    def press(self, t: int, press: Press) -> list[Cue]:
        self._ends_at = t + PATIENCE_MS
        if press.button not in (Button.YES, Button.NO):
            return self.question
        try:
            self.question = self._script.send(press.button is Button.YES)
        except StopIteration:
            self.question = []
        return self.question

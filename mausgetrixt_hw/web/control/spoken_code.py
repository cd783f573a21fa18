"""Pairing at a box without a screen: it speaks its address, and a code for the phone."""

from collections.abc import Callable

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.calls import REPLY, Reply
from mausgetrixt_hw.box.companion import Companion
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.menu import PATIENCE_MS, Asking
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.protocol import Mode
from mausgetrixt_hw.upkeep.calibration.calls import Skip
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.web import calls
from mausgetrixt_hw.web.channel import Allowance
from mausgetrixt_hw.web.pairing import Pairing, Permission

ADDRESS_AFTER_MS = 5000  # the game's greeting comes first
ADDRESS_AGAIN_MS = 120_000
ADDRESS_TIMES = 3  # at each start
LOOK_MS = 2000  # for the network, which may come up late

_MARKS = {".": "dot", ":": "colon"}
_ANSWERS = {Press(Button.YES): Permission.SECRETS, Press(Button.NO): Permission.GOATS}


class SpokenCode(Mode):
    """Asks what a phone may see, and then speaks the code that pairs it.

    Only the box's own buttons reach it, so no phone can grant itself anything.
    """

    finished = False

    def __init__(self, t: int, pairing: Pairing) -> None:
        self._pairing, self._leaves_at = pairing, t + PATIENCE_MS

    def next_deadline(self) -> int | None:
        return self._leaves_at

    def advance(self, t: int) -> list[Cue]:
        self.finished = t >= self._leaves_at
        return [REPLY(what=Reply.LEFT)] if self.finished else []

    def press(self, t: int, press: Press) -> list[Cue]:
        self.finished = True
        if press not in _ANSWERS:
            return [REPLY(what=Reply.LEFT)]
        return _new_code(self._pairing, _ANSWERS[press])


def offer_code(companion: Companion, pairing: Pairing) -> None:
    companion.run(SpokenCode(companion.t, pairing), then=lambda: None)
    companion.say(calls.WHOSE_PHONE())


class Doorman:
    """Lets a phone pair with a box that nobody touches. Whoever can hear the box may have a code."""

    def __init__(self, host: Host, pairing: Pairing) -> None:
        self._host, self._companion, self._pairing = host, host.companion, pairing
        self._requests = Allowance(rate=1 / 600, burst=3)  # for the whole network, which so cannot guess one
        self._address: Callable[[], str | None] = lambda: None
        self._times_left, self._due = 0, 0
        pairing.on_code_used = lambda: self._companion.submit(lambda: self._companion.say(calls.PAIRED()))
        self._companion.on_tick.append(self._tick)

    def call_out(self, address: Callable[[], str | None]) -> None:
        """Says the address a few times, for as long as no phone is paired. It is None without a network."""
        self._address, self._times_left = address, ADDRESS_TIMES
        self._due = self._companion.t + ADDRESS_AFTER_MS

    def ask_for_a_code(self) -> Permission | None:
        """From the server's thread. Returns what the code will give, or None if too many were asked for."""
        if not self._requests.take():
            return None
        self._companion.submit(lambda: self._companion.say(*_new_code(self._pairing, self._on_offer())))
        return self._on_offer()

    def _on_offer(self) -> Permission:
        mode = self._companion.mode
        may_go_on = isinstance(mode, Asking) and mode.question.facts["what"] is Offer.GO_ON
        return Permission.GOATS if self._host.in_mid_game or may_go_on else Permission.SECRETS

    def _is_idle(self) -> bool:
        """A new box's calibration may wait long at its first hole, and a screen can help there."""
        mode = self._companion.mode
        if isinstance(mode, Run):
            return bool(mode.view()["skip"] == Skip.FILL)
        return not (self._host.in_mid_game or mode)

    def _tick(self, t: int) -> None:
        if not self._times_left or t < self._due:
            return
        self._due = t + LOOK_MS
        if self._pairing.is_in_use:
            self._times_left = 0
        elif self._is_idle() and (address := self._address()):
            self._times_left, self._due = self._times_left - 1, t + ADDRESS_AGAIN_MS
            self._companion.say(calls.ADDRESS(), *_spelt(address))


def _new_code(pairing: Pairing, permission: Permission) -> list[Cue]:
    digits = _spelt(pairing.new_code(permission))
    return [calls.CODE(time="first"), *digits, calls.CODE(time="again"), *digits]


def _spelt(text: str) -> list[Cue]:
    return [
        calls.MARK(mark=_MARKS[sign], place=place)
        if sign in _MARKS
        else calls.DIGIT(digit=int(sign), place=place)
        for place, sign in enumerate(text)
    ]

"""The form for names, hints and who rolls, which only a device that is paired for secrets gets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mausgetrixt_hw.announce.studio.names import sample_of
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import flag, items, one_of
from mausgetrixt_hw.base.languages import Text, in_every_language
from mausgetrixt_hw.base.names import MOST_NAMES, checked_names
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.showtime import Showtime
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.settings import head_count, rollers_for
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.pairing import Permission

MOST_FORM_BYTES = 16_384  # names that are far too long still get their own refusal


class NamesForm:
    """Checks what was typed, and hands it to the host. Its channel tells what is in force."""

    def __init__(self, host: Host, showtime: Showtime) -> None:
        self.channel = Channel(Permission.SECRETS)
        self.on_new_names: Callable[[], object] = self._greet_again
        self._host, self._showtime = host, showtime
        self._shown: object = None
        self._publish()
        host.companion.on_tick.append(lambda _: self._publish())

    def submit(self, form: Json) -> None:
        """From any thread. A ValueError says what is wrong."""
        names, hints = checked_names(items(form, "names")), flag(form, "hints")
        roller = one_of(form, "roller", rollers_for(self._host.settings.kit)) if "roller" in form else None
        self._host.companion.submit(partial(self._adopt, names, hints))
        if roller:
            self._host.companion.submit(partial(self._adopt_roller, roller))

    def sample(self, form: Json) -> bytes:
        """One name as the box would say it, for a worker thread. A ValueError says why there is none."""
        names = checked_names([form.get("name")])
        if not names:
            raise ValueError(Text("faults", "unspeakable-name", name=""))
        try:
            return sample_of(names[0], self._host.settings)
        except UserError as error:
            raise ValueError(str(error)) from error

    def _adopt_roller(self, roller: str) -> None:
        if roller != self._host.settings.who_rolls:
            self._host.adopt({"roller": roller})
            self._greet_again()

    def _adopt(self, names: tuple[str, ...], hints: bool) -> None:
        before = self._host.settings
        changes: dict[str, Any] = {} if hints == before.hints else {"hints": hints}
        if names != before.names:
            self._host.adopt(changes | {"names": names} | head_count(len(names)))
            self.on_new_names()
        elif self._showtime.names_problem:  # it may have been mended since
            self._host.adopt(changes | {"names": names})
        else:
            self._host.adopt(changes)

    def _greet_again(self) -> None:
        """As after a choice in the menu, but never over a game, an offer, the menu or a calibration."""
        companion = self._host.companion
        referee = companion.session.referee if companion.session else None
        if referee and not (referee.begun or referee.finished or companion.mode):
            self._host.new_game()

    def _publish(self) -> None:
        settings, problem = self._host.settings, self._showtime.names_problem
        if (now := (settings.names, settings.hints, settings.who_rolls, problem)) != self._shown:
            self._shown = now
            state = {"names": settings.names, "most": MOST_NAMES, "hints": settings.hints}
            state |= {"roller": settings.who_rolls, "rollers": rollers_for(settings.kit)}
            self.channel.publish(state | {"problem": problem and in_every_language(problem)})

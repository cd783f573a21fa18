"""The page's settings: all that the spoken menu has, for a box that may have no buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import flag, one_of, whole
from mausgetrixt_hw.box.calls import Item
from mausgetrixt_hw.box.choices import CHOICES
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.upkeep.diagnosis.bench import lights_of
from mausgetrixt_hw.web import calls
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.pairing import Permission

LAMP_MS = 1500
_VOLUMES = ("volume", "loudest")
_COMMANDS = (Item.NEW_GAME, Item.PREVIOUS_GAME, Item.RULES_ALOUD, Item.SHUT_DOWN)  # the rest have other views
_END_A_GAME = (Item.NEW_GAME, Item.PREVIOUS_GAME, Item.GAME)


class SettingsView:
    """Tells the page what is set, and hands its orders to the host."""

    def __init__(self, host: Host) -> None:
        self.channel = Channel(Permission.SECRETS)
        self._host, self._companion = host, host.companion
        self._lamps_to_test: list[str] = []  # the first is lit
        self._next_lamp_at = 0
        self.channel.orders |= {"set": self._order_a_change, "run": self._order_a_command}
        self.channel.orders["test"] = lambda _: self._companion.submit(self._start_the_test)
        self._shown: object = None
        self._companion.on_tick.append(self._tick)

    @property
    def _is_calibrating(self) -> bool:
        return isinstance(self._companion.mode, Run)

    # On the server's thread

    def _order_a_change(self, message: Json) -> None:
        name = one_of(message, "name", (*_VOLUMES, *self._choices()))
        if name in _VOLUMES:
            changes: dict[str, Any] = {name: whole(message, "value", 1, 10)}
        else:
            values = {str(value): value for value in CHOICES[name].values}
            value = values[one_of(message, "value", tuple(values))]
            changes = CHOICES[name].changes(value, self._host.settings)
        self._order(name, message, partial(self._change, changes))

    def _order_a_command(self, message: Json) -> None:
        item = one_of(message, "name", self._commands())
        self._order(item, message, self._host.commands[item])

    def _order(self, name: str, message: Json, job: Callable[[], object]) -> None:
        if name in _END_A_GAME and self._host.in_mid_game and not flag(message, "sure"):
            raise UserError('this ends the game that is being played, so it needs "sure": true')
        if self._is_calibrating and name != Item.SHUT_DOWN:
            raise UserError("the sensors are being calibrated: stop that on the workbench first")
        self._companion.submit(job)

    def _choices(self) -> list[str]:
        return [item for item in self._host.menu_items() if item in CHOICES and item is not Item.VOLUME]

    def _commands(self) -> list[Item]:
        return [item for item in _COMMANDS if item in self._host.commands]

    # On the scan thread

    def _change(self, changes: dict[str, Any]) -> None:
        if changes.keys() <= {*_VOLUMES}:
            self._host.adopt(changes)
            self._companion.say(calls.TEST())
        else:
            self._host.change(**changes)

    def _start_the_test(self) -> None:
        self._companion.say(calls.TEST())
        self._lamps_to_test = list(lights_of(self._host.settings))
        self._light_the_lamp(self._companion.t)

    def _light_the_lamp(self, t: int) -> None:
        lights, self._next_lamp_at = lights_of(self._host.settings), t + LAMP_MS
        self._companion.test_lamps = lights[self._lamps_to_test[0]] if self._lamps_to_test else None

    def _tick(self, t: int) -> None:
        if self._lamps_to_test and t >= self._next_lamp_at:
            del self._lamps_to_test[0]
            self._light_the_lamp(t)
        if not self.channel.watched:
            return
        host = self._host
        now = host.settings, host.in_mid_game, self._is_calibrating, self._lamps_to_test[:1]
        if now != self._shown:
            self._shown = now
            self.channel.publish(self._state())

    def _state(self) -> Json:
        settings = self._host.settings
        choices = [CHOICES[name] for name in self._choices()]
        return {
            "choices": {choice.name: list(map(str, choice.values)) for choice in choices},
            "values": {choice.name: str(choice.value_in(settings)) for choice in choices},
            "volume": settings.volume_in_force,
            "loudest": settings.loudest,
            "commands": self._commands(),
            "in_mid_game": self._host.in_mid_game,
            "calibrating": self._is_calibrating,
            "lamp": next(iter(self._lamps_to_test), None),
        }

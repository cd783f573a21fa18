"""gpiozero's mock pins, made fit for thousands of games in one process."""

from functools import cache
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin


class ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """Keeps only its latest state, where gpiozero's own keeps all that it ever had."""

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        del self.states[:-1]
        return changed


class MockPins(MockFactory):  # type: ignore[misc]
    """Stands in for the Pi's GPIO pins, under the real gpiozero."""

    def __init__(self) -> None:
        super().__init__(revision="902120", pin_class=ForgetfulPin)  # a Zero 2 W

    def _get_board_info(self) -> Any:
        return _shared_board_info(self._get_revision())


@cache
def _shared_board_info(revision: int) -> Any:
    return MockFactory(f"{revision:x}", ForgetfulPin).board_info

"""The Pi's own devices, each tried by itself, so that one fault does not hide the next."""

from collections.abc import Iterator

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.diagnosis.checks import Check, Status, refusal
from mausgetrixt_hw.hardware.expander_board import answering_chips
from mausgetrixt_hw.hardware.gpio import open_pins
from mausgetrixt_hw.settings import Settings


def check_devices(settings: Settings) -> Iterator[Check]:
    yield _check_bus(settings)
    yield _check_pins()


def _check_bus(settings: Settings) -> Check:
    try:
        found = ", ".join(f"{address:#04x}" for address in answering_chips(settings))
    except UserError as error:
        return refusal("bus", error)
    return Check("bus", Status.OK, f"I2C bus {settings.i2c_bus} opens; on it: {found or 'nothing'}.")


def _check_pins() -> Check:
    try:
        open_pins().close()
    except UserError as error:
        return refusal("pins", error)
    return Check("pins", Status.OK, "The GPIO pins may be used.")

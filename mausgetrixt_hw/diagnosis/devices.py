"""The Pi's own devices, each tried by itself, so that one fault does not hide the next."""

from collections.abc import Iterator

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.diagnosis.findings import Check, Status, Wording
from mausgetrixt_hw.hardware.expander_board import answering_chips
from mausgetrixt_hw.hardware.gpio import open_pins
from mausgetrixt_hw.settings import Settings


def check_devices(settings: Settings) -> Iterator[Check]:
    word = Wording(settings.language)
    yield _check_bus(word, settings)
    yield _check_pins(word)


def _check_bus(word: Wording, settings: Settings) -> Check:
    try:
        found = ", ".join(f"{address:#04x}" for address in answering_chips(settings))
    except UserError as error:
        return word.refusal("bus", error)
    return word.check("bus", Status.OK, "bus", bus=settings.i2c_bus, found=found or word("nothing"))


def _check_pins(word: Wording) -> Check:
    try:
        open_pins().close()
    except UserError as error:
        return word.refusal("pins", error)
    return word.check("pins", Status.OK, "pins")

"""The Pi's config.txt: the companion's lines, in one marked block, and the others that clash with them."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config.reading import pi_pins
from mausgetrixt_hw.pins import RINGS_HERTZ
from mausgetrixt_hw.settings import BoardKind, Settings

PLACES = (Path("/boot/firmware/config.txt"), Path("/boot/config.txt"))  # since Bookworm, and before
BEGIN, END = b"# BEGIN mausgetrixt", b"# END mausgetrixt"
_BLOCK = re.compile(rb"^%s.*?^%s[^\n]*\n?" % (BEGIN, END), re.DOTALL | re.MULTILINE)
I2S_PINS = (18, 19, 20, 21)
_OFF = ("off", "0", "false", "no", "n")
_PIN_NAME = re.compile(r"(?!.*(pull|func|active|mode|delay|level))(.*(gpio|pin\d?$|_sda$|_scl$|irq$).*)")
_BASE_PINS = {"spi": range(7, 12), "i2s": I2S_PINS}  # what `dtparam` switches on


def boot_lines(settings: Settings, amplifier: bool) -> Iterator[str]:
    has_rings = settings.board is BoardKind.RING
    if settings.board.uses_pi_pins:
        yield "dtparam=i2c_arm=on"
        if has_rings:
            yield f"dtparam=i2c_arm_baudrate={RINGS_HERTZ}"
        if {14, 15} & {*settings.buttons.values(), *(led.pin for led in settings.leds.values())}:
            yield "enable_uart=0"  # the serial console would hold these two pins
    if settings.strip:
        yield "dtparam=spi=on"
        if has_rings:
            yield "dtoverlay=spi0-1cs"  # which leaves GPIO7 to the rings' power switch
        yield from ("[pi4]", "core_freq_min=500", "[pi02]", "core_freq=250", "[all]")  # a steady SPI clock
    if amplifier:
        yield "dtoverlay=max98357a,no-sdmode"  # without no-sdmode it takes GPIO4


def with_block(config_txt: bytes, lines: list[str]) -> bytes:
    """An earlier block is replaced where it stands. No lines, no block."""
    if not config_txt.count(BEGIN) == config_txt.count(END) == len(_BLOCK.findall(config_txt)) <= 1:
        raise UserError(f'config.txt needs one "{BEGIN.decode()}" and one "{END.decode()}", or neither.')
    block = _block(lines, b"\r\n" if b"\r\n" in config_txt else b"\n") if lines else b""
    if BEGIN in config_txt:
        return _BLOCK.sub(lambda _: block, config_txt)
    unfinished_line = block and config_txt and not config_txt.endswith(b"\n")
    return config_txt + (b"\n" if unfinished_line else b"") + block


def _block(lines: list[str], newline: bytes) -> bytes:
    # [all] ends whatever model filter the lines before have left open.
    return newline.join([BEGIN, b"[all]", *(line.encode() for line in lines), END, b""])


@dataclass
class _Overlay:
    """A `dtoverlay` line, with the parameters of the `dtparam` lines that follow it."""

    name: str
    place: str
    params: dict[str, str] = field(default_factory=dict)


@cache
def _table() -> dict[str, dict[str, Any]]:
    table = tomllib.loads(Path(__file__).with_name("overlays.toml").read_text("utf-8"))
    plain = {name: {"sound": kind == "sound"} for kind in ("harmless", "sound") for name in table[kind]}
    return {name.lower(): entry for name, entry in (plain | table["overlays"]).items()}


def clashes(config_txt: str, settings: Settings, amplifier: bool) -> Iterator[str]:
    """A sentence for each line. Filters such as [pi4] are ignored, as the card may move to another Pi."""
    needed = _needed_pins(settings, amplifier)
    for place, pins in _takers(config_txt, needed):
        if pins is None and needed:
            yield f"{place}: the installer cannot tell which pins this takes. Check that yourself."
        elif users := [f"GPIO{pin} ({needed[pin]})" for pin in sorted(pins or ()) if pin in needed]:
            yield f"{place} takes {', '.join(users)}. Remove the line, or the box cannot use that."


def _needed_pins(settings: Settings, amplifier: bool) -> dict[int, str]:
    uses = pi_pins(settings) if settings.board.uses_pi_pins else ()
    needed = {int(str(use.what).removeprefix("GPIO")): use.user for use in uses}
    return needed | dict.fromkeys(I2S_PINS if amplifier else (), "the amplifier's I2S")


def _takers(config_txt: str, needed: dict[int, str]) -> Iterator[tuple[str, set[int] | None]]:
    overlays, in_scope = list[_Overlay](), None
    for place, key, value in _settings_in(config_txt):
        if key == "dtoverlay":
            name, *params = re.split(r"[,:]", value)
            in_scope = _Overlay(name.strip(), place, _params(params)) if name else None
            overlays += [in_scope] if in_scope else []
        elif key == "dtparam":
            params_given = _params(value.split(","))
            own = in_scope is not None and _knows_any(in_scope.name, params_given)
            if in_scope and own:
                in_scope.params |= params_given
            else:
                yield place, _base_pins(params_given, needed)
        elif key == "gpio":
            yield place, _listed_pins(value.partition("=")[0])
        elif key == "include":
            yield place, None
    yield from ((overlay.place, _pins_of(overlay, needed)) for overlay in overlays)


def _settings_in(config_txt: str) -> Iterator[tuple[str, str, str]]:
    """Without the companion's own block, and without what stands under [none]."""
    ours = unused = False
    for number, whole in enumerate(config_txt.split("\n"), 1):
        ours = whole.startswith(BEGIN.decode()) or (ours and not whole.startswith(END.decode()))
        line = whole.partition("#")[0].strip()
        unused = line.lower() == "[none]" or (unused and line.lower() != "[all]")
        if (found := re.fullmatch(r"(\w+)\s*[= ]\s*(.*)", line.lower())) and not (ours or unused):
            yield f"line {number}, `{line}`", found[1], found[2]


def _params(words: list[str]) -> dict[str, str]:
    pairs = (word.partition("=") for word in words)
    return {name.strip(): value.strip() or "on" for name, _, value in pairs}


def _knows_any(overlay: str, params: dict[str, str]) -> bool:
    entry = _table().get(overlay, {})
    names = {name.lower() for kind in ("params", "with", "without") for name in entry.get(kind, {})}
    return bool(names & params.keys())


def _pins_of(overlay: _Overlay, needed: dict[int, str]) -> set[int] | None:
    """None for an overlay that is not in the table, unless its parameters show a clash."""
    if (entry := _table().get(overlay.name)) is None:
        named = _named_pins(overlay.params)
        return named if named & needed.keys() else None
    if f"{overlay.name}-pi5" in _table():  # which a Pi 5 loads in its place
        return _pins_by(entry, overlay) | _pins_by(_table()[f"{overlay.name}-pi5"], overlay)
    return _pins_by(entry, overlay)


def _pins_by(entry: dict[str, Any], overlay: _Overlay) -> set[int]:
    on = {name for name, value in overlay.params.items() if value not in _OFF}
    moved = [_listed_pins(name[5:].replace("_", ",")) for name in on if re.fullmatch(r"pins(_\d+)+", name)]
    pins = set().union(*moved) if moved else set(entry.get("pins", ()))
    for name, default in entry.get("params", {}).items():
        pins |= _listed_pins(overlay.params.get(name.lower(), str(default)))
    pins |= {pin for flag, added in entry.get("with", {}).items() if flag.lower() in on for pin in added}
    pins -= {pin for flag, freed in entry.get("without", {}).items() if flag.lower() in on for pin in freed}
    if re.fullmatch(r"i2c1(-pi5|-bcm2708)?", overlay.name):
        pins -= {2, 3}  # the very bus that the box uses
    return pins | set(I2S_PINS if entry.get("sound") else ())


def _base_pins(params: dict[str, str], needed: dict[int, str]) -> set[int]:
    """A bus that the box itself uses is no clash."""
    switched_on = (pins for name, pins in _BASE_PINS.items() if params.get(name, "off") not in _OFF)
    buses = {pin for pins in switched_on for pin in pins if not re.search("SPI|I2S", needed.get(pin, ""))}
    return buses | _named_pins(params)


def _named_pins(params: dict[str, str]) -> set[int]:
    return {pin for name, value in params.items() if _PIN_NAME.fullmatch(name) for pin in _listed_pins(value)}


def _listed_pins(text: str) -> set[int]:
    """From "4", "0x11" or "5,7-9"."""
    pins: set[int] = set()
    for part in text.split(","):
        if span := re.fullmatch(r"\s*(\d{1,2})-(\d{1,2})\s*", part):
            pins.update(range(int(span[1]), int(span[2]) + 1))
        elif re.fullmatch(r"\s*(0x[0-9a-f]{1,2}|\d{1,2})\s*", part):
            pins.add(int(part, 16 if "x" in part else 10))
    return pins

"""Every key of the file, and each table of holes: where it stands, how it is read, and what it is for."""

import re
from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from mausgetrixt_hw.base.board import SCAN_MS, Button
from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.base.languages import LANGUAGES, words
from mausgetrixt_hw.base.names import checked_names
from mausgetrixt_hw.config import values
from mausgetrixt_hw.config.values import did_you_mean, list_of, one_of, plain, whole, written
from mausgetrixt_hw.garden.options import MOST_GOATS, Roller, SetupMode
from mausgetrixt_hw.garden.pieces import PIECES_BY_NAME, Face, Piece
from mausgetrixt_hw.pins import expander_input
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.sensing.wiring import Lead
from mausgetrixt_hw.settings import BoardKind, Level, Settings, Talk
from mausgetrixt_hw.tabletop.timings import Timings

VERSION = 1


class Key(NamedTuple):
    """One key of the configuration file, and how its value is read."""

    section: str
    name: str
    read: values.Reader[Any]
    purpose: str = ""
    alias: str = ""  # the field of Settings, where that has another name

    @property
    def field(self) -> str:
        """Its place in Settings, such as "volume" or "rules.die"."""
        nested = self.section in ("rules", "timings", "buttons")
        return f"{self.section}.{self.name}" if nested else self.alias or self.name

    def value_in(self, settings: Settings) -> Any:
        if self.section == "buttons":
            return settings.buttons.get(Button(self.name))
        return attrgetter(self.field)(settings)

    def dump(self, value: Any) -> Any:
        """The value in the form that `read` takes."""
        if isinstance(value, Path | Piece):
            return str(value)
        is_for_pins = self.section == "buttons" or self.field in ("rgb_led", "goat_leds", "mouse_led")
        if is_for_pins and value in (None, ()):
            return "none"
        if isinstance(value, tuple | list):
            return [self.dump(item) for item in value]
        if is_for_pins:
            return f"GPIO{value}"
        return "" if value is None else value


read_hole = whole(HOLES[0], HOLES[-1])
_language = one_of(LANGUAGES, {name: code for code in LANGUAGES for name in words(code, "language")["names"]})
_lost = list_of(one_of(PIECES_BY_NAME.values()), range(20))
_TIMINGS = {
    "open": "A hole must read open for this long.",
    "settle": "Any other reading must hold for this long.",
    "dead": "A sensor that is silent for this long counts as dead.",
    "opening": "The sound before each call.",
    "look": "A child who knows the roll has decided about a piece by then.",
    "win": "Time to object to a deciding pull.",
    "still": "What nobody has put back or confirmed stands after this long.",
    "begin": "Play begins when the full garden has been still for this long.",
    "mess": "Nobody takes turns this quickly.",
    "slip": "A second roll this soon replaces the first.",
    "wiggle": "What is back this soon may only have been wiggled.",
    "reminder": "A pause this long gets a gentle word.",
    "tune": "The mouse's turn, when the box rolls.",
    "ring_open": "In place of open, for the ring kit.",
    "ring_opening": "In place of opening, for the ring kit.",
}
_SHORTEST_MS = {"opening": 0, "ring_opening": 0, "slip": 0, "wiggle": 0, "reminder": 1000, "tune": 1000}


def _names(value: Any) -> tuple[str, ...]:
    """One text may list them all, with commas."""
    if isinstance(value, str):
        value = re.split("[,;\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]", value)
    return checked_names(value if isinstance(value, list) else [value])


def _roller(value: Any) -> Roller | None:
    return None if value == "" else one_of(Roller)(value)


def _either(names: Iterable[str]) -> str:
    return " or ".join(f'"{name}"' for name in names) + "."


def _timing(name: str) -> Key:
    return Key("timings", name, whole(_SHORTEST_MS.get(name, SCAN_MS), 3_600_000), _TIMINGS.get(name, ""))


KEYS = (
    Key(
        "board",
        "kind",
        one_of(BoardKind),
        '"ring", "expander" (MCP23017), "bridge" (Pico) or "sim".',
        "board",
    ),
    Key("board", "kit", one_of(Kit), f"The sensors at each hole: {_either(Kit)}"),
    Key(
        "board",
        "dead_holes",
        list_of(read_hole, range(22)),
        "Holes whose sensors are broken, such as [4, 17].",
    ),
    Key("board", "pitch_mm", values.number(10, 200), "From the middle of one hole to the next."),
    Key("board", "i2c_bus", whole(0, 255), "The expanders or hubs are on /dev/i2c-N."),
    Key("board", "port", values.text, "The Pico's serial port. Empty: find it."),
    Key("table", "game", one_of(GAMES, {game.replace("-", ""): game for game in GAMES}), _either(GAMES)),
    Key("table", "goats", whole(1, MOST_GOATS), "Goat players, 1 to 3."),
    Key("table", "setup", one_of(SetupMode), 'How the pieces are hung: "ordered", "mice-first" or "free".'),
    Key("table", "roller", _roller, 'Who rolls: "players" or "box". Empty: players, if the box can follow.'),
    Key("table", "names", _names, 'The children, in the order in which they sit, such as ["Ida", "Tom"].'),
    Key("table", "hints", values.switch, "Whether the goats are reminded of what they have seen."),
    Key("rules", "roots_to_win", whole(1, 18), "The goats win with this many roots, 1 to 18."),
    Key("rules", "die", list_of(one_of(Face), range(1, 21)), "The faces of the electronic die."),
    Key("rules", "lost", _lost, 'Pieces that are gone, such as ["blue root", "pink mouse"].'),
    Key("mouse_trap", "players", whole(2, 4), "2 to 4."),
    Key("mouse_trap", "board_file", values.path, "A corrected board. Empty: the built-in one.", "trap_board"),
    Key("mouse_trap", "cage_switch", values.switch, "Whether a switch tells when the cage has fallen."),
    Key("invisible_mice", "level", one_of(Level), f"How hard Invisible Mice is: {_either(Level)}"),
    Key("voice", "language", _language, _either(LANGUAGES)),
    Key("voice", "talk", one_of(Talk), 'How much it says: "teach", "normal", "terse" or "sounds".'),
    Key("voice", "volume", whole(1, 10), "1 to 10."),
    Key("voice", "loudest", whole(1, 10), "The volume stays at or below this, whatever the menu is told."),
    Key("voice", "sound_card", values.name_part, "As `aplay -l` names it. Empty: find the speaker."),
    Key("voice", "own_clips", values.path, "A folder with your family's own recordings."),
    *(Key("buttons", str(button), values.gpio_or_none) for button in Button),
    Key("lights", "rgb_led", values.gpios_or_none(range(3, 4)), 'Red, green and blue, or "none".'),
    Key("lights", "goat_leds", values.gpios_or_none(range(1, 4)), "In its place, a plain LED for each goat."),
    Key("lights", "mouse_led", values.gpio_or_none, 'The mouse\'s lamp, or "none".'),
    Key("lights", "strip", values.switch, "Whether there is a WS2812 strip on GPIO10."),
    Key("box", "data_dir", values.path, "Calibration and games. Empty: the usual place."),
    Key("box", "recordings_mb", whole(1, 100_000), "Past this size, the oldest unmarked games go."),
    Key("box", "idle_shutdown_minutes", whole(0, 10_080), "The service then powers off. 0: never."),
    *(_timing(timing.name) for timing in fields(Timings)),
)
KEYS_BY_PLACE = {(key.section, key.name): key for key in KEYS}
KEYS_BY_FIELD = {key.field: key for key in KEYS}


# The tables with a line for each hole: its sensors' chip and pin, and its position.

SENSOR_TABLES = {"tuft_sensors": Sensor.TUFT, "piece_sensors": Sensor.PIECE}
_LEAD_KEYS = ("chip", "pin", "active_low")


def read_lead(value: Any) -> Lead | None:
    """From { chip = "0x20", pin = "GPA3" }, or "0x20.A3" as `monitor` shows it. None for "dead"."""
    if plain(value) in ("dead", "none"):
        return None
    if isinstance(value, str) and "." in value:
        value = dict(zip(_LEAD_KEYS, value.split(".", 1), strict=False))
    if not isinstance(value, dict):
        raise ValueError(f'{written(value)} is neither like {{ chip = "0x20", pin = "GPA0" }} nor "dead"')
    parts = _lead_parts(value)
    name = expander_input(_chip(parts["chip"]), _pin(parts["pin"]))
    return Lead(name, values.switch(parts.get("active_low", True)))


def dump_lead(lead: Lead | None) -> Any:
    if lead is None:
        return "dead"
    chip, pin = lead.input.split(".")
    return {"chip": chip, "pin": f"GP{pin}", "active_low": lead.active_low}


def _lead_parts(table: dict[str, Any]) -> dict[str, Any]:
    parts = {plain(name): part for name, part in table.items()}
    if len(parts) < len(table):
        raise ValueError("a key is there twice")
    if unknown := [name for name in parts if name not in _LEAD_KEYS]:
        raise ValueError(f'unknown key "{unknown[0]}"{did_you_mean(unknown[0], _LEAD_KEYS)}')
    if missing := [name for name in ("chip", "pin") if name not in parts]:
        raise ValueError(f"the {missing[0]} is missing")
    return parts


def _chip(value: Any) -> int:
    address = values.integer(value) or 0
    if 0x20 <= address <= 0x27:
        return address
    hint = f'; did you mean "0x{address}"?' if 20 <= address <= 27 else ""  # as i2cdetect prints it
    raise ValueError(f'chip {written(value)} is not an MCP23017 address, "0x20" to "0x27" or 32 to 39{hint}')


def _pin(value: Any) -> str:
    match = re.fullmatch(r"(?:gp|p)?_?([ab])_?([0-7])", plain(value))
    if not match:
        raise ValueError(f'pin {written(value)} is not one of "GPA0" to "GPA6" or "GPB0" to "GPB6"')
    pin = f"{match[1].upper()}{match[2]}"
    if pin.endswith("7"):
        raise ValueError(f"GP{pin} is output-only on the MCP23017, and as an input it can corrupt the bus")
    return pin


HOLE_TABLES: dict[str, values.Reader[Any]] = {
    **dict.fromkeys(SENSOR_TABLES, read_lead),
    "positions": list_of(values.number(-100, 100), range(2, 3)),
}

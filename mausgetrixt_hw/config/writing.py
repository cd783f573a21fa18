"""Settings as TOML: a commented file to start from, and what a file resolves to."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config.choices import Choices
from mausgetrixt_hw.config.keys import KEYS, SENSOR_TABLES, VERSION, Key, dump_lead
from mausgetrixt_hw.config.reading import Reading
from mausgetrixt_hw.config.values import written
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.settings import DEFAULT_KITS, BoardKind, Settings, board_needed

_SECTIONS = {section: list(keys) for section, keys in groupby(KEYS, lambda key: key.section)}
_OPENING = f"""\
# The Mausgetrixt companion. Any key can be left out. After a change, run `mausgetrixt config check`.
# A line that starts with # is switched off.

version = {VERSION}
"""
_ASKED_AT_FIRST = ("language", "goats", "players", "setup", "talk")  # by a new box, unless they are set
_ABOUT = {
    "buttons": 'The Pi\'s pin for each button, or "none" if the box lacks it. Blue to six are the die.',
    "timings": "In milliseconds. Switch a line on to change it.",
    "tuft_sensors": "Each hole's tuft switch.",
    "piece_sensors": "Each hole's piece switch.",
    "positions": "Where each hole is, as [x, y] in hole pitches. To change one, switch the whole table on.",
}
_ABOUT_SENSORS = """\
# `mausgetrixt calibrate` learns this, and its result wins. To set it by hand, switch the whole table on.
# active_low = true is a switch that pulls its pin to ground when a magnet is near. "dead" is no sensor."""


def starter(board: str, kit: str | None = None, language: str | None = None, card: str | None = None) -> str:
    """A commented file with the defaults for this board."""
    kind = BoardKind(board)
    sensors = Kit(kit or DEFAULT_KITS[kind])
    if needed := board_needed(kind, sensors):
        raise UserError(f"the {kind} board cannot read the {sensors} kit; that needs --board {needed}")
    configured = frozenset({"language"} if language else ())
    return template(
        Settings(board=kind, kit=sensors, language=language or "en", sound_card=card, configured=configured)
    )


def template(settings: Settings) -> str:
    lines = [_OPENING]
    for section, keys in _SECTIONS.items():
        lines += [f"[{section}]", *_comment(_ABOUT.get(section))]
        for key in keys:
            is_open = key.field in _ASKED_AT_FIRST and key.field not in settings.configured
            off = "# " if section == "timings" or is_open else ""
            lines.append(_annotated(off + _assignment(key, settings), key.purpose))
        lines.append("")
    for section, table in _hole_tables(settings):
        lines += _comment(_ABOUT[section]) + ([_ABOUT_SENSORS] if section in SENSOR_TABLES else [])
        lines += [f"# [{section}]", *(f"# {hole} = {written(value)}" for hole, value in table.items()), ""]
    return "\n".join(lines)


def resolved(reading: Reading, choices: Choices) -> str:
    """Every value in force, with where it came from. This is a valid configuration itself."""
    settings = choices.settings()
    origins = dict.fromkeys(reading.values, "file") | dict.fromkeys(choices.values, "spoken menu")
    origins |= {f"{name}.{hole}": "dead_holes" for name in SENSOR_TABLES for hole in settings.dead_holes}
    lines = [f"version = {VERSION}"]
    for section, keys in _SECTIONS.items():
        lines += ["", f"[{section}]"]
        lines += [_annotated(_assignment(key, settings), origins.get(key.field, "default")) for key in keys]
    for section, table in _hole_tables(settings):
        lines += ["", f"[{section}]"]
        for hole, value in table.items():
            origin = origins.get(f"{section}.{hole}", "default")
            lines.append(_annotated(f"{hole} = {written(value)}", origin))
    return "\n".join(lines)


def _hole_tables(settings: Settings) -> Iterator[tuple[str, dict[int, Any]]]:
    leads = (settings.wiring or default_wiring(settings.kit)).leads
    for section, sensor in SENSOR_TABLES.items():
        if sensor in settings.kit.sensors:
            yield section, {hole: dump_lead(leads.get((sensor, hole))) for hole in HOLES}
    yield "positions", {hole: list(settings.positions[hole]) for hole in HOLES}


def _assignment(key: Key, settings: Settings) -> str:
    return f"{key.name} = {written(key.dump(key.value_in(settings)))}"


def _annotated(line: str, comment: str) -> str:
    return f"{line:<28}  # {comment}" if comment else line


def _comment(text: str | None) -> list[str]:
    return [f"# {text}"] if text else []

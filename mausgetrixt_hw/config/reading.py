"""From a file's entries to Settings. It reads on past a mistake, so that one check names them all."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config import values
from mausgetrixt_hw.config.document import Entry, Problem, read_entries
from mausgetrixt_hw.config.keys import HOLE_TABLES, KEYS, KEYS_BY_PLACE, SENSOR_TABLES, VERSION, read_hole
from mausgetrixt_hw.pins import PI_RING_POWER, default_wiring
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sensing.wiring import Wiring
from mausgetrixt_hw.settings import DEFAULT_KITS, THREE_ROWS, BoardKind, Settings, board_needed, head_count

_SECTIONS = (*dict.fromkeys(key.section for key in KEYS), *HOLE_TABLES)


@dataclass
class Reading:
    """All that could be made of one file. Values go by their field: "volume", "rules.die", "positions.4"."""

    path: Path
    values: dict[str, Any] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)  # also those whose value is bad
    problems: list[Problem] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)

    def complain(self, name: str, cause: object) -> None:
        entry = self.entries.get(name)
        self.problems.append(entry.problem(cause) if entry else Problem(0, str(cause)))

    def table(self, section: str) -> dict[int, Any]:
        return {n: self.values[name] for n in HOLES if (name := f"{section}.{n}") in self.values}


def read_text(text: str, path: Path) -> Reading:
    entries, problems = read_entries(text)
    reading = Reading(path)
    for entry in entries:
        _take(entry, reading)
    reading.problems = problems or reading.problems
    reading.settings = _settings(reading)
    if not problems:  # or only single lines were read
        _find_conflicts(reading)
    return reading


def with_value(settings: Settings, name: str, value: Any) -> Settings:
    """Raises ValueError for house rules that make no game, and UserError for a roller that the kit lacks."""
    group, _, part = name.partition(".")
    if group == "buttons":
        buttons = {**settings.buttons, Button(part): value}
        value = {button: pin for button, pin in buttons.items() if pin is not None}
    elif part:
        value = replace(getattr(settings, group), **{part: value})
    return replace(settings, **{group: value})


def _take(entry: Entry, reading: Reading) -> None:
    if entry.section and entry.section not in _SECTIONS:
        cause = f"unknown section [{entry.section}]{values.did_you_mean(entry.section, _SECTIONS)}"
        if all(problem.cause != cause for problem in reading.problems):
            reading.problems.append(Problem(entry.line, cause))
        return
    try:
        name, read_value = _meaning(entry)
        if name in reading.entries:
            raise ValueError("it is in the file twice")
        reading.entries[name] = entry
        value = read_value(entry.value)
        reading.values[name] = reading.path.parent / value if isinstance(value, Path) else value
    except (ValueError, RecursionError) as error:
        reading.problems.append(entry.problem(error))


def _meaning(entry: Entry) -> tuple[str, values.Reader[Any]]:
    if entry.section in HOLE_TABLES:
        return f"{entry.section}.{read_hole(entry.name)}", HOLE_TABLES[entry.section]
    if key := KEYS_BY_PLACE.get((entry.section, entry.name)):
        return key.field, key.read
    if entry.label == "version":
        return "version", _version
    raise ValueError(f"unknown key{_nearest_key(entry)}")


def _version(value: Any) -> int:
    version = values.whole(1, 1000)(value)
    if version > VERSION:
        raise ValueError(f"the file is for a newer companion; this one reads version {VERSION}")
    return version


def _nearest_key(entry: Entry) -> str:
    here = [key.name for key in KEYS if key.section == entry.section] or ["version"]
    anywhere = {name: key for key in KEYS for name in (key.name, key.field)}
    near = get_close_matches(entry.name, [*here, *anywhere], n=1)
    if near and near[0] not in here:
        return f'; did you mean "{anywhere[near[0]].name}" under [{anywhere[near[0]].section}]?'
    return values.did_you_mean(entry.name, here)


def _settings(reading: Reading) -> Settings:
    settings = Settings(config_file=reading.path, positions=THREE_ROWS | reading.table("positions"))
    for key in KEYS:
        if key.field in reading.values:
            try:
                settings = with_value(settings, key.field, reading.values[key.field])
            except (ValueError, UserError) as error:
                reading.complain(key.field, error)
    if settings.goat_leds and "rgb_led" not in reading.values:
        settings = replace(settings, rgb_led=())
    kit = reading.values.get("kit", DEFAULT_KITS[settings.board])
    counts = head_count(len(settings.names))
    counts = {name: count for name, count in counts.items() if name not in reading.values}
    settings = replace(settings, configured=frozenset(reading.values), **counts)
    dead = tuple(sorted(set(settings.dead_holes)))
    return replace(settings, kit=kit, dead_holes=dead, wiring=_wiring(kit, dead, reading))


def _wiring(kit: Kit, dead: tuple[int, ...], reading: Reading) -> Wiring | None:
    tables = {sensor: reading.table(section) for section, sensor in SENSOR_TABLES.items()}
    if not kit.has_switches or not (dead or any(tables.values())):
        return None
    default = default_wiring(kit).leads
    leads = {(sensor, n): tables[sensor].get(n, default[sensor, n]) for sensor, n in pins.default_inputs(kit)}
    return Wiring(kit, {(sensor, n): lead for (sensor, n), lead in leads.items() if lead and n not in dead})


class Use(NamedTuple):
    """A pin or an input, and what the configuration uses it for."""

    field: str
    what: Hashable
    user: str


def _find_conflicts(reading: Reading) -> None:
    """Mistakes that no single value shows: a pin used twice, a missing hole, a kit for another board."""
    settings = reading.settings
    _check_kit(reading)
    if not settings.rules.can_end:
        reading.complain(
            "rules.die", "with this die nobody can win: it needs a mouse, a clover or more colours"
        )
    _check_panel(reading)
    for section in HOLE_TABLES:
        _check_complete(section, reading)
    _check_unique(pi_pins(settings), reading)
    _check_unique(_expander_pins(settings), reading)
    _check_unique(_positions(reading), reading)


def pi_pins(settings: Settings) -> Iterator[Use]:
    if settings.board.uses_pi_pins and settings.i2c_bus == 1:
        yield from (Use("", f"GPIO{pin}", "the I2C bus") for pin in (2, 3))
    has_rings = settings.board is BoardKind.RING
    if has_rings:
        yield Use("", f"GPIO{PI_RING_POWER}", "the rings' power switch")
    if settings.strip:
        yield from (Use("strip", f"GPIO{pin}", "the strip's SPI bus") for pin in range(7 + has_rings, 12))
    for button, pin in settings.buttons.items():
        yield Use(f"buttons.{button}", f"GPIO{pin}", f"the {button} button")
    for name, led in settings.leds.items():
        key = "mouse_led" if name == "mouse" else "goat_leds" if settings.goat_leds else "rgb_led"
        yield Use(key, f"GPIO{led.pin}", f"the {name} LED")


def amplifier_clashes(settings: Settings) -> Iterator[str]:
    """These are no mistakes in a box with another kind of speaker."""
    for use in pi_pins(settings) if settings.board.uses_pi_pins else ():
        if use.what in ("GPIO18", "GPIO19", "GPIO20", "GPIO21"):
            yield f"{use.user} is on {use.what}, which an I2S amplifier takes"


def _expander_pins(settings: Settings) -> Iterator[Use]:
    for (sensor, hole), lead in (settings.wiring.leads if settings.wiring else {}).items():
        chip, pin = lead.input.split(".")
        yield Use(
            f"{sensor}_sensors.{hole}", f"GP{pin} of chip {chip}", f"the {sensor} sensor of hole {hole}"
        )


def _positions(reading: Reading) -> Iterator[Use]:
    for hole, (x, y) in reading.table("positions").items():
        yield Use(f"positions.{hole}", f"the position [{x:g}, {y:g}]", f"hole {hole}")


def _check_unique(uses: Iterable[Use], reading: Reading) -> None:
    taken: dict[Hashable, Use] = {}
    for use in uses:
        if use.field in reading.entries and use.field not in reading.values:
            continue  # its value is bad, and the default that stands in for it proves nothing
        first = taken.setdefault(use.what, use)
        if first is not use:
            written = use.field if use.field in reading.entries else first.field
            reading.complain(written, f"{use.what} is used twice: for {first.user} and for {use.user}")


def _check_complete(section: str, reading: Reading) -> None:
    listed = [hole for hole in HOLES if f"{section}.{hole}" in reading.entries]
    excused = reading.settings.dead_holes if section in SENSOR_TABLES else ()
    missing = [str(hole) for hole in HOLES if hole not in (*listed, *excused)]
    if listed and missing:
        holes = f"hole {missing[0]} is" if len(missing) == 1 else f"holes {', '.join(missing)} are"
        fix = '; write "dead" for a hole without a sensor' if section in SENSOR_TABLES else ""
        reading.complain("", f"[{section}]: {holes} missing, and the table needs all 21{fix}")


def _check_kit(reading: Reading) -> None:
    kit, board = reading.settings.kit, reading.settings.board
    if needed := board_needed(board, kit):
        reading.complain("kit", f'the {board} board cannot read the {kit} kit; that needs kind = "{needed}"')
    for section, sensor in SENSOR_TABLES.items():
        if reading.table(section) and sensor not in kit.sensors:
            reading.complain("kit", f'the "{kit}" kit has no {sensor} sensors, but [{section}] lists some')


def _check_panel(reading: Reading) -> None:
    settings = reading.settings
    if settings.cage_switch and Button.CAGE not in settings.buttons:
        reading.complain("cage_switch", 'the switch has no pin: "cage" under [buttons] is "none"')
    if settings.goat_leds and settings.rgb_led:
        reading.complain("goat_leds", 'these take the colour lamp\'s place: write rgb_led = "none"')

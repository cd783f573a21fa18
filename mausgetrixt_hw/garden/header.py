"""A game's options, to and from the header of its recording."""

from dataclasses import asdict
from typing import Any

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import flag, list_of, one_of, shown, table, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.events import HOLES_BY_NAME, hole_named
from mausgetrixt_hw.garden.options import MOST_GOATS, Options, Roller, SetupMode
from mausgetrixt_hw.garden.pieces import DIE, PIECES_BY_NAME, Face, Kind, Piece
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit, Levels, Sensor
from mausgetrixt_hw.tabletop.timings import Timings

LONGEST_TIMING_MS = 24 * 3600 * 1000
SEED_BITS = 48


def header_of(options: Options) -> Json:
    header: Json = {
        "sensors": [sensor.value for sensor in options.kit.sensors],
        "setup": options.setup.value,
        "goats": options.goats,
        "die": [face.value for face in options.rules.die],
        "roots_to_win": options.rules.roots_to_win,
        "lost": [str(piece) for piece in options.rules.lost],
        "timings": asdict(options.timings),
        "teach": options.teach,
        "roller": options.roller.value,
        "buttons": options.buttons,
    }
    if options.roller is Roller.BOX:
        header["seed"] = options.seed
    if options.kit is Kit.LINEAR:
        header["levels"] = {str(hole): list(levels) for hole, levels in options.levels.items()}
    return header


def options_in(header: Json) -> Options:
    kit = _kit(header)
    return Options(
        kit=kit,
        setup=one_of(header, "setup", tuple(SetupMode), SetupMode.ORDERED),
        goats=whole(header, "goats", 1, MOST_GOATS, 2),
        rules=_rules(header),
        timings=_timings(table(header, "timings")),
        levels=_all_levels(header) if kit is Kit.LINEAR else {},
        teach=flag(header, "teach"),
        buttons=flag(header, "buttons") or "buttons" not in header,
        hidden=tuple(map(hole_named, list_of(header, "hidden", tuple(HOLES_BY_NAME), []))),
        left=_mice(table(header, "left")) if "left" in header else None,
        roller=one_of(header, "roller", tuple(Roller), Roller.PLAYERS),
        asked_otherwise="roller" not in header,
        seed=whole(header, "seed", 0, 2**SEED_BITS - 1, 0),
    )


def _kit(header: Json) -> Kit:
    sensors = sorted(list_of(header, "sensors", tuple(Sensor), []))
    for kit in Kit:
        if sorted(kit.sensors) == sensors:
            return kit
    raise UserError('"sensors" must be ["tuft"], ["piece"], ["tuft","piece"], ["field"] or ["ring"]')


def _rules(header: Json) -> HouseRules:
    lost = tuple(PIECES_BY_NAME[name] for name in list_of(header, "lost", tuple(PIECES_BY_NAME), []))
    die = tuple(list_of(header, "die", tuple(Face), DIE))
    try:
        return HouseRules(whole(header, "roots_to_win", 1, 18, 9), die, lost)
    except ValueError as error:
        raise UserError(str(error)) from error


def _mice(names: Json) -> dict[int, Piece | None]:
    known = (*PIECES_BY_NAME, Kind.MOUSE)
    return {hole_named(hole): PIECES_BY_NAME.get(one_of(names, hole, known)) for hole in names}


def _timings(given: Json) -> Timings:
    defaults = asdict(Timings())
    return Timings(**{key: whole(given, key, 0, LONGEST_TIMING_MS, value) for key, value in defaults.items()})


def _all_levels(header: Json) -> dict[int, Levels]:
    if "levels" not in header:
        raise UserError('"levels" is missing: the linear kit needs [open, bare, loaded] for each hole')
    levels = table(header, "levels")
    return {hole_named(hole): _levels(hole, counts) for hole, counts in levels.items() if counts is not None}


def _levels(hole: str, counts: Any) -> Levels:
    match counts:
        case [int() | float(), int() | float(), int() | float()]:
            levels = Levels(*counts)
            rise, fall = levels.open < levels.bare < levels.loaded, levels.open > levels.bare > levels.loaded
            if (rise or fall) and max(map(abs, levels)) < 1e6:
                return levels
    raise UserError(
        f'"levels" of hole {shown(hole)} must be three counts that rise or fall, not {shown(counts)}'
    )

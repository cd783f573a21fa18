"""All that shapes one game, to and from the header of its recording."""

from collections.abc import Mapping
from dataclasses import dataclass

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import list_of, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden import header as garden_header
from mausgetrixt_hw.garden.options import Options as GardenOptions
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.invisible_mice.levels import Strength
from mausgetrixt_hw.invisible_mice.mouse import Row
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.tabletop.pacing import PAUSE_MS

KITS = (Kit.TUFT, Kit.DUAL, Kit.LINEAR, Kit.RING)  # those that see a bare tuft
_FROM_THE_GARDEN = ("sensors", "levels", "timings", "teach")


@dataclass(frozen=True)
class Options:
    """All that shapes one game of Invisible Mice.

    The header holds the numbers and not a level's name, so tuning the levels changes no recorded game.
    """

    box: GardenOptions  # of these, only the sensors, the timings and `teach` count
    seed: int
    strength: Strength
    rows: Mapping[int, Row]
    step: int | None = None  # of the ladder, if the level adapts
    pause: int = PAUSE_MS


def header_of(options: Options) -> Json:
    header = {
        key: value for key, value in garden_header.header_of(options.box).items() if key in _FROM_THE_GARDEN
    }
    header |= {"seed": options.seed, "pause": options.pause}
    header |= options.strength._asdict() | {"die": list(options.strength.die)}
    if options.step is not None:
        header["step"] = options.step
    return header | {"rows": [options.rows[hole] for hole in HOLES]}


def options_in(header: Json) -> Options:
    box = garden_header.options_in(header)
    rows = list_of(header, "rows", tuple(Row), [])
    if box.kit not in KITS:
        raise UserError(f'"sensors": the {box.kit} kit cannot see a bare tuft')
    if Face.MOUSE not in box.rules.die:
        raise UserError('"die" must have a mouse')
    if len(rows) != len(HOLES):
        raise UserError(f'"rows" must name the row of each of the {len(HOLES)} holes')
    bluffs, slyness = (whole(header, key, 0, 100) for key in ("bluffs", "slyness"))
    return Options(
        box=box,
        seed=whole(header, "seed", 0, 2**garden_header.SEED_BITS - 1),
        strength=Strength(box.rules.roots_to_win, bluffs, slyness, box.rules.die),
        rows=dict(zip(HOLES, rows, strict=True)),
        step=whole(header, "step", 0, 1000) if "step" in header else None,
        pause=whole(header, "pause", 1, garden_header.LONGEST_TIMING_MS),
    )

"""mausgetrixt monitor: every sensor, live."""

import argparse
import os
import shutil
import sys
from contextlib import suppress
from itertools import groupby

from mausgetrixt_hw.base.board import Scan
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import translated
from mausgetrixt_hw.cli import options
from mausgetrixt_hw.cli.bench import Typing, errors_in, open_bench
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Bed
from mausgetrixt_hw.sim.bench import SimulatedBench
from mausgetrixt_hw.upkeep.calibration.store import configured_sensors, load_sensors
from mausgetrixt_hw.upkeep.diagnosis.bench import Bench
from mausgetrixt_hw.upkeep.diagnosis.findings import Wording
from mausgetrixt_hw.upkeep.diagnosis.rows import Monitor, Row

FRAME_MS = 100
PIPED_FRAME_MS = 1000
GAUGE = 20  # characters
_CLEAR_SCREEN, _HOME, _CLEAR_LINE, _CLEAR_REST = "\x1b[2J", "\x1b[H", "\x1b[K", "\x1b[J"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_box_arguments(parser)
    parser.add_argument("--once", action="store_true", help="print one table, and stop")


def run(args: argparse.Namespace) -> int:
    settings = options.settings_from(args)
    monitor = Monitor(settings.kit, _sensors(settings))
    with errors_in(settings.language), open_bench(settings) as bench, suppress(KeyboardInterrupt):
        if args.once:
            print(*_table(settings, monitor, _scan_for(bench, FRAME_MS)), sep="\n")
        else:
            _watch(settings, monitor, bench)
    return 0


def _sensors(settings: Settings) -> SensorMap | None:
    try:
        return load_sensors(settings)
    except UserError as error:  # raw values are most wanted when something is broken
        print(f"mausgetrixt: {translated(error, settings.language)}", file=sys.stderr)
        return configured_sensors(settings)


def _watch(settings: Settings, monitor: Monitor, bench: Bench) -> None:
    typing, live = Typing(), sys.stdout.isatty()
    if live and sys.platform == "win32":
        os.system("")  # switches the console's escape codes on
    print(_CLEAR_SCREEN if live else "", end="")
    while (line := typing.line()) != "q":
        if line == "":
            monitor.zero()
        lines = _table(settings, monitor, _scan_for(bench, FRAME_MS if live else PIPED_FRAME_MS))
        print(
            _frame(lines, Wording(settings.language)) if live else "\n".join([*lines, "\n"]),
            end="",
            flush=True,
        )
    print()


def _frame(lines: list[str], word: Wording) -> str:
    width, height = shutil.get_terminal_size()
    lines = [*lines[: height - 1], word("monitor-keys")]
    return _HOME + f"{_CLEAR_LINE}\n".join(line[: width - 1] for line in lines) + _CLEAR_REST


def _scan_for(bench: Bench, milliseconds: int) -> Scan:
    for t in bench.ticks(milliseconds):
        if isinstance(bench, SimulatedBench):
            _tour(bench.bed, t)
        scan = bench.board.scan(t)
    return scan


def _tour(bed: Bed, t: int) -> None:
    """Simulated hands fill one hole after another, and empty them again."""
    lap, index = divmod(t // 700, len(HOLES))
    if bed.poses[HOLES[index]] != (pose := (BARE, LOADED, OPEN)[(lap + index) % 3]):
        bed.move(HOLES[index], pose)


def _table(settings: Settings, monitor: Monitor, scan: Scan) -> list[str]:
    kit, word = settings.kit, Wording(settings.language)
    rows, cells = (
        monitor.rows(scan.inputs),
        {Kit.LINEAR: _field_cells, Kit.RING: _ring_cells}.get(kit, _switch_cells),
    )
    holes = groupby((row for row in rows if row.hole), lambda row: row.hole)
    others = [f"{row.input} {_shown(row.raw)} ({_shown(row.change, '+')})" for row in rows if not row.hole]
    footer = word(
        "footer", buttons=word.names(sorted(scan.down), " ") or "-", others=", ".join(others) or "-"
    )
    return [
        word(f"heading-{kit}"),
        *(f"{hole:4}  {cells(list(own), word)}".rstrip() for hole, own in holes),
        footer,
    ]


def _switch_cells(rows: list[Row], word: Wording) -> str:
    near = {None: "-", 0: ".", 1: word("near")}
    cells = (f"{row.input or '-':<9}{_shown(row.raw):>3} {near[row.value]:<8}" for row in rows)
    return "".join(cells) + _state(rows[0], word)


def _field_cells(rows: list[Row], word: Wording) -> str:
    (row,) = rows
    numbers = [
        _shown(row.raw),
        _shown(row.change, "+"),
        *map(_shown, (row.value, *(row.thresholds or [None] * 2))),
    ]
    cells = "".join(f"{cell:>7}" for cell in numbers)
    return f"{row.input or '-':<7}{cells}  {_state(row, word):<8}{_gauge(row)}"


def _ring_cells(rows: list[Row], word: Wording) -> str:
    (row,) = rows
    bar = "#" * min(abs(row.change or 0) // 1000, GAUGE)
    return (
        f"{row.input or '-':<7}{_shown(row.raw):>8}{_shown(row.change, '+'):>8}  {_state(row, word):<10}{bar}"
    )


def _state(row: Row, word: Wording) -> str:
    return word(f"state-{row.state.replace(' ', '-')}")


def _gauge(row: Row) -> str:
    """A bar from the open level on, with a mark at each threshold. Uncalibrated, a bar of the change."""
    if row.levels is None or row.value is None:
        return "#" * min(abs(row.change or 0) // 40, GAUGE)
    empty, full = row.levels.open, 1.25 * (row.levels.loaded - row.levels.open)
    length, *marks = (round((counts - empty) / full * GAUGE) for counts in (row.value, *row.thresholds))
    return "".join("|" if at in marks else "#" if at < length else "." for at in range(GAUGE))


def _shown(number: int | None, sign: str = "") -> str:
    return "-" if number is None else f"{number:{sign}}"

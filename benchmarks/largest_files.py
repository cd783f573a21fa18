"""Peak memory of `replay` and of a resume, for the worst recordings that fit the size limit. Linux only."""

import json
import os
import sys
import time
from itertools import count, cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mausgetrixt_hw.recording.reader import MAX_FILE_BYTES, MAX_PRESSES

GARDEN = {"recording": 1, "game": "mausgetrixt", "source": "expander", "sensors": ["tuft"]}
SET_UP = [
    {"tuft": {str(hole): 0 for hole in range(1, 22)}},
    *({"tuft": {str(hole): 1}} for hole in range(1, 22)),
    {"roll": "clover"},
]
RESUME = """
import sys; from pathlib import Path
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import BoardKind, Kit, Settings
from mausgetrixt_hw.sim.table import Table
settings = Settings(board=BoardKind.EXPANDER, kit=Kit.TUFT)
with Table(settings, archive=Archive(Shelf(Path(sys.argv[1]).parent))) as table:
    table.press("yes")
"""


def chatter(rng):
    yield from ((500, line) for line in SET_UP)
    for level in cycle((0, 1)):
        yield 10 if level == 0 else 10 * round(1 + rng.expovariate(0.1)), {"tuft": {"2": 1 - level}}


def slow_flicker(rng):
    yield from ((500, line) for line in SET_UP)
    yield from ((rng.randint(400, 6000), {"tuft": {"9": level}}) for level in cycle((0, 1)))


def endless_turns(rng):
    yield from ((500, line) for line in SET_UP)
    for turn in count():
        yield from ((2000, {"tuft": {"4": level}}) for level in (0, 1))
        if turn < MAX_PRESSES - 1:
            yield 2000, {"roll": "pink"}


def endless_mouse_trap(rng):
    for _ in range(MAX_PRESSES // 2):
        yield 3000, {"roll": rng.randint(1, 6)}
        yield 3000, {"answer": False} if rng.random() < 0.5 else {"done": True}
    yield from ((20, {"cage_down": down}) for down in cycle((True, False)))


def write(path, header, lines):
    with path.open("w", encoding="utf-8") as file:
        size, t = file.write(json.dumps(header) + "\n"), 0
        for pause, line in lines:
            row = json.dumps({"t": (t := t + pause), **line}, separators=(",", ":")) + "\n"
            if (size := size + len(row)) > MAX_FILE_BYTES - 1000:
                return
            file.write(row)


def measure(*arguments):
    began, silent = time.monotonic(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    child = os.posix_spawn(sys.executable, [sys.executable, *arguments], os.environ, file_actions=silent)
    _, status, usage = os.wait4(child, 0)
    assert status == 0
    return f"{usage.ru_maxrss / 1024:.0f} MiB in {time.monotonic() - began:.0f} s"


if __name__ == "__main__":
    trap = {"recording": 1, "game": "mouse-trap", "source": "expander", "players": 4}
    for kind, header in (
        (chatter, GARDEN),
        (slow_flicker, GARDEN),
        (endless_turns, GARDEN),
        (endless_mouse_trap, trap),
    ):
        with TemporaryDirectory() as folder:
            write(path := Path(folder) / "00001-game.jsonl", header, kind(Random(1)))
            replayed = measure("-m", "mausgetrixt_hw", "replay", "--json", str(path))
            print(
                f"{kind.__name__}: replay {replayed}, resume {measure('-c', RESUME, str(path))}", flush=True
            )

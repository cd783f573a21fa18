"""mausgetrixt doctor: checks the box. The exit status is 0 if one can play, and 1 if not."""

import argparse
import json
import logging
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import repeat

from mausgetrixt_hw.announce.voice import open_voice
from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.calibration import calls
from mausgetrixt_hw.cli import options
from mausgetrixt_hw.cli.bench import END_OF_INPUT, Bench, Simulation, Typing, open_bench
from mausgetrixt_hw.diagnosis import checks
from mausgetrixt_hw.diagnosis.checks import Check, Status, can_play, refusal
from mausgetrixt_hw.diagnosis.hands_on import Assistant, check_lights, check_presses
from mausgetrixt_hw.hardware.lock import AlreadyRunning
from mausgetrixt_hw.service.power import Supply
from mausgetrixt_hw.settings import BoardKind, Settings

WATCH_MS = 1000
PRESS_MS = 15000
_NEEDS_HANDS = "`mausgetrixt doctor --hands-on` tries each button, each light and the speaker with you."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_box_arguments(parser)
    parser.add_argument(
        "--hands-on", action="store_true", help="also try buttons, lights and speaker with you"
    )
    parser.add_argument("--json", action="store_true", help="print the checks as JSON")


def run(args: argparse.Namespace) -> int:
    logging.getLogger("mausgetrixt_hw.announce.voice").setLevel(logging.ERROR)  # a check says it better
    found = list(_examine(args))
    if args.json:
        print(json.dumps({"can_play": can_play(found), "checks": [check._asdict() for check in found]}))
    else:
        print(*map(_lines, found), sep="\n")
        print("\nYou can play." if can_play(found) else "\nYou cannot play yet.")
    return 0 if can_play(found) else 1


def _examine(args: argparse.Namespace) -> Iterator[Check]:
    try:
        settings = options.settings_from(args)
    except UserError as error:
        yield Check(
            "settings", Status.FAILED, str(error), "Mend the file; `mausgetrixt config check` tries it."
        )
        return
    yield Check("settings", Status.OK, f"The {settings.kit} kit on the {settings.board} board.")
    typing = Typing() if args.hands_on else None
    yield from _examine_board(settings, typing)
    yield _examine_sound(settings, typing)
    yield from checks.check_power(Supply())
    yield checks.check_folder(settings)
    yield from checks.check_calibration(settings)


def _examine_board(settings: Settings, typing: Typing | None) -> Iterator[Check]:
    if settings.board is BoardKind.EXPANDER:
        from mausgetrixt_hw.diagnosis.devices import check_devices

        yield from (devices := list(check_devices(settings)))
        if not can_play(devices):
            return
    with ExitStack() as stack:
        try:
            bench = stack.enter_context(open_bench(settings))
        except AlreadyRunning:
            fix = "Stop it first. If it is the service: `sudo systemctl stop mausgetrixt`."
            yield Check("board", Status.FAILED, "Another companion has the board.", fix)
        except UserError as error:
            yield refusal("bridge" if settings.board is BoardKind.BRIDGE else "board", error)
        else:
            yield from _examine_bench(settings, bench, typing)


def _examine_bench(settings: Settings, bench: Bench, typing: Typing | None) -> Iterator[Check]:
    scans = [bench.board.scan(t) for t in bench.ticks(WATCH_MS, virtual=bench.simulation is not None)]
    yield from checks.check_board(settings, bench.board, scans)
    assistant: Assistant
    if bench.simulation:
        assistant = _Robot(bench, bench.simulation)
    elif typing:
        assistant = _Person(bench, typing)
    else:
        yield Check("LEDs", Status.UNTESTED, "Only you can see them.", _NEEDS_HANDS)
        return
    yield from check_presses(settings, assistant)
    yield from check_lights(settings, assistant)


def _examine_sound(settings: Settings, typing: Typing | None) -> Check:
    with closing(open_voice(settings)) as voice:
        if not voice.ready(5):
            return checks.check_sound(voice.problem or "the sound card does not open")
        if not typing:
            return checks.check_sound(None)
        voice.announce(calls.NEXT(hole=7))
        voice.wait(5)
    if _asks(typing, "Did you hear a click and a number?", map(time.sleep, repeat(0.05))):
        return Check("sound", Status.OK, "The speaker can be heard.")
    fix = "Check the speaker's wires and the volume, or name another card in the configuration."
    return Check("sound", Status.WARNING, "The sound card plays, but nothing can be heard.", fix)


class _Robot:
    """Presses the simulated buttons, and looks at the simulated LEDs' pins."""

    def __init__(self, bench: Bench, simulation: Simulation) -> None:
        self._bench, self._rig = bench, simulation.rig

    def press(self, button: Button) -> frozenset[Button]:
        self._rig.set_button(button, True)
        down = self._wait()
        self._rig.set_button(button, False)
        self._wait()
        return down

    def sees(self, name: str, lamps: Lamps) -> bool:
        self._bench.board.show(lamps)
        self._wait()
        return _lit(self._rig.lamps) == _lit(lamps)

    def _wait(self) -> frozenset[Button]:
        return [self._bench.board.scan(t) for t in self._bench.ticks(100, virtual=True)][-1].down


def _lit(lamps: Lamps) -> list[bool]:
    return [*map(bool, lamps.rgb), lamps.mouse, any(map(any, lamps.strip))]


class _Person:
    def __init__(self, bench: Bench, typing: Typing) -> None:
        self._bench, self._typing = bench, typing

    def press(self, button: Button) -> frozenset[Button]:
        print(f"Press the {button} button (Enter if there is none).", file=sys.stderr)
        seen: frozenset[Button] = frozenset()
        held: frozenset[Button] | None = None
        for t in self._bench.ticks(PRESS_MS):
            down = self._bench.board.scan(t).down
            held = down if held is None else held & down  # stuck, or not yet let go
            seen |= down - held
            if (seen and not down - held) or self._typing.line() not in (None, END_OF_INPUT):
                break
        return seen

    def sees(self, name: str, lamps: Lamps) -> bool:
        self._bench.board.show(lamps)
        scanning = (self._bench.board.scan(t) for t in self._bench.ticks())
        return _asks(self._typing, f"Is the {name} light on, and no other?", scanning)


def _asks(typing: Typing, question: str, meanwhile: Iterator[object]) -> bool:
    print(f"{question} [y/n]", file=sys.stderr)
    answers = (typing.line() for _ in meanwhile)
    answer = next(line[0] for line in answers if line and line[0] in f"yjn{END_OF_INPUT}")
    if answer == END_OF_INPUT:
        raise UserError("--hands-on needs your answers, but the keyboard's input has ended.")
    return answer != "n"


def _lines(check: Check) -> str:
    label = check.status.upper() if check.status is Status.FAILED else check.status
    return "\n".join(
        _wrapped(f"{label:<10}{check.part:<13}", check.found) + _wrapped(f"{'-> ':>23}", check.fix)
    )


def _wrapped(start: str, text: str) -> list[str]:
    wrapper = textwrap.TextWrapper(
        79, start, " " * len(start), break_long_words=False, break_on_hyphens=False
    )
    return wrapper.wrap(text)

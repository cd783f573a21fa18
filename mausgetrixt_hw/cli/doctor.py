"""`mausgetrixt doctor`: checks the box. The exit status is 0 if one can play, and 1 if not."""

import argparse
import json
import logging
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import repeat

from mausgetrixt_hw import __version__
from mausgetrixt_hw.announce.voice import open_voice
from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import DEFAULT, Text, cause_of
from mausgetrixt_hw.cli import options
from mausgetrixt_hw.cli.bench import END_OF_INPUT, Typing, open_bench
from mausgetrixt_hw.config import BrokenConfig
from mausgetrixt_hw.hardware.gpio import open_pins
from mausgetrixt_hw.hardware.i2c import answering, bus_speed, open_wire
from mausgetrixt_hw.hardware.lock import AlreadyRunning
from mausgetrixt_hw.pins import EXPANDER_ADDRESSES, HUB_ADDRESSES, RINGS_HERTZ
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.upkeep.calibration import calls
from mausgetrixt_hw.upkeep.diagnosis import checks
from mausgetrixt_hw.upkeep.diagnosis.bench import Assistant, Bench, check_lights, check_presses
from mausgetrixt_hw.upkeep.diagnosis.findings import Check, Status, Wording, can_play
from mausgetrixt_hw.upkeep.service.power import Supply

PRESS_MS = 15000
WATCH_MS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_box_arguments(parser)
    parser.add_argument(
        "--hands-on", action="store_true", help="also try buttons, lights and speaker with you"
    )
    parser.add_argument("--json", action="store_true", help="print the checks as JSON")


def run(args: argparse.Namespace) -> int:
    logging.getLogger("mausgetrixt_hw.announce.voice").setLevel(logging.ERROR)  # a check says it better
    try:
        settings = options.settings_from(args)
    except UserError as error:
        word = Wording(
            args.language or (error.settings.language if isinstance(error, BrokenConfig) else DEFAULT)
        )
        found = [word.check("settings", Status.FAILED, "bad-settings", cause=cause_of(error))]
    else:
        word = Wording(settings.language)
        found = list(_examine_box(settings, _Keyboard(word) if args.hands_on else None))
    if args.json:
        rows = [check._asdict() for check in found]
        print(json.dumps({"version": __version__, "can_play": can_play(found), "checks": rows}))
    else:
        print(f"mausgetrixt {__version__}\n")
        print(*(_lines(check, word) for check in found), sep="\n")
        print(f"\n{word('can-play' if can_play(found) else 'cannot-play')}")
    return 0 if can_play(found) else 1


class _Keyboard:
    """The person who helps with the checks that software cannot make."""

    _bench: Bench

    def __init__(self, word: Wording) -> None:
        self._word, self._typing = word, Typing()

    def at(self, bench: Bench) -> "_Keyboard":
        self._bench = bench
        return self

    def has_heard(self) -> bool:
        return self._ask(self._word("ask-sound"), map(time.sleep, repeat(0.05)))

    def press(self, button: Button) -> frozenset[Button]:
        print(self._word("ask-press", button=self._word.names([button])), file=sys.stderr)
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
        return self._ask(self._word("ask-light", light=self._word.names([name])), scanning)

    def _ask(self, question: str, meanwhile: Iterator[object]) -> bool:
        print(question, file=sys.stderr)
        answers = (self._typing.line() for _ in meanwhile)
        answer = next(line[0] for line in answers if line and line[0] in f"yjn{END_OF_INPUT}")
        if answer == END_OF_INPUT:
            raise UserError(self._word("no-keyboard"))
        return answer != "n"


def _examine_box(settings: Settings, keyboard: _Keyboard | None) -> Iterator[Check]:
    """Each part in turn, as far as the parts before it allow."""
    word = Wording(settings.language)
    yield word.check("settings", Status.OK, "settings", kit=settings.kit, board=settings.board)
    yield from _examine_board(settings, keyboard)
    yield _examine_sound(settings, keyboard)
    yield from checks.check_power(settings, Supply())
    yield checks.check_folder(settings)
    yield from checks.check_calibration(settings)


def _examine_board(settings: Settings, keyboard: _Keyboard | None) -> Iterator[Check]:
    word = Wording(settings.language)
    if settings.board.uses_pi_pins:
        devices = list(check_devices(settings))
        yield from devices
        if not can_play(devices):
            return
    with ExitStack() as stack:
        try:
            bench = stack.enter_context(open_bench(settings))
        except AlreadyRunning:
            yield word.check("board", Status.FAILED, "busy")
        except UserError as error:
            yield word.refusal("bridge" if settings.board is BoardKind.BRIDGE else "board", error)
        else:
            yield from _examine_bench(settings, bench, keyboard)


def _examine_bench(settings: Settings, bench: Bench, keyboard: _Keyboard | None) -> Iterator[Check]:
    robot = bench if isinstance(bench, Assistant) else None
    bench.fill_the_garden()
    scans = [bench.board.scan(t) for t in bench.ticks(WATCH_MS, virtual=robot is not None)]
    yield from checks.check_board(settings, bench.board, scans)
    if assistant := robot or (keyboard and keyboard.at(bench)):
        yield from check_presses(settings, assistant)
        yield from check_lights(settings, assistant)
    elif settings.leds or settings.strip:
        yield Wording(settings.language).check("LEDs", Status.UNTESTED, "unseen")


def _examine_sound(settings: Settings, keyboard: _Keyboard | None) -> Check:
    with closing(open_voice(settings)) as voice:
        if not voice.ready(5):
            return checks.check_sound(settings, voice.problem or Text("faults", "card-hangs"))
        if not keyboard:
            return checks.check_sound(settings, None)
        voice.announce(calls.NEXT(hole=7))
        voice.wait(5)
    status, key = (Status.OK, "heard") if keyboard.has_heard() else (Status.WARNING, "unheard")
    return Wording(settings.language).check("sound", status, key)


def check_devices(settings: Settings) -> Iterator[Check]:
    word = Wording(settings.language)
    yield _check_bus(word, settings)
    if settings.board is BoardKind.RING and (hertz := bus_speed(settings.i2c_bus)) and hertz < RINGS_HERTZ:
        yield word.check("bus", Status.WARNING, "slow-bus", kilohertz=hertz // 1000)
    yield _check_pins(word)


def _check_bus(word: Wording, settings: Settings) -> Check:
    try:
        with closing(open_wire(settings.i2c_bus)) as wire:
            addresses = answering(
                wire, HUB_ADDRESSES if settings.board is BoardKind.RING else EXPANDER_ADDRESSES
            )
    except UserError as error:
        return word.refusal("bus", error)
    found = ", ".join(f"{address:#04x}" for address in addresses)
    return word.check("bus", Status.OK, "bus", bus=settings.i2c_bus, found=found or word("nothing"))


def _check_pins(word: Wording) -> Check:
    try:
        open_pins().close()
    except UserError as error:
        return word.refusal("pins", error)
    return word.check("pins", Status.OK, "pins")


def _lines(check: Check, word: Wording) -> str:
    start = f"{word(f'status-{check.status}'):<10}{word(f'part-{check.part}'):<13}"
    return "\n".join(_wrapped(start, check.found) + _wrapped(f"{'-> ':>23}", check.fix))


def _wrapped(start: str, text: str) -> list[str]:
    wrapper = textwrap.TextWrapper(
        79, start, " " * len(start), break_long_words=False, break_on_hyphens=False
    )
    return wrapper.wrap(text)

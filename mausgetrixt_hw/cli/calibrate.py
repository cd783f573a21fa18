"""mausgetrixt calibrate: the guided run in a terminal."""

import argparse
import logging
import sys
import textwrap
from contextlib import closing
from random import Random

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.voice import Voice, open_voice
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.companion import run_alone
from mausgetrixt_hw.cli import options
from mausgetrixt_hw.cli.bench import END_OF_INPUT, Typing, errors_in, open_bench
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.bench import SimulatedBench
from mausgetrixt_hw.sim.players.parent import Parent, calibrate
from mausgetrixt_hw.upkeep.calibration import calls
from mausgetrixt_hw.upkeep.calibration.guiding.guide import Stage
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.upkeep.calibration.sensors import Calibration
from mausgetrixt_hw.upkeep.calibration.store import calibration_path, progress_path
from mausgetrixt_hw.upkeep.diagnosis.bench import Bench
from mausgetrixt_hw.upkeep.diagnosis.checks import check_folder, check_sound
from mausgetrixt_hw.upkeep.diagnosis.findings import Status, Wording, describe

STOP = Press(Button.NO, held=True)
KEYS = {
    **dict.fromkeys(("", "s"), Press(Button.DONE)),
    **dict.fromkeys(("y", "j"), Press(Button.YES)),
    **dict.fromkeys(("b", "n"), Press(Button.NO)),
    "r": Press(Button.ROLL),
    "q": STOP,
}
_IN_THE_REPORT = (calls.FINDING, calls.MORE_FINDINGS, calls.ENDED)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_box_arguments(parser)
    parser.add_argument(
        "--hole", type=int, action="append", metavar="N", help="redo this hole; can be repeated"
    )
    parser.add_argument("--fresh", action="store_true", help="do not offer to go on with an unfinished run")
    parser.add_argument("--auto", action="store_true", help="let simulated hands do it all (--board sim)")


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="mausgetrixt: %(message)s")  # tqdm makes room only for a handler that exists
    logging.getLogger("mausgetrixt_hw.announce.voice").setLevel(logging.ERROR)  # its warning is English only
    settings = options.settings_from(args)
    with errors_in(settings.language):
        return _calibrate(settings, args)


def _calibrate(settings: Settings, args: argparse.Namespace) -> int:
    word = Wording(settings.language)
    if args.auto and settings.board is not BoardKind.SIM:
        raise UserError(word("auto-needs-sim"))
    calibration = Run(settings, args.hole or (), fresh=args.fresh)
    if (folder := check_folder(settings)).status is not Status.OK:  # before minutes of work, not after
        raise UserError(f"{folder.found} {folder.fix}")
    with open_bench(settings) as bench:
        print(word("calibrating", kit=settings.kit, board=settings.board))
        with closing(_Screen(settings, calibration)) as screen:
            if args.auto and isinstance(bench, SimulatedBench):
                calibrate(Parent(bench.bed, bench.rig, Random(0)), bench.rig, calibration, [screen])
            else:
                _guide(settings, bench, calibration, screen)
    return _report(settings, calibration)


class _Screen:
    """The words, with a progress bar under them."""

    def __init__(self, settings: Settings, calibration: Run) -> None:
        self._narrator, self._guide = Narrator(settings.language), calibration.guide
        self.word = Wording(settings.language)
        shape = "|{bar}| {n}/{total}"
        self._bar = tqdm(total=1, bar_format=shape, file=sys.stdout, disable=None, leave=False, ncols=60)
        self._move_bar()

    def announce(self, cue: Cue) -> None:
        self._move_bar()
        if cue.kind is calls.NEXT:
            self.write(f"  {self._narrator.text(cue)}")
        elif cue.kind not in _IN_THE_REPORT or self._guide.stage is Stage.CONFIRM:
            self.write(self._narrator.text(cue))
        if cue.kind is calls.WORSE:
            self.write(self.word("keys"))

    def write(self, text: str) -> None:
        self._bar.write(textwrap.fill(text, 79), file=sys.stdout)
        sys.stdout.flush()

    def close(self) -> None:
        self._bar.close()

    def _move_bar(self) -> None:
        self._bar.n = len(self._guide.notes.moves)
        self._bar.total = self._bar.n + len(self._guide.ahead)


def _guide(settings: Settings, bench: Bench, calibration: Run, screen: _Screen) -> None:
    with logging_redirect_tqdm(), closing(open_voice(settings)) as voice:
        voice.ready(timeout=2)  # so that a word about missing sound comes first
        if voice.problem:
            logging.warning("%s", check_sound(settings, voice.problem).found)
        screen.write(screen.word("keys"))
        screen.write(screen.word("enter-moves" if isinstance(bench, SimulatedBench) else "enter-is-done"))
        try:
            _listen(bench, calibration, screen, voice)
        except KeyboardInterrupt:
            calibration.guide.stop()
        else:
            voice.wait(60)


def _listen(bench: Bench, calibration: Run, screen: _Screen, voice: Voice) -> None:
    companion, typing = run_alone(bench.board, calibration, [screen, voice]), Typing()
    parent = Parent(bench.bed, bench.rig, Random(0)) if isinstance(bench, SimulatedBench) else None
    for t in bench.ticks():
        if parent:
            parent.act(t)
        companion.tick(t)
        line = None if parent and parent.busy else typing.line()
        if parent and line == "":
            parent.obey(t, calibration.view())
        elif line in KEYS or (parent and line == END_OF_INPUT):  # a real box still has its buttons
            companion.press(KEYS.get(line or "", STOP))
        elif line not in (None, END_OF_INPUT):
            screen.write(screen.word("keys"))
        if calibration.finished:
            return


def _report(settings: Settings, calibration: Run) -> int:
    guide, narrator, word = calibration.guide, Narrator(settings.language), Wording(settings.language)
    if guide.result:
        _print_result(settings, guide.result)
    print(f"\n{narrator.text(calls.ENDED(how=calibration.outcome))}")
    if calibration.save_error:
        raise UserError(calibration.save_error)
    if calibration.saved:
        print(word("movements", count=guide.notes.movements, path=calibration_path(settings)))
    elif (
        guide.stage is Stage.STOPPED
        and guide.notes.whole
        and guide.buttons
        and progress_path(settings).exists()
    ):
        print(word("go-on"))
    faults = {f.hole for f in guide.result.findings if f.hole in guide.notes.holes} if guide.result else ()
    if calibration.saved and faults:
        print(word("once-mended", holes=" ".join(f"--hole {hole}" for hole in sorted(faults))))
    return 0 if calibration.saved and not faults else 1


def _print_result(settings: Settings, result: Calibration) -> None:
    word = Wording(settings.language)
    sensors = "".join(word(f"sensor-{sensor}").ljust(10) for sensor in result.kit.sensors)
    print("\n" + word("result-heading") + sensors + (word("result-levels") if result.probes else ""))
    for hole in HOLES:
        inputs = "".join(f"{result.input_of(sensor, hole) or '-':<10}" for sensor in result.kit.sensors)
        levels = "".join(f"{level:5}  " for level in result.levels.get(hole, ()))
        faults = ", ".join(
            word(f"fault-{finding.fault}") for finding in result.findings if finding.hole == hole
        )
        print(f"{hole:4}  {result.margins[hole]:4} %  {inputs}{levels}{faults}".rstrip())
    for finding in result.findings:
        print("\n" + textwrap.fill(describe(finding, settings.language), 79))

"""`mausgetrixt play --board expander`, but over emulated chips and a null sound card. run.py starts it."""

import sys
import threading
import time
from collections import deque
from functools import partial

from mausgetrixt_hw import cli
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Bed

bed, rigs = Bed(), []


def open_emulated(settings):
    from mausgetrixt_hw.sim.expander_rig import ExpanderRig  # as late as the real board's drivers

    rigs.append(ExpanderRig(bed, settings.kit))
    return rigs[0].board


def report(name, value):
    print(f"\n= {name} {value}\n", end="", flush=True)  # in one piece, as the console prints too


class Stopwatch:
    """An output beside the voice. It times the first cue after each scan that has one, and after each press.

    Like the peer's, its time starts when the driver has delivered the input.
    """

    def __init__(self, companion):
        self.from_scan, self.from_pull, self.from_press = [], [], []
        self.pressed, self._scanned, self._timed = None, deque(maxlen=100), None
        scan = companion.board.scan

        def timed_scan(t):
            result = scan(t)
            self._scanned.append((t, time.perf_counter()))
            return result

        companion.board.scan = timed_scan
        companion.speech.outputs.insert(1, self)  # ahead of voice and console, which the peer lacks

    def announce(self, cue):
        now = time.perf_counter()
        if self.pressed:
            self.from_press.append(now - self.pressed)
            self.pressed = None
        if cue.t != self._timed:
            self._timed = cue.t
            began = next(at for t, at in self._scanned if t >= cue.t)
            (self.from_pull if cue.kind.reveals else self.from_scan).append(now - began)


def tap(button, stopwatch=None):
    if stopwatch:
        stopwatch.pressed = time.perf_counter()
    rigs[0].set_button(button, True)
    time.sleep(0.08)
    rigs[0].set_button(button, False)
    time.sleep(0.08)


def report_cpu(name, voice):
    voice.wait(30)
    time.sleep(5)
    loop = time.pthread_getcpuclockid(threading.main_thread().ident)
    all_before, loop_before = time.process_time(), time.clock_gettime(loop)
    time.sleep(15)
    report(name, (time.process_time() - all_before) / 15)
    report(f"{name}-loop", (time.clock_gettime(loop) - loop_before) / 15)


def play(box, voice):
    import random
    from statistics import median, quantiles

    report_cpu("cpu-between-games", voice)
    for hole in range(1, 22):
        bed.move(hole, LOADED)
        time.sleep(0.05)
    time.sleep(1)
    tap("done")
    time.sleep(1)
    report_cpu("cpu-in-a-game", voice)
    stopwatch = Stopwatch(box.host.companion)
    for turn in range(50):  # a turn: a pink roll, a blue root that goes back, and "say that again"
        time.sleep(random.uniform(0.2, 0.3))
        tap("pink", stopwatch)
        for pose, seconds in ((BARE, 0.05), (OPEN, 1.2), (LOADED, 0.5)):  # any shorter would be a touch
            bed.move(4 + turn % 6, pose)  # one hole, over and over, would pass for a flicker
            time.sleep(seconds)
        tap("yes", stopwatch)
    assert box.host.companion.session.referee.score()["turns"] == 50
    report("input-to-cue", median(stopwatch.from_scan + stopwatch.from_pull))
    report("input-to-call", median(stopwatch.from_pull))
    report("press-to-cue", quantiles(stopwatch.from_press, n=100, method="inclusive")[-1])


def measure(box, voice):
    try:
        assert voice.ready(10)
        while not box.host.companion.speech.last_words:  # the game has read the garden and said hello
            time.sleep(0.001)
        report("ready", 0)
        if "play" in sys.argv:
            play(box, voice)
        report("finished", 0)
        sys.stdin.read()
    finally:
        box.stop()


def parse_and_rig(argv, parse=cli._parse):
    """Swaps the devices once the command has started, so that it imports in its own order."""
    args = parse(argv)
    from mausgetrixt_hw.cli import play
    from mausgetrixt_hw.hardware import speaker

    speaker.BACKENDS["linux"] = ("NULL",)
    play.play_in_box = partial(play.play_in_box, opener=open_emulated)

    class MeasuredBox(play.Box):
        def run(self, clock):
            threading.Thread(target=measure, args=(self, self._voice), daemon=True).start()
            super().run(clock)

    play.Box = MeasuredBox
    return args


cli._parse = parse_and_rig
NO_QUESTIONS = ["--lang", "en", "--goats", "2", "--talk", "normal", "--setup", "ordered"]
sys.exit(cli.main(["play", "--board", "expander", "--kit", "dual", *NO_QUESTIONS]))

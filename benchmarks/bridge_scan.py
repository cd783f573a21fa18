"""What the bridge costs the host, and how often the simulated linear kit is misread. Needs a pty.

Run it as `python benchmarks/bridge_scan.py`.
"""

import os
import time
import tty
from contextlib import suppress
from random import Random

from mausgetrixt_hw.hardware.bridge.board import BridgeBoard
from mausgetrixt_hw.hardware.bridge.cable import UsbCable
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor, State, field_state
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Bed
from mausgetrixt_hw.sim.bridge_rig import BridgeRig

STATES = {OPEN: State.OPEN, BARE: State.BARE, LOADED: State.LOADED}


def host_microseconds(kit, scans=1000):
    """CPU time inside `scan`, at 100 Hz, through pyserial. The Pico is emulated at the pty's other end."""
    rig, (device, port) = BridgeRig(Bed(), kit, Random(0)), os.openpty()
    tty.setraw(port)
    os.set_blocking(device, False)
    board, spent = BridgeBoard(UsbCable(os.ttyname(port)), kit), 0.0
    for t in range(0, 10 * scans, 10):
        rig.follow(t)
        os.write(device, rig.pico.cable.read())
        time.sleep(0.01)
        began = time.thread_time()
        board.scan(t)
        spent += time.thread_time() - began
        with suppress(BlockingIOError):
            rig.pico.cable.write(os.read(device, 4096))
    assert board.link.reports > 0.95 * scans
    board.close()
    return 1e6 * spent / scans


def rig_microseconds(kit, scans=20_000):
    board, began = BridgeRig(Bed(), kit, Random(0)).board, time.process_time()
    for t in range(0, 10 * scans, 10):
        board.scan(t)
    return 1e6 * (time.process_time() - began) / scans


def misreads(magnet, pitch_mm, seed, gardens=50):
    """Among the holes of random gardens, each seated anew, and with no correction for neighbours."""
    bed, rng, wrong = Bed(), Random(seed), 0
    rig = BridgeRig(bed, Kit.LINEAR, rng, magnet=magnet, pitch_mm=pitch_mm, gain_scatter=0.2)
    for minute in range(gardens):
        for poses in ([OPEN] * len(HOLES), rng.choices(list(STATES), k=len(HOLES))):
            for hole, pose in zip(HOLES, poses, strict=True):
                bed.move(hole, pose)
            counts = rig.sensors.read(rig.board.scan(60_000 * minute).inputs)[Sensor.FIELD]
        levels = rig.sensors.levels
        wrong += sum(field_state(counts[hole], levels[hole]) is not STATES[bed.poses[hole]] for hole in HOLES)
    return wrong


if __name__ == "__main__":
    for kit in (Kit.LINEAR, Kit.DUAL):
        print(f"{kit}: host {host_microseconds(kit):.0f} us a scan, whole rig {rig_microseconds(kit):.0f} us")
    for magnet in ("5x2", "6x3", "8x3", "ferrite"):
        wrong = {pitch: sum(misreads(magnet, pitch, seed) for seed in range(10)) for pitch in (30, 37, 45)}
        print(f"{magnet}: misread in {10 * 50 * len(HOLES):,} holes, by pitch: {wrong}")

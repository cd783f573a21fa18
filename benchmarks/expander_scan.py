"""What the expander board costs: the real drivers over three emulated chips, whose own work is included."""

import time
from itertools import count

from mausgetrixt_hw.base.board import SCAN_MS
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.bed import LOADED, OPEN, Bed


def microseconds(step, times):
    start = time.process_time()
    for _ in range(times):
        step()
    return (time.process_time() - start) / times * 1e6


def main():
    start = time.process_time()
    from mausgetrixt_hw.sim.expander_rig import ExpanderRig

    bed, clock = Bed(), count(0, SCAN_MS)
    board = ExpanderRig(bed, Kit.DUAL).board
    print(f"import and open      {(time.process_time() - start) * 1e3:6.0f} ms")

    def scan():
        board.scan(next(clock))

    def move_and_scan():
        bed.move(3, LOADED if bed.poses[3] is OPEN else OPEN)
        scan()

    def wait():
        time.sleep(SCAN_MS / 1000)

    def share(step):
        return microseconds(step, 500) / (SCAN_MS * 1000)

    print(f"idle scan            {microseconds(scan, 20_000):6.1f} µs")
    print(f"scan with a change   {microseconds(move_and_scan, 20_000):6.1f} µs")
    print(f"scanning at 100 Hz   {share(lambda: (scan(), wait())):8.2%} of a core")
    print(f"only waking as often {share(wait):8.2%} of a core")


if __name__ == "__main__":
    main()

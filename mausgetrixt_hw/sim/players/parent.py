"""A simulated parent, who does what a calibration asks. All that they know is its `view()`."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Protocol

from mausgetrixt_hw.base.board import SCAN_MS, Button
from mausgetrixt_hw.base.cues import Output
from mausgetrixt_hw.box.companion import run_alone
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import Mode
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Bed, Pose
from mausgetrixt_hw.sim.rig import Rig

POSE_MS = 80
PRESS_MS = 120
COUNTING_MS = 2000  # to three
_POSES = {"open": OPEN, "bare": BARE, "loaded": LOADED}
_HEIGHTS = (25, 8, 3)  # millimetres that a tuft passes on its way in


class GuidedMode(Mode, Protocol):
    """A mode that says what it wants done next, as a calibration run does."""

    def view(self) -> Json: ...


class Parent:
    """Call `act` before each scan. Without `follow`, nothing happens until `obey` is called."""

    def __init__(self, bed: Bed, rig: Rig, rng: Random, pause_ms: tuple[int, int] = (1500, 3500)) -> None:
        self._bed, self._rig, self._rng, self._pause_ms = bed, rig, rng, pause_ms
        self._todo: deque[tuple[int, Callable[[], None]]] = deque()
        self._obeyed: object = None
        self.movements = 0  # with the presses of a button

    @property
    def busy(self) -> bool:
        return bool(self._todo)

    def act(self, t: int) -> None:
        while self._todo and self._todo[0][0] <= t:
            self._todo.popleft()[1]()

    def follow(self, t: int, view: Json) -> None:
        """Do each thing that is asked, after a pause, and press `done` when that does not satisfy."""
        asked = (view["stage"], view["done"])
        if self.busy or view["measuring"]:
            return
        if asked != self._obeyed:
            self._obeyed = asked
            self.obey(t + self._rng.randint(*self._pause_ms), view)
        elif view["objection"] and view["buttons"]:
            self._press(t, Button.DONE)
        elif view["skip"] == "tuft":
            self._lift_another_tuft(t, view["step"]["hole"])
        elif view["skip"] == "fill":
            self._fill_another_hole_twice(t, view["step"]["hole"])

    def obey(self, t: int, view: Json) -> None:
        if view["stage"] == "resume":
            self._press(t, Button.YES)
        elif view["stage"] == "arrange":
            for hole, state in view["garden"].items():
                self._todo.append((t, partial(self._bed.move, int(hole), _POSES[state])))
            if view["buttons"]:
                self._press(t + POSE_MS, Button.DONE)
        elif step := view["step"]:
            self.movements += 1
            for index, pose in enumerate(_path(step["move"], self._bed.poses[step["hole"]])):
                self._todo.append((t + index * POSE_MS, partial(self._bed.move, step["hole"], pose)))

    def _lift_another_tuft(self, t: int, silent: int) -> None:
        planted = [hole for hole, pose in self._bed.poses.items() if pose != OPEN and hole != silent]
        if planted:
            self.movements += 1
            hole = self._rng.choice(planted)
            self._todo.append((t, partial(self._bed.move, hole, OPEN)))
            self._todo.append((t + COUNTING_MS, partial(self._bed.move, hole, self._bed.poses[hole])))
            self._todo.append((t + 2 * COUNTING_MS, lambda: None))  # until it has come to rest

    def _fill_another_hole_twice(self, t: int, silent: int) -> None:
        self.movements += 2
        hole = self._rng.choice([hole for hole in self._bed.poses if hole != silent])
        for count, pose in enumerate([LOADED, self._bed.poses[hole]] * 2):
            self._todo.append((t + count * COUNTING_MS, partial(self._bed.move, hole, pose)))
        self._todo.append((t + 4 * COUNTING_MS, lambda: None))

    def _press(self, t: int, button: Button) -> None:
        self.movements += 1
        self._todo.append((t, partial(self._rig.set_button, button, True)))
        self._todo.append((t + PRESS_MS, partial(self._rig.set_button, button, False)))
        self._todo.append((t + 2 * PRESS_MS, lambda: None))  # until the release has been noticed


def _path(move: str, now: Pose) -> list[Pose]:
    if move == "strip":
        return [now._replace(gap=gap) for gap in reversed(_HEIGHTS)] + [BARE]
    seated = {"fill": LOADED, "plant": BARE}.get(move, now)
    way_in = [seated._replace(lift=lift) for lift in _HEIGHTS]
    way_out = [*reversed(way_in), OPEN]
    if move == "pull":
        return way_out
    return [*(way_out if move == "reseat" else ()), *way_in, seated]


def calibrate(
    parent: Parent, rig: Rig, mode: GuidedMode, outputs: Iterable[Output] = (), scan_ms: int = SCAN_MS
) -> int:
    """Run a calibration to its end on a virtual clock, and return the milliseconds that it took."""
    companion, t = run_alone(rig.board, mode, outputs), 0
    while not mode.finished:
        t += scan_ms
        parent.act(t)
        companion.tick(t)
        if companion.touched_at == t or t % 1000 < scan_ms:
            parent.follow(t, mode.view())
    return t

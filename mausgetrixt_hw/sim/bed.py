"""Where the magnets of the simulated garden really are. Hands move them, and emulated sensors read them."""

from typing import NamedTuple

from mausgetrixt_hw.sensing.kits import HOLES, Sensor

AWAY = 100.0  # millimetres: beyond any sensor's reach


class Pose(NamedTuple):
    """Where one hole's tuft and piece are."""

    lift: float = 0.0  # millimetres that the tuft is raised, with its piece if that hangs on it
    gap: float = AWAY  # millimetres that the piece is pulled down from the tuft; 0 when it hangs
    tilt: float = 0.0  # degrees

    def near(self, sensor: Sensor) -> bool:
        """Whether a well-placed switch is closed."""
        if sensor is Sensor.TUFT:
            return self.lift < 5 and self.tilt < 20
        return self.lift < 2 and self.gap < 2 and self.tilt < 10


OPEN, BARE, LOADED = Pose(lift=AWAY), Pose(), Pose(gap=0.0)


class Bed:
    """The simulated garden: a pose for each of the 21 holes."""

    def __init__(self, pose: Pose = BARE) -> None:
        self.poses = dict.fromkeys(HOLES, pose)
        self.moves = 0  # counts changes, so that a sensor can tell cheaply that there was none

    def move(self, hole: int, pose: Pose) -> None:
        self.poses[hole] = pose
        self.moves += 1

"""Simulated hands. They move magnets as people do, with all the false readings that come of it."""

from collections.abc import Callable, Collection, Mapping
from random import Random

from mausgetrixt_hw.garden.pieces import Piece
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.bed import AWAY, BARE, LOADED, OPEN, Bed, Pose

HALFWAY = 4.5  # millimetres of lift at which a piece is where its tuft was, and so reads as bare
CLEAR = 12.0

# A finger tilts a tuft and pushes it up a little: enough to read as bare, or even as open.
SLIGHT, HARD = Pose(lift=HALFWAY, tilt=12), Pose(lift=CLEAR, tilt=25)


class Hands:
    """Movements take their time through `wait`, in milliseconds. `bounce` is the chance of contact bounce."""

    def __init__(self, bed: Bed, wait: Callable[[int], None], rng: Random, bounce: float = 0.0) -> None:
        self.bed, self.bounce = bed, bounce
        self.pieces: dict[int, Piece | None] = dict.fromkeys(HOLES)  # the truth, for tufts that are out too
        self._wait, self._rng = wait, rng

    @property
    def planted(self) -> list[int]:
        return [hole for hole, pose in self.bed.poses.items() if pose.lift < AWAY]

    def lift(self, hole: int, pause_ms: int = 0) -> None:
        """Pull a tuft right out. `pause_ms` is a hand that hesitates on the way."""
        seated = self._seated(hole)
        if self.pieces[hole]:
            self._hold(hole, seated._replace(lift=HALFWAY), self._rng.randint(27, 82) + pause_ms)
        self._arrive(hole, seated._replace(lift=CLEAR))
        self.bed.move(hole, OPEN)

    def plant(self, hole: int, piece: Piece | None, pause_ms: int = 0) -> None:
        self.pieces[hole] = piece
        seated = self._seated(hole)
        self._hold(hole, seated._replace(lift=CLEAR), 20)
        if piece:
            self._hold(hole, seated._replace(lift=HALFWAY), self._rng.randint(27, 82) + pause_ms)
        self._arrive(hole, seated)

    def put_back(self, hole: int, into: int | None = None, pause_ms: int = 0) -> None:
        """Return the tuft that came from `hole`. Put `into` another hole, it trades places."""
        piece, into = self.pieces[hole], into or hole
        self.pieces[hole] = self.pieces[into]
        self.plant(into, piece, pause_ms)

    def hang(self, hole: int, piece: Piece | None) -> None:
        self.pieces[hole] = piece
        for gap in (14, 7, 3):
            self._hold(hole, Pose(gap=gap), self._rng.randint(20, 50))
        self._arrive(hole, LOADED)

    def take(self, hole: int) -> Piece | None:
        """Pull a piece down off its tuft."""
        piece, self.pieces[hole] = self.pieces[hole], None
        self._arrive(hole, Pose(gap=3))
        for gap in (7, 14):
            self._hold(hole, Pose(gap=gap), self._rng.randint(27, 80))
        self.bed.move(hole, BARE)
        return piece

    def wiggle(self, hole: int, ms: int, push: Pose = SLIGHT) -> None:
        seated = self.bed.poses[hole]
        self._hold(hole, push._replace(gap=seated.gap), ms)
        self.bed.move(hole, seated)

    def carry_under(self, hole: int, ms: int) -> None:
        """A piece on its way elsewhere passes close under this tuft."""
        seated = self.bed.poses[hole]
        self._hold(hole, HARD._replace(gap=0) if self.pieces[hole] else Pose(gap=1), ms)
        self.bed.move(hole, seated)

    def bump(self, ms: int = 120) -> None:
        shaken = {hole: self.bed.poses[hole] for hole in self.planted if self._rng.random() < 0.6}
        self._move_all(
            {hole: self._rng.choice((SLIGHT, HARD))._replace(gap=pose.gap) for hole, pose in shaken.items()}
        )
        self._wait(ms)
        self._move_all(shaken)

    def clear(self, tufts_in: bool) -> None:
        """Take every piece off, for a new round."""
        self.lay(dict.fromkeys(HOLES), out=() if tufts_in else HOLES)

    def lay(self, pieces: Mapping[int, Piece | None], out: Collection[int]) -> None:
        """The whole garden at once. The holes that are `out` have no tuft."""
        self.pieces = dict(pieces)
        self._move_all({hole: OPEN if hole in out else self._seated(hole) for hole in HOLES})

    def _seated(self, hole: int) -> Pose:
        return LOADED if self.pieces[hole] else BARE

    def _arrive(self, hole: int, pose: Pose) -> None:
        before = self.bed.poses[hole]
        if self._rng.random() < self.bounce:
            self._hold(hole, pose, 10)
            self._hold(hole, before, 10)
        self._hold(hole, pose, 10)

    def _hold(self, hole: int, pose: Pose, ms: int) -> None:
        self.bed.move(hole, pose)
        self._wait(ms)

    def _move_all(self, poses: Mapping[int, Pose]) -> None:
        for hole, pose in poses.items():
            self.bed.move(hole, pose)

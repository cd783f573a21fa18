"""Simulated hands. They move magnets as people do, with all the false readings that come of it."""

from collections.abc import Callable, Collection, Mapping
from random import Random

from mausgetrixt_hw.garden.pieces import PIECES_BY_NAME, Piece
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN, Bed, Pose

Pieces = dict[int, Piece | None]  # what hangs under the tuft of each hole

HALFWAY = 4.5  # millimetres of lift at which a piece is where its tuft was, and so reads as bare
CLEAR = 12.0
ON_THE_TILE = 16.0  # the height of a magnet that lies on a covered hole

# A finger tilts a tuft and pushes it up a little: enough to read as bare, or even as open.
SLIGHT, HARD = Pose(lift=HALFWAY, tilt=12), Pose(lift=CLEAR, tilt=25)


class Hands:
    """Moves the magnets of the simulated garden as a person would.

    Movements take their time through `wait`, in milliseconds. `bounce` is the chance of contact bounce.
    """

    def __init__(self, bed: Bed, wait: Callable[[int], None], rng: Random, bounce: float = 0.0) -> None:
        self.bed, self.bounce = bed, bounce
        self.pieces: Pieces = dict.fromkeys(HOLES)  # the truth, for tufts that are out too
        self.note: Callable[[str], object] = lambda words: None  # is told each movement as it begins
        self._too_high: dict[int, float] = {}  # millimetres, for tufts that were not pushed right in
        self._wait, self._rng = wait, rng

    @property
    def planted(self) -> list[int]:
        return [hole for hole, pose in self.bed.poses.items() if pose.lift < ON_THE_TILE]

    def lift(self, hole: int, pause_ms: int = 0) -> None:
        """Pull a tuft right out. `pause_ms` is a hand that hesitates on the way."""
        self._tell("pull", hole)
        seated = self._seated(hole)
        self._too_high.pop(hole, None)
        if self.pieces[hole]:
            self._hold(hole, seated._replace(lift=HALFWAY), self._rng.randint(27, 82) + pause_ms)
        self._arrive(hole, seated._replace(lift=CLEAR))
        self.bed.move(hole, OPEN)

    def plant(self, hole: int, piece: Piece | None, pause_ms: int = 0, too_high: float = 0.0) -> None:
        self.pieces[hole], self._too_high[hole] = piece, too_high
        self._tell(f"plant {too_high} mm too high" if too_high else "plant", hole)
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

    def press_down(self) -> None:
        """Push in every tuft that stands too high."""
        for hole in self.planted:
            if self._too_high.pop(hole, 0):
                self._tell("press down", hole)
                self._arrive(hole, self._seated(hole))

    def lay_on(self, hole: int, pose: Pose) -> None:
        """Put a magnet down on a hole's soil tile."""
        self.note(f"lay a magnet on: hole {hole}, tilted by {pose.tilt} degrees")
        self._hold(hole, pose, 10)

    def hang(self, hole: int, piece: Piece | None) -> None:
        self.pieces[hole] = piece
        self._tell("hang", hole)
        for gap in (14, 7, 3):
            self._hold(hole, self._seated(hole)._replace(gap=gap), self._rng.randint(20, 50))
        self._arrive(hole, self._seated(hole)._replace(gap=0.0))

    def take(self, hole: int) -> Piece | None:
        """Pull a piece down off its tuft."""
        self._tell("take from below", hole)
        piece, self.pieces[hole] = self.pieces[hole], None
        bare = self._seated(hole)
        self._arrive(hole, bare._replace(gap=3))
        for gap in (7, 14):
            self._hold(hole, bare._replace(gap=gap), self._rng.randint(27, 80))
        self.bed.move(hole, bare)
        return piece

    def wiggle(self, hole: int, ms: int, push: Pose = SLIGHT) -> None:
        self._tell(f"push up {push.lift} mm for {ms} ms", hole)
        seated = self.bed.poses[hole]
        self._hold(hole, push._replace(gap=seated.gap), ms)
        self.bed.move(hole, seated)

    def carry_under(self, hole: int, ms: int) -> None:
        """A piece on its way elsewhere passes close under this tuft."""
        self._tell("carry a piece under", hole)
        seated = self.bed.poses[hole]
        self._hold(hole, HARD._replace(gap=0) if self.pieces[hole] else Pose(gap=1), ms)
        self.bed.move(hole, seated)

    def bump(self, ms: int = 120) -> None:
        self.note("bump the box")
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
        self.pieces, self._too_high = dict(pieces), {}
        self._move_all({hole: OPEN if hole in out else self._seated(hole) for hole in HOLES})

    def _seated(self, hole: int) -> Pose:
        pose, lift = LOADED if self.pieces[hole] else BARE, self._too_high.get(hole)
        return pose._replace(lift=lift) if lift else pose

    def _tell(self, movement: str, hole: int) -> None:
        self.note(f"{movement}: hole {hole}, {self.pieces[hole] or 'bare'}")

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


def pieces_to_json(pieces: Mapping[int, Piece | None]) -> list[str | None]:
    """In the order of the holes."""
    return [str(piece) if (piece := pieces.get(hole)) else None for hole in HOLES]


def pieces_from_json(names: list[str | None]) -> Pieces:
    return {hole: PIECES_BY_NAME[name] if name else None for hole, name in zip(HOLES, names, strict=True)}

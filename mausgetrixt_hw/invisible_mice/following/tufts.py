"""Which tufts are in their holes. Whether a real piece hangs under one makes no difference to this game."""

from mausgetrixt_hw.garden.options import Options
from mausgetrixt_hw.sensing.kits import HOLES, State
from mausgetrixt_hw.sensing.settling import Settler


class Tufts:
    """A hole that cannot be read stays as it was last seen."""

    def __init__(self, box: Options) -> None:
        timings = box.timings
        self.settler = Settler(box.kit, box.levels, timings.open, timings.settle, timings.dead)
        self.out: dict[int, int] = {}  # the open holes, and since when, in that order
        self.stirred_at = 0  # when a tuft last came or went

    def advance(self, t: int) -> None:
        since = {change.hole: change.since for change in self.settler.advance(t)}
        for hole in dict.fromkeys((*since, *HOLES)):  # the first frame brings no changes
            state = self.settler.settled[hole]
            if state is State.OPEN and hole not in self.out:
                self.out[hole], self.stirred_at = since.get(hole, t), t
            elif state in State.PLANTED and hole in self.out:
                del self.out[hole]
                self.stirred_at = t

    @property
    def planted(self) -> set[int]:
        return {hole for hole, state in self.settler.settled.items() if state in State.PLANTED}

    @property
    def unreadable(self) -> set[int]:
        return {
            hole
            for hole, state in self.settler.settled.items()
            if State.OPEN in state and state is not State.OPEN
        }

    @property
    def are_all_out(self) -> bool:
        """Never while the whole bus is down."""
        return not self.planted and len(self.unreadable) < len(HOLES) / 2

    @property
    def is_losing_a_hole(self) -> bool:
        """A sensor has just fallen silent, and does not count as dead yet."""
        return any(hole in self.settler.silent for hole in self.settler.settling)

    @property
    def have_real_pieces(self) -> bool:
        return State.LOADED in self.settler.settled.values()

    def is_out_now(self, hole: int) -> bool:
        """By its latest reading, which need not have settled."""
        return self.settler.raw[hole] is State.OPEN

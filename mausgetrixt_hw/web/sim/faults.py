"""The workbench's switches for faults."""

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.sim.table import Table


class Faults:
    """Breaks the simulated table on request, and remembers what is broken, so that the page can show it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._dead: frozenset[int] = frozenset()
        self._unplugged = False

    def view(self) -> Json:
        return {"dead": sorted(self._dead), "unplugged": self._unplugged}

    def set_dead(self, hole: int, dead: bool) -> None:
        self._dead = self._dead | {hole} if dead else self._dead - {hole}
        self._table.set_dead(hole, dead)

    def set_unplugged(self, unplugged: bool) -> None:
        self._unplugged = unplugged
        self._table.set_unplugged(unplugged)

"""The workbench's switches for faults."""

from mausgetrixt_hw.base.board import Inputs, Lamps, Scan
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.pins import default_inputs
from mausgetrixt_hw.sim.table import Table


class Faults:
    """Stands in for the rig's board. Referee, calibration and doctor all miss a dead sensor."""

    def __init__(self, table: Table) -> None:
        self._table, self._board = table, table.rig.board
        self._leads = default_inputs(table.host.settings.kit)  # as `make_rig` solders them
        self._dead: frozenset[int] = frozenset()
        self._unplugged = False
        self._whole: Inputs | None = None
        self._inputs: Inputs = {}
        table.companion.board = self

    def view(self) -> Json:
        return {"dead": sorted(self._dead), "unplugged": self._unplugged}

    def set_dead(self, hole: int, dead: bool) -> None:
        self._dead, self._whole = self._dead | {hole} if dead else self._dead - {hole}, None

    def set_unplugged(self, unplugged: bool) -> None:
        self._unplugged = unplugged
        self._table.set_unplugged(unplugged)

    def scan(self, t: int) -> Scan:
        inputs, down, _ = self._board.scan(t)
        if inputs is not self._whole:
            cut = {name: None for (_, hole), name in self._leads.items() if hole in self._dead}
            self._whole, self._inputs = inputs, {**inputs, **cut}
        return Scan(self._inputs, down)

    def show(self, lamps: Lamps) -> None:
        self._board.show(lamps)

    def close(self) -> None:
        self._board.close()

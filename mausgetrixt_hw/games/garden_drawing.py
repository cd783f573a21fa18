"""The garden and its pieces in a terminal, for both of the garden's games."""

from collections.abc import Collection, Mapping

from mausgetrixt_hw.announce.console import window_width
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.pieces import Kind, Piece
from mausgetrixt_hw.sim.drawing import Drawing

ROW_DEPTH = 0.4  # in pitches: measured holes stray by less, and staggered rows lie at least 0.5 apart


class GardenDrawing(Drawing):
    """Draws gardens and pieces as text."""

    def pulled(self, hole: int, piece: Piece | None) -> str:
        name = self.words["nothing"]
        if piece:
            name = self.paint(self.words[piece.kind].format(colour=self.words[piece.colour]), piece.colour)
        return str(self.words["pulled"].format(hole=hole, piece=name))

    def garden(self, positions: Mapping[int, tuple[float, float]], tufts: Collection[int], view: Json) -> str:
        """As the goats see it."""
        cells = {
            hole: self.paint(r" \|/ ", "tuft") if hole in tufts else self.paint(" ~~~ ", "soil")
            for hole in positions
        }
        return self._beds(positions, cells) + str(self.words["score"].format(**view))

    def underground(
        self, positions: Mapping[int, tuple[float, float]], tufts: Mapping[int, Piece | None]
    ) -> str:
        cells = dict.fromkeys(positions, "  .  ")
        for hole, piece in tufts.items():
            if piece:
                shape = "<:3~" if piece.kind is Kind.MOUSE else "  V "
                cells[hole] = self.paint(shape + self.words[piece.colour][0], piece.colour)
        return self._beds(positions, cells)

    def _beds(self, positions: Mapping[int, tuple[float, float]], cells: Mapping[int, str]) -> str:
        lines = [""]
        for holes in _rows(positions):
            gap = "  " if 7 * len(holes) <= window_width() else ""
            lines += [gap.join(cells[hole] for hole in holes), gap.join(f"{hole:^5}" for hole in holes), ""]
        return "\n".join(lines) + "\n"


def _rows(positions: Mapping[int, tuple[float, float]]) -> list[list[int]]:
    rows: list[list[int]] = []
    for hole in sorted(positions, key=lambda hole: positions[hole][1]):
        if not rows or positions[hole][1] - positions[rows[-1][0]][1] > ROW_DEPTH:
            rows.append([])
        rows[-1].append(hole)
    return [sorted(row, key=positions.__getitem__) for row in rows]

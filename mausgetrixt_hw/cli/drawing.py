"""The garden and its pieces in a terminal. Colour is an extra: every meaning is in the text too."""

import os
import sys
from collections.abc import Collection, Mapping

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.pieces import Colour, Kind, Piece

_CODES = {"blue": "94", "pink": "95", "yellow": "93", "tuft": "92", "soil": "33", "faint": "2"}

# What the terminal says for itself. The companion's own words are in its catalogue.
WORDS = {
    "en": {
        "intro": "You are the goats; the computer is the mouse player. Type q to stop.",
        "hiding": "The mouse player hides the pieces...",
        "roll": "Press Enter to roll: ",
        "hole": "Which tuft do you pull? ",
        "no-hole": "Type the number of a hole that still has a tuft.",
        "keep": "Keep it? [Y/n] ",
        "pulled": "Hole {hole}: {piece}.",
        "wiggled": "Tufts wiggle at {holes}.",
        "score": "Roots {roots}/{roots_needed}   Mice {mice}/{mice_needed}   Nibbled {eaten}",
        "saved": "Recorded in {path}",
        "buttons": "Enter rolls. 1-6 is a real die, y yes, n no, d done, u undo, m menu, q stops.",
        "pawn": "Mouse {player}: space {space}, {cheese} cheese",
        "trap": "Trap {parts}/23   Pile {pile}",
        "nothing": "nothing",
        "root": "a {colour} root",
        "mouse": "the {colour} mouse",
        **{colour.value: colour.value for colour in Colour},
    },
    "de": {
        "intro": "Ihr seid die Ziegen, der Computer spielt die Mäuse. Mit q hört ihr auf.",
        "hiding": "Der Mausspieler versteckt alles...",
        "roll": "Zum Würfeln Enter drücken: ",
        "hole": "Welches Büschel zieht ihr? ",
        "no-hole": "Gebt die Nummer eines Lochs ein, in dem noch ein Büschel steckt.",
        "keep": "Behalten? [J/n] ",
        "pulled": "Loch {hole}: {piece}.",
        "wiggled": "Es wackelt bei {holes}.",
        "score": "Wurzeln {roots}/{roots_needed}   Mäuse {mice}/{mice_needed}   Geknabbert {eaten}",
        "saved": "Aufgezeichnet in {path}",
        "buttons": "Enter würfelt. 1-6 Augenzahl, j ja, n nein, d fertig, u zurück, m Menü, q Ende.",
        "pawn": "Maus {player}: Feld {space}, {cheese} Käse",
        "trap": "Falle {parts}/23   Vorrat {pile}",
        "nothing": "nichts",
        "root": "eine {colour} Wurzel",
        "mouse": "die {colour} Maus",
        **{"blue": "blaue", "pink": "rosa", "yellow": "gelbe"},
    },
}


class Drawing:
    def __init__(self, language: str) -> None:
        self.words = WORDS[language]
        self._colours = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        if self._colours and sys.platform == "win32":
            os.system("")  # makes an old Windows console understand colour codes

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if self._colours else text

    def pulled(self, hole: int, piece: Piece | None) -> str:
        name = self.words["nothing"]
        if piece:
            name = self.paint(self.words[piece.kind].format(colour=self.words[piece.colour]), piece.colour)
        return self.words["pulled"].format(hole=hole, piece=name)

    def garden(self, positions: Mapping[int, tuple[float, float]], tufts: Collection[int], view: Json) -> str:
        """As the goats see it."""
        cells = {
            hole: self.paint(r" \|/ ", "tuft") if hole in tufts else self.paint(" ~~~ ", "soil")
            for hole in positions
        }
        return self._beds(positions, cells) + self.words["score"].format(**view)

    def underground(
        self, positions: Mapping[int, tuple[float, float]], tufts: Mapping[int, Piece | None]
    ) -> str:
        cells = dict.fromkeys(positions, "  .  ")
        for hole, piece in tufts.items():
            if piece:
                shape = "<:3~" if piece.kind is Kind.MOUSE else "  V "
                cells[hole] = self.paint(shape + self.words[piece.colour][0], piece.colour)
        return self._beds(positions, cells)

    def pawns(self, view: Json) -> str:
        pawns = [
            self.words["pawn"].format(player=player, **pawn)
            for player, pawn in enumerate(view["players"], 1)
            if pawn["space"] is not None
        ]
        cells = [*pawns, self.words["trap"].format(**view)]
        rows = ["   ".join(cells[first : first + 2]) for first in range(0, len(cells), 2)]
        return self.paint("\n".join(rows), "faint")

    def _beds(self, positions: Mapping[int, tuple[float, float]], cells: Mapping[int, str]) -> str:
        lines = [""]
        for row in sorted({round(y) for _, y in positions.values()}):
            holes = sorted(
                (hole for hole in positions if round(positions[hole][1]) == row), key=positions.__getitem__
            )
            lines += ["  ".join(cells[hole] for hole in holes), "  ".join(f"{hole:^5}" for hole in holes), ""]
        return "\n".join(lines) + "\n"

"""The computer players of sim/players/strategies.py, at the page's table."""

from collections.abc import Mapping
from random import Random

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mausgetrixt.hands import GardenHands, Held
from mausgetrixt_hw.garden.calls import About
from mausgetrixt_hw.garden.pieces import Face, Kind, Piece
from mausgetrixt_hw.garden.rules import Garden, HouseRules, Nibble, Pull
from mausgetrixt_hw.sim.players.strategies import GOAT_PLAYERS, MOUSE_PLAYERS
from mausgetrixt_hw.web.sim.seats import HUMAN

_FOR_THE_MOUSE = (About.BLUNDER, About.NIBBLED, About.EMPTY, About.MORE)


class Computer:
    """The computer's players at the page's table.

    Either of `goats` and `mouse` is None where people play that side.
    """

    def __init__(self, form: Json, rules: HouseRules, rng: Random) -> None:
        goats, mouse = form["goat_side"], form["mouse_side"]
        self.goats = None if goats == HUMAN else GOAT_PLAYERS[goats](rng, rules)
        self.mouse = None if mouse == HUMAN else MOUSE_PLAYERS[mouse](rng)
        self._rng = rng

    def saw(self, held: Held, kept: bool) -> None:
        for player in (self.goats, self.mouse):
            if player:
                player.saw(held.hole, held.piece, kept)

    def remember(self, layout: Mapping[int, Piece], played: Garden) -> None:
        """After a restart: all that was pulled, though not which tufts were wiggled."""
        garden = Garden(layout, played.goats, played.rules)
        for move in played.moves:
            if isinstance(move, Pull):
                self.saw(Held(move.hole, garden.tufts[move.hole]), move.keep)
            elif isinstance(move, Nibble) and self.goats:
                self.goats.mouse_turn(())
            garden.apply(move)

    def play_mouse(self, hands: GardenHands) -> list[int]:
        """Returns the holes whose tufts have moved. Their number and order tell the goats nothing."""
        if self.mouse is None:
            return []
        nibble, garden = self.mouse.choose(hands.garden), hands.garden
        taken = [nibble.hole, *([hands.den] if nibble.move_mouse else [])]
        bluffs = [hole for hole in self.mouse.bluffs(garden) if hole not in taken]
        others = [hole for hole in hands.holes if hole not in (*taken, *bluffs)]
        holes = [*taken, *bluffs, *self._rng.sample(others, len(others))][:3]
        self._rng.shuffle(holes)
        for hole in holes:
            if hole in taken:
                hands.take(hole)
            else:
                hands.wiggle(hole)
        hands.finish_nibble(nibble)
        return holes

    def answers(self, question: Json) -> bool:
        """Whether this is for a side that it plays, or a click has answered it already."""
        player = self.mouse if question["about"] in _FOR_THE_MOUSE else self.goats
        return player is not None or question["about"] in (About.KEEPING, About.KEPT)


def true_answer(question: Json, garden: Garden) -> str:
    last = next((move for move in reversed(garden.moves) if not isinstance(move, Face)), None)
    kept = isinstance(last, Pull) and last.keep
    truths: dict[str, bool] = {
        About.KEEPING: kept,
        About.MOUSE: kept and garden.taken[-1].kind is Kind.MOUSE,
        About.KEPT: kept,
        About.EARLIER: garden.score.mice >= question["mice"],
        About.EMPTY: not garden.holes_with(Kind.ROOT),
        About.NIBBLED: isinstance(last, Nibble),
    }
    return "yes" if truths.get(question["about"]) else "no"

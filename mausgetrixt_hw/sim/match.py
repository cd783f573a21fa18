"""A whole game between grown-ups, and its truth to hold the referee against."""

from dataclasses import replace

from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import Habits, Time
from mausgetrixt_hw.sim.table import Table

CALM = Habits(grown_up=True, fumbles=0.0, touches=0.0, touch=Time(0.09, 1.0), blunders=0.0)
MESSY = replace(CALM, fumbles=0.25, slips=0.25, touches=0.25, long_looks=0.08, blunders=0.02, faults=0.04)


class Match(Children):
    """Players who press every button and answer every question, so that each turn must be called right."""

    def __init__(
        self,
        table: Table,
        seed: int | str | None = 0,
        mess: Habits = CALM,
        goats: str = "ordinary",
        mouse: str = "random",
    ) -> None:
        super().__init__(table, seed, mess, goats, mouse)

    def mistake(self) -> str | None:
        """The first thing that the referee has got wrong, if any."""
        winner, judged = self.outcome and self.outcome.winner, self.table.outcomes
        for number, (turn, result) in enumerate(zip(self.turns, judged, strict=False), 1):
            if turn.result != result:
                return f"turn {number} was {turn.result}, not {result}"
        if len(judged) != len(self.turns) or self.table.score != self.score:
            return f"{len(judged)} turns and {self.table.score}, for {len(self.turns)} and {self.score}"
        return None if self.table.winner == winner else f"the winner is {winner}, not {self.table.winner}"

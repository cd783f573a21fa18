"""The show around Mouse Trap: names, and a word at the start, while the trap grows, and at the end."""

from collections.abc import Collection, Sequence

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.show import Presenter
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mouse_trap import calls
from mausgetrixt_hw.mouse_trap import calls as referee
from mausgetrixt_hw.settings import Settings

CHEER_EVERY = 6  # parts of the trap


class TrapPresenter(Presenter):
    """Calls the players by their names, and has a comment for five kinds of news."""

    def present(self, cues: Sequence[Cue], view: Json, settings: Settings) -> list[Cue]:
        names = dict(enumerate(playing(settings.names, settings.computer), 1))
        is_won = any(cue.kind is referee.WINNER for cue in cues)
        shown: list[Cue] = []
        for cue in cues:
            players = {fact: cue.facts[fact] for fact in ("player", "giver") if fact in cue.facts}
            players = {"player": len(view["players"])} if cue.kind is referee.WELCOME else players
            shown.append(
                cue.naming(**{fact: names.get(n) for fact, n in players.items() if isinstance(n, int)})
            )
            shown += _comment(cue, is_won)
        return shown


def playing(names: Sequence[str], computer: Collection[str]) -> Sequence[str]:
    """Against computer rivals, only the first child has a mouse."""
    return names[:1] if "rivals" in computer else names


def _comment(cue: Cue, is_won: bool) -> list[Cue]:
    fitting = {
        calls.TRAP_HELLO: cue.kind is referee.WELCOME,
        calls.TRAP_GROWS: cue.kind is referee.BUILD and int(cue.facts["part"]) % CHEER_EVERY == 0,
        calls.HEARTBEAT: cue.kind is referee.CRANK,
        calls.TRAP_COMFORT: cue.kind is referee.CAUGHT and not is_won,
        calls.TRAP_END: cue.kind is referee.WINNER,
    }
    return [kind() for kind, fits in fitting.items() if fits]

"""The shelf of recordings for the page: a list, and each game as steps with all secrets shown."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import inf
from pathlib import Path

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.show import Memory, Presenter
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.protocol import Game, game_named
from mausgetrixt_hw.recording.reader import MAX_FILE_BYTES, Recording, rows_of
from mausgetrixt_hw.recording.replay import Replay
from mausgetrixt_hw.recording.shelf import Players, Shelf
from mausgetrixt_hw.recording.summary import Summary, summarise
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.web.captions import Captions, text_of
from mausgetrixt_hw.web.pairing import Permission

MOST_GAMES = 200  # in the list, besides those that are kept
MOST_STEPS = 3000


class PastGames:
    """The recorded games, as far as a device may see them.

    A game is public once it is won and put away. Any other may go on, so its secrets still matter.
    """

    def __init__(self, shelf: Shelf, running: Callable[[], Path | None]) -> None:
        self.shelf, self._running = shelf, running

    def entries(self, permission: Permission) -> list[Json]:
        """Newest first, without those in which nobody ever rolled."""
        paths = (p for n, p in enumerate(self.shelf.games()) if n < MOST_GAMES or self.shelf.is_kept(p))
        shelved, strays = self._seen_by(permission, paths), self._seen_by(permission, self.shelf.strays())
        times = {path: _time(summary, -inf) for path, summary in strays.items()} | _times_in_order(shelved)
        games, running = shelved | strays, self._running()
        return [
            self._entry(path, games[path])
            for path in sorted(games, key=lambda path: (path != running, -times[path]))
            if games[path].score.get("turns") or games[path].problem
        ]

    def find(self, name: str, permission: Permission) -> Path | None:
        """A game that is secret looks just like one that is not there."""
        path = next((path for path in (*self.shelf.games(), *self.shelf.strays()) if path.name == name), None)
        return path if path and self._allows(permission, path) else None

    def about(self, path: Path) -> Json:
        """Its entry in the list, after the whole file has been read. It holds no secret."""
        return self._entry(path, _summary(path, thoroughly=True))

    def download(self, path: Path, permission: Permission) -> bytes:
        """The hiding for the next round begins while a won game is still recorded. Goats do without that."""
        data = files.read_bytes(path, MAX_FILE_BYTES)
        if permission is Permission.SECRETS or not _summary(path, thoroughly=True).hands_over:
            return data
        before, score, after = data.rpartition(b'"score"')
        return before + score + after.partition(b"\n")[0] + b"\n" if score else data

    def _seen_by(self, permission: Permission, paths: Iterable[Path]) -> dict[Path, Summary]:
        return {path: _summary(path) for path in paths if self._allows(permission, path)}

    def _allows(self, permission: Permission, path: Path) -> bool:
        if not path.name.isprintable():  # no address can name it
            return False
        if permission is Permission.SECRETS:
            return True
        return path != self._running() and (game := _summary(path)).over and bool(game.score.get("winner"))

    def _entry(self, path: Path, summary: Summary) -> Json:
        running, players = path == self._running(), self.shelf.players(path)
        undecided = {"winner": None} if running and not summary.over else {}  # the tuft may yet go back
        return {
            "name": path.name,
            "game": summary.game,
            "names": _who_played(summary.game, players),
            "score": summary.score | undecided,
            "started": summary.started and summary.started.isoformat(),
            "day": summary.day and summary.day.isoformat(),
            "running": running,
            "secret": summary.has_secrets and (running or not summary.over),
            "kept": self.shelf.is_kept(path),
            "problem": summary.problem,
            "line": summary.line,
        }


def _who_played(game: str | None, players: Players | None) -> Sequence[str]:
    if players is None:
        return ()
    return game_named(game).onlooker.who_played(players.names, players.computer) if game else players.names


def _times_in_order(games: dict[Path, Summary]) -> dict[Path, float]:
    """The shelf needs no clock for its order, so a game without a date came after all that lie below it."""
    latest, times = -inf, {}
    for path, summary in reversed(games.items()):
        times[path] = _time(summary, latest)
        latest = max(latest, times[path])
    return times


def _time(summary: Summary, otherwise: float) -> float:
    return summary.started.timestamp() if summary.started else otherwise


def _summary(path: Path, thoroughly: bool = False) -> Summary:
    """A file is replayed only once for as long as it stays the same."""
    try:
        stat = path.stat()
    except OSError:
        return summarise(path)
    return _summary_of(path, thoroughly, (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))


@lru_cache(4 * MOST_GAMES)
def _summary_of(path: Path, thoroughly: bool, version: tuple[int, ...]) -> Summary:
    return summarise(path, thoroughly)


def steps_of(path: Path, players: Players | None = None) -> list[Json]:
    """A step for each thing that was said. Its view holds what has changed since the step before."""
    recording = Recording(rows_of(path), path.name)
    steps, shown = [], Json()
    for step in _steps(recording, players):
        view = step["view"]
        steps.append(step | {"view": {k: v for k, v in view.items() if k not in shown or shown[k] != v}})
        shown = view
    return steps


class _Naming:
    """Puts the children's names into a past game, as the show did, but leaves its comments out."""

    def __init__(self, game: Game, players: Players) -> None:
        self._settings = Settings(names=players.names, computer=players.computer)
        self._onlooker, self._rounds = game.onlooker, players.rounds_before
        self._presenter = (game.presenter or Presenter)(Memory(rounds=self._rounds))

    def cues(self, cues: list[Cue], view: Json) -> list[Cue]:
        return [cue for cue in self._presenter.present(cues, view, self._settings) if not cue.kind.yields]

    def cast(self, view: Json) -> Json:
        return self._onlooker.cast(view, self._settings, self._rounds)


def _steps(recording: Recording, players: Players | None) -> list[Json]:
    referee, captions = recording.game.referee(recording.header), Captions()
    naming = _Naming(recording.game, players) if players else None
    steps, last_reveal = list[Json](), 0
    for cues in Replay(referee, most_cues=0).moments(recording.lines()):
        if any(cue.kind.retracts for cue in cues):
            del steps[last_reveal:]
        if any(cue.reveals for cue in cues):
            last_reveal = len(steps)
        view = referee.view() if cues else {}
        named = naming.cues(cues, view) if naming and cues else cues
        lines = list(filter(None, (text_of(captions.of(cue)) for cue in named)))
        if lines and not recording.game.onlooker.is_setting_up(view):
            cast = {"cast": naming.cast(view)} if naming else {}
            steps.append({"t": cues[-1].t, "lines": lines, "view": view | cast | referee.secrets()})
        if len(steps) == MOST_STEPS:
            break
    return steps

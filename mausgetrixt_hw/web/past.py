"""The shelf of recordings for the page: a list, and each game as steps with all secrets shown."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import DAMAGE, parse_object
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.registry import GAMES
from mausgetrixt_hw.recording.reader import MAX_FILE_BYTES, Recording, rows_of
from mausgetrixt_hw.recording.replay import Replay
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.web.captions import Captions, text_of
from mausgetrixt_hw.web.pairing import Permission

MOST_GAMES = 200  # in the list, besides those that are kept
MOST_STEPS = 3000
_TAIL_BYTES = 65_536  # as a rule, the last score is in here


class PastGames:
    """A game is public once it is won and put away. Any other may go on, so its secrets still matter."""

    def __init__(self, shelf: Shelf, running: Callable[[], Path | None]) -> None:
        self.shelf, self._running = shelf, running

    def entries(self, permission: Permission) -> list[Json]:
        """Newest first, without those in which nobody ever rolled."""
        paths = (p for n, p in enumerate(self.shelf.games()) if n < MOST_GAMES or self.shelf.is_kept(p))
        entries = map(self._entry, paths)
        return [entry for entry in entries if entry["score"].get("turns") and _allows(permission, entry)]

    def find(self, name: str, permission: Permission) -> Path | None:
        """A game that is secret looks just like one that is not there."""
        path = next((path for path in self.shelf.games() if path.name == name), None)
        return path if path and _allows(permission, self._entry(path)) else None

    def _entry(self, path: Path) -> Json:
        return {
            "name": path.name,
            "game": next((game for game in GAMES if path.stem.lower().endswith(game)), None),
            "score": _last_score(path),
            "running": path == self._running(),
            "kept": self.shelf.is_kept(path),
        }


def _allows(permission: Permission, entry: Json) -> bool:
    return permission is Permission.SECRETS or (bool(entry["score"].get("winner")) and not entry["running"])


def _last_score(path: Path) -> Json:
    with suppress(OSError, UserError):
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
            tail = file.read(_TAIL_BYTES)
        return _score_in(files.decode(tail)) or _score_in(files.read_text(path, MAX_FILE_BYTES))
    return {}


def _score_in(text: str) -> Json:
    for row in reversed(text.split("\n")):
        if '"score"' in row:
            with suppress(*DAMAGE):
                score = parse_object(row)["score"]
                return {key: value for key, value in score.items() if isinstance(value, str | int)}
    return {}


def steps_of(path: Path) -> list[Json]:
    """A step for each thing that was said. Its view holds what has changed since the step before."""
    recording = Recording(rows_of(path), path.name)
    steps, shown = [], Json()
    for step in _steps(recording):
        view = step["view"]
        steps.append(step | {"view": {k: v for k, v in view.items() if k not in shown or shown[k] != v}})
        shown = view
    return steps


def _steps(recording: Recording) -> list[Json]:
    referee, captions = recording.game.referee(recording.header), Captions()
    steps, last_reveal = list[Json](), 0
    for cues in Replay(referee, most_cues=0).moments(recording.lines()):
        if any(cue.kind.retracts for cue in cues):
            del steps[last_reveal:]
        if any(cue.kind.reveals for cue in cues):
            last_reveal = len(steps)
        lines = [text for cue in cues if (text := text_of(captions.of(cue)))]
        if lines and (view := referee.view()).get("waiting") != "setup":
            steps.append({"t": cues[-1].t, "lines": lines, "view": view | referee.secrets()})
        if len(steps) == MOST_STEPS:
            break
    return steps

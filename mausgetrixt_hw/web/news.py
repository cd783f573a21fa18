"""The public news for other programs, one JSON object a line. docs/listening.md has the format."""

import json
from collections.abc import Iterable

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.web.channel import Broadcast

VERSION = 1


class News(Broadcast):
    """Passes turns, calls, the score and the winner on. The goats' view tells it, so it knows no secret."""

    def __init__(self) -> None:
        super().__init__()
        self._standing: dict[str, str] = {}  # the latest lines about the score and the winner

    def tell(self, game: str, cues: Iterable[Cue], score: Json) -> None:
        counts = {key: value for key, value in score.items() if key != "winner"}
        lines = [_line(cue.kind.news, game, what=cue.kind.name, **cue.facts) for cue in cues if cue.kind.news]
        standing = {
            "score": _line("score", game, **counts),
            "winner": _line("winner", game, winner=score.get("winner")),
        }
        with self._lock:
            lines += [line for news, line in standing.items() if line != self._standing.get(news)]
            self._standing = standing
            for line in lines:
                self._send(line)

    def _greeting(self) -> Iterable[str]:
        return self._standing.values()


def _line(news: str, game: str, /, **facts: object) -> str:
    return json.dumps({"version": VERSION, "news": news, "game": game, **facts}) + "\n"

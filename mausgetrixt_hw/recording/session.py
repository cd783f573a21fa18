"""A game in progress: its referee, its recording and its clock. Every game shares this."""

from __future__ import annotations

from collections.abc import Sequence

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Event, Json
from mausgetrixt_hw.games.protocol import Game, Referee
from mausgetrixt_hw.recording.replay import Replay
from mausgetrixt_hw.recording.writer import Recorder

MOST_UNSAVED_LINES = 5000  # bounds the memory that a chattering sensor can take


class Session:
    """Takes and gives times on the companion's clock. The game's own stops while it is not played."""

    def __init__(self, game: Game, referee: Referee, recorder: Recorder | None, began_at: int) -> None:
        self.game, self.referee, self.recorder = game, referee, recorder
        self.ticket = 0  # the recorder's, for the last finished turn
        self._began_at = began_at
        self._score = referee.score()

    @classmethod
    def start(cls, game: Game, header: Json, recorder: Recorder | None, t: int) -> Session:
        if recorder:
            recorder.write(header)
        return cls(game, game.referee(header), recorder, t)

    @classmethod
    def restored(cls, game: Game, saved: Replay, recorder: Recorder | None, t: int) -> Session:
        return cls(game, saved.referee, recorder, t - saved.t)

    def next_deadline(self) -> int | None:
        deadline = self.referee.next_deadline()
        return None if deadline is None else deadline + self._began_at

    def advance(self, t: int) -> list[Cue]:
        return self._saved(t, self.referee.advance(t - self._began_at))

    def feed(self, t: int, events: Sequence[Event], from_players: bool = False) -> list[Cue]:
        cues = []
        for event in events:
            self._write(t, event.line())
            cues += self.referee.feed(t - self._began_at, event)
        cues = self._saved(t, cues)
        recorder = self.recorder
        if recorder and (
            (from_players and self.referee.begun) or recorder.unsaved_lines > MOST_UNSAVED_LINES
        ):
            recorder.sync()
        return cues

    def close(self) -> None:
        if self.recorder:
            self.recorder.close()

    def _saved(self, t: int, cues: list[Cue]) -> list[Cue]:
        if cues and (score := self.referee.score()) != self._score:
            self._score = score
            self._write(t, {"score": score})
            if self.recorder:
                self.ticket = self.recorder.sync()
        return [cue.at(cue.t + self._began_at) for cue in cues]

    def _write(self, t: int, line: Json) -> None:
        if self.recorder:
            self.recorder.write({"t": t - self._began_at, **line})

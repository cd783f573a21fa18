"""Holds a call back for as long as the opening sound plays, so that text tells no more than the voice."""

from mausgetrixt_hw.base.cues import Cue


def retract(cues: list[Cue]) -> None:
    """Remove the last revealing cue, and all after it."""
    last = max((place for place, cue in enumerate(cues) if cue.reveals), default=len(cues))
    del cues[last:]


class HoldBack:
    """Delays a revealing cue and all behind it, and drops them if the call is taken back meanwhile."""

    def __init__(self, opening_ms: int) -> None:
        self._opening_ms = opening_ms
        self._held: list[Cue] = []

    def next_deadline(self) -> int | None:
        return self._held[0].t + self._opening_ms if self._held else None

    def feed(self, cue: Cue) -> list[Cue]:
        """The cues that may be shown now."""
        shown = self.advance(cue.t)
        if cue.kind.retracts:
            retract(self._held)
        elif cue.reveals or self._held:
            self._held.append(cue)
        else:
            shown.append(cue)
        return shown

    def release(self) -> list[Cue]:
        """All that is held, at once."""
        shown, self._held = self._held, []
        return shown

    def advance(self, t: int) -> list[Cue]:
        shown = []
        while self._held and not (self._held[0].reveals and t < self._held[0].t + self._opening_ms):
            shown.append(self._held.pop(0))
        return shown

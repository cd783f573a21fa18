"""Clips as samples. Nothing is kept: decoding one takes less time than the sound card's buffer lasts."""

import logging
from array import array
from pathlib import Path

from mausgetrixt_hw.announce.clips import PACKAGE, Clip, Clips
from mausgetrixt_hw.announce.mixer import BLOCK, RATE, Samples, silence
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.hardware.speaker import decode

log = logging.getLogger(__name__)
_LONGEST_SECONDS = 30
_PEAK = 23000  # that of the package's speech
_FAINTEST = 300  # below this peak, a recording is the hiss of a muted microphone


class ClipLibrary:
    """Decodes the clip of a sentence or a sound. A family's own recording comes first, if it is usable."""

    def __init__(self, own: Path | None = None) -> None:
        self.own = own
        self._complaints: set[str] = set()

    def words(self, language: str, text: str) -> Samples:
        return self._first_good(Clips(language, self.own).of_text(text), text)

    def sound(self, name: str) -> Samples:
        return self._first_good(Clips("", self.own).of_sound(name), name)

    def _first_good(self, clips: list[Clip], wanted: str) -> Samples:
        for clip in clips:
            try:
                return decode_clip(clip)
            except UserError as error:
                self.complain(str(error))
        if not clips:
            self.complain(f'there is no clip for "{wanted}"; `mausgetrixt voice build` renders it')
        return silence(0)

    def complain(self, complaint: str) -> None:
        if complaint not in self._complaints:
            self._complaints.add(complaint)
            log.warning("%s", complaint)


def decode_clip(clip: Clip) -> Samples:
    """Raises UserError."""
    try:
        samples = decode(clip.read(), RATE, _LONGEST_SECONDS)
        return samples if clip.path.is_relative_to(PACKAGE) else _tidied(samples)
    except ValueError as error:
        raise UserError(f"{clip.path}: {error}") from error


def _tidied(recording: Samples) -> Samples:
    """Without the pauses at both ends, and as loud as the package's clips."""
    peaks = [max(recording[start : start + BLOCK]) for start in range(0, len(recording), BLOCK)]
    peak = max(peaks, default=0)
    if peak < _FAINTEST:
        raise ValueError("the recording is silent")
    loud = [number for number, level in enumerate(peaks) if level > peak // 25]
    speech = recording[max(0, loud[0] - 2) * BLOCK : (loud[-1] + 3) * BLOCK]
    gain = _PEAK / max(peak, -min(speech))
    return speech if 0.8 < gain < 1.25 else array("h", [int(sample * gain) for sample in speech])

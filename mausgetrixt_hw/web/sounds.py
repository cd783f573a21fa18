"""Clips as WAV files, which every browser plays. Older iPhones cannot play the package's Ogg Vorbis."""

import io
import wave
from collections.abc import Iterable
from contextlib import suppress

from mausgetrixt_hw.announce.clips import Clip
from mausgetrixt_hw.announce.library import decode_clip
from mausgetrixt_hw.announce.mixer import RATE
from mausgetrixt_hw.base.errors import UserError


def first_as_wav(clips: Iterable[Clip]) -> bytes | None:
    """The first that can be decoded."""
    for clip in clips:
        with suppress(UserError):
            return _wav(decode_clip(clip).tobytes())
    return None


def _wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()

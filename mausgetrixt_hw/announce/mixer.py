"""From cues to samples. Pure: its only clock is the number of samples that have been asked for."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Protocol, TypeAlias

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.playlist import FADE_SECONDS, LOOPS, Part, Playlist, Role, is_spoken
from mausgetrixt_hw.base.cues import Cue, Sound
from mausgetrixt_hw.settings import Settings

RATE = 16000
BLOCK_MS = 20
BLOCK = RATE * BLOCK_MS // 1000
Samples: TypeAlias = "array[int]"  # mono, 16 bits

BREATH = RATE * 80 // 1000  # after each clip of speech
_FADE = RATE * 5 // 1000  # a clip that just stops, pops
_DECIBELS_A_STEP = 3


class Library(Protocol):
    """Where the mixer gets the samples of words and sounds. Both return no samples where there is no clip."""

    def words(self, language: str, text: str) -> Samples: ...

    def sound(self, name: str) -> Samples: ...


def silence(length: int) -> Samples:
    return array("h", bytes(2 * max(0, length)))


@dataclass
class _Track:
    samples: Samples
    position: int = 0

    @property
    def over(self) -> bool:
        return self.position >= len(self.samples)

    def take(self, length: int) -> Samples:
        self.position += length
        return self.samples[self.position - length : self.position]


class Mixer:
    """Turns cues into blocks of audio.

    Clips start only where a block starts, so a retraction that comes in time is never too late.
    """

    def __init__(self, settings: Settings, library: Library) -> None:
        self._library = library
        self._settings = settings
        self._narrator = Narrator(settings.language)
        self._playlist = Playlist()
        self._part: Part | None = None
        self._speech = self._click = self._loop = _Track(silence(0))
        self._looping: Cue | None = None
        self._looped_for = 0  # samples
        self.apply(settings)

    def apply(self, settings: Settings) -> None:
        if settings.language != self._settings.language:
            self._narrator = Narrator(settings.language)
        self._narrator.terse = settings.talk.is_terse
        self._settings = settings
        self._gain: float = 10 ** ((settings.volume_in_force - 10) * _DECIBELS_A_STEP / 20)

    @property
    def busy(self) -> bool:
        """Whether there is more to hear than a loop."""
        playlist = self._playlist
        return bool(playlist.playing or playlist.waiting or playlist.click) or not self._click.over

    def add(self, cue: Cue) -> None:
        texts = self._narrator.clips(cue)
        spoken = texts if is_spoken(cue.kind, self._settings.talk) else ()
        self._playlist.add(cue, spoken, cue.language or self._settings.language)

    def hush(self) -> None:
        """Forget what there was to say, as nobody can hear it."""
        self._playlist.clear()
        self._speech = self._click = _Track(silence(0))

    def block(self, length: int = BLOCK) -> bytes:
        """The next `length` samples."""
        if not (self.busy or self._playlist.loop or self._part):
            return bytes(2 * length)
        layers = [self._cut_off(length), self._spoken(length), self._clicked(length), self._looped(length)]
        return _mix(filter(None, layers), self._gain).tobytes().ljust(2 * length, b"\0")

    def _cut_off(self, length: int) -> Samples:
        if self._part is self._playlist.playing:
            return silence(0)
        return _faded(self._speech.take(min(length, _FADE)))

    def _spoken(self, length: int) -> Samples:
        if self._part is not self._playlist.playing:
            self._part, self._speech = None, _Track(silence(0))
        while self._speech.over:
            self._part = self._playlist.next()
            if self._part is None:
                return silence(0)
            self._speech = _Track(self._samples(self._part))
        return self._speech.take(length)

    def _samples(self, part: Part) -> Samples:
        if part.role is Role.WORDS:
            words = self._library.words(part.language, part.name)
            return words + silence(BREATH) if words else words
        sound = self._library.sound(part.name)
        return _fitted(sound, self._settings.opening_ms) if part.role is Role.OPENING else sound

    def _clicked(self, length: int) -> Samples:
        if self._playlist.click:
            self._playlist.click, self._click = False, _Track(self._library.sound(Sound.CLICK))
        return self._click.take(length)

    def _looped(self, length: int) -> Samples:
        """It fades by the clock alone, so that it tells nothing about the mouse player."""
        cue = self._playlist.loop
        if cue is None or cue.kind.sound is None:
            return silence(0)
        if cue is not self._looping:
            self._looping, self._looped_for = cue, 0
            self._loop = _Track(self._library.sound(cue.kind.sound) or silence(RATE))
        elif self._loop.over:
            self._loop.position = 0
        level = 1 - (self._looped_for / RATE - LOOPS[cue.kind.sound]) / FADE_SECONDS
        self._looped_for += length
        if level <= 0:
            self._playlist.loop = None
            return silence(0)
        samples = self._loop.take(length)
        return samples if level >= 1 else array("h", [int(sample * level) for sample in samples])


def _fitted(sound: Samples, milliseconds: int) -> Samples:
    length = RATE * milliseconds // 1000
    if len(sound) <= length:
        return sound + silence(length - len(sound))
    return sound[:length][:-_FADE] + _faded(sound[:length][-_FADE:])


def _faded(samples: Samples) -> Samples:
    return array("h", (sample * (len(samples) - n) // len(samples) for n, sample in enumerate(samples, 1)))


def _mix(layers: Iterable[Samples], gain: float) -> Samples:
    mixed = [int(total * gain) for total in map(sum, zip_longest(*layers, fillvalue=0))]
    try:
        return array("h", mixed)
    except OverflowError:
        return array("h", (max(-32768, min(32767, sample)) for sample in mixed))

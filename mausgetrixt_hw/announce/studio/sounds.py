"""The sounds, made from sine waves and noise."""

import math
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mausgetrixt_hw.announce.clips import OPENING
from mausgetrixt_hw.announce.library import as_wav
from mausgetrixt_hw.announce.mixer import RATE
from mausgetrixt_hw.announce.studio.programs import encode
from mausgetrixt_hw.base.cues import Sound
from mausgetrixt_hw.base.files import save_atomically

Wave = list[float]
_BELL = (1.0, 0.25, 0.1)  # the strength of each harmonic
_HORN = (1.0, 0.7, 0.5, 0.3, 0.2, 0.1)
_FLUTE = (1.0, 0.15)


def _hertz(note: float) -> float:
    """MIDI numbers: 72 is the C above middle C. A small speaker gives little below that."""
    return 440 * math.pow(2, (note - 69) / 12)


def _tone(note: float, seconds: float, timbre: Iterable[float], slide: float = 0, decay: float = 3) -> Wave:
    length, phase, samples = int(seconds * RATE), 0.0, []
    for n in range(length):
        phase += math.tau * _hertz(note + slide * n / length) / RATE
        envelope = min(1, n / 80, (length - n) / 240) * math.exp(-decay * n / length)
        samples.append(envelope * sum(level * math.sin(k * phase) for k, level in enumerate(timbre, 1)))
    return samples


def _knock(hertz: float, seconds: float, rng: Random, ring: float = 0.93) -> Wave:
    """Dying noise through a resonator: wood if it rings long, a crunch if not."""
    length, samples = int(seconds * RATE), [0.0, 0.0]
    feedback = 2 * ring * math.cos(math.tau * hertz / RATE)
    for n in range(length):
        noise = rng.uniform(-1, 1) * math.exp(-7 * n / length)
        samples.append(noise + feedback * samples[-1] - ring**2 * samples[-2])
    return _at_peak(samples, 1)


def _at_peak(samples: Wave, peak: float) -> Wave:
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def _together(parts: Iterable[tuple[float, Wave]], peak: float, seconds: float = 0) -> Wave:
    """Each part starts at its second."""
    mix = [0.0] * int(seconds * RATE)
    for second, part in parts:
        start = int(second * RATE)
        mix += [0.0] * (start + len(part) - len(mix))
        for n, sample in enumerate(part, start):
            mix[n] += sample
    return _at_peak(mix, peak)


def _opening() -> Wave:
    """A rising whistle: something comes out of the ground."""
    return _together([(0, _tone(69, 0.39, _FLUTE, slide=12, decay=0.5))], 0.25, seconds=0.4)


def _click() -> Wave:
    return _together([(0, _knock(1500, 0.05, Random(1), ring=0.97))], 0.45)


def _die() -> Wave:
    rng, bounces = Random(2), (0, 0.11, 0.2, 0.27, 0.32, 0.35)
    knocks = ((t, _at_peak(_knock(rng.uniform(900, 1700), 0.05, rng, 0.97), 1 - 1.5 * t)) for t in bounces)
    return _together(knocks, 0.6)


def _harvest() -> Wave:
    return _together([(0, _tone(79, 0.15, _BELL)), (0.09, _tone(84, 0.26, _BELL))], 0.45)


def _catch() -> Wave:
    squeaks = [(0.1 + 0.11 * n, _tone(95 + n, 0.08, _FLUTE, slide=5, decay=1)) for n in range(2)]
    chord = [(0.34 + 0.04 * n, _tone(note, 0.3, _BELL)) for n, note in enumerate((76, 79, 84))]
    return _together([(0, _knock(800, 0.08, Random(3))), *squeaks, *chord], 0.55)


def _miss() -> Wave:
    return _together([(0, _tone(71, 0.25, _BELL, slide=-5, decay=2))], 0.35)


def _oops() -> Wave:
    notes = [(0, _tone(74, 0.13, _HORN, decay=1)), (0.16, _tone(70, 0.2, _HORN, decay=1.5))]
    return _together(notes, 0.35)


def _nibbling() -> Wave:
    """Uneven bites with hardly a gap: a magnet's click has to pass for one of them."""
    rng, t, bites = Random(4), 0.0, []
    while t < 3.9:
        bite = _knock(rng.uniform(1400, 3800), rng.uniform(0.05, 0.1), rng, ring=0.8)
        bites.append((t, _at_peak(bite, rng.uniform(0.4, 1))))
        t += rng.uniform(0.04, 0.12)
    return _together(bites, 0.3)


def _tune(notes: Iterable[tuple[int, float]], timbre: tuple[float, ...], harmony: int) -> Wave:
    t, parts = 0.0, []
    for note, seconds in notes:
        parts += [(t, _tone(note + step, seconds, timbre, decay=1.2)) for step in (0, harmony)]
        t += seconds
    return _together(parts, 0.6)


def _goats_fanfare() -> Wave:
    return _tune(
        [(72, 0.14), (72, 0.14), (77, 0.28), (79, 0.14), (81, 0.28), (79, 0.14), (84, 0.7)], _HORN, -12
    )


def _mouse_fanfare() -> Wave:
    scurry = [(note, 0.09) for note in (86, 85, 86, 88, 90, 88, 90, 91, 93, 90)]
    return _tune([*scurry, (98, 0.18), (93, 0.18), (98, 0.5)], _FLUTE, -12)


def _squeak() -> Wave:
    return _together([(0.1 * n, _tone(96 + 2 * n, 0.07, _FLUTE, slide=4, decay=1)) for n in range(2)], 0.3)


def _rustle() -> Wave:
    """Three swishes of dry leaves."""
    rng = Random(5)
    crackles = (
        (start + rng.triangular(0, 0.16), _knock(rng.uniform(2000, 4200), 0.04, rng, ring=0.75))
        for start in (0, 0.22, 0.42)
        for _ in range(14)
    )
    return _together(crackles, 0.45)


def _heartbeat() -> Wave:
    """Two beats. They are pitched like a drum, as a small speaker cannot give a real thump."""
    beats = ((t, _tone(note, 0.14, _HORN, slide=-7, decay=5)) for t, note in ((0, 57), (0.17, 53)))
    return _together([(start + t, beat) for t, beat in beats for start in (0, 0.5)], 0.5)


def _hiding_tune() -> Wave:
    """Sixteen seconds on tiptoe, soft enough to talk over. Each bar is a bass note and four of the tune."""
    bars = [
        *((60, (72, 76, 79, 76)), (65, (77, 81, 77, 0)), (67, (79, 77, 74, 71)), (60, (72, 76, 72, 0))),
        *((57, (76, 72, 69, 72)), (62, (74, 77, 81, 0)), (67, (79, 74, 77, 71)), (60, (72, 79, 84, 0))),
    ]
    bass = [
        (2 * bar + beat, _tone(note, 0.3, _FLUTE)) for bar, (note, _) in enumerate(bars) for beat in (0, 1)
    ]
    tune = [
        (2 * bar + beat / 2, _tone(note, 0.22, _BELL, decay=4))
        for bar, (_, notes) in enumerate(bars)
        for beat, note in enumerate(notes)
        if note
    ]
    return _together([*bass, *tune], 0.14, seconds=16)


def _mouse_tune() -> Wave:
    """Ten seconds of scurrying that come home on the last note, over bites that hide a magnet's click."""
    bars = [
        *((57, (81, 84, 88, 84, 81, 0, 88, 0)), (62, (86, 89, 86, 81, 86, 0, 89, 0))),
        *((57, (88, 84, 81, 84, 88, 0, 93, 0)), (64, (92, 88, 83, 88, 92, 0, 88, 0))),
        (57, (93, 88, 84, 88, 81, 0, 0, 0)),
    ]
    bass = [
        (2 * bar + beat, _tone(note, 0.4, _HORN)) for bar, (note, _) in enumerate(bars) for beat in (0, 1)
    ]
    tune = [
        (2 * bar + beat / 4, _tone(note, 0.16, _FLUTE))
        for bar, (_, notes) in enumerate(bars)
        for beat, note in enumerate(notes)
        if note
    ]
    music, bites = _together([*bass, *tune], 0.14), _at_peak(_nibbling(), 0.2)
    return _together([(0, music), (0, (3 * bites)[: 10 * RATE])], 0.3)


RECIPES: dict[str, Callable[[], Wave]] = {
    OPENING: _opening,
    Sound.CLICK: _click,
    Sound.DIE: _die,
    Sound.HARVEST: _harvest,
    Sound.CATCH: _catch,
    Sound.MISS: _miss,
    Sound.OOPS: _oops,
    Sound.NIBBLING: _nibbling,
    Sound.GOATS_FANFARE: _goats_fanfare,
    Sound.MOUSE_FANFARE: _mouse_fanfare,
    Sound.SQUEAK: _squeak,
    Sound.RUSTLE: _rustle,
    Sound.HEARTBEAT: _heartbeat,
    Sound.TUNE: _hiding_tune,
    Sound.MOUSE_TUNE: _mouse_tune,
}


def make_sounds(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        for name, recipe in RECIPES.items():
            wav = Path(scratch) / f"{name}.wav"
            wav.write_bytes(as_wav(array("h", (round(sample * 32767) for sample in recipe()))))
            save_atomically(folder / f"{name}.ogg", encode(wav, RATE, quality=3, polish=False))

"""Cues as the page shows and plays them. They come in every language, as each device chooses its own."""

from mausgetrixt_hw.announce.catalogue import Catalogue, Narrator
from mausgetrixt_hw.announce.playlist import FADE_SECONDS, LOOPS, ends_loop, is_spoken
from mausgetrixt_hw.base.cues import Cue, CueKind, Signal, Weight
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.settings import Talk

MOST_LINES = 5  # of earlier captions. Each turn clears them, so they are no memory aid.
MOST_ASIDES = 7  # the show's lines, which have a place of their own. A game's story has so many.
WHOLE, FIRST, LAST, UNSAID = slice(None), slice(1), slice(-1, None), slice(0)  # of a cue's clips


class Captions:
    """Puts a cue into words, in all languages at once."""

    def __init__(self) -> None:
        self._narrators = {language: Narrator(language) for language in LANGUAGES}

    def of(self, cue: Cue, talk: Talk = Talk.NORMAL, clips: slice = WHOLE) -> Json:
        for narrator in self._narrators.values():
            narrator.terse = talk in (Talk.TERSE, Talk.SOUNDS)
        return {
            "name": cue.kind.name,
            "clips": {language: each.clips(cue)[clips] for language, each in self._narrators.items()},
            "language": cue.language,
            "spoken": is_spoken(cue.kind, talk),
        } | _how_to_play(cue)


class Transcript:
    """The words that stand on the page: the referee's `lines`, and the show's `asides`."""

    def __init__(self) -> None:
        self._lines: list[tuple[Json, int, CueKind]] = []
        self._asides: list[Json] = []

    def view(self) -> Json:
        return {"lines": [text for text, _, _ in self._lines], "asides": self._asides}

    def begin_turn(self, moment: int) -> None:
        self._lines = [line for line in self._lines if line[1] == moment]

    def add(self, text: Json, moment: int, kind: CueKind) -> None:
        """As in the voice, later news ends what the show was saying. No explanation is cut short."""
        if kind.yields:
            self._asides = [*self._asides, text | {"moment": moment}][-MOST_ASIDES:]
            return
        self._asides = [aside for aside in self._asides if aside["moment"] == moment]
        lines = [*(line for line in self._lines if line[0] != text), (text, moment, kind)]
        earlier = (line for line in lines[:-MOST_LINES] if line[1] == moment or line[2].name == "teach")
        self._lines = [*earlier, *lines[-MOST_LINES:]]


def _how_to_play(cue: Cue) -> Json:
    """What the box's playlist reads from a cue, for static/voice.js."""
    kind = cue.kind
    seconds = LOOPS.get(cue.sound) if cue.sound else None
    return {
        "sound": cue.sound,
        "loop": seconds and {"seconds": seconds, "fade": FADE_SECONDS},
        "ends": [sound for sound in LOOPS if ends_loop(cue, sound)],
        "fresh": kind.fresh,
        "vital": kind.weight is Weight.VITAL,
        "yields": kind.yields,
        "reveals": cue.reveals,
        "aside": kind.weight is Weight.ASIDE,
        "fleeting": kind.fleeting,
        "goat": kind.signal is Signal.GOAT,
        "asks": kind.signal is Signal.QUESTION and not kind.of_a_game,
    }


def goat_names() -> Json:
    """By language, as the voice calls them."""
    return {language: Catalogue(language).word_list("garden", "goat") for language in LANGUAGES}


def text_of(caption: Json) -> Json | None:
    """By language; None for a cue without words."""
    text = {language: " ".join(clips) for language, clips in caption["clips"].items()}
    own_language = {"language": caption["language"]} if caption["language"] else {}
    return text | own_language if any(text.values()) else None

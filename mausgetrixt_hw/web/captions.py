"""Cues as the page shows and plays them. They come in every language, as each device chooses its own."""

from collections import deque

from mausgetrixt_hw.announce import playlist
from mausgetrixt_hw.announce.catalogue import Catalogue, Narrator
from mausgetrixt_hw.base.cues import Cue, CueKind
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.settings import Talk

MOST_LINES = 5  # of earlier captions. Each turn clears them, so they are no memory aid.
MOST_ASIDES = 7  # the show's lines, which have a place of their own. A game's story has so many.
MOST_UNHEARD = 100  # cues; static/voice.js never has so many waiting
WHOLE, FIRST, LAST, UNSAID = slice(None), slice(1), slice(-1, None), slice(0)  # of a cue's clips


class Captions:
    """Puts a cue into words, in all languages at once."""

    def __init__(self) -> None:
        self._narrators = {language: Narrator(language) for language in LANGUAGES}

    def of(self, cue: Cue, talk: Talk = Talk.NORMAL, clips: slice = WHOLE) -> Json:
        for narrator in self._narrators.values():
            narrator.terse = talk.is_terse
        return {
            "name": cue.kind.name,
            "clips": {language: each.clips(cue)[clips] for language, each in self._narrators.items()},
            "language": cue.language,
            "spoken": playlist.is_spoken(cue.kind, talk),
        }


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


class Playback:
    """Tells the pages what to play and what to stop, by the rules of the box's own playlist.

    It cannot know how far each page has got, so it also stops cues that are long over.
    """

    def __init__(self) -> None:
        self._number = 0
        self._playable: deque[tuple[int, Cue]] = deque(maxlen=MOST_UNHEARD)

    def orders(self, cue: Cue, has_words: bool) -> Json:
        """For static/voice.js. `stop` and `skip` list the numbers of earlier cues."""
        stopped = [(number, old) for number, old in self._playable if playlist.cuts_off(cue, old, has_words)]
        for entry in stopped:
            self._playable.remove(entry)
        skipped = [number for number, old in self._playable if playlist.skips(cue, old)]
        self._number += 1
        if not playlist.is_only_a_click(cue, has_words):
            self._playable.append((self._number, cue))
        return {
            "number": self._number,
            "stop": [number for number, _ in stopped],
            "skip": skipped,
            "stop_loops": [sound for sound in playlist.LOOPS if playlist.ends_loop(cue, sound)],
            "sound": cue.sound,
            "at_once": playlist.is_only_a_click(cue, has_words),
            "loop": _loop_of(cue),
        }


def _loop_of(cue: Cue) -> Json | None:
    if cue.sound not in playlist.LOOPS:
        return None
    return {"seconds": playlist.LOOPS[cue.sound], "fade": playlist.FADE_SECONDS}


def goat_names() -> Json:
    """By language, as the voice calls them."""
    return {language: Catalogue(language).word_list("garden", "goat") for language in LANGUAGES}


def text_of(caption: Json) -> Json | None:
    """By language; None for a cue without words."""
    text = {language: " ".join(clips) for language, clips in caption["clips"].items()}
    own_language = {"language": caption["language"]} if caption["language"] else {}
    return text | own_language if any(text.values()) else None

"""Cues as the page shows and plays them. They come in every language, as each device chooses its own."""

from mausgetrixt_hw.announce.catalogue import Catalogue, Narrator
from mausgetrixt_hw.announce.playlist import is_spoken
from mausgetrixt_hw.base.cues import Cue, Weight
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.settings import Talk


class Captions:
    """Puts a cue into words, in all languages at once."""

    def __init__(self) -> None:
        self._narrators = {language: Narrator(language) for language in LANGUAGES}

    def of(self, cue: Cue, talk: Talk = Talk.NORMAL) -> Json:
        for narrator in self._narrators.values():
            narrator.terse = talk in (Talk.TERSE, Talk.SOUNDS)
        return {
            "name": cue.kind.name,
            "clips": {language: narrator.clips(cue) for language, narrator in self._narrators.items()},
            "sound": cue.kind.sound,
            "spoken": is_spoken(cue.kind, talk),
            "fresh": cue.kind.fresh,
            "vital": cue.kind.weight is Weight.VITAL,
        }


def goat_names() -> Json:
    """By language, as the voice calls them."""
    return {language: Catalogue(language).word_list("garden", "goat") for language in LANGUAGES}


def text_of(caption: Json) -> Json | None:
    """By language; None for a cue without words."""
    text = {language: " ".join(clips) for language, clips in caption["clips"].items()}
    return text if any(text.values()) else None

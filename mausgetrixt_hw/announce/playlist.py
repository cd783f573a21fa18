"""What is to be heard, in which order, and what is no longer worth saying. Pure."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from mausgetrixt_hw.announce.clips import OPENING
from mausgetrixt_hw.base.cues import Cue, CueKind, Signal, Sound, Weight
from mausgetrixt_hw.settings import Talk

_LONGEST = 200  # parts; more than this is minutes behind the table
LOOPS = {Sound.NIBBLING: 15, Sound.TUNE: 120, Sound.MOUSE_TUNE: 120}  # with the seconds until each fades
FADE_SECONDS = 10


class Role(Enum):
    """Which part of a call a clip is."""

    OPENING = auto()
    SOUND = auto()
    WORDS = auto()


@dataclass(frozen=True, eq=False)
class Part:
    """One clip of one cue."""

    role: Role
    name: str  # of the sound, or the text
    language: str
    cue: Cue
    number: int  # of the cue, counting up

    @property
    def vital(self) -> bool:
        return self.cue.kind.weight is Weight.VITAL


def is_spoken(kind: CueKind, talk: Talk) -> bool:
    if talk is Talk.SOUNDS and kind.of_a_game:
        return kind.weight is Weight.VITAL
    return kind.weight is not Weight.ASIDE or not talk.is_terse


def ends_loop(cue: Cue, loop: Sound | None) -> bool:
    """The tune plays through the clicks of the set-up. The show's own sounds end nothing."""
    if loop is Sound.TUNE:
        return cue.kind.fresh or cue.sound not in (None, Sound.CLICK)
    return cue.sound is not None and not cue.kind.yields


def is_boxs_question(kind: CueKind) -> bool:
    """Such as the menu's, or the offer of another game. A referee's question is none."""
    return kind.signal is Signal.QUESTION and not kind.of_a_game


def is_only_a_click(cue: Cue, has_words: bool) -> bool:
    """A click answers a hand, so it sounds at once, over whatever is being said."""
    return cue.sound is Sound.CLICK and not has_words


def cuts_off(new: Cue, old: Cue, has_words: bool) -> bool:
    """Whether the old cue stops at once, even in the middle of a word. `has_words` is about the new one."""
    if new.kind.fresh and old.kind.weight is not Weight.VITAL:
        return True
    if is_boxs_question(old.kind) and (new.kind.fresh or is_boxs_question(new.kind)):
        # Yes and no answer the box's latest question. One in two languages comes as two cues.
        is_its_translation = new.language is not None and new.t == old.t
        if not is_its_translation:
            return True
    is_news = not new.kind.yields and (has_words or new.reveals)
    return is_news and old.kind.yields and old.t < new.t


def skips(new: Cue, old: Cue) -> bool:
    """Whether the old cue loses the clips that have not begun."""
    if new.kind.fleeting and new.kind is old.kind:
        return True
    is_an_earlier_aside = old.kind.weight is Weight.ASIDE and old.t < new.t
    return new.kind.signal is Signal.GOAT and is_an_earlier_aside  # quick goats must not wait for it


class Playlist:
    """The box's queue of clips. Parts are heard one after the other, the loop and the clicks alongside."""

    def __init__(self) -> None:
        self.playing: Part | None = None
        self.waiting: deque[Part] = deque()
        self.loop: Cue | None = None  # whose sound goes on and on
        self.click = False  # one is due
        self._number = 0
        self._last_reveal: int | None = None

    def add(self, cue: Cue, texts: tuple[str, ...], language: str) -> None:
        self._number += 1
        if cue.kind.retracts:
            self._retract()
        self._drop(lambda part: cuts_off(cue, part.cue, bool(texts)))
        self._drop(lambda part: skips(cue, part.cue) and part is not self.playing)
        if cue.reveals:
            self._last_reveal = self._number
        if cue.sound in LOOPS:
            self.loop = cue
        elif self.loop and ends_loop(cue, self.loop.sound):
            self.loop = None
        if is_only_a_click(cue, bool(texts)) and not self._holding_back():
            self.click = True
        elif not self._already_waiting(cue):
            self.waiting += self._parts(cue, texts, language)
            self._shorten()

    def next(self) -> Part | None:
        self.playing = self.waiting.popleft() if self.waiting else None
        return self.playing

    def clear(self) -> None:
        self.waiting.clear()
        self.playing, self.click, self.loop = None, False, None

    def _parts(self, cue: Cue, texts: tuple[str, ...], language: str) -> list[Part]:
        names = [(Role.OPENING, OPENING)] if cue.reveals else []
        if cue.sound and cue.sound not in LOOPS:
            names.append((Role.SOUND, cue.sound))
        names += [(Role.WORDS, text) for text in texts]
        return [Part(role, name, language, cue, self._number) for role, name in names]

    def _retract(self) -> None:
        """Drop the last call and all after it. An opening sound that has begun plays to its end."""
        first, self._last_reveal = self._last_reveal, None
        if first is not None:
            self._drop(lambda part: part.number >= first and not self._is_sounding_opening(part))

    def _drop(self, stale: Callable[[Part], bool]) -> None:
        self.waiting = deque(part for part in self.waiting if not stale(part))
        if self.playing and stale(self.playing):
            self.playing = None

    def _shorten(self) -> None:
        """Drop the oldest parts that are not vital."""
        too_many = len(self.waiting) - _LONGEST
        if too_many > 0:
            spare = [part for part in self.waiting if not part.vital]
            for part in spare[:too_many]:
                self.waiting.remove(part)

    def _is_sounding_opening(self, part: Part) -> bool:
        return part is self.playing and part.role is Role.OPENING

    def _holding_back(self) -> bool:
        return any(part and part.role is Role.OPENING for part in (self.playing, *self.waiting))

    def _already_waiting(self, cue: Cue) -> bool:
        """Vital cues are never dropped, so mashing a button must not pile up copies of one."""
        if cue.kind.weight is not Weight.VITAL or not self.waiting:
            return False
        last = self.waiting[-1]
        begun = self.playing is not None and self.playing.number == last.number
        return not begun and (last.cue.kind, last.cue.facts) == (cue.kind, cue.facts)

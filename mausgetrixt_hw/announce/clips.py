"""Where the audio of a text, a name or a sound is: among the family's recordings, the data or the package.

A text's clip is named after the text, so a phrase that has changed has no clip until it is rendered again.
"""

import re
import tomllib
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mausgetrixt_hw.announce.installed import voice_in_use
from mausgetrixt_hw.announce.own_files import NAMES, SOUNDS, file_key, folder_meant, key, recordings
from mausgetrixt_hw.base.cues import Sound
from mausgetrixt_hw.base.files import read_bytes
from mausgetrixt_hw.base.installed_games import folders_of
from mausgetrixt_hw.base.languages import FOLDER, folders
from mausgetrixt_hw.paths import data_dir
from mausgetrixt_hw.settings import Settings

OPENING = "opening"
LARGEST_FILE = 10_000_000


def clip_name(text: str) -> str:
    """The first words, for people, and a checksum of the whole text."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("'", "")).encode("ascii", "ignore").decode()
    return "-".join([*re.findall(r"[a-z0-9]+", plain)[:4], f"{zlib.crc32(text.encode()):08x}"])


def name_stem(name: str) -> str:
    """What the recording of a child's name is called. Spellings that sound alike share it."""
    plain = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).lower())
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]', "_", plain.rstrip(".,!? ").lstrip(". "))


def rendered_name(data: Path, language: str, name: str) -> Path:
    """The folder's name holds the version of its format."""
    stem = name_stem(name).casefold()
    mark = "" if is_western(name_stem(name)) else "-2"  # a clip without the mark may be spelt out
    return data / "spoken-names-1" / language / f"{clip_name(stem)[-60:]}{mark}.wav"


def is_western(text: str) -> bool:
    """Whether it has only the letters of Western Europe, which every synthesizer knows."""
    return all(char <= "\xff" for char in text if char.isalpha())


def is_a_sound(recording: Path) -> bool:
    is_named_so = file_key(recording.name) in map(key, (*Sound, OPENING))
    return is_named_so and folder_meant(recording.parent.name) in (SOUNDS, None)


def shipped_folder(name: str, game: str = "") -> Path:
    """The clips of a language, ours or a guest game's, or the `SOUNDS`."""
    if game:
        return folders_of(game, "languages")[0] / name / "clips"
    return Path(__file__).with_name(SOUNDS) if name == SOUNDS else FOLDER / name / "clips"


@cache
def earlier_texts(language: str) -> dict[str, str | None]:
    """What earlier releases said, each with what is said in its place, if anything."""
    path = FOLDER / language / "earlier.toml"
    earlier = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    return {**dict.fromkeys(earlier.get("retired", ())), **earlier.get("reworded", {})}


@dataclass(frozen=True)
class Clip:
    """One audio file: a spoken sentence or a sound."""

    path: Path
    is_tidy: bool = False  # it was trimmed and levelled when it was made

    @property
    def name(self) -> str:
        """Like en/put-it-back-0a1b2c3d or sounds/die."""
        folder = self.path.parent
        return f"{folder.parent.name if folder.name == 'clips' else folder.name}/{self.path.stem}"

    def read(self) -> bytes:
        """A whole audio file. Raises UserError."""
        return read_bytes(self.path, LARGEST_FILE)


@dataclass(frozen=True)
class Clips:
    """The clips of one language. The lists are in order of preference, and empty where there is no clip."""

    language: str
    own: Path | None = None
    data: Path | None = None  # the data folder, with installed voices and rendered names

    @classmethod
    def of(cls, settings: Settings, language: str | None = None) -> "Clips":
        return cls(language or settings.language, settings.own_clips, data_dir(settings))

    def of_text(self, text: str) -> list[Clip]:
        """The text is a sentence, or a child's name with or without punctuation after it."""
        earlier = earlier_texts(self.language) if self.own else {}
        texts = [text, *(old for old, new in earlier.items() if new == text)]
        voice = voice_in_use(self.data, self.language) if self.data else None
        places = [voice.folder / self.language] if voice else []
        places += [folder / "clips" for folder in folders(self.language)]
        return [
            *self._recorded(NAMES, [text]),
            *self._recorded(self.language, [*map(clip_name, texts), *texts]),
            *_tidy(folder / f"{clip_name(text)}.ogg" for folder in places),
            *self._rendered_name(text),
        ]

    def of_name(self, name: str) -> list[Clip]:
        return [*self._recorded(NAMES, [name]), *self._rendered_name(name)]

    def of_sound(self, sound: str) -> list[Clip]:
        """`sound` is a `Sound` or OPENING."""
        return [*self._recorded(SOUNDS, [sound]), *_tidy([shipped_folder(SOUNDS) / f"{sound}.ogg"])]

    def of_call(self, texts: Iterable[str], sound: Sound | None = None) -> list[Clip]:
        """What to play for a cue, in order: its sound, then the texts from `Narrator.clips`."""
        choices = [self.of_sound(sound) if sound else [], *map(self.of_text, texts)]
        return [clips[0] for clips in choices if clips]

    def _recorded(self, folder: str, names: list[str]) -> list[Clip]:
        recorded = recordings(self.own, folder) if self.own else {}
        paths = (path for name in names for path in recorded.get(key(name), ()))
        return [Clip(path) for path in paths if _is_file(path)]

    def _rendered_name(self, name: str) -> list[Clip]:
        return _tidy([rendered_name(self.data, self.language, name)] if self.data else [])


def _tidy(paths: Iterable[Path]) -> list[Clip]:
    return [Clip(path, is_tidy=True) for path in paths if _is_file(path)]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a folder that may not be read, or a stick that was pulled
        return False

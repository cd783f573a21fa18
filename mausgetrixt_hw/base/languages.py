"""The languages, and their written words. Each is one folder in languages/, and nothing else lists them."""

import errno
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Self

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.installed_games import GUEST_PACKAGES, folders_of

FOLDER = Path(__file__).parents[1] / "languages"
DEFAULT = "en"
LANGUAGES = (DEFAULT, *sorted({path.parent.name for path in FOLDER.glob("*/language.toml")} - {DEFAULT}))


def folders(language: str) -> list[Path]:
    """Where its words and clips are, best first: ours, a guest game's, and that game's English."""
    guests = [folder for game in GUEST_PACKAGES for folder in folders_of(game, "languages")]
    codes = dict.fromkeys((language, DEFAULT))
    return [FOLDER / language, *(folder / code for code in codes for folder in guests)]


def files_of(language: str, topic: str) -> list[Path]:
    """TOPIC.toml, and the files in TOPIC/."""
    patterns = (f"{topic}.toml", f"{topic}/*.toml")
    return [path for folder in folders(language) for each in patterns for path in sorted(folder.glob(each))]


@cache
def own_words(language: str, topic: str) -> dict[str, Any]:
    """All that those files hold. A later file can add keys, also to a table, but changes none."""
    found: dict[str, Any] = {}
    for path in files_of(language, topic):
        for key, value in _read(path).items():
            if isinstance(value, dict) and isinstance(found.get(key), dict):
                found[key] = value | found[key]
            found.setdefault(key, value)
    return found


@cache
def words(language: str, topic: str) -> dict[str, Any]:
    """With English for whatever the language lacks."""
    return own_words(DEFAULT, topic) | own_words(language, topic)


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise UserError(f"{path}: {error}") from error


class Text(str):
    """A message in English that can be put into another language later, when the reader is known."""

    topic: str
    key: str
    facts: dict[str, object]

    def __new__(cls, topic: str, key: str, /, **facts: object) -> Self:
        text = super().__new__(cls, words(DEFAULT, topic)[key].format(**facts))
        text.topic, text.key, text.facts = topic, key, facts
        return text


def cause_of(error: Exception) -> Text:
    """An error as a fact of a message. Most have English words only, so other languages go by its number."""
    if error.args and isinstance(error.args[0], Text):
        return error.args[0]
    key = f"cause-{errno.errorcode.get(getattr(error, 'errno', None) or 0)}"
    text = str.__new__(Text, getattr(error, "strerror", None) or str(error))
    text.topic, text.key, text.facts = "faults", key if key in words(DEFAULT, "faults") else "cause-other", {}
    return text


def translated(message: object, language: str) -> str:
    """Of a `Text`, or of an error that was raised with one. Anything else stays as it is."""
    if isinstance(message, Exception) and len(message.args) == 1:
        return translated(message.args[0], language)
    if not isinstance(message, Text) or language == DEFAULT:
        return str(message)
    facts = {name: translated(fact, language) for name, fact in message.facts.items()}
    return str(words(language, message.topic)[message.key].format(**facts))


def in_every_language(message: object) -> dict[str, str]:
    return {language: translated(message, language) for language in LANGUAGES}


def say(language: str, topic: str, key: str, /, **facts: object) -> str:
    """A message for a reader whose language is known."""
    return translated(Text(topic, key, **facts), language)

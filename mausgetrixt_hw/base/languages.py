"""The languages, and their written words. Each is one folder in languages/, and nothing else lists them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Self

FOLDER = Path(__file__).parents[1] / "languages"
DEFAULT = "en"
LANGUAGES = (DEFAULT, *sorted({path.parent.name for path in FOLDER.glob("*/language.toml")} - {DEFAULT}))


@cache
def words(language: str, topic: str) -> dict[str, Any]:
    """What languages/LANGUAGE/TOPIC.toml or the files in TOPIC/ hold, with English for whatever they lack."""
    own = {key: text for path in files_of(language, topic) for key, text in _read(path).items()}
    return own if language == DEFAULT else words(DEFAULT, topic) | own


def files_of(language: str, topic: str) -> list[Path]:
    folder = FOLDER / language
    return sorted([*folder.glob(f"{topic}.toml"), *folder.glob(f"{topic}/*.toml")])


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


class Text(str):
    """A message in English that can be put into another language later, when the reader is known."""

    topic: str
    key: str
    facts: dict[str, object]

    def __new__(cls, topic: str, key: str, /, **facts: object) -> Self:
        text = super().__new__(cls, words(DEFAULT, topic)[key].format(**facts))
        text.topic, text.key, text.facts = topic, key, facts
        return text


def translated(message: object, language: str) -> str:
    """Of a `Text`, or of an error that was raised with one. Anything else stays as it is."""
    if isinstance(message, Exception) and len(message.args) == 1:
        return translated(message.args[0], language)
    if not isinstance(message, Text):
        return str(message)
    facts = {name: translated(fact, language) for name, fact in message.facts.items()}
    return str(words(language, message.topic)[message.key].format(**facts))


def say(language: str, topic: str, key: str, /, **facts: object) -> str:
    """A message for a reader whose language is known."""
    return translated(Text(topic, key, **facts), language)

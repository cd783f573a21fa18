"""All that the companion can say."""

from importlib import import_module
from pathlib import Path

import mausgetrixt_hw
from mausgetrixt_hw.announce.catalogue import Catalogue, phrases_path
from mausgetrixt_hw.base.cues import CueKind, Topic
from mausgetrixt_hw.base.errors import UserError


def topics() -> list[Topic]:
    """Those of every calls.py in the package."""
    root = Path(mausgetrixt_hw.__file__).parent
    paths = (path.relative_to(root.parent).with_suffix("") for path in sorted(root.rglob("calls.py")))
    modules = (import_module(".".join(path.parts)) for path in paths)
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Topic))
    return list(dict.fromkeys(found))


def texts(language: str) -> list[str]:
    """The text of each clip, once."""
    catalogue = Catalogue(language)
    kinds = (kind for topic in topics() for kind in topic.kinds)
    return list(dict.fromkeys(text for kind in kinds for text in _texts_of(kind, catalogue)))


def _texts_of(kind: CueKind, catalogue: Catalogue) -> list[str]:
    path = phrases_path(catalogue.language, kind.topic)
    try:
        return list(catalogue.clip_texts(kind))
    except KeyError as error:
        raise UserError(f"{path}: the phrase for {kind.name} needs {error}, which is not there") from error
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"{path}: {error}") from error

"""What the doctor has found about one part of the box, in the reader's language."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from mausgetrixt_hw.announce.catalogue import Catalogue
from mausgetrixt_hw.base.languages import say, translated, words
from mausgetrixt_hw.upkeep.calibration.calls import finding_cue
from mausgetrixt_hw.upkeep.calibration.findings import Finding

_catalogue = cache(Catalogue)


class Status(StrEnum):
    """How bad it is."""

    OK = "ok"
    UNTESTED = "untested"  # only a person can tell
    WARNING = "warning"  # one can play
    FAILED = "failed"


class Check(NamedTuple):
    """What was found, and what to do about it. `part` and `status` are the same in every language."""

    part: str
    status: Status
    found: str
    fix: str = ""


class Wording:
    """Words checks from languages/LANGUAGE/doctor.toml. On the page, a fix names buttons, not commands."""

    def __init__(self, language: str, on_page: bool = False) -> None:
        self.language, self._endings = language, ("page-fix", "fix") if on_page else ("fix",)

    def __call__(self, key: str, **facts: object) -> str:
        return say(self.language, "doctor", key, **facts)

    def check(self, part: str, status: Status, key: str, fix: str | None = None, **facts: object) -> Check:
        """The fix is that of the same key, unless another is named."""
        return Check(part, status, self(key, **facts), self.fix(fix or key, **facts))

    def fix(self, key: str, **facts: object) -> str:
        """Empty if there is nothing to do."""
        for ending in self._endings:
            if f"{key}-{ending}" in words(self.language, "doctor"):
                return self(f"{key}-{ending}", **facts)
        return ""

    def refusal(self, part: str, message: object) -> Check:
        """A failed check from a driver's error, whose first sentence is the cause and the rest the fix."""
        found, stop, fix = translated(message, self.language).replace(".\n", ". ", 1).partition(". ")
        return Check(part, Status.FAILED, found + stop.strip(), fix)

    def names(self, things: Iterable[str], joint: str = ", ") -> str:
        """Of buttons or lights."""
        return joint.join(self(f"name-{thing}") for thing in things)


def listed(things: Iterable[int] | Iterable[str]) -> str:
    return ", ".join(map(str, sorted(things)))


def can_play(checks: Iterable[Check]) -> bool:
    return all(check.status is not Status.FAILED for check in checks)


def describe(finding: Finding, language: str = "en") -> str:
    """A calibration's finding in writing: what the voice says of it, and its inputs."""
    text = " ".join(_catalogue(language).phrase(finding_cue(finding)))
    return f"{text} ({', '.join(finding.inputs)})" if finding.inputs else text

"""All that a calibration says, and the word about a shifted sensor after a set-up."""

from collections.abc import Sequence
from enum import StrEnum

from mausgetrixt_hw.base.cues import Cue, Signal, Sound, Topic, Weight
from mausgetrixt_hw.sensing.kits import HOLES, Sensor
from mausgetrixt_hw.upkeep.calibration.findings import Finding, Fix


class Skip(StrEnum):
    """How the builder gets past a hole that does not answer, or past an objection that is wrong."""

    FLAG = "flag"
    TUFT = "tuft"  # by taking another one out and putting it back, which shows that somebody is there
    FILL = "fill"  # by filling another one and emptying it, twice, as there is no tuft to take
    WAIT = "wait"  # it was skipped before, so there is nothing to lose


TOPIC = Topic("calibration")
_cue = TOPIC.cue
_VITAL = Weight.VITAL  # without its words there is no calibration, whatever the talk setting
_HOLE: dict[str, Sequence[int]] = {"hole": HOLES}
_BUTTONS = {"buttons": (0, 1)}  # whether the box has any
_MOVES = ("fill", "plant", "reseat", "strip", "pull")

RESUME = _cue("resume", weight=_VITAL, signal=Signal.QUESTION, fresh=True)
EMPTY_GARDEN = _cue("empty-garden", weight=_VITAL, signal=Signal.READY, fresh=True)
EMPTY_HOLE = _cue("empty-hole", _HOLE, weight=_VITAL, signal=Signal.READY)
ARRANGE = _cue("arrange", {"move": _MOVES, **_HOLE}, weight=_VITAL, fresh=True)
PRESS_DONE = _cue("press-done", weight=_VITAL)
ROUND = _cue(
    "round", {"move": _MOVES, **_HOLE}, weight=_VITAL, sound=Sound.CLICK, signal=Signal.READY, fresh=True
)
NEXT = _cue("next", _HOLE, weight=_VITAL, sound=Sound.CLICK, signal=Signal.READY, fresh=True)
NO_ANSWER = _cue("no-answer", {**_HOLE, "skip": tuple(Skip)}, weight=_VITAL, signal=Signal.QUESTION)
DISTURBED = _cue(
    "disturbed", _HOLE | _BUTTONS, weight=_VITAL, sound=Sound.OOPS, signal=Signal.MISHAP, fresh=True
)
IF_WRONG = _cue("if-wrong", {"skip": (Skip.TUFT, Skip.FILL)}, weight=_VITAL, signal=Signal.QUESTION)
TUFT_TOO = _cue("tuft-too", weight=_VITAL, sound=Sound.OOPS, signal=Signal.MISHAP, fresh=True)
ONLY_ONE = _cue("only-one", _HOLE, weight=_VITAL, sound=Sound.OOPS, signal=Signal.MISHAP, fresh=True)
NOT_EMPTY = _cue(
    "not-empty",
    {"where": ("garden", "hole"), **_BUTTONS},
    weight=_VITAL,
    sound=Sound.OOPS,
    signal=Signal.MISHAP,
    fresh=True,
)
LOST = _cue("no-readings", weight=_VITAL, signal=Signal.FAULT, fresh=True)

MEASURED = _cue("measured", {"faults": (0, 1)}, weight=_VITAL, sound=Sound.HARVEST, fresh=True)
FINDING = _cue(
    "finding",
    {"sensor": tuple(Sensor), "fix": tuple(Fix), "mm": (1, 2, 3), "other": (1,), **_HOLE},
    weight=_VITAL,
    signal=Signal.FAULT,
)
MORE_FINDINGS = _cue("more-findings", weight=_VITAL)
WORSE = _cue("worse", _BUTTONS, weight=_VITAL, signal=Signal.QUESTION)
_ENDINGS = ("saved", "failed", "declined", "stopped", "unsaved")
ENDED = _cue("ended", {"how": _ENDINGS}, weight=_VITAL, signal=Signal.READY)


def finding_cue(finding: Finding) -> Cue:
    other = finding.other or finding.hole  # its clips are those of `hole`, so one value is enough to render
    return FINDING(hole=finding.hole, sensor=finding.sensor, fix=finding.fix, mm=finding.mm, other=other)

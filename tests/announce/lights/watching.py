"""Reading the lamps as a child would: by counting blinks."""

from importlib import import_module
from itertools import product
from pathlib import Path

import mausgetrixt_hw
from mausgetrixt_hw.announce.lights import LightShow

OPENING_MS = 400
PACKAGE = Path(mausgetrixt_hw.__file__).parent
KINDS = [
    kind
    for calls in sorted(PACKAGE.glob("*/calls.py"))
    for kind in import_module(f"mausgetrixt_hw.{calls.parent.name}.calls").TOPIC.kinds
]


def every_cue(kind):
    return [kind(**dict(zip(kind.facts, values, strict=True))) for values in product(*kind.facts.values())]


def film(script, until):
    """Each change of the lamps with its time, while the script's (time, cue, cue, ...) are announced."""
    show, script, frames, t = LightShow(OPENING_MS), list(script), [], 0
    while t < until:
        while script and script[0][0] == t:
            for cue in script.pop(0)[1:]:
                show.announce(cue.at(t))
        if not frames or show.lamps(t) != frames[-1][1]:
            frames.append((t, show.lamps(t)))
        t = min(show.next_change(t) or until, script[0][0] if script else until)
    return frames


def watch(*script, until=12_000, since=0):
    """The rhythms seen with no sense of colour. "~" follows a lamp that is still on after two seconds."""
    frames = [frame for frame in film(script, until) if frame[0] >= since]
    seen = ""
    for (start, lamps), (end, _) in zip(frames, [*frames[1:], (until, None)], strict=True):
        letter = " cmb"[any(lamps.rgb) + 2 * lamps.mouse]
        if letter == " ":
            seen += " " * (end - start > 200)
        else:
            seen += (letter.upper() if end - start > 400 else letter) + "~" * (end - start > 2000)
    return seen.split()

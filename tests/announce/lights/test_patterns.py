import re
from collections import defaultdict

from mausgetrixt_hw.announce.light_patterns import patterns_for
from mausgetrixt_hw.base.cues import Signal
from tests.announce.lights.watching import KINDS, OPENING_MS, PACKAGE, every_cue, watch

FACTS_SHOWN = {
    Signal.HANG: ("colour", "kind"),
    Signal.ROLL: ("face",),
    Signal.SHOW_MOUSE: ("colour",),
    Signal.PLAYER: ("player",),
    Signal.GOAT: ("goat",),
    Signal.QUESTION: ("about",),
    Signal.OWN: ("kind", "row"),
}
ROW = re.compile(r"^\|.*\| `([a-z0-9 -]+)` \| `([cmbCMB]+)`( steady)? \| ([a-z ]*?) ?\|$", re.MULTILINE)


def own(cue):
    return patterns_for(cue)[0]


def meaning(cue):
    facts = [str(cue.facts[name]) for name in FACTS_SHOWN.get(cue.kind.signal, ()) if name in cue.facts]
    if cue.kind.signal is Signal.OWN:
        return " ".join([cue.kind.name, cue.facts["colour"], *facts])
    return " ".join([cue.kind.signal.name.lower().replace("_", "-"), *facts])


CUES = [cue for kind in KINDS if kind.signal not in (None, Signal.SCORE) for cue in every_cue(kind)]
CUES = [cue for cue in CUES if not cue.is_belated]
SAMPLES = {(cue.kind.topic, meaning(cue)): cue for cue in CUES}


def test_a_meaning_always_looks_the_same():
    assert all(own(cue) == own(SAMPLES[cue.kind.topic, meaning(cue)]) for cue in CUES)


def test_all_meanings_differ_with_colour_removed():
    meanings = defaultdict(set)
    for (topic, name), cue in SAMPLES.items():
        rhythm = watch((0, cue), until=OPENING_MS + 12_000)[0]
        # Each game numbers its own questions.
        meanings[rhythm, topic if cue.kind.signal is Signal.QUESTION else None].add(name)
        assert (cue.kind.signal is Signal.QUESTION) == (set(rhythm) <= set("bB"))
    assert len(meanings) > 30
    assert [names for names in meanings.values() if len(names) > 1] == []


def test_the_lamps_play_each_rhythm_as_it_is_written():
    for cue in SAMPLES.values():
        pattern = own(cue)
        assert watch((0, cue))[0] == pattern.rhythm + "~" * pattern.steady


def test_the_manual_lists_exactly_these_patterns():
    page = (PACKAGE.parent / "docs" / "lights.md").read_text("utf-8")
    patterns = {(name, own(cue)) for (_, name), cue in SAMPLES.items()}
    assert set(ROW.findall(page)) == {
        (name, p.rhythm, " steady" * p.steady, "" if set(p.rhythm) <= set("mM") else p.colour)
        for name, p in patterns
    }

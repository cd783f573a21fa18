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
ROWS = {  # how a meaning begins, and words from its row in the manual
    r"hang \w+ mouse": "Hang a mouse",
    r"hang \w+ root": "Hang a root",
    r"hang \w+ any": "Hang any piece",
    "show-mouse": "Lift this mouse",
    "goat ": "this goat's turn",
    "ready": "Play on",
    "roll mouse": "the mouse's turn",
    r"roll \d": "so many spaces",
    "roll": "was rolled",
    r"nibble \w+": "in this row",
    "nibble": "has finished",
    "harvest": "Keep the root",
    "catch": "is caught",
    r"miss \w+ root": "this root back",
    r"miss \w+ mouse": "this mouse back",
    "miss": "Put it back",
    "mishap": "Something is wrong",
    "fault": "Sensors are lost",
    "goats-win": "The goats win",
    "mouse-wins": "The mouse wins",
    "player": "this player",
}
COUNTS = {"blue": 1, "pink": 2, "yellow": 3, "any": 4, "clover": 4, "front": 1, "middle": 2, "back": 3}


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


def test_each_pattern_can_be_read_by_the_manual():
    page = (PACKAGE.parent / "docs" / "lights.md").read_text("utf-8")
    table = re.findall(r"^\| (.*) \| `([cmbCMB+]+)`(, steady)? \|$", page, re.MULTILINE)
    assert len(table) == len(ROWS)
    for (_, name), cue in SAMPLES.items():
        if cue.kind.signal is Signal.QUESTION:
            continue
        words = next(words for start, words in ROWS.items() if re.match(start, name))
        ((_, rhythm, steady),) = [row for row in table if words in row[0]]
        for word in name.split():
            if count := int(word) if word.isdigit() else COUNTS.get(word):
                rhythm = re.sub(r"(.)\+", r"\1" * count, rhythm, count=1)
        assert (rhythm, bool(steady)) == (own(cue).rhythm, own(cue).steady), name


def test_the_questions_have_the_numbers_that_the_manual_gives_them():
    numbered = defaultdict(dict)
    for (topic, name), cue in SAMPLES.items():
        if cue.kind.name == "question" and not (rhythm := own(cue).rhythm).startswith("bB"):
            numbered[topic][5 * rhythm.count("B") + rhythm.count("b")] = name.removeprefix("question ")
    assert {
        " ".join(names[number] for number in range(1, len(names) + 1)) for names in numbered.values()
    } == {
        "keeping mouse earlier blunder nibbled kept empty more",
        "lure giver caught wrong-place wrong-cheese wrong-space who"
        " build-2 build-3 build-4 take lose rob jump dog-bone",
    }

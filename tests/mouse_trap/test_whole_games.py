import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mausgetrixt_hw.announce.catalogue import Catalogue
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.events import Answer, Done, Resume, Roll, Undo
from mausgetrixt_hw.games.mouse_trap.entry import GAME
from mausgetrixt_hw.games.mouse_trap.players import next_press
from mausgetrixt_hw.mouse_trap.board import Kind, Space
from mausgetrixt_hw.mouse_trap.calls import TOPIC
from mausgetrixt_hw.mouse_trap.events import (
    Cage,
    CageSwitch,
    CorrectCheese,
    CorrectPlace,
    CorrectSpace,
    CountUp,
    ElectronicRoll,
    Lure,
    Take,
)
from mausgetrixt_hw.recording.reader import parse_recording, read_recording
from mausgetrixt_hw.recording.replay import replay
from tests.mouse_trap.scenes import Box

SAMPLE = Path(__file__).parents[1] / "samples" / "mouse-trap-game-1.jsonl"


def play_on(box, rng, real_die=True):
    """Returns the buttons that it took to finish the game."""
    used = set()
    for _ in range(5000):
        box.wait(3)
        if (press := next_press(box.view, rng, real_die)) is None:
            break
        used.add(press.button)
        if press.button is Button.CAGE:
            box.cage(down=True)
        else:
            box.press(press.button)
        box.cage(down=False)
    assert box.referee.finished
    return used


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("cage_switch", [False, True])
def test_four_buttons_play_a_whole_game_that_replays_alike(players, cage_switch):
    box = Box([0] * players, cage_switch=cage_switch, seed=players)
    assert play_on(box, Random(players), real_die=False) <= {"roll", "done", "yes", "no", "cage"}
    again = replay(parse_recording(box.recording(), "game"))
    assert (list(again.cues), again.referee.verdict()) == (box.cues, box.referee.verdict())
    heard = [cue.kind.name for cue in box.cues]
    assert (heard.count("build"), heard.count("caught"), heard.count("winner")) == (23, players - 1, 1)
    assert "refused" not in heard


def test_the_score_changes_with_every_turn():
    box = Box([45, 45], parts=23)
    scores = []
    for _ in range(4):
        box.press(6)
        scores.append(json.dumps(box.referee.score()))
    assert len(set(scores)) == 4


def test_a_recording_of_format_1_still_replays():
    verdict = replay(read_recording(SAMPLE)).referee.verdict()
    assert verdict == {
        "winner": 3,
        "parts": 23,
        "pile": 0,
        "players": [{"space": None, "cheese": 0}, {"space": None, "cheese": 0}, {"space": 46, "cheese": 52}],
    }


@pytest.mark.parametrize("seed", range(6))
def test_mashing_never_leads_to_a_dead_end(seed):
    rng, box = Random(seed), Box([45, 36, 48], [20, 15, 15], parts=21, cage_switch=seed % 2 == 0)
    buttons = [*Button, *[Button.YES, Button.NO] * 4]
    for _ in range(600):
        box.wait(rng.choice([0, 0, 1, 3, 70]))
        button, held = rng.choice(buttons), rng.random() < 0.1
        if button is Button.CAGE:
            box.cage(down=rng.random() < 0.5)
        elif held and (button is Button.NO or box.referee.finished):
            box.undo()
        else:
            box.press(button, held=held)
    box.wait(70)
    play_on(box, rng)


player, space = st.integers(1, 4), st.integers(0, 59)
printed = st.sampled_from([Space(Kind.SAFE), Space(Kind.CRANK), Space(Kind.ROB, 2), Space(Kind.JUMP, 49)])
events = st.one_of(
    st.sampled_from([Done(), Undo(), Resume(), CountUp()]),
    *(st.builds(kind, st.integers(1, 6)) for kind in (Roll, ElectronicRoll)),
    *(st.builds(kind, st.booleans()) for kind in (Answer, Cage, CageSwitch)),
    st.builds(Lure, player),
    st.builds(Take.split, st.dictionaries(player, st.integers(0, 3))),
    st.builds(CorrectPlace, player, space),
    st.builds(CorrectCheese, player, st.integers(0, 52)),
    st.builds(CorrectSpace, space, printed),
)


@given(
    first=st.sampled_from([Roll(1), Roll(3), Resume()]),
    steps=st.lists(st.tuples(st.sampled_from([0, 2, 30, 60]), events), min_size=10, max_size=40),
)
@settings(max_examples=60)
def test_no_order_of_events_raises_or_loses_cheese(first, steps):
    box = Box([45, 49, 47], [2, 25, 25], parts=23, cage_switch=True)
    for seconds, event in [(0, first), *steps]:
        box.t += seconds * 1000
        box.feed(event)
        view = json.loads(json.dumps(box.view))
        assert view["pile"] + sum(box.cheese) == 52
        assert (deadline := box.referee.next_deadline()) is None or deadline >= box.t
    assert [cue.t for cue in box.cues] == sorted(cue.t for cue in box.cues)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"roll": 7}, '"roll"'),
        ({"roll": "blue"}, '"roll"'),
        ({"roll": True}, '"roll"'),
        ({"lure": 0}, '"lure"'),
        ({"take": [2]}, '"take"'),
        ({"take": {"5": 1}}, '"take"'),
        ({"take": {"2": 10**9}}, '"take"'),
        ({"cage": None}, '"cage"'),
        ({"done": 1}, '"done"'),
        ({"correct_place": {"player": 1}}, '"space" is missing'),
        ({"correct_space": {"space": 4, "is": ["start"]}}, "space 4"),
    ],
)
def test_a_bad_line_is_told_its_key(line, cause):
    with pytest.raises(UserError, match=cause):
        GAME.events(line)


def test_unknown_keys_are_skipped():
    assert GAME.events({"t": 5, "weather": "fine", "roll": 2}) == [Roll(2)]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"players": 5}, '"players"'),
        ({"board": "mine"}, '"board"'),
        ({"board": ["start", 7]}, "space 1"),
        ({"timings": {"die": -1}}, '"die"'),
        ({"cage_switch": "yes"}, '"cage_switch"'),
    ],
)
def test_a_bad_header_is_told_its_key(keys, cause):
    with pytest.raises(UserError, match=cause):
        GAME.referee({"players": 2} | keys)


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_it_can_say_fits_into_200_clips(language):
    catalogue = Catalogue(language)
    assert 100 < len({text for kind in TOPIC.kinds for text in catalogue.clip_texts(kind)}) <= 200

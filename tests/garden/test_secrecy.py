"""Games that differ only in the mouse player's secrets seem the same to the goats, to the millisecond."""

import pytest

from mausgetrixt_hw.garden.explaining.tracker import Tracker
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.sensing.kits import Kit
from tests.announce import offline
from tests.garden.twins import WAYS_TO_PLAY, noticed, play_pair, play_twins, words
from tests.scenes import BLUE_MOUSE, PINK_MOUSE, YELLOW_MOUSE, Scene


@pytest.mark.sampled(38)
@pytest.mark.parametrize(("kit", "presses"), WAYS_TO_PLAY)
@pytest.mark.parametrize("seed", range(6))
def test_words_lights_and_page_keep_the_secrets(kit, presses, seed):
    one, other = play_pair(kit, presses, seed)
    assert one.garden.tufts != other.garden.tufts or one.garden.outcome()
    for ones, others in zip(noticed(one), noticed(other), strict=True):
        assert ones == others


@pytest.mark.parametrize("button", [None, "done", "blue"])
def test_the_call_of_the_second_mouse_does_not_show_that_the_last_has_moved(button):
    def heard(moves):
        table = Scene("ring").ready()
        table.keep_unrolled(BLUE_MOUSE, PINK_MOUSE)
        table.nibble(21)
        end = table.t + 5000
        if moves:
            table.move_mouse(YELLOW_MOUSE, to=21)
        table.wait_ms(end - table.t)
        table.press(button) if button else table.pull(4)
        return table.news()

    assert heard(moves=True) == heard(moves=False)


def test_the_audio_is_the_same_sample_for_sample():
    one, other = play_twins(Kit.DUAL, SetupMode.ORDERED, seed=1, turns=10)
    assert one.garden.tufts != other.garden.tufts
    audio = [offline.render(twin.cues, twin.table.host.settings) for twin in (one, other)]
    assert any(audio[0])
    assert audio[0] == audio[1]


def test_the_twins_would_show_a_leak(monkeypatch):
    """If bluffs stay in the search, they move the moments at which things are sure."""
    monkeypatch.setattr(Tracker, "forgets_a_bluff", lambda *_: False)
    pairs = (play_pair(Kit.DUAL, 0.0, seed) for seed in range(6))
    assert any(words(one.cues) != words(other.cues) for one, other in pairs)

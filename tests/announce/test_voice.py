"""The voice with a card that the test turns by hand."""

from dataclasses import replace
from queue import SimpleQueue

import pytest

from mausgetrixt_hw.announce.catalogue import Catalogue
from mausgetrixt_hw.announce.mixer import BLOCK
from mausgetrixt_hw.announce.voice import Voice
from mausgetrixt_hw.base.cues import Topic
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.hardware.speaker import NoSound
from tests.announce.listening import LOUD, clip

QUESTION = calls.QUESTION(about="mouse", face="blue")


class Card:
    """Each try to open it waits for the test's word."""

    def __init__(self):
        self.tries, self.answers, self.closed = SimpleQueue(), SimpleQueue(), 0

    def open(self, name, rate, block_ms, source):
        self.source = source
        self.tries.put(name)
        if problem := self.answers.get(timeout=10):
            raise NoSound(problem)
        return self

    def close(self):
        self.closed += 1

    def play(self, blocks):
        return b"".join(self.source(BLOCK) for _ in range(blocks))


@pytest.fixture
def card():
    return Card()


@pytest.fixture
def voice(card):
    voice = Voice(LOUD, card.open, patience=60)
    card.answers.put(None)
    assert voice.ready(10)
    yield voice
    voice.close()
    assert card.closed == 1


def test_it_is_busy_until_the_last_word_has_left_the_card(voice, card):
    assert not voice.busy
    voice.announce(QUESTION)
    assert not voice.wait(0)
    words = clip("Is it a mouse?")
    assert card.play(len(words) // (2 * BLOCK) + 6).startswith(words)
    assert voice.busy
    card.play(10)
    assert voice.wait(0)


def test_the_nibbling_does_not_keep_a_command_waiting(voice, card):
    voice.announce(calls.MOUSE_TURN(face="mouse"))
    card.play(150)
    assert not voice.busy
    assert any(card.play(10))


def test_settings_change_between_two_cues(voice, card):
    voice.announce(QUESTION)
    voice.apply(replace(LOUD, language="de"))
    voice.announce(calls.ROLL(face="blue"))
    audio = card.play(200)
    german = Catalogue("de").phrase(calls.ROLL(face="blue"))[0]
    assert audio.index(clip("Is it a mouse?")) < audio.index(clip(german, "de"))


def test_a_cue_without_a_phrase_does_not_end_the_stream(voice, card, caplog):
    for cue in (Topic("garden").cue("yodel")(), Topic("alps").cue("yodel")(), calls.DIE()):
        voice.announce(cue)
    assert card.play(50).startswith(clip("<die>"))
    assert len(caplog.messages) == 2


def test_without_a_card_it_says_why_once_and_keeps_no_old_news(card, caplog, mocker):
    mocker.patch("mausgetrixt_hw.announce.voice._OPENS_WITHIN", 1e9)  # or a busy machine looks like a hang
    caplog.set_level("WARNING", "mausgetrixt_hw.announce.voice")  # `doctor` and `calibrate` silence it
    voice = Voice(replace(LOUD, sound_card="USB"), card.open, patience=0.001)
    voice.announce(QUESTION)
    for _ in range(3):
        assert card.tries.get(timeout=10) == "USB"
        card.answers.put("it is unplugged")
    card.tries.get(timeout=10)
    assert (voice.problem, voice.busy, voice.wait(60)) == ("it is unplugged", False, True)
    assert caplog.messages == ["no sound: it is unplugged"]
    assert not any(card.play(10))
    for _ in range(1000):
        card.answers.put("it is unplugged")
    voice.close()

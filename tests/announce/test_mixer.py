from array import array
from dataclasses import replace

import pytest

from mausgetrixt_hw.announce.mixer import RATE, Mixer
from mausgetrixt_hw.announce.playlist import Playlist, is_spoken
from mausgetrixt_hw.box import calls as box
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Talk
from mausgetrixt_hw.tabletop.timings import Timings
from tests.announce.listening import LOUD, Hearing, StandIns
from tests.announce.offline import render

IS_IT_A_MOUSE = calls.QUESTION(about="mouse", face="blue")
HARVEST = (
    calls.ROOT(),
    calls.SOIL_TILE(),
    calls.SCORE(roots=3, mice=0, news="roots"),
    calls.NEXT_GOAT(goat=2),
)
PULLS = (calls.ROOT(), calls.MOUSE(colour="pink"), calls.MISS(tuft="out"))


def test_a_harvest_is_an_opening_a_sound_and_then_the_words():
    assert Hearing(*HARVEST).starts == [
        ("<opening>", 0),
        ("<harvest>", 600),
        ("You can keep it!", 800),
        ("Cover the hole.", 1880),
        ("You have 3 roots.", 2960),
        ("Now Billy.", 4040),
    ]


def test_the_ring_kit_has_a_shorter_opening():
    assert ("<harvest>", 400) in Hearing(calls.ROOT(), kit=Kit.RING).starts


def pull_without_a_roll(t, colour, goat, *news):
    return [cue.at(t) for cue in (calls.FOUND(kind="root", colour=colour), calls.NEXT_GOAT(goat=goat), *news)]


def test_an_earlier_keep_does_not_sound_like_the_pull_in_the_hand():
    news = (calls.ROOT(when="earlier"), calls.SCORE(roots=3, mice=0, news="roots"))
    heard = Hearing(*pull_without_a_roll(0, "blue", 2, *news))
    assert heard.names == ["<opening>", "A blue root.", "Now Billy.", "You have 3 roots."]


def test_quick_goats_hear_neither_a_stale_name_nor_a_stale_aside():
    first = pull_without_a_roll(0, "blue", 2, calls.ROOTS_LEFT(count=4))
    heard = Hearing(*first, *pull_without_a_roll(1000, "pink", 3))
    assert heard.names == ["<opening>", "A blue root.", "<opening>", "A pink root.", "Go, Pepper!"]


def test_the_mouses_tune_plays_until_the_goats_may_look_again():
    turn = (calls.THROW(), calls.MOUSE_TURN(face="mouse"), calls.LOOK_AWAY(), calls.TUNE_AGAIN().at(15_000))
    assert Hearing(*turn, calls.LOOK_AGAIN().at(30_000)).nibbling == [(0, 30_000)]


def test_a_second_tune_starts_from_its_beginning():
    first = render([calls.TUNE_AGAIN(), calls.CLICK().at(2000)], replace(LOUD, talk=Talk.SOUNDS))
    cues = [calls.LOOK_AWAY(), calls.TUNE_AGAIN().at(3000), calls.CLICK().at(5000)]
    assert render(cues, replace(LOUD, talk=Talk.SOUNDS))[2 * 3 * RATE :] == first


@pytest.mark.parametrize("opening", [0, 100, 1000])
def test_the_opening_lasts_as_long_as_it_is_set(opening):
    assert ("<harvest>", opening) in Hearing(calls.ROOT(), timings=Timings(opening=opening)).starts


def test_all_pulls_sound_the_same_until_the_opening_is_over():
    heard = [render([pull], LOUD) for pull in PULLS]
    assert len({audio[: 2 * RATE * 600 // 1000] for audio in heard}) == 1
    assert len({audio[: 2 * RATE * 640 // 1000] for audio in heard}) == 3


@pytest.mark.parametrize(("lifted", "opening"), [(0, 400), (1, 400), (19, 400), (0, 410), (15, 390)])
def test_a_tuft_that_drops_back_in_the_last_millisecond_reveals_nothing_now_or_later(lifted, opening):
    def heard(pull):
        touch = [
            pull.at(lifted),
            calls.NEXT_GOAT(goat=1).at(lifted),
            calls.DROPPED_BACK().at(lifted + opening),
        ]
        return render([*touch, calls.ROOT().at(1000)], replace(LOUD, timings=Timings(opening=opening)))

    assert len({heard(pull) for pull in PULLS}) == 1


def test_dropping_back_takes_the_whole_call_and_spares_what_came_before():
    heard = Hearing(
        calls.ROLL(face="blue"), *HARVEST, IS_IT_A_MOUSE, calls.CLICK(), calls.DROPPED_BACK().at(100)
    )
    assert (heard.names, heard.clicks) == (["Look for blue."], [])


def test_dropping_back_twice_takes_nothing_more():
    dropped = calls.DROPPED_BACK()
    assert Hearing(calls.ROOT(), dropped, calls.ROLL(face="pink"), dropped).names == ["Look for pink."]


def test_a_new_roll_cuts_off_stale_talk():
    heard = Hearing(*HARVEST, calls.DIE().at(1000), calls.ROLL(face="pink").at(1000))
    assert heard.starts[2:] == [("You can keep it!", 800), ("<die>", 1000), ("Look for pink.", 1200)]


def test_cut_off_talk_fades_instead_of_popping():
    audio = array(
        "h", render([calls.SOIL_TILE(), calls.DROPPED_BACK(), calls.DIE().at(100)], LOUD, StandIns())
    )
    assert audio[1599:1601].tolist() == [4, 8 + 3]
    assert audio[1680] == 8


def test_questions_and_winners_outlast_any_roll():
    heard = Hearing(IS_IT_A_MOUSE, calls.SOIL_TILE(), calls.MOUSE_WINS(), calls.DIE().at(500))
    assert heard.names[:2] == ["Is it a mouse?", "<mouse-fanfare>"]
    assert "wins" in heard.names[2]
    assert heard.names[3:] == ["<die>"]
    assert heard.lengths[0] == 1000


def test_mashing_does_not_pile_up_a_question():
    assert Hearing(*(IS_IT_A_MOUSE.at(t) for t in range(0, 900, 50))).names == ["Is it a mouse?"] * 2


def test_endless_talk_loses_its_oldest_words_but_no_question():
    playlist = Playlist()
    playlist.add(IS_IT_A_MOUSE, ("Is it a mouse?",), "en")
    for number in range(500):
        playlist.add(calls.SOIL_TILE(), (str(number),), "en")
    names = [part.name for part in playlist.waiting]
    assert (len(names), names[0], names[-1]) == (200, "Is it a mouse?", "499")


def test_the_nibbling_goes_on_under_speech_until_another_sound():
    heard = Hearing(
        calls.DIE(),
        calls.MOUSE_TURN(face="mouse"),
        calls.DIE_WAITS(waiting="mouse").at(3000),
        calls.CLICK().at(9000),
        calls.NIBBLE().at(9000),
    )
    assert (heard.nibbling, heard.clicks) == ([(0, 9000)], [9000])
    assert ("The mice are hungry!", 200) in heard.starts


def test_a_quick_mouse_player_hears_each_click_at_once_and_only_the_latest_order():
    hanging = []
    for t, colour in ((0, "blue"), (300, "pink"), (600, "yellow")):
        hanging += [calls.HUNG().at(t), calls.HANG(colour=colour, kind="mouse").at(t)]
    heard = Hearing(calls.ROLL(face="blue"), *hanging)
    assert (heard.clicks, heard.names[1:]) == ([0, 300, 600], ["Hide the yellow mouse."])


def test_terse_mode_leaves_out_the_asides():
    assert Hearing(*HARVEST, talk=Talk.TERSE).names == [
        "<opening>",
        "<harvest>",
        "Keep it!",
        "You have 3 roots.",
        "Now Billy.",
    ]


def test_sounds_only_mode_still_asks():
    assert Hearing(*HARVEST, IS_IT_A_MOUSE, talk=Talk.SOUNDS).names == [
        "<opening>",
        "<harvest>",
        "Is it a mouse?",
    ]


def test_sounds_only_mode_leaves_the_menu_its_words():
    assert is_spoken(box.REPLY, Talk.SOUNDS)


def test_leafing_through_the_menu_reads_the_item_that_a_yes_would_choose():
    first, second, third = (box.ITEM(what=item) for item in list(box.Item)[:3])
    heard = Hearing(IS_IT_A_MOUSE, first.at(100), second.at(300), third.at(500))
    assert heard.names == ["Is it a mouse?", *Hearing(third).names]


def test_an_offer_that_is_taken_early_is_not_read_out_over_the_new_game():
    welcome = calls.WELCOME(how="hang").at(300)
    heard = Hearing(box.OFFER(what="five-roots"), welcome)
    assert heard.names == ["That was three wins in a row!", *Hearing(welcome).names]


def test_variants_take_turns():
    heard = Hearing(*[calls.SOIL_TILE()] * 4).names
    assert len(set(heard)) == 3
    assert heard[3] == heard[0]


def test_a_change_of_language_is_for_the_cues_after_it():
    library = StandIns()
    mixer = Mixer(LOUD, library)
    mixer.add(IS_IT_A_MOUSE)
    mixer.apply(replace(LOUD, language="de"))
    mixer.add(calls.ROLL(face="blue"))
    while mixer.busy:
        mixer.block()
    assert library.names[1:] == ["Is it a mouse?", "Such Blau."]


def test_each_step_of_volume_is_three_decibels():
    peaks = [max(array("h", render([calls.DIE()], replace(LOUD, volume=volume)))) for volume in (10, 8, 1)]
    assert [peak / peaks[0] for peak in peaks] == pytest.approx([1, 0.501, 0.0447], rel=0.01)


def test_loud_layers_are_clipped_instead_of_wrapping_round():
    class Shouting:
        def sound(self, *_):
            return array("h", [30000] * 320)

        words = sound

    assert array("h", render([calls.MOUSE_TURN(face="mouse")], LOUD, Shouting()))[0] == 32767

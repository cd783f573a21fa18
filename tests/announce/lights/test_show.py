from itertools import accumulate, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mausgetrixt_hw.announce.lights import LightShow
from mausgetrixt_hw.base.board import Lamps
from mausgetrixt_hw.base.cues import Signal, Topic
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.mouse_trap import calls as trap
from tests.announce.lights.watching import KINDS, OPENING_MS, every_cue, film, watch

BLUE, PINK = calls.ROLL(face="blue"), calls.ROLL(face="pink")
MOUSE_TURN, READY = calls.MOUSE_TURN(face="mouse"), calls.GO_ON()
LUCY, BILLY = calls.NEXT_GOAT(goat=1), calls.NEXT_GOAT(goat=2)
FOUND = calls.FOUND(kind="root", colour="blue")
ROOT, CATCH, MISS = calls.ROOT(), calls.MOUSE(colour="blue"), calls.MISS(tuft="out")
A_MOUSE = calls.QUESTION(about="mouse", face="blue")
MISHAP, FAULT = calls.MISHAP(what="dropped"), calls.SENSORS_LOST(how_many="one")
WIN, UNDONE = calls.GOATS_WIN(reason="mice-caught"), calls.UNDONE(what="turn")

THREE, SECOND_PLAYER = trap.MOVE(player=1, face=3), trap.TURN(player=2)
CHEESE = trap.TAKE(cheese=1, giver="pile")


def score(roots, mice):
    return calls.SCORE(roots=roots, mice=mice, news="all")


def lit(lamps):
    return "".join("#" if any(pixel) else "." for pixel in lamps.strip)


def test_a_roll_shows_at_once_and_repeats():
    assert film([(50, PINK)], 100) == [(0, Lamps()), (50, Lamps((1.0, 0.0, 0.4)))]
    assert watch((0, PINK), until=7800) == ["Ccc"] * 3


def test_a_result_shows_once_and_then_the_box_is_ready():
    assert watch((0, BLUE), (1500, ROOT, score(1, 0), READY)) == ["Cc", "ccC", "C~"]


def test_the_mouses_lamp_burns_steadily_for_his_whole_turn():
    assert watch((0, MOUSE_TURN), (5000, calls.NIBBLE(), READY)) == ["M~", "mmm", "C~"]


def test_the_next_goat_is_named_until_the_next_pull():
    assert watch((0, LUCY), (2600, FOUND, BILLY), until=7000) == ["mc", "mc", "mcc", "mcc"]


def test_the_next_goat_outlasts_late_news_but_not_a_roll_or_an_undo():
    assert watch((0, BILLY, calls.NIBBLE()), (4000, MISHAP), until=8400) == ["mcc", "mmm", "cCc", "mcc"]
    assert watch((0, BILLY, calls.THROW(), PINK), until=7000) == ["mcc", "Ccc", "Ccc"]
    assert watch((0, BILLY), (2000, UNDONE)) == ["mcc", "cCc", "C~"]


def test_the_next_goat_waits_for_one_old_pattern_at_most():
    assert watch((0, CATCH, MISHAP, FAULT), (1000, BILLY), until=5500) == ["cmcmcm", "mcc"]


def test_an_earlier_keep_shows_on_the_strip_alone():
    earlier = calls.ROOT(when="earlier")
    assert film([(0, BLUE), (500, earlier)], 9000) == film([(0, BLUE)], 9000)
    assert lit(film([(0, earlier, score(1, 0))], 1)[-1][1]) == "#..........."


def test_a_touch_names_no_next_goat():
    touch = [(0, LUCY), (1000, FOUND, BILLY), (1399, calls.DROPPED_BACK())]
    assert film(touch, 9000) == film([(0, LUCY)], 9000)


def test_the_mouses_lamp_burns_through_a_second_tune():
    turn = [(0, calls.THROW(), MOUSE_TURN, calls.LOOK_AWAY()), (5000, calls.TUNE_AGAIN())]
    assert watch(*turn, (10_000, calls.LOOK_AGAIN()), until=14_000) == ["M~", "C~"]


def test_set_up_shows_the_next_piece_and_returns_to_it_after_a_mishap():
    mouse, root = calls.HANG(colour="yellow", kind="mouse"), calls.HANG(colour="blue", kind="root")
    seen = watch((0, mouse), (3900, root), (7000, calls.MISSING(count=3)), until=12_800)
    assert seen == ["BBccc", "CCc", "cCc", "CCc"]


@pytest.mark.parametrize("result", [ROOT, CATCH, MISS])
def test_nothing_gives_a_pull_away_during_the_opening_sound(result):
    pulled = [(0, BLUE), (1000, result, score(1, 1), WIN)]
    assert film(pulled, 1000 + OPENING_MS) == film([(0, BLUE)], 1000 + OPENING_MS)
    assert lit(film(pulled, 1001 + OPENING_MS)[-1][1]) == "#........#.."


def test_a_tuft_that_drops_back_in_time_leaves_no_trace():
    script = [(0, BLUE), (1000, CATCH, score(0, 1)), (1200, READY), (1399, calls.DROPPED_BACK())]
    assert film(script, 9000) == film([(0, BLUE)], 9000)


def test_a_late_retraction_brings_back_the_roll_and_the_score():
    script = [(0, score(2, 0), BLUE), (1000, CATCH, score(2, 1)), (1600, calls.DROPPED_BACK())]
    assert watch(*script, since=1600, until=6000) == ["Cc", "Cc"]
    assert lit(film(script, 1601)[-1][1]) == "##.........."


def test_a_retraction_takes_back_only_the_last_pull():
    first = [(0, BLUE), (1000, ROOT)]
    assert film([*first, (1100, CATCH), (1200, calls.DROPPED_BACK())], 9000) == film(first, 9000)


def test_signals_that_arrive_together_are_each_seen_and_the_roll_stays():
    assert watch((0, MISS, MISHAP, READY, PINK), until=11_000) == ["CC", "cCc", "Ccc", "Ccc"]
    assert watch((0, PINK), (20, MISHAP), (40, READY), until=7800) == ["Ccc", "cCc", "Ccc"]


def test_a_roll_that_comes_with_its_own_pull_does_not_stay():
    assert watch((0, BLUE, ROOT, READY)) == ["Cc", "ccC", "C~"]


def test_a_number_and_a_player_take_turns():
    seen = watch((0, THREE, CHEESE, SECOND_PLAYER), until=11_800)
    assert seen == ["ccc", "ccC", "Mmm", "ccc", "Mmm"]


def test_a_count_is_not_cut_short_by_the_next_player():
    assert watch((0, THREE), (500, SECOND_PLAYER), until=7200) == ["ccc", "Mmm", "Mmm"]


def test_a_question_a_catch_and_a_win_name_their_player():
    assert watch((0, trap.QUESTION(about="lure", player=3)), until=8400) == ["b", "Mmmm"] * 2
    ending = (0, SECOND_PLAYER, trap.CAUGHT(player=1, cheese="some"), trap.WINNER(player=2))
    assert watch(ending, until=22_000)[1:] == ["cmcmcm", "Mm", *["mmMmmM", "Mmm"] * 2]


def test_a_question_outlasts_its_company_the_score_and_a_fault():
    seen = watch((0, A_MOUSE, READY), (1500, score(1, 0)), (3000, FAULT), until=11_000)
    assert seen == ["bb", "bb", "CMCM", "bb", "bb"]


@pytest.mark.parametrize("answer", [ROOT, calls.CORRECTION(now="miss"), READY])
def test_an_answer_ends_a_question(answer):
    assert watch((0, A_MOUSE), (1000, answer))[-1] == "C~"


def test_the_winner_stays_until_an_undo():
    assert watch((0, WIN), (8500, UNDONE), until=15_000) == ["ccCccC", "ccCccC", "cCc", "C~"]


def test_a_new_roll_cuts_off_what_is_stale():
    assert watch((0, MISHAP, FAULT), (1700, BLUE), until=6400) == ["cCc", "Cc", "Cc"]


def test_a_flood_of_mishaps_leaves_no_long_backlog():
    assert watch(*((200 * n, MISHAP) for n in range(50)), until=21_000)[-1] == "C~"


def test_the_strip_counts_nine_roots_and_three_mice_and_empties_at_set_up():
    script = [(0, score(4, 2)), (10, score(18, 3)), (20, calls.HANG(colour="any", kind="any"))]
    assert [lit(lamps) for _, lamps in film(script, 30)] == ["####.....##.", "#" * 12, "." * 12]


@pytest.mark.parametrize("signal", Signal)
def test_a_signal_without_its_facts_still_shows_something(signal):
    assert film([(0, Topic("other").cue("bare", signal=signal)())], 100) != [(0, Lamps())]


def test_steady_lamps_are_one_object_with_no_next_change():
    show = LightShow(OPENING_MS)
    assert (show.lamps(0), show.next_change(0)) == (Lamps(), None)
    show.announce(READY.at(10))
    ready = show.lamps(10)
    show.announce(READY.at(20))
    assert show.lamps(10**9) is ready
    assert show.next_change(10**9) is None


CUES = st.sampled_from([kind for kind in KINDS if kind.signal or kind.fresh or kind.retracts]).flatmap(
    lambda kind: st.sampled_from(every_cue(kind))
) | st.sampled_from([READY, BILLY, MOUSE_TURN, ROOT, calls.DROPPED_BACK()])
GAPS = st.sampled_from([0, 0, 10, 110, 200, 210, 390, 400, 410, 600, 1000, 1810, 3000])
SCRIPTS = st.lists(st.tuples(GAPS, CUES), min_size=3, max_size=12).map(
    lambda steps: list(zip(accumulate(gap for gap, _ in steps), (cue for _, cue in steps), strict=True))
)


@settings(max_examples=400)
@given(SCRIPTS)
def test_no_lamp_flashes_faster_than_three_times_a_second_whatever_happens(script):
    frames = film(script, script[-1][0] + 8000)
    for lamp in (lambda lamps: lamps.rgb if any(lamps.rgb) else None, lambda lamps: lamps.mouse):
        onsets = [t for (_, old), (t, new) in pairwise(frames) if lamp(new) and lamp(new) != lamp(old)]
        assert all(later - earlier > 1000 / 3 for earlier, later in pairwise(onsets))


@settings(max_examples=60)
@given(SCRIPTS)
def test_polling_sees_the_same_as_leaping_from_change_to_change(script):
    show, polled, until = LightShow(OPENING_MS), [], script[-1][0] + 5000
    for t in range(0, until, 10):
        for cue in (cue for at, cue in script if at == t):
            show.announce(cue.at(t))
        if not polled or show.lamps(t) is not polled[-1][1]:
            polled.append((t, show.lamps(t)))
    assert polled == film(script, until)

"""Invisible Mice on the page."""

import re
from dataclasses import replace
from itertools import count

from mausgetrixt_hw.garden.pieces import MICE, ROOTS
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Level, Settings
from tests.web.clients import Phone
from tests.web.serving import real_box, simulator
from tests.web.test_browser import button, expect, phase, tally, ticking
from tests.web.test_phones import check_game

SETTINGS = Settings(game="invisible-mice", kit=Kit.TUFT, level=Level.EASY)


def pull(page, box, matching):
    """Peeks into the box's mind for a root that matches or does not, and returns its hole and name."""
    table = box.playground.table
    pieces, view = table.referee.secrets()["pieces"], table.view
    there = {hole: piece for hole, piece in pieces.items() if int(hole) not in view["covered"]}
    roots = [hole for hole, piece in there.items() if piece and piece.endswith("root")]
    fitting = [hole for hole in roots if (view["face"] in ("clover", there[hole].split()[0])) == matching]
    hole = (fitting or roots)[0]
    page.locator(f"button[data-hole='{hole}']").dblclick()
    expect(page.locator(".game")).to_have_attribute("data-pulls", str(view["pulls"] + 1))
    return hole, there[hole]


def test_a_whole_game_is_played_from_the_form_to_its_replay(device):
    with simulator(Settings(names=("Ida", "Tom")), seed=4, speed=12) as box:
        page = device(box.secrets, phone=True)
        button(page, "New game").click()
        page.locator("fieldset[name=game]").get_by_label("Invisible Mice").check()
        page.locator("fieldset[name=level]").get_by_label("Easy").check()
        button(page, "Start").click()
        expect(page.get_by_role("link", name="Mouse", exact=True)).to_have_count(0)
        assert phase(page, "pull") and page.locator(".bed .piece, .bed .revealed").count() == 0
        hole, piece = pull(page, box, matching=False)
        phase(page, "look")
        expect(page.locator(f"[data-hole='{hole}']")).to_have_attribute("aria-label", f"Hole {hole}: {piece}")
        check_game(page, "invisible miss")
        button(page, "Put back").click()
        phase(page, "pull")
        clues = 0
        for turn in count(1):
            if phase(page, "pull", "look", "over") != "pull":
                break
            assert page.locator(".bed .piece").count() == 0  # no memory aid
            expect(page.locator(".turn h2")).to_contain_text(("Ida", "Tom")[turn % 2])
            if page.locator(".turn .clue").count() and (clues := clues + 1) == 1:
                lit = page.locator(".hole.rustling").evaluate_all("all => all.map((e) => e.dataset.hole)")
                view = box.playground.table.view
                assert {view["rows"][hole] for hole in lit} == {view["clue"]["row"]}
                check_game(page, "invisible clue")
            pull(page, box, matching=True)
        expect(page.locator(".turn h2")).to_have_text("The goats have won!")
        expect(page.locator(".tricks p")).to_have_text(re.compile("Tricks among|Every clue was true"))
        front, seat = (page.locator(each).bounding_box()["y"] for each in ('[data-hole="21"]', ".seat"))
        assert (box.playground.table.view["rows"]["21"], seat > front) == ("front", True)
        assert (tally(page, "roots"), clues > 0, page.locator(".revealed[class*=art]").count() > 3) == (
            6,
            True,
            True,
        )
        check_game(page, "invisible won")
        button(page, "Yes, play again").click()
        phase(page, "pull")
        page.get_by_role("link", name="Past games").click()
        button(page, "Watch").last.click()
        expect(page.locator(".bed .revealed")).to_have_count(21)
        check_game(page, "past invisible")


def test_undo_and_a_restart_keep_the_same_game(device):
    with simulator(SETTINGS, seed=4) as box:
        page = device(box.secrets)
        phase(page, "pull")
        face = box.playground.table.view["face"]
        pull(page, box, matching=True)
        phase(page, "pull")
        button(page, "Take back").click()
        expect(page.locator(".note")).to_contain_text("Pull 1 is taken back")
        phase(page, "pull")
        assert (tally(page, "roots"), box.playground.table.view["face"]) == (0, face)
        hole, _ = pull(page, box, matching=False)
        phase(page, "look")
        secrets = box.playground.table.referee.secrets()
        box.restart()
        button(page, "Yes, go on").click()
        phase(page, "look")
        assert box.playground.table.referee.secrets() == secrets
        button(page, "Put back").click()
        phase(page, "pull")
        assert int(hole) in box.playground.table.hands.planted


def test_a_phone_follows_a_real_box(device):
    with real_box(SETTINGS) as box:
        box.table.hands.clear(tufts_in=True)
        page = device(box.url, phone=True)
        with ticking(box.table):
            phase(page, "pull")
        box.table.pull(9)
        box.table.wait(2)
        expect(page.locator("[data-hole='9'] .held")).to_be_visible()
        check_game(page, "invisible real")


def what_the_goats_get(mocker, roots, folder):
    """They pull up only the mice, so they never learn the colour of any root."""
    mocker.patch("mausgetrixt_hw.invisible_mice.hidden_garden.PIECES", MICE + roots)
    with real_box(replace(SETTINGS, data_dir=folder), 5) as box, Phone(box.url).open("goats") as line:
        table, messages = box.table, []
        table.hands.clear(tufts_in=True)
        for _ in range(4):
            table.wait(25)
            pieces = table.referee.secrets()["pieces"]
            table.pull(den := next(int(hole) for hole, piece in pieces.items() if piece == "blue mouse"))
            table.wait(2)
            table.put_back(den)
            messages += line.catch_up()
        assert table.score.eaten and not table.winner
        return messages, pieces


def test_the_goats_page_gets_nothing_of_what_has_not_been_called(mocker, home):
    one, layout = what_the_goats_get(mocker, ROOTS, home / "one")
    other, other_layout = what_the_goats_get(mocker, ROOTS[::-1], home / "other")
    assert (one, layout != other_layout) == (other, True)
    assert "seed" not in str(one)

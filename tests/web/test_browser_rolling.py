"""The page in a real Chromium, for both rollers."""

from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from tests.web.layout import check_everywhere
from tests.web.serving import real_box, simulator
from tests.web.test_browser import button, expect, new_game, phase, ticking

SHORT = HouseRules(roots_to_win=2, die=(Face.CLOVER,))


def test_a_game_on_the_simulator_takes_no_roll(device):
    with simulator(Settings(rules=SHORT)) as box:
        page = device(box.secrets)
        button(page, "New game").click()
        check_everywhere(page, "form with the roller")
        button(page, "Cancel").click()
        new_game(page, roller="The box")
        for goat, hole in zip(["Lucy", "Billy", "Lucy", "Billy"], range(1, 5), strict=True):
            if phase(page, "pull", "over") == "over":
                break
            expect(page.locator(".turn h2")).to_have_text(f"{goat}: Pull a tuft. Any colour counts!")
            expect(button(page, "Roll")).to_have_count(0)
            if hole == 2:
                check_everywhere(page, "the box has rolled", at_a_glance=".bed, .turn")
            page.locator(f'[data-hole="{hole}"]').click()
            button(page, "Keep").click()
            expect(button(page, "Keep")).to_have_count(0)
        expect(page.locator(".turn h2")).to_have_text("The goats have won!")


def test_a_phone_lets_a_real_box_roll(device):
    with real_box(Settings(kit=Kit.RING, rules=HouseRules(die=(Face.MOUSE,)))) as box:
        with ticking(box.table):
            page = device(box.secrets)
            button(page, "Names").click()
            page.get_by_label("The box", exact=True).check()
            button(page, "Save").click()
            expect(page.get_by_text("Saved.")).to_be_visible()
            check_everywhere(page, "names with the roller")
            button(page, "Close").click()
        box.table.wait(1)
        box.table.set_up()
        expect(page.locator(".turn h2")).to_have_text("The box will roll …")
        box.table.wait(10)
        expect(page.locator(".turn h2")).to_have_text("Goats, look away!")
        expect(button(page, "Roll")).to_have_count(0)
        check_everywhere(page, "the box's tune", at_a_glance=".bed, .turn")


def test_with_the_real_die_a_pull_names_the_piece_and_the_next_goat(device):
    with real_box(Settings(kit=Kit.RING)) as box:
        with ticking(box.table):
            page = device(box.secrets)
            phase(page, "setup")
        box.table.set_up()
        box.table.pull(4)
        box.table.wait(1)
        expect(page.locator(".turn h2")).to_have_text("Billy, roll the die!")
        expect(page.get_by_role("log")).to_contain_text("A blue root.")
        check_everywhere(page, "a pull with the real die", at_a_glance=".bed, .turn")

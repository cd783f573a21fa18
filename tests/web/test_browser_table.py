"""In a real Chromium: nothing is lost, the mouse's view closes, and the page tells the truth."""

import pytest

from mausgetrixt_hw.box.calls import Item
from mausgetrixt_hw.box.first_evening import FirstEvening
from mausgetrixt_hw.box.menu import Menu
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.garden.pieces import MICE, PIECES, ROOTS, Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from tests.web.layout import check_everywhere
from tests.web.serving import real_box, simulator
from tests.web.test_browser import button, expect, phase, tally, ticking

ONLY_CLOVER, ONLY_MICE = HouseRules(die=(Face.CLOVER,)), HouseRules(die=(Face.MOUSE,))

# After `nap()`, the lines that are open carry nothing any more, and nobody is told.
DEAF_AFTER_A_NAP = """
    let naps = 0;
    window.nap = () => naps++;
    window.WebSocket = class extends WebSocket {
        born = naps;
        constructor(url) {
            super(url);
            for (const kind of ["message", "close"])
                this.addEventListener(kind, (event) => this.born < naps && event.stopImmediatePropagation());
        }
    };"""


def click(page, *names):
    for name in names:
        button(page, name).click()


def heading(page, name):
    return page.get_by_role("heading", name=name)


def order(box, do, **facts):
    box.page.goats.channel.obey({"do": do, **facts})


def pull(page, box, piece):
    click(page, "Roll")
    phase(page, "pull")
    hole = next(hole for hole, hung in box.playground.scene.hands.garden.tufts.items() if hung == piece)
    page.locator(f'[data-hole="{hole}"]').click()
    phase(page, "look")


def let_pass(page, box, seconds):
    table, end = box.playground.table, box.playground.table.t + seconds * 1000
    while table.t < end:
        page.wait_for_timeout(20)


def open_the_secrets(page):
    page.get_by_role("link", name="Mouse").click()
    click(page, "Nobody is looking")
    expect(page.locator(".ground.below")).to_be_visible()


def expect_the_goats_view(page, box):
    expect(page).to_have_url(f"{box.url}/")
    expect(page.locator(".ground.below")).to_have_count(0)


def test_an_open_page_goes_on_after_restarts_in_the_hiding_in_a_turn_and_in_mouse_trap(device):
    with simulator(Settings(rules=ONLY_CLOVER)) as box:
        page = device(box.secrets)
        order(box, "new", mouse_side="human", goats=3)
        click(page, "Mouse player", "Nobody is looking", "Hole 7: nothing")
        expect(button(page, "Hole 7: blue mouse")).to_be_visible()
        box.stop()
        expect(page.get_by_role("alert")).to_contain_text("does not answer")
        box.restart()
        expect(heading(page, "Shall we go on?")).to_be_visible()
        check_everywhere(page, "offer to go on", at_a_glance=".notice button")
        click(page, "Yes, go on", "Mouse player", "Nobody is looking", "Shuffle", "Done")
        pull(page, box, ROOTS[0])
        click(page, "Keep", "Roll")
        phase(page, "pull")
        click(page, "Hole 7")
        phase(page, "look")
        box.restart()
        click(page, "Yes, go on")
        expect(button(page, "Hole 7: blue mouse")).to_be_visible()
        click(page, "Keep")
        expect(heading(page, "Pepper, roll the die!")).to_be_visible()
        assert (tally(page, "roots"), tally(page, "mice")) == (1, 1)

        order(box, "new", game="mouse-trap", players=3, sure=True)
        expect(heading(page, "Mouse 1, roll the die!")).to_be_visible()
        click(page, "Roll")
        expect(heading(page, "Mouse 2, roll the die!")).to_be_visible()
        box.restart()
        button(page, "Yes, go on").dblclick()
        expect(heading(page, "Mouse 2, roll the die!")).to_be_visible()
        expect(page.locator(".players li")).to_have_count(3)
        click(page, "Take back")
        expect(page.locator(".note")).to_have_text("Taken back: Mouse 1's turn.")


def test_a_phone_that_has_slept_catches_up(device):
    with simulator(Settings(rules=ONLY_CLOVER), speed=5) as box:
        phone = device(box.url, phone=True)
        phone.add_init_script(DEAF_AFTER_A_NAP)
        phone.reload()
        phase(phone, "roll")
        phone.evaluate("nap()")
        order(box, "roll")
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
        phase(phone, "pull")
        expect(phone.get_by_role("alert")).to_have_count(0)


def test_the_mouses_view_closes_with_his_turn_however_it_was_reached(device):
    with simulator(Settings(rules=ONLY_MICE)) as box:
        page = device(box.secrets)
        order(box, "new", mouse_side="human")
        phase(page, "setup")
        open_the_secrets(page)
        click(page, "Shuffle", "Done")
        expect_the_goats_view(page, box)
        click(page, "Roll", "Mouse player")
        page.reload()
        click(page, "Nobody is looking", "Nibble")
        page.locator(".edible").first.click()
        click(page, "Done")
        expect_the_goats_view(page, box)
        open_the_secrets(page)
        for mouse_side in ("human", "random"):  # the first is on another device
            order(box, "new", mouse_side=mouse_side, sure=True)
            expect_the_goats_view(page, box)
            open_the_secrets(page)


def test_on_a_real_board_it_closes_after_the_hiding_after_his_turn_and_for_the_next_round(device):
    with real_box() as box:
        table, phone = box.table, device(box.secrets, phone=True)
        table.wait(1)

        def mouse_turn():
            table.roll("mouse")
            table.nibble(9)
            table.press("done")

        def taken_back():
            table.companion.undo()
            table.hang(9, PIECES[8])
            table.press("done")
            expect(phone.locator(".note")).to_contain_text("Lucy's turn. The nibbled root goes back")

        def next_round():
            table.clear_garden()
            table.host.new_game()
            table.hang(1, PIECES[0])

        for scene in (table.set_up, mouse_turn, taken_back, next_round):
            with ticking(table):
                open_the_secrets(phone)
            scene()
            expect_the_goats_view(phone, box)


def test_slow_looks_double_clicks_and_wrong_answers_leave_the_game_true(device):
    with simulator(Settings(kit=Kit.TUFT, setup=SetupMode.FREE, rules=ONLY_CLOVER), speed=40) as box:
        page = device(box.url, phone=True)
        pull(page, box, ROOTS[0])
        let_pass(page, box, 30)
        assert (phase(page, "look"), tally(page, "roots")) == ("look", 0)
        expect(page.get_by_role("log")).not_to_contain_text("?")
        click(page, "Put back")
        expect(heading(page, "Billy, roll the die!")).to_be_visible()
        expect(page.get_by_role("log")).to_contain_text("Billy")

        pull(page, box, ROOTS[0])
        click(page, "Keep")
        expect(page.get_by_role("log")).to_contain_text("Is it a mouse?")
        button(page, "Yes").dblclick()
        expect(page.locator(".note")).to_contain_text("the right answer is no")
        expect(heading(page, "Lucy, roll the die!")).to_be_visible()
        assert (tally(page, "roots"), tally(page, "mice")) == (1, 0)
        click(page, "Take back")
        expect(page.locator(".note")).to_have_text(
            "Taken back: Billy's turn. The root goes back into the garden."
        )
        check_everywhere(page, "taken back")

        for mouse in MICE:
            pull(page, box, mouse)
            click(page, "Keep", "No")
        expect(heading(page, "The goats have won!")).to_be_visible()
        assert box.playground.table.winner == "goats"


def test_a_double_click_gives_one_answer_in_mouse_trap(device):
    with simulator(Settings(game="mouse-trap"), speed=5) as box:
        page, table = device(box.url), box.playground.table
        click(page, "Not right")
        expect(button(page, "No")).to_be_enabled()
        table.clock.speed_up(0.1)  # so that a busy machine's second click is still in time
        click(page, "No")
        expect(page.get_by_role("log")).to_contain_text("cheese wrong?")
        let_pass(page, box, 0.08)
        button(page, "No").click(force=True)
        table.clock.speed_up(5)
        let_pass(page, box, 2)
        assert table.view["question"]["about"] == "wrong-cheese"
    with real_box(Settings(game="mouse-trap")) as box:
        for pause in (1, 0.2):
            order(box, "press", button="no")
            box.table.wait(pause)
        order(box, "press", button="no")
        box.table.wait(1)
        assert box.table.view["question"]["about"] == "wrong-cheese"


@pytest.mark.parametrize("game", ["mausgetrixt", "mouse-trap"])
def test_a_bus_failure_is_told_for_as_long_as_it_lasts(device, game):
    with simulator(Settings(kit=Kit.LINEAR, game=game), speed=10) as box:
        page = device(box.url)
        phase(page, "roll")
        box.page.workbench.channel.obey({"do": "unplug", "on": True})
        expect(page.get_by_role("alert")).to_contain_text("lost its sensors")
        expect(page.get_by_role("log")).to_contain_text("I cannot")
        box.page.workbench.channel.obey({"do": "unplug", "on": False})
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_phone_answers_the_first_evenings_questions_but_not_the_menus(device):
    with real_box() as box:
        table, phone = box.table, device(box.url, phone=True)
        FirstEvening(table.host, table.showtime)
        table.host.commands[Item.FIRST_EVENING]()
        table.wait(1)
        expect(phone.locator(".notice [lang=de]")).to_contain_text("Für Deutsch")
        check_everywhere(phone, "first evening", at_a_glance=".notice button")
        for answer, question in [("Yes", "two of you"), ("No", "three of you"), ("Yes", "explain the game")]:
            button(phone, answer).tap()
            while question not in phone.locator(".notice").inner_text():
                table.wait(0.02)
        assert table.host.settings.goats == 2
        table.wait(20)
        table.press("yes", hold=True)
        phase(phone, "setup")
        heard = len(table.heard)
        order(box, "press", button="yes")
        table.wait(1)
        assert (isinstance(table.companion.mode, Menu), len(table.heard)) == (True, heard)

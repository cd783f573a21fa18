"""The page in a real Chromium."""

import json
import re
import threading
import time
from contextlib import contextmanager
from random import Random

import pytest

from mausgetrixt_hw.games.mouse_trap.players import next_press
from mausgetrixt_hw.garden.pieces import Face, Kind
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.match import Match
from mausgetrixt_hw.sim.players.parent import Parent
from mausgetrixt_hw.upkeep.calibration.store import load_calibration
from tests.web.serving import real_box, simulator, spoken_code

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

LISTEN = """() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function () { played.push(this.buffer); start.call(this); };
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def phase(page, *awaited):
    selector = ",".join(f'.game[data-phase="{name}"]' for name in awaited)
    return page.wait_for_function(
        "selector => document.querySelector(selector)?.dataset.phase", arg=selector
    ).json_value()


def tally(page, name):
    return int(page.locator(f"[data-tally={name}]").get_attribute("data-count"))


def new_game(page, **choices):
    button(page, "New game").click()
    for name, label in choices.items():
        page.locator(f"fieldset[name={name}]").get_by_label(label, exact=True).check()
    button(page, "Start").click()


def fits(page):
    return page.evaluate(
        "document.documentElement.scrollWidth <= visualViewport.width + 1 && visualViewport.scale == 1"
    )


@contextmanager
def ticking(table, each_scan=lambda: None):
    """Keeps a real box's loop going, while the test is busy with the page."""
    stop = threading.Event()

    def loop():
        while not stop.wait(0.002):
            for _ in range(5):
                each_scan()
                table.wait_ms(10)

    thread = threading.Thread(target=loop)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def goats_turn(goats, garden, peeking):
    """Goats who peek find a root that they may keep, and the others one that must go back."""
    roots = garden.holes_with(Kind.ROOT)
    fitting = [hole for hole in roots if garden.face in (Face.CLOVER, garden.tufts[hole].colour)]
    wanted = [hole for hole in roots if (hole in fitting) == peeking]
    goats.locator(f'button.hole[data-hole="{(wanted or roots)[0]}"]').tap()
    phase(goats, "look")
    goats.locator(".turn .go").tap()


def mouse_turn(mouse):
    button(mouse, "Mouse player").click()
    button(mouse, "Nobody is looking").click()
    mouse.locator("button.hole").first.click()
    button(mouse, "Nibble").click()
    mouse.locator(".edible").first.click()
    button(mouse, "Done").click()


def test_two_devices_play_a_whole_game_and_look_at_it_again(device):
    with simulator(lan=True, speed=20) as box:
        mouse, goats = device(box.secrets), device(box.goats, phone=True)
        new_game(mouse, mouse_side="We do", rules="Very easy for goats")
        button(mouse, "Mouse player").wait_for()
        mouse.get_by_role("link", name="Mouse").click()
        button(mouse, "Nobody is looking").click()
        button(mouse, "Hole 7: nothing").click()
        button(mouse, "Hole 7: blue mouse").wait_for()
        button(mouse, "Shuffle").click()
        button(mouse, "Done").click()
        button(goats, "Roll").wait_for()
        garden = box.playground.scene.hands.garden
        # After the deciding move the phase is "roll" for a moment, until the winner stands.
        while phase(goats, "roll", "over") == "roll" and not garden.outcome():
            button(goats, "Roll").tap()
            if phase(goats, "pull", "mouse") == "pull":
                goats_turn(goats, garden, peeking=garden.score.eaten > 0)
            else:
                mouse_turn(mouse)
            phase(goats, "wait", "roll", "over")
        won = f"The {'goats' if garden.outcome().winner == 'goats' else 'mice'} have won!"
        for page in (goats, mouse):
            expect(page.get_by_role("heading", name=won)).to_be_visible()
            assert tuple(tally(page, name) for name in ("roots", "mice", "eaten")) == garden.score
        assert garden.score.eaten and fits(goats)

        button(goats, "Yes, play again").tap()
        phase(goats, "setup")
        goats.get_by_role("link", name="Past games").tap()
        button(goats, "Watch").tap()
        expect(goats.get_by_role("img", name="Hole 7: blue mouse")).to_be_visible()
        goats.get_by_role("slider").press("End")
        assert tally(goats, "roots") == garden.score.roots
        with goats.expect_download() as download:
            goats.get_by_role("link", name="Download").tap()
        assert json.loads(download.value.path().read_text("utf-8").splitlines()[0])["roots_to_win"] == 5
        goats.get_by_role("link", name="Mouse").tap()
        expect(goats.get_by_role("heading", name="This view shows secrets")).to_be_visible()


def test_a_turn_by_keyboard_in_german_with_sound_survives_a_reload(device):
    with simulator(Settings(language="de", rules=HouseRules(die=(Face.CLOVER,))), speed=5) as box:
        page = device(box.url, sound=True)
        button(page, "Würfeln").wait_for()
        page.evaluate(LISTEN)
        page.keyboard.press("Enter")
        phase(page, "pull")
        page.wait_for_function("() => played.length >= 2")  # the die, and the words for its face
        for key in ("ArrowRight", "ArrowDown", "Enter"):
            page.keyboard.press(key)
        phase(page, "look")
        page.reload()
        expect(page.locator('[data-hole="9"] .held .piece')).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.get_by_role("img", name="Loch 9: zugedeckt")).to_be_visible()
        button(page, "English").click()
        expect(page.get_by_role("log")).to_contain_text("Billy")
        assert tally(page, "roots") + tally(page, "mice") == 1


def test_on_a_shared_device_the_goats_look_away_and_then_see_the_tufts_move(device):
    with simulator(Settings(rules=HouseRules(die=(Face.MOUSE,)))) as box:
        page = device(box.secrets)
        new_game(page, mouse_side="We do")
        button(page, "Mouse player").click()
        expect(page.get_by_role("heading", name="Goats, look away!")).to_be_visible()
        assert page.locator(".hole").count() == 0
        for name in (
            "Nobody is looking",
            "Shuffle",
            "Done",
            "Roll",
            "Mouse player",
            "Nobody is looking",
            "Nibble",
        ):
            button(page, name).click()
        hole = page.locator(".edible").first.get_attribute("data-hole")
        page.locator(".edible").first.click()
        button(page, "Done").click()
        page.wait_for_function(f"() => document.querySelector('[data-hole=\"{hole}\"] .wiggling')")
        assert page.url == f"{box.url}/"
        assert page.locator(".piece").count() == 0


@pytest.mark.sampled(2)
@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.LINEAR, Kit.RING])
def test_the_workbench_finds_a_dead_sensor_and_calibrates(device, kit):
    with simulator(settings := Settings(kit=kit), speed=2) as box:
        page = device(box.secrets)
        page.get_by_role("link", name="Workbench").click()
        button(page, "Hole 5: dead").click()
        expect(page.locator('.sensors [data-hole="5"]')).to_have_attribute("data-state", "unknown")
        if kit is Kit.LINEAR:
            assert page.locator('.sensors [data-hole="6"] .gauge i').count() == 2
        elif kit is Kit.RING:
            expect(page.locator('.sensors [data-hole="6"]')).to_contain_text(re.compile(r"\d\.\d mT0x74.2"))
        else:
            button(page, "Check now").click()
            expect(page.locator(".doctor")).to_contain_text("cannot be read: 5")
        for name in ("Hole 5: dead", "Calibrate", "Do this step"):
            button(page, name).click()
        expect(page.locator(".instruction")).to_contain_text("number 1.")
        button(page, "Do them all").click()
        clock = box.playground.table.clock
        clock.speed_up(20)  # only now, as live values at this rate can make a busy browser lose a click
        expect(page.get_by_text("The calibration is saved.")).to_be_visible(timeout=90_000)
        clock.speed_up(2)
        assert load_calibration(settings).findings == ()
        page.get_by_role("link", name="Goats").click()
        button(page, "Roll").click()
        expect(page.locator('.game[data-phase="pull"], [data-tally=eaten][data-count="1"]')).to_be_visible()
        box.restart()
        page.goto(f"{box.url}/workbench")
        expect(page.locator(".in-force")).to_contain_text("the saved calibration, with 21 of 21 holes")


def test_a_phone_pairs_with_a_real_box_keeps_the_score_and_calibrates_it(device):
    with real_box(Settings(kit=Kit.TUFT), lan=True) as box:
        table, phone = box.table, device(box.url, phone=True)
        code = spoken_code(table, "yes")
        for typed in (f"{(int(code) + 1) % 10_000:04}", code):
            expect(phone.get_by_label("Code")).to_be_empty()
            phone.get_by_label("Code").fill(typed)
            button(phone, "Connect").tap()
        phase(phone, "setup")
        table.set_up()
        with ticking(table):
            button(phone, "blue").tap()
            phase(phone, "pull")
        table.pull(1)
        expect(phone.get_by_role("img", name="Hole 1: covered")).to_be_visible()
        assert tally(phone, "mice") == 1 and fits(phone)
        with ticking(table):
            phone.get_by_role("link", name="Mouse").tap()
            button(phone, "Nobody is looking").tap()
            expect(phone.get_by_role("img", name="Hole 2: pink mouse")).to_be_visible()
            phone.get_by_role("link", name="Workbench").tap()
            button(phone, "Calibrate").tap()
            button(phone, "Calibrate anyway").tap()
            expect(phone.locator(".instruction")).to_contain_text("Take every tuft out")
        parent, run = Parent(table.bed, table.rig, Random(0), (100, 200)), table.companion.mode
        while not run.finished:
            parent.follow(table.t, run.guide.view())
            parent.act(table.t)
            table.wait_ms(40)
        with ticking(table):
            expect(phone.get_by_text("The calibration is saved.")).to_be_visible()
        assert fits(phone)


def test_a_new_game_on_a_phone_opens_at_its_top(device):
    with simulator(speed=20) as box:
        page = device(box.secrets, phone=True)
        page.set_viewport_size({"width": 375, "height": 480})
        phase(page, "roll")
        button(page, "New game").tap()
        button(page, "Start").scroll_into_view_if_needed()
        assert page.evaluate("scrollY") > 0
        button(page, "Start").tap()
        phase(page, "roll")
        assert page.evaluate("scrollY") == 0


def test_a_files_name_stays_text(device):
    with real_box() as box:
        Match(box.table).play()
        box.table.host.new_game()
        won = box.page.past.shelf.games()[-1]
        won.rename(won.with_name("00001-&lt;b&gt; Oma's #1 ä%20.jsonl"))
        page = device(box.url)
        page.get_by_role("link", name="Past games").click()
        expect(page.locator(".shelf li")).to_contain_text("00001-&lt;b&gt; Oma's #1 ä%20.jsonl")
        button(page, "Watch").click()
        expect(page.get_by_role("heading", name="Step 1 of")).to_be_visible()


def build_the_trap(box):
    """With the page's orders, but no browser: test_whole_games.py clicks through that on a small board."""
    table, scene, rng = box.playground.table, box.playground.scene, Random(0)
    table.clock.speed_up(1000)
    while table.view["parts"] < len(table.view["part_names"]):
        step, press = scene.step, next_press(table.view, rng, real_die=False)
        do = press.button if press else "roll"  # the table waits until the die is ready
        box.page.goats.channel.obey({"do": do, "step": step})
        while scene.step == step or scene.for_goats()["doing"]:
            time.sleep(0.002)
    table.clock.speed_up(60)


def test_mouse_trap_is_played_to_its_end(device):
    with simulator(Settings(game="mouse-trap"), seed=5, speed=60) as box:
        build_the_trap(box)
        page, table = device(box.url), box.playground.table
        while not table.referee.finished:
            step = box.playground.scene.step
            page.locator(".turn [data-first]").click()
            for _ in range(100):  # a click that comes while the hands are busy is dropped, and made again
                if box.playground.scene.step == step:
                    page.wait_for_timeout(10)
            while box.playground.scene.for_goats()["doing"]:
                page.wait_for_timeout(10)
        expect(page.get_by_role("heading", name=f"Mouse {table.winner} has won!")).to_be_visible()
        expect(page.locator(".players .caught")).to_have_count(1)
        expect(page.locator(".score")).to_contain_text("23 / 23")
        assert page.locator(".space").count() == 50

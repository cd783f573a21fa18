"""Whole games as children play them: double clicks on whatever is next, reloads, and a restart."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.garden.options import Roller
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.recording.reader import read_recording
from mausgetrixt_hw.recording.replay import replay
from mausgetrixt_hw.settings import Level, Settings
from tests.web.layout import SIZES, faults
from tests.web.serving import simulator
from tests.web.test_browser import button, expect
from tests.web.test_truth import NOT_ON_THE_PAGE

SHORT = Settings(rules=HouseRules(roots_to_win=4), level=Level.EASY)
RESTART_AT, RELOAD_EVERY = 7, 11  # clicks
# The middle of what the page marks as next. If that is a hole, any hole will do.
NEXT = """chance => {
    app.render(); // the latest state may still be waiting for its frame
    const marked = document.querySelector("[data-first]:not(:disabled)");
    const holes = [...document.querySelectorAll('button.hole[aria-disabled="false"]')];
    const target = holes.includes(marked) ? holes[Math.floor(chance * holes.length)] : marked;
    const box = target?.getBoundingClientRect();
    return box && { x: box.x + box.width / 2, y: box.y + box.height / 2, step: app.goats.table.step };
}"""
HAS_MOVED_ON = "step => app.goats?.table.step !== step"
SMALL_BOARD = ["start", "safe", *["build 2-3-4"] * 3, "turn crank", "cheese wheel"]
WON = {"goats": "The goats have won!", "mouse": "The mice have won!"}


def restart(page, box):
    """The page finds its way back by itself, and no turn is lost."""
    referee = box.playground.table.referee
    box.restart()
    button(page, "Yes, go on").dblclick()
    page.locator(".game").wait_for()
    assert (
        box.playground.table.referee.score()["turns"] >= referee.score()["turns"] - 1 > 0
    )  # but one in hand


def play(page, box, rng):
    """The clicks go to a place on the screen, so nothing may have to be scrolled to, or be covered."""
    for click in count(1):
        page.evaluate("import('/static/app.js').then(({ app }) => void (window.app = app))")
        target = page.wait_for_function(NEXT, arg=rng.random()).json_value()
        captions = page.locator("[role=log]").text_content()
        assert NOT_ON_THE_PAGE.findall(captions) == [], captions
        if box.playground.table.referee.finished:
            break
        page.mouse.dblclick(target["x"], target["y"])
        page.wait_for_function(HAS_MOVED_ON, arg=target["step"])
        if click == RESTART_AT:
            restart(page, box)
        elif click % RELOAD_EVERY == 0:
            page.reload()
    assert click > RELOAD_EVERY


@pytest.mark.sampled(4)
@pytest.mark.parametrize("size", ["small phone", "small phone on its side", "laptop"])
@pytest.mark.parametrize(("game", "roller"), [*((game, None) for game in GAMES), ("mausgetrixt", Roller.BOX)])
def test_the_page_the_referee_and_the_recording_agree_on_the_winner(device, game, roller, size, tmp_path):
    spaces = "".join(f'{number} = "{space}"\n' for number, space in enumerate(SMALL_BOARD))
    (board := tmp_path / "board.toml").write_text(f"format = 1\n[spaces]\n{spaces}")
    settings = replace(SHORT, game=game, roller=roller, trap_board=board)
    with simulator(settings, seed=len(size), speed=50) as box:
        page = device(box.secrets, phone=size != "laptop", size=SIZES[size], sound=True)
        play(page, box, Random(size))
        session = box.playground.table.companion.session
        verdict = session.referee.verdict()
        expect(page.locator(".turn h2")).to_have_text(
            WON.get(verdict["winner"], f"Mouse {verdict['winner']} has won!")
        )
        for shown in page.locator("[data-tally]").all() if verdict["winner"] in WON else ():
            assert int(shown.get_attribute("data-count")) == verdict[shown.get_attribute("data-tally")]
        assert faults(page) == []
    assert replay(read_recording(session.recorder.path)).referee.verdict() == verdict

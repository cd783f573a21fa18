"""Takes the manual's screenshots: pytest tests/web/manual_pictures.py. The test suite leaves it out."""

import io
from pathlib import Path

import pytest
from PIL import Image

from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from tests.web.serving import real_box, simulator
from tests.web.test_browser import button, expect, ticking

IMAGES = Path(__file__).parents[2] / "docs" / "images"
LAPTOP, PHONE, GAP = (1100, 680), (360, 640), 24
NAMES = ("Ida", "Tom", "Jule")


def shot(page):
    page.wait_for_timeout(700)
    return Image.open(io.BytesIO(page.screenshot()))


def save(name, *shots):
    width = sum(each.width + GAP for each in shots) - GAP
    picture, left = Image.new("RGB", (width, max(each.height for each in shots)), "white"), 0
    for each in shots:
        picture.paste(each, (left, 0))
        left += each.width + GAP
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


def test_the_first_screen(device):
    with simulator() as box:
        page = device(box.secrets, size=LAPTOP, newcomer=True)
        button(page, "Play").wait_for()
        save("first-screen.png", shot(page))


@pytest.mark.parametrize(("language", "name"), [("en", "garden.png"), ("de", "garten.png")])
def test_a_turn(device, language, name):
    settings = Settings(language=language, rules=HouseRules(die=(Face.CLOVER,)), names=NAMES[:2])
    with simulator(settings, speed=5) as box:
        page = device(box.secrets, size=LAPTOP, locale=language, sound=True)
        next_step = page.locator("[data-first]:not(:disabled)")
        for target in (*[next_step] * 4, page.locator("button.hole").nth(10)):  # a turn, a roll and a pull
            target.click()
            page.wait_for_timeout(1500)
        save(name, shot(page))


def test_a_parents_phone(device):
    with real_box(Settings(kit=Kit.RING, buttons={}, names=NAMES), lan=True) as box:
        box.table.set_up()
        for hole in (2, 9):
            box.table.pull(hole)
            box.table.wait(25)
        with ticking(box.table):
            stranger, parent = (device(link, phone=True, size=PHONE) for link in (box.url, box.secrets))
            expect(button(stranger, "Say a code")).to_be_visible()
            game = shot(parent)
            parent.get_by_role("link", name="Settings").click()
            save("phone.png", shot(stranger), game, shot(parent))

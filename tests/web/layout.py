"""Checks a view at the sizes that families have. With MAUSGETRIXT_SHOTS=folder, it also saves pictures."""

import os
from pathlib import Path

from mausgetrixt_hw.base.languages import LANGUAGES

SIZES = {
    "small phone": (320, 568),
    "small phone on its side": (568, 320),
    "phone on its side": (844, 390),
    "laptop": (1280, 740),
}
_FAULTS = Path(__file__).with_suffix(".js").read_text("utf-8")
_SPEAK = "code => import('/static/app.js').then(({remember}) => remember('language', code))"
_OFF_SCREEN = """selector => [...document.querySelectorAll(selector)]
    .filter((element) => element.getBoundingClientRect().bottom > innerHeight + 1)
    .map((element) => `${element.outerHTML.slice(0, 60)} needs scrolling`)"""


def faults(page):
    """Overlaps, targets that are small or covered, sideways scrolling, and text that is cut off or tiny."""
    return page.evaluate(_FAULTS, page.viewport_size["width"])


def check_everywhere(page, name, at_a_glance=":not(*)"):
    """At each size and in each language. What `at_a_glance` selects has to be seen without scrolling."""
    viewport, language = page.viewport_size, page.evaluate("document.documentElement.lang")
    found = {}
    for size, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        for code in LANGUAGES:
            page.evaluate(_SPEAK, code)
            if wrong := faults(page) + page.evaluate(_OFF_SCREEN, at_a_glance):
                found[f"{name}, {size}, {code}"] = wrong
            if folder := os.environ.get("MAUSGETRIXT_SHOTS"):
                page.screenshot(path=Path(folder, f"{name} {width}x{height} {code}.png"), full_page=True)
    page.set_viewport_size(viewport)
    page.evaluate(_SPEAK, language)
    assert not found, "\n".join(f"{where}: {fault}" for where, wrong in found.items() for fault in wrong)

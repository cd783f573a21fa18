import os
import shutil

import pytest

from mausgetrixt_hw.base.installed_games import GAMES

LAPTOP, PHONE = (1280, 740), (375, 720)
BEEN_HERE_BEFORE = f"""history.replaceState(history.state ?? {{}}, "");
    for (const game of {list(GAMES)}) localStorage.setItem(`read ${{game}}`, "yes");"""
MUTED = """localStorage.setItem("sound", "off"); window.AudioContext = class { resume() {} };"""
# Fewer processes and wake-ups. Nothing changes for the page.
THRIFTY = [
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--audio-buffer-size=8192",
]


@pytest.fixture(autouse=True)
def render_names(mocker):
    """Names can be said, whether or not this machine has a synthesizer."""
    return mocker.patch("mausgetrixt_hw.box.showtime.render_names", return_value=None)


@pytest.fixture(scope="session")
def chromium():
    """The one that MAUSGETRIXT_CHROMIUM names, or else one on the PATH. The shell takes half the time."""
    chosen = os.environ.get("MAUSGETRIXT_CHROMIUM", "chromium-headless-shell")
    names = [chosen, "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("there is no Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=THRIFTY)


@pytest.fixture
def device(chromium):
    """Opens a link on a new device. A script's error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def open_link(link, phone=False, size=None, newcomer=False, locale="en-GB", sound=False):
        """Only a newcomer gets the first screen and "how to play". Others are muted, but for `sound`."""
        width, height = size or (PHONE if phone else LAPTOP)
        screen = {"viewport": {"width": width, "height": height}, "has_touch": phone, "is_mobile": phone}
        contexts.append(chromium.new_context(reduced_motion="reduce", locale=locale, **screen))
        page, site = contexts[-1].new_page(), link.partition("/#")[0]
        if not newcomer:
            page.add_init_script(f"if (location.host) {{ {BEEN_HERE_BEFORE} }}")
        if not newcomer and not sound:
            page.add_init_script(f"if (location.host) {{ {MUTED} }}")
        page.on("pageerror", faults.append)
        page.on("console", lambda said: _is_fault(said.text) and faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert faults == []


def _is_fault(text):
    """Refusals are tested on purpose, and a page outlives its server by a moment."""
    return not any(harmless in text for harmless in ("Failed to load resource", "WebSocket", "AudioContext"))

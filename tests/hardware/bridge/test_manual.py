"""The examples in docs/bridge.md."""

import re
from pathlib import Path

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.sensing.kits import Kit
from tests.hardware.bridge.bench import Bench

PAGE = (Path(__file__).parents[3] / "docs" / "bridge.md").read_text(encoding="utf-8")


def test_the_firmware_says_what_the_page_shows():
    hello, start, report = re.findall(rb"^\$[HSR] .*\n", PAGE.encode(), re.MULTILINE)
    rig = Bench(Kit.TUFT).rig
    cable = rig.pico.cable
    rig.brown_out()
    rig.pico.step()
    assert cable.read() == hello
    cable.write(start)
    for scan in range(300):
        rig.set_button(Button.ROLL, scan > 290)
        rig.pico.step()
        last = cable.read()
    assert last == report

"""No stored file stops the box, and none that could not be read is overwritten without a copy."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from mausgetrixt_hw.base import files
from mausgetrixt_hw.base.disk import Disk
from mausgetrixt_hw.box.main_loop import Box
from mausgetrixt_hw.config import load_settings, save_choices
from mausgetrixt_hw.recording.shelf import PLAYED, Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.expander_rig import ExpanderRig
from mausgetrixt_hw.upkeep.calibration.notes import Notes
from mausgetrixt_hw.upkeep.calibration.store import (
    calibration_path,
    progress_path,
    save_calibration,
    save_progress,
)
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.pairing import Pairing, Permission
from tests.box.monkey import JUNK, Ears, Stopped
from tests.calibration.kitchen import calibration_of

NEWER = b'{"version": 9, "calibration": 9, "pairing": 9}'
RELEASED_HOME = Path(__file__).parents[1] / "release" / "b19a9b7" / "home"


def pair(path):
    pairing = Pairing(path)
    pairing.pair(pairing.keys[Permission.GOATS])


WRITERS = {
    "choices": (lambda home: home / "choices.json", lambda _: save_choices(Settings(), {"volume": 3})),
    "calibration": (
        lambda _: calibration_path(Settings()),
        lambda _: save_calibration(Settings(), calibration_of(Kit.DUAL)),
    ),
    "unfinished run": (
        lambda _: progress_path(Settings()),
        lambda _: save_progress(Notes(Settings())),
    ),
    "pairing": (lambda home: home / "pairing.json", pair),
    "played games": (lambda home: home / PLAYED, lambda path: Shelf(path.parent).new_place("mausgetrixt")),
}


@pytest.mark.parametrize("data", [NEWER, b"\0" * 50], ids=["newer", "damaged"])
@pytest.mark.parametrize("kind", WRITERS)
def test_a_file_that_could_not_be_read_is_copied_once_before_it_is_overwritten(home, kind, data):
    place, write = WRITERS[kind]
    files.save_atomically(path := place(home), data)
    write(path)
    write(path)
    assert [copy.read_bytes() for copy in files.copies_of(path)] == [data]
    assert not path.exists() or path.read_bytes() != data


class OneSecond:
    def now(self):
        return 0

    def sleep_until(self, t):
        if t > 1000:
            raise Stopped


@pytest.mark.parametrize("junk", [*JUNK, NEWER, "a folder"], ids=lambda junk: repr(junk[:9]))
def test_the_box_starts_whatever_is_in_its_files(home, junk):
    shutil.copytree(RELEASED_HOME, home)
    for path in [*home.rglob("*.json*"), calibration_path(load_settings()), home / "recordings" / PLAYED]:
        path.unlink(missing_ok=True)
        path.mkdir() if junk == "a folder" else path.write_bytes(junk)
    ears, settings = Ears(), load_settings()
    box = Box(settings, ExpanderRig(Bed(), settings.kit).board, ears, service=True, disk=Disk())
    Page(box.host, box.showtime, box.sensor_care)
    with suppress(Stopped):
        box.run(OneSecond())
    box.close()
    assert list(ears.heard) == ["ready", "trouble:unreadable", "offer:calibrate"]

"""The phone as the control panel of a box that nobody touches."""

import argparse
import io
import json
import logging
import threading
import zipfile
from random import Random

import pytest

from mausgetrixt_hw import __version__, cli
from mausgetrixt_hw.base.board import Lamps
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box.calls import Item
from mausgetrixt_hw.box.choices import CHOICES
from mausgetrixt_hw.cli import play, play_web
from mausgetrixt_hw.cli.play import play_in_box
from mausgetrixt_hw.config import load_settings, save_choices
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.rigs import make_rig
from mausgetrixt_hw.web import calls
from mausgetrixt_hw.web.control.spoken_code import ADDRESS_TIMES
from tests.web.clients import Phone
from tests.web.layout import check_everywhere
from tests.web.serving import real_box
from tests.web.test_browser import button, expect, ticking

NO_BUTTONS = Settings(kit=Kit.TUFT, buttons={})
SIGNS = {"dot": ".", "colon": ":"}


def spelt(cues):
    signs = (cue.facts for cue in cues if cue.kind in (calls.DIGIT, calls.MARK))
    return "".join(SIGNS.get(facts.get("mark")) or str(facts["digit"]) for facts in signs)


def pair_by_voice(box):
    phone = Phone(box.url)
    offered = phone.post("/api/code", {}).json["permission"]
    box.table.wait(0.1)
    assert phone.pair(spelt(box.table.heard)[-4:])
    assert phone.permission == offered
    return phone


def order(box, do, **facts):
    box.page.channels["settings"].obey({"do": do, **facts})
    box.table.wait(0.1)


# Pairing


def test_a_new_box_says_its_address_once_it_has_one_and_only_a_few_times(mocker):
    numbers = mocker.patch("mausgetrixt_hw.cli.play_web.home_numbers", return_value=None)
    with real_box(NO_BUTTONS, lan=True, service=True) as box:
        box.table.every_scan = True
        box.table.wait(10)
        assert spelt(box.table.heard) == ""
        numbers.return_value, box.table.every_scan = "192.168.0.7", False
        for _ in range(10):
            box.table.wait(130)
        assert spelt(box.table.heard) == f"192.168.0.7:{box.port}" * ADDRESS_TIMES


def test_it_says_its_address_while_a_calibration_waits_at_its_first_hole(mocker):
    mocker.patch("mausgetrixt_hw.cli.play_web.home_numbers", return_value="192.168.0.7")
    with real_box(NO_BUTTONS, lan=True, service=True) as box:
        box.table.clear_garden()
        box.page.workbench.calibrate(())
        box.table.wait(15)
        assert spelt(box.table.heard) == ""
        box.table.wait(15)
        assert spelt(box.table.heard) == f"192.168.0.7:{box.port}"


@pytest.mark.parametrize("reason", ["paired", "playing"])
def test_it_keeps_its_address_to_itself(mocker, reason):
    mocker.patch("mausgetrixt_hw.cli.play_web.home_numbers", return_value="192.168.0.7")
    with real_box(NO_BUTTONS, lan=True, service=True) as box:
        if reason == "paired":
            Phone(box.url).pair(box.goats)
        else:
            box.table.hang(1, box.table.host.settings.rules.pieces[0])
        for _ in range(5):
            box.table.wait(6)
        assert spelt(box.table.heard) == ""


def test_a_code_gives_the_secrets_before_a_game_and_not_in_one():
    with real_box(NO_BUTTONS, lan=True) as box:
        assert pair_by_voice(box).permission == "secrets"
        box.table.hang(1, box.table.host.settings.rules.pieces[0])
        goat = pair_by_voice(box)
        assert goat.permission == "goats"
        assert [goat.get(path).status for path in ("/api/backup", "/api/report")] == [403, 403]
        assert goat.post("/api/restore", b"PK").status == 403
        with goat.open("settings") as line:
            assert line.status == 403


def test_the_network_cannot_make_the_box_babble():
    with real_box(NO_BUTTONS, lan=True) as box:
        statuses = [Phone(box.url).post("/api/code", {}).status for _ in range(20)]
        box.table.wait(1)
        assert statuses == [200] * 3 + [429] * 17
        assert sum(cue.facts.get("time") == "first" for cue in box.table.heard) == 3


@pytest.mark.parametrize(
    ("host", "status"), [("garten-2.local", 200), ("Garten-13.local.", 200), ("garten-2.example", 403)]
)
def test_the_page_answers_to_the_name_that_avahi_has_given_it(mocker, host, status):
    with real_box(lan=True) as box:
        mocker.patch("socket.gethostname", return_value="garten")
        assert Phone(box.url).get("/", Host=f"{host}:{box.port}").status == status


# Settings


@pytest.mark.parametrize("item", [item for item in CHOICES if item != Item.VOLUME])
def test_every_choice_of_the_menu_can_be_made(item):
    game = {"players": "mouse-trap", "level": "invisible-mice"}.get(item, "mausgetrixt")
    with real_box(Settings(game=game)) as box:
        value = CHOICES[item].values[0 if item == Item.HINTS else -1]
        [(field, expected)] = CHOICES[item].changes(value, box.table.host.settings).items()
        assert getattr(box.table.host.settings, field) != expected
        order(box, "set", name=item, value=str(value))
        assert getattr(box.table.host.settings, field) == expected


def test_a_game_is_not_ended_unasked():
    with real_box() as box:
        box.table.set_up()
        for do, facts in (("run", {"name": "new-game"}), ("set", {"name": "game", "value": "mouse-trap"})):
            with pytest.raises(UserError, match="ends the game"):
                order(box, do, **facts)
        order(box, "run", name="new-game", sure=True)
        assert box.table.view["waiting"] == "setup"


def test_the_children_cannot_turn_it_up_past_the_parents_limit(home):
    with real_box() as box:
        order(box, "set", name="loudest", value=4)
        settings = box.table.host.settings
    assert (settings.volume, settings.volume_in_force) == (7, 4)
    assert [CHOICES["volume"].changes(way, settings) for way in ("louder", "quieter")] == [
        {"volume": 4},
        {"volume": 2},
    ]
    save_choices(settings, {"loudest": 4})
    assert load_settings().volume_in_force == 4


def test_the_test_speaks_and_lights_each_lamp_alone():
    with real_box() as box:
        box.table.every_scan = True
        order(box, "test")
        seen = []
        for _ in range(4):
            seen.append(box.table.rig.lamps)
            box.table.wait(1.5)
        assert calls.TEST in [cue.kind for cue in box.table.heard]
        assert seen == [Lamps.lit(place) for place in range(4)]
        assert box.table.companion.test_lamps is None


# Files


def test_a_bug_report_has_no_pairing_and_no_name(home):
    home.mkdir()
    (home / "config.toml").write_text('# For Zoë\n[table]\nnames = ["Zoë", "Al"]\n', "utf-8")
    with real_box(load_settings()) as box:
        phone = Phone(box.url)
        phone.pair(box.secrets)
        box.table.set_up()
        box.table.roll("clover")
        box.table.pull(4)
        logging.getLogger("mausgetrixt_hw").warning("Also, there is no clip for ZOË or Al")
        report = zipfile.ZipFile(io.BytesIO(phone.get("/api/report").body))
    texts = {name: report.read(name).decode() for name in report.namelist()}
    assert set(texts) == {"version.txt", "config.toml", "doctor.json", "log.txt", "last-game.jsonl"}
    assert __version__ in texts["version.txt"]
    assert "Also, there is no clip for NAME or NAME" in texts["log.txt"]
    assert {check["part"] for check in json.loads(texts["doctor.json"])} >= {"sound", "calibration"}
    secrets = ["zoë", r"zo\u00eb", *json.loads((home / "pairing.json").read_text())["phones"]]
    assert [secret for secret in secrets if secret in "".join(texts.values()).lower()] == []


class Service:
    """`play --service --web` on a thread, over emulated chips, with a free port on loopback."""

    def __init__(self, mocker):
        self.boxes, self.servers, self._changed = [], [], threading.Condition()
        mocker.patch("signal.signal")
        mocker.patch("mausgetrixt_hw.box.main_loop.RETRY_MS", 50)
        self.voice = mocker.patch("mausgetrixt_hw.cli.play.open_voice").return_value
        self.voice.problem = None
        mocker.patch("mausgetrixt_hw.cli.play.play_in_box", self._play)
        for name, made in (("Server", self.servers), ("TroublePage", self.servers)):
            mocker.patch.object(play_web, name, self._noting(getattr(play_web, name), made))
        mocker.patch.object(play, "Box", self._noting(play.Box, self.boxes))
        self._thread = threading.Thread(target=cli.main, args=(["play", "--service", "--web-port", "0"],))

    def __enter__(self):
        self._thread.daemon = True
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.boxes[-1].stop()
        self._thread.join()

    def phone(self, nth):
        """At the server that was started as the nth."""
        with self._changed:
            assert self._changed.wait_for(lambda: len(self.servers) > nth, timeout=30)
        return Phone(f"http://127.0.0.1:{self.servers[nth].port}")

    def parents_phone(self, nth):
        phone = self.phone(nth)
        assert phone.pair(self.servers[nth].link(2))
        return phone

    def _play(self, settings, args: argparse.Namespace):
        return play_in_box(settings, args, lambda settings: make_rig(Bed(), settings, Random(0)).board)

    def _noting(self, kind, made):
        def make(*arguments):
            thing = kind(*arguments)
            with self._changed:
                made.append(thing)
                self._changed.notify_all()
            return thing

        return make


def test_a_backup_goes_to_the_phone_and_back_and_the_box_starts_again_with_it(home, mocker):
    home.mkdir()
    config = home / "config.toml"
    config.write_text('[board]\nkind = "expander"\n[voice]\nlanguage = "de"\n')
    with Service(mocker) as service:
        phone = service.parents_phone(0)
        backup = phone.get("/api/backup").body
        config.write_text('[board]\nkind = "sim"\n')
        of_a_laptop = phone.get("/api/backup").body
        config.write_text('[board]\nkind = "expander"\n')
        assert phone.post("/api/restore", of_a_laptop).body == b'This backup is for another board: "sim".'
        refusal = phone.post("/api/restore", backup[:-30])
        assert (refusal.status, refusal.body[:25]) == (422, b"This file is not a backup")
        assert "language" not in config.read_text()
        assert phone.post("/api/restore", backup).status == 200
        again = service.phone(1)
        again.cookie = phone.cookie
        assert [again.get("/api/permission").json[key] for key in ("permission", "language")] == [
            "secrets",
            "de",
        ]
        assert "language" in config.read_text()
    assert list(home.glob(".*.new")) == []


def test_a_mistake_about_the_pins_is_spoken_and_shown_until_it_is_mended(home, mocker):
    home.mkdir()
    config = home / "config.toml"
    config.write_text('[board]\nkind = "expander"\n[buttons]\nyes = "<GPIO99>"\n')
    with Service(mocker) as service:
        page = service.phone(0).get("/")
        assert (page.status, b"line 4" in page.body, b"&lt;GPIO99&gt;" in page.body) == (503, True, True)
        config.write_text('[board]\nkind = "expander"\n')
        assert service.phone(1).get("/").status == 200
        assert service.voice.announce.call_args_list[0].args[0].facts == {"what": "configuration"}


# In a browser


def test_a_parent_pairs_by_the_spoken_code_and_sets_the_box_up(device):
    with real_box(NO_BUTTONS, lan=True) as box, ticking(box.table):
        page, host = device(box.url, phone=True), box.table.host
        button(page, "Say a code").click()
        expect(page.get_by_role("status")).to_have_text("Listen to the box.")
        check_everywhere(page, "asking for a code")
        page.get_by_label("Code", exact=True).fill(spelt(box.table.heard)[-4:])
        button(page, "Connect").click()
        page.get_by_role("link", name="Settings").click()
        page.locator("fieldset[name=loudest]").get_by_label("5", exact=True).click()
        expect(page.locator("fieldset[name=volume] input")).to_have_count(5)
        check_everywhere(page, "settings")
        page.get_by_label("Very easy for goats").click()
        expect(page.get_by_label("Very easy for goats")).to_be_checked()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download a bug report").click()
        assert download.value.suggested_filename == "mausgetrixt-bug-report.zip"
        page.locator("#backup").set_input_files(download.value.path())
        button(page, "Yes").click()
        expect(page.get_by_text("Nothing was restored.")).to_be_visible()
        assert (host.settings.loudest, host.settings.rules.roots_to_win) == (5, 5)

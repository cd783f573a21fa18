import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from mausgetrixt_hw.announce.playlist import Playlist
from mausgetrixt_hw.box.calls import ITEM, Item
from mausgetrixt_hw.web import calls
from mausgetrixt_hw.web.addresses import home_address
from mausgetrixt_hw.web.pairing import CODE_SECONDS, Pairing, Permission
from tests.web.clients import Phone
from tests.web.serving import real_box, spoken_code

SAMPLE = Path(__file__).parents[1] / "samples" / "pairing-v1.json"


def statuses(phone):
    lines = [phone.open(view) for view in ("goats", "mouse", "workbench")]
    for line in lines:
        line.__exit__()
    return [line.status for line in lines]


def test_in_the_home_network_each_link_gives_its_own_permission():
    with real_box(lan=True) as box:
        phone = Phone(box.url)
        assert statuses(phone) == [403, 403, 403]
        assert [phone.get(path).status for path in ("/", "/api/games", "/sounds/die")] == [200, 403, 403]
        assert phone.pair(box.goats)
        assert statuses(phone) == [101, 403, 403]
        assert phone.pair(box.secrets)
        assert statuses(phone) == [101, 101, 101]
        assert phone.pair(box.goats)
        assert phone.permission == "secrets"


def test_on_loopback_anyone_is_a_goat_but_the_secrets_still_need_the_link():
    with real_box() as box:
        assert statuses(Phone(box.url)) == [101, 403, 403]


@pytest.mark.parametrize(("answer", "permission"), [("yes", "secrets"), ("no", "goats")])
def test_the_box_speaks_a_code_that_works_once(answer, permission):
    with real_box(lan=True) as box:
        code, phone = spoken_code(box.table, answer), Phone(box.url)
        assert phone.pair(code)
        assert phone.permission == permission
        assert not Phone(box.url).pair(code)
        box.table.wait(1)
        assert box.table.heard[-1].kind is calls.PAIRED


def test_no_page_overhears_the_code_or_works_the_menu():
    with real_box() as box, Phone(box.url).open("goats") as line:
        box.table.press("yes", hold=True)
        line.send({"do": "press", "button": "no"})
        line.catch_up()
        box.table.wait(1)
        assert box.table.heard[-1].facts == ITEM(what=Item.NEW_GAME).facts
        box.table.wait(30)
        spoken_code(box.table, "yes")
        line.catch_up()
        assert b"digit" not in line.received


def test_equal_digits_are_all_spoken(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 7)
    with real_box() as box:
        assert spoken_code(box.table, "no") == "0007"
        playlist = Playlist()
        for cue in box.table.heard:
            if cue.kind is calls.DIGIT:
                playlist.add(cue, (str(cue.facts["digit"]),), "en")
        assert "".join(part.name for part in playlist.waiting) == "00070007"


@pytest.mark.parametrize(
    ("wrong_tries", "seconds", "works"), [(2, 179, True), (3, 0, False), (0, CODE_SECONDS, False)]
)
def test_a_code_has_three_tries_and_three_minutes(tmp_path, wrong_tries, seconds, works):
    now = [0]
    pairing = Pairing(tmp_path / "pairing.json", lambda: now[0])
    code = pairing.new_code(Permission.GOATS)
    assert pairing.pair("the-key-of-an-earlier-run") is None
    for _ in range(wrong_tries):
        assert pairing.pair("äöü\ud800") is None
    now[0] += seconds
    assert bool(pairing.pair(code)) is works


def test_a_phone_stays_paired_when_the_box_starts_again(home):
    with real_box(lan=True) as box:
        phone, old_link = Phone(box.url), box.secrets
        phone.pair(old_link)
    assert phone.cookie["Cookie"].partition("=")[2] not in (home / "pairing.json").read_text("utf-8")
    with real_box(lan=True) as box:
        phone.address = Phone(box.url).address
        assert phone.permission == "secrets"
        assert not Phone(box.url).pair(old_link)


def test_forgetting_the_others_cuts_them_off():
    with real_box(lan=True) as box:
        parent, guest = Phone(box.url), Phone(box.url)
        parent.pair(box.secrets)
        guest.pair(box.goats)
        assert guest.post("/api/forget", {}).status == 403
        with guest.open("goats") as line:
            line.next()
            parent.post("/api/forget", {})
            with pytest.raises(ConnectionError):
                line.next()
        assert (parent.permission, guest.permission) == ("secrets", "none")


def test_a_forgotten_device_has_no_way_back_but_a_new_link_or_code():
    with real_box(lan=True) as box:
        parent, guest = Phone(box.url), Phone(box.url)
        parent.pair(box.secrets)
        guest.pair(box.goats)
        assert guest.get("/api/links").status == 403
        overheard = spoken_code(box.table, "yes")
        assert parent.post("/api/forget", {}).json == {"saved": True}
        assert [guest.pair(way) for way in (box.goats, box.secrets, overheard)] == [False] * 3
        for link in parent.get("/api/links").json:
            assert guest.pair(link["url"])
            assert guest.permission == link["for"]
        assert Phone(box.url).pair(spoken_code(box.table, "no"))


def test_forgetting_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / "file").touch()
    pairing = Pairing(tmp_path / "file" / "pairing.json")
    parent, guest = (pairing.pair(pairing.keys[Permission.SECRETS]) for _ in range(2))
    assert pairing.forget_all_but(parent) is False
    assert pairing.permission(guest) is Permission.NONE


def test_the_first_format_is_still_read(tmp_path):
    pairing = Pairing(Path(shutil.copy(SAMPLE, tmp_path)))
    assert [pairing.permission(token) for token in ("a goat", "a mouse", "nobody")] == [1, 2, 0]


@pytest.mark.parametrize("text", ["", "[]", '{"pairing": 2}', '{"pairing": 1, "phones": {"a": 1}}'])
def test_a_damaged_file_only_means_pairing_again(tmp_path, caplog, text):
    (path := tmp_path / "pairing.json").write_text(text, "utf-8")
    pairing = Pairing(path)
    assert "paired again" in caplog.text
    assert Pairing(path).permission(None) is Permission.NONE
    token = pairing.pair(pairing.keys[Permission.GOATS])
    assert Pairing(path).permission(token) is Permission.GOATS


@pytest.mark.parametrize(
    ("found", "best"),
    [
        (["127.0.0.1", "172.17.0.1", "192.168.1.5"], "192.168.1.5"),
        (["172.17.0.1", "10.0.0.7"], "10.0.0.7"),
        (["127.0.0.1"], "pi.local"),
    ],
)
def test_the_link_for_phones_names_the_home_network(monkeypatch, found, best):
    cards = [SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for ip in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: cards)
    monkeypatch.setattr("socket.gethostname", lambda: "pi")
    assert home_address() == best

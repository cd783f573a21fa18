import argparse
import io
import socket
import wave

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.cli import play_web
from mausgetrixt_hw.web.channel import Allowance
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.routes import MOST_LINES
from mausgetrixt_hw.web.server import Server
from tests.web.clients import Phone
from tests.web.serving import real_box


@pytest.fixture
def box():
    with real_box() as box:
        yield box


def test_it_listens_on_loopback_unless_asked(table):
    with play_web.attach(
        Page(table.host), argparse.Namespace(web_port=0, web_lan=False, service=False)
    ) as server:
        assert server.address == "127.0.0.1"


def test_a_port_that_is_taken_is_named(box):
    with pytest.raises(UserError, match=f"Port {box.port} is taken. Choose another with --web-port"):
        Server(box.page, box.port)


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "a@localhost", "[", "", "pi.local"]
)
def test_a_foreign_host_is_refused(box, host):
    phone = Phone(box.url)
    assert phone.get("/", Host=host).status == 403
    with phone.open("goats", Host=host) as line:
        assert line.status == 403


def test_the_machines_own_names_count_only_in_the_home_network(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Garden")
    for lan, status in ((True, 200), (False, 403)):
        with real_box(lan=lan, service=True) as box:
            assert Phone(box.url).get("/", Host=f"garden.local:{box.port}").status == status
            assert Phone(box.url).get("/", Host=f"localhost:{box.port}").status == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(box, origin):
    phone = Phone(box.url)
    assert phone.post("/api/pair", {"code": box.secrets.partition("#")[2]}, Origin=origin).status == 403
    with phone.open("goats", Origin=origin) as foreign, phone.open("goats", Origin=box.url) as own:
        assert (foreign.status, own.status) == (403, 101)


def test_the_page_may_load_nothing_from_elsewhere_and_only_its_own_files_are_served(box):
    phone = Phone(box.url)
    assert "default-src 'self'" in phone.get("/").headers["Content-Security-Policy"]
    assert phone.get("/static/main.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("/static/..%2Fpage.py", "/api/games/..%2Fpairing.json", "/sounds/..", "/words/..?text=1"):
        assert phone.get(path).status == 404


def test_long_messages_are_refused(box):
    phone = Phone(box.url)
    assert phone.post("/api/pair", {"code": "1" * 2000}).status == 413
    with phone.open("goats") as line:
        line.send({"do": "x" * 2000})
        assert line.until(lambda message: isinstance(message, int)) == 1009


def test_a_flood_of_messages_closes_the_line(box):
    with Phone(box.url).open("goats") as line:
        for _ in range(150):
            line.send({"do": "press", "button": "yes"})
        assert line.until(lambda message: isinstance(message, int)) == 1008


def test_a_flood_of_requests_is_turned_away(box, monkeypatch):
    monkeypatch.setattr("mausgetrixt_hw.web.guard.Allowance", lambda rate, burst: Allowance(0, 3))
    assert [Phone(box.url).get("/").status for _ in range(4)] == [200, 200, 200, 429]


def test_an_allowance_grows_back():
    now = [0]
    allowance = Allowance(rate=2, burst=3, now=lambda: now[0])
    assert [allowance.take() for _ in range(4)] == [True, True, True, False]
    now[0] += 1
    assert [allowance.take() for _ in range(3)] == [True, True, False]


def test_only_so_many_pages_can_be_open(box):
    lines = [Phone(box.url).open("goats") for _ in range(MOST_LINES + 1)]
    assert [line.status for line in lines] == [101] * MOST_LINES + [503]
    for line in lines:
        line.__exit__()


@pytest.mark.parametrize(
    "message",
    ["{", "[]", "[" * 1000, {}, {"do": ["press"]}, {"do": "calibrate"}, {"do": "press", "button": "cage"}],
)
def test_nonsense_gets_an_answer_and_changes_nothing(box, message):
    box.table.set_up()
    heard = len(box.table.heard)
    with Phone(box.url).open("goats") as line:
        line.next()
        line.send(message)
        assert line.next()["error"]
    box.table.wait(1)
    assert len(box.table.heard) == heard


def test_a_page_that_never_reads_is_cut_off_while_the_game_goes_on(box):
    phone, channel = Phone(box.url), box.page.goats.channel
    with phone.open("goats") as dead:
        dead.next()
        for number in range(600):  # more than the system's buffers hold
            channel.publish({"ballast": [number, "x" * 50_000]})
        box.table.set_up()
        box.table.roll("blue")
        box.table.pull(1)
        with phone.open("goats") as reloaded:
            assert reloaded.next()["state"]["view"]["mice"] == 1
        with pytest.raises(ConnectionError):
            dead.until(lambda message: message["state"].get("view"))


@pytest.mark.parametrize("path", ["/sounds/die", "/words/en?text=7", "/words/de?text=7"])
def test_clips_come_as_wav(box, path):
    with wave.open(io.BytesIO(Phone(box.url).get(path).body)) as clip:
        assert 0.1 < clip.getnframes() / clip.getframerate() < 3


def test_a_page_can_answer_the_boxs_offer_to_go_on(box):
    box.table.set_up()
    answers = []
    box.table.host.ask(Offer.GO_ON, lambda: answers.append("yes"), lambda: answers.append("no"))
    box.table.wait(1)
    with Phone(box.url).open("goats") as line:
        assert line.next()["state"]["asking"]
        line.send({"do": "press", "button": "yes"})
        line.catch_up()
    box.table.wait(1)
    assert answers == ["yes"]


def test_a_routers_names_open_the_page_and_any_other_is_told_where_to_go(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Garden")
    with real_box(lan=True) as box:
        phone = Phone(box.url)
        for name in ("garden.fritz.box", "GARDEN.lan", "garden.home.arpa."):
            assert phone.get("/", Host=f"{name}:{box.port}").status == 200
        similar, foreign = (phone.get("/", Host=name) for name in ("garden.example", "other.fritz.box"))
    assert (similar.status, f"http://garden.local:{box.port}/".encode() in similar.body) == (403, True)
    assert (foreign.status, b"garden" in foreign.body) == (403, False)

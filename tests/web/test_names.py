"""The form for names and hints, as a device's requests reach it."""

from urllib.parse import quote

import pytest

from mausgetrixt_hw import paths
from mausgetrixt_hw.announce.clips import rendered_name
from mausgetrixt_hw.announce.library import as_wav
from mausgetrixt_hw.announce.mixer import silence
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config import load_settings
from mausgetrixt_hw.garden.pieces import MICE
from mausgetrixt_hw.settings import Settings
from tests.web.clients import Phone
from tests.web.serving import real_box
from tests.web.test_playground import as_mouse_player, catch, roll, visit

ODD_NAMES = ["Jörg", 'D\'Arcy "Di"', "<b>Bo</b>&amp;", "A|b", "{x} {name}", "Zoë 🐐"]


@pytest.fixture
def box():
    with real_box() as box:
        box.phone = Phone(box.url)
        assert box.phone.pair(box.secrets)
        yield box


def send(box, names, hints=False):
    reply = box.phone.post("/api/names", {"names": names, "hints": hints})
    box.table.wait(0.5)
    return reply


def state(box, view="goats"):
    with box.phone.open(view) as line:
        return line.next()["state"]


def type_in(visitor, *names, hints=False):
    visitor.playground.page.names.submit({"names": list(names), "hints": hints})
    for _ in range(2):  # one for the host to take them, and one for the table
        visitor.playground.go_on()


def test_the_goats_cannot_set_names(box):
    unpaired, goat = Phone(box.url), Phone(box.url)
    assert goat.pair(box.goats)
    for phone in (unpaired, goat):
        with phone.open("names") as line:
            assert (line.status, phone.post("/api/names", {"names": ["Anna"]}).status) == (403, 403)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_stays_as_it_was_typed(box, name):
    assert send(box, [name, "", " Ben "]).status == 200
    seen = state(box)
    assert seen["cast"] == {"mouse": name, "goats": ["Ben"], "watching": []}
    assert all(name in seen["lines"][0][language] for language in ("en", "de"))
    assert seen["view"]["goats"] == 1


@pytest.mark.parametrize(
    ("names", "english", "german"),
    [
        (["ä" * 200], "200 letters", "200 Zeichen"),
        (["a" + "🐐" * 199] * 4, "200 letters", "200 Zeichen"),
        (["🐐"], "no letter", "keinen Buchstaben"),
        (["Anna", "anna"], "twice", "zweimal"),
        (["An\ud800na"], "invisible", "unsichtbar"),
        (list("abcde"), "room for 4", "Platz für 4"),
        ([7], "must be a text", "muss ein Text"),
        ("Anna", "a list", "a list"),
    ],
)
def test_a_refusal_comes_in_each_language_and_changes_nothing(box, names, english, german):
    reply = send(box, names, hints=True)
    refusal, settings = reply.json["refusal"], box.table.host.settings
    assert (reply.status, english in refusal["en"], german in refusal["de"]) == (422, True, True)
    assert (settings.names, settings.hints) == ((), False)


def test_names_come_into_a_game_without_restarting_it(box):
    box.table.set_up()
    session = box.table.companion.session
    send(box, ["Anna", "Ben", "Cem", "Dora"])
    assert state(box)["cast"]["goats"] == ["Ben", "Cem"]
    box.table.roll("blue")
    box.table.pull(2)
    box.table.put_back(2)
    assert "Cem" in state(box)["lines"][-1]["en"]
    assert (box.table.companion.session, box.table.host.settings.goats) == (session, 3)


def test_names_do_not_close_the_menu(box):
    box.table.press("yes", hold=True)
    menu = box.table.companion.mode
    send(box, ["Anna", "Ben"])
    assert menu and box.table.companion.mode is menu


def test_names_that_cannot_be_said_are_left_out_until_they_can(box, render_names):
    render_names.return_value = "there is no synthesizer"
    box.table.showtime.speak_names()
    send(box, ["Anna", "Ben"])
    assert state(box, "names")["problem"]["en"] == "there is no synthesizer"
    assert state(box)["cast"] == {"mouse": None, "goats": [None], "watching": []}
    render_names.return_value = None
    send(box, ["Anna", "Ben"])
    assert (state(box, "names")["problem"], state(box)["cast"]["mouse"]) == (None, "Anna")


def test_a_device_in_another_language_hears_the_name_too(box):
    clip = rendered_name(paths.data_dir(Settings()), "en", "Jörg")
    clip.parent.mkdir(parents=True)
    clip.write_bytes(as_wav(silence(1600)))
    assert [box.phone.get(f"/words/de?text={quote(text)}").status for text in ("Jörg,", "Ben")] == [200, 404]


def test_the_simulator_stores_names_and_hints_like_choices_of_the_menu():
    with visit() as visitor:
        type_in(visitor, *ODD_NAMES[2:], hints=True)
    stored = load_settings()
    assert (stored.names, stored.hints, stored.goats, stored.players) == (tuple(ODD_NAMES[2:]), True, 3, 4)


def test_against_the_computer_each_child_is_a_goat():
    with visit() as visitor:
        type_in(visitor, "Anna", "Ben", "Cem")
        seen = visitor.sees()
    assert (seen["cast"]["goats"], seen["cast"]["mouse"]) == (["Anna", "Ben", "Cem"], None)
    assert "Anna" in seen["lines"][-1]["de"]


def test_the_simulators_game_goes_on_and_the_next_one_keeps_the_names():
    with visit() as visitor:
        roll(visitor, "blue")
        type_in(visitor, "Anna", "Ben", "Cem", hints=True)
        assert (visitor.sees()["table"]["phase"], visitor.sees()["view"]["goats"]) == ("pull", 2)
        visitor.click("goats", "new", game="mouse-trap", sure=True)
        seen = visitor.sees()
        assert (len(seen["view"]["players"]), seen["cast"]["players"]) == (3, ["Anna", "Ben", "Cem"])
        assert "Anna" in seen["lines"][-1]["en"] and visitor.table.host.settings.hints


def test_the_panel_passes_the_mouse_on_as_the_voice_does():
    with as_mouse_player(names=("Anna", "Ben", "Cem", "Dora")) as visitor:
        for mouse in MICE:
            catch(visitor, mouse)
        seen = visitor.sees()
        assert (seen["cast"]["mouse"], seen["asides"][-1]["en"]) == ("Anna", "The next mouse is Ben.")
        visitor.click("goats", "new")
        for do in ("shuffle", "done"):
            visitor.click("mouse", do)
        seen = visitor.sees()
        assert (seen["cast"]["mouse"], seen["cast"]["goats"]) == ("Ben", ["Cem", "Dora", "Anna"])
        assert "Cem" in seen["lines"][-1]["en"]


def test_a_parent_hears_a_name_before_saving_it(box, mocker):
    spoken = mocker.patch("mausgetrixt_hw.announce.studio.names._spoken", return_value=as_wav(silence(1600)))
    assert Phone(box.url).post("/api/names/hear", {"name": "Ida"}).status == 403
    assert box.phone.post("/api/names/hear", {"name": "\u200f李明 "}).status == 200
    assert (spoken.call_args.args[0], box.table.host.settings.names) == ("李明", ())
    assert not list(paths.data_dir(Settings()).rglob("*.wav"))
    spoken.side_effect = UserError("there is no synthesizer")
    for name, why in [("Ida", "no synthesizer"), (" ", "no letter"), (None, "must be a text")]:
        reply = box.phone.post("/api/names/hear", {"name": name})
        assert (reply.status, why in reply.json["refusal"]["en"]) == (422, True)

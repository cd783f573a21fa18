"""Names, the show's sound and the offer of a house rule, in a real Chromium."""

from dataclasses import replace

import pytest

from mausgetrixt_hw.box.calls import OWN_LANGUAGE
from mausgetrixt_hw.games.mausgetrixt import calls as show
from mausgetrixt_hw.garden import calls as referee
from mausgetrixt_hw.settings import Settings
from tests.web.serving import real_box, simulator, win_twice
from tests.web.test_browser import button, expect, fits, phase, ticking

NAMES = ["<img src=x onerror=f()>", 'Jö "D\'A" |{x} 🐐', "W" * 30]

# Each clip lasts a minute, so that whatever ends has been cut short.
LISTEN = """() => {
    window.log = [];
    const note = (prototype, name, entry) => {
        const real = prototype[name];
        prototype[name] = function (...values) {
            log.push(entry(this, ...values));
            return real.apply(this, values);
        };
    };
    window.fetch = async (url) => ({ arrayBuffer: async () => decodeURIComponent(url).replaceAll("+", " ") });
    AudioContext.prototype.decodeAudioData = async function (url) {
        window.audio = this;
        return Object.assign(this.createBuffer(1, 60 * 8000, 8000), { url });
    };
    const fromNow = (at) => `in ${5 * Math.round((at - audio.currentTime) / 5)}`;
    const source = AudioBufferSourceNode.prototype;
    note(source, "start", (node) => {
        window.playing = node;
        return `${node.loop ? "loop" : "play"} ${node.buffer.url}`;
    });
    note(source, "stop", (node, at) => (at ? `end ${fromNow(at)}` : `stop ${node.buffer.url}`));
    note(AudioParam.prototype, "setValueAtTime", (_, level, at) => `level ${level} ${fromNow(at)}`);
    note(AudioParam.prototype, "linearRampToValueAtTime", (_, level, at) => `fade ${level} ${fromNow(at)}`);
}"""


def type_names(page, names, label="Child", save="Save"):
    for n, name in enumerate(names, 1):
        page.get_by_label(f"{label} {n}").fill(name)
    button(page, save).click()


def test_odd_names_stay_text_in_both_games(device):
    with simulator() as box:
        page, goats = device(box.secrets, phone=True), device(box.url)
        button(page, "Names").tap()
        type_names(page, NAMES)
        expect(page.get_by_role("status")).to_have_text("Saved.")
        button(page, "Close").tap()
        for each in (page, goats):
            expect(each.locator("figcaption")).to_have_text(NAMES)
            expect(each.get_by_role("heading", name=f"{NAMES[0]}, roll the die!")).to_be_visible()
            expect(each.get_by_role("log")).to_contain_text(NAMES[0])
        assert (fits(page), page.locator("img").count(), button(goats, "Names").count()) == (True, 0, 0)
        box.page.goats.channel.obey({"do": "new", "game": "mouse-trap"})
        expect(page.locator(".players li > span")).to_have_text(NAMES)
        assert (fits(page), page.locator("img").count()) == (True, 0)


def test_the_form_says_what_is_wrong_in_the_readers_language(device, render_names):
    with simulator() as box:
        page = device(box.secrets, phone=True)
        button(page, "Names").tap()
        type_names(page, ["ü" * 200] * 4)
        expect(page.get_by_role("alert")).to_contain_text("has 200 letters")
        button(page, "Deutsch").tap()
        expect(page.get_by_role("alert")).to_contain_text("hat 200 Zeichen")
        assert fits(page)
        render_names.return_value = "<i>no synthesizer</i>"
        page.get_by_label("Tipps geben").check()
        type_names(page, ["Anna", "", "", ""], "Kind", "Speichern")
        expect(page.get_by_role("alert")).to_contain_text("ohne sie. <i>no synthesizer</i>")
        assert box.page.host.settings.hints


@pytest.mark.parametrize(("answers", "roots"), [(["Yes"], 12), (["No", "Yes, play again"], 9)])
def test_a_phone_answers_a_real_boxs_offer_of_a_house_rule(device, answers, roots):
    with real_box() as box:
        table, phone = box.table, device(box.url, phone=True)
        table.set_up()
        win_twice(table)
        for hole in (1, 2, 3):
            table.roll("clover")
            table.pull(hole)
            table.wait(5)
        expect(phone.locator(".offer")).to_contain_text("12 roots")
        expect(button(phone, "No")).to_be_in_viewport(ratio=1)
        assert button(phone, "Yes, play again").count() == 0
        with ticking(table):
            for answer in answers:
                button(phone, answer).tap()
            phase(phone, "setup")
        assert table.view["roots_needed"] == roots


@pytest.fixture
def say(device):
    """Has a real box say a cue, and returns what a phone's loudspeaker then does."""
    with real_box(Settings()) as box:
        box.table.wait(1)
        page = device(box.url, sound=True)
        phase(page, "setup")
        page.evaluate(LISTEN)
        button(page, "Sound").click()

        def say(cue, entries):
            box.table.companion.say(cue)
            box.table.wait(0.7)
            page.wait_for_function("count => log.length >= count", arg=entries)
            return page.evaluate("log.splice(0)")

        say.page = page
        yield say


def test_later_news_cuts_the_show_short(say):
    assert say(show.STREAK(), 1) == ["play /words/en?text=Three in a row!"]
    assert say(referee.ROOT(), 2) == ["stop /words/en?text=Three in a row!", "play /sounds/harvest"]


def test_the_next_goat_lets_the_clip_that_has_begun_end_and_skips_the_other_asides(say):
    (begun,) = say(referee.SOIL_TILE(), 1)
    say(referee.SOIL_TILE(), 0)
    assert say(referee.NEXT_GOAT(goat=1), 0) == []
    say.page.evaluate("playing.stop()")
    say.page.wait_for_function("() => log.length >= 2")
    stopped, following = say.page.evaluate("log")
    assert (stopped, "Lucy" in following) == (begun.replace("play", "stop", 1), True)


def test_the_tune_plays_through_the_clicks_and_both_loops_fade_by_the_clock(say):
    assert say(show.TUNE(), 4) == ["level 1 in 120", "fade 0 in 130", "loop /sounds/tune", "end in 130"]
    assert say(referee.HUNG(), 1) == ["play /sounds/click"]
    assert say(referee.START(), 2)[0] == "stop /sounds/tune"
    nibbling = say(referee.MOUSE_TURN(face="mouse"), 4)
    assert nibbling == ["level 1 in 15", "fade 0 in 25", "loop /sounds/nibbling", "end in 25"]


def test_a_question_in_its_own_language_is_shown_and_spoken_in_it(say):
    (played,) = say(replace(OWN_LANGUAGE(button="no"), language="de"), 1)
    assert played.startswith("play /words/de?text=Für Deutsch")
    expect(say.page.locator(".bubble [lang=de]")).to_contain_text("Für Deutsch")

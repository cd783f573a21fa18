"""Any button may be missing or come loose, and the voice knows."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.studio import script
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.cues import Signal
from mausgetrixt_hw.box.calls import OFFER
from mausgetrixt_hw.box.loose_wires import LooseWires
from mausgetrixt_hw.games.invisible_mice.players import Children as Listeners
from mausgetrixt_hw.games.mouse_trap.players import next_press
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.pins import PI_BUTTONS
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import BoardKind, Talk
from mausgetrixt_hw.sim.players.children import Children
from mausgetrixt_hw.sim.players.habits import SILENT
from tests.scenes import Scene, name_of

# How each language speaks of each button.
WORDS = {
    "yes": r"\btick\b|Haken",
    "no": r"\bcross\b|Kreuz",
    "done": r"\bflag\b|Fahne",
    "mouse": r"mouse button|press mouse|drückt auf die Maus|drückt ihr die Maus",
    "roll": r"hold the button|Press the die|die counts|drück ganz lange|auf den Würfel|Würfel zählt",
    "blue": r"button that looks|auf das Bild",
}
SHORT = HouseRules(roots_to_win=3)


class Evening(Scene):
    """A table that forgets no cue between games."""

    def __init__(self, *args, **settings):
        self.evening = []
        super().__init__(*args, **settings)

    def announce(self, cue):
        self.evening.append(cue)
        super().announce(cue)


def box_with(buttons, kit="dual", **more):
    fitted = {Button(name): PI_BUTTONS[Button(name)] for name in buttons.split()}
    return Evening(kit, board=BoardKind.EXPANDER, buttons=fitted, **more)


def spoken_of(cues):
    text = " ".join(Narrator(language).text(cue) for language in ("en", "de") for cue in cues)
    return {button for button, words in WORDS.items() if re.search(words, text)}


def questions(cues):
    """An offer of the next round shows as one, but takes the tick alone, or no press."""
    return [name_of(cue) for cue in cues if cue.kind.signal is Signal.QUESTION and cue.kind is not OFFER]


@pytest.mark.parametrize("button", WORDS)
def test_no_phrase_of_the_garden_or_of_a_trouble_speaks_of_a_missing_button(button):
    kinds = [kind for topic in script.topics() for kind in topic.kinds]
    for kind in kinds:
        if kind.topic in ("garden", "invisible_mice", "show") or kind.name in ("trouble", "choice", "item"):
            for values in product(*(list(values)[:30] for values in kind.facts.values())):
                cue = replace(kind(**dict(zip(kind.facts, values, strict=True))), lacking=frozenset([button]))
                assert button not in spoken_of([cue.naming(name="Ida")]), cue


@pytest.mark.parametrize(
    ("buttons", "kit"),
    [
        ("", "tuft"),
        ("", "piece"),
        ("yes", "dual"),
        ("no", "tuft"),
        ("done", "piece"),
        ("roll", "tuft"),
        ("yes no", "tuft"),
        ("roll done yes no", "tuft"),
    ],
)
@pytest.mark.parametrize("talk", [Talk.TEACH, Talk.NORMAL])
def test_a_whole_evening_speaks_only_of_what_is_there(tmp_path, buttons, kit, talk):
    """Two games with a dead hole and a power cut, while a toddler tries every button."""
    table = box_with(buttons, kit, archive=Archive(Shelf(tmp_path)), show=True, rules=SHORT, talk=talk)
    Children(table, 1, SILENT).play()
    table.clear_garden()
    table.hide()
    table.keep_unrolled(4)
    table.set_dead(20)
    for button, hold in product(buttons.split(), (False, False, True)):
        table.press(button, hold)
        table.wait(4)
    table.wait(40)
    table.switch_on()
    table.wait(25)
    table.keep_unrolled(5, 6, 7)
    table.wait(60)
    said = [name_of(cue) for cue in table.evening]
    assert said.count("start") >= 2 and "sensors-lost" in said
    assert spoken_of(table.evening) <= set(buttons.split())
    assert "yes no" in buttons or not questions(table.evening)


def test_invisible_mice_is_played_twice_without_a_button():
    table = box_with("", "tuft", game="invisible-mice", show=True)
    Listeners(table, 1, SILENT).play()
    assert "offer:plant-again" in map(name_of, table.evening)
    for hole in set(range(1, 22)) - set(table.hands.planted):
        table.hang(hole, None)
    table.wait(15)
    assert not table.referee.finished
    assert (spoken_of(table.evening), questions(table.evening)) == (set(), [])


@pytest.mark.parametrize(
    "buttons", ["", "yes no", "roll yes no", "blue pink yellow clover mouse done yes no"]
)
def test_mouse_trap_needs_buttons_and_says_so(buttons):
    table = box_with(buttons)
    table.host.change(game="mouse-trap")
    assert (name_of(table.evening[-1]), table.view["game"]) == ("trouble:needs-buttons", "mausgetrixt")


def test_mouse_trap_is_played_on_the_buttons_of_a_phone():
    table, rng = box_with(""), Random(1)
    table.host.has_page = True
    table.host.change(game="mouse-trap")
    assert "reply:by-phone" in map(name_of, table.evening)
    while not table.referee.finished:
        table.wait(2)
        if press := next_press(table.view, rng, real_die=False):
            table.companion.press(press)
    assert questions(table.evening)


def test_a_box_without_the_tick_starts_anew_when_it_has_lost_the_game(mocker, monkeypatch):
    monkeypatch.delenv("MAUSGETRIXT_STRICT", raising=False)
    table = box_with("")
    table.hide()
    lost = table.referee
    mocker.patch.object(lost, "feed", side_effect=KeyError)
    table.keep_unrolled(4)
    assert "trouble:game-lost" in map(name_of, table.evening)
    assert table.referee is not lost and not spoken_of(table.evening)


def rattle(table, button, mean_ms, since=0):
    """A wire that makes and breaks at random, from that time on."""
    rng, due, down = Random(mean_ms), since, False

    def tick(t):
        nonlocal due, down
        if t >= due:
            due, down = t + rng.expovariate(1 / mean_ms), not down
            table.rig.set_button(Button(button), down)

    table.every_scan = True
    table.companion.on_tick.append(tick)


@pytest.mark.parametrize(("button", "mean_ms"), [("no", 60), ("mouse", 400), ("yes", 150), ("roll", 150)])
def test_a_loose_wire_is_given_up_with_one_word_and_the_game_ends_right(button, mean_ms):
    table = box_with(" ".join(Button), rules=SHORT)
    rattle(table, button, mean_ms, since=45_000)
    children = Children(table, 2, SILENT).play()
    assert (table.score, table.winner) == (children.score, children.outcome.winner)
    said = [name_of(cue) for cue in table.evening]
    assert said.count("trouble:loose-button") == 1
    assert button not in spoken_of(table.evening[said.index("trouble:loose-button") :])


def test_a_loose_wire_does_not_keep_the_box_awake():
    table = box_with("done")
    rattle(table, "done", 30)
    table.wait(3)
    given_up_at = table.t
    table.wait(20)
    assert table.companion.touched_at < given_up_at


def drum(wires, start, times, is_asked=False):
    """Returns how many of the presses counted."""
    counted = 0
    for t in range(start, start + 200 * times, 200):
        counted += len(wires.feed(t, frozenset([Button.NO]), is_asked))
        wires.feed(t + 100, frozenset(), is_asked)
    return counted


def test_a_child_who_drums_has_the_button_back_soon_and_is_not_told_of_a_wire():
    wires = LooseWires()
    assert (drum(wires, 0, 30), drum(wires, 20_000, 2), wires.loose) == (5, 2, set())


def test_stepping_quickly_through_a_menu_or_counting_is_no_loose_wire():
    assert drum(LooseWires(), 0, 60, is_asked=True) == 60


def close_every(ms, button, moves=False):
    """For an hour. Returns how many closings did not count, and whether the wire is taken to be loose."""
    wires, ignored = LooseWires(), 0
    for t in range(0, 3_600_000, ms):
        if moves:
            wires.note_a_move()
        ignored += not wires.feed(t, frozenset([button]), is_asked=False)
        wires.feed(t + 100, frozenset(), is_asked=False)
    return ignored, button in wires.loose


@pytest.mark.parametrize(
    ("button", "limit_ms"), [(Button.NO, 5000), (Button.PINK, 5000), (Button.ROLL, 3000)]
)
def test_a_wire_is_loose_just_when_it_keeps_closing_more_often_than_a_game_can_need(button, limit_ms):
    assert close_every(limit_ms, button) == (0, False)
    ignored, is_loose = close_every(limit_ms - 100, button)
    assert ignored > 400 and is_loose


def test_a_press_for_each_move_is_no_loose_wire_however_quick_the_turns():
    assert close_every(500, Button.PINK, moves=True) == (0, False)

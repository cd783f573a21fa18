"""One LED for each goat and one for the mouse, or fewer."""

from itertools import groupby

import pytest

from mausgetrixt_hw.announce.lights import VIOLET, Lights
from mausgetrixt_hw.base.board import Lamps
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.hardware.panel import Panel
from mausgetrixt_hw.mouse_trap import calls as trap
from mausgetrixt_hw.settings import BoardKind, Settings
from mausgetrixt_hw.sim.chips.mock_pins import MockPins
from tests.scenes import Scene

FOUR = {"rgb_led": (), "goat_leds": (25, 26, 27)}
ONE = {"rgb_led": (), "goat_leds": (), "mouse_led": 4}
NO_MOUSE = FOUR | {"mouse_led": None}
WIN = calls.GOATS_WIN(reason="mice-caught")


def names(lamps):
    return "".join(name for name, level in zip("123M", lamps.levels, strict=True) if level)


def seen(leds, *cues):
    """Which LEDs light up after the cues, and how: "on", or their first blinks as . and -."""
    lights = Lights(600, Settings(**leds).leds)
    for cue in cues:
        lights.announce(cue)
    film = [names(lights.lamps(t)) for t in range(0, 6000, 100)]
    runs = [(lit, len(list(run))) for lit, run in groupby(film)]
    if len(runs) == 1:
        return film[0], "on" if film[0] else ""
    first_pause = next(n for n, (lit, length) in enumerate(runs) if not lit and length > 2)
    return max(film), "".join("." if length == 2 else "-" for lit, length in runs[:first_pause] if lit)


@pytest.mark.parametrize(
    ("cues", "four", "no_mouse", "one"),
    [
        ([calls.HANG(colour="blue", kind="mouse")], ("M", "on"), ("123", "on"), "on"),
        ([calls.NEXT_GOAT(goat=1)], ("1", "on"), ("1", "on"), "."),
        ([calls.NEXT_GOAT(goat=3)], ("3", "on"), ("3", "on"), "..."),
        ([calls.NEXT_GOAT(goat=2), calls.ROLL(face="pink")], ("2", "-.."), ("2", "-.."), "-.."),
        ([calls.NEXT_GOAT(goat=2), calls.MOUSE_TURN(face="mouse")], ("M", "on"), ("123", "on"), "on"),
        ([calls.MOUSE_TURN(face="mouse"), calls.LOOK_AGAIN()], ("", ""), ("", ""), ""),
        ([WIN], ("123", "......"), ("123", "......"), "......"),
        ([calls.MOUSE_WINS()], ("M", "......"), ("123", "--"), "--"),
        ([WIN, calls.WIN_TAKEN_BACK()], ("", ""), ("", ""), ""),
        ([trap.TURN(player=4), trap.MOVE(player=4, face=2)], ("M", "on"), ("123", "...."), "...."),
        ([trap.WINNER(player=2)], ("2", "......"), ("2", "......"), "--.."),
    ],
)
def test_they_show_whose_turn_it_is_and_who_has_won(cues, four, no_mouse, one):
    assert (seen(FOUR, *cues), seen(NO_MOUSE, *cues), seen(ONE, *cues)[1]) == (four, no_mouse, one)


@pytest.mark.parametrize("dropped_at", [300, 900])
def test_a_win_that_drops_back_is_held_back_or_taken_away(dropped_at):
    lights = Lights(600, Settings(**FOUR).leds)
    for cue in (calls.NEXT_GOAT(goat=2), calls.MOUSE(colour="blue", when="now"), WIN):
        lights.announce(cue)
    assert names(lights.lamps(290)) == "2"
    lights.announce(calls.DROPPED_BACK().at(dropped_at))
    assert {names(lights.lamps(t)) for t in range(dropped_at, 5000, 50)} == {"2"}


@pytest.mark.parametrize(("kit", "board"), [("tuft", BoardKind.EXPANDER), ("dual", BoardKind.BRIDGE)])
def test_the_real_drivers_light_each_goat_in_turn_and_then_the_winners(kit, board):
    rules = HouseRules(roots_to_win=3, die=(Face.CLOVER,))
    table = Scene(kit, board=board, goats=3, roller="box", rules=rules, buttons={}, **FOUR)
    film = []
    table.companion.on_tick.append(lambda _: film.append(names(table.rig.lamps)))
    table.hide()
    for hole in (4, 5, 6):
        table.wait_ms(30_000, until=lambda: table.view["waiting"] == "pull")
        table.wait(1)
        table.keep_unrolled(hole)
    table.wait(25)
    table.every_scan = True
    table.wait(2)
    assert [lit for lit, _ in groupby(filter(None, film))] == ["M", "1", "2", "3", "123"]


def test_they_show_the_same_wherever_and_whenever_the_mouse_nibbles():
    def film(hole, after_ms):
        table = Scene(roller="box", rules=HouseRules(die=(Face.MOUSE,)), **FOUR).ready()
        table.wait_ms(30_000, until=lambda: table.view["waiting"] == "mouse")
        table.every_scan, start, shown = True, table.t, []
        table.companion.on_tick.append(lambda _: shown.append(names(table.rig.lamps)))
        table.wait_ms(after_ms)
        table.nibble(hole)
        table.wait_ms(start + 15_000 - table.t)
        return shown

    assert film(4, 1000) == film(20, 6000)
    assert {"M", ""} <= set(film(4, 1000))


def test_only_the_configured_pins_are_claimed_and_driven():
    settings = Settings(buttons={}, rgb_led=(), goat_leds=(8, 9), mouse_led=None)
    pins = MockPins()
    panel = Panel(settings, pins)
    assert panel.light(Lamps.lit(1, 2, 3))
    assert {pin.info.name: pin.state for pin in pins.pins.values()} == {"GPIO8": 0, "GPIO9": 1}


def test_a_colour_lamp_alone_shows_the_mouses_turn_in_violet():
    lights = Lights(600, Settings(mouse_led=None).leds)
    lights.announce(calls.MOUSE_TURN(face="mouse"))
    assert lights.lamps(5000).rgb == VIOLET

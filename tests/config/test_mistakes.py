from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mausgetrixt_hw import config
from mausgetrixt_hw.config import BrokenConfig, load_settings, save_choices
from mausgetrixt_hw.config.keys import KEYS
from mausgetrixt_hw.config.reading import read_text
from mausgetrixt_hw.config.values import written
from tests.config.samples import EVERYTHING

HOLE_21 = '21 = { chip = "0x20", pin = "GPA0" }\n'


def with_hole_21(line):
    return EVERYTHING.replace(HOLE_21, line + "\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[voice]\nvolme = 3", 'line 2: [voice] volme: unknown key; did you mean "volume"?'),
        ("[table]\nlanguage = 'de'", 'did you mean "language" under [voice]?'),
        ("volume = 3", 'line 1: volume: unknown key; did you mean "volume" under [voice]?'),
        ("[lights]\nxyzzy = 3", "there are: rgb_led, goat_leds, mouse_led, strip"),
        ("[voise]\nvolume = 3", 'unknown section [voise]; did you mean "voice"?'),
        ("[table]\nsetup = 'orderd'", '"orderd" is unknown; did you mean "ordered"?'),
        ("[table]\nroller = 'bux'", '"bux" is unknown; did you mean "box"?'),
        ("[table]\nroller = 'box'\n[board]\nkit = 'piece'", "line 2: [table] roller: the piece kit cannot"),
        ("[voice]\nvolume = 11", "11 is not a whole number from 1 to 10"),
        ("[voice]\nvolume = true", "true is not a whole number"),
        ("[timings]\nsettle = 0.4", "0.4 is not a whole number"),
        ("[board]\npitch_mm = nan", "is not a number from 10 to 200"),
        ("[voice]\nvolume = 3\nVolume = 4", "line 3: [voice] volume: it is in the file twice"),
        ("[voice]\nvolume = 3\nvolume = 4\n", "line 3: cannot read `volume = 4`: it is in the file twice"),
        ("[voice]\nvolume = 3\nvolume = 4", "line 3: cannot read `volume = 4`: it is in the file twice"),
        ("[voice]\nlanguage = de", "line 2: cannot read `language = de`: a word needs quotation marks"),
        ('[voice]\nlanguage = "de\n', "a quotation mark is missing"),
        ("[board]\npitch_mm = 36,5", "write a decimal point"),
        ("[board]\ndead_holes = [1, 2", "is a bracket missing?"),
        ('[box]\ndata_dir = "C:\\Users\\Spiel"', "write a backslash as"),
        ('[box]\ndata_dir = "C:\\temp\\new"', "write a backslash as"),
        ("version = 2", "for a newer companion"),
        (
            "[rules]\nlost = ['blue mouse', 'blue mouse']",
            "more pieces are lost than the game has: blue mouse",
        ),
        ("[buttons]\nroll = 'GPIO40'", '"GPIO40" is not a pin of the Pi'),
        (
            "[buttons]\nyes = 17",
            "line 2: [buttons] yes: GPIO17 is used twice: for the roll button and for the yes",
        ),
        ("[buttons]\nblue = 'GPIO26'", "GPIO26 is used twice: for the blue button and for the green LED"),
        (
            "[board]\nkind = 'expander'\n[buttons]\nno = 3",
            "GPIO3 is used twice: for the I2C bus and for the no",
        ),
        ("[lights]\nstrip = true\nmouse_led = 10", "GPIO10 is used twice: for the strip's SPI bus"),
        ("[lights]\nrgb_led = [25, 26, 27]\ngoat_leds = [8]", 'write rgb_led = "none"'),
        ("[lights]\ngoat_leds = [25, 'none', 27]", "only at the end of the list"),
        (
            "[lights]\ngoat_leds = [25, 17]",
            "GPIO17 is used twice: for the roll button and for the goat-2 LED",
        ),
        ("[buttons]\ncage = false\n[mouse_trap]\ncage_switch = true", "the switch has no pin"),
        ("[board]\nkind = 'expander'\nkit = 'linear'", "the expander board cannot read the linear kit"),
        ("[board]\nkind = 'bridge'\nkit = 'ring'", 'that needs kind = "ring"'),
        ("[board]\nkind = 'ring'\nkit = 'dual'", 'that needs kind = "expander"'),
        ("[board]\nkind = 'ring'\n[buttons]\nyes = 7", "for the rings' power switch and for the yes button"),
    ],
)
def test_a_mistake_is_named_with_its_cause(refusal, text, message):
    assert message in str(refusal(text))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('21 = { chip = 32, pin = "GPA7" }', "[piece_sensors] 21: GPA7 is output-only"),
        ('21 = { chip = 32, pin = "b7" }', "[piece_sensors] 21: GPB7 is output-only"),
        (
            '21 = "0x20.A1"',
            "GPA1 of chip 0x20 is used twice: for the piece sensor of hole 20 and for the piece",
        ),
        ("", "[piece_sensors]: hole 21 is missing"),
        (HOLE_21 + '22 = "dead"', '"22" is not a whole number from 1 to 21'),
        ('21 = { chip = 20, pin = "GPA0" }', 'did you mean "0x20"?'),
        ('21 = { chip = 32, pinn = "GPA0" }', 'unknown key "pinn"; did you mean "pin"?'),
        ("21 = { chip = 32 }", "the pin is missing"),
    ],
)
def test_a_mistake_at_a_hole_gets_one_line(refusal, line, message):
    [said] = str(refusal(with_hole_21(line))).splitlines()
    assert message in said


def test_a_table_can_clash_with_the_default_wiring_of_the_other_sensors(refusal):
    assert "for the tuft sensor of hole 7 and for the piece sensor of hole 15" in str(
        refusal(EVERYTHING.replace('kit = "piece"', 'kit = "dual"').replace("0x24", "0x25"))
    )


def test_sensors_that_the_kit_lacks_are_not_silently_dropped(refusal):
    assert 'the "tuft" kit has no piece sensors' in str(refusal(EVERYTHING.replace('"piece"', '"tuft"')))


def test_two_holes_cannot_be_in_one_place(refusal):
    assert "for hole 1 and for hole 2" in str(refusal(EVERYTHING.replace("2 = [1, 0.0]", "2 = [0, 0]")))


def test_all_mistakes_are_named_at_once_in_the_order_of_the_file(refusal):
    broken = refusal("[voice]\nvolume = 0\n[board]\nkind = 'pico'\nkitt = 'dual'")
    assert [line.split(", line ")[1][0] for line in str(broken).splitlines()] == ["2", "4", "5"]
    assert broken.line == 2


@pytest.mark.parametrize("mistake", ["goats = 30", "goats = three", "goats = [", 'goats = "3', "x" * 2000])
def test_a_broken_file_still_tells_how_to_speak(refusal, home, mistake):
    broken = refusal(EVERYTHING.replace("goats = 3", mistake))
    assert (broken.settings.language, broken.settings.sound_card) == ("de", "Kopfhörer")
    assert broken.settings.data_dir == home / "data"


def test_a_broken_file_is_announced_in_the_language_from_the_menu(load, refusal):
    save_choices(load(""), {"language": "de"})
    assert refusal("[voice").settings.language == "de"


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_named_file_has_to_be_readable(tmp_path, name):
    with pytest.raises(BrokenConfig, match=tmp_path.name) as caught:
        load_settings(tmp_path / name)
    assert caught.value.settings.language == "en"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# padding\n" * 10_001, "limit of 100,000 bytes"),
        ("\n# " + "x" * 999, "line 2: the line is longer than the limit of 1,000 characters"),
        ("x = " + "[\n" * 20_000, "nested far too deeply"),
        ("".join(f"key{n} = 1\n" for n in range(5000)), "more"),
    ],
    ids=["file", "line", "nesting", "many mistakes"],
)
def test_limits(refusal, text, message):
    said = str(refusal(text))
    assert message in said
    assert len(said.splitlines()) <= 13


SCALARS = (
    st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8)
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("pin"), inner)
)
PLACES = [(key.section, key.name) for key in KEYS] + [("tuft_sensors", "1"), ("positions", "1")]


@given(st.sampled_from(PLACES), VALUES)
def test_any_value_is_taken_or_refused_in_words(place, value):
    reading = read_text(f"[{place[0]}]\n{place[1]} = {written(value)}", Path("config.toml"))
    assert reading.values or reading.problems


@given(st.integers(0, len(EVERYTHING)), st.integers(0, 30), st.text("[]{}=\"'.,#\n\\ x1\0", max_size=3))
def test_a_slip_in_the_editor_never_crashes(start, length, typed):
    with suppress(BrokenConfig):
        text = EVERYTHING[:start] + typed + EVERYTHING[start + length :]
        assert config.checked(read_text(text, Path("config.toml"))).settings.rules.roots

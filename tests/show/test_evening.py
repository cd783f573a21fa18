"""Names, the tally, the house rule, and what is remembered when the box is off."""

import json
import shutil
from pathlib import Path

import pytest

from mausgetrixt_hw.announce.catalogue import Catalogue, Narrator
from mausgetrixt_hw.announce.studio import script
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.base.names import checked_names
from mausgetrixt_hw.box.showtime import load_memory
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.config import BrokenConfig, load_settings, save_choices
from mausgetrixt_hw.games.mausgetrixt.presenter import cast_of
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.rules import HouseRules, Side
from mausgetrixt_hw.settings import Settings, Talk
from mausgetrixt_hw.sim.match import Match
from mausgetrixt_hw.sim.table import Table
from tests.scenes import Scene

NAMES = ("Ida", "Tom", "Jürgen")


def words(table, language="en"):
    return " ".join(filter(None, map(Narrator(language).text, table.heard)))


def goats_win(table):
    table.ready()
    for face, hole in (("blue", 1), ("pink", 2), ("yellow", 3)):
        table.keep(face, hole)
    table.wait(3)
    return words(table)


def next_round(table, button="yes"):
    table.press(button)
    table.clear_garden()


def test_children_are_called_by_name_and_take_turns_as_the_mouse():
    table = Scene(show=True, names=NAMES)
    said = goats_win(table)
    assert "Ida! You are the mouse." in said
    assert ("Tom" in said, "Jürgen" in said, "Lucy" in said) == (True, True, False)
    assert said.endswith("The next mouse is Tom. Press the tick to play again.")
    next_round(table)
    assert "Tom! You are the mouse." in words(table)


@pytest.mark.parametrize(
    ("names", "goats", "cast"),
    [
        ("", 2, (None, [None, None])),
        ("A", 2, (None, ["A", None])),
        ("AB", 2, (None, ["A", "B"])),
        ("ABCD", 1, ("B", ["C"])),
    ],
)
def test_roles_with_too_few_or_too_many_names(names, goats, cast):
    assert cast_of({"goats": goats}, Settings(names=tuple(names)), rounds_played=1)[:2] == cast


def test_mouse_trap_has_the_names_too():
    table = Scene(show=True, game="mouse-trap", players=2, names=("Ida", "Tom"))
    table.wait(1)
    table.roll("blue")
    assert "Mouse one" not in (said := words(table))
    assert ("Ida runs one space." in said, "Tom" in said, "I can smell cheese!" in said) == (True,) * 3


@pytest.mark.parametrize("name", ["Jo | Ann", "{name}", "{goat}", 'O\'Neil "Al"', "<b>Zoë</b> 🐭", "A\\1"])
def test_a_name_stays_text_and_is_one_clip(name):
    (checked,) = checked_names([name])
    assert Catalogue("en").phrase(calls.NEXT_GOAT(goat=1).naming(name=checked), 1) == (
        f"{name},",
        "your turn.",
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_clip_beside_a_name_is_one_that_is_shipped(language):
    catalogue, shipped = Catalogue(language), set(script.texts(language))
    for kind in (kind for topic in script.topics() for kind in topic.kinds if topic.of_a_game):
        cue = kind(**{fact: values[-1] for fact, values in kind.facts.items()})
        for variant in range(4):
            clips = catalogue.phrase(cue.naming(name="Ida", player="Ida", giver="Ida"), variant)
            assert {clip for clip in clips if clip.rstrip(".,!?") != "Ida"} <= shipped


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["x" * 200], "has 200 letters, and 30 are the most"),
        (["🐭"], "no letter to say"),
        (["Ida", "IDA "], "is there twice"),
        (["I\ue000da"], "invisible character"),
        (list("abcde"), "room for 4 names"),
        ([7], "must be a text"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(home, names, cause):
    home.mkdir()
    (home / "config.toml").write_text(f"[table]\nnames = {json.dumps(names, ensure_ascii=False)}", "utf-8")
    with pytest.raises(BrokenConfig, match=f"line 2.*{cause}"):
        load_settings()


@pytest.mark.parametrize(("line", "goats"), [("", 2), ("goats = 1", 1)])
def test_the_names_tell_how_many_play(home, line, goats):
    home.mkdir()
    (home / "config.toml").write_text(f'[table]\nnames = " Ida,Tom , Ju\u0308rgen"\n{line}', "utf-8")
    settings = load_settings()
    assert (settings.names, settings.goats, settings.players) == (NAMES, goats, 3)


def test_chosen_names_and_the_memory_are_in_a_backup(home, tmp_path):
    names = ('O\'Neil "Al"', "Zoë 👩‍🌾")
    assert save_choices(load_settings(), {"names": checked_names(names)})
    goats_win(Scene(show=home))
    main(["backup", str(tmp_path / "backup.zip")])
    shutil.rmtree(home)
    main(["restore", str(tmp_path / "backup.zip")])
    assert (load_settings().names, load_memory(home).rounds) == (names, 1)


def test_names_that_cannot_be_spoken_are_not_used():
    table = Scene(show=True, names=NAMES)
    table.showtime.speak_names(lambda settings: "there is no synthesizer")
    assert "I cannot say your names yet." in (said := goats_win(table))
    assert ("Lucy" in said, "Tom" in said) == (True, False)


def three_wins(**settings):
    table = Scene(show=True, **settings)
    for _ in range(2):
        goats_win(table)
        next_round(table)
    return table, goats_win(table)


@pytest.mark.parametrize(("presses", "roots"), [(["yes"], 12), (["no", "yes"], 9)])
def test_three_wins_running_bring_the_tally_and_a_house_rule(presses, roots):
    table, said = three_wins()
    assert "The goats have won 3 times. That was three wins in a row! Shall the goats need twelve" in said
    table.answer(*presses)
    assert (table.view["waiting"], table.view["roots_needed"]) == ("setup", roots)


@pytest.mark.parametrize("settings", [{"talk": Talk.TERSE}, {"rules": HouseRules(roots_to_win=12)}])
def test_no_house_rule_is_offered_in_a_quiet_mode_or_beyond_the_last(settings):
    assert "in a row! Shall" not in three_wins(**settings)[1]


def test_a_mouse_that_keeps_winning_makes_it_easier_for_the_goats():
    table = Scene(show=True).ready()
    table.showtime.memory.winners += [Side.MOUSE] * 2
    for hole in range(4, 22):
        table.mouse_turn(hole)
    table.wait(6)
    assert table.news()[-1] == "offer:seven-roots"


def test_a_win_that_is_undone_is_not_counted():
    table = Scene(show=True)
    goats_win(table)
    table.press("no", hold=True)
    assert (table.showtime.memory.winners, table.showtime.memory.rounds) == ([], 0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tenth_game_brings_new_lines_though_the_box_is_off_in_between(home, language):
    known = set()
    for seed in range(10):
        with Table(Settings(), seed, show=home) as table:
            Match(table, seed).play()
            lines = {line for cue in table.heard if cue.kind.yields for line in Narrator(language).clips(cue)}
        new, known = lines - known, known | lines
    assert len(new) >= 4


def test_the_mouse_does_not_repeat_itself_after_the_plug_was_pulled(home):
    taunts = []
    for _ in range(2):
        with Table(show=home) as table:
            table.set_up()
            taunts.append(Narrator("en").text([cue for cue in table.heard if cue.kind.yields][-1]))
    assert taunts[0] != taunts[1]


def test_the_first_format_is_read(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/show-v1.json", home / "show.json")
    memory = load_memory(home)
    assert (memory.rounds, memory.winners, memory.said["riddles"], memory.has_asked) == (
        1,
        ["goats"],
        1,
        False,
    )


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "said": {"a": -1}}'])
def test_a_damaged_memory_is_kept_as_a_copy_and_the_show_goes_on(home, text):
    home.mkdir()
    (home / "show.json").write_text(text, "utf-8")
    assert "What a game!" in goats_win(Scene(show=home))
    assert ((home / "show.json.unread-1").read_text("utf-8"), load_memory(home).rounds) == (text, 1)

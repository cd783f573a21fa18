"""Invisible Mice gets all that the companion has for a game."""

import json
import re
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.playlist import is_spoken
from mausgetrixt_hw.box.showtime import load_memory
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.config import load_settings, save_choices
from mausgetrixt_hw.events import Done, GivenUp, Resume, Undo
from mausgetrixt_hw.games.invisible_mice.entry import GAME
from mausgetrixt_hw.garden.pieces import Kind
from mausgetrixt_hw.invisible_mice.levels import FIRST_STEP, LADDER
from mausgetrixt_hw.protocol import Start
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.settings import BoardKind, Settings, Talk
from mausgetrixt_hw.sim.bed import BARE, OPEN
from mausgetrixt_hw.tabletop.watching import Frame
from tests.box.test_menu import choose
from tests.invisible_mice.scenes import BareGarden
from tests.recording.test_resuming import power_cut
from tests.scenes import Scene

SAMPLE = Path(__file__).parents[1] / "samples/invisible-mice-game-1.jsonl"
FLAGS = ["--game", "invisible-mice"]


def verdict_of(path, capsys):
    capsys.readouterr()
    assert main(["replay", "--json", str(path)]) == 0
    out, warnings = capsys.readouterr()
    assert warnings == ""
    return json.loads(out)


def words(table, language="en"):
    narrator = Narrator(language)
    return [text for cue in table.heard if (text := narrator.text(cue))]


# Choosing it


def test_the_menu_has_the_game_and_its_levels():
    table = Scene("dual")
    choose(table, "game", "game-invisible-mice")
    choose(table, "level", "level-hard")
    assert (table.view["game"], table.view["roots_needed"]) == ("invisible-mice", 11)
    save_choices(table.host.settings, {"level": table.host.settings.level})
    assert load_settings(None).level == "hard"


def test_the_game_stands_still_while_the_menu_is_open():
    table = BareGarden()
    table.find(1)
    table.press("yes", hold=True)
    table.news()
    table.wait(15)
    assert table.news() == []
    table.press("done")
    table.wait(2)
    assert "die" in table.news()


def test_the_level_is_a_key_of_the_configuration(home, capsys):
    home.mkdir()
    (home / "config.toml").write_text('[invisible_mice]\nlevel = "Easy"')
    assert load_settings(None).level == "easy"
    (home / "config.toml").write_text('[invisible_mice]\nlevel = "brutal"')
    assert main(["config", "check"]) == 2
    assert re.search("line 2.*level.*adaptive", capsys.readouterr().err)


def test_the_piece_kit_says_that_it_cannot_and_keeps_its_game(capsys, mocker):
    table = Scene("piece")
    choose(table, "game", "game-invisible-mice")
    assert (table.news()[-1], table.host.settings.game) == ("trouble:wrong-kit", "mausgetrixt")
    said = mocker.spy(Scene, "announce")
    assert Scene("piece", game="invisible-mice").view["game"] == "mausgetrixt"
    assert said.call_args.args[1].facts == {"what": "wrong-kit"}
    for command in ("demo", "play"):
        assert main([command, *FLAGS, "--kit", "piece"]) == 2
        assert "the piece kit cannot see a bare tuft" in capsys.readouterr().err


# Recordings


def test_the_demo_plays_to_a_winner_and_replay_agrees(tmp_path, capsys):
    path = tmp_path / "game.jsonl"
    assert main(["demo", "--fast", *FLAGS, "--kit", "tuft", "--seed", "2", "--record", str(path)]) == 0
    out, verdict = capsys.readouterr().out, verdict_of(path, capsys)
    assert out.endswith(f"Winner: the {verdict['winner']}\n")
    assert out.count("A child pulls") == sum(turn["roll"] != "mouse" for turn in verdict["turns"])


def test_a_seed_gives_the_same_game_in_every_release(capsys):
    """The sample has a toddler, kept misses and a last mouse that moves. It must never be made anew."""
    verdict = verdict_of(SAMPLE, capsys)
    calls = [said["text"] for said in verdict.pop("said") if said["cue"] in ("mouse", "miss", "nibble")]
    places = [" ".join(re.findall("blue|pink|yellow|front|middle|back(?= row)", text)) for text in calls]
    assert verdict | {"places": places} == json.loads(SAMPLE.with_suffix(".verdict.json").read_text())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": "x"}, '"seed" must be a whole number'),
        ({"rows": ["front"]}, '"rows" must name the row of each'),
        ({"die": ["blue"]}, '"die" must have a mouse'),
        ({"sensors": ["piece"]}, "cannot see a bare tuft"),
        ({"bluffs": 101}, '"bluffs" must be'),
    ],
)
def test_a_bad_header_is_named(change, cause, tmp_path, capsys):
    (path := tmp_path / "bad.jsonl").write_text(
        json.dumps(json.loads(SAMPLE.read_text().split("\n")[0]) | change)
    )
    assert main(["replay", str(path)]) == 2
    assert cause in capsys.readouterr().err


def test_no_input_makes_the_referee_raise_or_lose_a_piece():
    for seed in range(60):
        rng, t = Random(seed), 0
        referee = GAME.referee(GAME.header(Start(Settings(kit=Kit.TUFT), die=rng)))
        referee.feed(0, Frame({Sensor.TUFT: dict.fromkeys(HOLES, 1)}))
        for _ in range(150):
            t += rng.choice([0, 50, 350, 800, 2500, 5000, 5000, 25_000])
            holes = rng.sample(HOLES, rng.choice([1] * 12 + [3, 21]))
            frame = Frame({Sensor.TUFT: dict.fromkeys(holes, rng.choice([0, 0, 0, 1, 1, 1, 1, None]))})
            referee.feed(t, rng.choice([*[frame] * 20, Undo(), Done(), Resume(), GivenUp("tuft", holes[0])]))
            view, verdict, pieces = referee.view(), referee.verdict(), referee.secrets()["pieces"]
            kept = [pieces[str(hole)] or "" for hole in view["covered"]]
            outcomes = [turn["outcome"] for turn in verdict["turns"]]
            for kind, count in (("root", view["roots"]), ("mouse", view["mice"])):
                assert sum(name.endswith(kind) for name in kept) == outcomes.count(kind) == count
            assert list(pieces.values()).count(None) == outcomes.count("nibble") == view["eaten"]
            assert (referee.next_deadline() or t + 1) > t


@pytest.fixture
def saving(tmp_path):
    return BareGarden(board=BoardKind.EXPANDER, archive=Archive(Shelf(tmp_path / "games")))


def test_the_same_game_goes_on_after_a_power_cut(saving, capsys):
    saving.find(2)
    match = saving.a_match()
    hidden = saving.hidden
    power_cut(saving, {match: OPEN})
    saving.wait(8)
    assert (saving.kept, saving.hidden) == ((3, 0), hidden)
    saving.win()
    assert verdict_of(saving.companion.session.recorder.path, capsys)["winner"] == "goats"


@pytest.mark.parametrize("pose", [OPEN, BARE], ids=["cleared", "planted"])
def test_a_garden_that_was_cleared_or_planted_meanwhile_starts_a_new_game(saving, pose):
    saving.find(3)
    power_cut(saving, dict.fromkeys(HOLES, pose))
    saving.wait(4)
    assert (saving.kept, saving.heard[0].kind.name) == ((0, 0), "welcome")


def test_the_game_before_brings_back_a_game_that_was_put_away(saving):
    found, hidden = saving.find(2), saving.ready().hidden
    saving.grab(saving.others(*found))
    saving.replant(HOLES)
    saving.grab(found)
    assert saving.kept == (0, 0)
    saving.host.commands["previous-game"]()
    assert saving.ready().kept == (2, 0)
    assert [saving.hidden[hole] for hole in found] == [hidden[hole] for hole in found]


# The show


def test_it_explains_its_first_game_and_adapts_from_game_to_game_over_a_restart(tmp_path):
    lessons = []
    for step in (FIRST_STEP, FIRST_STEP + 1):
        table = BareGarden(level="adaptive", show=tmp_path)
        assert table.view["roots_needed"] == LADDER[step].roots_to_win
        table.win()
        table.press("no", hold=True)  # a win that is taken back and won again counts once
        table.win()
        lessons.append(any(cue.kind.name == "teach" for cue in table.heard))
    memory = load_memory(tmp_path)
    assert (lessons, memory.notes) == ([True, False], {"invisible-mice": {"step": FIRST_STEP + 2}})
    assert (memory.winners, memory.rounds) == ([], 0)  # which are Mausgetrixt's


@pytest.mark.parametrize("language", ["en", "de"])
def test_four_children_pull_in_turn_and_the_first_catch_is_praised(language):
    names = ("Ida", "Tom", "Zoë", "Cem")
    table = BareGarden(level="easy", show=True, names=names, seed=3)
    while table.ready().view["pulls"] % 4 != 3 or not table.holes(Kind.MOUSE, matching=True):
        table.pull(1)
        table.put_back(1)
    table.find(1, Kind.MOUSE)
    table.win()
    called = [cue.names["name"] for cue in table.heard if cue.kind.name == "turn"]
    assert called == [name for name, _ in zip(cycle(names), range(table.view["pulls"]), strict=False)]
    assert any(re.match("Cem (caught|hat) ", text) for text in words(table, language))


def test_the_mouse_has_its_say_just_before_a_roll_which_would_cut_it_short():
    table = BareGarden(level="medium", show=True)
    table.win()
    during = table.heard[: [cue.kind.name for cue in table.heard].index("goats-win")]
    comments = [cue for cue in during if cue.kind.yields and cue.kind.name != "heartbeat"]
    assert len(comments) >= 3
    assert {cue.t for cue in comments} <= {cue.t for cue in during if cue.kind.name == "die"}


def test_a_hint_recalls_only_what_was_called():
    table = BareGarden(show=True, hints=True)
    corner = table.ready().hidden[1].colour
    assert "hint" not in [cue.kind.name for cue in table.heard]
    while table.ready().view["face"] in (corner, "clover"):
        table.pull(table.holes(Kind.ROOT, matching=True)[-1])
    while table.heard[-1].kind.name != "hint":
        table.pull(1)
        table.put_back(1)
        table.ready()
    assert table.heard[-1].facts == {"colour": corner, "where": "corner"}


def test_with_sounds_only_the_roll_the_call_and_the_clue_are_still_spoken():
    table = BareGarden(level="easy", talk=Talk.SOUNDS)
    table.win()
    spoken = {cue.kind.name for cue in table.heard if is_spoken(cue.kind, Talk.SOUNDS)}
    assert spoken == {"roll", "root", "nibble", "goats-win", "offer"}


# The commands


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_person_plays_two_games_in_the_terminal(language, mocker, capsys, home):
    mocker.patch("mausgetrixt_hw.sim.commands.open_voice")
    keys, again = cycle([*map(str, HOLES), "u", "?"]), iter("yn")
    mocker.patch("builtins.input", lambda prompt: next(again if "/N]" in prompt else keys))
    assert main(["play", *FLAGS, "--seed", "1", "--kit", "tuft", "--lang", language, "--level", "easy"]) == 0
    assert "<:3~" in capsys.readouterr().out
    assert [bool(verdict_of(path, capsys)["winner"]) for path in home.glob("recordings/*.jsonl")] == [
        True
    ] * 2


def test_simulate_takes_a_level_and_the_goats_of_mausgetrixt(capsys):
    flags = ["--games", "40", "--seed", "1", "--json", "--goat-player", "forgetful"]
    rates = []
    for level in ("easy", "hard"):
        assert main(["simulate", *FLAGS, *flags, "--level", level]) == 0
        rates.append(json.loads(capsys.readouterr().out)["wins"]["goats"]["rate"])
    assert rates[0] > 0.5 > rates[1]
    assert main(["simulate", *flags]) == 0
    assert main(["simulate", "--level", "easy"]) == 2
    assert "--level belongs to --game invisible-mice" in capsys.readouterr().err

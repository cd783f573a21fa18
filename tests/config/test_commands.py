import re
from dataclasses import replace
from pathlib import Path

import pytest

from mausgetrixt_hw.cli import main
from mausgetrixt_hw.config import load_settings, save_choices
from mausgetrixt_hw.config.keys import KEYS
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import BoardKind, Settings
from tests.config.samples import EVERYTHING

MANUAL = Path(__file__).parents[2] / "docs" / "configuration.md"


def test_init_writes_the_defaults_where_play_looks(home):
    assert main(["config", "init"]) == 0
    assert (home / "config.toml").exists()
    assert load_settings(None) == Settings()


def test_init_for_a_real_board(tmp_path):
    main(["config", "init", str(tmp_path / "box.toml"), "--board", "bridge", "--lang", "de"])
    assert load_settings(tmp_path / "box.toml") == Settings(
        board=BoardKind.BRIDGE, kit=Kit.LINEAR, language="de"
    )


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.PIECE, Kit.DUAL])
def test_the_lines_that_are_switched_off_hold_the_defaults(load, home, kit):
    main(["config", "init", "--board", "expander", "--kit", kit])
    switched_on = re.sub(r"(?m)^# (\[\w+\]$|\w+ = [\d{\[])", r"\1", (home / "config.toml").read_text())
    assert load(switched_on) == Settings(board=BoardKind.EXPANDER, kit=kit, wiring=default_wiring(kit))


def test_init_overwrites_nothing(load, home, capsys):
    load("# ours")
    assert main(["config", "init"]) == 2
    assert "exists already" in capsys.readouterr().err
    assert (home / "config.toml").read_text() == "# ours"


def test_what_check_prints_is_the_same_configuration(load, capsys):
    ours = load(EVERYTHING.replace('board_file = "our-board.toml"', "").replace("Kopfhörer", r"\"5\\ #"))
    assert main(["config", "check", str(ours.config_file)]) == 0
    assert load(capsys.readouterr().out) == ours != replace(ours, sound_card=None)


def test_check_says_where_each_value_came_from(load, capsys):
    save_choices(load("[voice]\nvolume = 5\ntalk = 'terse'"), {"volume": 2})
    main(["config", "check"])
    said = re.sub(" +", " ", capsys.readouterr().out).splitlines()
    assert {"volume = 2 # spoken menu", 'talk = "terse" # file', 'language = "en" # default'} <= set(said)


def test_check_names_a_mistake_and_fails(refusal, home, capsys):
    refusal("[voice]\nvolme = 3")
    assert main(["config", "check"]) == 2
    assert f"{home / 'config.toml'}, line 2: [voice] volme" in capsys.readouterr().err


def test_check_reads_the_mouse_trap_board_too(load, capsys):
    load(EVERYTHING)
    assert main(["config", "check"]) == 2
    assert "our-board.toml" in capsys.readouterr().err


def test_check_notes_what_is_odd_but_allowed(load, home, capsys):
    load("[board]\nkind = 'expander'\n[buttons]\nyes = 18\n[voice]\nown_clips = 'nowhere'")
    (home / "choices.json").write_text("{")
    assert main(["config", "check"]) == 0
    notes = "".join(line for line in capsys.readouterr().out.splitlines() if line.startswith("# Note"))
    assert all(odd in notes for odd in ("damaged", "nowhere does not exist", "GPIO18"))


def test_the_manual_names_every_key_and_its_examples_load(load):
    manual = MANUAL.read_text("utf-8")
    assert [key.name for key in KEYS if f"`{key.name}`" not in manual] == []
    examples = [
        text for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL) if "# and so on" not in text
    ]
    assert examples
    assert all(load(example) != Settings() for example in examples)

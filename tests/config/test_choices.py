from dataclasses import replace

import pytest

from mausgetrixt_hw.config import load_settings, save_choices
from mausgetrixt_hw.garden.options import Roller, SetupMode
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.settings import Talk
from tests.config.samples import SAMPLES


def test_all_that_the_menu_offers_lasts():
    before = load_settings(None)
    chosen = {"game": "mouse-trap", "goats": 1, "players": 3, "setup": SetupMode.FREE, "language": "de"}
    chosen |= {"roller": Roller.BOX}
    chosen |= {"talk": Talk.SOUNDS, "volume": 2, "rules": HouseRules(5, (Face.BLUE, Face.MOUSE))}
    assert save_choices(before, chosen)
    assert load_settings(None) == replace(before, **chosen)


def test_the_box_stops_rolling_when_a_kit_is_fitted_that_cannot(load):
    save_choices(load("[board]\nkit = 'dual'"), {"roller": Roller.BOX})
    assert load("[board]\nkit = 'piece'").who_rolls == "players"


def test_choices_add_up_and_leave_lost_pieces_alone(load):
    settings = load("[rules]\nlost = ['blue root']")
    save_choices(settings, {"volume": 2})
    save_choices(settings, {"roots_to_win": 5})
    now = load_settings(None)
    assert (now.volume, now.rules.roots_to_win, now.rules.roots) == (2, 5, 17)


def test_a_later_edit_of_that_key_wins_and_other_choices_stay(load):
    save_choices(load("[voice]\nvolume = 5"), {"volume": 2, "goats": 3})
    assert load("# a remark\n[voice]\nvolume = '5'\ntalk = 'terse'").volume == 2
    edited = load("[voice]\nvolume = 9")
    assert (edited.volume, edited.goats) == (9, 3)


def test_editing_back_does_not_bring_the_old_choice_back(load):
    save_choices(load("[voice]\nvolume = 5"), {"volume": 2})
    load("[voice]\nvolume = 9")
    assert load("[voice]\nvolume = 5").volume == 5


def test_writing_down_the_default_is_an_edit(load):
    save_choices(load(""), {"volume": 2})
    assert load("[voice]\nvolume = 7").volume == 7


def test_a_choice_after_an_edit_wins_though_the_box_has_not_restarted(load):
    running = load("[voice]\nvolume = 5")
    running.config_file.write_text("[voice]\nvolume = 9")
    save_choices(running, {"volume": 2})
    assert load_settings(None).volume == 2


def test_trying_another_file_forgets_no_choice(load, tmp_path):
    save_choices(load("[voice]\nvolume = 5"), {"volume": 2})
    (tmp_path / "trial.toml").write_text("[voice]\nvolume = 9")
    assert load_settings(tmp_path / "trial.toml").volume == 9
    assert load_settings(None).volume == 2


def test_the_first_format_is_read(load, home):
    load("[voice]\nlanguage = 'en'")
    (home / "choices.json").write_bytes((SAMPLES / "choices-v1.json").read_bytes())
    settings = load_settings(None)
    assert (settings.language, settings.volume, len(settings.rules.die)) == ("de", 3, 4)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\0" * 200,
        b'{"version": 1, "choi',
        b"[1]",
        b"[" * 50_000,
        b'{"version": 2, "choices": {"volume": {"chosen": 1, "configured": 5}}}',
        b'{"version": 1, "choices": {"volume": {"chosen": 99, "configured": 5}}}',
        b'{"version": 1, "choices": {"volume": null}}',
        b'{"version": 1, "choices": {"rules.die": {"chosen": [], "configured": null}}}',
    ],
    ids=range(9),
)
def test_a_damaged_file_is_ignored_and_then_replaced(load, home, damage):
    before = load("[voice]\nvolume = 5")
    (home / "choices.json").write_bytes(damage)
    assert load_settings(None) == before
    assert save_choices(before, {"goats": 1})
    assert load_settings(None) == replace(before, goats=1)


def test_a_full_disk_keeps_the_choices_from_before(load, mocker):
    settings = load("")
    save_choices(settings, {"volume": 2})
    mocker.patch("os.fsync", side_effect=OSError(28, "No space left on device"))
    assert not save_choices(settings, {"volume": 9})
    assert load_settings(None).volume == 2


def test_the_menu_cannot_store_wiring(load):
    with pytest.raises(ValueError, match="kit"):
        save_choices(load(""), {"kit": "tuft"})

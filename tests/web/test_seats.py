"""A child's name never goes to the computer, nobody is left out in silence, and choices last."""

from pathlib import Path

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.config import load_settings
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.garden.pieces import MICE, ROOTS
from mausgetrixt_hw.invisible_mice.levels import FIRST_STEP
from mausgetrixt_hw.recording.shelf import Players, Shelf
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import Level
from mausgetrixt_hw.web.pairing import Permission
from mausgetrixt_hw.web.past import steps_of
from tests.web.test_playground import ONLY_CLOVER, roll, visit
from tests.web.test_show import cues_of
from tests.web.test_truth import words

FOUR = ("Al", "Bo", "Cy", "Di")
COMPUTER_GOATS = {"goat_side": "ordinary", "mouse_side": "human"}


@pytest.mark.parametrize(
    ("names", "form", "seated"),
    [
        (("Zoë",), COMPUTER_GOATS, {"mouse": "Zoë", "goats": [None, None]}),
        (FOUR[:2], COMPUTER_GOATS, {"mouse": "Al", "goats": [None], "watching": ["Bo"]}),
        (FOUR, {}, {"goats": ["Al", "Bo", "Cy"], "watching": ["Di"]}),
        (FOUR[:3], {"mouse_side": "human"}, {"mouse": "Al", "goats": ["Bo", "Cy"]}),
        (FOUR[:2], {"goat_side": "perfect"}, {"goats": [None, None], "watching": ["Al", "Bo"]}),
        (
            FOUR[:2],
            {"game": "mouse-trap", "rivals": "computer"},
            {"players": ["Al", None], "watching": ["Bo"]},
        ),
        (FOUR[:3], {"game": "mouse-trap", "players": 2}, {"players": ["Al", "Bo"], "watching": ["Cy"]}),
        (FOUR, {"game": "invisible-mice", **COMPUTER_GOATS}, {"players": list(FOUR)}),
    ],
)
def test_who_sits_where(names, form, seated):
    with visit(names=names) as visitor:
        visitor.click("goats", "new", **form)
        assert {role: who for role, who in visitor.sees()["cast"].items() if who} == seated


def test_the_computers_mouse_is_not_called_by_a_childs_name():
    with visit(names=FOUR[:2]) as visitor, cues_of(visitor.channels["goats"]) as cues:
        visitor.click("goats", "new", game="mouse-trap", rivals="computer")
        visitor.click("goats", "roll")
        visitor.wait_for(lambda: visitor.table.view["turns"] >= 2)
    assert ("Al" in words(cues), "Mouse two" in words(cues), "Bo" in words(cues)) == (True, True, False)


def test_the_fourth_child_plays_the_next_round():
    with visit(names=FOUR) as visitor:
        visitor.table.showtime.memory.rounds += 1
        visitor.click("goats", "new")
        assert visitor.sees()["cast"]["goats"] == ["Bo", "Cy", "Di"]


def test_the_star_stays_with_the_goat_whose_piece_is_asked_about():
    with visit(kit=Kit.TUFT, setup=SetupMode.FREE) as visitor:
        roll(visitor, "clover")
        visitor.click("goats", "pull", hole=visitor.hole_of(MICE[0]))
        visitor.click("goats", "keep")
        assert [visitor.sees()["table"][key] for key in ("phase", "goat")] == ["question", 1]
        visitor.click("goats", "yes")
        assert [visitor.sees()["table"][key] for key in ("phase", "goat")] == ["roll", 2]


@pytest.mark.parametrize("kit", Kit)
def test_a_match_that_is_put_back_is_never_counted(kit):
    with visit(kit=kit) as visitor:
        roll(visitor, "clover")
        with cues_of(visitor.channels["goats"]) as cues:
            visitor.click("goats", "pull", hole=visitor.hole_of(ROOTS[0]))
            assert (visitor.sees()["view"]["roots"], cues) == (0, [])
            visitor.click("goats", "back")
        assert [cue["name"] for cue in cues] == ["miss", "next-goat"]
        assert (visitor.sees()["view"]["roots"], visitor.table.outcomes) == (0, ["miss"])


@pytest.mark.parametrize("face", ["clover", "pink"])
def test_a_restart_with_a_mouse_in_the_hand_counts_nothing(face):
    settings = {"kit": Kit.TUFT, "setup": SetupMode.FREE}
    with visit(**settings) as visitor:
        roll(visitor, face)
        visitor.click("goats", "pull", hole=visitor.hole_of(MICE[0]))
    with visit(**settings) as visitor, cues_of(visitor.channels["goats"]) as cues:
        visitor.click("goats", "yes")
        state = visitor.sees()
    assert (state["table"]["held"]["piece"], state["view"]["roots"]) == ("blue mouse", 0)
    assert "one root" not in words(cues).lower()


def test_a_house_rule_from_the_form_outlasts_a_restart():
    with visit() as visitor:
        visitor.click("goats", "new", rules="easy-goats", roller="box")
    assert (load_settings().rules.roots_to_win, load_settings().roller) == (7, "box")


def test_no_to_going_on_starts_the_same_game_afresh():
    with visit(game="invisible-mice") as visitor:
        visitor.wait_for(lambda: visitor.sees()["table"]["phase"] == "pull")
        visitor.click("goats", "pull", hole=1)
        visitor.wait_for(lambda: visitor.sees()["table"]["begun"])
    with visit() as visitor:
        visitor.click("goats", "no")
        assert (visitor.sees()["view"]["game"], visitor.sees()["view"]["pulls"]) == ("invisible-mice", 0)


def test_the_goats_cannot_end_a_calibration_with_a_new_game():
    with visit(kit=Kit.TUFT) as visitor:
        visitor.click("workbench", "calibrate")
        visitor.wait_for(lambda: visitor.sees()["table"]["phase"] == "calibrating")
        with pytest.raises(UserError, match="being calibrated"):
            visitor.click("goats", "new", sure=True)
        assert visitor.table.companion.mode is not None


def test_a_free_hiding_takes_the_pieces_in_any_order():
    with visit(setup=SetupMode.FREE) as visitor:
        visitor.click("goats", "new", mouse_side="human")
        for _ in MICE:
            visitor.click("mouse", "other")
        visitor.click("mouse", "hang", hole=5)
        assert visitor.sees("mouse")["pieces"]["5"] == "blue root"


def test_the_box_rolls_on_after_a_match_that_is_put_back():
    with visit(kit=Kit.TUFT, roller="box", rules=ONLY_CLOVER) as visitor:
        for do in ("back", "keep"):
            visitor.wait_for(lambda: visitor.sees()["table"]["phase"] == "pull")
            visitor.click("goats", "pull", hole=visitor.hole_of(ROOTS[0]))
            visitor.click("goats", do)
        assert (visitor.table.outcomes[:2], visitor.sees()["view"]["roots"]) == (["miss", "root"], 1)


def play_invisible_mice(visitor):
    """With goats who find a match each time. Returns whether each clue that they heard was true."""
    table, truths = visitor.table, {}
    while not table.view["winner"]:
        view, pieces = table.view, table.referee.secrets()["pieces"]
        if clue := view.get("clue"):
            [den] = (hole for hole, piece in pieces.items() if piece == f"{clue['colour']} mouse")
            truths.setdefault(view["eaten"], view["rows"][den] == clue["row"])
        if visitor.sees()["table"]["phase"] == "pull":
            wanted = "root" if view["face"] == "clover" else f"{view['face']} root"
            holes = [hole for hole in table.hands.planted if wanted in (pieces[str(hole)] or "")]
            visitor.click("goats", "pull", hole=(holes or table.hands.planted)[0])
        visitor.click("goats", "back")
    return list(truths.values())


def test_the_end_of_invisible_mice_says_which_clues_were_tricks():
    with visit(game="invisible-mice", kit=Kit.TUFT, level=Level.HARD) as visitor:
        assert visitor.sees()["view"].get("clues") is None
        truths = play_invisible_mice(visitor)
        assert [not clue["trick"] for clue in visitor.table.view["clues"]] == truths
        assert set(truths) == {True, False}


def test_a_win_that_is_taken_back_does_not_raise_the_level():
    with visit(game="invisible-mice", kit=Kit.TUFT) as visitor:
        play_invisible_mice(visitor)
        assert visitor.table.showtime.memory.notes == {"invisible-mice": {"step": FIRST_STEP + 1}}
        visitor.click("goats", "undo")
    with visit() as visitor:
        assert visitor.table.showtime.memory.notes == {}


def test_the_first_pull_is_asked_for_when_the_voice_has_explained_it():
    with visit(game="invisible-mice", kit=Kit.TUFT) as visitor:
        visitor.wait_for(lambda: visitor.sees()["table"]["phase"] == "pull")
        assert visitor.sees()["table"]["explaining"]
        visitor.wait_for(lambda: not visitor.sees()["table"]["explaining"])
        assert (visitor.table.talking(), visitor.sees()["table"]["phase"]) == (False, "pull")


def test_a_past_game_has_its_childrens_names_and_its_recording_has_none():
    with visit(names=("Alma", "Bosse")) as visitor:
        for _ in range(2):
            roll(visitor, "clover")
            visitor.click("goats", "pull", hole=visitor.hole_of(ROOTS[0]))
            visitor.click("goats", "keep")
    with visit(names=("Cy",)) as visitor:
        past = visitor.playground.page.past
        [entry], [path] = past.entries(Permission.SECRETS), past.shelf.games()
    steps = steps_of(path, past.shelf.players(path))
    assert (entry["names"], steps[0]["view"]["cast"]["goats"]) == (("Alma", "Bosse"), ["Alma", "Bosse"])
    said = " ".join(line["en"] for step in steps for line in step["lines"])
    assert ("Bosse" in said, "Billy" in said, "Alma" in path.read_text()) == (True, False, False)


def test_the_first_format_of_a_games_players_is_read():
    shelf = Shelf(Path(__file__).parents[1] / "samples")
    assert shelf.players(shelf.folder / "game-1.jsonl") == Players(("Zoë", "Tom"), frozenset({"mouse"}), 3)

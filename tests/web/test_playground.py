"""The simulated table, driven by the page's messages, on a virtual clock."""

import json
from contextlib import contextmanager
from random import Random
from unittest.mock import ANY

import pytest

from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.garden.pieces import MICE, ROOTS, Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.recording.reader import read_recording
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.web.captions import goat_names
from mausgetrixt_hw.web.sim.playground import open_playground
from tests.web.serving import archive_of

ONLY_CLOVER = HouseRules(die=(Face.CLOVER,))
ONLY_MICE = HouseRules(die=(Face.MOUSE,))


class Visitor:
    def __init__(self, playground):
        self.playground, self.table, self.channels = playground, playground.table, playground.page.channels

    def click(self, view, do, **facts):
        self.channels[view].obey({"do": do, **facts})
        self.playground.go_on()

    def sees(self, view="goats"):
        seen = []
        with self.channels[view].listening(seen.append):
            return json.loads(seen[0])["state"]

    def wait_for(self, condition):
        give_up_at = self.table.t + 3_600_000
        while not condition():
            assert self.table.t < give_up_at, self.sees()
            self.playground.go_on(idle_ms=500)

    def watch_to_the_end(self):
        self.wait_for(lambda: self.sees()["table"]["phase"] == "over")

    def hole_of(self, piece):
        return next(hole for hole, hung in self.garden.tufts.items() if hung == piece)

    @property
    def garden(self):
        return self.playground.scene.hands.garden


@contextmanager
def visit(seed=0, **settings):
    settings = Settings(**settings)
    with open_playground(settings, archive_of(settings), None, seed) as playground:
        yield Visitor(playground)


@contextmanager
def as_mouse_player(**settings):
    with visit(**settings) as visitor:
        visitor.click("goats", "new", mouse_side="human")
        visitor.click("mouse", "shuffle")
        visitor.click("mouse", "done")
        yield visitor


def test_a_newcomer_can_roll_at_once():
    with visit() as visitor:
        state = visitor.sees()
        assert (state["table"]["phase"], state["view"]["waiting"]) == ("roll", "roll")
        assert goat_names()["de"]["1"] in state["lines"][-1]["de"]


@pytest.mark.sampled(5)
@pytest.mark.parametrize("setup", SetupMode)
@pytest.mark.parametrize("kit", Kit)
def test_the_referee_follows_two_computers_to_the_end(kit, setup):
    with visit(seed=len(kit + setup), kit=kit, setup=setup) as visitor:
        visitor.click("goats", "new", goat_side="ordinary", mouse_side="cunning")
        visitor.watch_to_the_end()
        assert visitor.table.score == visitor.garden.score
        assert visitor.sees()["view"]["winner"] == visitor.garden.outcome().winner


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.DUAL])
def test_a_family_with_lost_pieces_can_play(kit):
    with visit(kit=kit, rules=HouseRules(lost=(MICE[0], ROOTS[0]))) as visitor:
        visitor.click("goats", "new", goat_side="perfect")
        visitor.watch_to_the_end()
        assert visitor.table.winner == visitor.garden.outcome().winner


def test_the_chosen_house_rules_go_into_the_recording():
    with visit() as visitor:
        visitor.click("goats", "new", rules="easier-goats", goats=3)
        header = read_recording(visitor.playground.page.past.shelf.games()[0]).header
    assert (header["roots_to_win"], header["goats"]) == (5, 3)


def test_a_tuft_that_is_back_leaves_no_trace():
    with visit(rules=HouseRules(die=(Face.BLUE, Face.BLUE))) as visitor:
        visitor.click("goats", "roll")
        before, hole = visitor.sees()["table"], visitor.hole_of(MICE[1])
        visitor.click("goats", "pull", hole=hole)
        assert visitor.sees()["table"]["held"] == {"hole": hole, "piece": "pink mouse", "may_keep": False}
        visitor.click("goats", "keep")
        assert visitor.sees()["table"]["phase"] == "look"
        visitor.click("goats", "back")
        assert visitor.sees()["table"] == before | {"phase": "roll", "goat": 2, "step": ANY}
        assert "pink" not in json.dumps(visitor.sees()["lines"])


def test_a_double_click_rolls_once():
    with visit(rules=ONLY_MICE) as visitor:
        for _ in range(2):
            visitor.channels["goats"].obey({"do": "roll"})
        visitor.wait_for(lambda: visitor.garden.score.eaten)
        visitor.playground.go_on()
        assert visitor.garden.face is None


def test_goats_cannot_tell_a_nibble_from_a_wiggle(tmp_path):
    def seen_by_goats(first, second):
        with as_mouse_player(rules=ONLY_MICE, data_dir=tmp_path / first) as visitor:  # each with a new show
            visitor.click("goats", "roll")
            holes, seen = [visitor.hole_of(ROOTS[0]), visitor.hole_of(ROOTS[-1])], []
            with visitor.channels["goats"].listening(lambda text: seen.append((visitor.table.t, text))):
                visitor.click("mouse", first, hole=holes[0])
                visitor.click("mouse", second, hole=holes[1])
                visitor.click("mouse", "done")
            assert visitor.table.score.eaten == 1
            return seen

    assert seen_by_goats("nibble", "wiggle") == seen_by_goats("wiggle", "nibble")


def test_the_computer_shakes_three_tufts_and_the_real_one_is_among_them():
    with visit(rules=ONLY_MICE) as visitor:
        for turn in range(1, 6):
            visitor.click("goats", "roll")
            seen = []
            with visitor.channels["goats"].listening(seen.append):
                visitor.wait_for(lambda: visitor.garden.face is None)
            touches = filter(None, (json.loads(text)["state"]["table"]["touched"] for text in seen))
            holes = {hole for _, hole in touches}
            assert len(holes) == 3
            assert visitor.garden.moves[-1].hole in holes
            assert visitor.table.score.eaten == turn


@pytest.mark.parametrize("kit", [Kit.TUFT, Kit.DUAL])
def test_a_piece_that_is_hung_elsewhere_is_known_there(kit):
    with visit(kit=kit) as visitor:
        visitor.click("goats", "new", mouse_side="human")
        for hole in (3, 4, 3, 9):
            visitor.click("mouse", "hang", hole=hole)
        assert visitor.sees("mouse")["next_piece"] == "yellow mouse"
        assert visitor.sees()["table"]["covered"] == []
        visitor.click("mouse", "shuffle")
        visitor.click("mouse", "done")
        believed = {hole: each["may_hold"] for hole, each in visitor.table.referee.secrets()["holes"].items()}
        assert believed == {hole: [piece] for hole, piece in visitor.sees("mouse")["pieces"].items()}
        assert (believed["9"], believed["4"]) == (["blue mouse"], ["pink mouse"])


def roll(visitor, face):
    visitor.playground.scene.hands._rng = type("LoadedDie", (Random,), {"choice": lambda *_: Face(face)})()
    visitor.click("goats", "roll")


def catch(visitor, mouse):
    roll(visitor, "clover")
    visitor.click("goats", "pull", hole=visitor.hole_of(mouse))
    visitor.click("goats", "keep")


def test_the_last_mouse_moves_and_undo_puts_everything_back():
    with as_mouse_player() as visitor:
        hung = visitor.sees("mouse")["pieces"]
        for mouse in MICE[:2]:
            catch(visitor, mouse)
        roll(visitor, "mouse")
        visitor.click("mouse", "nibble", hole=visitor.hole_of(MICE[2]))
        assert not visitor.sees("mouse")["nibbled"]
        visitor.click("mouse", "nibble", hole=(hole := visitor.hole_of(ROOTS[0])))
        visitor.click("mouse", "move")
        visitor.click("mouse", "done")
        assert visitor.sees("mouse")["pieces"][str(hole)] == "yellow mouse"
        assert visitor.table.score == (0, 2, 1)
        for _ in range(3):
            visitor.click("goats", "undo")
        assert visitor.sees("mouse")["pieces"] == hung
        assert (visitor.table.score, visitor.table.view["waiting"]) == ((0, 0, 0), "roll")
        for mouse in MICE:
            catch(visitor, mouse)
        assert visitor.table.winner == "goats"


def test_a_keep_at_a_dead_sensor_is_asked_about():
    with visit(rules=ONLY_CLOVER) as visitor:
        visitor.click("workbench", "dead", hole=visitor.hole_of(MICE[0]), on=True)
        visitor.wait_for(lambda: any(cue.kind.name == "sensors-lost" for cue in visitor.table.heard))
        catch(visitor, MICE[0])
        while visitor.sees()["view"]["question"]:
            visitor.click("goats", "yes")
        assert visitor.table.score.mice == 1


@pytest.mark.parametrize("kit", [Kit.DUAL, Kit.LINEAR])
def test_the_game_outlasts_a_bump_and_a_bus_failure(kit):
    with visit(kit=kit, rules=ONLY_CLOVER) as visitor:
        moves = visitor.table.bed.moves
        visitor.click("workbench", "bump")
        assert visitor.table.bed.moves > moves
        visitor.click("workbench", "unplug", on=True)
        visitor.wait_for(lambda: any(cue.kind.name == "sensors-lost" for cue in visitor.table.heard))
        visitor.click("goats", "roll")  # which the Pico's buttons cannot report now
        visitor.click("workbench", "unplug", on=False)
        visitor.wait_for(lambda: any(cue.kind.name == "sensors-back" for cue in visitor.table.heard))
        catch(visitor, MICE[0])
        assert (visitor.table.score, visitor.table.outcomes) == ((0, 1, 0), ["mouse"])


def test_the_computer_plays_the_rivals_in_mouse_trap():
    with visit() as visitor:
        visitor.click("goats", "new", game="mouse-trap", players=3, rivals="computer")
        visitor.click("goats", "roll")
        assert visitor.sees()["view"]["player"] == 2
        visitor.wait_for(lambda: visitor.sees()["view"]["player"] == 1)
        assert (visitor.table.view["turns"], visitor.table.view["player"]) == (3, 1)
        visitor.click("goats", "undo")
        assert (visitor.table.view["turns"], visitor.table.view["player"]) == (0, 1)


def test_a_faulty_trap_board_is_named_and_the_game_goes_on(tmp_path):
    (board := tmp_path / "board.toml").write_text('format = 1\n[spaces]\n0 = "sofa"\n', "utf-8")
    with visit(trap_board=board) as visitor:
        visitor.click("goats", "new", game="mouse-trap")
        assert "space 0" in visitor.sees()["table"]["problem"]["en"]
        assert visitor.sees()["table"]["phase"] == "roll"


@pytest.mark.parametrize("seed", range(4))
def test_no_mashing_stops_the_table(seed):
    rng = Random(seed)
    with visit(seed, kit=list(Kit)[seed], setup=rng.choice(list(SetupMode))) as visitor:
        clicks = [(view, do) for view, channel in visitor.channels.items() for do in channel.orders]
        weights = [0.05 if do in ("new", "calibrate", "dead", "unplug", "undo") else 1 for _, do in clicks]
        for view, do in rng.choices(clicks, weights, k=400):
            seats = {"mouse_side": rng.choice(["human", "cunning"]), "game": rng.choice(GAMES), "sure": True}
            visitor.click(view, do, hole=rng.randint(1, 21), on=rng.random() < 0.3, key="stop", **seats)
        for hole in HOLES:
            visitor.click("workbench", "dead", hole=hole, on=False)
        visitor.click("goats", "new", game="mausgetrixt", mouse_side="random", sure=True)
        assert visitor.sees()["table"]["phase"] == "roll"


def test_quick_rolls_that_no_sensor_sees_are_no_loose_wire():
    with visit() as visitor:
        for _ in range(30):
            roll(visitor, "pink")
            assert visitor.sees()["table"]["phase"] == "pull"
            visitor.click("goats", "undo")

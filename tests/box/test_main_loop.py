"""The real board's loop, over emulated chips and on a virtual clock."""

import sys
import threading
from dataclasses import replace
from random import Random

import pytest

from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.disk import BackgroundDisk, Disk
from mausgetrixt_hw.base.errors import FirmwareError, UserError
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.main_loop import Box, keep_trying
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.config import load_settings
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.pins import default_wiring
from mausgetrixt_hw.settings import BoardKind
from mausgetrixt_hw.sim.bed import BARE, OPEN, Bed
from mausgetrixt_hw.sim.players.parent import Parent
from mausgetrixt_hw.sim.rigs import make_rig
from mausgetrixt_hw.upkeep.calibration.store import load_sensors
from tests.recording.power_cuts import box_settings
from tests.scenes import name_of


class LeapingClock:
    t = 0

    def now(self):
        return self.t

    def sleep_until(self, t):
        self.t = max(self.t, t)


class Bench:
    def __init__(self, mocker, kit="tuft", newly_built=False, disk=None, **settings):
        settings = {"configured": frozenset({"language", "goats", "players", "setup", "talk"})} | settings
        self.settings, self.bed = replace(box_settings(kit), **settings), Bed(OPEN)
        if kit != "linear" and not newly_built:
            self.settings = replace(self.settings, wiring=default_wiring(self.settings.kit))
        self.rig = make_rig(self.bed, self.settings, Random(1))
        self.voice = mocker.Mock(busy=False)
        self.box = Box(self.settings, self.rig.board, self.voice, service=True, disk=disk or Disk())
        self.companion = self.box.host.companion

    def press(self, t, button, ms=100):
        self.companion.on_tick.append(
            lambda now: t <= now < t + ms + 100 and self.rig.set_button(Button(button), now < t + ms)
        )

    def run(self, seconds):
        self.companion.on_tick.append(lambda t: t >= seconds * 1000 and self.box.stop())
        self.box.run(LeapingClock())
        self.box.close()
        return [name_of(call.args[0]) for call in self.voice.announce.call_args_list]


@pytest.fixture(autouse=True)
def power_off(mocker):
    mocker.patch("mausgetrixt_hw.upkeep.service.power.terminal_is_open", return_value=False)
    return mocker.patch("mausgetrixt_hw.upkeep.service.power.power_off", return_value=True)


def test_it_says_ready_and_starts_the_set_up(mocker):
    assert Bench(mocker).run(1) == ["ready", "welcome", "order-matters", "hang"]


def test_a_new_switch_kit_is_offered_a_calibration_but_plays_without(mocker):
    bench = Bench(mocker, newly_built=True)
    bench.press(500, "no")
    assert bench.run(2) == ["ready", "offer:calibrate", "click", "welcome", "order-matters", "hang"]


def test_a_closed_terminal_does_not_stop_the_box(mocker):
    mocker.patch("builtins.print", side_effect=BrokenPipeError)
    assert Bench(mocker).run(1)[-1] == "hang"


def test_a_dead_hole_of_the_configuration_is_left_out(mocker):
    assert "fill-last" in Bench(mocker, dead_holes=(4,)).run(1)


def test_without_a_calibration_it_offers_one_by_buttons_and_then_plays(mocker):
    bench = Bench(mocker, "linear")
    parent = Parent(bench.bed, bench.rig, Random(1), pause_ms=(200, 400))

    def help_out(t):
        parent.act(t)
        if t % 200 == 0 and hasattr(bench.companion.mode, "view"):
            parent.follow(t, bench.companion.mode.view())
        if bench.companion.session and bench.companion.inputs and t % 1000 == 0:
            bench.box.stop()

    bench.press(1000, "yes")
    bench.companion.on_tick.append(help_out)
    heard = bench.run(400)
    assert heard[:2] == ["ready", "offer:calibrate"]
    assert len(load_sensors(bench.settings).levels) == 21
    assert bench.companion.sensors is not None


@pytest.mark.parametrize("kit", ["tuft", "linear"])
def test_a_new_box_without_buttons_is_calibrated_by_moves_alone_and_then_plays(mocker, kit):
    bench = Bench(mocker, kit, newly_built=True, buttons={})
    parent = Parent(bench.bed, bench.rig, Random(1), pause_ms=(200, 400))
    press = mocker.spy(bench.rig, "set_button")

    def help_out(t):
        parent.act(t)
        if t % 200 == 0 and hasattr(bench.companion.mode, "view"):
            parent.follow(t, bench.companion.mode.view())
        if bench.companion.session:
            bench.box.stop()

    bench.companion.on_tick.append(help_out)
    heard = bench.run(400)
    assert (heard[:3], press.called) == (["ready", "empty-garden", "round"], False)
    assert (load_sensors(bench.settings).unreadable, "welcome" in heard) == ([], True)


def test_a_box_without_buttons_does_not_begin_a_calibration_again_and_again(mocker):
    mocker.patch("mausgetrixt_hw.upkeep.calibration.guiding.guide.ABANDONED_MS", 20_000)
    bench = Bench(mocker, "linear", buttons={})
    bench.rig.plant("chattering", 4)
    heard = bench.run(90)
    assert (heard.count("empty-garden"), heard[-2:]) == (1, ["trouble:uncalibrated", "offer:calibrate-again"])


@pytest.mark.parametrize("kit", ["tuft", "linear"])
def test_after_a_failed_calibration_a_move_in_the_garden_starts_the_next(mocker, kit):
    mocker.patch("mausgetrixt_hw.upkeep.calibration.guiding.guide.succeeded", side_effect=[False, True])
    bench = Bench(mocker, kit, newly_built=True, buttons={})
    parent = Parent(bench.bed, bench.rig, Random(1), pause_ms=(0, 0))

    def help_out(t):
        parent.act(t)
        if t % 200 == 0 and hasattr(bench.companion.mode, "view"):
            parent.follow(t, bench.companion.mode.view())
        elif t % 2000 == 0 and not bench.companion.mode:
            bench.bed.move(1, OPEN if bench.bed.poses[1] != OPEN else BARE)
        if bench.companion.session:
            bench.box.stop()

    bench.companion.on_tick.append(help_out)
    heard = bench.run(400)
    assert heard[heard.index("offer:calibrate-again") + 1] == "empty-garden"
    assert (load_sensors(bench.settings).unreadable, "welcome" in heard) == ([], True)


def test_a_choice_in_the_menu_lasts(mocker):
    bench = Bench(mocker)
    bench.press(100, "yes", ms=1700)
    for step, button in enumerate(["no", "no", "yes", "yes"]):  # to the volume, and louder
        bench.press(2500 + 500 * step, button)
    bench.run(5)
    assert load_settings().volume == bench.voice.apply.call_args[0][0].volume == 9


def test_left_alone_it_says_goodbye_and_switches_off(mocker, power_off):
    heard = Bench(mocker, idle_shutdown_minutes=1).run(100)
    assert (heard[-1], power_off.call_count) == ("reply:goodbye", 1)


@pytest.mark.parametrize("board", ["expander", "bridge"])
@pytest.mark.parametrize("phase", range(0, 50, 10))
def test_between_games_it_scans_slowly_and_still_takes_a_short_tap(mocker, board, phase):
    bench, scans = Bench(mocker, board=BoardKind(board)), []
    scan = bench.rig.board.scan

    def scan_with_a_finger(t):
        for moment in range(scans[-1] + 10 if scans else t, t + 1, 10):  # a Pico goes on scanning by itself
            bench.rig.set_button(Button.DONE, 10_000 + phase <= moment < 10_070 + phase)
            if board == "bridge" and moment < t:
                bench.rig.follow(moment)
        scans.append(t)
        return scan(t)

    bench.rig.board.scan = scan_with_a_finger
    assert "missing" in bench.run(11)
    assert sum(8000 <= t < 9000 for t in scans) == 20


def test_a_weak_supply_is_announced_once(mocker):
    mocker.patch("mausgetrixt_hw.upkeep.service.power.Supply.is_low", return_value=True)
    assert Bench(mocker).run(20).count("trouble:power") == 1


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (UserError("no bus"), "trouble:board"),
        (UserError("/home/firmware/port is missing"), "trouble:board"),
        (FirmwareError("the Pico runs something else"), "trouble:firmware"),
    ],
)
def test_a_board_that_will_not_open_is_announced_once_and_waited_for(mocker, error, said):
    voice, opener = mocker.Mock(), mocker.Mock(side_effect=[error] * 3 + ["the board"])
    assert keep_trying(opener, box_settings("tuft"), voice, LeapingClock()) == "the board"
    assert [name_of(call.args[0]) for call in voice.announce.call_args_list] == [said]


def test_a_broken_configuration_is_announced_aloud_in_its_own_language(mocker, tmp_path):
    open_voice = mocker.patch("mausgetrixt_hw.cli.play.open_voice")
    (path := tmp_path / "config.toml").write_text('[voice]\nlanguage = "de"\nvolumme = 3\n', "utf-8")
    assert main(["play", "--service", "--config", str(path)]) == 2
    assert open_voice.call_args[0][0].language == "de"
    assert name_of(open_voice.return_value.announce.call_args[0][0]) == "trouble:configuration"


def test_a_second_instance_refuses_and_says_how_to_calibrate(capsys):
    with only_instance(box_settings("tuft")):
        assert main(["play", "--board", "expander"]) == 2
    assert "mausgetrixt calibrate" in capsys.readouterr().err


def test_a_voice_that_never_finishes_does_not_keep_the_box_on(mocker, power_off):
    bench = Bench(mocker, idle_shutdown_minutes=1)
    bench.voice.busy = True
    bench.run(110)
    assert power_off.call_count == 1


def test_when_no_sensor_answers_for_long_it_says_once_what_to_do(mocker):
    bench = Bench(mocker)
    bench.rig.wire.sda_held = 10**6
    assert bench.run(60).count("trouble:blind") == 1


def test_a_faulty_mouse_trap_board_leaves_the_menu_and_the_other_game(mocker, tmp_path):
    (board := tmp_path / "board.toml").write_text("format = 1", "utf-8")
    bench = Bench(mocker, game="mouse-trap", trap_board=board)
    bench.press(500, "roll")
    bench.press(1000, "yes", ms=1700)
    for step, button in enumerate(["no"] * 4 + ["yes", "yes"]):  # to the games, and the first of them
        bench.press(3000 + 500 * step, button)
    heard = bench.run(8)
    assert heard[:2] == ["ready", "trouble:game-file"]
    assert heard[-3:] == ["welcome", "order-matters", "hang"]


def test_no_stored_file_is_touched_on_the_scan_thread(mocker, home):
    bench = Bench(mocker, disk=BackgroundDisk(), game="mouse-trap")
    box, touched, scanning = bench.box, [], threading.get_ident()

    def listen(event, args):
        if scanning == threading.get_ident() and event.startswith(("open", "os.")) and str(home) in str(args):
            touched.append((event, args))

    def chores():
        yield box.host.change(volume=3)
        yield box.host.companion.press(Press(Button.BLUE))
        for item in ("keep", "new-game", "previous-game", "calibrate"):
            yield box.host.commands[item]()
        yield box.host.companion.press(Press(Button.DONE))

    steps = chores()
    sys.addaudithook(listen)
    bench.companion.on_tick.append(lambda t: (box.host.disk.wait(10), t % 500 == 250 and next(steps, None)))
    heard = bench.run(6)
    scanning = None
    assert {"reply:kept", "place", "empty-garden"} <= set(heard)
    assert (touched, load_settings().volume) == ([], 3)


@pytest.mark.parametrize(
    ("mistake", "plays"),
    [
        ("[voice]\nvolumme = 3", True),
        ("[voice]\nlanguage = de\nvolume = 99", True),
        ('[rules]\ndie = ["blue"]', True),
        ("[lights]\nmouse_led = 99", False),
        ("[table]\n[buttons\nyes = 5", False),
    ],
)
def test_the_service_starts_despite_a_mistake_unless_it_may_be_in_the_wiring(
    mocker, tmp_path, mistake, plays
):
    open_voice = mocker.patch("mausgetrixt_hw.cli.play.open_voice")
    play = mocker.patch("mausgetrixt_hw.cli.play.play_in_box", return_value=0)
    (path := tmp_path / "config.toml").write_text(f'[board]\nkind = "bridge"\n{mistake}\n', "utf-8")
    assert main(["play", "--service", "--config", str(path)]) == (0 if plays else 2)
    assert [name_of(call.args[0]) for call in open_voice().announce.call_args_list] == [
        "trouble:configuration"
    ]
    assert play.called == plays

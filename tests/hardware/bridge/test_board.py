"""The host and the firmware together, over a cable in memory."""

from random import Random

import pytest

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Button, Lamps
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.hardware.bridge.board import BridgeBoard
from mausgetrixt_hw.hardware.bridge.link import LinkStatus
from mausgetrixt_hw.sensing.kits import HOLES, Kit, State
from mausgetrixt_hw.sim.bed import BARE, LOADED, OPEN
from mausgetrixt_hw.sim.chips import mcp23017
from tests.hardware.bridge.bench import Bench, lose

SEEN = {
    Kit.TUFT: (State.OPEN, State.PLANTED, State.PLANTED),
    Kit.PIECE: (State.UNLOADED, State.UNLOADED, State.LOADED),
    Kit.DUAL: (State.OPEN, State.BARE, State.LOADED),
    Kit.LINEAR: (State.OPEN, State.BARE, State.LOADED),
}


@pytest.fixture
def bench():
    return Bench()


@pytest.mark.parametrize("kit", SEEN)  # rings are not read through the Pico
def test_each_hole_is_read_however_it_is_wired(kit):
    bench = Bench(kit, shuffled=True, mixed_polarity=True, gain_scatter=0.2)
    expected = dict.fromkeys(HOLES, SEEN[kit][1])
    for hole in HOLES:
        for pose, expected[hole] in zip((OPEN, BARE, LOADED), SEEN[kit], strict=True):
            bench.move(hole, pose)
            assert bench.states() == expected


def test_all_32_multiplexer_inputs_arrive_under_their_names(bench):
    bench.rig.circuit.counts[:] = range(100, 3300, 100)
    bench.rig.pico.step()
    scan = BridgeBoard.scan(bench.rig.board, bench.t + 10)
    assert scan.inputs == dict(zip(pins.MUX_INPUTS, range(100, 3300, 100), strict=True))


def test_the_inputs_of_a_missing_expander_read_none():
    inputs = Bench(Kit.TUFT).scan.inputs
    assert tuple(inputs) == pins.EXPANDER_INPUTS
    assert {name[:4] for name in inputs if inputs[name] is None} == {"0x22"}


@pytest.mark.parametrize(("kit", "most"), [(Kit.DUAL, 1), (Kit.LINEAR, 15)])
def test_a_quiet_second_brings_few_new_inputs(kit, most):
    bench, seen = Bench(kit), []
    for _ in range(100):
        bench.wait(10)
        seen.append(bench.scan.inputs)
    assert len({id(inputs) for inputs in seen}) <= most


def test_time_may_leap(bench):
    for t, pose, state in [(3_600_000, OPEN, State.OPEN), (7_200_000, LOADED, State.LOADED)]:
        bench.bed.move(5, pose)
        bench.t = t
        bench.wait(10)
        assert bench.states()[5] is state


def test_two_rigs_do_not_share_a_pico(bench):
    other = Bench()
    other.rig.board.show(Lamps(mouse=True))
    other.rig.set_button(Button.ROLL, True)
    for each in (other, bench):
        each.wait()
    assert (other.scan.down, other.rig.lamps.mouse) == ({Button.ROLL}, True)
    assert (bench.scan.down, bench.rig.lamps.mouse) == (set(), False)


@pytest.mark.parametrize("button", Button)
def test_each_button_shows_within_three_scans(bench, button):
    bench.rig.set_button(button, True)
    bench.wait(30)
    assert bench.scan.down == {button}


def test_bounce_makes_one_press_and_a_glitch_none(bench):
    for level in "110000" + "1010110111111" + "0100101000":
        bench.rig.set_button(Button.DONE, level == "1")
        bench.wait(10)
    assert bench.presses == [Press(Button.DONE)]


def test_presses_whose_reports_are_all_lost_arrive_in_order(bench):
    buttons = [Button.ROLL, Button.BLUE, Button.NO, Button.NO]
    for button in buttons:
        bench.tap(button, lose)
    bench.wait(100)
    assert bench.presses == [Press(button) for button in buttons]
    assert bench.link.lost_reports == 40


def test_a_report_that_comes_twice_counts_once(bench):
    heard = []
    bench.tap(Button.ROLL, lambda data: heard.append(data) or data)
    bench.wait(100, lambda data: data + b"".join(heard))
    assert bench.presses == [Press(Button.ROLL)]


@pytest.mark.parametrize("seed", range(5))
def test_a_filthy_line_loses_no_press_and_invents_none(bench, seed):
    rng = Random(seed)

    def filth(data):
        return rng.choice([data, rng.randbytes(30) + data, data[: rng.randrange(len(data) - 2)], b""])

    buttons = rng.choices(list(Button), k=100)
    for button in buttons:
        bench.tap(button, filth)
        assert set(bench.states().values()) <= {State.BARE, State.UNKNOWN}
    bench.wait(100)
    assert bench.presses == [Press(button) for button in buttons]


def test_a_silent_pico_reads_none_until_it_speaks_again(bench):
    bench.rig.pico.hung = True
    bench.wait(70)
    assert bench.blind
    bench.wait(5000)
    assert bench.link.status is LinkStatus.SILENT
    assert "does not answer" in bench.link.problem
    bench.rig.pico.hung = False
    bench.wait(50)
    assert set(bench.states().values()) == {State.BARE}
    assert bench.link.problem is None


def unplug_for_a_while(bench):
    bench.rig.set_unplugged(True)
    bench.wait(3000)
    assert bench.blind
    assert bench.link.status is LinkStatus.NO_PORT
    bench.rig.set_unplugged(False)


def reset(bench):
    bench.rig.brown_out()


def reset_unheard(bench):
    bench.rig.brown_out()
    bench.wait(300, lose)


def fall_silent(bench):
    bench.wait(5000, lose)


MISHAPS = pytest.mark.parametrize("mishap", [unplug_for_a_while, reset, reset_unheard, fall_silent])


@MISHAPS
@pytest.mark.parametrize("kit", [Kit.LINEAR, Kit.DUAL])
def test_after_a_mishap_all_is_as_before(kit, mishap):
    bench = Bench(kit)
    bench.rig.board.show(Lamps((0, 1, 0), True))
    bench.tap(Button.PINK)
    bench.bed.move(7, LOADED)
    mishap(bench)
    bench.wait(100)
    bench.tap(Button.DONE)
    assert bench.presses == [Press(Button.PINK), Press(Button.DONE)]
    assert bench.states() == dict.fromkeys(HOLES, State.BARE) | {7: State.LOADED}
    assert bench.rig.lamps == Lamps((0, 1, 0), True)


@MISHAPS
@pytest.mark.parametrize("button", [Button.NO, Button.ROLL, Button.BLUE, Button.CAGE])
def test_a_button_that_is_down_through_a_mishap_is_one_tap(bench, mishap, button):
    bench.rig.set_button(button, True)
    bench.wait(100)
    mishap(bench)
    bench.wait(300)
    bench.rig.set_button(button, False)
    bench.wait(100)
    assert bench.presses == [Press(button)]
    bench.tap(button)
    assert bench.presses == [Press(button)] * 2


def test_presses_long_unheard_are_not_played_back(bench):
    bench.wait(1000, lose)
    bench.tap(Button.ROLL, lose)
    bench.wait(200)
    assert (bench.presses, bench.link.status) == ([], LinkStatus.ONLINE)


def test_a_new_host_takes_over_without_the_old_ones_presses(bench):
    bench.tap(Button.ROLL)
    board, downs = BridgeBoard(bench.link.cable, Kit.LINEAR), set()
    for t in range(0, 100, 10):
        bench.rig.follow(t)
        downs |= board.scan(t).down
    assert (downs, board.link.status) == (set(), LinkStatus.ONLINE)


@pytest.mark.parametrize("iocon", [0, mcp23017.BANK, mcp23017.SEQOP])
def test_a_browned_out_expander_invents_nothing_and_is_set_up_again(iocon):
    bench = Bench(Kit.DUAL)
    before, chip = bench.scan.inputs, bench.rig.circuit.expanders[0x21]
    chip.reset()
    chip.transfer(bytes([mcp23017.IOCON, iocon]), 0)
    for _ in range(3):
        bench.wait(10)
        assert all(level in (None, before[name]) for name, level in bench.scan.inputs.items())
    assert bench.scan.inputs == before
    assert chip.word(mcp23017.IODIR) == 0x7F7F


@pytest.mark.parametrize("version", [1, 7])
def test_older_or_newer_firmware_gets_a_word_on_how_to_replace_it(bench, version):
    bench.rig.pico.firmware.VERSION = version
    bench.rig.brown_out()
    bench.wait(5000)
    assert bench.blind
    assert bench.link.status is LinkStatus.WRONG_VERSION
    assert f"version {version}," in bench.link.problem
    assert "mausgetrixt firmware install" in bench.link.problem


def test_the_lamps_show_what_they_are_told_and_the_strip_a_quarter_of_it(bench):
    bench.rig.board.show(Lamps((1, 0.2, 0), True, tuple((4 * n / 255, 0, 1) for n in range(32))))
    bench.wait(80)
    assert bench.rig.lamps == Lamps((1, 0.2, 0), True, tuple((n / 255, 0, 64 / 255) for n in range(32)))
    bench.rig.board.show(Lamps())
    bench.wait(80)
    assert bench.rig.lamps == Lamps()


def test_a_busy_strip_does_not_flood_the_pico(bench):
    for n in range(200):
        bench.rig.board.show(Lamps(strip=((n / 255, 0, 0),) * 32))
        bench.wait(10)
        assert len(bench.link.cable.to_pico) < 256


def test_the_lights_stay_on_with_the_host_and_go_out_without(bench):
    bench.rig.board.show(Lamps(mouse=True))
    session = bench.link.session
    bench.wait(10_000)
    assert (bench.rig.lamps.mouse, bench.link.session) == (True, session)
    for _ in range(310):
        bench.rig.pico.step()
    assert bench.rig.lamps == Lamps()


def test_the_pico_counts_its_hosts_silence_by_the_clock(bench):
    bench.rig.board.show(Lamps(mouse=True))
    bench.wait()
    bench.rig.pico.scan_ms = 500  # each write waits this long for a host that does not read
    for _ in range(7):
        bench.rig.pico.step()
    assert bench.rig.lamps == Lamps()


def test_the_strip_is_sent_only_when_it_changes(bench, mocker):
    write, strip = mocker.spy(bench.link.cable, "write"), ((1, 0, 0),) * 12
    for blink in range(20):
        bench.rig.board.show(Lamps((blink % 2, 0, 0), strip=strip))
        bench.wait(600)
        assert (bench.rig.lamps.rgb[0], len(bench.rig.lamps.strip)) == (blink % 2, 12)
    assert sum(call.args[0].startswith(b"$L") for call in write.call_args_list) == 1


def test_the_pico_frees_a_bus_that_a_chip_holds_low():
    bench = Bench(Kit.DUAL)
    bench.rig.circuit.sda_held = 9
    bench.move(4, OPEN)
    assert bench.states()[4] is State.OPEN

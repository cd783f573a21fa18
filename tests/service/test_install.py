import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli import main
from mausgetrixt_hw.config import load_settings
from mausgetrixt_hw.upkeep.service.install import Machine, Wishes, install, uninstall
from tests.service.folders import fill, snapshot

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it makes symbolic links")

CONFIG_TXT = "boot/firmware/config.txt"
CONFIG = "etc/mausgetrixt/config.toml"
UNIT = "etc/systemd/system/mausgetrixt.service"
FRESH = "dtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
PROGRAM = ["/opt/mausgetrixt/bin/mausgetrixt"]
SYSTEM = ("systemctl", "systemd-sysusers", "systemd-tmpfiles", "udevadm", "usermod")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.delenv("SUDO_USER", raising=False)
    fill(tmp_path / "pi", {CONFIG_TXT: FRESH})
    return tmp_path / "pi"


def install_on(pi, *flags):
    return main(["install-service", "--root", str(pi), *flags])


def unit_of(pi):
    return dict(re.findall(r"(?m)^(\w+)=(.*)$", (pi / UNIT).read_text()))


def test_a_fresh_pi_starts_the_companion_at_power_on(pi, capsys):
    assert install_on(pi, "--lang", "de") == 0
    assert snapshot(pi)["etc/systemd/system/multi-user.target.wants/mausgetrixt.service"] == Path("/", UNIT)
    assert unit_of(pi)["ExecStart"].endswith(" play --service --config /etc/mausgetrixt/config.toml")
    settings = load_settings(pi / CONFIG)
    assert (settings.board, settings.kit, settings.language) == ("expander", "tuft", "de")
    assert settings.sound_card == "MAX98357A"
    assert "sudo reboot" in capsys.readouterr().out


def test_the_unit_is_unprivileged_and_watched_and_cannot_loop(pi):
    install_on(pi)
    unit = unit_of(pi)
    assert (unit["User"], unit["CapabilityBoundingSet"], unit["ProtectSystem"]) == (
        "mausgetrixt",
        "",
        "strict",
    )
    assert (unit["Type"], unit["Restart"], unit["RestartPreventExitStatus"]) == ("notify", "on-failure", "2")
    assert unit["WorkingDirectory"] == f"/run/{unit['RuntimeDirectory']}"
    slowest_failure = sum(
        int(unit[key]) for key in ("TimeoutStartSec", "WatchdogSec", "TimeoutStopSec", "RestartSec")
    )
    assert slowest_failure * int(unit["StartLimitBurst"]) < int(unit["StartLimitIntervalSec"])


def test_a_broken_configuration_ends_the_units_command_for_good(pi, capsys):
    install_on(pi)  # with the page, it stays to show the mistake
    fill(pi, {CONFIG: "[voice]\nsound_card = 'not in this computer'\nvolme = 3"})
    command = unit_of(pi)["ExecStart"]
    arguments = command[command.index(" play ") :].split()[:-1]
    assert main([*arguments, str(pi / CONFIG)]) == int(unit_of(pi)["RestartPreventExitStatus"])
    assert "line 3" in capsys.readouterr().err


def test_only_the_page_opens_the_network(pi, capsys):
    install_on(pi)
    assert unit_of(pi)["RestrictAddressFamilies"] == "AF_UNIX"
    install_on(pi, "--web")
    assert " --web --web-lan " in unit_of(pi)["ExecStart"]
    assert "AF_INET" in unit_of(pi)["RestrictAddressFamilies"].split()
    assert ".local" in capsys.readouterr().out


def test_it_may_power_off_and_nothing_more(pi):
    install_on(pi)
    rule = (pi / "etc/polkit-1/rules.d/60-mausgetrixt.rules").read_text()
    assert re.findall(r"org\.freedesktop\.([\w.-]+)", rule) == [
        "login1.power-off",
        "login1.power-off-multiple-sessions",
    ]


@needs("systemd-analyze")
@pytest.mark.parametrize("flags", [[], ["--web"]])
def test_systemd_finds_no_fault_in_the_unit(pi, flags):
    fill(pi, {CONFIG: '[board]\nkind = "bridge"\n[box]\ndata_dir = "/srv/our 100% \\"games\\""'})
    assert install_on(pi, *flags) == 0
    verdict = subprocess.run(["systemd-analyze", "verify", pi / UNIT], capture_output=True, text=True)
    assert verdict.returncode == 0
    assert "mausgetrixt" not in verdict.stderr  # it only warns of a key that it does not know


@needs("systemd-sysusers")
def test_systemd_makes_the_user_and_every_group_that_the_unit_names(pi):
    install_on(pi)
    subprocess.run(["systemd-sysusers", f"--root={pi}"], check=True, capture_output=True)
    groups = re.findall(r"(?m)^\w+", (pi / "etc/group").read_text())
    assert {"mausgetrixt", *unit_of(pi)["SupplementaryGroups"].split()} <= set(groups)
    assert re.match(r"mausgetrixt:.*nologin", (pi / "etc/passwd").read_text())


def test_its_lines_in_config_txt_hold_for_every_model(pi):
    install_on(pi)
    added = (pi / CONFIG_TXT).read_text().removeprefix(FRESH).splitlines()
    assert added[1:-1] == ["[all]", "dtparam=i2c_arm=on", "enable_uart=0", "dtoverlay=max98357a,no-sdmode"]


def test_config_txt_follows_the_configuration(pi):
    install_on(pi)
    fill(
        pi,
        {CONFIG: "board.kind = 'expander'\nlights.strip = true\nbuttons = {six = 'none', cage = 'none'}"},
    )
    install_on(pi, "--speaker", "other")
    lines = (pi / CONFIG_TXT).read_text().splitlines()
    assert (lines.count("dtparam=spi=on"), lines.count("dtparam=i2c_arm=on"), lines[-2]) == (1, 1, "[all]")
    assert not any("uart" in line or "max98357a" in line for line in lines)


def test_a_second_run_changes_nothing(pi, capsys):
    install_on(pi, "--web")
    fill(
        pi,
        {
            CONFIG: (pi / CONFIG).read_text() + "# ours",
            CONFIG_TXT: (pi / CONFIG_TXT).read_text() + "later=1\n",
        },
    )
    before, _ = snapshot(pi), capsys.readouterr()
    assert install_on(pi, "--web") == 0
    assert snapshot(pi) == before
    assert not re.search("(?m)^write|reboot", capsys.readouterr().out)


@pytest.mark.parametrize("flags", [["--web", "--speaker", "other", "--kit", "ring"], ["--web"], []])
def test_an_update_needs_none_of_the_first_installs_options(pi, flags):
    install_on(pi, *flags)
    before = snapshot(pi)
    assert (install_on(pi), snapshot(pi)) == (0, before)


@pytest.mark.parametrize(
    ("sample", "page", "amplifier"), [("web-other", True, False), ("plain", False, True)]
)
def test_it_knows_the_options_of_a_box_that_a_release_installed(pi, sample, page, amplifier):
    unit = Path(__file__).parents[1] / f"samples/e116129-{sample}.service"
    fill(pi, {UNIT: unit.read_text(), CONFIG: "[board]\nkind = 'expander'"})
    assert install_on(pi) == 0
    assert ("--web-lan" in unit_of(pi)["ExecStart"]) is page
    assert ("max98357a" in (pi / CONFIG_TXT).read_text()) is amplifier


def test_a_remembered_option_can_be_changed(pi):
    install_on(pi, "--web", "--speaker", "other")
    install_on(pi, "--no-web", "--speaker", "max98357a")
    assert ("--web" in unit_of(pi)["ExecStart"], "max98357a" in (pi / CONFIG_TXT).read_text()) == (
        False,
        True,
    )


def test_the_service_may_write_its_configuration_for_a_restore(pi):
    install_on(pi, "--web")
    assert unit_of(pi)["ReadWritePaths"].split() == ["-/var/lib/mausgetrixt", "-/etc/mausgetrixt"]
    assert (
        "d /etc/mausgetrixt 2775 root mausgetrixt\n" in (pi / "etc/tmpfiles.d/mausgetrixt.conf").read_text()
    )


def test_a_new_version_that_does_not_start_gives_way_to_the_old(pi, programs):
    programs.add(*SYSTEM)
    install(Machine(pi, live=True), Wishes(PROGRAM))
    before, systemctl = snapshot(pi), programs.folder / "systemctl"
    systemctl.write_text(systemctl.read_text().replace("exit 0", '[ "$*" != "restart mausgetrixt.service" ]'))
    with pytest.raises(UserError, match="back as it was"):
        install(Machine(pi, live=True), Wishes(["/opt/mausgetrixt.b/bin/mausgetrixt"], amplifier=False))
    assert snapshot(pi) == before
    assert programs.calls[-1] == "systemctl restart --no-block mausgetrixt.service"


def test_a_dry_run_names_what_a_real_one_writes(pi, capsys):
    before = snapshot(pi)
    install_on(pi, "--dry-run")
    assert snapshot(pi) == before
    named = re.findall(r"would (?:write|link) (.*)", capsys.readouterr().out)
    install_on(pi)
    assert sorted(named) == sorted(str(pi / name) for name in snapshot(pi))


@pytest.mark.parametrize("config_txt", [FRESH, FRESH.replace("\n", "\r\n"), "# Größe\n", ""])
def test_uninstalling_leaves_only_settings_and_games(pi, config_txt):
    fill(pi, {CONFIG_TXT: config_txt, "var/lib/mausgetrixt/recordings/1.jsonl": "a game"})
    before = snapshot(pi)
    install_on(pi)
    assert install_on(pi, "--uninstall") == install_on(pi, "--uninstall") == 0
    assert snapshot(pi) == before | {CONFIG: (pi / CONFIG).read_bytes()}


@pytest.mark.parametrize(
    ("contents", "flags", "cause"),
    [
        ({CONFIG: "[voice]\nvolme = 1"}, [], "did you mean"),
        ({CONFIG: ""}, [], 'a box needs kind = "expander"'),
        ({CONFIG: "[board]\nkind = 'bridge'"}, ["--board", "expander"], "never overwritten"),
        ({CONFIG: "[board]\nkind = 'bridge'\n[voice]\nown_clips = '/home/pi/clips'"}, [], "may not look"),
        ({CONFIG: "[board]\nkind = 'expander'\n[buttons]\nyes = 18"}, [], "--speaker other"),
        ({CONFIG_TXT: "# BEGIN mausgetrixt\narm_boost=1\n"}, [], "END mausgetrixt"),
        ({}, ["--kit", "linear"], "--board bridge"),
    ],
)
def test_an_objection_comes_before_any_change(pi, capsys, contents, flags, cause):
    fill(pi, contents)
    before = snapshot(pi)
    assert install_on(pi, *flags) == 2
    assert cause in capsys.readouterr().err
    assert snapshot(pi) == before


def test_the_users_own_settings_and_calibration_move_in(pi):
    ours = {".config/mausgetrixt/config.toml": "[board]\nkind = 'bridge'"}
    fill(pi / "home/pi", ours | {".local/share/mausgetrixt/calibration/bridge-linear.json": "learned"})
    install(Machine(pi, live=False), Wishes(PROGRAM, user="pi", home=Path("/home/pi")))
    assert load_settings(pi / CONFIG).board == "bridge"
    assert (pi / "var/lib/mausgetrixt/calibration/bridge-linear.json").read_text() == "learned"


def test_a_running_system_gets_its_groups_and_starts_once_config_txt_is_in_force(pi, programs):
    programs.add(*SYSTEM)
    assert install(Machine(pi, live=True), Wishes(PROGRAM, user="pi"))
    assert "usermod --append --groups mausgetrixt,audio,dialout,gpio,i2c,spi -- pi" in programs.calls
    assert not any("restart" in call for call in programs.calls)
    assert not install(Machine(pi, live=True), Wishes(PROGRAM, user="pi"))
    assert programs.calls[-1] == "systemctl restart mausgetrixt.service"
    uninstall(Machine(pi, live=True))
    assert programs.calls[-2:] == ["systemctl stop mausgetrixt.service", "systemctl daemon-reload"]


def test_neither_a_dry_run_nor_another_root_runs_a_program(pi, programs):
    programs.add(*SYSTEM)
    install(Machine(pi, live=True, dry_run=True), Wishes(PROGRAM))
    install_on(pi)
    assert programs.calls == []


def test_a_failing_program_is_named(pi, programs):
    programs.add(*SYSTEM, status=1)
    with pytest.raises(UserError, match="systemd-sysusers"):
        install(Machine(pi, live=True), Wishes(PROGRAM))


def test_an_installation_in_a_home_folder_is_refused(pi, programs):
    with pytest.raises(UserError, match=r"install\.sh"):
        install(Machine(pi, live=True), Wishes(["/home/pi/.venv/bin/mausgetrixt"]))


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("dtoverlay=hifiberry-dac", "GPIO18 (the amplifier's I2S)"),
        ("dtoverlay=max98357a", "GPIO4 ("),
        ("dtoverlay=w1-gpio", "GPIO4 ("),
        ("DTOverlay=W1-GPIO,gpiopin=23 # the thermometer", "GPIO23 (the yes button)"),
        ("dtoverlay=gpio-fan,gpiopin=1\ndtparam=gpiopin=26", "GPIO26 (the green LED)"),
        ("dtoverlay=gpio-shutdown", "GPIO3 (the I2C bus)"),
        ("dtoverlay=i2c3,pins_2_3", "GPIO2 (the I2C bus)"),
        ("dtoverlay=uart3", "GPIO5 ("),
        ("dtoverlay=our-own-hat,irq_pin=0x17", "GPIO23 (the yes button)"),
        ("dtoverlay=our-own-hat", "cannot tell which pins"),
        ("dtparam=act_led_gpio=23", "GPIO23 (the yes button)"),
        ("gpio=22-24=op,dh", "GPIO23 (the yes button)"),
    ],
)
def test_a_line_of_config_txt_that_takes_one_of_the_boxs_pins_is_named(pi, capsys, lines, named):
    fill(pi, {CONFIG_TXT: f"{FRESH}[all]\n{lines}\n"})
    assert install_on(pi) == 0
    (warning,) = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Warning")]
    assert ("line 6, `" in warning, named in warning) == (True, True)


@pytest.mark.parametrize(
    "lines",
    [
        "dtoverlay=vc4-kms-v3d\ndtparam=i2c_arm=on,i2s=on,spi=on\ndtoverlay=i2c-rtc,ds3231",
        "#dtoverlay=w1-gpio\n[none]\ndtoverlay=w1-gpio",
        "dtoverlay=w1-gpio,gpiopin=7",
    ],
)
def test_harmless_lines_and_the_installers_own_get_no_warning(pi, capsys, lines):
    fill(pi, {CONFIG_TXT: f"{FRESH}[all]\n{lines}\n"})
    assert (install_on(pi), install_on(pi), "Warning" in capsys.readouterr().out) == (0, 0, False)


def test_the_ring_kit_gets_its_board_and_a_fast_bus(pi):
    assert install_on(pi, "--kit", "ring") == 0
    settings = load_settings(pi / CONFIG)
    assert (settings.board, settings.kit) == ("ring", "ring")
    assert "dtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in (pi / CONFIG_TXT).read_text()


def test_with_rings_the_strip_leaves_their_power_switch_alone(pi, capsys):
    fill(pi, {CONFIG: '[board]\nkind = "ring"\n[lights]\nstrip = true\n'})
    fill(pi, {CONFIG_TXT: "dtoverlay=gpio-fan,gpiopin=7\n"})
    assert install_on(pi) == 0
    assert "dtparam=spi=on\ndtoverlay=spi0-1cs\n" in (pi / CONFIG_TXT).read_text()
    assert "GPIO7 (the rings' power switch)" in capsys.readouterr().out

"""The files that make a Raspberry Pi start the companion. Their texts are in templates/."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from mausgetrixt_hw.paths import SERVICE_CONFIG, SERVICE_DATA

NAME = "mausgetrixt"  # of the unit, its user and its group
AMPLIFIER = "MAX98357A"  # its sound card's name. The first card, which is the default, may be HDMI.
DEVICE_GROUPS = ("audio", "dialout", "gpio", "i2c", "spi")
UNIT = Path(f"/etc/systemd/system/{NAME}.service")
UNIT_LINK = UNIT.parent / "multi-user.target.wants" / UNIT.name
USERS = Path(f"/etc/sysusers.d/{NAME}.conf")
FOLDERS = Path(f"/etc/tmpfiles.d/{NAME}.conf")

_TEMPLATES = {
    USERS: "sysusers.conf",
    FOLDERS: "tmpfiles.conf",
    Path(f"/etc/udev/rules.d/70-{NAME}.rules"): "udev.rules",
    Path(f"/etc/modules-load.d/{NAME}.conf"): "modules-load.conf",
    Path(f"/etc/polkit-1/rules.d/60-{NAME}.rules"): "polkit.rules",
    Path(f"/etc/systemd/journald.conf.d/{NAME}.conf"): "journald.conf",
}


def _filled(template: str, **values: str) -> str:
    text = Path(__file__).with_name("templates").joinpath(template).read_text("utf-8")
    return Template(text).substitute(
        values,
        notice="Written by `mausgetrixt install-service`, which replaces it when it runs again.",
        name=NAME,
        data=SERVICE_DATA.as_posix(),
        config=SERVICE_CONFIG.parent.as_posix(),
        groups=" ".join(DEVICE_GROUPS),
        new_groups="\n".join(f"g {group} -" for group in DEVICE_GROUPS),
    )


FIXED_FILES = {path: _filled(template) for path, template in _TEMPLATES.items()}


def unit(program: Sequence[str], data: Path, web: bool, amplifier: bool) -> str:
    page = ["--web", "--web-lan"] if web else []
    command = [*program, "play", "--service", *page, "--config", SERVICE_CONFIG.as_posix()]
    return _filled(
        "unit.service",
        command=" ".join(map(_quoted, command)),
        default_card=f" ALSA_CARD={AMPLIFIER}" if amplifier else "",  # heard even with no configuration
        writable=" ".join(_quoted(f"-{folder.as_posix()}") for folder in (data, SERVICE_CONFIG.parent)),
        families="AF_UNIX AF_NETLINK AF_INET AF_INET6" if web else "AF_UNIX",
    )


def has_page(installed_unit: bytes) -> bool:
    """The unit is the record of the options that it was installed with, in every release."""
    return re.search(rb"(?m)^ExecStart=.* --web\b", installed_unit) is not None


def has_amplifier(installed_unit: bytes) -> bool:
    return f"ALSA_CARD={AMPLIFIER}".encode() in installed_unit


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return '"{}"'.format(word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%"))

"""The simulator uses nothing that Windows or macOS lacks."""

import os
import re
import subprocess
import sys
from pathlib import Path

from mausgetrixt_hw.cli import COMMANDS

ROOT = Path(__file__).parents[2]
UNIX_ONLY = ["fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "smbus2", "lgpio", "gpiod"]
# Add a name only if Python's manual has it for Windows and macOS too.
EVERYWHERE = {
    *("EACCES", "EADDRINUSE", "EAGAIN", "EBUSY", "EDQUOT", "EEXIST", "EINVAL", "EIO", "ENODEV", "ENOENT"),
    *("ENOSPC", "EPERM", "EPIPE", "EROFS", "ETIMEDOUT", "SIGINT", "SIGTERM", "SIG_DFL", "SIG_IGN"),
}


def elsewhere(code):
    """Without Unix's modules, with a Windows pipe, and with an error for a file without an encoding."""
    script = (
        "import serial.tools.list_ports, subprocess, sys, warnings;"  # these pick their side by the platform
        "warnings.filterwarnings('error', category=EncodingWarning, module='mausgetrixt_hw');"
        f"sys.modules.update(dict.fromkeys({UNIX_ONLY})); {code}"
    )
    windows = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}
    done = subprocess.run([sys.executable, "-c", script], input=b"\n1\n", capture_output=True, env=windows)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr


def test_the_simulator_needs_nothing_that_only_unix_has():
    commands = [
        "demo --fast --seed 1 --kit dual --lang de",
        "demo --fast --seed 1 --kit linear",
        "demo --fast --seed 1 --game mouse-trap",
        "calibrate --board sim --kit tuft --auto",
        "doctor --board sim --kit tuft",
        "play",
    ]
    failed = f"[command for command in {commands} if main(command.split())]"
    elsewhere(f"from mausgetrixt_hw.cli import main; sys.exit({failed} or 0)")


def test_every_command_imports_without_unix():
    elsewhere("import " + ", ".join(f"mausgetrixt_hw.cli.{name.replace('-', '_')}" for name in COMMANDS))


def test_it_names_only_errors_and_signals_that_every_system_has():
    sources = [ROOT / "run.py", *(ROOT / "mausgetrixt_hw").rglob("*.py")]
    text = "\n".join(path.read_text("utf-8") for path in sources)
    assert set(re.findall(r"\b(?:errno|signal)\.([A-Z_0-9]+)\b", text)) - EVERYWHERE == set()

"""Sets up a private environment in .venv, and runs the companion or its tests in it.

python run.py play [--web]     or any other `mausgetrixt` command
python run.py test             with any of pytest's arguments
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
CONSTRAINTS = "constraints.txt"  # relative, because pip splits these variables at spaces
# pip's -c would not reach the build backend. The first variable does in an old pip, the second in a new one.
PINNED = {"PIP_CONSTRAINT": CONSTRAINTS, "PIP_BUILD_CONSTRAINT": CONSTRAINTS}
PYTEST = ["pytest", "--numprocesses=auto", "--dist=worksteal"]  # so that no core idles at the end


def install(extra: str) -> None:
    """Does nothing unless pyproject.toml or constraints.txt has changed since the last time."""
    stamp = VENV / f"installed{extra}"
    wanted = f"{HERE}\n".encode() + (HERE / "pyproject.toml").read_bytes() + (HERE / CONSTRAINTS).read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    # Making it again with another Python would mix the two.
    is_made = PYTHON.exists() and any(VENV.glob("installed*"))
    for other in VENV.glob("installed*"):
        if other.read_bytes() != wanted:
            other.unlink()  # its versions are about to be replaced
    print(f"Installing into {VENV}. This takes a minute, once.", file=sys.stderr)
    if not is_made and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=HERE, env=os.environ | PINNED):
        sys.exit("The installation failed; the reason is above. It needs the internet.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an old Python meets first)
        sys.exit("The companion needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    command = [*PYTEST, *arguments[1:]] if testing else ["mausgetrixt_hw", *arguments]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=HERE if testing else None) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too, and is its business
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:  # while installing, which the next run does again
        sys.exit(130)

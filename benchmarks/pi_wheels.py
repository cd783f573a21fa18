"""Show that a 64-bit Raspberry Pi OS gets every pinned version as a wheel, so that it needs no compiler.

    python benchmarks/pi_wheels.py

It needs uv (`pip install uv`). pip's --platform would not do: it evaluates markers for this machine.
"""

import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import Distribution, distributions
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
PLATFORM = "aarch64-manylinux_2_36"  # Bookworm's C library; Trixie's is newer
PYTHONS = ("3.11", "3.13")
ARM64 = 183  # e_machine in an ELF header
# Only markers bring these in, and one release of lgpio is a wheel with nothing in it.
PI_ONLY = ("_lgpio*.so", "smbus2/smbus2.py")


def install_for_pi(python: str, target: Path) -> None:
    uv = shutil.which("uv", path=Path(sys.executable).parent) or shutil.which("uv")
    if uv is None:
        sys.exit("This needs uv: pip install uv")
    for_pi = ["--python-version", python, "--python-platform", PLATFORM, "--only-binary", ":all:"]
    command = [uv, "pip", "install", "-q", "--python", sys.executable, f"--target={target}"]
    wanted = ["-r", "pyproject.toml", "--group", "build", "-c", "constraints.txt"]
    if subprocess.run([*command, *for_pi, *wanted], cwd=PROJECT).returncode:
        sys.exit(f"Python {python}: the dependencies do not resolve to wheels")


def faults(target: Path) -> list[str]:
    missing = [f"{pattern} is missing" for pattern in PI_ONLY if not any(target.glob(pattern))]
    foreign = [library for library in target.rglob("*.so") if library.read_bytes()[18] != ARM64]
    return missing + [f"{library.name} is not for aarch64" for library in foreign]


def is_compiled(wheel: Distribution) -> bool:
    return "aarch64" in (wheel.read_text("WHEEL") or "")


def check(python: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        install_for_pi(python, Path(folder))
        wheels = list(distributions(path=[folder]))
        compiled = sorted(f"{wheel.name} {wheel.version}" for wheel in wheels if is_compiled(wheel))
        wrong = faults(Path(folder))
    print(f"Python {python}: {len(wheels)} wheels, {len(compiled)} of them compiled: {', '.join(compiled)}")
    for fault in wrong:
        print(f"  {fault}")
    return not wrong


if __name__ == "__main__":
    results = [check(python) for python in PYTHONS]
    sys.exit(0 if all(results) else 1)

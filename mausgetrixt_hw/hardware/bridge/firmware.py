"""Where the Pico's files are: inside the package when it is installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]


def firmware_files() -> list[Path]:
    """main.py comes last, so that a first copy that breaks off starts nothing."""
    folder = _PACKAGE / "firmware_bridge"
    if not folder.is_dir():
        folder = _PACKAGE.parent / "firmware_bridge"
    return sorted(folder.glob("*.py"), key=lambda path: (path.name == "main.py", path.name))

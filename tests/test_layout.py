"""Keeps the package easy to find one's way in. import-linter holds the layers."""

import ast
from collections import Counter
from pathlib import Path
from pkgutil import resolve_name

import mausgetrixt_hw
from mausgetrixt_hw.games.registry import GAMES, game_named

PACKAGE = Path(mausgetrixt_hw.__file__).parent
MODULES = sorted(PACKAGE.rglob("*.py"))


def test_few_modules_lie_loose():
    assert len([path for path in PACKAGE.glob("*.py") if not path.stem.startswith("__")]) <= 5


def test_no_folder_but_the_commands_is_crowded():
    sizes = Counter(path.parent.relative_to(PACKAGE).as_posix() for path in MODULES)
    assert {folder for folder, size in sizes.items() if size > 18} <= {"cli"}


def test_every_public_class_has_a_docstring():
    bare = [
        f"{path.relative_to(PACKAGE)}: {node.name}"
        for path in MODULES
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and not ast.get_docstring(node)
    ]
    assert bare == []


def test_every_game_has_its_parts_in_the_upper_layers():
    for name in GAMES:
        game = game_named(name)
        assert game.name == name
        assert callable(resolve_name(game.scene))
        assert callable(resolve_name(f"{game.commands}:demo"))
        assert (PACKAGE / f"web/static/game-{name}.js").is_file()

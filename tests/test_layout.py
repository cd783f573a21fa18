"""Keeps the package easy to find one's way in. import-linter holds the layers."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import mausgetrixt_hw
from mausgetrixt_hw.base.installed_games import OWN_PACKAGES
from mausgetrixt_hw.protocol import choices_of_the_games, game_named
from mausgetrixt_hw.web.sim.seats import forms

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


@pytest.mark.parametrize("name", OWN_PACKAGES)
def test_every_game_has_the_same_parts(name):
    folder = PACKAGE / "games" / name.replace("-", "_")
    parts = ["entry.py", "choices.py", "presenter.py", "scene.py", "commands.py", "players.py"]
    parts += ["page/game.js"]
    assert [part for part in parts if not (folder / part).is_file()] == []
    assert game_named(name).name == name


def test_the_layers_around_the_games_spell_out_none_of_their_names_choices_or_roles():
    roles = [role for form in forms().values() for role in form.roles]
    words = {*OWN_PACKAGES, *(choice.name for choice in choices_of_the_games())}
    words |= {role.field for role in roles} | {"roots", "eaten", "covered", "nibble", "crank"}
    words -= {"mausgetrixt", "goats"}  # also the names of the program, and of the public view
    words -= {"players", "roller"}  # any game has players, and the box can roll for any
    layers = [path for layer in ("box", "cli", "sim", "web") for path in (PACKAGE / layer).rglob("*.py")]
    found = {
        (path.relative_to(PACKAGE).as_posix(), node.value)
        for path in layers
        if path.parent.name != "players"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in words
    }
    assert found == {("sim/table.py", "roots"), ("sim/table.py", "eaten")}  # for the public `Table.score`

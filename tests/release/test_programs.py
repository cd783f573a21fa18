"""A program or a script that was written against the release keeps working."""

import argparse
import inspect
import shlex
from importlib import import_module

import pytest

from mausgetrixt_hw.cli import COMMANDS
from mausgetrixt_hw.sim.table import Table
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.routes import Routes
from tests.release.promises import PROMISES
from tests.release.write_samples import flags

NAMES = [(path, name) for path, names in PROMISES["api"].items() for name in names]
COMMAND_LINES = [
    line.partition("mausgetrixt ")[2] or line.partition("run.py ")[2]
    for block in PROMISES["examples"]["sh"].values()
    for line in block.splitlines()
    if line.removeprefix("sudo ").startswith(("mausgetrixt ", "python run.py play"))
]


def parser_of(command):
    parser = argparse.ArgumentParser()
    import_module(f"mausgetrixt_hw.cli.{command.replace('-', '_')}").add_arguments(parser)
    return parser


def assert_has_shape(thing, shape):
    if "values" in shape:
        assert shape["values"].items() <= {member.name: member.value for member in thing}.items()
    if "arguments" in shape:
        now, then = inspect.signature(thing).parameters, shape["arguments"]
        assert [name for name in now if name in then] == then or thing.__name__ == "Settings"
        assert set(then) <= now.keys()
        assert all(now[name].default is not inspect.Parameter.empty for name in now.keys() - set(then))
    for name, member in shape.get("members", {}).items():
        assert_has_shape(getattr(thing, name), member)


def assert_has_flags(now, then):
    for name, promised in then.items():
        if isinstance(promised, dict):
            assert_has_flags(now[name], promised)
        else:
            assert set(promised or ()) <= set(now[name] or ())


@pytest.mark.parametrize("name", PROMISES["examples"]["python"])
def test_an_example_of_its_docs_runs(name):
    exec(PROMISES["examples"]["python"][name], {})


@pytest.mark.parametrize(("path", "name"), NAMES)
def test_a_public_name_is_where_it_was_with_its_arguments_and_members(path, name):
    assert_has_shape(getattr(import_module(f"mausgetrixt_hw.{path}"), name), PROMISES["api"][path][name])


def test_the_tables_cues_have_their_fields():
    with Table() as table:
        table.wait(1)
        cue = table.heard[0]
    assert (cue.t, cue.kind.name, dict(cue.facts)) == (10, "welcome", {"how": "hang"})


@pytest.mark.parametrize("command", PROMISES["commands"])
def test_a_command_has_its_flags_and_their_choices(command):
    assert command in COMMANDS
    assert_has_flags(flags(parser_of(command)), PROMISES["commands"][command])


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_line_of_its_docs_is_understood(line):
    command, *arguments = shlex.split(line, comments=True)
    assert parser_of(command).parse_known_args(arguments)[1] == []


def test_the_page_has_its_routes():
    with Table() as table:
        app = Routes(Page(table.host), False, None).app()
    assert set(PROMISES["routes"]) <= {
        f"{route.method} {route.resource.canonical}" for route in app.router.routes()
    }

"""Every way of installing takes the versions in constraints.txt, which covers all of pyproject.toml."""

import runpy
import shutil
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
SYSTEMS = {
    "pc": ("linux", "x86_64"),
    "pi": ("linux", "aarch64"),
    "windows": ("win32", "AMD64"),
    "mac": ("darwin", "arm64"),
    "intel-mac": ("darwin", "x86_64"),
}
VARIABLES = ("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT")


def declared():
    file = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    lists = [
        file["build-system"]["requires"],
        file["project"]["dependencies"],
        *file["project"]["optional-dependencies"].values(),
        *file["dependency-groups"].values(),
    ]
    return [Requirement(line) for lines in lists for line in lines]


def pins():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    return [Requirement(line) for line in lines if not line.startswith("#")]


def applying(requirements, system, python):
    platform, machine = SYSTEMS[system]
    environment = {
        "sys_platform": platform,
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.2",
    }
    return [each for each in requirements if not each.marker or each.marker.evaluate(environment)]


def is_pinned(requirement, pins):
    same = [pin for pin in pins if canonicalize_name(pin.name) == canonicalize_name(requirement.name)]
    versions = [clause.version for pin in same for clause in pin.specifier]
    return len(versions) == 1 and versions[0] in requirement.specifier


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_has_one_pin_within_its_range(system, python):
    wanted, pinned = applying(declared(), system, python), applying(pins(), system, python)
    assert [str(each) for each in wanted if not is_pinned(each, pinned)] == []


def test_every_line_is_an_exact_version():
    assert [str(pin) for pin in pins() if [clause.operator for clause in pin.specifier] != ["=="]] == []


@pytest.fixture
def clone(tmp_path, mocker, monkeypatch):
    """run.py in a folder of its own, with an environment that only notes what pip is asked."""
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    script = runpy.run_path(str(tmp_path / "run.py"))
    script["PYTHON"].parent.mkdir(parents=True)
    script["PYTHON"].touch()
    call = mocker.patch("subprocess.call", return_value=0)

    def install(extra=""):
        call.reset_mock()
        script["install"](extra)
        return [each.kwargs for each in call.call_args_list if "pip" in each.args[0]]

    return SimpleNamespace(folder=tmp_path, install=install, call=call)


def test_run_py_makes_its_environment_once_as_another_python_would_spoil_it(clone):
    for extra, times in (("[test]", 1), ("", 0)):
        assert clone.install(extra)
        assert sum("venv" in each.args[0] for each in clone.call.call_args_list) == times


def test_run_py_pins_the_packages_and_the_build_backend(clone):
    (pip,) = clone.install()
    assert {pip["cwd"] / pip["env"][name] for name in VARIABLES} == {clone.folder / "constraints.txt"}


@pytest.mark.parametrize("name", ["constraints.txt", "pyproject.toml"])
def test_run_py_installs_again_only_after_a_change(clone, name):
    assert (len(clone.install()), len(clone.install())) == (1, 0)
    with (clone.folder / name).open("a") as file:
        file.write("# changed\n")
    assert (len(clone.install()), len(clone.install())) == (1, 0)


def test_run_py_goes_back_to_earlier_pins_that_only_the_tests_had_installed(clone):
    clone.install("[test]")
    (clone.folder / "constraints.txt").write_text("segno==1.6.0\n")
    clone.install()
    shutil.copy(ROOT / "constraints.txt", clone.folder)
    assert len(clone.install("[test]")) == 1

import os

import pytest
from hypothesis import Phase, settings

from mausgetrixt_hw.base.bugs import STRICT

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own configuration and games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MAUSGETRIXT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    """The box contains exceptions, but a test fails on them, in its subprocesses too."""
    monkeypatch.setenv(STRICT, "1")


@pytest.fixture
def containing(strict, monkeypatch):
    """For the tests of containment itself."""
    monkeypatch.delenv(STRICT)


@pytest.fixture
def table():
    """A dual kit, set up in order."""
    from tests.scenes import Scene

    with Scene() as scene:
        yield scene.ready()


def pytest_sessionfinish(session):
    """CI installs everything, so a skip there means that a test has silently stopped running."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MAUSGETRIXT_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

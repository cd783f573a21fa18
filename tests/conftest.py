import gc
import os
from collections import Counter, defaultdict
from itertools import combinations

import pytest
from hypothesis import Phase, settings

from mausgetrixt_hw.base.bugs import STRICT

CORE = tuple(f"tests/{folder}/" for folder in ("base", "sensing", "garden", "mouse_trap", "invisible_mice"))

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


def pytest_addoption(parser):
    parser.addoption("--every-case", action="store_true", help="also run the cases that `sampled` leaves out")
    parser.addoption(
        "--quick-core",
        choices=("only", "without"),
        help="the core's quick cases, which CI gives to Python 3.13",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "sampled(count): run only so many of this slow test's cases")
    if config.getoption("--quick-core") == "only":
        config.args = list(CORE)  # the other folders need more packages


def pytest_collection_modifyitems(config, items):
    left_out = set() if config.getoption("--every-case") else not_sampled(items)
    if part := config.getoption("--quick-core"):
        left_out |= {item for item in items if is_quick_core(item) != (part == "only")}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def is_quick_core(item):
    is_slow = item.get_closest_marker("sampled") or item.name.endswith("ring]")
    return item.nodeid.startswith(CORE) and not is_slow


def not_sampled(items):
    cases_of = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sampled"):
            cases_of[item.parent, item.originalname].append(item)
    left_out = set()
    for cases in cases_of.values():
        (count,) = cases[0].get_closest_marker("sampled").args
        left_out |= set(cases) - most_varied(cases, count)
    return left_out


def pytest_collection_finish():
    """All that is imported stays, so the garbage collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


def most_varied(cases, count):
    """Each next case is the one whose values, and then whose pairs of values, have been used least."""
    values = {case: [(name, repr(value)) for name, value in case.callspec.params.items()] for case in cases}
    pairs = {case: list(combinations(values[case], 2)) for case in cases}
    chosen, uses = set(), Counter()

    def staleness(case):
        return sum(uses[value] for value in values[case]), sum(uses[pair] for pair in pairs[case])

    for _ in range(min(count, len(cases))):
        freshest = min((case for case in cases if case not in chosen), key=staleness)
        chosen.add(freshest)
        uses.update(values[freshest] + pairs[freshest])
    return chosen


def pytest_sessionfinish(session):
    """CI installs everything, so a skip there means that a test has silently stopped running."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MAUSGETRIXT_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

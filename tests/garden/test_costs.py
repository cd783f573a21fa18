import re
from pathlib import Path

from mausgetrixt_hw.tabletop import costs

ROOT = Path(__file__).parents[2]
COSTS = {name: value for name, value in vars(costs).items() if name.isupper()}


def test_the_manual_has_each_cost_as_it_is():
    manual = (ROOT / "docs/referee.md").read_text("utf-8")
    printed = {name: value for value, name in re.findall(r"\| ([\d, ]+) \| `([A-Z_]+)` \|", manual)}
    assert printed == {name: str(value).strip("()") for name, value in COSTS.items()}


def test_each_cost_is_used():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "mausgetrixt_hw").rglob("*.py"))
    assert set(re.findall(r"\bcosts\.([A-Z_]+)\b", source)) == set(COSTS)


def test_a_habit_is_cheaper_each_time_down_to_a_quarter():
    assert [costs.again(40, times) for times in range(4)] == [40, 20, 10, 10]

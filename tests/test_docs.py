import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "pairs")
    exec(code, {})


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_it_names_are_there(page):
    names = re.findall(r"`(?:python )?(\w+/[\w/]+\.py)\b", page.read_text("utf-8"))
    folders = (ROOT, ROOT / "mausgetrixt_hw", ROOT / "examples" / "pairs")
    missing = [name for name in names if not any((folder / name).exists() for folder in folders)]
    assert [name for name in missing if "/my_" not in name] == []  # those are for the reader to write


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


@pytest.mark.parametrize(("kit", "guide"), [("ring", "README"), ("tuft", "cheapest"), ("linear", "linear")])
def test_the_readme_has_the_build_guides_price(kit, guide):
    (price,) = re.findall(rf"^\| `{kit}`.*(€\d+) \|$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert f"about {price}" in (ROOT / "wiring" / f"{guide}.md").read_text("utf-8")

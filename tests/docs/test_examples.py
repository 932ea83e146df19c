"""The examples of the manual and of the docstrings run as written."""

import doctest
import re
import shutil
from pathlib import Path

import matplotlib
import pytest

import graphseg
import multiseg

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PUBLIC = {
    name: getattr(module, name)
    for module in (multiseg, multiseg.metrics, multiseg.baselines, graphseg)
    for name in module.__all__
}


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    """Stand in for the repository's root, so that what the examples write stays out of it."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PYTHON_BLOCK.search(text_of(page))], ids=lambda p: p.name
)
def test_a_pages_python_blocks_run_in_order(page):
    text, names = text_of(page), {"__name__": "__main__"}
    for block in PYTHON_BLOCK.finditer(text):
        # Blank lines in front make a traceback point at the page's own line.
        code = "\n" * text.count("\n", 0, block.start(1)) + block[1]
        exec(compile(code, str(page), "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_a_docstring_whose_examples_hold(name):
    value = PUBLIC[name]
    assert value.__doc__
    tests = doctest.DocTestFinder().find(value, name, globs=dict(PUBLIC))
    assert sum(doctest.DocTestRunner().run(test).failed for test in tests) == 0

"""Every view passes axe-core in both colour schemes, and suits a phone."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options }))
  .violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, input")]
  .map((control) => control.closest("label") ?? control)
  .filter((control) => control.checkVisibility())
  .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
  .map((control) => control.outerHTML)"""

# For each kind of page, addresses and then the controls to press there.
VIEWS = {
    "comparison": [
        ["", "Sources"],
        ["q=cat"],
        ["view=read&pin=3"],
        ["view=topic&topic=2", "Split"],
        ["view=own"],
        ["view=nearest&topic=2&in=4"],
        ["view=nearest&at=1.9"],
        ["view=edit&at=1.5", "Move to another topic"],
    ],
    "reports": [[""], ["view=sentences"]],
    "checklist": [[""]],
    "talk": [["q=cat", "Rename"], ["view=edit&at=1.5"]],
    "versions": [["change=2"], ["view=inline"], ["view=whole&change=1"]],
    "pile": [[""]],
}


@pytest.fixture(params=VIEWS)
def visit(request, show, press, compared, talk, versions, pile, reports):
    pages = {"comparison": compared(), "checklist": compared(listed=(1, 2))}
    pages |= {"talk": talk, "versions": versions, "pile": pile, "reports": reports}

    def each_view(width):
        page = show(pages[request.param], width=width)
        start = page.url
        for address, *controls in VIEWS[request.param]:
            page.goto(f"{start}#{address}")
            page.evaluate("new Promise(requestAnimationFrame)")
            yield page
            for control in controls:
                press(control)
                yield page

    return each_view


def test_axe_finds_nothing_serious(visit, need, in_the_dark):
    script = need(AXE.exists(), "axe-core: run `npm ci`") and AXE.read_text("utf-8")
    for page in visit(1280):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        assert page.evaluate(VIOLATIONS, {}) == [], page.url
        with in_the_dark():
            assert page.evaluate("getComputedStyle(document.body).color") == "rgb(230, 233, 237)"
            # Only colours differ between the schemes.
            in_dark = {"runOnly": ["color-contrast", "link-in-text-block"]}
            assert page.evaluate(VIOLATIONS, in_dark) == [], page.url


def test_on_a_phone_it_fits_and_targets_are_44_pixels(visit):
    for page in visit(360):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
        assert page.evaluate(SMALL_TARGETS) == [], page.url

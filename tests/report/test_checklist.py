import csv
import io
from pathlib import Path

import pytest

import multiseg
from multiseg.io import write

expect = pytest.importorskip("playwright.sync_api").expect
EXAMPLES = Path(__file__).parents[2] / "examples"
LEASES, CHECKLIST = EXAMPLES / "leases", EXAMPLES / "checklist.txt"
# The cells whose text spills over the next row, or whose link leaves part of them bare.
MISFITS = """links => links.filter(a => a.scrollHeight > a.clientHeight + 1
  || Math.abs(a.offsetHeight - a.parentElement.offsetHeight) > 3).map(a => a.innerText)"""


def table(text):
    """Without the names, which a page gives without their folders."""
    rows = csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""))
    return [[cell.removesuffix(".0") for cell in row[1:]] for row in rows]


def statuses(page):
    return [" ".join(text.lower().split()) for text in page.locator("td .status").all_inner_texts()]


def test_a_reader_settles_cells_and_takes_them_to_the_next_run(show, press, download):
    found = multiseg.align(LEASES, topics=CHECKLIST)
    page = show(found.segmentations)
    before = [topic.answers[row].status for row in range(3) for topic in found.topics[:5]]
    assert statuses(page) == before
    assert page.locator("td > a").evaluate_all(MISFITS) == []
    expect(page.locator("td.answer").nth(1)).to_contain_text("1,800; thirty days")
    ours = download("Download CSV").read_bytes().decode()
    assert table(ours) == table(write(found.segmentations, format="csv"))

    for cell, action in [(1, "Confirm"), (12, "Not in"), (9, "Choose another sentence")]:
        page.locator("td.answer a").nth(cell).click()
        press(action)
        if cell == 9:
            page.get_by_role("dialog").get_by_role("searchbox").fill("street VISITORS")
            page.get_by_role("checkbox").check()
            press("Use these")
        press("Back to the checklist")
    settled = {1: "found ✓ confirmed", 12: "not in ✓ confirmed", 9: "found ✓ confirmed"}
    assert statuses(page) == [settled.get(cell, status) for cell, status in enumerate(before)]

    saved = download("Download checklist")
    examples = [item.examples for item in multiseg.compare.read_checklist(saved, None)]
    deposit, parking = (
        found.topics[1].answers[0].quotes[0].text,
        "Visitors park their vehicles in the street.",
    )
    assert examples == [(), (deposit,), (), (), (parking,)]
    text = saved.read_text("utf-8")
    again = multiseg.align(LEASES, topics=CHECKLIST, corrections=download("Download corrections"))
    page = show(again.segmentations)
    assert {i: status for i, status in enumerate(statuses(page)) if "✓" in status} == settled
    assert download("Download checklist").read_text("utf-8") == text


def test_a_cell_shows_how_a_clause_departs_from_the_reference(show, download):
    reference = (LEASES / "alder.md").read_text("utf-8")
    found = multiseg.align([reference.replace("thirty days", "ninety days")], against=reference)
    page = show(found.segmentations)
    expect(page.locator("td .departs")).to_contain_text(["Same", "ninety", "Same", "Same", "Same"])
    ours = download("Download CSV").read_bytes().decode()
    assert table(ours) == table(write(found.segmentations, format="csv"))
    page.locator("td.answer a").nth(1).click()
    expect(page.locator("del")).to_contain_text("thirty")
    expect(page.locator("ins")).to_contain_text("ninety")

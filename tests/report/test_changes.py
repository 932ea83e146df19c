"""The page of what changed between two versions."""

from playwright.sync_api import expect

from multiseg import Document
from multiseg.report import changes_page


def test_changes_show_side_by_side_and_inline(show, versions, press, copied):
    page = show(versions)
    expect(page.locator("h1")).to_have_text("From v1/lease.txt to v2/lease.txt")
    first = page.locator(".change").first
    expect(first.locator("h2")).to_have_text("#1 Changed number 4. Rent, page 2")
    expect(first.locator(".wording")).to_have_text(["Pay in 30 days.", "Pay in 45 days."])
    press("Inline")
    expect(page.locator(".wording")).to_have_count(3)
    expect(page.locator("del")).to_have_text(["30", "No pets."])
    expect(page.locator("ins")).to_have_text(["45", "Keys are free."])
    assert copied("Copy") == "Pay in 45 days.\n\n— v2/lease.txt, 4. Rent, page 2"


def test_enter_steps_through_the_changes(show, versions, press):
    page = show(versions)
    press("First change")
    press("Next change")
    page.keyboard.press("Enter")
    expect(page.locator(".target")).to_contain_text("Keys are free.")
    page.go_back()
    page.reload()
    expect(page.locator("nav li [aria-current]")).to_contain_text("No pets.")
    page.get_by_role("searchbox").fill("in 30")
    expect(page.locator(".change")).to_have_count(1)


def test_no_change_is_said_in_words(show):
    old, new = (Document.from_text("Pay.", name=name) for name in "ab")
    expect(show(changes_page(old, new, [])).locator("main")).to_contain_text("the same words")

"""The page of what changed between two versions."""

from playwright.sync_api import expect

from multiseg import Document, diff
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


def test_enter_goes_on_from_the_first_change(show, versions, press):
    page = show(versions)
    press("First change")
    page.keyboard.press("Enter")
    expect(page.locator(".target")).to_contain_text("No pets.")


def test_the_next_page_opens_at_its_first_change(show):
    old, new = (
        "\n\n".join(f"Lot {k} costs {k + more} crowns." for k in range(90)) for more in (100, 500)
    )
    page = show(diff(old, new).render("html"))
    page.get_by_role("link", name="Next page").last.click()
    expect(page.locator(".target h2")).to_contain_text("#51 ")
    expect(page.locator(".target")).to_be_in_viewport()


def test_filters_folds_and_the_whole_document(show, press):
    old = (
        "## 1. Rent\n\nYou shall pay. The door is red.\n\n## 2. Keys\n\nKeep them safe. Lend none."
        "\n\n## 3. Fees\n\n| Item | Fee |\n|-|-|\n| Tea | 5 |\n| Hall | 400 |\n"
    )
    new = old.replace("shall", "may").replace(" Lend none.", "").replace("400", "450")
    new = new.replace("3.", "4.").replace("## 2.", "## 2. Pets\n\nCats are welcome.\n\n## 3.")
    page = show(diff(old, new).render("html"))
    expect(page.locator(".change")).to_have_count(4)
    expect(page.locator(".change th")).to_have_text(["Item", "Fee"])
    press("modal")
    expect(page.locator(".change .alerted")).to_have_text(["shall", "may"])
    press("with or without")
    press("removed")
    expect(page.locator(".change del")).to_have_text(["Lend none."])
    press("all")
    press("2 clauses renumbered: 2 → 3, …, 3 → 4")
    expect(page.locator(".change ins")).to_have_text(["3", "4"])
    press("Whole document")
    expect(page.locator("article del")).to_have_text(["shall", "2", "Lend none.", "3", "400"])
    expect(page.locator("article")).to_contain_text("The door is red.")
    expect(page.locator("article tr")).to_have_count(3)


MARKDOWN = (
    "# Hall **rules**\n\n- Bring _your own_ cup.\n- Pay within **10 days** at [the desk](a.md)."
    "\n\n> Keep `calm`.\n\n## Fees\n\n| Item | Fee |\n|-|-|\n| **Hall** \\| yard | 400 |\n"
)


def test_markdown_shows_without_its_marks_and_a_new_section_in_its_lines(show, press):
    new = MARKDOWN.replace("days", "months").replace("a.md", "b.md").replace("400", "450")
    new = new.replace("## Fees", "## Pets\n\n- Cats are *welcome*.\n- Dogs are not.\n\n## Fees")
    page = show(diff(MARKDOWN, new).render("html"))
    first = page.locator(".change").first.locator(".wording")
    expect(first.last).to_have_text("• Pay within 10 months at [the desk](b.md).")
    expect(page.locator(".change td")).to_have_text(["Hall \\| yard", "400450"])
    press("Whole document")
    expect(page.locator("article h2")).to_have_text(["Hall rules", "Fees"])
    assert set(page.inner_text("main")) & set("*_`>") == set()
    lines = page.inner_text(".in-section").split("\n")
    assert list(filter(None, lines)) == ["Pets", "• Cats are welcome.", "• Dogs are not."]


def test_stars_in_other_formats_are_text(show):
    old, new = (Document.from_text(f"Pay a*b*c in {n} days.", name="a.txt") for n in (3, 4))
    expect(show(diff(old, new).render("html")).locator(".wording").first).to_contain_text("a*b*c")

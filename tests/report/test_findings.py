"""The page's views of statements."""

from playwright.sync_api import expect


def test_the_overview_opens_with_the_answers(show, reports):
    page = show(reports)
    expect(page.locator("main h2").first).to_have_text("Where they differ")
    expect(page.locator(".differ mark")).to_have_text(["2 euros", "3 euros"])
    expect(page.locator(".findings .alone")).to_contain_text("Wildlife groups are worried")
    expect(page.locator(".findings .all li").first).to_be_visible()


def test_a_click_or_a_key_shows_a_sentences_matches(show, reports):
    page = show(reports, "#view=read")
    page.locator("[data-sentence]", has_text="Extra buses").first.click()
    expect(page.locator("dialog .quoted").nth(1)).to_contain_text("Shuttle buses")
    page.keyboard.press("Escape")
    page = show(reports, "#view=sentences&in=2")
    page.locator("button[data-status=differs]").press("Enter")
    expect(page.locator("dialog mark")).to_have_text(["3 euros", "2 euros"])


def test_a_hidden_source_is_in_no_finding(show, reports):
    page = show(reports, "#show=1")
    expect(page.locator(".findings")).to_contain_text("Shop owners")
    expect(page.locator(".findings")).not_to_contain_text("falcons")
    expect(page.locator(".findings .differ")).to_have_count(0)

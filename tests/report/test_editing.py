"""Edits: making and undoing them, keeping them, and passing them on."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def topics_in(tab, press):
    """The title and place of each passage of each source."""

    def read():
        press("Side by side")
        return tab.locator(".source").evaluate_all(
            """sources => sources.map(source => [...source.querySelectorAll(".passage")].map(
                 p => ["h3 bdi", ".place"].map(part => p.querySelector(part).innerText).join(": ")
               ))"""
        )

    return read


def test_a_topic_is_renamed_split_and_merged(show, compared, press, topics_in):
    page = show(compared(), "#view=topic&topic=1")
    press("Rename")
    page.keyboard.type("banks\n")
    expect(page.get_by_role("alert")).to_have_text("Another topic has this title.")
    page.get_by_role("textbox").fill("Pets")
    press("Save")
    expect(page.get_by_role("button", name="Rename")).to_be_focused()
    press("Split")
    page.keyboard.type("Old cats\n")
    expect(page.get_by_role("alert")).to_contain_text("Tick some")
    for name in ["c.txt", "d.txt"]:
        page.get_by_role("checkbox", name=name).press("Space")
    page.keyboard.press("Enter")
    # The model said nothing about the topics that an edit makes.
    expect(page.locator(".absence b")).to_have_text([f"No clear match in {n}.txt." for n in "cd"])
    press("Merge")
    page.get_by_role("combobox").select_option(label="2. Banks")
    press("Merge", page.get_by_role("dialog"))
    expect(page.locator(".view-title")).to_have_text("1 Banks")
    page.go_back()
    expect(page.locator(".view-title")).to_have_text("1 Banks")
    assert topics_in() == [
        ["Banks: lines 1–8", "Volcanoes: lines 9–11"],
        ["Banks: lines 1–7"],
        ["Lava: lines 1–3", "Old cats: lines 4–5"],
        ["Old cats: lines 1–4"],
    ]


def test_cuts_are_added_moved_removed_and_undone(show, compared, press, topics_in):
    page = show(compared())
    before = topics_in()
    press("Edit", page.locator(".source").nth(3))
    press("Cut here", page.locator(".unit").nth(2))
    press("Start here", page.locator("ol.editor .unit").nth(1))
    press("Move to another topic")
    page.get_by_role("combobox").select_option(label="2. Banks")
    press("Move")
    assert topics_in()[3] == ["Cats: lines 1–3", "Banks: line 4"]
    press("Edit", page.locator(".passage").nth(1))
    page.locator("summary").press("Enter")
    press("Start here")
    press("Next passage")
    press("Join to the passage before")
    assert topics_in()[0] == ["Cats: line 1", "Banks: lines 2–11"]
    page.reload()
    press("Undo")
    assert topics_in()[0] == ["Cats: line 1", "Banks: lines 2–8", "Volcanoes: lines 9–11"]
    for _ in range(4):
        page.keyboard.press("Control+z")
    assert topics_in() == before
    press("Redo")
    assert len(topics_in()[3]) == 2


def test_an_edited_passage_makes_no_claim(show, compared, press):
    page = show(compared(), "#view=edit&at=1.9")
    press("Cut here")
    press("Only in one source")
    expect(page.locator(".badge")).to_have_text(["Edited", "Edited", "No clear match"])


def test_a_corrected_copy_carries_the_edits(show, compared, press, download, topics_in):
    page = show(compared(), "#view=topic&topic=2")
    press("Rename")
    page.keyboard.type("Money\n")
    copy = download("Download corrected page")
    edited = topics_in()
    press("Undo")
    assert topics_in() != edited
    page.goto(copy.as_uri())
    assert topics_in() == edited
    expect(page.locator(".banner")).to_contain_text("Edited by a reader")
    assert "<bdi>Money</bdi>" in page.locator("noscript").text_content()


def test_edits_stay_with_the_result_that_they_were_made_on(show, compared, claim, press):
    page = show(compared(), "#view=topic&topic=2")
    press("Rename")
    page.keyboard.type("Money\n")
    # Firefox keeps a storage for each file, so the later reports take the first one's place.
    expect(show(compared("/moved"), name="report0.html").locator("tbody")).to_contain_text("Money")
    expect(show(claim(compared()[:2]), name="report0.html").locator("tbody")).to_contain_text(
        "Banks"
    )


def test_a_full_storage_is_reported_and_loses_no_edit(show, compared, press, download):
    page = show(compared(), "#view=topic&topic=2")
    page.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }"
    )
    press("Rename")
    page.keyboard.type("Money\n")
    expect(page.locator("#status")).to_contain_text("would not keep the edit")
    assert "Money" in download("Download corrected page").read_text("utf-8")

"""Search, hidden sources, and the way back."""

import csv

import pytest
from playwright.sync_api import expect

import multiseg

NEEDLE = "A lone heron stood in the reeds."


@pytest.mark.parametrize("address", ["", "&pin=2", "document"])
@pytest.mark.parametrize("width", [1280, 360])
def test_a_hit_is_brought_on_screen(show, cut, cats, banks, address, width):
    runs = (1, banks), (0, [*cats * 12, NEEDLE, *cats * 3])
    if address == "document":
        page = show(cut("a", *runs), "#q=heron", width=width)
    else:
        sources = [cut("a", *runs, n_shared=2), cut("b", (0, cats), (1, banks), n_shared=2)]
        page = show(sources, f"#q=heron{address}", width=width)
    page.locator(".results a").click()
    expect(page.locator(".target .text mark")).to_be_in_viewport(ratio=1)


def test_a_hidden_source_is_in_no_view_search_file_or_print(
    show, compared, press, download, cats, banks
):
    page = show(compared(), "#view=read&at=1.5&pin=1")
    press("Sources")
    for name in ["a.txt", "b.txt"]:
        page.get_by_role("checkbox", name=name).press("Space")
    press("Show")
    expect(page.locator(".source h2")).to_have_text(["c.txt", "d.txt"])
    start, seen = page.url.partition("#")[0], []
    for view in ["", "q=bank", "view=read", "view=topic&topic=1", "view=nearest&at=3.1"]:
        page.goto(f"{start}#show=3-4&{view}")
        page.evaluate("new Promise(requestAnimationFrame)")
        seen.append(page.locator("main").text_content())
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    seen.append(page.locator("#handout").text_content())
    with download("Download CSV").open(encoding="utf-8-sig", newline="") as file:
        seen.append(" ".join(cell for row in csv.reader(file) for cell in row))
    assert all("d.txt" in text for text in seen)
    hidden = ["a.txt", "b.txt", "Banks", "Volcanoes", cats[0], cats[6], banks[0]]
    assert [words for words in hidden if any(words in text for text in seen)] == []


def test_back_and_forward_keep_the_place_however_a_view_was_left(show, cut, cats, banks):
    sources = [cut(f"s{n}", (0, cats * 4), (1, banks * 4), n_shared=2) for n in range(9)]
    page = show(sources)
    page.locator("tbody th a").first.click()
    edit = page.get_by_role("link", name="Edit").last
    edit.focus()
    top = page.evaluate("scrollY")
    assert top > 800
    page.go_back()
    expect(page.locator("tbody th a").first).to_be_focused()
    page.go_forward()
    expect(edit).to_be_focused()
    assert page.evaluate("scrollY") == top
    # A link to the overview, which the browser itself takes to the top.
    page.get_by_role("link", name="Overview").dispatch_event("click")
    expect(page.locator(".grid.overview")).to_be_visible()
    page.go_back()
    expect(edit).to_be_visible()
    assert page.evaluate("scrollY") == top


def test_back_opens_the_list_that_held_the_focus(show, cut, cats):
    page = show([cut(f"s{n}", (0, cats * 4), n_shared=1) for n in range(9)], "#view=read")
    page.locator(".also summary").first.click()
    link = page.locator(".also a", has_text="s8")
    link.click()
    expect(page.locator(".source h2").last).to_have_text("s8")
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()


def test_a_link_to_a_sentence_brings_it_on_screen(show, cats):
    documents = [" ".join([*cats, NEEDLE, *cats[:2]]), " ".join(cats)]
    whole = {"kind": "move", "passage": documents[0], "topic": "Cats"}
    found = multiseg.align(documents, corrections=[whole])
    page = show(found.segmentations, f"#view=read&at=1.{len(cats) + 1}", width=200)
    expect(page.get_by_text(NEEDLE).first).to_be_in_viewport()

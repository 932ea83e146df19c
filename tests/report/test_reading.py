"""What a comparison says, and how a reader finds things in it."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from multiseg import Document
from multiseg.io import write
from multiseg.report._names import distinct_names
from multiseg.results import Passage, build_segmentation


def test_it_opens_with_a_grid_over_linked_columns(show, compared):
    page = show(compared())
    expect(page.locator("tbody th")).to_contain_text(["Cats", "Banks", "Only in", "No clear"])
    expect(page.locator(".bands path")).to_have_count(4)
    # Colour is never the only sign of a topic, and .699 is not rounded up to a claim.
    badges = page.locator(".source .badge").all_inner_texts()
    assert badges == ["1", "2", "Only here", "2", "1", "No clear match", "1", "1"]


def test_an_absence_is_stated_with_its_chance_and_its_evidence(show, compared, press, banks):
    page = show(compared())
    row = page.locator("tbody tr").nth(1)
    expect(row.locator(".absent")).to_have_text(["Not in", "No clear match"])
    press("2 Banks 2 sources")
    expect(page.locator(".absence")).to_have_text(
        [
            re.compile(r"No clear match in d.txt\. Hard to say: .* is 41%"),
            re.compile(r"Not in c.txt\. .* very likely \(88%\)"),
        ]
    )
    press("Nearest passage")
    expect(page.locator(".nearest .text")).to_have_text(banks[8])
    press("Move it to this topic")
    expect(page.locator(".passage h3")).to_have_text(["a.txt", "b.txt", "d.txt"])


def test_only_here_is_one_click_from_each_nearest_passage(show, compared, press, cats, banks):
    page = show(compared())
    passage = page.locator(".passage", has_text="Only here")
    expect(passage).to_contain_text("almost certain (96%)")
    press("Nearest passages", passage)
    expect(page.locator(".nearest .text")).to_have_text([cats[6], cats[8], banks[8]])


def test_also_in_links_every_source_and_lines_them_up(show, compared, press):
    page = show(compared())
    expect(page.locator(".also").first).to_have_text("Also in b.txt c.txt d.txt")
    press("c.txt", page.locator(".also").first)
    passages = page.locator('.passage[data-topic="0"]')
    expect(passages.nth(2)).to_be_focused()
    assert np.ptp([passage.bounding_box()["y"] for passage in passages.all()]) <= 1


def test_the_single_source_view_says_what_it_found(show, compared, cut, cats, press):
    page = show(compared())
    press("Only in one source")
    expect(page.locator(".found")).to_have_text(
        "Found 1 passage that no other source covers, in 1 of 4 sources. "
        "There is no clear match for 1 more passage."
    )
    show([cut(name, (0, cats), n_shared=1) for name in "ab"], "#view=own")
    expect(page.locator(".found")).to_contain_text("No passage was found")


def test_unmatched_sentences_are_marked_and_listed(show, cut, cats, press):
    first, second = (cut(name, (0, cats[:3]), n_shared=1) for name in "ab")
    sentence = Passage(*first.document.spans[1].tolist(), cats[1])
    first = replace(first, segments=(replace(first[0], unmatched=(sentence,)),))
    page = show([first, second], "#view=own")
    expect(page.locator(".results li")).to_have_text(f"a, line 2 1 Cats{cats[1]}")
    press("1 Cats")
    expect(page.locator(".text .unmatched")).to_have_text(cats[1])


def test_no_folder_shows_in_the_page(show, compared, talk, versions, pile):
    pages = [write(compared(), format="html"), write(talk, format="html"), versions, pile]
    assert not any(re.search("/home|ann/|/p/", page) for page in pages)
    expect(show(talk)).to_have_title("talk.srt")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["/x/a/t.txt", "/x/b/t.txt", "/y/z/u.txt"], ["a/t.txt", "b/t.txt", "u.txt"]),
        (["C:\\Users\\ann\\a.docx", "AC/DC"], ["a.docx", "AC/DC"]),
        (["/x/a.txt", "/x/a.txt"], ["a.txt", "a.txt (2)"]),
        (["t.txt", "old/t.txt", "data/rows.jsonl:7"], ["t.txt", "old/t.txt", "rows.jsonl:7"]),
    ],
)
def test_names_are_the_shortest_that_differ(names, expected):
    assert distinct_names(names) == expected


def test_places_are_ones_that_people_know(show, cut, cats, copied):
    def whole(name, text):
        document = Document.from_text(text, name=name)
        return build_segmentation(document, [0] * len(document), [("cats",)], n_shared=1)

    paged = cut("c.pdf", (0, cats[:2]), n_shared=1, page_starts=np.array([0, 0, 70]))
    page = show(
        [
            whole("a.md", f"# Care\n\n{cats[0]}\n\n# Food\n\n{cats[1]}"),
            whole("b.txt", f"7.1 {cats[0]}\n\n7.2 {cats[1]}"),
            paged,
            cut("d.srt", (0, cats[:2]), n_shared=1, seconds=60),
            cut("e.txt", (0, cats[:3]), n_shared=1),
        ]
    )
    places = ["Care to Food", "clauses 7.1–7.2", "pages 2–3", "00:30–02:00", "lines 1–3"]
    expect(page.locator(".place")).to_have_text(places)
    quoted = copied("Copy", page.locator(".passage").nth(2))
    assert quoted == f"{cats[0]} {cats[1]}\n\n— c.pdf, pages 2–3"


def test_titles_are_whole_and_neighbours_differ_in_colour(show, cut, cats):
    titles = [
        f"A long title for a topic, which goes on and on to its number {n}" for n in range(24)
    ]
    # Steps of the golden angle come close at every eighth topic.
    orders = [range(24), [n + step for n in range(8) for step in (0, 8, 16)]]
    sources = [
        cut(name, *[(n, cats[:1]) for n in order], n_shared=24, titles=titles)
        for name, order in zip("ab", orders, strict=True)
    ]
    page = show(sources)
    assert page.locator("tbody th *").evaluate_all(
        "nodes => nodes.every(node => !node.clientWidth || node.scrollWidth <= node.clientWidth)"
    )
    for column in page.locator(".source").all():
        hues = column.locator(".passage").evaluate_all(
            "nodes => nodes.map(node => Number(node.style.getPropertyValue('--hue')))"
        )
        assert min(min(abs(a - b), 360 - abs(a - b)) for a, b in pairwise(hues)) >= 55


def test_six_sources_fit_and_can_be_chosen_ordered_and_pinned(show, cut, cats, banks, press):
    runs = [(0, cats[:2]), (1, banks[:2])]
    page = show([cut(n, *runs[:: -1 if n == "e" else 1], n_shared=2) for n in "abcdef"])
    expect(page.locator(".source h2")).to_have_text(list("abcdef"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
    press("Sources")
    for name in "bdf":
        page.get_by_role("checkbox", name=name).press("Space")
    press("Move a down")
    page.keyboard.press("Enter")
    press("Show")
    expect(page.locator(".source h2")).to_have_text(list("cae"))
    press("Pin e")
    page.reload()
    expect(page.locator("thead th")).to_have_text(list("eca"))
    expect(page.locator("tbody tr").first.locator(".text")).to_contain_text([banks[0]] * 3)
    press("Unpin")
    expect(page.locator(".source h2")).to_have_text(list("cae"))


def test_search_marks_its_hits_in_the_grid_and_the_text(show, compared, press):
    page = show(compared())
    page.keyboard.press("/")
    page.keyboard.type("kíTTEN")
    expect(page.locator(".found")).to_have_text("3 hits in 2 sources for “kíTTEN”.")
    expect(page.locator("tbody tr").first.locator("mark")).to_have_text(
        ["3 hits", "1 hit", "2 hits"]
    )
    press("b.txt, lines 5–7")
    expect(page.locator(".target mark")).to_have_text(["kitten"] * 2)
    page.get_by_role("searchbox").fill("dusk. The")
    expect(page.locator(".results mark")).to_have_count(1)
    page.get_by_role("searchbox").fill("(.*")
    expect(page.locator(".found")).to_have_text("No hits for “(.*”.")


def test_a_large_set_comes_in_pages_that_reach_everything(show, cut, cats, banks, press):
    sources = [cut(f"s{n}", (0, banks[:1] if n == 39 else cats[:1]), n_shared=1) for n in range(40)]
    page = show(sources)
    expect(page.locator("tbody tr").first.locator("td")).to_have_count(12)
    press("Next sources")
    expect(page.locator("thead th").nth(1)).to_have_text("s12")
    expect(page.get_by_role("link", name="Next sources")).to_be_focused()
    page.locator(".also summary").first.press("Enter")
    expect(page.locator(".also a")).to_have_count(39)
    press("s39")
    expect(page.locator(".target")).to_contain_text(banks[0])
    page.get_by_role("searchbox").fill("inflation")
    expect(page.locator("thead th").nth(1)).to_have_text("s39")


def test_a_checklist_is_a_grid_of_passages(show, compared, press, banks):
    page = show(compared(listed=(1, 2)))
    headers = ["Source", "Banks", "Volcanoes", "On no listed topic"]
    expect(page.locator("thead th")).to_contain_text(headers)
    expect(page.locator("thead .count").first).to_have_text("found in 2, unclear in 1")
    cell = page.locator("tbody tr").nth(1).locator("td").first
    expect(cell).to_contain_text(f"Found {banks[4]}")
    expect(cell).to_contain_text("lines 1–4")
    expect(page.locator("tbody tr").nth(2).locator("td")).to_contain_text(
        ["Not in", "Unclear Nearest: ", "2 passages"]
    )
    cell.get_by_role("link").click()
    expect(page.locator(".answer")).to_contain_text("91%")
    press("lines 1–4")
    expect(page.locator(".target")).to_contain_text(banks[7])


def test_each_paragraph_runs_in_its_own_direction(show, cut, cats):
    arabic = ["تنام القطة معظم النهار وتصطاد عند الغروب."]
    page = show([cut("مقال.txt", (0, arabic), n_shared=1), cut("b", (0, cats), n_shared=1)])
    directions = "nodes => nodes.map(node => getComputedStyle(node).direction)"
    assert page.locator(".text p").evaluate_all(directions) == ["rtl", "ltr"]


def test_a_source_or_a_document_may_be_empty(show, cut, cats):
    page = show([cut("void"), *(cut(name, (0, cats), n_shared=1) for name in "ab")])
    expect(page.locator(".source").first).to_contain_text("This source has no text.")
    expect(show(cut("void")).locator("main")).to_have_text("This document has no text.")


def test_it_can_be_read_where_no_script_runs(tab, compared, banks):
    tab.goto("about:blank")
    in_a_sandbox = """srcdoc => new Promise(done => {
      const frame = document.createElement("iframe");
      frame.onload = () => done(frame.contentDocument.body.innerText);
      document.body.append(Object.assign(frame, { sandbox: "allow-same-origin", srcdoc }));
    })"""
    text = " ".join(tab.evaluate(in_a_sandbox, write(compared(), format="html")).split())
    assert f"b.txt Banks {banks[4]}" in text

"""A downloaded corrections file, given to `multiseg align`, reproduces the page's edits."""

import json
import os
from pathlib import Path

import pytest

import multiseg.cli
from multiseg import Document

BRIDGE = Path(__file__).parents[2] / "examples" / "bridge"
READER = Path(__file__).with_name("reader.js").read_text("utf-8").rstrip(";\n")
CABLES, FERRIES, COSTS = "harbour bridge closed on", "traffic to a halt", "Repairs will cost"
PASSAGES = """sources => sources.flatMap(source => [...source.querySelectorAll(".passage")].map(
  passage => [passage.dataset.topic, passage.querySelector("h3 bdi").innerText,
              passage.querySelector(".text").innerText.split(/\\s+/).join(" ").trim()]))"""


@pytest.fixture
def align(show, tmp_path):
    def show_aligned(*options):
        path = tmp_path / "aligned.html"
        arguments = ["align", BRIDGE, "-o", path, *options]
        multiseg.cli.main(list(map(str, arguments)), standalone_mode=False)
        return show(path.read_text("utf-8"), "#view=read")

    return show_aligned


@pytest.fixture
def edit(tab, press):
    """Open the editor on the passage that holds some words, or else its topic."""

    def open_view(words, topic=False):
        press("Side by side")
        passage = tab.locator(".passage", has_text=words)
        passage.locator("h3 a").click() if topic else press("Edit", passage)

    return open_view


@pytest.fixture
def state(tab, press):
    """For some words: their passage's text, its title, and the first of them on its topic."""

    def read(*phrases):
        press("Side by side")
        passages = tab.locator(".source").evaluate_all(PASSAGES)
        found = [next(p for p in passages if phrase in p[2]) for phrase in phrases]
        topics = [topic for topic, _, _ in found]
        return [(text, title, topics.index(topic)) for topic, title, text in found]

    return read


def name(page, title):
    page.get_by_role("textbox").fill(title)
    page.keyboard.press("Enter")


def test_edits_hold_through_two_rounds(align, edit, state, press, download, tmp_path):
    page = align()
    edit(CABLES)
    press("Cut here", page.locator(".unit", has_text="About a fifth"))
    press("Rename")
    name(page, "Rust <b>")
    edit("peregrine falcons")
    press("Move to another topic")
    page.get_by_role("combobox").select_option(label="Rust <b>")
    press("Move")
    edit(FERRIES, topic=True)
    press("Split")
    page.get_by_role("checkbox", name="herald.txt").check()
    name(page, "Trains")
    edit(CABLES)
    press("Rename")
    name(page, "Cracks")
    phrases = [CABLES, "About a fifth", "peregrine falcons", FERRIES, "Commuters faced"]
    first = state(*phrases)
    assert [topic for _, _, topic in first] == [0, 1, 1, 3, 4]

    page = align("--corrections", download("Download corrections"))
    again = state(*phrases)
    assert [(text, topic) for text, _, topic in again] == [(text, t) for text, _, t in first]
    assert [again[i][1] for i in (0, 1, 4)] == ["Cracks", "Rust <b>", "Trains"]

    # The second round takes one edit back, which a file of both rounds' steps could not hold.
    edit("About a fifth")
    press("Join to the passage before")
    edit(COSTS, topic=True)
    press("Merge")
    cracks = page.get_by_role("option", name="Cracks").get_attribute("value")
    page.get_by_role("combobox").select_option(cracks)
    press("Merge", page.get_by_role("dialog"))
    phrases = [CABLES, "About a fifth", "peregrine falcons", "Commuters faced", COSTS]
    second = state(*phrases)
    assert second[0] == second[1]
    align("--corrections", download("Download corrections"))
    assert state(*phrases) == second


def test_edits_that_cancel_out_leave_no_correction(align, edit, press, download):
    align()
    edit(CABLES)
    press("Cut here")
    press("Join to the passage before")
    assert json.loads(download("Download corrections").read_bytes())["corrections"] == []


def test_a_checklists_topics_can_be_corrected(align, edit, state, press, download, tmp_path):
    checklist = tmp_path / "checklist.txt"
    checklist.write_text("Cables: cracks and rust in the steel\nParking fines\n")
    page = align("--topics", checklist)
    press("Checklist")
    # A topic that no source has still shows what came nearest.
    page.locator("tbody tr td:nth-of-type(2) a").first.click()
    assert page.locator(".answer blockquote").inner_text()
    edit("peregrine falcons")
    press("Move to another topic")
    page.get_by_role("combobox").select_option(label="2. Parking fines")
    press("Move")
    press("Rename")
    name(page, "Birds")
    edited = state("peregrine falcons")
    align("--topics", checklist, "--corrections", download("Download corrections"))
    assert state("peregrine falcons") == edited
    edit(CABLES)
    press("Cut here")
    align("--topics", checklist, "--corrections", download("Download corrections"))
    press("Checklist")
    assert page.locator("thead bdi").all_inner_texts() == ["Cables", "Birds"]


@pytest.fixture
def sets(cats, banks, volcanoes):
    """Sources, and the topics to look for."""
    texts = [cats[:6] + banks[:5], banks[4:9] + volcanoes[:5], volcanoes[4:9] + cats[5:10]]
    pets = [Document.from_text(" ".join(units), name=f"{n}/a.txt") for n, units in enumerate(texts)]
    # No name and no wording tells these passages apart.
    echo = " ".join((cats[:3] + banks[:3]) * 3)
    return {
        "articles": (BRIDGE, None),
        "copies": ([echo, echo, " ".join(volcanoes[:4])], None),
        "checklist": (pets, ["Cats", "Banks", "Tides"]),
    }


@pytest.mark.parametrize("kind", ["articles", "copies", "checklist"])
@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("REPORT_SEEDS", "1"))))
def test_a_run_with_the_pages_file_shows_what_the_page_showed(show, sets, kind, seed):
    (sources, topics), corrections, shown, steps = sets[kind], None, None, []
    for n_edits in [3, 9, 4, 0]:
        found = multiseg.align(sources, topics=topics, corrections=corrections)
        page, sizes = show(found.segmentations), [len(s.document) for s in found.segmentations]
        if shown is not None:
            said = page.evaluate(READER, [1, 0, sizes])["said"]
            for part in shown:
                assert said[part] == shown[part], (part, steps)
        if n_edits:
            reading = page.evaluate(READER, [7919 * seed + n_edits, n_edits, sizes])
            assert len(reading["done"]) == n_edits
            shown, steps = reading["said"], [*steps, reading["done"]]
            corrections = json.loads(reading["corrections"] or "null") or corrections
    assert corrections["corrections"]

"""A passage's text, place and figures are those of its file and of the other outputs."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import graphseg
import multiseg
import multiseg.cli
from multiseg import Document
from multiseg.io import write
from multiseg.report._names import names_within
from multiseg.results import build_segmentation, percent

EXAMPLES = Path(__file__).parents[2] / "examples"
RULES = """\
Hall Rules
==========

1. Keys
-------

1.1. Keys are kept by the warden. They are lent for a day.

1.2. A lost key costs ten crowns.

2. Kitchen
----------

2.1. Stoves

Stoves are switched off at nine. Nobody cooks after that.

2.2. Cups are washed by whoever has used them, and are put back on the shelf
by the window before the hall is locked

*  3. Accidents, and who answers for them   *
*  The hall answers for no accident.        *

4. Disputes
-----------

The council hears every dispute.
"""


def cut_before(text, name, *openings):
    document = Document.from_text(text, name=name)
    starts = [any(words in unit for words in openings) for unit in document.units]
    return build_segmentation(document, np.cumsum(starts), [("hall",)] * (len(openings) + 1))


def test_a_passage_is_cited_under_the_clauses_that_it_lies_in(show):
    openings = ["They are lent", "Nobody cooks", "2.2.", "3. Accidents", "4. Disputes"]
    page = show(cut_before(RULES, "rules.txt", *openings))
    expect(page.locator(".place")).to_have_text(
        [
            "1. Keys, clause 1.1",
            "clause 1.1 to 2.1. Stoves",
            "2.1. Stoves",
            "2. Kitchen, clause 2.2",
            "Hall Rules, clause 3",
            "4. Disputes",
        ]
    )


def test_markdown_shows_without_its_marks_and_is_quoted_with_them(show, press, download):
    text = (
        "# Hall *rules*\n\n- Bring **your own cup. Wash** it in the [back room](rooms.md).\n\n"
        "> The fee is ~~ten~~ nine crowns.\n"
    )
    sources = [Document.from_text(text, name=name) for name in ("a.md", "b.md")]
    page = show(multiseg.align(sources).segmentations, "#view=read&q=bring your own")
    shown = [
        "Hall rules",
        "• Bring your own cup. Wash it in the back room.",
        "The fee is ten nine crowns.",
    ]
    first = page.locator(".source").first
    expect(first.locator(".text p")).to_have_text(shown)
    expect(first.locator("s")).to_have_text("ten")
    expect(first.locator(".text mark")).to_have_text("Bring your own")
    press("Edit")
    press("Cut here")
    corrections = download("Download corrections")
    assert "**your own cup." in corrections.read_text("utf-8")
    assert multiseg.align(sources, corrections=corrections).segmentations[0][1].start == 1


def test_a_cut_has_one_figure_on_the_page_and_in_other_outputs(show):
    talk = graphseg.split(EXAMPLES / "talk.srt")
    page = show(talk)
    start, outline = page.url, write(talk, format="text")
    (document,) = json.loads(write(talk, format="json"))["documents"]
    assert len(talk) > 1
    for segment in document["segments"][1:]:
        page.goto(f"{start}#view=edit&at=1.{segment['start'] + 1}")
        figure = percent(segment["confidence"])
        expect(page.locator("ol.editor .score").first).to_have_text(f"{figure}%")
        assert f"confidence {figure / 100:.2f}" in outline


def test_every_row_of_the_csv_has_the_probability_that_the_result_gives(show, download):
    found = multiseg.align(EXAMPLES / "bridge")
    show(found.segmentations)
    with download("Download CSV").open(encoding="utf-8-sig", newline="") as file:
        figures = [round(100 * float(row["probability"])) for row in csv.DictReader(file)]
    segments = [segment for own in found.segmentations for segment in own]
    chances = [1 - s.only_here if s.shared else s.only_here for s in segments]
    chances += [p for topic in found.topics if topic.shared for p in topic.missing_from.values()]
    assert sorted(figures) == sorted(map(percent, chances))


@pytest.mark.parametrize("output", ["one.html", "folder/"])
def test_the_index_of_a_pile_keeps_the_folders_within_it(show, tmp_path, cats, banks, output):
    texts = {"2023/pets.txt": cats[:9], "2024/may/animals.txt": cats[2:], "loans.txt": banks}
    for name, units in texts.items():
        (path := tmp_path / "pile" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(" ".join(units))
    arguments = ["align", f"{tmp_path}/pile", "--group", "-f", "html", "-o", f"{tmp_path}/{output}"]
    multiseg.cli.main(arguments, standalone_mode=False)
    text = (tmp_path / output.replace("/", "/index.html")).read_text("utf-8")
    assert tmp_path.name not in text
    assert sorted(show(text).locator(".names bdi").all_inner_texts()) == list(texts)


@pytest.mark.parametrize("names", [["/home/ann/a.txt", "/mnt/b.txt"], ["../../ann/a.txt", "b.txt"]])
def test_files_from_all_over_a_disk_show_no_folder(names):
    assert names_within(names, "/" * names[1].startswith("/")) == ["a.txt", "b.txt"]

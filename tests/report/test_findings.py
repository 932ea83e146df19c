"""The page's views of statements."""

import csv
import io

from playwright.sync_api import expect

from multiseg import Document, align
from multiseg.io import write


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


def statement_table(text):
    rows = csv.DictReader(io.StringIO(text.lstrip("\ufeff"), newline=""))
    return [row | {"probability": float(row["probability"])} for row in rows]


def test_the_sentences_download_as_the_rows_that_the_command_writes(show, download, cats):
    texts = {
        "a.md": f"\n  The 😀 flood killed **40** people.\n\n# Cats\n\n{cats[0]} {cats[1]}\n",
        "b.md": f'The 😀 flood killed **55** people. {cats[0]}\n\n=A1 is "one";=A2 is\ntwo\x1b.',
        "c.txt": f"{cats[1]}  The 😀 flood killed 70 people.",
    }
    found = align([Document.from_text(text, name=name) for name, text in texts.items()])
    expected = statement_table(write(found.segmentations, format="statements"))
    assert expected[0]["differences"].count(" | ") == 2
    show(found.segmentations, "#view=sentences")
    assert statement_table(download("Download sentences").read_bytes().decode()) == expected
    show(found.segmentations, "#view=sentences&show=3-1")
    text = download("Download sentences").read_bytes().decode()
    assert [row["document"] for row in statement_table(text)] == ["c.txt"] * 2 + ["a.md"] * 4
    assert [words for words in ("b.md", "55 people") if words in text] == []


def test_the_rest_of_a_long_run_is_one_click_away(show, reports):
    page = show(reports)
    page.locator(".findings .alone li", has_text="Shop owners").get_by_text("more sentence").click()
    expect(page.locator(".target")).to_contain_text("traders' association")


def test_a_sentence_that_differs_is_not_said_to_have_no_match(show, cats):
    texts = [f"{cats[0]} The cat caught {n} mice in the barn. {' '.join(cats[1:])}" for n in (4, 9)]
    found = align(texts)
    assert "4 mice" in found.segmentations[0][0].unmatched[0].text
    page = show(found.segmentations)
    expect(page.locator(".findings .differ mark")).to_have_text(["4", "9"])
    expect(page.locator(".text .unmatched")).to_have_count(0)


def test_a_sentence_that_differs_keeps_its_match_in_a_report_of_some_sources(show, cats):
    texts = [f"{cats[0]} The cat caught {n} mice in the barn. {cats[1]}" for n in (4, 7, 9)]
    some = align(texts).segmentations[:2]
    assert "4 mice" in some[0][0].unmatched[0].text
    page = show(some, "#view=read")
    expect(page.locator(".text").first).to_contain_text("4 mice")
    expect(page.locator(".text .unmatched")).to_have_count(0)

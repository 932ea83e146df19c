"""What leaves the page: tables, paper, and text that must stay text."""

import csv
import json
import shutil
import subprocess
import unicodedata

import pytest
from playwright.sync_api import expect

from multiseg import Document
from multiseg.io import read
from multiseg.report import changes_page, index_page
from multiseg.results import Change, Passage

MARKUP = "=1+\"'></noscript></script><!--<img src=x><script>console.log(1)</script> --> &amp;"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_grid_downloads_as_csv(show, compared, download, banks):
    show(compared())
    rows = rows_of(download("Download CSV"))
    assert [(r["topic"], r["source"], r["status"], r["probability"]) for r in rows[4:]] == [
        ("Banks", "a.txt", "found", "0.91"),
        ("Banks", "b.txt", "found", "0.91"),
        ("Banks", "c.txt", "not in", "0.88"),
        ("Banks", "d.txt", "no clear match", "0.41"),
        ("Volcanoes", "a.txt", "only here", "0.96"),
        ("Lava", "c.txt", "no clear match", "0.69"),
    ]
    assert (rows[5]["place"], rows[5]["text"]) == ("lines 1–4", " ".join(banks[4:8]))


@pytest.fixture
def printed(need):
    program = need(shutil.which("pdftotext"), "pdftotext")

    def words_on_paper(page):
        command = [program, "-raw", "-", "-"]
        done = subprocess.run(command, input=page.pdf(), capture_output=True, check=True)
        return " ".join(unicodedata.normalize("NFKC", done.stdout.decode()).split())  # ligatures

    return words_on_paper


def test_any_view_prints_as_the_grid_and_then_each_topic(
    show, compared, printed, in_the_dark, cats, banks, volcanoes
):
    page = show(compared(), "#view=topic&topic=2")
    with in_the_dark():
        text = printed(page)
    order = ["a.txt b.txt c.txt d.txt", "Only in this source", *cats, banks[8], *banks[:8]]
    order += ["Not in c.txt", *volcanoes[:6]]
    assert [words for words in order if words not in text] == [], text
    places = [text.index(words) for words in order]
    assert places == sorted(places)
    assert not any(control in text for control in ["Copy", "Rename", "Download", "Nearest"])
    expect(page.locator(".view-title")).to_be_visible()


def test_chapters_and_changes_print_whole(show, talk, versions, printed, volcanoes):
    assert volcanoes[3] in printed(show(talk, "#view=edit&at=1.1"))
    assert "Keys are free." in printed(show(versions, "#q=pets"))


def test_markup_stays_text_in_a_comparison_and_its_downloads(show, cut, press, download):
    name, text = MARKUP.replace("/", ""), [MARKUP, "Bell \x1b[31m, half \ud83d, whole 🐈."]
    page = show([cut(name + n, (0, text), n_shared=1, titles=[MARKUP]) for n in "ab"])
    page.get_by_role("searchbox").fill(MARKUP)
    page.locator("tbody th a").first.click()
    expect(page.locator(".text mark")).to_have_text([MARKUP] * 2)
    press("Rename")
    page.keyboard.insert_text(f"@{MARKUP}")
    press("Save")
    row = rows_of(download("Download CSV"))[0]
    assert (row["topic"], row["source"]) == (f"'@{MARKUP}", f"'{name}a")
    assert row["text"] == f"'{MARKUP} Bell \ufffd[31m, half \ufffd, whole 🐈."
    (entry,) = json.loads(download("Download corrections").read_bytes())["corrections"]
    assert (entry["title"], entry["continues"][0]["text"]) == (f"@{MARKUP}", "\n".join(text))
    copy = download("Download corrected page")
    assert "<img" not in copy.read_text("utf-8").split("<noscript>")[1].split("</noscript>")[0]
    page.goto(copy.as_uri())
    expect(page.locator("tbody bdi")).to_have_text(f"@{MARKUP}")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_a_typed_title_stays_text_in_chapters(show, talk, press, copied, download):
    page = show(talk)
    press("Rename")
    page.keyboard.insert_text(MARKUP)
    press("Save")
    assert read(download("Download WebVTT")).units == [MARKUP, "Banks", "Volcanoes"]
    assert not set("<>") & set(copied("Copy YouTube list"))


def test_markup_stays_text_in_changes_and_an_index(show):
    old, new = (Document.from_text(MARKUP, name=MARKUP + n) for n in "ab")
    change = Change("added", None, Passage(0, len(MARKUP), MARKUP, (MARKUP,)))
    expect(show(changes_page(old, new, [change])).locator("ins")).to_have_text(MARKUP)
    one = {"title": MARKUP, "keywords": [MARKUP], "documents": [MARKUP], "link": "javascript:1"}
    link = show(index_page([one], [])).get_by_role("link", name=MARKUP)
    assert link.evaluate("link => link.protocol") == "file:"

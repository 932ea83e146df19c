"""Markdown with an outline, and what all the chapter formats have in common."""

import html
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from graphseg.cli import main
from multiseg import Document, __version__
from multiseg.io import write
from multiseg.results import build_segmentation
from multiseg.text import Block

TALK = Path(__file__).parents[2] / "examples" / "talk.srt"


def titled(document, **firsts):
    """A segmentation, from each segment's title and first unit."""
    labels = np.searchsorted(list(firsts.values()), np.arange(len(document)), side="right") - 1
    return build_segmentation(document, labels, [()] * len(firsts), titles=list(firsts))


def rendered(segmentation):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body(segmentation))


def body(segmentation):
    return write(segmentation, format="markdown").split("\n\n", 3)[3]


def test_a_transcript_gets_an_outline_headings_and_turns():
    cues = ["Cats purr", "all day.", "So they do.", "Banks lend."]
    document = Document.from_units(
        cues, times=[(1, 9), (9, 30), (30, 75), (75, 90)], name="/a/b.srt"
    )
    document = replace(document, speakers=("Ann", "Ann", "Bo", "Bo"))
    cats, banks = titled(document, Cats=0, Banks=3)
    parts = titled(document, Purring=0, Banks=2, Loans=3).segments
    nested = (replace(cats, children=parts[:2]), replace(banks, children=parts[2:]))
    assert write(replace(titled(document, All=0), segments=nested), format="markdown") == (
        "# b.srt\n\n<!-- outline by multiseg -->\n\n"
        "- [Cats](#cats) (00:00)\n  - [Purring](#purring) (00:00)\n  - [Banks](#banks) (00:30)\n"
        "- [Banks](#banks-1) (01:15)\n\n"
        "## Cats\n\n### Purring\n\n**Ann:** Cats purr all day.\n\n"
        "### Banks\n\n**Bo:** So they do.\n\n## Banks\n\n**Bo:** Banks lend.\n"
    )


def test_a_long_monologue_is_broken_after_sentences(cats):
    paragraphs = body(titled(Document.from_text(" ".join(cats * 9)), Cats=0)).split("\n\n")[1:]
    assert " ".join(paragraphs).strip() == " ".join(cats * 9)
    assert all(len(p) < 700 and p.rstrip().endswith(".") for p in paragraphs)


def test_markdown_keeps_its_markup_and_its_headings_are_not_doubled():
    text = "# Setup\n\nRun *this* `<a>` <b>.\n\n```\n<i>\n```\n\n## Notes\n\nSome.\n\nMore here.\n"
    document = Document.from_text(text)
    assert body(titled(document, Setup=0, More=len(document) - 1)) == (
        "## Setup\n\nRun *this* `<a>` \\<b>.\n\n```\n<i>\n```\n\n"
        "### Notes\n\nSome.\n\n## More\n\nMore here.\n"
    )


def test_no_heading_breaks_a_table():
    document = Document.from_text("| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n\nThe end.\n")
    first = int(np.searchsorted(document.spans[:, 0], document.text.index("| 3")))
    assert rendered(titled(document, One=0, Two=first)).split("<h2>Two")[0].count("<tr>") == 3


def test_the_blocks_of_other_formats_become_markdown():
    text = "2. a_b *c*\n\n| x |\n| 1 | <y> |\n\nif x:\n    ```"
    edges = [("item", 0, 10), ("row", 12, 17), ("row", 18, 29), ("code", 31, len(text))]
    document = Document.from_text(text, blocks=[Block(*edge) for edge in edges])
    page = rendered(titled(document, All=0))
    for part in ('<ol start="2">\n<li>a_b *c*', "<td>&lt;y&gt;</td>", "<code>if x:\n    ```\n"):
        assert part in page


@pytest.mark.parametrize("seed", range(30))
def test_text_stays_text_in_markdown(seed):
    rng = random.Random(seed)
    marks = [*"#*_`[]()<>|\\-+=~!: ", "1. ", "&amp;", "<script>", "a", "---", "![a](b)"]
    units = ["".join(rng.choices(marks, k=6)) + "z" for _ in range(3)]
    document = replace(Document.from_units(units), speakers=None)
    page = rendered(titled(document, **{units[0]: 0, "B": 1, "C": 2}))
    shown = re.findall("<(h2|p)>([^<]*)</", page)
    expected = [units[0], units[0], "B", units[1], "C", units[2]]
    assert [html.unescape(text) for _, text in shown] == [" ".join(u.split()) for u in expected]


def test_the_suffix_md_still_gives_the_outline(cut, tmp_path):
    found = cut("a", (0, ["Cats purr."]))
    for name, format in [("a.md", "text"), ("a.markdown", "markdown"), ("a.chapters.json", "json")]:
        write(found, tmp_path / name)
        assert (tmp_path / name).read_text("utf-8") == write(found, format=format)


def test_podcast_chapters():
    document = Document.from_units(["a", "b"], times=[(2, 30), (30.25, 61)])
    assert json.loads(write(titled(document, **{'"Été"': 0, "Two": 1}), format="podcast")) == {
        "version": "1.2.0",
        "generator": f"multiseg {__version__}",
        "chapters": [
            {"startTime": 0, "endTime": 30.25, "title": '"Été"'},
            {"startTime": 30.25, "endTime": 61, "title": "Two"},
        ],
    }


@pytest.mark.parametrize("options", [[], ["--n-segments", "12"]])
def test_all_formats_show_the_same_chapters(options):
    def output(format):
        result = CliRunner().invoke(main, ["split", str(TALK), "-f", format, *options])
        assert result.exit_code == 0, result.output
        return result.stdout

    titles = [row["title"] for row in json.loads(output("json"))["documents"][0]["segments"]]
    assert len(titles) >= 3
    assert [chapter["title"] for chapter in json.loads(output("podcast"))["chapters"]] == titles
    assert re.findall(r"(?m)^[\d:]+ (.*)", output("youtube")) == titles
    assert re.findall(r"--> .*\n(.*)", output("vtt")) == titles
    assert re.findall("title=(.*)", output("ffmetadata")) == titles
    assert re.findall("(?m)^## (.*)", output("markdown")) == titles

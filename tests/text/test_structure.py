import random

import pytest

from multiseg import Document, read
from multiseg.text import Block, Layout, find_blocks

BODY = "The tenant pays the rent in January. The landlord mends the fence."


def headings(text):
    return [(b.level, b.title) for b in Document.from_text(text).blocks if b.kind == "heading"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_code_is_one_unit_and_holds_no_heading(fence, line_end):
    code = f"{fence}sh\n# Set up. Then run.\n\nmake\n{fence}".replace("\n", line_end)
    text = f"Run this:{line_end}{code}{line_end}It works."
    assert Document.from_text(text).units == ["Run this:", code, "It works."]
    assert headings(text) == []


@pytest.mark.parametrize("marks", [("#", "#"), ("1.", "2.")])
def test_a_no_break_space_after_a_mark_changes_nothing(marks):
    text = f"{marks[0]} Rent Due\n\n{BODY}\n\n{marks[1]} Repairs\n\n- {BODY}"
    assert headings(text)
    assert find_blocks(text.replace(" ", "\xa0")) == find_blocks(text)


def test_long_code_is_cut_at_its_lines_and_held_together():
    document = Document.from_text("```\n" + "x = a. B()\n" * 300 + "```")
    assert document.units == ["```", *["x = a. B()"] * 300, "```"]
    assert Layout.of(document).is_bound[1:].all()


def test_a_row_is_one_unit():
    rows = ["| A | B |\n|:-:|---|", f"| {BODY} | Yes. No. |", "| | Two |"]
    document = Document.from_text("\n".join(rows))
    assert document.units == rows
    assert [(b.kind, b.level) for b in document.blocks] == [("row", 1), ("row", 0), ("row", 0)]


@pytest.mark.parametrize("matter", ["---\ntitle: A\n# no\ntags: b\n---", "+++\ntitle = 'A'\n+++"])
def test_front_matter_is_no_heading(matter):
    document = Document.from_text(f"{matter}\n\n{BODY}")
    assert [block.kind for block in document.blocks] == ["code", "paragraph"]
    assert document.units[0] == matter


def test_a_title_has_no_markup():
    text = "# The `cat` [and](x) *dog* &amp; us {#pets}\n\n<h2 align=center>Food</h2>\n\n#\n"
    assert headings(text) == [(1, "The cat and dog & us"), (2, "Food")]


def test_markdown_is_the_same_a_window_at_a_time(monkeypatch):
    rng = random.Random(0)
    lines = ["", "", "# A", "b", "```", "- c", "  d", "===", "| e |", "|---|", "> f", "    g"]
    texts = ["# T\n" + "\n".join(rng.choices(lines, k=60)) for _ in range(60)]
    whole = list(map(find_blocks, texts))
    monkeypatch.setattr("multiseg.text._markdown._WINDOW_CHARS", 20)
    assert list(map(find_blocks, texts)) == whole


def test_underlines_in_a_markdown_file(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"*Rent*\n-\n\n{BODY}\n\nFence\n=====\n{BODY}\n\n    x = 1\n")
    found = [(b.kind, b.level, b.title) for b in read(path).blocks if b.kind != "paragraph"]
    assert found == [("heading", 2, "Rent"), ("heading", 1, "Fence"), ("code", 0, "")]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["=====\nLease\n=====", "Rent\n====", "Dates\n~~~~~", "Fence\n====="], [1, 2, 3, 2]),
        (["1. Lease", "1.1 Rent", "2. Dates.", "IV. Fence"], [1, 2, 1, 1]),
        (["Article 1 Lease", "§ 2 Rent", "Section 2.1: Dates", "ARTICLE IV - Fence"], [1, 1, 2, 1]),
        (["= Lease =", "== Rent ==", " = = = Dates = = = ", "== Fence =="], [1, 2, 3, 2]),
        (["Lease", "Rent", "Dates", "Fence"], [0, 0, 0, 0]),
    ],
)
def test_headings_in_plain_text(titles, expected):
    found = headings("".join(f"{title}\n\n{BODY}\n\n" for title in titles))
    assert [(level, title.split()[-1]) for level, title in found] == list(
        zip(expected, ["Lease", "Rent", "Dates", "Fence"], strict=True)
    )


def test_a_clause_may_run_on_from_its_title():
    document = Document.from_text(f"2. Payment of Rent. {BODY}\n\n3. The gate is shut. {BODY}")
    assert [block.kind for block in document.blocks] == ["heading", "paragraph", "item"]
    assert document.blocks[0].title == "2. Payment of Rent"


@pytest.mark.parametrize(
    "lines",
    [
        "1. Spades\n2. Rakes\n3. Hoes",
        "Spades\nRakes",
        "It ends here.\n----------------------------------------",
        "Apollo 11 Landed There. It came back.",
        "In 1990 Ann left.",
        "3.5 million people came",
    ],
)
def test_what_only_resembles_a_heading(lines):
    assert headings(f"{BODY}\n\n{BODY}\n\n{BODY}\n\n{lines}\n\n{BODY}") == []


def test_a_speaker_is_no_heading():
    turns = [f"{name}  0:{n:02}\n{BODY}" for n, name in enumerate(["Ann Lee", "Bo Chen"] * 4)]
    assert headings("\n\n".join(turns)) == []


def test_a_number_stays_with_its_item():
    assert Document.from_text("3. leave now.\n\nIV. The end is near. Yes.").units == [
        "3. leave now.",
        "IV. The end is near.",
        "Yes.",
    ]


def test_given_blocks_are_checked_and_may_leave_text_out():
    document = Document.from_text("a b. C d\n\ne", blocks=[Block("heading", 1, 6, 1, "b. C")])
    assert document.units == ["a", "b. C", "d", "e"]
    with pytest.raises(ValueError, match="in order and apart"):
        Document.from_text("abc", blocks=[Block("code", 0, 2), Block("code", 1, 3)])


@pytest.mark.parametrize("unit", ["sentence", "paragraph"])
def test_every_word_is_in_one_unit_of_one_block(unit):
    rng = random.Random(0)
    pieces = [*"\n\n\n\n\r \t>|#=\f\xa0", "# ", "- ", "1. ", "```", "---", "===", "|-|-|", "    "]
    pieces += ["Cats purr. ", "Title", "a: b", "[a]: b", "<div>", "2. Big Title. ", "+++", "猫。"]
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 25)))
        document = Document.from_text(text, unit=unit, language="en")
        edges = [edge for block in document.blocks for edge in block[1:3]]
        assert edges == sorted(edges), text
        assert "".join("".join(document.units).split()) == "".join(text.split()), text
        for start, stop in document.spans.tolist():
            assert any(b.start <= start < stop <= b.stop for b in document.blocks), text

"""What a file shows or says beside the words of its body is compared too."""

import re
from dataclasses import replace

import docx
import numpy as np
import pytest

from multiseg import Document, diff
from multiseg.text import Aside, Block

EDIT = re.compile(r"\(\((.*?)\|(.*?)\)\)")
CUES = "WEBVTT\n\n00:01.000 --> 00:02.000\n{0}I agree.\n\n00:02.000 --> 00:0{1}.000\n{0}Go on.\n"
TABLE, ONE = "<table><tr><th>Goods<th>May<th>June", "1 wide, 1 high"


@pytest.mark.parametrize(
    ("suffix", "text", "found"),
    [
        ("vtt", CUES.format("<v ((Ann|Bob))>", 3), ("speaker", "Ann", "Bob")),
        ("vtt", CUES.format("((Ann|Bob)): ", 3).rsplit("\n\n", 1)[0], ("body", "Ann", "Bob")),
        (
            "vtt",
            CUES.format("", "((3|9))"),
            ("time", "00:02.000 to 00:03.000", "00:02.000 to 00:09.000"),
        ),
        ("html", '<p>Sign here.</p><img src="((a|b)).png">', ("picture", "a.png", "b.png")),
        ("csv", "price,text\n((5|9)),The goods are sold as seen.", ("field", "5", "9")),
        ("json", '{"paid": ((true|false)), "text": "It is sold."}', ("field", "true", "false")),
        (
            "html",
            '<main>Pay now.</main><footer><a href="/((a|b))">Terms</a></footer>',
            ("link", "/a", "/b"),
        ),
        ("html", "<title>((Draft|Final))</title><p>Pay now.", ("title", "Draft", "Final")),
        ("html", "<p>Go <ruby>上<rt>((ue|kami))</rt></ruby>.", ("reading", "ue", "kami")),
        ("html", "<p>Type <kbd>del((| ))*.o</kbd>.", ("code", "del*.o", "del *.o")),
        ("md", "Type `cp ((--|–))all` there.", ("code", "cp --all", "cp –all")),
        ("md", "Type `cp ((-|--))a` there.", ("body", "-", "--")),
        ("html", TABLE + "<tr><td>Tea<td(( colspan=2|))>5", ("cell", "2 wide, 1 high", ONE)),
        (
            "html",
            TABLE + "<tr><td>Tea<td>4<td((| rowspan=2))>5<tr><td>Jam<td>6",
            ("cell", ONE, "1 wide, 2 high"),
        ),
        ("html", TABLE + "<tr><td>Tea<td>((|<tr><td><td>))<td>5", ("body", "5", "5")),
    ],
)
def test_one_edit_is_one_change(tmp_path, suffix, text, found):
    paths = [tmp_path / f"{age}.{suffix}" for age in ("old", "new")]
    for side, path in enumerate(paths, 1):
        path.write_text(EDIT.sub(rf"\{side}", text), "utf-8")
    (change,) = changes = diff(*paths)
    assert (change.part, *change.words[0][:2]) == found
    assert all(changes.render(format, unfold=True) for format in ("text", "json", "html"))
    assert diff(paths[0], paths[0]) == []


@pytest.mark.parametrize(
    "page",
    [
        "<p>Pay <s>Fri((|</s><s>))day</s> and x<sup>a((|</sup><sup>))b</sup>.",
        "<p>See <a href=/a>our((|</a>)) ((|<a href=/a>))terms</a>.",
        "<p>Type ((|<code>))cp -5 “a”((|</code>)) and <code>b(( |   ))-c</code>.",
        # A column that no row uses is only a line in the grid.
        "<table><tr><th((| colspan=2))>Goods<th>May<tr><td((| colspan=2))>Tea<td>5",
    ],
)
def test_other_markup_for_the_same_look_is_no_change(tmp_path, page):
    for side in (1, 2):
        (tmp_path / f"{side}.html").write_text(EDIT.sub(rf"\{side}", page), "utf-8")
    assert diff(tmp_path / "1.html", tmp_path / "2.html") == []


@pytest.mark.parametrize(
    ("corner", "extent"), [((1, 2), "2 wide, 1 high"), ((2, 1), "1 wide, 2 high")]
)
def test_a_value_that_now_covers_more_cells_has_changed(tmp_path, corner, extent):
    file = docx.Document()
    table = file.add_table(3, 3)
    for row, texts in enumerate([("Goods", "May", "June"), ("Tea", "free"), ("Jam",)]):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    file.save(tmp_path / "old.docx")
    table.cell(1, 1).merge(table.cell(*corner))
    file.save(tmp_path / "new.docx")
    (change,) = diff(tmp_path / "old.docx", tmp_path / "new.docx")
    assert (change.new.headings[-1], change.new.text) == ("Cell “free”", extent)


def test_a_comment_under_another_clause_has_moved(tmp_path):
    for chosen in (0, 1):
        file = docx.Document()
        clauses = [file.add_paragraph(text) for text in ("1. Rent is due.", "2. Pets stay out.")]
        file.add_comment(clauses[chosen].runs, "Agreed.")
        file.save(tmp_path / f"{chosen}.docx")
    (change,) = diff(tmp_path / "0.docx", tmp_path / "1.docx")
    assert (change.kind, change.part, change.new.text) == ("moved", "comment", "Agreed.")


def paged(lines, asides, format="pdf", n_pages=1):
    """A document as a reader would give it, with all its text on the last page."""
    text = "\n\n".join(lines)
    blocks = [Block("paragraph", at := text.index(line), at + len(line)) for line in lines]
    return replace(
        Document.from_text(text, blocks=blocks),
        asides=tuple(asides),
        format=format,
        page_starts=np.zeros(n_pages, int) if format == "pdf" else None,
    )


def test_a_line_that_only_reads_like_an_entry_of_the_contents_is_compared():
    contents = [Aside("contents", f"{title} 2") for title in ("Late payment", "Notices")]
    old, new = (
        paged(["Read on.", "Fees follow.", f"Late payment {fee}", "End."], contents)
        for fee in (50, 90)
    )
    assert [change.notes for change in diff(old, new)] == [(("number", "50 → 90"),)]


def test_a_new_entry_of_contents_that_a_pdf_keeps_in_its_body_is_folded():
    titles = ["1. Late payment", "2. Site access"]
    source = paged(titles[:1], [Aside("contents", f"{titles[0]} 2")], "docx")
    printed = Document.from_text("\n\n".join([*(f"{title} … 2" for title in titles), *titles]))
    blocks = [b._replace(kind="paragraph", title="") for b in printed.blocks[:2]] + [
        b._replace(kind="heading", title=title)
        for b, title in zip(printed.blocks[2:], titles, strict=True)
    ]
    changes = diff(source, replace(printed, blocks=tuple(blocks), format="pdf"))
    assert [change.new.text for change in changes if not change.fold] == [titles[1]]


def test_a_name_that_a_pdf_tears_in_two_is_one_edit():
    rest = "shall keep a record of all the tolls."
    old = paged(["Read on.", f"Harwick {rest}"], [], "docx")
    (change,) = diff(old, paged(["Read on.", "Delmar", f"Freight {rest}"], []))
    assert [edit[:2] for edit in change.words] == [("Harwick", "Delmar\n\nFreight")]


def test_a_sum_at_the_foot_of_a_page_is_no_page_number():
    source = paged(["You owe:"], [Aside("page number", "#")], "docx")
    assert [change.new.text for change in diff(source, paged(["You owe:", "500"], []))] == ["500"]


@pytest.mark.parametrize("n_pages", [1, 3])
def test_a_version_in_a_footer_is_no_page_number(n_pages):
    feet = [Aside("footer", "Version 1", 0, page + 1) for page in range(n_pages)]
    printed = paged(["Pay now."], feet, n_pages=n_pages)
    same, later = (paged(["Pay now."], [Aside("footer", f"Version {k}")], "docx") for k in (1, 2))
    assert diff(printed, same) == []
    assert [change.notes for change in diff(printed, later)] == [(("number", "1 → 2"),)]

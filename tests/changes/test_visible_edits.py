"""In every format, one edit that a reader can see is listed, and an edit of layout is not."""

import html
import random
import textwrap
from dataclasses import dataclass, replace

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from multiseg import diff, read

SIGNS = [
    ("$500", "-$500"), ("USD 500", "-USD 500"), ("a + b", "a - b"), ("a * b", "a / b"),
    ("a - b", "a b"), ("C#", "C"), ("x_1", "x 1"), ("4.5", "45"), ("10-20", "1020"), ("5%", "5"),
    ("x < y", "x > y"), ("a | b", "a b"), ("net 30", "net 31"), ("fee", "Fee"), ("£7", "$7"),
    ("well-off", "well off"), ("so, then", "so then"), ("--force", "-force"), ("2 * 3", "2 3"),
]  # fmt: skip


@dataclass(frozen=True)
class Page:
    """What a reader sees."""

    paragraphs: tuple[str, ...]
    words: str
    row: tuple[str, ...] = ("Hall hire", "400", "")
    is_ticked: bool = False
    is_struck: bool = False
    target: str = "https://example.org/pay"
    footer: str = "This offer stands for 30 days"
    comment: str = "We accept this."
    code: str = "if late:\n    fee = a * b\nsend(fee)"

    @property
    def prose(self):
        return [*self.paragraphs, f"The ledger reads {self.words} on that line."]

    @property
    def rows(self):
        return [
            ("Entry", "Paid in", "Paid out"),
            ("Raffle", "75", "12"),
            self.row,
            ("Tea", "9", "4"),
        ]

    @property
    def tick(self):
        return f"{'☒' if self.is_ticked else '☐'} Send me the minutes."


ITEMS, LUNCH = ("A warm blanket", "A box of matches"), "Lunch is free."


def wrapped(text, rng):
    """No line starts with a sign, which Markdown would take for a list or a quote."""
    held = "".join(f"\0{w}" if not w[0].isalnum() else f" {w}" for w in text.split())[1:]
    return textwrap.fill(held, rng.randint(30, 90), break_on_hyphens=False).replace("\0", " ")


def as_text(page, rng, path):
    bullet = rng.choice("-*•")
    blocks = [wrapped(paragraph, rng) for paragraph in page.prose]
    blocks += ["\n".join(f"{bullet} {item}" for item in ITEMS), page.tick]
    path.write_text(
        ("\n" * rng.randint(2, 3)).join(blocks), "utf-8", newline=rng.choice(["\n", "\r\n"])
    )


def as_markdown(page, rng, path):
    bullet, mark, pad = rng.choice("-*+"), rng.choice(["", "*", "**", "_"]), " " * rng.randint(0, 3)
    rows = [f"|{pad}" + f"{pad}|{pad}".join(row) + f"{pad}|" for row in page.rows]
    code = rng.choice(
        [f"```\n{page.code}\n```", f"~~~~\n{page.code}\n~~~~", textwrap.indent(page.code, "    ")]
    )
    blocks = [
        rng.choice(["# Club rules", "## Club rules ##", "Club rules\n====="]),
        *(textwrap.indent(wrapped(p, rng), rng.choice(["", "> "])) for p in page.prose),
        "\n".join(f"{bullet} {mark}{item}{mark}" for item in ITEMS),
        rng.choice(["---", "* * *", "___"]),
        page.tick,
        "\n".join([rows[0], "|" + ("-" * rng.randint(1, 5) + "|") * 3, *rows[1:]]),
        f"~~{LUNCH}~~" if page.is_struck else LUNCH,
        f"Pay through [the office]({page.target}) first.",
        code,
    ]
    path.write_text("\n\n".join(blocks), "utf-8")


def as_html(page, rng, path):
    def tag(name, text):
        return f"<{name}>{text}</{name}>"

    style, gap = rng.choice(["b", "em", "span"]), rng.choice(["", "\n  "])
    blocks = [
        tag(rng.choice(["h1", "h2"]), "Club rules"),
        *(tag("p", html.escape(wrapped(paragraph, rng))) for paragraph in page.prose),
        tag("ul", gap.join(tag("li", tag(style, item)) for item in ITEMS)),
        tag("p", page.tick),
        tag("table", "".join(tag("tr", gap.join(tag("td", c) for c in r)) for r in page.rows)),
        tag("p", tag("s" if page.is_struck else style, LUNCH)),
        tag("p", f'Pay through <a href="{page.target}">the office</a> first.'),
        tag("pre", html.escape(page.code)),
    ]
    body = tag("main", gap.join(blocks)) + tag("footer", page.footer)
    path.write_text(f'<!DOCTYPE html><meta charset="utf-8">{body}', "utf-8")


def as_word(page, rng, path):
    file = docx.Document()
    file.add_heading("Club rules", rng.randint(1, 2))
    for text in page.prose:
        paragraph, cut = file.add_paragraph(), rng.randrange(len(text))
        paragraph.add_run(text[:cut]).bold = rng.random() < 0.5
        paragraph.add_run(text[cut:]).font.size = Pt(rng.randint(10, 12))
    for item in ITEMS:
        file.add_paragraph(item, "List Bullet")
    file.add_comment(file.add_paragraph(page.tick).runs, page.comment)
    for row, texts in zip(file.add_table(4, 3).rows, page.rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    file.add_paragraph().add_run(LUNCH).font.strike = page.is_struck
    key = file.part.relate_to(page.target, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    words = "<w:r><w:t>the office</w:t></w:r>"
    link = f'<w:hyperlink {nsdecls("w", "r")} r:id="{key}">{words}</w:hyperlink>'
    paragraph = file.add_paragraph("Pay through ")
    paragraph._p.append(parse_xml(link))
    paragraph.add_run(" first.")
    file.sections[0].footer.paragraphs[0].text = page.footer
    file.save(path)


def as_pdf(page, rng, path):
    """One page or several, whose lines are drawn one at a time, with a ruled table."""

    def show(x, y, text, size=10):
        return f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"

    pages, y, lowest = [show(60, 740, "Club rules", 16)], 710, rng.choice([100, 560, 620])
    width = rng.randint(60, 100)
    for paragraph in page.prose:
        for line in textwrap.wrap(paragraph, width, break_on_hyphens=False):
            if y < lowest:
                pages, y = [*pages, ""], 740
            pages[-1] += show(60, y, line)
            y -= 12
        y -= 12
    for row in page.rows:
        for column, text in enumerate(row):
            x = 60 + 120 * column
            pages[-1] += f"{x} {y - 6} 120 20 re S\n" + show(x + 4, y, text) * bool(text)
        y -= 20
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * k} 0 R" for k in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for drawing in pages:
        drawing += show(60, 30, page.footer, 8)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F{font}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    body = "".join(f"{k} 0 obj\n{content}\nendobj\n" for k, content in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF", newline="\n")


EDITS = {
    "cell": {"row": ("Hall hire", "", "400")},
    "digit": {"row": ("Hall hire", "408", "")},
    "tick": {"is_ticked": True},
    "struck": {"is_struck": True},
    "link": {"target": "https://example.net/pay"},
    "footer": {"footer": "This offer stands for 3 days"},
    "comment": {"comment": "We refuse this."},
    "code": {"code": "if late:\n    fee = a b\nsend(fee)"},
    "indent": {"code": "if late:\n    fee = a * b\n    send(fee)"},
}
# Each format's writer, and the edits that it can show.
FORMATS = {
    "txt": (as_text, "tick"),
    "md": (as_markdown, "cell digit tick struck link code indent"),
    "html": (as_html, "cell digit tick struck link footer code indent"),
    "docx": (as_word, "cell digit tick struck link footer comment"),
    "pdf": (as_pdf, "cell digit footer"),
}


@pytest.fixture
def written(tmp_path):
    def write(page, suffix, rng):
        path = tmp_path / f"rules.{suffix}"
        FORMATS[suffix][0](page, rng, path)
        return read(path, language="en")

    return write


@pytest.fixture
def prose(cats, banks):
    return tuple(" ".join(own[k : k + 4]) for own in (cats, banks) for k in (0, 4, 8))


@pytest.mark.parametrize("suffix", FORMATS)
def test_one_visible_edit_is_listed_and_layout_is_not(written, prose, suffix):
    rng = random.Random(suffix)
    for old, new in rng.sample(SIGNS, 4 if suffix == "docx" else len(SIGNS)):
        page = Page(prose, old)
        before = written(page, suffix, rng)
        assert str(diff(before, written(page, suffix, rng), language="en")).endswith(
            "No changes.\n"
        )
        (change,) = diff(before, written(replace(page, words=new), suffix, rng), language="en")
        assert new in " ".join(change.new.text.replace("\n>", "").split())
    for name in FORMATS[suffix][1].split():
        changes = diff(before, written(replace(page, **EDITS[name]), suffix, rng), language="en")
        assert [change.fold for change in changes] == [""], name
        assert changes.render("html")


@pytest.mark.parametrize(("first", "second"), [("md", "html"), ("html", "docx"), ("docx", "md")])
def test_what_both_formats_show_is_compared_across_them(written, prose, first, second):
    rng, page = random.Random(0), Page(prose, "$500", code="")
    before = written(page, first, rng)
    assert list(diff(before, written(page, second, rng))) == []
    for name in ("cell", "digit", "tick", "struck", "link"):
        assert len(diff(before, written(replace(page, **EDITS[name]), second, rng))) == 1, name


@pytest.mark.parametrize("seed", range(4))
def test_a_pdf_is_quiet_beside_its_source(written, prose, tmp_path, seed):
    page, file = Page(prose, "-$500"), docx.Document()
    file.add_heading("Club rules")
    for text in page.prose:
        file.add_paragraph(text)
    for row, texts in zip(file.add_table(4, 3).rows, page.rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    file.sections[0].footer.paragraphs[0].text = page.footer
    file.save(source := tmp_path / "source.docx")
    assert list(diff(written(page, "pdf", random.Random(seed)), source)) == []
    for name in ("cell", "footer"):
        assert diff(written(replace(page, **EDITS[name]), "pdf", random.Random(seed)), source)


def test_a_change_beside_the_body_says_where_it_lies(written, prose):
    rng, page = random.Random(0), Page(prose, "$500")
    edited = replace(page, **EDITS["footer"], **EDITS["comment"], **EDITS["link"])
    changes = diff(written(page, "docx", rng), written(edited, "docx", rng))
    assert [(change.part, change.new.headings, change.notes) for change in changes] == [
        ("comment", ("Club rules", "Comment"), (("opposite", "accept → refuse"),)),
        (
            "link",
            ("Club rules", "Link “the office”"),
            (("link", f"{page.target} → {edited.target}"),),
        ),
        ("footer", ("Footer",), (("number", "30 days → 3 days"),)),
    ]
    for change in changes:
        assert "".join(text for text, _ in change.runs("new")) == change.new.text

"""One handbook and one lease, as real programs save them. documents/make.py makes the files."""

import gzip
import io
import random
import re
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import pytest

import graphseg
from multiseg import TextPreparer, read
from multiseg.io.files import ReadError, limits
from multiseg.text import Places

pytestmark = pytest.mark.filterwarnings("error")

FOLDER = Path(__file__).parent / "documents"
PDFS = ["handbook-libreoffice.pdf", "handbook-chromium.pdf", "handbook-columns.pdf"]
COPIES = ["handbook.html", "handbook.docx", *PDFS]


def words(text):
    return re.findall(r"\w[\w-]*", text)


def texts(document, *kinds):
    return [document.text[b.start : b.stop] for b in document.blocks if b.kind in kinds]


def headings(document):
    return [(block.level, block.title) for block in document.blocks if block.kind == "heading"]


@pytest.mark.parametrize("name", COPIES)
def test_every_format_gives_the_same_words_and_blocks(name):
    source, copy = read(FOLDER / "handbook.md"), read(FOLDER / name)
    assert words(copy.text) == words(source.text)
    assert headings(copy) == headings(source)
    assert texts(copy, "item") == texts(source, "item")
    assert texts(copy, "code") == ["if borrowed:\n    sign(book)"]
    if name != "handbook-columns.pdf":  # whose cells are as close as its words
        assert texts(copy, "paragraph") == texts(source, "paragraph")
        assert texts(copy, "row")[2] == "| Half |  | twenty-five pounds |"


@pytest.mark.parametrize("name", COPIES)
def test_every_format_gives_the_same_chunks(name):
    source, copy = (graphseg.split(FOLDER / file) for file in ("handbook.md", name))
    assert len(source) > 4
    assert [words(s.text) for s in copy] == [words(s.text) for s in source]
    assert [s.headings for s in copy] == [s.headings for s in source]


def test_a_sentence_that_crosses_a_page_is_whole_and_on_both():
    document = read(FOLDER / "handbook-columns.pdf")
    pages = [Places(document).pages(*span) for span in document.spans.tolist()]
    crossing = [unit for unit, own in zip(document.units, pages, strict=True) if own == (1, 2)]
    assert len(crossing) == 1
    assert crossing[0] in read(FOLDER / "handbook.md").units
    segments = graphseg.split(document)
    assert (segments[0].pages[0], segments[-1].pages[-1]) == (1, len(document.page_starts))


def test_arabic_and_hebrew_come_in_the_order_of_reading():
    assert read(FOLDER / "right-to-left.pdf").units == [
        *["تنام القطة طوال اليوم وتصطاد في المساء عندما يهدأ البيت."] * 4,
        *["החתול ישן כל היום וצד בערב כאשר הבית שקט."] * 4,
    ]


def test_word_reads_changes_as_accepted_and_numbers_its_clauses():
    document = read(FOLDER / "lease.docx")
    assert headings(document) == [(1, "Lease of a plot"), (2, "Rent")]
    assert texts(document, "paragraph") == [
        "Either side may end the lease with thirty days of notice.[1]",
        "[1] Notice is given in writing.",
        "The rent is due in January.",
    ]
    assert texts(document, "row") == [
        "| Plot | Deposit | Rent |",
        "| Half |  | 25 |",
        "| Any other |  | 40 |",
    ]
    assert texts(document, "item") == [
        "1. The tenant shall:",
        "(a) weed the paths;",
        "(b) lock the gate.",
        "2. The landlord mends the fence.",
    ]


def lease_with(change, part="word/document.xml"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(FOLDER / "lease.docx") as old, zipfile.ZipFile(buffer, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return buffer.getvalue()


def word_file(body):
    return lease_with(lambda xml: re.sub("(?s)(?<=<w:body>).*(?=</w:body>)", body, xml))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


BOX = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
WORD_CASES = {
    "moved": (
        f"<w:p><w:moveFrom>{run('Old.')}</w:moveFrom><w:moveTo>{run('New.')}</w:moveTo></w:p>",
        "New.",
    ),
    "content control": (f"<w:sdt><w:sdtContent>{paragraph('In.')}</w:sdtContent></w:sdt>", "In."),
    "hidden": (f"<w:p>{run('Seen.')}{run('Unseen.', '<w:vanish/>')}</w:p>", "Seen."),
    "field": (f"<w:p><w:r><w:instrText>REF a</w:instrText></w:r>{run('Two.')}</w:p>", "Two."),
    "text box": (
        f"<w:p>{run('Body.')}<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
        f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:p>",
        "Body.\n\nBoxed.",
    ),
    "deleted row": (
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Old.')}</w:tc></w:tr>"
        f"<w:tr><w:tc>{paragraph('One.')}{paragraph('Two.')}</w:tc></w:tr></w:tbl>",
        "One.\n\nTwo.",
    ),
}


@pytest.mark.parametrize("case", WORD_CASES)
def test_word_gives_what_a_reader_sees(saved, case):
    body, text = WORD_CASES[case]
    assert read(saved("a.docx", word_file(body))).text == text


def test_headings_are_guessed_where_no_style_marks_them(saved):
    lines = ["1. Rent", "It is due in May.", "2. Notice Period. It is a month.", "Send it by post."]
    document = read(saved("a.docx", word_file("".join(map(paragraph, lines)))))
    assert headings(document) == [(1, "1. Rent"), (1, "2. Notice Period.")]


@pytest.mark.parametrize("name", ["handbook.docx", PDFS[0]])
def test_the_content_decides_the_format(saved, monkeypatch, name):
    data, text = (FOLDER / name).read_bytes(), read(FOLDER / name).text
    assert read(saved("a.txt", data)).text == text
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(data))))
    assert read("-").text == text


@pytest.mark.parametrize(
    ("name", "n_bytes", "cause"),
    [
        ("scanned.pdf", None, "scanned PDF.*OCR"),
        ("encrypted.pdf", None, "encrypted PDF"),
        ("lease.doc", None, r"old or encrypted Word.*\.docx"),
        ("lease.docx", 3000, "damaged Word"),
        (PDFS[0], 3000, "damaged or cut short PDF"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line(saved, name, n_bytes, cause):
    from click.testing import CliRunner

    from graphseg.cli import main

    path = saved(name, (FOLDER / name).read_bytes()[:n_bytes])
    result = CliRunner().invoke(main, ["split", str(path)])
    assert result.exit_code == 2
    assert re.fullmatch(f".*{name}: .*{cause}.*\n", result.stderr)


def test_another_zip_file_is_named_as_such(saved):
    path = saved("a.xlsx", b"")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("xl/workbook.xml", "<a/>")
    with pytest.raises(ReadError, match="zip file, but no Word file"):
        read(path)


@pytest.mark.parametrize(
    ("limit", "value", "name", "message"),
    [
        ("MAX_PDF_PAGES", 2, PDFS[0], "limit of 2 pages"),
        ("MAX_PDF_CHARS", 1000, PDFS[0], "limit of 1,000 characters"),
        ("MAX_WORD_MARKUP_BYTES", 10_000, "lease.docx", "unpacked.*limit of 0.01 MB"),
        ("MAX_WORD_BYTES", 10_000, "lease.docx", "0.01 MB with pictures"),
        ("MAX_HTML_BYTES", 1000, "handbook.html", "limit of 0.001 MB for HTML"),
    ],
)
def test_limits(monkeypatch, limit, value, name, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ReadError, match=message):
        read(FOLDER / name)


def test_damaged_word_markup_is_read_or_refused(saved):
    rng = random.Random(0)

    def damage(xml):
        pieces = re.split('("[^":]*"|<w:\\w+(?: [^<>]*)?/>)', xml)
        for index in rng.choices(range(1, len(pieces), 2), k=12):
            values = ['""', '"-1"', '"99999999"', '"²"', '"%9"', '"0"']
            pieces[index] = rng.choice(values) if pieces[index].startswith('"') else ""
        return "".join(pieces)

    n_read = 0
    for part in ["document", "styles", "numbering", "footnotes"] * 10:
        with warnings.catch_warnings(action="ignore"):
            try:
                n_read += (
                    "landlord" in read(saved("a", lease_with(damage, f"word/{part}.xml"))).text
                )
            except ReadError:
                continue
    assert n_read > 20


@pytest.mark.parametrize("name", ["handbook.md", "handbook.docx", PDFS[0]])
@pytest.mark.parametrize("input", ["filename", "content"])
def test_the_preparer_keeps_the_structure(name, input):
    source = read(FOLDER / name)
    preparer = TextPreparer(input=input, preprocessor=lambda text: text.replace("The ", "Our big "))
    (cleaned,) = preparer.transform([FOLDER / name if input == "filename" else source])
    assert cleaned.text == source.text.replace("The ", "Our big ")
    assert [(b.kind, b.level) for b in cleaned.blocks] == [(b.kind, b.level) for b in source.blocks]
    assert headings(cleaned)[-1] == (2, "Our big committee")
    assert [Places(cleaned).pages(b.start, b.stop) for b in cleaned.blocks] == [
        Places(source).pages(b.start, b.stop) for b in source.blocks
    ]
    (paragraphs,) = TextPreparer(unit="paragraph").transform([source])
    assert paragraphs.spans.tolist() == [[block.start, block.stop] for block in source.blocks]
    assert preparer.get_feature_names_out().tolist() == ["document"]


def test_plain_text_loads_no_other_reader(saved):
    code = "import sys, multiseg; multiseg.read(sys.argv[1]); print(*sys.modules)"
    path = saved("a.txt", "Cats purr.")
    loaded = subprocess.check_output([sys.executable, "-c", code, path], cwd=path.parent, text=True)
    libraries = {"chardet", "docx", "lxml", "markdown_it", "pypdfium2"}
    assert not libraries.intersection(loaded.split())

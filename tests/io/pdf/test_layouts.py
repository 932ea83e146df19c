"""Layouts that the fixtures' producers do not make, in PDFs that are drawn a line at a time."""

import random
import textwrap
import warnings

import pytest

from multiseg import read
from multiseg.io.files import ReadError

pytestmark = pytest.mark.filterwarnings("error")

FONTS = b"".join(
    b"/%s<</Type/Font/Subtype/Type1/BaseFont/%s>>" % pair
    for pair in [(b"R", b"Helvetica"), (b"B", b"Helvetica-Bold"), (b"C", b"Courier")]
)
# A font with no table from its shapes to letters.
FONTS += (
    b"/X<</Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts"
    b"[<</Type/Font/Subtype/CIDFontType2/BaseFont/X/FontDescriptor<</Flags 4>>>>]>>"
)
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"


def at(x, y, text, size=10, font="R"):
    return f"BT /{font} {size} Tf {x} {800 - y} Td ({text}) Tj ET"


def column(x, y, text, width=45):
    return [at(x, y + 12 * n, line) for n, line in enumerate(textwrap.wrap(text, width))]


def pdf(*pages, outline=()):
    """`outline` holds a title and a page's index for each bookmark."""
    first = 4 + 2 * len(pages)
    kids = b" ".join(b"%d 0 R" % number for number in range(4, first, 2))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
        b"<</First %d 0 R>>" % first,
    ]
    for page in pages:
        drawing = "\n".join(page).encode("latin-1")
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<%s>>>>"
            b"/Contents %d 0 R>>" % (FONTS, len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(drawing), drawing),
        ]
    for title, page in outline:
        fields = title.encode(), 4 + 2 * page, len(objects) + 2
        objects.append(b"<</Title(%s)/Dest[%d 0 R/Fit]/Next %d 0 R>>" % fields)
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


@pytest.fixture
def blocks(saved):
    def read_blocks(*pages, **options):
        document = read(saved("a.pdf", pdf(*pages, **options)))
        return [(b.kind, document.text[b.start : b.stop]) for b in document.blocks]

    return read_blocks


@pytest.mark.parametrize("order", ["by column", "by row", "backwards", "turned"])
def test_columns_are_read_in_order_however_they_are_drawn(blocks, cats, banks, order):
    first, second = " ".join(cats), " ".join(banks)
    left, right = column(50, 120, first), column(320, 120, second)
    n = min(len(left), len(right))
    drawn = {
        "by column": left + right,
        "by row": [line for pair in zip(left, right, strict=False) for line in pair]
        + left[n:]
        + right[n:],
        "backwards": right + left,
        "turned": left + right,
    }[order]
    turn = ["0 .7 -.7 0 600 0 cm"] if order == "turned" else []
    found = blocks([*turn, *drawn, at(50, 90, "Pets and money: a report on two unlike things", 18)])
    assert found[0] == ("heading", "Pets and money: a report on two unlike things")
    assert " ".join(text for _, text in found[1:]) == f"{first} {second}"


def test_heads_that_change_and_page_numbers_go_and_titles_stay(blocks, cats):
    pages = [
        [
            at(50, 40, f"{head} {n + 1}"),
            at(50, 100, head, 16),
            at(50, 130, cats[n]),
            at(300, 760, ["ii", "iii", "iv"][n]),
        ]
        for n, head in enumerate(["Food", "Sleep", "Play"])
    ]
    expected = [
        block
        for head, text in zip(["Food", "Sleep", "Play"], cats, strict=False)
        for block in [("heading", head), ("paragraph", text)]
    ]
    assert blocks(*pages) == expected


def test_a_notice_inside_a_wide_margin_goes(blocks, cats):
    foot = [at(50, 690, "Copyright 2025 Alder Street. All rights reserved.", 8)]
    pages = [
        [at(50, 90, "Alder Ltd."), *column(50, 130, cats[n]), *foot, at(300, 705, n + 1)]
        for n in range(3)
    ]
    assert " ".join(text for _, text in blocks(*pages)) == " ".join(cats[:3])


def test_pages_that_say_the_same_keep_their_text(blocks):
    assert blocks(*[[at(50, 50, "Cats purr.")]] * 4)[-1][1].endswith("Cats purr.")
    found = blocks(*[[at(72, 72, f"This is page {n}.")] for n in range(4)])
    assert " ".join(text for _, text in found).count("This is page") == 4


def test_a_footnote_waits_for_its_sentence_to_end(blocks, cats):
    text = " ".join(cats)
    lines = textwrap.wrap(text, 70)
    pages = [[at(50, 600 + 12 * n, line) for n, line in enumerate(lines[:5])]]
    pages[0].append(at(50, 700, "1 So the keeper says.", 8))
    pages.append([at(50, 100 + 12 * n, line) for n, line in enumerate(lines[5:])])
    assert blocks(*pages) == [("paragraph", text), ("paragraph", "1 So the keeper says.")]


def test_a_hyphen_stays_only_where_it_belongs(blocks):
    lines = [
        "A well-fed cat lives here and it is always a well-",
        "fed cat, which knows the streets of the neigh-",
        "bourhood and of the whole town on the Anglo-",
        "Welsh border. The neighbourhood likes the ani-",
        "mal.",
    ]
    ((_, text),) = blocks([at(50, 100 + 12 * n, line) for n, line in enumerate(lines)])
    assert [word for word in text.split() if "-" in word] == ["well-fed", "well-fed", "Anglo-Welsh"]
    assert (text.count("neighbourhood"), text.split()[-1]) == (2, "animal.")


def test_the_outline_finds_headings_in_plain_type(blocks, cats):
    page = [at(50, 100, "1 Sleep."), *column(50, 112, cats[0], 200), at(50, 124, "2 Food.")]
    found = blocks([*page, at(50, 136, cats[1])], outline=[("Sleep", 0), ("Food", 0), ("No", 0)])
    assert [text for kind, text in found if kind == "heading"] == ["1 Sleep.", "2 Food."]


def test_a_watermark_is_left_out(blocks, cats):
    mark = "q .7 .7 -.7 .7 300 0 cm " + at(100, 600, "DRAFT", 60) + " Q"
    found = blocks(*([mark, *column(50, 100, sentence)] for sentence in cats[:3]))
    assert " ".join(text for _, text in found) == " ".join(cats[:3])


def test_scanned_pages_are_named(blocks, cats):
    with pytest.warns(UserWarning, match="a.pdf: page 2 is scanned"):
        assert blocks([at(50, 100, cats[0])], [PICTURE]) == [("paragraph", cats[0])]
    with pytest.warns(UserWarning, match="page 1 is scanned"):
        blocks([PICTURE, at(50, 780, "Made with a scanner")])
    with pytest.raises(ReadError, match="scanned PDF"):
        blocks(*[[PICTURE, at(50, 780, "Made with a scanner")]] * 3)


def test_a_font_without_letters_is_not_read_as_text(blocks):
    glyphs = "".join(f"\\000\\{n % 7 + 14:03o}\\000\\044" for n in range(20))
    with pytest.raises(ReadError, match="fonts do not say which letters"):
        blocks([at(50, 100, glyphs, font="X")])


def test_no_word_of_any_layout_is_lost(saved):
    rng = random.Random(0)
    for _ in range(40):
        drawn = [f"w{n}x" for n in range(rng.randint(1, 60))]
        page = [
            at(
                rng.choice([50, 60, 200, 240]) + rng.random(),
                200 + 9 * n // rng.choice([1, 1, 2]) % 400,
                rng.choice(["", "1. ", "- ", "and so on for a long while "]) + word + " ",
                rng.choice([8, 10, 10, 10, 18]),
                rng.choice("RRRBC"),
            )
            for n, word in enumerate(drawn)
        ]
        with warnings.catch_warnings(action="ignore"):
            document = read(saved("a.pdf", pdf(page)))
        assert all(document.text.count(word) == 1 for word in drawn)

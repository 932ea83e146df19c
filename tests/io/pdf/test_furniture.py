"""What is set aside, and what only looks as if it should be."""

import textwrap

import pytest

pytestmark = pytest.mark.filterwarnings("error")


def test_heads_and_feet_lie_beside_the_body_with_their_pages(drawn, cats):
    for n in range(3):
        foot = drawn.at(70, 770, f"Offer valid for 30 days - Page {n + 1} of 3")
        drawn.page(drawn.at(70, 40, "Alder Ltd"), drawn.prose(100, [cats[n]]), foot)
    document = drawn.read()
    assert " ".join(document.text.split()) == " ".join(cats[:3])
    assert [(a.kind, a.text) for a in document.asides if a.page == 2] == [
        ("header", "Alder Ltd"),
        ("footer", "Offer valid for 30 days - Page # of #"),
        ("page number", "2 of 3"),
    ]


@pytest.mark.parametrize("y", [40, 700, 770])
@pytest.mark.parametrize(
    "lines",
    [
        ("Carried forward 310", "Carried forward 75", "Carried forward 1,900"),
        ("Balance: 40", "Balance: 40", "Balance: 55"),
        ("Invoice 2041", "Invoice 2042", "Invoice 2043"),
        ("Tenant: Ash", "Tenant: Birch", "Tenant: Cole"),
        ("310", "75", "19"),
        ("2019", "2020", "2021"),
        ("Balance 500", "Balance -500", "Balance 500"),
        ("Garden", "Floors 2", "Garage"),
    ],
)
def test_a_line_that_changes_stays_in_the_body(drawn, cats, lines, y):
    for n, line in enumerate(lines):
        drawn.page(drawn.prose(100, cats[3 * n : 3 * n + 3]), drawn.at(70, y, line))
    document = drawn.read()
    assert all(document.text.count(line) >= lines.count(line) for line in lines)
    assert not document.asides


@pytest.mark.parametrize(
    ("line", "y", "font"), [("Question {}", 50, "B"), ("Amount due: 120", 660, "R")]
)
def test_a_title_or_an_amount_that_repeats_stays_in_the_body(drawn, cats, line, y, font):
    for n in range(3):
        drawn.page(drawn.prose(100, [cats[n]]), drawn.at(70, y, line.format(n + 1), font=font))
    assert not drawn.read().asides


def test_a_head_may_name_its_section(drawn, cats):
    for n, title in enumerate(["Food", "Sleep", "Play"]):
        head = drawn.at(70, 40, f"Cat care | {title}")
        drawn.page(head, drawn.at(70, 100, title, 16), drawn.prose(130, [cats[n]]))
    assert drawn.asides("header") == [f"Cat care | {title}" for title in drawn.blocks("heading")]
    assert len(drawn.asides("header")) == 3


@pytest.mark.parametrize(("x", "step"), [(45, 1), (45, 5), (560, 5)])
def test_line_numbers_are_set_aside(drawn, cats, x, step):
    lines = textwrap.wrap(" ".join(cats), 46)
    numbers = range(step, len(lines) + 1, step)
    drawn.page(drawn.prose(112, lines), *(drawn.at(x, 100 + 12 * n, n, 8) for n in numbers))
    assert " ".join(drawn.blocks()) == " ".join(cats)
    assert drawn.asides("line number") == [" ".join(map(str, numbers))]


def test_a_numbered_column_is_no_count_of_lines(drawn):
    names = ["Spade", "Rake", "Hoe", "Saw", "Sieve", "Fork"]
    drawn.page(
        *(
            drawn.at(x, 100 + 14 * n, t)
            for n, name in enumerate(names)
            for x, t in ((70, n + 1), (120, name))
        )
    )
    assert drawn.blocks() == [f"| {n} | {name} |" for n, name in enumerate(names, 1)]


@pytest.mark.parametrize(("numbers", "is_contents"), [((2, 3, 4), True), ((15, 40, 90), False)])
def test_contents_lead_to_pages_and_prices_do_not(drawn, cats, numbers, is_contents):
    titles = ["Feeding", "Grooming", "Boarding"]
    entries = [f"{title} {'.' * 40} {n}" for title, n in zip(titles, numbers, strict=True)]
    drawn.page(drawn.prose(70, cats[3:5]), drawn.prose(130, entries))
    for title, text in zip(titles, cats, strict=False):
        drawn.page(drawn.at(70, 100, title, 16), drawn.prose(130, [text]))
    assert drawn.asides("contents") == ["Feeding 2", "Grooming 3", "Boarding 4"] * is_contents
    assert drawn.read().text.count("Grooming") == 2 - is_contents


def test_comments_and_links_are_kept(drawn):
    notes = [
        f"/Subtype/Text/Rect{drawn.box(20, 90, 40, 110)}/Contents(Ask for more.)",
        f"/Subtype/Text/F 2/Rect{drawn.box(20, 90, 40, 110)}/Contents(Hidden.)",
        f"/Subtype/Link/Rect{drawn.box(148, 90, 172, 103)}/A<</S/URI/URI(https://example.org/a)>>",
    ]
    annotations = "".join(f"<<{note}>>" for note in notes)
    drawn.page(drawn.at(70, 100, "Sign here or here.", font="C"), entries=f"/Annots[{annotations}]")
    document = drawn.read()
    assert [(a.kind, a.text, a.page) for a in document.asides] == [("comment", "Ask for more.", 1)]
    assert list(document.links) == [(13, 17, "https://example.org/a")]

import pytest

from multiseg import Document
from multiseg.text import Outline, readable_units, written_units


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("## A *big* hall ##\n\nText.", "A big hall\n\nText."),
        ("**Pay now. Or leave.** Then `go`.", "Pay now. Or leave. Then go."),
        ("See [the list. It is long](a.md 'One. Two').", "See the list. It is long."),
        ("![A cat](c.png) and [it][1] [x].\n\n[1]: b.md", "A cat and it [x].\n\n[1]: b.md"),
        ("> One line.\n> _Another_ one.", "One line.\nAnother one."),
        ("* Cups\n* Pans\n\n---\n\nEnd", "• Cups\n• Pans\n\n\n\nEnd"),
        ("```sh\nrm *.a *.b\n```", "rm *.a *.b"),
        ("| a | b |\n|---|:-:|\n| **1** | -2 |", "a | b\n1 | -2"),
        (r"2 \* 3 &amp; snake_case_name, 4 * 5", "2 * 3 & snake_case_name, 4 * 5"),
        ("A <b>tag</b> and ~~ten~~ nine.", "A <b>tag</b> and ~~ten~~ nine."),
    ],
)
def test_markdown_loses_its_marks_and_nothing_else(written, shown):
    document = Document.from_text(written, name="a.md")
    assert "".join(written_units(document)) == written
    assert "".join(readable_units(document)) == shown
    assert len(readable_units(document)) == len(document)


def test_plain_text_keeps_its_signs():
    document = Document.from_text("Fees\n----\n\nPay 2*3*4 [sic] for _each_.", name="a.txt")
    assert "".join(readable_units(document)) == "Fees\n\nPay 2*3*4 [sic] for _each_."


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("# 5. End\n\n5.1. It ends.\n\n6. it is over. Here", ("6.",)),
        ("# 5. End\n\n## 5.1. Now\n\nIt ends.\n\n5.2. it is over. Here", ("5. End", "5.2.")),
        ("# 1. Rent\n\n1. pay it\n2. keep it. Here", ("1. Rent", "2.")),
        ("# Steps\n\n1. boil it\n2. pour it\n\nHere", ("Steps",)),
        ("# Lease\n\n1. pay it\n\nOn time.\n\n2. keep it\n\nHere", ("Lease", "2.")),
    ],
)
def test_a_clause_ends_the_heading_that_it_follows_and_a_list_ends_itself(text, path):
    assert Outline(Document.from_text(text)).path(text.index("Here")) == path

"""Signs are passed over only where they are markup."""

import pytest

from multiseg import Document, diff


def markdown(text):
    return Document.from_text("# Notes\n\n" + text, name="notes.md")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Call `__init__` now.", "Call `init` now."),
        ("Use snake_case_name here.", "Use snakecasename here."),
        ("It is 2 * 3 * 4.", "It is 2 3 4."),
        ("It is \\*free\\*.", "It is *free*."),
        ("See issue #5.", "See issue 5."),
        ("```\n# setup\nrun\n```", "```\nsetup\nrun\n```"),
        ("```\n- a\n---\n```", "```\n- a\n```"),
        ("- [ ] Sign it.", "- [x] Sign it."),
        ("It is <del>free</del>.", "It is free."),
        ("It is un~~paid~~.", "It is ~~unpaid~~."),
        ("It is xⁿ.", "It is xn."),
        ("If a &lt; b.", "If a &gt; b."),
        ("|a|b|\n|-|-|\n|2*3|4*5|", "|a|b|\n|-|-|\n|23|45|"),
        ("|a|b|\n|-|-|\n|-|5|", "|a|b|\n|-|-|\n||5|"),
        ("|a|b|\n|-|-|\n|x|y|", "|a|b|\n|-|-|\n|x y||"),
        ("See [it][1].\n\n[1]: https://a.example", "See [it][1].\n\n[1]: https://b.example"),
        ("It is now\nhere.", "It is nowhere."),
        ("○ Yes\n○ No", "● Yes\n○ No"),
        ("It is <span>not</span> free.", "It is <span hidden>not</span> free."),
        ("○ I agree.", "● I agree."),
        ("■ Yes\n▫ No", "▫ Yes\n■ No"),
        ("\uf0a8 I agree.", "\uf0fe I agree."),
        ("```\nrm -r /tmp\n```", "```\nrm -r / tmp\n```"),
        ("```\n# note\nrun()\n```", "```\n# note run()\n```"),
        ('```\nsay("a")\n```', "```\nsay(“a”)\n```"),
        ("It is .5 percent.", "It is. 5 percent."),
        ("Pay 100 now.", "Pay \u202e100\u202c now."),
        ("- Banned\n  - dogs\n  - cats", "- Banned\n  - dogs\n- cats"),
    ],
)
def test_a_sign_that_is_no_markup_counts(old, new):
    assert diff(markdown(old), markdown(new))
    assert diff(markdown(new), markdown(old))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It is **un**paid, in `cash`.", "It is unpaid, in cash."),
        ("Fish &amp; chips\\\nfor 2\\*3.", "Fish & chips for 2\\*3."),
        ("See <https://a.example/%C3%A9> *now*.", "See https://a.example/%C3%A9 now."),
        ("> - *One\n>   two*\n> - Three", "* One two\n* Three"),
        ("- [x] Sign it.", "☒ Sign it."),
        ("It is <del>all free</del>.", "It is ~~all~~ ~~free~~."),
        ("a | b\n--|--\nx | y", "| a | b |\n|:--|--:|\n| x | y |"),
        ("Sign: _____ here.", "Sign: __________ here."),
        ("```\nrun it (twice)\nnow\n```", "run it (twice) now"),
        ("● One\n● Two", "- One\n- Two"),
        ("● One\n● Two", "○ One\n○ Two"),
        ("Keys ........ four", "Keys .....\n... four"),
        ("One<br>two <b>th</b>ree.", "One two three."),
    ],
)
def test_markup_is_layout(old, new):
    assert list(diff(markdown(old), markdown(new))) == []


def test_a_sign_that_wrapping_put_first_is_no_bullet():
    assert diff("The sum is the price\n- the rebate.", "The sum is the price\n+ the rebate.")
    assert diff("Balance:\n\n500\n\nEnd.", "Balance:\n\n- 500\n\nEnd.")
    assert diff("Changes:\n\n+ 500 fee\n+ 20 tax", "Changes:\n\n- 500 fee\n- 20 tax")
    assert not diff("The sum is:\n- the rebate.", "The sum is: - the rebate.")


def test_a_hyphen_counts_between_formats_that_break_no_words():
    old = Document.from_text("They resign today.", name="a.md")
    assert diff(old, Document.from_text("They re-sign today.", name="b.docx"))


def test_a_new_column_moves_no_value():
    old, new = "|Item|Fee|\n|-|-|\n|Hall|400|", "|Item|Days|Fee|\n|-|-|-|\n|Hall||400|"
    (change,) = diff(markdown(old), markdown(new))
    assert [(edit.old, edit.new) for edit in change.words] == [("", "Days")]


@pytest.mark.parametrize("opening", ["- ", "> "])
@pytest.mark.parametrize("depth", [10, 19, 20, 21, 60])
def test_headings_after_deep_nesting_are_found(opening, depth):
    nested = "".join(f"{opening.replace('-', ' ') * k}{opening}Box\n" for k in range(depth))
    blocks = markdown(f"{nested}\n## Cellar\n\nIt is damp.").blocks
    assert [block.title for block in blocks if block.kind == "heading"] == ["Notes", "Cellar"]


def test_a_pdf_may_print_capitals_and_raise_a_notes_mark():
    source = Document.from_text("Late fees\n\nPay now.[1] Then go.", name="a.docx")
    printed = "LATE FEES\n\nPay now.¹ Then go."
    assert list(diff(Document.from_text(printed, name="a.pdf"), source)) == []
    assert len(diff(Document.from_text(printed, name="b.docx"), source)) == 2
    short = {"a.pdf": "It is a test¹.", "a.docx": "It is a test[1]."}
    assert diff(*(Document.from_text(text, name=name) for name, text in short.items())) == []

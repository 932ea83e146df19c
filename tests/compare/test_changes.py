"""`diff`: what it finds, what it passes over, and what always holds of its result."""

import json
import random
import textwrap
import unicodedata
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from markdown_it import MarkdownIt

from multiseg import Document, align, diff
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._links import Link, in_order, one
from multiseg.compare.changes._shown import Shown
from multiseg.compare.changes._tokens import token_pair


def paragraphs(*groups):
    return "\n\n".join(map(" ".join, groups)) + "\n"


def summary(changes):
    return [(change.kind, (change.new or change.old).text) for change in changes]


def edits(changes):
    return [(edit.old, edit.new, edit.alerts) for change in changes for edit in change.words]


def test_each_kind_of_change(cats, banks, volcanoes):
    raised = banks[0].replace("raised", "cut")
    old = paragraphs(cats, banks)
    new = paragraphs([*cats[1:6], volcanoes[0], *cats[7:]], [raised, *banks[1:], cats[0]])
    changes = diff(old, new)
    assert summary(changes) == [
        ("removed", cats[6]),
        ("added", volcanoes[0]),
        ("changed", raised),
        ("moved", cats[0]),
    ]
    assert edits(changes) == [("raised", "cut", ("term",))]
    assert (changes[0].new, changes[1].old) == (None, None)


@pytest.mark.parametrize(
    ("old", "new", "alerts"),
    [
        ("within 30 days", "within 60 days", ("number",)),
        ("within thirty days", "within sixty days", ("number",)),
        ("at 1,000.50 each", "at 1.000,50 each", ("number",)),
        ("at 5 degrees", "at -5 degrees", ("number",)),
        ("at $5 each", "at €5 each", ("number",)),
        ("at 102 each", "at 10² each", ("number",)),
        ("on 10-20 days", "on 1020 days", ("number",)),
        ("by 3 May", "by 3 June", ("date",)),
        ("by 3 May", "by 4 May", ("date",)),
        ("by 2024-05-03", "by 2024-06-03", ("date",)),
        ("if it is late", "if it is not late", ("negation",)),
        ("if it is late", "if it isn’t late", ("negation",)),
        ("where lawful", "where unlawful", ("negation",)),
        ("on exclusive terms", "on non-exclusive terms", ("negation",)),
        ("to the buyer", "to the Buyer", ()),
        ("if x > 5", "if x < 5", ("bound",)),
        ("and resign", "and re-sign", ("term",)),
    ],
)
def test_a_small_edit_in_a_long_text_is_never_hidden(cats, old, new, alerts):
    sentence = "The seller of the goods shall return the whole of the deposit {} and say so."
    (change,) = diff(*(paragraphs(cats, [sentence.format(words)]) for words in (old, new)))
    assert (change.kind, change.alerts) == ("changed", alerts)


def test_clauses_that_swap_their_numbers_have_changed_and_not_moved(cats, banks):
    clause = "Notice must be given {} days ahead."
    old, new = (
        paragraphs([*cats, clause.format(a)], [*banks, clause.format(b)], cats[:1])
        for a, b in ((30, 60), (60, 30))
    )
    assert edits(diff(old, new)) == [("30", "60", ("number",)), ("60", "30", ("number",))]


def test_a_number_that_changes_in_a_moved_section_is_found(cats, banks, volcanoes):
    old = paragraphs([*cats[:3], "It costs 5 crowns.", *cats[3:6]], banks, volcanoes)
    new = paragraphs(banks, volcanoes, [*cats[:3], "It costs 6 crowns.", *cats[3:6]])
    changes = diff(old, new)
    assert [(c.kind, c.moved) for c in changes] == [
        (k, True) for k in ("moved", "changed", "moved")
    ]
    assert edits(changes) == [("5", "6", ("number",))]


def test_a_split_sentence_is_one_change(cats):
    old = "The vet checks the teeth of each animal, and the owner then pays at the desk."
    new = "The vet checks the teeth of each animal. The owner then pays at the desk."
    assert summary(diff(paragraphs(cats, [old]), paragraphs(cats, [new]))) == [("changed", new)]


def test_a_sentence_put_after_a_colon_is_added(cats, banks):
    opening = "The keeper lists these rules:"
    old, new = paragraphs([opening], cats), paragraphs([opening, banks[0]], cats)
    assert summary(diff(old, new)) == [("added", banks[0])]


def test_a_rewritten_paragraph_is_paired_by_its_topic(cats, banks, volcanoes):
    old, new = (paragraphs(cats, half, banks) for half in (volcanoes[:3], volcanoes[5:8]))
    assert {change.kind for change in diff(old, new)} == {"changed"}


@pytest.mark.parametrize("width", [12, 25, 40, 72, 200])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_rewrapping_is_no_change_and_moves_none(cats, banks, width, line_end):
    text = paragraphs(cats, ["A well-fed cat - so Dr. Lee says - weighs 4-5 kg, or > 9 lb."], banks)
    blocks = (textwrap.fill(block, width, break_long_words=False) for block in text.split("\n\n"))
    wrapped = "\n\n".join(blocks).replace("\n", line_end)
    assert diff(text, wrapped) == []
    assert edits(diff(text, wrapped.replace("sofa", "rug"))) == [("sofa", "rug", ())]
    assert len(diff(text, wrapped.replace("sofa", "rug"))) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('It\'s "fine" -- so far...', "It’s “ﬁne” — so far…"),
        ("Le café est fermé.", unicodedata.normalize("NFD", "Le café est fermé.")),
        ("Ask about termination now.", "Ask about termi-\nnation now."),
        ("Ask about termination now.", "Ask about termi\xadnation\xa0now."),
        ("Fees\n\nPay now.\n\n• one\n• two", "# Fees\n\n> **Pay** _now_.\n\n---\n\n- one\n- two"),
        ("猫喜欢在白天睡觉。", "猫喜欢在\n白天睡觉。"),
        ("", " \n"),
    ],
)
def test_typography_and_markup_are_no_change(old, new):
    assert diff(old, new) == diff(new, old) == []


def test_a_links_address_counts_only_within_one_format():
    def named(text, name):
        return Document.from_text(text, name=name)

    linked = named("See [the rules](https://example.org/a) first.", "a.md")
    assert diff(linked, named("See the rules first.", "b.docx")) == []
    assert edits(diff(linked, named(linked.text.replace("/a", "/b"), "b.md"))) == [("a", "b", ())]


def test_a_break_between_digits_counts_across_formats():
    old = Document.from_text("Take 1.5-2 doses of the well-known syrup.", name="a.pdf")
    new = Document.from_text("Take 1.52 doses of the wellknown syrup.", name="b.docx")
    assert edits(diff(old, new)) == [("1.5-2", "1.52", ("number",))]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("买方可以退货。期限为30天。", "买方不可以退货。期限为30天。", ("", "不", ("negation",))),
        ("Der Käufer darf die Ware zurückgeben.", "Der Käufer darf die Ware nicht zurückgeben.",
         ("", "nicht", ("negation",))),
        ("बिल्ली दिन में सोती है।", "बिल्ली रात में सोती है।", ("दिन", "रात", ())),
    ],
)  # fmt: skip
def test_other_languages(old, new, found):
    assert edits(diff(old, new)) == [found]


def test_changes_are_placed_by_clause_and_page(cats, banks, volcanoes):
    old = paragraphs(["1. Cats.", *cats], ["2. Banks.", *banks], ["(a) Keep 5 crowns."])
    new = paragraphs(
        ["1. Cats.", *cats], ["2. Lava.", *volcanoes], ["3. Banks.", *banks], ["(a) Keep 9 crowns."]
    )
    paged = replace(Document.from_text(new), page_starts=np.array([0, new.index("3. B")]))
    assert [
        (c.kind, c.new.headings, c.new.pages, c.is_section, c.alerts) for c in diff(old, paged)
    ] == [
        ("added", ("2. Lava",), (1,), True, ()),
        ("changed", ("3. Banks",), (2,), False, ()),
        ("changed", ("3. Banks", "(a)"), (2,), False, ("number",)),
    ]


def test_text_put_into_a_kept_section_is_no_section(cats, banks, volcanoes):
    old = paragraphs(["# Cats"], cats, ["# Banks"], banks)
    new = paragraphs(["# Cats"], cats, volcanoes)
    assert [(c.kind, c.is_section) for c in diff(old, new)] == [("removed", True), ("added", False)]


def test_a_heading_in_the_plural_opens_no_new_section(cats, volcanoes):
    old = paragraphs(["# Cats"], cats, ["# Question and Answer"], ["None came."])
    new = paragraphs(["# Cats"], cats, ["# Questions and Answers"], ["None came."], volcanoes)
    assert [(c.kind, c.is_section) for c in diff(old, new)] == [
        ("changed", False),
        ("added", False),
    ]


def test_one_of_many_equal_sentences(cats):
    many = [cats[0]] * 300
    assert summary(diff(paragraphs(many), paragraphs(many[1:]))) == [("removed", cats[0])]
    old, new = paragraphs([cats[1], *many, cats[2]]), paragraphs([cats[3], *many, cats[4]])
    assert not any(cats[0] in text for _, text in summary(diff(old, new)))


@pytest.mark.parametrize("seed", range(15))
def test_a_scripts_edits_are_given_back(cats, banks, volcanoes, seed):
    rng, old = random.Random(seed), cats + banks
    new, added = list(old), rng.choice(volcanoes)
    removed, moved = new.pop(rng.randrange(24)), new.pop(rng.randrange(8))
    new.insert(rng.randrange(14, 22), moved)
    new.insert(rng.randrange(24), added)
    found = summary(diff(paragraphs(old), paragraphs(new)))
    assert sorted(found) == [("added", added), ("moved", moved), ("removed", removed)]


WORDS = ["Cats", "purr", "not", "the", "5", "fee", "Banks lend money.", "Lava is hot.", "1.", "é"]
SIGNS = [". ", ", ", " ", "\n", "\n\n", "-", "# ", "* ", "(a) ", ": ", "\r\n", "猫", "\u0301", "|"]
SIGNS += [
    "**",
    "`",
    "~~",
    "[a](b)",
    "\n|a|b|\n|-|-|\n|",
    "\n```\n  ",
    "&amp;",
    "Section 1 ",
    "\n2. ",
]
TEXTS = st.lists(st.sampled_from([*(f"{word} " for word in WORDS), *SIGNS]), max_size=40).map(
    "".join
)


@given(TEXTS, TEXTS, TEXTS)
def test_changes_are_true_to_the_texts_and_leave_equal_words(shared, first, second):
    texts = shared + first, second + shared
    changes = diff(*texts)
    left, formats = [], Formats.of(changes.old, changes.new)
    shown = [Shown.of(document, formats.old, formats) for document in (changes.old, changes.new)]
    pair = token_pair(*shown, formats)
    for side, text in zip(("old", "new"), texts, strict=True):
        passages = [getattr(change, side) for change in changes if getattr(change, side)]
        spans = sorted((passage.start_char, passage.stop_char) for passage in passages)
        assert all(text[p.start_char : p.stop_char] == p.text != "" for p in passages)
        assert all(before[1] <= after[0] for before, after in pairwise(spans))
        joined = ["".join(run for run, _ in change.runs(side)) for change in changes]
        assert list(filter(None, joined)) == [passage.text for passage in passages]
        tokens = pair[side == "new"]
        outside = [not any(a <= start < b for a, b in spans) for start in tokens.starts]
        # A blank is a token only in code, and so has no partner where the same words are prose.
        words = "".join(np.array(tokens.keys)[np.array(outside, bool)]).split()
        left.append("".join(words).replace("-", ""))
    assert left[0] == left[1]
    assert all(bool(change.words) == (change.kind == "changed") for change in changes)
    assert len(json.loads(changes.render("json"))["changes"]) == len(changes)
    assert all(changes.render(format, context=1) for format in ("text", "markdown", "html"))


@given(st.permutations(range(7)), st.lists(st.integers(1, 9), min_size=7, max_size=7))
def test_the_links_that_stay_are_the_heaviest_that_can(order, weights):
    links = [Link(one(i), one(j)) for i, j in enumerate(order)]
    chosen = sorted(link.old.start for link in in_order(links, weights))
    rising = [
        rows
        for size in range(8)
        for rows in combinations(range(7), size)
        if all(order[a] < order[b] for a, b in pairwise(rows))
    ]
    assert tuple(chosen) in rising
    assert sum(weights[i] for i in chosen) == max(sum(weights[i] for i in r) for r in rising)


def test_the_redline_keeps_the_blanks_of_both_versions():
    changes = diff("Cats, at dusk, hunt small mice here.", "Cats, at dusk hunt mice here now.")
    assert "Cats, at dusk[-,-] hunt [-small-] mice here {+now+}." in str(changes)


def test_users_text_stays_text_in_every_format(cats):
    hostile = "<script>go()</script> [a](b) \x1b[2J \ud800 `x` and so on."
    old = Document.from_text(paragraphs(cats), name="<b>\x1b.txt")
    changes = diff(old, paragraphs(cats, [hostile]))
    assert "\x1b" not in changes.render("text")
    page = MarkdownIt().render(changes.render("markdown"))
    assert not any(tag in page for tag in ("<script", "<a ", "<b>", "<code", "\x1b"))
    assert "<script>go" not in changes.render("html")
    assert json.loads(changes.render("json").encode())["changes"][0]["new"]["text"] == hostile


def test_a_wrong_source_or_format_is_named():
    with pytest.raises(ValueError, match="A source is a text"):
        diff(["One."], "Two.")
    with pytest.raises(ValueError, match="'markdown'"):
        diff("One.", "Two.").render("csv")


def test_sentences_of_a_shared_topic_that_one_source_has(cats, banks):
    extra = "Tabby strays roam the harbour docks in Lisbon."
    a = [*cats[:6], "A cat sleeps for 15 hours.", "A cat is fond of warm milk.", *cats[6:]]
    b = [
        *cats[:6],
        "A cat sleeps for 12 hours.",
        "A cat is not fond of warm milk.",
        extra,
        *cats[6:],
    ]
    comparison = align([paragraphs(a, banks), paragraphs(b)])
    first, second = (
        [p.text for segment in own for p in segment.unmatched] for own in comparison.segmentations
    )
    assert (first, second) == (a[6:8], b[6:9])


def test_a_negated_copy_is_not_matched_through_its_neighbours():
    terms = Path(__file__).parents[2] / "examples" / "terms"
    new = align([terms / "old.md", terms / "new.md"]).segmentations[1]
    unmatched = [passage.text for segment in new for passage in segment.unmatched]
    assert "You may not lend a tool to a neighbour." in unmatched
    assert "A loan lasts 14 days." not in unmatched

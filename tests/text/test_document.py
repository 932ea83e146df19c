import textwrap

import numpy as np
import pytest
from hypothesis import given, strategies as st

from multiseg import Document
from multiseg.results._segments import build_segmentation
from multiseg.text._document import split_units, word_counts

LAYOUTS = {
    "one line": " ".join,
    "one a line": "\n".join,
    "paragraphs": lambda s: "\n\n".join(" ".join(s[i : i + 3]) for i in range(0, len(s), 3)),
    "hard-wrapped": lambda s: textwrap.fill(" ".join(s), 72),
    "capitals": lambda s: " ".join(s).upper(),
    "wrapped capitals": lambda s: textwrap.fill(" ".join(s).upper(), 72),
}
TEXTS = st.text(st.sampled_from([*'ab A.!?"(#-\n\r\t猫。\0\ud800😀']), max_size=80)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_does_not_change_the_sentences(layout, line_end, cats, banks):
    text = LAYOUTS[layout](cats + banks).replace("\n", line_end)
    found = [" ".join(unit.lower().split()) for unit in Document.from_text(text).units]
    assert found == [sentence.lower() for sentence in cats + banks]


def test_headings_and_list_items_are_units():
    text = "# Care\nfeed the cat daily\n- fish\n- milk\n\nDr. Lee agrees."
    units = ["# Care", "feed the cat daily", "- fish", "- milk", "Dr. Lee agrees."]
    assert Document.from_text(text).units == units


def test_unpunctuated_text_is_cut_into_short_pieces():
    counts = word_counts(Document.from_text("the cat sat on a mat " * 50))
    assert counts.sum() == 300
    assert counts.max() <= 20


@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n", "\n"])
def test_paragraph_units(gap):
    document = Document.from_text(f"One here. Two here.{gap}Three here.", unit="paragraph")
    assert document.units == ["One here. Two here.", "Three here."]


@given(TEXTS, st.sampled_from(["sentence", "paragraph"]))
def test_units_hold_all_the_text_in_order(text, unit):
    document = Document.from_text(text, unit=unit)
    assert (np.diff(document.spans.ravel()) >= 0).all()
    visible = "".join(text.replace("\0", "").split())
    assert "".join("".join(document.units).replace("\0", "").split()) == visible


@given(TEXTS, st.randoms(use_true_random=False))
def test_segments_join_to_the_text(text, random):
    document = Document.from_text(text)
    labels = np.cumsum([random.random() < 0.5 for _ in range(len(document))], dtype=int)
    segmentation = build_segmentation(document, labels, [()] * (len(document) + 1))
    assert segmentation.labels.tolist() == labels.tolist()
    assert all(s.text and text[s.start_char : s.stop_char] == s.text for s in segmentation)
    assert "".join(s.text for s in segmentation) == (text if len(document) else "")


def test_given_units_are_kept_as_they_are():
    document = Document.from_units([" a. b. ", "", "c"])
    assert (document.text, document.units) == (" a. b. \n\nc", [" a. b. ", "", "c"])


def test_times_must_match_the_units():
    with pytest.raises(ValueError, match="each of the 2 units"):
        Document.from_units(["a", "b"], times=[(0, 1)])


def test_split_units_shares_out_the_time():
    document = split_units(Document.from_units(["aaaa bbbbb", "c"], times=[(0, 10), (12, 13)]), [5])
    assert document.units == ["aaaa", "bbbbb", "c"]
    assert document.times.tolist() == [[0, 5], [5, 10], [12, 13]]


def test_a_word_that_looks_like_an_abbreviation_can_end_a_sentence():
    assert Document.from_text("The cat is fed. It sleeps.").units == [
        "The cat is fed.",
        "It sleeps.",
    ]

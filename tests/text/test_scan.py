import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multiseg.text._scan import match_cues, opener_scores, scan, word_starts


@given(st.text(st.characters(max_codepoint=127), max_size=200))
def test_scan_matches_its_plain_twin(text):
    words, word_ids, starts, stops = scan(text)
    matches = list(re.finditer("[a-z0-9]+", text.lower()))
    assert list(zip(starts, stops, strict=True)) == [m.span() for m in matches]
    assert [words[i] for i in word_ids] == [m[0][:48] for m in matches]
    assert words == list(dict.fromkeys(m[0][:48] for m in matches))


@given(st.text(st.characters(max_codepoint=0xDFF), max_size=200))
def test_word_starts_matches_its_plain_twin(text):
    assert word_starts(text).tolist() == [m.start() for m in re.finditer(r"\S+", text)]


@given(st.text(st.characters(), max_size=100))
def test_any_text_scans_within_bounds(text):
    words, word_ids, starts, stops = scan(text)
    assert set(word_ids.tolist()) == set(range(len(words)))
    assert ((starts >= 0) & (starts < stops) & (stops <= len(text))).all()
    assert len(word_starts(text)) >= len(text.split())


def test_scripts_without_spaces_become_overlapping_runs():
    assert scan("银行贷款")[0] == ["银行", "行贷", "贷款"]
    assert scan("猫がミルクを飲む")[0] == ["猫", "が", "ミルク", "を", "飲", "む"]
    assert scan("ธนาคาร")[0] == ["ธนา", "นาค", "าคา", "คาร"]


def test_marks_stay_inside_their_word():
    assert scan("cafe\u0301 हिन्दी")[0] == ["cafe\u0301", "हिन्दी"]


def test_opener_scores():
    rng = np.random.default_rng(0)
    words, rows = rng.integers(0, 9, (2, 50)).astype(np.int32)
    odds, zones, starts = rng.random((9, 2)), np.array([0, 1, 1]), np.array([0, 2, 2, 30, 50])
    expected = [
        sum(odds[rows[word], zone] for word, zone in zip(unit, zones, strict=False))
        for unit in np.split(words, starts[1:-1])
    ]
    np.testing.assert_allclose(opener_scores(words, starts, rows, odds, zones), expected)


@pytest.mark.parametrize("seed", range(5))
def test_match_cues_matches_its_plain_twin(seed):
    rng = np.random.default_rng(seed)
    # Word 1 is a filler, and the trie holds the phrases (2,) and (2, 3) in states 1 and 2.
    steps, phrases = np.zeros((3, 4), dtype=np.int16), [[2], [2, 3]]
    steps[0, 2], steps[1, 3] = 1, 2
    accepts = np.array([[0] * 5, 1 << np.arange(5), 32 << np.arange(5)], dtype=np.uint32)
    units = [
        rng.choice(4, n, p=[0.4, 0.3, 0.15, 0.15]).tolist() for n in rng.choice([0, 2, 3, 45], 200)
    ]

    def plain(unit):
        bits = set()
        for number, phrase in enumerate(phrases):
            for i in range(len(unit)):
                if unit[i : i + len(phrase)] == phrase:
                    opens, left = set(unit[:i]) <= {1}, len(unit) - i
                    places = [opens, opens and left == len(phrase), i < 10, i < 30, left <= 30]
                    bits |= {5 * number + place for place, holds in enumerate(places) if holds}
        return sum(1 << bit for bit in bits)

    words, starts = np.concatenate(units).astype(np.int32), np.cumsum([0, *map(len, units)])
    found = match_cues(words, starts, np.arange(4, dtype=np.int32), 1, steps, accepts)
    assert found.tolist() == list(map(plain, units))

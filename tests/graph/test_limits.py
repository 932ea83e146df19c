"""Counts and size limits are hard constraints of GraphSegmenter's default."""

import zlib

import numpy as np
import pytest

from graphseg import GraphSegmenter
from multiseg import Document


@pytest.fixture
def units(cats, banks, volcanoes):
    return cats + banks + volcanoes


def segment(document, **parameters):
    return GraphSegmenter(**parameters).fit([""]).segment([document])[0]


def words(segments):
    return np.array([len(one.text.split()) for one in segments])


def test_every_count_is_met_and_keeps_the_true_cuts(units):
    for count in range(1, len(units) + 1):
        starts = {one.start for one in segment(units, n_segments=count)}
        assert len(starts) == count
        assert count < 3 or {12, 24} <= starts


@pytest.mark.parametrize(("length", "count"), [(1, 36), (4, 9), (17.5, 2), (1000, 1)])
def test_segment_length(units, length, count):
    assert len(segment(units, segment_length=length)) == count
    assert GraphSegmenter.paper(segment_length=length).fit_predict([units])[0].max() == count - 1


def test_limits_overrule_segment_length(units):
    assert words(segment(units, segment_length=2, min_words=60)).min() >= 60


def test_limits_still_cut_on_topic(units):
    found = segment(units, min_words=30, max_words=80)
    assert 30 <= words(found).min() <= words(found).max() <= 80
    assert {12, 24} <= {one.start for one in found}


@pytest.mark.parametrize("seed", range(25))
def test_raw_text_keeps_any_limits_that_its_words_can(units, seed):
    rng = np.random.default_rng(seed)
    text = " ".join(rng.choice(units, rng.choice([8, 40, 400])))
    total = len(text.split())
    count = int(rng.integers(1, 12))
    least, most = total // count - rng.integers(0, 4), -(-total // count) + rng.integers(0, 4)
    found = segment(text, min_words=least, max_words=most, n_segments=count if seed % 2 else None)
    assert least <= words(found).min() <= words(found).max() <= most
    assert len(found) == count or not seed % 2
    assert "".join(one.text for one in found) == text


def test_one_word_many_times():
    assert words(segment("echo " * 500, max_words=64)).max() <= 64


@pytest.mark.parametrize(
    "length",
    [len, lambda text: 2 + len(text) // 4, lambda text: len(text) + zlib.crc32(text.encode()) % 70],
    ids=["characters", "special tokens", "not monotonic"],
)
def test_a_length_function_measures_each_segment_as_returned(units, length):
    text = "  " + " ".join(units) + " " + "x" * 700 + "\n"
    found = segment(text, min_words=90, max_words=300, length_function=length)
    assert all(90 <= length(one.text) <= 300 for one in found)


def test_min_seconds(units):
    talk = Document.from_units(units, times=np.arange(36)[:, None] * 7.5 + [0, 7.5])
    assert [one.start_time for one in segment(talk, min_seconds=90)] == [0, 90, 180]
    longer = segment(talk, min_seconds=91)
    assert min(one.stop_time - one.start_time for one in longer) >= 91
    with pytest.warns(UserWarning, match="shorter than min_seconds=300"):
        assert len(segment(talk, min_seconds=300)) == 1


def test_a_short_document_is_returned_whole(units):
    with pytest.warns(UserWarning, match="shorter than min_words=1000"):
        assert len(segment(units, min_words=1000)) == 1


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_segments": 37}, "n_segments=37 is more than the 36 units"),
        ({"min_words": 9, "max_words": 8}, "min_words=9 is more than max_words=8"),
        ({"n_segments": 2, "max_words": 50}, "n_segments=2, max_words=50"),
        ({"n_segments": 9, "min_words": 60}, "n_segments=9, min_words=60"),
        ({"n_segments": 2, "min_words": 600}, "n_segments=2, min_words=600"),
        ({"min_words": 250, "max_words": 260}, "min_words=250, max_words=260"),
        ({"max_words": 8}, r"Unit \d+ .* over max_words=8"),
        ({"min_seconds": 5}, "min_seconds needs times"),
        ({"max_words": True}, "max_words must be an integer"),
        ({"segment_length": float("nan")}, "segment_length must be"),
        ({"length_function": "tokens"}, "length_function must be"),
        ({"max_words": 50, "length_function": str.split}, "must return a number"),
    ],
)
def test_what_cannot_hold_is_named(units, parameters, message):
    with pytest.raises(ValueError, match=message):
        GraphSegmenter(**parameters).fit([units])

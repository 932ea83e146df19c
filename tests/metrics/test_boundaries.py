from itertools import groupby

import numpy as np
import pandas as pd
import pytest
import segeval
from hypothesis import given, strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from multiseg import metrics

METRICS = [
    metrics.pk,
    metrics.window_diff,
    metrics.boundary_scores,
    metrics.boundary_similarity,
    metrics.segment_ratio,
]


def from_lengths(*lengths):
    return np.repeat(np.arange(len(lengths)), lengths)


def lengths_of(labels):
    return [len(list(run)) for _, run in groupby(labels)]


@st.composite
def label_pairs(draw):
    steps = st.sampled_from([0, 0, 0, 1])
    rows = draw(st.lists(st.tuples(steps, steps), min_size=6, max_size=60))
    return tuple(np.cumsum(rows, axis=0).T)


def test_a_worked_case():
    true, found = from_lengths(6, 3, 4), from_lengths(4, 4, 5)
    assert metrics.pk(true, found) == metrics.pk(true, found, window=2) == pytest.approx(6 / 11)
    assert metrics.boundary_scores(true, found) == (0, 0, 0)
    assert metrics.boundary_scores(true, found, tolerance=1) == (0.5, 0.5, 0.5)
    assert metrics.boundary_scores(true, found, tolerance=2).f1 == 1
    assert metrics.segment_ratio(true, from_lengths(13)) == 1 / 3


@given(label_pairs(), st.integers(1, 4))
def test_agreement_with_segeval(pair, tolerance):
    true, found = pair
    theirs = lengths_of(found), lengths_of(true)
    assert metrics.pk(*pair) == pytest.approx(float(segeval.pk(*theirs)))
    assert metrics.window_diff(*pair) == pytest.approx(float(segeval.window_diff(*theirs)))
    if max(map(len, theirs)) > 1:  # segeval fails where neither side has a cut
        expected = float(segeval.boundary_similarity(*theirs, n_t=tolerance + 1))
        assert metrics.boundary_similarity(*pair, tolerance=tolerance) == pytest.approx(expected)


@given(label_pairs(), st.integers(0, 4))
def test_tolerant_matching_finds_the_most_pairs(pair, tolerance):
    true, found = (np.flatnonzero(np.diff(labels)) for labels in pair)
    near = csr_array(np.abs(true[:, None] - found) <= tolerance)
    matches = (maximum_bipartite_matching(near) >= 0).sum()
    precision, recall, _ = metrics.boundary_scores(*pair, tolerance=tolerance)
    assert precision * len(found) == pytest.approx(matches)
    assert recall * len(true) == pytest.approx(matches)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("form", [list, tuple, iter, np.array, pd.Series, pd.Categorical, "".join])
def test_every_form_of_labels_gives_one_number(metric, form):
    expected = metric(from_lengths(6, 3, 4), from_lengths(4, 4, 5))
    assert metric(form(list("aaaaaabbbaaaa")), form(list("xxxxyyyyzzzzz"))) == expected


@pytest.mark.parametrize("n_units", [0, 1, 2, 30])
def test_no_cut_on_either_side_is_perfect(n_units):
    assert [m([0] * n_units, [5] * n_units) for m in METRICS] == [0, 0, (1, 1, 1), 1, 1]


def test_a_million_units():
    units = np.arange(1_000_000)
    true, found = units // 10, ((units + 1) // 10).tolist()
    assert metrics.pk(true, found) == pytest.approx(0.2, abs=1e-4)
    assert metrics.boundary_similarity(true, found) == pytest.approx(0.5, abs=1e-4)
    assert metrics.boundary_scores(true, found, tolerance=1).recall == 1


def test_the_window_from_a_topic_count():
    true, found = from_lengths(6, 3, 4), from_lengths(4, 4, 5)
    assert metrics.pk(true, found, n_topics=2) == metrics.pk(true, found, window=3)
    assert metrics.window_diff(true, found, n_topics=7) == 0


def test_weighted_window_diff_charges_each_extra_cut():
    assert metrics.window_diff("aaaa", "abcd", window=3) == 1
    assert metrics.window_diff("aaaa", "abcd", window=3, weighted=True) == 3


@pytest.mark.parametrize(
    ("true", "found", "options", "message"),
    [
        ([0, 1], [0], {}, "2 labels and y_pred has 1"),
        ([[0, 1]], [[0, 1]], {}, "score_documents"),
        (np.zeros((2, 2)), np.zeros((2, 2)), {}, "score_documents"),
        ([0, float("nan")], [0, 1], {}, "NaN"),
        (3, 3, {}, "one a unit"),
        ([0], [0], {"window": 0}, "at least 1"),
        ([0], [0], {"window": 2, "n_topics": 2}, "only one"),
    ],
)
def test_mistakes_are_named(true, found, options, message):
    with pytest.raises(ValueError, match=message):
        metrics.pk(true, found, **options)

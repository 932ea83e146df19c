import numpy as np
import pytest

from multiseg import metrics


def cut_before(*units):
    return np.searchsorted(units, np.arange(20), side="right")


def test_joined_articles_are_the_true_segments(cats, banks):
    units, labels = metrics.join_documents([cats, " ".join(banks[:3])])
    assert units == cats + banks[:3]
    assert labels.tolist() == [0] * 12 + [1] * 3


def test_a_majority_within_the_window_makes_one_cut():
    annotations = [cut_before(*cuts) for cuts in ([4, 12], [5, 15], [5], [6, 12], [18])]
    assert np.array_equal(metrics.merge_annotations(annotations), cut_before(5))
    assert np.array_equal(metrics.merge_annotations(annotations, window=4), cut_before(5, 12))
    assert np.array_equal(metrics.merge_annotations(annotations, min_votes=5), cut_before())


def test_one_annotator_has_one_vote_in_a_window():
    annotations = [cut_before(4, 5, 6), cut_before(), cut_before()]
    assert not metrics.merge_annotations(annotations).any()


def test_minor_cuts_can_be_left_out():
    annotations, importance = [cut_before(5, 12)] * 3, [[5, 1], [3, 2], [1, 4]]
    major = metrics.merge_annotations(annotations, importance=importance)
    assert np.array_equal(major, cut_before(5))
    assert not metrics.pairwise_pk(annotations).any()
    table = metrics.pairwise_pk(annotations, importance=importance)
    assert table[0, 1] == 0
    assert table[0, 2] == metrics.pk(cut_before(5), cut_before(12)) > 0


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="same units"):
        metrics.merge_annotations([[0, 1], [0]])
    with pytest.raises(ValueError, match="one rating for each cut"):
        metrics.merge_annotations([[0, 1]], importance=[[1, 2]])

import pickle

import numpy as np
import pytest
from sklearn.base import BaseEstimator

from multiseg import metrics
from multiseg.estimators._base import object_array

TRUE = [["a", "a", "b", "b"], ["a", "b", "b", "local:1"]]
FOUND = [[0, 0, 0, 1], [0, 1, 2, 2]]


def test_alignment_of_a_worked_case():
    # Topic a: 3 of the 4 units of 0, and all of its own. Topic b: both units of 1, 2 of its 4.
    precision, recall, f1 = metrics.alignment_scores(TRUE, FOUND)
    assert (precision, recall) == ((3 / 4 + 1) / 2, (1 + 2 / 4) / 2)
    assert f1 == pytest.approx(21 / 26)


def test_a_topic_of_one_document_matches_only_when_all_are_shared():
    found = [[0, 0, 1, 1], [2, 3, 3, 4]]
    assert metrics.alignment_scores(TRUE, found) == (0, 0, 0)
    assert metrics.alignment_scores(TRUE, found, all_shared=True).precision == 1


@pytest.mark.parametrize("labels", [FOUND, [[0, 0], [1]], [[], []]])
def test_labels_agree_with_themselves(labels):
    assert metrics.alignment_scores(labels, labels) == metrics.b_cubed(labels, labels) == (1, 1, 1)


def test_b_cubed_equals_its_definition():
    true, found = np.random.default_rng(0).integers(4, size=(2, 30))
    same_true, same_found = true[:, None] == true, found[:, None] == found
    both = (same_true & same_found).sum(axis=1)
    expected = np.mean(both / same_found.sum(axis=1)), np.mean(both / same_true.sum(axis=1))
    assert metrics.b_cubed(true.reshape(3, 10), found.reshape(3, 10))[:2] == pytest.approx(expected)


def test_the_papers_protocol_joins_adjacent_local_segments():
    true = [["a", "a", "local:0", "local:0"], ["a"] * 4]
    scores = metrics.score_sets([true], [[[0, 0, 1, 2], [0] * 4]])
    assert (scores["paper_window_diff"], scores["paper_segment_ratio"]) == (0, 1)
    assert (scores["window_diff"], scores["segment_ratio"]) == (0.25, 4 / 3)


class Echo(BaseEstimator):
    def fit(self, X):
        return self

    def predict(self, X):
        return X


def test_scorers_take_documents_or_sets():
    found = object_array(map(np.array, FOUND))
    scores = metrics.score_sets([TRUE], [FOUND])
    for name, sign in (("window_diff", -1), ("boundary_f1", 1), ("b_cubed_f1", 1)):
        scorer = pickle.loads(pickle.dumps(metrics.scorer(name)))
        assert scorer(Echo(), found, TRUE) == sign * scores[name] != 0
        assert scorer(Echo(), object_array([found]), [TRUE]) == sign * scores[name]
    with pytest.raises(ValueError, match="'pk'"):
        metrics.scorer("accuracy")


def test_permutation_test():
    better, worse = [2, 3, 4, 5, 6], [1, 1, 1, 1, 1]
    assert metrics.permutation_test(better, worse) == 2 / 32
    assert metrics.permutation_test(better, worse, alternative="greater") == 1 / 32
    assert metrics.permutation_test(worse, worse) == 1
    a, b = np.random.default_rng(0).random((2, 40))
    assert len({metrics.permutation_test(a, b, random_state=1) for _ in range(2)}) == 1
    with pytest.raises(ValueError, match="same two or more"):
        metrics.permutation_test([1, 2], [1])

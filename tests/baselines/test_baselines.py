from collections import Counter
from itertools import combinations, pairwise, product
from math import lgamma, log

import numpy as np
import pytest
from scipy import sparse

from multiseg import baselines, metrics
from multiseg.baselines._bayes_seg import best_cuts
from multiseg.baselines._htmm import expectations, likeliest_topics

TRUTH = [[0] * 6 + [1] * 6, [1] * 6 + [0] * 6]


@pytest.fixture(scope="module")
def documents(cats, banks):
    return [cats[:6] + banks[:6], banks[6:] + cats[6:]]


def test_coarse_and_fine(documents):
    coarse, fine = baselines.Coarse().fit(documents), baselines.Fine().fit(documents)
    assert np.concatenate(coarse.labels_).tolist() == [0] * 24
    assert np.concatenate(fine.labels_).tolist() == list(range(24))
    assert (coarse.n_shared_topics_, fine.n_shared_topics_) == (1, 0)


@pytest.mark.parametrize("seed", range(5))
def test_bayes_seg_is_exact(seed):
    counts = np.random.default_rng(seed).poisson(2, (8, 5)) ** 2 + np.eye(8, 5, dtype=int)

    def score(cuts):
        spans = [counts[a:b].sum(axis=0) for a, b in pairwise([0, *cuts, 8])]
        return sum(
            lgamma(1) - lgamma(1 + span.sum()) + sum(lgamma(n + 0.2) - lgamma(0.2) for n in span)
            for span in spans
        )

    every = [list(cuts) for n in range(8) for cuts in combinations(range(1, 8), n)]
    matrix = sparse.csr_array(counts.astype(float))
    for n in (1, 3, 8):
        expected = max((cuts for cuts in every if len(cuts) == n - 1), key=score)
        assert best_cuts(matrix, n, 0.2).tolist() == expected
    expected = max(every, key=lambda cuts: score(cuts) - len(cuts) * log(counts.sum() + 2))
    assert best_cuts(matrix, None, 0.2).tolist() == expected


@pytest.mark.parametrize("seed", range(5))
def test_htmm_inference_equals_enumeration(seed):
    rng = np.random.default_rng(seed)
    likelihoods, shares, epsilon = rng.random((4, 3)) ** 3, rng.dirichlet([1] * 3), 0.3
    held, drawn = np.zeros((2, 4, 3))
    paths = Counter()
    for path, draws in product(product(range(3), repeat=4), product([0, 1], repeat=3)):
        weight = shares[path[0]] * likelihoods[range(4), path].prod()
        for (before, topic), draw in zip(pairwise(path), draws, strict=True):
            weight *= epsilon * shares[topic] if draw else (1 - epsilon) * (topic == before)
        paths[path] += weight
        held[range(4), path] += weight
        drawn[range(4), path] += weight * np.array([1, *draws])
    found = expectations(np.log(likelihoods), shares, epsilon)
    np.testing.assert_allclose(found, np.array([held, drawn]) / paths.total())
    assert tuple(likeliest_topics(np.log(likelihoods), shares, epsilon)) == max(
        paths, key=paths.get
    )


@pytest.mark.parametrize(
    "model", [baselines.KMeans(2), baselines.BayesSegKMeans(2, [2, 2]), baselines.HTMM(2)], ids=repr
)
def test_two_subjects_are_aligned_from_some_start(model, documents):
    fits = (model.set_params(random_state=seed).fit_predict(documents) for seed in range(30))
    assert any(metrics.b_cubed(TRUTH, labels).f1 > 0.9 for labels in fits)
    np.testing.assert_equal(list(model.predict(documents)), list(model.labels_))


def test_shared_topics_are_numbered_first(cats, banks):
    for seed in range(4):
        model = baselines.BayesSegKMeans(2, [2, 1], random_state=seed)
        first, second = model.fit([banks + cats[:6], cats[6:]]).segment(
            [banks + cats[:6], cats[6:]]
        )
        assert [(s.topic, s.shared) for s in [*first, *second]] == [
            (1, False),
            (0, True),
            (0, True),
        ]


def test_bayes_seg_refuses_what_would_take_too_long(cats):
    with pytest.raises(ValueError, match="at most 5,000 units"):
        baselines.BayesSeg().fit([cats * 500])

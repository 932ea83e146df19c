"""`PerSet.score`, and every estimator's tasks under a backend that pickles them."""

import joblib
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

from graphseg import C99, GraphSegmenter
from multiseg import MultiSegmenter, PerSet, baselines, metrics

SEGMENTERS = [
    MultiSegmenter(random_state=0),
    MultiSegmenter.paper("MultiSeg-3", n_iter=200, random_state=0),
    GraphSegmenter(),
    GraphSegmenter.paper("SS+C"),
    C99(),
    baselines.Coarse(),
    baselines.Fine(),
    baselines.KMeans(3, random_state=0),
    baselines.BayesSeg(),
    baselines.BayesSegKMeans(3, 2, random_state=0),
    baselines.HTMM(3, random_state=0),
]
PARALLEL = [model for model in SEGMENTERS if "n_jobs" in model.get_params()]
PARALLEL.append(PerSet(MultiSegmenter(random_state=0)))


@pytest.fixture
def documents(cats, banks, volcanoes):
    return [cats + banks, banks + volcanoes, volcanoes + cats]


@pytest.mark.parametrize("model", PARALLEL, ids=lambda model: type(model).__name__)
def test_the_multiprocessing_backend_gives_the_same_labels(model, documents):
    def labels(n_jobs):
        if isinstance(model, PerSet):
            found = clone(model).set_params(n_jobs=n_jobs).fit_predict([documents, documents[:2]])
            return [[row.tolist() for row in rows] for rows in found]
        fitted = clone(model).set_params(n_jobs=n_jobs).fit(documents)
        return [row.tolist() for row in fitted.predict([units[2:] for units in documents])]

    expected = labels(1)
    with joblib.parallel_config(backend="multiprocessing"):
        assert labels(2) == expected


def test_without_labels_the_score_is_of_held_out_documents(documents):
    model = MultiSegmenter(random_state=0)
    a, b, _ = documents
    expected = np.mean([model.fit([a]).score([b]), model.fit([b]).score([a])])
    assert PerSet(model).fit([[a, b]]).score([[a, b], [a]]) == pytest.approx(expected)


def test_with_labels_a_search_needs_no_scorer(documents):
    y = [[document[0]] * 12 + [document[12]] * 12 for document in documents]
    grid = {"estimator__max_topics": [1, 3]}
    search = GridSearchCV(PerSet(MultiSegmenter(random_state=0)), grid, cv=2, error_score="raise")
    assert search.fit([documents] * 2, [y] * 2).best_params_ == {"estimator__max_topics": 3}
    assert search.best_score_ == metrics.scorer("b_cubed_f1")(search, [documents], [y])


def test_a_score_that_cannot_be_had_says_why(documents):
    with pytest.raises(ValueError, match="pass the labels as y"):
        PerSet(baselines.Coarse()).fit([documents]).score([documents])
    with pytest.raises(ValueError, match="at least two documents"):
        PerSet(MultiSegmenter()).fit([documents]).score([documents[:1]])


def test_a_scorer_keeps_two_documents_own_topics_apart(cats, banks, volcanoes):
    model = MultiSegmenter(random_state=0).fit([cats, cats[::-1]])
    y = [["banks"] * 12, ["volcanoes"] * 12]
    assert metrics.scorer("b_cubed_f1")(model, [banks, volcanoes], y) == 1

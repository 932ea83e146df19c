"""The estimators inside scikit-learn's pipelines and searches."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from graphseg import GraphSegmenter
from multiseg import Document, MultiSegmenter, PerSet, TextPreparer, metrics


@pytest.fixture
def labelled(cats, banks, volcanoes):
    """Four documents of two subjects each, with their labels."""
    pairs = [(cats, banks), (banks, volcanoes), (volcanoes, cats), (cats, volcanoes)]
    return [a + b for a, b in pairs], [[a[0]] * 12 + [b[0]] * 12 for a, b in pairs]


@pytest.fixture
def sets(labelled):
    X, y = labelled
    return [X[:3], X[1:], X, X[::-1]], [y[:3], y[1:], y, y[::-1]]


def test_files_through_a_pipeline(tmp_path, cats, banks):
    path = tmp_path / "notes.txt"
    path.write_text(" [noise] ".join(cats + banks), encoding="utf-16")
    preparer = TextPreparer(
        input="filename", preprocessor=lambda text: text.replace("[noise] ", "")
    )
    pipeline = make_pipeline(preparer, GraphSegmenter()).fit([path])
    assert pipeline.predict([path])[0].tolist() == [0] * 12 + [1] * 12
    (document,) = pipeline[:-1].transform([path])
    assert (document.name, document.units) == (str(path), cats + banks)


def test_the_preparer_splits_raw_text_and_keeps_given_units():
    text, timed = "One. Two.\n\nThree.", Document.from_units(["A. B."], times=[(1, 2)], name="talk")
    preparer = TextPreparer(unit="paragraph", preprocessor=str.upper)
    raw, split, given, cues = preparer.transform(
        [text, Document.from_text(text), ["a", "b"], timed]
    )
    assert raw.units == split.units == ["ONE. TWO.", "THREE."]
    assert given.units == ["A", "B"]
    assert (cues.units, cues.times.tolist(), cues.name) == (["A. B."], [[1, 2]], "talk")
    with pytest.raises(ValueError, match="must return a string"):
        TextPreparer(preprocessor=str.split).transform([text])
    with pytest.raises(ValueError, match=r"X\[0\] must be a path"):
        TextPreparer(input="filename").transform([["a"]])


def test_topic_shares_feed_a_classifier(labelled, cats, banks):
    X = pd.Series(map(" ".join, labelled[0]), index=list("abcd"))
    classifier = LogisticRegression(C=100)
    pipeline = make_pipeline(TextPreparer(), MultiSegmenter(random_state=0), classifier)
    pipeline.set_output(transform="pandas").fit(X, ["banks", "banks", "none", "none"])
    topics = [f"topic_{topic}" for topic in range(pipeline[1].n_shared_topics_)]
    assert classifier.feature_names_in_.tolist() == [*topics, "local"]
    assert pipeline[:-1].transform(X).sum(axis=1).tolist() == pytest.approx([1] * 4)
    assert pipeline.predict([banks, cats]).tolist() == ["banks", "none"]


@pytest.mark.parametrize("model", [GraphSegmenter(), MultiSegmenter(random_state=0)], ids=repr)
def test_labelled_documents_choose_the_granularity(labelled, model):
    grid = {"segment_length": [2, 12]}
    search = GridSearchCV(
        model, grid, scoring=metrics.scorer("window_diff"), cv=4, error_score="raise"
    )
    assert search.fit(*labelled).best_params_ == {"segment_length": 12}
    assert search.best_score_ > -0.1


@pytest.mark.parametrize("n_given", [1, 2], ids=["without labels", "with labels"])
def test_a_search_over_the_graph_model_needs_no_scorer(labelled, n_given):
    search = GridSearchCV(
        GraphSegmenter(), {"segment_length": [2, 12, 99]}, cv=2, error_score="raise"
    )
    assert search.fit(*labelled[:n_given]).best_params_ == {"segment_length": 12}


def test_boundary_scorers_forgive_a_near_miss_if_asked(cats, banks):
    X, y = [cats + banks], [[0] * 10 + [1] * 14]
    model = GraphSegmenter(2).fit(X)
    assert [metrics.scorer("boundary_f1", tolerance=t)(model, X, y) for t in (None, 1, 2)] == [
        0,
        0,
        1,
    ]
    assert metrics.scorer("boundary_similarity", tolerance=3)(model, X, y) == 0.5
    with pytest.raises(ValueError, match="pk takes no tolerance"):
        metrics.scorer("pk", tolerance=1)


def test_cross_val_predict_gives_one_array_a_document(labelled):
    X, y = labelled
    found = cross_val_predict(GraphSegmenter(), X, y, cv=2)
    assert found.shape == (4,)
    np.testing.assert_equal(list(found), list(GraphSegmenter().fit_predict(X)))


def test_per_set_equals_separate_fits(sets):
    X, model = sets[0][:2], MultiSegmenter(random_state=0)
    per_set = PerSet(make_pipeline(TextPreparer(), model)).fit(X)
    results = per_set.labels_, per_set.predict(X), per_set.segment(X), per_set.estimators_
    for documents, fitted, predicted, segmentations, pipeline in zip(X, *results, strict=True):
        model.fit(documents)
        np.testing.assert_equal([list(fitted), list(predicted)], [list(model.labels_)] * 2)
        assert segmentations == model.segmentations_ == pipeline[-1].segmentations_


def test_per_set_refuses_a_single_set_of_texts(cats):
    with pytest.raises(ValueError, match="sets of documents"):
        PerSet(MultiSegmenter()).fit(cats)


def test_sets_as_samples(sets):
    model, scorer = PerSet(MultiSegmenter(random_state=0)), metrics.scorer("b_cubed_f1")
    grid = {"estimator__max_topics": [1, 3]}
    search = GridSearchCV(model, grid, scoring=scorer, cv=2, error_score="raise").fit(*sets)
    assert search.best_params_ == {"estimator__max_topics": 3}
    assert cross_val_score(model, *sets, scoring=scorer, cv=2).min() > 0.9
    assert metrics.score_sets(sets[1], cross_val_predict(model, *sets, cv=2))["b_cubed_f1"] > 0.9

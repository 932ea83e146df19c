"""The learned scorer's parts, and adapting it. The sample texts were written for this project."""

import json
import pickle
from itertools import pairwise, product

import numpy as np
import pytest

import graphseg
from graphseg import GraphSegmenter
from multiseg import Document, metrics
from multiseg.index import AnalysedSet
from multiseg.lexicon import normalized, word_pieces
from multiseg.models import load_model, save_model
from multiseg.scorers import LearnedScorer, Reading, cut_probabilities
from multiseg.scorers._evidence import N_SPAN_WEIGHTS
from multiseg.scorers._likelihood import Likelihood
from multiseg.text import Layout, analyze


def test_translations_have_nearby_vectors():
    banks = ["The bank raised interest rates.", "Банк повышает проценты.", "银行提高利率。"]
    cats = ["The cat hunts mice.", "El gato caza ratones.", "小猫捕捉老鼠。"]
    vectors = normalized(AnalysedSet([Document.from_units(banks + cats)]).meanings)
    cosines = vectors @ vectors.T
    assert min(cosines[:3, :3].min(), cosines[3:, 3:].min()) > cosines[:3, 3:].max() + 0.15


def test_a_model_folder_is_versioned(tmp_path):
    save_model(tmp_path, {"weights": np.arange(3)}, note="é")
    arrays, header = load_model(tmp_path)
    assert (arrays["weights"].tolist(), header) == ([0, 1, 2], {"note": "é"})
    (tmp_path / "model.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="format 2"):
        load_model(tmp_path)


def test_a_document_has_the_same_probabilities_in_any_set(cats, banks, volcanoes):
    texts = (
        cats + banks,
        ["So it is."],
        volcanoes + cats[:7],
        ["Die Katze jagt gern die Mäuse."] * 3,
    )
    documents = list(map(Document.from_units, texts))
    for document, together in zip(documents, cut_probabilities(documents), strict=True):
        np.testing.assert_allclose(together, cut_probabilities([document])[0], atol=1e-4)
    terms = analyze(documents)
    reusing = cut_probabilities(documents, terms, word_pieces().word_vectors(terms.words))
    np.testing.assert_allclose(*map(np.concatenate, (reusing, cut_probabilities(documents))))
    assert cut_probabilities(documents)[0][[0, 12]].min() > 0.8


def test_the_likelihood_and_its_slopes_match_a_sum_over_all_segmentations(cats, banks):
    document, random = Document.from_units(cats[:4] + banks[:3]), np.random.default_rng(0)
    evidence = LearnedScorer()._evidence(
        Reading(document, analyze([document])), Layout.of(document)
    )
    gaps, weights = random.normal(size=7), random.standard_normal(N_SPAN_WEIGHTS, np.float32) / 3
    likelihood = Likelihood(evidence, np.array([0, 4, 7]))

    def plain_loss(gaps, weights):
        band = evidence.span_scores(weights)

        def score(cuts):
            spans = pairwise([0, *cuts, 7])
            return gaps[cuts].sum() + sum(band[stop - 1, stop - start - 1] for start, stop in spans)

        ways = [np.flatnonzero(way) + 1 for way in product([0, 1], repeat=6)]
        return np.logaddexp.reduce(list(map(score, ways))) - score([4])

    loss, by_gap, by_span = likelihood.loss(gaps, weights)
    assert loss == pytest.approx(plain_loss(gaps, weights), abs=1e-4)
    steps = random.normal(size=7) / 100, random.standard_normal(N_SPAN_WEIGHTS, np.float32) / 100
    ahead, behind = (plain_loss(gaps + s * steps[0], weights + s * steps[1]) for s in (1, -1))
    assert by_gap @ steps[0] + by_span @ steps[1] == pytest.approx((ahead - behind) / 2, abs=1e-3)


@pytest.mark.parametrize("repeats", [10, 20, 70])
def test_three_topics_that_come_again_are_cut_each_time(cats, banks, volcanoes, repeats):
    found = graphseg.split(" ".join((cats + banks + volcanoes) * repeats))
    assert [segment.start for segment in found] == list(range(0, 36 * repeats, 12))


@pytest.mark.parametrize("limits", [{}, {"max_words": 200}, {"n_segments": 540}, {"levels": 2}])
def test_no_seam_shows_between_the_stretches_of_a_long_document(cats, banks, volcanoes, limits):
    units = (cats + banks + volcanoes[:11]) * 180
    starts = [start + own for start in range(0, len(units), 35) for own in (0, 12, 24)]
    found = [s.start for s in graphseg.split(Document.from_units(units), **limits)]
    assert found == starts


def test_a_low_count_heaps_no_cuts_at_the_edge(cats, banks, volcanoes):
    found = graphseg.split(Document.from_units((cats + banks + volcanoes) * 20), n_segments=17)
    assert {segment.start % 12 for segment in found} == {0}


@pytest.fixture(scope="module")
def finely_labelled(cats, banks, volcanoes):
    """Documents whose owner starts a section at every sentence that ends in a colon."""
    random, documents, labels = np.random.default_rng(0), [], []
    for _ in range(14):
        units = [str(u) for s in random.permutation([cats, banks, volcanoes])[:2] for u in s]
        opens = np.isin(range(24), np.cumsum(random.integers(3, 6, 8))) | (np.arange(24) == 12)
        documents.append(
            [u[:-1] + ":" if mark else u for u, mark in zip(units, opens, strict=True)]
        )
        labels.append(np.cumsum(opens))
    return documents, labels


def test_ten_labelled_documents_teach_a_kind_of_text(finely_labelled):
    X, y = finely_labelled
    plain, adapted = (GraphSegmenter(adapt=adapt).fit(X[:10], y[:10]) for adapt in (False, True))
    restored = pickle.loads(pickle.dumps(adapted))
    before, after = (metrics.score_documents(y[10:], m.predict(X[10:])) for m in (plain, restored))
    assert before["boundary_f1"] < 0.6 < 0.8 < after["boundary_f1"]
    assert plain.scorer_ is None
    found = graphseg.split(Document.from_units(X[-1]), scorer=adapted.scorer_)
    assert found == adapted.segment(X[-1:])[0]


@pytest.mark.parametrize(
    ("y", "parameters", "message"),
    [
        (None, {}, "labels of each of the 1 documents"),
        ([[0, 1]], {}, r"has 12 units, but its labels have the shape \(2,\)"),
        ([[0] * 12], {"decoding": "threshold"}, "for the default scorer"),
    ],
)
def test_adapting_says_what_it_needs(cats, y, parameters, message):
    with pytest.raises(ValueError, match=message):
        GraphSegmenter(adapt=True, **parameters).fit([cats], y)

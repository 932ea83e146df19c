import re
from dataclasses import replace
from itertools import combinations, groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from multiseg import MultiSegmenter, metrics, read
from multiseg.sampler.search import Runner

VARIANTS = ["MultiSeg-1", "MultiSeg-2", "MultiSeg-2'", "MultiSeg-3"]


def quick(method, **params):
    n_iter = None if method == "extended" else 2000
    return MultiSegmenter(**{"method": method, "n_iter": n_iter, "random_state": 0} | params)


@pytest.fixture(params=["extended", "printed", "hastings"])
def method(request):
    return request.param


@pytest.fixture(params=["auto", None], ids=["lexicon", "no lexicon"])
def model(request):
    return MultiSegmenter(random_state=0, lexicon=request.param)


@pytest.fixture
def reports():
    folder = Path(__file__).parents[2] / "examples" / "bridge"
    return [read(path) for path in sorted(folder.glob("*.txt"))]


def runs(labels):
    return [(int(label), len(list(run))) for label, run in groupby(labels)]


def test_topics_align_in_any_order(model, cats, banks, volcanoes):
    first, second = model.fit_predict(
        [cats[::2] + banks[::2], banks[1::2] + volcanoes + cats[1::2]]
    )
    cat, bank = first[0], first[-1]
    assert runs(first) == [(cat, 6), (bank, 6)]
    assert runs(second) == [(bank, 6), (2, 12), (cat, 6)]
    assert model.n_shared_topics_ == 2
    assert "cat" in model.keywords_[cat]
    assert [segment.shared for segment in model.segmentations_[1]] == [True, False, True]


def test_the_example_reports(reports):
    model = MultiSegmenter(random_state=0).fit(reports)
    own = [[s.text for s in result if not s.shared] for result in model.segmentations_]
    assert [len(texts) for texts in own] == [1, 1, 1]
    assert all(
        word in texts[0] for word, texts in zip(["bakery", "1931", "falcons"], own, strict=True)
    )
    assert model.labels_[0][0] == model.labels_[1][0] == model.labels_[2][7]


def test_many_short_documents_of_reused_sentences_are_still_cut(model, cats, banks, volcanoes):
    random, subjects = np.random.default_rng(0), [cats, banks, volcanoes]
    plans = [random.permutation(3).tolist() for _ in range(60)]
    documents = [
        [subjects[s][i] for s in plan for i in random.permutation(12)[:6]] for plan in plans
    ]
    true = [np.repeat(plan, 6) for plan in plans]
    assert metrics.score_sets([true], [model.fit_predict(documents)])["b_cubed_f1"] > 0.9


def test_a_very_long_document_is_cut_to_its_end():
    random, true = np.random.default_rng(0), np.repeat(np.arange(130), 20)
    units = [[f"w{topic}x{i}" for i in random.integers(12, size=6)] for topic in true]
    (found,) = MultiSegmenter(random_state=0, lexicon=None).fit_predict([units])
    assert metrics.window_diff(true, found) < 0.05


def test_a_shared_place_alone_aligns_nothing(model, cats, banks, volcanoes):
    labels = model.fit_predict([cats + banks[::2], volcanoes + banks[1::2]])
    assert [runs(row) for row in labels] == [[(1, 12), (0, 6)], [(2, 12), (0, 6)]]


def test_unrelated_documents_share_nothing(model, cats, banks, volcanoes):
    assert model.fit([cats, banks, volcanoes]).n_shared_topics_ == 0


def test_one_document_is_all_local(model, cats, banks):
    assert runs(model.fit_predict([cats + banks])[0]) == [(0, 12), (1, 12)]
    assert model.n_shared_topics_ == 0


@pytest.mark.parametrize("n_units", [1, 12, 24])
def test_identical_documents_are_all_shared(model, cats, banks, n_units):
    first, second = model.fit_predict([(cats + banks)[:n_units]] * 2)
    assert first.tolist() == second.tolist() == [0] * min(n_units, 12) + [1] * (n_units - 12)
    assert model.n_shared_topics_ == first.max() + 1


@pytest.mark.parametrize("repeats", [1, 36, 500])
def test_one_sentence_repeated_is_one_segment(model, cats, repeats):
    assert model.fit_predict([cats[:1] * repeats])[0].tolist() == [0] * repeats


def test_wordless_documents_are_one_segment_with_a_warning(method):
    with pytest.warns(UserWarning, match="No usable word"):
        labels = quick(method).fit_predict([["It is.", "So it was.", "?"] * 9, ["Of the."] * 30])
    assert [len(runs(row)) for row in labels] == [1, 1]


def test_a_unit_of_stop_words_moves_no_cut(model, cats, banks):
    labels = model.fit_predict([[*cats[:5], "So it is.", *cats[5:], *banks]])[0]
    assert runs(labels) == [(0, 13), (1, 12)]


@pytest.mark.parametrize("length", [2, 6, 24])
def test_segment_length_overrides_the_granularity(method, cats, banks, length):
    labels = quick(method, segment_length=length).fit_predict([cats + banks, banks[::-1] + cats])
    assert sum(len(runs(row)) for row in labels) == pytest.approx(48 / length, rel=0.15)


@pytest.mark.parametrize("cap", [1, 2])
def test_max_topics_caps_the_shared_topics(method, reports, cap):
    model = quick(method, max_topics=cap).fit([*reports, reports[0]])
    assert 1 <= model.n_shared_topics_ <= cap


@pytest.mark.parametrize("variant", VARIANTS)
def test_paper_variants_find_the_cut(variant, cats, banks):
    model = MultiSegmenter.paper(variant, random_state=0).fit([cats + banks] * 3)
    assert [len(trace) for trace in model.trace_] == [100_000]
    assert model.trace_[0][-1] > model.trace_[0][0]
    assert all(set(row[:12]).isdisjoint(row[12:]) for row in model.labels_)


def test_the_simplest_variant_has_one_sequence_of_topics(reports):
    labels = MultiSegmenter.paper("MultiSeg-1", n_iter=5000, random_state=0).fit_predict(reports)
    orders = [[label for label, _ in runs(row)] for row in labels]
    assert len(set(orders[0]) & set(orders[1])) > 1
    for first, second in combinations(orders, 2):
        assert [t for t in first if t in second] == [t for t in second if t in first]


def test_new_documents_take_the_fitted_topics(method, cats, banks, volcanoes):
    model = quick(method).fit([cats[:8] + banks[:8], cats[2:10] + banks[2:10]])
    labels = model.predict([banks[:9] + cats[:9]])[0]
    assert labels[3] in model.labels_[0][8:]
    assert labels[12] in model.labels_[0][:8]
    assert max(labels[3], labels[12]) < model.n_shared_topics_
    segments = model.segment([banks[:9] + cats[:9]])[0]
    assert all(s.keywords == model.keywords_[s.topic] for s in segments if s.shared)


def test_transform_gives_shares_by_topic_then_local(model, cats, banks, volcanoes):
    model.fit([cats[:6] + banks[:6], cats[6:] + banks[6:]])
    shares = model.transform([cats + banks[:6] + volcanoes[:6], volcanoes, ""])
    assert shares.tolist() == [[0.5, 0.25, 0.25], [0, 0, 1], [0, 0, 0]]


def test_a_new_document_never_depends_on_its_batch(method, reports, cats):
    model = quick(method).fit(reports[:2])
    batch = [reports[1], cats, reports[2], reports[1]]

    def without_local_numbers(result):
        return [s if s.shared else replace(s, topic=-1) for s in result]

    for document, result in zip(batch, model.segment(batch), strict=True):
        assert without_local_numbers(result) == without_local_numbers(model.segment([document])[0])


def test_local_segments_of_different_documents_have_different_labels(method, reports, cats):
    model = quick(method).fit(reports)
    first, second = (set(r[r >= model.n_shared_topics_]) for r in model.predict([cats, cats]))
    assert len(first) == len(second) > 0
    assert first.isdisjoint(second)


def test_the_fitted_documents_need_no_second_search(reports, monkeypatch):
    model = quick("extended").fit(reports)
    monkeypatch.setattr(Runner, "map", None)
    assert model.segment(reports) == model.segmentations_
    assert model.predict(reports[:1])[0].tolist() == model.labels_[0].tolist()


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"word_priors": (1, 1), "moves": ["Shift"]}, "moves, word_priors have no .* 'hastings'"),
        ({"method": "printed", "n_iter": 9, "lexicon": "learn"}, "lexicon has no .*'extended'"),
    ],
)
def test_an_ignored_parameter_names_the_method_that_uses_it(params, message, cats):
    with pytest.warns(UserWarning, match=message):
        MultiSegmenter(**params).fit([cats])


def test_score_prefers_related_text_and_counts_unknown_words(method, reports, cats):
    model = quick(method).fit(reports[:2])
    assert -20 < model.score([cats]) < model.score(reports[2:]) < 0
    assert model.score([[*reports[2].units, "Zxq vrk plm."]]) < model.score(reports[2:])


def test_confidence_is_high_at_a_plain_cut_and_low_elsewhere(model, cats, banks):
    scores = (
        model.fit([cats[::2] + banks[::2], cats[1::2] + banks[1::2]]).segmentations_[0].gap_scores
    )
    assert scores[5] > 0.6
    assert np.delete(scores, 5).max() < 0.4


def test_an_encoder_aligns_documents_that_share_no_word():
    # Every word is new, and only the encoder knows that its first letter is its topic.
    documents = [
        [f"{topic}{d}x{i} {topic}{d}y{i}" for topic in order for i in range(8)]
        for d, order in enumerate(["abc", "cab"])
    ]

    def encoder(units):
        return [[unit[0] == topic for topic in "abc"] for unit in units]

    first, second = MultiSegmenter(random_state=0, lexicon=None, encoder=encoder).fit_predict(
        documents
    )
    assert [length for _, length in runs(first)] == [8, 8, 8]
    assert second.tolist() == np.roll(first, 8).tolist()


def test_progress_counts_up_to_its_total(method, reports):
    calls = []
    quick(method, n_chains=2, n_jobs=2, verbose=lambda *call: calls.append(call)).fit(reports)
    assert len(calls) > 4
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]


def test_an_interrupt_stops_every_chain(reports):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        quick("printed", n_iter=10**7, n_chains=2, n_jobs=2, verbose=interrupt).fit(reports)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"method": "gibbs"}, "one of 'extended', 'printed', 'hastings'"),
        ({"segment_length": float("nan")}, "a finite number that is at least 1"),
        ({"max_topics": True}, "an integer that is at least 1"),
        ({"word_priors": 0.1}, "two numbers"),
        ({"type_prior": (0, 1)}, "type_prior[0] must be"),
        ({"moves": ["Jump"]}, "one of 'GlobalSplit'"),
        ({"moves": ["Increase"], "method": "hastings"}, "needs each move's reverse"),
    ],
)
def test_bad_parameters_list_what_is_allowed(params, message, cats):
    with pytest.raises(ValueError, match=re.escape(message)):
        MultiSegmenter(**params).fit([cats])


UNITS = st.lists(st.sampled_from(["cat", "bank", "lava", "zqx", "the", "?"]), max_size=4).map(
    " ".join
)
SETS = st.lists(st.lists(UNITS, max_size=8), min_size=1, max_size=4)


@pytest.mark.filterwarnings("ignore:No usable word")
@settings(max_examples=150)
@given(SETS, SETS, st.sampled_from(["extended", "printed", "hastings"]))
def test_any_set_gets_well_formed_labels(documents, new, method):
    model = quick(method, n_iter=20).fit(documents)
    assert [len(row) for row in model.labels_] == [len(units) for units in documents]
    holders = np.bincount([label for row in model.labels_ for label in set(row)])
    assert (holders[: model.n_shared_topics_] > 1).all()
    assert (holders[model.n_shared_topics_ :] == 1).all()
    for result in [*model.segmentations_, *model.segment(new)]:
        own = [segment.topic for segment in result if method != "extended" or not segment.shared]
        assert len(own) == len(set(own))
        assert "".join(segment.text for segment in result) == result.document.text
        assert all(0 <= segment.confidence <= 1 for segment in result)

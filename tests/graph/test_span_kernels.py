"""The default's kernels, against plain NumPy."""

from itertools import product

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity

from graphseg._core import connection_strengths, context_profiles
from graphseg.default import _bands, _reading, _tokens
from graphseg.default._batch import Batch
from graphseg.default._evidence import wording
from graphseg.default._reading import Reading, read_english
from multiseg import Document
from multiseg.text._terms import analyze

STARTS = np.array([0, 1, 76, 80])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def random_bags(rng, n_bags, n_terms):
    bags = sparse.csr_array(1.0 * (rng.random((n_bags, n_terms)) < 0.2))
    return bags.indptr.astype(np.int64), bags.indices.astype(np.int32), bags.toarray()


def band_entries(width):
    """The defined entries of a band over STARTS, as (unit, offset)."""
    units = np.arange(STARTS[-1])
    depths = units - np.repeat(STARTS[:-1], np.diff(STARTS))
    return np.nonzero(np.arange(width) <= depths[:, None])


def profiles_of(rng, n_terms, width, n_bags=6):
    levels = np.tril(rng.integers(1, 256, (n_terms, n_terms)), -1)
    levels = sparse.csr_array(levels * (rng.random(levels.shape) < 0.1))
    values = np.append(0, rng.random(255)).astype(np.float32)
    indptr, terms, bags = random_bags(rng, n_bags, n_terms)
    profiles = context_profiles(
        indptr, terms, np.ones(n_terms, np.float32), np.arange(n_terms, dtype=np.int32),
        np.array([0, n_bags]), np.array([0, n_terms]), levels.indptr.astype(np.int64),
        levels.indices.astype(np.int32), levels.data.astype(np.uint8), values, width,
    )  # fmt: skip
    return profiles, bags, values[(levels + levels.T).toarray()].astype(float)


def test_profile_products_are_the_sums_of_the_published_strengths(rng):
    n = 30
    profiles, bags, similarity = profiles_of(rng, n, 32)
    # Two cohorts that together hold each term once make the whole vocabulary the context.
    related, first = sparse.csr_array(similarity), np.flatnonzero(bags[0])
    order = np.append(first, np.flatnonzero(bags[0] == 0)).astype(np.int32)
    _, targets, strengths = connection_strengths(
        np.array([0, len(first), n]), order, related.indptr.astype(np.int64),
        related.indices.astype(np.int32), related.data, False, False, 0,
    )  # fmt: skip
    rows = similarity + np.eye(n)
    np.testing.assert_allclose(profiles[:, :n], bags @ rows, atol=1e-5)
    totals = np.bincount(order[targets], strengths * n, n)
    others = bags[0] == 0
    np.testing.assert_allclose(totals[others], (rows @ profiles[0, :n])[others], atol=1e-4)


def test_folded_profiles_estimate_the_same_cosines(rng):
    profiles, bags, similarity = profiles_of(rng, 700, 256)
    exact = bags @ (similarity + np.eye(700))
    np.testing.assert_allclose(cosine_similarity(profiles), cosine_similarity(exact), atol=0.04)


@pytest.mark.parametrize("width", [1, 5, 33, 80])
def test_bands_hold_the_products_of_nearby_units(rng, width):
    indptr, terms, bags = random_bags(rng, 80, 20)
    weights = rng.random(20).astype(np.float32)
    vectors = (bags * weights).astype(np.float32)
    units, offsets = band_entries(width)
    expected = (vectors @ vectors.T)[units, units - offsets]
    for band in (
        _bands.dense_band(vectors, STARTS, width),
        _bands.sparse_band(indptr, terms, weights, width),
    ):
        np.testing.assert_allclose(band[units, offsets], expected, atol=1e-5)
    np.testing.assert_allclose(_tokens.sum_over_bags(indptr, terms, weights), bags @ weights)


def test_blocks_add_up_their_units(rng):
    indptr, terms, bags = random_bags(rng, 80, 20)
    bounds = np.array([3, 10, 11, 50])
    blocks = np.add.reduceat(bags[:50], bounds[:-1])
    np.testing.assert_allclose(_bands.sum_blocks(bags.astype(np.float32), bounds), blocks)
    band = _bands.sparse_band(indptr[bounds], terms, np.ones(20, np.float32), 3)
    np.testing.assert_allclose(band[2], (blocks @ blocks[2])[::-1])


def test_contrasts(rng):
    vectors, shares = rng.random((80, 7)).astype(np.float32), rng.random(80) / 40
    totals = np.add.reduceat(vectors, STARTS[:-1]).repeat(np.diff(STARTS), axis=0)
    rest = vectors - shares[:, None] * totals
    lengths = np.sqrt((rest**2 + 0.01 * vectors**2).sum(axis=1, keepdims=True))
    np.testing.assert_allclose(_bands.contrasts(vectors, shares, STARTS), rest / lengths, atol=1e-4)


def test_window_cosines(rng):
    vectors, sizes = rng.normal(size=(80, 6)).astype(np.float32), rng.integers(0, 9, 80)
    across, lean = _bands.window_cosines(_bands.dense_band(vectors, STARTS, 80), sizes, STARTS, 15)
    edges = np.append(0, np.cumsum(sizes + 1))
    mean = (1 - np.exp(-(sizes + 1) / 15)) * 15 / (sizes + 1)

    def before(u):
        return (mean * np.exp((edges[1:] - edges[u]) / 15))[1:u] @ vectors[1:u]

    def after(u):
        return (mean * np.exp((edges[u] - edges[:-1]) / 15))[u:76] @ vectors[u:76]

    def cosine(a, b):
        return a @ b / np.linalg.norm(a) / np.linalg.norm(b)

    for u in range(2, 75):
        assert across[u] == pytest.approx(cosine(before(u), after(u)), abs=2e-3)
        expected = cosine(vectors[u], after(u + 1)) - cosine(vectors[u], before(u))
        assert lean[u] == pytest.approx(expected, abs=2e-3)


def test_span_scores(rng):
    vectors, masses = rng.normal(size=(80, 6)).astype(np.float32), rng.random(80)
    sizes, n_units = rng.integers(0, 9, 80), rng.integers(1, 4, 80)
    totals, by_length, by_space = rng.random(3) * 60, rng.random((3, 4)), rng.random((3, 2))
    scores = _bands.length_scores(sizes, n_units, STARTS, totals, by_length, 20)
    _bands.add_cohesion(scores, _bands.dense_band(vectors, STARTS, 20), masses, STARTS, by_space)
    for unit, offset in zip(*band_entries(20), strict=True):
        span, document = slice(unit - offset, unit + 1), np.searchsorted(STARTS, unit, "right") - 1
        size, square = sizes[span].sum() + 5, (vectors[span].sum(axis=0) ** 2).sum()
        share = min(size / (totals[document] + 5), 1)
        lengths = np.log(size / 100), (size / 100) ** 0.5, -share * np.log(share)
        expected = by_length[document] @ [*lengths, 1 / n_units[span].sum()]
        expected += by_space[document] @ [square**0.5, square / (masses[span].sum() + 5)]
        assert scores[unit, offset] == pytest.approx(expected, abs=1e-3)


def test_novelty(rng):
    indptr, terms, bags = random_bags(rng, 40, 15)
    weights = rng.random(15).astype(np.float32)
    clocks = np.cumsum(np.diff(indptr)[:, None] * (1 - bags), axis=0)
    between, is_earlier = np.abs(clocks[:, None] - clocks), np.tri(40, k=-1)[:, :, None]
    new = bags * weights * np.exp(-3 * (is_earlier * np.exp(-between / 30) * bags).sum(axis=1))
    later = np.minimum((is_earlier * np.exp(-between / 10) * bags[:, None]).sum(axis=0), 2)
    expected = new.sum(axis=1), (new * later).sum(axis=1)
    np.testing.assert_allclose(_tokens.novelty(indptr, terms, weights, 30, 10), expected)


def test_each_document_gets_its_own_terms(rng):
    ids = rng.integers(-1, 12, 400).astype(np.int32)
    unit_starts = np.sort(np.r_[0, rng.integers(0, 400, 79), 400])
    indptr, terms, term_starts, shared = _tokens.number_terms(ids, unit_starts, STARTS, 12)

    def distinct(first, stop):
        return [t for t in dict.fromkeys(ids[unit_starts[first] : unit_starts[stop]]) if t >= 0]

    for document in range(3):
        first, stop = term_starts[document : document + 2]
        assert list(shared[first:stop]) == distinct(*STARTS[document : document + 2])
        for unit in range(*STARTS[document : document + 2]):
            bag = terms[indptr[unit] : indptr[unit + 1]]
            assert list(shared[bag]) == distinct(unit, unit + 1)
            assert all(first <= bag) and all(bag < stop)  # noqa: PT018


def test_opener_scores(rng):
    words, rows = rng.integers(0, 9, (2, 50)).astype(np.int32)
    odds, zones, starts = rng.random((9, 2)), np.array([0, 1, 1]), np.array([0, 2, 2, 30, 50])
    expected = [
        sum(odds[rows[word], zone] for word, zone in zip(unit, zones, strict=False))
        for unit in np.split(words, starts[1:-1])
    ]
    np.testing.assert_allclose(_tokens.opener_scores(words, starts, rows, odds, zones), expected)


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
    found = _tokens.match_cues(words, starts, np.arange(4, dtype=np.int32), 1, steps, accepts)
    assert found.tolist() == list(map(plain, units))


def test_unit_edges():
    spans = np.array([[0, 2], [6, 8], [9, 9], [10, 11]])
    first, last, line_ends = _tokens.unit_edges("Ab\r\n\r\nc.\r 猫", spans).tolist()
    assert (first, last) == ([65, 99, 0, ord("猫")], [98, 46, 0, ord("猫")])
    assert line_ends == [0, 2, 1, 0]


@pytest.mark.parametrize(
    ("unit", "before", "after"),
    [
        ("Um, so let's talk about owls", {"so", "invites", "names a topic"}, set()),
        ("Owls hoot so loudly", set(), set()),
        ("However, owls hoot", {"goes on", "adds"}, set()),
        ("All right.", {"okay"}, {"paused"}),
        ("Right turns are banned", set(), set()),
        ("owl " * 40 + "stay tuned", set(), {"signed off"}),
        ("Stay tuned" + " owl" * 40, set(), set()),
    ],
)
def test_cues_count_only_in_their_places(unit, before, after):
    document = Document.from_units(["Bats fly", unit, "Bats rest"])
    evidence, _ = wording(Batch.of([document], read_english([document], None)[0]))
    cues = {name: values for name, values in evidence.items() if not name.startswith("opener")}
    assert [{name for name in cues if cues[name][gap]} for gap in (1, 2)] == [before, after]


@pytest.mark.parametrize("lexicon", ["auto", None])
def test_the_fast_reading_of_english_equals_the_plain_one(cats, banks, lexicon):
    documents = [Document.from_units(u) for u in (cats, ["Zzyzxq zzyzxqs, naïve 猫"], banks)]
    plain = Batch.of(documents, Reading.of(analyze(documents, "en"), lexicon))
    for _ in ("new words", "remembered words"):
        reading, is_english = read_english(documents, lexicon)
        fast = Batch.of(documents, reading)
        assert is_english.tolist() == [True, False, True]
        np.testing.assert_array_equal(reading.term_ids, plain.source.term_ids)
        np.testing.assert_array_equal(reading.cue_rows, plain.source.cue_rows)
        for name in ("indptr", "terms", "term_starts", "rows"):
            np.testing.assert_array_equal(getattr(fast, name), getattr(plain, name))


def test_words_that_share_a_slot_keep_their_own_terms(cats, banks, monkeypatch):
    words = ["".join(letters) for n in range(1, 5) for letters in product("abcdeé01", repeat=n)]
    assert len(set(_tokens.hash_words(" ".join(words).encode(), len(words)))) == len(words)
    monkeypatch.setattr(_reading, "_N_SLOTS", 16)
    known = _reading._EnglishWords(None)
    words = analyze([Document.from_units(cats + banks)]).words
    np.testing.assert_array_equal(known.look_up(words), known.look_up(words))

"""Each kernel of the learned scorer against a plain twin."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from graphseg._core import connection_strengths
from graphseg.default._profiles import term_profiles
from multiseg.lexicon import WordPieces, piece_table, sum_groups, sum_rows, sum_runs
from multiseg.scorers import _bands, _features


@pytest.fixture(params=range(4))
def random(request):
    return np.random.default_rng(request.param)


def plain_band(vectors, width):
    return np.float32(
        [
            [vectors[u] @ vectors[u - d] if d <= u else 0 for d in range(width)]
            for u in range(len(vectors))
        ]
    )


def some_bags(random, n_bags=30, n_terms=12):
    bags = [random.permutation(n_terms)[: random.integers(6)] for _ in range(n_bags)]
    indptr = np.cumsum([0, *map(len, bags)])
    return bags, indptr, np.concatenate(bags).astype(np.int32), random.random(n_terms, np.float32)


SHAPES = [(1, 1), (7, 7), (70, 5), (100, 45), (170, 128)]


@pytest.mark.parametrize(("n", "width"), SHAPES)
def test_dense_band(random, n, width):
    vectors, scales = random.standard_normal((n, 9), np.float32), random.random(n, np.float32)
    for bounds in (np.arange(n + 1), np.r_[0:n:3, n]):
        sums = np.add.reduceat(vectors * scales[:, None], bounds[:-1])
        found = _bands.dense_band(vectors, scales, bounds, width)
        np.testing.assert_allclose(found, plain_band(sums, width), atol=1e-4)


@pytest.mark.parametrize(("n", "width"), SHAPES)
def test_contrast_bands(n, width):
    random = np.random.default_rng(n)
    vectors, scales = random.standard_normal((n, 19), np.float32), random.random(n, np.float32)
    masses, total = random.random(n), vectors.sum(axis=0)
    found = _bands.contrast_bands(vectors, scales, masses, width)
    band, contrast_band, differences, factors, typicality = found
    plain = vectors - np.outer(masses / masses.sum(), total)
    plain *= (scales / np.sqrt(np.sum(plain**2 + 0.01 * vectors**2, axis=1)))[:, None]
    np.testing.assert_allclose(band, plain_band(vectors * scales[:, None], width), atol=1e-4)
    np.testing.assert_allclose(contrast_band, plain_band(plain, width), atol=1e-4)
    np.testing.assert_allclose(differences * factors[:, None], plain, atol=1e-4)
    np.testing.assert_allclose(typicality, vectors @ total / np.linalg.norm(total), atol=1e-4)


def test_sparse_band_and_sums_of_rows(random):
    bags, indptr, terms, weights = some_bags(random)
    rows = np.array([np.bincount(bag, weights[bag], len(weights)) for bag in bags])
    for bounds in (np.arange(31), np.array([0, 4, 5, 17, 30])):
        band = _bands.sparse_band(indptr[bounds], terms, weights, 6)
        np.testing.assert_allclose(band, plain_band(np.add.reduceat(rows, bounds[:-1]), 6), 1e-5)
    for dtype in (np.int8, np.float32):
        vectors = random.integers(-15, 16, (len(weights), 5)).astype(dtype)
        sums = sum_rows(indptr, terms, weights, vectors)
        np.testing.assert_allclose(sums, rows @ vectors, atol=1e-4)


def test_sums_of_runs_and_of_groups_may_be_empty(random):
    vectors, groups = random.standard_normal((30, 5), np.float32), random.choice([0, 1, 3], 30)
    by_group = [vectors[groups == group].sum(axis=0) for group in range(5)]
    np.testing.assert_allclose(sum_groups(vectors, groups, 5), by_group, atol=1e-5)
    by_run = [vectors[:4].sum(axis=0), np.zeros(5), vectors[4:].sum(axis=0)]
    np.testing.assert_allclose(sum_runs(vectors, np.array([0, 4, 4, 30])), by_run, atol=1e-5)


def test_window_cosines(random):
    vectors, sizes, reaches = random.normal(size=(25, 6)), random.integers(9, size=25), [4.0, 40.0]
    found = _bands.window_cosines(plain_band(vectors, 25), sizes, np.array(reaches))

    def window(units, reach):
        total, near = np.zeros(6), 0
        for unit in units:
            far = near + sizes[unit] + 1
            mean = (math.exp(-near / reach) - math.exp(-far / reach)) * reach / (far - near)
            total, near = total + mean * vectors[unit], far
        return total

    def cosine(a, b):
        return a @ b / math.sqrt((a @ a) * (b @ b))

    for k, reach in enumerate(reaches):
        for u in range(1, 24):
            left, own = window(range(u - 1, -1, -1), reach), vectors[u]
            lean = cosine(own, window(range(u + 1, 25), reach)) - cosine(own, left)
            expected = cosine(left, window(range(u, 25), reach)), lean
            assert found[:, k, u] == pytest.approx(expected, abs=0.02)


def test_span_scores(random):
    vectors, masses = random.normal(size=(20, 4)), random.random(20)
    sizes, n_units, weights = *random.integers(1, 30, (2, 20)), random.standard_normal(4, "f4")
    bounds, indptr = np.cumsum([0, *n_units]), np.zeros(n_units.sum() + 1, dtype=np.int64)
    indptr[bounds[1:]] = sizes.cumsum()
    cohesions = [(plain_band(vectors, 8), masses, a, b) for a, b in ((0.2, 1), (0.3, -3))]
    scores = _bands.span_scores(indptr, bounds, 150, weights, cohesions, 8)
    scale = _bands.mass_per_square(plain_band(vectors, 8), masses)
    assert scale == pytest.approx(masses.sum() / (np.sum(vectors**2) + 0.01))
    for start, stop in combinations(range(21), 2):
        if stop - start <= 8:
            own = slice(start, stop)
            t, q = sizes[own].sum() + 5, np.sum(vectors[own].sum(axis=0) ** 2)
            share = min(t / 155, 1)
            lengths = [np.log(t / 100), (t / 100) ** 0.5, -share * np.log(share)]
            expected = weights @ [*lengths, 1 / n_units[own].sum()]
            expected += 0.5 * q**0.5 - 2 * q / (masses[own].sum() + 5)
            assert scores[stop - 1, stop - start - 1] == pytest.approx(expected, abs=1e-3)


def test_term_features(random):
    bags, indptr, terms, weights = some_bags(random, n_terms=25)
    topicality, spread = random.random(25, np.float32), np.bincount(terms, minlength=25)
    prominence = topicality * spread / (topicality * spread).max()

    def faded(term, others, reach):
        total, distance = 0, 0
        for other in others:
            if term in bags[other]:
                total += math.exp(-distance / reach)
            else:
                distance += len(bags[other])
        return total

    rows = np.zeros((5, len(bags)))
    for unit, bag in enumerate(bags):
        before, after = range(unit - 1, -1, -1), range(unit + 1, 30)
        for term in bag:
            new, last = (
                weights[term] * math.exp(-3 * faded(term, s, 200)) for s in (before, after)
            )
            rows[:, unit] += (
                new / (weights[bag].sum() + 1),
                prominence[term] ** 2,
                new * min(faded(term, after, 50), 2),
                last * min(faded(term, before, 50), 2),
                topicality[term] * (term < 20 and spread[term] > 2),
            )
    rows[1], rows[3] = np.minimum(rows[1], 1.5), [0, *rows[3, :-1]]
    rows[2:] **= 0.5
    found = _features.term_features(indptr, terms, weights, topicality, spread)
    np.testing.assert_allclose(found, rows - rows.mean(axis=1, keepdims=True), atol=1e-5)
    sums = [weights[bag].sum() for bag in bags]
    np.testing.assert_allclose(_features.bag_sums(indptr, terms, weights), sums, 1e-6)


def test_units_that_are_all_alike_have_no_contrast():
    alike, ones = np.full((9, 4), 0.5, np.float32), np.ones(9, np.float32)
    *_, differences, factors, _ = _bands.contrast_bands(alike, ones, np.ones(9), 9)
    assert np.abs(differences * factors[:, None]).max() < 1e-4


def test_a_word_gets_its_likeliest_pieces(random):
    spellings = {"".join(random.choice([*"abc"], random.integers(1, 4))) for _ in range(30)}
    pieces = sorted({*"abc", *spellings, *(f"▁{one}" for one in sorted(spellings)[::3])})
    scores = -5 - 5 * random.random(len(pieces), np.float32)
    model = WordPieces(piece_table(pieces), scores, scores, np.zeros((0, 0), np.int8))
    chances = {"▁": -4, "z": -30} | dict(zip(pieces, scores, strict=True))

    def best(text):
        heads = (text[:size] for size in range(1, len(text) + 1) if text[:size] in chances)
        return max((chances[head] + best(text[len(head) :]) for head in heads), default=0)

    words = ["".join(random.choice([*"aabbccz"], random.integers(1, 9))) for _ in range(40)]
    indptr, found = model.split(words)
    for word, (start, stop) in zip(words, pairwise(indptr), strict=True):
        own = [pieces[number] for number in found[start:stop][::-1]]
        assert "".join(own).lstrip("▁") == word.replace("z", "")
        total = scores[found[start:stop]].sum() - 30 * word.count("z")
        total -= 4 * (not "".join(own).startswith("▁"))
        assert (
            own == [f"▁{word}"]
            if f"▁{word}" in chances
            else total == pytest.approx(best(f"▁{word}"))
        )


def test_profiles_give_the_connection_strengths_of_equation_2(random):
    levels = np.tril(random.integers(256, size=(10, 10)) * (random.random((10, 10)) < 0.5), -1)
    later, earlier = np.nonzero(levels)
    pairs = (
        np.searchsorted(later, range(11)),
        earlier.astype("i4"),
        levels[later, earlier].astype("u1"),
    )
    similarity, rows = np.linspace(0, 1, 256, dtype="f4"), np.int32([7, 2, -1, 9, 0, 4])
    plain = np.pad(similarity[levels + levels.T], (0, 1))[np.ix_(rows, rows)].astype(float)
    profiles = term_profiles(rows, *pairs, similarity, 8)
    np.testing.assert_allclose(profiles[:, :6], plain + np.eye(6))
    first, second = np.nonzero(plain)
    graph = np.searchsorted(first, range(7)), second.astype("i4"), plain[first, second]
    cohorts = np.array([0, 3, 6]), np.arange(6, dtype="i4")
    strengths = connection_strengths(*cohorts, *graph, False, False, 0)[2]
    assert profiles[:3].sum(axis=0) @ profiles[3:].sum(axis=0) == pytest.approx(6 * strengths.sum())

"""The decoding kernels, against enumeration of every way to cut a short document."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.special import logsumexp

from multiseg.spans import LeastRisk, Scores
from multiseg.spans._decode import Posterior, possible_counts, unlimited
from multiseg.spans._lattice import Lattice
from multiseg.spans._posterior import expected_gains, forward_backward


def segmentations(n, allowed=None):
    allowed = unlimited(n) if allowed is None else allowed
    for count in range(n):
        for cuts in combinations(range(1, n), count):
            bounds = (0, *cuts, n)
            if all(allowed[0, j] <= i <= allowed[1, j] for i, j in pairwise(bounds)):
                yield bounds


def random_limits(rng, n):
    totals = np.append(0, np.cumsum(rng.integers(0, 5, n)))
    least = rng.integers(0, 5)
    latest = np.searchsorted(totals, totals - least, side="right") - 1
    earliest = np.searchsorted(totals, totals - least - rng.integers(2, 12))
    return np.array([earliest, np.minimum(latest, np.arange(-1, n))])


def lattice_of(table, width, ranks=None):
    """A lattice in which the span (i, j) scores table[i, j]."""

    def score_blocks(bounds):
        rows = np.arange(len(bounds) - 1)[:, None]
        starts = bounds[np.maximum(rows - np.arange(width), 0)]
        return table[starts, bounds[rows + 1]].astype(np.float32)

    return Lattice.build(score_blocks(np.arange(len(table))), ranks, score_blocks)


def spans_of(lattice):
    _, starts, stops, shortest, longest = lattice.rows.tolist()
    return [
        (starts[row - d], stop, lattice.scores[row, d])
        for row, stop in enumerate(stops)
        for d in range(shortest[row], longest[row])
    ]


def gain_of(bounds, gains, window):
    kinds = [(i, j, 0 if j - i >= window else 2) for i, j in pairwise(bounds)]
    return sum(gains[kind, i] + gains[kind + 1, j] for i, j, kind in kinds)


@pytest.mark.parametrize("seed", range(30))
def test_the_posterior_equals_enumeration(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(1, 10))
    table, opening = 2 * rng.normal(size=(n + 1, n + 1)), rng.normal(size=n)
    allowed = random_limits(rng, n) if seed % 2 else unlimited(n)
    lattice = lattice_of(table, n).within(allowed)
    log_total, cuts, _ = forward_backward(lattice.rows, lattice.scores, opening, 0.3)

    paths = list(segmentations(n, allowed))
    if not paths:
        assert log_total == -np.inf
        return
    scores = [sum(table[i, j] + opening[i] + 0.3 for i, j in pairwise(path)) for path in paths]
    expected = np.zeros(n + 1)
    for path, score in zip(paths, scores, strict=True):
        expected[list(path)] += np.exp(score - logsumexp(scores))
    assert log_total == pytest.approx(logsumexp(scores), abs=1e-4)
    np.testing.assert_allclose(cuts, expected, atol=1e-5)


@pytest.mark.parametrize("seed", range(60))
def test_the_best_cuts_equal_enumeration_for_every_count(seed):
    rng = np.random.default_rng(seed)
    n, window = int(rng.integers(1, 10)), int(rng.integers(1, 5))
    gains, allowed = rng.normal(size=(4, n + 1)), random_limits(rng, n)
    posterior = Posterior(rng.random(n + 1), gains, window)
    paths = list(segmentations(n, allowed))
    assert set(possible_counts(allowed)) == {len(path) - 1 for path in paths}
    for count in [None, *range(1, n + 1)]:
        fitting = [path for path in paths if count in (None, len(path) - 1)]
        best = max(fitting, key=lambda path: gain_of(path, gains, window), default=None)
        cuts = posterior.decode(allowed, count)
        assert best == (None if cuts is None else (0, *cuts, n))


def test_a_count_is_met_even_far_from_where_the_posterior_expects_it():
    n = 600
    posterior = Posterior(1.0 * (np.arange(n + 1) < 100), np.zeros((4, n + 1)), 2)
    allowed = np.maximum(np.arange(n + 1) - np.array([[5], [3]]), [[0], [-1]])
    lengths = np.diff([0, *posterior.decode(allowed, 150), n])
    assert len(lengths) == 150
    assert set(lengths) <= {3, 4, 5}


def test_gains_follow_the_windows_that_agree_with_a_certain_truth():
    n, window, truth = 12, 3, (0, 4, 7, 12)
    table = np.full((n + 1, n + 1), -40.0)
    table[truth[:-1], truth[1:]] = 0
    lattice = lattice_of(table, n)
    _, cuts, spans = forward_backward(lattice.rows, lattice.scores, np.zeros(n), 0)
    gains = expected_gains(lattice.rows, spans, cuts, window, 0, 0)

    def in_windows(bounds):
        return np.array([sum(i < cut <= i + window for cut in bounds) for i in range(n - window)])

    def agreement(path):
        found, true = in_windows(path), in_windows(truth)
        return sum(found == true) - 0.1 * sum((found == 2) & (true == 0))

    differences = {
        round(window * gain_of(path, gains, window) - agreement(path), 4)
        for path in segmentations(n)
        if in_windows(path).max() <= 2
    }
    assert len(differences) == 1


@pytest.mark.parametrize("n", [17, 70, 300])
def test_a_coarse_lattice_holds_each_span_once_with_its_own_score(n):
    rng = np.random.default_rng(n)
    table, ranks = rng.normal(size=(n + 1, n + 1)), rng.normal(size=n)
    lattice = lattice_of(table, 16, ranks)
    spans = spans_of(lattice)
    pairs = {(i, j) for i, j, _ in spans}
    best = int(ranks[1:].argmax()) + 1
    assert len(pairs) == len(spans) < 24 * n
    assert pairs >= {(i, j) for j in range(n + 1) for i in range(max(j - 16, 0), j)}
    assert pairs >= {(0, n), (0, best), (best, n)}
    assert all(score == np.float32(table[i, j]) for i, j, score in spans)

    forward = np.append(0, np.full(n, -np.inf))
    for i, j, score in sorted(spans):
        forward[j] = np.logaddexp(forward[j], forward[i] + score - 5)
    log_total = forward_backward(lattice.rows, lattice.scores, np.zeros(n), -5)[0]
    assert log_total == pytest.approx(forward[n], abs=1e-3)

    allowed = np.arange(n + 1) - np.array([[40], [7]])
    kept = {(i, j) for i, j, _ in spans_of(lattice.within(np.maximum(allowed, [[0], [-1]])))}
    assert kept == {(i, j) for i, j in pairs if 7 <= j - i <= 40}


def test_a_count_tilts_the_posterior_towards_it():
    rng = np.random.default_rng(0)
    lattice = lattice_of(rng.normal(size=(61, 61)) - 6, 60)
    for count in (2, 9, 40):
        posterior = Posterior.of(lattice, np.zeros(60), count=count)
        assert posterior.cuts[:-1].sum() == pytest.approx(count, rel=0.05)


def test_cuts_that_are_certain_but_vague_are_still_made():
    # Every segment has about twenty units, and no gap is likelier than another.
    band = np.tile(-(((np.arange(1, 129) - 20) / 8.0) ** 2), (400, 1)).astype(np.float32)
    gaps = np.zeros(400)
    scores = Scores(gaps, Lattice.build(band, gaps, lambda bounds: band[: len(bounds) - 1] - 99))
    cautious, usual = (LeastRisk(least_share=share).decode(scores) for share in (0, 0.9))
    assert len(cautious.cuts) < len(usual.cuts) == int(0.9 * usual.support.sum())
    assert np.diff(usual.cuts).min() > 3
    assert len(LeastRisk().decode(scores, count=3).cuts) == 2
    with pytest.raises(ValueError, match="least_share"):
        LeastRisk(least_share=2)

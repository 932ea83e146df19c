"""Each kernel against a twin in plain Python."""

from itertools import pairwise
from math import log, sqrt

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from graphseg import _core
from graphseg.published import _edges, _intervals
from graphseg.published._edges import Edges, betweenness, joined, similarities, strong_edges
from graphseg.published._intervals import Cohorts, Intervals, cohorts_of, merge

N_TERMS, N_UNITS = 12, 15


@pytest.fixture(params=range(15))
def rng(request):
    return np.random.default_rng(request.param)


def random_pmi(rng):
    upper = np.triu(rng.uniform(0, 5, (N_TERMS, N_TERMS)) * (rng.random((N_TERMS,) * 2) < 0.4), 1)
    return sparse.csr_array(upper + upper.T, dtype=np.float32)


def random_rows(rng, most):
    return [rng.permutation(N_TERMS)[: rng.integers(most + 1)].tolist() for _ in range(N_UNITS)]


def as_csr(rows):
    flat = [term for row in rows for term in row]
    return np.cumsum([0, *map(len, rows)]), np.array(flat, dtype=np.int32)


def edges_of(cohorts, pmi, *options):
    edges = joined(strong_edges(Cohorts(*as_csr(cohorts)), pmi, *options))
    return {(a, b): strength for a, b, strength in zip(*edges, strict=True)}


def test_equations_1_and_2_on_a_worked_case():
    # PMI(0, 1) = ln 2 and PMI(1, 2) = ln 4, so s(0, 1) = 1/2, s(1, 2) = 3/4 and s(0, 2) = 0.
    assert similarities(np.array([log(2), log(4), 0, -1])) == pytest.approx([0.5, 0.75, 0, 0])
    pmi = sparse.csr_array([[0, log(2), 0], [log(2), 0, log(4)], [0, log(4), 0]])
    cohorts = [[0, 1], [2]]
    # c(0, 2) = 1*0 + 1/2*3/4 + 0*1 and c(1, 2) = 1/2*0 + 1*3/4 + 3/4*1, each of 3 summands.
    products = edges_of(cohorts, pmi, "product", "pairs", 0)
    assert products == pytest.approx({(0, 2): 0.375 / 3, (1, 2): 1.5 / 3})
    minima = edges_of(cohorts, pmi, "min", "pairs", 0)
    assert minima == pytest.approx({(0, 2): 0.5 / 3, (1, 2): 1.5 / 3})
    # c(1, 1) = 1/4 + 1 + 9/16 and c(2, 2) = 0 + 9/16 + 1. The other edge has only 0.27.
    strong = edges_of(cohorts, pmi, "product", "norms", 0.5)
    assert strong == pytest.approx({(1, 2): 1.5 / sqrt(29 / 16 * 25 / 16)})
    assert edges_of(cohorts, pmi, "product", "pairs", 0.5).keys() == {(1, 2)}


@pytest.mark.parametrize("combine", ["product", "min"])
@pytest.mark.parametrize("norm", ["norms", "pairs"])
def test_connection_strengths(rng, combine, norm, monkeypatch):
    monkeypatch.setattr(_edges, "_PAIRS_PER_BLOCK", 60)
    cohorts, pmi = random_rows(rng, 8), random_pmi(rng)
    s = 1 - np.exp(-pmi.toarray().astype(float)) + np.eye(N_TERMS)

    def c(a, b, context):
        pairs = [(s[x, a], s[x, b]) for x in context]
        return sum(min(x, y) if combine == "min" else x * y for x, y in pairs)

    expected, first = {}, 0
    for before, after in pairwise(cohorts):
        both = before + after
        for i, a in enumerate(before, first):
            for j, b in enumerate(after, first + len(before)):
                by = len(both) if norm == "pairs" else sqrt(c(a, a, both) * c(b, b, both))
                if c(a, b, both) / by >= 0.15:
                    expected[i, j] = c(a, b, both) / by
        first += len(before)
    assert edges_of(cohorts, pmi, combine, norm, 0.15) == pytest.approx(expected)


def test_interval_growth(rng):
    units, referents, pmi = random_rows(rng, 4), random_rows(rng, 2), random_pmi(rng)
    stop_before, reach = (rng.random(N_UNITS + 1) < 0.15).astype(np.uint8), 3
    seeds = sorted((term, unit) for unit, terms in enumerate(units) for term in terms)

    def edge(term, unit, step):
        for _ in range(reach):
            other = unit + step
            if not 0 <= other < N_UNITS or stop_before[max(unit, other)]:
                break
            is_related = any(x == term or pmi[term, x] >= 2 for x in units[other])
            if not is_related and term not in referents[other]:
                break
            unit = other
        return unit

    bounds = _core.grow_intervals(
        *np.array(seeds, dtype=np.int32).T.copy(), *as_csr(units), *as_csr(referents),
        pmi.indptr.astype(np.int64), pmi.indices, pmi.data, 2, stop_before, reach,
    )  # fmt: skip
    assert bounds.T.tolist() == [[edge(*seed, -1), edge(*seed, 1) + 1] for seed in seeds]


def test_intervals_merge_within_the_given_words():
    intervals = Intervals(*np.array([(0, 0, 2), (0, 5, 6), (0, 10, 11), (1, 10, 12)]).T)
    merged = merge(intervals, words_before=np.arange(13) * 50, within=150)
    assert np.transpose(merged).tolist() == [[0, 0, 6], [0, 10, 11], [1, 10, 12]]


def test_cohorts_hold_the_intervals_up_to_a_limit(rng, monkeypatch):
    monkeypatch.setattr(_intervals, "MAX_COHORT", 4)
    starts, stops = np.sort(rng.integers(N_UNITS + 1, size=(2, N_TERMS)), axis=0)
    cohorts = cohorts_of(Intervals(np.arange(N_TERMS, dtype=np.int32), starts, stops), N_UNITS)
    rows = [[t for t in range(N_TERMS) if starts[t] <= u < stops[t]][:4] for u in range(N_UNITS)]
    np.testing.assert_equal(tuple(cohorts), as_csr(rows))


def test_pronoun_resolution(rng):
    n, reach, most = 50, 2, 6
    terms = np.maximum(rng.integers(-4, 6, n), -1).astype(np.int32)
    units = np.sort(rng.integers(N_UNITS, size=n)).astype(np.int32)
    agreement, weights = rng.integers(1, 8, n).astype(np.uint8), rng.integers(1, 4, n) * 50.0
    expected = terms.tolist()
    for i in np.flatnonzero(terms < 0):
        salience = {
            term: sum(
                weights[k] / 2 ** (units[i] - units[k]) for k in range(i) if expected[k] == term
            )
            for j in reversed(range(i)[-most:])
            if (term := expected[j]) >= 0
            and units[j] >= units[i] - reach
            and agreement[i] & agreement[j]
        }
        expected[i] = max(salience, key=salience.get, default=-1)
    assert (
        _core.resolve_pronouns(terms, units, agreement, weights, 6, reach, most).tolist()
        == expected
    )


@pytest.mark.parametrize("depth", [2, 20])
def test_betweenness(rng, depth):
    graph = nx.gnm_random_graph(14, 18, seed=int(rng.integers(1000)))
    expected = dict.fromkeys(graph.edges, 0)
    for a, lengths in nx.all_pairs_shortest_path_length(graph, depth):
        for b in lengths:
            paths = list(nx.all_shortest_paths(graph, a, b))
            for edge in (edge for path in paths for edge in pairwise(path)):
                expected[min(edge), max(edge)] += 1 / len(paths) / 2
    edges = Edges(*np.array(graph.edges).T, np.ones(18))
    assert betweenness(edges, 14, depth) == pytest.approx(list(expected.values()))

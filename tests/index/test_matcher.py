"""The matcher's kernels against plain twins, and what it finds."""

import random

import numpy as np
import pytest

from multiseg import Document
from multiseg.index import AnalysedSet, _overlaps

WORDS = """harbour ferry ticket winter garden apple doctor nurse river bridge tax loan bank piano
violin storm cloud bread cheese castle the of and""".split()  # noqa: SIM905


def random_set(seed, sizes=(9, 0, 14, 6)):
    rng = random.Random(seed)
    units = ([" ".join(rng.choices(WORDS, k=rng.randrange(7))) for _ in range(n)] for n in sizes)
    return AnalysedSet(list(map(Document.from_units, units)), "en")


def bag(sentences, row):
    return sentences.terms[slice(*sentences.term_starts[row : row + 2])].tolist()


@pytest.mark.parametrize("seed", range(5))
def test_tables_and_pairs_match_their_twins(seed):
    analysed = random_set(seed)
    topics = AnalysedSet([Document.from_units(["zebra apple ferry", "", "tax loans"])], "en")
    own, queries, within = analysed.sentences, analysed.restated(topics), analysed.units_of(2)
    rows, units = np.arange(3)[:, None], np.array(within)
    table, pairs = (
        analysed.matcher.table(queries, within),
        analysed.matcher.pairs(queries, rows, units),
    )
    np.testing.assert_allclose(table, pairs, atol=1e-5)
    near = analysed.matcher.nearly_covered(queries, rows, units)

    def share(terms, others, likeness):
        found = sum(queries.weights[a] * max([0, *(likeness(a, b) for b in others)]) for a in terms)
        return found / (queries.weights[terms].sum() + 1e-9)

    def closeness(a, b):
        return 1 if a == b else (queries.term_vectors[a] @ queries.term_vectors[b] - 0.3) / 0.7

    for row in range(3):
        for column, unit in enumerate(within):
            a, b = bag(queries, row), bag(own, unit)
            found = [table.covered[row, column], table.covers[row, column], *near[:, row, column]]
            wanted = [share(x, y, f) for f in (int.__eq__, closeness) for x, y in ((a, b), (b, a))]
            assert found == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize("most_holders", [2, 3, 100])
@pytest.mark.parametrize("seed", range(4))
def test_the_search_by_words_matches_its_twin(seed, most_holders):
    analysed = random_set(seed)
    own, skip, places = analysed.sentences, range(9, 15), np.arange(29)
    scales = 1 / np.sqrt(own.masses)
    found = _overlaps.best_by_words(
        own.term_starts, own.terms, own.weights, *analysed.matcher.postings, scales,
        2, 27, skip.start, skip.stop, places, most_holders, 3,
    )  # fmt: skip
    for row, best in enumerate(found):
        totals = np.zeros(29)
        for term in bag(own, row):
            holders = [u for u in range(2, 27) if u not in skip and term in bag(own, u)]
            before = sum(unit < row for unit in holders)
            first = max(min(before - most_holders // 2, len(holders) - most_holders), 0)
            totals[holders[first : first + most_holders]] += own.weights[term]
        scores = np.append(totals * scales, 0)
        assert scores[best] == pytest.approx(np.sort(scores)[::-1][:3], rel=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_closest_unit_is_a_copy_where_there_is_one_and_never_a_skipped_one(seed):
    first = random_set(seed).documents[2]
    analysed = AnalysedSet([first, random_set(seed + 9).documents[0], first], "en")
    own = analysed.units_of(0)
    queries = analysed.sentences.take(own)
    units, likeness = analysed.matcher.closest(queries, range(37), 3, skip=own)
    assert (units >= len(own)).all()
    assert all(len(set(row)) == 3 for row in units.tolist())
    assert (np.diff(likeness.score) <= 0).all()
    assert likeness.score[queries.sizes > 0, 0] == pytest.approx(1, abs=1e-4)


def test_a_translation_is_found_by_its_meaning():
    english = ["The doctor treats sick children.", "Snow falls in winter.", "Banks lend money."]
    german = [
        "Banken verleihen Geld.",
        "Der Arzt behandelt kranke Kinder.",
        "Im Winter schneit es.",
    ]
    analysed = AnalysedSet(list(map(Document.from_units, (english, german))))
    units, _ = analysed.matcher.closest(analysed.sentences.take(range(3)), analysed.units_of(1))
    assert units.ravel().tolist() == [4, 5, 3]


def test_empty_ranges_and_queries_find_nothing():
    analysed = random_set(0)
    units, likeness = analysed.matcher.closest(analysed.sentences, analysed.units_of(1), 2)
    assert (units == -1).all()
    assert not np.any(likeness)
    assert analysed.matcher.closest(analysed.sentences.take(range(0)), range(9))[0].shape == (0, 1)
    assert len(analysed.cut_chances) == 29

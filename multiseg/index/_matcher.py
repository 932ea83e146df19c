"""Find a text's closest sentences in a set, by words and by meaning."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.index import _overlaps
from multiseg.index._sentences import Floats, Integers, Sentences, inverted

# These two bound the work for each query, which keeps a search linear in the set: how many holders
# of each of its terms are counted, and with how many units its vector is compared.
_MOST_HOLDERS, _MOST_VECTORS = 128, 1024
# Queries that lie together share one window of vectors, so that one matrix product serves them.
_QUERIES_AT_ONCE = 128
# Words choose better than vectors within a language. Across languages only the vectors speak.
_VECTOR_SHARE = 0.3
# Unrelated words seldom have a higher cosine than this.
_UNRELATED = 0.3
# A unit with more terms is a table or a whole page. Comparing them all would take quadratic time.
_MOST_TERMS = 256
_END = np.iinfo(np.int64).max


class Likeness(NamedTuple):
    """The evidence on some pairs of a query and a unit. All the arrays have one shape.

    Attributes
    ----------
    covered, covers : ndarray
        The share of the query's weight that the unit has, and of the unit's that the query has.
    plain, centred : ndarray
        The cosines of their meanings.
    """

    covered: Floats
    covers: Floats
    plain: Floats
    centred: Floats

    @property
    def words(self) -> Floats:
        """The cosine of their terms."""
        return np.sqrt(self.covered * self.covers)

    @property
    def score(self) -> Floats:
        """What `Matcher.closest` ranks by. It is 1 for a copy."""
        return (1 - _VECTOR_SHARE) * self.words + _VECTOR_SHARE * self.centred


class Matcher:
    """Compares queries with a set's units.

    Queries are some of `AnalysedSet.sentences`, or come from `AnalysedSet.restated`.
    """

    def __init__(self, sentences: Sentences) -> None:
        self._own = sentences

    @cached_property
    def postings(self) -> tuple[Integers, NDArray[np.int32]]:
        """The inverted index: the units that hold each term, as the rows of a sparse matrix."""
        own = self._own
        starts, places = inverted(own.terms, len(own.weights))
        return starts, own.term_rows[places].astype(np.int32)

    @cached_property
    def _scales(self) -> Floats:
        return np.reciprocal(np.sqrt(self._own.masses))

    def _shared(self, queries: Sentences, within: range) -> Floats:
        return _overlaps.shared_weights(
            queries.term_starts, queries.terms, queries.weights, *self.postings,
            within.start, within.stop,
        )  # fmt: skip

    def word_cosines(self, queries: Sentences, within: range) -> Floats:
        """The `words` of `table` alone, at a fraction of its cost."""
        scales = self._scales[within.start : within.stop]
        return self._shared(queries, within) * scales / np.sqrt(queries.masses)[:, None]

    def table(self, queries: Sentences, within: range) -> Likeness:
        """Every query against every unit of a range, with a row for each query."""
        own, units = self._own, slice(within.start, within.stop)
        shared = self._shared(queries, within)
        return Likeness(
            shared / queries.masses[:, None],
            shared / own.masses[units],
            queries.plain @ own.plain[units].T,
            queries.centred @ own.centred[units].T,
        )

    def pairs(self, queries: Sentences, rows: Integers, units: Integers) -> Likeness:
        """Some queries against a unit each. The arrays broadcast, and a unit of -1 gives zeros."""
        own, (is_pair, rows, units) = self._own, _listed(rows, units)
        shared = _overlaps.pair_weights(
            queries.term_starts, queries.terms, rows, own.term_starts, own.terms, units,
            queries.weights,
        )  # fmt: skip
        found = np.zeros((4, *is_pair.shape), dtype=np.float32)
        found[:, is_pair] = (
            shared / queries.masses[rows],
            shared / own.masses[units],
            _overlaps.pair_cosines(queries.plain, rows, own.plain, units),
            _overlaps.pair_cosines(queries.centred, rows, own.centred, units),
        )
        return Likeness(*found)

    def nearly_covered(self, queries: Sentences, rows: Integers, units: Integers) -> Floats:
        """The `covered` and `covers` of `pairs`, where a term's closest in meaning counts too."""
        own, (is_pair, rows, units) = self._own, _listed(rows, units)
        near = _overlaps.near_weights(
            queries.term_starts, queries.terms, rows, own.term_starts, own.terms, units,
            queries.weights, queries.term_vectors, _UNRELATED, _MOST_TERMS,
        )  # fmt: skip
        found = np.zeros((2, *is_pair.shape), dtype=np.float32)
        found[:, is_pair] = near / np.array([queries.masses[rows], own.masses[units]])
        return found

    def nearness(self, term_vectors: Floats) -> Floats:
        """How far each of the set's terms (rows) can stand for some others, from 0 to 1."""
        cosines = self._own.term_vectors @ term_vectors.T
        return np.square(np.maximum(cosines - _UNRELATED, 0) / (1 - _UNRELATED))

    @cached_property
    def _holdings(self) -> Integers:
        """The inverted index as one ascending array of a term and a unit each, and an end mark."""
        return np.append(
            np.sort(self._own.terms.astype(np.int64) << 32 | self._own.term_rows), _END
        )

    def holds(
        self, terms: NDArray[np.integer], starts: Integers, stops: Integers
    ) -> NDArray[np.bool_]:
        """Whether each term is in some unit of a half-open range. The arrays broadcast."""
        keys = terms.astype(np.int64) << 32
        return self._holdings[self._holdings.searchsorted(keys + starts)] < keys + stops

    def closest(
        self, queries: Sentences, within: range, n_best: int = 1, *, skip: range = range(0)
    ) -> tuple[Integers, Likeness]:
        """Each query's best units in a range, but for those in `skip`; and the evidence on them.

        The arrays have the shape (n_queries, n_best), best first, and -1 pads the units. Queries
        come in the order of their text: in a long range, common words and vectors are sought
        only near the place where a query is expected.
        """
        rows = np.arange(len(queries))
        places = within.start + (2 * rows + 1) * len(within) // max(2 * len(rows), 1)
        by_words = _overlaps.best_by_words(
            queries.term_starts, queries.terms, queries.weights, *self.postings, self._scales,
            within.start, within.stop, skip.start, skip.stop, places, _MOST_HOLDERS, n_best + 2,
        )  # fmt: skip
        anchors = np.where(by_words[:, 0] < 0, places, by_words[:, 0])
        by_meaning = self._best_by_meaning(queries, within, skip, anchors, n_best + 1)
        units = np.sort(np.hstack([by_words, by_meaning]), axis=1)
        units[:, 1:][units[:, 1:] == units[:, :-1]] = -1
        likeness = self.pairs(queries, rows[:, None], units)
        scores = np.where(units < 0, -np.inf, likeness.score)
        best = rows[:, None], np.argsort(-scores, axis=1, kind="stable")[:, :n_best]
        return units[best], Likeness(*(values[best] for values in likeness))

    def _best_by_meaning(
        self, queries: Sentences, within: range, skip: range, anchors: Integers, n_best: int
    ) -> Integers:
        best = np.full((len(queries), n_best), -1)
        skip = range(*np.clip([skip.start, skip.stop], within.start, within.stop).tolist())
        n_units = len(within) - len(skip)
        size = min(n_units, _MOST_VECTORS)
        for first in range(0, len(queries) if size else 0, _QUERIES_AT_ONCE):
            block = slice(first, first + _QUERIES_AT_ONCE)
            middle = int(np.sort(anchors[block])[len(anchors[block]) // 2])
            middle -= within.start + min(max(middle - skip.start, 0), len(skip))
            units = within.start + min(max(middle - size // 2, 0), n_units - size) + np.arange(size)
            units[units >= skip.start] += len(skip)
            cosines = queries.centred[block] @ self._own.centred[units].T
            for rank in range(min(n_best, size)):
                columns = cosines.argmax(axis=1)
                best[block, rank] = units[columns]
                cosines[np.arange(len(columns)), columns] = -np.inf
        return best


def _listed(rows: Integers, units: Integers) -> tuple[NDArray[np.bool_], Integers, Integers]:
    """Where there is a pair, and those pairs in a flat list."""
    rows, units = np.broadcast_arrays(rows, units)
    is_pair = units >= 0
    return is_pair, rows[is_pair].astype(np.int64), units[is_pair].astype(np.int64)

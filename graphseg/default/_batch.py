"""Documents of one language side by side, each with its own weighted terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from graphseg._core import context_profiles
from graphseg.default._reading import Reading
from graphseg.default._tokens import number_terms, sum_over_bags
from multiseg.lexicon import PMI_STEP, Tables
from multiseg.text import Document

PROFILE_WIDTH = 256
# Equation 1, to the fourth power: most stored pairs are near 1 otherwise, and would all be alike.
_SIMILARITY = ((1 - np.exp(-PMI_STEP * np.arange(256))) ** 4).astype(np.float32)
_NO_PAIRS = np.zeros(1, np.int64), np.empty(0, np.int32), np.empty(0, np.uint8)
# What is assumed of a term that the lexicon lacks: it is rare, and tends to be repeated.
_UNKNOWN_BURST = 1.7
# In a corpus of far fewer terms than this, the frequent ones are its subjects and not its chaff.
_SMALL_CORPUS = 100_000


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents that each have a unit. Units and terms are numbered through all of them.

    Attributes
    ----------
    documents : sequence of Document
    source : Reading
    tables : Tables or None
    indptr, terms : ndarray
        The distinct terms of each unit, as CSR.
    term_starts : ndarray of shape (n_documents + 1,)
        Each document's range of terms, which it numbers in order of appearance.
    rows : ndarray of shape (n_terms,)
        Each term's row in `tables`, or -1.
    """

    documents: Sequence[Document]
    source: Reading
    tables: Tables | None
    indptr: NDArray[np.int64]
    terms: NDArray[np.int32]
    term_starts: NDArray[np.int64]
    rows: NDArray[np.int32]

    @classmethod
    def of(cls, documents: Sequence[Document], source: Reading) -> Self:
        indptr, terms, term_starts, shared = number_terms(
            source.term_ids, source.unit_starts, source.document_starts, len(source.rows)
        )
        rows = source.rows[shared]
        return cls(documents, source, source.tables, indptr, terms, term_starts, rows)

    @property
    def starts(self) -> NDArray[np.int64]:
        """Each document's range of units."""
        return self.source.document_starts

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """The number of units in each document."""
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def sizes(self) -> NDArray[np.int64]:
        """The number of terms in each unit."""
        return self.indptr[1:] - self.indptr[:-1]

    def totals(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """Sum the units' values, on the last axis, for each document."""
        return np.add.reduceat(values, self.starts[:-1], axis=-1, dtype=np.float64)

    def for_units(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """Give each unit its document's value."""
        return values.astype(np.float64, copy=False).repeat(self.lengths, axis=-1)

    def for_terms(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """Give each term its document's value."""
        return values.repeat(self.term_starts[1:] - self.term_starts[:-1]).astype(np.float64)

    def means(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """For each unit, the mean of the values over its document."""
        return self.for_units(self.totals(values) / self.lengths)

    def sums(self, weights: NDArray[np.floating]) -> NDArray[np.float64]:
        """For each unit, the total weight of its terms."""
        return sum_over_bags(self.indptr, self.terms, weights.astype(np.float32, copy=False))

    @cached_property
    def spread(self) -> NDArray[np.int64]:
        """The number of units that hold each term."""
        return np.bincount(self.terms, minlength=len(self.rows))

    @cached_property
    def specificity(self) -> NDArray[np.float64]:
        """Near 1 for a term of one unit, and near 0 for one that is all over its document."""
        log_units = self.for_terms(np.log(self.lengths + 1))
        return np.maximum(1 - np.log(self.spread + 0.5) / log_units, 0.03)

    @cached_property
    def topicality(self) -> NDArray[np.float64]:
        """High for a term that is rare in the language, and is repeated where it does occur."""
        if self.tables is None or not self.tables.words:
            return np.ones(len(self.rows))
        counts, is_known = self.tables.counts[self.rows], self.rows >= 0
        bursts = np.where(is_known, counts / self.tables.passages[self.rows], _UNKNOWN_BURST)
        shares = is_known * counts / (self.tables.n_tokens + _SMALL_CORPUS)
        return np.sqrt(np.minimum(bursts, 5)) / (1 + 1000 * shares)

    @cached_property
    def node_weights(self) -> NDArray[np.float32]:
        """What each term counts for in the graph."""
        return (self.topicality * np.sqrt(self.specificity)).astype(np.float32)

    def profiles(
        self, indptr: NDArray[np.int64], terms: NDArray[np.int32], starts: NDArray[np.int64]
    ) -> NDArray[np.float32]:
        """A vector for each bag of terms. Their products are total connection strengths.

        `starts` gives each document's range of bags.
        """
        tables = self.tables
        pairs = _NO_PAIRS if tables is None else (tables.indptr, tables.partners, tables.levels)
        return context_profiles(
            indptr, terms, self.node_weights, self.rows, starts, self.term_starts, *pairs,
            _SIMILARITY, PROFILE_WIDTH,
        )  # fmt: skip

"""Sentences in the form in which they are compared."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]


def ranges(starts: Integers, stops: Integers) -> Integers:
    """The numbers of each half-open range, one range after another."""
    lengths = stops - starts
    return np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths)


def inverted(terms: NDArray[np.integer], n_terms: int = 0) -> tuple[Integers, Integers]:
    """An inverted index: the places where each term stands, as the rows of a sparse matrix."""
    # Sorting the pairs as single numbers is several times faster than a stable `argsort`.
    places = np.sort(terms.astype(np.int64) << 32 | np.arange(len(terms))) & 0xFFFFFFFF
    return np.append(0, np.cumsum(np.bincount(terms, minlength=n_terms))), places


@dataclass(frozen=True, eq=False)
class Sentences:
    """A set's units, or other texts read in the set's terms.

    Attributes
    ----------
    term_starts, terms : ndarray
        Each one's distinct terms in ascending order, as the rows of a sparse matrix. Terms that
        the set lacks are numbered after its own.
    weights : ndarray of shape (n_terms,)
        What each term counts for: the square of its rarity among the set's units.
    term_vectors : ndarray of shape (n_terms, n_dimensions)
        Each term's meaning, at length 1.
    plain, centred : ndarray of shape (n_sentences, n_dimensions)
        Each one's meaning at length 1: as it is, and less its document's mean.
    """

    term_starts: Integers
    terms: NDArray[np.int32]
    weights: Floats
    term_vectors: Floats
    plain: Floats
    centred: Floats

    def __len__(self) -> int:
        return len(self.term_starts) - 1

    @cached_property
    def sizes(self) -> Integers:
        """How many distinct terms each has."""
        return np.diff(self.term_starts)

    @cached_property
    def term_rows(self) -> Integers:
        """The sentence of each entry of `terms`."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def masses(self) -> Floats:
        """The total weight of each one's terms. It is never quite 0, so it can divide."""
        totals = np.bincount(self.term_rows, self.weights[self.terms], len(self))
        return totals.astype(np.float32) + np.float32(1e-9)

    def take(self, rows: range | Integers) -> Self:
        """Some of the sentences."""
        chosen = np.asarray(rows, dtype=np.int64)
        starts, stops = self.term_starts[chosen], self.term_starts[chosen + 1]
        return replace(
            self,
            term_starts=np.append(0, np.cumsum(stops - starts)),
            terms=self.terms[ranges(starts, stops)],
            plain=self.plain[chosen],
            centred=self.centred[chosen],
        )

"""The units and segments of a set, in the forms that a search for similar text needs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import meaning_vectors, normalized
from multiseg.text import Terms

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]

# A document of a few units says little about its own mean, so that mean is shrunk toward zero.
_UNITS_OF_DOUBT = 2


def ranges(starts: Integers, stops: Integers) -> Integers:
    """The numbers of each half-open range, one range after another."""
    lengths = stops - starts
    return np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths)


def centred(vectors: Floats, starts: Integers) -> Floats:
    """Take each document's mean direction, which holds its subject and language, from its units."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    result = np.empty_like(vectors)
    for first, last in pairwise(starts):
        own, sizes = vectors[first:last], lengths[first:last]
        mean = own.sum(axis=0) / max(sizes.sum() * (1 + _UNITS_OF_DOUBT / len(own)), 1e-12)
        result[first:last] = own - sizes * mean
    return result


class Index:
    """Documents that all have units, with units and segments numbered straight through.

    Attributes
    ----------
    unit_starts, segment_starts : ndarray of shape (n_documents + 1,)
        Each document's first unit and first segment.
    firsts : ndarray of shape (n_segments + 1,)
        Each segment's first unit.
    topics, owners, lengths : ndarray of shape (n_segments,)
        Each segment's label, document and number of units.
    n_holders : ndarray of shape (n_topics,)
        How many documents hold each topic.
    term_starts, terms : ndarray
        Each unit's distinct terms, as the rows of a sparse matrix.
    term_weights : ndarray of shape (n_terms,)
        The squares of the inverse document frequencies, with units for documents.
    masses : ndarray of shape (n_units,)
        The sum of each unit's term weights.
    cuts : ndarray of shape (n_units,)
        The probability that each unit opens a segment, by its own document alone.
    next_cosines : ndarray of shape (n_segments,)
        The cosine of each segment's terms with the next one's.
    plain, vectors : ndarray of shape (n_units, n_dimensions)
        Each unit's meaning at length 1: as it is, and centred on its document.
    """

    def __init__(
        self, terms: Terms, labels: Sequence[NDArray[np.integer]], cuts: NDArray[np.floating]
    ) -> None:
        self.cuts = cuts
        self.unit_starts = terms.document_starts
        self.n_documents = len(labels)
        self.labels = np.concatenate(labels)
        opens = np.concatenate([np.diff(own, prepend=-1) != 0 for own in labels])
        self.firsts = np.append(np.flatnonzero(opens), terms.n_units)
        self.segment_starts = np.searchsorted(self.firsts, self.unit_starts)
        self.unit_segments = np.cumsum(opens) - 1
        self.topics = self.labels[self.firsts[:-1]]
        self.owners = np.repeat(np.arange(self.n_documents), np.diff(self.segment_starts))
        self.lengths = np.diff(self.firsts)
        self.n_holders = np.bincount(np.unique(self.owners << 32 | self.topics) & 0xFFFFFFFF)

        self.term_starts, self.terms = terms.bags(once=True)
        self.sizes = np.diff(self.term_starts)
        self.segment_sizes = np.add.reduceat(self.sizes, self.firsts[:-1])
        units = np.repeat(np.arange(terms.n_units), self.sizes)
        frequencies = np.bincount(self.terms, minlength=1)
        self.term_weights = np.log((terms.n_units + 10) / (frequencies + 1)) ** 2
        self.masses = np.bincount(units, self.term_weights[self.terms], terms.n_units)
        pairs, counts = np.unique(self.unit_segments[units] << 32 | self.terms, return_counts=True)
        squares = counts**2 * self.term_weights[pairs & 0xFFFFFFFF]
        self.segment_norms = np.sqrt(np.bincount(pairs >> 32, squares, len(self.topics))) + 1e-9
        places = np.minimum(np.searchsorted(pairs, pairs + (1 << 32)), len(pairs) - 1)
        in_next = counts[places] * (pairs[places] == pairs + (1 << 32))
        products = np.bincount(pairs >> 32, squares / counts * in_next, len(self.topics))
        self.next_cosines = products / self.segment_norms / np.roll(self.segment_norms, -1)

        meanings = meaning_vectors(terms)
        self.plain = normalized(meanings)
        meanings = centred(meanings, self.unit_starts)
        self.vectors = normalized(meanings)
        self.segment_vectors = normalized(np.add.reduceat(meanings, self.firsts[:-1]))

    def units_of(self, document: int) -> slice:
        return slice(*self.unit_starts[document : document + 2])

    def segments_of(self, document: int) -> slice:
        return slice(*self.segment_starts[document : document + 2])

"""One document's words, terms and vectors, which every kind of evidence starts from."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import specificity, word_pieces
from multiseg.scorers._features import bag_sums, lengths_of, meanings, topicality
from multiseg.text import Document, Terms, picked, renumbered

Floats = NDArray[np.float32]


class Reading:
    """A document that has at least one unit.

    Attributes
    ----------
    document : Document
    terms : Terms
    indptr, bags : ndarray
        The distinct terms of each unit, as CSR.
    sizes : ndarray of shape (n_units,)
        How many those are.
    spread, specificity : ndarray of shape (n_terms,)
        The number of units that hold each term; and near 1 for a term of one unit, but near 0
        for one that is all over the document.
    """

    def __init__(
        self, document: Document, terms: Terms, word_vectors: Floats | None = None
    ) -> None:
        """`word_vectors`, one for each of `terms.words`, are by default the shipped pieces'."""
        self.document, self.terms, self._vectors = document, terms, word_vectors
        self.indptr, self.bags = terms.bags(once=True)
        self.sizes = self.indptr[1:] - self.indptr[:-1]
        self.spread = np.bincount(self.bags, minlength=len(terms.vocabulary))
        self.specificity = specificity(self.spread, len(document))

    @cached_property
    def word_vectors(self) -> tuple[Floats, Floats]:
        """Each word's vector, and its length."""
        vectors = self._vectors
        if vectors is None:
            vectors = word_pieces().word_vectors(self.terms.words)
        return vectors, lengths_of(vectors)

    def topicality(self) -> Floats:
        """How much each term says of a topic."""
        terms, lengths = self.terms, self.word_vectors[1]
        return topicality(terms.term_ids, terms.word_ids, lengths, len(self.spread))

    def meanings(self) -> Floats:
        """Each unit's vector, in which no long word outweighs the rest. Wordless units have 0."""
        return meanings(self.terms.unit_starts, self.terms.word_ids, self.sizes, *self.word_vectors)

    def sums(self, weights: Floats) -> NDArray[np.float64]:
        """For each unit, the total weight of its terms."""
        return bag_sums(self.indptr, self.bags, weights)


def _renumbered(ids: NDArray[np.int32], names: list[str]) -> tuple[NDArray[np.int32], list[str]]:
    numbers, used = renumbered(ids, len(names))
    return numbers, picked(names, used)


def without_offsets(terms: Terms) -> Terms:
    """The scorer does not look at where tokens lie, which takes more memory than all the rest."""
    nowhere = np.empty(0, dtype=np.int32)
    return replace(terms, text="", starts=nowhere, stops=nowhere)


def terms_between(terms: Terms, first: int, stop: int) -> Terms:
    """The terms of some units, numbered as if those had been analysed alone."""
    bounds = terms.unit_starts[first : stop + 1]
    tokens = slice(bounds[0], bounds[-1])
    word_ids, words = _renumbered(terms.word_ids[tokens], terms.words)
    term_ids, vocabulary = _renumbered(terms.term_ids[tokens], terms.vocabulary)
    return replace(
        terms, words=words, vocabulary=vocabulary, word_ids=word_ids, term_ids=term_ids,
        starts=terms.starts[tokens], stops=terms.stops[tokens], unit_starts=bounds - bounds[0],
        document_starts=np.array([0, stop - first]),
    )  # fmt: skip

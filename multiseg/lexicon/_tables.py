"""The arrays behind a lexicon, and the look-ups that the models make in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon._pairs import select_pairs
from multiseg.text import Terms, WordList

if TYPE_CHECKING:
    from scipy import sparse

# A PMI is stored as one byte, in steps of this size.
PMI_STEP = 1 / 16
# A term vector is stored as bytes, scaled so that its largest entry is this.
VECTOR_PEAK = 127
MOST_WORDS = 10_000_000


def pair_keys(first: NDArray[np.integer], second: NDArray[np.integer]) -> NDArray[np.int64]:
    """One sortable number for each pair of rows. It is negative if either row is."""
    return first.astype(np.int64) << 32 | second


def find_keys(known: NDArray[np.int64], keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """The index of each key in the sorted array `known`, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[places] == keys, places, -1)


@dataclass(frozen=True, eq=False)
class Tables:
    """One row for each term: the single words by falling count, then the expressions.

    Attributes
    ----------
    language, credit : str
    words : list of str
        The stems of the single words.
    expressions : ndarray of shape (n_expressions, 2)
        The rows of each expression's start (a word or a shorter expression) and of its last
        word, in ascending order.
    counts, passages : ndarray of shape (n_terms,)
        How often each term occurs, and in how many separate passages.
    nouns : ndarray of shape (n_terms,)
        False where a tagger mostly saw something other than a noun. Expressions are True.
    indptr, partners, levels : ndarray
        The related pairs as CSR, each in the row of its later term, with PMI in `PMI_STEP`.
    vectors : ndarray of shape (n_words, n_dimensions)
        The direction of each word, with the strongest dimensions first.
    """

    language: str
    credit: str
    words: list[str]
    expressions: NDArray[np.int32]
    counts: NDArray[np.int64]
    passages: NDArray[np.int64]
    nouns: NDArray[np.bool_]
    indptr: NDArray[np.int64]
    partners: NDArray[np.int32]
    levels: NDArray[np.uint8]
    vectors: NDArray[np.int8]

    @cached_property
    def _word_list(self) -> WordList:
        return WordList(self.words)

    @cached_property
    def _expression_keys(self) -> NDArray[np.int64]:
        return pair_keys(*self.expressions.T)

    @cached_property
    def n_tokens(self) -> int:
        """The total count of the single words."""
        return int(self.counts[: len(self.words)].sum())

    @cached_property
    def vector_scales(self) -> NDArray[np.float32]:
        """What brings each stored vector to length 1."""
        squares = np.einsum("ij,ij->i", self.vectors, self.vectors, dtype=np.float32)
        return 1 / np.sqrt(np.maximum(squares, 1))

    @cached_property
    def vector_weights(self) -> NDArray[np.float32]:
        """What each stored vector is multiplied by in a sum. Common words count for less."""
        shares = self.counts[: len(self.words)] / max(self.n_tokens, 1)
        return (self.vector_scales / (1 + 3000 * shares)).astype(np.float32)

    def rows(self, vocabulary: Sequence[str]) -> NDArray[np.int32]:
        """The row of each stem, or -1 for one that the lexicon lacks."""
        return self._word_list.find(vocabulary)

    def name(self, row: int) -> str:
        """A row's stem, or an expression's stems with spaces between them."""
        if row < len(self.words):
            return self.words[row]
        return " ".join(map(self.name, self.expressions[row - len(self.words)]))

    def is_noun(self, rows: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Whether each row is a noun. Unknown terms are: most are names or jargon."""
        return np.append(self.nouns, True)[rows]

    def extend(self, starts: NDArray[np.int32], lasts: NDArray[np.int32]) -> NDArray[np.int32]:
        """The row of the expression that each start makes with each last word, or -1."""
        found = find_keys(self._expression_keys, pair_keys(starts, lasts))
        return np.where(found < 0, -1, found + len(self.words)).astype(np.int32)

    def find_expressions(
        self, terms: Terms, rows: NDArray[np.int32]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int32]]:
        """The first token, number of tokens and row of the longest expression at each token.

        `rows` holds the row of each term in ``terms.vocabulary``. No expression spans two units.
        """
        token_rows = np.append(rows, np.int32(-1))[terms.term_ids]
        following = np.append(token_rows, np.int32(-1))
        following[terms.unit_starts] = -1
        first = np.flatnonzero((token_rows >= 0) & (following[1:] >= 0))
        pairs = self.extend(token_rows[first], following[first + 1])
        first, pairs = first[pairs >= 0], pairs[pairs >= 0]
        triples = self.extend(pairs, following[first + 2])
        return first, 2 + (triples >= 0), np.maximum(pairs, triples)

    def pmi(self, rows: NDArray[np.int32]) -> "sparse.csr_array":
        """The symmetric float32 PMI among distinct rows; -1 and the diagonal stay empty."""
        from scipy import sparse

        first, second, levels = select_pairs(self.indptr, self.partners, self.levels, rows)
        values = np.tile(levels * np.float32(PMI_STEP), 2)
        places = np.concatenate([first, second]), np.concatenate([second, first])
        return sparse.csr_array((values, places), shape=(len(rows), len(rows)))

    def term_vectors(self, rows: NDArray[np.int32]) -> NDArray[np.float32]:
        """The vector of each row, of length 1; zero for -1 and for expressions."""
        known = (rows >= 0) & (rows < len(self.words))
        vectors = np.zeros((len(rows), self.vectors.shape[1]), dtype=np.float32)
        vectors[known] = self.vectors[rows[known]] * self.vector_scales[rows[known], None]
        return vectors

"""Vectors for text in any language, from the pieces of its words. training/vectors.py fits them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon._pieces import split_words, sum_rows
from multiseg.models import load_model, model_folder


@dataclass(frozen=True, eq=False)
class WordPieces:
    """A vocabulary of pieces of words, each with a vector.

    Attributes
    ----------
    table : ndarray
        Finds a piece's number from its letters.
    scores : ndarray of shape (n_pieces,)
        The log chance of each piece, which decides how a word is split.
    weights : ndarray of shape (n_pieces,)
        What each stored vector is multiplied by. Pieces that say little of a topic have less.
    vectors : ndarray of shape (n_pieces, n_dimensions)
    """

    table: NDArray[np.uint64]
    scores: NDArray[np.float32]
    weights: NDArray[np.float32]
    vectors: NDArray[np.int8]

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**load_model(folder)[0])

    def split(self, words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The pieces of each lower-case word, as CSR."""
        lines = unicodedata.normalize("NFKC", "\n".join(words) + "\n")
        codes = np.frombuffer(lines.encode("utf-32-le"), dtype="<u4")
        return split_words(codes, len(words), self.table, self.scores)

    def word_vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        return sum_rows(*self.split(words), self.weights, self.vectors)


@cache
def word_pieces() -> WordPieces:
    """The shipped vectors."""
    return WordPieces.load(model_folder("pieces"))

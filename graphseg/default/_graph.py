"""The PMI graph of a document, as evidence for the learned scorer and for keywords."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from graphseg.default._profiles import term_profiles
from multiseg.lexicon import (
    PMI_STEP,
    LexiconLike,
    Tables,
    normalized,
    resolve_lexicon,
    sum_rows,
)
from multiseg.scorers import Reading
from multiseg.text import Document, Terms

PROFILE_WIDTH = 256
# Equation 1, to the fourth power: most stored pairs are near 1 otherwise, and would all be alike.
_SIMILARITY = ((1 - np.exp(-PMI_STEP * np.arange(256))) ** 4).astype(np.float32)
# What is assumed of a term that the lexicon lacks: it is rare, and tends to be repeated.
_UNKNOWN_BURST = 1.7
# In a corpus of far fewer terms than this, the frequent ones are its subjects and not its chaff.
_SMALL_CORPUS = 100_000
_LEAST_CENTRALITY, _NOT_A_NOUN = 0.2, 0.3
_PAIRS_AT_ONCE = 2000


@lru_cache(maxsize=4)
def _topicality(tables: Tables) -> NDArray[np.float64]:
    """High for a term that is rare in the language, and is repeated where it does occur.

    There is one for each row, and then one for row -1.
    """
    bursts = np.append(tables.counts / tables.passages, _UNKNOWN_BURST)
    shares = np.append(tables.counts / (tables.n_tokens + _SMALL_CORPUS), 0)
    return np.sqrt(np.minimum(bursts, 5)) / (1 + 1000 * shares)


def _profiles(tables: Tables, rows: NDArray[np.int32]) -> NDArray[np.float32]:
    pairs = tables.indptr, tables.partners, tables.levels
    return term_profiles(rows, *pairs, _SIMILARITY, PROFILE_WIDTH)


@dataclass(frozen=True)
class UnitProfiles:
    """Gives each unit a vector, such that products are total connection strengths, and a mass."""

    lexicon: LexiconLike = "auto"

    def __call__(self, reading: Reading) -> tuple[NDArray[np.float32], NDArray[np.float64]] | None:
        tables = resolve_lexicon(self.lexicon, reading.terms.language)
        if tables is None or not tables.words:
            return None
        rows = tables.rows(reading.terms.vocabulary)
        weights = (_topicality(tables)[rows] * np.sqrt(reading.specificity)).astype(np.float32)
        profiles = sum_rows(reading.indptr, reading.bags, weights, _profiles(tables, rows))
        return profiles, reading.sums(weights)


def token_centrality(
    lexicon: LexiconLike, document: Document, terms: Terms, cuts: NDArray[np.int64]
) -> NDArray[np.float64]:
    """For each token, its term's connection strength with its whole segment."""
    result, tables = np.ones(len(terms.term_ids)), resolve_lexicon(lexicon, terms.language)
    tokens = np.flatnonzero(terms.term_ids >= 0)
    if tables is None or not tables.words or not len(tokens):
        return result
    reading, rows = Reading(document, terms), tables.rows(terms.vocabulary)
    topicality, of_terms = _topicality(tables)[rows], _profiles(tables, rows)
    weights = (topicality * np.sqrt(reading.specificity)).astype(np.float32)
    bounds = reading.indptr[np.r_[0, cuts, len(document)]]
    of_segments = normalized(sum_rows(bounds, reading.bags, weights, of_terms))
    of_terms /= np.sqrt(np.einsum("ij,ij->i", of_terms, of_terms))[:, None] + 1e-12
    segments = np.searchsorted(terms.unit_starts[cuts], tokens, side="right")
    pairs, pair_of_token = np.unique(segments << 32 | terms.term_ids[tokens], return_inverse=True)
    strengths = np.concatenate(
        [
            np.einsum("ij,ij->i", of_segments[part >> 32], of_terms[part & 0xFFFFFFFF])
            for part in np.array_split(pairs, len(pairs) // _PAIRS_AT_ONCE + 1)
        ]
    )
    worth = np.sqrt(topicality) * np.where(tables.is_noun(rows), 1, _NOT_A_NOUN)
    centrality = _LEAST_CENTRALITY + np.maximum(strengths, 0)
    result[tokens] = centrality[pair_of_token] * worth[terms.term_ids[tokens]]
    return result

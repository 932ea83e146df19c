"""How central each term is to its segment, for keywords."""

import numpy as np
from numpy.typing import NDArray

from graphseg.default._batch import Batch
from multiseg.lexicon import normalized

_LEAST_CENTRALITY = 0.2
_NOT_A_NOUN = 0.3
_PAIRS_AT_ONCE = 2000


def token_centrality(batch: Batch, cuts: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each token of one document, its term's connection strength with its whole segment."""
    source = batch.source
    result = np.zeros(len(source.term_ids))
    tokens = np.flatnonzero(source.term_ids >= 0)
    if not len(tokens):
        return result
    # The batch and its source both number one document's terms in order of appearance.
    segments = np.searchsorted(source.unit_starts[cuts], tokens, side="right")
    pairs, pair_of_token = np.unique(segments << 32 | source.term_ids[tokens], return_inverse=True)
    # One pass gives the profiles of the single terms, and after them those of the segments.
    n_terms = len(batch.rows)
    indptr = np.r_[np.arange(n_terms), n_terms + batch.indptr[np.r_[0, cuts, batch.starts[-1]]]]
    terms = np.append(np.arange(n_terms, dtype=np.int32), batch.terms)
    profiles = normalized(batch.profiles(indptr, terms, np.array([0, len(indptr) - 1])))
    strengths = np.concatenate(
        [
            np.einsum("ij,ij->i", profiles[n_terms + (part >> 32)], profiles[part & 0xFFFFFFFF])
            for part in np.array_split(pairs, len(pairs) // _PAIRS_AT_ONCE + 1)
        ]
    )
    weights = np.sqrt(batch.topicality)
    if batch.tables is not None:
        weights *= np.where(batch.tables.is_noun(batch.rows), 1, _NOT_A_NOUN)
    centrality = _LEAST_CENTRALITY + np.maximum(strengths, 0)
    result[tokens] = centrality[pair_of_token] * weights[source.term_ids[tokens]]
    return result

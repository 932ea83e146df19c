"""In a large set, the few documents that are most likely to say what one document says."""

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims._index import Index, Integers
from multiseg.text import Terms

# Up to this many other documents are all searched.
ALL_SEARCHED = 12
_ALIKE_AS_A_WHOLE = 6
_ALIKE_FOR_A_SEGMENT = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _copiers(index: Index, terms: Terms) -> Integers:
    """For each segment, the other document with most of its runs of three terms, or -1."""
    starts, ids = terms.bags()
    segments = np.repeat(index.unit_segments, np.diff(starts))[:-2]
    codes = ids.astype(np.uint64)
    runs = (codes[:-2] * _MIXER + codes[1:-1]) * _MIXER + codes[2:]
    order = np.argsort(runs, kind="stable")
    runs, segments = runs[order], segments[order]
    # A run votes only for its neighbours in this order, so a common one costs no more than a rare.
    owners = index.owners[segments]
    pairs = np.flatnonzero((runs[1:] == runs[:-1]) & (owners[1:] != owners[:-1]))
    keys = [segments[pairs] << 32 | owners[pairs + 1], segments[pairs + 1] << 32 | owners[pairs]]
    votes, counts = np.unique(np.concatenate(keys), return_counts=True)
    votes = votes[np.lexsort((-counts, votes >> 32))]
    voters, best = np.unique(votes >> 32, return_index=True)
    copiers = np.full(len(index.topics), -1)
    copiers[voters] = votes[best] & 0xFFFFFFFF
    return copiers


def _highest(scores: NDArray[np.floating], count: int) -> Integers:
    return np.argpartition(-scores, count, axis=-1)[..., :count].ravel()


def find_peers(index: Index, terms: Terms) -> list[Integers]:
    """For each document, the others to search. Their number does not grow with the set."""
    everyone = np.arange(index.n_documents)
    if index.n_documents - 1 <= ALL_SEARCHED:
        return [np.delete(everyone, document) for document in everyone]
    copiers, peers = _copiers(index, terms), []
    for document in everyone.tolist():
        own = index.segments_of(document)
        cosines = index.segment_vectors[own] @ index.segment_vectors.T
        scores = np.maximum.reduceat(cosines, index.segment_starts[:-1], axis=1)
        scores[:, document] = -np.inf
        is_alone = index.n_holders[index.topics[own]] == 1
        chosen = [
            _highest(scores.mean(axis=0), _ALIKE_AS_A_WHOLE),
            _highest(scores[is_alone], _ALIKE_FOR_A_SEGMENT),
            copiers[own][is_alone],
        ]
        peers.append(np.setdiff1d(np.concatenate(chosen), [-1]))
    return peers

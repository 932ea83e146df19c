"""Undo the alignments that the text does not bear out.

The model compares a set's segments with each other, so it finds the most alike even among
unrelated documents, and its prior on order can do the rest. This check is absolute instead.
"""

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.search import Evidence, Labels, holder_counts, segment_starts

Groups = NDArray[np.int64]

# The likeness needed of a segment to its topic, of its document to the set, and of a segment whose
# document falls short. Each lies between what related and unrelated texts showed.
COSINES = (0.25, 0.42, 0.7)
OVERLAPS = (0.8, 1.35, 4.0)


def _cosines(
    vectors: NDArray[np.float32], starts: Groups, groups: Groups, n: int
) -> NDArray[np.float64]:
    """The cosine of each run of units with the others of its group, among the first `n` runs."""
    own = np.add.reduceat(vectors, starts, dtype=np.float64)
    totals = np.zeros((groups.max() + 1, own.shape[1]))
    np.add.at(totals, groups[:n], own[:n])
    rest = totals[groups]
    rest[:n] -= own[:n]
    lengths = np.linalg.norm(own, axis=1) * np.linalg.norm(rest, axis=1)
    return np.einsum("ij,ij->i", own, rest) / (lengths + 1e-6)


def _overlaps(evidence: Evidence, starts: Groups, groups: Groups, n: int) -> NDArray[np.float64]:
    """As `_cosines`, but in shared terms, over what unrelated texts of those sizes share."""
    n_terms = int(evidence.terms.max(initial=0)) + 1
    runs = np.searchsorted(starts, evidence.term_units, side="right") - 1
    runs, terms = np.divmod(np.unique(runs * n_terms + evidence.terms), n_terms)
    sizes = np.bincount(runs, minlength=len(starts))
    keys, places = np.unique(groups[runs] * n_terms + terms, return_inverse=True)
    holders = np.bincount(places[runs < n], minlength=len(keys))
    common = np.bincount(runs, holders[places] > (runs < n), len(starts))
    rest = np.bincount(keys // n_terms, holders > 0, groups.max() + 1)[groups]
    rest[:n] -= (sizes - common)[:n]
    # A large group holds most of a small run's words by chance; that is no reason to ask for more.
    scale = np.sqrt(sizes * np.minimum(rest, 6 * sizes + 200)) + 1
    return np.maximum(common - 1, 0) / (scale * np.minimum(0.005 * np.sqrt(scale), 0.18))


def drop_unsupported(evidence: Evidence, labels: Labels, n_fitted: int, n_given: int) -> Labels:
    """Give a label of its own to each segment that is unlike the rest of its topic.

    The first `n_fitted` documents are the set, and the rest of a topic lies in those alone.
    """
    starts = segment_starts(labels, evidence)
    documents, topics = evidence.unit_documents[starts], labels[starts].astype(np.int64)
    segments = starts, topics, int(np.searchsorted(documents, n_fitted))
    whole = evidence.document_starts[:-1], np.zeros(evidence.n_documents, np.int64), n_fitted

    def passes(
        own: NDArray[np.float64], document: NDArray[np.float64], limits: tuple[float, ...]
    ) -> NDArray[np.bool_]:
        return (own > limits[0]) & (document[documents] > limits[1]) | (own > limits[2])

    kept = np.zeros(len(topics), dtype=bool)
    for vectors in evidence.vectors.values():
        kept |= passes(_cosines(vectors, *segments), _cosines(vectors, *whole), COSINES)
    if not evidence.vectors:
        kept = passes(_overlaps(evidence, *segments), _overlaps(evidence, *whole), OVERLAPS)
    elif not kept[np.bincount(topics)[topics] > 1].all():
        kept |= _overlaps(evidence, *segments) > OVERLAPS[2]  # names that have no vector
    kept &= (
        holder_counts(
            np.repeat(
                np.where(kept, topics, topics.max() + 1), np.diff(starts, append=len(labels))
            ),
            evidence,
        )[np.where(kept, topics, 0)]
        > 1
    )
    topics = np.where(
        kept | (topics < n_given), topics, max(topics.max() + 1, n_given) + np.arange(len(topics))
    )
    return np.repeat(topics, np.diff(starts, append=len(labels))).astype(np.int32)

"""Number topics the way users see them: shared ones first, then each local segment."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.search._evidence import Evidence

Labels = NDArray[np.int32]


def segment_starts(labels: Labels, evidence: Evidence) -> NDArray[np.int64]:
    """The first unit of each segment."""
    opens = np.empty(len(labels), dtype=bool)
    np.not_equal(labels[1:], labels[:-1], out=opens[1:])
    opens[evidence.document_starts[:-1]] = True
    return opens.nonzero()[0]


def holder_counts(labels: Labels, evidence: Evidence) -> NDArray[np.int64]:
    """How many documents hold each topic."""
    opens, n = segment_starts(labels, evidence), evidence.n_documents
    held = set((labels[opens].astype(np.int64) * n + evidence.unit_documents[opens]).tolist())
    return np.bincount(np.fromiter(held, np.int64) // n)


def number_topics(labels: Labels, evidence: Evidence) -> tuple[Labels, int]:
    """The labels of a set in their final numbering, and the number of shared topics.

    Shared topics are in the order in which the documents tend to take them.
    """
    documents, starts = evidence.unit_documents, evidence.document_starts
    opens = segment_starts(labels, evidence)
    holders = holder_counts(labels, evidence)
    places = (opens - starts[documents[opens]]) / np.diff(starts)[documents[opens]]
    # Places are below 1, so the local topics come after the shared ones, in the order of the text.
    keys = np.bincount(labels[opens], places) / np.maximum(np.bincount(labels[opens]), 1)
    keys[labels[opens]] += np.where(holders[labels[opens]] == 1, 1 + opens, 0)
    keys[holders == 0] = np.inf
    numbers = np.argsort(np.argsort(keys, kind="stable")).astype(np.int32)
    return numbers[labels], int((holders > 1).sum())


def number_local_topics(documents: Sequence[Labels], n_shared: int) -> list[Labels]:
    """The documents' labels, with local topics counted up from `n_shared` through them all."""
    numbered, n_taken = [], n_shared
    for labels in documents:
        is_local, labels = labels >= n_shared, labels.copy()
        _, firsts, places = np.unique(labels[is_local], return_index=True, return_inverse=True)
        labels[is_local] = n_taken + np.argsort(np.argsort(firsts))[places]
        numbered.append(labels)
        n_taken += len(firsts)
    return numbered


def without_gaps(labels: Labels) -> Labels:
    """The same topics, numbered from 0 with no number left out."""
    return (np.cumsum(np.bincount(labels) > 0, dtype=np.int32) - 1)[labels]

"""Average linkage in rounds, with no table of all pairs.

The mean cosine between two sets is the dot product of their mean rows.
"""

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.grouping._rows import Rows

# Two sets are one if their documents' mean cosine is at least this.
_LEAST_COSINE = 0.11
# Two tight sets, such as the versions of two contracts, also need this share of the cosine inside
# the looser of them, up to a limit that lets copies of two reports on one event still join.
_SHARE_OF_COHESION, _MOST_NEEDED = 0.4, 0.22
# A set joins its nearest at once if that has no much nearer one. Waiting until each is the
# other's nearest would take a round for every copy of a repeated document.
_NEARLY_NEAREST = 0.95


def _components(neighbours: NDArray[np.int64], joining: NDArray[np.int64]) -> NDArray[np.int64]:
    """The lowest member of each row's component."""
    roots = list(range(len(neighbours)))

    def root(row: int) -> int:
        while roots[row] != row:
            roots[row] = roots[roots[row]]
            row = roots[row]
        return row

    for row, neighbour in zip(joining.tolist(), neighbours[joining].tolist(), strict=True):
        low, high = sorted((root(row), root(neighbour)))
        roots[high] = low
    return np.array([root(row) for row in range(len(roots))])


def _cohesions(means: Rows, sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """The mean cosine of two documents of each set. It is 0 for a set of one."""
    squares = np.bincount(means.owners, means.weights**2, minlength=len(sizes))
    return np.maximum(squares * sizes - 1, 0) / np.maximum(sizes - 1, 1)


def link(rows: Rows) -> NDArray[np.int64]:
    """Each row's set, numbered in order of first appearance."""
    labels = growing = np.arange(rows.n_rows)
    while len(growing) > 1:
        means = rows.means(labels)
        neighbours, cosines = means.nearest(growing)
        # A merger brings no set nearer than its nearer part was, so the others are finished.
        growing = np.flatnonzero(cosines >= _LEAST_COSINE)
        cohesions = _cohesions(means, np.bincount(labels))
        needs = _SHARE_OF_COHESION * np.minimum(cohesions, cohesions[neighbours])
        cosines[cosines < np.clip(needs, _LEAST_COSINE, _MOST_NEEDED)] = 0
        joining = np.flatnonzero((cosines > 0) & (cosines >= _NEARLY_NEAREST * cosines[neighbours]))
        if not len(joining):
            break
        merged = np.unique(_components(neighbours, joining), return_inverse=True)[1]
        labels, growing = merged[labels], np.unique(merged[growing])
    return labels

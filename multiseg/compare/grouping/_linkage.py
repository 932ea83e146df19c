"""Average linkage in rounds, with no table of all pairs.

The mean cosine between two sets is the dot product of their mean rows.
"""

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.grouping._rows import Rows

# Two sets are one if their documents' mean cosine is at least this.
LEAST_COSINE = 0.13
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


def link(rows: Rows, least_cosine: float = LEAST_COSINE) -> NDArray[np.int64]:
    """Each row's set, numbered in order of first appearance."""
    labels = growing = np.arange(rows.n_rows)
    while len(growing) > 1:
        neighbours, cosines = rows.means(labels).nearest(growing)
        # A merger brings no set nearer than its nearer part was, so these are finished.
        growing = np.flatnonzero(cosines >= least_cosine)
        joining = growing[cosines[growing] >= _NEARLY_NEAREST * cosines[neighbours[growing]]]
        merged = np.unique(_components(neighbours, joining), return_inverse=True)[1]
        labels, growing = merged[labels], np.unique(merged[growing])
    return labels

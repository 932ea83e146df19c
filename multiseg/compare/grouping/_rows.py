"""Sparse rows in NumPy alone, since every `align` looks for sets and SciPy is slow to import."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.index import inverted, ranges

# A term's heaviest holders are enough to find a neighbour, and they bound the work.
_MOST_HOLDERS = 500


@dataclass(frozen=True, eq=False)
class Rows:
    """Entry ``k`` gives row ``owners[k]`` the weight ``weights[k]`` for ``terms[k]``.

    Entries are sorted by row.
    """

    n_rows: int
    owners: NDArray[np.int64]
    terms: NDArray[np.int64]
    weights: NDArray[np.float64]

    @classmethod
    def summed(
        cls,
        n_rows: int,
        owners: NDArray[np.int64],
        terms: NDArray[np.integer],
        weights: NDArray[np.float64],
    ) -> Self:
        """Rows from entries in any order. Those of one row and term are added."""
        keys, inverse = np.unique(owners << 32 | terms, return_inverse=True)
        sums = np.bincount(inverse, weights).astype(np.float64, copy=False)
        return cls(n_rows, keys >> 32, keys & 0xFFFFFFFF, sums)

    def _chosen(self, entries: NDArray[np.int64]) -> Self:
        return type(self)(
            self.n_rows, self.owners[entries], self.terms[entries], self.weights[entries]
        )

    def heaviest(self, most: int) -> Self:
        """Each row's heaviest terms, the heaviest first."""
        order = np.lexsort((-self.weights, self.owners))
        ranks = np.arange(len(order)) - np.searchsorted(self.owners, self.owners)
        return self._chosen(order[ranks < most])

    def scaled(self, factors: NDArray[np.float64]) -> Self:
        """Each entry's weight times its factor."""
        return type(self)(self.n_rows, self.owners, self.terms, self.weights * factors)

    def normalized(self) -> Self:
        return self.scaled(1 / np.sqrt(np.bincount(self.owners, self.weights**2))[self.owners])

    def means(self, labels: NDArray[np.int64]) -> Self:
        """The mean of the rows with each label."""
        sizes, owners = np.bincount(labels), labels[self.owners]
        return self.summed(len(sizes), owners, self.terms, self.weights / sizes[owners])

    def nearest(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """For each of some rows, the one among them with the largest dot product, and that."""
        asked = self._chosen(np.flatnonzero(np.isin(self.owners, rows)))
        by_weight = np.argsort(-asked.weights, kind="stable")
        starts, places = inverted(asked.terms[by_weight])
        index, firsts = asked._chosen(by_weight[places]), starts[asked.terms]
        counts = np.minimum(starts[asked.terms + 1] - firsts, _MOST_HOLDERS)
        bounds = np.searchsorted(asked.owners, np.arange(self.n_rows + 1)).tolist()
        neighbours, products = np.arange(self.n_rows), np.zeros(self.n_rows)
        for row in rows.tolist():
            own = slice(bounds[row], bounds[row + 1])
            n = counts[own]
            entries = ranges(firsts[own], firsts[own] + n)
            weights = index.weights[entries] * np.repeat(asked.weights[own], n)
            sums = np.bincount(index.owners[entries], weights, minlength=row + 1)
            sums[row] = 0
            neighbours[row] = sums.argmax()
            products[row] = sums[neighbours[row]]
        return neighbours, products

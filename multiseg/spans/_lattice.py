"""The spans that a model weighs: all the short ones, and long ones between likely cuts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

# Every span of up to this many units is weighed.
WIDTH = 128
# Each coarser level keeps the best few positions from every run of them.
_RUN, _KEPT_OF_RUN = 32, 8

BlockScorer = Callable[[NDArray[np.int64]], NDArray[np.float32]]


def _thinned(bounds: NDArray[np.int64], ranks: NDArray[np.float64]) -> NDArray[np.int64]:
    inner = bounds[1:-1]
    runs = np.full((-(-len(inner) // _RUN), _RUN), np.inf)
    runs.ravel()[: len(inner)] = -ranks[inner]
    best = np.sort(np.argsort(runs, axis=1, kind="stable")[:, :_KEPT_OF_RUN], axis=1)
    best = (best + _RUN * np.arange(len(runs))[:, None]).ravel()
    return np.concatenate([bounds[:1], inner[best[best < len(inner)]], bounds[-1:]])


@dataclass(frozen=True, eq=False)
class Lattice:
    """Scored spans. Their number is linear in the units.

    A row stands for a block of units: first each single unit, then the blocks of each coarser
    level. Its entry ``d`` is the span from the start of block ``row - d`` to the end of its own.

    Attributes
    ----------
    rows : ndarray of shape (5, n_rows)
        The rows in order of their stops; then each row's start and stop; then the half-open
        range of its entries that are in the lattice. No span is in it twice.
    scores : ndarray of shape (n_rows, width)
    """

    rows: NDArray[np.int64]
    scores: NDArray[np.float32]

    @classmethod
    def build(
        cls, scores: NDArray[np.float32], ranks: NDArray[np.float64], score_blocks: BlockScorer
    ) -> Self:
        """Add coarser levels to the scores of the rows for single units.

        `ranks` is high where a cut before a unit is likely. `score_blocks` gives the scores of
        the rows for the blocks between some positions.
        """
        n_units, width = scores.shape
        bounds = np.arange(n_units + 1)
        rows = bounds[:-1] + np.array([[0], [0], [1], [0], [1]])
        rows[3] = 0
        if n_units <= width:
            return cls(rows, scores)
        levels, bands = [rows], [scores]
        while len(bounds) - 1 > width:
            finer, bounds = bounds, _thinned(bounds, ranks)
            places, index = np.searchsorted(finer, bounds), np.arange(len(bounds) - 1)
            shortest = index + 1 - np.searchsorted(places, places[1:] - width)
            levels.append(np.array([index, bounds[:-1], bounds[1:], shortest, index + 1]))
            bands.append(score_blocks(bounds))
        rows = np.hstack(levels)
        rows[0] = np.argsort(rows[2], kind="stable")
        rows[4] = np.minimum(rows[4], width)
        return cls(rows, np.vstack(bands))

    def within(self, allowed: NDArray[np.int64]) -> "Lattice":
        """Only the spans ``(i, j)`` with ``allowed[0, j] <= i <= allowed[1, j]``."""
        rows, index = self.rows.copy(), np.arange(self.rows.shape[1])
        # Adding a stride for each level puts the starts of all the levels in one order.
        shift = np.cumsum(np.diff(rows[1], prepend=0) <= 0) * (allowed.shape[1] + 1)
        earliest, latest = allowed[:, rows[2]] + shift
        starts = rows[1] + shift
        rows[3] = np.maximum(rows[3], index + 1 - np.searchsorted(starts, latest, side="right"))
        rows[4] = np.minimum(rows[4], index + 1 - np.searchsorted(starts, earliest))
        return Lattice(rows, self.scores)

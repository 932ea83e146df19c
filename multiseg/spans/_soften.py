"""Let through the fewest short segments that spare a text an error or a bad cut."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.spans._paths import best_cuts
from multiseg.spans._scores import Scores

# A barrier outweighs a short segment, which outweighs how short it is and how poor its gap.
_FOR_BARRIER, _FOR_SHORT, _FOR_SHORTFALL, _FOR_GAP = 100.0, 10.0, 1.0, 0.1


def _least_barriers(barriers: NDArray[np.float64], allowed: NDArray[np.int64]) -> float:
    gains = np.zeros((4, allowed.shape[1]))
    gains[0, :-1] = -barriers
    cuts = best_cuts(gains, allowed, 1)
    return np.inf if cuts is None else barriers[cuts].sum()


def softened(allowed: NDArray[np.int64], scores: Scores) -> NDArray[np.int64]:
    """The limits, with the lower one lifted only where it must be."""
    n_units = len(scores.gaps)
    barriers = np.zeros(n_units) if scores.barriers is None else scores.barriers
    free = np.array([allowed[0], np.arange(-1, n_units)])
    if _least_barriers(barriers, allowed) <= _least_barriers(barriers, free):
        return allowed
    opening = _FOR_BARRIER * barriers - _FOR_GAP * (scores.gaps.clip(-10, 10) - 10)
    costs, chosen = np.zeros(n_units + 1), np.zeros(n_units + 1, dtype=np.int64)
    for stop, (earliest, latest) in enumerate(allowed.T.tolist()[1:], 1):
        excess = (np.arange(earliest, stop) - latest).clip(0) / (stop - latest)
        totals = costs[earliest:stop] + opening[earliest:stop]
        totals += _FOR_SHORT * (excess > 0) + _FOR_SHORTFALL * excess
        chosen[stop], costs[stop] = earliest + totals.argmin(), totals.min()
    bounds, latest_starts = [n_units], allowed[1].copy()
    while bounds[-1]:
        bounds.append(int(chosen[bounds[-1]]))
    for stop, start in pairwise(bounds):
        latest_starts[stop] = max(latest_starts[stop], start)
    return np.array([allowed[0], np.maximum.accumulate(latest_starts)])

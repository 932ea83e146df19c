"""The chance that a cut is right: that people would cut within half a segment's length of it."""

import numpy as np
from numpy.typing import NDArray

N_CONFIDENCE_FEATURES = 5


def confidence_features(
    chances: NDArray[np.float64], cuts: NDArray[np.int64]
) -> NDArray[np.float64]:
    """A row for each cut, from the probability of a cut at each gap."""
    n_units, totals = len(chances) + 1, np.append(0, np.cumsum(chances))
    window = max(2, round(n_units / (totals[-1] + 1) / 2))
    near = totals[np.minimum(cuts + window, n_units - 1)] - totals[np.maximum(cuts - window - 1, 0)]
    own = chances[cuts - 1]
    # Room that lies beyond the document's ends holds no cut.
    room = np.minimum(np.minimum(cuts, n_units - cuts) / window, 1)
    logs = np.log([near + 0.01, own + 0.01, 1.01 - own])
    return np.column_stack([np.ones(len(cuts)), *logs, room])

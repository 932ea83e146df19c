"""Every way to weigh a term by how few texts hold it."""

import numpy as np
from numpy.typing import NDArray

# A few texts say little of what is common, so this many more are imagined that lack every term.
_IMAGINED_TEXTS = 10
# Even a term of every unit counts for something, so that no unit weighs nothing.
_LEAST_SPECIFICITY = 0.03


def rarity(n_holders: NDArray[np.number], n_texts: int) -> NDArray[np.float64]:
    """The inverse document frequency of terms that `n_holders` of `n_texts` hold. It is above 0."""
    return np.log((n_texts + _IMAGINED_TEXTS) / (n_holders + 1))


def specificity(n_holders: NDArray[np.number], n_texts: int) -> NDArray[np.float64]:
    """Rarity on one scale for any number of texts: near 1 for a term of one, near 0 for all."""
    return np.maximum(1 - np.log(n_holders + 0.5) / np.log(n_texts + 1), _LEAST_SPECIFICITY)

"""A model of the number of segments, which corrects what the gaps add up to.

Authors fit their sections to the length of the whole, and the sum of the gaps' probabilities does
not know that: it is too high in long documents and too low in short ones. The correction is one
bonus for every cut, so it moves the doubtful cuts and leaves the plain ones alone.
"""

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers._evidence import MOST_TERMS

N_COUNT_FEATURES, MOST_BONUS = 6, 3.0
# A text of fewer terms is too short to need sections, so only its own evidence counts.
_FEW_TERMS = 200


def count_features(chances: NDArray[np.float64], n_terms: int) -> NDArray[np.float64]:
    """From the probability of a cut at each gap. A very long document counts as several."""
    share = MOST_TERMS / max(n_terms, MOST_TERMS)
    n_cuts = chances.sum()
    sharpness = chances @ chances / (n_cuts + 0.1)
    sizes = np.log1p(share * np.array([n_cuts, n_terms, len(chances)])) - [1, 7, 4.5]
    # Text that is plainly on one subject stays whole, however long it is.
    features = np.array([1, *sizes, sharpness, np.exp(-3 * n_cuts)])
    return features * (1 - np.exp(-((n_terms / _FEW_TERMS) ** 2)))


def count_bonus(
    features: NDArray[np.float64], weights: NDArray[np.floating]
) -> NDArray[np.float64]:
    """What is added to the score of every cut."""
    return MOST_BONUS * np.tanh(features @ weights / MOST_BONUS)

"""Choi's C99: rank the similarities between units, then split where the ranks are densest."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

from multiseg.text import Terms

MASK = 11
DEVIATIONS = 1.2
# Time and memory grow with the square of the units.
MAX_UNITS = 5000
_SMOOTHING = np.array([1, 2, 4, 8, 4, 2, 1]) / 22


def term_counts(terms: Terms) -> sparse.csr_array:
    """How often each unit holds each term, without numbers and with a longer English stop list.

    C99 weights every term alike, so common words cost it more than they cost the models.
    """
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    common = ENGLISH_STOP_WORDS if terms.language == "en" else ()
    is_used = np.array([w not in common and not w[0].isdigit() for w in terms.words], dtype=bool)
    tokens = np.flatnonzero(is_used[terms.word_ids] & (terms.term_ids >= 0))
    places = terms.token_units()[tokens], terms.term_ids[tokens]
    return sparse.csr_array((np.ones(len(tokens)), places), (terms.n_units, len(terms.vocabulary)))


def local_ranks(counts: sparse.csr_array, mask: int) -> NDArray[np.float64]:
    """For each pair of units, the share of the neighbouring pairs whose cosine is lower."""
    n_units = counts.shape[0]
    radius = min(mask // 2, n_units)
    cosines = (counts @ counts.T).toarray()
    lengths = np.sqrt(np.maximum(cosines.diagonal(), 1))
    # Rounding to single precision makes cosines that are equal compare as equal.
    cosines = (cosines / lengths / lengths[:, None]).astype(np.float32)
    padded = np.pad(cosines, radius, constant_values=np.inf)
    lower = np.zeros(cosines.shape, dtype=np.uint16)
    for row, column in np.ndindex(2 * radius + 1, 2 * radius + 1):
        lower += padded[row : row + n_units, column : column + n_units] < cosines
    # Every unit is like itself. Counting that would favour segments of equal length.
    np.fill_diagonal(lower, 0)
    reach = np.minimum(np.arange(n_units), radius)
    widths = reach + reach[::-1] + 1
    return lower / np.maximum(np.outer(widths, widths) - 1, 1)


def divide(
    ranks: NDArray[np.float64], n_cuts: int
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Cut again and again where the mean rank inside segments grows most.

    Returns the cuts in the order made, and what each added to that mean.
    """
    n_units = len(ranks)
    sums = np.pad(ranks.cumsum(axis=0).cumsum(axis=1), (1, 0))
    corners = sums.diagonal()
    # What a cut before each unit would take from the sum of the ranks inside, and from their area.
    lost_sum, lost_area = np.zeros((2, n_units))
    starts, stops = np.zeros(n_units, dtype=np.int64), np.full(n_units, n_units)

    def consider(start: int, stop: int) -> None:
        inner = np.arange(start + 1, stop)
        starts[inner], stops[inner] = start, stop
        across = sums[stop, inner] - corners[inner] - sums[start, stop] + sums[start, inner]
        lost_sum[start], lost_area[start] = np.inf, 0
        lost_sum[inner], lost_area[inner] = 2 * across, 2 * (inner - start) * (stop - inner)

    consider(0, n_units)
    total, area = sums[-1, -1], n_units**2
    cuts, densities = [], [total / area]
    for _ in range(n_cuts):
        cut = int(np.argmax((total - lost_sum) / (area - lost_area)))
        total, area = total - lost_sum[cut], area - lost_area[cut]
        cuts.append(cut)
        densities.append(total / area)
        start, stop = starts[cut], stops[cut]
        consider(start, cut)
        consider(cut, stop)
    return np.array(cuts, dtype=np.int64), np.diff(densities)


def c99_cuts(
    counts: sparse.csr_array,
    n_segments: int | None = None,
    mask: int = MASK,
    deviations: float = DEVIATIONS,
) -> NDArray[np.int64]:
    """The first unit of every segment but the first, best first."""
    n_units = counts.shape[0]
    if n_units < 2:
        return np.zeros(0, dtype=np.int64)
    cuts, gains = divide(local_ranks(counts, mask), (n_segments or n_units) - 1)
    if n_segments is None:
        gains = ndimage.convolve1d(gains, _SMOOTHING, mode="reflect")
        is_large = gains > gains.mean() + deviations * gains.std() + 1e-12
        cuts = cuts[: np.argmin(np.append(is_large, False))]
    return cuts

"""Ways to compare a document's units: by their terms, by their meaning, or by any vectors."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers._bands import contrast_bands, dense_band, sparse_band
from multiseg.scorers._reading import Floats, Reading


class Space(NamedTuple):
    """The band of the units, and a function from bounds and a width to their blocks' band."""

    band: Floats
    block_band: Callable[[NDArray[np.int64], int], Floats]

    def blend(self, other: "Space", share: float) -> "Space":
        """The space whose products are a weighted mean, with this share for the other's."""

        def block_band(bounds: NDArray[np.int64], width: int) -> Floats:
            own, others = self.block_band(bounds, width), other.block_band(bounds, width)
            return (1 - share) * own + share * others

        return Space((1 - share) * self.band + share * other.band, block_band)


def word_space(reading: Reading, weights: Floats, width: int) -> Space:
    def block_band(bounds: NDArray[np.int64] | slice, width: int) -> Floats:
        return sparse_band(reading.indptr[bounds], reading.bags, weights, width)

    return Space(block_band(slice(None), width), block_band)


def vector_spaces(
    vectors: Floats, scales: Floats, masses: NDArray[np.float64], width: int
) -> tuple[Space, Space, Floats]:
    """The space of some scaled vectors, that of their contrasts, and how typical each vector is."""
    band, contrasts, differences, factors, typicality = contrast_bands(
        vectors, scales, masses, width
    )
    return (
        Space(band, partial(dense_band, vectors, scales)),
        Space(contrasts, partial(dense_band, differences, factors)),
        typicality,
    )

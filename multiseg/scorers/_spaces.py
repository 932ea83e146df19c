"""Ways to compare a document's units: by their terms, by their meaning, or by any vectors."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers._bands import contrast_bands, dense_band, sparse_band
from multiseg.scorers._reading import Floats, Reading


class Space(NamedTuple):
    """The products of nearby units, and a function from any bounds to those of their blocks."""

    band: Floats
    block_band: Callable[[NDArray[np.int64]], Floats]

    def blend(self, other: "Space", share: float) -> "Space":
        """The space whose products are a weighted mean, with this share for the other's."""

        def block_band(bounds: NDArray[np.int64]) -> Floats:
            return (1 - share) * self.block_band(bounds) + share * other.block_band(bounds)

        return Space((1 - share) * self.band + share * other.band, block_band)


def word_space(reading: Reading, weights: Floats, width: int) -> Space:
    def block_band(bounds: NDArray[np.int64] | slice) -> Floats:
        return sparse_band(reading.indptr[bounds], reading.bags, weights, width)

    return Space(block_band(slice(None)), block_band)


def vector_spaces(
    vectors: Floats, scales: Floats, masses: NDArray[np.float64], width: int
) -> tuple[Space, Space, Floats]:
    """The space of some scaled vectors, that of their contrasts, and how typical each vector is."""
    band, contrasts, differences, factors, typicality = contrast_bands(
        vectors, scales, masses, width
    )
    return (
        Space(band, partial(dense_band, vectors, scales, width=width)),
        Space(contrasts, partial(dense_band, differences, factors, width=width)),
        typicality,
    )

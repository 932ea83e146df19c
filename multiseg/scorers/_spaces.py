"""Ways to compare a document's units: by their terms, by their meaning, or by any vectors."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import sum_runs
from multiseg.scorers._bands import sparse_band
from multiseg.scorers._reading import Floats, Reading

# BLAS keeps products this small on the calling thread.
_TILE = 32


class Space(NamedTuple):
    """The products of nearby units, the mass of each, and the products of any blocks of units."""

    band: Floats
    masses: NDArray[np.float64]
    block_band: Callable[[NDArray[np.int64]], Floats]


def dense_band(vectors: Floats, width: int) -> Floats:
    """The band of ``vectors @ vectors.T``."""
    n, row = len(vectors), _TILE + width
    band, size = np.empty((n, width), dtype=np.float32), np.dtype(np.float32).itemsize
    products = np.zeros((_TILE, row), dtype=np.float32)
    # Row u of this view starts at unit u's product with itself, and runs backwards.
    skewed = np.ndarray(
        (_TILE, width), np.float32, products, width * size, ((row + 1) * size, -size)
    )
    for start in range(0, n, _TILE):
        own = vectors[start : start + _TILE]
        for first in range(max(start - width, 0), start + len(own), _TILE):
            others = vectors[first : min(first + _TILE, start + len(own))]
            column = first - start + width
            products[: len(own), column : column + len(others)] = own @ others.T
        band[start : start + _TILE] = skewed[: len(own)]
    return band


def word_space(reading: Reading, weights: Floats, width: int) -> Space:
    def block_band(bounds: NDArray[np.int64] | slice) -> Floats:
        return sparse_band(reading.indptr[bounds], reading.bags, weights, width)

    return Space(block_band(slice(None)), reading.sums(weights), block_band)


def vector_space(vectors: Floats, masses: NDArray[np.float64], width: int) -> Space:
    def block_band(bounds: NDArray[np.int64]) -> Floats:
        return dense_band(sum_runs(vectors, bounds), width)

    return Space(dense_band(vectors, width), masses, block_band)


def contrasts(vectors: Floats, masses: NDArray[np.float64]) -> Floats:
    """How each unit differs from its share of the document's sum, at a length of nearly 1.

    A unit that hardly differs stays short, so that rounding errors do not grow into evidence.
    """
    shares = (masses / (masses.sum() + 1e-9)).astype(np.float32)
    result = np.multiply.outer(shares, -vectors.sum(axis=0))
    result += vectors
    squares = np.einsum("ij,ij->i", result, result) + 0.01 * np.einsum("ij,ij->i", vectors, vectors)
    result /= np.sqrt(squares + 1e-12)[:, None]
    return result

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Sizes = NDArray[np.int64]

def sparse_band(
    indptr: _Sizes, terms: NDArray[np.int32], weights: _Floats, width: int
) -> _Floats: ...
def dense_band(vectors: _Floats, scales: _Floats, bounds: _Sizes, width: int) -> _Floats: ...
def contrast_bands(
    vectors: _Floats, scales: _Floats, masses: NDArray[np.float64], width: int
) -> list[_Floats]: ...
def window_cosines(band: _Floats, sizes: _Sizes, reaches: NDArray[np.float64]) -> _Floats: ...
def mass_per_square(band: _Floats, masses: NDArray[np.float64]) -> float: ...
def span_scores(
    indptr: _Sizes,
    bounds: _Sizes,
    n_terms: float,
    weights: _Floats,
    cohesions: list[tuple[_Floats, NDArray[np.float64], float, float]],
    width: int,
) -> _Floats: ...

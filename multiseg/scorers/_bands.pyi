import numpy as np
from numpy.typing import NDArray

_Band = NDArray[np.float32]
_Sizes = NDArray[np.int64]

def sparse_band(
    indptr: _Sizes, terms: NDArray[np.int32], weights: NDArray[np.float32], width: int
) -> _Band: ...
def window_cosines(
    band: _Band, sizes: _Sizes, reaches: NDArray[np.float64]
) -> NDArray[np.float32]: ...
def add_cohesion(
    scores: _Band, band: _Band, masses: NDArray[np.float64], a: float, b: float
) -> None: ...
def length_scores(
    sizes: _Sizes, n_units: _Sizes, n_terms: float, weights: NDArray[np.float32], width: int
) -> _Band: ...
def novelty(
    indptr: _Sizes,
    terms: NDArray[np.int32],
    weights: NDArray[np.float32],
    memory: float,
    foresight: float,
) -> NDArray[np.float64]: ...
def hash_words(text: bytes, n_words: int) -> NDArray[np.int64]: ...

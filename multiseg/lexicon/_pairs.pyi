import numpy as np
from numpy.typing import NDArray

def index_occurrences(
    terms: NDArray[np.int32], n_terms: int
) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...
def window_sizes(
    terms: NDArray[np.int32], positions: NDArray[np.int64], n_terms: int, window: int
) -> NDArray[np.int64]: ...
def count_neighbours(
    terms: NDArray[np.int32],
    positions: NDArray[np.int64],
    indptr: NDArray[np.int64],
    occurrences: NDArray[np.int32],
    first_row: int,
    window: int,
    passage: int,
    counts: NDArray[np.int32],
    support: NDArray[np.int32],
) -> None: ...
def select_pairs(
    indptr: NDArray[np.int64],
    partners: NDArray[np.int32],
    levels: NDArray[np.uint8],
    rows: NDArray[np.int32],
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint8]]: ...
def sum_vectors(
    indptr: NDArray[np.int64],
    term_ids: NDArray[np.int32],
    rows: NDArray[np.int32],
    weights: NDArray[np.float32],
    vectors: NDArray[np.int8],
    n_dimensions: int,
) -> NDArray[np.float32]: ...

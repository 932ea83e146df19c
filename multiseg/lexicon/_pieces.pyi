from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

def piece_table(pieces: Sequence[str]) -> NDArray[np.uint64]: ...
def split_words(
    codes: NDArray[np.uint32], n_words: int, table: NDArray[np.uint64], scores: NDArray[np.float32]
) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...
def sum_rows(
    indptr: NDArray[np.int64],
    rows: NDArray[np.int32],
    weights: NDArray[np.float32],
    vectors: NDArray[np.int8] | NDArray[np.float32],
) -> NDArray[np.float32]: ...

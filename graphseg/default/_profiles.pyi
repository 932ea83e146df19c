import numpy as np
from numpy.typing import NDArray

def term_profiles(
    rows: NDArray[np.int32],
    pair_indptr: NDArray[np.int64],
    partners: NDArray[np.int32],
    levels: NDArray[np.uint8],
    similarity: NDArray[np.float32],
    width: int,
) -> NDArray[np.float32]: ...

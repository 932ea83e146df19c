import numpy as np
from numpy.typing import NDArray

def best_cuts(
    gains: NDArray[np.float64], allowed: NDArray[np.int64], window: int
) -> NDArray[np.int64] | None: ...
def best_cuts_by_count(
    gains: NDArray[np.float64],
    allowed: NDArray[np.int64],
    window: int,
    first: NDArray[np.int64],
    last: NDArray[np.int64],
) -> NDArray[np.int64] | None: ...

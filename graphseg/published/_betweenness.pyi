import numpy as np
from numpy.typing import NDArray

def add_betweenness(
    indptr: NDArray[np.int64],
    neighbours: NDArray[np.int64],
    edge_ids: NDArray[np.int64],
    first: int,
    stop: int,
    depth: int,
    betweenness: NDArray[np.float64],
) -> None: ...

import numpy as np
from numpy.typing import NDArray

def forward_backward(
    rows: NDArray[np.int64], scores: NDArray[np.float32], opening: NDArray[np.float64], bonus: float
) -> tuple[float, NDArray[np.float64], NDArray[np.float32]]: ...
def expected_gains(
    rows: NDArray[np.int64],
    spans: NDArray[np.float32],
    cuts: NDArray[np.float64],
    window: int,
    exact_weight: float,
    cut_cost: float,
) -> NDArray[np.float64]: ...

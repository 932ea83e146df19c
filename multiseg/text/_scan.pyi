import numpy as np
from numpy.typing import NDArray

def scan(
    text: str,
) -> tuple[list[str], NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]: ...
def word_starts(text: str) -> NDArray[np.int64]: ...
def match_cues(
    word_ids: NDArray[np.int32],
    unit_starts: NDArray[np.int64],
    symbols: NDArray[np.int32],
    n_fillers: int,
    steps: NDArray[np.int16],
    accepts: NDArray[np.uint32],
) -> NDArray[np.uint32]: ...
def opener_scores(
    word_ids: NDArray[np.int32],
    unit_starts: NDArray[np.int64],
    rows: NDArray[np.int32],
    odds: NDArray[np.float64],
    zones: NDArray[np.int64],
) -> NDArray[np.float64]: ...

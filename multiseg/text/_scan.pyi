import numpy as np
from numpy.typing import NDArray

def scan(
    text: str,
) -> tuple[list[str], NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]: ...
def word_starts(text: str) -> NDArray[np.int64]: ...

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

STEPS: tuple[str, ...]

def match_odds(likeness: _Floats, even: float, steepest: float, least: float) -> _Floats: ...
def follow(odds: _Floats, chances: _Floats, opens: _Floats) -> _Floats: ...

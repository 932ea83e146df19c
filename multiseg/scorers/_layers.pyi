import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

def gap_layers(
    gaps: _Floats,
    scales: _Floats,
    most_deviations: float,
    summary: _Floats,
    first: _Floats,
    second: _Floats,
    output: _Floats,
) -> tuple[_Floats, _Floats]: ...

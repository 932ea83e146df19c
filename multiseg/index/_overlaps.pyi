import numpy as np
from numpy.typing import NDArray

_Long = NDArray[np.int64]
_Short = NDArray[np.int32]
_Floats = NDArray[np.float32]

def shared_weights(
    starts: _Long,
    terms: _Short,
    weights: _Floats,
    holder_starts: _Long,
    holders: _Short,
    first: int,
    stop: int,
) -> _Floats: ...
def best_by_words(
    starts: _Long,
    terms: _Short,
    weights: _Floats,
    holder_starts: _Long,
    holders: _Short,
    scales: _Floats,
    first: int,
    stop: int,
    skip_first: int,
    skip_stop: int,
    places: _Long,
    most_holders: int,
    n_best: int,
) -> _Long: ...
def pair_weights(
    starts: _Long,
    terms: _Short,
    rows: _Long,
    unit_starts: _Long,
    unit_terms: _Short,
    units: _Long,
    weights: _Floats,
) -> _Floats: ...
def pair_cosines(vectors: _Floats, rows: _Long, unit_vectors: _Floats, units: _Long) -> _Floats: ...
def near_weights(
    starts: _Long,
    terms: _Short,
    rows: _Long,
    unit_starts: _Long,
    unit_terms: _Short,
    units: _Long,
    weights: _Floats,
    vectors: _Floats,
    floor: float,
    most_terms: int,
) -> _Floats: ...

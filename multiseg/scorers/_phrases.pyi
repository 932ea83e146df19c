import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Places = NDArray[np.int64]
_Words = NDArray[np.int32]
_Hashes = NDArray[np.uint64]

def placed_words(unit_starts: _Places, word_ids: _Words, places: _Places) -> _Words: ...
def slots_of(
    words: _Words, hashes: _Hashes, phrases: _Places, n_bits: int
) -> NDArray[np.int32]: ...
def zone_directions(
    words: _Words, zones: _Places, vectors: _Floats, lengths: _Floats
) -> _Floats: ...
def wording_scores(
    words: _Words,
    hashes: _Hashes,
    phrases: _Places,
    n_bits: int,
    odds: NDArray[np.int8],
    odds_step: float,
    zones: _Places,
    vectors: _Floats,
    lengths: _Floats,
    probes: _Floats,
) -> _Floats: ...

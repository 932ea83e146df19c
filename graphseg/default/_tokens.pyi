import numpy as np
from numpy.typing import NDArray

_Ints = NDArray[np.int32]
_Longs = NDArray[np.int64]
_Doubles = NDArray[np.float64]

def hash_words(text: bytes, n_words: int) -> _Longs: ...
def number_keys(keys: _Longs) -> tuple[_Ints, _Longs]: ...
def number_terms(
    term_ids: _Ints, unit_starts: _Longs, starts: _Longs, n_shared: int
) -> tuple[_Longs, _Ints, _Longs, _Ints]: ...
def sum_over_bags(indptr: _Longs, terms: _Ints, values: NDArray[np.float32]) -> _Doubles: ...
def novelty(
    indptr: _Longs, terms: _Ints, weights: NDArray[np.float32], memory: float, foresight: float
) -> _Doubles: ...
def match_cues(
    word_ids: _Ints,
    unit_starts: _Longs,
    symbols: _Ints,
    n_fillers: int,
    steps: NDArray[np.int16],
    accepts: NDArray[np.uint32],
) -> NDArray[np.uint32]: ...
def opener_scores(
    word_ids: _Ints, unit_starts: _Longs, rows: _Ints, odds: _Doubles, zones: _Longs
) -> _Doubles: ...
def unit_edges(text: str, spans: _Longs) -> NDArray[np.uint32]: ...

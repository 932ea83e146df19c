import numpy as np
from numpy.typing import NDArray

def resolve_pronouns(
    terms: NDArray[np.int32],
    units: NDArray[np.int32],
    agreement: NDArray[np.uint8],
    weights: NDArray[np.float64],
    n_terms: int,
    reach: int,
    max_candidates: int,
) -> NDArray[np.int32]: ...
def grow_intervals(
    seed_terms: NDArray[np.int32],
    seed_units: NDArray[np.int32],
    unit_indptr: NDArray[np.int64],
    unit_terms: NDArray[np.int32],
    referent_indptr: NDArray[np.int64],
    referents: NDArray[np.int32],
    pmi_indptr: NDArray[np.int64],
    pmi_terms: NDArray[np.int32],
    pmi: NDArray[np.float32],
    min_pmi: float,
    stop_before: NDArray[np.uint8],
    reach: int,
) -> NDArray[np.int64]: ...
def fill_cohorts(
    terms: NDArray[np.int32],
    starts: NDArray[np.int64],
    stops: NDArray[np.int64],
    indptr: NDArray[np.int64],
) -> NDArray[np.int32]: ...
def connection_strengths(
    indptr: NDArray[np.int64],
    terms: NDArray[np.int32],
    similarity_indptr: NDArray[np.int64],
    similar_terms: NDArray[np.int32],
    similarity: NDArray[np.float64],
    minimum: bool,
    by_norms: bool,
    min_strength: float,
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]: ...

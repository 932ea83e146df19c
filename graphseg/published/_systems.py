"""Ambwani and Davis's way to choose cuts, and the settings of their four systems."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphseg.published._scores import Connections
from multiseg.spans import check_count_fits
from multiseg.text import Document
from multiseg.titles import Cutting

# Every setting is spelled out, so that the presets do not move with the estimator's defaults.
# `interval_pmi` and `cut_threshold` come from benchmarks/graph_calibration.py.
_SS: dict[str, Any] = {
    "decoding": "threshold",
    "cut_threshold": 0.2,
    "extension": None,
    "interval_pmi": 3.5,
    "pronouns": True,
    "hard_stops": "cues",
    "merge_words": 150,
    "combine": "product",
    "strength_norm": "norms",
    "min_strength": 0.5,
    "max_edges": None,
    "min_gap_strength": 0.0,
    "betweenness_share": 0.0,
    "score_norm": "max",
}
SYSTEMS = {
    "SS": _SS,
    "SS+C": {**_SS, "hard_stops": "both", "interval_pmi": 1.5, "cut_threshold": 0.25},
    "FE": {**_SS, "extension": 6, "cut_threshold": 0.7},
    "SN": {**_SS, "extension": 0, "cut_threshold": 0.05},
}


def is_dip(continuity: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each gap scores below the one before it and no more than the one after."""
    padded = np.pad(continuity, 1, constant_values=np.inf)
    return (continuity < padded[:-2]) & (continuity <= padded[2:])


def cut_at_dips(
    document: Document,
    connections: Connections,
    score_norm: str,
    threshold: float,
    n_segments: int | None,
) -> Cutting:
    """Cut at the dips of the boundary score: all those below a threshold, or the deepest."""
    check_count_fits(n_segments, document)
    continuity = connections.continuity(score_norm)
    # Every gap that is no dip ranks after all the dips.
    ranks = connections.for_document(continuity + 2 * ~is_dip(continuity), others=4.0)
    if n_segments is None:
        cuts = np.flatnonzero(ranks < threshold) + 1
    else:
        cuts = np.argsort(ranks, kind="stable")[: n_segments - 1] + 1
    gap_scores = connections.for_document(1 - continuity, others=0.0)
    centrality = partial(connections.token_centrality, cuts)
    return Cutting(document, connections.mentions.source, cuts, gap_scores, centrality)

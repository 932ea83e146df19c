"""The settings of Ambwani and Davis's four systems."""

from typing import Any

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

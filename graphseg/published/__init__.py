"""Ambwani and Davis's four methods, and C99."""

from graphseg.published._c99 import (
    DEVIATIONS as DEVIATIONS,
    MASK as MASK,
    MAX_UNITS as MAX_UNITS,
    c99_cuts as c99_cuts,
    term_counts as term_counts,
)
from graphseg.published._graph import TermGraph as TermGraph
from graphseg.published._scorer import ContinuityScorer as ContinuityScorer
from graphseg.published._systems import SYSTEMS as SYSTEMS

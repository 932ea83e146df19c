"""Ambwani and Davis's four methods, and C99."""

from graphseg.published._c99 import (
    DEVIATIONS as DEVIATIONS,
    MASK as MASK,
    MAX_UNITS as MAX_UNITS,
    c99_cuts as c99_cuts,
    term_counts as term_counts,
)
from graphseg.published._edges import Edges as Edges, joined as joined, pruned_edges as pruned_edges
from graphseg.published._graph import TermGraph as TermGraph
from graphseg.published._intervals import (
    Cohorts as Cohorts,
    cohorts_of as cohorts_of,
    find_intervals as find_intervals,
)
from graphseg.published._mentions import Mentions as Mentions, find_mentions as find_mentions
from graphseg.published._scores import Connections as Connections
from graphseg.published._settings import GraphSettings as GraphSettings
from graphseg.published._systems import SYSTEMS as SYSTEMS, cut_at_dips as cut_at_dips

"""The weighted edges between successive cohorts, and the four ways to prune them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphseg._core import connection_strengths
from graphseg.published._betweenness import add_betweenness
from graphseg.published._intervals import Cohorts
from graphseg.published._settings import GraphSettings

# Working on this many pairs of nodes at a time bounds the memory, and lets Ctrl-C through.
_PAIRS_PER_BLOCK = 1 << 20
_SOURCES_PER_BLOCK = 2000
BETWEENNESS_DEPTH = 4


class Edges(NamedTuple):
    """Edges from a node to one in the next cohort, sorted by source."""

    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    strengths: NDArray[np.float64]

    def where(self, kept: NDArray[np.bool_]) -> "Edges":
        return Edges(self.sources[kept], self.targets[kept], self.strengths[kept])


def joined(blocks: Iterable[Edges]) -> Edges:
    none = Edges(np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64), np.zeros(0))
    return Edges(*map(np.concatenate, zip(none, *blocks, strict=True)))


def similarities(pmi: NDArray[np.floating]) -> NDArray[np.float64]:
    """Equation 1."""
    return np.maximum(1 - np.exp(-pmi, dtype=np.float64), 0)


def strong_edges(
    cohorts: Cohorts, pmi: sparse.csr_array, combine: str, strength_norm: str, min_strength: float
) -> Iterator[Edges]:
    """The edges of at least `min_strength`, some whole gaps at a time."""
    similarity = pmi.indptr.astype(np.int64), pmi.indices.astype(np.int32), similarities(pmi.data)
    sizes = np.diff(cohorts.indptr)
    block_of_gap = np.cumsum(sizes[:-1] * sizes[1:]) // _PAIRS_PER_BLOCK
    for first, stop in pairwise(np.flatnonzero(np.diff(block_of_gap, prepend=-1, append=-1))):
        indptr, options = (
            cohorts.indptr[first : stop + 2],
            (combine == "min", strength_norm == "norms"),
        )
        yield Edges(
            *connection_strengths(indptr, cohorts.terms, *similarity, *options, min_strength)
        )


def _gaps_of(edges: Edges, cohorts: Cohorts) -> NDArray[np.int64]:
    return np.searchsorted(cohorts.indptr, edges.sources, side="right") - 1


def _strongest_of_each_gap(edges: Edges, cohorts: Cohorts, most: int) -> Edges:
    gaps = _gaps_of(edges, cohorts)
    kept = np.zeros(len(gaps), dtype=bool)
    places = np.arange(len(gaps)) - np.searchsorted(gaps, gaps)
    # Rounding lets the order of the text, not the last bit, settle ties.
    kept[np.lexsort((-edges.strengths.round(9), gaps))] = places < most
    return edges.where(kept)


def _without_weak_gaps(edges: Edges, cohorts: Cohorts, least_total: float) -> Edges:
    gaps = _gaps_of(edges, cohorts)
    return edges.where(np.bincount(gaps, edges.strengths)[gaps] >= least_total)


def betweenness(edges: Edges, n_nodes: int, depth: int = BETWEENNESS_DEPTH) -> NDArray[np.float64]:
    """How many shortest paths of up to `depth` edges, in either direction, each edge lies on."""
    ends = np.concatenate([edges.sources, edges.targets])
    order = np.argsort(ends, kind="stable")
    indptr = np.searchsorted(ends[order], np.arange(n_nodes + 1))
    neighbours = np.concatenate([edges.targets, edges.sources])[order]
    result = np.zeros(len(edges.sources))
    edge_ids = order % max(len(result), 1)
    for first in range(0, n_nodes, _SOURCES_PER_BLOCK):
        stop = min(first + _SOURCES_PER_BLOCK, n_nodes)
        add_betweenness(indptr, neighbours, edge_ids, first, stop, depth, result)
    return result / 2


def _without_thin_connections(edges: Edges, n_nodes: int, share: float) -> Edges:
    ranked = np.argsort(-betweenness(edges, n_nodes).round(9), kind="stable")
    kept = np.ones(len(ranked), dtype=bool)
    kept[ranked[: round(share * len(ranked))]] = False
    return edges.where(kept)


def pruned_edges(
    cohorts: Cohorts, pmi: sparse.csr_array, settings: GraphSettings
) -> Iterable[Edges]:
    """The edges that survive every pruning that is switched on, some whole gaps at a time."""
    blocks: Iterable[Edges] = strong_edges(
        cohorts, pmi, settings.combine, settings.strength_norm, settings.min_strength
    )
    if (most := settings.max_edges) is not None:
        blocks = (_strongest_of_each_gap(edges, cohorts, most) for edges in blocks)
    if settings.min_gap_strength:
        blocks = (_without_weak_gaps(edges, cohorts, settings.min_gap_strength) for edges in blocks)
    if share := settings.betweenness_share:
        blocks = [_without_thin_connections(joined(blocks), len(cohorts.terms), share)]
    return blocks

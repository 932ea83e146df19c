"""A document's graph, to inspect, export and draw."""

from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphseg.published._edges import Edges
from graphseg.published._scores import Connections
from multiseg.common import check_number, missing_extra, one_line


def _plotting_module(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise missing_extra(f"This use of {name}", "plot") from error


class TermGraph:
    """The pruned graph of one document. Get one from `GraphSegmenter.graph`.

    Each unit has a node for every term whose relevance interval includes it. Edges join the
    nodes of one unit to those of the next unit that holds a term.

    Attributes
    ----------
    continuity : ndarray of shape (n_units - 1,)
        The paper's boundary score for the gap after each unit: the share of terms that go on
        across it. 0 is the strongest sign of a boundary.
    """

    def __init__(self, connections: Connections, edges: Edges, score_norm: str) -> None:
        self.continuity = connections.for_document(connections.continuity(score_norm), others=1.0)
        self._edges = edges
        self._names = connections.mentions.names()
        self._terms = connections.cohorts.terms
        self._units = connections.mentions.kept_units[connections.cohorts.node_units()]

    def __repr__(self) -> str:
        return f"<TermGraph: {len(self._terms):,} nodes, {len(self._edges.sources):,} edges>"

    def _edges_among(self, is_kept: NDArray[np.bool_]) -> Edges:
        return self._edges.where(is_kept[self._edges.sources] & is_kept[self._edges.targets])

    def to_networkx(self, start: int = 0, stop: int | None = None) -> Any:
        """Export the graph, or its part over some units.

        Parameters
        ----------
        start, stop : int, optional
            The units, half-open. By default, all.

        Returns
        -------
        networkx.DiGraph
            A node is ``(unit, term)`` and also has both as attributes. An edge's ``weight`` is
            its connection strength.
        """
        check_number("start", start, integer=True, at_least=0)
        check_number("stop", stop, integer=True, at_least=start, optional=True)
        is_kept = (self._units >= start) & (self._units < (np.inf if stop is None else stop))
        nodes = {
            node: (int(self._units[node]), self._names[self._terms[node]])
            for node in np.flatnonzero(is_kept).tolist()
        }
        graph = _plotting_module("networkx").DiGraph()
        graph.add_nodes_from((key, {"unit": key[0], "term": key[1]}) for key in nodes.values())
        edges = zip(*(column.tolist() for column in self._edges_among(is_kept)), strict=True)
        graph.add_weighted_edges_from((nodes[a], nodes[b], weight) for a, b, weight in edges)
        return graph

    def draw(self, gap: int, *, radius: int = 3, max_terms: int = 30, ax: Any = None) -> Any:
        """Draw the graph around a gap, with a column for each unit and a row for each term.

        Parameters
        ----------
        gap : int
            The gap after this unit. A segment opens at the gap ``segment.start - 1``.
        radius : int, default=3
            How many units to show on each side.
        max_terms : int, default=30
            How many of the best connected terms to show.
        ax : matplotlib.axes.Axes, optional

        Returns
        -------
        matplotlib.axes.Axes
        """
        check_number("gap", gap, integer=True, at_least=0, at_most=len(self.continuity) - 1)
        check_number("radius", radius, integer=True, at_least=1)
        check_number("max_terms", max_terms, integer=True, at_least=1)
        first, last = max(gap + 1 - radius, 0), min(gap + radius, len(self.continuity))
        is_shown = (self._units >= first) & (self._units <= last)
        sources, targets, strengths = self._edges_among(is_shown)
        ends = self._terms[np.append(sources, targets)]
        totals = np.bincount(ends, np.tile(strengths, 2), len(self._names))
        terms = np.argsort(-totals, kind="stable")[: min(max_terms, np.count_nonzero(totals))]
        # Terms that end early go on top, so that a boundary shows as two separate blocks.
        middles = [self._units[is_shown & (self._terms == term)].mean() for term in terms]
        terms = terms[np.argsort(middles, kind="stable")]
        row_of_term = np.full(len(self._names), -1)
        row_of_term[terms] = np.arange(len(terms))
        points = np.column_stack([self._units, row_of_term[self._terms]])
        is_shown &= points[:, 1] >= 0
        sources, targets, strengths = self._edges_among(is_shown)

        if ax is None:
            size = 2.5 + 0.9 * (last - first), 1.2 + 0.2 * len(terms)
            _, ax = _plotting_module("matplotlib.pyplot").subplots(figsize=size, layout="tight")
        lines = np.stack([points[sources], points[targets]], axis=1)
        collection = _plotting_module("matplotlib.collections").LineCollection
        ax.add_collection(collection(lines, linewidths=0.2 + 1.3 * strengths**2, alpha=0.5))
        ax.scatter(*points[is_shown].T, s=18, color="black", zorder=2)
        ax.axvline(gap + 0.5, color="tab:red", linestyle="--")
        names = [one_line(self._names[term]) for term in terms]
        ax.set_yticks(range(len(terms)), names, parse_math=False)
        ax.set(xticks=range(first, last + 1), xlabel="Unit", ylim=(len(terms), -1))
        ax.set_title(f"Continuity after unit {gap}: {self.continuity[gap]:.2f}")
        return ax

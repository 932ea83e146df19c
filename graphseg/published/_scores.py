"""What the pruned graph says about each gap, and about each term of a segment."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from graphseg.published._edges import Edges
from graphseg.published._intervals import Cohorts
from graphseg.published._mentions import Mentions

# What an occurrence with no node, such as a verb, counts for beside the mean node.
_LEAST_CENTRALITY = 0.1


@dataclass(frozen=True, eq=False)
class Connections:
    """All that scores and keywords need of the edges, in memory that grows only with the nodes.

    Attributes
    ----------
    mentions : Mentions
    cohorts : Cohorts
    backward, forward : ndarray of shape (n_nodes,)
        The total strength of each node's edges to the cohort before it, and to the one after.
    continues : ndarray of shape (n_nodes,)
        Whether the edge to the same term in the next cohort survives.
    """

    mentions: Mentions
    cohorts: Cohorts
    backward: NDArray[np.float64]
    forward: NDArray[np.float64]
    continues: NDArray[np.bool_]

    @classmethod
    def of(cls, mentions: Mentions, cohorts: Cohorts, blocks: Iterable[Edges]) -> Self:
        backward, forward = np.zeros((2, len(cohorts.terms)))
        continues = np.zeros(len(cohorts.terms), dtype=bool)
        for sources, targets, strengths in blocks:
            np.add.at(forward, sources, strengths)
            np.add.at(backward, targets, strengths)
            continues[sources[cohorts.terms[sources] == cohorts.terms[targets]]] = True
        return cls(mentions, cohorts, backward, forward, continues)

    def continuity(self, score_norm: str) -> NDArray[np.float64]:
        """The boundary score of each of the graph's gaps: 0 where no term goes on, 1 where all do.

        Only nodes that keep an edge are counted. A gap with none on either side scores 1.
        """
        units, n_units = self.cohorts.node_units(), self.mentions.n_units
        n_common = np.bincount(units[self.continues], minlength=n_units)[:-1]
        sizes = np.bincount(units[self.backward + self.forward > 0], minlength=n_units)
        sides = np.array([sizes[:-1], sizes[1:]])
        norms = {"max": sides.max(0), "min": sides.min(0), "total": sides.mean(0)}[score_norm]
        return np.where(sides.any(axis=0), n_common / np.maximum(norms, 1), 1.0)

    def for_document(self, values: NDArray[np.float64], others: float) -> NDArray[np.float64]:
        """Values for the document's gaps. A unit with no term stays with the unit before it."""
        result = np.full(max(self.mentions.source.n_units - 1, 0), others)
        result[self.mentions.kept_units[1:] - 1] = values
        return result

    def token_centrality(self, cuts: NDArray[np.int64]) -> NDArray[np.float64]:
        """For each token, the mean strength of its term's nodes within its segment."""
        mentions, units = self.mentions, self.cohorts.node_units()
        segments = np.searchsorted(np.sort(cuts), mentions.kept_units, side="right")
        is_inner = np.diff(segments, prepend=-1, append=-1) == 0
        strengths = self.backward * is_inner[units] + self.forward * is_inner[units + 1]
        result = np.full(len(mentions.source.term_ids), _LEAST_CENTRALITY)
        if strengths.any():
            node_keys = segments[units] << 32 | self.cohorts.terms
            mention_keys = segments[mentions.units] << 32 | mentions.terms
            _, groups = np.unique(np.append(node_keys, mention_keys), return_inverse=True)
            of_nodes, of_mentions = np.split(groups, [len(node_keys)])
            totals = np.bincount(of_nodes, strengths / strengths.mean(), len(groups))
            means = totals / np.maximum(np.bincount(of_nodes, minlength=len(groups)), 1)
            np.maximum.at(result, mentions.tokens, means[of_mentions])
        return result

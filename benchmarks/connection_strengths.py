"""Time the connection-strength kernel beside NumPy and plain loops, on one real document's graph.

All three compute the same edges of SS+C, and the run checks that. NumPy and the loops are handed
the similarities in their fastest form, a dense matrix and nested lists, at no charge.
"""

from itertools import pairwise
from math import sqrt

import numpy as np
from _common import corpus_parser, documents_of, load, print_table, timed
from numpy.typing import NDArray

from graphseg import GraphSegmenter
from graphseg.published._edges import joined, similarities, strong_edges
from multiseg import Document

# As in the kernel, rounding does not decide about an edge on the threshold.
MIN_STRENGTH, SLACK = 0.5, 1e-12


def with_numpy(cohorts: list[NDArray[np.int32]], s: NDArray[np.float64]) -> NDArray[np.float64]:
    edges = []
    for before, after in pairwise(cohorts):
        context = np.concatenate([before, after])
        block = s[context[:, None], context]
        block /= np.sqrt(np.einsum("ij,ij->i", block, block))[:, None]
        strengths = block[: len(before)] @ block[len(before) :].T
        edges.append(strengths[strengths >= MIN_STRENGTH - SLACK])
    return np.concatenate(edges)


def with_loops(cohorts: list[list[int]], s: list[list[float]]) -> list[float]:
    edges = []
    for before, after in pairwise(cohorts):
        context = before + after
        norms = {a: sqrt(sum(s[x][a] ** 2 for x in context)) for a in context}
        for a in before:
            for b in after:
                total = 0.0
                for x in context:
                    total += s[x][a] * s[x][b]
                if (strength := total / (norms[a] * norms[b])) >= MIN_STRENGTH - SLACK:
                    edges.append(strength)
    return edges


def main() -> None:
    args = corpus_parser(__doc__).parse_args()
    units = documents_of(load(args.corpora, "news_concat", args.half))[0].units
    model = GraphSegmenter.paper("SS+C").fit([units])
    mentions, cohorts, _ = model._build_graph(Document.from_units(units))
    rows = np.split(cohorts.terms, cohorts.indptr[1:-1])
    dense = similarities(mentions.pmi.toarray()) + np.eye(mentions.n_terms)
    lists = [row.tolist() for row in rows], dense.tolist()

    def with_kernel() -> NDArray[np.float64]:
        blocks = strong_edges(cohorts, mentions.pmi, "product", "norms", MIN_STRENGTH)
        return joined(blocks).strengths

    ways = {
        "Cython kernel": (with_kernel, 20),
        "NumPy": (lambda: with_numpy(rows, dense), 20),
        "Plain loops": (lambda: with_loops(*lists), 3),
    }
    seconds = {}
    for name, (work, repeats) in ways.items():
        np.testing.assert_allclose(work(), with_kernel())
        seconds[name] = min(timed(work)[1] for _ in range(repeats))
    print_table(
        f"{len(units)} units, {len(cohorts.terms):,} nodes",
        {
            name: {"ms": 1000 * time, "times the kernel": time / seconds["Cython kernel"]}
            for name, time in seconds.items()
        },
    )


if __name__ == "__main__":
    main()

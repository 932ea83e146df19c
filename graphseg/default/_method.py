"""From documents to cuts, with their probabilities."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TypeVar

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from numpy.typing import NDArray

from graphseg.default._batch import Batch
from graphseg.default._centrality import token_centrality
from graphseg.default._evidence import COSINE_FLOOR, Evidence, Weights, column_name, fitted_weights
from graphseg.default._layout import layout_scores
from graphseg.default._reading import Reading, readings
from multiseg.lexicon import Encoder, LexiconLike
from multiseg.spans import Lattice, Limits, Plan, Posterior, check_count_fits
from multiseg.text import Document, Terms, analyze, warn_if_wordless
from multiseg.titles import Cutting

Result = TypeVar("Result")

# Beyond this, units are weighed in small groups, so that memory stays bounded.
MOST_UNITS = 100_000
# Large enough that Python's share of the work is small, small enough to need little memory.
_BATCH_CHARS = 1_200_000
# Where both sides of a gap have the very same terms, nothing but a limit may cut there.
_SAME, _AGAINST_SAME = np.log(0.995 + COSINE_FLOOR), -30.0


def _runs(documents: Sequence[Document], n_workers: int) -> Iterator[slice]:
    """The documents to work on at once. Every worker gets an equal number of these runs."""
    ends = np.cumsum([len(document.text) + 1 for document in documents])
    n_runs = n_workers * -(-ends[-1] // (n_workers * _BATCH_CHARS))
    stops = np.searchsorted(ends, np.arange(1, n_runs + 1) * ends[-1] // n_runs) + 1
    bounds = sorted({0, *stops.tolist()})
    return map(slice, bounds, bounds[1:])


def _step(document: Document) -> int:
    return -(-len(document) // MOST_UNITS)


def _grouped(document: Document) -> Document:
    if _step(document) == 1:
        return document
    firsts = np.arange(0, len(document), _step(document))
    lasts = np.append(firsts[1:], len(document)) - 1

    def joined(ranges: NDArray[np.generic]) -> NDArray[np.generic]:
        return np.column_stack([ranges[firsts, 0], ranges[lasts, 1]])

    times = None if document.times is None else joined(document.times)
    return replace(document, spans=joined(document.spans), times=times)  # type: ignore[arg-type]


def _cutting(
    document: Document,
    language: str,
    lexicon: LexiconLike,
    cuts: NDArray[np.int64],
    gap_scores: NDArray[np.float64],
) -> Cutting:
    """A result that finds its own terms only if keywords are wanted."""
    found: list[Terms] = []

    def terms() -> Terms:
        found[:] = found or [analyze([document], language)]
        return found[0]

    def weights() -> NDArray[np.float64]:
        return token_centrality(Batch.of([document], Reading.of(terms(), lexicon)), cuts)

    return Cutting(document, terms, cuts, gap_scores, weights)


@dataclass(frozen=True)
class SpanMethod:
    """The default method with an estimator's parameters. `weights` replaces the fitted ones."""

    language: str = "auto"
    lexicon: LexiconLike = "auto"
    encoder: Encoder | None = None
    limits: Limits = Limits()  # noqa: RUF009 (it is frozen)
    weights: Weights | None = None

    def run(
        self,
        finish: Callable[[Cutting], Result],
        documents: Sequence[Document],
        counts: Sequence[int | None],
        n_jobs: int | None,
    ) -> list[Result]:
        """Cut documents in batches, on threads unless joblib is told otherwise."""

        # A task must carry only its own documents, since it may be sent to another machine.
        def work(documents: Sequence[Document], counts: Sequence[int | None]) -> list[Result]:
            return list(map(finish, self.cut(documents, counts)))

        if len(documents) == 1:
            return work(documents, counts)
        runs = _runs(documents, effective_n_jobs(n_jobs))
        tasks = (delayed(work)(documents[run], counts[run]) for run in runs)
        return list(chain.from_iterable(Parallel(n_jobs, prefer="threads")(tasks)))

    def cut(self, documents: Sequence[Document], counts: Sequence[int | None]) -> list[Cutting]:
        """Cut one batch. A count of None leaves the number of segments to the model."""
        for document, count in zip(documents, counts, strict=True):
            check_count_fits(count, document)
        plans = list(map(self.limits.plan, documents, counts))
        outcomes, filled = {}, {}
        for key, plan in enumerate(plans):
            if len(plan.document):
                filled[key] = _grouped(plan.document)
            else:
                outcomes[key] = _cutting(plan.document, "und", None, np.arange(0), np.empty(0))
        for keys, reading in readings(filled, self.language, self.lexicon):
            batch = Batch.of([filled[key] for key in keys], reading)
            found = self._cut_batch(batch, [plans[key] for key in keys])
            outcomes.update(zip(keys, found, strict=True))
        return [outcomes[key] for key in range(len(plans))]

    def _weigh(self, batch: Batch) -> list[tuple[Lattice, NDArray[np.float64]]]:
        """Each document's scores for its spans, and for a cut before each of its units."""
        weights = (
            self.weights or fitted_weights()[column_name(batch.tables, self.encoder is not None)]
        )
        evidence = Evidence(batch, self.encoder)
        opening = evidence.gap_scores(weights) + layout_scores(batch)
        is_wordless = batch.means(batch.sizes) == 0
        opening[is_wordless | (evidence.gaps["words near"] > _SAME)] += _AGAINST_SAME
        opening[batch.starts[:-1]] = 0
        scores, block_scores = evidence.span_scores(weights)
        del evidence  # its bands are the largest arrays, and long spans do not need them
        starts = batch.starts.tolist()
        return [
            (Lattice.build(scores[own], opening[own], partial(block_scores, index)), opening[own])
            for index, own in enumerate(map(slice, starts, starts[1:]))
        ]

    def _cut_batch(self, batch: Batch, plans: Sequence[Plan]) -> Iterator[Cutting]:
        n_terms = np.diff(batch.term_starts).tolist()
        for plan, size, scores in zip(plans, n_terms, self._weigh(batch), strict=True):
            warn_if_wordless([plan.document], size)
            if (step := _step(plan.document)) == 1:
                posterior = Posterior.of(*scores, plan.allowed, plan.count)
            else:
                posterior = Posterior.of(*scores, None, plan.count).refined(
                    step, len(plan.document)
                )
            cuts, gap_scores = self.limits.cut(plan, posterior), np.minimum(posterior.cuts[1:-1], 1)
            yield _cutting(plan.document, batch.source.language, self.lexicon, cuts, gap_scores)

"""What the call, the command and the estimator all run: plan, score, decode."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from graphseg.default import GraphScorer
from multiseg.common import check_choice, check_number, warn_unused
from multiseg.lexicon import Encoder, LexiconLike, check_encoder
from multiseg.spans import (
    Decoder,
    Dips,
    LeastRisk,
    Limits,
    Plan,
    Scorer,
    Scores,
    check_count_fits,
    score_all,
)
from multiseg.text import Document, Segmentation, Terms, analyze, language_code
from multiseg.titles import Cutting

# Large enough that Python's share of the work is small, small enough to need little memory.
_BATCH_CHARS = 1_200_000


def _runs(documents: Sequence[Document], n_workers: int) -> Iterator[slice]:
    """The documents to work on at once. Every worker gets an equal number of these runs."""
    ends = np.cumsum([len(document.text) + 1 for document in documents])
    n_runs = n_workers * -(-ends[-1] // (n_workers * _BATCH_CHARS))
    stops = np.searchsorted(ends, np.arange(1, n_runs + 1) * ends[-1] // n_runs) + 1
    bounds = sorted({0, *stops.tolist()})
    return map(slice, bounds, bounds[1:])


class _Words:
    """A document's terms, which are found only if keywords are wanted."""

    def __init__(self, document: Document, language: str) -> None:
        self._document, self._language = document, language
        self._terms: Terms | None = None

    def terms(self) -> Terms:
        if self._terms is None:
            self._terms = analyze([self._document], self._language)
        return self._terms

    def weights(self, centrality: Any, cuts: NDArray[np.int64]) -> NDArray[np.float64]:
        return centrality(self._document, self.terms(), cuts)


@dataclass(frozen=True, kw_only=True)
class Engine(Limits):
    """`graphseg.split` documents each field. They are checked at once."""

    n_segments: int | None = None
    language: str = "auto"
    lexicon: LexiconLike = "auto"
    encoder: Encoder | None = None
    scorer: Scorer | None = None
    decoder: Decoder | None = None

    def __post_init__(self) -> None:
        self.check()
        check_number("n_segments", self.n_segments, integer=True, at_least=1, optional=True)
        check_encoder(self.encoder)
        language_code(self.language)
        for name, kind in (("scorer", Scorer), ("decoder", Decoder)):
            if not isinstance(value := getattr(self, name), kind | None):
                raise ValueError(
                    f"{name} must be None or an instance of multiseg.spans.{kind.__name__}, "
                    f"not {value!r}"
                )

    @classmethod
    def parameters(cls) -> list[str]:
        return [field.name for field in fields(cls)]

    @classmethod
    def paper(
        cls, system: str, language: str = "auto", lexicon: LexiconLike = "auto", **parameters: Any
    ) -> Self:
        """One of the published systems."""
        from graphseg.published import SYSTEMS, ContinuityScorer

        check_choice("system", system, SYSTEMS)
        settings = {name: value for name, value in SYSTEMS[system].items() if name != "decoding"}
        decoder = Dips(settings.pop("cut_threshold"))
        scorer = ContinuityScorer(language, lexicon, **settings)
        return cls(language=language, scorer=scorer, decoder=decoder, **parameters)

    def warn_of_unused(self) -> None:
        if self.scorer is not None:
            warn_unused(self, ["encoder"], "the default scorer")
        if not (self.min_words or self.max_words):
            warn_unused(self, ["length_function"], "min_words or max_words")

    def segment(
        self, documents: Sequence[Document], counts: Sequence[int | None] | None = None
    ) -> list[Segmentation]:
        cuttings = self.cut(documents, counts or [self.n_segments] * len(documents), 1)
        return [cutting.segmentation() for cutting in cuttings]

    def cut(
        self, documents: Sequence[Document], counts: Sequence[int | None], n_jobs: int | None
    ) -> list[Cutting]:
        """Cut documents in batches, on threads unless joblib is told otherwise."""
        # No one can have configured a joblib that was never imported.
        if len(documents) == 1 or n_jobs == 1 or (n_jobs is None and "joblib" not in sys.modules):
            found = [self._cut_batch(documents[run], counts[run]) for run in _runs(documents, 1)]
        else:
            from joblib import Parallel, delayed, effective_n_jobs

            runs = _runs(documents, effective_n_jobs(n_jobs))
            tasks = (delayed(self._cut_batch)(documents[run], counts[run]) for run in runs)
            found = Parallel(n_jobs, prefer="threads")(tasks)
        return list(chain.from_iterable(found))

    def _cut_batch(
        self, documents: Sequence[Document], counts: Sequence[int | None]
    ) -> list[Cutting]:
        for document, count in zip(documents, counts, strict=True):
            check_count_fits(count, document)
        plans = list(map(self.plan, documents, counts))
        scorer = self.scorer or GraphScorer(self.language, self.encoder, self.lexicon)
        scores = iter(score_all(scorer, [plan.document for plan in plans if len(plan.document)]))
        return [self._cutting(plan, next(scores) if len(plan.document) else None) for plan in plans]

    def _cutting(self, plan: Plan, scores: Scores | None) -> Cutting:
        words = _Words(plan.document, self.language)
        if scores is None:
            return Cutting(plan.document, words.terms, np.arange(0), np.empty(0))
        cuts, support = self.decode(plan, scores, self.decoder or LeastRisk())
        weights = scores.centrality and partial(words.weights, scores.centrality, cuts)
        return Cutting(plan.document, words.terms, cuts, support, weights)

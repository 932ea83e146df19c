"""What the call, the command and the estimator all run: plan, score, decode."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any, Self

import numpy as np

from graphseg.default import (
    GraphScorer,
    Outcome,
    Vocabulary,
    default_cuts,
    finer_levels,
    for_chapters,
    in_sentences,
)
from multiseg.common import check_choice, check_number, warn_unused
from multiseg.lang import language_code
from multiseg.lexicon import Encoder, LexiconLike, check_encoder
from multiseg.results import Segmentation
from multiseg.scorers import LearnedScorer
from multiseg.spans import (
    Chunks,
    Decoded,
    Decoder,
    Dips,
    LeastRisk,
    Limits,
    Plan,
    Scorer,
    Scores,
    check_count_fits,
    overlap_starts,
    score_all,
)
from multiseg.text import Document
from multiseg.titles import Cutting, Titler, check_titler

# Large enough that handing out a task costs little, small enough that no worker idles for long.
_BATCH_CHARS = 300_000
# Markdown has no deeper heading below a title.
_MOST_LEVELS = 5


def _runs(documents: Sequence[Document], n_workers: int) -> Iterator[slice]:
    """The documents to work on at once. Every worker gets an equal number of these runs."""
    ends = np.cumsum([len(document.text) + 1 for document in documents])
    n_runs = n_workers * -(-ends[-1] // (n_workers * _BATCH_CHARS))
    stops = np.searchsorted(ends, np.arange(1, n_runs + 1) * ends[-1] // n_runs) + 1
    bounds = sorted({0, *stops.tolist()})
    return map(slice, bounds, bounds[1:])


@dataclass(frozen=True, kw_only=True)
class Engine(Limits):
    """`graphseg.split` documents each field. They are checked at once."""

    n_segments: int | None = None
    levels: int = 1
    titler: Titler | None = None
    language: str = "auto"
    lexicon: LexiconLike = "auto"
    encoder: Encoder | None = None
    scorer: Scorer | None = None
    decoder: Decoder | None = None

    def __post_init__(self) -> None:
        self.check()
        check_number("n_segments", self.n_segments, integer=True, at_least=1, optional=True)
        check_number("levels", self.levels, integer=True, at_least=1, at_most=_MOST_LEVELS)
        if self.levels > 1 and self.overlap:
            raise ValueError("Nested segments cannot overlap; give levels or overlap, not both")
        check_titler(self.titler)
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
        if self.encoder is not getattr(self.scorer or self, "encoder", None):
            warn_unused(self, ["encoder"], "the default scorer")
        if not (self.min_words or self.max_words or (self.overlap and not self.caps_length)):
            warn_unused(self, ["length_function"], "min_words or max_words")
        if not (self.min_words or self.min_seconds):
            warn_unused(self, ["soft_min"], "min_words or min_seconds")

    def segment(
        self, documents: Sequence[Document], counts: Sequence[int | None] | None = None
    ) -> list[Segmentation]:
        cuttings = self.cut(documents, counts or [self.n_segments] * len(documents), 1)
        return [cutting.segmentation() for cutting in cuttings]

    def cut(
        self, documents: Sequence[Document], counts: Sequence[int | None], n_jobs: int | None
    ) -> list[Cutting]:
        """Cut documents in batches, on threads unless joblib is told otherwise."""
        if len(documents) == 1:
            return self._cut_batch(documents, counts)
        # No one can have configured a joblib that was never imported.
        if n_jobs == 1 or (n_jobs is None and "joblib" not in sys.modules):
            found = [self._cut_batch(documents[run], counts[run]) for run in _runs(documents, 1)]
        else:
            from joblib import Parallel, delayed, effective_n_jobs

            runs = _runs(documents, effective_n_jobs(n_jobs))
            tasks = (delayed(self._cut_batch)(documents[run], counts[run]) for run in runs)
            found = Parallel(n_jobs, prefer="threads")(tasks)
        return list(chain.from_iterable(found))

    @property
    def _is_learned(self) -> bool:
        return self.scorer is None or isinstance(self.scorer, LearnedScorer)

    def _plan(self, source: Document, count: int | None, is_thorough: bool = False) -> Plan:
        # Other scorers get the units as they are, so that a published system stays as published.
        document = in_sentences(source, self.language) if self._is_learned else source
        if len(document) < (count or 0):
            document = source
        check_count_fits(count, document)
        plan = Plan.of(document, self, count, is_thorough)
        if not self._is_learned:
            return plan
        return for_chapters(plan.with_barriers() if document.blocks and len(document) else plan)

    def _cut_batch(
        self, documents: Sequence[Document], counts: Sequence[int | None]
    ) -> list[Cutting]:
        plans = list(map(self._plan, documents, counts))
        scores = iter(self._score([plan for plan in plans if len(plan.document)]))
        return [
            self._outcome(source, count, plan, next(scores))
            if len(source)
            else Cutting(source, Vocabulary(source, self.language, None), np.arange(0), np.empty(0))
            for source, count, plan in zip(documents, counts, plans, strict=True)
        ]

    def _score(self, plans: Sequence[Plan]) -> list[Scores]:
        scorer = self.scorer or GraphScorer(self.language, self.encoder, self.lexicon)
        return score_all(scorer, [plan.document for plan in plans])

    def _decode(self, plan: Plan, scores: Scores) -> Decoded | None:
        if self.decoder is None and self._is_learned:
            return default_cuts(plan, scores)
        is_chunking = self.caps_length and not plan.count
        return plan.decode(scores, self.decoder or (Chunks() if is_chunking else LeastRisk()))

    def _outcome(self, source: Document, count: int | None, plan: Plan, scores: Scores) -> Outcome:
        if (found := self._decode(plan, scores)) is None:
            # The lengths of the units did not add up to those of the segments.
            plan = self._plan(source, count, is_thorough=True)
            (scores,) = self._score([plan])
            if (found := self._decode(plan, scores)) is None:
                raise plan.refusal()
        finer = finer_levels(plan, scores, self.decoder or LeastRisk(), found.cuts, self.levels)
        starts = overlap_starts(plan, found.cuts) if self.overlap else None
        counted = (found.cuts, *finer) if self.tokenizer is not None else ()
        return Outcome(
            plan.document,
            Vocabulary(plan.document, self.language, scores.centrality),
            *found,
            source=source,
            finer=finer,
            starts=starts,
            tokens=[plan.token_counts(cuts, starts) for cuts in counted],
            titler=self.titler,
            is_learned=self._is_learned,
        )

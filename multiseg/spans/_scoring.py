"""Run any scorer on documents of any length."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from multiseg.spans._scores import Scorer, Scores
from multiseg.text import Document


def _checked(scores: Sequence[Scores], documents: Sequence[Document]) -> list[Scores]:
    """A scorer's results, which the kernels can then trust."""
    if len(scores) != len(documents) or not all(isinstance(one, Scores) for one in scores):
        raise ValueError("scorer.score must return a list with one Scores for each document")
    scores = [replace(one, gaps=np.asarray(one.gaps, dtype=np.float64)) for one in scores]
    for one, document in zip(scores, documents, strict=True):
        if one.gaps.shape != (len(document),) or not (one.gaps < np.inf).all():
            raise ValueError(
                f"scorer.score must give a score for each of the {len(document)} units, and "
                f"neither NaN nor plus infinity; its gaps have the shape {one.gaps.shape}"
            )
        if one.spans is not None and one.spans.rows[2].max() != len(document):
            raise ValueError(f"scorer.score must give spans over all {len(document)} units")
    return scores


def _grouped(document: Document, step: int) -> Document:
    if step == 1:
        return document
    firsts = np.arange(0, len(document), step)
    lasts = np.append(firsts[1:], len(document)) - 1
    spans, times = (
        None if ranges is None else np.column_stack([ranges[firsts, 0], ranges[lasts, 1]])
        for ranges in (document.spans, document.times)
    )
    speakers = document.speakers and document.speakers[::step]
    return replace(document, spans=spans, times=times, speakers=speakers)  # type: ignore[arg-type]


def score_all(scorer: Scorer, documents: Sequence[Document]) -> list[Scores]:
    """Checked scores for documents that each have a unit, in bounded memory."""
    if not documents:
        return []
    steps = [-(-len(document) // (scorer.most_units or len(document))) for document in documents]
    grouped = list(map(_grouped, documents, steps))
    found = _checked(scorer.score(grouped), grouped)
    return [
        scores if step == 1 else scores.spread(step, len(document))
        for scores, step, document in zip(found, steps, documents, strict=True)
    ]

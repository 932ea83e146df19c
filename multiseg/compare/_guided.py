"""Fit a set under the user's checklist and corrections."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.compare._build import Guidance
from multiseg.compare.checklist import Item, Judge, Signals, affinities
from multiseg.compare.corrections import Correction, Decisions
from multiseg.sampler import Constraints, FittedSet, GivenTopic, Settings, fit_set
from multiseg.text import Document, analyze


def _chances(
    documents: Sequence[Document], items: Sequence[Item], language: str
) -> list[NDArray[np.float32]]:
    # In order of their text, so that sums come out the same whatever the user's order.
    order = sorted((p for p, d in enumerate(documents) if len(d)), key=lambda p: documents[p].text)
    found = {}
    if searched := [documents[position] for position in order]:
        signals = Signals(searched, analyze(searched, language), items)
        found = dict(zip(order, Judge.shipped().chances(signals), strict=True))
    return [found.get(p, np.zeros((0, len(items)), np.float32)) for p in range(len(documents))]


def fit_guided(
    documents: Sequence[Document],
    settings: Settings,
    items: Sequence[Item],
    corrections: Sequence[Correction],
) -> tuple[FittedSet, Guidance]:
    """The fitted set, and what its comparison needs to know of the guidance."""
    if (items or corrections) and settings.method != "extended":
        raise ValueError("the published models take no checklist and no corrections")
    names = [item.name for item in items]
    decisions = Decisions(corrections, documents, names)
    chances = _chances(documents, items, settings.language) if items else []
    gains = list(map(affinities, chances))
    listed = Constraints(topics=[GivenTopic()] * len(items), affinities=gains) if items else None
    fitted = fit_set(documents, settings, listed)
    # Corrections point to topics of the result that the user saw, so that one is found first.
    seen = fitted.labels, fitted.given_labels if items else []
    if not decisions.hold_in(*seen):
        constraints = decisions.constraints(*seen)
        if items:
            widths = (0, 0), (0, len(constraints.topics) - len(items))
            constraints = replace(constraints, affinities=[np.pad(own, widths) for own in gains])
        fitted = fit_set(documents, settings, constraints)
        for position, start, stop, topic in (
            (*run, k)
            for k, given in enumerate(constraints.topics[: len(items)])
            for run in given.passages
        ):
            chances[position][start:stop, topic] = 1
    lacks = [Judge.shipped().lacks(own) for own in chances]
    return fitted, Guidance(
        names, chances, lacks, decisions.titles(fitted.labels), decisions.entries
    )

"""Fit a set under the user's checklist and corrections."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.compare._build import Guidance
from multiseg.compare.checklist import Item, Judge, Signals, affinities
from multiseg.compare.corrections import Correction, Decisions
from multiseg.sampler import Constraints, FittedSet, GivenTopic, Settings, fit_set
from multiseg.text import Document

Chances = list[NDArray[np.float32]]

# Above this, a unit is held on its listed topic. Wording that sources share could otherwise draw
# two neighbouring clauses into one topic, against their headings.
_SURE = 0.75
# It can also draw in a segment that has next to no chance of being on the topic.
_STRAY = 0.1


def _judged(fitted: FittedSet, items: Sequence[Item]) -> tuple[Chances, Chances]:
    """For each source, each unit's chance of each listed topic, and the chance that it has none."""
    chances = [np.zeros((0, len(items)), dtype=np.float32)] * len(fitted.documents)
    lacks = [np.ones(len(items), dtype=np.float32)] * len(fitted.documents)
    if searched := [fitted.documents[position] for position in fitted.order]:
        labels, judge = [fitted.labels[position] for position in fitted.order], Judge.shipped()
        signals = Signals(searched, fitted.analysed.terms, labels, items)
        found = zip(fitted.order, judge.chances(signals), signals.mentions(), strict=True)
        for position, own, mentions in found:
            chances[position], lacks[position] = own, judge.lacks(own, mentions)
    return chances, lacks


def _with_checklist(
    constraints: Constraints, chances: Chances, free: Collection[tuple[int, int]] = ()
) -> Constraints:
    """Draw units to the listed topics, the first given ones. `free` units are not held."""
    n_listed = chances[0].shape[1]
    topics = list(constraints.topics) or [GivenTopic()] * n_listed
    taken = {(d, u) for topic in topics for d, a, b in topic.passages for u in range(a, b)}
    taken.update(free)
    held = [list(topic.passages) for topic in topics]
    for document, own in enumerate(chances):
        for unit, topic in np.argwhere(own > _SURE).tolist():
            if (document, unit) not in taken:
                held[topic].append((document, unit, unit + 1))
    widths = (0, 0), (0, len(topics) - n_listed)
    gains = [np.pad(affinities(own), widths) for own in chances]
    if constraints.affinities is not None:
        gains = [a + b for a, b in zip(gains, constraints.affinities, strict=True)]
    return replace(
        constraints,
        topics=[replace(topic, passages=own) for topic, own in zip(topics, held, strict=True)],
        affinities=gains,
    )


def _fit_listed(
    fitted: FittedSet, settings: Settings, constraints: Constraints, chances: Chances
) -> FittedSet:
    """Fit again with a checklist, and once more if strays must be shut out of its topics."""
    fitted = fit_set(fitted.documents, settings, constraints, fitted.analysed)
    topics, has_strays = list(constraints.topics), False
    for number, label in enumerate(fitted.given_labels[: chances[0].shape[1]]):
        kept = []
        for document, labels in enumerate(fitted.labels):
            edges = np.flatnonzero(np.diff(labels == label, prepend=False, append=False))
            for start, stop in edges.reshape(-1, 2).tolist():
                own = chances[document][start:stop, number]
                if own.mean() >= _STRAY or own.max() > _SURE:
                    kept.append((document, start, stop))
                else:
                    has_strays = True
        topics[number] = GivenTopic(passages=kept, closed=True)
    if not has_strays:
        return fitted
    return fit_set(fitted.documents, settings, replace(constraints, topics=topics), fitted.analysed)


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
    fitted = fit_set(documents, settings)
    chances, lacks = _judged(fitted, items) if items else ([], [])
    if items:
        fitted = _fit_listed(fitted, settings, _with_checklist(Constraints(), chances), chances)
    # Corrections point to topics of the result that the user saw, so that one is found first.
    seen = fitted.labels, fitted.given_labels if items else []
    if not decisions.hold_in(*seen):
        decided = decisions.constraints(*seen)
        if items:
            constraints = _with_checklist(decided, chances, decisions.touched)
            for number, topic in enumerate(decided.topics[: len(items)]):
                for document, start, stop in topic.passages:
                    chances[document][start:stop, number] = 1
            fitted = _fit_listed(fitted, settings, constraints, chances)
        else:
            fitted = fit_set(documents, settings, decided, fitted.analysed)
    titles = decisions.titles(fitted.labels)
    return fitted, Guidance(names, chances, lacks, titles, decisions.entries)

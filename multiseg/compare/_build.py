"""Turn a fitted set into a comparison: name its topics, and attach the claims.

Titles and claims are attached as functions, so that nobody pays for what they do not read.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from multiseg.compare._comparison import Comparison
from multiseg.compare.statements import Claims
from multiseg.results import Segment, Segmentation, Topic, changed, topics_of
from multiseg.sampler import FittedSet
from multiseg.titles import Names, Titler

# The names on a checklist, each with its label, or with None if it holds no unit.
Listed = Mapping[str, int | None]


class _Builder:
    def __init__(self, fitted: FittedSet, titler: Titler | None, listed: Listed) -> None:
        self._fitted, self._listed = fitted, listed
        searched = [fitted.documents[position] for position in fitted.order]
        terms, by_source = fitted.analysed.terms, fitted.labels
        labels = np.concatenate([by_source[position] for position in fitted.order])
        self._names = Names(searched, labels, terms, titler=titler)
        self.claims = Claims.of(fitted)
        # Listed topics come first, in the user's order, whether or not anything is on them.
        first = list(listed.values())
        self._labels = [*first, *(x for x in np.unique(labels).tolist() if x not in first)]
        self._ids = {label: number for number, label in enumerate(self._labels)}
        self._titles = dict(zip(first, listed, strict=True))

    def segments(self, rank: int) -> tuple[Segment, ...]:
        position, segments = self._fitted.order[rank], []
        titles, claims = self._names.segment_titles(rank), self.claims
        for row, segment in enumerate(self._fitted.segmentations[position]):
            changes: dict[str, Any] = {
                "topic": self._ids[segment.topic],
                "title": self._titles.get(segment.topic) or partial(titles.__getitem__, row),
                "only_here": partial(claims.only_here, rank, row),
                "nearest": partial(claims.nearest, rank, row),
                "unmatched": partial(claims.unmatched, rank, row),
            }
            segments.append(changed(segment, **changes))
        return tuple(segments)

    def topics(self, segmentations: Sequence[Segmentation]) -> tuple[Topic, ...]:
        found, topics = {topic.id: topic for topic in topics_of(segmentations)}, []
        for number, label in enumerate(self._labels):
            if label is None:
                topic = Topic(number, list(self._listed)[number], (), {})
            else:
                title = self._titles.get(label) or partial(self._names.titles.__getitem__, label)
                topic = changed(found[number], title=title)
            if label is None or number < len(self._listed):
                topics.append(topic)
            else:
                missing = partial(self.claims.missing_from, label)
                topics.append(changed(topic, missing_from=missing))
        return tuple(topics)


def compare(
    fitted: FittedSet, titler: Titler | None = None, listed: Listed | None = None
) -> Comparison:
    """The comparison of a fitted set."""
    listed, segmentations = listed or {}, list(fitted.segmentations)
    if fitted.order:
        builder = _Builder(fitted, titler, listed)
        for rank, position in enumerate(fitted.order):
            segmentations[position] = replace(
                segmentations[position],
                segments=builder.segments(rank),
                statements=builder.claims.statements.of(rank),
            )
        topics = builder.topics(segmentations)
    else:
        everyone = dict.fromkeys(range(len(segmentations)), 1.0)
        topics = tuple(Topic(i, n, (), {}, everyone, True) for i, n in enumerate(listed))
    common: dict[str, Any] = {"n_sources": len(segmentations), "topics": topics}
    placed = (replace(own, position=i, **common) for i, own in enumerate(segmentations))
    return Comparison(tuple(placed), topics)

"""Give a comparison new labels, and keep all that is said of the passages that stay as they were.

The report does the same in script/model.js and script/claims.js, and a test holds the two equal.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from multiseg.compare.corrections._labels import Relabelling
from multiseg.compare.corrections._runs import Labels
from multiseg.results import (
    Passage,
    Segment,
    Segmentation,
    Topic,
    build_segmentation,
    percent,
    topics_of,
    with_fields,
)
from multiseg.sampler import FittedSet
from multiseg.titles import Names, Titler


def _unmatched(before: Segmentation, within: Segment) -> tuple[Passage, ...]:
    start, stop = within.start_char, within.stop_char
    around = (s for s in before if s.start_char < stop and start < s.stop_char)
    return tuple(p for segment in around for p in segment.unmatched if start <= p.start_char < stop)


def _missing_from(parts: Sequence[Topic], holders: Mapping[int, Any]) -> Mapping[int, float]:
    """What still holds of the chances that sources lack a topic, which was made of some parts."""
    first, *others = parts
    if not others and first.passages.keys() == holders.keys():
        return first.missing_from
    # The chances of a topic that one source held are about that source's passage alone.
    if not all(part.shared for part in parts):
        return {}
    known = set(first.missing_from).intersection(*(part.missing_from for part in others))
    positions = sorted(known - holders.keys())
    if not others:
        return {position: first.missing_from[position] for position in positions}
    # A source lacks a merged topic only if it lacks each part, so the doubts add up.
    doubts = {i: sum(100 - percent(part.missing_from[i]) for part in parts) for i in positions}
    return {position: max(100 - doubt, 0) / 100 for position, doubt in doubts.items()}


class Overlay:
    """A comparison's parts, as they are after the rounds of corrections so far.

    Attributes
    ----------
    segmentations : tuple of Segmentation
    topics : tuple of Topic
    names : dict of str to int
        The topics that the user has named or listed, by their names without case.
    """

    def __init__(
        self,
        segmentations: Sequence[Segmentation],
        topics: Sequence[Topic],
        fitted: FittedSet,
        n_listed: int,
        titler: Titler | None,
    ) -> None:
        self.segmentations, self.topics = tuple(segmentations), tuple(topics)
        self.names = {topic.title.casefold(): topic.id for topic in topics[:n_listed]}
        self._fitted, self._n_listed, self._titler = fitted, n_listed, titler

    def lay(self, change: Relabelling) -> None:
        n_holders = Counter(label for own in change.labels for label in set(own.tolist()))
        listed = range(self._n_listed)
        others = sorted(n_holders.keys() - listed, key=lambda x: (n_holders[x] < 2, x))
        ids = {label: number for number, label in enumerate([*listed, *others])}
        numbered = [np.array([ids[x] for x in own.tolist()], np.int64) for own in change.labels]
        titles = {ids[label]: title for label, title in change.titles.items() if label in ids}
        bare = self._bare_topics(ids, numbered, titles)
        shared = {ids[label] for label, n in n_holders.items() if n > 1}
        self.segmentations = tuple(
            self._segmentation(before, labels, ids, bare, shared, titles)
            for before, labels in zip(self.segmentations, numbered, strict=True)
        )
        held = {topic.id: topic.passages for topic in topics_of(self.segmentations)}
        parts = {label: [self.topics[label]] for label in ids if label < len(self.topics)}
        for label, into in change.merged.items():
            if into in parts and label < len(self.topics):
                parts[into].append(self.topics[label])
        for label, number in ids.items():
            passages = held.get(number, {})
            missing = _missing_from(parts[label], passages) if label in parts else {}
            bare[number] = replace(bare[number], passages=passages, missing_from=missing)
        self.topics = tuple(bare)
        self.names = {name: ids[label] for name, label in self.names.items() if label in ids}
        self.names |= {title.casefold(): number for number, title in titles.items()}
        self.names |= {topic.title.casefold(): topic.id for topic in bare[: self._n_listed]}

    def _bare_topics(
        self, ids: Mapping[int, int], labels: Sequence[Labels], titles: Mapping[int, str]
    ) -> list[Topic]:
        """Each topic's title and keywords. Only a new topic is named afresh."""
        fitted, old = self._fitted, self.topics
        topics = [replace(old[label], id=ids[label]) for label in ids if label < len(old)]
        if new := {number for label, number in ids.items() if label >= len(old)}:
            names = Names(
                [fitted.documents[position] for position in fitted.order],
                np.concatenate([labels[position] for position in fitted.order]),
                fitted.analysed.terms,
                titler=self._titler,
                asked=new - titles.keys(),
            )
            for i in new:
                topics.append(Topic(i, titles.get(i) or names.titles[i], names.keywords[i], {}))
        topics.sort(key=lambda topic: topic.id)
        return [replace(topic, title=titles.get(topic.id, topic.title)) for topic in topics]

    @staticmethod
    def _segmentation(
        before: Segmentation,
        labels: Labels,
        ids: Mapping[int, int],
        topics: Sequence[Topic],
        shared: set[int],
        titles: Mapping[int, str],
    ) -> Segmentation:
        kept = {(s.start, s.stop, ids.get(s.topic)): s for s in before}
        keywords = [topic.keywords for topic in topics]
        cut = build_segmentation(before.document, labels, keywords, gap_scores=before.gap_scores)
        segments: list[Segment] = []
        for fresh in cut:
            fields: dict[str, Any] = {"topic": fresh.topic, "shared": fresh.topic in shared}
            if (segment := kept.get((fresh.start, fresh.stop, fresh.topic))) is None:
                segment = with_fields(fresh, edited=True, title=topics[fresh.topic].title)
                if fields["shared"]:
                    fields["unmatched"] = partial(_unmatched, before, fresh)
            elif segment.shared != fields["shared"]:
                fields |= {"only_here": None, "unmatched": ()}
            if fresh.topic in titles:
                fields["title"] = titles[fresh.topic]
            segments.append(with_fields(segment, **fields))
        return replace(before, segments=tuple(segments))

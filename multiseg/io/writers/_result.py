"""What a writer is given: one document's segments, or those of a set that was aligned."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from multiseg.text import Segment, Segmentation, word_starts


class Piece(NamedTuple):
    """A result as text. `appendix` goes in a second part of the file, after every `body`."""

    body: str
    appendix: str = ""


@dataclass
class Topic:
    """A label, and its segments by the position of their document in the set."""

    label: int
    shared: bool
    keywords: tuple[str, ...]
    passages: dict[int, list[Segment]] = field(default_factory=dict)


def n_words(segments: Sequence[Segment]) -> int:
    return sum(len(word_starts(segment.text)) for segment in segments)


@dataclass(frozen=True)
class Result:
    """Segmentations whose labels belong together. `set` is their name in a batch of sets."""

    segmentations: Sequence[Segmentation]
    aligned: bool = False
    set: str | None = None

    @cached_property
    def names(self) -> list[str]:
        return [segmentation.document.name or "" for segmentation in self.segmentations]

    @cached_property
    def short_names(self) -> list[str]:
        """The names without the folder that they all lie in."""
        common = os.path.commonprefix(self.names)  # noqa: RUF071 (names need not be paths)
        cut = max(common.rfind("/"), common.rfind(os.sep)) + 1
        return [name[cut:] or name for name in self.names]

    @cached_property
    def topics(self) -> list[Topic]:
        """Every topic, in order of label."""
        topics: dict[int, Topic] = {}
        for position, segmentation in enumerate(self.segmentations):
            for segment in segmentation:
                if segment.topic not in topics:
                    topics[segment.topic] = Topic(segment.topic, segment.shared, segment.keywords)
                topics[segment.topic].passages.setdefault(position, []).append(segment)
        return [topics[label] for label in sorted(topics)]

    @property
    def shared_topics(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.shared]

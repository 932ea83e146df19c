"""What a writer is given: one document's segments, or those of a set that was aligned."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from multiseg.results._findings import Findings
from multiseg.results._segments import Passage, Segment, Segmentation
from multiseg.results._topics import Topic, topics_of
from multiseg.text import word_starts

_LARGE_SET, _WIDESPREAD = 50, 0.25


class Piece(NamedTuple):
    """A result as text. `appendix` goes in a second part of the file, after every `body`."""

    body: str
    appendix: str = ""


def common_folder(names: Sequence[str]) -> str:
    """The folder that all the names open with, if any, with its last separator."""
    common = os.path.commonprefix(names)  # noqa: RUF071 (names need not be paths)
    return common[: max(common.rfind("/"), common.rfind(os.sep)) + 1]


def n_words(segments: Sequence[Segment]) -> int:
    return sum(len(word_starts(segment.text)) for segment in segments)


@dataclass(frozen=True)
class Result:
    """Segmentations whose labels belong together.

    `set` is their name in a batch of sets, and `folder` is that of the pile that they come from.
    """

    segmentations: Sequence[Segmentation]
    aligned: bool = False
    set: str | None = None
    folder: str | None = None
    is_part: bool = False  # of a checklist's run over many documents

    @cached_property
    def names(self) -> list[str]:
        return [segmentation.document.name or "" for segmentation in self.segmentations]

    @cached_property
    def short_names(self) -> list[str]:
        """The names without the folder that they all lie in."""
        cut = len(common_folder(self.names))
        return [name[cut:] or name for name in self.names]

    @cached_property
    def is_whole(self) -> bool:
        """Whether these are all the sources of one comparison, in the order that claims name."""
        topics = self.segmentations[0].topics if self.segmentations else ()
        places = [s.position if s.topics is topics else None for s in self.segmentations]
        return bool(topics) and places == list(range(self.segmentations[0].n_sources))

    @cached_property
    def findings(self) -> Findings | None:
        """The statements, if these are a whole comparison's sources and have them."""
        has_all = all(len(own.statements) == len(own.document) for own in self.segmentations)
        return Findings(self.segmentations) if self.is_whole and has_all else None

    @property
    def corrections(self) -> tuple[Mapping[str, Any], ...]:
        """The user's corrections that were applied, as their file has them."""
        return self.segmentations[0].corrections if self.is_whole else ()

    @cached_property
    def topics(self) -> Sequence[Topic]:
        """Every topic, in order of label."""
        return self.segmentations[0].topics if self.is_whole else topics_of(self.segmentations)

    @property
    def shared_topics(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.shared]

    @property
    def listed_topics(self) -> list[Topic]:
        """The topics of the user's checklist, if there was one."""
        return [topic for topic in self.topics if topic.listed]

    def nearest(self, segment: Segment, most: int = 3) -> dict[int, Passage]:
        """The closest passages of at most `most` other sources, closest first."""
        positions = islice(segment.nearest, most if self.is_whole else 0)
        return {position: segment.nearest[position] for position in positions}

    def without_a_match(self, position: int, segment: Segment) -> list[Passage]:
        """A segment's `unmatched` sentences less those that differ, since those have a match."""
        rows = self.segmentations[position].statements[segment.start : segment.stop]
        differing = {statement.start_char for statement in rows if statement.differences}
        return [sentence for sentence in segment.unmatched if sentence.start_char not in differing]

    def missing_from(self, topic: Topic) -> dict[int, float | None]:
        """Each source without a topic, and the probability that it lacks it, where known."""
        others = (i for i in range(len(self.segmentations)) if i not in topic.passages)
        known = topic.missing_from if self.is_sought(topic) else {}
        return {position: known.get(position) for position in others}

    def is_sought(self, topic: Topic) -> bool:
        """Whether outputs say who lacks a topic. In a large set, most lack most rare topics."""
        n = len(self.segmentations)
        return n <= _LARGE_SET or topic.listed or len(topic.passages) >= _WIDESPREAD * n

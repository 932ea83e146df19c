"""The topics of a set of documents, and the words in which claims about them are made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from multiseg.results._answers import Answer, AnswerStatus
from multiseg.results._deferred import defer, settled
from multiseg.results._segments import Passage, Segment, Segmentation

# Below this probability, no output says that a text is unique or that a source lacks a topic.
CLAIM_THRESHOLD = 0.7
_UNCLEAR = "no clear match"


@dataclass(frozen=True)
class Topic:
    """A topic of a comparison, with its passages in each source.

    Attributes
    ----------
    id : int
        The `Segment.topic` of its segments, and its place in `Comparison.topics`.
    title : str
    keywords : tuple of str
        Words and phrases that name it, best first.
    passages : mapping of int to tuple of Segment
        Its segments, by the position of their source.
    missing_from : mapping of int to float
        For the position of each source without it, the probability that the source really
        lacks it, and that the model did not just fail to find it. Where corrections have
        outdated that, the source has no entry.
    listed : bool
        Whether it comes from the user's checklist. Such a topic may have no passage at all.
    nearest : mapping of int to Passage
        For a listed topic, the sentence that comes closest to it in each source without it.
    answers : tuple of Answer
        For a listed topic, what each source says on it, by the source's position.
    description : str
        For a listed topic, what the checklist says that it is about.
    examples : tuple of str
        For a listed topic, the checklist's examples of it, and then the confirmed answers.
    reference : Passage or None
        With `against`, the reference document's clause.
    """

    id: int
    title: str
    keywords: tuple[str, ...]
    passages: Mapping[int, tuple[Segment, ...]] = field(repr=False, hash=False)
    missing_from: Mapping[int, float] = field(default_factory=dict, compare=False, repr=False)
    listed: bool = False
    nearest: Mapping[int, Passage] = field(default_factory=dict, compare=False, repr=False)
    answers: tuple[Answer, ...] = field(default=(), compare=False, repr=False)
    description: str = field(default="", compare=False, repr=False)
    examples: tuple[str, ...] = field(default=(), compare=False, repr=False)
    reference: Passage | None = field(default=None, compare=False, repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.listed and "answers" not in state:  # from the release whose cells held segments
            positions = range(len(self.passages) + len(self.missing_from))
            vars(self)["answers"] = tuple(map(self._answer_from_segments, positions))

    def _answer_from_segments(self, position: int) -> Answer:
        if own := self.passages.get(position):
            quotes = (Passage(s.start_char, s.stop_char, s.text, s.headings, s.pages) for s in own)
            return Answer("found", max(s.topic_confidence or 0 for s in own), tuple(quotes))
        lacks, nearest = self.missing_from[position], self.nearest.get(position)
        status: AnswerStatus = "not in" if lacks >= CLAIM_THRESHOLD else "unclear"
        return Answer(status, 1 - lacks, (nearest,) if nearest else ())

    def __getstate__(self) -> dict[str, Any]:
        return settled(self)

    @property
    def segments(self) -> tuple[Segment, ...]:
        """Its segments, source by source."""
        return tuple(segment for segments in self.passages.values() for segment in segments)

    @property
    def shared(self) -> bool:
        """Whether two or more sources hold it."""
        return any(segments[0].shared for segments in self.passages.values())


defer(Topic, "title", "keywords", "missing_from")


def topics_of(segmentations: Sequence[Segmentation]) -> tuple[Topic, ...]:
    """Gather segments by label, in order of label. The topics make no claims."""
    found: dict[int, dict[int, list[Segment]]] = {}
    for position, segmentation in enumerate(segmentations):
        for segment in segmentation:
            found.setdefault(segment.topic, {}).setdefault(position, []).append(segment)
    topics = []
    for label in sorted(found):
        passages = {position: tuple(segments) for position, segments in found[label].items()}
        unread = vars(next(iter(passages.values()))[0])
        topics.append(Topic(label, unread["title"], unread["keywords"], passages))
    return tuple(topics)


def standing(segment: Segment) -> str:
    """What may be said of a segment: "shared", "only here" or "no clear match"."""
    if segment.shared:
        return "shared"
    return "only here" if (segment.only_here or 0) >= CLAIM_THRESHOLD else _UNCLEAR


def absence(probability: float | None) -> str:
    """What may be said of a source without a topic: "not in" or "no clear match"."""
    return "not in" if (probability or 0) >= CLAIM_THRESHOLD else _UNCLEAR

"""What the models return: segments that together cover a document."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.results._deferred import defer, settled
from multiseg.results._wording import counted
from multiseg.text import Document, Outline, Places, main_kind

if TYPE_CHECKING:
    from multiseg.results._statements import Statement
    from multiseg.results._topics import Topic


@dataclass(frozen=True)
class Passage:
    """A stretch of a document's text.

    Attributes
    ----------
    start_char, stop_char : int
        Its offsets, half-open.
    text : str
    headings : tuple of str
        The path of headings over its start.
    pages : tuple of int
        The pages that it lies on, from 1.
    """

    start_char: int
    stop_char: int
    text: str
    headings: tuple[str, ...] = ()
    pages: tuple[int, ...] = ()


def passage_at(outline: Outline, start: int, stop: int) -> Passage:
    """The passage between two offsets, whose headings end with its clause's number."""
    where = outline.path(start), outline.places.pages(start, stop)
    return Passage(start, stop, outline.text[start:stop], *where)


@dataclass(frozen=True)
class Segment:
    """A run of units on one topic.

    Attributes
    ----------
    start : int
        Its first unit.
    stop : int
        The unit after its last.
    start_char, stop_char : int
        Its offsets in the document's text, half-open.
    text : str
    topic : int
        Its label. In a set of documents, equal labels mean the same topic.
    shared : bool
        Whether another document also holds the topic.
    keywords : tuple of str
        Words and phrases that name the topic, best first.
    confidence : float
        The probability of its opening cut, from 0 to 1. The first segment has 1.
    start_time, stop_time : float or None
        In seconds, for captions.
    title : str
        The author's heading where there is one, and otherwise a phrase from the text.
    headings : tuple of str
        The path of headings over its start, outermost first.
    pages : tuple of int
        The pages that it lies on, from 1. It is empty for a document without pages.
    speakers : tuple of str
        Who speaks in it, in order of first turn.
    context : str
        What an embedder should see before `text`, such as its headings.
    children : tuple of Segment
        Its subtopics, if more than one level was asked for.
    only_here : float or None
        In a comparison, the probability that no other source covers it.
    nearest : mapping of int to Passage
        In a comparison, the closest passage of each other source, by that source's position.
    topic_confidence : float or None
        In a comparison with a checklist, the probability that it belongs to its listed topic.
    unmatched : sequence of Passage
        In a comparison, the sentences of a shared segment that no other source has.
    edited : bool
        Whether the user's corrections gave it its extent or its topic. The model then makes no
        claim about it.
    id : str
        Made from its document's name and its own words, so it survives edits elsewhere.
    kind : {"prose", "table", "code"}
        What most of its text is.
    n_tokens : int or None
        With a tokenizer, the tokens of its `context` and text together.
    """

    start: int
    stop: int
    start_char: int
    stop_char: int
    text: str
    topic: int
    shared: bool
    keywords: tuple[str, ...]
    confidence: float
    start_time: float | None
    stop_time: float | None
    title: str = ""
    headings: tuple[str, ...] = ()
    pages: tuple[int, ...] = ()
    speakers: tuple[str, ...] = ()
    context: str = ""
    children: tuple["Segment", ...] = ()
    only_here: float | None = None
    nearest: Mapping[int, Passage] = field(default_factory=dict, compare=False, repr=False)
    topic_confidence: float | None = None
    unmatched: Sequence[Passage] = field(default=(), compare=False, repr=False)
    edited: bool = field(default=False, compare=False, repr=False)
    id: str = field(default="", compare=False)
    kind: Literal["prose", "table", "code"] = "prose"
    n_tokens: int | None = None

    def __getstate__(self) -> dict[str, Any]:
        return settled(self)

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        # The first release pickled its fields by position.
        vars(self).update(vars(Segment(*state) if isinstance(state, list) else Segment(**state)))


defer(Segment, "keywords", "title", "id", "kind", "only_here", "nearest", "unmatched")

# What a row of a table holds. The others are no plain values, or only of use to the report.
SEGMENT_FIELDS = tuple(
    f.name for f in fields(Segment) if f.name not in ("children", "nearest", "unmatched", "edited")
)


def with_fields(segment: Segment, **fields: Any) -> Segment:
    """Unlike `dataclasses.replace`, this leaves unread the fields that are worked out on demand."""
    changed = object.__new__(Segment)
    vars(changed).update(vars(segment), **fields)
    return changed


def fields_of(segment: Segment) -> dict[str, Any]:
    return {name: getattr(segment, name) for name in SEGMENT_FIELDS}


@dataclass(frozen=True, eq=False)
class Segmentation(Sequence[Segment]):
    """A document's segments, in order.

    Their texts join to exactly the document's text, unless they were asked to overlap.
    A document with no units, which is an empty or blank one, has no segments.

    Attributes
    ----------
    document : Document
    segments : tuple of Segment
    gap_scores : ndarray of shape (n_units - 1,) or None
        For each gap between units, the model's support for a cut there, from 0 to 1.
    topics : tuple of Topic
        In a comparison, the topics of the whole set.
    position : int or None
        In a comparison, the document's place among the sources, from 0.
    n_sources : int
        In a comparison, how many sources it has.
    corrections : tuple of dict
        In a comparison, the user's corrections that were applied to the set.
    statements : sequence of Statement
        In a comparison, what the other sources say of each unit. Worked out when first read.
    """

    document: Document
    segments: tuple[Segment, ...]
    gap_scores: NDArray[np.float64] | None = field(default=None, repr=False)
    topics: tuple["Topic", ...] = field(default=(), repr=False)
    position: int | None = field(default=None, repr=False)
    n_sources: int = field(default=1, repr=False)
    corrections: tuple[Mapping[str, Any], ...] = field(default=(), repr=False)
    statements: Sequence["Statement"] = field(default=(), repr=False)

    @property
    def units(self) -> list[str]:
        """The units that the labels refer to."""
        return self.document.units

    @property
    def labels(self) -> NDArray[np.int64]:
        """The topic of each unit."""
        topics = np.array([segment.topic for segment in self], dtype=np.int64)
        return np.repeat(topics, [segment.stop - segment.start for segment in self])

    def to_rows(self) -> list[dict[str, Any]]:
        """One dictionary a segment, as in ``pandas.DataFrame(segmentation.to_rows())``.

        Returns
        -------
        list of dict
            Each has the document's name under "document", then the fields of a `Segment`, then
            the document's "metadata".
        """
        name, metadata = self.document.name, self.document.metadata
        return [{"document": name, **fields_of(s), "metadata": dict(metadata)} for s in self]

    def plot(self, ax: Any = None) -> Any:
        """Draw the segments, coloured by topic, and the score of each gap. Needs matplotlib.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, a new figure.

        Returns
        -------
        matplotlib.axes.Axes
        """
        from multiseg.report import plot

        return plot(self, ax)

    def _repr_html_(self) -> str:
        from multiseg.report import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        name = "" if self.document.name is None else f" of {self.document.name!r}"
        shown = [f"{s.topic}: {', '.join(s.keywords[:2])}" for s in self[:8]]
        topics = " | ".join(shown + ["…"] * (len(self) > 8))
        return f"<Segmentation{name}, {counted(len(self), 'segment')} [{topics}]>"

    @overload
    def __getitem__(self, index: int) -> Segment: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Segment]: ...
    def __getitem__(self, index: int | slice) -> Segment | Sequence[Segment]:
        return self.segments[index]

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    def __len__(self) -> int:
        return len(self.segments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Segmentation) and self.segments == other.segments

    def __hash__(self) -> int:
        return hash(self.segments)


def _segment_id(name: str | None, text: str, occurrence: int) -> str:
    from hashlib import blake2b

    place = os.path.normpath(name).replace(os.sep, "/") if name else ""
    key = "\0".join([place, text.strip(), str(occurrence)])
    return blake2b(key.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()


def build_segmentation(
    document: Document,
    labels: ArrayLike,
    keywords: Sequence[tuple[str, ...]] | Mapping[int, tuple[str, ...]],
    *,
    n_shared: int = 0,
    gap_scores: NDArray[np.float64] | None = None,
    titles: Sequence[str] | None = None,
) -> Segmentation:
    """Make a segment of each run of one label.

    `keywords` is indexed by label and `titles` by segment, each when it is first read. Labels
    below `n_shared` are shared topics, and a cut's confidence is its gap's score (1 without).
    """
    labels = np.asarray(labels)
    starts = [0, *(np.flatnonzero(np.diff(labels)) + 1).tolist()] if len(labels) else []
    # Blanks between units belong to the segment before them.
    offsets = [0, *document.spans[starts[1:], 0].tolist(), len(document.text)]
    times, places = document.times, Places(document)
    segments, seen = [], Counter[str]()
    for i, start in enumerate(starts):
        stop = starts[i + 1] if i + 1 < len(starts) else len(labels)
        topic, text = int(labels[start]), document.text[offsets[i] : offsets[i + 1]]
        seen[text.strip()] += 1
        segments.append(
            Segment(
                start=start,
                stop=stop,
                start_char=offsets[i],
                stop_char=offsets[i + 1],
                text=text,
                topic=topic,
                shared=topic < n_shared,
                keywords=partial(keywords.__getitem__, topic),  # type: ignore[arg-type]
                title="" if titles is None else partial(titles.__getitem__, i),  # type: ignore[arg-type]
                confidence=float(gap_scores[start - 1])
                if start and gap_scores is not None
                else 1.0,
                start_time=None if times is None else float(times[start, 0]),
                stop_time=None if times is None else float(times[start:stop, 1].max()),
                headings=places.headings(document.spans[start, 0]),
                pages=places.pages(document.spans[start, 0], document.spans[stop - 1, 1]),
                speakers=places.speakers(start, stop),
                id=partial(_segment_id, document.name, text, seen[text.strip()]),  # type: ignore[arg-type]
                kind=partial(main_kind, document.blocks, *offsets[i : i + 2]),  # type: ignore[arg-type]
            )
        )
    return Segmentation(document, tuple(segments), gap_scores)

"""Write an outline for a person at a terminal."""

from collections.abc import Iterator

from multiseg.common import one_line
from multiseg.io.writers._result import Piece, Result, n_words
from multiseg.text import Segment, counted, excerpt, extent

_WIDTH = 100
_NAME_WIDTH = 32


def _keywords(words: tuple[str, ...]) -> str:
    return one_line(", ".join(words)) or "(no keywords)"


def _document_lines(result: Result) -> Iterator[str]:
    for name, segmentation in zip(result.names, result.segmentations, strict=True):
        yield f"{one_line(name)}: {counted(len(segmentation), 'segment')}"
        for number, segment in enumerate(segmentation, 1):
            facts = [extent(segment), counted(n_words([segment]), "word")]
            facts += [f"confidence {segment.confidence:.2f}"] * (number > 1)
            yield f"\n{number:3}. {_keywords(segment.keywords)}"
            yield f"     {', '.join(facts)}"
            yield f"     {excerpt(segment.text, _WIDTH - 5)}"


def _set_lines(result: Result) -> Iterator[str]:
    names = [one_line(name) for name in result.short_names]
    name_width = min(max(map(len, names), default=0), _NAME_WIDTH)
    place_width = max((len(extent(s)) for d in result.segmentations for s in d), default=0)

    def passage(position: int, segment: Segment, text: str) -> str:
        opening = f"  {names[position]:{name_width}}  {extent(segment):{place_width}}  "
        return opening + excerpt(text, max(_WIDTH - len(opening), 30))

    title = "" if result.set is None else f"{one_line(result.set)}: "
    shared = result.shared_topics
    yield f"{title}{counted(len(names), 'document')}, {counted(len(shared), 'shared topic')}"
    for topic in shared:
        yield f"\nTopic {topic.id + 1}: {_keywords(topic.keywords)}"
        for position, segments in topic.passages.items():
            yield from (passage(position, segment, segment.text) for segment in segments)
    for position, segmentation in enumerate(result.segmentations):
        if own := [segment for segment in segmentation if not segment.shared]:
            yield f"\nOnly in {names[position]}"
            for segment in own:
                yield f"  {extent(segment):{place_width}}  {_keywords(segment.keywords)}"
                yield f"  {'':{place_width}}  {excerpt(segment.text, _WIDTH - place_width - 4)}"


def render_text(result: Result) -> Piece:
    lines = _set_lines(result) if result.aligned else _document_lines(result)
    return Piece("".join(f"{line}\n" for line in lines))

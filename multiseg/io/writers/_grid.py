"""A checklist's result as a table, with a row for each source and three columns for each topic."""

from collections.abc import Iterator, Sequence
from typing import Any

from multiseg.results import Result, Segment, absence


def _text(segments: Sequence[Segment]) -> str:
    return "\n\n".join(segment.text.strip() for segment in segments)


def _pages(segments: Sequence[Segment]) -> tuple[int, ...]:
    return tuple(sorted({page for segment in segments for page in segment.pages}))


def grid_rows(result: Result) -> Iterator[Sequence[Any]]:
    """The column names, then the rows. A cell's probability is that of what the cell says."""
    listed = result.listed_topics
    columns = [f"{t.title}{part}" for t in listed for part in ("", ": pages", ": probability")]
    yield "document", *columns, "other text", "other text: pages"
    labels = {topic.id for topic in listed}
    for position, segmentation in enumerate(result.segmentations):
        row: list[Any] = [result.names[position]]
        for topic in listed:
            if segments := topic.passages.get(position):
                chance = max(segment.topic_confidence or 0 for segment in segments)
                row += [_text(segments), _pages(segments), round(chance, 2)]
            elif (claim := absence(lacking := topic.missing_from[position])) == absence(None):
                row += [f"({claim})", "", ""]
            else:
                row += [f"({claim} this document)", "", round(lacking, 2)]
        others = [segment for segment in segmentation if segment.topic not in labels]
        yield *row, _text(others), _pages(others)

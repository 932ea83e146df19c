"""A comparison, or one document in segments, as a part of the page."""

from collections.abc import Iterator
from typing import Any

from multiseg.common import one_line
from multiseg.report._comparison import comparison_data
from multiseg.report._names import distinct_names, names_within, short_name, title_of
from multiseg.report._page import digest_of, result_element, tag
from multiseg.report._source import source_data
from multiseg.results import (
    YOUTUBE_MIN_CHAPTERS,
    YOUTUBE_MIN_SECONDS,
    Piece,
    Result,
    Segmentation,
    chapter_title,
)

_TITLES_IN_INDEX = 5


def _document_data(segmentation: Segmentation, name: str) -> dict[str, Any]:
    runs = [{"start": segment.start, "topic": index} for index, segment in enumerate(segmentation)]
    return {
        "sources": [source_data(name, segmentation) | {"runs": runs}],
        "topics": [
            {"id": index, "title": chapter_title(segment, index + 1), "keywords": []}
            for index, segment in enumerate(segmentation)
        ],
        "youtube": {"leastChapters": YOUTUBE_MIN_CHAPTERS, "leastSeconds": YOUTUBE_MIN_SECONDS},
    }


def _without_script(result: Result, title: str, data: dict[str, Any]) -> Iterator[str]:
    titles = {topic["id"]: topic["title"] for topic in data["topics"]}
    yield tag("h1", title)
    yield tag("p", "This viewer runs no scripts. A browser shows the whole report.")
    for source, segmentation in zip(data["sources"], result.segmentations, strict=True):
        if result.aligned:
            yield tag("h2", source["name"])
        for run, segment in zip(source["runs"], segmentation, strict=True):
            text = "".join(source["units"][segment.start : segment.stop])
            yield tag("h3", titles[run["topic"]]) + tag("p", text.strip())


def render_html(result: Result) -> Piece:
    title, names = one_line(short_name(title_of(result))), distinct_names(result.names)
    if result.aligned:
        data = comparison_data(result, names)
    else:
        data = _document_data(result.segmentations[0], names[0])
    # An address names a result by its texts, so it holds wherever the files lie.
    texts = sorted(segmentation.document.text for segmentation in result.segmentations)
    summary = {
        "kind": "comparison" if result.aligned else "document",
        "key": digest_of("\0".join(texts), 8),
        "title": title,
        "names": names if result.folder is None else names_within(result.names, result.folder),
        "about": " · ".join(topic["title"] for topic in data["topics"][:_TITLES_IN_INDEX]),
    }
    return Piece(result_element(summary, data, "".join(_without_script(result, title, data))))

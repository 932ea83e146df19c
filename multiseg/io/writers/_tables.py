"""Write segments for other programs: JSON, JSON Lines and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from multiseg.common import VERSION, printable
from multiseg.io.writers._answers import answer_fields
from multiseg.io.writers._grid import grid_rows
from multiseg.io.writers._statements import statement_fields, statement_rows
from multiseg.results import (
    SEGMENT_FIELDS,
    Piece,
    Result,
    Segment,
    Segmentation,
    Topic,
    absence,
    fields_of,
    standing,
)

JSON_VERSION = 1
# Programs may count columns, so those of later releases go last.
_LATER_FIELDS = SEGMENT_FIELDS[SEGMENT_FIELDS.index("id") :]
_COLUMNS = (
    "document",
    *SEGMENT_FIELDS[: -len(_LATER_FIELDS)],
    "metadata",
    "claim",
    "level",
    *_LATER_FIELDS,
)

# JSON allows these as they are, but terminals, UTF-8 or readers of lines trip on them.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FORMULA_START = re.compile(r"(?:\A|(?<=[;\t\r\n]))(?=[ \"]*+[=+\-@])|\A(?=[\t\r]|\s*+[=+\-@])")


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _set_field(result: Result) -> dict[str, str]:
    return {} if result.set is None else {"set": result.set}


def _metadata(segmentation: Segmentation) -> Any:
    """The document's metadata in what JSON can hold: NaN is null, and other objects are text."""
    text = json.dumps(dict(segmentation.document.metadata), default=str, skipkeys=True)
    return json.loads(text, parse_constant=lambda _: None)


def _claim(result: Result, segment: Segment) -> str | None:
    return standing(segment) if result.aligned else None


def _segment(result: Result, segment: Segment) -> dict[str, Any]:
    fields = fields_of(segment) | {"children": [_segment(result, c) for c in segment.children]}
    if result.aligned:
        nearest = {} if segment.shared else result.nearest(segment)
        fields["claim"] = standing(segment)
        fields["nearest"] = [{"document": result.names[i], **vars(p)} for i, p in nearest.items()]
        fields["unmatched"] = [(p.start_char, p.stop_char) for p in segment.unmatched]
    return fields


def _topic(result: Result, topic: Topic) -> dict[str, Any]:
    fields = {
        "topic": topic.id,
        "shared": topic.shared,
        "keywords": topic.keywords,
        "documents": [result.names[position] for position in topic.passages],
        "title": topic.title,
        "listed": topic.listed,
    }
    if result.aligned and result.is_sought(topic):
        fields["missing_from"] = [
            {"document": result.names[position], "probability": chance, "claim": absence(chance)}
            for position, chance in result.missing_from(topic).items()
        ]
    if topic.answers:
        fields |= answer_fields(topic, result.names)
    return _set_field(result) | fields


def render_json(result: Result) -> Piece:
    documents = [
        _set_field(result)
        | {"name": name, "segments": [_segment(result, s) for s in own], "metadata": _metadata(own)}
        | ({"statements": statement_fields(result, position)} if result.findings else {})
        for position, (name, own) in enumerate(zip(result.names, result.segmentations, strict=True))
    ]
    topics = [_topic(result, topic) for topic in result.topics]
    return Piece(",\n".join(map(_json, documents)), ",\n".join(map(_json, topics)))


def render_jsonl(result: Result) -> Piece:
    lines = []
    for segmentation in result.segmentations:
        opening = _set_field(result) | {"document": segmentation.document.name}
        closing = {"metadata": _metadata(segmentation), "version": VERSION}
        lines += [f"{_json(opening | _segment(result, s) | closing)}\n" for s in segmentation]
    return Piece("".join(lines))


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    # One that splits on semicolons or tabs finds cells after those, and after line ends.
    return _FORMULA_START.sub("'", printable(value))


def _with_levels(segments: Sequence[Segment], level: int = 1) -> Iterator[tuple[Segment, int]]:
    for segment in segments:
        yield segment, level
        yield from _with_levels(segment.children, level + 1)


def _segment_rows(result: Result) -> Iterator[Sequence[Any]]:
    yield _COLUMNS
    for segmentation in result.segmentations:
        name = segmentation.document.name
        metadata = _json(_metadata(segmentation)) if segmentation.document.metadata else ""
        for segment, level in _with_levels(segmentation):
            own = {
                "document": name,
                "metadata": metadata,
                "claim": _claim(result, segment),
                "level": level,
            }
            yield list(map((fields_of(segment) | own).__getitem__, _COLUMNS))


def _csv(result: Result, rows: Iterable[Sequence[Any]]) -> str:
    buffer = io.StringIO(newline="")
    writer = csv.writer(buffer)
    for number, row in enumerate(rows):
        opening = _set_field(result).values() if number else _set_field(result).keys()
        writer.writerow(map(_cell, (*opening, *row)))
    return buffer.getvalue()


def render_table(result: Result) -> Piece:
    """A line of column names, then a row for each segment, or with a checklist for each source."""
    return Piece(_csv(result, (grid_rows if result.listed_topics else _segment_rows)(result)))


def render_statements(result: Result) -> Piece:
    """CSV with a row for each unit."""
    return Piece(_csv(result, statement_rows(result)))

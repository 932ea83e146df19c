"""Write segments for other programs: JSON, JSON Lines and CSV."""

import csv
import io
import json
import re
from typing import Any

from multiseg.common import printable
from multiseg.io.writers._result import Piece, Result
from multiseg.text import SEGMENT_FIELDS, fields_of

JSON_VERSION = 1
CSV_COLUMNS = ("document", *SEGMENT_FIELDS)

# JSON allows these as they are, but terminals, UTF-8 or readers of lines trip on them.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FORMULA_START = re.compile(r"[\t\r]|\s*+[=+\-@]")


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _set_field(result: Result) -> dict[str, str]:
    return {} if result.set is None else {"set": result.set}


def _rows(result: Result) -> list[dict[str, Any]]:
    return [_set_field(result) | row for s in result.segmentations for row in s.to_rows()]


def render_json(result: Result) -> Piece:
    documents = [
        _set_field(result) | {"name": name, "segments": list(map(fields_of, segmentation))}
        for name, segmentation in zip(result.names, result.segmentations, strict=True)
    ]
    topics = [
        _set_field(result)
        | {
            "topic": topic.id,
            "shared": topic.shared,
            "keywords": topic.keywords,
            "documents": [result.names[position] for position in topic.passages],
        }
        for topic in result.topics
    ]
    return Piece(",\n".join(map(_json, documents)), ",\n".join(map(_json, topics)))


def render_jsonl(result: Result) -> Piece:
    return Piece("".join(f"{_json(row)}\n" for row in _rows(result)))


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        value = ", ".join(value)
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    return ("'" if _FORMULA_START.match(value) else "") + printable(value)


def render_csv(result: Result) -> Piece:
    buffer = io.StringIO(newline="")
    csv.writer(buffer).writerows(map(_cell, row.values()) for row in _rows(result))
    return Piece(buffer.getvalue())

"""Read JSON and JSON Lines. The content decides which it is, since people mix up the names."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from multiseg.io.files import ReadError, limits, located
from multiseg.io.readers._fields import find_text_field, name_of_row, record_of_row
from multiseg.io.readers._record import Record
from multiseg.io.readers._whisper import is_transcript, read_transcript

_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:')
_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_BLANKS = re.compile(r"[\s\x1a]*+")
_SPANS_LINES = re.compile(r"\s*+(?:\[\s*+(?:\{|\Z)|\{\s*+\Z)")
_MOST_BLANK_LINES = 1000
_DECODER = json.JSONDecoder(strict=False)


def looks_like_json(head: str) -> bool:
    return _OPENING.match(head) is not None


def _check_structure(text: str) -> None:
    """Apply the limits before parsing, which takes a hundred bytes for each small value."""
    n_openings = text.count("[") + text.count("{")
    if n_openings <= limits.MAX_JSON_NESTING and len(text) <= limits.MAX_JSON_VALUES:
        return
    skeleton = _STRING.sub("", text).encode("ascii", "ignore")
    steps = np.frombuffer(skeleton.translate(_DEPTH_STEPS, _ALL_BUT_BRACKETS), dtype=np.int8)
    # Depth moves by one, so it passes the limit long before it could overflow.
    limits.check_nesting(
        int(np.cumsum(steps, dtype=np.int16).max(initial=0)), limits.MAX_JSON_NESTING
    )
    if max(skeleton.count(b","), len(steps) // 2) > limits.MAX_JSON_VALUES:
        raise ValueError(f"it is over the limit of {limits.MAX_JSON_VALUES:,} JSON values")


def _values(text: str) -> list[Any]:
    """The JSON values in a text. There can be several, as jq prints them."""
    _check_structure(text)
    values, position = [], 0
    try:
        while (blanks := _BLANKS.match(text, position)) and blanks.end() < len(text):
            value, position = _DECODER.raw_decode(text, blanks.end())
            values.append(value)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise ValueError(f"not valid JSON at {line}column {error.colno} ({error.msg})") from None
    return values


def parse_json(text: str) -> Any:
    """The one JSON value in a text, within the limits."""
    values = _values(text)
    return values[0] if len(values) == 1 else values


def _record(value: Any, place: str, text_field: str | None) -> Record | ReadError:
    row = value if isinstance(value, dict) else {text_field or "text": value}
    try:
        with located(place):
            if text_field in (None, "text") and (timed := read_transcript(value, place)):
                return replace(timed, name=name_of_row(row, place), fields=row)
            return record_of_row(row, place, text_field)
    except ReadError as error:
        return error


def _listed_documents(value: Any, text_field: str | None) -> list[Any] | None:
    """The items of a list of documents, which may be wrapped as in {"data": [...]}."""
    if isinstance(value, dict) and find_text_field(value, text_field) is None:
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = lists[0] if len(lists) == 1 else None
    return value if isinstance(value, list) and not is_transcript(value) else None


def _whole_file(lines: Iterable[str]) -> str:
    pieces = bytearray()
    for line in lines:
        pieces += line.encode("utf-8", "surrogatepass")
        if len(pieces) > limits.MAX_DOCUMENT_BYTES:
            raise limits.too_large("its size")
    return pieces.decode("utf-8", "surrogatepass")


def jsonl_records(
    lines: Iterable[str], name: str, text_field: str | None
) -> Iterator[Record | ReadError]:
    """One document a line. A bad line is given as its error, so that the rest can be read."""
    for number, line in enumerate(lines, 1):
        if not _BLANKS.fullmatch(line):
            try:
                value = parse_json(line)
            except ValueError as error:
                yield ReadError(f"{name}:{number}: {error}")
            else:
                yield _record(value, f"{name}:{number}", text_field)


def _is_one_a_line(first: str, second: str, named_so: bool) -> bool:
    if _SPANS_LINES.match(first):
        return False
    return named_so or bool(second and first.rstrip().endswith("}") and second.startswith("{"))


def json_records(
    lines: Iterator[str], name: str, text_field: str | None, *, named_jsonl: bool
) -> Iterator[Record | ReadError]:
    """The documents in JSON Lines, which is streamed, or in JSON, which is read whole."""
    opening, filled = [], []
    for line in lines:
        opening.append(line)
        filled += [line] if line.strip() else []
        if len(filled) == 2 or len(opening) > _MOST_BLANK_LINES:
            break
    first, second = [*filled, "", ""][:2]
    if _is_one_a_line(first, second, named_jsonl):
        yield from jsonl_records(chain(opening, lines), name, text_field)
        return
    value = parse_json(_whole_file(chain(opening, lines)))
    items = _listed_documents(value, text_field)
    if items is None:
        yield _record(value, name, text_field)
    for number, item in enumerate(items or [], 1):
        yield _record(item, f"{name}:{number}", text_field)

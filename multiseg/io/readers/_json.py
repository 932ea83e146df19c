"""Read JSON and JSON Lines. The content decides which it is, since people mix up the names."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from multiseg.io.files import ReadError, limits, located
from multiseg.io.readers._cue_lists import Placed, read_transcript, records_of_rows
from multiseg.io.readers._cues import record_of_cues
from multiseg.io.readers._fields import find_text_field, name_of_row, record_of_row
from multiseg.io.readers._record import Record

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


def _transcript(row: dict[str, Any], place: str, text_field: str | None) -> Record | None:
    timed = read_transcript(row, place) if text_field in (None, "text") else None
    if timed is None:
        return None
    fields = {k: v for k, v in row.items() if k != "text" and not isinstance(v, list | dict)}
    return replace(timed, name=name_of_row(row, place), fields=fields)


def _record(value: Any, place: str, text_field: str | None) -> Record | ReadError:
    is_cues = isinstance(value, list) and value and isinstance(value[0], dict)
    row = (
        value
        if isinstance(value, dict)
        else {"segments" if is_cues else text_field or "text": value}
    )
    try:
        with located(place):
            return _transcript(row, place, text_field) or record_of_row(row, place, text_field)
    except ReadError as error:
        return error


def _listed_documents(value: Any, text_field: str | None) -> list[Any] | None:
    """The items of a list of documents, which may be wrapped as in {"data": [...]}."""
    if isinstance(value, dict) and find_text_field(value, text_field) is None:
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = lists[0] if len(lists) == 1 else None
    return value if isinstance(value, list) else None


def _records_of_value(
    value: Any, name: str, text_field: str | None
) -> Iterable[Record | ReadError]:
    as_document = partial(_record, text_field=text_field)
    items = _listed_documents(value, text_field)
    if items is None:
        return [as_document(value, name)]
    if not items:  # what recognisers write for a silent recording
        return [record_of_cues([], name)]
    if isinstance(value, dict) and (timed := _transcript(value, name, text_field)):
        return [timed]
    placed = ((f"{name}:{number}", item) for number, item in enumerate(items, 1))
    return records_of_rows(placed, name, text_field, as_document)


def _whole_file(lines: Iterable[str]) -> str:
    pieces = bytearray()
    for line in lines:
        pieces += line.encode("utf-8", "surrogatepass")
        if len(pieces) > limits.MAX_DOCUMENT_BYTES:
            raise limits.too_large("its size")
    return pieces.decode("utf-8", "surrogatepass")


def _lines(lines: Iterable[str], name: str) -> Iterator[Placed | ReadError]:
    """Each line's value. A bad line is given as its error, so that the rest can be read."""
    for number, line in enumerate(lines, 1):
        if not _BLANKS.fullmatch(line):
            try:
                yield f"{name}:{number}", parse_json(line)
            except ValueError as error:
                yield ReadError(f"{name}:{number}: {error}")


def jsonl_records(
    lines: Iterable[str], name: str, text_field: str | None
) -> Iterator[Record | ReadError]:
    """One document a line, unless the lines are cues."""
    as_document = partial(_record, text_field=text_field)
    return records_of_rows(_lines(lines, name), name, text_field, as_document)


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
    elif first or len(opening) > _MOST_BLANK_LINES:
        value = parse_json(_whole_file(chain(opening, lines)))
        yield from _records_of_value(value, name, text_field)

"""Documents in JSON: objects with a text field, and Whisper's transcripts."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from multiseg.io import _limits
from multiseg.io._record import ReadError, Record, located

TEXT_FIELDS = ("text", "units", "content", "body", "transcript", "sentences", "paragraphs")
NAME_FIELDS = ("id", "name", "title")

_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|([\[{])|([\]}])', re.DOTALL)


def parse_json(text: str) -> Any:
    if text.count("[") + text.count("{") > _limits.MAX_NESTING:
        depth = 0
        for match in _STRINGS_AND_BRACKETS.finditer(text):
            depth += (match.lastindex == 1) - (match.lastindex == 2)
            if depth > _limits.MAX_NESTING:
                raise ValueError(f"its nesting is over the limit of {_limits.MAX_NESTING} levels")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise ValueError(f"not valid JSON ({error.msg}: {line}column {error.colno})") from None


def find_field(names: Iterable[str], wanted: Iterable[str]) -> str | None:
    """The first wanted name that is there, whatever its case and the blanks around it."""
    names = list(names)
    folded = {name.strip().casefold(): name for name in reversed(names)}
    for name in wanted:
        if (found := name if name in names else folded.get(name.strip().casefold())) is not None:
            return found
    return None


def missing_field(names: Iterable[str], text_field: str | None) -> ValueError:
    shown = ", ".join(repr(name[:30]) for name in list(names)[:12]) or "none"
    return ValueError(
        f"it has no {text_field or 'text'!r} field or column (found: {shown}); "
        "name the one that holds the text with --text-field or text_field="
    )


def name_of_row(row: Mapping[str, Any], default: str) -> str:
    key = find_field(row, NAME_FIELDS)
    value = None if key is None else row[key]
    return (str(value).strip() if isinstance(value, str | int | float) else "") or default


def record_of_value(value: Any, default_name: str, text_field: str | None) -> Record:
    """One document from a string, a list of units, or an object that holds either."""
    row = value if isinstance(value, dict) else {text_field or "text": value}
    key = find_field(row, [text_field] if text_field else TEXT_FIELDS)
    if key is None:
        raise missing_field(row, text_field)
    content = "" if row[key] is None else row[key]
    if not isinstance(content, str) and not (
        isinstance(content, list) and all(isinstance(unit, str) for unit in content)
    ):
        raise ValueError(f"its {key!r} is neither a string nor a list of strings")
    fields = {name: value for name, value in row.items() if name != key}
    return Record(name_of_row(fields, default_name), content, fields=fields)


def jsonl_records(
    lines: Iterable[str], name: str, text_field: str | None
) -> Iterator[Record | ReadError]:
    """One document a line. A bad line is given as its error, so that the rest can be read."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            place = f"{name}:{number}"
            try:
                with located(place):
                    yield record_of_value(parse_json(line), place, text_field)
            except ReadError as error:
                yield error

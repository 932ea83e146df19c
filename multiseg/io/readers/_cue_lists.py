"""Tell a list of cues from a list of documents, and read it as one timed document."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice, pairwise
from typing import Any

import numpy as np

from multiseg.io.files import ReadError, limits, located
from multiseg.io.readers._cue_fields import (
    Row,
    check_no_thousands,
    has_cue_fields,
    letters_of,
    roles_of,
    row_of,
)
from multiseg.io.readers._cues import Cue, record_of_cues
from multiseg.io.readers._fields import choose_text_field, find_text_field, label_in
from multiseg.io.readers._record import Record

# Where recognisers put their cues, best first, and what they wrap that in.
_LISTS = (
    "segments", "transcription", "chunks", "utterances", "audiosegments", "cues", "captions",
    "subtitles", "transcript", "events", "words",
)  # fmt: skip
_WRAPPERS = ("results", "result", "data", "channels", "alternatives", "transcript")
_MOST_WRAPPERS, _ROWS_CONSULTED = 20, 50
# Speech runs at about 15 characters a second, so its pace tells seconds from milliseconds,
# and times from years or from offsets in a text.
_MOST_CHARS_A_SECOND, _LEAST_MS_A_CHAR, _LEAST_MS_A_CUE = 200, 3, 100
_LATEST_FIRST_START = 10**8
_YEARS = (700, 2200)
# Characters a second, from a halting speaker to a racing one.
_SPEECH = (3, 50)
_LATEST_OPENING_SECONDS = 60
_BARE_STARTS = ("start", "begin", "from", "offset")
# Recognisers write these, but so do timelines and splitters of text.
_COMMON_LISTS = ("events", "chunks")

Placed = tuple[str, Any]


def _lengths(rows: list[Row]) -> list[tuple[float, int]]:
    """Each cue's length in its own unit of time, and in characters."""
    next_starts = [*(row.start for row in rows[1:]), None]
    return [
        (stop - row.start, len(row.text))
        for row, following in zip(rows, next_starts, strict=False)
        if (stop := following if row.stop is None else row.stop) is not None
        and row.start is not None
        and stop > row.start
        and row.text
    ]


def _are_offsets(rows: list[Row]) -> bool:
    """Whether the "times" count characters, as those of chunks and of named entities do."""
    lengths = _lengths(rows)
    return (
        len({length for length, _ in lengths}) > 1
        and all(length % 1 == 0 for length, _ in lengths)
        and sum(0 <= length - size <= 2 * (size > 9) for length, size in lengths)
        > 0.8 * len(lengths)
    )


def _are_unlike_speech(rows: list[Row], has_other_fields: bool) -> bool:
    """Whether they have no speaker's pace, and do not even run on from a recording's start."""
    if not (lengths := _lengths(rows)):
        return False
    unit = _per_second(rows)
    pace = np.median([size / length * unit for length, size in lengths])
    is_unbroken = all(a.stop in (None, b.start) for a, b in pairwise(rows))
    runs_on = is_unbroken or len({round(length, 3) for length, _ in lengths}) == 1
    runs_on &= (rows[0].start or 0) <= _LATEST_OPENING_SECONDS * unit and not has_other_fields
    return bool(pace < _SPEECH[0] and not runs_on) or bool(
        pace > _SPEECH[1] and not (runs_on and (unit == 1 or not rows[0].start))
    )


def _count_something_else(items: list[Any], rows: list[Row]) -> bool:
    """Whether bare numbers are better read as years, pages, miles or the like."""
    numbers = [value for row in rows for value in (row.start, row.stop) if value is not None]
    if any(row.per_second or row.speaker for row in rows):
        return False
    fields = next(tuple(item) for item in items if isinstance(item, dict))
    roles, are_whole = roles_of(fields, None), not any(number % 1 for number in numbers)
    others = set(map(letters_of, set(fields) - set(roles.values()))) - {"", "id", "index"}
    is_bare = letters_of(roles.get("start", "")) in _BARE_STARTS and "duration" not in roles
    has_others = len(others) > ("text" not in roles)
    if is_bare and (are_whole or has_others) and _are_unlike_speech(rows, has_others):
        return True
    if not are_whole:
        return False
    if all(_YEARS[0] <= number <= _YEARS[1] for number in numbers):
        return True
    # Pages and lines are counted with both ends, so each range starts one after the last.
    if len(rows) > 2 and all(
        a.stop is not None and b.start == a.stop + 1 for a, b in pairwise(rows)
    ):
        return _per_second(rows) == 1
    names = {label_in(item, ["id", "name"]) for item in items if isinstance(item, dict)}
    return len(names) == len(items) > 1 and all(name.replace(" ", "").isalpha() for name in names)


def _are_cues(items: list[Any], text_field: str | None) -> bool:
    """Whether the first rows of a list run forward in time, at the pace of speech."""
    rows = [row for item in items if (row := row_of(item, text_field)) and row.start is not None]
    if 2 * len(rows) <= len(items) or not 0 <= (rows[0].start or 0) < _LATEST_FIRST_START:
        return False
    pairs = [(a.start or 0, b.start or 0) for a, b in pairwise(rows) if a.recording == b.recording]
    paces = [size / length for length, size in _lengths(rows)]
    return bool(
        (len(rows) == 1 or 2 * sum(before < after for before, after in pairs) >= len(rows) - 1)
        and (
            np.median(paces) <= _MOST_CHARS_A_SECOND if paces else len(rows) > 1 or not rows[0].text
        )
        and not _are_offsets(rows)
        and not _count_something_else(items, rows)
    )


def _per_second(rows: list[Row]) -> int:
    lengths = _lengths(rows)
    is_milliseconds = (
        bool(lengths)
        and all((row.start or 0) % 1 == 0 for row in rows)
        and np.median([length for length, _ in lengths]) >= _LEAST_MS_A_CUE
        and np.median([length / size for length, size in lengths]) >= _LEAST_MS_A_CHAR
    )
    return 1000 if is_milliseconds else 1


def are_in_milliseconds(items: list[Any]) -> bool:
    rows = [row for item in items if (row := row_of(item, None))]
    if not _lengths(rows):
        return True
    return _per_second(rows) > 1 and (not rows[0].start or not _count_something_else(items, rows))


def _cues(rows: list[Row]) -> Iterator[Cue]:
    """A missing start is the last stop, and a missing stop the next start."""
    guess, last = _per_second(rows), 0.0
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        unit = row.per_second or guess
        start = last if row.start is None else row.start / unit
        stop = following.start if row.stop is None and following else row.stop
        last = start if stop is None else stop / unit
        yield Cue(round(start, 3), round(last, 3), row.text, row.speaker)


def _named_lists(value: dict[str, Any]) -> list[tuple[str, list[Any]]]:
    """The lists in an object, or in its wrappers, that have a name for cues. The best is first."""
    found: list[tuple[int, int, list[Any]]] = []
    pending = deque([value])
    for _ in range(_MOST_WRAPPERS):
        if not pending:
            break
        for key, inner in pending.popleft().items():
            if not isinstance(inner, list | dict):
                continue
            if (name := letters_of(key)) in _LISTS and isinstance(inner, list):
                found.append((_LISTS.index(name), len(found), inner))
            elif name in _WRAPPERS:
                # Of several channels or alternatives, none is left out in silence.
                inners = inner if isinstance(inner, list) else [inner]
                pending += inners if len(inners) == 1 and isinstance(inners[0], dict) else []
    return [(_LISTS[rank], items) for rank, _, items in sorted(found)]


def read_transcript(value: dict[str, Any], name: str) -> Record | None:
    """The cues that a recogniser's JSON object lists, or None where it is no timed transcript."""
    if not (named := _named_lists(value)):
        return None
    whole = value.get("text")
    has_words = isinstance(whole, str) and bool(whole.strip())
    for kind, items in named:
        if not (items and isinstance(items[0], dict)):
            continue
        if not any(has_cue_fields(tuple(i), None) for i in items[:3] if isinstance(i, dict)):
            continue
        rows = [row_of(item, None) for item in items]
        good = [row for row in rows if row is not None]
        is_common = kind in _COMMON_LISTS and not has_words and good
        if _are_offsets(good) or (is_common and _count_something_else(items, good)):
            continue
        if None in rows or all(row.start is None for row in good):
            number = rows.index(None) + 1 if None in rows else 1
            raise ValueError(f"its segment {number} needs a text, and a start and end in seconds")
        record = record_of_cues(_cues(good), name)
        if record.content or not has_words:
            return record
    has_text = any(value[key] for key in value if key != "text" and find_text_field([key], None))
    lists = [items for _, items in named]
    is_silence = [] in lists and not any(lists) and not has_words and not has_text
    return record_of_cues([], name) if is_silence else None


def _recordings(
    items: Iterable[Placed | ReadError], name: str, text_field: str | None
) -> Iterator[Record | ReadError]:
    errors: list[ReadError] = []

    def rows() -> Iterator[Row]:
        for item in items:
            if isinstance(item, ReadError):
                errors.append(item)
            elif row := row_of(item[1], text_field):
                yield row
            else:
                errors.append(ReadError(f"{item[0]}: a cue needs a text, and a start in seconds"))

    for recording, members in groupby(rows(), key=lambda row: row.recording):
        listed, n_chars = [], 0
        for row in members:
            listed.append(row)
            n_chars += len(row.text)
            limits.check_unit_count(len(listed))
            if n_chars > limits.MAX_DOCUMENT_BYTES:
                raise limits.too_large("its transcript")
        yield from errors
        errors.clear()
        with located(name):
            yield replace(record_of_cues(_cues(listed), name), name=recording or name)
    yield from errors


def records_of_rows(
    items: Iterable[Placed | ReadError],
    name: str,
    text_field: str | None,
    as_document: Callable[[Any, str], Record | ReadError],
) -> Iterator[Record | ReadError]:
    """One document for each recording if the rows are cues, and otherwise one for each row."""
    rest = iter(items)
    opening = list(islice(rest, 1))
    first = opening[0][1] if opening and isinstance(opening[0], tuple) else None
    if isinstance(opening and opening[0], ReadError) or (
        isinstance(first, dict) and has_cue_fields(tuple(first), text_field)
    ):
        opening += islice(rest, _ROWS_CONSULTED)
        values = [item[1] for item in opening if isinstance(item, tuple)]
        fields = tuple(values[0]) if values and isinstance(values[0], dict) else ()
        for value in values:
            if isinstance(value, dict) and has_cue_fields(tuple(value), text_field):
                check_no_thousands(value, text_field)
        if has_cue_fields(fields, text_field) and _are_cues(values, text_field):
            yield from _recordings(chain(opening, rest), name, text_field)
            return
    elif isinstance(first, dict) and find_text_field(first, text_field) not in (
        None,
        "text",
        text_field,
    ):
        opening += islice(rest, _ROWS_CONSULTED)
        values = [item[1] for item in opening if isinstance(item, tuple)]
        if all(isinstance(value, dict) and value.keys() == first.keys() for value in values):
            # Each row is read by itself, but only several can show that the field is in doubt.
            choose_text_field(values, text_field)
    for item in chain(opening, rest):
        yield item if isinstance(item, ReadError) else as_document(item[1], item[0])

"""Read a table with one document a row, as spreadsheets and people save it."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from multiseg.io.files import ReadError, limits
from multiseg.io.readers._cue_fields import has_cue_fields
from multiseg.io.readers._cue_lists import Placed, records_of_rows
from multiseg.io.readers._cues import Cue, record_of_cues
from multiseg.io.readers._fields import find_text_field, fold, missing_text_field, record_of_row
from multiseg.io.readers._record import Record

_SEPARATORS = ",\t;|"
# For a table of one column, whose commas are part of its text.
_NO_SEPARATOR = "\x1f"
# The header lies within this much of the start.
_LINES_SEARCHED, _CHARS_SEARCHED = 50, 1_000_000
_WHISPER_HEADER = "start\tend\ttext"
# whisper.cpp's rows. Its older versions wrote no header, and escaped quotes wrongly or not at all.
_WHISPER_CPP_HEADERS = ("start,end,text", "start,end,speaker,text")
_WHISPER_CPP_ROW = re.compile(r'(\d{1,15}, ?\d{1,15}, ?(?:[^",]*+,)?)"(.*)"\s*+')
_NUMBER = re.compile(r"\s*+[-+]?\d[\d.,]*+\s*+")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(
            csv.reader([line[:_CHARS_SEARCHED]], delimiter=separator, skipinitialspace=True), []
        )
    except csv.Error:
        return []


def _n_filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _find_header(lines: list[str], text_field: str | None) -> tuple[int, str]:
    """The header's index and the separator: the widest row that names the text column."""
    found, widest = [], list[str]()
    for separator in _SEPARATORS:
        width_above = 0
        for index, line in enumerate(lines):
            cells = _cells(line, separator)
            width = _n_filled(cells)
            # A title is narrower than the header. Below a row as wide, this one is data.
            is_data = width_above >= max(width, 3) or any(map(_NUMBER.fullmatch, cells))
            if find_text_field(cells, text_field) is not None and not (is_data and width_above):
                found.append((width, -index, len(cells), separator))
            if not width_above or (width_above == 1 and index < 5):
                widest = max(widest, cells, key=_n_filled)
            width_above = max(width_above, width)
    if not found:
        raise missing_text_field(widest, text_field)
    _, index, n_cells, separator = max(found)
    return -index, separator if n_cells > 1 else _NO_SEPARATOR


def _rows(
    lines: Iterable[str], separator: str, number: int
) -> Iterator[tuple[int, list[str] | ValueError]]:
    """Each row with the number of its first line."""
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        size = n_separators = 0
        for line in lines:
            size = len(line) + (size if taken else 0)
            n_separators = line.count(separator) + (n_separators if taken else 0)
            if n_separators > limits.MAX_CSV_SEPARATORS:
                limit = f"{limits.MAX_CSV_SEPARATORS:,} separators"
                raise ValueError(f"the row at line {number} is over the limit of {limit}")
            if size > limits.MAX_DOCUMENT_BYTES or len(taken) > limits.MAX_UNITS:
                raise limits.too_large(f"the row at line {number}")
            taken.append(line)
            yield line

    reader = csv.reader(recorded(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        row: list[str] | ValueError | None
        # The limit belongs to the whole process, so it is raised only for this moment.
        usual_limit = csv.field_size_limit(limits.MAX_DOCUMENT_BYTES)
        try:
            row = next(reader, None)
        except csv.Error:
            row = _loosely_quoted(taken, separator)
        finally:
            csv.field_size_limit(usual_limit)
        if row is None:
            return
        yield number, row
        number += len(taken)
        taken.clear()


def _loosely_quoted(lines: list[str], separator: str) -> list[str] | ValueError:
    """A row with blanks after a closing quote, or with quotation marks that are just text."""
    text = "".join(lines).rstrip("\r\n")
    tidied = re.sub(rf'" ++(?={re.escape(separator)}|\Z)', '"', text)
    try:
        return next(csv.reader([tidied], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        if len(lines) == 1 and separator in ("\t", _NO_SEPARATOR):
            return text.split(separator)
    return ValueError('a quotation mark is out of place or never closed; write one inside as ""')


def _whisper_cues(lines: Iterable[str]) -> Iterator[Cue]:
    for number, line in enumerate(lines, 2):
        if match := re.match(r"(\d{1,15})\t(\d{1,15})\t?(.*)", line):
            yield Cue(int(match[1]) / 1000, int(match[2]) / 1000, match[3])
        elif line.strip():
            raise ValueError(f"line {number} needs a start and an end in milliseconds")


def _requoted(line: str) -> str:
    if match := _WHISPER_CPP_ROW.fullmatch(line):
        text = re.sub(r'\\"|""|"', '""', match[2])
        return f'{match[1]}"{text}"\n'
    return line


def _named_rows(
    rows: Iterable[tuple[int, list[str] | ValueError]],
    header: list[str],
    key: str,
    name: str,
    separator: str,
) -> Iterator[Placed | ReadError]:
    folded_header = list(map(fold, header))
    for number, row in rows:
        place = f"{name}:{number}"
        if isinstance(row, ValueError):
            yield ReadError(f"{place}: {row}")
        elif not "".join(row).strip(" \t\xa0\x1a") or [fold(c[:99]) for c in row] == folded_header:
            continue
        elif _n_filled(row[len(header) :]):
            yield ReadError(
                f"{place}: it has {len(row)} cells under a header of {len(header)}; "
                f"put quotation marks around text that holds {separator!r}"
            )
        elif len(row) <= header.index(key):
            yield ReadError(f"{place}: it ends before the {key!r} column")
        else:
            yield place, dict(zip(header, row, strict=False))


def csv_records(
    lines: Iterator[str], name: str, text_field: str | None
) -> Iterator[Record | ReadError]:
    """One document a row, unless the rows are cues. A bad row is given as its error."""
    opening = []
    for line in lines:
        opening.append(line)
        if len(opening) == _LINES_SEARCHED or len(line) > _CHARS_SEARCHED:
            break
    if all(map(str.isspace, opening)) and len(opening) < _LINES_SEARCHED:
        return
    if opening[0].strip() == _WHISPER_HEADER:
        yield record_of_cues(_whisper_cues(chain(opening[1:], lines)), name)
        return
    if all(map(_WHISPER_CPP_ROW.fullmatch, opening)):
        index, separator, header = -1, ",", ["start", "end", "text"]
    else:
        index, separator = _find_header(opening, text_field)
        header = _cells(opening[index], separator)
    key = find_text_field(header, text_field) or ""
    if header.count(key) > 1:
        raise ValueError(f"it has two columns called {key!r}; rename one")
    body: Iterable[str] = chain(opening[index + 1 :], lines)
    if separator.join(header) in _WHISPER_CPP_HEADERS:
        body = map(_requoted, body)

    rows = _named_rows(_rows(body, separator, index + 2), header, key, name, separator)
    is_empty = True
    for record in records_of_rows(rows, name, text_field, lambda r, at: record_of_row(r, at, key)):
        is_empty = False
        yield record
    if is_empty and has_cue_fields(tuple(header), text_field):
        yield record_of_cues([], name)

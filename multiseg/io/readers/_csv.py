"""Read a table with one document a row, as spreadsheets and people save it."""

import csv
import re
import threading
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from multiseg.io.files import ReadError, limits
from multiseg.io.readers._cue_fields import has_cue_fields
from multiseg.io.readers._cue_lists import Placed, are_in_milliseconds, records_of_rows
from multiseg.io.readers._cues import Cue, record_of_cues
from multiseg.io.readers._fields import (
    choose_text_field,
    find_text_field,
    fold,
    missing_text_field,
    record_of_row,
)
from multiseg.io.readers._record import Record

_SEPARATORS = ",\t;|"
# For a table of one column, whose commas are part of its text.
_NO_SEPARATOR = "\x1f"
# The header lies within this much of the start.
_LINES_SEARCHED, _CHARS_SEARCHED = 50, 1_000_000
# The text column is chosen by this many rows.
_ROWS_CONSULTED = 20
_WHISPER_HEADER = "start\tend\ttext"
_WHISPER_ROW = re.compile(r"(\d{1,15})\t(\d{1,15}+)(?!\S)\t?(.*)")
# whisper.cpp's rows. Its older versions wrote no header, and escaped quotes wrongly or not at all.
_WHISPER_CPP_HEADERS = ("start,end,text", "start,end,speaker,text")
_WHISPER_CPP_ROW = re.compile(r'(\d{1,15}, ?\d{1,15}, ?(?:[^",]*+,)?)"(.*)"\s*+')
_NUMBER = re.compile(r"\s*+[-+]?\d[\d.,]*+\s*+")
_SENTENCE = re.compile(r"\w\s\S++\s\S{1,40}[.!]\s*+\Z")
_NOTE = re.compile(r"\A[^\t]*+(?:(?<=:)\t[^\t]*+|\t[^\t\d]{0,20}+\d[^\t]{0,20}+)\t*+\Z")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(
            csv.reader([line[:_CHARS_SEARCHED]], delimiter=separator, skipinitialspace=True), []
        )
    except csv.Error:
        return []


def _n_filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _width(cells: list[str]) -> int:
    """The number of columns up to the last that is filled."""
    return max((column for column, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _are_names(cells: list[str]) -> bool:
    return not any(_NUMBER.fullmatch(cell) or _SENTENCE.search(cell) for cell in cells)


def _header_index(rows: list[list[str]], text_field: str | None) -> int | None:
    """The first row that names the text column, if nothing above it could be a row of the table."""
    found, width_above = None, 0
    for index, cells in enumerate(rows):
        width = _width(cells)
        is_under_titles = width > width_above and (not any(rows[:index]) or _are_names(cells))
        if is_under_titles and find_text_field(cells, text_field) is not None:
            if width > 1:
                return index
            # A title may be the one word "Transcript", so a wider header below still wins.
            found = index if found is None else found
        # A note such as "Exported:, 2024-05-01" has two cells, and an empty row ends a preamble.
        is_note = (_n_filled(cells) == 1 and width == 1) or _NOTE.search("\t".join(cells))
        width_above = max(width_above, 0 if is_note else width) if width else 0
    return found


def _find_header(lines: list[str], text_field: str | None) -> tuple[int, str]:
    """The header's index, and the separator that makes it widest."""
    found, widest = [], list[str]()
    for separator in _SEPARATORS:
        rows = [_cells(line, separator) for line in lines]
        if (index := _header_index(rows, text_field)) is not None:
            found.append((_width(rows[index]), -index, len(rows[index]), separator))
        widest = max(widest, *rows[:5], key=_n_filled)
    if not found:
        raise missing_text_field(widest, text_field)
    _, index, n_cells, separator = max(found)
    return -index, separator if n_cells > 1 else _NO_SEPARATOR


class _LongCells:
    """Raises the csv module's limit, which the whole process shares, while a thread needs it."""

    def __init__(self) -> None:
        self._lock, self._n_readers, self._usual_limit = threading.Lock(), 0, 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._n_readers:
                self._usual_limit = csv.field_size_limit(limits.MAX_DOCUMENT_BYTES)
            self._n_readers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._n_readers -= 1
            if not self._n_readers:
                csv.field_size_limit(self._usual_limit)


_LONG_CELLS = _LongCells()


def _rows(
    lines: Iterable[str], separator: str, number: int, n_columns: int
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
        try:
            with _LONG_CELLS:
                row = next(reader, None)
        except csv.Error:
            row = _loosely_quoted(taken, separator)
        if row is None:
            return
        # Most programs write TSV without quoting, so there a quotation mark may be just text.
        if separator == "\t" and len(taken) > 1 and _are_whole_rows(taken, n_columns):
            yield from enumerate((line.rstrip("\r\n").split("\t") for line in taken), number)
        else:
            yield number, row
        number += len(taken)
        taken.clear()


def _are_whole_rows(lines: list[str], n_columns: int) -> bool:
    """Some may lack their last cells. The lines of one quoted cell have no tabs but indents."""
    filled = [line for line in lines if not line.isspace()]
    counts = [line.count("\t") for line in filled]
    are_ragged = max(counts) == n_columns - 1 and all("\t" in line.strip() for line in filled)
    return n_columns > 1 and (set(counts) == {n_columns - 1} or are_ragged)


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


def _is_whisper_s(opening: list[str]) -> bool:
    """Other tables have the same header, with seconds or years, or as a spreadsheet saves it."""
    rows = [_WHISPER_ROW.match(line.rstrip("\r\n")) for line in opening[1:] if line.strip()]
    found = [{"start": int(row[1]), "end": int(row[2]), "text": row[3]} for row in rows if row]
    is_whole = opening[0].strip() == _WHISPER_HEADER and len(found) == len(rows)
    return is_whole and are_in_milliseconds(found)


def _whisper_cues(lines: Iterable[str]) -> Iterator[Cue]:
    for number, line in enumerate(lines, 2):
        if match := _WHISPER_ROW.match(line):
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
    if _is_whisper_s(opening):
        yield record_of_cues(_whisper_cues(chain(opening[1:], lines)), name)
        return
    if all(map(_WHISPER_CPP_ROW.fullmatch, opening)):
        index, separator, header = -1, ",", ["start", "end", "text"]
    else:
        index, separator = _find_header(opening, text_field)
        header = _cells(opening[index], separator)
    body: Iterable[str] = chain(opening[index + 1 :], lines)
    if separator.join(header) in _WHISPER_CPP_HEADERS:
        body = map(_requoted, body)

    cells = _rows(body, separator, index + 2, len(header))
    first = list(islice(cells, _ROWS_CONSULTED))
    samples = [dict(zip(header, row, strict=False)) for _, row in first if isinstance(row, list)]
    is_first = not any(line.strip(f"{_SEPARATORS} \r\n") for line in opening[: max(index, 0)])
    key = choose_text_field([dict.fromkeys(header, ""), *samples], text_field, is_first)
    if header.count(key) > 1:
        raise ValueError(f"it has two columns called {key!r}; rename one")

    rows = _named_rows(chain(first, cells), header, key, name, separator)
    is_empty = True
    for record in records_of_rows(rows, name, text_field, lambda r, at: record_of_row(r, at, key)):
        is_empty = False
        yield record
    if is_empty and has_cue_fields(tuple(header), text_field):
        yield record_of_cues([], name)

"""Write rows of lines as tables: cells in their columns, torn rows whole, and a header once."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, pairwise, starmap
from operator import not_

from multiseg.io.readers.documents._parts import Part, row_text
from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._page import (
    BULLETS,
    Cells,
    Line,
    dashed,
    span_of,
    text_of,
)
from multiseg.io.readers.documents.pdf._torn import Habits, is_wrapped_row
from multiseg.io.readers.documents.pdf._wraps import Unwrapper

_MOST_COLUMNS = 100
_MOST_HEADER_ROWS = 3
_LONGEST_NAME = 40


def _width(row: Line) -> int:
    """Its number of columns, if rules or tags give it."""
    return row.cell.n_columns if row.cell else 0


def _is_overleaf(last: Line, row: Line) -> bool:
    """Whether a row is on the next page, or in the next column."""
    return last.page != row.page or row.y < last.y


def _is_same_table(last: Line, row: Line, body: Body) -> bool:
    if _is_overleaf(last, row):
        return _width(last) == _width(row)
    if _width(last) or _width(row) or (last.cell and row.cell):
        return bool(last.cell and row.cell and last.cell.table == row.cell.table)
    return row.y - max(cell[-1].y for cell in last.cells or () if cell) < 3 * body.pitch


def _placed(rows: list[Line]) -> list[Cells]:
    """The fullest rows show where the columns are, and each cell goes in the one it lies in."""
    table = [row.cells or [] for row in rows]
    n_columns = min(max(map(len, table)), _MOST_COLUMNS)
    if _width(rows[0]) or all(len(cells) == n_columns for cells in table):
        return table
    fullest = [list(map(span_of, cells[:n_columns])) for cells in table if len(cells) >= n_columns]
    columns = [
        (min(left for left, _ in own), max(right for _, right in own))
        for own in zip(*fullest, strict=True)
    ]
    borders = [(a[1] + b[0]) / 2 for a, b in pairwise(columns)]
    result = []
    for cells in table:
        placed: Cells = [[] for _ in columns]
        at = -1
        for index, cell in enumerate(cells):
            left, right = span_of(cell)
            place = bisect_right(borders, (left + right) / 2)
            # One that spans several columns goes in the first.
            if place and left < columns[place - 1][1]:
                place = bisect_right(borders, left)
            at = min(max(min(place, n_columns - len(cells) + index), at + 1), n_columns - 1)
            placed[at] += cell
        result.append(placed)
    return result


def _is_bold(cells: Cells) -> bool:
    return all(cell[0].style.is_bold for cell in cells if cell)


def _is_header(table: list[Cells]) -> bool:
    names = [cell for cell in table[0] if cell]
    if all(cell[0].cell and cell[0].cell.is_header for cell in names):
        return True
    if len(table) < 2 or _is_bold(names):
        return len(table) > 1 and not _is_bold(table[1])
    # Two plain columns are as often labels and their values.
    return len(names) > 2 and all(
        len(text) <= _LONGEST_NAME and sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
        for text in map(text_of, names)
    )


def _repeats(row: Line, header: Line) -> bool:
    """A row with figures that comes again is data, unless it is set as a header."""
    is_names = _is_bold(row.cells or []) or not any(map(str.isdigit, row.text))
    is_names |= sum(map(str.isalpha, row.text)) > 2 * sum(map(str.isdigit, row.text))
    return is_names and row.text.replace(" ", "") == header.text.replace(" ", "")


def _tables(rows: list[Line], body: Body) -> Iterator[tuple[list[Line], bool]]:
    """Each table's rows without the repeats of its header, and whether there were any."""
    table, n_repeats, is_repeated = rows[:1], 0, False
    for row in rows[1:]:
        is_first = _is_overleaf(table[-1], row) and n_repeats < min(_MOST_HEADER_ROWS, len(table))
        if is_first and _repeats(row, table[n_repeats]):
            n_repeats, is_repeated = n_repeats + 1, True
            continue
        if not _is_same_table(table[-1], row, body):
            yield table, is_repeated
            table, is_repeated = [], False
        table.append(row)
        n_repeats = 0
    yield table, is_repeated


def _row(cells: Cells, is_header: bool, unwrapper: Unwrapper) -> Part:
    texts: list[str] = []
    links: list[tuple[str, str]] = []
    for cell in cells:
        if len(cell) == 1 and cell[0].text[0] not in BULLETS:
            texts.append(cell[0].text)
            links += cell[0].links
        elif cell:
            lines = [replace(n, text=dashed(n.text)) if n.text[0] in BULLETS else n for n in cell]
            part = unwrapper.paragraph(lines, in_cell=True)
            texts.append(part.text)
            links += part.links
        else:
            texts.append("")
    page = min(cell[0].page for cell in cells if cell)
    return Part("row", row_text(texts), int(is_header), [(0, page)], links=links or ())


def table_parts(rows: list[Line], unwrapper: Unwrapper, body: Body) -> Iterator[Part]:
    """Rows that follow each other, which may be of several tables."""
    for own, is_repeated in _tables(rows, body):
        placed = _placed(own)
        are_overleaf = [False, *starmap(_is_overleaf, pairwise(own))]
        habits = Habits(list(compress(placed, map(not_, are_overleaf))))
        table = placed[:1]
        for cells, is_overleaf in zip(placed[1:], are_overleaf[1:], strict=True):
            if (
                habits.is_torn(table[-1], cells, unwrapper)
                if is_overleaf
                else is_wrapped_row(table[-1], cells, body)
            ):
                table[-1] = [a + b for a, b in zip(table[-1], cells, strict=True)]
            else:
                table.append(cells)
        yield _row(table[0], is_repeated or _is_header(table), unwrapper)
        yield from (_row(cells, False, unwrapper) for cells in table[1:])

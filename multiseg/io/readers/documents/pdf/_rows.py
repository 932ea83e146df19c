"""Gather a page's lines into the rows of its tables, each of which then counts as one line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._headings import is_caption
from multiseg.io.readers.documents.pdf._page import BULLETS, Cells, Line, Page, span_of, text_of
from multiseg.io.readers.documents.pdf._tags import HEADING_LEVELS
from multiseg.text import MARKER

# Before a gap, any short word that ends as a number does is a label: "A.", "IV." or "[Ko89]".
_LABEL = re.compile(r"[^\w\s]|\(?\w{1,4}[.)]|\[\w{1,9}\]")
_MOST_COLUMNS = 100
_MOST_STRAY_LINES = 12
# In ems. The paragraphs of one cell are no further apart.
_WIDEST_STEP = 2.6


def _row(cells: Cells) -> Line:
    lines = [line for cell in cells for line in cell]
    main, y = max(lines, key=lambda line: len(line.text)), min([line.y for line in lines])
    row = Line(text_of(lines), *span_of(lines), y, main.style, main.page, lines[-1].ends_in_blank)
    row.tag, row.cell, row.cells = main.tag, main.cell, cells
    row.links = tuple([link for line in lines for link in line.links])
    return row


def _marked_table(lines: list[Line]) -> Iterator[Line]:
    rows: dict[int, dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
    n_columns = 0
    for line in lines:
        assert line.cell
        rows[line.cell.row][line.cell.column].append(line)
        n_columns = line.cell.n_columns
    left, right = span_of(lines)
    for columns in sorted(rows.values(), key=lambda row: min(own[0].y for own in row.values())):
        cells = [columns.get(at, []) for at in range(n_columns) or sorted(columns)]
        # A cell with a heading and more lays the page out, and holds no data.
        if any(len({n.role in HEADING_LEVELS for n in cell}) > 1 for cell in cells if cell[1:]):
            yield from (replace(line, cell=None) for cell in cells for line in cell)
        else:
            row = _row(cells)
            row.left, row.right = left, right
            yield row


def with_marked_rows(lines: list[Line]) -> list[Line]:
    """A table that rules or tags mark out takes the place of its first line."""
    tables = defaultdict(list)
    for line in lines:
        if line.cell and line.cell.n_columns > _MOST_COLUMNS:
            line.cell = None
        if line.cell:
            tables[line.cell.table].append(line)
    result = []
    for line in lines:
        if not line.cell:
            result.append(line)
        elif line.cell.table in tables:
            result += _marked_table(tables.pop(line.cell.table))
    return result


def _labelled(label: Line, line: Line) -> Line:
    links = label.links + line.links
    return replace(
        line, text=f"{label.text} {line.text}", left=label.left, links=links, has_label=True
    )


def _is_level(a: Line, b: Line) -> bool:
    return abs(a.y - b.y) < 0.5 * max(a.style.size, b.style.size)


def _starts_cell(last: Line, line: Line) -> bool:
    is_beside = line.left > last.right - 0.1 * line.style.size and line.left > last.left
    return is_beside and line.y < last.y + 0.5 * line.style.size and not (line.cell or last.cell)


def _is_under(last: Line, line: Line) -> bool:
    is_stacked = (
        line.left < last.right + line.style.size and last.left < line.right + line.style.size
    )
    step = (line.y - last.y) / line.style.size
    return is_stacked and 0.5 < step < _WIDEST_STEP and not (line.cell or last.cell)


def _later_cells(lines: list[Line], start: int, body: Body) -> Cells:
    """The cells of a row after its first. Programs draw a table a cell at a time."""
    cells, border = [[lines[start]]], lines[start - 1].right
    for index in range(start + 1, len(lines)):
        cell, line = cells[-1], lines[index]
        if _starts_cell(cell[-1], line) and line.left > max(own.right for own in cell) - 1:
            border = cell[-1].right
            cells.append([line])
        elif line.left > border and _is_under(cell[-1], line):
            cell.append(line)
        else:
            break
    # Nothing shows where the last cell ends but that its lines stop being wrapped.
    last = cells[-1]
    for index in range(1, len(last)):
        if not body.is_near(last[index - 1], last[index]) or not any(
            map(str.isalpha, last[index].text)
        ):
            del last[index:]
            break
    return cells


def _first_cell(done: list[Line], cells: Cells) -> int:
    """How many of the lines before a row's later cells are its first."""
    top, bottom = min(cell[0].y for cell in cells), max(cell[-1].y for cell in cells)
    size, n_level, n_stacked = done[-1].style.size, 1, 1
    while n_stacked < len(done):
        line = done[-n_stacked - 1]
        if (
            line.cells is not None
            or line.right > cells[0][0].left
            or not _is_under(line, done[-n_stacked])
        ):
            break
        n_stacked += 1
        # It starts level with the others, or they are centred on it.
        is_centred = abs(line.y + done[-1].y - top - bottom) < 0.2 * size
        if line.y > top - 0.5 * size or (is_centred and line.style == done[-1].style):
            n_level = n_stacked
        elif top - line.y > done[-1].y - bottom:
            break
    return n_level


def _is_bullet(label: Line, line: Line) -> bool:
    is_tick = label.text in TICKS.values() and line.left - label.right < 2 * line.style.size
    return (
        (label.text in BULLETS or is_tick) and _starts_cell(label, line) and _is_level(label, line)
    )


def _is_label(text: str) -> bool:
    found = MARKER.match(f"{text} ")
    return bool(_LABEL.fullmatch(text) or (found and found.end() == len(text)))


def _with_bullets_joined(lines: list[Line]) -> list[Line]:
    result: list[Line] = []
    for line in lines:
        if result and len(result[-1].text) == 1 and _is_bullet(result[-1], line):
            line = _labelled(result.pop(), line)
        result.append(line)
    return result


def with_drawn_rows(lines: list[Line], body: Body) -> list[Line]:
    """Lines that stand side by side make a row, unless they are a label and its text."""
    lines = _with_bullets_joined(lines)
    done, index = lines[:1], 1
    while index < len(lines):
        last, line = done[-1], lines[index]
        if last.cells is not None or not _starts_cell(last, line):
            done.append(line)
            index += 1
            continue
        cells = _later_cells(lines, index, body)
        n_first = _first_cell(done, cells)
        is_label = len(cells) == 1 and _is_label(last.text)
        is_one_block = last.tag and last.tag.block and last.tag == line.tag and last.role == "LI"
        if n_first == 1 and _is_level(last, line) and (is_one_block or is_label):
            done[-1] = _labelled(last, line)
            index += 1
        elif done[-n_first].y - max(cell[-1].y for cell in cells) > line.style.size:
            done.append(line)
            index += 1
        else:
            done[-n_first:] = [_row([done[-n_first:], *cells])]
            index += sum(map(len, cells))
    return list(_without_lone_rows(done))


def _without_lone_rows(lines: list[Line]) -> Iterator[Line]:
    """Two blocks side by side, or one line with a gap in it, are no table."""
    is_row = [False, False, *(bool(line.cells) for line in lines), False, False]
    for index, line in enumerate(lines):
        cells = line.cells
        if not cells or line.cell or len(cells) > 2 or sum(is_row[index : index + 5]) > 1:
            yield line
        elif len(cells[0]) == 1 and _is_level(cells[0][0], cells[1][0]):
            yield replace(_row([cells[0], cells[1][:1]]), cells=[])
            yield from cells[1][1:]
        else:
            yield from (*cells[0], *cells[1])


def _fits_column(line: Line, rows: list[Line], body: Body) -> bool:
    """Whether a line lies over just one cell in each of some rows, and is set as that is."""
    if (
        line.cells is not None
        or line.outline_level
        or line.has_label
        or body.is_large(line)
        or is_caption(line)
    ):
        return False
    is_aligned = False
    for row in rows:
        spans = [span_of(cell) for cell in row.cells or () if cell]
        under = [(a, b) for a, b in spans if a < line.right and line.left < b]
        if len(under) > 1 or line.right > max(own.right for own in rows) + 9 * line.style.size:
            return False
        is_aligned |= any(min(abs(a - line.left), abs(b - line.right)) < 1 for a, b in under)
    return is_aligned and any(line.style == row.style for row in rows)


def add_stray_cells(pages: Sequence[Page], body: Body) -> None:
    """A row with one filled cell looks like prose, and so does the rest of one that a page tore."""
    lines = [line for page in pages for line in page.lines]
    drawn = [at for at, line in enumerate(lines) if line.cells and not line.cell]
    for at, stop in pairwise([*drawn, len(lines)]):
        if stop == at + 1:
            continue
        rows = [line for line in lines[max(at - 3, 0) : at + 1] if line.cells]
        strays, last = [], max((cell[-1] for cell in lines[at].cells or ()), key=lambda n: n.y)
        is_closed = at + _MOST_STRAY_LINES >= stop < len(lines)
        for line in lines[at + 1 : min(stop, at + _MOST_STRAY_LINES)]:
            is_near = line.page > last.page or 0 < line.y - last.y < 2.5 * body.pitch
            if not (is_near and _fits_column(line, rows, body)) or line.text.endswith(":"):
                break
            strays.append(last := line)
        following = lines[min(stop, len(lines) - 1)]
        is_closed &= len(strays) == stop - at - 1
        is_closed &= following.page > last.page or following.y - last.y < 2.5 * body.pitch
        for line in strays:
            is_torn = line.page > lines[max(at - 1, 0)].page and line.text[0].islower()
            if not (is_closed or is_torn) or (line.tag and line.tag.block and not line.tag.cell):
                break
            line.cells = [[replace(line)]]

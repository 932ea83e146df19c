"""Put a page's lines in reading order, and find the edges of the column that each is in."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from multiseg.io.readers.documents._pdf_lines import Line

_NARROWEST_COLUMN = 9  # ems
_FEWEST_LINES = 4
_MOST_COLUMNS = 4
_MOST_SORTED_RUNS = 50
_LABEL = re.compile(r"[^\w\s]|\(?\w{1,3}[.)]|\d{1,2}(?:\.\d{1,2})++\.?|\[\w{1,9}\]")


def _is_wide(line: Line) -> bool:
    return line.right - line.left > _NARROWEST_COLUMN * line.style.size


def _are_columns(first: list[Line], second: list[Line], gutter: float) -> bool:
    """Whether two stacks of lines are running text side by side, and no table."""
    a, b = [list(filter(_is_wide, lines)) for lines in (first, second)]
    if len(a) < _FEWEST_LINES or not b or 2 * len(a) < len(first):
        return False
    width, other = (median(line.right - line.left for line in lines) for lines in (a, b))
    return (
        min(line.y for line in b) < max(line.y for line in a)
        and gutter - median(line.right for line in a) < 0.5 * width
        and 0.5 < other / width < 2
        and any(line.text[0].isalpha() and not line.text[0].isupper() for line in a + b)
    )


def _by_gutter(lines: list[Line], gutter: float, depth: int) -> list[list[Line]] | None:
    """Each band between lines that cross the gutter, a column at a time."""
    runs: list[list[Line]] = []
    plain: list[int] = []
    in_order = sorted(range(len(lines)), key=lambda index: lines[index].y)
    for crosses, group in groupby(in_order, lambda i: lines[i].left < gutter < lines[i].right):
        band = sorted(group)
        first = [lines[index] for index in band if lines[index].left < gutter]
        second = [lines[index] for index in band if lines[index].left >= gutter]
        if crosses or not _are_columns(first, second, gutter):
            plain += band
            continue
        runs += _as_drawn([lines[index] for index in sorted(plain)])
        runs += _runs(first, depth + 1) + _runs(second, depth + 1)
        plain = []
    return runs + _as_drawn([lines[index] for index in sorted(plain)]) if runs else None


def _as_drawn(lines: list[Line]) -> list[list[Line]]:
    """Runs that go down the page. One that was drawn late moves before those wholly below it."""
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or line.y < runs[-1][-1].y - 0.6 * line.style.size:
            runs.append([])
        runs[-1].append(line)
    if not 1 < len(runs) <= _MOST_SORTED_RUNS:
        return runs
    ordered: list[list[Line]] = []
    for run in runs:
        at, right = len(ordered), max(line.right for line in run)
        left = min(line.left for line in run)
        while at and ordered[at - 1][0].y > run[-1].y:
            if all(line.right < left or line.left > right for line in ordered[at - 1]):
                break
            at -= 1
        ordered.insert(at, run)
    return ordered


def _runs(lines: list[Line], depth: int = 1) -> list[list[Line]]:
    wide = list(filter(_is_wide, lines))
    if depth < _MOST_COLUMNS and len(wide) > _FEWEST_LINES:
        ends = sorted(line.right for line in wide)
        starts = Counter(round(line.left) for line in wide if line.left > ends[_FEWEST_LINES - 1])
        for start in sorted(start for start, _ in starts.most_common(_MOST_COLUMNS)):
            if runs := _by_gutter(lines, start - 0.5 * wide[0].style.size, depth):
                return runs
    return _as_drawn(lines)


def _joined(cells: list[Line]) -> Line:
    """Lines on one baseline as one, which keeps its cells unless they are a label and a text."""
    main = max(cells, key=lambda cell: len(cell.text))
    line = replace(main, left=cells[0].left, right=cells[-1].right)
    line.text = " ".join(cell.text for cell in cells)
    line.cells = None if len(cells) == 2 and _LABEL.fullmatch(cells[0].text) else cells
    return line


def _rows(run: list[Line]) -> Iterator[Line]:
    cells = [run[0]]
    for line in run[1:]:
        if abs(line.y - cells[-1].y) < 0.5 * line.style.size and line.left > cells[-1].left:
            cells.append(line)
        else:
            yield _joined(cells) if len(cells) > 1 else cells[0]
            cells = [line]
    yield _joined(cells) if len(cells) > 1 else cells[0]


def _is_justified(line: Line) -> bool:
    """Whether a line's wide gaps are only spaces, stretched alike to fill a narrow column."""
    size = line.style.size
    gaps = [b.left - a.right for a, b in pairwise(line.cells or ())]
    is_flush = abs(line.edge - line.right) < 0.3 * size and line.left - line.margin < 3 * size
    return is_flush and max(gaps) < min(min(gaps) + 0.4 * size, 5 * size)


def in_reading_order(lines: list[Line], usual_width: float) -> list[Line]:
    """A run with too few full lines to show its own edge is taken to have the usual width."""
    ordered: list[Line] = []
    for run in _runs(lines):
        run = list(_rows(run))
        margin = min(line.left for line in run)
        ends = sorted(line.right for line in run if _is_wide(line) and not line.style.is_fixed)
        edge = ends[-1 - len(ends) // 10] if ends else margin
        if sum(end > edge - 0.1 * (edge - margin) for end in ends) < 3:
            edge = max(edge, margin + usual_width)
        for line in run:
            line.margin, line.edge = margin, edge
            if line.cells and _is_justified(line):
                line.cells = None
        ordered += run
    # One line with a gap in it is no table.
    is_row = [False, False, *(line.cells is not None for line in ordered), False, False]
    for index, line in enumerate(ordered):
        if line.cells and len(line.cells) == 2 and sum(is_row[index : index + 5]) == 1:
            line.cells = []
    return ordered

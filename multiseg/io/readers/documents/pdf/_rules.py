"""Find a page's ruling lines, and the cells of the grids that they form."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pypdfium2.raw as pdfium

from multiseg.io.readers.documents.pdf._page import Cell, Frame, Line, Rule, Table, rows_of
from multiseg.io.readers.documents.pdf._visible import FILLED, STROKED, Mask

# In points. A filled shape that is no thicker is a rule, and rules that come as near meet.
_THICKEST = 3.0
# A page with more is a chart or a map.
_MOST_PIECES, _MOST_RULES = 20_000, 600
# A frame around running text has more lines than this in a cell.
_MOST_LINES_IN_CELL = 25


def _joined(pieces: Iterable[list[float]]) -> list[Rule]:
    """Many programs draw a table's rules a cell at a time."""
    levels: list[list[list[float]]] = []
    for piece in sorted(pieces):
        if levels and piece[0] - levels[-1][0][0] < 1:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules = []
    for level in levels:
        spans = sorted(piece[1:] for piece in level)
        start, stop = spans[0]
        for other_start, other_stop in spans:
            if other_start > stop + _THICKEST:
                rules.append(Rule(level[0][0], start, stop))
                start = other_start
            stop = max(stop, other_stop)
        rules.append(Rule(level[0][0], start, stop))
    return rules if len(rules) <= _MOST_RULES else []


def rules_of(
    shapes: Table, points: Table, is_on: Mask, frame: Frame
) -> tuple[list[Rule], list[Rule]]:
    """The rules across the page, from the top, and those down it."""
    if not 1 < len(points) < 5 * _MOST_PIECES:
        return [], []
    x, y = frame.point(points["x"], points["y"])
    mode = (shapes["mode"] * is_on)[points["shape"]]
    ends = np.flatnonzero((mode & STROKED > 0) & (points["step"] == pdfium.FPDF_SEGMENT_LINETO))
    starts = np.flatnonzero(points["step"] == pdfium.FPDF_SEGMENT_MOVETO)
    is_filled = mode[starts] == FILLED
    left, right, top, bottom = (
        np.concatenate(
            [end(values[ends - 1], values[ends]), end.reduceat(values, starts)[is_filled]]
        )
        for values in (x, y)
        for end in (np.minimum, np.maximum)
    )
    thickest = np.repeat([0.5, _THICKEST], [len(ends), is_filled.sum()])
    width, height = right - left, bottom - top
    across = np.stack([(top + bottom) / 2, left, right], 1)[(height <= thickest) & (width > 2)]
    down = np.stack([(left + right) / 2, top, bottom], 1)[(width <= thickest) & (height > 4)]
    return _joined(across.tolist()), _joined(down.tolist())


def _distinct(places: Iterable[float]) -> list[float]:
    """A double rule is one border."""
    found: list[float] = []
    for place in sorted(places):
        if not found or place - found[-1] > 1.5 * _THICKEST:
            found.append(place)
    return found


class Grid:
    """Rules that meet. Its outer borders need not be drawn."""

    def __init__(self, across: list[Rule], down: list[Rule]) -> None:
        self.across, self.down = across, down
        sides = min(rule.start for rule in across), max(rule.stop for rule in across)
        ends = min(rule.start for rule in down), max(rule.stop for rule in down)
        self.xs = _distinct([*sides, *(rule.at for rule in down)])
        self.ys = _distinct([*ends, *(rule.at for rule in across)])
        self._lefts, self._tops = self._by_border(down, self.xs), self._by_border(across, self.ys)

    @staticmethod
    def _by_border(rules: list[Rule], borders: list[float]) -> dict[int, list[Rule]]:
        found = defaultdict(list)
        for rule in rules:
            found[bisect_right(borders, rule.at) - 1].append(rule)
        return found

    def place(self, line: Line) -> tuple[int, int] | None:
        """The row and column at which a line's cell starts, which may span several."""
        x, y = (line.left + line.right) / 2, line.y - 0.3 * line.style.size
        if not (self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]):
            return None
        row, column = bisect_left(self.ys, y) - 1, bisect_left(self.xs, x) - 1
        while column and not any(rule.start < y < rule.stop for rule in self._lefts[column]):
            column -= 1
        while row and not any(rule.start < x < rule.stop for rule in self._tops[row]):
            row -= 1
        return row, column


def grids_of(across: list[Rule], down: list[Rule]) -> list[Grid]:
    """Each set of rules that meet and make two columns or more, the smallest first."""
    if not across or not down:
        return []
    a, d = np.array(across).T[:, :, None], np.array(down).T[:, None, :]
    meets = (a[1] - _THICKEST < d[0]) & (d[0] < a[2] + _THICKEST)
    meets &= (d[1] - _THICKEST < a[0]) & (a[0] < d[2] + _THICKEST)
    grids, is_left = [], meets.any(axis=1)
    while is_left.any():
        rows, size = np.arange(len(across)) == is_left.argmax(), 0
        while rows.sum() > size:
            size, columns = rows.sum(), meets[rows].any(axis=0)
            rows = meets[:, columns].any(axis=1)
        is_left &= ~rows
        grid = Grid(
            [across[n] for n in np.flatnonzero(rows)], [down[n] for n in np.flatnonzero(columns)]
        )
        if len(grid.xs) > 2 and len(grid.ys) > 1:
            grids.append(grid)
    return sorted(grids, key=lambda grid: (grid.xs[-1] - grid.xs[0]) * (grid.ys[-1] - grid.ys[0]))


def _fills_cell(line: Line, following: Line) -> bool:
    word = following.text.partition(" ")[0]
    room = (following.right - following.left) * (len(word) + 1) / len(following.text)
    return line.right - line.left + room > line.edge - line.margin


def _unruled_rows(cells: dict[int, list[Line]]) -> list[list[Line]]:
    """The rows between two rules. There are several if each starts a line in every cell."""
    lines = [line for own in cells.values() for line in own]
    if min(map(len, cells.values())) < 2 or len(cells) < 2:
        return [lines]
    before = {b: a for own in cells.values() for a, b in pairwise(own)}
    rows: list[list[Line]] = []
    for level in rows_of(lines):
        is_new = len(level) >= len(cells) and not all(
            line in before and _fills_cell(before[line], line) for line in level
        )
        if is_new or not rows:
            rows.append([])
        rows[-1] += level
    return rows if len(rows) > 2 else [lines]


def mark_cells(grid: Grid, lines: list[Line]) -> bool:
    """Give the lines in a grid their cells, if it is a table and no chart or frame."""
    bands: dict[int, dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        if line.cell is None and (place := grid.place(line)):
            bands[place[0]][place[1]].append(line)
    used = sorted({column for cells in bands.values() for column in cells})
    n_columns, n_rows = len(grid.xs) - 1, len(grid.ys) - 1
    if len(used) < min(2, n_rows) or 3 * len(used) < n_columns or not bands:
        return False
    for cells in bands.values():
        for column, own in cells.items():
            own[:] = [line for level in rows_of(own) for line in level]
            stop = grid.xs[min(bisect_left(grid.xs, max(line.right for line in own)), n_columns)]
            padding = min(*(line.left - grid.xs[column] for line in own), own[0].style.size / 2)
            for line in own:
                line.margin, line.edge = grid.xs[column] + padding, stop - padding
    # Where most rows have their own rules, lines that share a cell are not rows.
    is_ruled = (
        len(bands) > 3 or max(len(own) for cells in bands.values() for own in cells.values()) < 4
    )
    rows = [
        row
        for _, cells in sorted(bands.items())
        for row in (
            [[line for own in cells.values() for line in own]] if is_ruled else _unruled_rows(cells)
        )
    ]
    if len(rows) < 3 and max(map(len, rows)) > _MOST_LINES_IN_CELL * len(used):
        return False
    columns = {line: at for cells in bands.values() for at, own in cells.items() for line in own}
    table = object()
    for number, row in enumerate(rows):
        for line in row:
            line.cell = Cell(table, number, columns[line], n_columns)
    return True

"""Find the cells of a table that has a rule between its rows, and none between its columns."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from multiseg.io.readers.documents.pdf._page import (
    Cell,
    Cells,
    Line,
    Rule,
    first_word_width,
    rows_of,
)

# A table with only a rule over and under its header, and one at its end, has two bands.
_FEWEST_BANDS = 3
# More lines than this between two rules are running text, or rows with no rules of their own.
_MOST_LINES_IN_CELL = 25
# In points. The rules of one table start and stop as near to each other as this.
_SAME_END = 4

Span = tuple[float, float]


def _columns(spans: list[Span]) -> list[Span]:
    found: list[Span] = []
    for left, right in sorted(spans):
        if found and left < found[-1][1]:
            found[-1] = found[-1][0], max(found[-1][1], right)
        else:
            found.append((left, right))
    return found


def _bands(rules: list[Rule], lines: list[Line]) -> list[list[Line]]:
    """The lines between each two rules."""
    levels = [rule.at for rule in rules]
    bands: list[list[Line]] = [[] for _ in range(len(rules) + 1)]
    for line in lines:
        if line.left < rules[0].stop and rules[0].start < line.right:
            bands[bisect_left(levels, line.y - 0.3 * line.style.size)].append(line)
    return bands[1:-1]


def _tables(bands: list[list[Line]]) -> Iterator[tuple[list[list[Line]], list[Span]]]:
    """Runs of bands that leave the same gaps free, each with its columns."""
    run: list[list[Line]] = []
    columns: list[Span] = []
    for band in filter(None, bands):
        own = _columns([(line.left, line.right) for line in band])
        both = _columns(columns + own)
        # Text over the first column alone is a caption, and over another the rest of a torn row.
        is_caption = len(columns) == 1 < len(own) and columns[0][0] < own[0][1]
        if is_caption or len(both) < max(len(columns), len(own)):
            yield run, columns
            run, both = [], own
        run.append(band)
        columns = both
    yield run, columns


def _is_one_row(cells: Cells, columns: list[Span]) -> bool:
    """Not if several of its cells are stacks of figures or of lines that were never wrapped."""
    n_stacks = 0
    for cell, (left, right) in zip(cells, columns, strict=True):
        if len(cell) > _MOST_LINES_IN_CELL:
            return False
        if len(cell) > 1 and not any(c.isalpha() for line in cell for c in line.text):
            return False
        n_stacks += len(cell) > 1 and not any(
            a.right - a.left + first_word_width(b) > right - left or a.text.endswith(".")
            for a, b in pairwise(cell)
        )
    return n_stacks < 2


def _mark(bands: list[list[Line]], columns: list[Span]) -> None:
    lefts = [left for left, _ in columns]
    rows: list[Cells] = [[[] for _ in columns] for _ in bands]
    for cells, band in zip(rows, bands, strict=True):
        for level in rows_of(band):
            for line in level:
                cells[bisect_right(lefts, line.left) - 1].append(line)
    filled = [[cell for cell in cells if cell] for cells in rows]
    # Rules around groups of rows leave no cell with a single line.
    n_sure = sum(len(cells) > 1 and min(map(len, cells)) == 1 for cells in filled)
    if n_sure < max(_FEWEST_BANDS - 1, len(rows) / 3):
        return
    if all(_is_one_row(cells, columns) for cells in rows):
        table = object()
        for number, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                for line in cell:
                    line.cell = Cell(table, number, column, 0)


def mark_banded_cells(rules: list[Rule], lines: list[Line]) -> None:
    stacks = defaultdict(list)
    for rule in rules:
        stacks[round(rule.start / _SAME_END), round(rule.stop / _SAME_END)].append(rule)
    for stack in stacks.values():
        if len(stack) > _FEWEST_BANDS:
            free = [line for line in lines if line.cell is None]
            for bands, columns in _tables(_bands(stack, free)):
                if len(bands) >= _FEWEST_BANDS and len(columns) > 1:
                    _mark(bands, columns)

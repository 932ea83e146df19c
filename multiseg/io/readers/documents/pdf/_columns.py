"""Put a page's lines in reading order, and find the edges of the column that each is in."""

from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._page import Line, Page
from multiseg.io.readers.documents.pdf._rows import with_drawn_rows, with_marked_rows

_NARROWEST_COLUMN = 9  # ems
_FEWEST_LINES = 4
_MOST_COLUMNS = 4
_MOST_SORTED_RUNS = 50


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


def _is_drawn_in_cells(sides: list[bool]) -> bool:
    """Columns are drawn whole, or else a line at a time. Cells take turns, a few lines each."""
    n_turns = sum(b and not a for a, b in pairwise(sides))
    return 1 < n_turns < 0.7 * max(sum(sides), len(sides) - sum(sides))


def _by_gutter(lines: list[Line], gutter: float, depth: int) -> list[list[Line]] | None:
    """Each band between lines that cross the gutter, a column at a time."""
    stacks: list[list[Line]] = []
    plain: list[int] = []
    in_order = sorted(range(len(lines)), key=lambda index: lines[index].y)
    for crosses, group in groupby(in_order, lambda i: lines[i].left < gutter < lines[i].right):
        band = sorted(group)
        first = [lines[index] for index in band if lines[index].left < gutter]
        second = [lines[index] for index in band if lines[index].left >= gutter]
        if (
            crosses
            or not _are_columns(first, second, gutter)
            or _is_drawn_in_cells([lines[index].left >= gutter for index in band])
        ):
            plain += band
            continue
        stacks.append([lines[index] for index in sorted(plain)])
        stacks += _stacks(first, depth + 1) + _stacks(second, depth + 1)
        plain = []
    return [*stacks, [lines[index] for index in sorted(plain)]] if stacks else None


def _stacks(lines: list[Line], depth: int = 1) -> list[list[Line]]:
    """The page's columns and what lies between them, each in the order of drawing."""
    wide = list(filter(_is_wide, lines))
    if depth < _MOST_COLUMNS and len(wide) > _FEWEST_LINES:
        ends = sorted(line.right for line in wide)
        starts = Counter(round(line.left) for line in wide if line.left > ends[_FEWEST_LINES - 1])
        for start in sorted(start for start, _ in starts.most_common(_MOST_COLUMNS)):
            if stacks := _by_gutter(lines, start - 0.5 * wide[0].style.size, depth):
                return stacks
    return [lines]


def _runs(lines: list[Line]) -> list[list[Line]]:
    """Lines that go down the page."""
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or line.y < runs[-1][-1].y - 0.6 * line.style.size:
            runs.append([])
        runs[-1].append(line)
    return runs


def _from_the_top(runs: list[list[Line]]) -> list[list[Line]]:
    """A run that was drawn late moves before those wholly below it."""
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


def _is_justified(line: Line) -> bool:
    """Whether a line's wide gaps are only spaces, stretched alike to fill a narrow column."""
    size, cells = line.style.size, line.cells or []
    if line.cell or any(len(cell) > 1 for cell in cells):
        return False
    gaps = [b[0].left - a[0].right for a, b in pairwise(cells)]
    is_flush = abs(line.edge - line.right) < 0.3 * size and line.left - line.margin < 3 * size
    return is_flush and max(gaps) < min(min(gaps) + 0.4 * size, 5 * size)


def _share_columns(line: Line, other: Line) -> bool:
    a, b = line.cells or [], other.cells or []
    if len(a) == len(b) == 2 and a[1] and b[1]:
        # Justified lines end alike too, so only a figure is known by its right edge.
        is_figure = not any(map(str.isalpha, a[1][0].text + b[1][0].text))
        return is_figure or abs(a[1][0].left - b[1][0].left) < 1
    return len(a) == len(b) > 2 and all(
        x and y and min(abs(x[0].left - y[0].left), abs(x[0].right - y[0].right)) < 1
        for x, y in zip(a, b, strict=True)
    )


def _find_edges(run: list[Line], usual_width: float) -> None:
    """A run with too few full lines to show its own edge is taken to have the usual width."""
    margin = min([line.left for line in run])
    ends = sorted([line.right for line in run if _is_wide(line) and not line.style.is_fixed])
    edge = ends[-1 - len(ends) // 10] if ends else margin
    if sum([end > edge - 0.1 * (edge - margin) for end in ends]) < 3:
        edge = max(edge, margin + usual_width)
    for line in run:
        line.margin, line.edge = margin, edge
    for index, line in enumerate(run):
        if line.cells and _is_justified(line):
            # Figures that are set flush right may be evenly spaced too, but in several rows.
            near = [*run[max(index - 1, 0) : index], *run[index + 1 : index + 2]]
            if not any(_share_columns(line, other) for other in near):
                line.cells = None


def in_reading_order(page: Page, body: Body) -> list[Line]:
    lines, ordered = with_marked_rows(page.lines), []
    for stack in [lines] if page.is_tagged else _stacks(lines):
        runs = _runs(with_drawn_rows(stack, body))
        for run in runs if page.is_tagged else _from_the_top(runs):
            _find_edges(run, body.width)
            ordered += run
    return ordered

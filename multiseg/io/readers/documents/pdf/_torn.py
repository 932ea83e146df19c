"""Tell a table's next row from the rest of the last one, which a page's end or a wrap tore off."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, starmap

from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._page import (
    SENTENCE_ENDS,
    Cells,
    Line,
    first_word_width,
    text_of,
)
from multiseg.io.readers.documents.pdf._wraps import Unwrapper

# In ems: a cell's padding on both sides, as word processors set it.
_PADDING = 1.0


def _has_letters(cell: list[Line]) -> bool:
    return any(map(str.isalpha, text_of(cell)))


def _runs_on(above: list[Line], below: list[Line]) -> bool:
    """Whether a cell's sentence seems to go on in the one under it."""
    is_open = not above[-1].text.endswith(SENTENCE_ENDS) and " " in text_of(above)
    return is_open and below[0].text[0].islower()


def is_wrapped_row(last: Cells, cells: Cells, body: Body) -> bool:
    """Whether some cells, with no rules or tags around them, are later lines of those above."""
    pairs = [(a, b) for a, b in zip(last, cells, strict=True) if b]
    return (
        len(pairs) < sum(map(bool, last))
        and all(a and _runs_on(a, b) for a, b in pairs)
        and not pairs[0][1][0].cell
        and body.is_near(pairs[0][0][-1], pairs[0][1][0])
    )


class Habits:
    """How a table's whole rows are filled, against which the rest of a torn one stands out."""

    def __init__(self, rows: Sequence[Cells]) -> None:
        self._rows = rows

    @cached_property
    def _fillings(self) -> set[tuple[bool, ...]]:
        return {tuple(map(bool, cells)) for cells in self._rows[1:]}

    @cached_property
    def _columns(self) -> list[Cells]:
        return [[cell for cell in own if cell] for own in zip(*self._rows, strict=True)]

    @cached_property
    def _is_lower(self) -> list[bool]:
        """Whether each column's entries often start in lower case."""
        counts = [sum(cell[0].text[0].islower() for cell in own) for own in self._columns]
        return [4 * count > len(own) for count, own in zip(counts, self._columns, strict=True)]

    @cached_property
    def _widths(self) -> list[float]:
        return list(starmap(self._width, pairwise([*self._columns, []])))

    @staticmethod
    def _width(column: Cells, following: Cells) -> float:
        """Its longest line shows it if any cell is wrapped, and otherwise the next column does."""
        widest = max((line.right - line.left for cell in column for line in cell), default=0.0)
        if not (column and following) or any(len(cell) > 1 for cell in column):
            return widest
        start, stop = (min(cell[0].left for cell in own) for own in (column, following))
        return max(widest, stop - start - _PADDING * column[0][0].style.size)

    def _is_full(self, at: int, last: Line, line: Line) -> bool:
        is_ruled = last.cell and last.edge > last.margin
        width = last.edge - last.margin if is_ruled else self._widths[at]
        return last.right - last.left + first_word_width(line) > width

    def is_torn(self, last: Cells, cells: Cells, unwrapper: Unwrapper) -> bool:
        """Whether the first row on a page is the rest of the last on the page before."""
        pairs = {at: (last[at], cell) for at, cell in enumerate(cells) if cell}
        if not all(above for above, _ in pairs.values()):
            return False
        for above, below in pairs.values():
            a, b = above[-1].tag, below[0].tag
            if (a and b and a.cell and a.cell == b.cell) or unwrapper.is_wrapped_in_cell(above[-1]):
                return True
        # A figure under a figure, or a title in other type, is no continuation.
        if any(
            not (_has_letters(a) or _has_letters(b)) or b[0].style not in {n.style for n in a}
            for a, b in pairs.values()
        ):
            return False
        are_full = [self._is_full(at, a[-1], b[0]) for at, (a, b) in pairs.items()]
        is_mid_sentence = any(
            b[0].text[0].islower() and not (self._is_lower[at] or a[0].text[0].islower())
            for at, (a, b) in pairs.items()
        )
        if len(pairs) == sum(map(bool, last)):
            return is_mid_sentence and all(are_full)
        is_odd = tuple(map(bool, cells)) not in self._fillings
        return is_mid_sentence or (is_odd and (any(are_full) or not cells[0]))

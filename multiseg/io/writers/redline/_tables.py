"""Track the rows and the columns of a table that came or went, and compare the other cells."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, Protocol

from multiseg.io.readers.documents.word import Cell, Paragraph, Row, Story, Table, W, make
from multiseg.io.writers.redline._pairing import Pairing, Side, Step
from multiseg.io.writers.redline._paragraphs import Stories as ParagraphStories
from multiseg.io.writers.redline._tokens import Tokenizer

_NARROWEST_COLUMN = 900  # in twentieths of a point


class Stories(ParagraphStories, Protocol):
    def deleted(self, story: Story, part: str) -> list[Any]: ...


def _n_columns(table: Table) -> int:
    return max((c.column + c.width for row in table.rows for c in row.cells[-1:]), default=0)


def _is_grid(table: Table) -> bool:
    return {len(row.cells) for row in table.rows} == {_n_columns(table)}


def can_compare(old: Table, new: Table) -> bool:
    """Columns can be told to have come or gone only where no cells are merged."""
    return _n_columns(old) == _n_columns(new) or (_is_grid(old) and _is_grid(new))


def _words(cell: Cell, tokenizer: Tokenizer) -> list[str]:
    return [word for block in cell.story.blocks for word in tokenizer.words(block)]


def _is_empty(cell: Cell) -> bool:
    return all(isinstance(b, Paragraph) and not b.text.strip() for b in cell.story.blocks)


class Tables:
    def __init__(self, stories: Stories) -> None:
        self._stories, self._marks = stories, stories.marks

    def _settings(self, element: Any, names: Sequence[str], source: str, part: str) -> list[Any]:
        found = element.iterchildren(*(W + name for name in names))
        return [self._stories.adopt(deepcopy(inner), source, part) for inner in found]

    def _deleted_cell(self, cell: Cell, part: str) -> Any:
        story = cell.story
        settings = self._settings(story.element, ["tcPr"], story.part, part)
        return make("tc", *settings, *self._stories.deleted(story, part) or [make("p")])

    def _deleted_row(self, row: Row, cells: Sequence[Any], part: str) -> Any:
        element = make("tr", *self._settings(row.element, ["tblPrEx", "trPr"], "", part), *cells)
        self._marks.row(element, "del")
        return element

    def deleted(self, table: Table, part: str) -> Any:
        rows = [
            self._deleted_row(row, [self._deleted_cell(cell, part) for cell in row.cells], part)
            for row in table.rows
        ]
        return make("tbl", *self._settings(table.element, ["tblPr", "tblGrid"], "", part), *rows)

    def insert(self, rows: Sequence[Row]) -> None:
        for row in rows:
            self._marks.row(row.element, "ins")
            for cell in row.cells:
                self._stories.insert(cell.story)

    def _columns(self, old: Table, new: Table) -> list[Step] | None:
        """Which columns stand for each other, or None if each stands for the one in its place."""
        if _n_columns(old) == _n_columns(new):
            return None

        def side(table: Table, tokenizer: Tokenizer) -> Side:
            columns = zip(*(row.cells for row in table.rows), strict=True)
            words = [
                tuple(w for cell in cells for w in _words(cell, tokenizer)) for cells in columns
            ]
            return Side(words, words.__getitem__)

        sides = side(old, self._stories.old), side(new, self._stories.new)
        return Pairing(*sides, lambda i, j: True).steps

    def _fits(self, old: Row, new: Row) -> bool:
        if self._stories.is_loose:
            filled = {cell.column for cell in old.cells if not _is_empty(cell)}
            return filled <= {cell.column for cell in new.cells if cell.story.blocks}
        a, b = ([(c.column, c.width, not c.story.blocks) for c in row.cells] for row in (old, new))
        return a == b

    def _rows(self, old: Table, new: Table, columns: list[Step] | None) -> list[Step]:
        def side(table: Table, tokenizer: Tokenizer, name: str) -> Side:
            kept = [getattr(step, name)[0] for step in columns or () if step.old and step.new]
            rows = [[row.cells[at] for at in kept] if columns else row.cells for row in table.rows]
            outlines = [
                tuple(
                    (n if columns else c.column, *map(tokenizer.outline, c.story.blocks))
                    for n, c in enumerate(cells)
                    if not _is_empty(c)
                )
                for cells in rows
            ]
            return Side(
                outlines, cache(lambda at: [w for c in rows[at] for w in _words(c, tokenizer)])
            )

        sides = side(old, self._stories.old, "old"), side(new, self._stories.new, "new")
        return Pairing(
            *sides, lambda i, j: bool(columns) or self._fits(old.rows[i], new.rows[j])
        ).steps

    def _cells(
        self, old: Row | None, new: Row | None, columns: list[Step], part: str
    ) -> Iterator[Any]:
        """A row's cells in a table whose columns came or went, each marked."""
        for step in columns:
            before = old.cells[step.old[0]] if old and step.old else None
            after = new.cells[step.new[0]] if new and step.new else None
            if before and after:
                self._stories.compare(before.story, after.story)
            elif after:
                self._stories.insert(after.story)
            if after:
                element = after.story.element
            else:
                element = self._deleted_cell(before, part) if before else make("tc", make("p"))
            if not (step.old and step.new):
                self._marks.cell(element, "del" if step.old else "ins")
            yield element

    def _compare_row(
        self, old: Row | None, new: Row, columns: list[Step] | None, part: str
    ) -> None:
        if columns:
            following: Any = None
            for element in reversed(list(self._cells(old, new, columns, part))):
                if element.getparent() is None and following is None:
                    new.element.append(element)
                elif element.getparent() is None:
                    following.addprevious(element)
                following = element
        else:
            cells = {cell.column: cell.story for cell in old.cells} if old else {}
            for cell in new.cells:
                if cell.column in cells:
                    self._stories.compare(cells[cell.column], cell.story)
                elif not old or not _is_empty(cell):
                    self._stories.insert(cell.story)
        if old is None:
            self._marks.row(new.element, "ins")

    def compare(self, old: Table, new: Table, part: str) -> None:
        columns = self._columns(old, new)
        for at, step in enumerate(columns or ()):
            if not step.new and (grid := new.element.find(W + "tblGrid")) is not None:
                grid.insert(at, make("gridCol", w=_NARROWEST_COLUMN))
        previous = None
        for step in self._rows(old, new, columns):
            row = old.rows[step.old[0]] if step.old else None
            if step.new:
                previous = new.rows[step.new[0]].element
                self._compare_row(row, new.rows[step.new[0]], columns, part)
            elif row:
                if columns:
                    cells = list(self._cells(row, None, columns, part))
                else:
                    cells = [self._deleted_cell(cell, part) for cell in row.cells]
                element = self._deleted_row(row, cells, part)
                (new.rows[0].element.addprevious if previous is None else previous.addnext)(element)
                previous = element

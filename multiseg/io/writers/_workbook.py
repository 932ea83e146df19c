"""Workbooks that are fit to send: frozen headers, wrapped text, and no formula or link.

A result's sheets travel as text, like every other format's pieces, so that a batch can stream
and resume. Sheets of one name are then joined into one.
"""

import io
import json
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat
from typing import IO, Any, Literal, NamedTuple

from multiseg.common import printable
from multiseg.results import Piece

Tone = Literal["", "good", "bad", "doubt"]

# Pale enough for black text. A cell's words must say the same, for those who cannot see colour.
_FILLS = {"good": "#DDF0DD", "bad": "#F8DCDA", "doubt": "#FFF1C7"}
_HEADER_FILL = "#E7EAF0"
# Excel's own limits.
_MOST_CHARS, _MOST_ROWS, _MOST_COLUMNS = 32_767, 1_048_576, 16_384
_CUT_SHORT = " … [too long for a cell; JSON output has it all]"
_USUAL_WIDTH, _LINE_POINTS, _MOST_POINTS = 18, 15, 409


class Cell(NamedTuple):
    """A value, its colour, and the offsets of the stretches of its text that are bold."""

    value: str | float | None
    tone: Tone = ""
    marks: Sequence[tuple[int, int]] = ()


class Sheet(NamedTuple):
    """A table under a frozen header. `widths` are in characters, and may stop short."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell | str | float | None]]
    widths: Sequence[float] = ()
    frozen_columns: int = 0


def workbook_piece(sheets: Iterable[Sheet]) -> Piece:
    return Piece(json.dumps([sheet._replace(rows=list(sheet.rows)) for sheet in sheets]))


def _fitted(text: str) -> str:
    units = text.encode("utf-16-le", "surrogatepass")  # which is how Excel counts
    if len(units) <= 2 * _MOST_CHARS:
        return text
    return units[: 2 * (_MOST_CHARS - len(_CUT_SHORT))].decode("utf-16-le", "ignore") + _CUT_SHORT


def _height(cells: Sequence[Cell], widths: Sequence[float]) -> float:
    """In points, with a tenth more lines for the words that wrap early."""
    n_lines = (
        sum(1 + int(1.1 * len(line) / width) for line in str(cell.value).split("\n"))
        for cell, width in zip(cells, chain(widths, repeat(_USUAL_WIDTH)), strict=False)
    )
    return min(_LINE_POINTS * max(n_lines), _MOST_POINTS)


class _Book:
    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._n_rows: dict[str, int] = {}
        plain = {"text_wrap": True, "valign": "top"}
        self._styles = {"": workbook.add_format(plain)} | {
            tone: workbook.add_format(plain | {"bg_color": fill}) for tone, fill in _FILLS.items()
        }
        self._header = workbook.add_format(plain | {"bold": True, "bg_color": _HEADER_FILL})
        self._bold = workbook.add_format({"bold": True})

    def _write(self, page: Any, row: int, column: int, cell: Cell, style: Any) -> None:
        if cell.value is None or cell.value == "":
            page.write_blank(row, column, None, style)
            return
        if not isinstance(cell.value, str):
            page.write(row, column, cell.value, style)
            return
        text = _fitted(cell.value)
        edges = sorted({0, len(text), *(min(at, len(text)) for mark in cell.marks for at in mark)})
        if text.startswith("<r>"):
            # XlsxWriter would take a plain string of this shape for its own markup.
            edges = sorted({*edges, 1, 2})
        runs: list[Any] = []
        for start, stop in pairwise(edges):
            is_marked = any(first <= start < last for first, last in cell.marks)
            runs += [self._bold] * is_marked + [printable(text[start:stop]) or " "]
        if len(edges) > 2:
            page.write_rich_string(row, column, *runs, style)
        else:
            page.write_string(row, column, runs[-1], style)

    def _open(self, sheet: Sheet) -> None:
        page = self._workbook.add_worksheet(sheet.name)
        page.freeze_panes(1, sheet.frozen_columns)
        page.set_landscape()
        page.repeat_rows(0)
        for column, name in enumerate(sheet.header):
            width = sheet.widths[column] if column < len(sheet.widths) else _USUAL_WIDTH
            page.set_column(column, column, width)
            self._write(page, 0, column, Cell(name), self._header)
        self._n_rows[sheet.name] = 1

    def add(self, sheet: Sheet) -> None:
        if sheet.name not in self._n_rows:
            self._open(sheet)
        page = self._workbook.get_worksheet_by_name(sheet.name)
        for row, values in enumerate(sheet.rows, self._n_rows[sheet.name]):
            if row >= _MOST_ROWS or len(values) > _MOST_COLUMNS:
                raise ValueError(f"the sheet {sheet.name!r} is too large for Excel; write CSV")
            cells = [Cell(*v) if isinstance(v, list | tuple) else Cell(v) for v in values]
            # LibreOffice fits no row to a cell that is partly bold, and would show one line of it.
            if any(cell.marks for cell in cells):
                page.set_row(row, _height(cells, sheet.widths))
            for column, cell in enumerate(cells):
                self._write(page, row, column, cell, self._styles[cell.tone])
            self._n_rows[sheet.name] = row + 1
        page.autofilter(0, 0, self._n_rows[sheet.name] - 1, len(sheet.header) - 1)


def write_workbook(file: IO[bytes], pieces: Iterable[Piece]) -> None:
    """Join the pieces that `workbook_piece` made. Rows wait on disk, not in memory."""
    from xlsxwriter import Workbook

    # The folder takes the library's working files with it, even if a piece raises an error.
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as packed:
        options = {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}
        with Workbook(packed, options) as workbook:
            book = _Book(workbook)
            for piece in pieces:
                for sheet in json.loads(piece.body):
                    book.add(Sheet(*sheet))
        # A zip file is written with seeks, which a pipe or a compressor would refuse.
        packed.seek(0)
        shutil.copyfileobj(packed, file)


def workbook_bytes(sheets: Iterable[Sheet]) -> bytes:
    buffer = io.BytesIO()
    write_workbook(buffer, [workbook_piece(sheets)])
    return buffer.getvalue()

"""Read a tagged PDF's structure tree: the order of its text, its headings, rows and cells."""

import ctypes
from collections import defaultdict
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from multiseg.io.readers.documents.pdf._page import Cell, Line, Tag
from multiseg.io.readers.documents.pdf._rules import Grid, mark_cells
from multiseg.io.readers.documents.pdf._walk import elements_of

if TYPE_CHECKING:
    from multiseg.io.readers.documents.pdf._walk import Element

ARTIFACT = Tag("Artifact", 0)
HEADING_LEVELS = {"Title": 1, **{f"H{level}": level for level in range(1, 11)}}
_BLOCKS = frozenset({*HEADING_LEVELS, "P", "LI", "Caption", "TOCI", "TD", "TH"})
# All that lies in one of these takes its role.
_CONTAINERS = frozenset({*HEADING_LEVELS, "TOC", "Caption", "Note", "FENote"})
# For each page, PDFium goes through all the children of the elements above it. With more than
# this in one element, as in 500 pages without sections, that would take longer than the text.
_MOST_CHILDREN = 5000


class Tags:
    """The tags of a document, a page at a time."""

    def __init__(self, document: pypdfium2.PdfDocument) -> None:
        self._is_usable = bool(pdfium.FPDFCatalog_IsTagged(document))
        self._found: dict[int, Tag] = {}

    def _visit(self, element: "Element", path: int, tag: Tag, table: int, depth: int) -> None:
        role, place, n_children, children = element
        if n_children > _MOST_CHILDREN:
            self._is_usable = False
        # A list's item is one block with its label and its first paragraph.
        opens_item = tag.role == "LI" and role == "P" and place == 0
        path = hash((path, place))
        if role == "H":
            role = f"H{min(max(depth, 1), 6)}"
        if (role in _BLOCKS or role in _CONTAINERS) and not opens_item:
            tag = Tag(tag.role if tag.role in _CONTAINERS else role, path, tag.cell)
        table, depth = path if role == "Table" else table, depth + (role == "Sect")
        for child in children:
            if isinstance(child, int):
                self._found[child] = tag if tag.block else Tag("", path)
            elif role == "TR" and n_children > 1:
                cell = Cell(table, path, child[1], n_children, child[0] == "TH")
                self._visit(child, path, Tag(tag.role, tag.block, cell), table, depth)
            else:
                self._visit(child, path, tag, table, depth)

    def of(self, page: pypdfium2.PdfPage) -> dict[int, Tag]:
        """The tag of each id of marked content, in reading order."""
        self._found = {}
        if self._is_usable and (tree := pdfium.FPDF_StructTree_GetForPage(page)):
            roots = elements_of(ctypes.addressof(tree.contents))
            pdfium.FPDF_StructTree_Close(tree)
            for root in roots:
                self._visit(root, 0, Tag("", 0), 0, 0)
        return self._found if self._is_usable else {}


def in_tagged_order(lines: list[Line], tags: dict[int, Tag]) -> list[Line] | None:
    """Lines as the tags order them, unless those leave much out. One without follows the last."""
    n_untagged = sum(len(line.text) for line in lines if line.tag is None)
    if not tags or 10 * n_untagged > sum(len(line.text) for line in lines):
        return None
    places: dict[int, int] = {}
    for tag in tags.values():
        places.setdefault(tag.block, len(places))
    keys, place = {}, -1
    for line in lines:
        place = keys[line] = places.get(line.tag.block, place) if line.tag else place
    return sorted(lines, key=keys.__getitem__)


def mark_tagged_cells(lines: list[Line], grids: list[Grid]) -> None:
    """Tags say more than rules, but where cells span several columns only rules say which."""
    tables = defaultdict(list)
    for line in lines:
        if line.tag and line.tag.cell and line.tag.role != "TOC":
            tables[line.tag.cell.table].append((line, line.tag.cell))
    irregular = []
    for members in tables.values():
        if len({cell.n_columns for _, cell in members}) > 1:
            irregular.append(members)
        else:
            for line, cell in members:
                line.cell = cell
    for grid in grids:
        mark_cells(grid, lines)
    for members in irregular:
        if not all(line.cell for line, _ in members):
            for line, cell in members:
                line.cell = cell._replace(n_columns=0)

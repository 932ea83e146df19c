"""Take one page out of PDFium."""

import ctypes
from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from multiseg.io.readers.documents.pdf._annotations import Annotations, add_values, annotations_of
from multiseg.io.readers.documents.pdf._bands import mark_banded_cells
from multiseg.io.readers.documents.pdf._bidi import is_leftward
from multiseg.io.readers.documents.pdf._characters import read_symbols
from multiseg.io.readers.documents.pdf._drawn import picture_identities, tick_boxes
from multiseg.io.readers.documents.pdf._fractions import with_fractions_in_line
from multiseg.io.readers.documents.pdf._glyphs import Glyphs, frame_of, styles_of, usual_size
from multiseg.io.readers.documents.pdf._lines import Setter
from multiseg.io.readers.documents.pdf._page import (
    Box,
    Frame,
    Line,
    Page,
    Rule,
    Style,
    Table,
    Tag,
    rows_of,
)
from multiseg.io.readers.documents.pdf._rules import grids_of, mark_cells, rules_of
from multiseg.io.readers.documents.pdf._tags import (
    ARTIFACT,
    Tags,
    in_tagged_order,
    mark_tagged_cells,
)
from multiseg.io.readers.documents.pdf._visible import (
    pictured_share,
    switch_layers_off,
    visible_glyphs,
)
from multiseg.io.readers.documents.pdf._walk import shapes_of

# A page with fewer characters may be a scan that was stamped.
_FEW_CHARACTERS = 200
_USUAL_SIZE = 10.0


def _lines(
    glyphs: Glyphs,
    styles: list[Style],
    shapes: Table,
    tags: dict[int, Tag],
    marks: Annotations,
    frame: Frame,
    rules: tuple[list[Rule], list[Rule]],
    is_typeset: bool,
    number: int,
) -> list[Line]:
    """`rules` are those that may strike words out, and those that part cells."""
    if rules[0]:
        glyphs.strike(rules[0])
        glyphs = with_fractions_in_line(glyphs, rules[0])
    for box in marks.lines:
        left, top, right, bottom = frame.box(box)
        glyphs.strike([Rule((top + bottom) / 2, left, right)])
    for box in marks.strikes:
        glyphs.is_struck[glyphs.inside(frame.box(box))] = True
    for index, (box, _) in enumerate(marks.links):
        glyphs.link[glyphs.inside(frame.box(box))] = index
    if len(high := glyphs.code[glyphs.code >= 0x590]) and is_leftward(high).any():
        glyphs = glyphs.in_logical_order(frame.is_mirrored)
    else:
        glyphs = glyphs.with_holes_filled()
    # A field in the middle of a line parts it, so that its value can go between.
    fields = (frame.box(box) for box, _ in marks.values)
    borders = rules[1] + [Rule(left + 1, top, bottom) for left, top, _, bottom in fields]
    ids, are_artifacts = shapes["content_id"], shapes["is_artifact"]
    own_tags = [
        ARTIFACT if is_artifact else tags.get(content_id)
        for content_id, is_artifact in zip(ids.tolist(), are_artifacts.tolist(), strict=True)
    ]

    targets = [target for _, target in marks.links]
    return Setter(glyphs, styles, own_tags, ids, borders, targets, is_typeset).lines(number)


def _without_doubles(lines: list[Line]) -> list[Line]:
    doubles = {
        b
        for row in rows_of(lines)
        for a, b in pairwise(row)
        if a.text == b.text and b.left - a.left < a.style.size / 2
    }
    return [line for line in lines if line not in doubles]


def _is_inside(box: Box, crop: Box) -> bool:
    """Whether some of it is. A form hides a field by giving it no size."""
    sides = [(sorted(box[axis::2]), crop[axis::2]) for axis in (0, 1)]
    return all(min(own[1], page[1]) > max(own[0], page[0]) for own, page in sides)


def _page(
    source: pypdfium2.PdfPage, number: int, tags: dict[int, Tag], marks: Annotations, layers: bool
) -> Page:
    shapes, points, looks = shapes_of(ctypes.addressof(source.raw.contents))
    is_on = ~switch_layers_off(source, shapes) if layers else np.ones(len(shapes), bool)
    crop = source.get_bbox()
    table = visible_glyphs(source, shapes, points, is_on, crop)
    if len(points) and not marks.has_fields:
        marks.values += tick_boxes(shapes, points, is_on, table)
    marks.values = [(box, text) for box, text in marks.values if _is_inside(box, crop)]
    frame, size, has_text = Frame(), _USUAL_SIZE, (table["shape"] >= 0).any()
    if has_text:
        styles, fonts = styles_of(looks)
        style = shapes["look"].astype(np.intp)[table["shape"]]
        read_symbols(table["code"], style, fonts)
        frame = frame_of(table, style, styles)
        size = usual_size(style, styles) if marks.values else size
    left, top, _, bottom = frame.box(crop)
    page = Page(number, top, bottom, left, has_fields=marks.has_fields)
    across, down = rules_of(shapes, points, is_on, frame)
    grids = grids_of(across, down)
    in_grids = {rule for grid in grids for rule in grid.across}
    page.rules = [rule for rule in across if rule not in in_grids]
    if has_text:
        glyphs = Glyphs.of(table, style, styles, frame)
        rules = across, [rule for grid in grids for rule in grid.down]
        n_invisible = looks["mode"].tolist().count(pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
        is_typeset = 2 * n_invisible < len(looks)
        for line in _lines(glyphs, styles, shapes, tags, marks, frame, rules, is_typeset, number):
            (page.lines if line.style.turns == frame.turns else page.stamps).append(line)
    if ordered := in_tagged_order(page.lines, tags):
        page.lines, page.is_tagged = ordered, True
    if marks.were_drawn:
        # A button's words may be on the page as well.
        page.lines = _without_doubles(page.lines)
    if marks.has_fields and not page.is_tagged:
        # A form's labels are drawn in the order in which its maker added them.
        page.lines = [line for row in rows_of(page.lines) for line in row]
    add_values(page.lines, marks.values, frame, Style(size, False, False, frame.turns), number)
    if page.is_tagged:
        mark_tagged_cells(page.lines, grids)
    else:
        for grid in grids:
            mark_cells(grid, page.lines)
        mark_banded_cells(page.rules, page.lines)
    for comment in marks.comments:
        page.set_aside("comment", comment)
    page.pictures = picture_identities(shapes)
    if len(table) < _FEW_CHARACTERS:
        page.pictured = pictured_share(shapes, crop)
    return page


class PageLoader:
    """PDFium forgets a font that no open page uses, so each page stays open for the next."""

    def __init__(self, document: pypdfium2.PdfDocument, form: Any, has_layers: bool) -> None:
        self._document, self._form, self._has_layers = document, form, has_layers
        self._tags = Tags(document)
        self._last: pypdfium2.PdfPage | None = None

    def _open(self, number: int) -> pypdfium2.PdfPage:
        source = self._document[number]
        self.close()
        self._last = source
        return source

    def load(self, number: int) -> Page:
        source = self._open(number)
        marks = annotations_of(self._document, self._form, source)
        if marks.were_drawn:
            self.close()
            source = self._open(number)
        # A damaged page may put things at any place, or at none.
        with np.errstate(all="ignore"):
            return _page(source, number, self._tags.of(source), marks, self._has_layers)

    def close(self) -> None:
        if self._last is not None:
            self._last.close()
            self._last = None

"""Read what lies on top of a page: form fields, comments, links, stamps and typed notes."""

import ctypes
import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents.pdf._page import Box, Cell, Frame, Line, Style, Tag

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
# The words of these are only in their drawings.
_DRAWN = (pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_WATERMARK)
_DRAWN_FIELDS = (pdfium.FPDF_FORMFIELD_SIGNATURE, pdfium.FPDF_FORMFIELD_PUSHBUTTON)
_PASSWORD = 1 << 13
_LINES = (pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_INK)
# In points. A line that is drawn by hand through words strays no further up and down.
_WAVIEST = 12
_TAG = re.compile(r"<[^<>]*+>")
_SHOWS_TEXT = re.compile(r"[^(<\s][)>] ?\]? ?T[jJ]")


@dataclass
class Annotations:
    """Boxes are in PDF's coordinates."""

    values: list[tuple[Box, str]] = field(default_factory=list)
    links: list[tuple[Box, str]] = field(default_factory=list)
    strikes: list[Box] = field(default_factory=list)
    lines: list[Box] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    has_fields: bool = False
    # Whether some were drawn into the page, which must then be loaded again.
    were_drawn: bool = False


def _string(function: Callable[..., int], *arguments: Any) -> str:
    n_bytes = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (n_bytes // 2 + 1))()
    function(*arguments, buffer, n_bytes)
    return " ".join(bytes(buffer).decode("utf-16-le", "replace").replace("\0", "").split())


def _entry(annotation: Any, key: bytes) -> str:
    return _string(pdfium.FPDFAnnot_GetStringValue, annotation, key)


def _box(annotation: Any) -> Box:
    box = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, box)
    return box.left, box.bottom, box.right, box.top


def _marked_boxes(annotation: Any) -> Iterator[Box]:
    """A mark that runs over several lines has a box for each."""
    n_boxes, q = pdfium.FPDFAnnot_CountAttachmentPoints(annotation), pdfium.FS_QUADPOINTSF()
    for index in range(n_boxes):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, q)
        xs, ys = (q.x1, q.x2, q.x3, q.x4), (q.y1, q.y2, q.y3, q.y4)
        yield min(xs), min(ys), max(xs), max(ys)
    if not n_boxes:
        yield _box(annotation)


def _target(document: pypdfium2.PdfDocument, annotation: Any) -> str:
    """Where a link leads, if that is outside the file."""
    if not (action := pdfium.FPDFLink_GetAction(pdfium.FPDFAnnot_GetLink(annotation))):
        return ""
    kind = pdfium.FPDFAction_GetType(action)
    if kind == pdfium.PDFACTION_GOTO:
        return ""
    function, arguments = pdfium.FPDFAction_GetFilePath, [action]
    if kind == pdfium.PDFACTION_URI:
        function, arguments = pdfium.FPDFAction_GetURIPath, [document, action]
    buffer = ctypes.create_string_buffer(function(*arguments, None, 0) + 1)
    function(*arguments, buffer, len(buffer))
    return buffer.value.decode("utf-8", "replace")


def _value(form: Any, annotation: Any, kind: int) -> str:
    if kind in _BOXES:
        state = _entry(annotation, b"AS") or _entry(annotation, b"V")
        return TICKS[state not in ("", "Off")]
    if kind in _CHOICES:
        chosen = [
            _string(pdfium.FPDFAnnot_GetOptionLabel, form, annotation, index)
            for index in range(pdfium.FPDFAnnot_GetOptionCount(form, annotation))
            if pdfium.FPDFAnnot_IsOptionSelected(form, annotation, index)
        ]
        if chosen:
            return ", ".join(chosen)
    if kind < 0:  # a field that its form does not list
        return _entry(annotation, b"V")
    if pdfium.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD:
        return ""
    return _string(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation)


def _draws_text(annotation: Any) -> bool:
    drawing = _string(pdfium.FPDFAnnot_GetAP, annotation, pdfium.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
    return _SHOWS_TEXT.search(drawing) is not None


def _read_field(form: Any, annotation: Any, found: Annotations) -> bool:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, annotation)
    if kind in _DRAWN_FIELDS:
        return True
    value = _value(form, annotation, kind)
    # A script may show 0.25 as 25%, and some programs fill in only the drawing.
    is_worked_out = not value or pdfium.FPDFAnnot_HasKey(annotation, b"AA")
    if kind == pdfium.FPDF_FORMFIELD_TEXTFIELD and is_worked_out and _draws_text(annotation):
        return not pdfium.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD
    if value:
        found.values.append((_box(annotation), value))
    return False


def _read_markup(annotation: Any, subtype: int, found: Annotations) -> bool:
    box = _box(annotation)
    if subtype == pdfium.FPDF_ANNOT_STRIKEOUT:
        found.strikes += _marked_boxes(annotation)
    elif subtype in _LINES and abs(box[3] - box[1]) < _WAVIEST:
        found.lines.append(box)
    words = _entry(annotation, b"Contents")
    words = words or " ".join(html.unescape(_TAG.sub(" ", _entry(annotation, b"RC"))).split())
    # People fill in a form that has no fields by typing on it.
    if subtype == pdfium.FPDF_ANNOT_FREETEXT and "Callout" not in _entry(annotation, b"IT"):
        found.values += [(box, words)] * bool(words)
        return not words
    found.comments += [words] * bool(words)
    if subtype == pdfium.FPDF_ANNOT_STAMP and not pdfium.FPDFAnnot_HasKey(annotation, b"AP"):
        # A viewer has its own drawing for a stamp such as "Approved".
        found.values.append((box, _entry(annotation, b"Name") or "Draft"))
        return False
    is_cover = subtype == pdfium.FPDF_ANNOT_SQUARE and pdfium.FPDFAnnot_HasKey(annotation, b"IC")
    return bool(is_cover) or subtype in _DRAWN


def _read(document: pypdfium2.PdfDocument, form: Any, annotation: Any, found: Annotations) -> bool:
    """Add what an annotation says to `found`, or return True if only its drawing says it."""
    subtype = pdfium.FPDFAnnot_GetSubtype(annotation)
    if subtype == pdfium.FPDF_ANNOT_LINK:
        if target := _target(document, annotation):
            found.links += [(box, target) for box in _marked_boxes(annotation)]
    elif subtype == pdfium.FPDF_ANNOT_WIDGET:
        found.has_fields = True
        return _read_field(form, annotation, found)
    elif subtype != pdfium.FPDF_ANNOT_POPUP:
        return _read_markup(annotation, subtype, found)
    return False


def annotations_of(
    document: pypdfium2.PdfDocument, form: Any, page: pypdfium2.PdfPage
) -> Annotations:
    found, drawn = Annotations(), set()
    n_annotations = pdfium.FPDFPage_GetAnnotCount(page)
    for index in range(n_annotations):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        is_seen = annotation and not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN
        if is_seen and _read(document, form, annotation, found):
            drawn.add(index)
        pdfium.FPDFPage_CloseAnnot(annotation)
    if drawn:
        for index in sorted(set(range(n_annotations)) - drawn, reverse=True):
            pdfium.FPDFPage_RemoveAnnot(page, index)
        outcome = pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        found.were_drawn = outcome == pdfium.FLATTEN_SUCCESS
    return found


def _in_own_column(value: Line, tag: Tag, cell: Cell, lines: list[Line]) -> Tag:
    """A value beside a cell's text may be in the next cell, under another row's text."""
    columns = {
        line.tag.cell.column
        for line in lines
        if line.left < value.right + value.style.size and value.left < line.right
        and line.tag and line.tag.cell and line.tag.cell.table == cell.table
    }  # fmt: skip
    return tag._replace(cell=cell._replace(column=max(columns))) if len(columns) == 1 else tag


def add_values(
    lines: list[Line], values: list[tuple[Box, str]], frame: Frame, style: Style, number: int
) -> None:
    """Put each value where it stands: after the label at its side, or else the line above it."""
    placed = sorted((frame.box(box), text) for box, text in values)
    for (left, top, right, bottom), text in placed:
        y = top + min((bottom - top) / 2, style.size) + 0.35 * style.size
        right = min(right, left + 0.5 * style.size * len(text))
        value, at = Line(text, left, right, y, style, number), 0
        if beside := [line for line in lines if abs(line.y - y) < 0.7 * style.size]:
            before = [line for line in beside if line.left < left]
            near = (
                max(before, key=lambda line: line.left)
                if before
                else min(beside, key=lambda line: line.left)
            )
            value.y, value.style, value.tag = near.y, near.style._replace(is_bold=False), near.tag
            if near.tag and near.tag.cell:
                value.tag = _in_own_column(value, near.tag, near.tag.cell, lines)
            at = lines.index(near) + bool(before)
        elif above := [line for line in lines if line.y < y]:
            near = max(above, key=lambda line: (line.left < right, round(line.y), line.left))
            at = lines.index(near) + 1
        lines.insert(at, value)

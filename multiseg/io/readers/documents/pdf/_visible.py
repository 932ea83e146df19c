"""Tell what a viewer shows of a page from what the file only holds."""

import ctypes
from collections import defaultdict
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from multiseg.io.readers.documents.pdf._page import Box, Table
from multiseg.io.readers.documents.pdf._walk import glyphs_of, is_plain

TEXT, PATH, IMAGE, FORM = 1, 2, 3, 5
FILLED, STROKED = 1, 2
_MOVE = pdfium.FPDF_SEGMENT_MOVETO
WHITE = 0xFFFFFFFF
# PDFium gives this grey for a pattern, which may let what is under it show.
_PATTERN = 0xBFBFBFFF
_LAYER_MARK = "OC\0".encode("utf-16-le")
# Each trial draws the page, and each comparison takes all its characters, so a map needs a bound.
_MOST_TRIALS, _MOST_COMPARED = 2000, 200
_TRIAL_PIXELS = 600
# Colours that differ only in these bits cannot be told apart.
_NEARLY = 0x03030300

Mask = NDArray[np.bool_]


def _object(handle: int) -> Any:
    return ctypes.cast(handle, pdfium.FPDF_PAGEOBJECT)


def _layer_marks(shape: Any) -> tuple[int, ...]:
    name, length, found = (ctypes.c_ushort * 3)(), ctypes.c_ulong(), []
    for index in range(pdfium.FPDFPageObj_CountMarks(shape)):
        mark = pdfium.FPDFPageObj_GetMark(shape, index)
        pdfium.FPDFPageObjMark_GetName(mark, name, len(_LAYER_MARK), length)
        if length.value == len(_LAYER_MARK) and bytes(name) == _LAYER_MARK:
            found.append(ctypes.addressof(mark.contents))
    return tuple(found)


def _leaves_ink(page: pypdfium2.PdfPage, shapes: list[Any]) -> bool:
    """Whether these shapes show, on a page whose others are all inactive."""
    modes = [pdfium.FPDFTextObj_GetTextRenderMode(shape) for shape in shapes]
    for shape in shapes:
        pdfium.FPDFPageObj_SetIsActive(shape, True)
        # The text of a scan has no ink of its own, in a layer or not.
        pdfium.FPDFTextObj_SetTextRenderMode(shape, pdfium.FPDF_TEXTRENDERMODE_FILL)
    bitmap = pypdfium2.PdfBitmap.new_native(_TRIAL_PIXELS, _TRIAL_PIXELS, pdfium.FPDFBitmap_BGRA)
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, _TRIAL_PIXELS, _TRIAL_PIXELS, 0, 0)
    for shape, mode in zip(shapes, modes, strict=True):
        pdfium.FPDFPageObj_SetIsActive(shape, False)
        pdfium.FPDFTextObj_SetTextRenderMode(shape, mode)
    return bool(np.frombuffer(bitmap.buffer, np.uint64).any())


def switch_layers_off(page: pypdfium2.PdfPage, shapes: Table) -> Mask:
    """Make the shapes in hidden layers inactive, and say which they are.

    PDFium does not tell whether a layer is on, but heeds it when it draws. So each layer and each
    form, which may be in a layer, is drawn alone.
    """
    kinds, parents = shapes["kind"].tolist(), shapes["parent"].tolist()
    objects = [_object(handle) for handle in shapes["handle"].tolist()]
    groups: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, shape in enumerate(objects):
        if kinds[index] in (TEXT, PATH):
            groups[parents[index], *_layer_marks(shape)].append(index)
    groups.pop((-1,), None)
    is_off = np.zeros(len(shapes), bool)
    if not groups:
        return is_off
    for kind, shape in zip(kinds, objects, strict=True):
        pdfium.FPDFPageObj_SetIsActive(shape, kind == FORM)
    text_first = sorted(groups.values(), key=lambda group: min(kinds[index] for index in group))
    for group in text_first[:_MOST_TRIALS]:
        is_off[group] = not _leaves_ink(page, [objects[index] for index in group])
    for shape, own in zip(objects, is_off.tolist(), strict=True):
        pdfium.FPDFPageObj_SetIsActive(shape, not own)
    return is_off


def _overlap(a: Any, b: Any) -> Mask:
    return (
        (a[..., 0] <= b[..., 2]) & (b[..., 0] <= a[..., 2])
        & (a[..., 1] <= b[..., 3]) & (b[..., 1] <= a[..., 3])
    )  # fmt: skip


def _touches(boxes: Any, others: Any) -> Mask:
    if len(others) > _MOST_COMPARED:
        return np.ones(len(boxes), bool)
    return np.asarray(_overlap(boxes[:, None], others).any(axis=1))


def _is_inkless(shapes: Table, is_on: Mask) -> Mask:
    """Text that is not painted, or white on the bare page. Over a scan, it is what OCR read."""
    kind, mode, colour, boxes = (shapes[key] for key in ("kind", "mode", "colour", "box"))
    is_text = kind == TEXT
    is_filled = mode == pdfium.FPDF_TEXTRENDERMODE_FILL
    is_paper = (kind == PATH) & (mode == FILLED) & (colour == WHITE)
    is_clear = is_text & (
        (mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE) | (is_filled & (colour & 0xFF == 0))
    )
    is_white = is_text & is_filled & (colour | _NEARLY == WHITE)
    if is_clear.any():
        # On a page with no other text, the letters may be drawn as outlines.
        is_all = is_clear.sum() == is_text.sum()
        is_picture = (kind == IMAGE) | ((kind == PATH) & ~is_paper & is_all)
        is_clear[is_clear] = ~_touches(boxes[is_clear], boxes[is_picture])
    if is_white.any():
        is_ground = is_on & ~is_text & (kind != FORM) & ~is_paper
        is_white[is_white] = ~_touches(boxes[is_white], boxes[is_ground])
    return is_clear | is_white


def _covers(shapes: Table, points: Table, is_on: Mask) -> list[int]:
    """The opaque rectangles that are drawn over text, or under text of their own colour."""
    is_text, colour = shapes["kind"] == TEXT, shapes["colour"]
    is_solid = (shapes["kind"] == PATH) & (shapes["mode"] & FILLED > 0) & ~shapes["is_blended"]
    is_solid &= is_on & (colour & 0xFF == 0xFF) & (colour != _PATTERN)
    if not is_solid.any():
        return []
    boxes = shapes["box"]
    is_solid &= (boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 4  # anything thinner is a rule
    n_points = np.bincount(points["shape"], minlength=len(shapes))
    is_solid &= (n_points == 4) | (n_points == 5)
    found = []
    for index in np.flatnonzero(is_solid)[:_MOST_COMPARED].tolist():
        is_near = is_text & _overlap(boxes, boxes[index])
        if is_near[:index].any() or (colour[is_near] == colour[index]).any():
            own = points[slice(*np.searchsorted(points["shape"], [index, index + 1]))]
            is_upright = len(set(own["x"].round(1))) == len(set(own["y"].round(1))) == 2
            if is_upright and (own["step"][1:] != _MOVE).all():
                found.append(index)
    return found


def _is_lost_in(shapes: Table, cover: int) -> Mask:
    """The shapes that do not show where a rectangle lies."""
    boxes, is_text, is_later = shapes["box"], shapes["kind"] == TEXT, np.arange(len(shapes)) > cover
    is_alike = is_later & is_text & (shapes["colour"] == shapes["colour"][cover])
    is_alike &= shapes["mode"] == pdfium.FPDF_TEXTRENDERMODE_FILL
    # Text may be drawn on something else that lies on the rectangle.
    between = boxes[is_later & ~is_text & (shapes["kind"] != FORM) & _overlap(boxes, boxes[cover])]
    is_alike[is_alike] = ~_touches(boxes[is_alike], between)
    return ~is_later | is_alike


def shown_glyphs(glyphs: Table, shapes: Table, points: Table, is_on: Mask, crop: Box) -> Table:
    """The characters that are inside the crop box and their clip, painted, and not covered."""
    if is_on.all() and is_plain(shapes, crop):
        return glyphs
    low = np.maximum(shapes["clip"][:, :2], crop[:2])
    high = np.minimum(shapes["clip"][:, 2:], crop[2:])
    is_shown = is_on & ~_is_inkless(shapes, is_on)
    is_cut = ((shapes["box"][:, :2] < low) | (shapes["box"][:, 2:] > high)).any(axis=1)
    is_cut &= shapes["kind"] == TEXT
    covers = _covers(shapes, points, is_on) if len(points) else []
    if not covers and is_shown.all() and not is_cut.any():
        return glyphs
    own = glyphs["shape"]
    shown = is_shown[own]
    if covers or is_cut.any():
        # A character's box has room above and beside it, so only its middle half counts.
        boxes = glyphs["box"]
        spare = (boxes[:, 2:] - boxes[:, :2]) / 4
        starts, stops = boxes[:, :2] + spare, boxes[:, 2:] - spare
        shown &= ~is_cut[own] | ((stops >= low[own]) & (starts <= high[own])).all(axis=1)
        for index in covers:
            start = np.maximum(shapes["box"][index, :2], low[index])
            stop = np.minimum(shapes["box"][index, 2:], high[index])
            shown &= ~_is_lost_in(shapes, index)[own] | ((starts < start) | (stops > stop)).any(
                axis=1
            )
    return glyphs[shown | (own < 0)]


def glyphs_on(page: pypdfium2.PdfPage, shapes: Table) -> Table:
    if not (text_page := pdfium.FPDFText_LoadPage(page)):
        raise pypdfium2.PdfiumError("no text page")
    glyphs = glyphs_of(ctypes.addressof(text_page.contents), shapes)
    pdfium.FPDFText_ClosePage(text_page)
    return glyphs


def visible_glyphs(
    page: pypdfium2.PdfPage, shapes: Table, points: Table, is_on: Mask, crop: Box
) -> Table:
    """PDFium drops a character that repeats one in its place, even if only the repeat shows.

    So where a figure was whited out and typed again, the page is read without the old one too.
    """
    glyphs = glyphs_on(page, shapes)
    shown = shown_glyphs(glyphs, shapes, points, is_on, crop) if len(glyphs) else glyphs
    if len(shown) == len(glyphs):
        return glyphs
    before, after = (
        np.bincount(own["shape"] + 1, minlength=len(shapes) + 1) for own in (glyphs, shown)
    )
    is_cut = (after < before)[1:]
    for handle in shapes["handle"][is_cut].tolist():
        pdfium.FPDFPageObj_SetIsActive(_object(handle), False)
    rest = glyphs_on(page, shapes)
    rest = shown_glyphs(rest, shapes, points, is_on, crop) if len(rest) else rest
    kept = shown[(shown["shape"] >= 0) & is_cut[shown["shape"]]]
    if (rest["shape"] >= 0).sum() + len(kept) <= after[1:].sum():
        return shown
    return np.insert(rest, np.maximum.accumulate(rest["shape"]).searchsorted(kept["shape"]), kept)


def pictured_share(shapes: Table, crop: Box) -> float:
    """How much of the page its pictures cover. A scanner may save a page in strips."""
    boxes = shapes["box"][shapes["kind"] == IMAGE].astype(float)
    sides = np.minimum(boxes[:, 2:], crop[2:]) - np.maximum(boxes[:, :2], crop[:2])
    area = (crop[2] - crop[0]) * (crop[3] - crop[1])
    return float(np.nansum(sides.clip(0).prod(axis=1))) / (area or 1)

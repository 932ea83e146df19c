"""What a page says by drawing: boxes with or without a tick, and pictures."""

import ctypes
import zlib

import numpy as np
import pypdfium2.raw as pdfium

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._parts import packed_identity
from multiseg.io.readers.documents.pdf._page import Box, Table
from multiseg.io.readers.documents.pdf._visible import FILLED, IMAGE, PATH, WHITE, Mask

# In points. A smaller square is a bullet, and a larger one a frame.
_SMALLEST_BOX, _LARGEST_BOX = 6.5, 17
# A page with more is a chart, or a picture that was saved in tiles.
_MOST_BOXES = _MOST_PICTURES = 200
# In its own widths: how far from a box its label may start or end.
_FURTHEST_LABEL = 2.5


def _is_outline(points: Table, box: Box) -> bool:
    """Whether a path runs around its box, as a square or a circle does and a cross does not."""
    x, y = ((points[k] - box[n]) / (box[n + 2] - box[n]) - 0.5 for n, k in enumerate("xy"))
    middles = np.maximum(abs(x[1:] + x[:-1]), abs(y[1:] + y[:-1])) / 2
    is_drawn = points["step"][1:] != pdfium.FPDF_SEGMENT_MOVETO
    return len(points) >= 4 and bool((middles[is_drawn] > 0.3).all())


def _has_label(box: Box, glyphs: Table, is_in_column: bool) -> bool:
    """Nothing is written in it, and words stand at its side, or in its row of a table."""
    left, bottom, right, top = box
    level = glyphs[(bottom - 3 < glyphs["y"]) & (glyphs["y"] < (bottom + top) / 2)]
    level = level[(level["shape"] >= 0) & (level["code"] > 32)]
    gaps = np.maximum(level["box"][:, 0] - right, left - level["box"][:, 2]) / (right - left)
    return len(level) > 2 and -0.1 < gaps.min() < (np.inf if is_in_column else _FURTHEST_LABEL)


def tick_boxes(shapes: Table, points: Table, is_on: Mask, glyphs: Table) -> list[tuple[Box, str]]:
    """A form that was printed or flattened has only paths for these."""
    paths = np.flatnonzero((shapes["kind"] == PATH) & is_on)
    boxes = shapes["box"][paths]
    width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    is_square = (abs(width - height) < 1) & (width > _SMALLEST_BOX) & (width < _LARGEST_BOX)
    if not 0 < is_square.sum() <= _MOST_BOXES:
        return []
    found = []
    middles, owners = (boxes[:, :2] + boxes[:, 2:]) / 2, np.ascontiguousarray(points["shape"])
    is_small = np.maximum(width, height) < 1.5 * _LARGEST_BOX
    is_outline, is_free = is_square.copy(), is_small.copy()
    for at in np.flatnonzero(is_square).tolist():
        own = points[slice(*owners.searchsorted([paths[at], paths[at] + 1]))]
        is_outline[at] = _is_outline(own, boxes[at])
    for at in np.flatnonzero(is_outline).tolist():
        if not is_free[at]:
            continue
        box = boxes[at]
        is_in = is_small & ((box[:2] < middles) & (middles < box[2:])).all(axis=1)
        is_free &= ~is_in
        is_frame = is_in & is_outline & (width > 0.8 * width[at])
        is_ticked = bool((is_in & ~is_frame).any())
        # A square of colour with no mark is a chart's key.
        frames = shapes[paths[is_frame]]
        is_empty = ((frames["mode"] & FILLED == 0) | (frames["colour"] == WHITE)).all()
        is_drawn = (is_ticked or is_empty) and (frames["mode"] > 0).any()
        is_in_column = (is_outline & ~is_in & (abs(boxes[:, 0] - box[0]) < 1)).any()
        if is_drawn and _has_label(box, glyphs, is_in_column):
            found.append((tuple(box.tolist()), TICKS[is_ticked]))
    return found


def picture_identities(shapes: Table) -> list[str]:
    """The checksum and size of each picture, as the file packs it."""
    found = []
    for handle in shapes["handle"][shapes["kind"] == IMAGE][:_MOST_PICTURES].tolist():
        picture = ctypes.cast(handle, pdfium.FPDF_PAGEOBJECT)
        data = ctypes.create_string_buffer(pdfium.FPDFImageObj_GetImageDataRaw(picture, None, 0))
        pdfium.FPDFImageObj_GetImageDataRaw(picture, data, len(data))
        found.append(packed_identity(zlib.crc32(data), len(data)))
    return found

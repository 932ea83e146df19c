"""Copy what PDFium knows of a page into arrays.

Through ctypes, one call costs more than PDFium spends on a character, and a character takes four.
The functions come as addresses from pypdfium2, so nothing is linked.
"""

import ctypes

import numpy as np
import pypdfium2.raw as pdfium

from libc.math cimport INFINITY, isfinite
from libc.string cimport memcmp

ctypedef void* Handle

cdef struct Matrix:
    float a, b, c, d, e, f

cdef packed struct Box:
    float left, bottom, right, top

cdef packed struct Shape:
    size_t handle
    int kind, parent, content_id, mode, look
    unsigned int colour
    unsigned char is_artifact, is_blended
    Box box, clip

# How text is set. Shapes that are alike in all of it have one number for it.
cdef packed struct Look:
    size_t font
    int mode
    float size, a, b, c, d

cdef packed struct Point:
    int shape, step
    float x, y

cdef packed struct Glyph:
    unsigned int code
    int shape
    float x, y
    Box box

SHAPE = np.dtype([
    ("handle", np.uintp), ("kind", "i4"), ("parent", "i4"), ("content_id", "i4"), ("mode", "i4"),
    ("look", "i4"), ("colour", "u4"), ("is_artifact", "?"), ("is_blended", "?"),
    ("box", "f4", 4), ("clip", "f4", 4),
])
LOOK = np.dtype([("font", np.uintp), ("mode", "i4"), ("size", "f4"), ("matrix", "f4", 4)])
POINT = np.dtype([("shape", "i4"), ("step", "i4"), ("x", "f4"), ("y", "f4")])
GLYPH = np.dtype([("code", "u4"), ("shape", "i4"), ("x", "f4"), ("y", "f4"), ("box", "f4", 4)])

cdef enum:
    TEXT = 1
    PATH = 2
    FORM = 5
    # A path with more points than this is a drawing, and neither a table's rules nor a frame.
    MOST_POINTS = 4000
    MOST_CLIP_POINTS = 64
    DEEPEST_ELEMENT = 40
    # As in _visible.py, which looks closely at the pages that are not plain.
    PALE = 0x03030300
    THICKEST_RULE = 4
    MOST_FILLED = 200


cdef size_t address(str name) except 0:
    return ctypes.cast(getattr(pdfium, name), ctypes.c_void_p).value


ctypedef int (*Count)(Handle) noexcept nogil
ctypedef int (*CountAt)(Handle, int) noexcept nogil
ctypedef Handle (*Get)(Handle) noexcept nogil
ctypedef Handle (*GetAt)(Handle, int) noexcept nogil
ctypedef Handle (*GetAtLong)(Handle, unsigned long) noexcept nogil
ctypedef Handle (*GetAtBoth)(Handle, int, int) noexcept nogil
ctypedef int (*Fill)(Handle, void*) noexcept nogil
ctypedef int (*FillTwo)(Handle, void*, void*) noexcept nogil
ctypedef int (*FillFour)(Handle, void*, void*, void*, void*) noexcept nogil
ctypedef int (*FillAt)(Handle, int, void*) noexcept nogil
ctypedef int (*FillTwoAt)(Handle, int, void*, void*) noexcept nogil
ctypedef unsigned long (*FillText)(Handle, void*, unsigned long) noexcept nogil
ctypedef int (*FillName)(Handle, void*, unsigned long, unsigned long*) noexcept nogil

cdef Count count_on_page = <Count>address("FPDFPage_CountObjects")
cdef GetAt on_page = <GetAt>address("FPDFPage_GetObject")
cdef Count count_in_form = <Count>address("FPDFFormObj_CountObjects")
cdef GetAtLong in_form = <GetAtLong>address("FPDFFormObj_GetObject")
cdef Count kind_of = <Count>address("FPDFPageObj_GetType")
cdef Fill matrix_of = <Fill>address("FPDFPageObj_GetMatrix")
cdef FillFour bounds_of = <FillFour>address("FPDFPageObj_GetBounds")
cdef FillFour colour_of = <FillFour>address("FPDFPageObj_GetFillColor")
cdef Count is_blended = <Count>address("FPDFPageObj_HasTransparency")
cdef Count content_id_of = <Count>address("FPDFPageObj_GetMarkedContentID")
cdef Count count_marks = <Count>address("FPDFPageObj_CountMarks")
cdef GetAtLong mark_at = <GetAtLong>address("FPDFPageObj_GetMark")
cdef FillName name_of_mark = <FillName>address("FPDFPageObjMark_GetName")
cdef Get clip_of = <Get>address("FPDFPageObj_GetClipPath")
cdef Count count_clips = <Count>address("FPDFClipPath_CountPaths")
cdef CountAt count_clip_points = <CountAt>address("FPDFClipPath_CountPathSegments")
cdef GetAtBoth clip_point_at = <GetAtBoth>address("FPDFClipPath_GetPathSegment")
cdef Get font_of = <Get>address("FPDFTextObj_GetFont")
cdef Fill size_of = <Fill>address("FPDFTextObj_GetFontSize")
cdef Count text_mode_of = <Count>address("FPDFTextObj_GetTextRenderMode")
cdef FillTwo path_mode_of = <FillTwo>address("FPDFPath_GetDrawMode")
cdef Count count_points = <Count>address("FPDFPath_CountSegments")
cdef GetAt point_at = <GetAt>address("FPDFPath_GetPathSegment")
cdef FillTwo place_of = <FillTwo>address("FPDFPathSegment_GetPoint")
cdef Count step_of = <Count>address("FPDFPathSegment_GetType")
cdef Count count_glyphs = <Count>address("FPDFText_CountChars")
cdef CountAt code_at = <CountAt>address("FPDFText_GetUnicode")
cdef CountAt is_generated = <CountAt>address("FPDFText_IsGenerated")
cdef GetAt shape_at = <GetAt>address("FPDFText_GetTextObject")
cdef FillTwoAt origin_at = <FillTwoAt>address("FPDFText_GetCharOrigin")
cdef FillAt box_at = <FillAt>address("FPDFText_GetLooseCharBox")
cdef Count count_roots = <Count>address("FPDF_StructTree_CountChildren")
cdef GetAt root_at = <GetAt>address("FPDF_StructTree_GetChildAtIndex")
cdef Count count_children = <Count>address("FPDF_StructElement_CountChildren")
cdef GetAt child_at = <GetAt>address("FPDF_StructElement_GetChildAtIndex")
cdef CountAt content_id_at = <CountAt>address("FPDF_StructElement_GetChildMarkedContentID")
cdef FillText role_of = <FillText>address("FPDF_StructElement_GetType")

cdef bytes ARTIFACT = "Artifact\0".encode("utf-16-le")
cdef Box NOWHERE = Box(INFINITY, INFINITY, -INFINITY, -INFINITY)
cdef Box EVERYWHERE = Box(-INFINITY, -INFINITY, INFINITY, INFINITY)


cdef Matrix product(Matrix m, Matrix n) noexcept:
    return Matrix(
        m.a * n.a + m.b * n.c, m.a * n.b + m.b * n.d,
        m.c * n.a + m.d * n.c, m.c * n.b + m.d * n.d,
        m.e * n.a + m.f * n.c + n.e, m.e * n.b + m.f * n.d + n.f,
    )


cdef Box widened(Box box, float x, float y, Matrix m) noexcept:
    x, y = m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f
    return Box(min(box.left, x), min(box.bottom, y), max(box.right, x), max(box.top, y))


cdef Box bounds(Handle handle, Matrix m) noexcept:
    cdef float left = 0, bottom = 0, right = 0, top = 0
    bounds_of(handle, &left, &bottom, &right, &top)
    cdef Box box = widened(widened(NOWHERE, left, bottom, m), right, top, m)
    return widened(widened(box, left, top, m), right, bottom, m)


cdef Box clipped(Box box, Handle handle, Matrix m) noexcept:
    cdef Handle clip = clip_of(handle)
    cdef Box own
    cdef float x = 0, y = 0
    cdef int path, n_points, index
    for path in range(count_clips(clip)):
        n_points = count_clip_points(clip, path)
        if 0 < n_points <= MOST_CLIP_POINTS:
            own = NOWHERE
            for index in range(n_points):
                place_of(clip_point_at(clip, path, index), &x, &y)
                own = widened(own, x, y, m)
            box = Box(
                max(box.left, own.left), max(box.bottom, own.bottom),
                min(box.right, own.right), min(box.top, own.top),
            )
    return box


cdef bint is_artifact(Handle handle) noexcept:
    cdef char name[18]
    cdef unsigned long length = 0
    cdef int index
    for index in range(count_marks(handle)):
        if name_of_mark(mark_at(handle, index), name, 18, &length) and length == 18:
            if memcmp(name, <char*>ARTIFACT, 18) == 0:
                return True
    return False


cdef add_points(bytearray points, Handle path, int shape, Matrix m):
    cdef int n_points = count_points(path), index
    cdef float x = 0, y = 0
    cdef Handle segment
    cdef Point point
    for index in range(n_points if n_points <= MOST_POINTS else 0):
        segment = point_at(path, index)
        place_of(segment, &x, &y)
        point = Point(shape, step_of(segment), m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f)
        points += (<char*>&point)[:sizeof(Point)]


cdef add_shape(
    bytearray shapes, bytearray points, dict looks, Handle handle, Shape* outer, int parent,
    Matrix m,
):
    """A shape in a form takes that form's place, clip and marks."""
    cdef Shape shape = outer[0]
    cdef Look look
    cdef Matrix own = Matrix(1, 0, 0, 1, 0, 0)
    cdef unsigned int red = 0, green = 0, blue = 0, alpha = 255
    cdef int fills = 0, strokes = 0, index = len(shapes) // sizeof(Shape), inner
    matrix_of(handle, &own)
    own = product(own, m)
    colour_of(handle, &red, &green, &blue, &alpha)
    shape.handle, shape.kind, shape.parent = <size_t>handle, kind_of(handle), parent
    shape.colour = red << 24 | green << 16 | blue << 8 | alpha
    shape.box, shape.clip = bounds(handle, m), clipped(outer.clip, handle, m)
    shape.is_blended |= is_blended(handle) != 0
    if shape.content_id < 0:
        shape.content_id = content_id_of(handle)
    if shape.content_id < 0:
        shape.is_artifact |= is_artifact(handle)
    if shape.kind == TEXT:
        shape.mode = text_mode_of(handle)
        look = Look(<size_t>font_of(handle), shape.mode, 0, own.a, own.b, own.c, own.d)
        size_of(handle, &look.size)
        shape.look = looks.setdefault((<char*>&look)[:sizeof(Look)], len(looks))
    elif shape.kind == PATH:
        path_mode_of(handle, &fills, &strokes)
        shape.mode = (fills != 0) + 2 * (strokes != 0)
        add_points(points, handle, index, own)
    shapes += (<char*>&shape)[:sizeof(Shape)]
    if shape.kind == FORM:
        for inner in range(count_in_form(handle)):
            add_shape(shapes, points, looks, in_form(handle, inner), &shape, index, own)


def shapes_of(size_t page):
    """All that a page draws, in order and in its coordinates; its paths' points; its looks."""
    cdef bytearray shapes = bytearray(), points = bytearray()
    cdef dict looks = {}
    cdef Shape outer = Shape(0, 0, -1, -1, 0, 0, 0, 0, 0, NOWHERE, EVERYWHERE)
    cdef Matrix same = Matrix(1, 0, 0, 1, 0, 0)
    cdef int index
    for index in range(count_on_page(<Handle>page)):
        add_shape(shapes, points, looks, on_page(<Handle>page, index), &outer, -1, same)
    listed = np.frombuffer(b"".join(looks), LOOK)
    return np.frombuffer(shapes, SHAPE), np.frombuffer(points, POINT), listed


cdef bint overlaps(Box a, Box b) noexcept:
    return a.left <= b.right and b.left <= a.right and a.bottom <= b.top and b.bottom <= a.top


cdef bint holds(Box a, Box b) noexcept:
    return a.left <= b.left and b.right <= a.right and a.bottom <= b.bottom and b.top <= a.top


def is_plain(table, crop):
    """Whether all text surely shows: in ink, uncut, and with no filled shape to lose it in."""
    cdef const unsigned char[::1] data = table.view(np.uint8)
    cdef Py_ssize_t n = len(table), at, other, n_filled = 0
    cdef const Shape* shapes = <const Shape*>&data[0] if n else NULL
    cdef const Shape* own
    cdef Box page = Box(crop[0], crop[1], crop[2], crop[3])
    for at in range(n):
        own = shapes + at
        if own.kind == TEXT:
            if own.mode != 0 or own.colour & 0xFF == 0 or own.colour | PALE == 0xFFFFFFFFU:
                return False
            if not (holds(own.clip, own.box) and holds(page, own.box)):
                return False
        elif own.kind == PATH and own.mode & 1:
            if min(own.box.right - own.box.left, own.box.top - own.box.bottom) <= THICKEST_RULE:
                continue
            n_filled += 1
            if n_filled > MOST_FILLED:
                return False
            for other in range(n):
                if shapes[other].kind == TEXT and overlaps(shapes[other].box, own.box):
                    if other < at or shapes[other].colour == own.colour:
                        return False
    return True


def glyphs_of(size_t text_page, shapes):
    """A page's characters. The blanks and line ends that PDFium adds have the shape -1."""
    cdef Handle page = <Handle>text_page, handle, last = NULL
    cdef int n_glyphs = max(count_glyphs(page), 0), index, shape = -1
    cdef bytearray data = bytearray(n_glyphs * sizeof(Glyph))
    cdef Glyph* glyphs = <Glyph*><char*>data
    cdef dict places = dict(zip(shapes["handle"].tolist(), range(len(shapes))))
    cdef double x = 0, y = 0
    cdef float edges[4]
    for index in range(n_glyphs):
        glyphs[index].code, glyphs[index].shape = code_at(page, index), -1
        if is_generated(page, index) == 1 or not box_at(page, index, edges):
            continue
        handle = shape_at(page, index)
        if handle != last:
            last, shape = handle, places.get(<size_t>handle, -1)
        origin_at(page, index, &x, &y)
        if not isfinite(x + y + edges[0] + edges[1] + edges[2] + edges[3]):
            continue
        glyphs[index].shape, glyphs[index].x, glyphs[index].y = shape, x, y
        glyphs[index].box = Box(edges[0], edges[3], edges[2], edges[1])
    return np.frombuffer(data, GLYPH)


cdef tuple element(Handle handle, int place, int depth):
    cdef char name[64]
    cdef unsigned long length = role_of(handle, name, 64)
    cdef int n_children = count_children(handle), index, content_id
    cdef list children = []
    cdef Handle child
    for index in range(n_children if depth < DEEPEST_ELEMENT else 0):
        child = child_at(handle, index)
        if child != NULL:
            children.append(element(child, index, depth + 1))
        elif (content_id := content_id_at(handle, index)) >= 0:
            children.append(content_id)
    role = name[:length - 2].decode("utf-16-le", "replace") if 2 <= length <= 64 else ""
    return role, place, n_children, children


def elements_of(size_t tree):
    """The part of a structure tree that is on one page.

    An element is its role, its place in its parent, its number of children on any page, and
    those on this one: elements, and the ids of marked content.
    """
    cdef list roots = []
    cdef Handle root
    cdef int index
    for index in range(count_roots(<Handle>tree)):
        root = root_at(<Handle>tree, index)
        if root != NULL:
            roots.append(element(root, index, 0))
    return roots

"""Walk through a story's paragraphs, and find the pieces that a reader of each sees."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Protocol

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._symbols import drawn, symbol
from multiseg.io.readers.documents.word._drawings import (
    LETTERED,
    PICTURES,
    drawing_link,
    is_hidden_shape,
    lettering,
    picture_identity,
)
from multiseg.io.readers.documents.word._equations import equation_text, runs_into
from multiseg.io.readers.documents.word._fields import link_target, shown_by, target_of
from multiseg.io.readers.documents.word._markup import MC, OFF, M, R, W, child
from multiseg.io.readers.documents.word._model import Field, Paragraph, Piece, PieceKind, Story
from multiseg.io.readers.documents.word._package import Package
from multiseg.io.readers.documents.word._styles import Look, Styles

_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_RUN, _TEXT, _RUN_PROPERTIES = W + "r", W + "t", W + "rPr"
_CHARACTERS = {
    W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-",
    W + "softHyphen": "\xad",
}  # fmt: skip
_REFERENCES: dict[str, PieceKind] = {
    W + "footnoteReference": "footnote", W + "endnoteReference": "endnote",
    W + "commentReference": "comment",
}  # fmt: skip
_DRAWINGS = (W + "drawing", W + "pict", W + "object", MC + "AlternateContent", W + "txbxContent")
# A fallback repeats its text box for older programs, and a reading lies beside the body.
UNREAD = frozenset({W + "pPr", W + "rPr", W + "rt", W + "sdtPr", MC + "Fallback"})
# Word itself nests no more fields than this.
_MOST_FIELDS = 20


class File(Protocol):
    package: Package
    styles: Styles

    def is_on_bare_paper(self, run: Any, style: str | None) -> bool: ...
    def story(self, element: Any, part: str) -> Story: ...
    def referenced(self, kind: str, key: str | None) -> list[Story]: ...


def _in_drawing(element: Any) -> Iterator[Any]:
    if element.tag == W + "txbxContent" or element.tag in LETTERED or element.tag in PICTURES:
        yield element
    elif element.tag not in UNREAD and not is_hidden_shape(element):
        for inner in element:
            yield from _in_drawing(inner)


def _is_only_text(alternatives: Any) -> bool:
    """Word writes an emoji as a choice that only it understands, and as plain text beside it."""
    return child(child(alternatives, MC + "Fallback"), _TEXT) is not None


def _space_fractions(pieces: list[Piece]) -> None:
    """A formula stands clear of a figure that was typed beside it, as in 3 1/2."""

    def has_fraction(piece: Piece) -> bool:
        return piece.kind in ("equation", "field") and "/" in piece.text

    for a, b in pairwise([piece for piece in pieces if piece.text]):
        if runs_into(a.text, b.text):
            if has_fraction(b) and a.text[-1].isdecimal():
                b.text = " " + b.text
            elif has_fraction(a) and b.text[0].isdecimal():
                a.text += " "


class Runs:
    """It holds the fields that are open, since those go on from one paragraph to the next."""

    def __init__(self, file: File, part: str) -> None:
        self._file, self._part = file, part
        self._fields: tuple[Field, ...] = ()
        self._field_link = ""
        self._pieces: list[Piece] = []
        self._style: str | None = None
        self._bare_fields: list[tuple[Field, Piece]] = []
        self._has_equation = False

    def fill(self, paragraph: Paragraph) -> None:
        self._pieces, self._style = paragraph.pieces, paragraph.format.style
        self._walk(paragraph.element, "")
        if self._bare_fields:
            paragraph.bare_fields, self._bare_fields = self._bare_fields, []
        if self._has_equation or paragraph.bare_fields:
            _space_fractions(self._pieces)
            self._has_equation = False
        for field in self._fields:
            # A field that is never closed must not hide the rest of the document.
            field.spans_paragraphs, field.is_in_code = True, False
        self._field_link = ""

    def _walk(self, element: Any, link: str) -> None:
        for inner in element:
            tag = inner.tag
            if tag == _RUN:
                self._run(inner, link)
            elif tag in UNREAD:
                continue
            elif tag == W + "hyperlink":
                address = self._file.package.target(self._part, inner.get(R + "id"))
                self._walk(inner, link_target(address, inner.get(W + "anchor", "")))
            elif tag in (M + "oMath", M + "oMathPara"):
                self._add("equation", equation_text(inner), inner, Look(), link)
                self._has_equation = True
            elif tag == W + "txbxContent":
                self._drawing(inner, Look(), link)
            elif tag == W + "sdt":
                first = len(self._pieces)
                self._walk(inner, link)
                self._tick(child(child(inner, W + "sdtPr"), _W14 + "checkbox"), first)
            else:
                self._walk(inner, link)

    def _tick(self, box: Any, first: int) -> None:
        """A check box may be drawn with any character of any font."""
        if box is not None:
            state = child(box, _W14 + "checked")
            for piece in self._pieces[first:]:
                if len(piece.text) == 1 and piece.text not in (" ", *TICKS.values()):
                    piece.text = TICKS[state is not None and state.get(_W14 + "val") not in OFF]

    def _add(self, kind: PieceKind, text: str, element: Any, look: Look, link: str) -> Piece:
        if self._fields and kind != "field":
            if any(field.is_in_code for field in self._fields):
                kind, text = "field", ""
            elif text:
                self._fields[-1].has_result = True
        piece = Piece(kind, text, element, look, link or self._field_link, self._fields)
        self._pieces.append(piece)
        return piece

    def _run(self, run: Any, link: str) -> None:
        look = None
        for inner in run:
            tag = inner.tag
            if look is None:
                properties = inner if tag == _RUN_PROPERTIES else None
                look = self._file.styles.look_of(properties, self._style)
                if look.is_white and self._file.is_on_bare_paper(run, self._style):
                    look = look._replace(is_blotted=True)
            if tag == _RUN_PROPERTIES:
                continue
            if tag == _TEXT:
                if not look.is_hidden and (text := inner.text):
                    text = " " * len(text) if look.is_blotted else drawn(text, look.symbol_font)
                    self._add("text", text, inner, look, link)
            elif tag in (W + "fldChar", W + "instrText"):
                self._field(inner, look, link)
            elif not look.is_hidden or tag == W + "commentReference":
                self._other(inner, look, link)

    def _other(self, element: Any, look: Look, link: str) -> None:
        tag = element.tag
        if tag in _CHARACTERS:
            self._add("character", _CHARACTERS[tag], element, look, link)
        elif tag == W + "sym":
            text = symbol(element.get(W + "char", ""), element.get(W + "font", ""))
            self._add("character", text, element, look, link)
        elif tag in _REFERENCES:
            stories = self._file.referenced(_REFERENCES[tag], element.get(W + "id"))
            self._add(_REFERENCES[tag], "", element, look, link).stories = stories
        elif tag in (W + "footnoteRef", W + "endnoteRef"):
            self._add("note mark", "", element, look, link)
        elif tag == W + "ruby" or (tag == MC + "AlternateContent" and _is_only_text(element)):
            shown = element.iterchildren(W + "rubyBase", MC + "Fallback")
            text = "".join(t.text or "" for holder in shown for t in holder.iter(_TEXT))
            sounds = (t.text or "" for rt in element.iterchildren(W + "rt") for t in rt.iter(_TEXT))
            self._add("character", text, element, look, link).reading = "".join(sounds).strip()
        elif tag in _DRAWINGS:
            self._drawing(element, look, link)

    def _drawing(self, element: Any, look: Look, link: str) -> None:
        source, found = (self._file.package, self._part), list(_in_drawing(element))
        piece = self._add("drawing", "", element, look, link or drawing_link(element, *source))
        piece.stories = [
            self._file.story(e, self._part) for e in found if e.tag == W + "txbxContent"
        ]
        identities = (picture_identity(e, *source) for e in found if e.tag in PICTURES)
        piece.pictures = list(filter(None, identities))
        piece.lettering = [
            line
            for inner in found
            if inner.tag in LETTERED
            for line in lettering(inner, *source)
            if line.strip()
        ]

    def _field(self, element: Any, look: Look, link: str) -> None:
        step = element.get(W + "fldCharType")
        if step == "begin":
            self._fields = (*self._fields[-_MOST_FIELDS:], Field(element))
        if not self._fields:
            return
        field = self._fields[-1]
        piece = self._add("field", "", element, look, link)
        if step is None and field.is_in_code:
            field.code += element.text or ""
        elif step in ("separate", "end"):
            field.is_in_code = False
            if step == "end":
                field.is_closed, self._fields = True, self._fields[:-1]
                is_seen = not (look.is_hidden or any(outer.is_in_code for outer in self._fields))
                if is_seen and not field.has_result:
                    piece.text = shown_by(field)
                    self._bare_fields.append((field, piece))
            self._field_link = next(filter(None, map(target_of, self._fields)), "")

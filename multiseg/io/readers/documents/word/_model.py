"""Paragraphs and tables, with the markup that each bit of their text comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from multiseg.io.readers.documents.word._styles import Format, Look

PieceKind = Literal[
    "text", "character", "equation", "drawing", "footnote", "endnote", "comment", "note mark",
    "field",
]  # fmt: skip
PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")


@dataclass(slots=True, eq=False)
class Field:
    """Text that Word works out, such as a cross-reference. It may span paragraphs."""

    begin: Any
    code: str = ""
    is_in_code: bool = True
    has_result: bool = False
    is_closed: bool = False
    spans_paragraphs: bool = False

    @property
    def name(self) -> str:
        return next(iter(self.code.split(maxsplit=1)), "").upper()


@dataclass(slots=True, eq=False)
class Piece:
    """One child of a run, or an equation. `text` is what it shows.

    For the kind "text", that has one character for each of the element's. A piece of the kind
    "field" is part of a field's frame or code, and the field is the last of its `fields`.
    `stories` are a note's or a comment's content, or a drawing's text boxes.
    """

    kind: PieceKind
    text: str
    element: Any
    look: Look
    link: str = ""
    fields: tuple[Field, ...] = ()
    stories: Sequence["Story"] = ()
    lettering: Sequence[str] = ()
    pictures: Sequence[str] = ()
    reading: str = ""  # printed over its text, as in Japanese


@dataclass(slots=True, eq=False)
class Paragraph:
    """`label` is its number or bullet, and None outside lists."""

    element: Any
    part: str
    format: Format
    label: str | None = None
    depth: int = 0
    pieces: list[Piece] = field(default_factory=list)
    # The fields for which the file holds no result, each with the piece that shows it.
    bare_fields: Sequence[tuple[Field, Piece]] = ()

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])

    @property
    def is_contents(self) -> bool:
        if self.format.is_contents:
            return True
        shown = (piece for piece in self.pieces if piece.text.strip())
        return any(piece.fields for piece in self.pieces) and all(
            any(outer.is_closed and outer.name == "TOC" for outer in piece.fields)
            for piece in shown
        )


@dataclass(slots=True, eq=False)
class Cell:
    column: int
    width: int
    story: "Story"
    # Whether it is part of the merged cell above it, or of that to its left.
    joins_above: bool = False
    joins_left: bool = False


@dataclass(slots=True, eq=False)
class Row:
    element: Any
    cells: list[Cell]
    is_repeated: bool


@dataclass(slots=True, eq=False)
class Table:
    element: Any
    rows: list[Row]
    styles_first_row: bool


@dataclass(slots=True, eq=False)
class Story:
    """The content of the body, a cell, a note, a header or a text box, and its part's name."""

    element: Any
    part: str
    blocks: list[Paragraph | Table]
    # The parts that hold whole other documents, by the number of blocks before each.
    embedded: Sequence[tuple[int, str]] = ()


def paragraphs_of(blocks: Sequence[Paragraph | Table | Row]) -> Iterator[Paragraph]:
    """Those in tables too, but none in notes or text boxes."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        elif isinstance(block, Table):
            yield from paragraphs_of(block.rows)
        else:
            for cell in block.cells:
                yield from paragraphs_of(cell.story.blocks)

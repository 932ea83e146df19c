"""A text's structure: its headings, paragraphs, list items, code and table rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

Kind = Literal["heading", "paragraph", "item", "code", "row"]


class Block(NamedTuple):
    """One heading, paragraph, list item, piece of code or table row.

    Attributes
    ----------
    kind : {"heading", "paragraph", "item", "code", "row"}
    start, stop : int
        Its offsets in the document's text, half-open. Blocks are in order and never overlap.
    level : int
        A heading's level, from 1, or 0 for a line of plain text that only looks like a heading.
        A list item's depth, from 1. For a row, 1 marks its table's header.
    title : str
        A heading's words, without markup.
    """

    kind: Kind
    start: int
    stop: int
    level: int = 0
    title: str = ""


def main_kind(blocks: Sequence[Block], start: int, stop: int) -> Literal["prose", "table", "code"]:
    """What most of the text between two offsets is, not counting headings."""
    first = bisect_right(blocks, start, key=lambda block: block.stop)
    sizes = dict.fromkeys(get_args(Kind), 0)
    for block in blocks[first : bisect_left(blocks, stop, key=lambda block: block.start)]:
        sizes[block.kind] += min(block.stop, stop) - max(block.start, start)
    if max(sizes["row"], sizes["code"]) <= sizes["paragraph"] + sizes["item"]:
        return "prose"
    return "table" if sizes["row"] >= sizes["code"] else "code"


AsideKind = Literal[
    "header", "footer", "page number", "line number", "contents", "comment", "navigation",
    "title", "reading",
]  # fmt: skip


class Aside(NamedTuple):
    """Text that a reader of the file sees, but that is not part of its body.

    Attributes
    ----------
    kind : str
        "header", "footer", "page number", "line number", "contents", "comment", "navigation", a
        web page's "title", or the "reading" that is printed over a word.
    text : str
    offset : int
        Where it stands, as an offset in the document's text.
    page : int or None
        Its page, from 1, in a format that has pages.
    targets : tuple of str
        Where its links lead.
    """

    kind: AsideKind
    text: str
    offset: int = 0
    page: int | None = None
    targets: tuple[str, ...] = ()


class Picture(NamedTuple):
    """A picture that stands near ``offset`` in the text. Equal ones have the same ``identity``."""

    offset: int
    identity: str


class MergedCell(NamedTuple):
    """A table's cell that starts at ``offset`` in the text, and covers the empty ones after it."""

    offset: int
    n_columns: int
    n_rows: int


class Link(NamedTuple):
    """Words that lead to a ``target``, from ``start`` to ``stop`` in the document's text."""

    start: int
    stop: int
    target: str

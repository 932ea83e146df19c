"""Lay the parts of a page, a Word file or a PDF out as one text with its blocks."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, NamedTuple

from multiseg.io.files import limits
from multiseg.text import (
    Aside,
    AsideKind,
    Block,
    Kind,
    Link,
    MergedCell,
    Picture,
    cell_spans,
    guess_headings,
)

# A longer "heading" is a paragraph in a heading's style, or follows a tag that was left open.
_LONGEST_HEADING = 300
# A row with more text than this in several paragraphs is a page's layout, and no data.
_LONGEST_ROW = 1000
_MOST_BLOCKS_IN_CELL = 8
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


@dataclass(slots=True)
class Merge:
    """A row's cell that covers others."""

    column: int
    n_columns: int
    n_rows: int = 1


@dataclass(slots=True)
class Part:
    """A block with its own text, which is never blank."""

    kind: Kind
    text: str
    level: int = 0
    # The offset in `text` at which each of its pages starts, with that page's number from 0.
    pages: Sequence[tuple[int, int]] = ()
    _: KW_ONLY
    # The words and the target of each link, in order. Words with no target are passed over,
    # so that a link is not taken for the same words before it.
    links: Sequence[tuple[str, str]] = ()
    # What it is, if it is not part of the body. A picture's text is its identity.
    aside: AsideKind | Literal["picture"] | None = None
    inline_code: Sequence[str] = ()
    merged: Sequence[Merge] = ()


class Assembled(NamedTuple):
    text: str
    blocks: list[Block] | None
    page_starts: list[int] | None
    asides: tuple[Aside, ...] = ()
    links: tuple[Link, ...] = ()
    had_revisions: bool = False
    pictures: tuple[Picture, ...] = ()
    inline_code: tuple[str, ...] = ()
    merged_cells: tuple[MergedCell, ...] = ()


def row_text(cells: Iterable[str]) -> str:
    """A row as Markdown writes it, so that an empty cell keeps the later ones in place."""
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def packed_identity(checksum: int, size: int) -> str:
    """What a picture with no short address is known by: the CRC-32 and size of its data."""
    return f"{checksum:08x}-{size}"


def is_layout(cells: Sequence[Sequence[Part]]) -> bool:
    """Whether a row only arranges other blocks on the page."""
    parts = [part for cell in cells for part in cell]
    return (
        len(cells) == 1
        or any(len(cell) > _MOST_BLOCKS_IN_CELL for cell in cells)
        or any(part.kind == "row" or (part.kind == "code" and "\n" in part.text) for part in parts)
        or any(len(cell) > 1 and any(part.kind == "heading" for part in cell) for cell in cells)
        or any(len(cell) > 1 and sum(len(p.text) for p in cell) > _LONGEST_ROW for cell in cells)
    )


def numeral(number: int, style: str) -> str:
    """A list item's number in the style of "1", "a", "A", "i" or "I"."""
    if style in ("a", "A") and 0 < number <= 26 * 4:
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    if style in ("i", "I") and 0 < number < 4000:
        letters = ""
        for value, symbol in _ROMAN:
            count, number = divmod(number, value)
            letters += symbol * count
        return letters if style == "i" else letters.upper()
    return str(number)


def _with_guessed_headings(parts: Sequence[Part]) -> Iterator[Part]:
    body = [index for index, part in enumerate(parts) if not part.aside]
    guesses = guess_headings([parts[index].text.strip() for index in body])
    headings = {body[index]: guess for index, guess in guesses.items()}
    for index, part in enumerate(parts):
        if index not in headings or part.kind not in ("paragraph", "item"):
            yield part
            continue
        level, length = headings[index]
        rest = part.text[length:].lstrip()
        yield Part(
            "heading", part.text[:length], level, part.pages[:1], links=() if rest else part.links
        )
        if rest:
            moved = len(part.text) - len(rest)
            yield replace(part, text=rest, pages=[(max(at - moved, 0), p) for at, p in part.pages])


def _links(part: Part, start: int) -> Iterator[Link]:
    position = 0
    for words, target in part.links:
        if (found := part.text.find(words, position)) < 0:
            words, found = "", position
        position = found + len(words)
        if target:
            yield Link(start + found, start + position, target)


def _merged_cells(row: Part, start: int) -> Iterator[MergedCell]:
    cells = cell_spans(row.text, 0, len(row.text))
    return (MergedCell(start + cells[m.column][0], m.n_columns, m.n_rows) for m in row.merged)


def assemble(parts: Sequence[Part], n_pages: int = 0) -> Assembled:
    limits.check_unit_count(len(parts))
    has_headings = any(part.kind == "heading" and not part.aside for part in parts)
    asides: list[Aside] = []
    links: list[Link] = []
    pictures: list[Picture] = []
    merged: list[MergedCell] = []
    pieces: list[str] = []
    blocks: list[Block] = []
    turns: list[tuple[int, int]] = []
    position, last_kind = 0, None
    for part in parts if has_headings else _with_guessed_headings(parts):
        if part.aside == "picture":
            pictures.append(Picture(position, part.text))
            continue
        if part.aside:
            number = part.pages[0][1] + 1 if part.pages else None
            targets = tuple([target for _, target in part.links if target])
            asides.append(Aside(part.aside, part.text, position, number, targets))
            continue
        kind, level = part.kind, part.level
        if kind == "heading" and len(part.text) > _LONGEST_HEADING:
            kind, level = "paragraph", 0
        continues = kind == last_kind and (kind == "item" or (kind == "row" and not level))
        gap = "" if last_kind is None else "\n" if continues else "\n\n"
        gap += "  " * (min(level, 9) - 1) if kind == "item" else ""
        start = position + len(gap)
        position, last_kind = start + len(part.text), kind
        title = " ".join(part.text.split()) if kind == "heading" else ""
        pieces += gap, part.text
        blocks.append(Block(kind, start, position, level, title))
        if part.links:
            links += _links(part, start)
        if part.merged:
            merged += _merged_cells(part, start)
        for offset, page in part.pages:
            # A footnote that waited for its paragraph to end turns no page back.
            if not turns or page > turns[-1][0]:
                turns.append((page, start + offset))
    turns.append((n_pages, position))
    page_starts = [turns[bisect_left(turns, (page, 0))][1] for page in range(n_pages)]
    return Assembled(
        "".join(pieces), blocks, page_starts or None, tuple(asides), tuple(links),
        pictures=tuple(pictures), merged_cells=tuple(merged),
        inline_code=tuple(code for part in parts if not part.aside for code in part.inline_code),
    )  # fmt: skip

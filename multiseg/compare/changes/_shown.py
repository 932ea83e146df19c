"""A version's text with its layout taken out. All that is left counts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Self

from multiseg.compare.changes._formats import Formats
from multiseg.text import BULLET, HIDDEN, Block, Document, Link, Markup, Row, table_rows

Span = tuple[int, int]
# Stands for the bar between two cells. It parts words, and is no token.
CELL_WALL = "\u2063"

_RULE = re.compile(r"\n[ \t]*+([-=~^*+#_—─━═])(?:(?: ?\1){2,}+|(?<=[-=])\1?)[ \t\r]*+(?=\n)")
# So many dashes are a rule even where wrapping has run them into a line.
_LONG_DASHES = re.compile(r"--------++")
_BULLETS = re.compile(
    rf"\n([ \t]*+(?:\d{{1,9}}[.)] ++)?)((?:{BULLET.pattern}|[–·\ue000-\uf8ff][ \t]++)++)"
)
_SIGNED_FIGURE = re.compile(r"[-+] [^\w\s]?\d[\d.,]*+ ?\S{0,3}")
# In these blocks every sign counts.
_LITERAL = "code", "row"
_ARITHMETIC = "-*+–·"
_STRUCK = re.compile(r"~~(?<!~~~)(?![\s~])(?:[^~\n]++|~(?!~)|\n(?!\s*\n)){1,999}+(?<!\s)~~")


def _patched(text: str, patches: Iterable[tuple[int, str]]) -> str:
    pieces, position = list[str](), 0
    for start, patch in sorted(patches):
        if start + len(patch) > position:
            pieces += text[position:start], patch[max(position - start, 0) :]
            position = start + len(patch)
    return "".join(pieces) + text[position:]


def _cell_walls(text: str, rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    for row in rows:
        line = text[row.start : row.stop]
        yield (
            row.start,
            line.replace("\\|", HIDDEN + "\0").replace("|", CELL_WALL).replace("\0", "|"),
        )


def _block_at(blocks: Sequence[Block], offset: int) -> Block | None:
    index = bisect_right(blocks, offset, key=attrgetter("start")) - 1
    return blocks[index] if index >= 0 else None


def is_within(blocks: Sequence[Block], offset: int, *kinds: str) -> bool:
    block = _block_at(blocks, offset)
    return block is not None and offset < block.stop and block.kind in kinds


def _rules(text: str, blocks: Sequence[Block], format: str) -> Iterator[tuple[int, str]]:
    """Lines that are drawn with one sign, and the marks around "== A heading =="."""
    for rule in _RULE.finditer(f"\n{text}\n"):
        start = rule.start(1) - 1
        block = _block_at(blocks, start)
        is_underline = block is not None and block.kind == "heading" and block.start < start
        # Elsewhere, a line of underscores is a blank to write on.
        is_rule = len(rule[0].strip()) > 2 and (rule[1] != "_" or format == "markdown")
        if is_underline or (is_rule and not is_within(blocks, start, *_LITERAL)):
            yield rule.start(), " " * (len(rule[0]) - 1)
    for rule in _LONG_DASHES.finditer(text):
        if not is_within(blocks, rule.start(), *_LITERAL):
            yield rule.start(), " " * len(rule[0])


def _equals_signs(text: str, document: Document) -> Iterator[tuple[int, str]]:
    for block in document.blocks:
        if block.kind == "heading" and text[block.start] == text[block.stop - 1] == "=":
            yield block.start, text[block.start : block.stop].replace("=", " ")


def _is_item(text: str, start: int, blocks: Sequence[Block], format: str, formats: Formats) -> bool:
    """Whether a line's first "-", "*" or "+" opens a list's item, and is not part of a sum."""
    block = _block_at(blocks, start)
    if block is None:
        return True
    if format == "markdown" or block.kind != "item":
        is_first = not text[block.start : start].strip(" \t0123456789.)")
        # A bullet that was typed into a Word file is a real one in its PDF.
        return is_first and (block.kind in ("item", "heading") or not formats.are_one)
    before, after = _block_at(blocks, block.start - 1), _block_at(blocks, block.stop + 2)
    runs_on = (
        format == "text"
        and before is not None
        and before.kind in ("paragraph", "heading")
        and not before.level
        and text.count("\n", before.stop, start) == 1
        and text[before.stop - 1].isalnum()
    )
    is_signed = format == "text" and _SIGNED_FIGURE.fullmatch(text, start, block.stop) is not None
    is_signed &= before is None or before.kind != "item"
    return not (runs_on or is_signed) or (
        after is not None and after is not block and after.kind == "item"
    )


def _bullets(text: str, blocks: Sequence[Block], format: str, formats: Formats) -> Iterator[int]:
    lines = [
        found
        for found in _BULLETS.finditer("\n" + text)
        if not is_within(blocks, found.end(), *_LITERAL)
    ]
    for _, same_depth in groupby(lines, key=lambda found: found[1]):
        run = list(same_depth)
        for index, found in enumerate(run):
            start, sign = found.start(2) - 1, found[2][0]
            # In a list of ● and ○, or of + and -, the signs say which items are chosen.
            is_choice = (format == "text" or sign not in _ARITHMETIC) and any(
                {sign, other[2][0]} in ({"●", "○"}, {"+", "-"})
                and text.count("\n", *sorted((start, other.start(2) - 1))) <= 2
                for other in run[max(index - 1, 0) : index + 2]
            )
            if not is_choice and (
                sign not in _ARITHMETIC or _is_item(text, start, blocks, format, formats)
            ):
                yield from (start + k for k, mark in enumerate(found[2]) if not mark.isspace())


@dataclass(frozen=True, eq=False)
class Shown:
    """What a reader sees of a document, at the same offsets.

    Attributes
    ----------
    text : str
        With blanks, or characters that take no room, in the place of markup.
    bullets : list of int
        The offsets of bullets. They stay in `text`, since wrapping can make one of a dash.
    struck : list of (int, int)
        What is struck out, with its marks.
    """

    document: Document
    text: str
    bullets: list[int]
    struck: list[Span]
    rows: list[Row]
    links: Sequence[Link]
    inline_code: Sequence[str]

    @classmethod
    def of(
        cls, document: Document, format: str, formats: Formats, left_out: Sequence[Span] = ()
    ) -> Self:
        text, links, blocks = document.text, document.links, document.blocks
        code: Sequence[str] = document.inline_code
        rows = list(table_rows(text, document.blocks))
        if format == "markdown":
            markup = Markup(text, document.blocks, spell_links=formats.are_one)
            text, links = _patched(text, markup.patches), tuple(markup.links)
            code = markup.inline_code
            walls = (at for row in rows for cell in row.cells for at in (cell[0] - 1, cell[1]))
            patches = [(at, CELL_WALL) for at in walls if document.text[at : at + 1] == "|"]
        else:
            patches = list(_cell_walls(text, rows))
        text = _patched(text, [*patches, *_rules(text, blocks, format)])
        struck = [
            s.span() for s in _STRUCK.finditer(text) if not is_within(blocks, s.start(), "code")
        ]
        patches = [(at, "  ") for start, stop in struck for at in (start, stop - 2)]
        patches += [(start, " " * (stop - start)) for start, stop in left_out]
        text = _patched(text, [*patches, *_equals_signs(text, document)])
        bullets = list(_bullets(text, blocks, format, formats))
        return cls(document, text, bullets, struck, rows, links, code)

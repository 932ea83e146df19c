"""A document's units as a reader should see them, without Markdown's marks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from multiseg.text._blocks import Block
from multiseg.text._document import Document
from multiseg.text._markdown import inline_tokens

if TYPE_CHECKING:
    from markdown_it.token import Token

_OPENING_MARKS = {"heading": re.compile("#{1,6}[ \t]"), "code": re.compile(r"[>\s]*(?:```|~~~)")}
_TABLE_RULE = re.compile(r"\n\|[ :]*---")
# Stands between a block's units while it is parsed. Markdown takes it for a blank.
_SEAM = "\u1680"
# The parser needs more than linear time for some marks, and a longer block is no prose.
_LONGEST_BLOCK = 20_000
_INLINE_MARK = re.compile(r"[*_`\[&\\<]")
_CLOSING_MARKS = re.compile(r"[*_`]++(?:\s++|\Z)")
_LABEL = re.compile(r"^ {0,3}\[([^\]\n]{1,200})\]:", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+>)++ ?", re.MULTILINE)
_BULLET = re.compile(r"\A[-*+](?=\s)")
_FENCE = re.compile(r"^[ \t]*+(?:`{3,}+|~{3,}+)[^`\n]*+\n?", re.MULTILINE)
_RULE = re.compile(r"\A(?:[-*_][ \t]*+){3,}+(?=\s*\Z)")
_ROW_MARKS = re.compile(rf"\n[ \t|:]*+-[-|: \t]*+|\A\|[ \t]*+|[ \t]\|(?=[ \t{_SEAM}]*+$)", re.M)
_UNDERLINE = re.compile(r"\n[ \t]*+([-=~])\1{2,}+\s*+\Z")


def opens_with_mark(document: Document, block: Block) -> bool:
    """Whether a heading or a piece of code is written as Markdown writes it."""
    mark = _OPENING_MARKS.get(block.kind)
    return bool(mark and mark.match(document.text, block.start))


def is_markdown(document: Document) -> bool:
    return (
        (document.name or "").lower().endswith((".md", ".markdown"))
        or any(opens_with_mark(document, block) for block in document.blocks)
        or _TABLE_RULE.search(document.text) is not None
    )


def _words(tokens: Sequence["Token"]) -> Iterator[str]:
    for token in tokens:
        if token.children:  # an image, whose description stands for it
            yield from _words(token.children)
        else:
            yield "\n" if token.type.endswith("break") else token.content


def _without_marks(text: str, kind: str, references: dict[str, Any]) -> str:
    text = _QUOTE_MARKS.sub("", text) if kind != "code" or text.startswith(">") else text
    if kind == "code":
        return _FENCE.sub("", text)
    if kind == "row":
        text = _ROW_MARKS.sub("", text)
    text = _BULLET.sub("•", _RULE.sub("", text))
    if len(text) > _LONGEST_BLOCK or not _INLINE_MARK.search(text) or _LABEL.match(text):
        return text
    return "".join(_words(inline_tokens(text, references)))


def _readable(units: list[str], kind: str, references: dict[str, Any]) -> list[str]:
    """Emphasis and links may run over several units, so a block is parsed whole."""
    units = list(units)
    for index in range(1, len(units)):  # a sentence may be taken to end inside a mark
        before, unit = units[index - 1], units[index]
        if before.endswith("!") and unit.startswith("["):
            units[index - 1 : index + 1] = before[:-1], f"!{unit}"
        elif before == before.rstrip() and (closing := _CLOSING_MARKS.match(unit)):
            units[index - 1 : index + 1] = before + closing[0], unit[closing.end() :]
    bodies = [unit.rstrip() for unit in units]
    blanks = [unit[len(body) :] for unit, body in zip(units, bodies, strict=True)]
    joined = bodies[0] + "".join(
        f"{_SEAM}{blank}{body}" for blank, body in zip(blanks, bodies[1:], strict=False)
    )
    parts = _without_marks(joined, kind, references).split(_SEAM)
    if len(parts) != len(units):  # a unit ends inside a link's address
        parts = [_without_marks(body, kind, references) for body in bodies]
    strip = str.rstrip if kind == "code" and len(units) == 1 else str.strip
    return [strip(part) + blank for part, blank in zip(parts, blanks, strict=True)]


def written_units(document: Document) -> list[str]:
    """Each unit with the blanks that follow it, so that they join to the whole text."""
    offsets = [0, *document.spans[1:, 0].tolist(), len(document.text)] if len(document) else []
    return [document.text[start:stop] for start, stop in pairwise(offsets)]


def readable_units(document: Document) -> list[str]:
    """The `written_units` less their marks. HTML stays text, and so does `~~struck~~`."""
    units, has_marks = written_units(document), is_markdown(document)
    labels = _LABEL.findall(document.text) if has_marks else ()
    references = {" ".join(x.split()).lower().upper(): {"href": "", "title": ""} for x in labels}
    bounds = np.array([(block.start, block.stop) for block in document.blocks]).reshape(-1, 2)
    firsts = np.searchsorted(document.spans[:, 0], bounds).tolist()
    for block, (start, stop) in zip(document.blocks, firsts, strict=True):
        if start == stop:
            continue
        if block.kind == "heading":
            is_whole = stop - start == 1 and document.spans[start, 1] <= block.stop
            if is_whole and block.title and (has_marks or _UNDERLINE.search(units[start])):
                units[start] = block.title + units[start][len(units[start].rstrip()) :]
        elif has_marks:
            units[start:stop] = _readable(units[start:stop], block.kind, references)
    return units

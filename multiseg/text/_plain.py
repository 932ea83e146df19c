"""Guess the blocks of plain text. No other part of the package guesses at structure."""

import re
from collections.abc import Iterator
from itertools import pairwise

from multiseg.text._blocks import Block
from multiseg.text._units import paragraph_spans, unwrapped

_HEADING_WORDS, _HEADING_CHARS = 10, 90
_ITEM = re.compile(r"[-*+•]\s")
_SENTENCE_ENDS = tuple(".?!…。？！؟।\"'”’»)]")
_CLAUSE_ENDS = tuple(",;:，；：")
# Lines this long on average are paragraphs. Shorter ones, with no blank line, are sentences.
_PARAGRAPH_CHARS = 160


def _is_bare(line: str) -> bool:
    return (
        len(line) <= _HEADING_CHARS
        and line[0].isalnum()
        and not line[0].islower()
        and not line.endswith(_SENTENCE_ENDS + _CLAUSE_ENDS)
        and "\n" not in line
        and len(line.split()) <= _HEADING_WORDS
    )


def plain_blocks(text: str) -> Iterator[Block]:
    """The blocks of a text whose lines end in line feeds."""
    paragraphs = paragraph_spans(text).tolist()
    lines = [line for paragraph in paragraphs for line in unwrapped(text, *paragraph)]
    texts = [text[start:stop] for start, stop in lines]
    n_sentences = sum(line.endswith(_SENTENCE_ENDS) for line in texts)
    is_bare = [False, *(3 * n_sentences > len(lines) and _is_bare(line) for line in texts), False]
    gaps = (text.count("\n", a[1], b[0]) for a, b in pairwise(paragraphs))
    has_paragraphs = any(gap > 1 for gap in gaps) or len(text) > _PARAGRAPH_CHARS * len(lines)
    openings = {start for start, _ in paragraphs} if has_paragraphs else set()
    block = None
    for index, ((start, stop), line) in enumerate(zip(lines, texts, strict=True)):
        # Several bare lines in a row are a list, and one at the end heads nothing.
        if is_bare[index : index + 3] == [False, True, False] and index + 1 < len(lines):
            new = Block("heading", start, stop, 0, " ".join(line.split()))
        elif _ITEM.match(line):
            new = Block("item", start, stop, 1)
        elif block is not None and block.kind == "paragraph" and start not in openings:
            block = block._replace(stop=stop)
            continue
        else:
            new = Block("paragraph", start, stop)
        if block is not None:
            yield block
        block = new
    if block is not None:
        yield block

"""Find the blocks of Markdown, at their offsets in the source."""

import re
from collections.abc import Iterator
from itertools import accumulate

from multiseg.text._blocks import Block, Kind
from multiseg.text._units import trimmed

_SURE_MARK = re.compile(r"\n(?:#{1,6}[ \t]|```|~~~|\|[ :]*+---)")
_KINDS: dict[str, Kind] = {
    "heading_open": "heading", "paragraph_open": "paragraph", "html_block": "paragraph",
    "fence": "code", "code_block": "code", "tr_open": "row",
}  # fmt: skip


def looks_like_markdown(text: str) -> bool:
    return _SURE_MARK.search("\n" + text) is not None


def markdown_blocks(text: str) -> Iterator[Block]:
    """The blocks of a text whose lines end in line feeds."""
    from markdown_it import MarkdownIt

    offsets = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    parser = MarkdownIt("commonmark").enable("table")
    tokens, depth = MarkdownIt("commonmark").enable("table").disable("inline").parse(text), 0
    for index, token in enumerate(tokens):
        depth += token.nesting if token.tag == "li" else 0
        if token.map is None or (kind := _KINDS.get(token.type)) is None:
            continue
        level, title = 0, ""
        if kind == "heading":
            parts = parser.parseInline(tokens[index + 1].content)[0].children or []
            level = int(token.tag[1])
            title = "".join(part.content for part in parts if part.type != "html_inline")
        elif kind == "row":
            level = int(tokens[index - 1].type == "thead_open")
        elif kind == "paragraph" and depth:
            kind, level = "item", depth
        for start, stop in trimmed(text, offsets[token.map[0]], offsets[token.map[1]]):
            yield Block(kind, start, stop, level, title.strip())

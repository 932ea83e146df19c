"""Find the blocks of Markdown, at their offsets in the source."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from multiseg.text._blocks import Block, Kind
from multiseg.text._lines import paragraphs_in
from multiseg.text._units import trimmed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

# Tokens take far more memory than text, so the parser sees this much at a time.
_WINDOW_CHARS = 100_000
# Lists and quotes are followed this deep, where a list takes two steps. Deeper ones are prose.
_DEEPEST = 40
# More than three tildes under a line of text are the underline of a plain heading.
_SURE_MARK = re.compile(
    r"\n(?: {0,3}(?:#{1,6}[ \t]|```|~~~(?!~))|\n~~~|[ |:]{0,6}+-++[ :]*+\|[-:| ]*+(?:\n|\Z))"
)
_UNDERLINE = re.compile(r"\n(?:=+|-+) *+(?:\n|\Z)")
_FRONT_MATTER = re.compile(
    r"(?:---|\+\+\+) *+\n(?:#.*+\n)*+[\w\"'-][^\n:=]{0,60}+[:=].*+\n"
    r"(?:.*+\n){0,500}?(?:---|\.\.\.|\+\+\+) *+(?=\n|\Z)"
)
_HTML_HEADING = re.compile(r"\s*+<h([1-6])\b[^<>]*+>(.{1,500})</h\1>\s*+", re.I | re.S)
_INLINE_MARK = re.compile(r"[*_`\[<&\\]")
_ANCHOR = re.compile(r"\{#[^{}]*+\}\Z")
_KINDS: dict[str, Kind] = {
    "heading_open": "heading", "paragraph_open": "paragraph", "html_block": "paragraph",
    "fence": "code", "code_block": "code", "tr_open": "row",
}  # fmt: skip


def looks_like_markdown(text: str, named_so: bool = False) -> bool:
    """Whether a text has marks that plain text lacks. Underlines count only in a named file."""
    return bool(
        _SURE_MARK.search("\n" + text[:200])
        or _SURE_MARK.search(text)
        or _FRONT_MATTER.match(text)
        or (named_so and _UNDERLINE.search(text))
    )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import paragraph

    def too_deep(state: "StateBlock", first: int, last: int, silent: bool) -> bool:
        return state.level >= _DEEPEST and paragraph(state, first, last, silent)

    # At its own limit, the parser would skip all the rest of the text.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 4}).enable("table")
    parser.block.ruler.before("table", "too_deep", too_deep)
    return parser


def inline_tokens(source: str, references: dict[str, Any] | None = None) -> list["Token"]:
    """The words and marks within a block. `references` has the labels that links may use."""
    return _parser().parseInline(source, {"references": references or {}})[0].children or []


def _title(source: str) -> str:
    if _INLINE_MARK.search(source):
        parts = inline_tokens(source)
        source = "".join(
            " " if part.type.endswith("break") else part.content
            for part in parts
            if part.type != "html_inline"
        )
    return " ".join(_ANCHOR.sub("", source.rstrip()).split())


def _windows(text: str, start: int) -> Iterator[tuple[list["Token"], list[int]]]:
    """Tokens and the offsets of their lines. A block that a window cuts off starts the next."""
    size = _WINDOW_CHARS
    while start < len(text):
        stop = text.find("\n", start + size) + 1 or len(text)
        body = text[start:stop]
        offsets = list(accumulate((len(line) + 1 for line in body.split("\n")), initial=start))
        tokens: list[Token] = []
        _parser().block.parse(body, _parser(), {}, tokens)
        if stop < len(text):
            tops = [(n, t.map[0]) for n, t in enumerate(tokens) if t.level == 0 and t.map]
            if len(tops) < 2:
                size *= 8
                continue
            tokens, stop = tokens[: tops[-1][0]], offsets[tops[-1][1]]
        yield tokens, offsets
        start, size = stop, _WINDOW_CHARS


def _marked_blocks(text: str, tokens: list["Token"], offsets: list[int]) -> Iterator[Block]:
    depth = 0
    for index, token in enumerate(tokens):
        depth += token.nesting if token.tag == "li" else 0
        if token.map is None or (kind := _KINDS.get(token.type)) is None:
            continue
        (first, last), level, title = token.map, 0, ""
        if kind == "heading":
            level, title = int(token.tag[1]), _title(tokens[index + 1].content)
        elif token.type == "html_block" and (tag := _HTML_HEADING.fullmatch(token.content)):
            kind, level, title = "heading", int(tag[1]), _title(tag[2])
        elif kind == "row" and tokens[index - 1].type == "thead_open":
            level, last = 1, last + 1  # with the line of dashes under it
        elif kind == "paragraph" and depth:
            kind, level = "item", depth
        if kind == "heading" and not title:
            kind, level = "paragraph", 0
        for span in trimmed(text, offsets[first], offsets[last]):
            yield Block(kind, *span, level, title)


def markdown_blocks(text: str) -> Iterator[Block]:
    """The blocks of a text whose lines end in line feeds."""
    position = 0
    if front_matter := _FRONT_MATTER.match(text):
        yield Block("code", 0, len(front_matter[0].rstrip()))
        position = front_matter.end()
    for block in (b for window in _windows(text, position) for b in _marked_blocks(text, *window)):
        # The parser reports no rules and no link definitions, but they are text like any other.
        yield from (Block("paragraph", *s) for s in paragraphs_in(text, position, block.start))
        yield block
        position = block.stop
    yield from (Block("paragraph", *span) for span in paragraphs_in(text, position, len(text)))

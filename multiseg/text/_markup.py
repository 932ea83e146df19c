"""Tell the characters of Markdown that are markup from those that a reader sees."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from multiseg.text._blocks import Block, Link
from multiseg.text._rows import cell_spans

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# Both take no room. The first stands for markup, and the second pads "&" to the length of "&amp;".
HIDDEN, FILLER = "\u2060", "\u200d"

_INLINE_MARK = re.compile(r"[*_`\[<&\\]")
_CONTAINERS = re.compile(r"(?:[ \t]*+(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t])))*+[ \t]*+")
_QUOTE_MARKS = re.compile(r"(?<=\n)[ \t]*+>[ \t>]*+")
_HEADING = re.compile(r"(#{1,6})(?=\s).*?((?<=\s)#++)?[ \t]*+\Z")
_TASK = re.compile(r"\[([ xX])\](?=\s)")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^\n]*+")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n^]{1,200}+)\]:[ \t]*+<?([^\s<>]++).*+", re.MULTILINE)
# Tags that only style or arrange their words, and neither hide them nor strike them out.
_STYLE_TAG = re.compile(
    r"</?(?:(b|i|u|em|strong|span|code|kbd)|br|p|div|center|h\d)\b"
    r"(?![^<>]*\b(?:hidden|display|visibility|line-through)\b)[^<>]*+>"
)
_STRIKE_TAG = re.compile(r"</?(?:del|s|strike)>")


@cache
def _parser() -> "MarkdownIt":
    """A parser whose links, images and code say where they end."""
    from markdown_it import MarkdownIt, rules_inline

    def noting_its_end(rule: Callable[..., bool]) -> Callable[..., bool]:
        def noting(state: "StateInline", silent: bool) -> bool:
            n_tokens = len(state.tokens)
            is_found = rule(state, silent)
            if is_found and len(state.tokens) > n_tokens:
                state.tokens[-1].meta["stop"] = state.pos
            return is_found

        return noting

    parser = MarkdownIt("commonmark")
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, noting_its_end(getattr(rules_inline, name)))
    parser.inline.ruler.at("backticks", noting_its_end(rules_inline.backtick))
    return parser


class Markup:
    """The markup of a Markdown text. With `spell_links`, links and images stay as written.

    Attributes
    ----------
    patches : list of (int, str)
        What to write over the text, and where, so that only what a reader sees is left.
    links : list of Link
    inline_code : list of str
    """

    def __init__(self, text: str, blocks: Sequence[Block], *, spell_links: bool) -> None:
        from markdown_it.common.utils import normalizeReference

        self._text, self._spell_links = text, spell_links
        self.patches: list[tuple[int, str]] = []
        self.links: list[Link] = []
        self.inline_code: list[str] = []
        self._targets: dict[str, Any] = {}
        prose: list[tuple[int, int]] = []
        for block in blocks:
            if block.kind == "paragraph" and _DEFINITION.match(text, block.start, block.stop):
                for found in _DEFINITION.finditer(text, block.start, block.stop):
                    self._targets[normalizeReference(found[1])] = {"href": found[2], "title": ""}
                    if not spell_links:
                        self._blank(*found.span())
            else:
                prose += self._block(block)
        for start, stop in prose:
            if _INLINE_MARK.search(text, start, stop):
                self._inline(start, text[start:stop])

    def _blank(self, start: int, stop: int) -> None:
        self.patches.append((start, " " * (stop - start)))

    def _hide(self, start: int, stop: int, shown: str = "", padding: str = HIDDEN) -> None:
        self.patches.append((start, shown.ljust(stop - start, padding)))

    def _block(self, block: Block) -> Iterator[tuple[int, int]]:
        """Patch a block's own marks, and give the stretches that may hold inline ones."""
        text, stop = self._text, block.stop
        containers = _CONTAINERS.match(text, block.start, stop)
        assert containers
        start = containers.end()
        fence = block.kind == "code" and _FENCE.match(text, start, stop)
        if block.kind == "code" and not fence:
            return
        if ">" in containers[0]:
            self.patches.append((block.start, containers[0].replace(">", " ")))
            for quoting in _QUOTE_MARKS.finditer(text, start, stop):
                self._blank(*quoting.span())
        if fence:
            self._blank(*fence.span())
            last_line = text.rfind("\n", start, stop) + 1
            if last_line and set(text[last_line:stop].lstrip(" \t>")) == {fence[1][0]}:
                self._blank(last_line, stop)
        elif block.kind == "row":
            end = text.find("\n", start, stop)
            if end >= 0:
                self._blank(end + 1, stop)
            yield from cell_spans(text, start, stop if end < 0 else end)
        else:
            if block.kind == "heading" and (marks := _HEADING.match(text, start, stop)):
                self._blank(*marks.span(1))
                if marks[2]:
                    self._blank(*marks.span(2))
            elif block.kind == "item" and (task := _TASK.match(text, start, stop)):
                self._hide(*task.span(), "☐" if task[1] == " " else "☒", FILLER)
                start = task.end()
            yield start, stop

    def _tag(self, start: int, tag: str) -> None:
        if style := _STYLE_TAG.fullmatch(tag):
            (self._hide if style[1] else self._blank)(start, start + len(tag))
        elif _STRIKE_TAG.fullmatch(tag):
            self._hide(start, start + len(tag), "~~")

    def _inline(self, offset: int, source: str) -> None:
        """The parser gives no offsets, but its tokens spell out the source in order."""
        parser, at, opened, target = _parser(), 0, 0, ""
        for token in parser.inline.parse(source, parser, {"references": self._targets}, []):
            if token.type.endswith("break"):
                if source.startswith("\\", at):
                    self._blank(offset + at, offset + at + 1)
                at = source.index("\n", at) + 1
                continue
            is_literal = token.type in ("text", "html_inline")
            written = token.content if is_literal else token.markup
            if token.info == "auto":
                written = "<" if token.nesting > 0 else ">"
            elif token.type in ("link_open", "link_close", "image"):
                written = {"link_open": "[", "link_close": "]", "image": "!["}[token.type]
            if (first := source.find(written, at, token.meta.get("stop"))) < 0 or (
                is_literal and source[at:first].strip()
            ):
                continue  # the words of an autolink, which the parser has decoded
            at = token.meta.get("stop", first + len(written))
            start, stop = offset + first, offset + at
            if token.type == "text_special":
                self._hide(start, stop, token.content, FILLER if token.content.strip() else " ")
            elif token.type == "html_inline":
                self._tag(start, written)
            elif token.type == "code_inline":
                self.inline_code.append(" ".join(token.content.split()))
                self._hide(start, start + len(written))
                self._hide(stop - len(written), stop)
            elif token.tag in ("em", "strong") or token.info == "auto":
                self._hide(start, stop)
            elif token.type != "text" and not self._spell_links:
                self._hide(start, stop)
                if token.type == "link_open":
                    opened, target = stop, str(token.attrs["href"])
                elif token.type == "link_close":
                    self.links.append(Link(opened, start, target))

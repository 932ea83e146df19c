"""Gather a page's blocks as the parser meets them. No tree is built, which saves most memory."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from multiseg.io.files import limits
from multiseg.io.readers.documents._html_roles import (
    Scope,
    is_furniture,
    is_hidden,
    is_named_after,
    is_navigation,
    scope_of,
)
from multiseg.io.readers.documents._parts import Part, is_layout, numeral, row_text
from multiseg.text import Kind

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CODE = frozenset({"pre", "listing", "xmp", "plaintext"})
_LISTS = frozenset({"ul", "ol", "menu", "dir"})
_BLOCKS = frozenset({
    *_HEADINGS, *_CODE, *_LISTS, "address", "article", "aside", "blockquote", "body", "caption",
    "center", "dd", "details", "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure",
    "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "nav", "noscript", "p",
    "search", "section", "summary", "table", "td", "th", "tr",
})  # fmt: skip
_UNSEEN = frozenset({
    "annotation", "audio", "button", "canvas", "datalist", "iframe", "noembed", "noframes", "rp",
    "rt", "script", "select", "style", "svg", "template", "textarea", "title", "video",
})  # fmt: skip
_PERMALINKS = frozenset({"¶", "#", "§", "🔗", "\u200b"})
_BREAK = "\0"  # The parser lets none through.
_BREAKS = re.compile(r"\0(?:\s*+\0)++")
_MOST_COLUMNS = 100
_FEED_CHARS = 1 << 16


@dataclass(slots=True)
class Furniture:
    """An element that looks like a menu, an advert or the like, and the one around it."""

    outer: "Furniture | None"
    is_navigation: bool
    n_chars: int  # outside links
    own_id: str
    is_section: bool = False


@dataclass(slots=True)
class PagePart(Part):
    n_linked: int = 0
    scope: Scope = Scope.PAGE
    furniture: Furniture | None = None


@dataclass(slots=True)
class _Table:
    cells: list[list[PagePart]] = field(default_factory=list)
    # How many more rows the cell from above covers, by column.
    covered: dict[int, int] = field(default_factory=dict)
    has_data: bool = False


@dataclass(slots=True)
class _Context:
    """What holds for the text in an element."""

    kind: Kind = "paragraph"
    level: int = 0
    scope: Scope = Scope.PAGE
    furniture: Furniture | None = None
    in_section: bool = False
    depth: int = 0  # of lists
    numbering: list | None = None  # the innermost list's next number and style
    table: _Table | None = None
    in_cell: bool = False


def _integer(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 9 else default


class _Walker:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self.parts: list[PagePart] = []
        self.furniture: list[Furniture] = []
        self._context = _Context()
        # Each open element's role, the context around it, its first part and its attributes.
        self._open: list[tuple[str, _Context, int, Mapping[str, str]]] = []
        self._text: list[str] = []
        self._marker = ""
        self._n_unseen = self._n_links = self._n_linked = self._n_chars = 0

    def data(self, text: str) -> None:
        if self._n_links:
            if self._n_unseen or (text in _PERMALINKS and self._context.kind != "code"):
                return
            self._n_linked += len(text.strip())
        if not self._n_unseen:
            self._text.append(text)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer, role = self._context, "inline"
        limits.check_nesting(len(self._open), limits.MAX_HTML_NESTING)
        is_block = tag in _BLOCKS or (bool(attributes) and "role" in attributes and tag != "a"
            and attributes["role"] in ("main", "heading", "navigation"))  # fmt: skip
        if self._n_unseen:
            pass
        elif tag in _UNSEEN and not (tag == "button" and self._opens_heading()):
            role = "unseen"
        elif outer.kind == "code":
            role = "line" if is_block else role
            if tag == "br":
                self._text.append("\n")
        elif is_block:
            self._flush()
            role, self._context = tag, self._inside(tag, attributes)
        elif tag == "br":
            self._text.append(" " if outer.kind == "heading" else _BREAK)
        elif attributes and is_hidden(attributes):
            role = "unseen"
        elif tag == "a" and "href" in attributes:
            role = "link"
        self._n_unseen += role == "unseen"
        self._n_links += role == "link"
        self._open.append((role, outer, len(self.parts), attributes))

    def _opens_heading(self) -> bool:
        """A question that unfolds its answer is a button, and the whole of its heading."""
        return self._context.kind == "heading" and not any(map(str.strip, self._text[-3:]))

    def _inside(self, tag: str, attributes: Mapping[str, str]) -> _Context:
        outer = self._context
        if tag in ("p", "div") and not attributes:
            return outer
        inner = replace(outer, scope=max(outer.scope, scope_of(tag, attributes)))
        inner.in_section |= tag in ("article", "section")
        if inner.scope == Scope.MAIN != outer.scope:
            inner.furniture = None
        elif is_furniture(tag, attributes, outer.scope, outer.in_section):
            is_menu = is_navigation(tag, attributes) or is_hidden(attributes)
            inner.furniture = Furniture(
                outer.furniture, is_menu, -self._n_chars, attributes.get("id", "")
            )
            self.furniture.append(inner.furniture)
        if tag in _HEADINGS or attributes.get("role") == "heading":
            level = _HEADINGS.get(tag) or _integer(attributes.get("aria-level"), 2) or 2
            inner.kind, inner.level = "heading", level
        elif tag in _CODE:
            inner.kind, inner.level = "code", 0
        elif tag in _LISTS:
            first = [_integer(attributes.get("start"), 1), attributes.get("type", "1")]
            inner.depth, inner.numbering = outer.depth + 1, first if tag == "ol" else None
        elif tag == "li":
            inner.kind, inner.level, self._marker = "item", max(outer.depth, 1), "- "
            if outer.numbering:
                number = _integer(attributes.get("value"), outer.numbering[0])
                outer.numbering[0] = number + 1
                self._marker = f"{numeral(number, outer.numbering[1])}. "
        elif tag == "table" or (tag == "tr" and (outer.table is None or outer.in_cell)):
            inner.table, inner.in_cell = _Table(), False
        elif tag in ("td", "th"):
            inner.in_cell = True
        return inner

    def end(self, tag: str) -> None:
        if not self._open:
            return
        role, outer, first, attributes = self._open.pop()
        if role == "unseen":
            self._n_unseen -= 1
        elif role == "link":
            self._n_links -= 1
        elif role == "line":
            if self._text and not self._text[-1].endswith("\n"):
                self._text.append("\n")
        elif role != "inline":
            self._flush()
            inner = self._context
            if inner.furniture is not None and inner.furniture is not outer.furniture:
                inner.furniture.n_chars += self._n_chars
                inner.furniture.is_section = is_named_after(
                    inner.furniture.own_id, self.parts[first : first + 1]
                )
            if role in ("td", "th") and inner.table and not outer.in_cell:
                self._end_cell(inner.table, role, self.parts[first:], attributes)
            elif role == "tr" and inner.table:
                self._end_row(inner.table, first)
            self._context, self._marker = outer, "" if role == "li" else self._marker

    def _end_cell(
        self, table: _Table, tag: str, parts: list[PagePart], attributes: Mapping[str, str]
    ) -> None:
        while table.covered.get(len(table.cells)):
            table.cells.append([])
        width = min(_integer(attributes.get("colspan"), 1) or 1, _MOST_COLUMNS)
        columns = range(len(table.cells), min(len(table.cells) + width, _MOST_COLUMNS))
        if (height := _integer(attributes.get("rowspan"), 1)) > 1:
            table.covered |= dict.fromkeys(columns, height)
        table.cells += [parts, *([] for _ in columns[1:])]
        table.has_data |= tag == "td" and bool(parts)

    def _end_row(self, table: _Table, first: int) -> None:
        cells, parts = table.cells, self.parts[first:]
        # Broken markup may leave text between the cells.
        is_whole = [id(part) for cell in cells for part in cell] == list(map(id, parts))
        if parts and is_whole and not is_layout(cells):
            text = row_text(" ".join(part.text for part in cell) for cell in cells)
            n_linked, context = sum(part.n_linked for part in parts), self._context
            row = PagePart("row", text, int(not table.has_data), (), n_linked)
            row.scope, row.furniture = context.scope, context.furniture
            self.parts[first:] = [row]
        table.covered = {column: n - 1 for column, n in table.covered.items() if n > 1}
        table.cells, table.has_data = [], False

    def _flush(self) -> None:
        if not self._text:
            return
        context, whole = self._context, "".join(self._text).replace("\xad", "")
        if context.kind == "code":
            texts = [whole.rstrip().lstrip("\n")]
        elif _BREAK in whole:
            paragraphs = (paragraph.split(_BREAK) for paragraph in _BREAKS.split(whole))
            texts = ["\n".join(" ".join(s.split()) for s in p).strip() for p in paragraphs]
        else:
            texts = [" ".join(whole.split())]
        n_chars = sum(map(len, texts))
        for text in filter(None, texts):
            n_linked = min(self._n_linked * len(text) // n_chars, len(text))
            self._n_chars += len(text) - n_linked
            text, self._marker = self._marker + text if context.kind == "item" else text, ""
            where = context.scope, context.furniture
            self.parts.append(PagePart(context.kind, text, context.level, (), n_linked, *where))
        self._text, self._n_linked = [], 0

    def close(self) -> None:
        while self._open:
            self.end("")
        self._flush()


def walk(page: str) -> tuple[list[PagePart], list[Furniture]]:
    """All of a page's blocks, and its furniture with outer elements before inner ones."""
    from lxml import etree

    walker = _Walker()
    parser = etree.HTMLParser(target=walker, encoding="utf-8", huge_tree=True)
    parser.feed(b" ")
    for start in range(0, len(page), _FEED_CHARS):
        parser.feed(page[start : start + _FEED_CHARS].replace("\0", "").encode("utf-8", "replace"))
    parser.close()
    return walker.parts, walker.furniture

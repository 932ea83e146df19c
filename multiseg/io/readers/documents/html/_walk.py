"""Gather a page's blocks as the parser meets them. No tree is built, which saves most memory."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from multiseg.io.files import limits
from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._symbols import drawn
from multiseg.io.readers.documents.html._lists import Numbering
from multiseg.io.readers.documents.html._looks import FORMULAS, PLAIN, Look, Looks, field_text
from multiseg.io.readers.documents.html._parts import Furniture, PagePart, Table, integer
from multiseg.io.readers.documents.html._roles import (
    Scope,
    furniture_kind,
    is_named_after,
    is_navigation,
    scope_of,
)
from multiseg.io.readers.documents.html._text import BREAK, BlockText, Stretch
from multiseg.text import BULLET, Kind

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
    "annotation", "annotation-xml", "audio", "canvas", "datalist", "defs", "desc", "iframe",
    "metadata", "mphantom", "noembed", "noframes", "rp", "rt", "script", "style", "template",
    "title", "video",
})  # fmt: skip
# Their text is not the block's, and is gathered apart.
_APART = ("button", "option")
_BUTTONS = ("submit", "button", "reset")
# These take the colour and size of the text around them, unless they have a class.
_PLAIN_INLINE = frozenset({"b", "em", "i", "span", "strong", "u"})
# A drawing's labels, and a form's fields, stand clear of the text around them.
_SPACED = ("text", "textarea", "select", "mtd")
_PERMALINKS = frozenset({"¶", "#", "§", "🔗", "\u200b"})
_FEED_CHARS = 1 << 16


@dataclass(slots=True)
class _Context:
    """What holds for the text in an element."""

    kind: Kind = "paragraph"
    level: int = 0
    scope: Scope = Scope.PAGE
    furniture: Furniture | None = None
    in_section: bool = False
    depth: int = 0  # of lists
    numbering: Numbering | None = None  # of the innermost list
    table: Table | None = None
    in_cell: bool = False


class _Ink(NamedTuple):
    """How the text of the innermost element is drawn."""

    is_visible: bool = True
    is_inkless: bool = False
    symbol_font: str = ""

    def under(self, look: Look, is_plain: bool) -> "_Ink":
        ink = _Ink(
            self.is_visible if look.is_visible is None else look.is_visible,
            look.is_inkless or (self.is_inkless and is_plain),
            self.symbol_font if look.symbol_font is None else look.symbol_font,
        )
        return _USUAL_INK if ink == _USUAL_INK else ink


_USUAL_INK = _Ink()


class _Element(NamedTuple):
    """An open element, with the context around it and the number of its first part."""

    role: str
    outer: _Context
    first: int
    attributes: Mapping[str, str]
    stretch: Stretch | None
    look: Look
    outer_ink: _Ink


class _Walker:
    """A target for lxml's parser."""

    def __init__(self, looks: Looks) -> None:
        self.parts: list[PagePart] = []
        self.furniture: list[Furniture] = []
        self._context = _Context()
        self._open: list[_Element] = []
        self._looks, self._text = looks, BlockText()
        self._ink = _USUAL_INK
        self._apart: list[str] | None = None
        self._options: list[tuple[bool, str]] = []  # whether each is chosen, and its text
        self._terms = range(0)  # the parts that a definition list has yet to define
        self._marker = self._target = ""
        self._n_unseen = self._n_links = self._n_linked = self._n_chars = 0

    def data(self, text: str) -> None:
        if self._n_unseen:
            return
        if (ink := self._ink) is not _USUAL_INK:
            text = drawn(text, ink.symbol_font) if ink.is_visible and not ink.is_inkless else " "
        if self._apart is not None:
            self._apart.append(text)
            return
        if self._n_links:
            if text in _PERMALINKS and "#" in self._target and self._context.kind != "code":
                return
            self._n_linked += len(text.strip())
        self._text.pieces.append(text)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        limits.check_nesting(len(self._open), limits.MAX_HTML_NESTING)
        outer, ink, role, stretch = self._context, self._ink, "inline", None
        look = self._looks.enter(tag, attributes)
        if self._n_unseen:
            pass
        elif look.hidden_by or (tag in _UNSEEN and "shadowrootmode" not in attributes):
            role = "unseen"
            self._n_unseen += 1
        else:
            if look is not PLAIN or ink is not _USUAL_INK:
                self._ink = ink.under(look, tag in _PLAIN_INLINE and "class" not in attributes)
            if self._apart is None:
                if (
                    parent := self._open[-1] if self._open else None
                ) and parent.look.spreads_children:
                    look = look._replace(stands_apart=True)
                if parent and parent.stretch and parent.stretch.formula:
                    parent.stretch.children.append(len(self._text.pieces))
                role = self._enter(tag, attributes, look)
                if look.stands_apart and role in ("inline", "link"):
                    self.data(" ")
                if role == "link" or look.notation or tag in FORMULAS:
                    target = self._target if role == "link" else None
                    self._text.open(stretch := Stretch(0, look.notation, target, FORMULAS.get(tag)))
            # A list's own bullet is written already.
            if look.before and not (tag == "li" and BULLET.fullmatch(f"{look.before.strip()} ")):
                self.data(look.before)
        self._open.append(_Element(role, outer, len(self.parts), attributes, stretch, look, ink))

    def _enter(self, tag: str, attributes: Mapping[str, str], look: Look) -> str:
        """Act on a visible element's start, and give its role."""
        kind, is_block = self._context.kind, tag in _BLOCKS
        if attributes:
            is_block |= tag != "a" and attributes.get("role") in ("main", "heading", "navigation")
        if tag in _APART and not (tag == "button" and self._is_question(attributes)):
            self._apart = []
            return tag
        if is_block:
            if kind == "code":
                return "line"
            self._flush()
            self._context = self._inside(tag, attributes, look)
            return tag if tag in _BLOCKS else "div"
        if tag == "br":
            self._text.pieces.append({"code": "\n", "heading": " "}.get(kind, BREAK))
        elif tag == "input":
            is_button = attributes.get("type", "").lower() in _BUTTONS
            shown = field_text(attributes) if self._ink.is_visible else ""
            self._text.pieces.append(" " if is_button else f" {shown} ")
            self._add_control(shown * is_button if shown else attributes.get("placeholder", ""))
        elif tag == "img":
            self._text.add_picture()
            # A page may draw an emoji as a picture, with the character as its description.
            if "emoji" in attributes.get("class", ""):
                self.data(attributes.get("alt", ""))
        elif tag in _SPACED:
            self._text.pieces.append(" ")
            return "spaced"
        elif tag == "a" and "href" in attributes and kind != "code":
            self._n_links, self._target = self._n_links + 1, attributes["href"].strip()
            return "link"
        elif attributes and attributes.get("role") in ("checkbox", "radio", "switch"):
            self.data(f" {TICKS[attributes.get('aria-checked') == 'true']} ")
        return "inline"

    def _is_question(self, attributes: Mapping[str, str]) -> bool:
        """Whether a button is the text that unfolds an answer, or the whole of a heading."""
        is_first = not any(map(str.strip, self._text.pieces[-3:]))
        unfolds = "aria-expanded" in attributes or "accordion" in attributes.get("class", "")
        is_content = self._context.scope != Scope.PAGE or self._context.in_section
        return is_first and (self._context.kind == "heading" or (unfolds and is_content))

    def _inside(self, tag: str, attributes: Mapping[str, str], look: Look) -> _Context:
        outer = self._context
        if tag in ("p", "div") and not attributes:
            return outer
        inner = replace(outer, scope=max(outer.scope, scope_of(tag, attributes)))
        inner.in_section |= tag in ("article", "details", "section")
        if inner.scope == Scope.MAIN != outer.scope:
            inner.furniture = None
        elif kind := furniture_kind(tag, attributes, outer.scope, outer.in_section):
            is_menu = is_navigation(tag, attributes)
            inner.furniture = Furniture(
                outer.furniture, kind, is_menu, -self._n_chars, attributes.get("id", "")
            )
            self.furniture.append(inner.furniture)
        if tag in _HEADINGS or attributes.get("role") == "heading":
            level = _HEADINGS.get(tag) or integer(attributes.get("aria-level"), 2) or 2
            inner.kind, inner.level = "heading", level
        elif tag in _CODE:
            inner.kind, inner.level = "code", 0
        elif tag in _LISTS:
            inner.depth, inner.numbering = outer.depth + 1, Numbering(tag, attributes, look)
        elif tag == "li":
            inner.kind, inner.level, self._marker = "item", max(outer.depth, 1), "- "
            if outer.numbering:
                self._marker = outer.numbering.next_marker(attributes, look)
        elif tag == "table" or (tag == "tr" and (outer.table is None or outer.in_cell)):
            inner.table, inner.in_cell = Table(), False
        elif tag in ("td", "th"):
            inner.in_cell = True
        return inner

    def end(self, tag: str) -> None:
        if not self._open:
            return
        role, outer, first, attributes, stretch, look, ink = self._open.pop()
        self._looks.leave()
        if look.after:
            self.data(look.after)
        if stretch:
            self._text.close()
        if look.stands_apart and role in ("inline", "link"):
            self.data(" ")
        self._ink = ink
        if role == "unseen":
            self._n_unseen -= 1
        elif role in _APART:
            self._end_apart(role, attributes)
        elif role == "spaced":
            chosen = [text for is_chosen, text in self._options if is_chosen]
            self._text.pieces.append(", ".join(chosen or [t for _, t in self._options[:1]]) + " ")
            self._options = []
        elif role == "link":
            self._n_links -= 1
        elif role == "line":
            if self._text.pieces and not self._text.pieces[-1].endswith("\n"):
                self._text.pieces.append("\n")
        elif role != "inline":
            self._flush()
            inner = self._context
            if inner.furniture is not None and inner.furniture is not outer.furniture:
                inner.furniture.n_chars += self._n_chars
                inner.furniture.is_section = is_named_after(
                    inner.furniture.own_id, self.parts[first : first + 1]
                )
            if role in ("td", "th") and inner.table and not outer.in_cell:
                inner.table.add_cell(role, self.parts[first:], attributes)
            elif role == "tr" and inner.table:
                self.parts[first:] = inner.table.end_row(self.parts[first:], self._part)
            elif role == "ol" and inner.numbering:
                inner.numbering.close()
            elif role == "dt":
                self._terms = range(first, len(self.parts))
            elif role == "dd":
                self._define(first)
            self._context, self._marker = outer, "" if role == "li" else self._marker

    def _end_apart(self, tag: str, attributes: Mapping[str, str]) -> None:
        text, self._apart = " ".join("".join(self._apart or ()).split()), None
        if tag == "option":
            self._options.append(("selected" in attributes, text))
        else:
            self._add_control(text)

    def _add_control(self, text: str) -> None:
        if text := text.strip():
            self.parts.append(PagePart("paragraph", text, n_linked=len(text), aside="navigation"))

    def _define(self, first: int) -> None:
        """Make one block of a term and the opening of its definition, so that no cut parts them."""
        pair = (
            self.parts[first - 1 : first + 1] if self._terms and self._terms.stop == first else []
        )
        if len(pair) == 2 and all(part.kind == "paragraph" and not part.aside for part in pair):
            term, definition = pair
            term.text += f"\n{definition.text}"
            term.links, term.n_linked = (
                [*term.links, *definition.links],
                term.n_linked + definition.n_linked,
            )
            del self.parts[first]
        self._terms = range(0)

    def _part(self, kind: Kind, text: str, level: int, n_linked: int) -> PagePart:
        context = self._context
        return PagePart(
            kind, text, level, (), n_linked, context.scope, context.furniture, context.in_section
        )

    def _flush(self) -> None:
        if not self._text.pieces:
            return
        context = self._context
        paragraphs = self._text.take(context.kind == "code")
        n_chars = sum(len(text) for text, _ in paragraphs)
        for text, links in paragraphs:
            n_linked = min(self._n_linked * len(text) // n_chars, len(text))
            self._n_chars += len(text) - n_linked
            text, self._marker = self._marker + text if context.kind == "item" else text, ""
            self.parts.append(self._part(context.kind, text, context.level, n_linked))
            self.parts[-1].links = links or ()
            if context.numbering:
                context.numbering.note(self.parts[-1])
        self._n_linked = 0

    def close(self) -> None:
        while self._open:
            self.end("")
        self._flush()


def walk(page: str, shows_all: bool = False) -> tuple[list[PagePart], list[Furniture]]:
    """All of a page's blocks, and its furniture with outer elements before inner ones."""
    from lxml import etree

    walker = _Walker(Looks(page, shows_all))
    parser = etree.HTMLParser(target=walker, encoding="utf-8", huge_tree=True)
    parser.feed(b" ")
    for start in range(0, len(page), _FEED_CHARS):
        parser.feed(page[start : start + _FEED_CHARS].replace("\0", "").encode("utf-8", "replace"))
    parser.close()
    return walker.parts, walker.furniture

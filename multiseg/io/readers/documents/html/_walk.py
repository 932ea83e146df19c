"""Gather a page's blocks as the parser meets them. No tree is built, which saves most memory."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urljoin

from multiseg.io.files import limits
from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._symbols import drawn
from multiseg.io.readers.documents.html import _tags
from multiseg.io.readers.documents.html._controls import (
    PICTURES,
    SHAPES,
    choice_text,
    description,
    field_text,
    icon_tick,
    picture_identity,
    with_shape,
)
from multiseg.io.readers.documents.html._formulas import FORMULAS, PRESCRIPTS
from multiseg.io.readers.documents.html._generated import Counters
from multiseg.io.readers.documents.html._lists import Numbering
from multiseg.io.readers.documents.html._looks import PLAIN, Look, Looks
from multiseg.io.readers.documents.html._parts import Furniture, PagePart, Table, integer
from multiseg.io.readers.documents.html._places import parse
from multiseg.io.readers.documents.html._roles import (
    Scope,
    furniture_kind,
    is_named_after,
    is_navigation,
    needs_links,
    scope_of,
)
from multiseg.io.readers.documents.html._state import USUAL_INK, Context, Element
from multiseg.io.readers.documents.html._text import BESIDE_BOX, BREAK, BlockText, Stretch
from multiseg.text import BULLET, AsideKind, Kind


class _Walker:
    """A target for lxml's parser."""

    def __init__(self, looks: Looks) -> None:
        self.parts: list[PagePart] = []
        self.furniture: list[Furniture] = []
        self._context = Context()
        self._open: list[Element] = []
        self._looks, self._text = looks, BlockText()
        self._ink = USUAL_INK
        self._apart: list[str] | None = None
        self._options: list[tuple[bool, str]] = []  # whether each is chosen, and its text
        self._terms = range(0)  # the parts that a definition list has yet to define
        self._counters = Counters()
        self._pictures: list[str] = []  # of the block that is being read
        self._marker = self._target = self._base = self._icon = ""
        self._may_be_permalink = False
        self._n_all_links = 0
        self._drawing = 0  # the checksum of the open <svg>
        self._n_unseen = self._n_links = self._n_linked = self._n_chars = 0

    def data(self, text: str) -> None:
        if self._n_unseen:
            return
        if (ink := self._ink) is not USUAL_INK:
            text = drawn(text, ink.symbol_font) if ink.is_visible and not ink.is_inkless else " "
        if self._apart is not None:
            self._apart.append(text)
            return
        if self._n_links:
            if text in _tags.PERMALINKS and self._may_be_permalink:
                return
            if self._context.kind != "code":
                self._n_linked += len(text.strip())
        self._text.pieces.append(text)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= limits.MAX_HTML_NESTING:
            limits.check_nesting(len(self._open), limits.MAX_HTML_NESTING)
        # lxml's own empty mapping is slow to say that it lacks a key.
        attributes = attributes or {}
        outer, ink, role, stretch = self._context, self._ink, "inline", None
        look = self._looks.enter(tag, attributes)
        if self._n_unseen:
            pass
        elif look.hidden_by or (tag in _tags.UNSEEN and "shadowrootmode" not in attributes):
            if not look.hidden_by and self._ink.is_visible:
                self._add_unread(tag, attributes)
            role = "unseen"
            self._n_unseen += 1
        else:
            if look is not PLAIN or ink is not USUAL_INK:
                is_plain = look is PLAIN and tag in _tags.PLAIN_INLINE and "class" not in attributes
                self._ink = ink.under(look, is_plain)
            if self._apart is None:
                parent = self._open[-1] if self._open else None
                if parent and parent.look.spreads_children:
                    look = look._replace(stands_apart=True)
                if parent and parent.stretch and parent.stretch.formula:
                    parent.stretch.children.append(len(self._text.pieces))
                role = self._enter(tag, attributes, look)
                if look is not PLAIN:
                    self._pad(role, look)
                is_code = tag in _tags.INLINE_CODE and self._context.kind != "code"
                if role == "link" or look.notation or is_code or tag in FORMULAS:
                    target = self._target if role == "link" else None
                    stretch = Stretch(0, look.notation, target, FORMULAS.get(tag), is_code)
                    self._text.open(stretch)
            if look.counting:
                self._counters.text(look.counting, attributes, len(self._open))
            if look.before:
                self._add_before(
                    tag, self._counters.text(look.before, attributes, len(self._open) + 1)
                )
        self._open.append(Element(role, outer, len(self.parts), attributes, stretch, look, ink))

    def _pad(self, role: str, look: Look) -> None:
        if role in ("inline", "link") and (look.stands_apart or look.has_margins):
            self.data(" " if look.stands_apart else BESIDE_BOX)

    def _add_before(self, tag: str, text: str) -> None:
        if tag != "li" or not text.strip():
            self.data(text)
        elif not BULLET.fullmatch(f"{text.strip()} "):
            self._marker = f"{text.strip()} "

    def _add_unread(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Act on an element that shows, but not the text that it holds."""
        if tag in PICTURES:
            self._add_picture(tag, attributes)
        elif tag in ("progress", "meter"):
            self.data(" " + "/".join(filter(None, map(attributes.get, ("value", "max")))) + " ")

    def _add_picture(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._context.furniture is None and (identity := picture_identity(tag, attributes)):
            self._pictures.append(identity)

    def _open_link(self, attributes: Mapping[str, str]) -> None:
        self._n_links, self._n_all_links = self._n_links + 1, self._n_all_links + 1
        self._target = attributes["href"].strip()
        # In running text, a bare link on "§" or "#" is part of a reference.
        is_marked = (
            self._context.kind == "heading" or "class" in attributes or "title" in attributes
        )
        self._may_be_permalink = is_marked and "#" in self._target and self._context.kind != "code"
        if self._base:
            with suppress(ValueError):
                self._target = urljoin(self._base, self._target)

    def _enter(self, tag: str, attributes: Mapping[str, str], look: Look) -> str:
        """Act on a visible element's start, and give its role."""
        kind, is_block = self._context.kind, tag in _tags.BLOCKS
        if attributes:
            if tag in ("div", "span") and attributes.get("role") in _tags.TAG_OF_ROLE:
                tag, is_block = _tags.TAG_OF_ROLE[attributes["role"]], True
            # A picture that is a link is a button or a logo, and no value.
            if self._context.in_cell and self._ink.is_visible and not (is_block or self._n_links):
                self._icon = self._icon or description(tag, attributes)
            if (
                tag in _tags.ICONS
                and not self._n_links
                and (tick := icon_tick(attributes.get("class", "")))
            ):
                self.data(f" {tick} ")
            is_block |= tag != "a" and attributes.get("role") in ("main", "heading", "navigation")
        if tag in _tags.APART and not (tag == "button" and self._is_text(attributes)):
            self._apart = []
            return tag
        if is_block:
            if kind == "code":
                return "line"
            self._flush()
            self._context = self._inside(tag, attributes, look)
            return tag if tag in _tags.BLOCKS else "div"
        if tag == "br":
            self._text.pieces.append({"code": "\n", "heading": " "}.get(kind, BREAK))
        elif tag == "input":
            is_button = attributes.get("type", "").lower() in _tags.BUTTONS
            shown = field_text(attributes) if self._ink.is_visible else ""
            self._text.pieces.append(" " if is_button else f" {shown} ")
            self._add_aside(shown * is_button if shown else attributes.get("placeholder", ""))
        elif tag in ("head", "svg"):
            return "drawing" if tag == "svg" else tag
        elif tag in SHAPES:
            self._drawing = with_shape(self._drawing, tag, attributes)
        elif tag == "base":
            self._base = self._base or attributes.get("href", "")
        elif tag in ("label", "mprescripts"):
            self._text.pieces.append(BESIDE_BOX if tag == "label" else PRESCRIPTS)
        elif tag in PICTURES:
            self._text.add_picture()
            self._add_picture(tag, attributes)
            # A page may draw an emoji as a picture, with the character as its description.
            if "emoji" in attributes.get("class", ""):
                self.data(attributes.get("alt", ""))
        elif tag in _tags.SPACED:
            self._add_aside(attributes.get("placeholder", ""))
            self._text.pieces.append(" ")
            return "spaced"
        elif tag == "a" and "href" in attributes:
            self._open_link(attributes)
            return "link"
        elif attributes and attributes.get("role") in ("checkbox", "radio", "switch"):
            self.data(f" {TICKS[attributes.get('aria-checked') == 'true']} ")
        return "inline"

    def _is_text(self, attributes: Mapping[str, str]) -> bool:
        """Whether a button unfolds an answer, or is the whole of a heading or a cell."""
        is_first = not any(map(str.strip, self._text.pieces[-3:]))
        unfolds = "aria-expanded" in attributes or "accordion" in attributes.get("class", "")
        is_content = self._context.scope != Scope.PAGE or self._context.in_section
        return is_first and (
            self._context.kind == "heading" or self._context.in_cell or (unfolds and is_content)
        )

    def _inside(self, tag: str, attributes: Mapping[str, str], look: Look) -> Context:
        outer = self._context
        if tag in ("p", "div") and not attributes:
            return outer
        names = (
            tag,
            attributes.get("role", ""),
            attributes.get("class", ""),
            attributes.get("id", ""),
        )
        inner = outer.within(scope_of(tag, names[1], attributes.get("itemprop", "")))
        inner.in_section |= tag in ("article", "details", "section")
        if inner.scope != outer.scope and inner.scope == Scope.MAIN:
            inner.furniture = None
        elif kind := furniture_kind(*names, outer.scope, outer.in_section):
            is_menu = is_navigation(tag, names[1])
            inner.furniture = Furniture(
                outer.furniture,
                kind,
                is_menu,
                -self._n_chars,
                names[3],
                needs_links(tag, attributes),
                -self._n_all_links,
            )
            self.furniture.append(inner.furniture)
        if tag in _tags.HEADINGS or names[1] == "heading":
            level = _tags.HEADINGS.get(tag) or integer(attributes.get("aria-level"), 2) or 2
            inner.kind, inner.level = "heading", level
        elif tag in _tags.CODE:
            inner.kind, inner.level = "code", 0
        elif tag in _tags.LISTS:
            inner.depth, inner.numbering = (
                outer.depth + 1,
                Numbering(tag, attributes, look.list_style),
            )
        elif tag == "li":
            inner.kind, inner.level, self._marker = "item", max(outer.depth, 1), "- "
            if outer.numbering:
                self._marker = outer.numbering.next_marker(attributes, look.list_style)
        elif tag == "table" or (tag == "tr" and (outer.table is None or outer.in_cell)):
            inner.table, inner.in_cell = Table(), False
        elif tag in ("td", "th"):
            inner.in_cell, self._icon = True, ""
        return inner

    def end(self, tag: str) -> None:
        if not self._open:
            return
        element = self._open.pop()
        role, attributes, look = element.role, element.attributes, element.look
        self._looks.leave()
        if look.after and not self._n_unseen:
            self.data(self._counters.text(look.after, attributes, len(self._open) + 1))
        if self._counters.begun:
            self._counters.leave(len(self._open))
        if element.stretch:
            self._text.close()
        if look is not PLAIN:
            self._pad(role, look)
        self._ink = element.outer_ink
        if role in ("inline", "head"):
            return
        if role == "unseen":
            self._n_unseen -= 1
        elif role in _tags.APART:
            self._end_apart(role, attributes)
        elif role == "spaced":
            is_list = "multiple" in attributes or integer(attributes.get("size"), 1) > 1
            self._text.pieces.append(choice_text(self._options, is_list) + " ")
            self._options = []
        elif role == "drawing":
            # One in a link is an arrow or a chain, which is the site's way to mark links.
            if self._drawing and self._context.furniture is None and not self._n_links:
                self._pictures.append(f"{self._drawing:08x}")
            self._drawing = 0
        elif role == "link":
            self._n_links -= 1
        elif role == "line":
            if self._text.pieces and not self._text.pieces[-1].endswith("\n"):
                self._text.pieces.append("\n")
        else:
            self._end_block(role, element.outer, element.first, attributes)

    def _end_block(
        self, role: str, outer: Context, first: int, attributes: Mapping[str, str]
    ) -> None:
        self._flush()
        if self._icon and role in ("td", "th") and all(p.aside for p in self.parts[first:]):
            self.data(self._icon)
            self._flush()
        inner = self._context
        if inner.furniture is not None and inner.furniture is not outer.furniture:
            inner.furniture.n_chars += self._n_chars
            inner.furniture.n_links += self._n_all_links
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
            if "selected" in attributes or "disabled" not in attributes:
                self._options.append(("selected" in attributes, attributes.get("label") or text))
        elif tag != "title":
            self._add_aside(text, "reading" if tag == "rt" else "navigation")
        elif self._open[-1].role == "head":  # a drawing's title is only a tip
            self._add_aside(text, "title")

    def _add_aside(self, text: str, kind: AsideKind = "navigation") -> None:
        if text := text.strip():
            self.parts.append(PagePart("paragraph", text, n_linked=len(text), aside=kind))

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
            term.inline_code = [*term.inline_code, *definition.inline_code]
            del self.parts[first]
        self._terms = range(0)

    def _part(self, kind: Kind, text: str, level: int, n_linked: int) -> PagePart:
        context = self._context
        return PagePart(
            kind, text, level, (), n_linked, context.scope, context.furniture, context.in_section
        )

    def _flush(self) -> None:
        if self._text.pieces:
            self._add_text()
        if self._pictures:
            self.parts += [PagePart("paragraph", own, aside="picture") for own in self._pictures]
            self._pictures = []

    def _add_text(self) -> None:
        context = self._context
        paragraphs = self._text.take(context.kind == "code")
        n_chars = sum([len(text) for text, _ in paragraphs]) if self._n_linked else 1
        for text, links in paragraphs:
            n_linked = min(self._n_linked * len(text) // n_chars, len(text))
            self._n_chars += len(text) - n_linked
            if context.kind == "item" or (context.kind == "heading" and self._marker != "- "):
                text = self._marker + text
            self._marker = ""
            self.parts.append(self._part(context.kind, text, context.level, n_linked))
            self.parts[-1].links = links or ()
            if context.numbering:
                context.numbering.note(self.parts[-1])
        if paragraphs and self._text.inline_code:
            self.parts[-1].inline_code, self._text.inline_code = self._text.inline_code, []
        self._n_linked = 0

    def close(self) -> None:
        while self._open:
            self.end("")
        self._flush()


def walk(page: str, shows_all: bool = False) -> tuple[list[PagePart], list[Furniture]]:
    """All of a page's blocks, and its furniture with outer elements before inner ones."""
    parse(page, walker := _Walker(Looks(page, shows_all)))
    return walker.parts, walker.furniture

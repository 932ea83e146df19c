"""How an element looks, where that changes its meaning: hidden, struck out, raised or filled in."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from multiseg.io.readers.documents._notation import TICKS, lowered, raised, struck
from multiseg.io.readers.documents._symbols import symbol_font
from multiseg.io.readers.documents.html._sheets import Declarations, Sheets, Styles, cascaded

Notation = Callable[[str], str]

_NOTATIONS: dict[str, Notation] = {
    "sup": raised, "sub": lowered, "del": struck, "s": struck, "strike": struck,
    "q": "“{}”".format, "msqrt": "√({})".format,
}  # fmt: skip
_SHIFTS: dict[str | None, Notation] = {"super": raised, "sub": lowered}
_IS_VISIBLE: dict[str | None, bool] = {"visible": True, "hidden": False, "collapse": False}
# A click unfolds these, and a formula that is hidden stands for the picture of it that shows.
_PANEL = re.compile(r"accordion|collaps|answer|faq|tab[-_]?(?:pan|content)|more|math", re.I)
# Drawings that spell out an icon's name, or repeat a formula that is also given as MathML.
_DECORATION = re.compile(r"icon|material-symbols|katex-html|mjx", re.IGNORECASE)
# Only on a page with none of these is white text sure to stand on white.
_GROUND = re.compile("background|bgcolor|stylesheet|@import|color-scheme|<img|<svg|<video")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255\W++255\W++255\)")
_ZERO = re.compile(r"0++(?:\.0*+)?[a-z%]*+")
_FAR_OFF = re.compile(r"-\d{4}")
_NO_AREA = re.compile(r"rect\((?:[01](?:px)?[, ]*+){4}\)|inset\((?:50|100)%\)")
_STRING = re.compile(r"""(["'])(.*?)(?<!\\)\1""")
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,5})\s?|(.))")
# An icon font's characters say nothing.
_NO_TEXT = re.compile("[\0-\x1f\u200b\ud800-\uf8ff]")
_NO_VALUE = ("hidden", "password", "image", "file", "range", "color")


class Look(NamedTuple):
    # The properties by which it is hidden with all that it holds.
    hidden_by: frozenset[str] = frozenset()
    # Its own text cannot be seen, though a link in it, say, may be.
    is_inkless: bool = False
    # These two are None where they are inherited.
    is_visible: bool | None = None
    symbol_font: str | None = None
    notation: Notation | None = None
    stands_apart: bool = False
    spreads_children: bool = False
    list_style: str = ""
    before: str = ""
    after: str = ""


PLAIN = Look()


def _hidden_by(style: Declarations, inline: Declarations) -> frozenset[str]:
    """Rules that only size or colour are not followed, so those count only in `inline`."""
    # What is set to move is on its way into sight.
    is_still = not any(key.startswith(("trans", "animation")) for key in style)
    is_flat = any(_ZERO.fullmatch(inline.get(key, "")) for key in ("height", "max-height"))
    is_flat &= style.get("overflow") == "hidden" and not any("padding" in key for key in style)
    is_placed = style.get("position") in ("absolute", "fixed")
    ways = {
        "display": style.get("display") == "none",
        "opacity": is_still and _ZERO.fullmatch(style.get("opacity", "")),
        "height": is_still and is_flat,
        "left": is_placed and any(_FAR_OFF.match(style.get(key, "")) for key in ("left", "top")),
        "clip": any(_NO_AREA.match(style.get(key, "")) for key in ("clip", "clip-path")),
    }
    return frozenset(key for key, hides in ways.items() if hides)


def _is_inkless(inline: Declarations, ground: str) -> bool:
    colour, ground = inline.get("color", ""), inline.get("background", ground)
    return bool(
        _ZERO.fullmatch(inline.get("font-size", ""))
        or (colour == ground and colour not in ("", "inherit", "initial", "unset", "transparent"))
        or (_WHITE.fullmatch(ground) and (colour == "transparent" or _WHITE.fullmatch(colour)))
    )


def _generated(style: Declarations) -> str:
    """The words that a sheet puts before or after an element."""
    content = style.get("content", "").partition(" / ")[0]
    if "(" in _STRING.sub("", content) or _hidden_by(style, {}) or "visibility" in style:
        return ""
    text = "".join(found[2] for found in _STRING.finditer(content))
    return _NO_TEXT.sub("", _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), text))


@lru_cache(maxsize=1024)
def _look(tag: str, styles: Styles, presented: str, written: str, ground: str) -> Look:
    """An element's `presented` style yields to the sheets' `styles`, and those to its `written`."""
    first, last = ("", presented), ("", written)
    style, inline = cascaded((first, *styles, last)), cascaded((first, last))
    before = cascaded(styles, "before")
    notation, lines = _SHIFTS.get(style.get("vertical-align")), style.get("text-decoration")
    if lines and "line-through" in lines:
        notation = struck
    elif not (notation or (lines and _NOTATIONS.get(tag) is struck)):
        notation = _NOTATIONS.get(tag)
    display, font = style.get("display", ""), style.get("font-family")
    return Look(
        _hidden_by(style, inline),
        _is_inkless(inline, ground),
        _IS_VISIBLE.get(style.get("visibility")),
        font and symbol_font(font.partition(",")[0].strip("\"' ")),
        notation,
        display.startswith(("block", "flex", "grid", "table", "list-item")),
        display.endswith(("flex", "grid")),
        "counter" if "counter" in before.get("content", "") else style.get("list-style", ""),
        _generated(before),
        _generated(cascaded(styles, "after")),
    )


def _presented(tag: str, attributes: Mapping[str, str]) -> str:
    """The style that an element's other attributes stand for."""
    if tag == "font":
        named = ("font-family", "face"), ("color", "color")
        return ";".join(f"{key}:{attributes[name]}" for key, name in named if name in attributes)
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    return "display:none" if is_hidden or attributes.get("display") == "none" else ""


class Looks:
    """Give it each element's start and end. In doubt, an element shows."""

    def __init__(self, page: str, shows_all: bool) -> None:
        self._sheets, self._shows_all = Sheets(page), shows_all
        self.leave = self._sheets.leave
        self._ground = "" if _GROUND.search(page.lower()) else "white"
        self._controlled: set[str] = set()

    def enter(self, tag: str, attributes: Mapping[str, str]) -> Look:
        styles, presented, written = self._sheets.enter(tag, attributes), "", ""
        if attributes:
            if "aria-controls" in attributes:
                self._controlled.update(attributes["aria-controls"].split())
            is_mute = attributes.get("aria-hidden") == "true"
            if is_mute and _DECORATION.search(attributes.get("class", "")):
                return Look(frozenset({"display"}))
            presented, written = _presented(tag, attributes), attributes.get("style", "")
        if not (styles or presented or written or tag in _NOTATIONS):
            return PLAIN
        look = _look(tag, styles, presented, written, self._ground)
        if look.hidden_by or look.is_inkless or look.is_visible is False:
            alone = _look(tag, (), presented, written, "")
            if self._may_show(
                tag, attributes, look, not alone.hidden_by and alone.is_visible is None
            ):
                return look._replace(hidden_by=frozenset(), is_inkless=False, is_visible=None)
        return look

    def _may_show(
        self, tag: str, attributes: Mapping[str, str], look: Look, is_by_sheet: bool
    ) -> bool:
        return bool(
            self._shows_all
            # A script shows a whole page once it has loaded, and fades in what it has marked.
            or tag in ("html", "body", "main", "mjx-assistive-mml")
            or (look.hidden_by == {"opacity"} and any(key[:5] == "data-" for key in attributes))
            or attributes.get("role") in ("tabpanel", "region")
            or attributes.get("id") in self._controlled
            or _PANEL.search(attributes.get("class", ""))
            or (is_by_sheet and self._sheets.may_show({*look.hidden_by} or {"visibility"}))
        )


def field_text(attributes: Mapping[str, str]) -> str:
    """What an <input> shows."""
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return TICKS["checked" in attributes]
    return "" if kind in _NO_VALUE else attributes.get("value", "")


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


# Stands on each side of a fraction, and parts it from a letter or figure: 2 1/2, never 21/2.
BESIDE_FRACTION = "\ufdd0"
# MathML's elements whose children have roles, on one line.
FORMULAS: dict[str, Callable[[list[str]], str]] = {
    "mfrac": lambda parts: BESIDE_FRACTION + "/".join(map(_grouped, parts)) + BESIDE_FRACTION,
    "mfenced": lambda parts: f"({', '.join(parts)})",
    "msup": lambda parts: parts[0] + raised("".join(parts[1:])),
    "msub": lambda parts: parts[0] + lowered("".join(parts[1:])),
    "msubsup": lambda parts: parts[0] + lowered("".join(parts[1:2])) + raised("".join(parts[2:])),
    "mroot": lambda parts: f"{raised(''.join(parts[1:]))}√({parts[0]})",
}
FORMULAS |= {"munder": FORMULAS["msub"], "munderover": FORMULAS["msubsup"]}

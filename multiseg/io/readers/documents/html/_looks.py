"""How an element looks, where that changes its meaning: hidden, struck out, raised or filled in."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from multiseg.io.readers.documents._notation import lowered, raised, struck
from multiseg.io.readers.documents._symbols import symbol_font
from multiseg.io.readers.documents.html._controls import icon_tick
from multiseg.io.readers.documents.html._generated import Generated
from multiseg.io.readers.documents.html._sheets import Declarations, Sheets, Styles, cascaded

Notation = Callable[[str], str]

_NOTATIONS: dict[str, Notation] = {
    "sup": raised, "sub": lowered, "del": struck, "s": struck, "strike": struck,
    "q": "“{}”".format, "msqrt": "√({})".format,
}  # fmt: skip
_SHIFTS: dict[str | None, Notation] = {"super": raised, "sub": lowered}
_SHIFTED_TAGS = frozenset({"span", "small", "a", "b", "i", "em", "strong", "font", "sup", "sub"})
_GAPS = "margin", "padding"
_IS_VISIBLE: dict[str | None, bool] = {"visible": True, "hidden": False, "collapse": False}
# A click unfolds these, and a formula that is hidden stands for the picture of it that shows.
_PANEL = re.compile(
    r"accordion|collaps|answer|faq|tab[-_]?(?:pan|content)|(?<![a-z])more|math", re.I
)
# Drawings that spell out an icon's name, or repeat a formula that is also given as MathML.
_DECORATION = re.compile(r"icon|material-symbols|katex-html|mjx", re.IGNORECASE)
# Only on a page with none of these is white text sure to stand on white.
_GROUND = re.compile("background|bgcolor|stylesheet|@import|color-scheme|<img|<svg|<video")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255\W++255\W++255\)")
_ZERO = re.compile(r"0++(?:\.0*+)?[a-z%]*+")
_FAR_OFF = re.compile(r"-\d{4}")
_NO_AREA = re.compile(r"rect\((?:[01](?:px)?[, ]*+){4}\)|inset\((?:50|100)%\)")
_SMALLER = re.compile(
    r"smaller|x*-?small|0?\.[1-8]\d*+r?em|[1-8]\d(?:\.\d*+)?%|[5-9](?:\.\d*+)?p[xt]"
)
_LENGTH = re.compile(r"(-?\d{0,4}\.?\d{1,9})(r?em|ex|p[xt]|%)")
# In ems, at the usual size of text.
_UNITS = {"em": 1, "rem": 1, "ex": 0.5, "px": 1 / 16, "pt": 1 / 12, "%": 0.01}
# Text is nudged by less than this many ems only to line it up.
_LEAST_SHIFT = 0.2


class Look(NamedTuple):
    # The properties by which it is hidden with all that it holds.
    hidden_by: frozenset[str] = frozenset()
    # Its own text cannot be seen, though a link in it, say, may be.
    inkless_by: frozenset[str] = frozenset()
    # These two are None where they are inherited.
    is_visible: bool | None = None
    symbol_font: str | None = None
    notation: Notation | None = None
    stands_apart: bool = False
    spreads_children: bool = False
    has_margins: bool = False
    list_style: str = ""
    counting: Generated | None = None
    before: Generated | None = None
    after: Generated | None = None


PLAIN = Look()


def _hidden_by(style: Declarations) -> frozenset[str]:
    # What is set to move is on its way into sight.
    is_still = not any(key.startswith(("trans", "animation")) for key in style)
    is_shut = is_still and style.get("overflow") == "hidden"
    is_shut &= not any("padding" in key for key in style)
    is_placed = style.get("position") in ("absolute", "fixed")
    ways = {
        "display": style.get("display") == "none",
        "opacity": is_still and _ZERO.fullmatch(style.get("opacity", "")),
        **{
            key: is_shut and _ZERO.fullmatch(style.get(key, "")) for key in ("height", "max-height")
        },
        "left": is_placed and any(_FAR_OFF.match(style.get(key, "")) for key in ("left", "top")),
        "clip": any(_NO_AREA.match(style.get(key, "")) for key in ("clip", "clip-path")),
    }
    return frozenset(key for key, hides in ways.items() if hides)


def _inkless_by(style: Declarations, inline: Declarations, ground: str) -> frozenset[str]:
    """A sheet's colours are followed only on a page that has no backgrounds."""
    colour = (style if ground else inline).get("color", "")
    ground = inline.get("background", ground)
    ways = {
        "text-indent": _FAR_OFF.match(style.get("text-indent", "")),
        "font-size": _ZERO.fullmatch(style.get("font-size", "")),
        "color": (
            colour == ground and colour not in ("", "inherit", "initial", "unset", "transparent")
        )
        or (_WHITE.fullmatch(ground) and (colour == "transparent" or _WHITE.fullmatch(colour))),
    }
    return frozenset(key for key, hides in ways.items() if hides)


def _ems(length: str) -> float:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _UNITS[found[2]] if found else 0


def _shift(style: Declarations) -> Notation | None:
    """Small type may be moved up or down by any of several properties."""
    place = style.get("vertical-align", "")
    if place in _SHIFTS or not _SMALLER.fullmatch(style.get("font-size", "")):
        return _SHIFTS.get(place)
    rise = 1 if place in ("top", "text-top") else _ems(place)
    if style.get("position") == "relative":
        rise += _ems(style.get("bottom", "")) or -_ems(style.get("top", ""))
    return None if abs(rise) < _LEAST_SHIFT else raised if rise > 0 else lowered


def _generated(styles: Styles, pseudo_element: str) -> Generated | None:
    style = cascaded(styles, pseudo_element)
    # What is lifted out of the line is a tip or an ornament, unless it counts.
    is_lifted = style.get("position") == "absolute" and "counter" not in style.get("content", "")
    is_shown = not (_hidden_by(style) or "visibility" in style or is_lifted)
    return Generated.of(style, is_shown)


@lru_cache(maxsize=1024)
def _look(tag: str, styles: Styles, presented: str, written: str, ground: str) -> Look:
    """An element's `presented` style yields to the sheets' `styles`, and those to its `written`."""
    first, last = ("", presented), ("", written)
    style, inline = cascaded((first, *styles, last)), cascaded((first, last))
    display, font = style.get("display", ""), style.get("font-family")
    is_inline = tag in _SHIFTED_TAGS and display in ("", "inline", "inline-block")
    notation, lines = _shift(style) if is_inline else None, style.get("text-decoration")
    if lines and "line-through" in lines:
        notation = struck
    elif not (notation or (lines and _NOTATIONS.get(tag) is struck)):
        notation = _NOTATIONS.get(tag)
    margins = (_ems(style.get(f"{gap}-{side}", "")) for gap in _GAPS for side in ("left", "right"))
    return Look(
        _hidden_by(style),
        _inkless_by(style, inline, ground),
        _IS_VISIBLE.get(style.get("visibility")),
        font and symbol_font(font.partition(",")[0].strip("\"' ")),
        notation,
        display.startswith(("block", "flex", "grid", "table", "list-item")),
        display.endswith(("flex", "grid")),
        display.startswith("inline-") or max(margins) >= _LEAST_SHIFT,
        style.get("list-style", ""),
        Generated.of(style, shows_content=False),
        _generated(styles, "marker") or _generated(styles, "before"),
        _generated(styles, "after"),
    )


def _presented(tag: str, attributes: Mapping[str, str]) -> str:
    """The style that an element's other attributes stand for."""
    if tag == "font":
        named = ("font-family", "face"), ("color", "color")
        return ";".join(f"{key}:{attributes[name]}" for key, name in named if name in attributes)
    if tag == "menclose" and "strike" in attributes.get("notation", ""):
        return "text-decoration:line-through"
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    return "display:none" if is_hidden or attributes.get("display") == "none" else ""


class Looks:
    """Give it each element's start and end. In doubt, an element shows."""

    def __init__(self, page: str, shows_all: bool) -> None:
        self._ground = "" if _GROUND.search(page.lower()) else "white"
        self._sheets, self._shows_all = Sheets(page, bool(self._ground)), shows_all
        self.leave = self._sheets.leave
        self._controlled: set[str] = set()

    def enter(self, tag: str, attributes: Mapping[str, str]) -> Look:
        styles, presented, written = self._sheets.enter(tag, attributes), "", ""
        if attributes:
            if "aria-controls" in attributes:
                self._controlled.update(attributes["aria-controls"].split())
            is_mute = attributes.get("aria-hidden") == "true"
            classes = attributes.get("class", "")
            if is_mute and _DECORATION.search(classes) and not icon_tick(classes):
                return Look(frozenset({"display"}))
            presented = _presented(tag, attributes)
            written = self._sheets.variables.filled(attributes.get("style", ""))
        if not (styles or presented or written or tag in _NOTATIONS):
            return PLAIN
        look = _look(tag, styles, presented, written, self._ground)
        if look.hidden_by or look.inkless_by or look.is_visible is False:
            alone = _look(tag, (), presented, written, self._ground)
            is_by_sheet = not (alone.hidden_by or alone.inkless_by) and alone.is_visible is None
            if self._may_show(tag, attributes, look, is_by_sheet):
                return look._replace(hidden_by=frozenset(), inkless_by=frozenset(), is_visible=None)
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
            or (
                is_by_sheet
                and self._sheets.may_show(look.hidden_by | look.inkless_by or {"visibility"})
            )
        )

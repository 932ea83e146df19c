"""What a Word file's styles make of a paragraph and of a run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from multiseg.io.readers.documents._notation import lowered, raised, struck
from multiseg.io.readers.documents._symbols import symbol_font
from multiseg.io.readers.documents.word._markup import OFF, W, as_integer, child, value

N_LEVELS = 9
_LONGEST_INHERITANCE = 20
# In half points. Text is nudged by less than this only to line it up.
_LEAST_SHIFT = 4
# Word saves its own styles under their English names, in whatever language it shows them.
_HEADING_NAME = re.compile(r"heading ([1-9])|title")
_CONTENTS_NAME = re.compile(r"(?:toc|contents) (?:[1-9]|heading)")
_TERM_NAME = re.compile(r"(?:definition|glossary) ?term|list heading|term|dt")
_CODE_NAME = re.compile(
    r"(?:source |html )?code(?: ?block| listing)?|.*(?:preformatted|verbatim).*"
)
_FIXED_FONT = re.compile(r"(?i)courier|consol|mono(?!type)|menlo|monaco|code|typewriter")
_SHIFTS = {"superscript": 1, "subscript": -1}
_SWITCHES = {
    W + "vanish": "is_hidden", W + "strike": "is_struck", W + "dstrike": "is_struck_twice",
    W + "b": "is_bold",
}  # fmt: skip
_VERTICAL, _POSITION, _FONTS, _RUN_STYLE = (
    W + name for name in ("vertAlign", "position", "rFonts", "rStyle")
)
_COLOUR, _HIGHLIGHT, _SHADING = W + "color", W + "highlight", W + "shd"
_OF_LOOK = frozenset(
    {*_SWITCHES, _VERTICAL, _POSITION, _FONTS, _RUN_STYLE, _COLOUR, _HIGHLIGHT, _SHADING}
)
_WHITE, _BLACK = "ffffff", "000000"
_LENGTH = re.compile(r"(-?\d{1,6}(?:\.\d{1,9})?)(pt)?")


class Look(NamedTuple):
    """As much of a run's formatting as bears on its meaning. `shift` is 1 if it is raised."""

    is_hidden: bool = False
    is_struck: bool = False
    shift: int = 0
    is_bold: bool = False
    symbol_font: str = ""
    # In the colour of its own shading or marker. It takes room, as blanks do.
    is_blotted: bool = False
    # With no shading of its own, so that it shows only on some other ground.
    is_white: bool = False


def written(text: str, look: Look) -> str:
    """As plain text says that it is raised, lowered or struck out."""
    text = (str, raised, lowered)[look.shift](text)
    return struck(text) if look.is_struck else text


@dataclass(frozen=True)
class Format:
    """A paragraph's role. A heading's level is from 1, and a list's from 0."""

    style: str | None = None
    heading_level: int = 0
    is_code: bool = False
    is_contents: bool = False
    is_term: bool = False
    is_drop_cap: bool = False
    list_id: str | None = None
    list_level: int | None = None

    def under(self, properties: Any) -> "Format":
        """This format with a style's or a paragraph's own properties on top."""
        result = self
        tags = W + "outlineLvl", W + "numPr", W + "framePr"
        for element in () if properties is None else properties.iterchildren(*tags):
            if element.tag == W + "numPr":
                level = as_integer(value(element, "ilvl"), -1)
                result = replace(
                    result,
                    list_id=value(element, "numId") or self.list_id,
                    list_level=min(level, N_LEVELS - 1) if level >= 0 else self.list_level,
                )
            elif element.tag == W + "framePr":
                result = replace(result, is_drop_cap=element.get(W + "dropCap", "none") != "none")
            elif (outline := as_integer(element.get(W + "val"), -1)) >= 0:
                result = replace(result, heading_level=outline + 1 if outline < N_LEVELS else 0)
        return result


def fill_of(shading: Any) -> str:
    """The colour of a shading: "" for none or white, and "mixed" for a pattern."""
    if shading is None or (pattern := shading.get(W + "val", "clear")) == "nil":
        return ""
    fill = shading.get(W + "fill", "auto").lower() if pattern == "clear" else "mixed"
    return "" if fill in ("auto", _WHITE) else fill


def _settings(properties: Any) -> dict[str, Any]:
    """What some run properties say, and no more."""
    found: dict[str, Any] = {}
    for element in () if properties is None else properties:
        if (tag := element.tag) not in _OF_LOOK:
            continue
        if tag == _FONTS:
            if font := element.get(W + "ascii") or element.get(W + "hAnsi"):
                found["font"] = font
        elif tag == _SHADING:
            found[tag] = fill_of(element)
        elif tag in _SWITCHES:
            found[_SWITCHES[tag]] = element.get(W + "val") not in OFF
        else:
            found[tag] = element.get(W + "val", "")
    return found


def _look(settings: dict[str, Any]) -> Look:
    length = _LENGTH.fullmatch(settings.get(_POSITION, ""))
    rise = float(length[1]) * (2 if length[2] else 1) if length else 0
    colour, marker = settings.get(_COLOUR, "auto").lower(), settings.get(_HIGHLIGHT, "none")
    ground = {"none": settings.get(_SHADING, ""), "black": _BLACK, "white": _WHITE}.get(
        marker, marker
    )
    # The automatic colour turns white on black shading, but stays black under a marker.
    is_blotted = colour == ground or (colour, marker) == ("auto", "black")
    return Look(
        settings.get("is_hidden", False),
        settings.get("is_struck", False) or settings.get("is_struck_twice", False),
        _SHIFTS.get(settings.get(_VERTICAL, ""), (rise >= _LEAST_SHIFT) - (rise <= -_LEAST_SHIFT)),
        settings.get("is_bold", False),
        symbol_font(settings.get("font", "")),
        is_blotted,
        colour == _WHITE and not ground,
    )


class Styles:
    def __init__(self, root: Any) -> None:
        styles = () if root is None else root.iterchildren(W + "style")
        self.by_id = {style.get(W + "styleId"): style for style in styles}
        self._default = next(
            (
                key
                for key, style in self.by_id.items()
                if style.get(W + "default", "0") not in OFF and style.get(W + "type") == "paragraph"
            ),
            None,
        )
        defaults = child(child(child(root, W + "docDefaults"), W + "rPrDefault"), W + "rPr")
        self._defaults = _settings(defaults)
        self.language = self._language_of(self._default, defaults)
        self._formats: dict[str | None, Format] = {}
        self._looks: dict[tuple[Any, ...], Look] = {}

    def lineage(self, style_id: str | None) -> Iterator[Any]:
        """A style, and then those that it is based on."""
        for _ in range(_LONGEST_INHERITANCE):
            if style_id is None or (style := self.by_id.get(style_id)) is None:
                return
            yield style
            style_id = value(style, "basedOn")

    def _language_of(self, style_id: str | None, defaults: Any) -> str:
        own = (value(child(style, W + "rPr"), "lang") for style in self.lineage(style_id))
        return (next(filter(None, own), None) or value(defaults, "lang") or "en")[:2].lower()

    def _inherited(self, style_id: str | None) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for style in self.lineage(style_id):
            found = _settings(child(style, W + "rPr")) | found
        return found

    def _format_of_style(self, style_id: str | None) -> Format:
        result = Format(style_id)
        is_fixed = bool(_FIXED_FONT.search(self._inherited(style_id).get("font", "")))
        for style in reversed(list(self.lineage(style_id))):
            name = (value(style, "name") or "").lower()
            if heading := _HEADING_NAME.fullmatch(name):
                result = replace(result, heading_level=int(heading[1] or 1))
            # "Code of Conduct" and "Post Code" are styles of prose.
            is_code = bool(_CODE_NAME.fullmatch(name)) or (is_fixed and "code" in name)
            result = replace(
                result,
                heading_level=0 if name == "subtitle" else result.heading_level,
                is_code=result.is_code or is_code,
                is_contents=bool(_CONTENTS_NAME.fullmatch(name)),
                is_term=bool(_TERM_NAME.fullmatch(name)),
            ).under(child(style, W + "pPr"))
        return result

    def format_of(self, properties: Any) -> Format:
        style_id = value(properties, "pStyle")
        if style_id not in self.by_id:
            style_id = self._default
        if style_id not in self._formats:
            self._formats[style_id] = self._format_of_style(style_id)
        return self._formats[style_id].under(properties)

    def look_of(self, properties: Any, paragraph_style: str | None) -> Look:
        own = _settings(properties)
        key = paragraph_style, *own.items()
        if key not in self._looks:
            outer, inner = self._inherited(paragraph_style), self._inherited(own.get(_RUN_STYLE))
            # Between a paragraph's style and a run's, each of these switches the other over.
            toggled = {
                name: outer[name] != inner[name]
                for name in ("is_hidden", "is_struck", "is_bold")
                if name in outer and name in inner
            }
            self._looks[key] = _look(self._defaults | outer | inner | toggled | own)
        return self._looks[key]

    def sets_off_first_row(self, table_style: str | None) -> bool:
        return any(
            part.get(W + "type") == "firstRow"
            for style in self.lineage(table_style)
            for part in style.iterchildren(W + "tblStylePr")
        )

"""What a Word file's styles and lists make of a paragraph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from multiseg.io.readers.documents._parts import numeral

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_N_LEVELS = 9
_LONGEST_INHERITANCE = 20
_LONGEST_LABEL = 60
# Word saves its own styles under their English names, in whatever language it shows them.
_HEADING_NAME = re.compile(r"heading ([1-9])|title")
_CODE_NAME = re.compile(r"\bcode\b|preformatted|verbatim")
_CONTENTS_NAME = re.compile(r"(?:toc|contents) (?:[1-9]|heading)")
_STYLE_OF_FORMAT = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def value(element: Any, tag: str) -> str | None:
    """The value of a child element, where both exist."""
    child = None if element is None else element.find(W + tag)
    return None if child is None else child.get(W + "val", "")


def integer(element: Any, tag: str, default: int) -> int:
    found = value(element, tag)
    return int(found) if found and found.isdecimal() and len(found) < 9 else default


@dataclass(frozen=True)
class Format:
    """A paragraph's role. A heading's level is from 1, and a list's from 0."""

    heading_level: int = 0
    is_code: bool = False
    is_contents: bool = False
    list_id: str | None = None
    list_level: int = 0

    def under(self, properties: Any) -> "Format":
        """This format with a style's or a paragraph's own properties on top."""
        result = self
        if (outline := integer(properties, "outlineLvl", -1)) >= 0:
            result = replace(result, heading_level=outline + 1 if outline < _N_LEVELS else 0)
        if properties is not None and (listed := properties.find(W + "numPr")) is not None:
            level = min(integer(listed, "ilvl", self.list_level), _N_LEVELS - 1)
            list_id = value(listed, "numId") or self.list_id
            result = replace(result, list_id=list_id, list_level=level)
        return result


class Styles:
    def __init__(self, root: Any) -> None:
        styles = () if root is None else root.iterchildren(W + "style")
        self._styles = {style.get(W + "styleId"): style for style in styles}
        self._formats: dict[str | None, Format] = {None: Format()}

    def _lineage(self, style_id: str | None) -> Iterator[Any]:
        for _ in range(_LONGEST_INHERITANCE):
            if style_id is None or (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = value(style, "basedOn")

    def format_of(self, properties: Any) -> Format:
        style_id = value(properties, "pStyle")
        if style_id not in self._formats:
            result = Format()
            for style in reversed(list(self._lineage(style_id))):
                name = (value(style, "name") or "").lower()
                if heading := _HEADING_NAME.fullmatch(name):
                    result = replace(result, heading_level=int(heading[1] or 1))
                result = replace(
                    result,
                    heading_level=0 if name == "subtitle" else result.heading_level,
                    is_code=result.is_code or bool(_CODE_NAME.search(name)),
                    is_contents=bool(_CONTENTS_NAME.fullmatch(name)),
                ).under(style.find(W + "pPr"))
            self._formats[style_id] = result
        return self._formats[style_id].under(properties)


class Numbering:
    """Counts list items as Word does: the file holds no number of a clause, only its rule."""

    def __init__(self, root: Any) -> None:
        def children(tag: str) -> Iterator[Any]:
            return iter(()) if root is None else root.iterchildren(W + tag)

        rules = {rule.get(W + "abstractNumId"): rule for rule in children("abstractNum")}
        by_style = {value(rule, "styleLink"): key for key, rule in rules.items()}
        levels = {
            key: {level.get(W + "ilvl"): level for level in rule.findall(W + "lvl")[:_N_LEVELS]}
            for key, rule in rules.items()
        }
        links = {key: value(rule, "numStyleLink") for key, rule in rules.items()}
        self._lists: dict[str | None, tuple[str | None, dict[str, Any], dict[str, int]]] = {}
        for element in children("num"):
            key = value(element, "abstractNumId")
            key = by_style.get(links[key], key) if links.get(key) else key
            own, restarts = dict(levels.get(key, {})), {}
            for override in element.iterchildren(W + "lvlOverride"):
                if (level := override.find(W + "lvl")) is not None:
                    own[override.get(W + "ilvl")] = level
                if (start := integer(override, "startOverride", -1)) >= 0:
                    restarts[override.get(W + "ilvl")] = start
            self._lists[element.get(W + "numId")] = key, own, restarts
        self._counts: dict[str | None, dict[int, int]] = {}

    def next_label(self, format: Format) -> str | None:
        """The label of a list's next item, such as "2.1" or "-". None outside lists."""
        key, levels, restarts = self._lists.get(format.list_id, (None, {}, {}))
        depth = format.list_level
        if (own := levels.get(str(depth))) is None:
            return None
        counts = self._counts.setdefault(key, {})
        for above in range(depth):
            counts.setdefault(above, integer(levels.get(str(above)), "start", 1))
        following = counts[depth] + 1 if depth in counts else integer(own, "start", 1)
        counts[depth] = restarts.pop(str(depth), following)
        for below in range(depth + 1, _N_LEVELS):
            counts.pop(below, None)
        pattern = (value(own, "lvlText") or "")[:_LONGEST_LABEL].strip()
        if value(own, "numFmt") == "bullet":
            return "-" if pattern else ""

        def number(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            style = value(levels.get(str(at)), "numFmt") if value(own, "isLgl") is None else None
            written = numeral(counts.get(at, 1), _STYLE_OF_FORMAT.get(style or "", "1"))
            return "" if style == "none" else written.zfill(2 if style == "decimalZero" else 0)

        return re.sub("%([1-9])", number, pattern)

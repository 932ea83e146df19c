"""Count list items as Word does: the file holds no number of a clause, only its rule."""

import re
from typing import Any, NamedTuple

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._numerals import written_as
from multiseg.io.readers.documents._symbols import drawn
from multiseg.io.readers.documents.word._markup import W, as_integer, child, integer, is_on, value
from multiseg.io.readers.documents.word._styles import N_LEVELS, Format, Styles

_LONGEST_LABEL = 60
# These bullets say yes or no.
_VERDICTS = "✓✔✗✘❌"
_PLACEHOLDER = re.compile("%([1-9])")


class _Level(NamedTuple):
    pattern: str
    format: str
    start: int
    # It starts again after an item of any of so many levels from the top.
    n_restarting: int
    is_legal: bool
    language: str
    style: str | None


class _List(NamedTuple):
    # Lists with one rule count on from each other.
    rule: str | None
    levels: dict[int, _Level]
    # The levels that start again where this list first uses them.
    restarts: set[int]


class Numbering:
    def __init__(self, root: Any, styles: Styles) -> None:
        self._styles = styles
        self.rules: dict[str | None, Any] = {}
        self.definitions: dict[str | None, Any] = {}
        self._rule_of_style: dict[str | None, str | None] = {}
        self._by_name: dict[str, str] = {}
        self._lists: dict[str | None, _List] = {}
        self._counts: dict[str | None, dict[int, int]] = {}
        for element in () if root is None else root:
            self.define(element)

    def define(self, element: Any) -> None:
        """Take in a rule, or a list that follows one."""
        if element.tag == W + "abstractNum":
            self.rules[element.get(W + "abstractNumId")] = element
            self._rule_of_style[value(element, "styleLink")] = element.get(W + "abstractNumId")
        elif element.tag == W + "num":
            self.definitions[key := element.get(W + "numId")] = element
            if name := value(self.rules.get(self.rule_of(key)), "name"):
                self._by_name.setdefault(name.lower(), key)

    def rule_of(self, list_id: str | None) -> str | None:
        key = value(self.definitions.get(list_id), "abstractNumId")
        link = value(self.rules.get(key), "numStyleLink")
        return self._rule_of_style.get(link, key) if link else key

    def _level(self, element: Any, depth: int) -> _Level:
        # A custom format lies one level down, before its fallback.
        named = next(element.iter(W + "numFmt"), None)
        format = "" if named is None else named.get(W + "format") or named.get(W + "val", "")
        properties = child(element, W + "rPr")
        look = self._styles.look_of(properties, None)
        pattern = (value(element, "lvlText") or "")[:_LONGEST_LABEL].strip()
        if format == "bullet" and pattern:
            sign = drawn(pattern, look.symbol_font).replace("☑", TICKS[True])
            pattern = sign if sign in (*TICKS.values(), *_VERDICTS) else "-"
        return _Level(
            "" if look.is_hidden else pattern,
            format.partition(",")[0],
            integer(element, "start", 0),
            min(integer(element, "lvlRestart", depth), depth),
            is_on(element, "isLgl"),
            (value(properties, "lang") or self._styles.language)[:2].lower(),
            value(element, "pStyle"),
        )

    def _list(self, list_id: str | None) -> _List:
        if list_id not in self._lists:
            key = self.rule_of(list_id)
            found = self._lists[list_id] = _List(key, {}, set())
            elements = self.rules[key].findall(W + "lvl")[:N_LEVELS] if key in self.rules else []
            if list_id in self.definitions:
                elements += self.definitions[list_id].findall(W + "lvlOverride")[:N_LEVELS]
            for element in elements:
                depth = as_integer(element.get(W + "ilvl"), 0)
                if (level := next(element.iter(W + "lvl"), None)) is not None:
                    found.levels[depth] = self._level(level, depth)
                if (start := integer(element, "startOverride", -1)) >= 0 and depth in found.levels:
                    found.levels[depth] = found.levels[depth]._replace(start=start)
                    found.restarts.add(depth)
        return self._lists[list_id]

    def list_named(self, name: str) -> str | None:
        """The first list whose rule has a name, which is given in lower case."""
        return self._by_name.get(name)

    def depth_of(self, format: Format) -> int:
        """A style names only its list, one of whose levels names the style."""
        if format.list_level is not None:
            return format.list_level
        levels = self._list(format.list_id).levels.items()
        return next((at for at, own in levels if own.style and own.style == format.style), 0)

    def next_label(
        self, format: Format, *, count: bool = True, start: int | None = None
    ) -> str | None:
        """The label of a list's next item, such as "2.1" or "-". None outside lists."""
        if format.list_id in (None, "0"):
            return None
        (rule, levels, restarts), depth = self._list(format.list_id), self.depth_of(format)
        if (own := levels.get(depth)) is None:
            return None
        before = self._counts.get(rule, {})
        counts = {at: level.start for at, level in levels.items() if at < depth} | {
            at: number
            for at, number in before.items()
            if at <= depth or (at in levels and depth >= levels[at].n_restarting)
        }
        counts[depth] = before[depth] + 1 if depth in before.keys() - restarts else own.start
        if start is not None:
            counts[depth] = start
        if count:
            self._counts[rule] = counts
            restarts.discard(depth)

        def number(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            level = levels.get(at, own)
            is_plain = own.is_legal and level.format not in ("decimalZero", "none")
            written = "decimal" if is_plain else level.format
            return written_as(counts.get(at, level.start), written, own.language)

        return _PLACEHOLDER.sub(number, own.pattern)
